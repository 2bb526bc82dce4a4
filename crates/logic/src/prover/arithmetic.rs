//! Comparisons of terms. Each operation in one gets a hidden variable, and an automaton that defines it.

use dashu_int::IBig;
use dashu_int::ops::{Gcd, UnsignedAbs};

use super::compile::{Compiled, Compiler, Conjunction};
use crate::automaton::Tally;
use crate::expr::{Expr, Kind, Op, Var};
use crate::numeration::Numeration;
use crate::steps::Undecided;

/// A larger constant is read as a variable is, which takes a state for each digit and not for each unit.
const LARGEST_ADDED: u8 = 40;
/// A shorter constant has too few states for a clock to pay.
const LEAST_CLOCKED: u64 = 1 << 12;
/// An automaton has about as many states as its largest factor, or as a tally's limit.
const LARGEST_FACTOR: i64 = 1 << 20;
const LARGEST_TALLY: i64 = 256;
/// The greatest `a` for which an Ostrowski numeration is tried.
const LARGEST_QUOTIENT: u8 = 3;

impl Compiler<'_> {
    /// That `term` is 0, or at most 0.
    pub fn comparison(&mut self, term: &Expr, is_equality: bool) -> Compiled {
        let compared = |term: Expr| if is_equality { term.equals(0) } else { term.at_most(0) };
        let (terms, constant) = term.summands();
        let with =
            |at: usize, part: Expr| compared(term + (part - &terms[at].0) * terms[at].1.clone());
        let has_tally = terms.iter().any(|(part, _)| part.has_tally());
        let choices: Vec<_> = terms.iter().map(|(part, _)| part.as_choice()).collect();
        // Many choices would make too many cases, and so get variables. A tally cannot have one.
        if (has_tally || choices.iter().flatten().count() == 1)
            && let Some(at) = choices.iter().position(Option::is_some)
            && let Some([test, then, otherwise]) = choices[at].clone()
        {
            return self.compile(&((&test & with(at, then)) | (!test & with(at, otherwise))));
        }
        if has_tally {
            let Some(at) = terms.iter().position(|(part, _)| tally_of(part).is_none()) else {
                return match is_equality {
                    true => self.compile(&(term.at_most(0) & !term.below(0))),
                    false => self.tallies_at_most(&terms, -constant),
                };
            };
            let values = terms[at].0.few_values().ok_or(Undecided::Arithmetic)?;
            let case = |value: IBig| terms[at].0.equals(value.clone()) & with(at, value.into());
            return self.compile(&Expr::any(values.into_iter().map(case)));
        }

        let (mut all, mut linear) = (Conjunction::default(), Vec::new());
        for (part, factor) in &terms {
            let var = match *part.kind() {
                Kind::Var(var) => var,
                _ => self.defined(part, &mut all)?,
            };
            linear.push((var, small(factor, LARGEST_FACTOR)?));
        }
        let added = small(&constant, LARGEST_ADDED.into()).or_else(|_| {
            let var = Var::natural();
            let (size, length) =
                ((&constant).unsigned_abs(), self.workshop.numeration.word_length());
            let reads = match u64::try_from(&size) {
                Ok(LEAST_CLOCKED..) => {
                    self.workshop.clocked_constant(var, &size, (self.clock, length))
                }
                _ => self.workshop.constant(var, &size),
            };
            all.automata.push(reads?.into());
            all.hidden.push(var);
            linear.push((var, if constant < IBig::ZERO { -1 } else { 1 }));
            Ok(0)
        })?;
        all.automata.push(self.workshop.linear(&linear, added, is_equality)?.into());
        self.solve(all)
    }

    /// That a sum of tallies is at most `limit`.
    fn tallies_at_most(&mut self, terms: &[(Expr, IBig)], limit: IBig) -> Compiled {
        let is_length = |part: &Expr| tally_of(part) == Some(Tally::Length);
        match terms {
            [(part, factor)] if factor.is_one() => {
                let (most, mut all) = (small(&limit, LARGEST_TALLY)?, Conjunction::default());
                let (var, tally) = self.tallied(part, &mut all)?;
                let count = |count: usize| (count + 1).min(most.max(0) as usize + 1);
                all.automata
                    .push(self.workshop.tally(var, tally, count, |n| n as i64 <= most)?.into());
                self.solve(all)
            }
            [(part, factor)] if *factor == IBig::NEG_ONE => self.compile(&!part.below(-limit)),
            [(a, p), (b, q)] if is_length(a) && is_length(b) && p * q == IBig::NEG_ONE => {
                let (left, right) = if p.is_one() { (a, b) } else { (b, a) };
                let power = |length: &Expr, more: IBig| {
                    Op::PowerOfTwo.of([length.clone()])
                        * Op::PowerOfTwo.of([more.max(IBig::ZERO).into()])
                };
                small(&limit, LARGEST_TALLY)?;
                self.compile(&power(left, -&limit).at_most(power(right, limit)))
            }
            _ => Err(Undecided::Arithmetic),
        }
    }

    /// The variable whose digits a tally counts.
    fn tallied(
        &mut self,
        part: &Expr,
        within: &mut Conjunction,
    ) -> Result<(Var, Tally), Undecided> {
        let operand = Op::Max.of([part.parts()[0].clone(), 0.into()]);
        Ok((self.named(&operand, true, within)?, tally_of(part).ok_or(Undecided::Arithmetic)?))
    }

    /// A hidden variable that equals a choice or an operation.
    fn defined(&mut self, part: &Expr, within: &mut Conjunction) -> Result<Var, Undecided> {
        let var = Var::new(part.range().is_natural());
        // A term's automaton reads its value as one more variable.
        let graph = match self.known.get(part) {
            Some(graph) => graph.clone(),
            None => self.graph(part, var)?,
        };
        self.known.insert(part.clone(), graph.clone());
        let renamed = graph
            .vars
            .iter()
            .map(|own| if part.free().contains(own) || *own == self.clock { *own } else { var });
        within.automata.push(self.workshop.renamed(&graph, &Vec::from_iter(renamed))?.into());
        within.hidden.push(var);
        Ok(var)
    }

    /// That `result` equals `part`.
    fn graph(&mut self, part: &Expr, result: Var) -> Compiled {
        let value = Expr::from(result);
        if let Some([test, then, otherwise]) = part.as_choice() {
            return self
                .compile(&((&test & value.equals(then)) | (!test & value.equals(otherwise))));
        }
        let (Kind::Op(op), operands) = (part.kind(), part.parts()) else {
            panic!("it is no operation")
        };
        let (a, b) = (&operands[0], &operands[operands.len() - 1]);
        let statement = match op {
            Op::And => return self.bitwise(a, b, result, |a, b| a & b),
            Op::Or => return self.bitwise(a, b, result, |a, b| a | b),
            Op::Xor => return self.bitwise(a, b, result, |a, b| a ^ b),
            Op::Modulo if b.constant().is_some() && tally_of(a).is_some() => {
                return self.tally_modulo(a, b, &value);
            }
            Op::Modulo if b.constant().is_some() && a.has_tally() && a.as_choice().is_none() => {
                let (terms, constant) = a.summands();
                let reduced = |(part, factor): (Expr, IBig)| (op.of([part, b.clone()]), factor);
                if !matches!(a.kind(), Kind::Sum(..)) {
                    return Err(Undecided::Arithmetic);
                }
                value
                    .equals(op.of([Expr::sum(terms.into_iter().map(reduced), constant), b.clone()]))
            }
            Op::Divide if b.constant().is_some() => {
                let rest = Var::natural();
                (a.equals(b * value + rest) & Expr::from(rest).below(b)).for_some(&[rest])
            }
            Op::Modulo if b.constant().is_some() => {
                let quotient = Var::new(a.range().is_natural());
                (value.below(b) & a.equals(b * quotient + &value)).for_some(&[quotient])
            }
            Op::Isqrt if let Some(surd) = Surd::of(part) => return self.surd(&surd, &value),
            Op::PowerOfTwo if let Some(power) = power_of_length(a, &value) => power,
            _ => by_cases(part, &value).ok_or(Undecided::Arithmetic)?,
        };
        self.compile(&statement)
    }

    fn bitwise(
        &mut self,
        a: &Expr,
        b: &Expr,
        result: Var,
        op: fn(usize, usize) -> usize,
    ) -> Compiled {
        let mut all = Conjunction::default();
        let vars = [self.named(a, false, &mut all)?, self.named(b, false, &mut all)?, result];
        all.automata.push(self.workshop.bitwise(vars, op)?.into());
        self.solve(all)
    }

    fn tally_modulo(&mut self, part: &Expr, modulus: &Expr, value: &Expr) -> Compiled {
        let modulus =
            small(modulus.constant().ok_or(Undecided::Arithmetic)?, LARGEST_TALLY)? as usize;
        let (workshop, mut all) = (self.workshop, Conjunction::default());
        let (var, tally) = self.tallied(part, &mut all)?;
        let mut any = workshop.not(&workshop.anything(&[])?)?;
        for residue in 0..modulus {
            let counted = workshop.tally(var, tally, |n| (n + 1) % modulus, |n| n == residue)?;
            let case = workshop.and(&counted, &*self.compile(&value.equals(residue as i64))?)?;
            any = workshop.or(&any, &case)?;
        }
        all.automata.push(any.into());
        self.solve(all)
    }

    /// Let `r` be the root of the numeration. For `x >= 1`, `r * x` rounds down to `a` more than `x - 1`
    /// with its digits shifted. And `sqrt(a * a + 4)` is `2 * r - a`.
    fn surd(&mut self, surd: &Surd, value: &Expr) -> Compiled {
        let (a, mut all) = (i64::from(surd.a), Conjunction::default());
        let times = Op::Abs.of([surd.term.clone()]) * surd.times.clone();
        let before = self.named(&Op::Max.of([&times * 2 - 1, 0.into()]), true, &mut all)?;
        let shifted = Var::natural();
        all.hidden.push(shifted);
        all.automata.push(self.workshop.shift([before, shifted])?.into());
        // This is `sqrt(a * a + 4) * times`, rounded down, since `before + 1` is twice `times`.
        let twice = (Expr::from(shifted) + a) * 2 - (Expr::from(before) + 1) * a;
        let rounded = Op::Divide.of([twice, (&surd.over * 2u8).into()]);
        let exact = Expr::from(before).equals(0).choose(0, rounded);
        all.automata.push(self.compile(&value.equals(exact))?);
        self.solve(all)
    }
}

/// `abs(term) * times * sqrt(a * a + 4) / over`, rounded down.
pub struct Surd {
    pub term: Expr,
    times: IBig,
    a: u8,
    over: IBig,
}

impl Surd {
    /// For a root of the form `isqrt(p * x * x // q)`.
    pub fn of(root: &Expr) -> Option<Self> {
        let radicand = &root.parts()[0];
        let (square, q) = match (radicand.kind(), radicand.parts()) {
            (Kind::Op(Op::Divide), [square, q]) => (square, q.constant()?.clone()),
            _ => (radicand, IBig::ONE),
        };
        let (terms, constant) = square.summands();
        let ([(square, p)], true) = (&terms[..], constant.is_zero()) else { return None };
        let (Kind::Op(Op::Multiply), [x, y]) = (square.kind(), square.parts()) else { return None };
        (x == y && *p > IBig::ZERO).then_some(())?;
        // `sqrt(p / q)` is `sqrt(p * q * d) * sqrt(d) / (q * d)`, and the first root must be whole.
        (1..=LARGEST_QUOTIENT).find_map(|a| {
            let (d, product) = (a * a + 4, p * &q * (a * a + 4));
            let times = Op::Isqrt.apply(std::slice::from_ref(&product))?;
            let over = &q * d;
            let common = IBig::from((&times).gcd(&over));
            let is_whole = &times * &times == product;
            is_whole.then(|| Self {
                term: x.clone(),
                times: times / &common,
                a,
                over: over / common,
            })
        })
    }

    /// An integer that is at least its factor.
    pub fn rounded_up(&self) -> IBig {
        (&self.times * (self.a + 2) + &self.over - 1u8) / &self.over
    }

    pub fn numeration(&self) -> Numeration {
        Numeration::Ostrowski(self.a)
    }
}

/// That `value` is 2 to the power of `exponent`, if that is a bit length and a constant.
fn power_of_length(exponent: &Expr, value: &Expr) -> Option<Expr> {
    let (terms, constant) = exponent.summands();
    let [(length, factor)] = &terms[..] else { return None };
    (factor.is_one() && tally_of(length) == Some(Tally::Length)).then_some(())?;
    let power = |exponent: Expr| Op::PowerOfTwo.of([exponent]);
    Some(match constant.cmp(&IBig::ZERO) {
        std::cmp::Ordering::Greater => value.equals(power(length.clone()) * power(constant.into())),
        std::cmp::Ordering::Less => {
            value.equals(Op::Divide.of([power(length.clone()), power((-constant).into())]))
        }
        std::cmp::Ordering::Equal => {
            let x = &length.parts()[0];
            Op::Popcount.of([value.clone()]).equals(1)
                & x.below(value)
                & (value.equals(1) | value.at_most(x * 2))
        }
    })
}

/// That `value` equals an operation, case by case in an operand that has few values or is a choice.
fn by_cases(part: &Expr, value: &Expr) -> Option<Expr> {
    let operands = part.parts();
    let with = |at: usize, operand: Expr| {
        let mut operands = operands.to_vec();
        operands[at] = operand;
        value.equals(part.with_parts(operands))
    };
    let mut open = (0..operands.len()).rev().filter(|&at| operands[at].constant().is_none());
    open.find_map(|at| {
        if let Some(values) = operands[at].few_values() {
            let case = |own: IBig| operands[at].equals(own.clone()) & with(at, own.into());
            return Some(Expr::any(values.into_iter().map(case)));
        }
        let [test, then, otherwise] = operands[at].as_choice()?;
        Some((&test & with(at, then)) | (!test & with(at, otherwise)))
    })
}

fn tally_of(part: &Expr) -> Option<Tally> {
    match part.kind() {
        Kind::Op(Op::Popcount) => Some(Tally::Ones),
        Kind::Op(Op::BitLength) => Some(Tally::Length),
        _ => None,
    }
}

impl Expr {
    /// Whether a term can be a count of bits, or a sum with one. No automaton reads such a value in step with
    /// the digits that it counts, so it can be compared only with constants and other bit lengths.
    pub fn has_tally(&self) -> bool {
        match self.kind() {
            Kind::Sum(..) | Kind::Op(Op::Min | Op::Max | Op::Abs) => {
                self.parts().iter().any(Self::has_tally)
            }
            Kind::If => self.parts()[1..].iter().any(Self::has_tally),
            _ => tally_of(self).is_some(),
        }
    }
}

fn small(number: &IBig, most: i64) -> Result<i64, Undecided> {
    i64::try_from(number)
        .ok()
        .filter(|number| (-most..=most).contains(number))
        .ok_or(Undecided::TooLarge)
}
