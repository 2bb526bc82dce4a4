/** Those who were marked absent. A later round leaves them out, unless the host lets them play. */

import type { VNode } from "preact";
import { personName } from "../../common/hosting/PersonPanel";
import type { Hosted } from "../../common/hosting/page";
import { SeatName } from "../../common/result/SeatName";
import { grouped, translated } from "../../common/ui/language";
import { Notice } from "../../common/ui/page";
import { useRefreshed } from "../../common/ui/use-loaded";

const LISTED = 30;

const words = translated({
  en: {
    leftOut: "Left out, because they were marked absent:",
    included: "Marked absent, but not left out for that:",
    more: (count: string) => `and ${count} more`,
    admit: "Let them play in this round",
  },
  ja: {
    leftOut: "不在として記録されたため、対象外になる人：",
    included: "不在として記録されていますが、対象に含める人：",
    more: (count: string) => `ほか${count}人`,
    admit: "この人たちも、この回の対象にする",
  },
});

interface Props extends Pick<Hosted, "host" | "view"> {
  mayPlay: boolean;
  onChange(mayPlay: boolean): void;
}

export function GoneHome({ host, view, mayPlay, onChange }: Props): VNode | null {
  const { value } = useRefreshed(view.news_revision, () =>
    host.findPeople({ gone_home: "true", limit: LISTED }),
  );
  const people = value?.people.filter(({ removed }) => !removed) ?? [];
  const unlisted = value ? value.found - value.people.length : 0;
  if (people.length + unlisted === 0) return null;
  return (
    <Notice tone="caution">
      <p>{mayPlay ? words().included : words().leftOut}</p>
      <ul class="row gone-home">
        {people.map((person) => (
          <li key={person.number}>
            <SeatName of={personName(person)} />
          </li>
        ))}
        {unlisted > 0 && <li>{words().more(grouped(unlisted))}</li>}
      </ul>
      <label class="row tick">
        <input type="checkbox" checked={mayPlay} onChange={() => onChange(!mayPlay)} />
        {words().admit}
      </label>
    </Notice>
  );
}
