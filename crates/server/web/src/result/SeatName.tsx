import type { VNode } from "preact";
import { translated } from "../ui/language";
import "./seat-name.css";

const words = translated({ en: { hidden: "(name hidden)" }, ja: { hidden: "（名前は非表示）" } });

export interface Named {
  seat: number;
  name: string;
  namesake: boolean;
  hidden: boolean;
}

/** Only the host's desk, which is not projected, shows a hidden name. */
export function shownName({ name, hidden }: Named, atDesk = false): string {
  return hidden && !atDesk ? words().hidden : name;
}

/** A name, with its seat's number if the name alone does not say who it is. */
export function SeatName({ of, atDesk }: { of: Named; atDesk?: boolean | undefined }): VNode {
  return (
    <>
      <bdi>{shownName(of, atDesk)}</bdi>
      {(of.namesake || of.hidden) && <SeatNumber seat={of.seat} />}
    </>
  );
}

export function SeatNumber({ seat }: { seat: number }): VNode {
  return <span class="seat-number">#{seat}</span>;
}
