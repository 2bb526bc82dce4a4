import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { getDraw } from "../api/routes";
import { drawInAddress, pageOfDraw } from "../device/address";
import { type SavedSeat, savedSeat } from "../device/storage";
import type { Terms } from "../protocol/terms";
import { translated } from "../ui/language";
import { Notice, showPage, Title } from "../ui/page";
import { errorText } from "../ui/problems";
import { useLoaded } from "../ui/use-loaded";
import { takeSeat } from "./follow";
import { Seated } from "./Seated";
import { ThrowForm } from "./ThrowForm";
import "./play.css";

const words = translated({
  en: { closed: "This draw is closed to new players.", ranking: "See the ranking" },
  ja: { closed: "この抽選の受付は終了しました。", ranking: "番付を見る" },
});

function Play({ id }: { id: string }): VNode {
  const [seat, setSeat] = useState(savedSeat(id).get());
  return (
    <main class="sheet stack phone">
      {seat ? <Seated seat={seat} /> : <Newcomer id={id} onSeat={setSeat} />}
    </main>
  );
}

function Newcomer({ id, onSeat }: { id: string; onSeat(seat: SavedSeat): void }): VNode | null {
  const { value: draw, error } = useLoaded(id, () => getDraw(id));
  if (error) return <Notice tone="alarm">{errorText(error)}</Notice>;
  if (!draw) return null;
  const { title, hands, mode, opening_seconds, prizes } = draw;
  const terms: Terms = { id, title, hands, mode, opening_seconds, prizes };
  return (
    <>
      <Title text={title} />
      {draw.phase === "open" ? (
        <ThrowForm terms={terms} onThrow={(name, hand) => onSeat(takeSeat(terms, name, hand))} />
      ) : (
        <>
          <Notice tone="caution">{words().closed}</Notice>
          <a class="button" href={pageOfDraw("verify", id)}>
            {words().ranking}
          </a>
        </>
      )}
    </>
  );
}

const id = drawInAddress();
if (id) showPage(() => <Play id={id} />);
else location.replace("./");
