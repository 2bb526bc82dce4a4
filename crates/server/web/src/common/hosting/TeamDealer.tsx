/** Dealing a round into teams. The server deals and keeps them, so every screen shows the same. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CountField } from "../terms/fields";
import { readCount } from "../ui/count";
import { translated } from "../ui/language";
import { Alarm } from "../ui/page";
import { useAction } from "../ui/use-action";
import { useLoaded } from "../ui/use-loaded";
import { Confirmed } from "./Confirmed";
import { type Hosted, isDesk } from "./page";

const words = translated({
  en: {
    by: "Teams, by their number or their size",
    count: "Number of teams",
    size: "Most in a team",
    spread: "Spread evenly",
    nothing: "nothing",
    deal: "Deal the teams",
    dissolve: "Undo the teams",
    question: "They go from every screen and phone. You can then deal others.",
    yes: "Undo them",
  },
  ja: {
    by: "チーム数と人数のどちらで決めるか",
    count: "チーム数",
    size: "1チームの最大人数",
    spread: "均等に散らす列",
    nothing: "なし",
    deal: "チームを決める",
    dissolve: "チーム分けを取り消す",
    question: "すべての画面とスマホから消えます。その後、分け直せます。",
    yes: "取り消す",
  },
});

export function TeamDealer({
  host,
  view,
  isDealt,
}: Pick<Hosted, "host" | "view"> & { isDealt: boolean }): VNode | null {
  const [by, setBy] = useState<"count" | "size">("count");
  const [typed, setTyped] = useState("2");
  const [spread, setSpread] = useState("");
  const { value: columns = [] } = useLoaded(host.id, async () =>
    isDesk({ view }) ? host.getColumns() : [],
  );
  const dealing = useAction();
  if (isDealt && !isDesk({ view })) return null;
  if (isDealt)
    return (
      <Confirmed
        label={words().dissolve}
        question={words().question}
        yes={words().yes}
        work={(signal) => host.until(signal).dissolveTeams()}
      />
    );
  const submit = (event: Event): void => {
    event.preventDefault();
    dealing.run(async () => {
      await host.dealTeams({ [by]: readCount(typed), spread: spread || undefined });
      await host.reveal({ to: "board", board: "teams", page: 0 });
    });
  };
  return (
    <form class="row" onSubmit={submit}>
      <select
        aria-label={words().by}
        value={by}
        onChange={(event) => setBy(event.currentTarget.value as typeof by)}
      >
        <option value="count">{words().count}</option>
        <option value="size">{words().size}</option>
      </select>
      <CountField
        label={words()[by]}
        least={1}
        most={view.seat_count}
        value={typed}
        onChange={setTyped}
      />
      {columns.length > 0 && (
        <label class="row">
          {words().spread}
          <select value={spread} onChange={(event) => setSpread(event.currentTarget.value)}>
            <option value="">{words().nothing}</option>
            {columns.map(({ column }) => (
              <option key={column} value={column}>
                {column}
              </option>
            ))}
          </select>
        </label>
      )}
      <button type="submit" class="primary" disabled={dealing.isBusy}>
        {words().deal}
      </button>
      <Alarm error={dealing.error} />
    </form>
  );
}
