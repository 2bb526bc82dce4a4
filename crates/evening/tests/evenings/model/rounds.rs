//! Opening, locking and deleting rounds and tie-breaks.

use gunbai_evening::wire::{Absence, Phase, Players, Turnout};

use super::acts::{Verdict, refuse};
use super::{Happening, Model, Round};
use crate::act::{RoundId, Settings};

/// A place that two or more who are present share.
#[derive(Debug, PartialEq)]
pub struct Tie {
    pub place: usize,
    pub size: usize,
    pub can_replay: bool,
}

impl Model {
    pub fn ties(&self, round: &Round) -> Vec<Tie> {
        let root = self.root(round.id);
        let too_late = self.main_rounds().any(|later| later.id > root && later.was_locked());
        let is_here = |&person: &_| !self.is_absent(root, person) && !self.person(person).removed;
        let tie = |place| Tie {
            place,
            size: round.sharing(place).into_iter().filter(is_here).count(),
            can_replay: !too_late && self.tie_break(round.id, place).is_none(),
        };
        (1..round.drawn.len()).map(tie).filter(|tie| tie.size > 1).collect()
    }

    /// One that is void does not count.
    pub fn tie_break(&self, round: RoundId, place: usize) -> Option<&Round> {
        let mut rounds = self.rounds.iter();
        rounds.find(|other| other.tie_of == Some((round, place)) && other.phase != Phase::Void)
    }

    pub(super) fn next(&mut self, from: RoundId, settings: &Settings) -> Verdict {
        let round = self.round(from);
        if settings.players != Players::Tied {
            let has_later = self.main_rounds().any(|later| later.id > from);
            let is_busy = self.rounds.iter().any(Round::is_under_way);
            refuse(&[(is_busy, "not_done"), (has_later || is_busy, "not_latest_round")])?;
            self.open(settings, None);
            return Ok(());
        }
        // Asked of a void tie-break, it is that tie again.
        if let (Phase::Void, Some((behind, place))) = (round.phase, round.tie_of) {
            return self.next(behind, &Settings { place: Some(place), ..settings.clone() });
        }
        let is_settled =
            |place| self.tie_break(from, place).is_some_and(|t| t.phase == Phase::Done);
        let is_meant =
            |tie: &Tie| settings.place.map_or(!is_settled(tie.place), |p| p == tie.place);
        let tie = self.ties(round).into_iter().find(is_meant).filter(|tie| tie.can_replay);
        refuse(&[
            (round.is_under_way(), "not_done"),
            (settings.only.is_some(), "bad_request"),
            (tie.is_none(), "no_tie"),
            (tie.is_none(), "not_latest_round"),
        ])?;
        self.open(settings, tie.map(|tie| (from, tie.place)));
        Ok(())
    }

    pub(super) fn open(&mut self, settings: &Settings, tie_of: Option<(RoundId, usize)>) {
        let before = self.main_rounds().last();
        let prizes = settings.prizes.clone().or(before.map(|round| round.prizes.clone()));
        let absence = settings.absence.or(before.map(|round| round.absence));
        let holds_result = settings.held.or(before.map(|round| round.holds_result));
        self.last_id += 1;
        self.rounds.push(Round {
            id: self.last_id,
            tie_of,
            players: settings.players,
            only: settings.only,
            with_absent: settings.with_absent,
            carry_over: settings.carry_over,
            prizes: prizes.filter(|_| tie_of.is_none()).unwrap_or_default(),
            absence: absence.unwrap_or(Absence::Replace),
            holds_result: holds_result.unwrap_or(false),
            phase: Phase::Open,
            throws: Vec::new(),
            struck: Vec::new(),
            roster: Vec::new(),
            turnout: Turnout::default(),
            dice: String::new(),
            drawn: Vec::new(),
            teams: None,
        });
    }

    pub(super) fn lock(&mut self, id: RoundId) -> Verdict {
        let (round, awards) = (self.round(id), self.awards());
        if round.phase != Phase::Open {
            return Ok(());
        }
        let (roster, turnout) = (awards.roster(round), awards.turnout(round));
        refuse(&[(roster.is_empty(), "no_seats")])?;
        if round.tie_of.is_none() {
            let overtaken = self.rounds.iter_mut().filter(|other| other.is_under_way());
            overtaken.for_each(|tie_break| tie_break.phase = Phase::Void);
        }
        let round = self.round_mut(id);
        round.throws.retain(|throw| roster.iter().any(|seat| seat.person == throw.0));
        (round.phase, round.roster, round.turnout) = (Phase::Locked, roster, turnout);
        Ok(())
    }

    pub(super) fn delete(&mut self, id: RoundId, with_later: bool) -> Verdict {
        // A later round hangs on it, and a tie-break on the round behind it.
        let mut gone = vec![id];
        for later in self.rounds.iter().filter(|round| round.id > id) {
            if later.tie_of.is_none_or(|(behind, _)| gone.contains(&behind)) {
                gone.push(later.id);
            }
        }
        refuse(&[
            (!with_later && gone.len() > 1, "not_latest_round"),
            (gone.iter().any(|&id| self.round(id).phase == Phase::Locked), "not_done"),
        ])?;
        self.deleted_after_lock += gone.iter().filter(|&&id| self.round(id).was_locked()).count();
        self.rounds.retain(|round| !gone.contains(&round.id));
        self.history.retain(|happening| match happening {
            Happening::Decided(id) | Happening::Left(id, _) | Happening::Returned(id, _) => {
                !gone.contains(id)
            }
            Happening::Removed(_) | Happening::Restored(_) => true,
        });
        Ok(())
    }
}
