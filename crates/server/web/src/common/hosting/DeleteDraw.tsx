import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Host } from "../api/host";
import { isRefusal } from "../api/request";
import { getDraw } from "../api/routes";
import type { Phase } from "../api/wire";
import { roundName, translated } from "../ui/language";
import { Notice } from "../ui/page";
import { Confirmed } from "./Confirmed";

const words = translated({
  en: {
    label: "Delete",
    question: "This erases its names and its result from the server, for good.",
    ofRound: (round: string) =>
      `This erases ${round} for good. Earlier rounds and every card stay.`,
    later: "The rounds after it are deleted too.",
    trace:
      "Because it was locked, its time and fingerprint, without names, will show on every draw that is created here in the next 24 hours.",
    traceOfRound:
      "Because it was locked, its time and fingerprint stay on the record of the other rounds.",
    yes: "Delete for good",
    blocked:
      "A later round is locked, and is being decided. Finish it or call it off, and then delete.",
  },
  ja: {
    label: "削除",
    question: "参加者の名前と結果をサーバーから完全に消去します。元に戻せません。",
    ofRound: (round: string) =>
      `${round}を消去します。元に戻せません。前の回の結果と招待状は残ります。`,
    later: "これより後の回も、すべて削除されます。",
    trace:
      "締め切り済みのため、これから24時間以内に作る抽選には、この抽選の日時と照合コードが表示されます（名前は残りません）。",
    traceOfRound: "締め切り済みのため、その日時と照合コードは、ほかの回の記録に残ります。",
    yes: "完全に削除する",
    blocked: "後の回が締め切られ、抽選中です。その回を終えるか中止してから、削除してください。",
  },
});

interface Props {
  round: number;
  phase: Phase;
  hasLater: boolean;
  /** It was locked with players in it, and is no rehearsal. */
  leavesTrace: boolean;
  host(): Promise<Host>;
  onDeleted(): void;
}

export function DeleteDraw({ round, phase, hasLater, leavesTrace, host, onDeleted }: Props): VNode {
  const [isBlocked, setIsBlocked] = useState(false);
  const work = async (signal: AbortSignal): Promise<void> => {
    const deleting = await host();
    try {
      await deleting.until(signal).deleteDraw(hasLater);
    } catch (error) {
      if (isRefusal(error, "not_done")) return setIsBlocked(true);
      // A reply can be lost, and a page that hears of the deletion first drops this call.
      const cause = signal.aborted ? await getDraw(deleting.id).catch((gone) => gone) : error;
      if (!isRefusal(cause, "no_such_draw")) throw error;
    }
    onDeleted();
  };
  const { label, later, yes } = words();
  const question = [
    round > 1 ? words().ofRound(roundName(round)) : words().question,
    hasLater && later,
    leavesTrace && (round === 1 ? words().trace : words().traceOfRound),
  ];
  return (
    <>
      <Confirmed
        label={label}
        question={question.filter(Boolean).join(" ")}
        yes={yes}
        disabled={phase === "locked"}
        work={work}
      />
      {isBlocked && <Notice tone="caution">{words().blocked}</Notice>}
    </>
  );
}
