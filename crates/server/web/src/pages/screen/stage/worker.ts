/** Verifies the draw and keeps it. A hall's ranking would stall the stage for even being handed over. */

import { type Body, textOf } from "../../../shared/api/body";
import type { CeremonyView } from "../../../shared/api/wire";
import type { Transcript } from "../../../shared/protocol/ranking";
import { isSigned } from "../../../shared/protocol/signature";
import { type Failed, verify } from "../../../shared/protocol/verify";
import { type Row, rowsOf } from "../../../shared/result/rows";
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
