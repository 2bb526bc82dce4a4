//! Deterministic automata that read one digit of each variable at a time, the most significant first.
//!
//! The signs choose the state to start in, and a negative number `x` is read as `-1 - x`. Leading zeros
//! never change the answer.

mod atoms;
mod logic;
mod words;

use std::borrow::Borrow;
use std::hash::Hash;

use hashbrown::HashMap;

pub use self::atoms::Tally;
use crate::expr::Var;
use crate::numeration::Numeration;
use crate::steps::{Steps, Undecided};

/// The transitions of one automaton then take 64 MiB.
const MOST_TRANSITIONS: usize = 1 << 24;
const MOST_LETTERS: usize = 1 << 15;
/// What it costs to make a transition, to compare it when minimising, and to start an automaton.
const TRANSITION_STEPS: usize = 8;
const COMPARISON_STEPS: usize = 1;
const STATE_STEPS: usize = 25;
const SETUP_STEPS: usize = 2000;

#[derive(Clone, Debug)]
pub struct Automaton {
    pub numeration: Numeration,
    /// All differ. A letter has their digits as [`Numeration::word`] says.
    pub vars: Vec<Var>,
    /// For each set of negative variables, as bits. A natural variable's bit makes no difference.
    pub starts: Vec<u32>,
    /// For each state, and then each letter.
    pub next: Vec<u32>,
    pub accepts: Vec<bool>,
}

/// What automata are made in.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub numeration: Numeration,
    pub steps: &'a Steps,
}

impl Workshop<'_> {
    fn letter_count(self, vars: &[Var]) -> Result<usize, Undecided> {
        let count = self.numeration.digit_count().checked_pow(vars.len() as u32);
        count.filter(|&count| count <= MOST_LETTERS).ok_or(Undecided::TooLarge)
    }

    /// The least automaton for a machine. `start` takes the signs, and `row` passes on the state that
    /// follows for each letter in turn.
    fn explore<S: ToOwned<Owned: Hash + Eq + Clone> + Hash + Eq + ?Sized>(
        self,
        vars: Vec<Var>,
        start: impl Fn(usize) -> S::Owned,
        mut row: impl FnMut(&S, &mut dyn FnMut(&S)),
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Automaton, Undecided> {
        let letters = self.letter_count(&vars)?;
        self.steps.spend(SETUP_STEPS + letters * vars.len() * TRANSITION_STEPS)?;
        let (mut numbers, mut states) = (HashMap::<S::Owned, u32>::new(), Vec::<S::Owned>::new());
        let mut number = |state: &S, states: &mut Vec<S::Owned>| match numbers.get(state) {
            Some(&number) => number,
            None => {
                numbers.insert(state.to_owned(), states.len() as u32);
                states.push(state.to_owned());
                states.len() as u32 - 1
            }
        };
        let signed: usize =
            (0..vars.len()).map(|at| usize::from(!vars[at].is_natural()) << at).sum();
        let mut starts = Vec::new();
        for signs in 0..1 << vars.len() {
            let same = starts.get(signs & signed).copied();
            starts.push(same.unwrap_or_else(|| number(start(signs).borrow(), &mut states)));
        }
        let (mut next, mut accepting) = (Vec::new(), Vec::new());
        while let Some(state) = states.get(accepting.len()).cloned() {
            if states.len() * letters > MOST_TRANSITIONS {
                return Err(Undecided::TooLarge);
            }
            self.steps.spend(4 * STATE_STEPS + letters * TRANSITION_STEPS)?;
            row(state.borrow(), &mut |target| next.push(number(target, &mut states)));
            accepting.push(accepts(state.borrow()));
        }
        let numeration = self.numeration;
        Automaton { numeration, vars, starts, next, accepts: accepting }.minimised(self.steps)
    }
}

impl Automaton {
    pub fn state_count(&self) -> usize {
        self.accepts.len()
    }

    pub fn letter_count(&self) -> usize {
        self.next.len() / self.state_count()
    }

    pub fn row(&self, state: u32) -> &[u32] {
        let letters = self.letter_count();
        &self.next[state as usize * letters..][..letters]
    }

    /// A state that is never left, and that accepts or rejects.
    fn sink(&self, accepts: bool) -> Option<u32> {
        let is_sink = |&state: &u32| {
            self.accepts[state as usize] == accepts && self.row(state).iter().all(|&to| to == state)
        };
        (0..self.state_count() as u32).find(is_sink)
    }

    /// Moore's algorithm: split the classes of states until all in a class go to the same classes. A
    /// class is named by its first state.
    fn minimised(self, steps: &Steps) -> Result<Self, Undecided> {
        let count = self.state_count();
        let first_like = |accepts| self.accepts.iter().position(|&own| own == accepts).unwrap_or(0);
        let firsts = [first_like(false) as u32, first_like(true) as u32];
        let mut class: Vec<u32> =
            self.accepts.iter().map(|&own| firsts[usize::from(own)]).collect();
        let (width, mut signatures) = (self.letter_count() + 1, Vec::new());
        // A state that is alone in its class stays so.
        let mut open: Vec<u32> = (0..count as u32).collect();
        loop {
            steps.spend(count + open.len() * (STATE_STEPS + width * COMPARISON_STEPS))?;
            signatures.clear();
            for &state in &open {
                signatures.push(class[state as usize]);
                signatures.extend(self.row(state).iter().map(|&to| class[to as usize]));
            }
            let (mut seen, mut has_split) = (HashMap::with_capacity(open.len()), false);
            let mut is_shared = vec![false; count];
            for (&state, signature) in open.iter().zip(signatures.chunks(width)) {
                let first = *seen.entry(signature).or_insert(state);
                has_split |= std::mem::replace(&mut class[state as usize], first) != first;
                is_shared[first as usize] |= first != state;
            }
            if !has_split {
                break;
            }
            open.retain(|&state| is_shared[class[state as usize] as usize]);
        }
        let kept: Vec<u32> =
            (0..count as u32).filter(|&state| class[state as usize] == state).collect();
        let mut numbers = vec![0; count];
        kept.iter().zip(0..).for_each(|(&state, number)| numbers[state as usize] = number);
        let renumbered = |&state: &u32| numbers[class[state as usize] as usize];
        Ok(Self {
            starts: self.starts.iter().map(renumbered).collect(),
            next: kept.iter().flat_map(|&state| self.row(state)).map(renumbered).collect(),
            accepts: kept.iter().map(|&state| self.accepts[state as usize]).collect(),
            ..self
        })
    }
}
