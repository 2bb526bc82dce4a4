/** Coming into the room by name. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { lastName } from "../../common/device/storage";
import { isBlank, labelProblem, tidyLabel } from "../../common/protocol/terms";
import { translated } from "../../common/ui/language";
import { Alarm } from "../../common/ui/page";
import { labelWords } from "../../common/ui/problems";
import { useAction } from "../../common/ui/use-action";
import type { Room } from "./use-room";

const words = translated({
  en: {
    name: "Your name",
    enter: "Join",
    out: "You are out of the room for now, so nobody waits for you.",
    back: "Join again",
  },
  ja: {
    name: "あなたの名前",
    enter: "参加する",
    out: "いまは部屋から抜けています。勝負はあなたを待たずに進みます。",
    back: "また参加する",
  },
});

export function Enter({ room: { view, act } }: { room: Room }): VNode {
  const known = view.people.find(({ number }) => number === view.you);
  const [typed, setTyped] = useState(known?.name ?? lastName.get() ?? "");
  const [hasTried, setHasTried] = useState(false);
  const entering = useAction();
  const name = tidyLabel(typed);
  const problem = isBlank(name) ? "empty" : labelProblem(name);
  const enter = (event: Event): void => {
    event.preventDefault();
    setHasTried(true);
    if (problem) return;
    lastName.set(name);
    entering.run(() => act({ act: "enter", name }));
  };
  return (
    <form class="card enter" onSubmit={enter}>
      {known && <p>{words().out}</p>}
      <label class="label" for="name">
        {words().name}
      </label>
      <input
        id="name"
        autocomplete="nickname"
        enterkeyhint="go"
        value={typed}
        aria-invalid={hasTried && problem !== undefined}
        aria-describedby="name-complaint"
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit" class="primary" disabled={entering.isBusy}>
        {known ? words().back : words().enter}
      </button>
      <p id="name-complaint" class="complaint" role="alert">
        {hasTried && problem && labelWords()[problem]}
      </p>
      <Alarm error={entering.error} />
    </form>
  );
}
