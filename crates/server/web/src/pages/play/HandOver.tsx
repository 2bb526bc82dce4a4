/** Between two throws on one phone, so that a double tap cannot make the second. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { translated } from "../../common/ui/language";

/** Longer than a double tap. */
const ARMING_MS = 700;

const words = translated({
  en: {
    pass: (name: string) => `Pass the phone to ${name || "the next player"}`,
    ready: "I have it",
  },
  ja: {
    pass: (name: string) => `${name ? `${name}さん` : "次の人"}にスマホを渡してください`,
    ready: "受け取りました",
  },
});

export function HandOver({ to, onReady }: { to: string; onReady(): void }): VNode {
  const [isArmed, setIsArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <section class="card stack centred" role="status">
      <h2 class="step">
        <bdi>{words().pass(to)}</bdi>
      </h2>
      <button type="button" class="primary" disabled={!isArmed} onClick={onReady}>
        {words().ready}
      </button>
    </section>
  );
}
