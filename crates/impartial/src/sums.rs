//! A game whose positions are whole sums of another game's, for when their values do not add.

use std::ops::Range;

use gunbai_game::{Budget, Ending, Error, Game, Interner, Limit, Offer, Turn};

use crate::error::Cause;

/// A message shows no more parts of a sum than this.
const SHOWN_PARTS: usize = 8;

/// Numbers for parts and for sums, and what each part offers.
pub struct Sums {
    part_numbers: Interner,
    parts: Vec<Part>,
    /// A sum is its parts' numbers in ascending order, without those that offer nothing.
    sum_numbers: Interner,
    options: Vec<PartOption>,
    targets: Vec<i64>,
    offer: Offer,
    pub budget: Budget,
}

#[derive(Clone)]
enum Part {
    /// It offers nothing.
    Idle,
    Unseen,
    Ends(Ending),
    /// Its options are listed only when a sum that holds it goes on.
    Plays(Option<Range<usize>>),
}

struct PartOption {
    turn: Turn,
    ending: Option<Ending>,
    target: Range<usize>,
}

/// The game of sums. Its positions are the numbers that [`Sums::number`] gives.
pub struct SumGame<'a> {
    pub sums: &'a mut Sums,
    pub game: &'a mut dyn Game,
}

impl Sums {
    pub fn new(width: usize, budget: Budget) -> Self {
        let (part_numbers, parts, sum_numbers, options, targets) = Default::default();
        Self {
            part_numbers,
            parts,
            sum_numbers,
            options,
            targets,
            offer: Offer::new(width),
            budget,
        }
    }

    /// The number of the sum of `positions`, which stand end to end.
    pub fn number(&mut self, game: &mut dyn Game, positions: &[i64]) -> Result<i64, Error> {
        let mut parts = Vec::new();
        self.number_parts(game, positions, &mut parts)?;
        Ok(self.number_sum(&mut parts)?)
    }

    fn number_sum(&mut self, parts: &mut [i64]) -> Result<i64, Limit> {
        parts.sort();
        Ok(self.sum_numbers.number(parts, &self.budget)? as i64)
    }

    fn number_parts(
        &mut self,
        game: &mut dyn Game,
        positions: &[i64],
        numbers: &mut Vec<i64>,
    ) -> Result<(), Error> {
        for position in positions.chunks(game.width()) {
            let number = self.part_numbers.number(position, &self.budget)?;
            if number == self.parts.len() {
                self.parts.push(Part::Unseen);
            }
            if let Part::Unseen = self.parts[number] {
                self.budget.hold_states(self.budget.states().max(number as u64 + 1))?;
                self.offer.clear();
                game.expand(position, &mut self.offer)?;
                self.parts[number] = match (self.offer.ending(), self.offer.branches().next()) {
                    (Some(ending), _) => Part::Ends(ending),
                    (None, Some(_)) => Part::Plays(None),
                    (None, None) => Part::Idle,
                };
            }
            if !matches!(self.parts[number], Part::Idle) {
                numbers.push(number as i64);
            }
        }
        Ok(())
    }

    fn options_of(&mut self, game: &mut dyn Game, part: usize) -> Result<Range<usize>, Error> {
        if let Part::Plays(Some(options)) = &self.parts[part] {
            return Ok(options.clone());
        }
        let mut offer = Offer::new(game.width());
        game.expand(self.part_numbers.list(part), &mut offer)?;
        let (first, mut positions, mut numbers) = (self.options.len(), Vec::new(), Vec::new());
        for branch in offer.branches() {
            if branch.probability().is_some() {
                return Err(Error::Rules(Cause::Chance { line: branch.line() }.into()));
            }
            for index in 0..branch.count() {
                self.budget.check()?;
                branch.target(index, &mut positions);
                self.number_parts(game, &positions, &mut numbers)?;
                let target = self.targets.len()..self.targets.len() + numbers.len();
                self.targets.append(&mut numbers);
                self.options.push(PartOption {
                    turn: branch.turn(),
                    ending: branch.ending(),
                    target,
                });
            }
        }
        self.parts[part] = Part::Plays(Some(first..self.options.len()));
        Ok(first..self.options.len())
    }
}

impl SumGame<'_> {
    fn ending_of(&self, parts: &[i64]) -> Result<Option<Ending>, Error> {
        let mut endings = parts.iter().filter_map(|&part| match self.sums.parts[part as usize] {
            Part::Ends(ending) => Some((part, ending)),
            _ => None,
        });
        let Some((part, ending)) = endings.next() else { return Ok(None) };
        match endings.find(|&(_, other)| other != ending) {
            None => Ok(Some(ending)),
            Some((rival, other)) => {
                let cause = Cause::EndsTwice {
                    parts: [self.name(part), self.name(rival)],
                    endings: [ending, other],
                };
                Err(Error::Rules(cause.into()))
            }
        }
    }

    fn name(&self, part: i64) -> String {
        self.game.describe(self.sums.part_numbers.list(part as usize))
    }
}

impl Game for SumGame<'_> {
    fn width(&self) -> usize {
        1
    }

    fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
        let parts = self.sums.sum_numbers.list(position[0] as usize).to_vec();
        if let Some(ending) = self.ending_of(&parts)? {
            offer.end(ending);
            return Ok(());
        }
        let mut next = Vec::new();
        // Equal parts offer equal sums.
        for at in (0..parts.len()).filter(|&at| at == 0 || parts[at] != parts[at - 1]) {
            for option in self.sums.options_of(self.game, parts[at] as usize)? {
                let PartOption { turn, ending, ref target } = self.sums.options[option];
                if let Some(ending) = ending {
                    offer.add_final_choice(ending);
                    continue;
                }
                self.sums.budget.check()?;
                next.clear();
                next.extend(parts[..at].iter().chain(&parts[at + 1..]));
                next.extend(&self.sums.targets[target.clone()]);
                let next = [self.sums.number_sum(&mut next)?];
                match turn {
                    Turn::Passes => offer.add_move(&next),
                    Turn::Stays => offer.add_choice(&next),
                }
            }
        }
        Ok(())
    }

    fn describe(&self, position: &[i64]) -> String {
        let parts = self.sums.sum_numbers.list(position[0] as usize);
        let position = |&part: &i64| self.sums.part_numbers.list(part as usize).to_vec();
        let shown: Vec<_> = parts.iter().take(SHOWN_PARTS).map(position).collect();
        self.game.describe_sum(&shown) + if parts.len() > SHOWN_PARTS { " + …" } else { "" }
    }
}
