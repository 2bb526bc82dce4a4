import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { encode } from "uqr";

/** The standard's quiet zone, in modules. */
const BORDER = 4;

export function Qr({ link, label }: { link: string; label: string }): VNode {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(link, { ecc: "M", border: BORDER });
    const squares = data.flatMap((row, y) =>
      row.map((dark, x) => (dark ? `M${x},${y}h1v1h-1z` : "")),
    );
    return { size, path: squares.join("") };
  }, [link]);
  return (
    <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shape-rendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={path} />
    </svg>
  );
}
