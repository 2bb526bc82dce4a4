import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import type { Period } from "../protocol";

const words = translated({
  en: {
    proved: "Proved",
    period: ({ length, is_of_winners }: Period, start: string) =>
      `The ${is_of_winners ? "winners" : "values"} repeat with period ${length} from ${start} on.`,
  },
  ja: {
    proved: "証明済み",
    period: ({ length, is_of_winners }: Period, start: string) =>
      `${start} 以降、${is_of_winners ? "勝敗" : "値"}は周期 ${length} で繰り返します。`,
  },
});

export function PeriodNote({ period }: { period: Period }): VNode {
  const start = period.argument ? `${period.argument} = ${period.start}` : period.start;
  return (
    <p>
      <span class="badge proved">{words().proved}</span> {words().period(period, start)}
    </p>
  );
}
