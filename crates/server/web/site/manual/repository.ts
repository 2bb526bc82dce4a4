/** Reads the project's files. Every path here is from the project's root, with forward slashes. */

import { existsSync, readFileSync } from "node:fs";

const ROOT = new URL("../../../../../", import.meta.url);

export function readBytes(path: string): Uint8Array {
  return readFileSync(new URL(path, ROOT));
}

export function readText(path: string): string {
  return readFileSync(new URL(path, ROOT), "utf8").replaceAll("\r\n", "\n");
}

export function exists(path: string): boolean {
  return existsSync(new URL(path, ROOT));
}
