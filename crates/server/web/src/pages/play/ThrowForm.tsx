import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { isBlank, labelProblem, modeOf, type Terms, tidyLabel } from "../../common/protocol/terms";
import { Schedule } from "../../common/sealing/Waiting";
import { isPlainEnter } from "../../common/ui/enter";
import { ticketCount, translated } from "../../common/ui/language";
import { modeWords } from "../../common/ui/modes";
import { Notice } from "../../common/ui/page";
import { labelWords } from "../../common/ui/problems";
import { useDraft } from "../../common/ui/use-draft";
import { ruleText } from "../../common/wheel/names";
import { Thrower } from "../../common/wheel/Thrower";
import type { Entrant } from "./machine/stage";
import { PrizeList } from "./PrizeList";

const words = translated({
  en: {
    name: "Your name",
    shown: "(everyone will see it)",
    optional: "You are in this round even if you do not throw.",
  },
  ja: {
    name: "名前",
    shown: "（全員に表示されます）",
    optional: "手を出さなくても、この回の抽選の対象になります。",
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
  const [draft, setDraft, forget] = useDraft(`name/${terms.id}/${entrant.pass}`, {
    typed: entrant.name,
  });
  const typed = entrant.isNameFixed ? entrant.name : draft.typed;
  const [tried, setTried] = useState(false);
  const nameField = useRef<HTMLInputElement>(null);
  const name = entrant.isNameFixed ? entrant.name : tidyLabel(typed);
  const problem = isBlank(name) && !entrant.isNameFixed ? "empty" : labelProblem(name);
  const complaint = tried && problem && labelWords()[problem];
  const mode = modeWords()[modeOf(terms)];

  const throwHand = (thrown: bigint): void => {
    setTried(true);
    if (problem) nameField.current?.focus();
    else {
      forget();
      onThrow(name, thrown);
    }
  };
  // Not a <form>: a throw is final, and the keyboard's Go key must not make it.
  return (
    <>
      <Schedule terms={terms} />
      {entrant.isListed && <Notice tone="good">{words().optional}</Notice>}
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
          onInput={(event) => setDraft({ typed: event.currentTarget.value })}
          onKeyDown={(event) => {
            if (isPlainEnter(event)) event.currentTarget.blur();
          }}
        />
        <p id="name-complaint" class="complaint" role="alert">
          {complaint}
        </p>
      </div>
      <Thrower hands={hands} onThrow={throwHand} />
      {wayOut}
      {entrant.tickets > 1 && <p class="centred">{ticketCount(entrant.tickets)}</p>}
      <p class="hint">
        {ruleText(hands)} {mode.line}
      </p>
      <PrizeList prizes={terms.prizes} />
    </>
  );
}
