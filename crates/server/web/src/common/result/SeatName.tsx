import type { VNode } from "preact";
import { translated } from "../ui/language";
import "./seat-name.css";

const words = translated({
  en: { hidden: "(name hidden)", seat: "seat " },
  ja: { hidden: "（名前は非表示）", seat: "席" },
});

export interface Named {
  seat: number;
  /** The holder's number, which is on their card. A transcript alone has none. */
  person: number | undefined;
  name: string;
  namesake: boolean;
  hidden: boolean;
}

/** Only the host's desk, which is not projected, shows a hidden name. */
export function shownName({ name, hidden }: Named, atDesk = false): string {
  return hidden && !atDesk ? words().hidden : name;
}

/** A name, with a number if the name alone does not say who it is. */
export function SeatName({ of, atDesk }: { of: Named; atDesk?: boolean | undefined }): VNode {
  return (
    <>
      <bdi>{shownName(of, atDesk)}</bdi>
      {(of.namesake || of.hidden) && <span class="seat-number">{numberOf(of)}</span>}
    </>
  );
}

/** The same as plain text. */
export function fullName(of: Named, atDesk = false): string {
  return shownName(of, atDesk) + (of.namesake || of.hidden ? ` ${numberOf(of)}` : "");
}

export function numberOf({ seat, person }: Pick<Named, "seat" | "person">): string {
  return person === undefined ? words().seat + seat : `#${person}`;
}

export function PersonNumber({ person }: { person: number }): VNode {
  return <span class="seat-number">#{person}</span>;
}
