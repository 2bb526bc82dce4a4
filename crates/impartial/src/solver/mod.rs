mod far;
mod first_win;
mod moves;
mod values;

use std::cmp::Reverse;
use std::ops::Range;

use gunbai_game::kernel::Arithmetic;
use gunbai_game::record::Entry;
use gunbai_game::{Budget, Game, Grid, HeapRule, Limit, Offer, Play, saturating_size};

use crate::acyclic::{self, Rule, Tiered};
use crate::error::{Irregularity, Kind, SolveError};
use crate::far::{Periods, Quantity};
use crate::outcomes::Outcomes;
use crate::recognised::{Family, Recognised};
use crate::stop::Stop;
use crate::value::{Table, Winner};

/// How far to look for a period that no answer needs, if a game has few ways to split.
const PERIOD_SEARCH: u64 = 1 << 14;
/// Enough to find a small part of a sum.
const SAMPLED_PARTS: usize = 256;

/// The search that stops at a winning move.
#[derive(Default)]
struct FirstWin {
    search: Option<Tiered>,
    /// It has met a cycle, a sum or a long range, so the full searches take over for good.
    has_given_up: bool,
}

/// Answers questions about one game, and remembers what it has solved.
///
/// The method follows from the positions that are reached. An acyclic game of plain moves in normal
/// play gets Grundy values, and its sums are xors. Anything else gets win, loss or draw, with a sum
/// searched as one position, which can be a far larger search. A compiled game on heaps is
/// recognised, and goes to [`Heaps`](crate::Heaps). One whose moves are bounded gets a proved period,
/// by which a position of any size is solved.
///
/// A question is a sum: a list of positions, of which the player to move picks one to play in. The
/// methods panic if a position's length is not the game's width.
pub struct Solver<G> {
    game: G,
    play: Play,
    budget: Budget,
    grundy: Option<Tiered>,
    /// A second Grundy search, which stops at the first `win`. It tells whether a position can reach
    /// one, which the values in `grundy` do not show.
    search_for_wins: Option<Tiered>,
    first_win: FirstWin,
    recognised: Recognised,
    periods: Periods,
    outcomes: Option<Outcomes>,
    /// Why the last search gave no Grundy values.
    irregularity: Option<Irregularity>,
    /// The last irregularity that ended a Grundy search. While this is set, `who_wins` goes straight to
    /// the search for winners, unless it is given a sum.
    given_up: Option<Irregularity>,
    /// Whether `grundy` has once been emptied to make room for the search for winners.
    has_freed_values: bool,
}

impl<G: Game> Solver<G> {
    /// A solver that knows nothing yet.
    pub fn new(game: G, play: Play, budget: Budget) -> Self {
        Self {
            game,
            play,
            budget,
            grundy: None,
            search_for_wins: None,
            first_win: FirstWin::default(),
            recognised: Recognised::default(),
            periods: Periods::new(play),
            outcomes: None,
            irregularity: None,
            given_up: None,
            has_freed_values: false,
        }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game. If its rules change, call [`Solver::forget`].
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// Drops all that was solved.
    pub fn forget(&mut self) {
        (self.grundy, self.outcomes, self.given_up) = (None, None, None);
        (self.search_for_wins, self.recognised, self.has_freed_values) = Default::default();
        [Arithmetic::Grundy, Arithmetic::Winner]
            .into_iter()
            .for_each(|kind| self.game.forget(kind));
        (self.periods, self.first_win) = (Periods::new(self.play), FirstWin::default());
    }

    /// Replaces the budget, and keeps what was solved, even if a limit cut that short.
    pub fn set_budget(&mut self, budget: Budget) {
        self.grundy
            .iter_mut()
            .chain(&mut self.first_win.search)
            .for_each(|search| search.set_budget(&budget));
        self.search_for_wins.iter_mut().for_each(|search| search.set_budget(&budget));
        self.outcomes.iter_mut().for_each(|outcomes| outcomes.set_budget(&budget));
        self.recognised.set_budget(&budget);
        self.budget = budget;
    }

    fn search_grid(&mut self, grid: &Grid) -> Result<Table, SolveError> {
        let width = self.game.width();
        assert_eq!(grid.first().len(), width, "a position must have the game's width");
        self.budget.hold_states(grid.count())?;
        self.budget.make_room(saturating_size(grid.count()).saturating_mul(8))?;
        let locate = |index, position: &mut Vec<i64>| {
            position.resize(width, 0);
            grid.locate(index, position);
        };
        if let Some(values) = self.table_of_heaps(grid)? {
            self.irregularity = None;
            return Ok(Table::Grundy(values));
        }
        if self.starts_far(grid) {
            return self.search_sums(grid.count(), &locate);
        }
        let mut position = Vec::new();
        let values: Option<Vec<u32>> = self.try_grundy(|search, game| {
            let value = |index| {
                locate(index, &mut position);
                search.value(game, &position)
            };
            (0..grid.count()).map(value).collect()
        })?;
        Ok(match values {
            Some(values) if self.irregularity.is_none() => Table::Grundy(values),
            Some(values) => Table::Winners(values.into_iter().map(Winner::from_grundy).collect()),
            None => Table::Winners(self.winners(grid.count(), &locate)?),
        })
    }

    /// The values of `count` sums, which need not lie side by side. `sum` writes the parts of one.
    fn search_sums(
        &mut self,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
    ) -> Result<Table, SolveError> {
        let (mut values, mut words, mut has_met_win) = (Vec::new(), Vec::new(), false);
        for index in 0..count {
            self.budget.check()?;
            sum(index, &mut words);
            let parts: Vec<&[i64]> = words.chunks(self.game.width()).collect();
            let Some(value) = self.grundy_of_sum(&parts)? else {
                let mut near = Vec::new();
                for index in 0..count {
                    sum(index, &mut words);
                    near.push(self.near_position(&words));
                }
                return Ok(Table::Winners(
                    self.winners(count, &|at, sum| near[at as usize].clone_into(sum))?,
                ));
            };
            has_met_win |= self.irregularity.is_some();
            values.push(value);
        }
        Ok(match has_met_win {
            true => Table::Winners(values.into_iter().map(Winner::from_grundy).collect()),
            false => Table::Grundy(values),
        })
    }

    fn grundy_of_sum(&mut self, parts: &[impl AsRef<[i64]>]) -> Result<Option<u32>, SolveError> {
        let width = self.game.width();
        assert!(
            parts.iter().all(|part| part.as_ref().len() == width),
            "a position must have the game's width"
        );
        let (heaps, mut others) = self.split_off_heaps(parts.iter().map(AsRef::as_ref));
        if others.is_empty() && !parts.is_empty() {
            self.irregularity = None;
            return Ok(Some(self.add_heaps(0, &heaps)?));
        }
        if parts.len() == 1 && self.given_up.is_some() {
            self.irregularity = self.given_up;
            return Ok(None);
        }
        let near = match self.near_parts(&others) {
            Ok(near) => near,
            Err(reason) => {
                self.irregularity = Some(reason);
                return Ok(None);
            }
        };
        if let Some(near) = &near {
            others = near.chunks(width).collect();
        }
        let mut offer = Offer::new(width);
        let value = self.try_grundy(|search, game| {
            // A part that has ended leaves the others unplayed, however large they are.
            let ended = others.iter().find(|part| {
                offer.clear();
                parts.len() > 1 && game.expand(part, &mut offer).is_ok() && offer.ending().is_some()
            });
            if let Some((Entry::End(ending), header)) = ended.and(offer.entries().next()) {
                return Err(Stop::irregular(Kind::Ending(ending), header.line()));
            }
            xor_largest_first(search, game, &mut others)
        })?;
        Ok(value.map(|value| self.add_heaps(value, &heaps)).transpose()?)
    }

    /// The value of a sum that an earlier Grundy search has covered.
    fn known_grundy(&mut self, parts: &[i64]) -> Result<u32, SolveError> {
        let (heaps, others) = self.split_off_heaps(parts.chunks(self.game.width()));
        let (mut near, width) = (others.concat(), self.game.width());
        near.chunks_mut(width).for_each(|part| self.periods.fold_known(Quantity::Grundy, part));
        let value = self.try_grundy(|search, game| xor(search, game, near.chunks(width)))?;
        Ok(self.add_heaps(value.expect("every option of a solved position is solved"), &heaps)?)
    }

    /// The family of a position that is to be solved as a heap.
    fn as_heap(&mut self, position: &[i64]) -> Option<&mut Family> {
        (self.play == Play::Normal).then_some(())?;
        self.recognised.worthwhile(&self.game, position, &self.budget)
    }

    /// The parts that are heaps, and the others.
    fn split_off_heaps<'a>(
        &mut self,
        parts: impl Iterator<Item = &'a [i64]>,
    ) -> (Vec<&'a [i64]>, Vec<&'a [i64]>) {
        parts.partition(|part| self.as_heap(part).is_some())
    }

    fn add_heaps(&mut self, value: u32, heaps: &[&[i64]]) -> Result<u32, Limit> {
        heaps.iter().try_fold(value, |sum, heap| {
            Ok(acyclic::add(sum, self.as_heap(heap).expect("it is a heap").value_at(heap)?))
        })
    }

    /// The family of a table that is to be solved as heaps, and those heaps.
    fn as_heaps(&mut self, grid: &Grid) -> Option<(&mut Family, Range<u64>)> {
        (self.play == Play::Normal).then_some(())?;
        let family = self.recognised.family(&self.game, grid.first(), &self.budget)?;
        let (first, count) = (grid.first()[family.index].cast_unsigned(), grid.count());
        (grid.sizes()[family.index] == count && !family.is_sparse(first + count, count))
            .then_some((family, first..first + count))
    }

    fn table_of_heaps(&mut self, grid: &Grid) -> Result<Option<Vec<u32>>, Limit> {
        let Some((family, heaps)) = self.as_heaps(grid) else { return Ok(None) };
        // The largest first, so that the table grows in long strides.
        let mut values =
            heaps.rev().map(|heap| family.value(heap)).collect::<Result<Vec<_>, _>>()?;
        values.reverse();
        Ok(Some(values))
    }

    /// `None` if the game turns out to have no Grundy values.
    fn try_grundy<T>(
        &mut self,
        question: impl FnOnce(&mut Tiered, &mut dyn Game) -> Result<T, Stop>,
    ) -> Result<Option<T>, SolveError> {
        if self.play == Play::Misere {
            self.irregularity = Some(Irregularity { kind: Kind::Misere, line: None });
            return Ok(None);
        }
        let start = || Tiered::new(self.game.width(), Rule::Grundy, true, self.budget.clone());
        let search = self.grundy.get_or_insert_with(start);
        let answer = question(search, &mut self.game);
        self.irregularity = search.first_win();
        match answer {
            Ok(answer) => Ok(Some(answer)),
            Err(Stop::Failed(error)) => Err(SolveError { forced_by: self.irregularity, ..*error }),
            Err(Stop::Large) => unreachable!("a tiered search goes on"),
            Err(Stop::Irregular(irregularity)) => {
                (self.irregularity, self.given_up) = (Some(irregularity), Some(irregularity));
                // The larger search may need the memory. Where questions keep coming, the values
                // are worth more.
                if !std::mem::replace(&mut self.has_freed_values, true) {
                    search.forget_values(&mut self.game);
                }
                Ok(None)
            }
        }
    }

    fn winner(&mut self, parts: &[i64]) -> Result<Winner, SolveError> {
        let near = self.near_position(parts);
        Ok(self.winners(1, &|_, sum| near.clone_into(sum))?[0])
    }

    fn winners(
        &mut self,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
    ) -> Result<Vec<Winner>, SolveError> {
        let start = || Outcomes::new(self.game.width(), self.play, self.budget.clone());
        let winners = self.outcomes.get_or_insert_with(start).winners(&mut self.game, count, sum);
        winners.map_err(|error| SolveError { forced_by: self.irregularity, ..error })
    }
}

fn period_search(rule: &HeapRule) -> u64 {
    PERIOD_SEARCH / (1 + rule.leaving_two.len() as u64 / 4)
}

/// The part in the highest row tends to need most of the others, and solves each row in one sweep.
/// Solving a small part first shows which way the rows run.
fn xor_largest_first(
    search: &mut Tiered,
    game: &mut dyn Game,
    parts: &mut Vec<&[i64]>,
) -> Result<u32, Stop> {
    let size = |part: &[i64]| part.iter().fold(0, |size: i64, &word| size.saturating_add(word));
    if parts.len() > 1 {
        let mut sample: Vec<&[i64]> =
            parts.iter().copied().step_by(parts.len().div_ceil(SAMPLED_PARTS)).collect();
        sample.sort_by_key(|part| size(part));
        search.value(game, sample[sample.len() / 16])?;
    }
    let axis = search.search.axis();
    let height = |part: &&[i64]| {
        let along = axis.map_or(0, |axis| part[axis]);
        (size(part).saturating_sub(along), along)
    };
    if let Some(highest) = parts.iter().copied().max_by_key(height) {
        search.value(game, highest)?;
    }
    let mut sum = 0;
    parts.retain(|part| {
        search.search.known(part).map(|value| sum = acyclic::add(sum, value)).is_none()
    });
    parts.sort_by_cached_key(|part| Reverse(height(part)));
    Ok(acyclic::add(sum, xor(search, game, parts.iter().copied())?))
}

fn xor<'a>(
    search: &mut Tiered,
    game: &mut dyn Game,
    mut parts: impl Iterator<Item = &'a [i64]>,
) -> Result<u32, Stop> {
    parts.try_fold(0, |sum, part| Ok(acyclic::add(sum, search.value(game, part)?)))
}
