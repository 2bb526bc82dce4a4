import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Mode, OPENING_SECONDS, type Terms, tidyLabel } from "../protocol/terms";
import { readCount, translated } from "../ui/language";
import { modeWords } from "../ui/modes";
import { Alarm } from "../ui/page";
import { useAction } from "../ui/use-action";
import { HandsChoice } from "../wheel/HandsChoice";
import { Choice, CountField, LabelField } from "./fields";
import { Prizes, prizeRows, readPrizes } from "./Prizes";
import { TieWarning } from "./TieWarning";
import "./terms.css";

const MODES: Mode[] = ["spin", "classic"];

const words = translated({
  en: {
    title: "Title",
    example: "Year-end party",
    mode: "Mode",
    seconds: "Seconds to wait for slow phones after the lock",
  },
  ja: {
    title: "タイトル",
    example: "例：忘年会 大抽選会",
    mode: "方式",
    seconds: "締め切り後に端末の応答を待つ秒数",
  },
});

export type ChosenTerms = Omit<Terms, "id">;

interface Props {
  initial: ChosenTerms;
  /** The words on the button. */
  action: string;
  onSubmit(terms: ChosenTerms): Promise<void>;
  /** The fields that say who may play. */
  children: ComponentChildren;
}

export function TermsForm({ initial, action, onSubmit, children }: Props): VNode {
  const [title, setTitle] = useState(initial.title);
  const [prizes, setPrizes] = useState(prizeRows(initial.prizes));
  // A tie-break suggests the prizes that are at stake in it.
  useEffect(() => setPrizes(prizeRows(initial.prizes)), [JSON.stringify(initial.prizes)]);
  const [hands, setHands] = useState(BigInt(initial.hands));
  const [mode, setMode] = useState(initial.mode);
  const [seconds, setSeconds] = useState(`${initial.opening_seconds}`);
  const sending = useAction();

  const submit = (event: Event): void => {
    event.preventDefault();
    sending.run(() =>
      onSubmit({
        title: tidyLabel(title),
        prizes: readPrizes(prizes),
        hands: `${hands}`,
        mode,
        opening_seconds: readCount(seconds),
      }),
    );
  };
  // Enter, meant to end a prize's name, would create a draw whose terms cannot be changed.
  const ignoreEnter = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement && !event.isComposing) {
      event.preventDefault();
    }
  };
  return (
    <form class="card stack" onSubmit={submit} onKeyDown={ignoreEnter}>
      <div>
        <label class="label" for="title">
          {words().title}
        </label>
        <LabelField id="title" placeholder={words().example} value={title} onChange={setTitle} />
      </div>
      {children}
      <Prizes rows={prizes} onChange={setPrizes} />
      <div class="stack close">
        <HandsChoice hands={hands} onChange={setHands} />
        <TieWarning hands={hands} />
      </div>
      <fieldset>
        <legend class="label">{words().mode}</legend>
        {MODES.map((choice) => (
          <Choice
            key={choice}
            group="mode"
            {...modeWords()[choice]}
            checked={choice === mode}
            onPick={() => setMode(choice)}
          />
        ))}
      </fieldset>
      <div class="row">
        <label for="seconds">{words().seconds}</label>
        <CountField id="seconds" {...OPENING_SECONDS} value={seconds} onChange={setSeconds} />
      </div>
      <Alarm error={sending.error} />
      <button type="submit" class="primary" disabled={sending.isBusy}>
        {action}
      </button>
    </form>
  );
}
