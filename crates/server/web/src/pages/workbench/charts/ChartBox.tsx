import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { type Cell, csvFile } from "../../../common/result/spreadsheet";
import { SaveButton } from "../ui/SaveButton";
import "./charts.css";
import { pngFile, svgFile } from "./picture";

interface Props {
  /** Of the files, without an ending. */
  name: string;
  tools: ComponentChildren;
  hasChart: boolean;
  rows: () => Cell[][];
  children: ComponentChildren;
}

/** A chart or a list, under a row with its own tools and the buttons that save it. */
export function ChartBox({ name, tools, hasChart, rows, children }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const chart = (): SVGSVGElement => box.current?.querySelector("svg.drawing") as SVGSVGElement;
  return (
    <div class="chart-box" ref={box}>
      <div class="row">
        {tools}
        <span class="saves">
          {hasChart && (
            <SaveButton name={`${name}.svg`} label="SVG" make={() => svgFile(chart())} />
          )}
          {hasChart && (
            <SaveButton name={`${name}.png`} label="PNG" make={() => pngFile(chart())} />
          )}
          <SaveButton name={`${name}.csv`} label="CSV" make={() => csvFile(rows())} />
        </span>
      </div>
      {children}
    </div>
  );
}
