import type { VNode } from "preact";
import type { PersonSeat } from "../../common/api/wire";
import { roundName, teamName, translated } from "../../common/ui/language";

const words = translated({
  en: { others: "Your other rounds:", won: "You won" },
  ja: { others: "ほかの回の結果：", won: "当選" },
});

interface Props {
  /** This device's seats in rounds other than the one that it shows. */
  seats: PersonSeat[];
  /** Left out while looking away could miss the lock. */
  onMove: ((id: string) => void) | undefined;
}

export function OtherRounds({ seats, onMove }: Props): VNode | null {
  const rounds = [...new Map(seats.map(({ round }) => [round.id, round])).values()].sort(
    (a, b) => a.number - b.number,
  );
  const wins = (id: string): string[] =>
    seats.flatMap(({ round, result }) =>
      round.id === id && !round.tie_of && result?.won ? (result.prize ?? words().won) : [],
    );
  const teams = (id: string): string[] =>
    seats.flatMap(({ round, result }) =>
      round.id === id && result?.team ? teamName(result.team) : [],
    );
  const shown = rounds.filter(({ id }) => onMove || wins(id).length > 0);
  if (shown.length === 0) return null;
  return (
    <nav class="row other-rounds">
      <span class="hint">{words().others}</span>
      {shown.map(({ id, number }) => (
        <button
          key={id}
          type="button"
          class={wins(id).length > 0 ? "has-won" : undefined}
          disabled={!onMove}
          onClick={() => onMove?.(id)}
        >
          <bdi>{[roundName(number), ...wins(id), ...teams(id)].join(" · ")}</bdi>
        </button>
      ))}
    </nav>
  );
}
