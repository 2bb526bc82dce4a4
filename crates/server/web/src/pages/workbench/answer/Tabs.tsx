import type { VNode } from "preact";
import { translated } from "../../../common/ui/language";
import type { View } from "../protocol";
import { terms } from "../ui/terms";

const words = translated({ en: { label: "Question" }, ja: { label: "質問" } });

export function Tabs({
  views,
  view,
  onChange,
}: {
  views: View[];
  view: View;
  onChange: (view: View) => void;
}): VNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const at = views.indexOf(view);
    const steps: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      Home: 0,
      End: -1,
    };
    const to = steps[event.key];
    const next = to === undefined ? undefined : views[(to + views.length) % views.length];
    if (!next) return;
    event.preventDefault();
    onChange(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <div class="views" role="tablist" aria-label={words().label} onKeyDown={onKeyDown}>
      {views.map((one) => (
        <button
          key={one}
          id={`tab-${one}`}
          type="button"
          role="tab"
          aria-selected={one === view}
          aria-controls="answer-panel"
          tabIndex={one === view ? 0 : -1}
          onClick={() => onChange(one)}
        >
          {terms().views[one]}
        </button>
      ))}
    </div>
  );
}
