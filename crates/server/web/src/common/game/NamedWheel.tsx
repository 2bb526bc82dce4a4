/** One wheel with everybody's hand and name. It is a picture: the ranking says the same in text. */

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { placeName } from "../ui/language";
import { pointAt, turnOf } from "../wheel/circle";
import { colourAt } from "../wheel/colour";
import { arcName } from "../wheel/names";
import { Ring } from "../wheel/Ring";
import type { Crowd } from "./crowd";
import { type Frame, labelsAt } from "./labels";
import type { Ranked } from "./outcome";

/** Up to this many names have a second line, for the place and the hand. */
const MOST_IN_FULL = 12;
/** In ems: what a name beside the wheel gets at least, and the heights of its two forms. */
const NAME_WIDTH = 4.9;
const LINE = { full: 2.6, brief: 1.3 };
/** Under this many pixels across, the wheel's own numbers are too small to read. */
const SMALL_WHEEL = 300;

interface Props {
  hands: bigint;
  crowd: Crowd;
  /** Without it there are only names, which say nothing of who is ahead. */
  showsPlaces: boolean;
  own?: number[];
  selected?: Ranked | undefined;
  onSelect?(id: number): void;
  /** It keeps within the height that it is given, in smaller type if need be. */
  isFitted?: boolean;
  /** Shown in the middle. */
  children?: ComponentChildren;
}

interface Box {
  width: number;
  height: number;
  em: number;
}

export function NamedWheel(props: Props): VNode {
  const element = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<Box>();
  useLayoutEffect(() => {
    const measured = element.current as HTMLDivElement;
    const measure = (): void =>
      setBox({
        width: measured.clientWidth,
        height: props.isFitted ? measured.clientHeight : Number.POSITIVE_INFINITY,
        em: Number.parseFloat(getComputedStyle(measured).fontSize),
      });
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(measured);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="named-wheel" ref={element} aria-hidden="true">
      {box && box.width > 0 && <Drawing {...props} box={box} />}
    </div>
  );
}

function frameIn(
  { width, height, em: largest }: Box,
  { named, density }: Crowd,
): Frame & { em: number } {
  const lineEms = named.length <= MOST_IN_FULL ? LINE.full : LINE.brief;
  // One spare row lets the names keep to their hands.
  const rows = Math.ceil(named.length / 2) + 1;
  const em = Math.min(largest, height / (rows + 1) / lineEms);
  const line = lineEms * em;
  const gap = (density.length > 0 ? 2 : 1) * em;
  const side = Math.max(NAME_WIDTH * em, 0.2 * width);
  const radius = Math.min(width / 2 - side, height / 2 - line) - gap;
  return { radius, gap, line, em, reach: Math.max(radius + gap + line / 2, (rows * line) / 2) };
}

function Drawing(props: Props & { box: Box }): VNode {
  const { hands, crowd, showsPlaces, own = [], selected, onSelect, box } = props;
  const { named, density, best, worst } = crowd;
  const frame = frameIn(box, crowd);
  const { radius, line, reach, em } = frame;
  const turns = named.map(({ hand }) => turnOf(hands, hand));
  const labels = useMemo(() => labelsAt(turns, frame), [crowd, radius, line, reach]);
  const endOf = ({ place }: Ranked): string | false =>
    showsPlaces && worst > best && (place === best ? "best" : place === worst && "worst");
  const classOf = (player: Ranked): string =>
    [endOf(player), own.includes(player.id) && "own", player.id === selected?.id && "selected"]
      .filter(Boolean)
      .join(" ");
  const isFull = named.length <= MOST_IN_FULL;
  return (
    <div style={{ height: `${2 * reach + line}px`, fontSize: `${em}px` }}>
      <div class="hub" style={{ width: `${2 * radius}px` }}>
        <Ring hands={hands} pointing={selected?.hand} isSmall={2 * radius < SMALL_WHEEL}>
          {props.children}
        </Ring>
      </div>
      <svg class="leaders" aria-hidden="true">
        <Density density={density} frame={frame} />
        {named.map((player, at) => {
          const [x, y] = pointAt(turns[at] as number, 0.94 * radius);
          return (
            <g key={player.id} class={classOf(player)}>
              <path d={labels[at]?.leader} pathLength="1" />
              <circle cx={x} cy={y} r={Math.max(3, radius / (isFull ? 16 : 26))} />
            </g>
          );
        })}
      </svg>
      {named.map((player, at) => {
        const { x = 0, y = 0 } = labels[at] ?? {};
        // A name may be cut short, but not the number that tells it from another.
        const [name, number] = player.name.split(/ (?=#\d+$)/);
        const style = {
          [x > 0 ? "left" : "right"]: `calc(50% + ${Math.abs(x)}px)`,
          top: `calc(50% + ${y}px)`,
          maxWidth: `${box.width / 2 - Math.abs(x)}px`,
          textAlign: x > 0 ? "left" : "right",
          "--turn": turns[at],
        };
        return (
          // biome-ignore lint/a11y: the ranking has a button for each player, for keys and screen readers
          <div
            key={player.id}
            class={`callout ${classOf(player)}`}
            style={style}
            onClick={() => onSelect?.(player.id)}
          >
            <span>
              {!isFull && endOf(player) && <small>{player.place}</small>}
              <bdi>{name}</bdi>
              {number}
            </span>
            {showsPlaces && isFull && (
              <small class="second">
                {worst > best && `${placeName(player.place)} · `}
                {arcName(hands, player.hand)}
              </small>
            )}
          </div>
        );
      })}
    </div>
  );
}

function Density({ density, frame: { radius, gap } }: { density: number[]; frame: Frame }): VNode {
  const most = Math.max(...density);
  const half = 0.4 / density.length;
  return (
    <g>
      {density.map((count, at) => {
        const [turn, top] = [at / density.length, radius + (0.9 * gap * count) / most];
        const arc = (r: number, to: number, sweep: number): string =>
          `A${r},${r} 0 0 ${sweep} ${pointAt(to, r)}`;
        const outer = `M${pointAt(turn - half, top)}${arc(top, turn + half, 1)}`;
        const inner = `L${pointAt(turn + half, radius)}${arc(radius, turn - half, 0)}Z`;
        return <path key={at} class="bar" d={outer + inner} style={{ fill: colourAt(turn) }} />;
      })}
    </g>
  );
}
