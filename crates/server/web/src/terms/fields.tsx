/** Text fields that the browser itself refuses to submit while they are wrong. */

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { labelProblem, tidyLabel } from "../protocol/terms";
import { grouped, readCount, translated } from "../ui/language";
import { labelWords } from "../ui/problems";

const words = translated({
  en: { range: (least: string, most: string) => `Enter a whole number from ${least} to ${most}.` },
  ja: { range: (least: string, most: string) => `${least}〜${most}の整数を入力してください。` },
});

interface FieldProps {
  value: string;
  onChange(value: string): void;
  id?: string;
  label?: string;
  placeholder?: string;
}

export function LabelField({ optional, ...props }: FieldProps & { optional?: boolean }): VNode {
  const problem = labelProblem(tidyLabel(props.value));
  const excused = !problem || (optional && problem === "empty");
  return <Field {...props} complaint={excused ? "" : labelWords()[problem]} />;
}

export function CountField({
  least,
  most,
  ...props
}: FieldProps & { least: number; most: number }): VNode {
  const count = readCount(props.value);
  const complaint =
    count >= least && count <= most ? "" : words().range(grouped(least), grouped(most));
  return <Field {...props} complaint={complaint} numeric />;
}

function Field(props: FieldProps & { complaint: string; numeric?: boolean }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.setCustomValidity(props.complaint), [props.complaint]);
  return (
    <input
      ref={input}
      id={props.id}
      class={props.numeric ? "count" : undefined}
      inputmode={props.numeric ? "numeric" : undefined}
      autocomplete="off"
      aria-label={props.label}
      placeholder={props.placeholder}
      value={props.value}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}

interface ChoiceProps {
  group: string;
  name: string;
  /** What choosing it means. */
  line: string;
  checked: boolean;
  disabled?: boolean;
  onPick(): void;
}

export function Choice({ group, name, line, checked, disabled, onPick }: ChoiceProps): VNode {
  return (
    <label class="choice">
      <input type="radio" name={group} checked={checked} disabled={disabled} onChange={onPick} />
      <strong>{name}</strong> <span>{line}</span>
    </label>
  );
}
