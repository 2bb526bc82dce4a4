//! What is asked of a game of chance, and how closely.

use gunbai_chance::{Cause, Decisions, Objective, Precision, Prime, SolveError, Solver, Value};
use gunbai_game::{Budget, Ending, Limit, Play, Ratio};
use gunbai_rules::Instance;

use crate::error::{Advice, Error};
use crate::figure::Figure;

/// The one that [`Advice::TryCut`] names.
const ADVISED_CUT: f64 = 1e-12;
const SMALL_PRIME: u64 = 1 << 24;
/// Enough to tell any two of the machine's floating-point numbers apart.
const LEAST_BOUND_DIGITS: usize = 17;

/// A number that a game of chance has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Measure {
    /// The probability that the player to move wins.
    Odds,
    /// That player's expected score, less the opponent's.
    Expectation,
}

/// The kind of [`Figure`] to give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accuracy {
    /// A fraction.
    Exact,
    /// A residue.
    Modulo(Prime),
    /// A decimal with this many places, up to 100,000.
    Digits(u32),
    /// Bounds that are at most this far apart; above 1, relative to the value.
    Tolerance(f64),
}

/// Which mean an expectation is.
#[derive(Clone, Debug, PartialEq)]
pub enum Mean {
    /// Of the total score.
    Total,
    /// Of the total score of the plays that end so, under the best strategy for the odds.
    Given(Ending),
    /// In play that never ends, of the score for each visit to the state of this name.
    Per(String),
    /// An estimate for the total, which leaves out play that is less likely than this.
    Cut(f64),
}

/// What is asked of a game of chance.
#[derive(Clone, Debug, PartialEq)]
pub struct Chance {
    /// The number to find.
    pub measure: Measure,
    /// Whether the player to move wants it small, and the opponent wants it large.
    pub minimise: bool,
    /// How closely.
    pub accuracy: Accuracy,
    /// Which mean, if the measure is an expectation.
    pub mean: Mean,
}

/// A figure for each position, and why some are missing or not as close as was asked.
pub struct Figures(pub Vec<Figure>, pub Option<Error>);

/// The answer for some positions.
pub struct Solved<'a> {
    pub figures: Figures,
    /// It can say what the best decisions are.
    pub solver: Solver<'a>,
    /// Whether another strategy that is as good can give other figures.
    pub depends_on_ties: bool,
}

impl Measure {
    /// `odds` or `expect`.
    pub fn keyword(self) -> &'static str {
        if self == Self::Odds { "odds" } else { "expect" }
    }

    /// `Odds` or `Expectation`.
    pub fn name(self) -> &'static str {
        if self == Self::Odds { "Odds" } else { "Expectation" }
    }
}

impl Accuracy {
    /// For [`Accuracy::Digits`].
    pub const MOST_DIGITS: u32 = 100_000;
}

impl Mean {
    /// What to say of a mean that is given an ending, and depends on ties.
    pub const TIE_NOTE: &str = "decisions tie for the best odds, and the mean depends on which is taken; this is for one way";
}

impl Chance {
    /// Exactly, with the player to move making it large.
    pub fn new(measure: Measure) -> Self {
        Self { measure, minimise: false, accuracy: Accuracy::Exact, mean: Mean::Total }
    }

    /// As in "Expectation given `win`", or for decisions "Best decisions for large odds".
    pub(crate) fn heading(&self, is_of_decisions: bool) -> String {
        let size = if self.minimise { "small" } else { "large" };
        match (&self.mean, is_of_decisions) {
            (Mean::Given(ending), false) => format!("Expectation given `{ending}`"),
            (Mean::Per(state), false) => format!("Score for each {state}"),
            (_, false) => self.measure.name().into(),
            (Mean::Per(state), true) => format!("Decisions for a {size} score for each {state}"),
            (Mean::Total | Mean::Cut(_), true) if self.measure == Measure::Expectation => {
                format!("Decisions for a {size} score")
            }
            (_, true) => format!("Decisions for {size} odds"),
        }
    }

    /// For each of `starts`. Nothing is solved yet.
    pub(crate) fn solver<'a>(
        &self,
        game: &'a mut Instance,
        play: Play,
        starts: impl IntoIterator<Item: AsRef<[i64]>>,
        decisions: Decisions,
        budget: &Budget,
    ) -> Result<Prepared<'a>, Error> {
        let objective = match (self.measure, &self.mean) {
            (Measure::Odds, Mean::Total) => Objective::ODDS,
            (Measure::Odds, _) => {
                return Err(Error::new("given, per and cut are for an expectation"));
            }
            (_, Mean::Given(_)) => Objective::ODDS_AND_SCORES,
            _ => Objective::EXPECTATION,
        };
        let mut counts: Test = Box::new(|_| true);
        if let Mean::Per(name) = &self.mean {
            let names = || game.state_names().collect::<Vec<_>>().join(", ");
            let unknown =
                || Error::new(format!("there is no state `{name}`; the states are: {}", names()));
            counts = Box::new(game.state_called(name.trim()).ok_or_else(unknown)?);
        }
        let objective = objective.minimised(self.minimise).in_play(play);
        Ok(Prepared {
            solver: Solver::new(game, objective, starts, decisions, budget.clone())?,
            counts,
        })
    }

    pub(crate) fn solve<'a>(
        &self,
        Prepared { mut solver, counts }: Prepared<'a>,
    ) -> Result<Solved<'a>, Error> {
        let only_gains = solver.game().only_gains();
        let explain = |error: SolveError| {
            let advice = self.advice(&error, only_gains);
            Error::from(error).with_advice(advice)
        };
        let (mut left_out, mut depends_on_ties) = (None, false);
        match (&self.mean, self.accuracy) {
            (_, Accuracy::Digits(places)) if places > Accuracy::MOST_DIGITS => {
                return Err(Error::new("there can be at most 100,000 digits"));
            }
            (Mean::Total, _) => {}
            (Mean::Given(ending), _) => {
                depends_on_ties = solver.condition(*ending).map_err(explain)?
            }
            (Mean::Per(_), _) => solver.take_long_run(counts).map_err(explain)?,
            (Mean::Cut(_), Accuracy::Modulo(_) | Accuracy::Tolerance(_)) => {
                return Err(Error::new(
                    "an estimate is a decimal: it has no residue and no bounds",
                ));
            }
            (Mean::Cut(cut), _) => {
                left_out = solver.cut_short(checked_cut(*cut)?, true).map_err(explain)?
            }
        }
        let figures = match (self.accuracy, left_out) {
            (Accuracy::Digits(places), Some(chance)) => {
                estimates(&mut solver, Some(places), chance)
            }
            (_, Some(chance)) => estimates(&mut solver, None, chance),
            (Accuracy::Exact, _) => solver
                .exact()
                .map(|values| Figures(values.into_iter().map(Figure::Exact).collect(), None)),
            (Accuracy::Modulo(prime), _) => residues(&mut solver, prime),
            (Accuracy::Digits(places), _) => {
                bounds(&mut solver, &Precision::digits(places), places as usize + 2, Some(places))
            }
            (Accuracy::Tolerance(tolerance), _) => {
                // Rounding the bounds outward to these digits takes under 1% of the tolerance.
                let digits = (5.0 - tolerance.log10()) as usize;
                let tighter = Ratio::try_from(0.98 * tolerance).ok().and_then(Precision::tolerance);
                let tighter = tighter.ok_or_else(|| Error::new("the tolerance must be above 0"))?;
                bounds(&mut solver, &tighter, digits, None)
            }
        };
        let Figures(mut figures, mut stopped) = figures.map_err(explain)?;
        for (_, figure) in figures.iter_mut().enumerate().filter(|(at, _)| !solver.is_defined(*at))
        {
            *figure = Figure::Undefined;
            if let Mean::Given(ending) = self.mean {
                let reason =
                    format!("no play ends with `{ending}`, so such plays have no mean score");
                stopped.get_or_insert_with(|| Error::new(reason));
            }
        }
        Ok(Solved { figures: Figures(figures, stopped), solver, depends_on_ties })
    }

    /// After a time limit. A cut is advised only if a short trial shows that it would do.
    pub(crate) fn advise(
        &self,
        game: &mut Instance,
        play: Play,
        start: &[i64],
        budget: &Budget,
    ) -> Option<Advice> {
        let can_be_cut = self.measure == Measure::Expectation && self.mean == Mean::Total;
        if can_be_cut
            && let Ok(mut trial) = self.solver(game, play, [start], Decisions::AtFirstStart, budget)
            && let Ok(Some(_)) = trial.solver.cut_short(ADVISED_CUT, true)
        {
            return Some(Advice::TryCut);
        }
        (self.accuracy == Accuracy::Exact && self.mean == Mean::Total).then_some(Advice::TryDigits)
    }

    fn advice(&self, error: &SolveError, only_gains: bool) -> Option<Advice> {
        use gunbai_game::Error::{Limit as Reached, Overflow};
        match (&error.cause, error.play.is_empty(), self.accuracy) {
            // Running out of time is no sign that positions never run out. `advise` looks into it.
            (Cause::Game(Reached(Limit::Time)), false, _) if self.mean == Mean::Total => None,
            (Cause::Game(Reached(_) | Overflow(_)), false, _) => Some(match self.mean {
                Mean::Total if self.measure == Measure::Odds => Advice::TryBounds,
                Mean::Total if only_gains => Advice::TryCutOrBounds,
                Mean::Total => Advice::TryCut,
                Mean::Cut(_) => Advice::LargerCut,
                _ => Advice::CapPositions,
            }),
            (Cause::Game(Reached(_)), true, Accuracy::Modulo(prime))
                if prime.get() < SMALL_PRIME =>
            {
                Some(Advice::SmallPrime)
            }
            _ => None,
        }
    }
}

type Test = Box<dyn Fn(&[i64]) -> bool>;

pub struct Prepared<'a> {
    pub solver: Solver<'a>,
    /// Whether a position is a visit, for [`Mean::Per`].
    counts: Test,
}

pub const LEAST_CUT: f64 = 1e-100;

/// The cut itself, if it can be used.
pub fn checked_cut(cut: f64) -> Result<f64, Error> {
    let is_sound = (LEAST_CUT..1.0).contains(&cut);
    is_sound
        .then_some(cut)
        .ok_or_else(|| Error::new("the cut is a chance from 1e-100 up, and below 1"))
}

/// Without `places`, it shows about as many as what is left out allows.
fn estimates(
    solver: &mut Solver,
    places: Option<u32>,
    left_out: f64,
) -> Result<Figures, SolveError> {
    let places = places.unwrap_or((-left_out.log10() - 2.0).clamp(2.0, 10.0) as u32);
    let Figures(figures, stopped) = bounds(solver, &Precision::digits(places), 0, Some(places))?;
    let left_out = Ratio::try_from(left_out).unwrap_or(Ratio::ONE);
    let estimate = |figure| match figure {
        Figure::Rounded(..) if let Some(value) = figure.value() => {
            Figure::Estimate { value, places, left_out: left_out.clone() }
        }
        _ => Figure::Undefined,
    };
    Ok(Figures(figures.into_iter().map(estimate).collect(), stopped))
}

fn residues(solver: &mut Solver, prime: Prime) -> Result<Figures, SolveError> {
    let mut first_undefined = None;
    let figure = |residue: Result<u64, SolveError>| match residue {
        Ok(residue) => Figure::Residue(residue, prime),
        Err(undefined) => {
            first_undefined.get_or_insert(undefined);
            Figure::Undefined
        }
    };
    let figures = solver.modulo(prime)?.into_iter().map(figure).collect();
    Ok(Figures(figures, first_undefined.map(Into::into)))
}

/// They are rounded to `places`, if that is given and they are close enough.
fn bounds(
    solver: &mut Solver,
    precision: &Precision,
    digits: usize,
    places: Option<u32>,
) -> Result<Figures, SolveError> {
    let estimate = solver.bounds(precision)?;
    let is_unbounded = estimate.bounds.iter().any(|bounds| bounds.high == Value::Infinity);
    let stopped = estimate.stopped.map(|error| {
        let advice = match error.cause {
            Cause::Game(gunbai_game::Error::Limit(Limit::Time)) => Advice::WideBounds,
            _ if is_unbounded => Advice::NoUpperBound,
            Cause::Unclosing => Advice::Unclosing,
            _ => Advice::WideBounds,
        };
        Error::from(error).with_advice(Some(advice))
    });
    let figure = |bounds| match places {
        Some(places) if stopped.is_none() => Figure::Rounded(bounds, places),
        _ => Figure::Between(bounds, digits.max(LEAST_BOUND_DIGITS)),
    };
    Ok(Figures(estimate.bounds.into_iter().map(figure).collect(), stopped))
}
