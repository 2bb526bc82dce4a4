import type { VNode } from "preact";
import { counted, grouped, teamName, translated } from "../ui/language";
import { markWords } from "./marks";
import type { Row } from "./rows";
import { SeatName } from "./SeatName";

const words = translated({
  en: { size: (size: number) => counted(size, "player") },
  ja: { size: (size: number) => `${grouped(size)}人` },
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
                {teamName(index + 1)}{" "}
                <span class="hint">
                  {words().size(team.filter(({ absent }) => !absent).length)}
                </span>
              </h3>
              <ul>
                {members.map((row) => (
                  <li key={row.seat} class="name">
                    <SeatName of={row} atDesk={atDesk} />{" "}
                    {row.absent && <span class="hint">{markWords().absent}</span>}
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
