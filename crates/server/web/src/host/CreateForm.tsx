import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { NewDraw } from "../api/wire";
import { INFINITE_HANDS } from "../protocol/janken";
import { type Mode, OPENING_SECONDS, tidyLabel } from "../protocol/terms";
import { translated } from "../ui/language";
import { modeWords } from "../ui/modes";
import { Notice } from "../ui/page";
import { errorText } from "../ui/problems";
import { HandsChoice } from "../wheel/HandsChoice";
import { CountField, LabelField, readCount } from "./fields";
import { EMPTY_ROW, Prizes, readPrizes } from "./Prizes";
import { TieWarning } from "./TieWarning";

const MODES: Mode[] = ["spin", "classic"];

const words = translated({
  en: {
    title: "Title",
    example: "Year-end party",
    mode: "Mode",
    seconds: "Seconds to wait for slow phones after the lock",
    create: "Create and show the QR code",
  },
  ja: {
    title: "タイトル",
    example: "例：忘年会 大抽選会",
    mode: "方式",
    seconds: "締め切り後に端末の応答を待つ秒数",
    create: "作成してQRコードを表示",
  },
});

export function CreateForm({ create }: { create(terms: NewDraw): Promise<void> }): VNode {
  const [title, setTitle] = useState("");
  const [prizes, setPrizes] = useState([EMPTY_ROW]);
  const [hands, setHands] = useState(INFINITE_HANDS);
  const [mode, setMode] = useState<Mode>("spin");
  const [seconds, setSeconds] = useState("15");
  const [sending, setSending] = useState(false);
  const [error, setError] = useState<unknown>();

  const submit = (event: Event): void => {
    event.preventDefault();
    setSending(true);
    create({
      title: tidyLabel(title),
      prizes: readPrizes(prizes),
      hands: `${hands}`,
      mode,
      opening_seconds: readCount(seconds),
    })
      .catch(setError)
      .finally(() => setSending(false));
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
      <Prizes rows={prizes} onChange={setPrizes} />
      <div class="stack close">
        <HandsChoice hands={hands} onChange={setHands} />
        <TieWarning hands={hands} />
      </div>
      <fieldset>
        <legend class="label">{words().mode}</legend>
        {MODES.map((choice) => (
          <label class="mode" key={choice}>
            <input
              type="radio"
              name="mode"
              checked={choice === mode}
              onChange={() => setMode(choice)}
            />
            <strong>{modeWords()[choice].name}</strong> <span>{modeWords()[choice].line}</span>
          </label>
        ))}
      </fieldset>
      <div class="row">
        <label for="seconds">{words().seconds}</label>
        <CountField id="seconds" {...OPENING_SECONDS} value={seconds} onChange={setSeconds} />
      </div>
      {Boolean(error) && <Notice tone="alarm">{errorText(error)}</Notice>}
      <button type="submit" class="primary" disabled={sending}>
        {words().create}
      </button>
    </form>
  );
}
