use super::body::as_number;
use super::body::{Body, is_empty_list, mismatch};
use super::dice::without_dice;
use crate::ir::{Builtin, Comparison, DieOp, Expr, Op};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::tree::{self, Binary, Relation, Unary};
use crate::types::Type;

impl Body<'_> {
    pub fn unary(&mut self, op: Unary, operand: &tree::Expr, span: Span) -> Checked<Expr> {
        match op {
            Unary::Not => Ok(negated(self.typed(operand, &Type::Bool)?, span)),
            Unary::Explode => self.exploded(operand, span),
            Unary::Invert => Ok(Expr::op(
                Op::Xor,
                [self.typed(operand, &Type::Int)?, Expr::int(-1, span)],
                Type::Int,
                span,
            )),
            Unary::Negate => match operand.kind {
                tree::ExprKind::Int(value) if value != i64::MIN => Ok(Expr::int(-value, span)),
                _ => {
                    let operand = self.value(operand)?;
                    self.binary(Binary::Subtract, Expr::int(0, span), operand, span)
                }
            },
        }
    }

    pub fn binary(&mut self, op: Binary, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
        let is_bitwise = matches!(op, Binary::BitAnd | Binary::BitOr | Binary::BitXor);
        let [left, right] = if is_bitwise { [left, right] } else { [left, right].map(as_number) };
        let is_list = |value: &Expr| value.ty.item().is_some();
        let (int_op, ratio_op) = match op {
            _ if [&left, &right].iter().any(|side| side.ty == Type::Die)
                && !(is_list(&left) || is_list(&right)) =>
            {
                return self.dice_binary(op, left, right, span);
            }
            Binary::And | Binary::Or => {
                let (left, right) =
                    (self.convert(left, &Type::Bool)?, self.convert(right, &Type::Bool)?);
                return Ok(match op {
                    Binary::And => Expr::choice(left, right, Expr::bool(false, span), span),
                    _ => Expr::choice(left, Expr::bool(true, span), right, span),
                });
            }
            Binary::Add if is_list(&left) || is_list(&right) => {
                let lists = self.unify_pair(left, right).map_err(|error| {
                    error.hint("`+` joins lists of one type: one item is `[x]`, and an empty list of lists is `let t: list[list] = []`")
                })?;
                let ty = lists[0].ty.clone();
                return Ok(Expr::builtin(Builtin::Concat, lists, ty, span));
            }
            Binary::Multiply if is_list(&left) => {
                let (ty, times) = (left.ty.clone(), self.convert(right, &Type::Int)?);
                return Ok(Expr::builtin(Builtin::Repeat, [left, times], ty, span));
            }
            Binary::Power => {
                let (ty, exponent) = (number_type(&left)?, self.convert(right, &Type::Int)?);
                let builtin = if ty == Type::Int { Builtin::Power } else { Builtin::RatioPower };
                return Ok(Expr::builtin(builtin, [left, exponent], ty, span));
            }
            Binary::Divide => (None, Some(Builtin::RatioDivide)),
            Binary::Add => (Some(Op::Add), Some(Builtin::RatioAdd)),
            Binary::Subtract => (Some(Op::Subtract), Some(Builtin::RatioSubtract)),
            Binary::Multiply => (Some(Op::Multiply), Some(Builtin::RatioMultiply)),
            Binary::FloorDivide => (Some(Op::FloorDivide), Some(Builtin::RatioFloorDivide)),
            Binary::Modulo => (Some(Op::Modulo), Some(Builtin::RatioModulo)),
            Binary::BitAnd => (Some(Op::And), None),
            Binary::BitOr => (Some(Op::Or), None),
            Binary::BitXor => (Some(Op::Xor), None),
            Binary::ShiftLeft => (Some(Op::ShiftBitsLeft), None),
            Binary::ShiftRight => (Some(Op::ShiftRight), None),
        };
        let has_ratio = ratio_op.is_some()
            && [number_type(&left)?, number_type(&right)?].contains(&Type::Ratio);
        if let Some(op) = int_op.filter(|_| !has_ratio) {
            let on_bools = matches!(op, Op::And | Op::Or | Op::Xor) && left.ty == Type::Bool;
            let ty = if on_bools { Type::Bool } else { Type::Int };
            return Ok(Expr::op(
                op,
                [self.convert(left, &ty)?, self.convert(right, &ty)?],
                ty,
                span,
            ));
        }
        let builtin = ratio_op.expect("every operator takes ints or ratios");
        let ty = if builtin == Builtin::RatioFloorDivide { Type::Int } else { Type::Ratio };
        Ok(Expr::builtin(
            builtin,
            [self.convert(left, &Type::Ratio)?, self.convert(right, &Type::Ratio)?],
            ty,
            span,
        ))
    }

    /// `a < b < c` is `a < b and b < c`, with each value computed once.
    pub fn chain(
        &mut self,
        left: Expr,
        rest: &[(Relation, tree::Expr)],
        span: Span,
    ) -> Checked<Expr> {
        let [(relation, right), later @ ..] = rest else { unreachable!("a chain has a relation") };
        let right = self.value(right)?;
        if later.is_empty() {
            return self.relation(*relation, left, right, span);
        }
        if left.ty == Type::Die || right.ty == Type::Die {
            return Err(chain_of_dice(span));
        }
        let mut before = Vec::new();
        let (left, right) =
            (self.keep(as_number(left), &mut before), self.keep(as_number(right), &mut before));
        let first = self.relation(*relation, left, right.clone(), span)?;
        let second = self.chain(right, later, span)?;
        if second.ty == Type::Die {
            return Err(chain_of_dice(span));
        }
        let both = Expr::choice(first, second, Expr::bool(false, span), span);
        Ok(Expr::after(before, both))
    }

    fn relation(
        &mut self,
        relation: Relation,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Checked<Expr> {
        if let Relation::Compare(comparison) = relation
            && (left.ty == Type::Die || right.ty == Type::Die)
        {
            return self.combined(DieOp::Compare(comparison), left, right, span);
        }
        let (left, right) = (without_dice(left)?, without_dice(right)?);
        let Relation::Compare(comparison) = relation else {
            let item =
                if is_empty_list(&right) { left.ty.clone() } else { self.item_type(&right)? };
            let item = item.join(&left.ty).unwrap_or(item);
            let args = [self.convert(left, &item)?, self.convert(right, &Type::list(item))?];
            let contains = Expr::builtin(Builtin::Contains, args, Type::Bool, span);
            return Ok(if relation == Relation::In { contains } else { negated(contains, span) });
        };
        let mut args = self.unify_pair(left, right)?;
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            args = args.map(as_number);
        }
        if args[0].ty.is_object() {
            args = [Expr::builtin(Builtin::Order, args, Type::Int, span), Expr::int(0, span)];
        }
        Ok(Expr::op(Op::Compare(comparison), args, Type::Bool, span))
    }
}

fn chain_of_dice(span: Span) -> Box<Diagnostic> {
    Diagnostic::at(span, "comparisons of dice cannot be chained").hint(
        "in a state, roll first: `1 < roll(1d6) < 5`; or compare once, as in `abs(1d6 - 3) < 2`",
    )
}

fn negated(value: Expr, span: Span) -> Expr {
    Expr::op(Op::Compare(Comparison::Equal), [value, Expr::bool(false, span)], Type::Bool, span)
}

pub fn number_type(value: &Expr) -> Checked<Type> {
    match &value.ty {
        Type::Int | Type::Ratio => Ok(value.ty.clone()),
        found => Err(mismatch(value.span, &Type::Int, found)),
    }
}
