//! From a statement to the automaton of its solutions.

mod arithmetic;
mod compile;
mod radix;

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
const MOST_DESCENTS: usize = 8;

/// It remembers the automata that it has built.
pub struct Prover {
    steps: Steps,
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
    /// A step is about a nanosecond of work. Once `is_stopped` says so, nothing more is decided.
    pub fn new(steps: u64, is_stopped: impl Fn() -> bool + Send + 'static) -> Self {
        let steps = Steps { left: steps.into(), is_stopped: Box::new(is_stopped) };
        Self { steps, known: HashMap::new() }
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
        let example = self.solutions(statement, &all)?.example();
        Ok(example.map(|values| values[..vars.len()].into()))
    }

    /// The least value that a natural term has where the statement holds; `None` if it never does.
    pub fn least(&mut self, term: &Expr, statement: &Expr) -> Result<Option<IBig>, Undecided> {
        let var = Var::natural();
        let (taken, mut least) = (statement & term.equals(var), None);
        // The first example is the least, unless a change of variables has got in the way.
        for _ in 0..MOST_DESCENTS {
            let is_less =
                least.clone().map_or(true.into(), |least: IBig| Expr::from(var).below(least));
            match self.example(&(&taken & is_less), &[var])? {
                Some(mut values) => least = values.pop(),
                None => return Ok(least),
            }
        }
        Err(Undecided::TooLarge)
    }

    /// Any other free variables may have whichever values suit.
    pub fn solutions(
        &mut self,
        statement: &Expr,
        vars: &[Var],
    ) -> Result<Solutions<'_>, Undecided> {
        let statement = statement.for_some_but(vars);
        let (statement, terms) = match self.in_radix(&statement, vars)? {
            Some(changed) => changed,
            None => (statement, vars.iter().map(|&var| var.into()).collect()),
        };
        let numeration = statement.numeration()?.unwrap_or(Numeration::BINARY);
        let workshop = Workshop { numeration, steps: &self.steps };
        let known = self.known.entry(numeration).or_default();
        let automaton = Compiler { workshop, known }.compile(&statement)?;
        let all: Vec<Var> = terms.iter().flat_map(Expr::free).copied().collect();
        let automaton = workshop.and(&automaton, &workshop.anything(&all)?)?;
        Ok(Solutions { steps: &self.steps, automaton, terms })
    }

    /// The same statement with no division by a variable or by a large number, if it has one, and a term
    /// for each of `vars`.
    fn in_radix(
        &mut self,
        statement: &Expr,
        vars: &[Var],
    ) -> Result<Option<(Expr, Vec<Expr>)>, Undecided> {
        if radix::divisors(statement).is_empty() {
            return Ok(None);
        }
        let statement = radix::written_out(statement, &self.steps)?;
        for divisor in radix::divisors(&statement) {
            let Some(changed) = Radix::rewrite(&statement, vars, &divisor) else { continue };
            if divisor.constant().is_some() || self.is_positive(&divisor, &statement)? {
                return Ok(Some(changed));
            }
        }
        Ok(Some((statement, vars.iter().map(|&var| var.into()).collect())))
    }

    /// Whether the simpler conjuncts of a statement keep `divisor` above 0.
    fn is_positive(&mut self, divisor: &Expr, statement: &Expr) -> Result<bool, Undecided> {
        let body =
            if let Kind::Exists(_) = statement.kind() { &statement.parts()[0] } else { statement };
        let is_simple = |part: &&Expr| {
            part.free().iter().all(|var| divisor.free().contains(var))
                && radix::divisors(part).is_empty()
        };
        let simple = Expr::all(body.conjuncts().iter().filter(is_simple).cloned());
        Ok(self.example(&(simple & divisor.at_most(0)), &[])?.is_none())
    }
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
        let point: Vec<_> = self.automaton.vars.iter().copied().zip(numbers).collect();
        self.terms
            .iter()
            .map(|term| term.value(&point).expect("the automaton reads its variables"))
            .collect()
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
