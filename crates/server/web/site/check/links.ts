/** Finds the links of a site that lead nowhere, without a browser. */

import { posix } from "node:path";

type Files = Map<string, string | Uint8Array>;

function textOf(file: string | Uint8Array): string {
  return typeof file === "string" ? file : new TextDecoder().decode(file);
}

/** What is wrong with an address in the file `from`, if anything. */
export function faultOf(files: Files, from: string, address: string): string | undefined {
  if (/^([a-z]+:|\/)/.test(address)) return "is not relative";
  const [target = "", fragment] = address.split("#");
  const named = decodeURI(target).replace(/\/$/, "/index.html");
  const path = named ? posix.join(posix.dirname(from), named) : from;
  const file = files.get(path);
  if (file === undefined) return "leads to no file";
  // The workbench's fragment is a question, and not an anchor.
  if (!fragment || path === "workbench.html") return undefined;
  return textOf(file).includes(` id="${decodeURI(fragment)}"`) ? undefined : "has no such anchor";
}

/** A reader may follow a link to another site, but a page may load nothing from one. */
export function brokenLinks(files: Files): string[] {
  return [...files]
    .filter(([path]) => path.endsWith(".html"))
    .flatMap(([path, file]) =>
      [...textOf(file).matchAll(/<(a|img|link|script) (?:[^<>]*? )?(?:href|src)="([^"]*)"/g)]
        .filter(([, tag, address = ""]) => !(tag === "a" ? /^https:/ : /^data:/).test(address))
        .flatMap(([, , address = ""]) => {
          const fault = faultOf(files, path, address);
          return fault ? [`${path}: ${address} ${fault}`] : [];
        }),
    );
}
