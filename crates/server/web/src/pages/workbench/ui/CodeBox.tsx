import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CopyButton } from "./CopyButton";
import { Scroller } from "./Scroller";
import { Segments } from "./Segments";

/** The same thing in several languages, one at a time. */
export function CodeBox({
  label,
  isLabelShown,
  versions,
}: {
  label: string;
  isLabelShown?: boolean;
  versions: { name: string; code: string }[];
}): VNode {
  const [chosen, setChosen] = useState("");
  const { name = "", code = "" } = versions.find((one) => one.name === chosen) ?? versions[0] ?? {};
  return (
    <div class="code-box">
      <div class="row">
        {isLabelShown && <span class="hint lead">{label}</span>}
        <Segments
          label={label}
          options={versions.map((one) => one.name)}
          nameOf={String}
          value={name}
          onChange={setChosen}
        />
        <span class="spacer" />
        <CopyButton key={code} text={code} />
      </div>
      <Scroller label={name}>
        <pre>{code}</pre>
      </Scroller>
    </div>
  );
}
