//! Reading numbers off an automaton: one, several, or how many.

use std::collections::VecDeque;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::Automaton;
use crate::steps::{Steps, Undecided};

/// What it costs to add the count of one transition, and to spell out one digit of a solution.
const ADDITION_STEPS: usize = 10;
const DIGIT_STEPS: usize = 100;

impl Automaton {
    /// It takes a natural number for each variable.
    pub fn accepts_numbers<'a>(&self, numbers: impl Iterator<Item = &'a IBig>) -> bool {
        let word = self.numeration.word(&Vec::from_iter(numbers.map(UnsignedAbs::unsigned_abs)));
        self.accepts[word.iter().fold(self.starts[0], |state, &at| self.row(state)[at]) as usize]
    }

    /// Each set of signs that the variables can have, with its state.
    fn signed_starts(&self) -> impl Iterator<Item = (usize, u32)> {
        let is_possible = |&(signs, _): &(usize, u32)| {
            self.vars.iter().enumerate().all(|(at, var)| !var.is_natural() || signs >> at & 1 == 0)
        };
        self.starts.iter().copied().enumerate().filter(is_possible)
    }

    fn numbers(&self, signs: usize, word: &[usize]) -> Vec<IBig> {
        let number = |at: usize| {
            let digits = word.iter().map(|&letter| self.numeration.digit_in(letter, at));
            let read = IBig::from(self.numeration.value(digits));
            if signs >> at & 1 == 1 { !read } else { read }
        };
        (0..self.vars.len()).map(number).collect()
    }

    /// One with the fewest digits. For a single natural variable, it is the least.
    pub fn example(&self) -> Option<Vec<IBig>> {
        let mut is_seen = vec![false; self.state_count()];
        let mut queue: VecDeque<_> =
            self.signed_starts().map(|(signs, state)| (state, signs, Vec::new())).collect();
        while let Some((state, signs, word)) = queue.pop_front() {
            if self.accepts[state as usize] {
                return Some(self.numbers(signs, &word));
            }
            for (letter, &to) in self.row(state).iter().enumerate() {
                if !std::mem::replace(&mut is_seen[to as usize], true) {
                    queue.push_back((to, signs, [&word[..], &[letter]].concat()));
                }
            }
        }
        None
    }

    /// For each length up to that of 2 ** 64, and each state: how many words lead from it to acceptance.
    fn path_counts(&self, steps: &Steps) -> Result<Vec<Vec<UBig>>, Undecided> {
        let mut counts =
            vec![Vec::from_iter(self.accepts.iter().map(|&accepts| UBig::from(accepts)))];
        // One more digit holds the clock.
        for _ in 0..=self.numeration.word_length() {
            steps.spend(self.next.len() * ADDITION_STEPS)?;
            let shorter = &counts[counts.len() - 1];
            let count = |row: &[u32]| row.iter().map(|&to| &shorter[to as usize]).sum();
            counts.push(self.next.chunks(self.letter_count()).map(count).collect());
        }
        Ok(counts)
    }

    /// How many solutions there are. All must lie within 2 ** 64 of 0.
    pub fn count(&self, steps: &Steps) -> Result<UBig, Undecided> {
        let counts = self.path_counts(steps)?.pop().unwrap_or_default();
        Ok(self.signed_starts().map(|(_, state)| &counts[state as usize]).sum())
    }

    /// The first of those, up to `most`.
    pub fn members(&self, most: usize, steps: &Steps) -> Result<Vec<Vec<IBig>>, Undecided> {
        let (counts, mut found) = (self.path_counts(steps)?, Vec::new());
        let total: UBig =
            self.signed_starts().map(|(_, state)| &counts[counts.len() - 1][state as usize]).sum();
        // So many are refused before the first is spelt out.
        let wanted = usize::try_from(total).map_or(most, |total| total.min(most));
        steps.spend(wanted.saturating_mul(counts.len() * (self.letter_count() + DIGIT_STEPS)))?;
        for (signs, start) in self.signed_starts() {
            let mut stack = vec![(start, Vec::new())];
            while let Some((state, word)) = stack.pop().filter(|_| found.len() < most) {
                let left = counts.len() - 1 - word.len();
                if counts[left][state as usize].is_zero() {
                    continue;
                }
                steps.spend(0)?;
                if left == 0 {
                    found.push(self.numbers(signs, &word));
                    continue;
                }
                let letters = self.row(state).iter().enumerate().rev();
                let useful = letters.filter(|&(_, &to)| !counts[left - 1][to as usize].is_zero());
                stack.extend(useful.map(|(letter, &to)| (to, [&word[..], &[letter]].concat())));
            }
        }
        Ok(found)
    }
}
