/** A draw's whole ranking, or its teams: searchable, and drawn a page at a time. */

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { transcriptUrl } from "../api/routes";
import type { Remark } from "../api/wire";
import type { Terms } from "../protocol/terms";
import { counted, grouped, readCount, translated } from "../ui/language";
import { Attendance } from "./Attendance";
import { exportRanking } from "./export";
import { marksOf } from "./marks";
import { dealTeams, type Row } from "./rows";
import { SearchField } from "./SearchField";
import { type Named, SeatName, shownName } from "./SeatName";
import { Scroller, Standings } from "./Standings";
import { searchKey } from "./search";
import { standOffText } from "./stand-off";
import { Teams } from "./Teams";

const PAGE = 100;

const words = translated({
  en: {
    heading: "Ranking",
    found: (count: number) => counted(count, "player"),
    teams: "Teams",
    csv: "Save as CSV",
    more: "Show more",
    manage: (name: string) => `Manage ${name}`,
    download: "Download the transcript",
    lots: "Within a shared place, the order is by lot, drawn from everyone's hands.",
  },
  ja: {
    heading: "番付",
    found: (count: number) => `${grouped(count)}人`,
    teams: "チーム数",
    csv: "CSVで保存",
    more: "さらに表示",
    manage: (name: string) => `${name}の操作`,
    download: "記録をダウンロード",
    lots: "同順位の中の並びは、全員の手から計算したくじで決まります。",
  },
});

interface Props {
  terms: Terms;
  rows: Row[];
  remarks: Remark[];
  /** Gives each row a button for the host. */
  onManage?(row: Row): void;
  atDesk?: boolean;
}

export function Ranking({ terms, rows, remarks, onManage, atDesk = false }: Props): VNode {
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const [teamCount, setTeamCount] = useState("");
  const teams = useMemo(() => {
    const count = readCount(teamCount);
    return count > 1 ? dealTeams(rows, count) : [];
  }, [rows, teamCount]);
  const found = useSearch(rows, query, atDesk);
  const shown = found.slice(0, limit);
  const hands = BigInt(terms.hands);
  return (
    <section class={onManage ? "ranking managed" : "ranking"}>
      <div class="ranking-head">
        <h2>{words().heading}</h2>
        <span class="hint" role="status">
          {words().found(found.length)}
        </span>
        <SearchField
          query={query}
          onChange={(typed) => {
            setQuery(typed);
            setLimit(PAGE);
          }}
        />
        <label class="team-count">
          {words().teams}
          <input
            inputmode="numeric"
            placeholder="–"
            value={teamCount}
            onInput={(event) => setTeamCount(event.currentTarget.value)}
          />
        </label>
        <button type="button" onClick={() => exportRanking(terms.id, rows, teams, atDesk)}>
          {words().csv}
        </button>
      </div>
      <Ties hands={hands} rows={rows} />
      <Scroller label={words().heading}>
        <Attendance remarks={remarks} rows={rows} atDesk={atDesk} />
        {teams.length > 0 ? (
          <Teams teams={teams} shown={new Set(shown)} atDesk={atDesk} />
        ) : (
          <Standings
            hands={hands}
            rows={shown}
            nameCell={(row) => <NameCell row={row} atDesk={atDesk} onManage={onManage} />}
          />
        )}
        {found.length > limit && (
          <button type="button" onClick={() => setLimit(2 * limit)}>
            {words().more}
          </button>
        )}
      </Scroller>
    </section>
  );
}

/** The keys are made at the first search, since a hall's would hold up the page's first paint. */
function useSearch(rows: Row[], query: string, atDesk: boolean): Row[] {
  const wanted = searchKey(query);
  const keys = useMemo(
    () => (wanted ? rows.map((row) => searchKey(`${shownName(row, atDesk)}#${row.seat}`)) : []),
    [rows, wanted === ""],
  );
  // Digits find a seat's number only after a #.
  const matches = (key = ""): boolean =>
    (wanted.includes("#") ? key : key.slice(0, key.lastIndexOf("#"))).includes(wanted);
  return wanted ? rows.filter((_, index) => matches(keys[index])) : rows;
}

function Ties({ hands, rows }: { hands: bigint; rows: Row[] }): VNode | null {
  if (rows.every(({ place }, index) => place === index + 1)) return null;
  const throws = rows.map(({ hand }) => hand);
  return (
    <p class="hint">
      {standOffText(hands, throws)} {words().lots}
    </p>
  );
}

interface CellProps extends Pick<Props, "onManage"> {
  row: Row;
  atDesk: boolean;
}

function NameCell({ row, atDesk, onManage }: CellProps): VNode {
  return (
    <>
      <SeatName of={row} atDesk={atDesk} /> {row.prize && <bdi class="prize">{row.prize}</bdi>}
      {!row.prize && row.drawnPrize && (
        <s>
          <bdi>{row.drawnPrize}</bdi>
        </s>
      )}{" "}
      <span class="hint">{marksOf(row).join(" · ")}</span>
      {onManage && <ManageButton of={row} atDesk={atDesk} onClick={() => onManage(row)} />}
    </>
  );
}

export function ManageButton(props: { of: Named; atDesk: boolean; onClick(): void }): VNode {
  const { of, atDesk, onClick } = props;
  const name = shownName(of, atDesk) + (of.namesake || of.hidden ? ` #${of.seat}` : "");
  return (
    <button type="button" class="manage" aria-label={words().manage(name)} onClick={onClick}>
      ⋯
    </button>
  );
}

export function DownloadLink({ draw }: { draw: string }): VNode {
  return (
    <a class="button" href={transcriptUrl(draw)} download={`gunbai-${draw.slice(0, 8)}.json`}>
      {words().download}
    </a>
  );
}
