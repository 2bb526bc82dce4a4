/** Which of this device's players can still throw in an open round. */

import { useEffect, useState } from "preact/hooks";
import { isRefusal } from "../../shared/api/request";
import { getAdmission } from "../../shared/api/routes";
import type { Admission, DrawView } from "../../shared/api/wire";
import type { Player } from "../../shared/device/storage";
import { isSealed } from "../../shared/protocol/terms";

export interface Entrant extends Player {
  /** An invitation or a tie-break sets the name. */
  isNameFixed: boolean;
  tickets: number;
  /** They get a seat whether they throw or not. */
  isListed: boolean;
}

export interface Entrants {
  admitted: Entrant[];
  refused: { player: Player; error: unknown }[];
  /** Whether some have yet to get an answer. */
  isAsking: boolean;
}

type Answer = Admission | { error: unknown };

/** They are asked about again whenever `edition` changes, since an absence can bar or admit them. */
export function useEntrants(draw: DrawView, unseated: Player[], edition: unknown): Entrants {
  const [answers, setAnswers] = useState<Record<string, Answer>>({});
  useEffect(() => {
    let isCurrent = true;
    for (const { pass } of unseated) {
      getAdmission(draw.id, pass)
        .catch((error: unknown): Answer => ({ error }))
        .then((answer) => isCurrent && setAnswers((answers) => ({ ...answers, [pass]: answer })));
    }
    return () => {
      isCurrent = false;
    };
  }, [unseated.map(({ pass }) => pass).join(), edition]);

  const entrants: Entrants = { admitted: [], refused: [], isAsking: false };
  for (const player of unseated) {
    const answer = answers[player.pass];
    if (!answer) entrants.isAsking = true;
    else if ("name" in answer) {
      const isNameFixed = answer.name !== null;
      entrants.admitted.push({
        ...player,
        name: answer.name ?? player.name,
        isNameFixed,
        tickets: answer.tickets,
        isListed: answer.is_listed,
      });
    } else if (isSealed(draw) && isRefusal(answer.error, "pass_used")) {
      // Its seat is being recovered.
      entrants.isAsking = true;
    } else if (!isRefusal(answer.error, "already_locked")) {
      entrants.refused.push({ player, error: answer.error });
    }
  }
  return entrants;
}
