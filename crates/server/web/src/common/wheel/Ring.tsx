/** The circle of hands, drawn as a sumo ring. It is a picture: its facts are also given as text. */

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { arcCount, isFine, pointAt, turnOf } from "./circle";
import { colourAt } from "./colour";
import { arcName } from "./names";
import { SignShape } from "./Sign";
import "./wheel.css";

const INNER = 60;
const OUTER = 96;
const MIDDLE = (INNER + OUTER) / 2;
/** More numbers than this do not fit round the ring. */
const MOST_LABELS = 31;
const SHADES = 120;

interface Props {
  hands: bigint;
  /** The hand to point at. */
  pointing?: bigint | undefined;
  /** It is drawn small, and has room for few numbers. */
  isSmall?: boolean;
  /** SVG, drawn over the ring. Its colours lie between radius 60 and 96. */
  marks?: ComponentChildren;
  /** Shown in the middle. */
  children?: ComponentChildren;
}

export function Ring({ hands, pointing, isSmall = false, marks, children }: Props): VNode {
  const face = useMemo(() => <Face hands={hands} isSmall={isSmall} />, [hands, isSmall]);
  return (
    <div class="ring">
      <svg viewBox="-110 -110 220 220" aria-hidden="true">
        {face}
        {marks}
        {pointing !== undefined && <Pointer hands={hands} hand={pointing} />}
      </svg>
      <div class="ring-middle">{children}</div>
    </div>
  );
}

function Face({ hands, isSmall }: { hands: bigint; isSmall: boolean }): VNode {
  const sectors = isFine(hands) ? SHADES : arcCount(hands);
  const labelled = hands <= (isSmall ? 13 : MOST_LABELS) ? Number(hands) : isSmall ? 4 : 12;
  return (
    <>
      <circle r="108" class="ring-clay" />
      <circle r="102" class="ring-bales" pathLength="20" />
      {Array.from({ length: sectors }, (_, index) => {
        const colour = colourAt(index / sectors);
        const path = sector((index - 0.5) / sectors, (index + 0.5) / sectors);
        // A stroke in the sector's own colour closes the hairline gaps of a smooth wheel.
        return (
          <path key={index} d={path} fill={colour} stroke={isFine(hands) ? colour : "#fffcf5"} />
        );
      })}
      <circle r={INNER} class="ring-floor" />
      {Array.from({ length: labelled }, (_, index) => {
        const hand = (BigInt(index) * hands + BigInt(labelled - 1)) / BigInt(labelled);
        const [x, y] = pointAt(turnOf(hands, hand), MIDDLE);
        if (hands === 3n) {
          return (
            <g key={index} transform={`translate(${x} ${y}) scale(0.33)`}>
              <SignShape hand={index} />
            </g>
          );
        }
        return (
          <text
            key={index}
            x={x}
            y={y}
            dy="0.35em"
            font-size={labelled > 11 && !isSmall ? 9.5 : 14}
          >
            {arcName(hands, hand)}
          </text>
        );
      })}
    </>
  );
}

/** Marks a hand, with an arrow over the half circle that it beats. */
function Pointer({ hands, hand }: { hands: bigint; hand: bigint }): VNode {
  const reach = turnOf(hands, hands / 2n);
  const half = Math.max(0.5 / arcCount(hands), 0.006);
  return (
    <g transform={`rotate(${360 * turnOf(hands, hand)})`} class="ring-pointer">
      {!isFine(hands) && <path d={sector(-half, half)} class="ring-chosen" />}
      <path d={`M0,-54A54,54 0 0 0 ${pointAt(0.01 - reach, 54)}`} class="ring-beats" />
      <path d="M0,-54l7,-3.5v7z" transform={`rotate(${-360 * reach})`} />
      <circle cy="-54" r="2.5" />
      <path d="M0,-90l-8,-20h16z" class="ring-tip" />
    </g>
  );
}

/** The coloured band between two fractions of a turn, less than a whole turn apart. */
export function sector(from: number, to: number): string {
  const large = to - from > 0.5 ? 1 : 0;
  const outer = `M${pointAt(from, OUTER)}A${OUTER},${OUTER} 0 ${large} 1 ${pointAt(to, OUTER)}`;
  return `${outer}L${pointAt(to, INNER)}A${INNER},${INNER} 0 ${large} 0 ${pointAt(from, INNER)}Z`;
}
