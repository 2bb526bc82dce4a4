//! The loop that has a chance for each result of a die or a pool.

use super::Cutter;
use crate::ir::{Builtin, Expr, ExprKind, For, Op, Stmt};
use crate::types::Type;

/// That loop, without its body.
pub struct Draw {
    each: For,
    /// Within the loop: the chance of this result.
    pub share: Expr,
}

impl Draw {
    pub fn around(mut self, body: Vec<Stmt>) -> Stmt {
        self.each.body.extend(body);
        Stmt::For(Box::new(self.each))
    }
}

impl Cutter<'_> {
    /// The loop sets `result`, and `out` gets what must run before it. The die must not explode.
    pub(super) fn draw(&mut self, source: Expr, result: usize, out: &mut Vec<Stmt>) -> Draw {
        let (span, local) = (source.span, self.local(Type::Int, false));
        let (counter, ratios) = (self.read(local, span), Type::list(Type::Ratio));
        let item = |list: Expr, ty| Expr::op(Op::Index, [list, counter.clone()], ty, span);
        let (shares, value) = match source.kind {
            // These two need no table, and the first can become a range of chances.
            ExprKind::Builtin(Builtin::Die, mut sides) => {
                let high = self.keep(sides.remove(0), out);
                let share = self.keep(
                    Expr::builtin(Builtin::EvenShare, [high.clone()], Type::Ratio, span),
                    out,
                );
                let body = vec![Stmt::Let(result, counter)];
                return Draw {
                    each: For { local, low: Expr::int(1, span), high, inclusive: true, body },
                    share,
                };
            }
            ExprKind::Builtin(Builtin::Weights, mut weights) => {
                (Expr::builtin(Builtin::Shares, [weights.remove(0)], ratios, span), counter.clone())
            }
            _ if source.ty == Type::Pool => {
                let (pool, ints) = (self.keep(source, out), Type::list(Type::Int));
                let hand =
                    Expr::builtin(Builtin::Hand, [pool.clone(), counter.clone()], ints, span);
                (Expr::builtin(Builtin::HandShares, [pool], ratios, span), hand)
            }
            _ => {
                let die = self.keep(source, out);
                let faces =
                    Expr::builtin(Builtin::FaceList, [die.clone()], Type::list(Type::Int), span);
                let face = item(self.keep(faces, out), self.locals[result].ty.clone());
                (Expr::builtin(Builtin::ShareList, [die], ratios, span), face)
            }
        };
        let shares = self.keep(shares, out);
        let (low, high) =
            (Expr::int(0, span), Expr::op(Op::Len, [shares.clone()], Type::Int, span));
        let each = For { local, low, high, inclusive: false, body: vec![Stmt::Let(result, value)] };
        Draw { each, share: item(shares, Type::Ratio) }
    }
}
