/** What the host can do to one seat, in the draw's present phase. */

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { RemarkKind } from "../api/wire";
import { type Named, SeatName } from "../result/SeatName";
import { translated } from "../ui/language";
import { Alarm, Notice } from "../ui/page";
import { useAction } from "../ui/use-action";
import type { Hosted } from "./page";
import "./seat-panel.css";

const words = translated({
  en: {
    seat: "Seat",
    remove: "Remove this seat",
    hidden: "Hide the name",
    shown: "Show the name",
    absent: "Mark absent",
    present: "Mark present",
    close: "Cancel",
    late: "A later round has begun. Whoever gains a prize now may be playing in it, and their phone will not say so: tell them yourself.",
    passing: "Prizes pass down the ranking, over the absent, and the record shows it.",
  },
  ja: {
    seat: "参加者",
    remove: "参加を取り消す",
    hidden: "名前を隠す",
    shown: "名前を表示する",
    absent: "不在にする",
    present: "不在を取り消す",
    close: "キャンセル",
    late: "すでに次の回が始まっています。繰り上がる人が次の回にも参加していることがあり、スマホには通知されません。直接お伝えください。",
    passing: "不在の人を飛ばして景品を繰り上げ、番付に履歴を残します。",
  },
});

export interface ChosenSeat extends Named {
  commitment: string;
  absent?: boolean;
}

interface Props extends Hosted {
  seat: ChosenSeat;
  atDesk?: boolean;
  onClose(): void;
}

export function SeatPanel({ host, view: { phase, next }, seat, atDesk, onClose }: Props): VNode {
  const action = useAction();
  const close = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    close.current?.focus();
    return () => opener?.focus();
  }, []);
  const button = (label: string, work: () => Promise<unknown>): VNode => (
    <button
      type="button"
      class="primary"
      disabled={action.isBusy}
      onClick={() => action.run(() => work().then(onClose))}
    >
      {label}
    </button>
  );
  const remark = (kind: RemarkKind): VNode =>
    button(words()[kind], () => host.remark(seat.commitment, kind));
  const onKeyDown = (event: KeyboardEvent): void => {
    // The reveal behind it listens for keys too.
    event.stopPropagation();
    if (event.key === "Escape") onClose();
  };
  return (
    <div
      class="seat-panel card stack"
      role="dialog"
      aria-label={words().seat}
      onKeyDown={onKeyDown}
    >
      <h2 class="name">
        <SeatName of={{ ...seat, namesake: true }} atDesk={atDesk} />
      </h2>
      {phase === "done" && !seat.absent && <p class="hint">{words().passing}</p>}
      {phase === "done" && next && <Notice tone="caution">{words().late}</Notice>}
      <Alarm error={action.error} />
      <div class="row">
        {phase === "open" && button(words().remove, () => host.removeSeat(seat.commitment))}
        {phase === "done" && remark(seat.absent ? "present" : "absent")}
        {remark(seat.hidden ? "shown" : "hidden")}
        <button type="button" ref={close} onClick={onClose}>
          {words().close}
        </button>
      </div>
    </div>
  );
}
