/** Where each hand stands on the ring, in turns. */

import type { Transcript } from "../../../common/protocol/ranking";
import type { Row } from "../../../common/result/rows";
import { isFine, turnOf } from "../../../common/wheel/circle";

/** More than this many cannot be told apart, and would make the spin stutter. */
const MOST_DOTS = 150;
/** Its multiples fill an interval evenly, which scatters dots without randomness. */
const GOLDEN = 0.618034;
const PLASTIC = 0.754878;

export interface Dot {
  seat: number;
  initial: string;
  radius: number;
  thrown: number;
  turned: number;
}

/** Only for those who threw a hand. */
export function dotsOf({ terms, seats }: Transcript, rows: Row[]): Dot[] {
  const hands = BigInt(terms.hands);
  const threw = rows.filter(({ seat }) => seats[seat]?.opening).sort((a, b) => a.seat - b.seat);
  const stride = Math.ceil(threw.length / MOST_DOTS);
  const shown = threw.filter((_, at) => at % stride === 0);
  return shown.map(({ seat, hand, name, hidden }, number) => {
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
