/** A finished draw for the host's pages: recomputed here, and kept current with the remarks. */

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { getRecord, getTranscript } from "../api/routes";
import type { Remark } from "../api/wire";
import type { Transcript } from "../protocol/verify";
import { Failure, isOtherDraw, OtherDraw } from "../result/Failure";
import { recompute } from "../result/recompute";
import { type Row, rowsOf } from "../result/rows";
import { Alarm } from "../ui/page";
import { useLoaded, useRefreshed } from "../ui/use-loaded";
import type { Hosted } from "./page";

export interface Result {
  transcript: Transcript;
  rows: Row[];
  remarks: Remark[];
}

interface Props extends Pick<Hosted, "draw" | "view"> {
  waiting?: VNode;
  children(result: Result): ComponentChildren;
}

export function Recomputed({ draw: { id }, view, waiting, children }: Props): ComponentChildren {
  const checked = useLoaded(id, async () => recompute(await getTranscript(id)));
  const record = useRefreshed(view.revision, () => getRecord(id));
  const verdict = checked.value;
  const transcript = verdict?.kind === "holds" ? verdict.transcript : undefined;
  const rows = useMemo(
    () => transcript && record.value && rowsOf(transcript, record.value),
    [transcript, record.value],
  );
  if (checked.error || record.error) return <Alarm error={checked.error ?? record.error} />;
  if (verdict && verdict.kind !== "holds") return <Failure verdict={verdict} />;
  if (!transcript || !rows || !record.value) return waiting;
  if (isOtherDraw(transcript, id)) return <OtherDraw />;
  return children({ transcript, rows, remarks: record.value.remarks });
}
