/** Words for what can go wrong on any page. */

import { type RefusalCode, Refused } from "../api/request";
import type { LabelProblem } from "../protocol/terms";
import { translated } from "./language";

export const labelWords = translated<Record<LabelProblem, string>>({
  en: {
    empty: "Please fill this in.",
    tooLong: "That is too long: at most 200 letters, or 66 Japanese characters.",
    forbidden: "That holds a character that cannot be used.",
  },
  ja: {
    empty: "入力してください。",
    tooLong: "長すぎます。全角66文字（半角英数なら200文字）までです。",
    forbidden: "使えない文字が含まれています。",
  },
});

const refusalWords = translated<Partial<Record<RefusalCode, string>> & { unreachable: string }>({
  en: {
    unreachable: "The server did not answer. Check the connection and try again.",
    no_such_draw:
      "There is no such draw. Check the code or the link; the host may have deleted it.",
    no_such_seat: "The server no longer knows this seat. Tell the host.",
    wrong_key: "This page needs the host link, which “gunbai serve” prints when it starts.",
    wrong_token: "This page is for the host. Open the host link on this device first.",
    already_locked: "The draw was locked before your throw arrived, so you are not in it.",
    seat_removed: "The host removed this seat.",
    not_invited: "That invitation code is not valid for this draw. Check it, or ask the host.",
    not_in_round: "This round is not open to this player.",
    pass_used: "That invitation already has a seat. If it is not yours, ask the host to remove it.",
    not_latest_round: "A later round has already begun.",
    no_tie: "Nobody shares that place.",
    storage: "The server cannot save to its disk. Nothing was changed.",
    draw_full: "This draw is full.",
    no_seats: "Nobody has joined yet.",
    not_done: "This draw is not over yet. Come back when it is.",
    void: "No phone opened its hand in time, so this draw is void.",
  },
  ja: {
    unreachable: "サーバーから応答がありません。接続を確かめて、もう一度お試しください。",
    no_such_draw: "抽選が見つかりません。コードやリンクが違うか、主催者が削除しました。",
    no_such_seat: "サーバーにこの参加の記録がありません。主催者に知らせてください。",
    wrong_key:
      "このページは、「gunbai serve」の起動時に表示される主催者用リンクから開いてください。",
    wrong_token: "主催者用のページです。先にこの端末で主催者用リンクを開いてください。",
    already_locked: "手が届く前に受付が締め切られたため、今回は参加できませんでした。",
    seat_removed: "主催者がこの参加を取り消しました。",
    not_invited: "この招待コードは使えません。入力を確かめるか、主催者に知らせてください。",
    not_in_round: "この回には参加できません。",
    pass_used: "この招待コードは使用済みです。心当たりがなければ、主催者に知らせてください。",
    not_latest_round: "すでに次の回が始まっています。",
    no_tie: "その順位に同順位の人はいません。",
    storage: "サーバーがディスクに保存できません。変更は行われていません。",
    draw_full: "この抽選は定員に達しました。",
    no_seats: "まだ参加者がいません。",
    not_done: "この抽選はまだ終わっていません。終了後にもう一度開いてください。",
    void: "時間内に手を開封した端末がなかったため、この抽選は不成立です。",
  },
});

export function refusalText(code: RefusalCode): string {
  return refusalWords()[code] ?? code;
}

export function errorText(error: unknown): string {
  if (!(error instanceof Refused)) return refusalWords().unreachable;
  return refusalWords()[error.refusal.error] ?? error.message;
}
