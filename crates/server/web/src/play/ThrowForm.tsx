import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { randomBelow } from "../protocol/random";
import { labelProblem, type Terms, tidyLabel } from "../protocol/terms";
import { translated } from "../ui/language";
import { modeWords } from "../ui/modes";
import { PrizeList } from "../ui/PrizeList";
import { labelWords } from "../ui/problems";
import { ruleText } from "../wheel/names";
import { Wheel } from "../wheel/Wheel";
import type { Entrant } from "./use-entrants";

const words = translated({
  en: {
    name: "Your name",
    shown: "(everyone will see it)",
    hand: "Your hand",
    throw: "Throw this hand",
    random: "Throw at random",
  },
  ja: {
    name: "名前",
    shown: "（全員に表示されます）",
    hand: "あなたの手",
    throw: "この手を出す",
    random: "おまかせで出す",
  },
});

interface Props {
  terms: Terms;
  entrant: Entrant;
  /** A button that leaves without throwing. */
  wayOut: VNode | false;
  onThrow(name: string, hand: bigint): void;
}

export function ThrowForm({ terms, entrant, wayOut, onThrow }: Props): VNode {
  const hands = BigInt(terms.hands);
  const [typed, setTyped] = useState(entrant.name);
  const [hand, setHand] = useState<bigint>();
  const [tried, setTried] = useState(false);
  const nameField = useRef<HTMLInputElement>(null);
  const name = entrant.isNameFixed ? entrant.name : tidyLabel(typed);
  const problem = labelProblem(name);
  const complaint = tried && problem && labelWords()[problem];
  const mode = modeWords()[terms.mode];

  const throwHand = (thrown: bigint): void => {
    setTried(true);
    if (problem) nameField.current?.focus();
    else onThrow(name, thrown);
  };
  // Not a <form>: a throw is final, and the keyboard's Go key must not make it.
  return (
    <>
      <div>
        <label class="label" for="name">
          {words().name} <span class="hint">{words().shown}</span>
        </label>
        <input
          id="name"
          ref={nameField}
          autocomplete="nickname"
          enterkeyhint="done"
          value={typed}
          aria-invalid={Boolean(complaint)}
          aria-describedby="name-complaint"
          readOnly={entrant.isNameFixed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !event.isComposing) event.currentTarget.blur();
          }}
        />
        <p id="name-complaint" class="complaint" role="alert">
          {complaint}
        </p>
      </div>
      <Wheel label={words().hand} hands={hands} hand={hand} onPick={setHand} />
      <div class="throws">
        <button
          type="button"
          class="primary"
          disabled={hand === undefined}
          onClick={() => hand !== undefined && throwHand(hand)}
        >
          {words().throw}
        </button>
        <button type="button" onClick={() => throwHand(randomBelow(hands))}>
          {words().random}
        </button>
      </div>
      {wayOut}
      <p class="hint">
        {ruleText(hands)} <strong>{mode.name}:</strong> {mode.line}
      </p>
      <PrizeList prizes={terms.prizes} />
    </>
  );
}
