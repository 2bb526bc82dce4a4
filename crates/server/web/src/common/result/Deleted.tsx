/** The draws that were deleted from the server shortly before a round, which could be its first tries. */

import type { VNode } from "preact";
import type { DeletedDraws } from "../api/wire";
import { counted, exactTime, grouped, translated } from "../ui/language";
import { Notice } from "../ui/page";
import { droppedWords } from "./Dropped";
import { fingerprintText } from "./Trust";
import "./deleted.css";

export const deletedWords = translated({
  en: {
    heading: "Draws that were locked, and then deleted",
    count: (count: number) =>
      `In the 24 hours before this round, ${counted(count, "draw")} on this server ${count === 1 ? "was" : "were"} locked and then deleted.`,
    latest: (count: number) => `The latest ${count}:`,
  },
  ja: {
    heading: "締め切り後に削除された抽選",
    count: (count: number) =>
      `この回の前の24時間に、このサーバーで${grouped(count)}件の抽選が締め切り後に削除されました。`,
    latest: (count: number) => `直近${count}件：`,
  },
});

export function DeletedLines({ draws: { count, latest } }: { draws: DeletedDraws }): VNode | null {
  if (count === 0) return null;
  return (
    <div class="deleted-draws">
      <p>
        {deletedWords().count(count)}{" "}
        {count > latest.length && <span>{deletedWords().latest(latest.length)}</span>}
      </p>
      <ul>
        {latest.map(({ roster, locked_at }) => (
          <li key={roster}>
            {droppedWords().locked} {exactTime(locked_at)} <code>{fingerprintText(roster)}</code>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Deleted({ draws }: { draws: DeletedDraws | undefined }): VNode | null {
  if (!draws?.count) return null;
  return (
    <Notice tone="caution">
      <DeletedLines draws={draws} />
    </Notice>
  );
}
