//! The chance of each total score, or of each outcome.

mod answer;
mod whole_list;

use gunbai_chance::{
    Cause, Decisions, Listing, Objective, Outcomes, Precision, SolveError, Solver,
};
use gunbai_game::{Budget, Game as _, Limit, Outcome as Named, Play, Ratio};
use gunbai_rules::Instance;

pub use self::answer::{Distribution, Moments, Quantile, Subject};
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
/// The rounding error stays so many places below the last that is asked for.
const GUARD_DIGITS: u32 = 4;
/// With this error, a quantile is left open only where a sum of chances is its very share.
const QUANTILE_ERROR: f64 = 1e-9;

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
    /// Whether only the quantiles are wanted, so that the list may stop once it has them.
    pub only_quantiles: bool,
    /// To how many places the chances are wanted. They are then found in floating point, far sooner.
    pub digits: Option<u32>,
    /// Whether it is of the scores even if the rules have outcomes.
    pub of_scores: bool,
}

impl Distribute {
    /// These are exact whenever they can be, even if they are not asked for and the chances are rounded.
    pub const USUAL_PERCENTILES: [u8; 7] = [1, 10, 25, 50, 75, 90, 99];

    /// In normal play, with the player to move making the mean large, and with the moments.
    pub fn new(position: Option<&str>) -> Self {
        Self {
            position: position.map(Into::into),
            play: Play::Normal,
            minimise: false,
            cut: None,
            quantiles: Vec::new(),
            with_moments: true,
            only_quantiles: false,
            digits: None,
            of_scores: false,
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

    fn reads_outcomes(&self) -> bool {
        !self.of_scores
    }

    fn counts_steps(&self) -> bool {
        self.wants_extremes()
    }

    fn answer(&self, Case { solver, query, budget, .. }: Case) -> Result<Distribution, Error> {
        let start = single_position(solver.game_mut(), query)?;
        let position = solver.game().describe(&start);
        if let Some(table) = solver.game().lone_die() {
            return Ok(whole_list::of_die(self, position, table, budget)?);
        }
        let (mut found, is_whole) = self.listing(solver.game_mut(), &start, budget)?;
        // The list was had from a part of the game, whose end may yet be within reach.
        let ends = |solver: &mut gunbai_impartial::Solver<Instance>, share: &Budget| {
            self.solver(solver.game_mut(), &start, share)?.explore()
        };
        if !is_whole
            && found.subject == Subject::Score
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
        let names = self.is_of_outcomes(game);
        let (found, _) = trial
            .list(&mut self.solver(game, start, budget).ok()?, (start, names), ADVISED_CUT)
            .ok()?;
        (!found.remainder().is_zero()).then_some(Advice::LargerCut)
    }
}

impl Distribute {
    fn wants_extremes(&self) -> bool {
        self.with_moments || self.quantiles.iter().any(Ratio::is_int)
    }

    fn is_of_outcomes(&self, game: &Instance) -> bool {
        game.has_outcomes() && !self.of_scores
    }

    /// The error that the chances may have.
    fn error(&self) -> f64 {
        match self.digits {
            _ if self.only_quantiles => QUANTILE_ERROR,
            Some(places) => 0.1f64.powi(places.saturating_add(GUARD_DIGITS).min(1000) as i32) / 2.0,
            None => 0.0,
        }
    }

    /// Those whose quantiles rounding must not leave open.
    fn shares(&self) -> impl Iterator<Item = Ratio> {
        let usual = Self::USUAL_PERCENTILES.map(|percent| Ratio::from(percent) / Ratio::from(100));
        self.quantiles.iter().cloned().chain(usual.into_iter().filter(|_| !self.only_quantiles))
    }

    fn solver<'a>(
        &self,
        game: &'a mut Instance,
        start: &[i64],
        budget: &Budget,
    ) -> Result<Solver<'a>, SolveError> {
        let objective =
            if self.is_of_outcomes(game) { Objective::OUTCOMES } else { Objective::EXPECTATION };
        let objective = objective.minimised(self.minimise).in_play(self.play);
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
        let names = self.is_of_outcomes(game);
        for retries_left in (0..=RETRIES).rev() {
            let mut solver = self.solver(game, start, budget)?;
            let (mut found, is_whole) = self
                .list(&mut solver, (start, names), cut)
                .map_err(|error| explained(error, cut))?;
            let is_sure = |share| matches!(found.quantile(share), Quantile::Exact(_));
            if found.outcomes.is_empty() {
                break;
            } else if retries_left == 0 || found.names().is_some() || inner.clone().all(is_sure) {
                if is_whole && !names {
                    self.summarise(&mut solver, &mut found, true)?;
                }
                return Ok((found, is_whole));
            }
            cut = (cut * cut).max(LEAST_CUT);
        }
        Err(Error::new("no play that was followed has ended"))
    }

    /// It is of the outcomes if `names`.
    fn list(
        &self,
        solver: &mut Solver,
        (start, names): (&[i64], bool),
        cut: f64,
    ) -> Result<(Distribution, bool), SolveError> {
        // Half is left for the scores that are not listed.
        let is_whole = solver.cut_short(cut / 2.0, self.cut.is_some())?.is_none();
        let (position, cut) =
            (solver.game().describe(start), Ratio::simplest_from_f64(cut).expect("it is finite"));
        let read = |solver: &mut Solver, shares: &[Ratio], error| {
            if names {
                return solver.outcomes(error).map(|found| of_outcomes(position.clone(), found));
            }
            let ends = shares
                .iter()
                .min()
                .zip(shares.iter().max())
                .filter(|_| !shares.iter().any(Ratio::is_int));
            let listing = Listing {
                cut: cut.clone(),
                shares: ends.map(|(a, b)| [a.clone(), b.clone()]),
                error,
            };
            solver.distribution(&listing).map(|found| Distribution::new(position.clone(), found))
        };
        let mut found =
            read(solver, if self.only_quantiles { &self.quantiles } else { &[] }, self.error())?;
        let has_quantiles = found.names().is_none() && !found.outcomes.is_empty();
        let open =
            Vec::from_iter(self.shares().filter(|share| has_quantiles && found.is_open(share)));
        if !open.is_empty() {
            let exact = read(solver, &open, 0.0)?;
            found.settled =
                open.into_iter().map(|share| (share.clone(), exact.quantile(&share))).collect();
        }
        found.has_decisions = solver.has_decisions();
        found.is_strategy_partial = found.has_decisions && !is_whole;
        if found.subject == Subject::Score {
            found.depends_on_ties = found.has_decisions && solver.has_rival_distribution()?;
        } else if found.subject == Subject::Number && self.with_moments && is_whole {
            found.moments = Some(whole_list::moments(&found));
        }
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

fn of_outcomes(
    position: String,
    Outcomes { all, distribution, has_rival }: Outcomes,
) -> Distribution {
    let mut found = Distribution::new(position, distribution);
    let index = |score: &Ratio| usize::try_from(score.numerator()).expect("it is an index");
    let names = Vec::from_iter(found.outcomes.iter().map(|row| all[index(&row.score)].clone()));
    let number =
        |name: &Named| if let Named::Number(number) = name { Some(number.clone()) } else { None };
    found.subject = match names.iter().map(number).collect::<Option<Vec<_>>>() {
        Some(numbers) => {
            found.outcomes.iter_mut().zip(numbers).for_each(|(row, number)| row.score = number);
            Subject::Number
        }
        None => Subject::Names(names),
    };
    Distribution { depends_on_ties: has_rival, ..found }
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
