//! The chance of each total score.

use gunbai_chance::{Cause, Objective, Outcome, SolveError, Solver};
use gunbai_game::{Play, Ratio};

use crate::chance::{LEAST_CUT, checked_cut};
use crate::error::{Advice, Error};
use crate::evaluate::single_position;
use crate::question::{Ask, Case, Question, position_or_start};

const DEFAULT_CUT: f64 = 1e-9;
/// How often the cut is squared, while what it leaves out could change a percentile.
const RETRIES: usize = 2;

/// Asks for a [`Distribution`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Distribute {
    /// A position, such as `roll(4)`; `None` for the game's `start`.
    pub position: Option<String>,
    /// What it means to have no move.
    pub play: Play,
    /// Whether the player to move wants the mean small, and the opponent wants it large.
    pub minimise: bool,
    /// Where totals have no bound, they are listed until less than this chance is left: by default
    /// 1e-9. A game with decisions is explored whole unless it is given.
    pub cut: Option<f64>,
    /// Shares from 0 to 1, whose quantiles are to be exact even if that takes a smaller cut.
    pub quantiles: Vec<Ratio>,
}

/// Of the total score of the player to move, less the opponent's, under the best strategy for its
/// mean. The chances and the three remainders add up to exactly 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Distribution {
    /// As the rules write it.
    pub position: String,
    /// Ascending. There is at least one.
    pub outcomes: Vec<Outcome>,
    /// The chance of a total below all that are listed.
    pub below: Ratio,
    /// The chance of a total above all that are listed.
    pub above: Ratio,
    /// The chance of the play that was not followed to its end, and could have any total. Each
    /// listed chance may be too low by this much.
    pub unplaced: Ratio,
    /// Whether anyone has a decision to make.
    pub has_decisions: bool,
    /// Whether the decisions are only the best within the positions that were explored.
    pub is_strategy_partial: bool,
}

/// The least total whose chance of it or less reaches some share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantile<'a> {
    /// Whatever the remainders hold.
    Exact(&'a Ratio),
    /// The unplaced chance could make it lower.
    About(&'a Ratio),
    /// It lies below all that are listed.
    Below,
    /// It lies above all that are listed.
    Above,
}

impl Distribute {
    /// In normal play, with the player to move making the mean large.
    pub fn new(position: Option<&str>) -> Self {
        let position = position.map(Into::into);
        Self { position, play: Play::Normal, minimise: false, cut: None, quantiles: Vec::new() }
    }
}

impl Question for Distribute {
    type Answer = Distribution;
}

impl Ask<Distribution> for Distribute {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        position_or_start(self.position.as_deref())
    }

    fn play(&self) -> Play {
        self.play
    }

    fn counts_scores(&self) -> bool {
        true
    }

    fn answer(&self, Case { solver, query, budget, .. }: Case) -> Result<Distribution, Error> {
        let game = solver.game_mut();
        let start = single_position(game, query)?;
        let objective = Objective::EXPECTATION.minimised(self.minimise).in_play(self.play);
        let inner = self.quantiles.iter().filter(|share| !share.is_int());
        let margins =
            inner.clone().map(|share| (Ratio::ONE - share).min(share.clone()).to_f64_fast() / 2.0);
        let mut cut = margins.fold(checked_cut(self.cut.unwrap_or(DEFAULT_CUT))?, f64::min);
        for retries_left in (0..=RETRIES).rev() {
            let mut solver = Solver::new(&mut *game, objective, [&start], budget.clone())?;
            let found =
                self.list(&mut solver, &start, cut).map_err(|error| self.explained(error))?;
            let is_sure = |share| matches!(found.quantile(share), Quantile::Exact(_));
            if found.outcomes.is_empty() {
                break;
            } else if retries_left == 0 || inner.clone().all(is_sure) {
                return Ok(found);
            }
            cut = (cut * cut).max(LEAST_CUT);
        }
        Err(Error::new("no play that was followed has ended"))
    }
}

impl Distribute {
    fn list(
        &self,
        solver: &mut Solver,
        start: &[i64],
        cut: f64,
    ) -> Result<Distribution, SolveError> {
        // Half is left for the scores that are not listed.
        let left_out = solver.cut_short(cut / 2.0, self.cut.is_some())?;
        let cut = Ratio::simplest_from_f64(cut.max(2.0 * left_out.unwrap_or(0.0)));
        let gunbai_chance::Distribution { outcomes, below, above, unplaced, .. } =
            solver.distribution(&cut.expect("it is finite"))?;
        let (position, has_decisions) = (solver.game().describe(start), solver.has_decisions());
        let is_strategy_partial = has_decisions && left_out.is_some();
        Ok(Distribution {
            position,
            outcomes,
            below,
            above,
            unplaced,
            has_decisions,
            is_strategy_partial,
        })
    }

    fn explained(&self, error: SolveError) -> Error {
        use gunbai_game::Error::{Limit, Overflow};
        let advice = match error.cause {
            Cause::Game(Limit(_) | Overflow(_)) if self.cut.is_none() && !error.play.is_empty() => {
                Some(Advice::TryCut)
            }
            Cause::Game(Limit(_) | Overflow(_)) => Some(Advice::LargerCut),
            _ => None,
        };
        Error::from(error).with_advice(advice)
    }
}

impl Distribution {
    /// The chance of all that is not listed.
    pub fn remainder(&self) -> Ratio {
        &self.below + &self.above + &self.unplaced
    }

    /// For a share from 0 to 1.
    pub fn quantile(&self, share: &Ratio) -> Quantile<'_> {
        let at = self.outcomes.partition_point(|outcome| outcome.at_most < *share);
        let before = at.checked_sub(1).map_or(&self.below, |last| &self.outcomes[last].at_most);
        match self.outcomes.get(at) {
            _ if !self.below.is_zero() && self.below >= *share => Quantile::Below,
            None => Quantile::Above,
            Some(found) if self.unplaced.is_zero() || before + &self.unplaced < *share => {
                Quantile::Exact(&found.score)
            }
            Some(found) => Quantile::About(&found.score),
        }
    }

    /// The chance of the outcome at this index or more, without what is unplaced.
    pub fn at_least(&self, index: usize) -> Ratio {
        let less = index.checked_sub(1).map_or(&self.below, |last| &self.outcomes[last].at_most);
        if self.unplaced.is_zero() { Ratio::ONE - less } else { Ratio::ONE - less - &self.unplaced }
    }

    /// `None` if there is a remainder.
    pub fn exact_mean(&self) -> Option<Ratio> {
        let terms = self.outcomes.iter().map(|outcome| &outcome.score * &outcome.chance);
        self.remainder().is_zero().then(|| terms.fold(Ratio::ZERO, |sum, term| sum + term))
    }

    /// The mean and the standard deviation of what is listed, in floating point.
    pub fn moments(&self) -> (f64, f64) {
        // Measured from the median, large totals that lie close together keep their digits.
        let half = Ratio::ONE / Ratio::from(2);
        let middle = self.outcomes.iter().find(|outcome| outcome.at_most >= half);
        let middle = &middle.unwrap_or(&self.outcomes[0]).score;
        let moment = |power| -> f64 {
            let term = |outcome: &Outcome| {
                (&outcome.score - middle).to_f64().value().powi(power)
                    * outcome.chance.to_f64().value()
            };
            self.outcomes.iter().map(term).sum()
        };
        let (shift, square) = (moment(1) / moment(0), moment(2) / moment(0));
        (middle.to_f64().value() + shift, (square - shift * shift).max(0.0).sqrt())
    }
}
