//! Rolls of dice that may explode. Such a die is rolled in steps, and a game that tells all its totals apart
//! never runs out of positions. So the total is kept out of the position wherever the rules allow: it is scored
//! step by step, or the die itself is compared or capped.

use super::hoist::Within;
use super::{Cutter, assign, has_offer};
use crate::analysis::{Node, any_node, any_under};
use crate::ir::{Builtin, DieOp, Expr, ExprKind, Op, Stmt};
use crate::types::Type;

fn die_op(op: Op) -> Option<DieOp> {
    Some(match op {
        Op::Add => DieOp::Add,
        Op::Subtract => DieOp::Subtract,
        Op::Multiply => DieOp::Multiply,
        Op::FloorDivide => DieOp::FloorDivide,
        Op::Modulo => DieOp::Modulo,
        Op::Min => DieOp::Min,
        Op::Max => DieOp::Max,
        Op::Abs => DieOp::Abs,
        Op::Compare(comparison) => DieOp::Compare(comparison),
        _ => return None,
    })
}

fn is_read(node: Node, local: usize) -> bool {
    matches!(node, Node::Expr(Expr { kind: ExprKind::Local(read), .. }) if *read == local)
}

pub fn reads(statements: &[Stmt], local: usize) -> usize {
    let mut count = 0;
    any_node(statements, &mut |node| {
        count += usize::from(is_read(node, local));
        false
    });
    count
}

impl Cutter<'_> {
    pub(super) fn may_explode(&self, source: &Expr) -> bool {
        use Builtin::{ConstantDie, Die, Exploding, Split, Step, Weights};
        let is_unknown = |expr: &Expr| match expr.kind {
            ExprKind::Builtin(builtin, _) => builtin == Exploding,
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Call(..) => expr.ty.has_dice(),
            _ => false,
        };
        self.file.explodes
            && source.ty == Type::Die
            && !matches!(
                source.kind,
                ExprKind::Builtin(ConstantDie | Die | Split | Step | Weights, _)
            )
            && any_under(source, &mut |node| matches!(node, Node::Expr(expr) if is_unknown(expr)))
    }

    /// Whether it is arithmetic on a roll that may explode.
    pub(super) fn is_explosive(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Op(op, args) => {
                die_op(*op).is_some() && args.iter().any(|arg| self.is_explosive(arg))
            }
            _ => expr.rolled().is_some_and(|source| self.may_explode(source)),
        }
    }

    /// Makes `roll(1d6!) + 2 >= 8` into `roll(1d6! + 2 >= 8)`, which has two faces.
    pub(super) fn with_arithmetic_on_dice(&self, expr: Expr) -> Expr {
        match self.file.explodes && self.is_explosive(&expr) {
            true => {
                let (ty, span) = (expr.ty.clone(), expr.span);
                Expr::builtin(Builtin::Roll, [self.as_die(expr)], ty, span)
            }
            false => expr,
        }
    }

    fn as_die(&self, expr: Expr) -> Expr {
        let (is_explosive, span) = (self.is_explosive(&expr), expr.span);
        match expr.kind {
            ExprKind::Builtin(Builtin::Roll, mut args) => args.remove(0),
            ExprKind::Op(op, args) if is_explosive => {
                let args = args.into_iter().chain([Expr::int(0, span)]).map(|arg| self.as_die(arg));
                let [a, b] = Vec::from_iter(args.take(2)).try_into().expect("there are two");
                die_op(op).expect("it is arithmetic").of(a, b, span)
            }
            _ => Expr::builtin(Builtin::ConstantDie, [expr], Type::Die, span),
        }
    }

    pub(super) fn scores_explosion(&self, amount: &Expr) -> bool {
        match &amount.widened().unwrap_or(amount).kind {
            _ if !self.file.explodes => false,
            ExprKind::If(parts) => parts[1..].iter().any(|arm| self.scores_explosion(arm)),
            _ => self.is_explosive(amount.widened().unwrap_or(amount)),
        }
    }

    pub(super) fn score_in_steps(&mut self, amount: Expr, within: Within, out: &mut Vec<Stmt>) {
        let value = amount.widened().cloned().unwrap_or(amount);
        if let ExprKind::If(parts) = value.kind {
            let [condition, then, otherwise] = *parts;
            let [then, otherwise] = [then, otherwise].map(|arm| vec![score(arm)]);
            return self.statement(Stmt::If(condition, then, otherwise), within, out);
        }
        let die = self.expr(self.as_die(value), within, out);
        self.roll_in_steps(die, true, within, out);
    }

    /// Gives the number that was rolled. If it `scores`, each part of that counts as soon as it is sure.
    pub(super) fn roll_in_steps(
        &mut self,
        die: Expr,
        scores: bool,
        within: Within,
        out: &mut Vec<Stmt>,
    ) -> Expr {
        let (span, die) = (die.span, self.keep(die, out));
        let reach =
            self.keep(Expr::builtin(Builtin::RunawayReach, [die.clone()], Type::Int, span), out);
        let left = self.variable(die, out);
        let read = self.read(left, span);
        let of_left = |builtin, ty| Expr::builtin(builtin, [read.clone()], ty, span);
        let step = Expr::builtin(Builtin::Step, [read.clone(), reach], Type::Die, span);
        let mut body = vec![
            Stmt::If(of_left(Builtin::IsRolled, Type::Bool), vec![Stmt::Break], Vec::new()),
            assign(left, Expr::builtin(Builtin::Roll, [step], Type::Die, span)),
        ];
        if scores {
            body.insert(0, score(of_left(Builtin::ConstantPart, Type::Int)));
            body.insert(2, assign(left, of_left(Builtin::WithoutConstant, Type::Die)));
        }
        self.statement(Stmt::While(Expr::bool(true, span), body), within, out);
        of_left(Builtin::ConstantPart, Type::Int)
    }

    /// Finds the variables that need not hold every total of an exploding roll.
    pub(super) fn bound_explosions(&mut self, body: &mut Vec<Stmt>) {
        if self.file.explodes {
            self.move_rolls_to_uses(body);
            self.cap_compared_rolls(body);
        }
    }

    /// A roll whose variable is read once, before anyone decides, may as well be made there.
    fn move_rolls_to_uses(&self, statements: &mut Vec<Stmt>) {
        let mut at = 0;
        while at < statements.len() {
            let Some((local, user)) = self.only_use(&statements[at..]) else {
                statements[at]
                    .parts_mut()
                    .1
                    .into_iter()
                    .for_each(|block| self.move_rolls_to_uses(block));
                at += 1;
                continue;
            };
            let Stmt::Let(_, value) = statements.remove(at) else { unreachable!("it is a `let`") };
            statements[at + user].change_exprs(&mut |expr| {
                if is_read(Node::Expr(expr), local) {
                    *expr = value.clone();
                }
            });
        }
    }

    /// If the first statement is such a roll: its variable, and which of the others reads it.
    fn only_use(&self, statements: &[Stmt]) -> Option<(usize, usize)> {
        let [Stmt::Let(local, value), later @ ..] = statements else { return None };
        let can_change = |node: Node| matches!(node, Node::Expr(Expr { kind: ExprKind::Local(read), .. }) if self.locals[*read].is_assigned);
        let can_move = self.is_explosive(value) && !self.locals[*local].is_assigned;
        (can_move && reads(later, *local) == 1 && !any_under(value, &mut |node| can_change(node)))
            .then_some(())?;
        let user = (0..later.len()).find(|&at| reads(&later[at..=at], *local) > 0)?;
        let is_in_loop = |node: Node| match node {
            Node::Stmt(each @ (Stmt::For(_) | Stmt::While(..) | Stmt::ByFace(_))) => {
                reads(std::slice::from_ref(each), *local) > 0
            }
            _ => false,
        };
        let passed = &later[..=user];
        (!has_offer(passed) && !any_node(passed, &mut |node| is_in_loop(node)))
            .then_some((*local, user))
    }
}

fn score(amount: Expr) -> Stmt {
    match (&amount.ty, amount.span) {
        (Type::Int, span) => {
            Stmt::Score(Expr::builtin(Builtin::Widen, [amount], Type::Ratio, span))
        }
        _ => Stmt::Score(amount),
    }
}
