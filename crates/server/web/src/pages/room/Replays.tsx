/** Throws that did not count because a hand did not open. A server could bring those about. */

import type { VNode } from "preact";
import type { ThrowView } from "../../common/api/wire";
import { openingSent, savedSeats } from "../../common/device/storage";
import { politeList } from "../../common/game/name-list";
import { translated } from "../../common/ui/language";
import { Notice } from "../../common/ui/page";
import { newlyUnsettled, unsettled } from "./memory";
import type { Room } from "./use-room";

const words = translated({
  en: {
    again: (names: string) =>
      `No hand came from the phone of ${names}, so that throw does not count.`,
    dropped: "This phone did send its hand. It came too late, or the server dropped it.",
    checked: "✓ This phone worked the result out for itself.",
    inRoom: (count: number) => `Throws set aside in this room: ${count}.`,
    count: (count: number) => `Throws set aside before this result: ${count}`,
    whose: (names: string) => `No hand came from the phone of ${names}.`,
    meaning:
      "That happens when a screen is off. But whoever runs the server could drop a hand to get another result, so be wary if it keeps happening.",
  },
  ja: {
    again: (names: string) => `${names}のスマホから手が届かなかったため、出し直しです。`,
    dropped: "このスマホは手を送りました。間に合わなかったか、サーバーが捨てた可能性があります。",
    checked: "✓ このスマホで計算して確かめた結果です。",
    inRoom: (count: number) => `この部屋でのやり直しは${count}回です。`,
    count: (count: number) => `手が届かず、${count}回やり直しました`,
    whose: (names: string) => `${names}のスマホから手が届きませんでした。`,
    meaning:
      "たいていは、画面が消えていたためです。ただし、サーバーの運営者が手を捨ててやり直させることもできるので、何度も続くときは注意してください。",
  },
});

function namesOf({ people }: Room, throws: ThrowView[]): string {
  const unopened = throws.flatMap((one) => one.unopened);
  return politeList(
    people.filter(({ number }) => unopened.includes(number)).map(({ name }) => name),
  );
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

/** Those that came since the game before. */
export function Replays({ room, throws }: { room: Room; throws: ThrowView[] }): VNode | null {
  const first = throws.find(({ phase }) => phase === "done")?.id ?? "";
  const count = newlyUnsettled(room.view.round.series, first, countOf(room));
  const names = namesOf(room, throws);
  if (count <= 0) return null;
  return (
    <Notice tone="caution">
      <details>
        <summary>{words().count(count)}</summary>
        {names && words().whose(names)} {words().meaning}
      </details>
    </Notice>
  );
}

export function Checked({ room }: { room: Room }): VNode {
  const count = countOf(room);
  return (
    <p class="hint centred">
      {words().checked} {count > 0 && words().inRoom(count)}
    </p>
  );
}
