//! The language's operations on terms, with the conditions under which each fails.

use gunbai_game::amount::gcd;
use gunbai_logic::{Expr, IBig, Op as Logic};

use super::LARGEST_ARGUMENT;
use super::run::{LONGEST_LIST, Ran, Run};
use super::value::Value;
use crate::analysis::fold;
use crate::ir::{Builtin, Comparison, Op};

/// A greater power of a term is not written out, and that of a constant overflows unless it is 0, 1 or -1.
const LARGEST_POWER: i64 = 64;
/// So many times [`LARGEST_ARGUMENT`] still fits in an int.
const SAFE_FACTOR: i64 = 4;
/// Sorting takes a comparison for each pair.
const LONGEST_SORTED: usize = 64;

impl Run<'_> {
    pub fn operate(&mut self, op: Op, operands: &[Value], path: &Expr) -> Ran<Value> {
        let (first, last) = (&operands[0], &operands[operands.len() - 1]);
        match (op, first, last) {
            (Op::Len, list, _) => return Ok(Value::Int((list.items().len() as i64).into())),
            (Op::Index, list, index) => return self.item(list.items(), &index.int(), path),
            (_, Value::Truth(a), Value::Truth(b)) if let Some(truth) = logical(op, a, b) => {
                return Ok(Value::Truth(truth));
            }
            (Op::Compare(comparison), a, b) => {
                return Ok(Value::Truth(compared(comparison, &a.int(), &b.int())));
            }
            _ => {}
        }
        let (a, b) = (first.int(), last.int());
        if let Some(folded) = word(&a).zip(word(&b)).and_then(|(a, b)| fold(op, a, b)) {
            return Ok(Value::Int(folded.into()));
        }
        let pair = || [a.clone(), b.clone()];
        let value = match op {
            Op::Add => &a + &b,
            Op::Subtract => &a - &b,
            Op::Multiply => self.product(&a, &b),
            Op::FloorDivide => self.divided(Logic::Divide, &a, &b, path),
            Op::Modulo => return Ok(Value::Int(self.divided(Logic::Modulo, &a, &b, path))),
            Op::And => return Ok(Value::Int(Logic::And.of(pair()))),
            Op::Or => return Ok(Value::Int(Logic::Or.of(pair()))),
            Op::Xor => return Ok(Value::Int(Logic::Xor.of(pair()))),
            Op::Min => return Ok(Value::Int(Logic::Min.of(pair()))),
            Op::Max => return Ok(Value::Int(Logic::Max.of(pair()))),
            Op::Abs => Logic::Abs.of([a]),
            Op::ShiftLeft | Op::ShiftBitsLeft => {
                let power = self.power_of_two(&b, path);
                self.product(&a, &power)
            }
            Op::ShiftRight => {
                let power = self.power_of_two(&b, path);
                return Ok(Value::Int(Logic::Divide.of([a, power])));
            }
            Op::Popcount => {
                self.hazard(path & a.below(0), None, "counts the bits of a negative number");
                return Ok(Value::Int(Logic::Popcount.of([a])));
            }
            Op::BitLength => return Ok(Value::Int(Logic::BitLength.of([Logic::Abs.of([a])]))),
            Op::Compare(_) | Op::Len | Op::Index => unreachable!("they are done"),
        };
        // A shift into bit 63 is no error, so no argument at all may lead to it.
        if op == Op::ShiftBitsLeft && self.bounds.is_some() {
            self.hazard(
                path & !value.at_most(i64::MAX),
                Some(i64::MAX),
                "shifts into the sign bit",
            );
        }
        Ok(self.fitted(value, path))
    }

    /// The result of an operation that fails if it takes more than 64 bits.
    fn fitted(&mut self, value: Expr, path: &Expr) -> Value {
        if let Some(range) = self.bounds.as_ref().map(|bounds| value.range_given(bounds)) {
            let may_sink = range.low.is_none_or(|low| low < i64::MIN.into());
            let may_rise = range.high.is_none_or(|high| high > i64::MAX.into());
            let outside =
                (value.below(i64::MIN) & may_sink) | (!value.at_most(i64::MAX) & may_rise);
            let known = self.found.hazards.len();
            self.hazard(path & outside, Some(LARGEST_ARGUMENT), "overflows");
            if let Some(hazard) = self.found.hazards.get_mut(known) {
                let sizes =
                    self.arguments.iter().map(|&var| Logic::Abs.of([var.into()])).chain([1.into()]);
                let size = Logic::Abs.of([value.clone()]);
                hazard.outgrows =
                    Some(path & Expr::all(sizes.map(|own| (own * SAFE_FACTOR).below(&size))));
            }
        }
        Value::Int(value)
    }

    fn note_hard(&mut self, operands: &[&Expr]) {
        if operands.iter().all(|operand| operand.constant().is_none()) {
            self.found.hard_line.get_or_insert(self.line());
        }
    }

    fn product(&mut self, a: &Expr, b: &Expr) -> Expr {
        self.note_hard(&[a, b]);
        a * b
    }

    fn power_of_two(&mut self, exponent: &Expr, path: &Expr) -> Expr {
        self.note_hard(&[exponent]);
        self.hazard(path & exponent.below(0), None, "has a negative exponent");
        Logic::PowerOfTwo.of([exponent.clone()])
    }

    fn divided(&mut self, op: Logic, a: &Expr, b: &Expr, path: &Expr) -> Expr {
        self.note_hard(&[b]);
        if b.below(0).truth() == Some(true) {
            let result = op.of([-a, -b]);
            return if op == Logic::Modulo { -&result } else { result };
        }
        self.hazard(path & b.at_most(0), None, "divides by a number below 1");
        op.of([a.clone(), b.clone()])
    }

    fn item(&mut self, items: &[Value], index: &Expr, path: &Expr) -> Ran<Value> {
        let is_inside = index.at_least(0) & index.below(items.len() as i64);
        self.hazard(path & !is_inside, None, "has an index out of range");
        self.item_from(items, 0, index)
    }

    /// By bisection, which keeps the term shallow.
    fn item_from(&self, items: &[Value], first: usize, index: &Expr) -> Ran<Value> {
        let (low, high) = items.split_at(items.len() / 2);
        let is_low = index.below((first + low.len()) as i64);
        let [low, high] = [(low, first), (high, first + low.len())]
            .map(|(half, first)| move || self.item_from(half, first, index));
        match (items, is_low.truth()) {
            ([], _) => Err(self.refusal("an index into an empty list")),
            ([only], _) => Ok(only.clone()),
            (_, Some(true)) => low(),
            (_, Some(false)) => high(),
            (_, None) => self.chosen(&is_low, &low()?, &high()?),
        }
    }

    /// `old` with a new value at `indices`, or with that appended there.
    pub fn assigned(
        &mut self,
        old: &Value,
        indices: &[Value],
        (value, appends): (&Value, bool),
        path: &Expr,
    ) -> Ran<Value> {
        let Some((index, inner)) = indices.split_first() else {
            return if appends {
                self.list([old.items(), value.items()].concat())
            } else {
                Ok(value.clone())
            };
        };
        let item = self.item(old.items(), &index.int(), path)?;
        let new = self.assigned(&item, inner, (value, appends), path)?;
        let changed = |(item, at): (&Value, i64)| self.chosen(&index.int().equals(at), &new, item);
        self.list(old.items().iter().zip(0..).map(changed).collect::<Ran<_>>()?)
    }

    pub fn apply(&mut self, builtin: Builtin, operands: &[Value], path: &Expr) -> Ran<Value> {
        let (a, b) = (&operands[0], &operands[operands.len() - 1]);
        let ints = || a.items().iter().map(Value::int);
        let has_ints = || a.items().iter().all(|item| matches!(item, Value::Int(_)));
        let fixed =
            |value: &Value| word(&value.int()).and_then(|number| usize::try_from(number).ok());
        Ok(match (builtin, a, b) {
            (Builtin::Power, ..) => return self.power(&a.int(), &b.int(), path),
            (Builtin::Gcd, ..) => {
                let (a, b) = word(&a.int()).zip(word(&b.int())).ok_or(self.refusal("`gcd`"))?;
                self.fitted(IBig::from(gcd(a.unsigned_abs(), b.unsigned_abs())).into(), path)
            }
            (Builtin::Isqrt, ..) => {
                self.note_hard(&[&a.int()]);
                self.hazard(path & a.int().below(0), None, "takes the root of a negative number");
                Value::Int(Logic::Isqrt.of([a.int()]))
            }
            (Builtin::Widen, Value::Int(whole), _) => Value::Ratio(whole.clone(), IBig::ONE),
            (Builtin::Order, ..) => {
                let (is_less, is_equal) = order(a, b);
                Value::Int(is_less.choose(-1, is_equal.choose(0, 1)))
            }
            (Builtin::Contains, ..) => {
                Value::Truth(Expr::any(b.items().iter().map(|item| order(a, item).1)))
            }
            (_, Value::Ratio(a, p), Value::Ratio(b, q)) => {
                return self.on_ratios(builtin, (a, p), (b, q), path);
            }
            (Builtin::Concat, ..) => return self.list([a.items(), b.items()].concat()),
            (Builtin::Repeat, ..)
                if let Some(times) =
                    fixed(b).filter(|&n| n * a.items().len().min(1) <= LONGEST_LIST) =>
            {
                return self.list(
                    a.items().iter().cycle().take(times * a.items().len()).cloned().collect(),
                );
            }
            (Builtin::Slice, ..)
                if let Some((from, to)) = fixed(&operands[1]).zip(fixed(b))
                    && let Some(items) = a.items().get(from..to) =>
            {
                Value::List(items.into())
            }
            (Builtin::Reverse, ..) => Value::List(a.items().iter().rev().cloned().collect()),
            (Builtin::Unpack, ..) if fixed(b) == Some(a.items().len()) => a.clone(),
            (Builtin::Sort, ..) if has_ints() && a.items().len() <= LONGEST_SORTED => {
                return self.sorted(ints());
            }
            (Builtin::Least | Builtin::Greatest, ..) if has_ints() && !a.items().is_empty() => {
                let op = if builtin == Builtin::Least { Op::Min } else { Op::Max };
                return self.folded(op, a.items()[0].clone(), a.items(), path);
            }
            (Builtin::XorAll, ..) => {
                return self.folded(Op::Xor, Value::Int(0.into()), a.items(), path);
            }
            (Builtin::Sum, ..) => {
                self.fitted(ints().fold(0.into(), |sum: Expr, item| sum + item), path)
            }
            (Builtin::Factors, ..) => return Err(self.refusal("`factors`")),
            _ => return Err(self.refusal("an operation that proofs do not cover")),
        })
    }

    fn folded(&mut self, op: Op, first: Value, items: &[Value], path: &Expr) -> Ran<Value> {
        items.iter().try_fold(first, |all, item| match all.is_unwieldy() {
            true => Err(self.refusal("too long a list")),
            false => self.operate(op, &[all, item.clone()], path),
        })
    }

    fn sorted(&self, items: impl Iterator<Item = Expr>) -> Ran<Value> {
        let mut sorted: Vec<Value> = Vec::new();
        for mut item in items {
            for place in &mut sorted {
                let pair = [place.int(), item];
                (*place, item) = (Value::Int(Logic::Min.of(pair.clone())), Logic::Max.of(pair));
            }
            sorted.push(Value::Int(item));
            if sorted.iter().any(Value::is_unwieldy) {
                return Err(self.refusal("too long a list to sort"));
            }
        }
        self.list(sorted)
    }

    fn power(&mut self, base: &Expr, exponent: &Expr, path: &Expr) -> Ran<Value> {
        let power = match (word(base), word(exponent)) {
            (_, Some(times @ 0..=LARGEST_POWER)) => {
                (0..times).fold(1.into(), |power: Expr, _| self.product(&power, base))
            }
            (Some(2), _) => self.power_of_two(exponent, path),
            _ => return Err(self.refusal("a power whose exponent varies")),
        };
        Ok(self.fitted(power, path))
    }

    fn on_ratios(
        &mut self,
        builtin: Builtin,
        (a, p): (&Expr, &IBig),
        (b, q): (&Expr, &IBig),
        path: &Expr,
    ) -> Ran<Value> {
        // Over the common denominator.
        let (left, right) = (a * q.clone(), b * p.clone());
        Ok(match builtin {
            Builtin::RatioAdd => Value::Ratio(left + right, p * q),
            Builtin::RatioSubtract => Value::Ratio(left - right, p * q),
            Builtin::RatioMultiply => Value::Ratio(self.product(a, b), p * q),
            Builtin::RatioAbs => Value::Ratio(Logic::Abs.of([a.clone()]), p.clone()),
            Builtin::RatioDivide
                if let Some(divisor) = right.constant().filter(|n| !n.is_zero()) =>
            {
                Value::Ratio(left * divisor.signum(), divisor * divisor.signum())
            }
            Builtin::RatioFloorDivide => {
                let quotient = self.divided(Logic::Divide, &left, &right, path);
                self.fitted(quotient, path)
            }
            _ => return Err(self.refusal("a ratio whose denominator varies")),
        })
    }
}

pub fn word(term: &Expr) -> Option<i64> {
    term.constant()?.try_into().ok()
}

fn logical(op: Op, a: &Expr, b: &Expr) -> Option<Expr> {
    Some(match op {
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor | Op::Compare(Comparison::NotEqual) => (a & !b) | (!a & b),
        Op::Compare(Comparison::Equal) => (a & b) | (!a & !b),
        _ => return None,
    })
}

fn compared(comparison: Comparison, a: &Expr, b: &Expr) -> Expr {
    match comparison {
        Comparison::Equal => a.equals(b),
        Comparison::NotEqual => !a.equals(b),
        Comparison::Less => a.below(b),
        Comparison::LessOrEqual => a.at_most(b),
        Comparison::Greater => b.below(a),
        Comparison::GreaterOrEqual => b.at_most(a),
    }
}

/// That the first comes before the second, and that they are equal.
fn order(a: &Value, b: &Value) -> (Expr, Expr) {
    let (a, b) = match (a, b) {
        (Value::List(a), Value::List(b)) => {
            let (mut is_less, mut are_equal) = (Vec::new(), Expr::from(true));
            for (less, equal) in a.iter().zip(&**b).map(|(a, b)| order(a, b)) {
                is_less.push(&are_equal & less);
                are_equal = are_equal & equal;
            }
            return (
                Expr::any(is_less) | (&are_equal & (a.len() < b.len())),
                are_equal & (a.len() == b.len()),
            );
        }
        (Value::Ratio(a, p), Value::Ratio(b, q)) => (a * q.clone(), b * p.clone()),
        _ => (a.int(), b.int()),
    };
    (a.below(&b), a.equals(b))
}
