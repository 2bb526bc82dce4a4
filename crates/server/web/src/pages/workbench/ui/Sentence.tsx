import type { VNode } from "preact";

/** One of the engine's sentences, which are English, and have their code in backticks. */
export function Sentence({ text }: { text: string }): VNode {
  const pieces = text.split(/`([^`]+)`/);
  return (
    <span lang="en" class="sentence">
      {pieces.map((piece, at) => (at % 2 === 1 ? <code key={at}>{piece}</code> : piece))}
    </span>
  );
}
