import type { VNode } from "preact";
import { translated } from "../../common/ui/language";
import { OutageNotice } from "./answer/OutageNotice";
import type { Outage } from "./engine/engine";

const words = translated({
  en: { loading: "Loading the solver…" },
  ja: { loading: "ソルバーを読み込んでいます…" },
});

/** Stands in for the workbench until its engine has answered. */
export function Starting({ outage }: { outage?: Outage }): VNode {
  return (
    <main class="starting">
      {outage ? (
        <OutageNotice outage={outage} onRetry={() => location.reload()} />
      ) : (
        <p role="status">
          <span class="spinner" /> {words().loading}
        </p>
      )}
    </main>
  );
}
