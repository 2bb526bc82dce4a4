/** A list from a file: CSV or text in any encoding, or a sheet of a workbook. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { SheetReader } from "../api/host";
import type { SheetFile } from "../api/wire";
import { takeFile } from "../device/files";
import { language, translated } from "../ui/language";
import { Alarm, Notice } from "../ui/page";
import { useAction } from "../ui/use-action";
import { toText } from "./cells";

/** The server's limit. */
const MOST_MEGABYTES = 8;
const ENCODINGS = [
  "UTF-8",
  "Shift_JIS",
  "EUC-JP",
  "windows-1252",
  "UTF-16LE",
  "GBK",
  "Big5",
  "EUC-KR",
];

const words = translated({
  en: {
    kinds: `(Excel's .xlsx, CSV or text, up to ${MOST_MEGABYTES} MB)`,
    tooLarge: `That file is over ${MOST_MEGABYTES} MB. Copy just the columns that you need, and paste them.`,
    encoding: "Encoding, if the letters look wrong",
    sheet: "Sheet",
  },
  ja: {
    kinds: `（Excel の .xlsx、CSV、テキスト。${MOST_MEGABYTES} MB まで）`,
    tooLarge: `ファイルが ${MOST_MEGABYTES} MB を超えています。必要な列だけをコピーして貼り付けてください。`,
    encoding: "文字コード（文字化けするとき）",
    sheet: "シート",
  },
});

interface Props {
  label: string;
  readSheet: SheetReader;
  onText(text: string): void;
}

export function FileField({ label, readSheet, onText }: Props): VNode {
  const [opened, setOpened] = useState<{ file: File; read?: SheetFile }>();
  const reading = useAction();
  const open = (file: File | undefined, encoding?: string): void => {
    if (!file) return;
    setOpened({ file });
    if (file.size > MOST_MEGABYTES * 2 ** 20) return;
    reading.run(async () => {
      const read = await readSheet(file, { encoding, japanese: `${language() === "ja"}` });
      setOpened({ file, read });
      onText("text" in read ? read.text : toText(read.sheets[0]?.rows ?? []));
    });
  };
  const { file, read } = opened ?? {};
  return (
    <div class="row file-field">
      <label class="button">
        {label}
        <input
          class="overlay"
          type="file"
          onChange={(event) => open(takeFile(event.currentTarget))}
        />
      </label>
      <bdi class="hint">{file?.name ?? words().kinds}</bdi>
      {read && "encoding" in read && (
        <label class="row hint">
          {words().encoding}
          <select value={read.encoding} onChange={(event) => open(file, event.currentTarget.value)}>
            {[...new Set([...ENCODINGS, read.encoding])].map((encoding) => (
              <option key={encoding}>{encoding}</option>
            ))}
          </select>
        </label>
      )}
      {read && "sheets" in read && read.sheets.length > 1 && (
        <label class="row hint">
          {words().sheet}
          <select
            onChange={(event) =>
              onText(toText(read.sheets[event.currentTarget.selectedIndex]?.rows ?? []))
            }
          >
            {read.sheets.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {file && file.size > MOST_MEGABYTES * 2 ** 20 && (
        <Notice tone="alarm">{words().tooLarge}</Notice>
      )}
      <Alarm error={reading.error} />
    </div>
  );
}
