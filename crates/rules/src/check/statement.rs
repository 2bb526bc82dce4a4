use gunbai_game::record::{CHANCE, CHANCE_PASS, CHOOSE, MOVE};

use super::body::{Body, Role, item_type};
use crate::ir::{Builtin, Expr, ExprKind, Offer, Op, Stmt};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::tree::{self, Binary, ExprKind as Syntax, How, StmtKind};
use crate::types::Type;

impl Body<'_> {
    pub fn function(&mut self, function: &tree::Function) -> Checked<Vec<Stmt>> {
        for (name, ty) in &function.params {
            self.declare(name, ty.clone())?;
            self.params.push(name.text.clone());
        }
        let body = self.block(&function.body)?;
        if matches!(self.role, Role::Helper(_)) && !self.is_probing && self.returned.is_empty() {
            return Err(Diagnostic::at(function.name.span, "this helper has no `return`"));
        }
        Ok(body)
    }

    fn block(&mut self, statements: &[tree::Stmt]) -> Checked<Vec<Stmt>> {
        self.scoped(|this| {
            let mut out = Vec::new();
            for statement in statements {
                match this.statement(statement, &mut out) {
                    Err(error) if !this.is_probing => return Err(error),
                    _ => {}
                }
            }
            Ok(out)
        })
    }

    fn loop_body(&mut self, statements: &[tree::Stmt]) -> Checked<Vec<Stmt>> {
        self.loops += 1;
        let body = self.block(statements);
        self.loops -= 1;
        body
    }

    fn statement(&mut self, statement: &tree::Stmt, out: &mut Vec<Stmt>) -> Checked<()> {
        let tree::Stmt { kind, span, line } = statement;
        let misplaced = |message| Err(Diagnostic::at(*span, message));
        let checked = match kind {
            StmtKind::Let(pattern, annotation, value) => {
                let value = self.annotated(value, annotation.as_ref())?;
                return self.bind(pattern, value, out);
            }
            StmtKind::Assign { place, op, value } => {
                self.assignment(place, *op, value, *span, out)?
            }
            StmtKind::If(condition, then, otherwise) => {
                Stmt::If(self.condition(condition)?, self.block(then)?, self.block(otherwise)?)
            }
            StmtKind::For(pattern, over, body) => {
                out.extend(self.for_loop(pattern, over, |this| this.loop_body(body))?);
                return Ok(());
            }
            StmtKind::While(condition, body) => {
                Stmt::While(self.condition(condition)?, self.loop_body(body)?)
            }
            StmtKind::Break | StmtKind::Continue if self.loops == 0 => {
                return misplaced("this is not inside a loop");
            }
            StmtKind::Break => Stmt::Break,
            StmtKind::Continue => Stmt::Continue,
            StmtKind::Return(value) => {
                let Role::Helper(wanted) = &self.role else {
                    return misplaced(
                        "a state returns nothing: it offers moves, or ends in `win`, `lose` or `end`",
                    );
                };
                let value = self.annotated(value, wanted.clone().as_ref())?;
                self.returned.push(value.clone());
                Stmt::Return(value)
            }
            _ if !matches!(self.role, Role::State) => {
                return misplaced("this belongs in a state; a helper only computes a value");
            }
            StmtKind::Offer { how, position, score } => {
                self.offer(how, position, score.as_ref(), *span, *line)?
            }
            StmtKind::Score(amount) => Stmt::Score(self.typed(amount, &Type::Ratio)?),
            StmtKind::End(ending) => Stmt::End(*ending, *line),
        };
        out.push(checked);
        Ok(())
    }

    fn offer(
        &mut self,
        how: &How,
        position: &tree::Expr,
        score: Option<&tree::Expr>,
        span: Span,
        line: u32,
    ) -> Checked<Stmt> {
        let (tag, probability) = match how {
            How::Move => (MOVE, None),
            How::Choose => (CHOOSE, None),
            How::Chance { probability, passes } => {
                (if *passes { CHANCE_PASS } else { CHANCE }, probability.as_ref())
            }
        };
        let probability = probability.map(|value| self.typed(value, &Type::Ratio)).transpose()?;
        let target = self.position(position, tag == MOVE)?;
        let score = score.map(|value| self.typed(value, &Type::Ratio)).transpose()?;
        Ok(Stmt::Offer(Box::new(Offer { tag, probability, target, score, span, line })))
    }

    fn assignment(
        &mut self,
        place: &tree::Expr,
        op: Option<Binary>,
        value: &tree::Expr,
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> Checked<Stmt> {
        let mut path = Vec::new();
        let (local, old) = self.place(place, &mut path, out)?;
        self.locals[local].is_assigned = true;
        let (wanted, mut value) = (old.ty.clone(), self.value(value)?);
        if let Some(op) = op {
            value = self.binary(op, old, value, span)?;
        }
        let found = value.ty.clone();
        let value = self.convert(value, &wanted).map_err(|error| match found.join(&wanted) {
            Some(wider) => {
                let example =
                    if wider == Type::Ratio { "use `//` to divide ints, or " } else { "" };
                error.hint(format!(
                    "{example}declare the variable as in `let x: {} = ...`",
                    wider.annotation()
                ))
            }
            None => error,
        })?;
        // `xs += ys` and `xs = xs + ys` add to the list in place, instead of copying it.
        Ok(match value.kind {
            ExprKind::Builtin(Builtin::Concat, mut lists)
                if (op.is_some() && lists[0].ty == wanted)
                    || (path.is_empty()
                        && matches!(lists[0].kind, ExprKind::Local(same) if same == local)) =>
            {
                Stmt::Assign { local, path, value: lists.remove(1), appends: true }
            }
            _ => Stmt::Assign { local, path, value, appends: false },
        })
    }

    /// The variable that an assignment changes, and the old value at `path` within it.
    fn place(
        &mut self,
        place: &tree::Expr,
        path: &mut Vec<Expr>,
        out: &mut Vec<Stmt>,
    ) -> Checked<(usize, Expr)> {
        match &place.kind {
            Syntax::Name(name) => match self.local_named(name) {
                Some(local) => Ok((local, self.read(local, place.span))),
                None if self.declared.values.contains_key(&**name) => {
                    let error = Diagnostic::at(place.span, format!("`{name}` is a constant"));
                    Err(error.hint(format!("`let {name} = {name}` makes a copy that can change")))
                }
                None => {
                    let error =
                        Diagnostic::at(place.span, format!("nothing is called `{name}` here"));
                    let error = error.hint(format!("a new variable is written `let {name} = ...`"));
                    Err(error.suggest(name, self.names.iter().map(|(name, _)| &**name)))
                }
            },
            Syntax::Index(list, index) => {
                let (local, list) = self.place(list, path, out)?;
                let (item, index) = (item_type(&list)?, self.typed(index, &Type::Int)?);
                let index = self.keep(index, out);
                path.push(index.clone());
                Ok((local, Expr::op(Op::Index, [list, index], item, place.span)))
            }
            _ => Err(Diagnostic::at(
                place.span,
                "only a variable, or an item of one, can be assigned",
            )),
        }
    }
}
