/** A draw's whole ranking, or its teams: searchable, and drawn a page at a time. */

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { transcriptUrl } from "../api/routes";
import type { PersonView, Record } from "../api/wire";
import { isSealed, type Terms } from "../protocol/terms";
import { counted, grouped, translated } from "../ui/language";
import { Alarm } from "../ui/page";
import { useAction } from "../ui/use-action";
import { Attendance } from "./Attendance";
import { exportRound } from "./export";
import { marksOf } from "./marks";
import { type Row, teamsOf } from "./rows";
import { SearchField } from "./SearchField";
import { fullName, type Named, SeatName, shownName } from "./SeatName";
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
    lots: "Within a shared place, the order is by lot, which is recomputed with the rest.",
  },
  ja: {
    heading: "番付",
    found: (count: number) => `${grouped(count)}人`,
    teams: "チーム",
    csv: "CSVで保存",
    more: "さらに表示",
    manage: (name: string) => `${name}の操作`,
    download: "検証用ファイルを保存",
    lots: "同順位の中の並びは、くじで決まります。このくじも検証の対象です。",
  },
});

interface Props {
  terms: Terms;
  rows: Row[];
  /** A transcript that is read from a file has none. */
  record: Record | undefined;
  hosting?: Hosting;
  atDesk?: boolean | undefined;
}

/** What only a host has. */
interface Hosting {
  onManage(person: number): void;
  /** With their kept columns. */
  getPeople(): Promise<PersonView[]>;
  dealer: VNode;
}

export function Ranking({ terms, rows, record, hosting, atDesk = false }: Props): VNode {
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const teams = useMemo(() => teamsOf(rows), [rows]);
  // Teams come up by themselves on every screen once they are dealt.
  const [choice, setChoice] = useState({ teams: 0, shows: false });
  const showsTeams = choice.teams === teams.length ? choice.shows : teams.length > 0;
  const saving = useAction();
  const save = async (): Promise<void> =>
    exportRound(terms.id, rows, {
      people: (await hosting?.getPeople()) ?? [],
      atDesk,
      hasRecord: record !== undefined,
    });
  const found = useSearch(rows, query, atDesk);
  const shown = usePrinting() ? found : found.slice(0, limit);
  const hands = BigInt(terms.hands);
  return (
    <section class={hosting ? "ranking managed" : "ranking"}>
      <div class="ranking-head">
        <h2>{showsTeams ? words().teams : words().heading}</h2>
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
        {(hosting || teams.length > 0) && (
          <button
            type="button"
            class="team-switch"
            onClick={() => setChoice({ teams: teams.length, shows: !showsTeams })}
          >
            {showsTeams ? words().heading : words().teams}
          </button>
        )}
        <button type="button" disabled={saving.isBusy} onClick={() => saving.run(save)}>
          {words().csv}
        </button>
      </div>
      <Alarm error={saving.error} />
      <Ties hands={hands} rows={rows} />
      <Scroller label={words().heading}>
        <Attendance remarks={record?.remarks ?? []} rows={rows} atDesk={atDesk} />
        {showsTeams && hosting && (atDesk || teams.length === 0) && (
          <div class="dealer">{hosting.dealer}</div>
        )}
        {showsTeams ? (
          <Teams teams={teams} shown={new Set(shown)} atDesk={atDesk} />
        ) : (
          <Standings
            hands={hands}
            rows={shown}
            whole={isSealed(terms) ? undefined : rows}
            nameCell={(row) => <NameCell row={row} atDesk={atDesk} onManage={hosting?.onManage} />}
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

/** Paper has no button for more rows. */
function usePrinting(): boolean {
  const [isPrinting, setIsPrinting] = useState(false);
  useEffect(() => {
    const note = ({ type }: Event): void => setIsPrinting(type === "beforeprint");
    addEventListener("beforeprint", note);
    addEventListener("afterprint", note);
    return () => {
      removeEventListener("beforeprint", note);
      removeEventListener("afterprint", note);
    };
  }, []);
  return isPrinting;
}

/** The keys are made at the first search, since a hall's would hold up the page's first paint. */
function useSearch(rows: Row[], query: string, atDesk: boolean): Row[] {
  const wanted = searchKey(query);
  const keys = useMemo(
    () =>
      wanted
        ? rows.map((row) => searchKey(`${shownName(row, atDesk)}#${row.person ?? row.seat}`))
        : [],
    [rows, wanted === ""],
  );
  // Digits find a number only after a #.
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

interface CellProps {
  onManage: Hosting["onManage"] | undefined;
  row: Row;
  atDesk: boolean;
}

function NameCell({ row, atDesk, onManage }: CellProps): VNode {
  return (
    <>
      <SeatName of={row} atDesk={atDesk} /> {row.prize && <bdi class="prize">{row.prize}</bdi>}
      {!row.prize && row.drawnPrize && !row.replayed && (
        <s>
          <bdi>{row.drawnPrize}</bdi>
        </s>
      )}{" "}
      <span class="hint">{marksOf({ ...row, hidden: row.hidden && atDesk }).join(" · ")}</span>
      {onManage && (
        <ManageButton of={row} atDesk={atDesk} onClick={() => onManage(row.person ?? 0)} />
      )}
    </>
  );
}

export function ManageButton(props: { of: Named; atDesk: boolean; onClick(): void }): VNode {
  const { of, atDesk, onClick } = props;
  const name = fullName(of, atDesk);
  return (
    <button type="button" class="manage" aria-label={words().manage(name)} onClick={onClick}>
      ⋯
    </button>
  );
}

export function transcriptFileName(draw: string): string {
  return `gunbai-${draw.slice(0, 8)}.json`;
}

export function DownloadLink({ draw }: { draw: string }): VNode {
  return (
    <a class="button" href={transcriptUrl(draw)} download={transcriptFileName(draw)}>
      {words().download}
    </a>
  );
}
