/** A draw's whole ranking, searchable, and drawn a page at a time. */

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { transcriptUrl } from "../api/routes";
import type { Seat } from "../protocol/ranking";
import { prizeAt } from "../protocol/terms";
import type { Transcript } from "../protocol/verify";
import { counted, grouped, translated } from "../ui/language";
import { Scroller, Standings } from "./Standings";
import { searchKey } from "./search";
import { standOffText } from "./stand-off";

const PAGE = 100;

const words = translated({
  en: {
    heading: "Ranking",
    search: "Search by name",
    found: (count: number) => counted(count, "player"),
    more: "Show more",
    download: "Download the transcript",
    lots: "Within a shared place, the order is by lot, drawn from everyone's hands.",
  },
  ja: {
    heading: "番付",
    search: "名前で検索",
    found: (count: number) => `${grouped(count)}人`,
    more: "さらに表示",
    download: "記録をダウンロード",
    lots: "同順位の中の並びは、全員の手から計算したくじで決まります。",
  },
});

export function Ranking({ transcript }: { transcript: Transcript }): VNode {
  const { terms, seats, ranking } = transcript;
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const rows = useMemo(
    () =>
      ranking.map(({ seat, place, hand, score }, index) => {
        const { name, opening } = seats[seat] as Seat;
        const prize = prizeAt(terms.prizes, index);
        const unopened = opening === null;
        return { number: seat, place, name, hand, score, prize, unopened, key: searchKey(name) };
      }),
    [transcript],
  );
  const wanted = searchKey(query);
  const found = rows.filter(({ key }) => key.includes(wanted));
  return (
    <section class="ranking">
      <div class="ranking-head">
        <h2>{words().heading}</h2>
        <span class="hint" role="status">
          {words().found(found.length)}
        </span>
        <input
          type="search"
          aria-label={words().search}
          placeholder={words().search}
          value={query}
          onInput={(event) => {
            setQuery(event.currentTarget.value);
            setLimit(PAGE);
          }}
        />
      </div>
      {ranking.some(({ place }, index) => place !== index + 1) && (
        <p class="hint">
          {standOffText(
            BigInt(terms.hands),
            ranking.map(({ hand }) => hand),
          )}{" "}
          {words().lots}
        </p>
      )}
      <Scroller label={words().heading}>
        <Standings hands={BigInt(terms.hands)} rows={found.slice(0, limit)} />
        {found.length > limit && (
          <button type="button" onClick={() => setLimit(2 * limit)}>
            {words().more}
          </button>
        )}
      </Scroller>
    </section>
  );
}

export function DownloadLink({ draw }: { draw: string }): VNode {
  return (
    <a class="button" href={transcriptUrl(draw)} download={`gunbai-${draw.slice(0, 8)}.json`}>
      {words().download}
    </a>
  );
}
