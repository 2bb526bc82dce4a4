//! Dice as values, and the operations on them.
//!
//! Most dice are a [`Table`]. One that explodes has no last face, so it stays a formula, which
//! [`steps`](super::steps) rolls a part at a time. Each formula is built in a normal form, so that the
//! steps come back to formulas that they have met.

use std::sync::Arc;

use dashu_int::UBig;
use gunbai_game::Budget;

use super::numbering::Numbering;
use super::table::Table;
use crate::ir::{Comparison, DieOp};
use crate::runtime::builtins::power;
use crate::runtime::fault::Fault;

/// It stands for no bound. No sum of two bounds overflows.
const UNBOUNDED: i128 = 1 << 100;
/// Steps recurse as deep as a formula nests.
const DEEPEST: u32 = 100;
/// A chance of 2 to the minus this is below the least cut, 1e-100.
const NEGLIGIBLE_BITS: f64 = 333.0;

/// The number of a die, which is its value in compiled code. Equal tables have one number.
pub type Id = i64;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Die {
    Table(Arc<Table>),
    /// With this many sides.
    Exploding(i64),
    /// A constant, and terms of which only the first can be a table.
    Sum(i64, Vec<Term>),
    /// The total of the highest or the lowest few. Each die stands with its count.
    Keep(End, u64, Vec<(Id, u64)>),
    /// One of these is rolled, in proportion to its weight.
    Mixture(Vec<(Id, UBig)>),
    /// 1 if the die compares so with 0, and otherwise 0.
    Sign(Comparison, Id),
    Other(DieOp, Id, Id),
}

/// `scale` times the total of `count` rolls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term {
    pub die: Id,
    pub scale: i64,
    pub count: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum End {
    Highest,
    Lowest,
}

/// What follows from a die's formula.
#[derive(Clone, Copy)]
pub struct Extent {
    /// No face lies outside these.
    pub low: i128,
    pub high: i128,
    /// A roll passes this size only with a negligible chance.
    pub reach: f64,
    depth: u32,
}

#[derive(Clone, Default)]
pub struct Dice {
    dice: Numbering<Die>,
    extents: Vec<Extent>,
}

impl Term {
    pub fn of(die: Id) -> Self {
        Self { die, scale: 1, count: 1 }
    }
}

impl Extent {
    pub fn has_low(&self) -> bool {
        self.low > -UNBOUNDED
    }

    pub fn has_high(&self) -> bool {
        self.high < UNBOUNDED
    }

    fn times(self, factor: i128) -> Self {
        let [a, b] = [self.low, self.high].map(|end| product(end, factor));
        Self { low: a.min(b), high: a.max(b), reach: self.reach * (factor as f64).abs(), ..self }
    }

    fn plus(self, other: Self) -> Self {
        let sum = |a: i128, b: i128| match [a, b].into_iter().find(|end| end.abs() == UNBOUNDED) {
            Some(unbounded) => unbounded,
            None => (a + b).clamp(-UNBOUNDED, UNBOUNDED),
        };
        let (low, high) = (sum(self.low, other.low), sum(self.high, other.high));
        Self { low, high, reach: self.reach + other.reach, depth: self.depth.max(other.depth) }
    }

    fn hull(self, other: Self) -> Self {
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Self { low, high, ..self.plus(other) }
    }

    fn between(low: i64, high: i64) -> Self {
        let reach = (low as f64).abs().max((high as f64).abs());
        Self { low: low.into(), high: high.into(), reach, depth: 0 }
    }
}

fn product(a: i128, b: i128) -> i128 {
    a.saturating_mul(b).clamp(-UNBOUNDED, UNBOUNDED)
}

impl Dice {
    pub fn get(&self, id: Id) -> &Die {
        self.dice.get(id)
    }

    pub fn extent(&self, id: Id) -> Extent {
        self.extents[id as usize]
    }

    pub fn table(&self, id: Id) -> Option<&Arc<Table>> {
        if let Die::Table(table) = self.get(id) { Some(table) } else { None }
    }

    /// Its one face, if it has no other.
    pub fn value(&self, id: Id) -> Option<i64> {
        self.table(id).filter(|table| table.faces.len() == 1).map(|table| table.low())
    }

    pub fn of_table(&mut self, table: Table) -> Id {
        self.number(Die::Table(Arc::new(table))).expect("a table does not nest")
    }

    pub fn constant(&mut self, value: i64) -> Id {
        self.of_table(Table::constant(value))
    }

    pub fn exploding(&mut self, sides: i64) -> Result<Id, Fault> {
        if sides < 2 {
            return Err(Fault::rules("a die needs two sides or more to explode"));
        }
        self.number(Die::Exploding(sides))
    }

    pub fn mixture(&mut self, mut parts: Vec<(Id, UBig)>, budget: &Budget) -> Result<Id, Fault> {
        parts.retain(|(_, weight)| !weight.is_zero());
        let tables = parts.iter().map(|(die, weight)| Some((&**self.table(*die)?, weight)));
        match tables.collect::<Option<Vec<_>>>() {
            Some(tables) => Table::mixture(&tables, budget).map(|table| self.of_table(table)),
            None => self.number(Die::Mixture(parts)),
        }
    }

    pub fn sum(&mut self, mut constant: i64, terms: &[Term], budget: &Budget) -> Result<Id, Fault> {
        let (mut pending, mut kept) =
            (Vec::from_iter(terms.iter().rev().copied()), Vec::<Term>::new());
        let mut finite: Option<Table> = None;
        while let Some(term @ Term { die, scale, count }) = pending.pop() {
            let mut add = |value: i64| {
                let term = i128::from(value).saturating_mul(i128::from(scale) * i128::from(count));
                constant = term.saturating_add(constant.into()).try_into().ok()?;
                Some(())
            };
            match self.get(die) {
                _ if scale == 0 || count == 0 => {}
                _ if let Some(value) = self.value(die) => add(value).ok_or_else(Fault::overflow)?,
                Die::Table(table) => {
                    let total = match count {
                        1 => table.scaled(scale)?,
                        _ if scale == 1 => table.repeated(count, budget)?,
                        _ => table.repeated(count, budget)?.scaled(scale)?,
                    };
                    finite = Some(match finite {
                        Some(earlier) => earlier.plus(&total, budget)?,
                        None => total,
                    });
                }
                Die::Sum(own, inner) => {
                    add(*own).ok_or_else(Fault::overflow)?;
                    for inner in inner.iter().rev() {
                        let both =
                            inner.scale.checked_mul(scale).zip(inner.count.checked_mul(count));
                        let (scale, count) = both.ok_or_else(Fault::overflow)?;
                        pending.push(Term { die: inner.die, scale, count });
                    }
                }
                _ => match kept.iter_mut().find(|same| (same.die, same.scale) == (die, scale)) {
                    Some(same) => same.count = same.count.saturating_add(count),
                    None => kept.push(term),
                },
            }
        }
        match (finite, &kept[..]) {
            (None, []) => Ok(self.constant(constant)),
            (Some(table), []) if constant == 0 => Ok(self.of_table(table)),
            (Some(table), []) => Ok(self.of_table(table.plus(&Table::constant(constant), budget)?)),
            (None, &[only]) if constant == 0 && only == Term::of(only.die) => Ok(only.die),
            (finite, _) => {
                kept.splice(..0, finite.map(|table| Term::of(self.of_table(table))));
                self.number(Die::Sum(constant, kept))
            }
        }
    }

    /// The total of `keep` of the `dice`, from one end.
    pub fn keep(
        &mut self,
        end: End,
        keep: u64,
        dice: &[(Id, u64)],
        budget: &Budget,
    ) -> Result<Id, Fault> {
        let mut items = Vec::<(Id, u64)>::new();
        for &(die, count) in dice.iter().filter(|(_, count)| *count > 0) {
            match items.iter_mut().find(|(same, _)| *same == die) {
                Some((_, earlier)) => *earlier += count,
                None => items.push((die, count)),
            }
        }
        let count = |items: &[(Id, u64)]| items.iter().map(|(_, count)| count).sum::<u64>();
        if keep == 0 || keep >= count(&items) {
            let term = |&(die, count): &(Id, u64)| Term { die, scale: (keep > 0).into(), count };
            return self.sum(0, &Vec::from_iter(items.iter().map(term)), budget);
        }
        items.sort_by_key(|&(die, _)| (self.extent(die).low, self.extent(die).high));
        // Where no die of a lower group can pass one of an upper, each group is kept from alone.
        let is_gap = |&at: &usize| {
            items[..at]
                .iter()
                .all(|&(die, _)| self.extent(die).high <= self.extent(items[at].0).low)
        };
        if let Some((lower, upper)) = (1..items.len()).find(is_gap).map(|at| items.split_at(at)) {
            let (first, second) = if end == End::Highest { (upper, lower) } else { (lower, upper) };
            let parts = [
                self.keep(end, keep, first, budget)?,
                self.keep(end, keep.saturating_sub(count(first)), second, budget)?,
            ];
            return self.sum(0, &parts.map(Term::of), budget);
        }
        if let [(die, count)] = items[..]
            && let Some(table) = self.table(die)
        {
            let kept = match end {
                _ if table.faces.len() == 1 => table.repeated(keep, budget)?,
                End::Highest => table.highest(keep, count, budget)?,
                End::Lowest => table.scaled(-1)?.highest(keep, count, budget)?.scaled(-1)?,
            };
            return Ok(self.of_table(kept));
        }
        // What all the dice have gained is taken out, so that they start from 1 again.
        let all = self.hull(items.iter().map(|&(die, _)| die));
        let shift = match (all.has_low(), all.has_high()) {
            (true, _) => all.low - 1,
            (_, true) => all.high + 1,
            _ => 0,
        };
        let fit = |number: i128| i64::try_from(number).map_err(|_| Fault::overflow());
        for (die, _) in &mut items {
            *die = self.sum(fit(-shift)?, &[Term::of(*die)], budget)?;
        }
        let shifted = self.number(Die::Keep(end, keep, items))?;
        self.sum(fit(product(shift, keep.into()))?, &[Term::of(shifted)], budget)
    }

    pub fn combine(&mut self, op: DieOp, a: Id, b: Id, budget: &Budget) -> Result<Id, Fault> {
        if let Some((x, y)) = self.table(a).zip(self.table(b)) {
            let table = match op {
                DieOp::Add => x.plus(y, budget)?,
                DieOp::Subtract => x.plus(&y.scaled(-1)?, budget)?,
                DieOp::Max => x.greater(y)?,
                DieOp::Min => x.scaled(-1)?.greater(&y.scaled(-1)?)?.scaled(-1)?,
                DieOp::Compare(comparison) => x.compared(comparison, y)?,
                _ => x.combined(y, |x, y| operate(op, x, y), budget)?,
            };
            return Ok(self.of_table(table));
        }
        let scaled = |die, scale| Term { die, scale, count: 1 };
        match (op, self.value(a), self.value(b)) {
            (DieOp::Add, ..) => self.sum(0, &[a, b].map(Term::of), budget),
            (DieOp::Subtract, ..) => self.sum(0, &[Term::of(a), scaled(b, -1)], budget),
            (DieOp::Multiply, Some(factor), _) => self.sum(0, &[scaled(b, factor)], budget),
            (DieOp::Multiply, _, Some(factor)) => self.sum(0, &[scaled(a, factor)], budget),
            (DieOp::Max, ..) => self.keep(End::Highest, 1, &[(a, 1), (b, 1)], budget),
            (DieOp::Min, ..) => self.keep(End::Lowest, 1, &[(a, 1), (b, 1)], budget),
            (DieOp::Abs, ..) if self.extent(a).low >= 0 => Ok(a),
            (DieOp::Abs, ..) if self.extent(a).high <= 0 => self.sum(0, &[scaled(a, -1)], budget),
            (DieOp::Compare(comparison), ..) => {
                let difference = self.combine(DieOp::Subtract, a, b, budget)?;
                self.sign(comparison, difference)
            }
            (DieOp::FloorDivide | DieOp::Modulo, _, Some(divisor @ 1..)) => {
                let constant = self.constant_part(a);
                let whole = constant.div_euclid(divisor);
                let rest = whole.checked_mul(-divisor).ok_or_else(Fault::overflow)?;
                let rest = self.sum(rest, &[Term::of(a)], budget)?;
                let reduced = self.number(Die::Other(op, rest, b))?;
                self.sum(if op == DieOp::Modulo { 0 } else { whole }, &[Term::of(reduced)], budget)
            }
            _ => self.number(Die::Other(op, a, b)),
        }
    }

    pub fn sign(&mut self, comparison: Comparison, die: Id) -> Result<Id, Fault> {
        if let Some(table) = self.table(die) {
            return table
                .compared(comparison, &Table::constant(0))
                .map(|signs| self.of_table(signs));
        }
        let Extent { low, high, .. } = self.extent(die);
        let mut results = (low.signum()..=high.signum()).map(|sign| comparison.holds(sign, 0));
        match results.next() {
            Some(first) if results.all(|other| other == first) => Ok(self.constant(first.into())),
            _ => self.number(Die::Sign(comparison, die)),
        }
    }

    /// What a roll is already sure to add.
    pub fn constant_part(&self, id: Id) -> i64 {
        if let Die::Sum(constant, _) = self.get(id) {
            *constant
        } else {
            self.value(id).unwrap_or(0)
        }
    }

    pub fn hull(&self, dice: impl Iterator<Item = Id>) -> Extent {
        dice.map(|die| self.extent(die)).reduce(Extent::hull).expect("there is a die")
    }

    pub fn term_extent(&self, term: &Term) -> Extent {
        self.extent(term.die).times(product(term.scale.into(), term.count.into()))
    }

    fn number(&mut self, die: Die) -> Result<Id, Fault> {
        let extent = self.measure(&die);
        if extent.depth > DEEPEST {
            return Err(Fault::rules(format!("exploding dice can nest at most {DEEPEST} deep")));
        }
        let id = self.dice.number(die);
        if id as usize == self.extents.len() {
            self.extents.push(Extent { depth: extent.depth + 1, ..extent });
        }
        Ok(id)
    }

    fn measure(&self, die: &Die) -> Extent {
        match *die {
            Die::Table(ref table) => Extent::between(table.low(), table.high()),
            Die::Exploding(sides) => {
                let reach = sides as f64 * (NEGLIGIBLE_BITS / (sides as f64).log2()).ceil();
                Extent { low: 1, high: UNBOUNDED, reach, depth: 0 }
            }
            Die::Sum(constant, ref terms) => (terms.iter().map(|term| self.term_extent(term)))
                .fold(Extent::between(constant, constant), Extent::plus),
            Die::Keep(end, keep, ref items) => {
                // The total grows with each die, so its ends are those of the dice at their own ends.
                let total = |of: fn(Extent) -> i128| {
                    let mut ends =
                        Vec::from_iter(items.iter().map(|&(die, n)| (of(self.extent(die)), n)));
                    ends.sort_by_key(
                        |&(value, _)| if end == End::Highest { -value } else { value },
                    );
                    let (mut left, mut total) = (keep, Extent::between(0, 0));
                    for (value, count) in ends {
                        let (one, taken) =
                            (Extent { low: value, high: value, ..total }, count.min(left));
                        (left, total) = (left - taken, total.plus(one.times(taken.into())));
                    }
                    total.low
                };
                let all = items.iter().map(|&(die, count)| self.extent(die).times(count.into()));
                let all = all.reduce(Extent::plus).expect("there is a die");
                Extent { low: total(|one| one.low), high: total(|one| one.high), ..all }
            }
            Die::Mixture(ref parts) => self.hull(parts.iter().map(|&(die, _)| die)),
            Die::Sign(_, die) => Extent { low: 0, high: 1, ..self.extent(die) },
            Die::Other(op, a, b) => {
                let (x, y) = (self.extent(a), self.extent(b));
                let divided =
                    |end: i128| if end.abs() == UNBOUNDED { end } else { end.div_euclid(y.low) };
                let (low, high) = match op {
                    DieOp::Abs => (0, UNBOUNDED),
                    DieOp::Modulo if y.low > 0 && y.has_high() => (0, y.high - 1),
                    DieOp::FloorDivide if y.low > 0 && y.low == y.high => {
                        (divided(x.low), divided(x.high))
                    }
                    DieOp::Multiply if x.low >= 0 && y.low >= 0 => {
                        (product(x.low, y.low), UNBOUNDED)
                    }
                    _ => (-UNBOUNDED, UNBOUNDED),
                };
                let both = x.plus(y);
                let reach = if op == DieOp::Multiply { x.reach * y.reach } else { both.reach };
                Extent { low, high, reach, ..both }
            }
        }
    }
}

/// The operations that have no quicker way than a step for each pair of faces.
fn operate(op: DieOp, a: i64, b: i64) -> Result<i64, Fault> {
    let (wide, divisor) = (i128::from(a), i128::from(b));
    let quotient = || match b {
        0 => Err(Fault::division_by_zero()),
        _ => Ok((wide * divisor.signum()).div_euclid(divisor.abs())),
    };
    let result = match op {
        DieOp::Multiply => wide * divisor,
        DieOp::FloorDivide => quotient()?,
        DieOp::Modulo => wide - divisor * quotient()?,
        DieOp::Power => power(a, b)?.into(),
        DieOp::Abs => wide.abs(),
        _ => unreachable!("{op:?} has a way of its own"),
    };
    result.try_into().map_err(|_| Fault::overflow())
}
