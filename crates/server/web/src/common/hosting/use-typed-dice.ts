import { useRef, useState } from "preact/hooks";
import type { Hosted } from "./page";

interface TypedDice {
  dice: string;
  edit(change: (dice: string) => string): void;
  error: unknown;
}

/**
 * The dice typed so far, on any of the host's devices. This page's own typing shows at once, and
 * gives way only to a view that is sure to have seen all of it: an older one would lose a die.
 */
export function useTypedDice({ host, view }: Pick<Hosted, "host" | "view">): TypedDice {
  const own = useRef({ dice: "", untilRevision: 0, sending: Promise.resolve() }).current;
  const latest = useRef(view);
  latest.current = view;
  const [{ error }, redraw] = useState<{ error?: unknown }>({});
  const shown = (): string =>
    latest.current.revision < own.untilRevision ? own.dice : latest.current.dice;

  const edit = (change: (dice: string) => string): void => {
    const dice = change(shown());
    if (dice === shown()) return;
    own.dice = dice;
    own.untilRevision = Number.POSITIVE_INFINITY;
    const send = async (): Promise<void> => {
      // Whatever was typed meanwhile goes in one request.
      if (own.sending !== sending) return;
      await host.showDice(dice);
      const { revision } = await host.getScreen();
      if (own.sending === sending) own.untilRevision = revision;
    };
    const sending = own.sending.then(send).catch((error: unknown) => redraw({ error }));
    own.sending = sending;
    redraw({});
  };
  return { dice: shown(), edit, error };
}
