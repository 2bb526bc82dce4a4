import type { VNode } from "preact";
import type { ColumnValues, Only } from "../api/wire";
import { grouped, translated } from "../ui/language";

const words = translated({
  en: { label: "Limit it to", all: "No limit" },
  ja: { label: "対象を絞る", all: "絞らない" },
});

interface Props {
  columns: ColumnValues[];
  only: Only | undefined;
  onChange(only: Only | undefined): void;
}

/** Limits a round to those with one value in a kept column. */
export function OnlyField({ columns, only, onChange }: Props): VNode | null {
  if (columns.length === 0) return null;
  const choose = (value: string): void => onChange(value ? JSON.parse(value) : undefined);
  return (
    <label class="row">
      {words().label}
      <select
        value={only ? JSON.stringify(only) : ""}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value="">{words().all}</option>
        {columns.flatMap(({ column, values }) =>
          values.map(([value, count]) => (
            <option key={`${column} ${value}`} value={JSON.stringify({ column, value })}>
              {column}: {value} ({grouped(count)})
            </option>
          )),
        )}
      </select>
    </label>
  );
}
