/** The fields of a question that its offer lets the user change. */

import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import type { Accuracy, Failure, Offer, Outline, Question } from "../protocol";
import type { Changes } from "../state/work";
import { CODE_FIELD } from "../ui/code-field";
import { Icon } from "../ui/Icon";
import { Tick } from "../ui/Tick";
import { terms } from "../ui/terms";

export const TEXT_CONTROLS = ["position", "sweep", "per", "formula"] as const;

const words = translated({
  en: {
    sweep: "Sweep",
    per: "For each visit to",
    formula: "Your formula",
    of: "Quantity",
    accuracy: "Numbers",
    accuracies: {
      auto: "Exact if quick",
      exact: "Exact",
      decimal: "Decimals",
      residue: "mod 998244353",
    } satisfies Record<Accuracy, string>,
    minimise: "Minimise",
    reset: (label: string) => `Reset: ${label}`,
    sweepExample: (name: string) => `such as ${name}=1..=6`,
    noState: "a state, or empty for the total",
    noFormula: "empty, to find one",
  },
  ja: {
    sweep: "動かす値",
    per: "1回あたりで見る状態",
    formula: "自分の式",
    of: "求める値",
    accuracy: "精度",
    accuracies: { auto: "自動", exact: "厳密な分数", decimal: "小数", residue: "mod 998244353" },
    minimise: "最小化する",
    reset: (label: string) => `${label}を元に戻す`,
    sweepExample: (name: string) => `例: ${name}=1..=6`,
    noState: "状態の名前。空欄なら合計",
    noFormula: "空欄なら自動で探します",
  },
});

interface Props {
  offer: Offer;
  question: Question;
  outline: Outline;
  failure?: Failure;
  onChange: (changes: Changes) => void;
  onMinimise: (minimise: boolean) => void;
}

export function Controls({
  offer,
  question,
  outline,
  failure,
  onChange,
  onMinimise,
}: Props): VNode | null {
  const { controls, quantities } = offer;
  if (controls.length === 0) return null;
  const isOneFigure = question.view === "odds" || question.view === "expect";
  const placeholders = {
    position: offer.question.position || (outline.start ?? ""),
    sweep: words().sweepExample(
      outline.params.find(({ slider }) => slider?.step === 1)?.name ?? "n",
    ),
    per: words().noState,
    formula: words().noFormula,
  };
  return (
    <div class="controls">
      {TEXT_CONTROLS.filter((name) => controls.includes(name)).map((name) => {
        const label = name === "position" ? terms().position : words()[name];
        const set = (text: string): void =>
          onChange({ [name]: text === offer.question[name] ? undefined : text });
        return (
          <div key={name} class="field text">
            <label for={`control-${name}`}>{label}</label>
            <input
              {...CODE_FIELD}
              id={`control-${name}`}
              type="text"
              value={question[name]}
              placeholder={placeholders[name]}
              aria-invalid={failure?.place?.field === name}
              onInput={(event) => set(event.currentTarget.value)}
            />
            <button
              type="button"
              class="quiet reset"
              disabled={question[name] === offer.question[name]}
              aria-label={words().reset(label)}
              title={words().reset(label)}
              onClick={() => set(offer.question[name])}
            >
              <Icon name="undo" />
            </button>
          </div>
        );
      })}
      {controls.includes("of") && quantities.length > 1 && (
        <Menu
          name="of"
          options={quantities}
          names={terms().quantities}
          value={question.of}
          onChange={(of) => onChange({ of })}
        />
      )}
      {controls.includes("accuracy") && (
        <Menu<Accuracy>
          name="accuracy"
          options={["auto", "exact", "decimal", ...(isOneFigure ? ["residue" as const] : [])]}
          names={words().accuracies}
          value={question.accuracy}
          onChange={(accuracy) => onChange({ accuracy })}
        />
      )}
      {controls.includes("minimise") && (
        <Tick label={words().minimise} isOn={question.minimise} onChange={onMinimise} />
      )}
    </div>
  );
}

interface MenuProps<Value extends string> {
  name: "of" | "accuracy";
  options: Value[];
  names: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

function Menu<Value extends string>({
  name,
  options,
  names,
  value,
  onChange,
}: MenuProps<Value>): VNode {
  return (
    <div class="field">
      <label for={`control-${name}`}>{words()[name]}</label>
      <select
        id={`control-${name}`}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value as Value)}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {names[option]}
          </option>
        ))}
      </select>
    </div>
  );
}
