/** Every prize, while people gather. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Prize } from "../../common/protocol/terms";
import { grouped } from "../../common/ui/language";
import { pageOf } from "./stage/cast";
import { Wall } from "./stage/Wall";

const AT_ONCE = 60;
const PAGE_MS = 8000;

export function Prizes({ prizes }: { prizes: Prize[] }): VNode | null {
  const [turn, setTurn] = useState(0);
  const pages = Math.ceil(prizes.length / AT_ONCE);
  useEffect(() => {
    const timer = pages > 1 ? setInterval(() => setTurn((last) => last + 1), PAGE_MS) : undefined;
    return () => clearInterval(timer);
  }, [pages]);
  if (pages === 0) return null;
  const shown = pageOf(
    prizes.map((prize) => [prize]),
    turn % pages,
    pages,
  ).flat();
  const tiles = shown.map(({ label, count }, key) => ({
    key,
    content: (
      <>
        <bdi>{label}</bdi> {count > 1 && <small>×{grouped(count)}</small>}
      </>
    ),
  }));
  // Three to a row is a guess at the room that they need; the wall then makes the most of it.
  const rows = Math.min(Math.ceil(shown.length / 3), 7);
  return (
    <div class="on-offer" style={{ height: `${4.4 + 4.9 * rows}vh` }}>
      <Wall kind="prizes" groups={[{ tiles }]} />
    </div>
  );
}
