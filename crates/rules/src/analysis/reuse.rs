//! Which positions a memoised search need not keep. A wrong choice here costs only time, since a value
//! that was dropped is computed again.

use std::collections::BTreeSet;

use super::walk::{Node, any_node, any_under};
use crate::ir::{Expr, ExprKind, Function, Module, Stmt};

/// Looking for rows takes time for each pair of targets.
const MOST_TARGETS: usize = 200;

/// A place where the rules name a position.
struct Target<'a> {
    from: usize,
    to: usize,
    args: &'a [Expr],
}

fn targets<'a>(module: &'a Module, states: &[usize]) -> Vec<Target<'a>> {
    let mut all = Vec::new();
    for &from in states {
        any_node(&module.states[from].body, &mut |node| {
            if let Node::Stmt(Stmt::Part(to, args)) = node {
                all.push(Target { from, to: *to, args });
            }
            false
        });
    }
    all
}

/// The argument of `state` that `arg` hands on unchanged.
fn handed_on(state: &Function, arg: &Expr) -> Option<usize> {
    let ExprKind::Local(local) = arg.kind else { return None };
    (local < state.params.len() && !state.locals[local].is_assigned).then_some(local)
}

/// The states that have one caller, which gives them all of its own arguments. Each of their positions is
/// reached from one other alone, and so needs no table. None of them leads to another.
pub fn single_use_states(module: &Module, states: &[usize]) -> BTreeSet<usize> {
    let (all, mut found) = (targets(module, states), BTreeSet::new());
    for &state in states {
        let mut calls = all.iter().filter(|target| target.to == state).peekable();
        let Some(caller) = calls.peek().map(|target| target.from) else { continue };
        let function = &module.states[caller];
        let gives_all = |target: &Target| {
            let is_given =
                |local| target.args.iter().any(|arg| handed_on(function, arg) == Some(local));
            target.from == caller && (0..function.params.len()).all(is_given)
        };
        let adjoins_another = found.contains(&caller)
            || all.iter().any(|target| target.from == state && found.contains(&target.to));
        if caller != state && calls.all(gives_all) && !adjoins_another {
            found.insert(state);
        }
    }
    found
}

/// Names of arguments that split the positions into *rows*, as a score sheet does for the rolls of a turn.
/// Every target either hands these on, or has constants for all its other arguments. So play enters a row
/// by only a few positions, and the rest are scratch space.
#[derive(Clone)]
pub struct Rows(BTreeSet<String>);

impl Rows {
    pub fn find(module: &Module, states: &[usize], single_use: &BTreeSet<usize>) -> Option<Self> {
        let mut all = targets(module, states);
        all.retain(|target| !single_use.contains(&target.to));
        (all.len() <= MOST_TARGETS).then_some(())?;
        let names_handed_on = |target: &Target| -> BTreeSet<String> {
            let (from, to) = (&module.states[target.from], &module.states[target.to]);
            let keeps_name = |&(arg, name): &(&Expr, &String)| {
                handed_on(from, arg).is_some_and(|local| from.params[local] == *name)
            };
            let pairs = target.args.iter().zip(&to.params);
            pairs.filter(keeps_name).map(|(_, name)| name.clone()).collect()
        };
        let handed: Vec<_> = all.iter().map(names_handed_on).collect();
        let common = handed.iter().filter(|names| !names.is_empty()).cloned();
        let common = common.reduce(|all, names| &all & &names);
        common.iter().chain(&handed).map(|names| Self(names.clone())).find(|rows| {
            let enters = |target: &Target| rows.is_entry(&module.states[target.to], target.args);
            let stays = |names: &BTreeSet<String>| names.is_superset(&rows.0);
            all.iter().zip(&handed).all(|(target, names)| enters(target) || stays(names))
                && !all.iter().all(enters)
                && !handed.iter().all(stays)
        })
    }

    /// Whether a target is one by which play enters a row.
    pub fn is_entry(&self, state: &Function, args: &[Expr]) -> bool {
        let reads_local = |arg| {
            any_under(arg, &mut |node| {
                matches!(node, Node::Expr(Expr { kind: ExprKind::Local(_), .. }))
            })
        };
        args.iter().zip(&state.params).all(|(arg, name)| self.0.contains(name) || !reads_local(arg))
    }

    /// The arguments of `state` that tell the positions of one row apart.
    pub fn inner_arguments(&self, state: &Function) -> Vec<usize> {
        (0..state.params.len()).filter(|&at| !self.0.contains(&state.params[at])).collect()
    }
}

/// Whether an ending can follow an offer, and so withdraw it.
pub fn may_withdraw(state: &Function) -> bool {
    /// `None` if it can. Otherwise, whether there may be an offer after `statements`.
    fn offers(statements: &[Stmt], before: bool) -> Option<bool> {
        let mut has_offer = before;
        for statement in statements {
            has_offer = match statement {
                Stmt::End(..) => return (!has_offer).then_some(false),
                Stmt::Offer(_) => true,
                Stmt::If(_, then, other) => offers(then, has_offer)? | offers(other, has_offer)?,
                Stmt::For(each) => in_loop(&each.body, has_offer)?,
                Stmt::While(_, body) => in_loop(body, has_offer)?,
                _ => has_offer,
            };
        }
        Some(has_offer)
    }

    fn in_loop(body: &[Stmt], before: bool) -> Option<bool> {
        let has_offer =
            before || any_node(body, &mut |node| matches!(node, Node::Stmt(Stmt::Offer(_))));
        offers(body, has_offer).map(|_| has_offer)
    }

    offers(&state.body, false).is_none()
}
