//! Who holds each prize: the evening's history, gone through again from its start.

use gunbai_evening::person::PersonNumber;
use gunbai_evening::wire::{Absence, Players};

use super::{Happening, Model, Round, Standing};
use crate::act::RoundId;

pub struct Awards<'a> {
    pub model: &'a Model,
    /// One for each round or tie-break that is done. Rounds are decided earliest first.
    sheets: Vec<Sheet<'a>>,
    removed: Vec<PersonNumber>,
}

pub struct Sheet<'a> {
    round: &'a Round,
    /// With the tie-breaks applied.
    pub order: Vec<Standing>,
    /// Every single prize, best first.
    prizes: Vec<Prize>,
    /// Each with the index of the prize that they gave up.
    absent: Vec<(PersonNumber, Option<usize>)>,
}

struct Prize {
    kind: usize,
    holder: Option<PersonNumber>,
}

impl Model {
    pub fn awards(&self) -> Awards<'_> {
        let mut history = Vec::new();
        for &happening in &self.history {
            let undone = match happening {
                Happening::Returned(round, person) => Some(Happening::Left(round, person)),
                Happening::Restored(person) => Some(Happening::Removed(person)),
                _ => None,
            };
            if history.pop_if(|last| Some(*last) == undone).is_none() {
                history.push(happening);
            }
        }
        let mut awards = Awards { model: self, sheets: Vec::new(), removed: Vec::new() };
        for happening in history {
            awards.follow(happening);
            (0..awards.sheets.len()).for_each(|at| awards.fill_vacancies(at));
        }
        awards
    }
}

/// Whether nobody may hold a prize in both.
pub fn are_rivals(a: &Round, b: &Round) -> bool {
    a.id != b.id && (if a.id > b.id { a } else { b }).players == Players::ExceptWinners
}

impl<'a> Awards<'a> {
    pub fn sheet(&self, round: RoundId) -> &Sheet<'a> {
        &self.sheets[self.index(round)]
    }

    pub fn reserves(&self, round: RoundId) -> Vec<PersonNumber> {
        let sheet = self.sheet(round);
        let waits = |&person: &_| sheet.prize_of(person).is_none() && self.may_gain(sheet, person);
        sheet.people().filter(|_| !sheet.prizes.is_empty()).filter(waits).collect()
    }

    pub fn is_winner(&self, person: PersonNumber) -> bool {
        let mut rounds = self.sheets.iter().filter(|sheet| sheet.round.tie_of.is_none());
        rounds.any(|sheet| self.has_won(sheet.round.id, person))
    }

    pub fn has_won(&self, round: RoundId, person: PersonNumber) -> bool {
        let sheet = self.sheet(round);
        if self.model.rounds.iter().any(|round| !round.prizes.is_empty()) {
            return sheet.prize_of(person).is_some();
        }
        let present = || sheet.order.iter().filter(|row| !sheet.is_absent(row.person));
        let Some(best) = present().next() else { return false };
        let all_came_first = present().count() > 1 && present().all(|row| row.place == best.place);
        let came_first = present().any(|row| row.person == person && row.place == best.place);
        came_first && !all_came_first && sheet.round.teams.is_none()
    }

    fn index(&self, round: RoundId) -> usize {
        self.sheets.iter().position(|sheet| sheet.round.id == round).unwrap()
    }

    fn may_gain(&self, sheet: &Sheet, person: PersonNumber) -> bool {
        let wins_in_rival = |other: &Sheet| {
            let left_a_prize = other.absent.iter().any(|a| a.0 == person && a.1.is_some());
            let may_return = other.round.id > sheet.round.id && left_a_prize;
            are_rivals(sheet.round, other.round) && (other.prize_of(person).is_some() || may_return)
        };
        !self.removed.contains(&person)
            && !sheet.is_absent(person)
            && (sheet.prize_of(person).is_some() || !self.sheets.iter().any(wins_in_rival))
    }

    fn follow(&mut self, happening: Happening) {
        match happening {
            Happening::Decided(round) => self.decide(self.model.round(round)),
            Happening::Left(round, person) => {
                let at = self.index(round);
                let sheet = &mut self.sheets[at];
                let given_up = sheet.prize_of(person);
                sheet.absent.push((person, given_up));
                if let Some(prize) = given_up {
                    sheet.prizes[prize].holder = None;
                }
                self.move_up(at);
            }
            Happening::Returned(round, person) => {
                let at = self.index(round);
                let absent = &mut self.sheets[at].absent;
                let (_, given_up) =
                    absent.remove(absent.iter().position(|a| a.0 == person).unwrap());
                if let Some(prize) = given_up {
                    self.take_back(at, person, prize);
                }
                self.move_up(at);
                // Whoever made way is offered what is vacant here before what is vacant elsewhere.
                self.fill_vacancies(at);
            }
            Happening::Removed(person) => self.removed.push(person),
            Happening::Restored(person) => {
                self.removed.retain(|&other| other != person);
                // If two rival rounds have a prize for them, they get the earlier one's.
                for at in 0..self.sheets.len() {
                    if self.sheets[at].round.seat_of(person).is_some() {
                        self.move_up(at);
                        self.fill_vacancies(at);
                    }
                }
            }
        }
    }

    fn decide(&mut self, round: &'a Round) {
        let kinds = round.prizes.iter().enumerate();
        let copies = |(kind, &count)| (0..count).map(move |_| Prize { kind, holder: None });
        let (order, prizes) = (round.drawn.clone(), kinds.flat_map(copies).collect());
        self.sheets.push(Sheet { round, order, prizes, absent: Vec::new() });
        let Some((behind, place)) = round.tie_of else {
            return self.deal(self.sheets.len() - 1, |_| true);
        };

        let tied = self.model.round(behind).sharing(place);
        let mut at = self.index(behind);
        self.sheets[at].reorder(&tied, &round.drawn);
        while let Some((behind, _)) = self.sheets[at].round.tie_of {
            at = self.index(behind);
            self.sheets[at].reorder(&tied, &round.drawn);
        }
        match self.sheets[at].round.absence {
            Absence::Replace => self.deal(at, |person| person.is_some_and(|p| tied.contains(&p))),
            Absence::MoveUp => self.move_up(at),
        }
    }

    fn take_back(&mut self, at: usize, person: PersonNumber, prize: usize) {
        let sheet = &self.sheets[at];
        let yields =
            |holder| sheet.row(holder) > sheet.row(person) && !self.removed.contains(&holder);
        if sheet.round.absence == Absence::Replace
            && self.may_gain(sheet, person)
            && sheet.prizes[prize].holder.is_none_or(yields)
        {
            self.sheets[at].prizes[prize].holder = Some(person);
        }
    }

    fn move_up(&mut self, at: usize) {
        if self.sheets[at].round.absence == Absence::MoveUp {
            self.deal(at, |_| true);
        }
    }

    /// Takes in the prizes of the chosen, and deals them to the chosen in order. `None` stands for
    /// the holder of a vacant prize. A removed person's prize stays where it is.
    fn deal(&mut self, at: usize, is_chosen: impl Fn(Option<PersonNumber>) -> bool) {
        let sheet = &self.sheets[at];
        let takes = |&person: &_| is_chosen(Some(person)) && self.may_gain(sheet, person);
        let mut takers = sheet.people().filter(takes).collect::<Vec<_>>().into_iter();
        for prize in &mut self.sheets[at].prizes {
            if is_chosen(prize.holder) && !prize.holder.is_some_and(|p| self.removed.contains(&p)) {
                prize.holder = takers.next();
            }
        }
    }

    fn fill_vacancies(&mut self, at: usize) {
        for prize in 0..self.sheets[at].prizes.len() {
            if self.sheets[at].prizes[prize].holder.is_none() {
                let reserve = self.reserves(self.sheets[at].round.id).first().copied();
                self.sheets[at].prizes[prize].holder = reserve;
            }
        }
    }
}

impl Sheet<'_> {
    pub fn people(&self) -> impl Iterator<Item = PersonNumber> {
        self.order.iter().map(|row| row.person)
    }

    pub fn row(&self, person: PersonNumber) -> usize {
        self.people().position(|other| other == person).unwrap()
    }

    /// Each holder and the kind of their prize, best first.
    pub fn holders(&self) -> impl Iterator<Item = (PersonNumber, usize)> {
        self.prizes.iter().filter_map(|prize| Some((prize.holder?, prize.kind)))
    }

    pub fn kind_of(&self, person: PersonNumber) -> Option<usize> {
        self.prize_of(person).map(|prize| self.prizes[prize].kind)
    }

    /// Whether they hold something better than their row of the order would give.
    pub fn is_passed_down(&self, person: PersonNumber) -> bool {
        let own = self.prizes.get(self.row(person));
        self.kind_of(person).is_some_and(|kind| own.is_none_or(|own| kind < own.kind))
    }

    fn prize_of(&self, person: PersonNumber) -> Option<usize> {
        self.prizes.iter().position(|prize| prize.holder == Some(person))
    }

    fn is_absent(&self, person: PersonNumber) -> bool {
        self.absent.iter().any(|&(other, _)| other == person)
    }

    /// Whoever did not play the tie-break goes last among the tied.
    fn reorder(&mut self, tied: &[PersonNumber], played: &[Standing]) {
        let start = self.people().position(|person| tied.contains(&person)).unwrap();
        let has_played = |person| played.iter().any(|row| row.person == person);
        let others = self.people().filter(|&person| tied.contains(&person) && !has_played(person));
        let others = others.map(|person| Standing { person, place: played.len() + 1 });
        let rows: Vec<_> = played.iter().copied().chain(others).collect();
        for (offset, Standing { person, place }) in rows.into_iter().enumerate() {
            self.order[start + offset] = Standing { person, place: start + place };
        }
    }
}
