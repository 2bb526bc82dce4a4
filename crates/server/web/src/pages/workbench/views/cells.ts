/** How each kind of cell is worded and coloured. */

import { translated } from "../../../common/ui/language";
import { DRAW, kindShade, LOSS, rampShade, type Shading, WIN } from "../charts/shading";
import type { Cells, Choice, Figure } from "../protocol";
import { decimal, figureText } from "../ui/numbers";
import { terms } from "../ui/terms";

const words = translated({
  en: {
    losing: "The player to move loses",
    results: { first: "The player to move wins", second: "The player to move loses", draw: "Draw" },
    letters: { first: "W", second: "L", draw: "D" },
    tied: "* Another is as good",
    or: " or ",
  },
  ja: {
    losing: "手番の側の負け",
    results: { first: "手番の側の勝ち", second: "手番の側の負け", draw: "引き分け" },
    letters: { first: "勝", second: "負", draw: "分" },
    tied: "* 同じだけ良い手がほかにある",
    or: " または ",
  },
});

export interface CellReader extends Shading {
  title: string;
  text: (cell: number) => string;
  /** If the cells are numbers. It gives null for one that is not finite. */
  number?: (cell: number) => number | null;
}

export function cellReader(cells: Cells): CellReader {
  switch (cells.of) {
    case "grundy": {
      const at = (cell: number): number => cells.values[cell] ?? 0;
      const most = cells.values.reduce((most, value) => Math.max(most, value), 1);
      return {
        title: terms().quantities.grundy,
        text: (cell) => (at(cell) === 0 ? `0 · ${words().losing}` : `${at(cell)}`),
        number: at,
        mark: (cell) => `${at(cell)}`,
        shadeOf: (cell) => (at(cell) === 0 ? LOSS : rampShade(at(cell), 1, most)),
        keys: [{ name: `0 · ${words().losing}`, colour: LOSS.colour }],
        ramp: ["1", `${most}`],
      };
    }
    case "winner": {
      const shades = { first: WIN, second: LOSS, draw: DRAW };
      const at = (cell: number): keyof typeof shades => cells.values[cell] ?? "draw";
      return {
        title: terms().quantities.winner,
        text: (cell) => words().results[at(cell)],
        mark: (cell) => words().letters[at(cell)],
        shadeOf: (cell) => shades[at(cell)],
        keys: [...new Set(cells.values)]
          .sort()
          .map((one) => ({ name: words().results[one], colour: shades[one].colour })),
      };
    }
    case "odds":
    case "expect":
      return figureReader(cells.values, cells.of);
    case "decision":
      return decisionReader(cells.values);
  }
}

function figureReader(figures: Figure[], of: "odds" | "expect"): CellReader {
  const number = (cell: number): number | null => figures[cell]?.value ?? null;
  const finite = figures.flatMap(({ value }) => value ?? []);
  const least = finite.reduce((least, value) => Math.min(least, value), finite[0] ?? 0);
  const most = finite.reduce((most, value) => Math.max(most, value), least);
  // The largest has three digits, and all have as many places as it.
  const places = Math.max(0, 2 - Math.floor(Math.log10(Math.max(-least, most) || 1)));
  const short = (value: number): string => {
    if (of === "odds") return `${Math.round(100 * value)}`;
    return places <= 6 ? value.toFixed(places) : decimal(value, 3);
  };
  const end = (value: number): string =>
    of === "odds" ? `${decimal(100 * value, 3)}%` : short(value);
  return {
    title: terms().quantities[of],
    text: (cell) => (figures[cell] ? figureText(figures[cell], of) : ""),
    number,
    mark: (cell) =>
      number(cell) === null ? (figures[cell]?.text ?? "") : short(number(cell) ?? 0),
    shadeOf: (cell) => (number(cell) === null ? LOSS : rampShade(number(cell) ?? 0, least, most)),
    keys: [...new Set(figures.flatMap(({ value, text }) => (value === null ? text : [])))].map(
      (name) => ({ name, colour: LOSS.colour }),
    ),
    ramp: [end(least), end(most)],
  };
}

function decisionReader(choices: (Choice | null)[]): CellReader {
  const names = [...new Set(choices.flatMap((choice) => choice?.name ?? []))];
  const initials = names.map((name) => ([...name][0] ?? "").toUpperCase());
  const areDistinct = new Set(initials).size === names.length;
  const kinds = new Map(
    names.map((name, at) => [
      name,
      { shade: kindShade(at), mark: areDistinct ? initials[at] : at + 1 },
    ]),
  );
  const hasTies = choices.some((choice) => choice?.tied_with.length);
  return {
    title: terms().decision,
    text: (cell) =>
      choices[cell] ? [choices[cell].name, ...choices[cell].tied_with].join(words().or) : "—",
    mark: (cell) =>
      choices[cell]
        ? `${kinds.get(choices[cell].name)?.mark}${choices[cell].tied_with.length > 0 ? "*" : ""}`
        : "",
    shadeOf: (cell) => (choices[cell] ? kinds.get(choices[cell].name)?.shade : undefined),
    keys: [
      ...[...kinds].map(([name, { shade, mark }]) => ({
        name: `${mark} · ${name}`,
        colour: shade.colour,
      })),
      ...(hasTies ? [{ name: words().tied, colour: "none" }] : []),
    ],
  };
}
