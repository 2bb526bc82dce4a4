//! What a formula is, and what can be said of one without a table.

mod class;
mod expr;
mod interval;
mod ops;
mod period;
mod primes;

use std::fmt;

pub use self::class::Class;
pub use self::expr::{Expr, Loop};
pub use self::interval::{Interval, Scope};
pub use self::ops::{Binary, Unary, gcd};
use crate::write::{self, Language};

/// An exact expression in a table's arguments. It displays in gunbai's rule language.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub(crate) expr: Expr,
    pub(crate) names: Vec<String>,
    /// The values that each argument may be given.
    pub(crate) domain: Vec<Interval>,
}

impl Formula {
    /// Its value, which for a condition is 1 or 0. `None` where it has none, as after a division by
    /// zero, or where it would take over a second.
    ///
    /// # Panics
    ///
    /// If there is not one argument for each name.
    pub fn value(&self, arguments: &[i64]) -> Option<i64> {
        assert_eq!(arguments.len(), self.names.len(), "a formula takes one argument for each name");
        self.expr.at(arguments)
    }

    /// The names of its arguments.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether its values are truth values.
    pub fn is_condition(&self) -> bool {
        self.expr.is_condition()
    }

    /// An expression of the rule language, or a whole function `f` with all that it needs.
    pub fn written(&self, language: Language) -> String {
        write::formula(self, language)
    }

    /// A start and a length with which a formula of one argument repeats, if its form shows that.
    pub fn period(&self) -> Option<(i64, i64)> {
        period::of(&self.expr).filter(|_| self.names.len() == 1)
    }
}

/// No bound of a domain is NaN.
impl Eq for Formula {}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(Language::Game))
    }
}
