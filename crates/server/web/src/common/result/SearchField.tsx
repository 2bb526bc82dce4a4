import type { VNode } from "preact";
import { translated } from "../ui/language";

const words = translated({ en: { search: "Search by name" }, ja: { search: "名前で検索" } });

export function SearchField({
  label = words().search,
  query,
  onChange,
}: {
  label?: string;
  query: string;
  onChange(query: string): void;
}): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={query}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}
