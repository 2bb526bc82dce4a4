import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { grouped, translated } from "../../../common/ui/language";

const words = translated({
  en: { more: (left: string) => `Show more (${left} left)` },
  ja: { more: (left: string) => `続きを表示（残り ${left}）` },
});

/** How many of `count` items to draw, and a button that asks for more. Drawing all could take seconds. */
export function useShortened(count: number, atFirst: number): [number, VNode | null] {
  const [limit, setLimit] = useState(atFirst);
  if (count <= limit) return [count, null];
  const button = (
    <button type="button" class="more" onClick={() => setLimit(3 * limit)}>
      {words().more(grouped(count - limit))}
    </button>
  );
  return [limit, button];
}
