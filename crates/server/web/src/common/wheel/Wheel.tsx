/** Picks a hand by finger, mouse, keyboard or screen reader. */

import type { TargetedPointerEvent, VNode } from "preact";
import { translated } from "../ui/language";
import { arcAt, arcCount, arcOf, randomHandIn } from "./circle";
import { arcName, hueName } from "./names";
import { Ring } from "./Ring";
import { Sign } from "./Sign";

const words = translated({
  en: { none: "Touch the wheel to pick" },
  ja: { none: "輪にふれて手を選ぶ" },
});

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

interface Props {
  label: string;
  hands: bigint;
  hand: bigint | undefined;
  onPick(hand: bigint): void;
}

export function Wheel({ label, hands, hand, onPick }: Props): VNode {
  const arcs = arcCount(hands);
  const arc = hand === undefined ? undefined : arcOf(hands, hand);
  const pick = (next: number): void => {
    if (next !== arc) onPick(randomHandIn(hands, next));
  };
  const follow = (event: TargetedPointerEvent<HTMLElement>): void => {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    pick(arcAt(hands, event.clientX - left - width / 2, event.clientY - top - height / 2));
  };
  // A slider stops at its ends and starts on a value; a wheel does neither.
  const step = (event: KeyboardEvent): void => {
    const by = STEPS[event.key];
    if (by === undefined && event.key !== "Home") return;
    event.preventDefault();
    pick(by === undefined || arc === undefined ? 0 : (arc + by + arcs) % arcs);
  };
  return (
    <div
      class="wheel"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) follow(event);
      }}
    >
      <input
        class="overlay"
        type="range"
        max={arcs - 1}
        value={arc ?? 0}
        aria-label={label}
        aria-valuetext={
          hand === undefined ? words().none : `${arcName(hands, hand)}, ${hueName(hands, hand)}`
        }
        onKeyDown={step}
        onInput={(event) => pick(event.currentTarget.valueAsNumber)}
      />
      <Ring hands={hands} pointing={hand}>
        {hand === undefined ? (
          <span>{words().none}</span>
        ) : (
          <HandCaption hands={hands} hand={hand} />
        )}
      </Ring>
    </div>
  );
}

export function HandCaption({ hands, hand }: { hands: bigint; hand: bigint }): VNode {
  return (
    <>
      {hands === 3n && <Sign hand={Number(hand)} />}
      <strong>{arcName(hands, hand)}</strong>
    </>
  );
}
