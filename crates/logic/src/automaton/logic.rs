//! The connectives and the quantifier. No automaton that they give accepts a word that spells no
//! numbers, if none that they take does.

use super::{Automaton, Workshop};
use crate::expr::Var;
use crate::steps::Undecided;

/// What it costs to follow one state of a set by one letter.
const SUBSET_STEPS: usize = 2;

type Made = Result<Automaton, Undecided>;

impl Workshop<'_> {
    pub fn and(self, a: &Automaton, b: &Automaton) -> Made {
        self.product(a, b, false)
    }

    pub fn or(self, a: &Automaton, b: &Automaton) -> Made {
        self.well_spelt(self.product(a, b, true)?)
    }

    pub fn not(self, a: &Automaton) -> Made {
        let accepts = a.accepts.iter().map(|accepts| !accepts).collect();
        self.well_spelt(Automaton { accepts, ..a.clone() })
    }

    /// Either side decides alone if it says `deciding`.
    fn product(self, a: &Automaton, b: &Automaton, deciding: bool) -> Made {
        let vars = sorted(a.vars.iter().chain(&b.vars));
        let letters = [self.letters_of(&a.vars, &vars)?, self.letters_of(&b.vars, &vars)?];
        let sinks = [a.sink(deciding), b.sink(deciding)];
        let pair = |p, q| (sinks[0] != Some(p) && sinks[1] != Some(q)).then_some((p, q));
        self.explore::<Option<(u32, u32)>>(
            vars.clone(),
            |signs| {
                pair(
                    a.starts[signs_of(&a.vars, &vars, signs)],
                    b.starts[signs_of(&b.vars, &vars, signs)],
                )
            },
            |state, emit| {
                let rows = state.map(|(p, q)| (a.row(p), b.row(q)));
                for (&x, &y) in letters[0].iter().zip(&letters[1]) {
                    emit(&rows.and_then(|(p, q)| pair(p[x], q[y])));
                }
            },
            |state| {
                let decides =
                    |(p, q)| [a.accepts[p as usize], b.accepts[q as usize]].contains(&deciding);
                state.is_none_or(decides) == deciding
            },
        )
    }

    /// With `vars` in place of its own. Only a natural variable can take the place of one.
    pub fn renamed(self, a: &Automaton, vars: &[Var]) -> Made {
        let all = sorted(vars);
        let letters = self.letters_of(vars, &all)?;
        self.explore::<u32>(
            all.clone(),
            |signs| a.starts[signs_of(vars, &all, signs)],
            |&state, emit| {
                let row = a.row(state);
                letters.iter().for_each(|&letter| emit(&row[letter]));
            },
            |&state| a.accepts[state as usize],
        )
    }

    /// That some value of `var` is accepted, by the subset construction.
    pub fn exists(self, a: &Automaton, var: Var) -> Made {
        let Some(at) = a.vars.iter().position(|&own| own == var) else { return Ok(a.clone()) };
        let vars: Vec<Var> = a.vars.iter().copied().filter(|&own| own != var).collect();
        let digits = self.numeration.digit_count();
        let (weight, letters) = (digits.pow(at as u32), a.letter_count() / digits);
        let (dead, sure) = (a.sink(false), a.sink(true));
        let follow = |set: &[u32], letter: usize, marks: &mut [bool], out: &mut Vec<u32>| {
            let first = letter / weight * weight * digits + letter % weight;
            out.clear();
            for &state in set {
                for &to in a.next[state as usize * letters * digits + first..]
                    .iter()
                    .step_by(weight)
                    .take(digits)
                {
                    if Some(to) != dead && !std::mem::replace(&mut marks[to as usize], true) {
                        out.push(to);
                    }
                }
            }
            let is_sure = sure.is_some_and(|sure| marks[sure as usize]);
            out.iter().for_each(|&state| marks[state as usize] = false);
            out.retain(|&state| !is_sure || Some(state) == sure);
            out.sort_unstable();
        };
        // The variable may have more digits than the others, which are then led by zeros.
        let start = |signs: usize| {
            let signs = signs >> at << (at + 1) | signs & ((1 << at) - 1);
            let mut set = vec![a.starts[signs], a.starts[signs | 1 << at]];
            let (mut marks, mut more) = (vec![false; a.state_count()], Vec::new());
            loop {
                follow(&set, 0, &mut marks, &mut more);
                if more == set {
                    return set;
                }
                // Each state of the set is reached again with one more leading zero, so it only grows.
                std::mem::swap(&mut set, &mut more);
            }
        };
        let (mut marks, mut out) = (vec![false; a.state_count()], Vec::new());
        self.explore::<[u32]>(
            vars,
            start,
            |set, emit| {
                // If the steps run out here, the next state is not begun.
                let _ = self.steps.spend(letters * (8 + set.len() * digits * SUBSET_STEPS * 2));
                for letter in 0..letters {
                    follow(set, letter, &mut marks, &mut out);
                    emit(&out);
                }
            },
            |set| set.iter().any(|&state| a.accepts[state as usize]),
        )
    }

    /// For each letter over `all`, the one that it holds over `some`.
    pub(super) fn letters_of(self, some: &[Var], all: &[Var]) -> Result<Vec<usize>, Undecided> {
        self.letter_count(all)?;
        let digits = self.numeration.digit_count();
        let mut letters = vec![0];
        for var in all {
            let places = (0..some.len()).filter(|&at| some[at] == *var);
            let weight: usize = places.map(|at| digits.pow(at as u32)).sum();
            let with = |digit| letters.iter().map(move |letter| letter + digit * weight);
            letters = (0..digits).flat_map(with).collect();
        }
        Ok(letters)
    }
}

pub(super) fn sorted<'a>(vars: impl IntoIterator<Item = &'a Var>) -> Vec<Var> {
    let mut vars: Vec<Var> = vars.into_iter().copied().collect();
    vars.sort_unstable();
    vars.dedup();
    vars
}

/// The signs of `some`, given those of `all`.
pub(super) fn signs_of(some: &[Var], all: &[Var], signs: usize) -> usize {
    let sign = |var: &Var| all.iter().position(|own| own == var).map_or(0, |at| signs >> at & 1);
    some.iter().rev().fold(0, |bits, var| bits << 1 | sign(var))
}
