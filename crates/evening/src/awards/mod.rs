//! Who holds each prize of a series. It follows from what happened, in the order in which it did.
//!
//! Whatever happened, nobody absent holds a prize, nobody holds two in a round, and no prize is
//! left while a reserve could have it. Someone who is removed keeps what they hold and gains
//! nothing. Nobody holds prizes both in a round and in a later one for all but winners.

mod table;

use std::collections::HashSet;

use gunbai_draw::DrawId;

use self::table::Seats;
pub use self::table::{Awards, Fate};
use crate::person::PersonNumber;
use crate::round::Round;
use crate::wire::{Absence, Players};

/// The events on which awards depend.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Happening {
    /// A round or a tie-break has its ranking.
    Decided(DrawId),
    Attendance {
        round: DrawId,
        person: PersonNumber,
        is_absent: bool,
    },
    Removal {
        person: PersonNumber,
        is_removed: bool,
    },
    /// What came before was shown under older rules, and must stay as it was shown. Those did not
    /// keep the winners of two rounds apart, or treat an undoing specially.
    Imported,
}

impl Happening {
    pub fn round(self) -> Option<DrawId> {
        match self {
            Self::Decided(round) | Self::Attendance { round, .. } => Some(round),
            Self::Removal { .. } | Self::Imported => None,
        }
    }

    fn undoes(self) -> Option<Self> {
        match self {
            Self::Attendance { round, person, is_absent: false } => {
                Some(Self::Attendance { round, person, is_absent: true })
            }
            Self::Removal { person, is_removed: false } => {
                Some(Self::Removal { person, is_removed: true })
            }
            _ => None,
        }
    }
}

/// The awards of each of `rounds` that is done.
pub fn awards(rounds: &[Round], history: &[Happening]) -> Vec<Option<Awards>> {
    // An absence or a removal that is undone at once never happened.
    let mut counted = Vec::new();
    let mut is_imported = history.contains(&Happening::Imported);
    let keeps_winners_apart = !is_imported;
    for &happening in history {
        if !is_imported && happening.undoes().is_some_and(|undone| counted.last() == Some(&undone))
        {
            counted.pop();
        } else {
            counted.push(happening);
        }
        is_imported &= happening != Happening::Imported;
    }
    let awards = rounds.iter().map(|_| None).collect();
    let mut ledger = Ledger { rounds, awards, removed: HashSet::new(), keeps_winners_apart };
    counted.into_iter().for_each(|happening| ledger.enter(happening));
    for at in 0..rounds.len() {
        ledger.change(at, |awards, seats| awards.number_reserves(seats));
    }
    ledger.awards
}

struct Ledger<'a> {
    rounds: &'a [Round],
    awards: Vec<Option<Awards>>,
    removed: HashSet<PersonNumber>,
    keeps_winners_apart: bool,
}

struct Standing<'a> {
    round: &'a Round,
    removed: &'a HashSet<PersonNumber>,
    /// The rounds whose winners cannot win this one too.
    rivals: Vec<(&'a Round, &'a Awards)>,
}

impl Ledger<'_> {
    fn enter(&mut self, happening: Happening) {
        match happening {
            Happening::Decided(round) => self.decide(self.index_of(round)),
            Happening::Attendance { round, person, is_absent } => {
                self.change(self.index_of(round), |awards, seats| {
                    let Some(seat) = seats.round.seats.of(person) else { return };
                    if is_absent {
                        awards.mark_absent(seat);
                    } else {
                        awards.mark_present(seat, seats);
                    }
                    seats.pass_on(awards);
                });
            }
            Happening::Removal { person, is_removed: true } => _ = self.removed.insert(person),
            Happening::Removal { person, is_removed: false } => {
                self.removed.remove(&person);
                for at in
                    (0..self.rounds.len()).filter(|&at| self.rounds[at].seats.of(person).is_some())
                {
                    self.change(at, |awards, seats| seats.pass_on(awards));
                }
            }
            Happening::Imported => self.keeps_winners_apart = true,
        }
        // Whoever lost a prize in one round may now take one that was left over in another. Nobody
        // there moves for it, under either rule, since nothing has happened in that round.
        for at in 0..self.rounds.len() {
            if self.awards[at].as_ref().is_some_and(Awards::has_vacancy) {
                self.change(at, |awards, seats| awards.fill_vacancies(seats));
            }
        }
    }

    fn decide(&mut self, at: usize) {
        let round = &self.rounds[at];
        let Ok(ranking) = round.ranking() else { return };
        let prizes = if round.has_own_prizes() { &round.terms.prizes[..] } else { &[] };
        self.awards[at] = Some(Awards::new(ranking.all(), prizes));
        self.change(at, |awards, seats| seats.pass_on(awards));

        // A tie-break puts the tied in order in every round behind it.
        let Some(tie) = round.rules.tie else { return };
        let parent = &self.rounds[self.index_of(tie.parent)];
        let sharing = parent.ranking().map_or(&[][..], |ranking| ranking.sharing(tie.place));
        let tied: Vec<PersonNumber> =
            sharing.iter().map(|row| parent.seats[row.seat].person).collect();
        let mut behind = Some(tie.parent);
        while let Some(at) = behind.map(|id| self.index_of(id)) {
            self.change(at, |awards, seats| {
                let result = |seat: usize| {
                    let played = round.seats.of(seats.round.seats[seat].person)?;
                    Some((ranking.placing(played).place, ranking.row(played)))
                };
                let tied = tied.iter().filter_map(|&person| seats.round.seats.of(person)).collect();
                awards.break_tie(tied, result, seats);
                seats.pass_on(awards);
            });
            behind = self.rounds[at].rules.tie.map(|tie| tie.parent);
        }
    }

    fn change(&mut self, at: usize, change: impl FnOnce(&mut Awards, &Standing)) {
        let Some(mut awards) = self.awards[at].take() else { return };
        let is_rival = |other: usize| {
            self.keeps_winners_apart
                && self.rounds[at.max(other)].rules.players == Players::ExceptWinners
        };
        let rival = |other: usize| Some((&self.rounds[other], self.awards[other].as_ref()?));
        let rivals =
            (0..self.rounds.len()).filter(|&other| is_rival(other)).filter_map(rival).collect();
        change(&mut awards, &Standing { round: &self.rounds[at], removed: &self.removed, rivals });
        self.awards[at] = Some(awards);
    }

    fn index_of(&self, id: DrawId) -> usize {
        self.rounds
            .iter()
            .rposition(|round| round.id() == id)
            .expect("the history names no deleted round")
    }
}

impl Seats for Standing<'_> {
    fn keeps(&self, seat: usize) -> bool {
        self.removed.contains(&self.round.seats[seat].person)
    }

    fn may_gain(&self, seat: usize) -> bool {
        let person = self.round.seats[seat].person;
        let has_won = |(round, awards): &(&Round, &Awards)| {
            // A prize from an earlier round would stop an absent winner from taking theirs back.
            let is_later = round.rules.number > self.round.rules.number;
            let has_claim = |seat| awards.holds(seat) || is_later && awards.gave_up(seat);
            round.seats.of(person).is_some_and(has_claim)
        };
        !self.keeps(seat) && !self.rivals.iter().any(has_won)
    }
}

impl Standing<'_> {
    /// Gives out what is free, by the round's own rule.
    fn pass_on(&self, awards: &mut Awards) {
        match self.round.rules.absence {
            Absence::Replace => awards.fill_vacancies(self),
            Absence::MoveUp => awards.move_up(self),
        }
    }
}
