/** Groups of names, all at once and as large as their box allows. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { shrinkToFit, useFit } from "./FitText";
import { fit, METRICS } from "./fit";

/** Names are measured at this many pixels. */
const MEASURED_AT = 40;
/** No type is larger than this share of the window's height. */
const LARGEST = 0.17;
/** Laying out sixty names stalls a slow machine, so it goes by batches, for this long in a frame. */
const WORK_MS = 25;
const BATCH = 6;
const ON_ONE_LINE = "white-space: nowrap; max-width: none";

export interface Tile {
  key: string | number;
  content: ComponentChildren;
  isStruck?: boolean;
  onClick?: (() => void) | undefined;
}

interface Props {
  groups: { heading?: ComponentChildren; tiles: Tile[] }[];
  /** `ranked` reads down each column. */
  kind: "plaques" | "groups" | "ranked" | "tags" | "prizes";
}

export function Wall({ groups, kind }: Props): VNode {
  const frame = useRef(0);
  // It starts in the next frame, since this one has the rest of the beat to lay out.
  const proceed = (steps: Generator): void => {
    cancelAnimationFrame(frame.current);
    frame.current = requestAnimationFrame(() => {
      for (const end = performance.now() + WORK_MS; performance.now() < end; ) {
        if (steps.next().done) return;
      }
      proceed(steps);
    });
  };
  useEffect(() => () => cancelAnimationFrame(frame.current), []);
  const wall = useFit<HTMLDivElement>((wall) => {
    wall.toggleAttribute("data-arranged", false);
    proceed(arrange(wall, kind === "ranked"));
  });
  const metrics = Object.entries(METRICS).map(([name, ems]) => [`--${name}`, `${ems}em`]);
  return (
    <div class={`wall ${kind}`} ref={wall}>
      <div style={Object.fromEntries(metrics)}>
        {groups.map(({ heading, tiles }, at) => (
          <section key={at}>
            {heading && (
              <h3 class="fit-box">
                <span class="fit">{heading}</span>
              </h3>
            )}
            <ol>
              {tiles.map(({ key, content, isStruck, onClick }, order) => (
                <li
                  key={key}
                  class={isStruck ? "struck" : undefined}
                  style={{ "--turn": order / tiles.length }}
                >
                  {/* A keyboard reaches people through the menu, rather than through sixty stops. */}
                  {onClick ? (
                    <button type="button" class="fit-box" tabIndex={-1} onClick={onClick}>
                      <span class="fit">{content}</span>
                    </button>
                  ) : (
                    <span class="fit-box">
                      <span class="fit">{content}</span>
                    </span>
                  )}
                </li>
              ))}
            </ol>
          </section>
        ))}
      </div>
    </div>
  );
}

/** Measures every text, and then sets the size that fits. The wall is hidden until that is done. */
function* arrange(wall: HTMLElement, inColumns: boolean): Generator {
  const inner = wall.firstElementChild as HTMLElement;
  const texts = [...wall.querySelectorAll<HTMLElement>(".fit")];
  const batches = Array.from({ length: Math.ceil(texts.length / BATCH) }, (_, at) =>
    texts.slice(at * BATCH, (at + 1) * BATCH),
  );
  setLaidOut(texts, false);
  inner.style.fontSize = `${MEASURED_AT}px`;
  const widths = new Map<HTMLElement, number>();
  for (const batch of batches) {
    for (const text of batch) text.style.cssText = ON_ONE_LINE;
    setLaidOut(batch, true);
    for (const text of batch) widths.set(text, (text.offsetWidth + 1) / MEASURED_AT);
    setLaidOut(batch, false);
    yield;
  }
  const widthIn = (parent: Element | null): number =>
    widths.get(parent?.querySelector(".fit") as HTMLElement) ?? 0;
  const panels = [...inner.children].map((panel) => ({
    panel: panel as HTMLElement,
    tiles: [...panel.querySelectorAll("li")],
  }));
  const blocks = panels.map(({ panel, tiles }) => ({
    heading: widthIn(panel.querySelector("h3")),
    names: tiles.map(widthIn),
  }));
  const box = {
    width: wall.clientWidth,
    height: wall.clientHeight,
    largest: LARGEST * innerHeight,
  };
  const layout = fit(blocks, box, inColumns);

  inner.style.fontSize = `${layout.size}px`;
  for (const name of ["panels", "across", "cell"] as const) {
    inner.style.setProperty(`--${name}`, `${layout[name]}`);
  }
  panels.forEach(({ panel, tiles }, at) => {
    panel.style.setProperty("--rows", `${Math.ceil(tiles.length / layout.across)}`);
    for (const [order, tile] of tiles.entries()) {
      tile.style.setProperty("--span", `${layout.spans[at]?.[order] ?? 1}`);
    }
  });
  for (const batch of batches) {
    setLaidOut(batch, true);
    const tooWide = batch.filter(
      (text) => text.offsetWidth > (text.parentElement?.clientWidth ?? 0),
    );
    for (const text of tooWide) text.style.cssText = "";
    tooWide.forEach(shrinkToFit);
    yield;
  }
  wall.toggleAttribute("data-arranged", true);
}

/** A tile that is left out costs the browser nothing when the wall's style changes. */
function setLaidOut(texts: HTMLElement[], isLaidOut: boolean): void {
  for (const text of texts) text.closest("li, h3")?.toggleAttribute("data-laid-out", isLaidOut);
}
