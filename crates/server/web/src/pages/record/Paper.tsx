/** The record as it is printed. */

import type { ComponentChildren, VNode } from "preact";
import { pageOfDraw } from "../../common/device/address";
import type { Hosted } from "../../common/hosting/page";
import { Qr } from "../../common/hosting/Qr";
import type { Result } from "../../common/hosting/Recomputed";
import { DeletedLines, deletedWords } from "../../common/result/Deleted";
import { DroppedLines, droppedWords } from "../../common/result/Dropped";
import { markWords } from "../../common/result/marks";
import { transcriptFileName } from "../../common/result/Ranking";
import { type Row, teamsOf, winnersOf } from "../../common/result/rows";
import { numberOf, SeatName } from "../../common/result/SeatName";
import {
  exactTime,
  grouped,
  placeName,
  teamName,
  ticketCount,
  translated,
} from "../../common/ui/language";
import { Title } from "../../common/ui/page";
import { roundTitle } from "../../common/ui/rounds";
import { Facts } from "./Facts";

const WITNESSES = 2;

const words = translated({
  en: {
    kind: "Record of a draw",
    winners: "Winners",
    columns: ["Prize", "Winner", "Place"],
    reserves: "Reserves, in order",
    order: "The order",
    more: (count: string) => `And ${count} more, who are all in the transcript.`,
    teams: "Teams",
    spread: (column: string) => `Dealt from the ranking, with ${column} spread evenly.`,
    absences: "Absences",
    none: "None.",
    absent: "marked absent",
    present: "marked present again",
    seat: (seat: number) => `seat ${seat}`,
    numbering:
      "# is a person's number: their row on the list or, without a list, their turn in joining. The transcript has seats, numbered from 0.",
    signatures: "Signatures",
    attest: (title: string) => `${title}: we saw its fingerprint before the result was decided.`,
    host: "Host",
    witness: "Witness",
    date: "Date",
    verify: "How to verify it",
    how: "Keep the transcript file with this record. Anyone can recompute the ranking from it, on the page “Verify a draw” of any gunbai server, or with this command:",
    online: "While the draw is on its server:",
    word: "The times, absences and tie-breaks are the server's word, and are no part of the transcript.",
    qr: "QR code of the address for verifying",
  },
  ja: {
    kind: "抽選記録",
    winners: "当選者",
    columns: ["内容", "当選者", "順位"],
    reserves: "補欠（繰り上げ順）",
    order: "順位",
    more: (count: string) => `ほか${count}人は、検証用ファイルに記載されています。`,
    teams: "チーム",
    spread: (column: string) => `「${column}」が偏らないように、順位から振り分けました。`,
    absences: "不在",
    none: "なし",
    absent: "不在として記録",
    present: "不在を取り消し",
    seat: (seat: number) => `席${seat}`,
    numbering:
      "# は名簿上の番号（名簿がなければ受付順）です。検証用ファイルでは、0から始まる席番号を使います。",
    signatures: "署名",
    attest: (title: string) => `「${title}」の結果が決まる前に、名簿の照合コードを確認しました。`,
    host: "主催者",
    witness: "立会人",
    date: "日付",
    verify: "検証の方法",
    how: "検証用ファイルをこの書面と一緒に保管してください。gunbai の「抽選を検証する」ページか次のコマンドで、だれでも順位を計算し直せます。",
    online: "抽選がサーバーにある間は、こちらでも検証できます：",
    word: "日時・不在・決定戦の結果はサーバーの記録で、検証用ファイルには含まれません。",
    qr: "検証用ページのQRコード",
  },
});

interface Props extends Pick<Hosted, "draw" | "view">, Result {
  /** The kept columns to print, by the numbers of their people. */
  kept: Map<number, string>;
  byNumber: boolean;
  mostReserves: number;
}

export function Paper(props: Props): VNode {
  const { draw, view, transcript, rows, record, kept, byNumber, mostReserves } = props;
  const who = (row: Row): VNode => {
    const notes = [
      byNumber ? words().seat(row.seat) : kept.get(row.person ?? 0),
      row.tickets > 1 && ticketCount(row.tickets),
      row.replayed && markWords().replayed,
    ].filter(Boolean);
    return (
      <>
        {byNumber ? numberOf(row) : <SeatName of={{ ...row, namesake: true }} />}
        {notes.length > 0 && <small> ({notes.join(", ")})</small>}
      </>
    );
  };
  // A tie-break only puts its players in order.
  const hasPrizes = transcript.terms.prizes.length > 0 && !draw.tie_of;
  const others = rows.filter((row) => (hasPrizes ? row.reserve : !row.absent));
  const teams = teamsOf(rows);
  const title = roundTitle(transcript.terms.title, draw.round);
  const rowOf = new Map(rows.map((row) => [row.seat, row]));
  const absences = record.remarks.flatMap(({ seat, kind, made_at }) => {
    const row = rowOf.get(seat);
    return row && (kind === "absent" || kind === "present") ? [{ row, kind, made_at }] : [];
  });
  const list = (entries: Row[], number: (row: Row, index: number) => number): VNode => (
    <ol class="in-columns">
      {entries.map((row, index) => (
        <li key={row.seat}>
          <span>{grouped(number(row, index))}</span> <span>{who(row)}</span>
        </li>
      ))}
    </ol>
  );
  return (
    <article class="paper">
      <p class="kind">{words().kind}</p>
      <Title text={title} />
      <Facts {...props} />
      {byNumber && <p class="note">{words().numbering}</p>}
      {hasPrizes && <Winners rows={winnersOf(rows)} who={who} />}
      <Part heading={hasPrizes ? words().reserves : words().order}>
        {list(others.slice(0, mostReserves), (row) => (hasPrizes && row.reserve) || row.place)}
        {others.length === 0 && <p>{words().none}</p>}
        {others.length > mostReserves && (
          <p>{words().more(grouped(others.length - mostReserves))}</p>
        )}
      </Part>
      {teams.length > 0 && (
        <Part heading={words().teams}>
          {view.spread && <p>{words().spread(view.spread)}</p>}
          {teams.map((team, at) => (
            <div key={at}>
              <h3>{teamName(at + 1)}</h3>
              {list(team, (_, index) => index + 1)}
            </div>
          ))}
        </Part>
      )}
      {record.dropped_rounds.length > 0 && (
        <Part heading={droppedWords().heading}>
          <DroppedLines rounds={record.dropped_rounds} />
        </Part>
      )}
      {record.deleted_draws.count > 0 && (
        <Part heading={deletedWords().heading}>
          <DeletedLines draws={record.deleted_draws} />
        </Part>
      )}
      <Part heading={words().absences}>
        {absences.length === 0 && <p>{words().none}</p>}
        {absences.map(({ row, kind, made_at }, index) => (
          <p key={index}>
            {exactTime(made_at)} · {who(row)} ({placeName(row.place)}) · {words()[kind]}
          </p>
        ))}
      </Part>
      <Signatures title={title} />
      <Verifying
        draw={draw.id}
        roster={transcript.roster}
        address={view.code_url + pageOfDraw("verify", draw.id)}
      />
    </article>
  );
}

function Part({ heading, children }: { heading: string; children: ComponentChildren }): VNode {
  return (
    <section>
      <h2>{heading}</h2>
      {children}
    </section>
  );
}

function Winners({ rows, who }: { rows: Row[]; who(row: Row): VNode }): VNode {
  return (
    <Part heading={words().winners}>
      <table class="awarded">
        <thead>
          <tr>
            {words().columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.seat}>
              <td>
                <bdi>{row.prize}</bdi> {row.passedDown && <small>({markWords().passedDown})</small>}
              </td>
              <td>{who(row)}</td>
              <td>{placeName(row.place)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Part>
  );
}

function Signatures({ title }: { title: string }): VNode {
  const signers = [words().host, ...Array.from({ length: WITNESSES }, () => words().witness)];
  return (
    <section class="unbroken">
      <h2>{words().signatures}</h2>
      <p>
        <bdi>{words().attest(title)}</bdi>
      </p>
      {signers.map((signer, index) => (
        <p class="signer" key={index}>
          <span>{signer}</span> <span>{words().date}</span>
        </p>
      ))}
    </section>
  );
}

function Verifying({
  draw,
  roster,
  address,
}: {
  draw: string;
  roster: string;
  address: string;
}): VNode {
  return (
    <section class="unbroken verifying">
      <div>
        <h2>{words().verify}</h2>
        <p>{words().how}</p>
        <code>
          gunbai verify {transcriptFileName(draw)} --roster {roster.slice(0, 32)}
        </code>
        <p>
          {words().online} <code>{address.split("&")[0]}</code>
        </p>
        <p class="note">{words().word}</p>
      </div>
      <Qr link={address} label={words().qr} />
    </section>
  );
}
