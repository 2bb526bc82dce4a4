import type { VNode } from "preact";
import { type Prize, tidyLabel } from "../protocol/terms";
import { placeName, readCount, translated } from "../ui/language";
import { CountField, LabelField } from "./fields";

/** The server's limits. */
const MOST_KINDS = 200;
const MOST_OF_A_KIND = 1_000_000_000;

const words = translated({
  en: {
    legend: "Prizes",
    hint: "(optional; the best first)",
    label: (row: number) => `Prize ${row}`,
    count: (row: number) => `How many of prize ${row}`,
    remove: (row: number) => `Remove prize ${row}`,
    example: "Bicycle",
    add: "Add a prize",
  },
  ja: {
    legend: "景品",
    hint: "（任意・上位から順に）",
    label: (row: number) => `景品${row}`,
    count: (row: number) => `景品${row}の個数`,
    remove: (row: number) => `景品${row}を削除`,
    example: "例：自転車",
    add: "景品を追加",
  },
});

/** A prize as typed. A row without a label is no prize. */
type PrizeRow = Record<keyof Prize, string>;

const EMPTY_ROW: PrizeRow = { label: "", count: "1" };

export function prizeRows(prizes: Prize[]): PrizeRow[] {
  const rows = prizes.map(({ count, label }) => ({ count: `${count}`, label }));
  return rows.length > 0 ? rows : [EMPTY_ROW];
}

export function readPrizes(rows: PrizeRow[]): Prize[] {
  return rows
    .map(({ label, count }) => ({ count: readCount(count), label: tidyLabel(label) }))
    .filter(({ label }) => label !== "");
}

export function Prizes({
  rows,
  onChange,
}: {
  rows: PrizeRow[];
  onChange(rows: PrizeRow[]): void;
}): VNode {
  const edit = (index: number, change: Partial<PrizeRow>): void =>
    onChange(rows.map((row, at) => (at === index ? { ...row, ...change } : row)));
  return (
    <fieldset>
      <legend class="label">
        {words().legend} <span class="hint">{words().hint}</span>
      </legend>
      {rows.map((row, index) => (
        <div class="prize-row" key={index}>
          <span class="hint">{placesOf(rows, index)}</span>
          <LabelField
            optional
            label={words().label(index + 1)}
            placeholder={index === 0 ? words().example : ""}
            value={row.label}
            onChange={(label) => edit(index, { label })}
          />
          <CountField
            label={words().count(index + 1)}
            least={1}
            most={MOST_OF_A_KIND}
            value={row.count}
            onChange={(count) => edit(index, { count })}
          />
          <button
            type="button"
            class="quiet"
            aria-label={words().remove(index + 1)}
            onClick={() => onChange(rows.filter((_, at) => at !== index))}
          >
            ✕
          </button>
        </div>
      ))}
      <button
        type="button"
        disabled={rows.length >= MOST_KINDS}
        onClick={() => onChange([...rows, EMPTY_ROW])}
      >
        {words().add}
      </button>
    </fieldset>
  );
}

/** The places that a row's prizes go to, such as `2nd–4th`. */
function placesOf(rows: PrizeRow[], index: number): string {
  const first = readPrizes(rows.slice(0, index)).reduce((sum, { count }) => sum + count, 1);
  const last = first + readCount(rows[index]?.count ?? "") - 1;
  if (!Number.isSafeInteger(last) || last < first) return "";
  return last === first ? placeName(first) : `${placeName(first)}–${placeName(last)}`;
}
