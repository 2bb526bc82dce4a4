import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { AnswerPane } from "./answer/AnswerPane";
import { CheatSheet } from "./rules/CheatSheet";
import { RulesPane } from "./rules/RulesPane";
import type { Bench } from "./state/bench";
import { Splitter } from "./ui/Splitter";

/** In the order in which a phone shows them. A wider screen has the cheat sheet under the rules. */
export function Workbench({ bench }: { bench: Bench }): VNode {
  const [percent, setPercent] = useState(42);
  return (
    <main class="bench" style={{ "--split": `${percent}%` }}>
      <RulesPane bench={bench} />
      <Splitter percent={percent} onMove={setPercent} />
      <AnswerPane bench={bench} />
      <CheatSheet bench={bench} />
    </main>
  );
}
