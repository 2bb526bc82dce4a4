//! What the commands about chance share: the kinds of answer, and how each is written.

mod decimal;
mod figure;

use anyhow::{Context, Result};
use gunbai_chance::{Objective, Precision, Prime, SolveError, Solver, Value};
use gunbai_game::Ratio;
use unicode_normalization::UnicodeNormalization;

pub use self::figure::Figure;
use crate::solving::{Failure, Loaded, Stake};
use crate::typed::whole_number;

const HEADING: &str = "Kind of answer (exact by default)";
const SMALL_PRIME: u64 = 1 << 24;
const SMALL_PRIME_HINT: &str =
    "a small prime often divides a pivot, and then the whole fraction has to be built";
const DEFAULT_TOLERANCE: f64 = 1e-9;
/// Enough to tell any two of the machine's floating-point numbers apart.
const LEAST_BOUND_DIGITS: usize = 17;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Measure {
    /// The probability that the player to move wins
    Odds,
    /// That player's expected score, less the opponent's
    Expect,
}

impl Measure {
    pub fn keyword(self) -> &'static str {
        if self == Self::Odds { "odds" } else { "expect" }
    }

    pub fn stake(self) -> Stake {
        if self == Self::Odds { Stake::Winning } else { Stake::Scores }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Odds { "Odds" } else { "Expectation" }
    }
}

#[derive(clap::Args)]
#[group(id = "chance")]
pub struct ChanceArgs {
    /// The player to move wants the answer small, and the opponent wants it large
    #[arg(long)]
    min: bool,
    /// The answer modulo a prime below 2^63
    #[arg(long = "mod", value_name = "P", value_parser = prime, help_heading = HEADING)]
    #[arg(conflicts_with_all = ["digits", "float", "tolerance"])]
    modulus: Option<Prime>,
    /// A decimal with N places, up to 100,000
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    #[arg(conflicts_with_all = ["float", "tolerance"], help_heading = HEADING)]
    digits: Option<u32>,
    /// A lower and an upper bound, which hold despite rounding
    #[arg(long, help_heading = HEADING)]
    float: bool,
    /// How far apart those may be; relative above 1 [default: 1e-9]
    #[arg(long, value_name = "T", value_parser = tolerance, help_heading = HEADING)]
    tolerance: Option<f64>,
}

pub fn prime(text: &str) -> Result<Prime> {
    Ok(Prime::new(whole_number(text).context("give a prime below 2^63, such as 998244353")?)?)
}

fn tolerance(text: &str) -> Result<f64> {
    let number = text.nfkc().collect::<String>().parse::<f64>().ok();
    number
        .filter(|number| number.is_normal() && *number > 0.0)
        .context("give a number above 0, such as 1e-12; --digits goes below 1e-300")
}

/// An answer for each position, and why some are missing or not as close as was asked.
pub struct Figures(pub Vec<Figure>, pub Option<Failure>);

impl ChanceArgs {
    /// Answers for each of `starts`. The solver can then say what the best decisions are.
    pub fn solve<'a>(
        &self,
        measure: Measure,
        loaded: &'a mut Loaded,
        starts: impl IntoIterator<Item: AsRef<[i64]>>,
    ) -> Result<(Figures, Solver<'a>), Failure> {
        let objective =
            if measure == Measure::Odds { Objective::ODDS } else { Objective::EXPECTATION };
        let objective = objective.minimised(self.min).in_play(loaded.play);
        let mut solver =
            Solver::new(&mut loaded.program, objective, starts, loaded.budget.clone())?;
        let mut stopped = None;
        let figures = if let Some(prime) = self.modulus {
            let mut figure = |residue: Result<u64, SolveError>| {
                residue.map_or_else(
                    |undefined| {
                        stopped.get_or_insert(undefined.into());
                        Figure::Undefined
                    },
                    |residue| Figure::Residue(residue, prime),
                )
            };
            let residues = solver.modulo(prime).map_err(|error| match Failure::from(error) {
                failure if prime.get() < SMALL_PRIME => failure.if_limit(SMALL_PRIME_HINT),
                failure => failure,
            })?;
            residues.into_iter().map(&mut figure).collect()
        } else if let Some((precision, digits)) = self.precision() {
            let estimate = solver.bounds(&precision)?;
            let is_unbounded = estimate.bounds.iter().any(|bounds| bounds.high == Value::Infinity);
            stopped = estimate
                .stopped
                .map(|cause| Failure::short_of_precision(cause, is_unbounded).under(loaded.limits));
            let figure = |bounds| match self.digits {
                Some(places) if stopped.is_none() => Figure::Rounded(bounds, places),
                _ => Figure::Between(bounds, digits.max(LEAST_BOUND_DIGITS)),
            };
            estimate.bounds.into_iter().map(figure).collect()
        } else {
            solver.exact()?.into_iter().map(Figure::Exact).collect()
        };
        Ok((Figures(figures, stopped), solver))
    }

    /// With the digits that a bound is written to. Rounding those outward takes under 1% of the
    /// tolerance.
    fn precision(&self) -> Option<(Precision, usize)> {
        if let Some(places) = self.digits {
            return Some((Precision::digits(places), places as usize + 2));
        }
        let tolerance = self.tolerance.or(self.float.then_some(DEFAULT_TOLERANCE))?;
        let tighter = Ratio::try_from(0.98 * tolerance).expect("it is finite");
        Some((Precision::tolerance(tighter)?, (5.0 - tolerance.log10()) as usize))
    }
}
