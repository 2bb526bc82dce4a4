/** In a classic draw: which hands would have won, with everyone else's as they were. */

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { SavedSeat } from "../../common/device/storage";
import type { Transcript } from "../../common/protocol/ranking";
import { Failure, isOtherDraw, OtherDraw } from "../../common/result/Failure";
import { recompute } from "../../common/result/recompute";
import { translated } from "../../common/ui/language";
import { turnOf, wholeArcs } from "../../common/wheel/circle";
import { arcName } from "../../common/wheel/names";
import { Ring, sector } from "../../common/wheel/Ring";
import { HandCaption } from "../../common/wheel/Wheel";
import { type Arc, winningArcs } from "./winning-arcs";

/** In turns. In a hall, the arcs are thinner than a pixel. */
const THINNEST = 0.004;
const MOST_NAMED = 8;
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

const words = translated({
  en: {
    slivers: "None is a whole degree wide, so no throw could have been sure of it.",
    none: "No hand would have won outright against the others' hands.",
    some: "These hands would have won outright, had the others thrown the same:",
    share: (share: string) => `That is ${share} of the wheel.`,
  },
  ja: {
    slivers: "どれも1°より狭く、狙って出せる手はありませんでした。",
    none: "ほかの人の手が同じなら、どの手を出しても単独1位にはなれませんでした。",
    some: "ほかの人の手が同じなら、次の手で単独1位でした。",
    share: (share: string) => `輪全体の${share}です。`,
  },
});

export async function hindsight(seat: SavedSeat, json: string): Promise<VNode> {
  const verdict = await recompute(json);
  if (!("transcript" in verdict)) return <Failure verdict={verdict} />;
  if (isOtherDraw(verdict.transcript, seat.terms.id)) return <OtherDraw />;
  return <Arcs seat={seat} transcript={verdict.transcript} />;
}

function Arcs({ seat, transcript }: { seat: SavedSeat; transcript: Transcript }): VNode {
  const [hands, thrown] = [BigInt(seat.terms.hands), BigInt(seat.opening?.hand ?? 0)];
  // It ranks the whole hall, and the page is drawn again after every poll for news.
  const arcs = useMemo(() => {
    const others = transcript.seats.flatMap(({ commitment, opening }) =>
      opening && commitment !== seat.commitment ? [BigInt(opening.hand)] : [],
    );
    return winningArcs(hands, others);
  }, [transcript, seat.commitment]);
  const size = ({ first, last }: Arc): bigint => ((last - first + hands) % hands) + 1n;
  const paths = arcs.map((arc) => {
    const span = turnOf(hands, size(arc));
    const middle = turnOf(hands, arc.first) + (span - turnOf(hands, 1n)) / 2;
    const half = Math.min(Math.max(span, THINNEST), 1 - THINNEST) / 2;
    return sector(middle - half, middle + half);
  });
  const named = wholeArcs(hands, arcs).map(({ first, last }) =>
    [...new Set([arcName(hands, first), arcName(hands, last)])].join("–"),
  );
  // The winning arcs are holes in a veil over the whole wheel.
  const marks = (
    <>
      <path class="ring-veil" d={sector(0, 0.5) + sector(0.5, 1) + paths.join("")} />
      <path class="ring-winning" d={paths.join("")} />
    </>
  );
  const count = arcs.reduce((sum, arc) => sum + size(arc), 0n);
  return (
    <section class="hindsight card stack centred" role="status">
      <p>{arcs.length > 0 ? words().some : words().none}</p>
      <Ring hands={hands} pointing={thrown} marks={marks}>
        <HandCaption hands={hands} hand={thrown} />
      </Ring>
      {arcs.length > 0 && (
        <p>
          <strong>
            {named.slice(0, MOST_NAMED).join(", ") || words().slivers}
            {named.length > MOST_NAMED && ", …"}
          </strong>
          <br />
          <span class="hint">{words().share(PERCENT.format(turnOf(hands, count)))}</span>
        </p>
      )}
    </section>
  );
}
