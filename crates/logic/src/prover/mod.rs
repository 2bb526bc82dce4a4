//! From a statement to the automaton of its solutions.

mod arithmetic;
mod compile;
mod radix;

use std::collections::BTreeSet;
use std::sync::Arc;

use dashu_int::{IBig, UBig};
use hashbrown::HashMap;

use self::compile::Compiler;
use self::radix::Radix;
use crate::automaton::{Automaton, Workshop};
use crate::expr::{Definition, Expr, Kind, Op, Var};
use crate::numeration::Numeration;
use crate::steps::{Steps, Undecided};

/// A prover that is allowed more steps again and again forgets its automata once it has so many.
const MOST_REMEMBERED: usize = 5000;
const MOST_CASE_SPLITS: usize = 6;

/// It remembers the automata that it has built.
pub struct Prover {
    steps: Steps,
    clock: Var,
    known: HashMap<Numeration, HashMap<Expr, Arc<Automaton>>>,
}

/// The values of some variables for which a statement holds.
pub struct Solutions<'a> {
    steps: &'a Steps,
    automaton: Automaton,
    /// Each variable that was asked for, in those of the automaton.
    terms: Vec<Expr>,
}

impl Prover {
    /// A step is one or two nanoseconds of work. Once `is_stopped` says so, nothing more is decided.
    pub fn new(steps: u64, is_stopped: impl Fn() -> bool + Send + 'static) -> Self {
        let steps = Steps { left: steps.into(), is_stopped: Box::new(is_stopped) };
        Self { steps, clock: Var::natural(), known: HashMap::new() }
    }

    pub fn steps_left(&self) -> u64 {
        self.steps.left.get()
    }

    /// In place of the steps that it has left.
    pub fn allow(&mut self, steps: u64) {
        self.steps.left.set(steps);
        self.known.retain(|_, known| known.len() < MOST_REMEMBERED);
    }

    /// `None` if the statement never holds. Otherwise it gives short values of `vars` for which it can.
    pub fn example(
        &mut self,
        statement: &Expr,
        vars: &[Var],
    ) -> Result<Option<Vec<IBig>>, Undecided> {
        let others = statement.free().iter().filter(|var| !vars.contains(var));
        let all: Vec<Var> = vars.iter().chain(others).copied().collect();
        let example = self.example_by_cases(statement, &all, MOST_CASE_SPLITS)?;
        Ok(example.map(|values| values[..vars.len()].into()))
    }

    /// A divisor may be of use as a radix only within each of some cases. `vars` are all that are free.
    fn example_by_cases(
        &mut self,
        statement: &Expr,
        vars: &[Var],
        depth: usize,
    ) -> Result<Option<Vec<IBig>>, Undecided> {
        let statement = radix::written_out(statement, &self.steps)?;
        let Some(cases) = radix::cases(&statement).filter(|_| depth > 0) else {
            return Ok(self.solutions(&statement, vars)?.example());
        };
        for case in cases {
            let terms = Vec::from_iter(
                vars.iter().map(|&var| Expr::from(var).substituted(std::slice::from_ref(&case))),
            );
            let new = variables(&terms);
            if let Some(values) =
                self.example_by_cases(&statement.substituted(&[case]), &new, depth - 1)?
            {
                return Ok(Some(values_of(&terms, &new, values)));
            }
        }
        Ok(None)
    }

    /// The least value that a natural term has where the statement holds; `None` if it never does.
    pub fn least(&mut self, term: &Expr, statement: &Expr) -> Result<Option<IBig>, Undecided> {
        let var = Var::natural();
        let taken = statement & term.equals(var);
        let mut below = |limit: Option<&IBig>| {
            let is_less = limit.map_or(true.into(), |limit| Expr::from(var).below(limit.clone()));
            Ok(self.example(&(&taken & is_less), &[var])?.and_then(|mut values| values.pop()))
        };
        let Some(first) = below(None)? else { return Ok(None) };
        // The first example is the least, unless a change of variables has got in the way. Then it bisects.
        let Some(mut least) = below(Some(&first))? else { return Ok(Some(first)) };
        let mut floor = IBig::ZERO;
        while floor < least {
            let middle = (&floor + &least + 1u8) / 2u8;
            match below(Some(&middle))? {
                Some(less) => least = less,
                None => floor = middle,
            }
        }
        Ok(Some(least))
    }

    /// Any other free variables may have whichever values suit.
    pub fn solutions(
        &mut self,
        statement: &Expr,
        vars: &[Var],
    ) -> Result<Solutions<'_>, Undecided> {
        let statement = radix::written_out(&statement.for_some_but(vars), &self.steps)?;
        let changed = radix::divisors(&statement)
            .iter()
            .find_map(|divisor| Radix::rewrite(&statement, vars, divisor));
        let (statement, terms) =
            changed.unwrap_or_else(|| (statement, vars.iter().map(|&var| var.into()).collect()));
        let numeration = statement.numeration()?.unwrap_or(Numeration::BINARY);
        let workshop = Workshop { numeration, steps: &self.steps };
        let known = self.known.entry(numeration).or_default();
        let mut automaton =
            Compiler { workshop, known, clock: self.clock, depth: 0 }.compile(&statement)?;
        if automaton.vars.contains(&self.clock) {
            let time = numeration.weights().nth(numeration.word_length()).expect("they never end");
            automaton = workshop.and(&automaton, &workshop.constant(self.clock, &time)?)?.into();
        }
        let automaton = workshop.and(&automaton, &workshop.anything(&variables(&terms))?)?;
        Ok(Solutions { steps: &self.steps, automaton, terms })
    }
}

fn variables(terms: &[Expr]) -> Vec<Var> {
    BTreeSet::from_iter(terms.iter().flat_map(Expr::free).copied()).into_iter().collect()
}

fn values_of(terms: &[Expr], vars: &[Var], values: Vec<IBig>) -> Vec<IBig> {
    let point: Vec<_> = vars.iter().copied().zip(values).collect();
    terms.iter().map(|term| term.value(&point).expect("each variable has a value")).collect()
}

impl Expr {
    /// The digits that its operations and relations need, if any do.
    pub fn numeration(&self) -> Result<Option<Numeration>, Undecided> {
        let mut needed = Vec::new();
        self.walk(&mut |part| {
            needed.extend(match part.kind() {
                Kind::Op(
                    Op::And | Op::Or | Op::Xor | Op::BitLength | Op::Popcount | Op::PowerOfTwo,
                ) => Some(Numeration::BINARY),
                Kind::Op(Op::Isqrt) => arithmetic::Surd::of(part).map(|surd| surd.numeration()),
                Kind::Holds(relation) if let Definition::Automaton(own) = relation.definition() => {
                    Some(own.numeration)
                }
                _ => None,
            });
        });
        needed.dedup();
        if needed.len() > 1 { Err(Undecided::Arithmetic) } else { Ok(needed.pop()) }
    }
}

impl Solutions<'_> {
    fn values(&self, numbers: Vec<IBig>) -> Vec<IBig> {
        values_of(&self.terms, &self.automaton.vars, numbers)
    }

    /// For a single natural variable, it is the least.
    pub fn example(&self) -> Option<Vec<IBig>> {
        self.automaton.example().map(|numbers| self.values(numbers))
    }

    /// How many there are. All must lie within 2 ** 64 of 0.
    pub fn count(&self) -> Result<UBig, Undecided> {
        self.automaton.count(self.steps)
    }

    /// Up to `most` of those, in order.
    pub fn members(&self, most: usize) -> Result<Vec<Vec<IBig>>, Undecided> {
        let members = self.automaton.members(most, self.steps)?;
        let mut members: Vec<_> = members.into_iter().map(|numbers| self.values(numbers)).collect();
        members.sort_unstable();
        Ok(members)
    }
}
