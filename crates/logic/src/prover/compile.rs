//! Connectives, quantifiers and relations, as operations on automata.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::automaton::{Automaton, Workshop};
use crate::expr::{Definition, Expr, Kind, Relation, Var};
use crate::steps::Undecided;

/// With this, the stack of any thread is enough.
const DEEPEST: usize = 250;
/// What it costs to take a statement apart.
const STATEMENT_STEPS: usize = 3000;

pub type Compiled = Result<Arc<Automaton>, Undecided>;

pub struct Compiler<'a> {
    pub workshop: Workshop<'a>,
    pub known: &'a mut HashMap<Expr, Arc<Automaton>>,
    /// The variable of each [clocked constant](Workshop::clocked_constant). It stays free to the end.
    pub clock: Var,
    /// How many statements are being compiled, one within another.
    pub depth: usize,
}

/// Automata that must all accept, for some values of the hidden variables.
#[derive(Default)]
pub struct Conjunction {
    pub automata: Vec<Arc<Automaton>>,
    pub hidden: Vec<Var>,
}

impl Compiler<'_> {
    /// Its variables are those that are free in `statement`, or fewer, and perhaps the clock.
    pub fn compile(&mut self, statement: &Expr) -> Compiled {
        if let Some(known) = self.known.get(statement) {
            return Ok(known.clone());
        }
        let (workshop, parts) = (self.workshop, statement.parts());
        workshop.steps.spend(STATEMENT_STEPS)?;
        if self.depth == DEEPEST {
            return Err(Undecided::TooLarge);
        }
        // After an error nothing more is compiled, so the depth need not be put right.
        self.depth += 1;
        let automaton = match statement.kind() {
            Kind::AtMostZero => self.comparison(&parts[0], false)?,
            Kind::IsZero => self.comparison(&parts[0], true)?,
            Kind::Not => workshop.not(&*self.compile(&parts[0])?)?.into(),
            Kind::And => self.conjunction(parts, &[])?,
            Kind::Exists(bound) => self.conjunction(parts[0].conjuncts(), bound)?,
            Kind::Or => self.disjunction(parts)?,
            Kind::Holds(relation) => self.instance(relation, parts)?,
            Kind::Var(_) | Kind::Sum(..) | Kind::If | Kind::Op(_) => {
                panic!("a term is no statement")
            }
        };
        self.depth -= 1;
        self.known.insert(statement.clone(), automaton.clone());
        Ok(automaton)
    }

    fn disjunction(&mut self, parts: &[Expr]) -> Compiled {
        match parts {
            [] => Ok(self.workshop.not(&self.workshop.anything(&[])?)?.into()),
            [only] => self.compile(only),
            _ => {
                let (first, second) = parts.split_at(parts.len() / 2);
                Ok(self
                    .workshop
                    .or(&*self.disjunction(first)?, &*self.disjunction(second)?)?
                    .into())
            }
        }
    }

    fn conjunction(&mut self, parts: &[Expr], bound: &[Var]) -> Compiled {
        let automata = parts.iter().map(|part| self.compile(part)).collect::<Result<_, _>>()?;
        self.solve(Conjunction { automata, hidden: bound.into() })
    }

    /// Bucket elimination. The variable that meets the fewest others goes first, which keeps the
    /// alphabets small.
    pub fn solve(&mut self, Conjunction { mut automata, mut hidden }: Conjunction) -> Compiled {
        let neighbours = |var: Var, automata: &[Arc<Automaton>]| {
            let meeting = automata.iter().filter(|automaton| automaton.vars.contains(&var));
            let all = meeting.flat_map(|automaton| &automaton.vars);
            all.collect::<hashbrown::HashSet<_>>().len()
        };
        while let Some(at) = (0..hidden.len()).min_by_key(|&at| neighbours(hidden[at], &automata)) {
            let var = hidden.remove(at);
            let mut bucket: Vec<_> =
                automata.extract_if(.., |own| own.vars.contains(&var)).collect();
            // What says more of the same variables makes the projection smaller.
            let vars: Vec<Var> = bucket.iter().flat_map(|own| own.vars.clone()).collect();
            bucket.extend(
                automata.extract_if(.., |own| own.vars.iter().all(|var| vars.contains(var))),
            );
            automata.push(self.workshop.exists(&*self.intersection(bucket)?, var)?.into());
        }
        self.intersection(automata)
    }

    fn intersection(&self, mut automata: Vec<Arc<Automaton>>) -> Compiled {
        automata.sort_by_key(|automaton| (automaton.vars.len(), automaton.state_count()));
        let mut automata = automata.into_iter();
        let Some(first) = automata.next() else { return Ok(self.workshop.anything(&[])?.into()) };
        automata.try_fold(first, |all, next| Ok(self.workshop.and(&all, &next)?.into()))
    }

    fn instance(&mut self, relation: &Relation, terms: &[Expr]) -> Compiled {
        let own = match relation.definition() {
            Definition::Statement(body) => self.compile(body)?,
            Definition::Automaton(automaton) => self.workshop.well_spelt(automaton.clone())?.into(),
        };
        let (mut all, mut names) =
            (Conjunction::default(), HashMap::<Var, Var>::from([(self.clock, self.clock)]));
        for (param, term) in relation.params().iter().zip(terms) {
            if own.vars.contains(param) {
                names.insert(*param, self.named(term, param.is_natural(), &mut all)?);
            } else if param.is_natural() {
                all.automata.push(self.compile(&term.at_least(0))?);
            }
        }
        let vars: Vec<Var> = own.vars.iter().map(|param| names[param]).collect();
        all.automata.push(self.workshop.renamed(&own, &vars)?.into());
        self.solve(all)
    }

    /// A variable that equals `term` in the conjunction. If it must be natural, then so must the term be.
    pub fn named(
        &mut self,
        term: &Expr,
        must_be_natural: bool,
        within: &mut Conjunction,
    ) -> Result<Var, Undecided> {
        if let Kind::Var(var) = *term.kind()
            && (var.is_natural() || !must_be_natural)
        {
            return Ok(var);
        }
        let var = Var::new(must_be_natural || term.range().is_natural());
        within.automata.push(self.compile(&term.equals(var))?);
        within.hidden.push(var);
        Ok(var)
    }
}
