//! The promises about prizes, checked on the crate's own records. They would hold it to account
//! even if the model's awards were wrong in the same way.

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{Absence, Phase};

use super::reached::Reached;
use crate::act::{Act, RoundId};
use crate::model::awards::are_rivals;
use crate::model::{Happening, Model};
use crate::server::Server;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Holding {
    round: RoundId,
    person: PersonNumber,
    prize: usize,
}

#[derive(Default)]
pub struct Invariants {
    holdings: Vec<Holding>,
    happenings: usize,
    /// The latest happening, and the holdings before it.
    latest: Option<(Happening, Vec<Holding>)>,
}

impl Invariants {
    pub fn check(&mut self, act: &Act, model: &Model, server: &Server, reached: &mut Reached) {
        let now = holdings(model, server);
        for a in &now {
            assert!(!model.is_absent(a.round, a.person), "{a:?} is held by someone absent");
            for b in now.iter().filter(|b| b.person == a.person && *b != a) {
                let are_rivals = are_rivals(model.round(a.round), model.round(b.round));
                assert!(a.round != b.round && !are_rivals, "one person has {a:?} and {b:?}");
            }
        }
        let before = std::mem::replace(&mut self.holdings, now);
        let has_happened = model.history.len() > self.happenings;
        self.happenings = model.history.len();
        if let Act::Delete { .. } = act {
            self.latest = None;
        } else if has_happened {
            let happening = *model.history.last().unwrap();
            self.check_change(happening, &before, model, reached);
            self.latest = Some((happening, before));
        } else {
            assert_eq!(self.holdings, before, "prizes moved for no reason");
        }
    }

    fn check_change(
        &self,
        happening: Happening,
        before: &[Holding],
        model: &Model,
        reached: &mut Reached,
    ) {
        let now = &self.holdings;
        let gained: Vec<_> = now.iter().filter(|holding| !before.contains(holding)).collect();
        let lost: Vec<_> = before.iter().filter(|holding| !now.contains(holding)).collect();
        let is_removed = |holding: &&Holding| model.person(holding.person).removed;

        let undone = match happening {
            Happening::Returned(round, person) => Some(Happening::Left(round, person)),
            Happening::Restored(person) => Some(Happening::Removed(person)),
            _ => None,
        };
        if let Some((_, earlier)) = self.latest.as_ref().filter(|l| Some(l.0) == undone) {
            assert_eq!(now, earlier, "undoing at once did not restore the awards");
            return reached.note("an absence undone at once", !gained.is_empty());
        }
        // A return can cancel an earlier absence, and so give a removed person their own prize back.
        let is_back = |h: &&Holding| happening == Happening::Returned(h.round, h.person);
        let has_left = |h: &&Holding| happening == Happening::Left(h.round, h.person);
        assert!(
            gained.iter().all(|h| !is_removed(h) || is_back(h)),
            "the removed gain: {gained:?}"
        );
        if undone.is_none() {
            assert!(
                lost.iter().all(|h| !is_removed(h) || has_left(h)),
                "the removed lose: {lost:?}"
            );
        }
        reached.note("a removed holder while prizes move", {
            !gained.is_empty() && now.iter().any(|holding| is_removed(&holding))
        });

        match happening {
            Happening::Left(round, _) if model.round(round).absence == Absence::Replace => {
                assert!(lost.iter().all(has_left), "an absence took {lost:?}");
                let here: Vec<_> = gained.iter().filter(|h| h.round == round).collect();
                let is_theirs = |prize| lost.iter().any(|theirs| theirs.prize == prize);
                let moves_one = here.len() <= 1 && here.iter().all(|h| is_theirs(h.prize));
                assert!(moves_one, "an absence gave {here:?}");
                reached.note("a winner replaced", !gained.is_empty());
                reached.note("a gain in another round", gained.iter().any(|h| h.round != round));
            }
            Happening::Left(..) => reached.note("winners moved up", gained.len() > 1),
            Happening::Returned(..) => reached.note("a prize taken back later", !lost.is_empty()),
            Happening::Decided(_) => reached.note("prizes moved by a tie-break", !lost.is_empty()),
            Happening::Removed(_) => assert_eq!(now, before, "a removal moved prizes"),
            Happening::Restored(_) => reached.note("a gain on being let back", !gained.is_empty()),
        }
    }
}

fn holdings(model: &Model, server: &Server) -> Vec<Holding> {
    let mut holdings = Vec::new();
    for round in model.main_rounds().filter(|round| round.phase == Phase::Done) {
        for award in server.round(round.id).award_list().unwrap().awards {
            let (person, prize) = (round.roster[award.seat].person, award.label.as_str().parse());
            holdings.push(Holding { round: round.id, person, prize: prize.unwrap() });
        }
    }
    holdings.sort_unstable();
    holdings
}
