import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Slot } from "../../../common/device/storage";
import { language, translated } from "../../../common/ui/language";
import type { Bench } from "../state/bench";
import { newWork, withSource } from "../state/work";
import { Icon } from "../ui/Icon";
import { Scroller } from "../ui/Scroller";
import { Segments } from "../ui/Segments";
import { DICE_CHEATS, RULE_CHEATS } from "./cheats";

type Topic = "dice" | "games";

const isFolded = new Slot<boolean>("workbench/cheat-sheet-folded");

const words = translated({
  en: {
    title: "Cheat sheet",
    topic: "Topic",
    dice: "Dice",
    games: "Games",
    tryIt: "Pick a line to try it",
  },
  ja: { title: "早見表", topic: "項目", dice: "ダイス", games: "ゲーム", tryIt: "押すと試せます" },
});

export function CheatSheet({ bench }: { bench: Bench }): VNode {
  const [isOpen, setOpen] = useState(!isFolded.get());
  const [chosen, setChosen] = useState<{ topic: Topic; over: Topic }>();
  const genre = bench.session.state.outline?.genre;
  const suited = genre === undefined || genre === "dice" ? "dice" : "games";
  const topic = chosen?.over === suited ? chosen.topic : suited;
  const toggle = (): void => {
    isFolded.set(isOpen);
    setOpen(!isOpen);
  };
  // A line joins the dice that are there, to be compared with them. A param must come before those.
  const tryOut = (code: string): void => {
    if (genre !== "dice" || code.includes("\n")) bench.open(newWork({ rules: `${code}\n` }));
    else
      bench.edit((work) =>
        withSource(work, { rules: `${work.source.rules.trimEnd()}\n${code}\n`.trimStart() }),
      );
  };
  return (
    <section class="cheats" aria-labelledby="cheats-title">
      <div class="bar">
        <h2 id="cheats-title">
          <button type="button" class="quiet" aria-expanded={isOpen} onClick={toggle}>
            <Icon name="down" />
            {words().title}
          </button>
        </h2>
        {isOpen && topic === "dice" && <span class="hint">{words().tryIt}</span>}
        <span class="spacer" />
        {isOpen && (
          <Segments<Topic>
            label={words().topic}
            options={["dice", "games"]}
            nameOf={(one) => words()[one]}
            value={topic}
            onChange={(topic) => setChosen({ topic, over: suited })}
          />
        )}
      </div>
      {isOpen && (
        <Scroller label={words()[topic]}>
          <dl>
            {(topic === "dice" ? DICE_CHEATS : RULE_CHEATS).map(([code, english, japanese]) => (
              <div key={code}>
                <dt>
                  {topic === "dice" ? (
                    <button type="button" onClick={() => tryOut(code)}>
                      {code}
                    </button>
                  ) : (
                    code
                  )}
                </dt>
                <dd>{language() === "ja" ? japanese : english}</dd>
              </div>
            ))}
          </dl>
        </Scroller>
      )}
    </section>
  );
}
