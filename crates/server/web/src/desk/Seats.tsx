/** The seats of a draw that has no ranking, newest first. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ListedSeat } from "../api/wire";
import type { Hosted } from "../hosting/page";
import { markWords } from "../result/marks";
import { ManageButton } from "../result/Ranking";
import { SearchField } from "../result/SearchField";
import { SeatName } from "../result/SeatName";
import { grouped, translated } from "../ui/language";
import { Alarm } from "../ui/page";
import { useRefreshed } from "../ui/use-loaded";

const words = translated({
  en: { heading: "Seats", more: (count: string) => `And ${count} more. Search to find them.` },
  ja: { heading: "参加者", more: (count: string) => `ほか${count}人は、検索で探せます。` },
});

export function Seats({
  host,
  view,
  onManage,
}: Hosted & { onManage(seat: ListedSeat): void }): VNode {
  const [query, setQuery] = useState("");
  const { value, error } = useRefreshed(`${view.revision} ${query}`, () => host.findSeats(query));
  const { seats, found } = value ?? { seats: [], found: 0 };
  return (
    <section class="ranking">
      <div class="ranking-head">
        <h2>{words().heading}</h2>
        <SearchField query={query} onChange={setQuery} />
      </div>
      <Alarm error={error} />
      <ul class="seats managed">
        {seats.map((seat) => (
          <li key={seat.commitment} class="name">
            <SeatName of={seat} atDesk />{" "}
            {seat.hidden && <span class="hint">{markWords().hidden}</span>}
            <ManageButton of={seat} atDesk onClick={() => onManage(seat)} />
          </li>
        ))}
      </ul>
      {found > seats.length && <p class="hint">{words().more(grouped(found - seats.length))}</p>}
    </section>
  );
}
