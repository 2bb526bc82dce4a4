/** Coming into the room by name, coming back, or correcting the name. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { lastName } from "../../common/device/storage";
import { isBlank, labelProblem, tidyLabel } from "../../common/protocol/terms";
import { searchKey } from "../../common/result/search";
import { translated } from "../../common/ui/language";
import { Alarm } from "../../common/ui/page";
import { labelWords } from "../../common/ui/problems";
import { useAction } from "../../common/ui/use-action";
import { useDraft } from "../../common/ui/use-draft";
import type { Room } from "./use-room";

const words = translated({
  en: {
    name: "Your name",
    enter: "Join",
    out: "You are sitting out, so nobody waits for you.",
    back: "Join again",
    rename: "Save",
    taken: "Someone here has that name. Change it, or press again to go by a number too.",
  },
  ja: {
    name: "あなたの名前",
    enter: "参加する",
    out: "いまはお休み中です。勝負はあなたを待たずに進みます。",
    back: "勝負に戻る",
    rename: "直す",
    taken: "同じ名前の人がいます。名前を変えるか、もう一度押すと番号つきで入れます。",
  },
});

interface Props {
  room: Room;
  /** Otherwise someone who has played keeps their name, since a game is under way. */
  mayRename: boolean;
  onEntered?(): void;
}

export function Enter({ room: { view, act }, mayRename, onEntered }: Props): VNode {
  const known = view.people.find(({ number }) => number === view.you);
  const [draft, setDraft] = useDraft<{ typed?: string }>(`room-name/${view.round.series}`, {});
  const isFixed = known !== undefined && !mayRename;
  const typed = (isFixed ? undefined : draft.typed) ?? known?.name ?? lastName.get() ?? "";
  /** The name with which the button was last pressed. */
  const [tried, setTried] = useState<string>();
  const entering = useAction();
  const name = tidyLabel(typed);
  const problem = isBlank(name) ? "empty" : labelProblem(name);
  const others = view.people.filter(({ is_in, number }) => is_in && number !== view.you);
  const key = searchKey(name);
  const isTaken = name !== known?.name && others.some((other) => searchKey(other.name) === key);
  const complaint = tried === name && (problem ? labelWords()[problem] : isTaken && words().taken);
  const enter = (event: Event): void => {
    event.preventDefault();
    setTried(name);
    if (problem || (isTaken && tried !== name)) return;
    lastName.set(name);
    entering.run(() => act({ act: "enter", name }).then(onEntered));
  };
  return (
    <form class="card enter" onSubmit={enter}>
      {known && !known.is_in && <p>{words().out}</p>}
      <label class="label" for="name">
        {words().name}
      </label>
      <input
        id="name"
        autocomplete="nickname"
        enterkeyhint="go"
        value={typed}
        readOnly={isFixed}
        aria-invalid={Boolean(complaint)}
        aria-describedby="name-complaint"
        onInput={(event) => setDraft({ typed: event.currentTarget.value })}
      />
      <button type="submit" class="primary" disabled={entering.isBusy}>
        {known?.is_in ? words().rename : known ? words().back : words().enter}
      </button>
      <p id="name-complaint" class="complaint" role="alert">
        {complaint}
      </p>
      <Alarm error={entering.error} />
    </form>
  );
}
