//! Dice and pools: how they are made, combined and rolled.

use super::body::{Body, Role, list_of};
use crate::analysis::{Node, any_under};
use crate::cut::rolls;
use crate::ir::{Builtin, ByFace, DieOp, Expr, ExprKind, Stmt};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::Notation;
use crate::syntax::tree::{self, Binary, Pattern};
use crate::types::Type;

/// Each with the way to call it.
pub const DICE_BUILTINS: [(&str, &str); 10] = [
    ("by_face", "for [face, count] in by_face(POOL) { ... }"),
    ("cards", "cards(n, counts)"),
    ("die", "die(sides)"),
    ("faces", "faces([1, 1, 2, 4])` or `faces([1, 2, 4], [2, 1, 1])"),
    ("highest", "highest(k, n, DIE)"),
    ("lowest", "lowest(k, n, DIE)"),
    ("pool", "pool(n, DIE)` or `pool([DIE, ...])"),
    ("repeat", "repeat(n, DIE)"),
    ("roll", "roll(DIE)` or `roll(POOL)"),
    ("weights", "weights([1, 4, 6, 4, 1])"),
];

const FACES_OR_WEIGHTS: &str = "write `faces([...])` if the items are equally likely values, or \
                                `weights([...])` to draw an index in proportion to its item";

pub const DEPENDS_ON_A_ROLL: &str = "a die that depends on a roll is written as in `faces(if r >= 11 { 2d6 } else { 0 } for r in 1d20)`";

pub fn notation(Notation { count, sides, explodes, keep }: Notation, span: Span) -> Checked<Expr> {
    let int = |value| Expr::int(value, span);
    let one = match sides {
        Some(sides) => {
            die(if explodes { Builtin::Exploding } else { Builtin::Die }, [int(sides)], span)
        }
        None => die(
            Builtin::Faces,
            [list_of(Type::Int, [-1, 0, 1].map(int).into(), span)?, int(0), int(0)],
            span,
        ),
    };
    Ok(match keep {
        Some((keep, true)) => die(Builtin::Highest, [int(keep), int(count), one], span),
        Some((keep, false)) => die(Builtin::Lowest, [int(keep), int(count), one], span),
        None if count == 1 => one,
        None => die(Builtin::RepeatDie, [die(Builtin::ConstantDie, [int(count)], span), one], span),
    })
}

pub fn die<const N: usize>(builtin: Builtin, args: [Expr; N], span: Span) -> Expr {
    Expr::builtin(builtin, args, Type::Die, span)
}

/// An int is no die here, since `pool(3, 6)` would silently roll three sixes.
fn only_die(value: Expr) -> Checked<Expr> {
    let error = || Diagnostic::at(value.span, format!("expected a die, found {}", value.ty));
    match &value.ty {
        Type::Die => Ok(value),
        Type::Int => Err(error().hint("a die of 6 sides is `1d6`, or `die(6)`")),
        Type::Pool => Err(error()
            .hint("`roll(POOL)` gives a pool's faces, and `by_face(POOL)` goes through them")),
        Type::List(_) => Err(error().hint(FACES_OR_WEIGHTS)),
        _ => Err(error()),
    }
}

/// Refuses dice in a value that is to be compared or sorted.
pub fn without_dice(value: Expr) -> Checked<Expr> {
    match value.ty.has_dice() {
        true => Err(Diagnostic::at(value.span, format!("this needs numbers, and is {}", value.ty))
            .hint("roll the dice first, with `roll(...)`")),
        false => Ok(value),
    }
}

impl Body<'_> {
    /// A call of one of [`DICE_BUILTINS`], which is written as in `usage`.
    pub fn dice_builtin(
        &mut self,
        (name, usage): (&str, &str),
        args: &[tree::Expr],
        span: Span,
    ) -> Checked<Expr> {
        let (int, ints) = (&Type::Int, &Type::list(Type::Int));
        let pool = |builtin, args: Vec<Expr>| Expr {
            kind: ExprKind::Builtin(builtin, args),
            ty: Type::Pool,
            span,
        };
        Ok(match (name, args) {
            ("die", [sides]) => die(Builtin::Die, [self.typed(sides, int)?], span),
            ("weights", [weights]) => die(Builtin::Weights, [self.weights(weights)?], span),
            ("faces", [tree::Expr { kind: tree::ExprKind::Comprehension(item, clauses), .. }]) => {
                self.mapped_die(item, clauses, span)?
            }
            ("faces", [faces, weights @ ..]) if weights.len() < 2 => {
                let faces = self.value(faces)?;
                let weights =
                    weights.first().map_or(Ok(Expr::int(0, span)), |given| self.weights(given))?;
                self.die_of_faces(faces, weights, span)?
            }
            ("repeat", [count, each]) => die(
                Builtin::RepeatDie,
                [self.typed(count, &Type::Die)?, self.repeated_die(each)?],
                span,
            ),
            ("highest" | "lowest", [keep, count, each]) => {
                let builtin = if name == "highest" { Builtin::Highest } else { Builtin::Lowest };
                die(
                    builtin,
                    [self.typed(keep, int)?, self.typed(count, int)?, self.repeated_die(each)?],
                    span,
                )
            }
            ("pool", [count, each]) => {
                pool(Builtin::Pool, vec![self.typed(count, int)?, self.repeated_die(each)?])
            }
            ("pool", [dice]) => match self.value(dice)? {
                dice if dice.ty.item() == Some(&Type::Die) => pool(Builtin::PoolOf, vec![dice]),
                other => {
                    let error = Diagnostic::at(
                        other.span,
                        format!("expected a list of dice, found {}", other.ty),
                    );
                    return Err(error.hint("write `pool(3, 1d6)`, or `pool([1d8, 1d6])`"));
                }
            },
            ("cards", [drawn, counts]) => {
                let drawn = self.typed(drawn, int)?;
                pool(Builtin::Cards, vec![self.typed(counts, ints)?, drawn])
            }
            ("roll", [source]) => {
                self.check_may_roll(span)?;
                match self.value(source)? {
                    pool if pool.ty == Type::Pool => {
                        Expr::builtin(Builtin::Roll, [pool], ints.clone(), span)
                    }
                    other => Expr::builtin(Builtin::Roll, [only_die(other)?], Type::Int, span),
                }
            }
            _ => return Err(Diagnostic::at(span, format!("`{name}` is written as in `{usage}`"))),
        })
    }

    /// A die that is rolled many times. An `if` on a roll reads there as if each die had a roll of its own.
    fn repeated_die(&mut self, syntax: &tree::Expr) -> Checked<Expr> {
        let value = self.value(syntax)?;
        let is_if_on_roll = &mut |node| matches!(node, Node::Expr(Expr { kind: ExprKind::If(parts), .. }) if rolls(&parts[0]));
        if any_under(&value, is_if_on_roll) || (value.ty != Type::Die && rolls(&value)) {
            let error =
                Diagnostic::at(value.span, "this would be rolled once, and not for each die");
            return Err(error.hint(format!(
                "count successes as in `repeat(5, 1d10 >= 8)`; {DEPENDS_ON_A_ROLL}"
            )));
        }
        only_die(value)
    }

    /// `die(sides)!`.
    pub fn exploded(&mut self, operand: &tree::Expr, span: Span) -> Checked<Expr> {
        match self.value(operand)?.kind {
            ExprKind::Builtin(Builtin::Die, mut sides) => {
                Ok(die(Builtin::Exploding, [sides.remove(0)], span))
            }
            _ => Err(Diagnostic::at(span, "only a plain die can explode")
                .hint("write `2d6!`, or `repeat(n, die(sides)!)`")),
        }
    }

    /// The die after `chance name in`. A list of ratios holds weights, as `dice` and its kin give them.
    pub fn drawn_die(&mut self, source: &tree::Expr) -> Checked<Expr> {
        let is_weights = |side: &tree::Expr| {
            matches!(&side.kind, tree::ExprKind::Call(name, _)
                if name.text.starts_with("dice") && !self.declared.callables.contains_key(&*name.text))
        };
        if matches!(&source.kind, tree::ExprKind::Binary(_, left, right) if is_weights(left) || is_weights(right))
        {
            let message =
                "`dice` gives a list of weights, and arithmetic on those does not add up rolls";
            return Err(
                Diagnostic::at(source.span, message).hint("write the dice as in `2d6 + 1d8 + 3`")
            );
        }
        match self.value(source)? {
            ratios if ratios.ty == Type::list(Type::Ratio) => {
                Ok(die(Builtin::Weights, [ratios], source.span))
            }
            ints if ints.ty == Type::list(Type::Int) => {
                let message = "a list of ints here could hold faces, or weights";
                Err(Diagnostic::at(source.span, message).hint(FACES_OR_WEIGHTS))
            }
            other => only_die(other),
        }
    }

    /// An operator of which one side is a die.
    pub fn dice_binary(
        &mut self,
        op: Binary,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Checked<Expr> {
        let refusal =
            |hint| Err(Diagnostic::at(span, "this operator does not work on dice").hint(hint));
        let op = match op {
            Binary::Add => DieOp::Add,
            Binary::Subtract => DieOp::Subtract,
            Binary::Multiply => DieOp::Multiply,
            Binary::FloorDivide => DieOp::FloorDivide,
            Binary::Modulo => DieOp::Modulo,
            Binary::Power => DieOp::Power,
            Binary::Divide => {
                return refusal("a die's faces are whole numbers: `//` divides, rounding down");
            }
            Binary::And | Binary::Or => {
                return refusal(
                    "to test one roll twice, write `faces(if r >= 2 and r <= 5 { 1 } else { 0 } for r in 1d6)`; \
                     of two separate rolls, `min(a, b)` is both and `max(a, b)` is either",
                );
            }
            _ => return refusal("roll the dice first, with `roll(...)`"),
        };
        self.combined(op, left, right, span)
    }

    pub fn combined(&mut self, op: DieOp, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
        Ok(op.of(self.convert(left, &Type::Die)?, self.convert(right, &Type::Die)?, span))
    }

    /// `for pattern in by_face(pools)`.
    pub fn by_face(
        &mut self,
        pattern: &Pattern,
        (pools, span): (&[tree::Expr], Span),
        body: impl FnOnce(&mut Self) -> Checked<Vec<Stmt>>,
    ) -> Checked<Stmt> {
        self.check_may_roll(span)?;
        let names = match pattern {
            Pattern::Row(names, _) if names.len() == pools.len() + 1 && !pools.is_empty() => names,
            _ => {
                let error =
                    Diagnostic::at(span, "`by_face` gives a face, and a count for each pool");
                return Err(error.hint("write `for [face, count] in by_face(a)`, or `for [face, x, y] in by_face(a, b)`"));
            }
        };
        let pools =
            pools.iter().map(|pool| self.typed(pool, &Type::Pool)).collect::<Checked<_>>()?;
        let locals = Vec::from_iter(names.iter().map(|_| self.hidden(Type::Int)));
        let body = self.scoped(|this| {
            let mut statements = Vec::new();
            for (name, &local) in names.iter().zip(&locals) {
                this.bind(name, this.read(local, span), &mut statements)?;
            }
            statements.extend(body(this)?);
            Ok(statements)
        })?;
        Ok(Stmt::ByFace(Box::new(ByFace {
            pools,
            face: locals[0],
            counts: locals[1..].into(),
            body,
        })))
    }

    /// What follows `outcome`.
    pub fn outcome(&mut self, value: &tree::Expr, line: u32) -> Checked<Stmt> {
        Ok(Stmt::Outcome(without_dice(self.value(value)?)?, line))
    }

    fn check_may_roll(&self, span: Span) -> Checked<()> {
        let hint = match self.role {
            Role::State => return Ok(()),
            Role::Helper(_) => {
                "a helper can take the number that was rolled, or return a die for a state to roll"
            }
            Role::Global(_) => "leave out `roll`: dice can be added and compared as they are",
            Role::Question => "start from a state that rolls, and then says `goto`",
        };
        Err(Diagnostic::at(span, "dice are rolled only in a state").hint(hint))
    }

    fn weights(&mut self, list: &tree::Expr) -> Checked<Expr> {
        match self.value(list)? {
            ints if ints.ty == Type::list(Type::Int) => Ok(ints),
            other => self.convert(other, &Type::list(Type::Ratio)),
        }
    }
}
