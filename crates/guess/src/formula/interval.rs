//! Bounds on an expression's values, which tell how wide C++'s integers must be, and where its
//! division would round the wrong way.

use super::expr::Expr;
use super::ops::{Binary, Unary};

const LARGEST_ARGUMENT: f64 = 1e18;
/// The loops that the search builds stop within a small multiple of what they are given.
const LARGEST_LOOP_RESULT: f64 = 1e21;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// An argument that a table gives from `low` up.
    pub fn of_argument(low: i64) -> Self {
        Self { low: if low < 0 { -LARGEST_ARGUMENT } else { 0.0 }, high: LARGEST_ARGUMENT }
    }

    pub fn magnitude(self) -> f64 {
        self.high.max(-self.low)
    }

    fn spanning(values: impl IntoIterator<Item = f64> + Clone) -> Self {
        let low = values.clone().into_iter().fold(f64::INFINITY, f64::min);
        Self { low, high: values.into_iter().fold(low, f64::max) }
    }

    fn up_to(high: f64) -> Self {
        Self { low: 0.0, high: high.max(0.0) }
    }

    fn within(magnitude: f64) -> Self {
        Self { low: -magnitude, high: magnitude }
    }
}

/// What is known of the variables.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub variables: &'a [Interval],
    pub are_locals_natural: bool,
}

impl<'a> Scope<'a> {
    pub fn new(variables: &'a [Interval]) -> Self {
        Self { variables, are_locals_natural: false }
    }

    /// The scope of a loop's parts. Its variables are not negative if no step can make them so.
    pub fn inside(self, each: &super::Loop) -> Self {
        let hoped = Self { are_locals_natural: true, ..self };
        let holds = each.first.iter().chain(&each.next).all(|expr| hoped.of(expr).low >= 0.0);
        Self { are_locals_natural: holds, ..self }
    }

    /// The largest magnitude that any part of `expr` can have.
    pub fn widest(self, expr: &Expr) -> f64 {
        let own = match expr {
            Expr::Unary(Unary::Golden, operand) => 5.0 * self.of(operand).magnitude().powi(2),
            _ => self.of(expr).magnitude(),
        };
        expr.children().into_iter().map(|child| self.widest(child)).fold(own, f64::max)
    }

    pub fn of(self, expr: &Expr) -> Interval {
        match expr {
            _ if expr.is_condition() => Interval::up_to(1.0),
            Expr::Int(value) => Interval::spanning([*value as f64]),
            Expr::Var(index) => self.variables[*index],
            Expr::Local(_) if self.are_locals_natural => Interval::up_to(LARGEST_ARGUMENT),
            Expr::Local(_) => Interval::within(LARGEST_ARGUMENT),
            Expr::Unary(op, operand) => unary(*op, self.of(operand)),
            Expr::Binary(op, sides) => binary(*op, self.of(&sides[0]), self.of(&sides[1])),
            Expr::If(parts) => {
                let (a, b) = (self.of(&parts[1]), self.of(&parts[2]));
                Interval::spanning([a.low, a.high, b.low, b.high])
            }
            Expr::Item(items, _) => Interval::spanning(items.iter().map(|&item| item as f64)),
            Expr::Loop(each) if self.inside(each).of(&each.result).low >= 0.0 => {
                Interval::up_to(LARGEST_LOOP_RESULT)
            }
            _ => Interval::within(LARGEST_LOOP_RESULT),
        }
    }
}

fn unary(op: Unary, x: Interval) -> Interval {
    match op {
        Unary::Abs => Interval::up_to(x.magnitude()),
        Unary::Square => Interval::up_to(x.magnitude().powi(2)),
        Unary::Isqrt => Interval::up_to(x.high.max(0.0).sqrt().ceil()),
        Unary::Golden | Unary::NextPower => Interval::up_to(4.0 * x.high + 1.0),
        // The bounds of a count grow with the number, so that none passes for a fixed range.
        Unary::TrailingZeros => Interval { low: -1.0, high: x.high.max(0.0).sqrt() + 1.0 },
        Unary::BitLength | Unary::Popcount | Unary::FactorCount | Unary::DistinctFactorCount => {
            Interval::up_to(x.high.max(0.0).sqrt() + 2.0)
        }
        _ => Interval::up_to(x.high),
    }
}

fn binary(op: Binary, a: Interval, b: Interval) -> Interval {
    let are_natural = a.low >= 0.0 && b.low >= 0.0;
    match op {
        Binary::Add => Interval { low: a.low + b.low, high: a.high + b.high },
        Binary::Subtract => Interval { low: a.low - b.high, high: a.high - b.low },
        Binary::Multiply => {
            Interval::spanning([a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high])
        }
        Binary::Divide => {
            let divided = |end: f64| (end / b.low.max(1.0)).floor();
            Interval { low: divided(a.low.min(0.0)), high: divided(a.high.max(0.0)) }
        }
        Binary::Modulo => Interval::up_to(b.high - 1.0),
        Binary::Min => Interval { low: a.low.min(b.low), high: a.high.min(b.high) },
        Binary::Max => Interval { low: a.low.max(b.low), high: a.high.max(b.high) },
        Binary::Distance => Interval::up_to((a.high - b.low).max(b.high - a.low)),
        Binary::Gcd => Interval::up_to(a.high.max(b.high)),
        Binary::BitAnd if are_natural => Interval::up_to(a.high.min(b.high)),
        _ if are_natural => Interval::up_to(a.high + b.high),
        _ => Interval::within(2.0 * a.magnitude().max(b.magnitude()) + 1.0),
    }
}
