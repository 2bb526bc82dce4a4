/** Text that shrinks until it fits its box. The stylesheet gives the box, and the largest size. */

import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./fit.css";

const SMALLEST = 0.1;
const HALVINGS = 6;

export function shrinkToFit(text: HTMLElement): void {
  const box = text.parentElement as HTMLElement;
  const fitsAt = (scale: number): boolean => {
    text.style.fontSize = `${scale}em`;
    return text.offsetHeight <= box.clientHeight && text.offsetWidth <= box.clientWidth;
  };
  if (fitsAt(1)) return;
  let [low, high] = [SMALLEST, 1];
  for (let turn = 0; turn < HALVINGS; turn++) {
    const middle = (low + high) / 2;
    if (fitsAt(middle)) low = middle;
    else high = middle;
  }
  fitsAt(low);
}

/** Runs `fit` before the first paint, whenever the text changes, and whenever the box does. */
export function useFit<Box extends HTMLElement>(fit: (box: Box) => void): RefObject<Box | null> {
  const ref = useRef<Box>(null);
  const last = useRef("");
  const refit = (): void => {
    const box = ref.current;
    const state = box && `${box.clientWidth} ${box.clientHeight} ${box.textContent}`;
    if (!box || state === last.current) return;
    fit(box);
    last.current = `${box.clientWidth} ${box.clientHeight} ${box.textContent}`;
  };
  useLayoutEffect(refit);
  useLayoutEffect(() => {
    // A box may follow its text's height, so watching the window cannot loop as watching it could.
    const onResize = (): void => {
      last.current = "";
      refit();
    };
    addEventListener("resize", onResize);
    return () => removeEventListener("resize", onResize);
  }, []);
  return ref;
}

export function FitText({ children }: { children: ComponentChildren }): VNode {
  const box = useFit<HTMLSpanElement>((box) => shrinkToFit(box.firstElementChild as HTMLElement));
  return (
    <span class="fit-box" ref={box}>
      <span class="fit">{children}</span>
    </span>
  );
}
