/** Hands pasted text to `onList` if it has several lines or cells, which one field would run together. */
export function pasteList(
  event: ClipboardEvent,
  onList: ((text: string) => void) | undefined,
): void {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!onList || !/[\t\r\n]/.test(text.trim())) return;
  event.preventDefault();
  onList(text);
}
