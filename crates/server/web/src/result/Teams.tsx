import type { VNode } from "preact";
import { counted, grouped, translated } from "../ui/language";
import type { Row } from "./rows";
import { SeatName } from "./SeatName";

const words = translated({
  en: { team: (team: number) => `Team ${team}`, size: (size: number) => counted(size, "player") },
  ja: { team: (team: number) => `チーム${team}`, size: (size: number) => `${grouped(size)}人` },
});

interface Props {
  teams: Row[][];
  /** The rows to show. A team with none of them is left out. */
  shown: Set<Row>;
  atDesk: boolean;
}

export function Teams({ teams, shown, atDesk }: Props): VNode {
  return (
    <div class="teams">
      {teams.map((team, index) => {
        const members = team.filter((row) => shown.has(row));
        return (
          members.length > 0 && (
            <section key={index}>
              <h3>
                {words().team(index + 1)} <span class="hint">{words().size(team.length)}</span>
              </h3>
              <ul>
                {members.map((row) => (
                  <li key={row.seat} class="name">
                    <SeatName of={row} atDesk={atDesk} />
                  </li>
                ))}
              </ul>
            </section>
          )
        );
      })}
    </div>
  );
}
