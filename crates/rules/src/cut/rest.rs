//! What follows a place in a body, and which variables that needs.

use std::collections::BTreeSet;

use super::{Cutter, assign};
use crate::analysis::{Node, any_node};
use crate::ir::{Expr, ExprKind, Stmt};

impl Cutter<'_> {
    /// All that runs after `place`, as statements that stand in no loop.
    pub(super) fn rest_after(&mut self, place: usize) -> Vec<Stmt> {
        let body = self.places[place].body.clone();
        let mut roll = None;
        let rest = self.rest_within(&body, place, &mut roll).expect("the place is marked");
        roll.into_iter().chain(rest).collect()
    }

    /// The place's own `roll` is kept apart, since it must stand outside what is left of a loop.
    fn rest_within(
        &mut self,
        statements: &[Stmt],
        place: usize,
        roll: &mut Option<Stmt>,
    ) -> Option<Vec<Stmt>> {
        let (at, mut rest) = statements.iter().enumerate().find_map(|(at, statement)| {
            let rest = match statement {
                Stmt::Cut(marked) if *marked == place => Vec::new(),
                Stmt::If(_, then, otherwise) => self
                    .rest_within(then, place, roll)
                    .or_else(|| self.rest_within(otherwise, place, roll))?,
                // Only an outcome has its place in such a loop, and nothing follows that.
                Stmt::For(each) => self.rest_within(&each.body, place, roll)?,
                Stmt::While(condition, body) => {
                    let iteration = self.rest_within(body, place, roll)?;
                    self.rest_of_loop(iteration, condition, statement)
                }
                _ => return None,
            };
            Some((at, rest))
        })?;
        let mut later = statements[at + 1..].iter();
        if matches!(statements[at], Stmt::Cut(_)) && self.places[place].is_roll {
            *roll = later.next().cloned();
        }
        while let Some(next) = later.next().filter(|_| !rest.last().is_some_and(is_last)) {
            rest.push(next.clone());
        }
        Some(rest)
    }

    /// What is left of one `iteration`, and then the `whole` loop.
    fn rest_of_loop(
        &mut self,
        mut iteration: Vec<Stmt>,
        condition: &Expr,
        whole: &Stmt,
    ) -> Vec<Stmt> {
        if !has_loop_control(&iteration) {
            iteration.extend((!iteration.last().is_some_and(is_last)).then(|| whole.clone()));
            return iteration;
        }
        let (span, mut out) = (condition.span, Vec::new());
        let goes_on = self.variable(Expr::bool(true, span), &mut out);
        leave_once(&mut iteration, &assign(goes_on, Expr::bool(false, span)));
        iteration.push(Stmt::Break);
        out.push(Stmt::While(Expr::bool(true, span), iteration));
        out.push(Stmt::If(self.read(goes_on, span), vec![whole.clone()], Vec::new()));
        out
    }
}

/// Whether the statement after it never runs.
pub fn is_last(statement: &Stmt) -> bool {
    matches!(
        statement,
        Stmt::Goto(_) | Stmt::Outcome(..) | Stmt::End(..) | Stmt::Break | Stmt::Continue
    )
}

/// Whether they have a `break` or a `continue` for a loop that stands round them.
pub fn has_loop_control(statements: &[Stmt]) -> bool {
    statements.iter().any(|statement| match statement {
        Stmt::If(_, then, otherwise) => has_loop_control(then) || has_loop_control(otherwise),
        _ => matches!(statement, Stmt::Break | Stmt::Continue),
    })
}

/// Makes each of those a `break`. A true one does `on_break` first.
fn leave_once(statements: &mut Vec<Stmt>, on_break: &Stmt) {
    for at in (0..statements.len()).rev() {
        match &mut statements[at] {
            Stmt::If(_, then, otherwise) => {
                [then, otherwise].into_iter().for_each(|arm| leave_once(arm, on_break))
            }
            Stmt::Break => statements.insert(at, on_break.clone()),
            next @ Stmt::Continue => *next = Stmt::Break,
            _ => {}
        }
    }
}

/// The locals that `statements` may read before they set them.
pub fn live_variables(statements: &[Stmt]) -> BTreeSet<usize> {
    let mut live = BTreeSet::new();
    scan(statements, BTreeSet::new(), &mut live);
    live
}

/// Gives the locals that are surely set at the end; `None` if play never gets there.
fn scan(
    statements: &[Stmt],
    mut set: BTreeSet<usize>,
    live: &mut BTreeSet<usize>,
) -> Option<BTreeSet<usize>> {
    for statement in statements {
        match statement {
            Stmt::If(condition, then, otherwise) => {
                note_reads(&[Stmt::Score(condition.clone())], &set, live);
                let arms = [then, otherwise].map(|arm| scan(arm, set.clone(), live));
                set = arms.into_iter().flatten().reduce(|a, b| &a & &b)?;
            }
            Stmt::While(condition, body) => {
                note_reads(&[Stmt::Score(condition.clone())], &set, live);
                scan(body, set.clone(), live);
            }
            _ => note_reads(std::slice::from_ref(statement), &set, live),
        }
        match statement {
            Stmt::Let(local, _) => _ = set.insert(*local),
            Stmt::Assign { local, path, appends: false, .. } if path.is_empty() => {
                _ = set.insert(*local)
            }
            _ if is_last(statement) => return None,
            _ => {}
        }
    }
    Some(set)
}

/// Of one statement, whose own locals need no value from before.
fn note_reads(statement: &[Stmt], set: &BTreeSet<usize>, live: &mut BTreeSet<usize>) {
    let (mut own, mut read) = (BTreeSet::new(), BTreeSet::new());
    any_node(statement, &mut |node| {
        match node {
            Node::Stmt(Stmt::Let(local, _) | Stmt::Draw(local, ..)) => _ = own.insert(*local),
            Node::Stmt(Stmt::For(each)) => _ = own.insert(each.local),
            Node::Stmt(Stmt::ByFace(each)) => own.extend(each.counts.iter().chain([&each.face])),
            Node::Stmt(Stmt::Assign { local, path, appends, .. })
                if *appends || !path.is_empty() =>
            {
                _ = read.insert(*local)
            }
            Node::Expr(Expr { kind: ExprKind::Local(local), .. }) => _ = read.insert(*local),
            _ => {}
        }
        false
    });
    live.extend(read.into_iter().filter(|local| !own.contains(local) && !set.contains(local)));
}
