/** What goes with every result: whom it asks you to trust. */

import type { VNode } from "preact";
import type { Sealing } from "../api/wire";
import type { Transcript } from "../protocol/ranking";
import { isSealed } from "../protocol/terms";
import { type Assurance, AssuranceNotice, assuranceOf } from "../sealing/Seal";
import { openingAssurance } from "./Trust";

/** `sealing` is the server's word. What the transcript proves goes before it. */
export function assuranceOfTranscript(
  transcript: Omit<Transcript, "seats" | "ranking"> & { seats: { length: number } },
  sealing: Partial<Sealing> | undefined,
): Assurance {
  const { terms, value, beacon_round, unopened, seats } = transcript;
  if (!isSealed(terms)) return openingAssurance(unopened, seats.length);
  return assuranceOf(terms, { ...sealing, value, beacon_round });
}

export function Assured(props: {
  transcript: Transcript;
  sealing: Partial<Sealing> | undefined;
}): VNode {
  return <AssuranceNotice of={assuranceOfTranscript(props.transcript, props.sealing)} />;
}
