//! Counts the situations that a run came to, since one that came to none would pass too.

use std::collections::BTreeMap;

use gunbai_evening::wire::{Phase, Players};

use crate::act::Act;
use crate::model::awards::Awards;

#[derive(Debug, Default)]
pub struct Reached(BTreeMap<&'static str, u64>);

pub const REFUSALS: [&str; 17] = [
    "already_dealt",
    "already_locked",
    "already_sealed",
    "bad_request",
    "no_seats",
    "no_tie",
    "not_by_invitation",
    "not_done",
    "not_in_round",
    "not_invited",
    "not_latest_round",
    "not_locked",
    "pass_used",
    "person_removed",
    "person_seated",
    "seat_removed",
    "wrong_name",
];

impl Reached {
    /// A situation that is asked about at all must come true some time.
    pub fn note(&mut self, situation: &'static str, is_so: bool) {
        *self.0.entry(situation).or_default() += u64::from(is_so);
    }

    pub fn assert_all(&self, refusals: &[&'static str]) {
        let named = self.0.keys().chain(refusals);
        let missed: Vec<_> =
            named.filter(|&name| self.0.get(name).is_none_or(|&n| n == 0)).collect();
        assert!(missed.is_empty(), "no evening reached {missed:?}");
    }

    /// `act` was accepted, and changed something.
    pub fn note_act(&mut self, act: &Act, awards: &Awards) {
        let model = awards.model;
        let has_prizes = model.rounds.iter().any(|round| !round.prizes.is_empty());
        self.note("a new code", matches!(act, Act::GiveCode { .. }));
        self.note("a late invitation", matches!(act, Act::Invite { .. }));
        self.note("a call-off", matches!(act, Act::CallOff(_)));
        self.note("a deletion", matches!(act, Act::Delete { .. }));
        self.note("teams without prizes", matches!(act, Act::DealTeams(..)) && !has_prizes);
        self.note("spread teams", matches!(act, Act::DealTeams(_, d) if d.spreads_departments));
        let is_nested = |round| model.round(round).tie_of.is_some_and(|t| t.0 != model.root(round));
        self.note("a nested tie-break", matches!(*act, Act::Roll(round, _) if is_nested(round)));
        let is_tie_break = |round| model.root(round) != round;
        let is_said_there = matches!(*act, Act::Mark { round, .. } if is_tie_break(round));
        self.note("an absence said in a tie-break", is_said_there);

        let mut open = model.rounds.iter().filter(|round| round.phase == Phase::Open);
        let is_suspended = open.any(|r| r.throws.iter().any(|throw| !awards.admits(r, throw.0)));
        self.note("a seat that no longer counts", is_suspended);

        let Act::Lock(id) = *act else { return };
        let round = model.round(id);
        let lists = round.roster.iter().any(|seat| !seat.thrown);
        let bars_winners =
            round.players == Players::ExceptWinners && model.numbers().any(|p| awards.is_winner(p));
        let seats_the_absent = round.roster.iter().any(|seat| model.has_gone_home(seat.person));
        self.note("a fourth round", model.main_rounds().count() > 3);
        self.note("carrying over without a list", lists && !model.by_invitation);
        self.note("listing beside a removed seat", lists && !round.struck.is_empty());
        self.note("one department", round.only.is_some());
        self.note("tickets", round.roster.iter().any(|seat| seat.tickets > 1));
        self.note("winners of prizes barred", bars_winners && has_prizes);
        self.note("winners without prizes barred", bars_winners && !has_prizes);
        self.note("the absent left out", round.turnout.gone_home > 0);
        self.note("the absent let in", seats_the_absent && round.tie_of.is_none());
        let mut rounds = model.rounds.iter();
        let is_overtaken = rounds.any(|r| r.phase == Phase::Void && !r.was_locked());
        self.note("a tie-break made void by a lock", is_overtaken);
    }
}
