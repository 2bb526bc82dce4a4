/** How a draw in format 2 ended, and so whom its result asks you to trust. */

import type { VNode } from "preact";
import type { DrawView, Sealing } from "../api/wire";
import { isQuicknet } from "../protocol/chain";
import { chainOf, isSealed, type Terms } from "../protocol/terms";
import { exactTime, grouped, translated } from "../ui/language";
import { Notice } from "../ui/page";
import { valueDue } from "./schedule";

const words = translated({
  en: {
    dice: (dice: string) => `Decided by dice: ${dice}.`,
    diceMeans:
      "If the room saw the fingerprint first, and then saw them rolled one at a time, nobody could steer this draw.",
    page: "This draw rests on trust in the host.",
    pageMeans: "Its dice are rolled by the host's page, which nobody else can check.",
    round: (round: string) => `Decided by round ${round} of the public beacon drand.`,
    roundMeans: (due: string) =>
      `If the roster was fixed before ${due}, nobody could steer this draw.`,
    late: "The roster was first shown after the round was due, as happens when the server was down. Nobody can have witnessed it in time, so this draw rests on trust in whoever runs the server.",
    otherChain: "This draw does NOT use drand's public chain.",
    otherMeans: "Whoever holds its chain's key could have chosen the result.",
    calledOff: "The host called this draw off after the lock. It has no result.",
    afterDue: "By then its round was out, so the result could have been known.",
    empty: "Nobody joined before the closing time, so this draw is void.",
    tieBreak: "This tie-break is void, so the lot stands.",
    unopened: "No phone opened its hand in time, so this draw is void.",
  },
  ja: {
    dice: (dice: string) => `サイコロの出目 ${dice} で決まりました。`,
    diceMeans:
      "照合コードが表示された後に、参加者の目の前で1回ずつ振られたのであれば、だれにも結果は操作できません。",
    page: "この抽選は、主催者への信頼が前提です。",
    pageMeans: "サイコロを振るのは主催者の画面で、ほかの人には確かめられません。",
    round: (round: string) => `公開乱数 drand の第${round}ラウンドで決まりました。`,
    roundMeans: (due: string) =>
      `名簿が ${due} より前に確定していれば、だれにも結果は操作できません。`,
    late: "名簿が初めて表示されたのは、乱数の公開後です（サーバーが停止していた場合など）。事前に名簿を見た人はいないため、サーバー運営者への信頼が前提になります。",
    otherChain: "この抽選は、drand の公開チェーンを使っていません。",
    otherMeans: "そのチェーンの鍵を持つ人は、結果を選ぶことができます。",
    calledOff: "この抽選は、締め切り後に主催者が中止しました。結果はありません。",
    afterDue: "中止の時点で乱数は公開済みで、結果を知ることが可能でした。",
    empty: "締め切りまでに参加者がいなかったため、この抽選は不成立です。",
    tieBreak: "この決定戦は不成立のため、くじの結果のままです。",
    unopened: "時間内に手を開封した端末がなかったため、この抽選は不成立です。",
  },
});

/** A transcript alone gives the first two. */
export type SealFacts = Pick<Sealing, "value" | "beacon_round"> & Partial<Sealing>;

export interface Assurance {
  tone: "good" | "caution" | "alarm";
  headline: string;
  meaning: string;
}

/** What is to be said against a draw even before it has a value. */
export function doubtAbout(terms: Terms, pageRolls: boolean | undefined): Assurance | undefined {
  const chain = chainOf(terms);
  if (chain && !isQuicknet(chain)) {
    return { tone: "alarm", headline: words().otherChain, meaning: words().otherMeans };
  }
  return pageRolls
    ? { tone: "caution", headline: words().page, meaning: words().pageMeans }
    : undefined;
}

export function assuranceOf(terms: Terms, facts: SealFacts): Assurance {
  const [doubt, due] = [doubtAbout(terms, facts.page_rolls), valueDue(terms, facts)];
  if (doubt) return doubt;
  if (!due) {
    const headline = words().dice([...(facts.value ?? "")].join(" "));
    return { tone: "good", headline, meaning: words().diceMeans };
  }
  const headline = words().round(grouped(facts.beacon_round ?? 0));
  if (facts.late) return { tone: "caution", headline, meaning: words().late };
  return { tone: "good", headline, meaning: words().roundMeans(exactTime(due)) };
}

export function AssuranceNotice({ of }: { of: Assurance | undefined }): VNode | null {
  if (!of) return null;
  return (
    <Notice tone={of.tone}>
      <strong>{of.headline}</strong> {of.meaning}
    </Notice>
  );
}

/** Why a draw of either format is void. */
export function voidText(
  terms: Terms & Partial<Pick<DrawView, "tie_of">>,
  sealing: Sealing | undefined,
): string {
  if (terms.tie_of && !sealing?.called_off) return words().tieBreak;
  if (!isSealed(terms)) return words().unopened;
  if (!sealing?.called_off) return words().empty;
  const wasOut = (sealing.ended_at ?? 0) >= (valueDue(terms, sealing) ?? Number.POSITIVE_INFINITY);
  return wasOut ? `${words().calledOff} ${words().afterDue}` : words().calledOff;
}
