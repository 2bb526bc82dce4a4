//! All small terms, enumerated from the bottom up. Of those that behave alike on the sample rows,
//! only the first is kept.

use std::ops::Range;

use hashbrown::HashMap;

use super::Search;
use super::problem::{Problem, SAMPLES};
use crate::formula::{Binary, Class, Expr, Unary};

/// Where a term has no value, or a huge one.
pub const UNDEFINED: i32 = i32::MIN;
const CONSTANTS: Range<i64> = 1..4;
/// These count as one operation each.
const LARGER_CONSTANTS: [i64; 6] = [4, 5, 6, 7, 8, 10];
const MOST_OPERATIONS: usize = 5;
/// Number theory is slow, and is wanted only of simple terms.
const DEEPEST_FACTORED: usize = 1;
/// The largest value of such a term. A few small values fit some function of the primes by chance.
const FACTORED: Range<i32> = 16..1 << 16;

pub type Values = [i32; SAMPLES];

#[derive(Clone, Copy)]
enum Form {
    Int(i64),
    Var(usize),
    Unary(Unary, u32),
    Binary(Binary, u32, u32),
}

pub struct Term {
    pub values: Values,
    /// Linear in the values: see [`fingerprint`].
    pub fingerprint: u64,
    pub bits: u32,
    pub is_defined: bool,
    pub is_constant: bool,
    form: Form,
    class: Option<Class>,
}

pub struct Bank {
    pub terms: Vec<Term>,
    /// The terms with each number of operations.
    pub levels: Vec<Range<usize>>,
    pub rows: [usize; SAMPLES],
    /// The targets there, unless one is huge.
    pub targets: Values,
    by_fingerprint: HashMap<u64, u32>,
    most: usize,
    /// If only plain terms are wanted, the class of each variable.
    classes: Option<Vec<Option<Class>>>,
}

/// A weighted sum, so that the fingerprint of a sum of terms is the sum of theirs.
#[inline]
pub fn fingerprint(values: &Values) -> u64 {
    const WEIGHTS: [u64; SAMPLES] = {
        let (mut weights, mut at, mut word) = ([0; SAMPLES], 0, 0x9e37_79b9_7f4a_7c15u64);
        while at < SAMPLES {
            word = (word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).wrapping_add(1);
            weights[at] = word;
            at += 1;
        }
        weights
    };
    let terms =
        values.iter().zip(WEIGHTS).map(|(&value, weight)| weight.wrapping_mul(value as u64));
    terms.fold(0, u64::wrapping_add)
}

fn narrowed(value: Option<i128>) -> i32 {
    value.and_then(|value| value.try_into().ok()).unwrap_or(UNDEFINED)
}

/// Calls `$action` with each operation as a constant, so that each loop is compiled for its own.
macro_rules! each {
    ($kind:ident: $($op:ident)*, $action:expr) => {$($action($kind::$op);)*};
}

impl Bank {
    pub fn new(problem: &Problem, most: usize, search: &Search) -> Self {
        let rows = problem.samples();
        let targets = rows.map(|row| narrowed(Some(problem.target(row).into())));
        let (terms, levels, by_fingerprint) = Default::default();
        let class = |variable: &Expr| Class::of(variable, &problem.classes);
        let classes = search.is_plain.then(|| problem.variables().iter().map(class).collect());
        let mut bank = Self { terms, levels, rows, targets, by_fingerprint, most, classes };
        for variable in 0..problem.width() {
            let values = rows.map(|row| narrowed(Some(problem.point(row)[variable].into())));
            bank.add(Form::Var(variable), values, Expr::Var(variable).bits());
        }
        CONSTANTS.for_each(|value| bank.add_constant(value));
        bank.levels.push(0..bank.terms.len());
        while bank.levels.len() <= MOST_OPERATIONS && bank.terms.len() < most {
            let start = bank.terms.len();
            bank.add_level(search);
            bank.levels.push(start..bank.terms.len());
        }
        bank
    }

    /// The terms of at most so many operations.
    pub fn up_to(&self, operations: usize) -> Range<usize> {
        0..self.levels[operations.min(self.levels.len() - 1)].end
    }

    pub fn find(&self, fingerprint: u64) -> Option<usize> {
        self.by_fingerprint.get(&fingerprint).map(|&term| term as usize)
    }

    pub fn expr(&self, term: usize) -> Expr {
        match self.terms[term].form {
            Form::Int(value) => Expr::Int(value),
            Form::Var(variable) => Expr::Var(variable),
            Form::Unary(op, operand) => self.expr(operand as usize).unary(op),
            Form::Binary(op, a, b) => self.expr(a as usize).binary(op, self.expr(b as usize)),
        }
    }

    /// What [`Bank::expr`] would give at a point, without building it.
    pub fn value(&self, term: usize, point: &[i64]) -> Option<i128> {
        let value = |term: u32| self.value(term as usize, point);
        match self.terms[term].form {
            Form::Int(value) => Some(value.into()),
            Form::Var(variable) => Some(point[variable].into()),
            Form::Unary(op, operand) => op.apply(value(operand)?),
            Form::Binary(op, a, b) => op.apply(value(a)?, value(b)?),
        }
    }

    fn add_constant(&mut self, value: i64) {
        self.add(Form::Int(value), [value as i32; SAMPLES], Expr::Int(value).bits());
    }

    fn add_level(&mut self, search: &Search) {
        let below = self.levels.len() - 1;
        if below == 0 {
            LARGER_CONSTANTS.into_iter().for_each(|value| self.add_constant(value));
        }
        // Where the bank fills up within a level, the pairs with a leaf have come first.
        for small in 0..=below / 2 {
            for a in self.levels[below - small].clone() {
                let others = self.levels[small].clone();
                if self.terms.len() >= self.most || !search.spend(20 * others.len()) {
                    self.most = 0;
                    return;
                }
                for b in others.filter(|&b| b <= a) {
                    self.combine(a, b);
                }
                if small == 0 && !self.terms[a].is_constant {
                    self.transform(a, below);
                }
            }
        }
    }

    fn transform(&mut self, x: usize, level: usize) {
        let values = self.terms[x].values;
        let is_factored =
            level <= DEEPEST_FACTORED && values.iter().max().is_some_and(|x| FACTORED.contains(x));
        let mut add = |op: Unary| {
            if self.classes.is_some() && self.class(Form::Unary(op, x as u32)).is_none() {
                return;
            }
            let apply = |x: i32| narrowed((x != UNDEFINED).then(|| op.apply(x.into())).flatten());
            self.add(Form::Unary(op, x as u32), values.map(apply), self.terms[x].bits + op.bits());
        };
        each!(Unary: BitLength Popcount LowestBit TrailingZeros OddPart NextPower Isqrt Square, add);
        if is_factored {
            each!(Unary: FactorCount LeastFactor GreatestFactor DistinctFactorCount PrimeCount Golden, add);
        }
    }

    fn combine(&mut self, a: usize, b: usize) {
        if self.terms[a].is_constant && self.terms[b].is_constant {
            return;
        }
        each!(Binary: Add Subtract Modulo Divide Multiply Xor Min Max BitAnd BitOr Distance, |op| {
            self.add_pair(op, a, b);
        });
        if a < self.up_to(1).end && !self.terms[a].is_constant && !self.terms[b].is_constant {
            self.add_pair(Binary::Gcd, a, b);
        }
    }

    #[inline(always)]
    fn add_pair(&mut self, op: Binary, a: usize, b: usize) {
        let orders = if op.is_commutative() { &[[a, b]][..] } else { &[[a, b], [b, a]] };
        for &[a, b] in orders {
            if self.classes.is_some() && self.class(Form::Binary(op, a as u32, b as u32)).is_none()
            {
                continue;
            }
            let (x, y) = (&self.terms[a], &self.terms[b]);
            let values = std::array::from_fn(|at| match (x.values[at], y.values[at]) {
                (UNDEFINED, _) | (_, UNDEFINED) => UNDEFINED,
                (x, y) => narrowed(op.apply(x.into(), y.into())),
            });
            // Variables read best in their own order.
            let is_swapped =
                op.is_commutative() && a > b && !y.is_constant && a < self.levels[0].end;
            let [first, second] = if is_swapped { [b, a] } else { [a, b] };
            self.add(
                Form::Binary(op, first as u32, second as u32),
                values,
                x.bits + y.bits + op.bits(),
            );
        }
    }

    fn class(&self, form: Form) -> Option<Class> {
        let class = |term: u32| self.terms[term as usize].class;
        match form {
            Form::Int(_) => Some(Class::default()),
            Form::Var(variable) => self.classes.as_ref()?[variable],
            Form::Unary(op, operand) => class(operand)?.unary(op),
            Form::Binary(op, a, b) => class(a)?.binary(op, class(b)?),
        }
    }

    #[inline]
    fn add(&mut self, form: Form, values: Values, bits: u32) {
        let undefined = values.iter().filter(|&&value| value == UNDEFINED).count();
        let is_constant = values.iter().all(|&value| value == values[0]);
        let is_leaf = matches!(form, Form::Int(_) | Form::Var(_));
        if !is_leaf && (undefined > SAMPLES / 2 || is_constant) {
            return;
        }
        let (fingerprint, next) = (fingerprint(&values), self.terms.len());
        let (is_defined, class) = (undefined == 0, self.class(form));
        let term = Term { values, fingerprint, bits, is_defined, is_constant, form, class };
        let known = *self.by_fingerprint.entry(fingerprint).or_insert(next as u32) as usize;
        if known == next {
            self.terms.push(term);
        } else if bits < self.terms[known].bits
            && known >= self.levels.last().map_or(0, |last| last.end)
        {
            // Nothing is built on a term of the level in hand yet, so a shorter one can take its place.
            self.terms[known] = term;
        }
    }
}
