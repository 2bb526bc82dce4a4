import type { VNode } from "preact";
import { Ranking } from "../result/Ranking";
import type { Hosted } from "./page";
import type { Result } from "./Recomputed";
import { TeamDealer } from "./TeamDealer";

interface Props extends Pick<Hosted, "host" | "view"> {
  result: Result;
  onManage(person: number): void;
  atDesk?: boolean;
}

/** The ranking, with what only a host can do to it. */
export function HostedRanking({
  host,
  view,
  result: { transcript, rows, record },
  onManage,
  atDesk,
}: Props): VNode {
  return (
    <Ranking
      terms={transcript.terms}
      rows={rows}
      record={record}
      atDesk={atDesk}
      hosting={{
        onManage,
        getPeople: () => host.getEveryone(),
        dealer: <TeamDealer host={host} view={view} isDealt={record.teams.length > 0} />,
      }}
    />
  );
}
