//! The automata from which all others are made.

use std::cmp::Ordering;
use std::hash::Hash;

use dashu_int::UBig;

use super::logic::{signs_of, sorted};
use super::{Automaton, Workshop};
use crate::expr::Var;
use crate::numeration::Numeration;
use crate::steps::Undecided;

type Made = Result<Automaton, Undecided>;

/// What is counted among a number's binary digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tally {
    Ones,
    /// Those from the first 1 on.
    Length,
}

impl Workshop<'_> {
    /// `step` is given a digit for each of `vars`, which may repeat. `None` rejects for good.
    fn machine<S: Hash + Eq + Clone>(
        self,
        vars: &[Var],
        start: impl Fn(usize) -> Option<S>,
        step: impl Fn(&S, &[i64]) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Made {
        let all = sorted(vars);
        let digits = |letter| {
            Vec::from_iter((0..vars.len()).map(|at| self.numeration.digit_in(letter, at) as i64))
        };
        let letters: Vec<Vec<i64>> = self.letters_of(vars, &all)?.into_iter().map(digits).collect();
        self.explore::<Option<S>>(
            all.clone(),
            |signs| start(signs_of(vars, &all, signs)),
            |state, emit| {
                for digits in &letters {
                    emit(&state.as_ref().and_then(|state| step(state, digits)));
                }
            },
            |state| state.as_ref().is_some_and(&accepts),
        )
    }

    /// It accepts any values of `vars`.
    pub fn anything(self, vars: &[Var]) -> Made {
        let greatest = match self.numeration {
            Numeration::Ostrowski(a) => Some(i64::from(a)),
            Numeration::Base(_) => None,
        };
        // The state has a bit for each variable whose next digit must be 0.
        let step = |&bound: &usize, digits: &[i64]| {
            let bits = |test: &dyn Fn(i64) -> bool| {
                digits.iter().rev().fold(0, |bits, &digit| bits << 1 | usize::from(test(digit)))
            };
            (bits(&|digit| digit != 0) & bound == 0).then(|| bits(&|digit| Some(digit) == greatest))
        };
        self.machine(vars, |_| Some(0), step, |&bound| bound == 0)
    }

    /// Without the words that spell no numbers.
    pub fn well_spelt(self, a: Automaton) -> Made {
        match self.numeration {
            Numeration::Base(_) => Ok(a),
            Numeration::Ostrowski(_) => self.and(&a, &self.anything(&a.vars)?),
        }
    }

    /// That a natural variable has this value.
    pub fn constant(self, var: Var, value: &UBig) -> Made {
        let wanted = self.numeration.digits(value);
        let step = |&read: &usize, digits: &[i64]| match digits[0] as usize {
            0 if read == 0 => Some(0),
            digit => (wanted.get(read) == Some(&digit)).then_some(read + 1),
        };
        self.machine(&[var], |_| Some(0), step, |&read| read == wanted.len())
    }

    /// The same, wherever `clock` has a 1 and then `length` zeros, which must be enough for the value. An
    /// automaton cannot tell how many digits are still to come. With a clock it can, so the constants of one
    /// statement keep in step, and their states add up where they would multiply.
    pub fn clocked_constant(self, var: Var, value: &UBig, (clock, length): (Var, usize)) -> Made {
        let wanted = self.numeration.digits(value);
        let step =
            |&left: &Option<usize>, digits: &[i64]| match (left, digits[0] as usize, digits[1]) {
                (None, 0, 0) => Some(None),
                (None, 0, 1) => Some(Some(length)),
                (Some(left @ 1..), digit, 0) => (digit
                    == wanted.len().checked_sub(left).map_or(0, |at| wanted[at]))
                .then_some(Some(left - 1)),
                _ => None,
            };
        self.machine(&[var, clock], |_| Some(None), step, |&left| left == Some(0))
    }

    /// That the sum of `terms` and `constant` is 0, or at most 0. It has about as many states as the sum of
    /// those numbers, so they must be small.
    pub fn linear(self, terms: &[(Var, i64)], constant: i64, is_equality: bool) -> Made {
        #[derive(Clone, PartialEq, Eq, Hash)]
        enum State {
            /// The signs, the sum of the digits so far, and that sum with each digit one place higher.
            Open(usize, i64, i64),
            Negative,
            Positive,
        }

        let vars: Vec<Var> = terms.iter().map(|&(var, _)| var).collect();
        let (a, b) = self.numeration.recurrence();
        let (a, b) = (i64::from(a), i64::from(b));
        let factors = |signs: usize| {
            terms.iter().enumerate().map(move |(at, &(_, factor))| (factor, signs >> at & 1 == 1))
        };
        let offset =
            |signs| constant - factors(signs).filter(|term| term.1).map(|term| term.0).sum::<i64>();
        // Neither the digits to come nor the offset can outweigh sums that are both this far from 0.
        let far = 2 * terms.iter().map(|(_, factor)| factor.abs()).sum::<i64>() + constant.abs();
        let step = |state: &State, digits: &[i64]| {
            let &State::Open(signs, sum, higher) = state else { return Some(state.clone()) };
            let signed =
                factors(signs).map(|(factor, negative)| if negative { -factor } else { factor });
            let added: i64 = signed.zip(digits).map(|(factor, digit)| factor * digit).sum();
            let (sum, higher) = (higher + added, a * (higher + added) + b * sum);
            Some(match () {
                () if sum > far && higher > far * a => State::Positive,
                () if sum < -far && higher < -far * a => State::Negative,
                () => State::Open(signs, sum, higher),
            })
        };
        let accepts = |state: &State| {
            let order = match *state {
                State::Open(signs, sum, _) => (sum + offset(signs)).cmp(&0),
                State::Negative => Ordering::Less,
                State::Positive => Ordering::Greater,
            };
            if is_equality { order.is_eq() } else { order.is_le() }
        };
        self.well_spelt(self.machine(
            &vars,
            |signs| Some(State::Open(signs, 0, 0)),
            step,
            accepts,
        )?)
    }

    /// In binary: that the last variable is what `op` makes of the other two, bit by bit.
    pub fn bitwise(self, vars: [Var; 3], op: fn(usize, usize) -> usize) -> Made {
        let fits = |bits: usize| op(bits & 1, bits >> 1 & 1) == bits >> 2;
        let step = |&signs: &usize, digits: &[i64]| {
            fits(signs ^ (digits[0] | digits[1] << 1 | digits[2] << 2) as usize).then_some(signs)
        };
        self.machine(&vars, |signs| fits(signs).then_some(signs), step, |_| true)
    }

    /// In binary: that a natural variable's tally is accepted, when it is counted from 0 by `successor`.
    pub fn tally(
        self,
        var: Var,
        tally: Tally,
        successor: impl Fn(usize) -> usize,
        accepts: impl Fn(usize) -> bool,
    ) -> Made {
        let step = |&(count, has_begun): &(usize, bool), digits: &[i64]| {
            let counts = digits[0] == 1 || (has_begun && tally == Tally::Length);
            Some(if counts { (successor(count), true) } else { (count, has_begun) })
        };
        self.machine(&[var], |_| Some((0, false)), step, |&(count, _)| accepts(count))
    }

    /// That the second of two natural variables has the digits of the first, and then a 0.
    pub fn shift(self, vars: [Var; 2]) -> Made {
        let step = |&owed: &i64, digits: &[i64]| (digits[0] == owed).then_some(digits[1]);
        self.well_spelt(self.machine(&vars, |_| Some(0), step, |&owed| owed == 0)?)
    }
}
