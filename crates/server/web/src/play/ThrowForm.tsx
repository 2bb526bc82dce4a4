import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Slot } from "../device/storage";
import { randomBelow } from "../protocol/random";
import { labelProblem, type Terms, tidyLabel } from "../protocol/terms";
import { translated } from "../ui/language";
import { modeWords } from "../ui/modes";
import { PrizeList } from "../ui/PrizeList";
import { labelWords } from "../ui/problems";
import { ruleText } from "../wheel/names";
import { Wheel } from "../wheel/Wheel";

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

const lastName = new Slot<string>("name");

interface Props {
  terms: Terms;
  onThrow(name: string, hand: bigint): void;
}

export function ThrowForm({ terms, onThrow }: Props): VNode {
  const hands = BigInt(terms.hands);
  const [typed, setTyped] = useState(lastName.get() ?? "");
  const [hand, setHand] = useState<bigint>();
  const [tried, setTried] = useState(false);
  const nameField = useRef<HTMLInputElement>(null);
  const problem = labelProblem(tidyLabel(typed));
  const complaint = tried && problem && labelWords()[problem];
  const mode = modeWords()[terms.mode];

  const throwHand = (thrown: bigint): void => {
    setTried(true);
    if (problem) nameField.current?.focus();
    else onThrow(tidyLabel(typed), thrown);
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
          onInput={({ currentTarget: { value } }) => {
            setTyped(value);
            lastName.set(value);
          }}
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
      <p class="hint">
        {ruleText(hands)} <strong>{mode.name}:</strong> {mode.line}
      </p>
      <PrizeList prizes={terms.prizes} />
    </>
  );
}
