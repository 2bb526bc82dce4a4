import type { VNode } from "preact";
import { INFINITE_HANDS } from "../protocol/janken";
import { translated } from "../ui/language";
import "./hands-choice.css";

const CHOICES: bigint[] = [3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, INFINITE_HANDS];

const words = translated({
  en: { legend: "Number of hands", infinite: "infinity" },
  ja: { legend: "手の種類", infinite: "無限" },
});

interface Props {
  hands: bigint;
  onChange(hands: bigint): void;
}

export function HandsChoice({ hands, onChange }: Props): VNode {
  return (
    <fieldset>
      <legend class="label">{words().legend}</legend>
      <div class="hands-choice">
        {CHOICES.map((choice) => (
          <label key={`${choice}`}>
            <input
              class="overlay"
              type="radio"
              name="hands"
              aria-label={choice === INFINITE_HANDS ? words().infinite : `${choice}`}
              checked={choice === hands}
              onChange={() => onChange(choice)}
            />
            <span>{choice === INFINITE_HANDS ? "∞" : `${choice}`}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
