/** The rounds of a series that were locked and then dropped. A round held again must not hide them. */

import type { VNode } from "preact";
import type { DroppedRound } from "../api/wire";
import { exactTime, roundName, translated } from "../ui/language";
import { Notice } from "../ui/page";
import { fingerprintText } from "./Trust";

export const droppedWords = translated({
  en: {
    heading: "Rounds that were locked, and then dropped",
    brief: (round: string, deleted: boolean) =>
      deleted
        ? `An earlier attempt at ${round} was deleted after its lock.`
        : `${round} was called off after its lock.`,
    locked: "Locked",
  },
  ja: {
    heading: "締め切り後に取りやめた回",
    brief: (round: string, deleted: boolean) =>
      deleted
        ? `以前に作られた${round}は、締め切り後に削除されました。`
        : `${round}は、締め切り後に中止されました。`,
    locked: "締め切り",
  },
});

export function droppedText({ round, deleted }: DroppedRound): string {
  return droppedWords().brief(roundName(round), deleted);
}

export function DroppedLines({ rounds }: { rounds: DroppedRound[] }): VNode {
  return (
    <>
      {rounds.map((round) => (
        <p key={round.roster}>
          {droppedText(round)} {droppedWords().locked} {exactTime(round.locked_at)} ·{" "}
          <code>{fingerprintText(round.roster)}</code>
        </p>
      ))}
    </>
  );
}

export function Dropped({ rounds }: { rounds: DroppedRound[] }): VNode | null {
  return rounds.length === 0 ? null : (
    <Notice tone="caution">
      <DroppedLines rounds={rounds} />
    </Notice>
  );
}
