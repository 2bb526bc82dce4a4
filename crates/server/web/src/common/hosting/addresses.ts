/** Addresses as people are to type them, or scan them. */

import type { Wifi } from "../api/wire";

/** A browser assumes HTTP for a bare IP address, and no slash at the end is needed. */
export function addressToType(url: string): string {
  return url.replace(/^http:\/\/(?=[\d.]+[:/])|\/$/g, "");
}

/** What a phone's camera takes for a network to join, in the format that ZXing began. */
export function wifiLink({ name, password }: Wifi): string {
  const escaped = (text: string): string => text.replace(/[\\;,:"]/g, "\\$&");
  const lock = password === null ? "" : `P:${escaped(password)};`;
  return `WIFI:T:${lock ? "WPA" : "nopass"};S:${escaped(name)};${lock};`;
}
