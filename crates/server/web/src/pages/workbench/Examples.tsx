import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { exactTime, language, translated } from "../../common/ui/language";
import type { Genre } from "./protocol";
import type { Bench } from "./state/bench";
import { drafts } from "./state/drafts";
import { newWork, type Work, workOfExample } from "./state/work";
import { Icon } from "./ui/Icon";

const words = translated({
  en: {
    examples: "Examples",
    title: "Examples and drafts",
    blank: "Blank page",
    close: "Close",
    drafts: "Your drafts",
    kept: "What you write is kept here, in this browser, when you open something else.",
    genres: {
      dice: "Dice",
      chance: "Games of chance",
      without_chance: "Games without chance",
    } satisfies Record<Genre, string>,
  },
  ja: {
    examples: "例を開く",
    title: "例と下書き",
    blank: "白紙から書く",
    close: "閉じる",
    drafts: "下書き",
    kept: "ほかのものを開いても、書いた内容はこのブラウザーに残り、ここから開けます。",
    genres: { dice: "ダイス", chance: "運の絡むゲーム", without_chance: "運の絡まないゲーム" },
  },
});

export function Examples({ bench }: { bench: Bench }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="outlined" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {words().examples}
        <Icon name="down" />
      </button>
      {isOpen && <Gallery bench={bench} onClose={() => setOpen(false)} />}
    </>
  );
}

function Gallery({ bench, onClose }: { bench: Bench; onClose: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [saved] = useState(drafts);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  const open = (work: Work, id?: string): void => {
    close();
    bench.open(work, id);
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a click on the backdrop does what Escape does
    <dialog
      ref={dialog}
      class="gallery"
      aria-labelledby="gallery-title"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div class="bar">
        <h2 id="gallery-title">{words().title}</h2>
        <span class="spacer" />
        <button type="button" onClick={() => open(newWork({}))}>
          {words().blank}
        </button>
        <button type="button" class="quiet" aria-label={words().close} onClick={close}>
          <Icon name="cross" />
        </button>
      </div>
      <div class="shelves">
        {Object.entries(words().genres).map(([genre, heading]) => (
          <section key={genre}>
            <h3>{heading}</h3>
            <ul>
              {bench.library.examples
                .filter((example) => example.genre === genre)
                .map((example) => (
                  <li key={example.name}>
                    <button
                      type="button"
                      data-example={example.name}
                      onClick={() => open(workOfExample(example))}
                    >
                      {language() === "ja" ? example.japanese : example.english}
                    </button>
                  </li>
                ))}
            </ul>
          </section>
        ))}
        <section class="drafts">
          <h3>{words().drafts}</h3>
          <p class="hint">{words().kept}</p>
          <ul>
            {saved.map(({ id, work, savedAt }) => (
              <li key={id}>
                <button type="button" onClick={() => open(work, id)}>
                  <code>{work.source.rules.trim().slice(0, 120)}</code>{" "}
                  <span>{exactTime(Math.floor(savedAt / 60_000) * 60)}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      </div>
    </dialog>
  );
}
