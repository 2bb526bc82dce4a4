import type { EditorView } from "@codemirror/view";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { language, translated } from "../../../common/ui/language";
import { FailureNotice } from "../answer/FailureNotice";
import { Editor } from "../editor/Editor";
import { rangeOf } from "../editor/place";
import type { Bench } from "../state/bench";
import { withSource } from "../state/work";
import { CODE_FIELD } from "../ui/code-field";
import { Icon } from "../ui/Icon";
import { SaveButton } from "../ui/SaveButton";
import { Tick } from "../ui/Tick";
import { Params } from "./Params";
import "./rules.css";

const words = translated({
  en: {
    rules: "Rules",
    input: "Input",
    misere: "Misère: whoever cannot move wins",
    following: (path: string) => `Following ${path}`,
    back: (path: string) => `Back to ${path}`,
    dismiss: "Dismiss",
    broken:
      "That link is damaged, so its rules could not be opened. It may have been cut short when it was copied.",
    newer:
      "That link was made by a newer gunbai, so its rules could not be opened. Open it in the latest version.",
  },
  ja: {
    rules: "ルール",
    input: "入力",
    misere: "逆形（動けなくなった側の勝ち）",
    following: (path: string) => `${path} の保存を反映中`,
    back: (path: string) => `${path} に戻す`,
    dismiss: "閉じる",
    broken:
      "リンクが壊れているため、ルールを開けませんでした。コピーの際に途中で切れた可能性があります。",
    newer:
      "新しい gunbai で作られたリンクのため、ルールを開けませんでした。最新版で開いてください。",
  },
});

export function RulesPane({ bench }: { bench: Bench }): VNode {
  const { work, outline, failure } = bench.session.state;
  const { rules, input, misere } = work.source;
  const { edit, library, linkError } = bench;
  const view = useRef<EditorView | null>(null);
  const place = failure?.place;
  const goToPlace = (): void => {
    if (!place) return;
    const { from, to } = rangeOf(rules, place);
    view.current?.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view.current?.focus();
  };
  const hasInput = outline?.reads_input || input !== "" || place?.field === "input";
  return (
    <section class="rules" aria-labelledby="rules-title">
      <div class="bar">
        <h2 id="rules-title">{words().rules}</h2>
        <Origin bench={bench} />
        <span class="spacer" />
        <SaveButton name="rules.game" label=".game" make={() => new Blob([rules])} />
      </div>
      {linkError && (
        <div class="problem dismissible" role="alert">
          <p>{words()[linkError.reason]}</p>
          <button
            type="button"
            class="quiet"
            aria-label={words().dismiss}
            onClick={() => bench.dismissLinkError()}
          >
            <Icon name="cross" />
          </button>
        </div>
      )}
      <Editor
        view={view}
        text={rules}
        library={library}
        names={outline?.names ?? []}
        failure={place?.field === "rules" ? failure : undefined}
        onChange={(rules) => edit((work) => withSource(work, { rules }))}
      />
      {failure && place?.field === "rules" && (
        <FailureNotice failure={failure} onPlace={goToPlace} />
      )}
      <div class="knobs">
        <Params bench={bench} />
        {failure && place?.field === "settings" && <FailureNotice failure={failure} />}
        {hasInput && (
          <label class="field">
            <span>{words().input}</span>
            <textarea
              {...CODE_FIELD}
              rows={3}
              value={input}
              aria-invalid={place?.field === "input"}
              onInput={({ currentTarget: { value } }) =>
                edit((work) => withSource(work, { input: value }))
              }
            />
          </label>
        )}
        {failure && place?.field === "input" && <FailureNotice failure={failure} text={input} />}
        {(outline?.has_misere || misere) && (
          <Tick
            label={words().misere}
            isOn={misere}
            onChange={(misere) => edit((work) => withSource(work, { misere }))}
          />
        )}
      </div>
    </section>
  );
}

/** The file or the example that the rules came from. */
function Origin({ bench }: { bench: Bench }): VNode | null {
  const { game, library } = bench;
  const { rules } = bench.session.state.work.source;
  if (game?.path) {
    const name = game.path.split(/[/\\]/).pop() ?? "";
    if (rules === game.text)
      return (
        <span class="origin following" title={game.path}>
          {words().following(name)}
        </span>
      );
    return (
      <button type="button" class="quiet origin" onClick={() => bench.showGame(game)}>
        <Icon name="undo" />
        {words().back(name)}
      </button>
    );
  }
  const example = library.examples.find(({ program }) => program.rules === rules);
  if (!example) return null;
  const summary = language() === "ja" ? example.japanese : example.english;
  return (
    <span class="origin" title={summary}>
      {summary}
    </span>
  );
}
