//! The chance of each total score.

use std::fmt;

use gunbai_chance::{
    Bounds, Cause, Decisions, Objective, Outcome, Precision, SolveError, Solver, Value,
};
use gunbai_game::{Budget, Limit, Play, Ratio};
use gunbai_rules::Instance;
use serde::{Deserialize, Serialize};

use crate::chance::{LEAST_CUT, checked_cut};
use crate::decimal::square_root;
use crate::error::{Advice, Error};
use crate::evaluate::single_position;
use crate::figure::Figure;
use crate::question::{Ask, Case, Question, position_or_start};
use crate::share::within;

const DEFAULT_CUT: f64 = 1e-9;
/// How often the cut is squared, while what it leaves out could change a percentile.
const RETRIES: usize = 2;
/// The one that [`Advice::LargerCut`] names.
const ADVISED_CUT: f64 = 1e-3;
/// For exploring the whole of a game whose list was cut short: about a million positions.
const WHOLE_GAME_STEPS: u64 = 100_000_000;
/// For the mean of such a game, whose fraction is often very long.
const MEAN_DIGITS: usize = 17;

/// Asks for a [`Distribution`].
#[derive(Clone, Debug)]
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
    /// Whether to find the [`Moments`] and the extremes too.
    pub with_moments: bool,
}

/// Of the total score of the player to move, less the opponent's, under the best strategy for its
/// mean. The chances and the three remainders add up to exactly 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Whether another strategy with the same mean gives another distribution.
    pub depends_on_ties: bool,
    /// `None` if they were not asked for, or the game could not be explored to its end. What is not
    /// listed can hold any totals, so the list says nothing of them.
    pub moments: Option<Moments>,
    /// The least and the greatest total, where there is a remainder and they are known.
    extremes: Option<Bounds>,
}

/// Those of the whole [`Distribution`], with the totals that are not listed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    /// The expectation: exact, or between bounds.
    pub mean: Figure,
    /// The standard deviation, rounded to more digits than a double has.
    pub deviation: Ratio,
}

/// The least total whose chance of it or less reaches some share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quantile {
    /// Whatever the remainders hold. It is infinite for an extreme that has no bound.
    Exact(Value),
    /// The unplaced chance could make it lower.
    About(Ratio),
    /// It is not listed, and lies below this total.
    Below(Ratio),
    /// It lies above this total, but the list cannot say how far.
    Above(Ratio),
    /// Too much is unplaced to say.
    Unknown,
}

impl Distribute {
    /// In normal play, with the player to move making the mean large, and with the moments.
    pub fn new(position: Option<&str>) -> Self {
        Self {
            position: position.map(Into::into),
            play: Play::Normal,
            minimise: false,
            cut: None,
            quantiles: Vec::new(),
            with_moments: true,
        }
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

    fn counts_steps(&self) -> bool {
        self.wants_extremes()
    }

    fn answer(&self, Case { solver, query, budget, .. }: Case) -> Result<Distribution, Error> {
        let start = single_position(solver.game_mut(), query)?;
        let (mut found, is_whole) = self.listing(solver.game_mut(), &start, budget)?;
        // The list was had from a part of the game, whose end may yet be within reach.
        let ends = |solver: &mut gunbai_impartial::Solver<Instance>, share: &Budget| {
            self.solver(solver.game_mut(), &start, share)?.explore()
        };
        if !is_whole
            && !found.is_strategy_partial
            && self.wants_extremes()
            && within(solver, budget, WHOLE_GAME_STEPS, ends).is_ok()
        {
            let summary = (self.solver(solver.game_mut(), &start, budget))
                .and_then(|mut whole| self.summarise(&mut whole, &mut found, false));
            if let Err(error) = summary
                && !matches!(error.cause, Cause::Game(gunbai_game::Error::Limit(_)))
            {
                return Err(error.into());
            }
        }
        // A limit costs only the moments, since the list is in hand.
        match budget.check() {
            Err(Limit::Cancelled) => Err(Limit::Cancelled.into()),
            _ => Ok(found),
        }
    }

    fn advise(
        &self,
        game: &mut Instance,
        start: &[i64],
        _: bool,
        budget: &Budget,
    ) -> Option<Advice> {
        self.cut.is_none_or(|cut| cut < ADVISED_CUT).then_some(())?;
        let trial = Self { cut: Some(ADVISED_CUT), ..self.clone() };
        let (found, _) =
            trial.list(&mut self.solver(game, start, budget).ok()?, start, ADVISED_CUT).ok()?;
        (!found.remainder().is_zero()).then_some(Advice::LargerCut)
    }
}

impl Distribute {
    fn wants_extremes(&self) -> bool {
        self.with_moments || self.quantiles.iter().any(Ratio::is_int)
    }

    fn solver<'a>(
        &self,
        game: &'a mut Instance,
        start: &[i64],
        budget: &Budget,
    ) -> Result<Solver<'a>, SolveError> {
        let objective = Objective::EXPECTATION.minimised(self.minimise).in_play(self.play);
        Solver::new(game, objective, [start], Decisions::Everywhere, budget.clone())
    }

    /// With a cut that is small enough for the quantiles. It says whether the game was explored whole.
    fn listing(
        &self,
        game: &mut Instance,
        start: &[i64],
        budget: &Budget,
    ) -> Result<(Distribution, bool), Error> {
        let inner = self.quantiles.iter().filter(|share| !share.is_int());
        let margins =
            inner.clone().map(|share| (Ratio::ONE - share).min(share.clone()).to_f64_fast() / 2.0);
        let mut cut = margins.fold(checked_cut(self.cut.unwrap_or(DEFAULT_CUT))?, f64::min);
        for retries_left in (0..=RETRIES).rev() {
            let mut solver = self.solver(game, start, budget)?;
            let (mut found, is_whole) =
                self.list(&mut solver, start, cut).map_err(|error| explained(error, cut))?;
            let is_sure = |share| matches!(found.quantile(share), Quantile::Exact(_));
            if found.outcomes.is_empty() {
                break;
            } else if retries_left == 0 || inner.clone().all(is_sure) {
                if is_whole {
                    self.summarise(&mut solver, &mut found, true)?;
                }
                return Ok((found, is_whole));
            }
            cut = (cut * cut).max(LEAST_CUT);
        }
        Err(Error::new("no play that was followed has ended"))
    }

    fn list(
        &self,
        solver: &mut Solver,
        start: &[i64],
        cut: f64,
    ) -> Result<(Distribution, bool), SolveError> {
        // Half is left for the scores that are not listed.
        let is_whole = solver.cut_short(cut / 2.0, self.cut.is_some())?.is_none();
        let gunbai_chance::Distribution { outcomes, below, above, unplaced } =
            solver.distribution(&Ratio::simplest_from_f64(cut).expect("it is finite"))?;
        let has_decisions = solver.has_decisions();
        let found = Distribution {
            position: solver.game().describe(start),
            outcomes,
            below,
            above,
            unplaced,
            has_decisions,
            is_strategy_partial: has_decisions && !is_whole,
            depends_on_ties: has_decisions && solver.has_rival_distribution()?,
            moments: None,
            extremes: None,
        };
        Ok((found, is_whole))
    }

    /// Adds what only the `whole` game shows.
    fn summarise(
        &self,
        whole: &mut Solver,
        found: &mut Distribution,
        has_exact_mean: bool,
    ) -> Result<(), SolveError> {
        if self.wants_extremes() && !found.remainder().is_zero() {
            found.extremes = Some(whole.extremes()?);
        }
        if self.with_moments {
            let deviation = square_root(&whole.variance()?);
            let mean = if has_exact_mean {
                Figure::Exact(whole.exact()?.remove(0))
            } else {
                let unit = Ratio::from(10).pow(-(MEAN_DIGITS as isize));
                let mut estimate =
                    whole.bounds(&Precision::tolerance(unit).expect("it is positive"))?;
                estimate.stopped.map_or(Ok(()), Err)?;
                Figure::Between(estimate.bounds.remove(0), MEAN_DIGITS)
            };
            found.moments = Some(Moments { mean, deviation });
        }
        Ok(())
    }
}

fn explained(error: SolveError, cut: f64) -> Error {
    use gunbai_game::Error::{Limit as Reached, Overflow};
    let advice = match error.cause {
        // `advise` looks into that.
        Cause::Game(Reached(Limit::Time)) => None,
        Cause::Game(Reached(_) | Overflow(_)) if cut < ADVISED_CUT => Some(Advice::LargerCut),
        _ => None,
    };
    Error::from(error).with_advice(advice)
}

impl Distribution {
    /// The chance of all that is not listed.
    pub fn remainder(&self) -> Ratio {
        &self.below + &self.above + &self.unplaced
    }

    /// For a share from 0 to 1.
    pub fn quantile(&self, share: &Ratio) -> Quantile {
        if let Some(Bounds { low, high }) = self.extremes.as_ref().filter(|_| share.is_int()) {
            return Quantile::Exact(if share.is_zero() { low } else { high }.clone());
        }
        if !self.below.is_zero() && self.below >= *share {
            return Quantile::Below(self.outcomes[0].score.clone());
        }
        // The quantile is past each of these, wherever the unplaced chance lies.
        let passed =
            self.outcomes.partition_point(|outcome| &outcome.at_most + &self.unplaced < *share);
        let at = self.outcomes.partition_point(|outcome| outcome.at_most < *share);
        let before = at.checked_sub(1).map_or(&self.below, |last| &self.outcomes[last].at_most);
        match (self.outcomes.get(at), self.outcomes[..passed].last()) {
            (Some(found), _) if self.unplaced.is_zero() || before + &self.unplaced < *share => {
                Quantile::Exact(Value::Finite(found.score.clone()))
            }
            (Some(found), _) => Quantile::About(found.score.clone()),
            (None, Some(last)) => Quantile::Above(last.score.clone()),
            (None, None) => Quantile::Unknown,
        }
    }

    /// The chance of the outcome at this index or more, without what is unplaced.
    pub fn at_least(&self, index: usize) -> Ratio {
        let less = index.checked_sub(1).map_or(&self.below, |last| &self.outcomes[last].at_most);
        if self.unplaced.is_zero() { Ratio::ONE - less } else { Ratio::ONE - less - &self.unplaced }
    }
}

/// As in `7`, `inf`, `about 7` or `above 7`.
impl fmt::Display for Quantile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(score) => write!(f, "{score}"),
            Self::About(score) => write!(f, "about {score}"),
            Self::Below(score) => write!(f, "below {score}"),
            Self::Above(score) => write!(f, "above {score}"),
            Self::Unknown => f.write_str("unknown"),
        }
    }
}
