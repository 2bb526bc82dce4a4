/** The sheet of invitations, to print and cut apart. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hostPageOfDraw } from "../device/address";
import { download } from "../device/files";
import { inFours } from "../hosting/addresses";
import { NameList } from "../hosting/NameList";
import { type Hosted, hostWords, showHostPage } from "../hosting/page";
import { SearchField } from "../result/SearchField";
import { searchKey } from "../result/search";
import { csvFile } from "../result/spreadsheet";
import { grouped, translated } from "../ui/language";
import { Alarm, Notice, Title } from "../ui/page";
import { useAction } from "../ui/use-action";
import { useRefreshed } from "../ui/use-loaded";
import { Card, invitationLink } from "./Card";
import "./invitations.css";

/** Twenty sheets of paper. Each QR code takes a few milliseconds to make. */
const BATCH = 240;

const words = translated({
  en: {
    title: "Invitations",
    count: (used: string, all: string) =>
      `${used} of ${all} used. Keep this page off the projector.`,
    print: "Print",
    csv: "Save the links as CSV",
    headings: ["Number", "Name", "Code", "Link"],
    batch: "Which invitations to show and print",
    more: "Invite more people",
    add: "Add these names",
    unreachable: "These links will not work on phones. Join their network, or use --public-url.",
    address: "The QR codes hold this server's present address, so print them once it is settled.",
  },
  ja: {
    title: "招待状",
    count: (used: string, all: string) =>
      `${all}枚中${used}枚が使用済み。会場画面には映さないでください。`,
    print: "印刷",
    csv: "リンクをCSVで保存",
    headings: ["番号", "名前", "招待コード", "リンク"],
    batch: "表示・印刷する範囲",
    more: "招待する人を追加",
    add: "この名前を追加",
    unreachable:
      "このリンクはスマホから開けません。同じネットワークに接続するか、--public-url を指定してください。",
    address:
      "QRコードにはサーバーの現在のアドレスが入ります。アドレスが決まってから印刷してください。",
  },
});

function InviteMore({ host, onAdded }: Pick<Hosted, "host"> & { onAdded(): void }): VNode {
  const [names, setNames] = useState<string[]>([]);
  const adding = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    adding.run(() => host.invite(names).then(onAdded));
  };
  return (
    <details>
      <summary>{words().more}</summary>
      <form class="card stack" onSubmit={submit}>
        <NameList onChange={setNames} />
        <Alarm error={adding.error} />
        <button type="submit" class="primary" disabled={adding.isBusy}>
          {words().add}
        </button>
      </form>
    </details>
  );
}

function Sheet({ host, draw, view, isRush }: Hosted): VNode {
  const [additions, setAdditions] = useState(0);
  const [query, setQuery] = useState("");
  const [start, setStart] = useState(0);
  // The list is long, so a rush is left to settle.
  const edition = `${additions} ${isRush || view.seat_count}`;
  const { value, error } = useRefreshed(edition, () => host.getInvitations());
  const all = (value?.invitations ?? []).map((card, index) => ({ ...card, number: index + 1 }));
  const wanted = searchKey(query);
  const found = wanted ? all.filter(({ name }) => searchKey(name).includes(wanted)) : all;
  const starts = Array.from({ length: Math.ceil(found.length / BATCH) }, (_, at) => at * BATCH);
  const save = (): void => {
    const rows = all.map((card) => [
      card.number,
      card.name,
      inFours(card.code),
      invitationLink(view, card),
    ]);
    const file = csvFile([words().headings, ...rows]);
    download(`gunbai-${draw.id.slice(0, 8)}-invitations.csv`, file);
  };
  return (
    <main class="sheet invitations">
      <div class="stack unprinted">
        <Title text={`${words().title} · ${draw.title}`} />
        <p>
          {words().count(grouped(all.filter(({ used }) => used).length), grouped(all.length))}{" "}
          <span class="hint">{words().address}</span>
        </p>
        {!view.reachable && <Notice tone="alarm">{words().unreachable}</Notice>}
        <Alarm error={error} />
        <div class="row">
          <button type="button" class="primary" onClick={() => print()}>
            {words().print}
          </button>
          <button type="button" onClick={save}>
            {words().csv}
          </button>
          {(["screen", "desk"] as const).map((page) => (
            <a key={page} class="button" href={hostPageOfDraw(page, draw.id)}>
              {hostWords()[page]}
            </a>
          ))}
        </div>
        <InviteMore key={additions} host={host} onAdded={() => setAdditions(additions + 1)} />
        <SearchField
          query={query}
          onChange={(typed) => {
            setQuery(typed);
            setStart(0);
          }}
        />
        {starts.length > 1 && (
          <select
            aria-label={words().batch}
            value={start}
            onChange={(event) => setStart(Number(event.currentTarget.value))}
          >
            {starts.map((at) => (
              <option key={at} value={at}>
                {grouped(at + 1)}–{grouped(Math.min(at + BATCH, found.length))}
              </option>
            ))}
          </select>
        )}
      </div>
      <ul class="cards">
        {found.slice(start, start + BATCH).map((card) => (
          <Card key={card.code} title={draw.title} view={view} card={card} />
        ))}
      </ul>
    </main>
  );
}

showHostPage("invitations", Sheet);
