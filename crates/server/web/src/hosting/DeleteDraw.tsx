import type { VNode } from "preact";
import type { Host } from "../api/host";
import { isRefusal } from "../api/request";
import type { Phase } from "../api/wire";
import { translated } from "../ui/language";
import { Confirmed } from "./Confirmed";

const words = translated({
  en: {
    label: "Delete",
    question: "This erases its names and its result from the server, for good.",
    later: "The rounds after it are deleted too.",
    yes: "Delete for good",
  },
  ja: {
    label: "削除",
    question: "参加者の名前と結果をサーバーから完全に消去します。元に戻せません。",
    later: "これより後の回も、すべて削除されます。",
    yes: "完全に削除する",
  },
});

interface Props {
  phase: Phase;
  hasLater: boolean;
  host(): Promise<Host>;
  onDeleted(): void;
}

export function DeleteDraw({ phase, hasLater, host, onDeleted }: Props): VNode {
  const work = async (): Promise<void> => {
    try {
      await (await host()).deleteDraw();
    } catch (error) {
      // As when the first reply was lost.
      if (!isRefusal(error, "no_such_draw")) throw error;
    }
    onDeleted();
  };
  const { label, question, later, yes } = words();
  return (
    <Confirmed
      label={label}
      question={hasLater ? `${question} ${later}` : question}
      yes={yes}
      disabled={phase === "locked"}
      work={work}
    />
  );
}
