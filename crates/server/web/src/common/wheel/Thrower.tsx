/** The wheel and its two buttons. A hand counts only once one of those is pressed. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { randomBelow } from "../protocol/random";
import { translated } from "../ui/language";
import { Wheel } from "./Wheel";

const words = translated({
  en: { hand: "Your hand", throw: "Throw this hand", random: "Throw at random" },
  ja: { hand: "あなたの手", throw: "この手を出す", random: "おまかせで出す" },
});

export function Thrower({ hands, onThrow }: { hands: bigint; onThrow(hand: bigint): void }): VNode {
  const [hand, setHand] = useState<bigint>();
  return (
    <>
      <Wheel label={words().hand} hands={hands} hand={hand} onPick={setHand} />
      <div class="throws">
        <button
          type="button"
          class="primary"
          disabled={hand === undefined}
          onClick={() => hand !== undefined && onThrow(hand)}
        >
          {words().throw}
        </button>
        <button type="button" onClick={() => onThrow(randomBelow(hands))}>
          {words().random}
        </button>
      </div>
    </>
  );
}
