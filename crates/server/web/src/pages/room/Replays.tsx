/** Throws that did not count because a hand did not open. A server could bring those about. */

import type { VNode } from "preact";
import type { ThrowView } from "../../common/api/wire";
import { openingSent, savedSeats } from "../../common/device/storage";
import { nameList } from "../../common/game/name-list";
import { translated } from "../../common/ui/language";
import { Notice } from "../../common/ui/page";
import { unsettled } from "./memory";
import type { Room } from "./use-room";

const words = translated({
  en: {
    again: (names: string) => `The hand of ${names} did not open, so that throw does not count.`,
    dropped: "This phone did send its hand. It came too late, or the server dropped it.",
    checked: "✓ This phone worked the result out for itself.",
    none: "No throw was set aside.",
    count: (count: number) =>
      `Throws set aside in this room, because a hand did not open: ${count}`,
    whose: (names: string) => `In this game: ${names}.`,
    meaning: "A sleeping phone does that. So could a server that wanted another result.",
  },
  ja: {
    again: (names: string) => `${names}の手が開かなかったため、いまの勝負は無効です。`,
    dropped: "このスマホは手を送りました。間に合わなかったか、サーバーが捨てた可能性があります。",
    checked: "✓ このスマホで計算して確かめた結果です。",
    none: "無効になった勝負はありません。",
    count: (count: number) => `この部屋で、手が開かず無効になった勝負：${count}回`,
    whose: (names: string) => `今回は${names}。`,
    meaning: "スマホの画面が消えていると起きます。サーバーがわざと起こすこともできます。",
  },
});

function namesOf({ people }: Room, throws: ThrowView[]): string {
  const unopened = throws.flatMap((one) => one.unopened);
  return nameList(people.filter(({ number }) => unopened.includes(number)).map(({ name }) => name));
}

/** Why the room is throwing again, if that is the reason. */
export function VoidNotice({ room }: { room: Room }): VNode | null {
  const { games, you } = room.view;
  const over = games[games.length - 1]?.throws.filter(({ phase }) => phase !== "open");
  const last = over?.pop();
  if (!last || last.unopened.length === 0) return null;
  const [seat] = savedSeats(last.id).get() ?? [];
  const wasDropped = seat && openingSent(seat).get() && last.unopened.includes(you ?? 0);
  return (
    <Notice tone="caution">
      {words().again(namesOf(room, [last]))} {wasDropped && words().dropped}
    </Notice>
  );
}

/** This phone's own count, for the whole time that it has been in the room. */
function countOf({ view: { round } }: Room): number {
  const rounds = unsettled(round.series).get() ?? [];
  return rounds.filter((id) => id !== round.id || round.phase !== "locked").length;
}

export function Replays({ room, throws }: { room: Room; throws: ThrowView[] }): VNode | null {
  const [count, names] = [countOf(room), namesOf(room, throws)];
  if (count === 0) return null;
  return (
    <Notice tone="caution">
      <strong>{words().count(count)}</strong>
      {names && (
        <p class="hint">
          {words().whose(names)} {words().meaning}
        </p>
      )}
    </Notice>
  );
}

export function Checked({ room }: { room: Room }): VNode {
  return (
    <p class="hint centred">
      {words().checked} {countOf(room) === 0 && words().none}
    </p>
  );
}
