//! Loops. A short one with constant bounds is written out. Any other is run once, on new variables that
//! stand for any one of its iterations.
//!
//! That takes a closed form for each variable that one iteration hands to the next. Either all of them
//! change by a fixed step, or they start as constants and follow from one another alone, as in `t *= 2`. The
//! values of the second kind are guessed to be those of an automaton, and the prover must confirm that.

use std::collections::BTreeSet;

use gunbai_logic::{Expr, IBig, Numeration, Op as Logic, Range, Relation, UBig, Var, learn};

use super::Translation;
use super::operations::word;
use super::run::{Exit, Ran, Run};
use super::value::{Flow, Value};
use crate::analysis::{Node, any_node, any_under};
use crate::ir::{self, Builtin, ExprKind, For, Op, Stmt};

/// So many iterations are written out. They cover a loop over the bits of an int.
const MOST_WRITTEN_OUT: i64 = 64;
/// An automaton for a loop's values is guessed from those with up to so many digits.
const SAMPLED_DIGITS: usize = 40;
/// Values that take more iterations to get there grow too slowly for any automaton.
const MOST_SAMPLED: usize = 1000;
const NUMERATIONS: [Numeration; 8] = [
    Numeration::BINARY,
    Numeration::FIBONACCI,
    Numeration::Base(3),
    Numeration::Base(5),
    Numeration::Base(6),
    Numeration::Base(7),
    Numeration::Base(10),
    Numeration::Ostrowski(2),
];

/// What decides whether a loop goes on.
enum Head<'a> {
    /// The counter's local, and its first and last value.
    For(usize, Expr, Expr),
    While(&'a ir::Expr),
}

/// A variable that one iteration hands to the next.
struct Carried {
    local: usize,
    first: Expr,
    /// It stands for the value at the start of an iteration, and `next` for that at its end.
    var: Var,
    next: Expr,
}

/// Any one iteration of a loop that never stopped, in new variables.
struct Iteration {
    vars: Vec<Var>,
    is_one: Expr,
    /// It rises from each iteration to the next.
    key: Expr,
    /// Those of the carried variables.
    values: Vec<Expr>,
}

impl Run<'_> {
    pub fn for_loop(&mut self, each: &For, flow: &mut Flow) -> Ran<()> {
        let first = self.eval(&each.low, flow)?.int();
        let last = self.eval(&each.high, flow)?.int() - i64::from(!each.inclusive);
        let Some(more) = word(&(&last - &first)).filter(|&more| more < MOST_WRITTEN_OUT) else {
            return self.summarise(&Head::For(each.local, first, last), &each.body, flow);
        };
        let mark = self.exits.len();
        for step in 0..=more {
            flow.locals[each.local] = Some(Value::Int(&first + step));
            self.iterate(&each.body, flow)?;
        }
        self.gather(mark, |exit| matches!(exit, Exit::Break), flow);
        Ok(())
    }

    pub fn while_loop(&mut self, condition: &ir::Expr, body: &[Stmt], flow: &mut Flow) -> Ran<()> {
        let (mark, path) = (self.exits.len(), flow.path.clone());
        for count in 0.. {
            match self.eval(condition, &mut flow.clone())?.truth().truth() {
                Some(false) => break,
                Some(true) if flow.path == path && count < 4 * MOST_WRITTEN_OUT => {
                    self.iterate(body, flow)?
                }
                _ if flow.is_dead() => break,
                _ => {
                    self.summarise(&Head::While(condition), body, flow)?;
                    break;
                }
            }
        }
        self.gather(mark, |exit| matches!(exit, Exit::Break), flow);
        Ok(())
    }

    fn iterate(&mut self, body: &[Stmt], flow: &mut Flow) -> Ran<()> {
        let mark = self.exits.len();
        self.block(body, flow)?;
        self.gather(mark, |exit| matches!(exit, Exit::Continue), flow);
        Ok(())
    }

    /// Joins to `flow` the exits since `mark` that lead here.
    fn gather(&mut self, mark: usize, leads_here: impl Fn(&Exit) -> bool, flow: &mut Flow) {
        let exits: Vec<_> = self.exits.extract_if(mark.., |(exit, _)| leads_here(exit)).collect();
        *flow = exits.into_iter().rev().fold(flow.clone(), |later, (_, exit)| exit.joined(later));
    }

    /// Runs the head and the body, and gives the flow in which the head stops the loop.
    fn enter(&mut self, head: &Head, counter: &Expr, body: &[Stmt], flow: &mut Flow) -> Ran<Flow> {
        let goes_in = match head {
            Head::For(local, _, last) => {
                flow.locals[*local] = Some(Value::Int(counter.clone()));
                counter.at_most(last)
            }
            Head::While(condition) => self.eval(condition, flow)?.truth(),
        };
        let stopped = flow.given(&!&goes_in);
        *flow = flow.given(&goes_in);
        self.iterate(body, flow)?;
        Ok(stopped)
    }

    fn summarise(&mut self, head: &Head, body: &[Stmt], flow: &mut Flow) -> Ran<()> {
        let (site, mark, named) = (self.site, self.exits.len(), self.target.named.len());
        let (carried, goes_on) = self.survey(head, body, flow)?;
        self.site = site;
        let iteration = self.iteration(head, body, &carried)?;
        let at = |values: &[Expr]| {
            goes_on.substituted(&Vec::from_iter(
                carried.iter().map(|own| own.var).zip(values.to_vec()),
            ))
        };
        let stops = &iteration.is_one & !at(&iteration.values);
        let counter = iteration.values.last().cloned().unwrap_or(0.into());
        // A `for` that only its counter can stop needs no look at the earlier iterations.
        let count = match head {
            Head::For(_, first, last) if at(&iteration.values) == counter.at_most(last) => {
                Some(Logic::Max.of([last - first + 1, 0.into()]))
            }
            _ => None,
        };
        let mut inner = flow.given(&iteration.is_one);
        if count.is_none() {
            let earlier: Vec<_> =
                iteration.vars.iter().map(|&var| (var, Expr::from(Var::natural()))).collect();
            let has_stopped = stops.substituted(&earlier)
                & iteration.key.substituted(&earlier).below(&iteration.key);
            inner.path = inner.path
                & !has_stopped.for_some(&Vec::from_iter(earlier.iter().map(|own| own.1.free()[0])));
        }
        if let Head::While(_) = head {
            self.hazard(
                &flow.path & !stops.for_some(&iteration.vars),
                None,
                "has a loop that never ends",
            );
        }
        for (own, value) in carried.iter().zip(&iteration.values) {
            inner.locals[own.local] = Some(Value::Int(value.clone()));
        }
        let stopped = self.enter(head, &counter, body, &mut inner)?;
        if self.target.named.len() > named {
            self.site = site;
            return Err(self.refusal("a sum whose parts vary in number, or are over 64"));
        }
        match count {
            Some(count) => {
                for own in &carried {
                    flow.locals[own.local] =
                        Some(Value::Int(&own.first + &count * (&own.next - own.var)));
                }
                self.exits.truncate(mark);
            }
            None => {
                *flow = stopped;
                self.gather(mark, |exit| matches!(exit, Exit::Break), flow);
            }
        }
        Ok(())
    }

    /// A trial iteration. It gives the variables that change, with a `for`'s counter last, and the condition
    /// on those for another iteration to follow.
    fn survey(&mut self, head: &Head, body: &[Stmt], flow: &Flow) -> Ran<(Vec<Carried>, Expr)> {
        let site = self.site;
        let (mut start, mut carried) = (Flow { path: true.into(), ..flow.clone() }, Vec::new());
        let assigned = outer_assigned(body);
        for &local in &assigned {
            if let Some(Value::Int(first)) = flow.locals[local].clone() {
                let var = Var::new(false);
                start.locals[local] = Some(Value::Int(var.into()));
                carried.push(Carried { local, first, var, next: var.into() });
            }
        }
        let (counter, mut end) = (Var::new(false), start.clone());
        let (outer, mark, named) =
            (std::mem::take(&mut self.found), self.exits.len(), self.target.named.len());
        self.enter(head, &counter.into(), body, &mut end)?;
        let Translation { doubts, .. } = std::mem::replace(&mut self.found, outer);
        self.found.doubts.extend(doubts);
        self.exits.truncate(mark);
        self.target.named.truncate(named);

        self.site = site;
        let refusal = self.refusal("a loop whose variables have no closed form");
        for local in assigned.into_iter().filter(|_| !end.is_dead()) {
            match (carried.iter_mut().find(|own| own.local == local), &end.locals[local]) {
                (Some(own), Some(next)) => own.next = next.int(),
                (None, value) if *value == start.locals[local] => {}
                _ => return Err(refusal),
            }
        }
        // A variable that is later than the counter was made within the iteration.
        if carried.iter().any(|own| own.next.free().iter().any(|&var| var >= counter)) {
            return Err(refusal);
        }
        if let Head::For(local, first, _) = head {
            carried.push(Carried {
                local: *local,
                first: first.clone(),
                var: counter,
                next: Expr::from(counter) + 1,
            });
        }
        let inner: Vec<Var> =
            end.path.free().iter().copied().filter(|&var| var > counter).collect();
        Ok((carried, end.path.for_some(&inner)))
    }

    fn iteration(&mut self, head: &Head, body: &[Stmt], carried: &[Carried]) -> Ran<Iteration> {
        let is_carried = |var: &Var| carried.iter().any(|own| own.var == *var);
        let steps: Vec<Expr> = carried.iter().map(|own| &own.next - own.var).collect();
        if steps.iter().any(|step| step.free().iter().any(is_carried)) {
            return self
                .orbit(carried)
                .ok_or(self.refusal("a loop whose variables have no closed form"));
        }
        // The bit lengths are all the natural numbers, and an automaton can raise 2 to one of them.
        let (index, is_exponent) = (Var::natural(), has_exponent(body, carried));
        let key = if is_exponent { Logic::BitLength.of([index.into()]) } else { index.into() };
        if let (Head::For(_, first, last), Some(bounds), false) =
            (head, &mut self.bounds, is_exponent)
        {
            let high =
                (last - first).range_given(bounds).high.map(|high| (high + 1u8).max(IBig::ZERO));
            bounds.push((index, Range { low: Some(IBig::ZERO), high }));
        }
        let values =
            carried.iter().zip(steps).map(|(own, step)| &own.first + &key * step).collect();
        Ok(Iteration { vars: vec![index], is_one: true.into(), key, values })
    }

    /// For variables that start as constants, and follow from one another alone.
    fn orbit(&mut self, carried: &[Carried]) -> Option<Iteration> {
        let moving: Vec<&Carried> =
            carried.iter().filter(|own| own.next != own.var.into()).collect();
        let relation =
            NUMERATIONS.into_iter().find_map(|numeration| learn_orbit(&moving, numeration))?;
        let [vars, earlier] =
            [(); 2].map(|()| Vec::from_iter(moving.iter().map(|_| Var::natural())));
        let after = |vars: &[Var]| {
            let now: Vec<_> =
                moving.iter().zip(vars).map(|(own, &var)| (own.var, var.into())).collect();
            Vec::from_iter(moving.iter().map(|own| own.next.substituted(&now)))
        };
        let are = |terms: &[Expr]| {
            Expr::all(terms.iter().zip(&vars).map(|(term, &var)| term.equals(var)))
        };
        let total = |terms: &[Expr]| terms.iter().fold(0.into(), |sum: Expr, term| sum + term);
        let first: Vec<Expr> = moving.iter().map(|own| own.first.clone()).collect();
        let (is_one, key) =
            (relation.of(vars.clone()), total(&Vec::from_iter(vars.iter().map(|&var| var.into()))));
        // The set has the first values and all that follow, in rising order, and nothing else.
        let follows = (relation.of(earlier.clone()) & are(&after(&earlier))).for_some(&earlier);
        self.found.doubts.extend([
            !relation.of(&first),
            &is_one & !(relation.of(after(&vars)) & key.below(total(&after(&vars)))),
            &is_one & !are(&first) & !follows,
        ]);
        let value = |own: &Carried| match moving.iter().position(|other| other.var == own.var) {
            Some(at) => vars[at].into(),
            None => own.first.clone(),
        };
        Some(Iteration { values: carried.iter().map(value).collect(), vars, is_one, key })
    }
}

fn learn_orbit(moving: &[&Carried], numeration: Numeration) -> Option<Relation> {
    let limit = IBig::from(numeration.weights().nth(SAMPLED_DIGITS)?);
    let mut values: Vec<IBig> =
        moving.iter().map(|own| own.first.constant().cloned()).collect::<Option<_>>()?;
    let mut members = Vec::new();
    while values.iter().all(|value| *value < limit) {
        (members.len() < MOST_SAMPLED).then_some(())?;
        members.push(
            values.iter().map(|value| UBig::try_from(value.clone()).ok()).collect::<Option<_>>()?,
        );
        let point: Vec<_> = moving.iter().map(|own| own.var).zip(values).collect();
        values = moving.iter().map(|own| own.next.value(&point)).collect::<Option<_>>()?;
    }
    learn("loop", numeration, (moving.len(), SAMPLED_DIGITS), members.into_iter())
}

/// The locals that `body` changes, and does not declare.
fn outer_assigned(body: &[Stmt]) -> BTreeSet<usize> {
    let (mut assigned, mut declared) = (BTreeSet::new(), BTreeSet::new());
    any_node(body, &mut |node| {
        match node {
            Node::Stmt(Stmt::Assign { local, .. } | Stmt::Push(local, _)) => {
                assigned.insert(*local)
            }
            Node::Stmt(Stmt::Let(local, _)) => declared.insert(*local),
            _ => false,
        };
        false
    });
    &assigned - &declared
}

/// Whether a carried variable, or a copy of one, seems to stand in an exponent. Either answer is safe.
fn has_exponent(body: &[Stmt], carried: &[Carried]) -> bool {
    let mut locals: Vec<usize> = carried.iter().map(|own| own.local).collect();
    let reads = |expr: &ir::Expr, locals: &[usize]| {
        any_under(
            expr,
            &mut |node| matches!(node, Node::Expr(ir::Expr { kind: ExprKind::Local(own), .. }) if locals.contains(own)),
        )
    };
    any_node(body, &mut |node| match node {
        Node::Stmt(Stmt::Let(local, value)) => {
            locals.extend(reads(value, &locals).then_some(*local));
            false
        }
        Node::Expr(ir::Expr {
            kind:
                ExprKind::Op(Op::ShiftLeft | Op::ShiftBitsLeft | Op::ShiftRight, operands)
                | ExprKind::Builtin(Builtin::Power, operands),
            ..
        }) => reads(&operands[1], &locals),
        _ => false,
    })
}
