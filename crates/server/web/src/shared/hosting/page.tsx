/** What the host's pages share: taking charge of a draw, and following it. */

import type { ComponentType, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Host, hostWithKey } from "../api/host";
import { isRefusal, sleep } from "../api/request";
import { getDraw } from "../api/routes";
import type { DrawView, ScreenView } from "../api/wire";
import {
  drawInAddress,
  type HostPage,
  hostHome,
  hostPageOfDraw,
  keepSecret,
  secret,
} from "../device/address";
import { sharedPoll } from "../device/polling";
import { roundInstead } from "../device/series";
import { acceptRoster, acceptValue, hostToken, serverKey } from "../device/storage";
import { translated } from "../ui/language";
import { Alarm, showPage } from "../ui/page";
import { explainRefusals } from "../ui/problems";
import type { Loaded } from "../ui/use-loaded";
import { hostRefusals } from "./refusals";

/** The pause between polls. In a rush it is longer, or no name would stay long enough to read. */
const REFRESH_MS = { ceremony: 30, calm: 250, rush: 1000 } as const;
/** More arrivals than this between two polls are a rush. */
const RUSH = 10;

export const hostWords = translated({
  en: {
    home: "New or past draws",
    screen: "Big screen",
    desk: "Host's desk",
    again: "Play again",
    useAgain: "Use again",
    record: "Printable record",
    look: "Pictures and sound",
    latest: "Go to the latest round",
  },
  ja: {
    home: "新しい抽選・一覧",
    screen: "会場画面",
    desk: "主催者デスク",
    again: "もう一回",
    useAgain: "この内容で新しく作る",
    record: "抽選記録を印刷",
    look: "画像と音",
    latest: "最新の回へ",
  },
});

export interface Hosted {
  host: Host;
  draw: DrawView;
  view: ScreenView;
  isRush: boolean;
}

export function showHostPage(name: HostPage, Page: ComponentType<Hosted>): void {
  const id = drawInAddress();
  if (!id) {
    location.replace(hostHome());
    return;
  }
  explainRefusals(hostRefusals);
  showPage(() => {
    const [{ value, error }, setLoaded] = useState<Loaded<Hosted>>({});
    useEffect(() => {
      follow(name, id, (value) => setLoaded({ value })).catch(async (error: unknown) => {
        const instead = await roundInstead(error);
        if (instead) location.replace(hostPageOfDraw(name, instead));
        else setLoaded({ error });
      });
    }, []);
    return error ? <Refusal error={error} /> : value && <Page {...value} />;
  });
}

function Refusal({ error }: { error: unknown }): VNode {
  return (
    <main class="sheet stack">
      <Alarm error={error} />
      <a class="button primary" href={hostHome()}>
        {hostWords().home}
      </a>
    </main>
  );
}

async function follow(page: HostPage, id: string, show: (hosted: Hosted) => void): Promise<void> {
  let draw = await getDraw(id);
  let { host, view } = await takeCharge(draw);
  const wasLatest = view.next === null;
  const poll = sharedPoll(page === "screen" ? "screen" : "host");
  for (let isRush = false; ; ) {
    // The result is held to the first roster, and the first value.
    if (view.roster) acceptRoster(id, { hash: view.roster, beforeResult: view.phase === "locked" });
    acceptValue(id, view.sealing.value);
    // The projector goes along when the host starts a round from another device, but never
    // in the middle of a ceremony.
    const isPerforming = view.ceremony !== null && view.ceremony.beat !== "result";
    const staysPut = page === "again" || page === "record" || (page === "screen" && isPerforming);
    if (wasLatest && view.next && !staysPut) {
      return location.assign(hostPageOfDraw(page, view.next));
    }
    if (view.terms !== draw.terms) draw = await getDraw(id);
    show({ host, draw, view, isRush });
    await sleep(REFRESH_MS[isRush ? "rush" : view.ceremony ? "ceremony" : "calm"]);
    const { revision, seat_count } = view;
    view = await poll({ after: revision }, (options) => host.getScreen(options));
    isRush = view.seat_count - seat_count > RUSH;
  }
}

/** By the series' token if this browser has it, and else by the server's key. */
async function takeCharge({ id, series }: DrawView): Promise<Pick<Hosted, "host" | "view">> {
  let host = new Host(id, secret("token", hostToken(series)));
  const view = await host.getScreen().catch(async (error: unknown) => {
    const key = secret("key", serverKey);
    if (!isRefusal(error, "wrong_token") || !key) throw error;
    host = await hostWithKey(key, id);
    return host.getScreen();
  });
  keepSecret(host.token, hostToken(series));
  return { host, view };
}

/** The way on from a draw that is over. */
export function NextRoundLink({ draw, view, from }: Hosted & { from: HostPage }): VNode {
  return view.next ? (
    <a class="button primary" href={hostPageOfDraw(from, view.next)}>
      {hostWords().latest}
    </a>
  ) : (
    <a class="button primary" href={hostPageOfDraw("again", draw.id, from)}>
      {hostWords().again}
    </a>
  );
}

/** Whether guests are still waiting for this round's result. */
export function isHeld({ draw, view }: Pick<Hosted, "draw" | "view">): boolean {
  return view.rounds.some(({ id, held }) => held && id === draw.id);
}
