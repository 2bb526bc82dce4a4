import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { translated } from "./language";

const words = translated({
  en: { copy: "Copy", copied: "Copied" },
  ja: { copy: "コピー", copied: "コピーしました" },
});

/** Text to paste elsewhere, with a button that copies it. */
export function Copyable({
  label,
  text,
  rows,
}: {
  label: string;
  text: string;
  rows: number;
}): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = (): void => {
    field.current?.select();
    // A page on plain HTTP has no `navigator.clipboard`.
    if (document.execCommand("copy")) setCopied(text);
  };
  return (
    <div class="copyable">
      <textarea ref={field} readOnly rows={rows} aria-label={label} value={text} />
      <button type="button" onClick={copy}>
        {copied === text ? words().copied : words().copy}
      </button>
    </div>
  );
}
