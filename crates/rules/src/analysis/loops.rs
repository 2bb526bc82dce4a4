//! Which loops can be compiled to ranges of moves.
//!
//! A value *varies* if it changes by a fixed slope from one iteration to the next. Varying values
//! may be added, scaled, compared, and passed through `min`, `max`, `abs`, `if` and simple helpers.
//! A comparison does not vary: `ranges` ends a stretch of iterations where its result would change.

use std::collections::HashSet;

use gunbai_game::record::Kind;

use super::walk::{Node, any_node, any_under, has_statement};
use crate::ir::{Builtin, Expr, ExprKind, Function, Module, Offer, Op, Stmt};
use crate::types::Type;

/// A loop with constant ends and at most this many iterations is unrolled even if it is affine:
/// so few moves are read faster one by one.
pub const FEW_ITERATIONS: i128 = 4;
/// Inlining more calls than this for one loop could take exponential time.
const MAX_INLINED: usize = 32;

/// A variable that the loop's body steps, as in `k += 2`.
pub struct Induction<'a> {
    pub local: usize,
    pub step: &'a Expr,
    pub is_falling: bool,
}

/// The variables that an affine loop steps; `None` if the loop is not affine, or offers anything but
/// plain moves.
pub fn inductions<'a>(
    module: &Module,
    function: &Function,
    counter: Option<usize>,
    condition: Option<&Expr>,
    body: &'a [Stmt],
) -> Option<Vec<Induction<'a>>> {
    inductions_of_any(module, function, counter, condition, body)
        .filter(|_| has_only_plain_moves(body))
}

fn has_only_plain_moves(body: &[Stmt]) -> bool {
    let is_other = |offer: &Offer| offer.kind != Kind::Move || offer.score.is_some();
    !any_node(body, &mut |node| matches!(node, Node::Stmt(Stmt::Offer(offer)) if is_other(offer)))
}

/// The same, also for choices, chances and scores, if no probability varies, and no score but an int.
/// Such a loop may also look for a varying int in a list.
pub fn inductions_of_any<'a>(
    module: &Module,
    function: &Function,
    counter: Option<usize>,
    condition: Option<&Expr>,
    body: &'a [Stmt],
) -> Option<Vec<Induction<'a>>> {
    analyse(module, function, (counter, condition), body, false)
}

/// The same, also for any [score of the target](score_of_target).
pub fn inductions_of_kernel<'a>(
    module: &Module,
    function: &Function,
    counter: Option<usize>,
    condition: Option<&Expr>,
    body: &'a [Stmt],
) -> Option<Vec<Induction<'a>>> {
    analyse(module, function, (counter, condition), body, true)
}

/// An offer's score, if that is an int which follows from the target alone, and is more than a sum. It comes
/// with the target's arguments.
pub fn score_of_target(offer: &Offer) -> Option<(&Expr, &[Expr])> {
    let (score, [Stmt::Part(_, args)]) = (offer.score.as_ref()?.widened()?, &offer.target[..])
    else {
        return None;
    };
    let is_argument = |local| {
        args.iter().any(|arg| {
            arg.ty == Type::Int && matches!(arg.kind, ExprKind::Local(own) if own == local)
        })
    };
    let has = |test: &dyn Fn(&ExprKind) -> bool| {
        any_under(score, &mut |node| matches!(node, Node::Expr(expr) if test(&expr.kind)))
    };
    let reads_other = has(&|kind| matches!(kind, ExprKind::Local(local) if !is_argument(*local)));
    let is_more = has(&|kind| {
        !matches!(
            kind,
            ExprKind::Int(_)
                | ExprKind::Local(_)
                | ExprKind::Global(_)
                | ExprKind::Op(Op::Add | Op::Subtract, _)
        )
    });
    (is_more && !reads_other && has(&|kind| matches!(kind, ExprKind::Local(_))))
        .then_some((score, args))
}

fn analyse<'a>(
    module: &Module,
    function: &Function,
    (counter, condition): (Option<usize>, Option<&Expr>),
    body: &'a [Stmt],
    may_score_targets: bool,
) -> Option<Vec<Induction<'a>>> {
    let inductions = stepped_variables(counter, body)?;
    any_node(body, &mut |node| matches!(node, Node::Stmt(Stmt::Offer(_)))).then_some(())?;

    let mut inlined = 0;
    let varying = inductions.iter().map(|induction| induction.local).chain(counter).collect();
    let mut analysis = Analysis {
        module,
        function,
        varying,
        inlined: &mut inlined,
        returns_varying: false,
        may_search: !has_only_plain_moves(body),
        may_score_targets,
    };
    condition.map_or(Some(false), |condition| analysis.varies(condition))?;
    body.iter()
        .filter(|statement| induction(statement).is_none())
        .try_for_each(|statement| analysis.statement(statement))?;
    Some(inductions)
}

/// The variables that a loop steps by a fixed amount. `None` if anything else is assigned that
/// outlives an iteration.
pub fn stepped_variables(counter: Option<usize>, body: &[Stmt]) -> Option<Vec<Induction<'_>>> {
    let has = |test: &dyn Fn(&Stmt) -> bool| has_statement(body, test);
    let inductions: Vec<Induction> = body.iter().filter_map(induction).collect();
    let stepped: HashSet<usize> = inductions.iter().map(|induction| induction.local).collect();
    let mut declared = HashSet::new();
    any_node(body, &mut |node| {
        if let Node::Stmt(Stmt::Let(local, _)) = node {
            declared.insert(*local);
        }
        false
    });
    let is_declared = |local| declared.contains(&local);
    let is_set_in_body =
        |local| Some(local) == counter || stepped.contains(&local) || is_declared(local);
    let has_fixed_step = |induction: &Induction| !matches!(induction.step.kind, ExprKind::Local(local) if is_set_in_body(local));
    let is_step = |statement: &Stmt| {
        body.iter().any(|own| std::ptr::eq(own, statement) && induction(own).is_some())
    };
    let is_regular = stepped.len() == inductions.len()
        && inductions.iter().all(has_fixed_step)
        && !stepped.iter().any(|&local| Some(local) == counter || is_declared(local))
        && !has(&|statement| matches!(statement, Stmt::Assign { local, .. } | Stmt::Push(local, _) if !is_declared(*local) && !is_step(statement)))
        // `continue` could skip a step.
        && (inductions.is_empty() || !has(&|statement| matches!(statement, Stmt::Continue)));
    is_regular.then_some(inductions)
}

fn induction(statement: &Stmt) -> Option<Induction<'_>> {
    let Stmt::Assign { local, path, value, .. } = statement else { return None };
    let ExprKind::Op(op @ (Op::Add | Op::Subtract), args) = &value.kind else { return None };
    let is_own = |arg: &Expr| matches!(arg.kind, ExprKind::Local(read) if read == *local);
    let step = match &args[..] {
        [own, step] if is_own(own) => step,
        [step, own] if is_own(own) && *op == Op::Add => step,
        _ => return None,
    };
    let is_plain = matches!(step.kind, ExprKind::Int(_) | ExprKind::Global(_) | ExprKind::Local(_));
    (path.is_empty() && is_plain).then_some(Induction {
        local: *local,
        step,
        is_falling: *op == Op::Subtract,
    })
}

/// Each method gives `None` on meeting anything that is not affine.
struct Analysis<'a> {
    module: &'a Module,
    function: &'a Function,
    varying: HashSet<usize>,
    inlined: &'a mut usize,
    returns_varying: bool,
    /// Symbolic runs, which read loops of plain moves, cannot follow `in`.
    may_search: bool,
    may_score_targets: bool,
}

impl Analysis<'_> {
    fn statements(&mut self, statements: &[Stmt]) -> Option<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Stmt) -> Option<()> {
        match statement {
            Stmt::Let(local, value) if !self.function.locals[*local].is_assigned => {
                let varies = self.varies(value)?;
                self.varying.extend(varies.then_some(*local));
            }
            Stmt::If(condition, then, otherwise) => {
                self.varies(condition)?;
                self.statements(then)?;
                self.statements(otherwise)?;
            }
            Stmt::Offer(offer) if offer.probability.is_some() == offer.kind.is_chance() => {
                let int_score = offer.score.as_ref().and_then(Expr::widened);
                let is_of_target = self.may_score_targets && score_of_target(offer).is_some();
                int_score.filter(|_| !is_of_target).map_or(Some(false), |int| self.varies(int))?;
                let other_score = offer.score.iter().filter(|_| int_score.is_none());
                for amount in offer.probability.iter().chain(other_score) {
                    (!self.varies(amount)?).then_some(())?;
                }
                self.statements(&offer.target)?
            }
            Stmt::Part(_, args) => drop(self.each(args)?),
            Stmt::Return(value) => self.returns_varying |= self.varies(value)?,
            Stmt::Break | Stmt::Continue | Stmt::End(..) | Stmt::Finish(_) => {}
            _ => return None,
        }
        Some(())
    }

    fn each(&mut self, args: &[Expr]) -> Option<Vec<bool>> {
        args.iter().map(|arg| self.varies(arg)).collect()
    }

    fn count_varying(&mut self, args: &[Expr]) -> Option<usize> {
        Some(self.each(args)?.into_iter().filter(|&varies| varies).count())
    }

    fn varies(&mut self, expr: &Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Int(_) | ExprKind::Ratio(_) | ExprKind::Global(_) => Some(false),
            ExprKind::Local(local) => Some(self.varying.contains(local)),
            ExprKind::Op(op, args) => match (op, self.count_varying(args)?) {
                (_, 0) | (Op::Compare(_), _) => Some(false),
                (Op::Add | Op::Subtract | Op::Min | Op::Max | Op::Abs, _) | (Op::Multiply, 1) => {
                    Some(true)
                }
                _ => None,
            },
            ExprKind::Builtin(Builtin::Contains, args)
                if self.may_search && args[0].ty == Type::Int =>
            {
                (!self.each(args)?[1]).then_some(false)
            }
            ExprKind::List(args) | ExprKind::Builtin(_, args) => {
                (self.count_varying(args)? == 0).then_some(false)
            }
            ExprKind::If(parts) => self.count_varying(&parts[..]).map(|count| count > 0),
            ExprKind::Block(statements, result) => {
                let reads_varying = &mut |node| matches!(node, Node::Expr(Expr { kind: ExprKind::Local(local), .. }) if self.varying.contains(local));
                if any_node(statements, reads_varying) {
                    self.statements(statements)?;
                }
                self.varies(result)
            }
            ExprKind::Call(helper, args) => {
                let varying: HashSet<usize> = (0..)
                    .zip(self.each(args)?)
                    .filter_map(|(local, varies)| varies.then_some(local))
                    .collect();
                if varying.is_empty() {
                    return Some(false);
                }
                *self.inlined += 1;
                (*self.inlined <= MAX_INLINED).then_some(())?;
                let function = &self.module.helpers[*helper];
                let mut inner = Analysis {
                    module: self.module,
                    function,
                    varying,
                    inlined: self.inlined,
                    returns_varying: false,
                    may_search: self.may_search,
                    may_score_targets: false,
                };
                inner.statements(&function.body)?;
                Some(inner.returns_varying)
            }
        }
    }
}
