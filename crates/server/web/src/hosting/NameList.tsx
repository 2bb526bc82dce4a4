/** Takes a pasted or uploaded list of names, and shows how it was read. Its form submits only a good one. */

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { readText } from "../device/files";
import { labelProblem } from "../protocol/terms";
import { counted, grouped, translated } from "../ui/language";
import { labelWords } from "../ui/problems";
import { type NameTable, namesIn, readNameTable } from "./name-table";
import "./name-list.css";

/** The server's limit. */
const MOST_NAMES = 20_000;
const MOST_BYTES = 16 * 2 ** 20;
const PREVIEWED = 8;
const ENCODINGS = { "utf-8": "UTF-8", shift_jis: "Shift_JIS", "windows-1252": "Windows-1252" };

const words = translated({
  en: {
    names: "Names, one on each line",
    file: "Or a CSV or text file",
    encoding: "The file's encoding",
    columns: "Columns that make up the name",
    read: (count: number) => `${counted(count, "name")}:`,
    nameless: (count: number) => `${counted(count, "row")} without a name will be left out.`,
    skipped: "Left out as headings:",
    none: "Give at least one name.",
    tooMany: `At most ${grouped(MOST_NAMES)} names.`,
    notText: "That file is not a list in plain text. Save it as CSV first.",
    garbled:
      "Some characters could not be read. Choose the encoding: Japanese Excel saves CSV as Shift_JIS, and Western Excel as Windows-1252.",
    broken: (line: number) => `Line ${line} has a quotation mark that is not closed.`,
  },
  ja: {
    names: "名前（1行に1人）",
    file: "またはCSV・テキストファイル",
    encoding: "ファイルの文字コード",
    columns: "名前に使う列",
    read: (count: number) => `${grouped(count)}人：`,
    nameless: (count: number) => `名前のない${grouped(count)}行は除きます。`,
    skipped: "見出しとして除いた行：",
    none: "名前を1人以上入力してください。",
    tooMany: `${grouped(MOST_NAMES)}人までです。`,
    notText: "このファイルは読み込めません。CSV形式で保存し直してください。",
    garbled: "文字化けしています。Excelで保存したCSVなら、文字コードをShift_JISにしてください。",
    broken: (line: number) => `${line}行目の引用符（"）が閉じていません。`,
  },
});

function complaintAbout(text: string, table: NameTable, names: string[]): string {
  if (text.includes("\0")) return words().notText;
  if (names.some((name) => name.includes("\uFFFD"))) return words().garbled;
  if (table.brokenLine) return words().broken(table.brokenLine);
  if (names.length === 0) return words().none;
  if (names.length > MOST_NAMES) return words().tooMany;
  const long = names.find(labelProblem);
  return long ? `${long.slice(0, 20)}…: ${labelWords().tooLong}` : "";
}

export function NameList({ onChange }: { onChange(names: string[]): void }): VNode {
  const [text, setText] = useState("");
  const [file, setFile] = useState<File>();
  const [encoding, setEncoding] = useState("utf-8");
  const [ticked, setTicked] = useState<number[]>();
  const table = useMemo(() => readNameTable(text), [text]);
  const chosen = ticked ?? table.likely;
  const names = useMemo(() => namesIn(table, chosen), [table, chosen]);
  const complaint = complaintAbout(text, table, names);
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.setCustomValidity(complaint), [complaint]);
  useLayoutEffect(() => onChange(names), [names]);

  const replace = (list: string): void => {
    setText(list);
    setTicked(undefined);
  };
  const load = async (from: File | undefined, as: string): Promise<void> => {
    setFile(from);
    setEncoding(as);
    // A file too large to be a list is reported as one that is no text.
    if (from) replace(from.size > MOST_BYTES ? "\0" : await readText(from, as));
  };
  const tick = (column: number): void =>
    setTicked([...table.columns.keys()].filter((at) => chosen.includes(at) !== (at === column)));
  return (
    <div class="name-list">
      <label class="label" for="names">
        {words().names}
      </label>
      <textarea
        id="names"
        ref={field}
        rows={6}
        value={text.includes("\0") ? "" : text}
        aria-describedby="names-read"
        onInput={(event) => replace(event.currentTarget.value)}
      />
      <label>
        <span class="hint">{words().file}</span>
        <input type="file" onChange={(event) => load(event.currentTarget.files?.[0], "utf-8")} />
      </label>
      {file && (
        <label>
          <span class="hint">{words().encoding}</span>
          <select value={encoding} onChange={(event) => load(file, event.currentTarget.value)}>
            {Object.entries(ENCODINGS).map(([label, name]) => (
              <option key={label} value={label}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      {table.columns.length > 1 && !text.includes("\0") && (
        <fieldset class="row">
          <legend class="hint">{words().columns}</legend>
          {table.columns.map((heading, at) => (
            <label class="column" key={at}>
              <input type="checkbox" checked={chosen.includes(at)} onChange={() => tick(at)} />
              <bdi>{heading || at + 1}</bdi>
            </label>
          ))}
        </fieldset>
      )}
      <div id="names-read" role="status">
        {text && complaint && <p class="complaint">{complaint}</p>}
        {!complaint && <Preview names={names} nameless={table.rows.length - names.length} />}
        {!complaint && table.skipped.length > 0 && (
          <p class="hint">
            {words().skipped} <bdi>{table.skipped.join(" / ")}</bdi>
          </p>
        )}
      </div>
    </div>
  );
}

function Preview({ names, nameless }: { names: string[]; nameless: number }): VNode {
  const shown =
    names.length > PREVIEWED ? [...names.slice(0, PREVIEWED - 2), "…", ...names.slice(-1)] : names;
  return (
    <p class="preview">
      <strong>{words().read(names.length)}</strong>
      {shown.map((name, index) => (
        <bdi key={index}>{name}</bdi>
      ))}
      {nameless > 0 && words().nameless(nameless)}
    </p>
  );
}
