import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";

const [LEAST, MOST] = [20, 70];
const KEY_STEPS: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2 };

const words = translated({
  en: { label: "Width of the rules" },
  ja: { label: "ルール欄の幅" },
});

export function Splitter({
  percent,
  onMove,
}: {
  percent: number;
  onMove: (percent: number) => void;
}): VNode {
  const move = (to: number): void => onMove(Math.min(MOST, Math.max(LEAST, to)));
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={words().label}
      aria-orientation="vertical"
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(percent)}
      onKeyDown={({ key }) => move(percent + (KEY_STEPS[key] ?? 0))}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) move((100 * clientX) / innerWidth);
      }}
    />
  );
}
