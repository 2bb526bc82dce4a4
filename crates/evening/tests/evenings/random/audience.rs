//! Watches the big screen, and checks that no phone knows a held result before the room does.

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{Phase, SeatView, Step};

use super::reached::Reached;
use crate::act::{Act, RoundId};
use crate::model::Round;
use crate::model::awards::Awards;
use crate::server::Server;

#[derive(Default)]
pub struct Audience {
    /// The names that have stopped rolling, or that the host moved on from.
    named: Vec<Naming>,
    rolling: Vec<Naming>,
    ended: Vec<RoundId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Naming {
    round: RoundId,
    person: PersonNumber,
    /// None in a round without prizes.
    prize: Option<usize>,
}

impl Audience {
    pub fn watch(&mut self, act: &Act, awards: &Awards, server: &Server, reached: &mut Reached) {
        let model = awards.model;
        let were_rolling = std::mem::take(&mut self.rolling);
        let mut on_screen = Vec::new();
        for round in model.main_rounds().filter(|round| round.phase == Phase::Done) {
            if !round.holds_result || self.ended.contains(&round.id) {
                continue;
            }
            let screen = server.round(round.id).ceremony_view(server.now).unwrap();
            match *act {
                Act::Step(at, Step::End) if at == round.id => assert!(screen.has_ended),
                Act::Step(at, _) if at == round.id => {}
                _ => assert!(!screen.has_ended, "round {} ended by itself", round.id),
            }
            self.ended.extend(screen.has_ended.then_some(round.id));
            for named in screen.named.iter().filter(|named| !named.absent) {
                let prize = Some(named.prize).filter(|_| !round.prizes.is_empty());
                let naming = Naming { round: round.id, person: named.seat.person, prize };
                if screen.roll_ms_left > 0 { &mut self.rolling } else { &mut on_screen }
                    .push(naming);
            }
        }
        for naming in were_rolling.iter().chain(&on_screen) {
            if !self.rolling.contains(naming) && !self.named.contains(naming) {
                self.named.push(*naming);
            }
        }
        for round in model.rounds.iter().filter(|round| round.phase == Phase::Done) {
            self.check_phones(round, &on_screen, awards, server, reached);
        }
    }

    fn check_phones(
        &self,
        round: &Round,
        on_screen: &[Naming],
        awards: &Awards,
        server: &Server,
        reached: &mut Reached,
    ) {
        let (model, view, at) = (awards.model, server.round(round.id), round.id);
        let root = model.root(at);
        let is_held = model.round(root).holds_result && !self.ended.contains(&root);
        assert_eq!(view.is_held(), is_held, "is round {at} held?");
        for seat in view.seats.iter().filter(|_| is_held) {
            let person = seat.person;
            let phone = view.seat_view(seat.commitment, None, server.now).unwrap();
            let now = Naming { round: root, person, prize: awards.sheet(root).kind_of(person) };
            let was_named = self.named.iter().any(|n| (n.round, n.person) == (root, person));
            if let SeatView::Done { .. } = phone {
                let may_know =
                    self.named.contains(&now) || (was_named && model.is_absent(root, person));
                assert!(may_know, "the phone of {person} is ahead of the screen in round {at}");
                reached.note("a phone told during a ceremony", true);
            } else {
                let is_due = at == root && on_screen.contains(&now);
                assert!(!is_due, "the phone of {person} is behind the screen in round {at}");
                reached.note("a phone kept waiting by the roll", self.rolling.contains(&now));
                reached.note("a named phone whose prize has changed", was_named);
            }
        }
    }
}
