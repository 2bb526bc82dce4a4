import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import type { Bench } from "../state/bench";
import { withSetting } from "../state/work";
import { CODE_FIELD } from "../ui/code-field";
import { Icon } from "../ui/Icon";

const words = translated({
  en: { reset: (name: string, value: string) => `Reset ${name} to ${value}` },
  ja: { reset: (name: string, value: string) => `${name} を ${value} に戻す` },
});

/** Where a slider stands for `12`, `0.35` or `2/5`. It is NaN for any other expression. */
function numberOf(text: string): number {
  const [numerator = "", denominator = "1"] = text.replaceAll("_", "").split("/");
  return Number(numerator) / Number(denominator);
}

export function Params({ bench }: { bench: Bench }): VNode | null {
  const { work, outline, failure } = bench.session.state;
  if (!outline?.params.length) return null;
  return (
    <div class="params">
      {outline.params.map(({ name, value: own, slider }) => {
        const setting = work.source.settings.find((one) => one.name === name);
        const value = setting?.value ?? own;
        const set = (to: string): void =>
          bench.edit((work) => withSetting(work, name, to === own ? undefined : to));
        const number = numberOf(value);
        return (
          <div key={name} class={slider ? "param" : "param wide"}>
            <label for={`param-${name}`}>{name}</label>
            {slider && (
              <input
                type="range"
                aria-label={name}
                {...slider}
                value={Number.isNaN(number) ? numberOf(own) : number}
                onInput={(event) => set(event.currentTarget.value)}
              />
            )}
            <input
              {...CODE_FIELD}
              id={`param-${name}`}
              type="text"
              value={value}
              placeholder={own}
              aria-invalid={failure?.place?.param === name}
              onInput={(event) => set(event.currentTarget.value)}
            />
            <button
              type="button"
              class="quiet reset"
              disabled={!setting}
              aria-label={words().reset(name, own)}
              title={words().reset(name, own)}
              onClick={() => set(own)}
            >
              <Icon name="undo" />
            </button>
          </div>
        );
      })}
    </div>
  );
}
