//! Watches the big screen, and checks that a phone knows a held result just when the room does.

use std::collections::BTreeMap;

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{BeatKind, CeremonyView, Phase, SeatView, Step};

use super::reached::Reached;
use crate::act::{Act, RoundId};
use crate::model::Round;
use crate::model::awards::{Awards, Sheet};
use crate::server::Server;

#[derive(Default)]
pub struct Audience(BTreeMap<RoundId, Heard>);

/// What the room has heard of one round.
#[derive(Default)]
struct Heard {
    /// For each who was named, the prize that they were last said to hold.
    prizes: BTreeMap<PersonNumber, Option<usize>>,
    /// Those whose names are still rolling.
    rolling: Vec<PersonNumber>,
    /// Of the last beat that named anyone. Going back to an earlier one says nothing new.
    position: usize,
    has_ended: bool,
}

impl Audience {
    pub fn watch(&mut self, act: &Act, awards: &Awards, server: &Server, reached: &mut Reached) {
        let model = awards.model;
        for round in model.rounds.iter().filter(|round| round.phase == Phase::Done) {
            let (view, root) = (server.round(round.id), model.round(model.root(round.id)));
            let heard = self.0.entry(root.id).or_default();
            if round.id == root.id && root.holds_result && !heard.has_ended {
                let screen = view.ceremony_view(server.now).unwrap();
                match *act {
                    Act::Step(at, Step::End) if at == round.id => assert!(screen.has_ended),
                    Act::Step(at, Step::Next) if at == round.id => {}
                    _ => assert!(!screen.has_ended, "round {} ended by itself", round.id),
                }
                heard.follow(&screen, awards.sheet(round.id));
            }
            let is_held = root.holds_result && !heard.has_ended;
            assert_eq!(view.is_held(), is_held, "is round {} held?", round.id);
            if is_held {
                heard.check_phones(round, awards, server, reached);
            }
        }
    }
}

impl Heard {
    fn follow(&mut self, screen: &CeremonyView, sheet: &Sheet) {
        self.has_ended = screen.has_ended;
        let is_replacement = matches!(screen.beat, BeatKind::Replacement);
        if screen.position > self.position && (is_replacement || !screen.named.is_empty()) {
            self.position = screen.position;
            self.rolling.clear();
            for (&person, prize) in &mut self.prizes {
                if is_replacement && prize.is_some() && *prize != sheet.kind_of(person) {
                    *prize = None;
                    self.rolling.push(person);
                }
            }
            for named in &screen.named {
                self.prizes.insert(named.seat.person, Some(named.prize));
                self.rolling.push(named.seat.person);
            }
        }
        if screen.roll_ms_left == 0 {
            self.rolling.clear();
        }
    }

    fn check_phones(&self, round: &Round, awards: &Awards, server: &Server, reached: &mut Reached) {
        let (model, view, at) = (awards.model, server.round(round.id), round.id);
        for seat in view.seats.iter() {
            let (person, phone) = (seat.person, view.seat_view(seat.commitment, None, server.now));
            let knows = matches!(phone.unwrap(), SeatView::Done { .. });
            let said = self.prizes.get(&person).filter(|_| round.tie_of.is_none());
            let is_current = said == Some(&awards.sheet(at).kind_of(person));
            let (is_rolling, is_absent) =
                (self.rolling.contains(&person), model.is_absent(at, person));
            // Without prizes the screen names a podium, which the model does not predict.
            if round.prizes.is_empty() {
                assert!(!knows || said.is_some(), "the phone of {person} is ahead in round {at}");
                continue;
            }
            let may_know = is_current && !is_rolling || said.is_some() && is_absent;
            assert_eq!(knows, may_know, "does the phone of {person} know round {at}'s result?");
            reached.note("a phone told during a ceremony", knows);
            reached.note("a phone kept waiting by the roll", !knows && is_current);
            reached
                .note("a named phone whose prize changed", !knows && said.is_some() && !is_current);
        }
    }
}
