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
    wrong_key: "This page needs the host link, which is in gunbai's own window.",
    wrong_token: "This page is for the host. Open the host link on this device first.",
    already_locked: "The draw was locked before your throw arrived, so you are not in it.",
    seat_removed: "The host removed this seat.",
    not_invited: "That invitation code is not valid for this draw. Check it, or ask the host.",
    not_in_round: "This round is not open to this player.",
    pass_used: "That invitation already has a seat. If it is not yours, ask the host to remove it.",
    not_latest_round: "A later round has already begun.",
    no_tie: "Nobody shares that place.",
    storage: "The server cannot save to its disk. Nothing was changed.",
    crowded: "More phones have come than the server can hold. Try again.",
    draw_full: "This draw is full.",
    no_seats: "Nobody has joined yet.",
    not_done: "This draw is not over yet. Come back when it is.",
    not_announced: "The winners are still being announced. Try again afterwards.",
    not_a_picture: "That file cannot be read as a picture. Save it as JPEG or PNG.",
    not_music: "That file is not music that can be used. Save it as MP3.",
    media_full: "This draw has no room for more pictures or music. Remove some first.",
    void: "This draw is void, and has no result.",
    person_removed: "The host has removed this person from the draw.",
    person_seated: "They have a seat in a round that is under way. Remove that seat first.",
    terms_changed: "The host corrected the title or the prizes.",
    already_joined: "Someone has joined, so the terms can no longer change.",
    already_dealt: "Teams have been dealt already.",
    not_a_sheet: "That file cannot be read. Save it as .xlsx without a password, or as CSV.",
    already_sealed: "This draw has already been decided.",
    no_such_claim: "Nobody in this draw has that claim code. Check it.",
    no_beacon: "The beacon's relays did not answer. Try again, or use dice.",
    too_large: "That is more than can be sent at once. Add the list in parts.",
  },
  ja: {
    unreachable: "サーバーから応答がありません。接続を確かめて、もう一度お試しください。",
    no_such_draw: "抽選が見つかりません。コードやリンクが違うか、主催者が削除しました。",
    no_such_seat: "サーバーにこの参加の記録がありません。主催者に知らせてください。",
    wrong_key:
      "このページは、gunbai のウィンドウに表示されている主催者用リンクから開いてください。",
    wrong_token: "主催者用のページです。先にこの端末で主催者用リンクを開いてください。",
    already_locked: "手が届く前に受付が締め切られたため、今回は参加できませんでした。",
    seat_removed: "主催者がこの参加を取り消しました。",
    not_invited: "この招待コードは使えません。入力を確かめるか、主催者に知らせてください。",
    not_in_round: "この回には参加できません。",
    pass_used: "この招待コードは使用済みです。心当たりがなければ、主催者に知らせてください。",
    not_latest_round: "すでに次の回が始まっています。",
    no_tie: "その順位に同順位の人はいません。",
    storage: "サーバーがディスクに保存できません。変更は行われていません。",
    crowded: "サーバーの上限を超える数のスマホが接続しています。もう一度お試しください。",
    draw_full: "この抽選は定員に達しました。",
    no_seats: "まだ参加者がいません。",
    not_done: "この抽選はまだ終わっていません。終了後にもう一度開いてください。",
    not_announced: "いま発表の途中です。発表が終わってから、もう一度お試しください。",
    not_a_picture: "このファイルは画像として読み込めません。JPEG か PNG で保存し直してください。",
    not_music: "このファイルはBGMに使えません。MP3 で保存し直してください。",
    media_full: "画像とBGMの容量の上限に達しました。いくつか削除してください。",
    void: "この抽選は不成立で、結果はありません。",
    person_removed: "主催者がこの人を抽選の対象から外しました。",
    person_seated: "進行中の回に参加しています。先にその参加を取り消してください。",
    terms_changed: "主催者がタイトルか景品を訂正しました。",
    already_joined: "すでに参加者がいるため、内容は変更できません。",
    already_dealt: "チーム分けはすでに済んでいます。",
    not_a_sheet:
      "このファイルは読み込めません。パスワードなしの .xlsx か、CSV で保存し直してください。",
    already_sealed: "この抽選の結果は、すでに確定しています。",
    no_such_claim: "この抽選に、その受け取りコードはありません。入力を確かめてください。",
    no_beacon: "公開乱数のサーバーから応答がありません。もう一度試すか、サイコロを使ってください。",
    too_large: "一度に送れる量を超えています。名簿を分けて追加してください。",
  },
});

export function refusalText(code: RefusalCode): string {
  return refusalWords()[code] ?? code;
}

export function errorText(error: unknown): string {
  if (!(error instanceof Refused)) return refusalWords().unreachable;
  return refusalWords()[error.refusal.error] ?? error.message;
}
