import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import { Icon } from "./Icon";
import { useCopy } from "./use-copy";

const words = translated({
  en: { copy: "Copy", copied: "Copied" },
  ja: { copy: "コピー", copied: "コピー済み" },
});

export function CopyButton({ text }: { text: string }): VNode {
  const [isCopied, copy] = useCopy();
  return (
    <button type="button" class="quiet" onClick={() => copy(text)}>
      <Icon name={isCopied ? "tick" : "copy"} />
      {isCopied ? words().copied : words().copy}
    </button>
  );
}
