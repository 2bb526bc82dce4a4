//! Expressions: their values, their lengths, and building them tidily.

use std::ops::{Add, BitXor, Div, Mul, Not, Rem, Sub};

use super::ops::{Binary, Unary};

/// About a second's worth.
const MOST_ITERATIONS: usize = 20_000_000;
const VARIABLE_BITS: u32 = 3;
const TRICK_BITS: u32 = 14;
/// A calculation of this length, such as `min(a, b) % 3 != 0`, is taken in at a glance.
const GLANCE_BITS: u32 = 26;

/// A truth value is 1 or 0, but stands only where a condition may.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Int(i64),
    Bool(bool),
    Var(usize),
    /// A variable of the innermost loop.
    Local(usize),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// A list, and an index into it.
    Item(Vec<i64>, Box<Expr>),
    /// Whether a value is in a list, if the flag is true; otherwise, whether it is not.
    Among(Box<Expr>, Vec<i64>, bool),
    Loop(Box<Loop>),
}

/// While the condition holds, all the variables take their next values at once.
#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    pub first: Vec<Expr>,
    pub condition: Expr,
    pub next: Vec<Expr>,
    pub result: Expr,
}

impl Expr {
    pub fn at(&self, point: &[i64]) -> Option<i64> {
        self.evaluate(point, &[])?.try_into().ok()
    }

    pub fn holds_at(&self, point: &[i64]) -> Option<bool> {
        self.evaluate(point, &[]).map(|value| value != 0)
    }

    fn evaluate(&self, point: &[i64], locals: &[i128]) -> Option<i128> {
        let value = |expr: &Self| expr.evaluate(point, locals);
        match self {
            Self::Int(value) => Some((*value).into()),
            Self::Bool(value) => Some((*value).into()),
            Self::Var(index) => Some(point[*index].into()),
            Self::Local(index) => Some(locals[*index]),
            Self::Unary(op, operand) => op.apply(value(operand)?),
            Self::Binary(op, operands) => match (op, value(&operands[0])?) {
                (Binary::And, 0) => Some(0),
                (Binary::Or, 1) => Some(1),
                (_, left) => op.apply(left, value(&operands[1])?),
            },
            Self::If(parts) => value(&parts[if value(&parts[0])? != 0 { 1 } else { 2 }]),
            Self::Item(items, index) => {
                items.get(usize::try_from(value(index)?).ok()?).map(|&item| item.into())
            }
            Self::Among(item, items, is_in) => {
                let item = value(item)?;
                Some((items.iter().any(|&other| i128::from(other) == item) == *is_in).into())
            }
            Self::Loop(each) => {
                let mut own: Vec<i128> = each.first.iter().map(value).collect::<Option<_>>()?;
                let mut next = own.clone();
                for _ in 0..MOST_ITERATIONS {
                    if each.condition.evaluate(point, &own)? == 0 {
                        return each.result.evaluate(point, &own);
                    }
                    for (value, expr) in next.iter_mut().zip(&each.next) {
                        *value = expr.evaluate(point, &own)?;
                    }
                    std::mem::swap(&mut own, &mut next);
                }
                None
            }
        }
    }

    /// About how many bits it takes to write down.
    pub fn bits(&self) -> u32 {
        let own = match self {
            Self::Int(value) => 2 + number_bits(*value),
            Self::Bool(_) | Self::Var(_) | Self::Local(_) => VARIABLE_BITS,
            Self::Unary(op, _) => op.bits(),
            Self::Binary(op, _) => op.bits(),
            Self::If(_) => 6,
            Self::Item(items, _) => {
                let spread = items.iter().max().zip(items.iter().min());
                let each = spread.map_or(0, |(high, low)| number_bits(high.saturating_sub(*low)));
                8 + items.len() as u32 * (1 + each)
            }
            Self::Among(_, items, _) => {
                5 + items.iter().map(|&item| 3 + number_bits(item)).sum::<u32>()
            }
            Self::Loop(_) => 8,
        };
        let obscurity = if self.is_trick() { TRICK_BITS } else { 0 };
        own + obscurity + self.children().into_iter().map(Self::bits).sum::<u32>()
    }

    /// How much longer than a glance its calculations are. A reader would rather have several short cases.
    pub fn strain(&self) -> u32 {
        match self {
            Self::If(_) | Self::Binary(Binary::And | Binary::Or, _) => {
                self.children().into_iter().map(Self::strain).sum()
            }
            Self::Item(_, index) | Self::Among(index, ..) => index.strain(),
            _ => self.bits().saturating_sub(GLANCE_BITS + self.listed_bits()),
        }
    }

    /// What its tables take, which are looked up and not worked out.
    fn listed_bits(&self) -> u32 {
        match self {
            Self::Item(_, index) => self.bits() - index.bits(),
            _ => self.children().into_iter().map(Self::listed_bits).sum(),
        }
    }

    /// Whether it only dresses up a few values, or a few cases, which a reader would rather see listed.
    pub fn is_trick(&self) -> bool {
        use Binary::{BitAnd, BitOr, Distance, Divide, Xor};
        match self {
            Self::Binary(op, sides) if !op.is_condition() && sides.iter().any(Self::is_clamp) => {
                true
            }
            Self::Binary(Divide, sides) => matches!(sides[0], Self::Int(_)),
            Self::Binary(Xor | BitAnd | BitOr, sides)
                if sides.iter().any(|side| matches!(side, Self::Int(_))) =>
            {
                true
            }
            Self::Unary(..) | Self::Binary(Xor | BitAnd | BitOr | Distance, _) => {
                self.follows_from_residue()
            }
            _ => false,
        }
    }

    fn is_clamp(&self) -> bool {
        matches!(self, Self::Binary(Binary::Min | Binary::Max, sides) if sides.iter().any(|side| matches!(side, Self::Int(1..))))
    }

    fn follows_from_residue(&self) -> bool {
        match self {
            Self::Binary(Binary::Modulo, sides) if matches!(sides[1], Self::Int(_)) => true,
            Self::Unary(_, operand) => operand.follows_from_residue(),
            Self::Binary(_, sides) if let [Self::Int(_), x] | [x, Self::Int(_)] = &**sides => {
                x.follows_from_residue()
            }
            _ => false,
        }
    }

    /// About how many steps of the search it takes to evaluate.
    pub fn cost(&self) -> usize {
        let has_loop = self.any(&|part| matches!(part, Self::Loop(_)));
        (1 + self.bits() as usize / 40) * if has_loop { 8 } else { 1 }
    }

    pub fn is_condition(&self) -> bool {
        match self {
            Self::Bool(_) | Self::Among(..) => true,
            Self::Binary(op, _) => op.is_condition(),
            Self::If(parts) => parts[1].is_condition(),
            _ => false,
        }
    }

    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Int(_) | Self::Bool(_) | Self::Var(_) | Self::Local(_) => Vec::new(),
            Self::Unary(_, operand) | Self::Item(_, operand) | Self::Among(operand, ..) => {
                vec![operand]
            }
            Self::Binary(_, operands) => operands.iter().collect(),
            Self::If(parts) => parts.iter().collect(),
            Self::Loop(each) => {
                each.first.iter().chain([&each.condition, &each.result]).chain(&each.next).collect()
            }
        }
    }

    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    pub fn count(&self, part: &Self) -> u32 {
        u32::from(self == part)
            + self.children().into_iter().map(|child| child.count(part)).sum::<u32>()
    }

    pub fn uses(&self, variable: usize) -> bool {
        self.any(&|expr| *expr == Self::Var(variable))
    }

    /// The same, with `definitions` in place of its variables.
    pub fn substituted(&self, definitions: &[Self]) -> Self {
        let new = |expr: &Self| expr.substituted(definitions);
        match self {
            Self::Var(index) => definitions[*index].clone(),
            Self::Int(_) | Self::Bool(_) | Self::Local(_) => self.clone(),
            Self::Unary(op, operand) => new(operand).unary(*op),
            Self::Binary(op, operands) => new(&operands[0]).binary(*op, new(&operands[1])),
            Self::If(parts) => new(&parts[0]).choose(new(&parts[1]), new(&parts[2])),
            Self::Item(items, index) => Self::Item(items.clone(), new(index).into()),
            Self::Among(item, items, is_in) => Self::Among(new(item).into(), items.clone(), *is_in),
            Self::Loop(each) => Self::Loop(Box::new(Loop {
                first: each.first.iter().map(new).collect(),
                condition: new(&each.condition),
                next: each.next.iter().map(new).collect(),
                result: new(&each.result),
            })),
        }
    }

    pub fn unary(self, op: Unary) -> Self {
        Self::Unary(op, self.into())
    }

    /// It leaves out what changes nothing, such as `+ 0`, and gathers constants.
    pub fn binary(self, op: Binary, other: Self) -> Self {
        use Binary::{Add, And, Divide, Equal, Modulo, Multiply, NotEqual, Or, Subtract, Xor};
        use Expr::{Bool, Int};
        let is_comparison = op.is_condition() && !matches!(op, And | Or);
        match (op, self, other) {
            (_, Int(a), Int(b))
                if let Some(Ok(value)) = op.apply(a.into(), b.into()).map(i64::try_from) =>
            {
                if is_comparison {
                    Bool(value != 0)
                } else {
                    Int(value)
                }
            }
            (Add | Xor, Int(0), kept) | (Add | Subtract | Xor, kept, Int(0)) => kept,
            (Multiply, Int(1), kept) | (Multiply | Divide, kept, Int(1)) => kept,
            (Multiply, Int(0), _) | (Multiply, _, Int(0)) | (Modulo, _, Int(1)) => Int(0),
            (Binary::BitAnd, left, Int(mask)) | (Binary::BitAnd, Int(mask), left)
                if (1..i64::MAX).contains(&mask) && mask & (mask + 1) == 0 =>
            {
                left.binary(Modulo, Int(mask + 1))
            }
            (Modulo, left, divisor) if left.is_below(&divisor) => left,
            (Modulo, left, divisor) => Self::Binary(op, [left.congruent(&divisor), divisor].into()),
            (Add, left, Int(b)) if b < 0 && b > i64::MIN => left.binary(Subtract, Int(-b)),
            (Subtract, left, Int(b)) if b < 0 && b > i64::MIN => left.binary(Add, Int(-b)),
            (Add, left @ Self::Var(_), right) if left == right => Int(2).binary(Multiply, left),
            (Add, Int(a), right) => right.binary(Add, Int(a)),
            (Multiply, left, Int(b)) if !matches!(left, Int(_)) => Int(b).binary(Multiply, left),
            (Add | Subtract, left, Int(b))
                if let Some(a) = left.offset()
                    && let Some(Ok(sum)) = op.apply(a.into(), b.into()).map(i64::try_from) =>
            {
                left.children()[0].clone().binary(Add, Int(sum))
            }
            (_, left, Int(b))
                if is_comparison
                    && let Some(a) = left.offset()
                    && let Some(rest) = b.checked_sub(a) =>
            {
                left.children()[0].clone().binary(op, Int(rest))
            }
            (_, Self::Binary(Subtract, sides), Int(b)) if is_comparison => {
                let [left, right] = *sides;
                left.binary(op, right + b)
            }
            (Equal | NotEqual, Self::Binary(Xor | Binary::Distance, sides), Int(0)) => {
                let [left, right] = *sides;
                match left {
                    // The xor of three heaps is better left as it is known.
                    Self::Binary(Xor, _) => Self::Binary(op, [left ^ right, Int(0)].into()),
                    _ => left.binary(op, right),
                }
            }
            (Equal | NotEqual, left @ Self::Binary(Xor, _), right @ Self::Var(_))
            | (Equal | NotEqual, right @ Self::Var(_), left @ Self::Binary(Xor, _)) => {
                Self::Binary(op, [left ^ right, Int(0)].into())
            }
            (Equal | NotEqual, Self::Binary(Binary::Min, low), Self::Binary(Binary::Max, high))
                if low == high =>
            {
                Self::Binary(op, low)
            }
            (And, Bool(true), kept) | (And, kept, Bool(true)) => kept,
            (Or, Bool(false), kept) | (Or, kept, Bool(false)) => kept,
            (_, left, right) => Self::Binary(op, [left, right].into()),
        }
    }

    /// Whether it is a remainder that `divisor` would leave as it is.
    fn is_below(&self, divisor: &Self) -> bool {
        let Self::Binary(Binary::Modulo, sides) = self else { return false };
        sides[1] == *divisor
            || matches!((&sides[1], divisor), (Self::Int(own), Self::Int(other)) if own <= other)
    }

    /// Without the remainders that make no difference modulo `divisor`.
    fn congruent(self, divisor: &Self) -> Self {
        let is_multiple = |own: &Self| match (own, divisor) {
            (Self::Int(own), Self::Int(other)) => *own > 0 && own.checked_rem(*other) == Some(0),
            _ => own == divisor,
        };
        match self {
            Self::Binary(Binary::Modulo, sides) if is_multiple(&sides[1]) => {
                sides[0].clone().congruent(divisor)
            }
            Self::Binary(op @ (Binary::Add | Binary::Subtract | Binary::Multiply), sides) => {
                Self::Binary(op, sides.map(|side| side.congruent(divisor)).into())
            }
            other => other,
        }
    }

    /// What `x + c` or `x - c` adds to `x`.
    fn offset(&self) -> Option<i64> {
        match self {
            Self::Binary(Binary::Add, sides) if let Self::Int(c) = sides[1] => Some(c),
            Self::Binary(Binary::Subtract, sides) if let Self::Int(c) = sides[1] => c.checked_neg(),
            _ => None,
        }
    }

    pub fn equals(self, other: impl Into<Self>) -> Self {
        self.binary(Binary::Equal, other.into())
    }

    pub fn below(self, other: impl Into<Self>) -> Self {
        self.binary(Binary::Less, other.into())
    }

    pub fn and(self, other: Self) -> Self {
        self.binary(Binary::And, other)
    }

    pub fn or(self, other: Self) -> Self {
        self.binary(Binary::Or, other)
    }

    pub fn among(self, items: Vec<i64>) -> Self {
        match items[..] {
            [] => Self::Bool(false),
            [only] => self.equals(only),
            _ => Self::Among(self.into(), items, true),
        }
    }

    pub fn item_of(self, items: Vec<i64>) -> Self {
        match items.iter().all(|&item| item == items[0]) {
            true => Self::Int(items[0]),
            false => Self::Item(items, self.into()),
        }
    }

    /// `if self { then } else { otherwise }`.
    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        match (self, then, otherwise) {
            (Self::Bool(true), kept, _) | (Self::Bool(false), _, kept) => kept,
            (_, then, otherwise) if then == otherwise => then,
            (condition, Self::Bool(true), otherwise) => condition.or(otherwise),
            (condition, Self::Bool(false), otherwise) => (!condition).and(otherwise),
            (condition, then, Self::Bool(true)) => (!condition).or(then),
            (condition, then, Self::Bool(false)) => condition.and(then),
            (condition, then @ Self::If(_), otherwise) if !matches!(otherwise, Self::If(_)) => {
                Self::If([!condition, otherwise, then].into())
            }
            (condition, then, otherwise) => Self::If([condition, then, otherwise].into()),
        }
    }

    /// The sum of some multiples and a constant, with what is subtracted last.
    pub fn combination(terms: impl IntoIterator<Item = (i64, Self)>, constant: i64) -> Self {
        let (added, taken): (Vec<_>, Vec<_>) = terms.into_iter().partition(|(times, _)| *times > 0);
        let (first, last) = if added.is_empty() { (constant, 0) } else { (0, constant) };
        let sum = added.into_iter().fold(first.into(), |sum: Self, (times, x)| sum + x * times);
        taken.into_iter().fold(sum, |sum, (times, x)| sum - x * -times) + last
    }
}

fn number_bits(value: i64) -> u32 {
    (64 - value.unsigned_abs().leading_zeros()).max(1) + u32::from(value < 0)
}

impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

/// It goes down to the comparisons, so that no formula has a `not`.
impl Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Bool(value) => Self::Bool(!value),
            Self::Among(item, items, is_in) => Self::Among(item, items, !is_in),
            Self::If(parts) => {
                let [condition, then, otherwise] = *parts;
                Self::If([condition, !then, !otherwise].into())
            }
            Self::Binary(op, operands) if let Some(opposite) = op.opposite() => {
                let is_logical = matches!(op, Binary::And | Binary::Or);
                Self::Binary(opposite, operands.map(|x| if is_logical { !x } else { x }).into())
            }
            number => unreachable!("{number:?} is not a condition"),
        }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $op:ident,)*) => {$(
        impl<T: Into<Expr>> $name<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.binary(Binary::$op, other.into())
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide, Rem rem Modulo, BitXor bitxor Xor,);
