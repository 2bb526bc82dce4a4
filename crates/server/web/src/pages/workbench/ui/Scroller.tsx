import type { ComponentChildren, VNode } from "preact";

interface Props {
  label: string;
  class?: string;
  children: ComponentChildren;
}

/** A box that scrolls if it must, and that a keyboard can therefore reach. */
export function Scroller({ label, class: name = "", children }: Props): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what has the focus
    // biome-ignore lint/a11y/useSemanticElements: it holds no fields, so it is no fieldset
    <div class={`scroller ${name}`} role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
