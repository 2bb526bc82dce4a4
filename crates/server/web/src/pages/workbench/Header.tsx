import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import fan from "../../common/ui/fan.svg";
import { language, translated } from "../../common/ui/language";
import { Examples } from "./Examples";
import { linkOfWork } from "./link";
import { IS_SITE } from "./mode";
import type { Bench } from "./state/bench";
import { offerOf } from "./state/work";
import { Icon } from "./ui/Icon";
import { useCopy } from "./ui/use-copy";

const words = translated({
  en: {
    title: "Workbench",
    other: "日本語",
    manual: "Manual",
    share: "Share",
    copied: "The link is copied. It holds the rules and the question.",
    local:
      "It opens only in this browser. For someone else, put its # and the rest after their own workbench’s address.",
  },
  ja: {
    title: "ワークベンチ",
    other: "English",
    manual: "マニュアル",
    share: "共有",
    copied: "リンクをコピーしました。ルールと質問が入っています。",
    local:
      "このブラウザーでだけ開けます。ほかの人は、自分のワークベンチのアドレスに # 以降を付ければ開けます。",
  },
});

export function Header({ bench, onLanguage }: { bench?: Bench; onLanguage: () => void }): VNode {
  const { title, other, manual } = words();
  useEffect(() => {
    document.title = `${title} · gunbai`;
  }, [title]);
  const Brand = IS_SITE ? "a" : "span";
  return (
    <header class="curtain">
      <Brand class="brand" href={IS_SITE ? "./" : undefined}>
        <img class="fan" src={fan} alt="" />
        <span class="name">gunbai</span>
      </Brand>
      <h1>{title}</h1>
      {bench && <Examples bench={bench} />}
      <span class="spacer" />
      {IS_SITE && (
        <a class="button manual" href={language() === "ja" ? "manual/index.ja.html" : "manual/"}>
          {manual}
        </a>
      )}
      <button type="button" lang={language() === "ja" ? "en" : "ja"} onClick={onLanguage}>
        {other}
      </button>
      {bench && <Share bench={bench} />}
    </header>
  );
}

function Share({ bench }: { bench: Bench }): VNode {
  const [isCopied, copy] = useCopy();
  const share = (): void => {
    const { work, outline } = bench.session.state;
    // The link names its view, since another release might open on a different one.
    const view = (outline && offerOf(work, outline)?.question.view) ?? work.view;
    copy(new URL(linkOfWork({ ...work, view }), location.href).href);
  };
  return (
    <>
      <button type="button" class="share" onClick={share}>
        <Icon name={isCopied ? "tick" : "link"} />
        {words().share}
      </button>
      <p class="toast" role="status">
        {isCopied && `${words().copied}${IS_SITE ? "" : ` ${words().local}`}`}
      </p>
    </>
  );
}
