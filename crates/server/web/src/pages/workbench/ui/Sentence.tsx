import type { VNode } from "preact";
import { language } from "../../../common/ui/language";
import { inJapanese } from "../japanese/translate";

/** One of the engine's sentences, in the page's language if it can be had in that. */
export function worded(english: string): string {
  return (language() === "ja" && inJapanese(english)) || english;
}

/** The same, with what stands in backticks as code. */
export function Sentence({ text }: { text: string }): VNode {
  const said = worded(text);
  const pieces = said.split(/`([^`]+)`/);
  return (
    <span lang={said === text ? "en" : undefined} class="sentence">
      {pieces.map((piece, at) => (at % 2 === 1 ? <code key={at}>{piece}</code> : piece))}
    </span>
  );
}
