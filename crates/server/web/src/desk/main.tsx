/** The host's own view of a draw, for a second screen or a phone. It is not for projecting. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hostHome, hostPageOfDraw, pageOfDraw } from "../device/address";
import { Confirmed } from "../hosting/Confirmed";
import { DeleteDraw } from "../hosting/DeleteDraw";
import { lockWords } from "../hosting/lock";
import { type Hosted, hostWords, NextRoundLink, showHostPage } from "../hosting/page";
import { statusText } from "../hosting/phases";
import { Qr } from "../hosting/Qr";
import { Recomputed } from "../hosting/Recomputed";
import { type ChosenSeat, SeatPanel } from "../hosting/SeatPanel";
import { DownloadLink, Ranking } from "../result/Ranking";
import { Unopened } from "../result/Trust";
import { roundName, translated } from "../ui/language";
import { Title } from "../ui/page";
import { Seats } from "./Seats";
import "./desk.css";

const words = translated({
  en: {
    invitations: "Invitations",
    handOver: "Carry on from another device",
    warning: "Whoever has this link can run the draw. Keep it off the projector.",
    link: "This desk's link",
  },
  ja: {
    invitations: "招待状",
    handOver: "別の端末で続ける",
    warning: "このリンクがあれば、だれでも抽選を操作できます。会場画面には映さないでください。",
    link: "このデスクのリンク",
  },
});

function HandOver({ host, view }: Hosted): VNode {
  const link = `${view.code_url}${pageOfDraw("desk", host.id)}#token=${host.token}`;
  return (
    <details class="hand-over">
      <summary>{words().handOver}</summary>
      <p class="hint">{words().warning}</p>
      <Qr link={link} label={words().link} />
      <input
        readOnly
        aria-label={words().link}
        value={link}
        onFocus={(e) => e.currentTarget.select()}
      />
    </details>
  );
}

function Desk(hosted: Hosted): VNode {
  const { host, draw, view } = hosted;
  const [chosen, setChosen] = useState<ChosenSeat>();
  const isOver = view.phase === "done" || view.phase === "void";
  return (
    <main class="sheet stack desk">
      <div>
        <Title text={draw.title} />
        <p class="hint">
          {hostWords().desk} · {roundName(draw.round)} · {statusText(view)}
        </p>
      </div>
      <nav class="row">
        {isOver && <NextRoundLink {...hosted} from="desk" />}
        <a class="button" href={hostPageOfDraw("screen", draw.id)}>
          {hostWords().screen}
        </a>
        {draw.by_invitation && (
          <a class="button" href={hostPageOfDraw("invitations", view.next ?? draw.id)}>
            {words().invitations}
          </a>
        )}
        {view.phase === "done" && <DownloadLink draw={draw.id} />}
        <a class="button" href={hostHome()}>
          {hostWords().home}
        </a>
      </nav>
      {view.phase === "open" && (
        <Confirmed
          label={lockWords().lock}
          question={lockWords().sure(view.seat_count)}
          yes={lockWords().yes}
          disabled={view.seat_count === 0}
          work={() => host.lock()}
        />
      )}
      {view.phase === "done" ? (
        <Recomputed {...hosted}>
          {({ transcript: { terms, unopened }, rows, remarks }) => (
            <>
              <Unopened unopened={unopened} seats={rows.length} />
              <Ranking terms={terms} rows={rows} remarks={remarks} onManage={setChosen} atDesk />
            </>
          )}
        </Recomputed>
      ) : (
        <Seats {...hosted} onManage={setChosen} />
      )}
      <HandOver {...hosted} />
      <DeleteDraw
        phase={view.phase}
        hasLater={view.next !== null}
        host={async () => host}
        onDeleted={() => draw.round === 1 && location.replace(hostHome())}
      />
      {chosen && (
        <SeatPanel {...hosted} seat={chosen} atDesk onClose={() => setChosen(undefined)} />
      )}
    </main>
  );
}

showHostPage("desk", Desk);
