//! `faces`: a die from a list, or from a comprehension that may go through other dice.

use gunbai_game::Ratio;

use super::body::Body;
use super::dice::die;
use crate::ir::{Builtin, Expr, ExprKind, For, Op, Stmt};
use crate::source::{Checked, Span};
use crate::syntax::tree::{self, Clause};
use crate::types::Type;

impl Body<'_> {
    /// `weights` is a list, or 0 if the faces are equally likely.
    pub fn die_of_faces(&mut self, faces: Expr, weights: Expr, span: Span) -> Checked<Expr> {
        let are_dice = self.item_type(&faces)? == Type::Die;
        let faces = if are_dice { faces } else { self.convert(faces, &Type::list(Type::Int))? };
        Ok(die(Builtin::Faces, [faces, weights, Expr::bool(are_dice, span)], span))
    }

    /// `faces(item for x in DIE ...)`: each item is as likely as the faces that lead to it.
    pub fn mapped_die(
        &mut self,
        item: &tree::Expr,
        clauses: &[Clause],
        span: Span,
    ) -> Checked<Expr> {
        let (faces, weights, mut face_type) =
            (self.hidden(Type::Int), self.hidden(Type::Int), Type::Int);
        let one = Expr { kind: ExprKind::Ratio(Ratio::ONE), ty: Type::Ratio, span };
        let loops = self.weighted_clauses(clauses, Some(one), &mut |this, weight| {
            let face = this.value(item)?;
            face_type = face.ty.clone();
            Ok(vec![
                Stmt::Push(weights, weight.expect("it has been given one")),
                Stmt::Push(faces, face),
            ])
        })?;
        let mut statements = vec![
            self.start_list(faces, face_type, span)?,
            self.start_list(weights, Type::Ratio, span)?,
        ];
        statements.extend(loops);
        let mapped = self.die_of_faces(self.read(faces, span), self.read(weights, span), span)?;
        Ok(Expr::after(statements, mapped))
    }

    /// Has `each` give the body for one face of `die`, and its chance.
    pub fn each_face(
        &mut self,
        die: Expr,
        out: &mut Vec<Stmt>,
        each: impl FnOnce(&mut Self, Expr, Expr) -> Checked<Vec<Stmt>>,
    ) -> Checked<()> {
        let (span, die, local) = (die.span, self.keep(die, out), self.hidden(Type::Int));
        let columns = [(Builtin::FaceList, Type::Int), (Builtin::ShareList, Type::Ratio)];
        let [faces, chances] = columns.map(|(builtin, item)| {
            self.keep(Expr::builtin(builtin, [die.clone()], Type::list(item), span), out)
        });
        let high = Expr::op(Op::Len, [faces.clone()], Type::Int, span);
        let [face, chance] = [(faces, Type::Int), (chances, Type::Ratio)]
            .map(|(list, item)| Expr::op(Op::Index, [list, self.read(local, span)], item, span));
        let (low, body) = (Expr::int(0, span), each(self, face, chance)?);
        out.push(Stmt::For(Box::new(For { local, low, high, inclusive: false, body })));
        Ok(())
    }
}
