/** The terms of the next round, and who plays it. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Players } from "../api/wire";
import { hostPageOfDraw } from "../device/address";
import { type Hosted, hostWords, NextRoundLink, showHostPage } from "../hosting/page";
import { Recomputed } from "../hosting/Recomputed";
import type { Prize } from "../protocol/terms";
import type { Row } from "../result/rows";
import { Choice } from "../terms/fields";
import { type ChosenTerms, TermsForm } from "../terms/TermsForm";
import { counted, grouped, placeName, roundName, translated } from "../ui/language";
import { Notice, Title } from "../ui/page";
import { refusalText } from "../ui/problems";

const MOST_TIES = 100;

const words = translated({
  en: {
    who: "Who plays",
    everyone: { name: "Everyone", line: "Latecomers too." },
    except_winners: {
      name: "All but winners",
      line: "Everyone but the winners of earlier rounds.",
    },
    tied: {
      name: "Those who tied",
      line: "Only those who share a place. This settles its prizes, in place of the lot.",
    },
    place: "The shared place",
    tie: (place: string, size: number) => `${place}: ${counted(size, "player")}`,
    line: "Phones are offered the new round by themselves. Nobody scans again.",
    start: "Start the round",
    back: "Back",
  },
  ja: {
    who: "参加する人",
    everyone: { name: "全員", line: "遅れて来た人も参加できます。" },
    except_winners: { name: "当選者以外", line: "これまでの回の当選者を除きます。" },
    tied: {
      name: "同順位の人",
      line: "同順位の人だけで決着をつけます。くじで決まった景品は、この回の結果に置き換わります。",
    },
    place: "対象の順位",
    tie: (place: string, size: number) => `${place}（${grouped(size)}人）`,
    line: "スマホには次の回の案内が自動で届きます。QRコードの読み直しは不要です。",
    start: "次の回を始める",
    back: "戻る",
  },
});

const from = new URLSearchParams(location.search).get("from") === "desk" ? "desk" : "screen";

/** Each shared place, with how many share it. */
function tiesIn(rows: Row[]): [place: number, size: number][] {
  const sizes = new Map<number, number>();
  for (const { place } of rows) sizes.set(place, (sizes.get(place) ?? 0) + 1);
  return [...sizes].filter(([, size]) => size > 1).slice(0, MOST_TIES);
}

/** The prizes that the lot gave out within a shared place. */
function prizesAtStake(rows: Row[], place: number | undefined): Prize[] {
  const counts = new Map<string, number>();
  for (const { prize } of rows.filter((row) => row.place === place)) {
    if (prize) counts.set(prize, (counts.get(prize) ?? 0) + 1);
  }
  return [...counts].map(([label, count]) => ({ count, label }));
}

function Form({ host, draw, view, rows }: Hosted & { rows: Row[] }): VNode {
  const ties = tiesIn(rows);
  // A void round is most likely to be played again as it was.
  const [players, setPlayers] = useState(view.phase === "void" ? draw.players : "everyone");
  const [place, setPlace] = useState(ties[0]?.[0]);
  const isTied = ties.length > 0 || (view.phase === "void" && draw.players === "tied");
  const start = async (terms: ChosenTerms): Promise<void> => {
    const { id } = await host.playAgain({
      ...terms,
      players,
      ...(players === "tied" && { place }),
    });
    location.replace(hostPageOfDraw(from, id));
  };
  const prizes = players === "tied" && ties.length > 0 ? prizesAtStake(rows, place) : draw.prizes;
  const choices: Players[] = ["everyone", "except_winners", "tied"];
  return (
    <TermsForm initial={{ ...draw, prizes }} action={words().start} onSubmit={start}>
      <fieldset>
        <legend class="label">{words().who}</legend>
        {choices.map((choice) => (
          <Choice
            key={choice}
            group="who"
            {...words()[choice]}
            checked={choice === players}
            disabled={choice === "tied" && !isTied}
            onPick={() => setPlayers(choice)}
          />
        ))}
        {players === "tied" && ties.length > 0 && (
          <select
            aria-label={words().place}
            value={place}
            onChange={(event) => setPlace(Number(event.currentTarget.value))}
          >
            {ties.map(([shared, size]) => (
              <option key={shared} value={shared}>
                {words().tie(placeName(shared), size)}
              </option>
            ))}
          </select>
        )}
      </fieldset>
    </TermsForm>
  );
}

function Choices(hosted: Hosted): VNode {
  const { phase, next } = hosted.view;
  if (next) return <NextRoundLink {...hosted} from={from} />;
  if (phase === "void") return <Form {...hosted} rows={[]} />;
  if (phase !== "done") return <Notice tone="caution">{refusalText("not_done")}</Notice>;
  return <Recomputed {...hosted}>{({ rows }) => <Form {...hosted} rows={rows} />}</Recomputed>;
}

showHostPage("again", (hosted) => (
  <main class="sheet stack">
    <Title text={`${hostWords().again} · ${roundName(hosted.draw.round + 1)}`} />
    <p>{words().line}</p>
    <Choices {...hosted} />
    <a href={hostPageOfDraw(from, hosted.draw.id)}>{words().back}</a>
  </main>
));
