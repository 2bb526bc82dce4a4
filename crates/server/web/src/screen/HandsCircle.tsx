/** Everyone's hand on the ring: as thrown, and then, in a spin draw, as turned. */

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Transcript } from "../protocol/verify";
import type { Row } from "../result/rows";
import { standOffText } from "../result/stand-off";
import { grouped, translated } from "../ui/language";
import { Fan } from "../ui/page";
import { isFine, turnOf } from "../wheel/circle";
import { ruleText } from "../wheel/names";
import { Ring } from "../wheel/Ring";

/** More than this many cannot be told apart, and would make the spin stutter. */
const MOST_DOTS = 400;
const MOST_LETTERED = 40;
/** Its multiples fill an interval evenly, which scatters dots without randomness. */
const GOLDEN = 0.618034;
const PLASTIC = 0.754878;

const words = translated({
  en: {
    thrown: "Jan, ken, pon!",
    turned: "And… spin!",
    spin: "Each hand turns by its own amount, drawn from everyone's throws together.",
    sample: (shown: string, seats: string) => `Showing ${shown} of ${seats} hands.`,
  },
  ja: {
    thrown: "じゃんけん ぽん！",
    turned: "スピン！",
    spin: "全員の手から計算した角度だけ、それぞれの手が回ります。",
    sample: (shown: string, seats: string) => `${seats}人中${shown}人の手を表示しています。`,
  },
});

interface Dot {
  seat: number;
  initial: string;
  radius: number;
  thrown: number;
  turned: number;
}

function dotsOf({ terms, seats }: Transcript, rows: Row[]): Dot[] {
  const hands = BigInt(terms.hands);
  const stride = Math.ceil(seats.length / MOST_DOTS);
  const shown = rows.filter(({ seat, hand }) => hand !== null && seat % stride === 0);
  return shown.map(({ seat, hand, name, hidden }) => {
    const number = seat / stride;
    const aside = isFine(hands) ? 0 : ((((number * PLASTIC) % 1) - 0.5) * 0.7) / Number(hands);
    return {
      seat,
      initial: hidden ? "" : ([...name][0] ?? ""),
      // On few hands the dots keep to the rim, and leave the hands' names in sight.
      radius: isFine(hands) ? 67 + 23 * ((number * GOLDEN) % 1) : 94 + 10 * ((number * GOLDEN) % 1),
      thrown: turnOf(hands, BigInt(seats[seat]?.opening?.hand ?? 0)) + aside,
      // Whole extra turns change nothing, and make it look like a spin.
      turned: turnOf(hands, BigInt(hand ?? 0)) + aside + 2,
    };
  });
}

interface Props {
  transcript: Transcript;
  rows: Row[];
  turned: boolean;
}

export function HandsCircle({ transcript, rows, turned }: Props): VNode {
  const hands = BigInt(transcript.terms.hands);
  const dots = useMemo(() => dotsOf(transcript, rows), [rows]);
  const seats = transcript.seats.length;
  const isFinal = turned || transcript.terms.mode === "classic";
  const lettered = dots.length <= MOST_LETTERED;
  const marks = dots.map((dot) => {
    const turn = turned ? dot.turned : dot.thrown;
    const transform = `rotate(${turn}turn) translateY(${-dot.radius}px) rotate(${-turn}turn)`;
    return (
      <g key={dot.seat} class="dot" style={{ transform }}>
        <circle r={lettered ? 7 : dots.length > 150 ? 1.8 : 3} />
        {lettered && <text dy="0.35em">{dot.initial}</text>}
      </g>
    );
  });
  return (
    <div class={isFine(hands) ? "scene beside thrown fine" : "scene beside thrown"}>
      <Ring hands={hands} marks={marks}>
        <Fan />
      </Ring>
      <div class="stack">
        <h2 key={turned}>{turned ? words().turned : words().thrown}</h2>
        <p>{turned ? words().spin : ruleText(hands)}</p>
        {isFinal && (
          <strong>
            {standOffText(
              hands,
              transcript.ranking.map(({ hand }) => hand),
            )}
          </strong>
        )}
        {seats > MOST_DOTS && <p>{words().sample(grouped(dots.length), grouped(seats))}</p>}
      </div>
    </div>
  );
}
