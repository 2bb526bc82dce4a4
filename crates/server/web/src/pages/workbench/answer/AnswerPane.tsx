import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { language, translated } from "../../../common/ui/language";
import type { Bench } from "../state/bench";
import type { Shown } from "../state/session";
import { offerOf, questionOf, withChanges, withMinimise } from "../state/work";
import { Sentence } from "../ui/Sentence";
import { DistributionView } from "../views/DistributionView";
import { EvaluationView } from "../views/EvaluationView";
import { FormulaView } from "../views/FormulaView";
import { PlayView } from "../views/PlayView";
import { TableView } from "../views/TableView";
import "../views/views.css";
import { WinnerView } from "../views/WinnerView";
import "./answer.css";
import { Controls, TEXT_CONTROLS } from "./Controls";
import { FailureNotice } from "./FailureNotice";
import { OutageNotice } from "./OutageNotice";
import { Premises } from "./Premises";
import { RecipeBox } from "./RecipeBox";
import { Status } from "./Status";
import { Tabs } from "./Tabs";

const words = translated({
  en: {
    answer: "Answer",
    blank: "The answer appears here as you type. Write some dice or rules, or open an example.",
    restart: "Start the game again",
  },
  ja: {
    answer: "答え",
    blank: "入力すると、ここに答えが出ます。ダイスやルールを書くか、例を開いてください。",
    restart: "対戦を最初からやり直す",
  },
});

export function AnswerPane({ bench }: { bench: Bench }): VNode {
  const { session, edit } = bench;
  const { work, outline, activity, failure } = session.state;
  const offer = outline && activity.kind !== "blank" ? offerOf(work, outline) : undefined;
  const question = offer && questionOf(work, offer);
  const view = question?.view;
  const shown = session.state.shown?.question.view === view ? session.state.shown : undefined;
  const control = TEXT_CONTROLS.find((name) => name === failure?.place?.field);
  const isLeftOver = Boolean(shown?.isStale && (failure || activity.kind !== "asking"));
  const warnings = new Set([...(outline?.warnings ?? []), ...(shown?.reply.warnings ?? [])]);
  return (
    <section class="answer" aria-label={words().answer}>
      <div class="bar">
        {outline && view && (
          <Tabs
            views={outline.offers.map((one) => one.question.view)}
            view={view}
            onChange={(view) => edit((work) => ({ ...work, view }))}
          />
        )}
      </div>
      <div
        id="answer-panel"
        class="panel"
        {...(view && { role: "tabpanel", "aria-labelledby": `tab-${view}` })}
      >
        {activity.kind === "blank" && <p class="blank">{words().blank}</p>}
        {outline && offer && question && (
          <Controls
            offer={offer}
            question={question}
            outline={outline}
            failure={failure}
            onChange={(changes) => edit((work) => withChanges(work, question.view, changes))}
            onMinimise={(minimise) => edit((work) => withMinimise(work, minimise))}
          />
        )}
        {offer &&
          [...warnings].map((warning) => (
            <p key={warning} class="note warning" role="status">
              <Sentence text={warning} />
            </p>
          ))}
        {failure && (control || !failure.place) && (
          <FailureNotice failure={failure} text={control && question?.[control]} />
        )}
        {failure && view === "play" && work.playing.moves.length > 0 && (
          <button
            type="button"
            class="more"
            onClick={() => edit((work) => withChanges(work, view, {}))}
          >
            {words().restart}
          </button>
        )}
        {activity.kind === "outage" && (
          <OutageNotice outage={activity.outage} onRetry={() => session.ask()} />
        )}
        {activity.kind === "asking" && !shown && !failure && <span class="spinner waiting" />}
        {shown && (
          <div key={view} class={shown.isStale ? "reply stale" : "reply"} inert={isLeftOver}>
            <Premises shown={shown} />
            <AnswerView shown={shown} bench={bench} />
            {shown.reply.notes.map((note) => (
              <p key={note} class="note">
                <Sentence text={note} />
              </p>
            ))}
            {!failure?.is_too_large && <RecipeBox recipe={shown.reply.recipe} />}
          </div>
        )}
      </div>
      <Status session={session} showsEarlier={isLeftOver} />
    </section>
  );
}

function AnswerView({ shown, bench }: { shown: Shown; bench: Bench }): VNode {
  const { answer, scoring } = shown.reply;
  const { view, accuracy } = shown.question;
  const { session } = bench;
  const { chances } = session.state.work;
  // Preact skips an element that it has drawn already, so a keystroke does not draw a large table again.
  return useMemo(() => {
    switch (answer.kind) {
      case "winner":
        return <WinnerView solution={answer} />;
      case "figure":
        return (
          <EvaluationView
            evaluation={answer}
            scoring={scoring}
            isResidue={accuracy === "residue"}
          />
        );
      case "distribution":
        return (
          <DistributionView
            curves={answer.curves}
            chosen={chances}
            onChoose={(to) => session.show(to)}
          />
        );
      case "table":
        return <TableView table={answer} prefersLines={view === "sweep"} />;
      case "formula":
        return <FormulaView finding={answer} />;
      case "play":
        return <PlayView scene={answer} playing={shown.question.play} bench={bench} />;
    }
  }, [answer, chances, language()]);
}
