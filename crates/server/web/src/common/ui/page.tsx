/** What every page has: the curtain with its language switch, and word of a lost connection. */

import { type ComponentChildren, type ComponentType, render, type VNode } from "preact";
import { useEffect } from "preact/hooks";
import { type Trouble, watchConnection } from "../api/request";
import "./base.css";
import fan from "./fan.svg";
import { language, switchLanguage, translated } from "./language";
import { errorText } from "./problems";

const words = translated({
  en: {
    other: "日本語",
    unreachable: "Cannot reach the server. Still trying…",
    storage: "The server cannot save to its disk. Still trying…",
    crowded: "More phones have come than the server can hold. Waiting for a turn…",
    paused:
      "The host has paused joining. Keep this page open, and you will get in when it resumes.",
  },
  ja: {
    other: "English",
    unreachable: "サーバーにつながりません。再接続しています…",
    storage: "サーバーがディスクに保存できません。再試行しています…",
    crowded: "サーバーの上限を超える数のスマホが接続しています。順番を待っています…",
    paused: "主催者が受付を一時停止しています。このままお待ちいただくと、再開後に参加できます。",
  },
});

let draw = (): void => {};

export function LanguageButton(): VNode {
  const switchAndDraw = (): void => {
    switchLanguage();
    draw();
  };
  return (
    <button type="button" lang={language() === "ja" ? "en" : "ja"} onClick={switchAndDraw}>
      {words().other}
    </button>
  );
}

export function showPage(Page: ComponentType, { home = "./" }: { home?: string } = {}): void {
  let trouble: Trouble | undefined;
  draw = (): void => {
    document.documentElement.lang = language();
    render(
      <>
        <header class="curtain">
          <a class="brand" href={home}>
            <Fan />
            <span lang="ja">軍配</span>
            <small>gunbai</small>
          </a>
          <LanguageButton />
        </header>
        <p class="offline" role="status">
          {trouble && words()[trouble]}
        </p>
        <Page />
      </>,
      document.body,
    );
  };
  watchConnection((latest) => {
    trouble = latest;
    draw();
  });
  // A link that differs only in its secret does not load the page again by itself.
  addEventListener("hashchange", () => location.reload());
  document.body.replaceChildren();
  draw();
}

export function Fan(): VNode {
  return <img class="fan" src={fan} alt="" />;
}

/** The page's heading, which also names its tab. */
export function Title({ text }: { text: string }): VNode {
  useEffect(() => {
    document.title = `${text} · gunbai`;
  }, [text]);
  return (
    <h1>
      <bdi>{text}</bdi>
    </h1>
  );
}

interface NoticeProps {
  tone: "good" | "caution" | "alarm";
  children: ComponentChildren;
}

export function Notice({ tone, children }: NoticeProps): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === "alarm" ? "alert" : undefined}>
      <div>{children}</div>
    </div>
  );
}

/** What went wrong, if anything did. */
export function Alarm({ error }: { error: unknown }): VNode | null {
  return error ? <Notice tone="alarm">{errorText(error)}</Notice> : null;
}
