//! One throw, from the seats to the ranking.

use std::collections::BTreeSet;

use gunbai_evening::wire::Phase;

use super::{Room, WINDOW};
use crate::act::{Act, RoundId, Throw};
use crate::model::acts::{Verdict, refuse};
use crate::model::{Happening, Standing};

impl Room {
    pub(super) fn join(&mut self, id: RoundId, throw: &Throw) -> Verdict {
        refuse(&[(self.notes(id).outdated.contains(throw), "terms_changed")])?;
        if self.evening.round(id).throws.iter().all(|seated| seated.1 != *throw) {
            self.evening.may_throw(id, throw)?;
            refuse(&[(self.is_full_for(self.evening.holder(&throw.pass)), "draw_full")])?;
        }
        self.evening.apply(&Act::Throw(id, throw.clone()))
    }

    pub(super) fn lock(&mut self, id: RoundId) -> Verdict {
        if self.evening.round(id).phase == Phase::Open {
            self.evening.lock(id)?;
            self.window_from = self.now;
        }
        Ok(())
    }

    pub(super) fn open_hand(&mut self, id: RoundId, throw: &Throw) -> Verdict {
        let round = self.evening.round(id);
        let person = round.throws.iter().find(|seated| seated.1 == *throw).unwrap().0;
        if !self.notes(id).opened.contains(&person) {
            let is_open = round.phase == Phase::Open;
            refuse(&[
                (is_open, "not_locked"),
                (is_open && !self.ready().contains(&person), "not_in_round"),
                (!round.is_under_way(), "opening_ended"),
            ])?;
            self.notes_mut(id).opened.push(person);
        }
        Ok(())
    }

    /// What follows without anyone's doing.
    pub(super) fn keep_up(&mut self) {
        let Some(round) = self.evening.rounds.last() else { return };
        let id = round.id;
        let is_deserted = || self.awaited().is_empty() && self.ready().is_empty();
        match round.phase {
            Phase::Open if round.tie_of.is_some() && is_deserted() => {
                self.evening.round_mut(id).phase = Phase::Void;
            }
            Phase::Locked if self.notes(id).opened.len() == round.roster.len() => self.rank(id),
            Phase::Locked if self.now >= self.window_from + WINDOW => {
                self.evening.round_mut(id).phase = Phase::Void;
            }
            _ => {}
        }
    }

    /// A hand earns `d` against each distinct hand that is `d` steps behind it, up to half the
    /// circle, and that hand loses as many.
    fn rank(&mut self, id: RoundId) {
        let count = self.notes(id).hands;
        let round = self.evening.round_mut(id);
        let hand = |throw: &Throw| (throw.salt % count) as i64;
        let thrown: BTreeSet<_> = round.throws.iter().map(|seated| hand(&seated.1)).collect();
        let points = |own: i64, other: i64| {
            let (steps, count) = ((own - other).rem_euclid(count as i64), count as i64);
            if steps <= count / 2 { steps } else { steps - count }
        };
        let score = |throw| thrown.iter().map(|&other| points(hand(throw), other)).sum::<i64>();
        for (person, own) in &round.throws {
            let better = round.throws.iter().filter(|other| score(&other.1) > score(own));
            round.drawn.push(Standing { person: *person, place: better.count() + 1 });
        }
        round.drawn.sort_by_key(|row| (row.place, row.person));
        round.phase = Phase::Done;
        self.evening.history.push(Happening::Decided(id));
    }
}
