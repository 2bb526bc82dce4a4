/** A reply as it arrived. A hall's files are megabytes, which a worker can take over undecoded. */
export type Body = Uint8Array[];

export function textOf(body: Body): string {
  const decoder = new TextDecoder();
  return body.map((chunk) => decoder.decode(chunk, { stream: true })).join("");
}
