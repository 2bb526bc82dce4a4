//! The rules as statements of first-order logic, about all positions of one shape at once.
//!
//! A state is run on terms in place of numbers. Each offer, ending and fault is noted with the condition
//! under which the run gets there. A condition may have variables of its own, such as a loop's counter, and
//! then holds if some values of those satisfy it. The result is exact wherever no hazard holds, and
//! whatever cannot be made so is refused, with its line.

mod loops;
mod operations;
mod question;
mod run;
mod value;

use gunbai_game::{Ending, Turn};
use gunbai_logic::Expr;

pub use self::question::{Meaning, RangesInLogic, translate_formula};
use self::run::Run;
use self::value::Value;
use crate::instance::Instance;

/// The translation shows where the rules overflow for arguments up to this size. Any game with a sum in it
/// overflows a little further on.
pub const LARGEST_ARGUMENT: i64 = 1_000_000_000_000_000_000;

/// A state, with a length for each argument that is a list. Its *numbers* are the ints and the lists'
/// items, in order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    state: usize,
    lengths: Vec<Option<usize>>,
}

/// A position whose numbers are terms.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub shape: Shape,
    pub numbers: Vec<Expr>,
}

/// What a position offers.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    /// An ending withdraws them all.
    pub decisions: Vec<Decision>,
    /// At most one holds.
    pub endings: Vec<(Ending, Expr)>,
    pub hazards: Vec<Hazard>,
    /// The values of some loops are guessed. They are right if none of these can hold.
    pub doubts: Vec<Expr>,
    /// The first line with arithmetic that the prover may not know.
    pub hard_line: Option<u32>,
    /// How many statements and expressions were run.
    pub work: usize,
}

/// A `move` or a `choose`.
#[derive(Clone, Debug)]
pub struct Decision {
    pub when: Expr,
    pub turn: Turn,
    /// The parts of a sum, unless it is an ending.
    pub parts: Vec<Part>,
    pub ending: Option<Ending>,
    pub line: u32,
}

/// Where the rules fail, or do something that the translation does not follow.
#[derive(Clone, Debug)]
pub struct Hazard {
    pub when: Expr,
    /// For an overflow: the size of the arguments up to which it must not happen.
    pub up_to: Option<i64>,
    /// For an overflow: that the result is many times as large as every argument. If that never holds, then nor
    /// does `when` up to that size. It has no large constant, and so is easier to decide.
    pub outgrows: Option<Expr>,
    pub line: u32,
    /// As in "overflows".
    pub what: &'static str,
}

/// What has no translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} has {what}")]
pub struct Untranslatable {
    pub line: u32,
    pub what: &'static str,
}

impl Shape {
    /// How many numbers it has.
    pub fn width(&self) -> usize {
        self.lengths.iter().map(|length| length.unwrap_or(1)).sum()
    }

    /// The numbers of each argument, and whether it is a list.
    fn arguments<'a, T>(&self, mut numbers: &'a [T]) -> impl Iterator<Item = (&'a [T], bool)> {
        self.lengths.iter().map(move |length| {
            let own = numbers.split_off(..length.unwrap_or(1)).expect("the numbers fit the shape");
            (own, length.is_some())
        })
    }
}

impl Instance {
    /// What the positions of `part` offer.
    pub fn translate(&self, part: &Part) -> Result<Translation, Untranslatable> {
        let argument = |(numbers, is_list): (&[Expr], bool)| match is_list {
            true => Value::List(numbers.iter().cloned().map(Value::Int).collect()),
            false => Value::Int(numbers[0].clone()),
        };
        let arguments = part.shape.arguments(&part.numbers).map(argument).collect();
        let mut run = Run::new(self.module(), self.sources(), Some(&self.context));
        run.bound_arguments(part.numbers.iter().flat_map(Expr::free));
        run.function(&self.module().states[part.shape.state], arguments)?;
        Ok(Translation { work: run.work, ..run.found })
    }

    /// A position's shape and numbers.
    pub fn shape_of(&self, position: &[i64]) -> (Shape, Vec<i64>) {
        let arguments = self.arguments(position).1;
        let numbers =
            arguments.iter().flat_map(|own| own.items.unwrap_or(&position[own.index..][..1]));
        let lengths = arguments.iter().map(|argument| argument.items.map(<[i64]>::len)).collect();
        (Shape { state: self.module().state_of(position), lengths }, numbers.copied().collect())
    }

    /// The other way round.
    pub fn position_of(
        &mut self,
        shape: &Shape,
        numbers: &[i64],
    ) -> Result<Vec<i64>, gunbai_game::Limit> {
        let mut position = vec![shape.state as i64; self.module().first_argument()];
        for (own, is_list) in shape.arguments(numbers) {
            position.push(if is_list { self.number_of(own)? } else { own[0] });
        }
        position.resize(self.module().width(), 0);
        Ok(position)
    }

    /// A name for each number, such as `n` or `xs0`.
    pub fn names_in(&self, shape: &Shape) -> Vec<String> {
        let params = self.module().states[shape.state].params.iter().zip(&shape.lengths);
        let names = |(name, length): (&String, &Option<usize>)| match *length {
            None => vec![name.clone()],
            Some(length) => (0..length).map(|at| format!("{name}{at}")).collect(),
        };
        params.flat_map(names).collect()
    }

    /// As in `heap(n, 3)`, with a text for each number.
    pub fn pattern_of(&self, shape: &Shape, texts: &[String]) -> String {
        let argument = |(own, is_list): (&[String], bool)| match is_list {
            true => format!("[{}]", own.join(", ")),
            false => own.concat(),
        };
        let arguments: Vec<String> = shape.arguments(texts).map(argument).collect();
        format!("{}({})", self.module().states[shape.state].name, arguments.join(", "))
    }
}
