//! How many positions of some ranges are won, lost and drawn.

mod automata;
mod period;
mod sums;

use dashu_int::UBig;
use gunbai_game::Play;
use gunbai_impartial::Winner;

use self::automata::Counter;
use crate::error::Error;
use crate::far::{Guessed, Proved};
use crate::question::{Ask, Case, Question};
use crate::table::{Cells, Tabulate};

/// So many positions are simply solved, unless one is far.
const FEW_POSITIONS: u32 = 1 << 20;

/// Asks for [`Counts`].
#[derive(Clone, Debug)]
pub struct Count {
    /// A position with ranges in it, such as `heap(1..=10 ** 9) + heap(1..=10 ** 9)`.
    pub positions: String,
    /// Ranges with names of their own, such as `n=1..=100`, with which the position may compute.
    pub over: Vec<String>,
    /// What it means to have no move.
    pub play: Play,
    /// Whether a formula that is only guessed may be used, where none is proved.
    pub may_guess: bool,
}

/// For the player to move. Each choice of the ranges' values counts once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// How many are won.
    pub wins: UBig,
    /// How many are lost.
    pub losses: UBig,
    /// How many are drawn.
    pub draws: UBig,
    /// The positions, as in `heap(n1) + heap(n2)`.
    pub pattern: String,
    /// The proved formulas that the counts rest on.
    pub proved: Vec<Proved>,
    /// The guessed ones. If there is any, the counts are not proved.
    pub guessed: Vec<Guessed>,
}

impl Count {
    /// In normal play, with no guess.
    pub fn new(positions: &str) -> Self {
        Self { positions: positions.into(), over: Vec::new(), play: Play::Normal, may_guess: false }
    }
}

impl Counts {
    /// How many positions there are.
    pub fn total(&self) -> UBig {
        &self.wins + &self.losses + &self.draws
    }
}

impl Question for Count {
    type Answer = Counts;
}

impl Ask<Counts> for Count {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        gunbai_rules::Question::Over(&self.positions, &self.over)
    }

    fn play(&self) -> Play {
        self.play
    }

    fn counts_steps(&self) -> bool {
        self.may_guess
    }

    fn answer(
        &self,
        Case { solver, query, budget, guesses, appraisals }: Case,
    ) -> Result<Counts, Error> {
        let quick = match solver.game().translate_ranges(query) {
            Ok(ranges) => {
                Counter::new(self, ranges, Case { solver, query, budget, guesses, appraisals })
                    .count()?
            }
            Err(untranslatable) => Err(Some(format!("the positions have {}", untranslatable.what))),
        };
        let counts = quick.or_else(|reason| {
            let note =
                reason.map(|reason| format!("each position had to be solved, since {reason}"));
            self.by_table(Case { solver, query, budget, guesses, appraisals }).map_err(|error| {
                if error.limit().is_some() { error.with_note(note) } else { error }
            })
        })?;
        Ok(Counts { pattern: query.pattern().into(), ..counts })
    }
}

impl Count {
    fn by_table(&self, case: Case) -> Result<Counts, Error> {
        let question = Tabulate { play: self.play, winner: true, ..Tabulate::new(&self.positions) };
        let Cells::Winners(winners) = question.answer(case)?.cells else {
            unreachable!("winners were asked for")
        };
        let count = |wanted| winners.iter().filter(|&&winner| winner == wanted).count().into();
        Ok(Counts {
            wins: count(Winner::First),
            losses: count(Winner::Second),
            draws: count(Winner::Draw),
            ..Counts::default()
        })
    }
}
