import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { translated } from "../ui/language";
import { Alarm } from "../ui/page";
import { useAction } from "../ui/use-action";

const words = translated({ en: { cancel: "Cancel" }, ja: { cancel: "キャンセル" } });

interface Props {
  label: string;
  question: string;
  yes: string;
  disabled?: boolean;
  /** "Cancel" aborts the signal, so that what has not reached the server never does. */
  work(signal: AbortSignal): Promise<unknown>;
}

/** A button for what cannot be undone, which asks first. */
export function Confirmed({ label, question, yes, disabled, work }: Props): VNode {
  const [asking, setAsking] = useState(false);
  const action = useAction();
  return (
    <div class="row confirmed">
      {/* A double click finds "Cancel" where the first button was. */}
      <button
        type="button"
        disabled={disabled}
        onClick={() => {
          action.cancel();
          setAsking(!asking);
        }}
      >
        {asking ? words().cancel : label}
      </button>
      {asking && (
        <>
          <button
            type="button"
            class="primary"
            disabled={action.isBusy}
            onClick={() => action.run(work)}
          >
            {yes}
          </button>
          <p role="status">{question}</p>
        </>
      )}
      <Alarm error={action.error} />
    </div>
  );
}
