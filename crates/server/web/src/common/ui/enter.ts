/** The key code of any key that an input method takes for itself. */
const COMPOSING = 229;

/** Not the Enter that confirms Japanese input, which Safari sends after `isComposing` has ended. */
export function isPlainEnter({ key, isComposing, keyCode }: KeyboardEvent): boolean {
  return key === "Enter" && !isComposing && keyCode !== COMPOSING;
}
