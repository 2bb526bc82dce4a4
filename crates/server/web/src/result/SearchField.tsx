import type { VNode } from "preact";
import { translated } from "../ui/language";

const words = translated({ en: { search: "Search by name" }, ja: { search: "名前で検索" } });

export function SearchField({
  query,
  onChange,
}: {
  query: string;
  onChange(query: string): void;
}): VNode {
  return (
    <input
      type="search"
      aria-label={words().search}
      placeholder={words().search}
      value={query}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}
