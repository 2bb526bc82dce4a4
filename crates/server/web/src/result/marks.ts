import { translated } from "../ui/language";
import { isPassedDown, type Row } from "./rows";

export const markWords = translated({
  en: {
    absent: "absent",
    replayed: "to a tie-break",
    passedDown: "passed down",
    unopened: "did not open",
    hidden: "hidden on screens",
  },
  ja: {
    absent: "不在",
    replayed: "次の回で決着",
    passedDown: "繰り上げ",
    unopened: "未開封",
    hidden: "画面では非表示",
  },
});

/** What is out of the ordinary about a row. */
export function marksOf(row: Row): string[] {
  const { absent, replayed, passedDown, unopened, hidden } = markWords();
  const marks = [
    row.absent && absent,
    row.replayed && replayed,
    isPassedDown(row) && passedDown,
    row.unopened && unopened,
    row.hidden && hidden,
  ];
  return marks.filter((mark) => mark !== false);
}
