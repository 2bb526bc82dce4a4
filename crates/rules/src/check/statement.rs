use gunbai_game::record::Kind;

use super::body::{Body, Role, is_empty_list};
use crate::ir::{Builtin, Expr, ExprKind, For, Offer, Op, Stmt};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::tree::{self, Binary, ExprKind as Syntax, How, StmtKind};
use crate::types::Type;

impl Body<'_> {
    pub fn function(&mut self, function: &tree::Function) -> Checked<Vec<Stmt>> {
        for (name, ty) in &function.params {
            self.declare(name, ty.clone())?;
            self.params.push(name.text.clone());
        }
        self.text_params.clone_from(&function.text_params);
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

    /// Statements and then a value. They can change nothing outside, so it is still an expression.
    pub fn value_block(&mut self, statements: &[tree::Stmt], result: &tree::Expr) -> Checked<Expr> {
        let outer = (std::mem::take(&mut self.loops), self.block_start.replace(self.locals.len()));
        let value = self.scoped(|this| {
            let mut out = Vec::new();
            statements.iter().try_for_each(|statement| this.statement(statement, &mut out))?;
            let result = this.value(result)?;
            let result = this.keep(result, &mut out);
            Ok(Expr::after(out, result))
        });
        (self.loops, self.block_start) = outer;
        value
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
            StmtKind::Assign { place, op: None, value }
                if let Syntax::List(places) = &place.kind =>
            {
                return self.assign_each(places, value, *span, out);
            }
            StmtKind::Assign { place, op, value } => {
                self.assignment(place, *op, |this| this.value(value), *span, out)?
            }
            StmtKind::Call(name, keyword_hint) => {
                return Err(self.stray_call(name, keyword_hint.as_deref()));
            }
            StmtKind::If(condition, then, otherwise) => {
                Stmt::If(self.condition(condition)?, self.block(then)?, self.block(otherwise)?)
            }
            StmtKind::For(pattern, over, body) => {
                out.extend(self.for_loop(pattern, over, None, |this, _| this.loop_body(body))?);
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
            _ if self.block_start.is_some() => {
                return misplaced("a block in an expression only computes its value");
            }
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
            StmtKind::Offer { how: How::Draw { name, source, passes }, position, score } => {
                let kind = if *passes { Kind::ChancePass } else { Kind::Chance };
                let offer = |this: &mut Self, chance| {
                    this.offer((kind, chance), position, score.as_ref(), *span, *line)
                };
                if let Syntax::Range { .. } = source.kind {
                    return self.each_alike(name, source, out, offer);
                }
                let die = self.drawn_die(source)?;
                self.scoped(|this| {
                    Ok(Stmt::Draw(this.declare(name, Type::Int)?, die, offer(this, None)?))
                })?
            }
            StmtKind::Offer { how: How::Goto, position, score } => Stmt::Goto(self.offer(
                (Kind::Chance, None),
                position,
                score.as_ref(),
                *span,
                *line,
            )?),
            StmtKind::Outcome(value) => self.outcome(value, *line)?,
            StmtKind::Offer { how, position, score } => {
                let how = self.how(how)?;
                Stmt::Offer(self.offer(how, position, score.as_ref(), *span, *line)?)
            }
            StmtKind::Score(amount) => Stmt::Score(self.typed(amount, &Type::Ratio)?),
            StmtKind::End(ending) => Stmt::End(*ending, *line),
        };
        out.push(checked);
        Ok(())
    }

    fn how(&mut self, how: &How) -> Checked<(Kind, Option<Expr>)> {
        let How::Chance { probability, passes } = how else {
            return Ok((if matches!(how, How::Move) { Kind::Move } else { Kind::Choose }, None));
        };
        let probability = probability.as_ref().map(|value| self.typed(value, &Type::Ratio));
        Ok((if *passes { Kind::ChancePass } else { Kind::Chance }, probability.transpose()?))
    }

    /// A chance for each value of a range. It is the loop that one would write by hand, and so can become
    /// a range of chances. `offer` makes its body from the chance of each.
    fn each_alike(
        &mut self,
        name: &tree::Name,
        range: &tree::Expr,
        out: &mut Vec<Stmt>,
        offer: impl FnOnce(&mut Self, Option<Expr>) -> Checked<Box<Offer>>,
    ) -> Checked<()> {
        let (span, (low, high, inclusive)) = (range.span, self.bounds(range)?);
        let (low, high) = (self.keep(low, out), self.keep(high, out));
        let int = |op, a, b| Expr::op(op, [a, b], Type::Int, span);
        let count = int(Op::Subtract, high.clone(), low.clone());
        let count = int(Op::Add, count, Expr::int(inclusive.into(), span));
        let share = self.keep(Expr::builtin(Builtin::EvenShare, [count], Type::Ratio, span), out);
        let local = self.hidden(Type::Int);
        let body = self.scoped(|this| {
            let named = Stmt::Let(this.declare(name, Type::Int)?, this.read(local, span));
            Ok(vec![named, Stmt::Offer(offer(this, Some(share))?)])
        })?;
        out.push(Stmt::For(Box::new(For { local, low, high, inclusive, body })));
        Ok(())
    }

    fn offer(
        &mut self,
        (kind, probability): (Kind, Option<Expr>),
        position: &tree::Expr,
        score: Option<&tree::Expr>,
        span: Span,
        line: u32,
    ) -> Checked<Box<Offer>> {
        let (target, target_span) = (self.position(position, kind == Kind::Move)?, position.span);
        let score = score.map(|value| self.typed(value, &Type::Ratio)).transpose()?;
        Ok(Box::new(Offer { kind, probability, target, target_span, score, span, line }))
    }

    /// As in `a, b = b, a`: every value is computed, and then they are assigned from left to right.
    fn assign_each(
        &mut self,
        places: &[tree::Expr],
        values: &tree::Expr,
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> Checked<()> {
        let values = match &values.kind {
            Syntax::List(items) if items.len() != places.len() => {
                let message =
                    format!("this assigns {} values to {} places", items.len(), places.len());
                return Err(Diagnostic::at(span, message));
            }
            Syntax::List(items) => {
                // `[]` needs no keeping, and takes its type from its place.
                let keep = |item| {
                    let value = self.value(item)?;
                    Ok(if is_empty_list(&value) { value } else { self.keep(value, out) })
                };
                items.iter().map(keep).collect::<Checked<Vec<_>>>()?
            }
            _ => {
                let row = self.value(values)?;
                self.unpack(row, places.len(), span, out)?
            }
        };
        for (place, value) in places.iter().zip(values) {
            let assignment = self.assignment(place, None, |_| Ok(value), span, out)?;
            out.push(assignment);
        }
        Ok(())
    }

    fn assignment(
        &mut self,
        place: &tree::Expr,
        op: Option<Binary>,
        value: impl FnOnce(&mut Self) -> Checked<Expr>,
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> Checked<Stmt> {
        let mut path = Vec::new();
        let (local, old) = self.place(place, &mut path, out)?;
        self.locals[local].is_assigned = true;
        let (wanted, mut value) = (old.ty.clone(), value(self)?);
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
                Some(local) if self.block_start.is_some_and(|start| local < start) => {
                    let message = "a block in an expression can change only its own variables";
                    let hint = format!("`let {name} = {name}` makes a copy that can change");
                    Err(Diagnostic::at(place.span, message).hint(hint))
                }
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
                let (item, index) = (self.item_type(&list)?, self.typed(index, &Type::Int)?);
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
