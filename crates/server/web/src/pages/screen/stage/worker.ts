/** Verifies the draw and keeps it. A hall's ranking would stall the stage for even being handed over. */

import { type Body, textOf } from "../../../common/api/body";
import type { CeremonyView } from "../../../common/api/wire";
import type { Transcript } from "../../../common/protocol/ranking";
import { isSigned } from "../../../common/protocol/signature";
import { type Failed, verify } from "../../../common/protocol/verify";
import { type Row, rowsOf } from "../../../common/result/rows";
import { type Cast, castOf } from "./cast";

/** The two files are sent, as JSON, only when they are new. */
export interface Question {
  transcript?: Body | undefined;
  record?: Body | undefined;
  ceremony: CeremonyView;
}

export type Answer = Cast | Failed;

let verdict: { transcript: Transcript } | Failed = { kind: "noTranscript" };
let rows: Row[] = [];

function answer({ transcript, record, ceremony }: Question): Answer {
  if (transcript !== undefined) verdict = verify(textOf(transcript), isSigned);
  if (!("transcript" in verdict)) return verdict;
  if (record) rows = rowsOf(verdict.transcript, JSON.parse(textOf(record)));
  return castOf(verdict.transcript, rows, ceremony);
}

self.onmessage = ({ data }: MessageEvent<Question>): void => self.postMessage(answer(data));
