//! Deleting rounds.

use super::command::Decision;
use crate::event::{DeletedRound, Event};
use crate::refusal::Refusal;
use crate::series::RoundView;
use crate::time::Now;
use crate::wire::DroppedRound;

/// Later rounds go with it, or else prevent it: who plays in them may hang on its result.
pub fn delete(round: RoundView, with_later: bool, now: Now) -> Decision {
    if !with_later && round.later_rounds().any(|later| depends_on(later, round)) {
        return Err(Refusal::NotLatestRound);
    }
    let delete = |round: RoundView| {
        // Whoever sees the openings first could otherwise cancel a result.
        if round.is_closed && round.is_under_way() {
            return Err(Refusal::NotDone);
        }
        let trace =
            round.lock.as_ref().filter(|_| !round.rules.is_rehearsal).map(|lock| DroppedRound {
                round: round.rules.number,
                locked_at: lock.at.unwrap_or(round.created_at),
                roster: lock.roster.hash(),
                dropped_at: now.seconds(),
                deleted: true,
            });
        Ok(DeletedRound { id: round.id(), trace })
    };
    let rounds = std::iter::once(round).chain(round.later_rounds().filter(|_| with_later));
    Ok(vec![Event::RoundsDeleted(rounds.map(delete).collect::<Result<_, _>>()?)])
}

/// A tie-break depends only on the rounds behind it.
fn depends_on(later: RoundView, round: RoundView) -> bool {
    let mut ancestors = std::iter::successors(later.parent(), |ancestor| ancestor.parent());
    !later.is_tie_break() || ancestors.any(|one| one.id() == round.id())
}
