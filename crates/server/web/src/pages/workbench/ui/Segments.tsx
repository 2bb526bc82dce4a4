import type { VNode } from "preact";
import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  options: Value[];
  nameOf: (value: Value) => string;
  value: Value;
  onChange: (value: Value) => void;
}

/** Radio buttons that look like one row of buttons. */
export function Segments<Value extends string>({
  label,
  options,
  nameOf,
  value,
  onChange,
}: Props<Value>): VNode {
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            class="overlay"
            name={group}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {nameOf(option)}
        </label>
      ))}
    </div>
  );
}
