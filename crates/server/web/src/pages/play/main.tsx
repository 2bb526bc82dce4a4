import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { getDraw } from "../../shared/api/routes";
import type { DrawView } from "../../shared/api/wire";
import { drawInAddress, inFragment, keepSecret, pageOfDraw } from "../../shared/device/address";
import { readCode } from "../../shared/device/codes";
import { roundInstead } from "../../shared/device/series";
import { savedPlayers } from "../../shared/device/storage";
import { isSealed } from "../../shared/protocol/terms";
import { translated } from "../../shared/ui/language";
import { Alarm, Notice, showPage } from "../../shared/ui/page";
import { useRefreshed } from "../../shared/ui/use-loaded";
import { recoverSeat, recoverSeats } from "./own-seats";
import { Round } from "./Round";
import { withPlayer } from "./seats";
import { forgetDeadCodes, locate } from "./whereabouts";
import "./play.css";

const words = translated({
  en: {
    seatMissing:
      "The seat that this link is for is NOT in this draw. If the link is whole, the host removed the seat or the server lost it. Tell the host.",
  },
  ja: {
    seatMissing:
      "このリンクの参加は、この抽選の名簿にありません。リンクが途中で切れていなければ、主催者が取り消したか、サーバーから失われています。主催者に知らせてください。",
  },
});

/** How the page came to a round: by a link, by itself, or because its owner asked for that one. */
export type Arrival = "link" | "led" | "chosen";

interface Shown {
  draw: DrawView;
  /** The address names a seat that the draw does not have. */
  isSeatMissing: boolean;
  /** The address holds a code that is no good. */
  isCodeDead: boolean;
}

/** A link to any round of a series leads to where its holder should be now. */
async function load(id: string, arrival: Arrival): Promise<Shown> {
  let draw = await getDraw(id);
  const players = savedPlayers(draw.series);
  const pass = readCode(inFragment("invitation") ?? "");
  if (pass) keepSecret(withPlayer(draw.series, { name: "", pass }), players);
  const isCodeDead = (await forgetDeadCodes(draw.series)).includes(pass);
  const linked =
    arrival === "link" && isSealed(draw) && inFragment("seat")?.replace(/[^0-9a-z]/gi, "");
  const isSeatMissing = linked ? !(await recoverSeat(draw, linked)) : false;
  if (linked && !isSeatMissing) keepSecret(players.get() ?? [], players);
  // A seat's own link is for that seat's result.
  if (arrival === "link" && !linked) {
    const { round } = await locate(draw.series);
    if (round !== id) draw = await getDraw(round);
  }
  await recoverSeats(draw);
  history.replaceState(null, "", pageOfDraw("play", draw.id) + location.hash);
  return { draw, isSeatMissing, isCodeDead };
}

function Play({ first }: { first: string }): VNode {
  // Moves are made without loading the page again, which would lose all where storage is blocked.
  const [visit, setVisit] = useState({ id: first, arrival: "link" as Arrival });
  const { value, error } = useRefreshed(visit, () => load(visit.id, visit.arrival));
  const [lost, setLost] = useState<unknown>();
  const move = (id: string, arrival: Arrival): void => {
    setLost(undefined);
    setVisit({ id, arrival });
  };
  const trouble = error ?? lost;
  useEffect(() => {
    roundInstead(trouble).then((instead) => instead && move(instead, "link"));
  }, [trouble]);
  return (
    <main class="sheet stack phone">
      <Alarm error={trouble} />
      {value?.isSeatMissing && <Notice tone="alarm">{words().seatMissing}</Notice>}
      {value && !trouble && (
        <Round
          key={value.draw.id}
          draw={value.draw}
          isCodeDead={value.isCodeDead}
          isChosen={visit.arrival === "chosen"}
          onMove={move}
          onLost={setLost}
        />
      )}
    </main>
  );
}

const id = drawInAddress();
// The logo leads back here: a player who taps it must not lose sight of their seat.
if (id) showPage(() => <Play first={id} />, { home: pageOfDraw("play", id) });
else location.replace("./");
