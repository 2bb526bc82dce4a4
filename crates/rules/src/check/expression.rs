use super::body::as_number;
use super::body::{Body, Role, list_of};
use super::dice::notation;
use crate::ir::{Builtin, Declared, Expr, ExprKind, For, Op, Stmt};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::tree::{self, Binary, Clause, ExprKind as Syntax, Pattern, Unary};
use crate::syntax::{FORMS, Notation};
use crate::types::Type;

impl Body<'_> {
    pub fn value(&mut self, syntax: &tree::Expr) -> Checked<Expr> {
        self.exact_value(syntax).or_else(|error| {
            // A recursive call has no type yet, but what is made of it may have one anyway.
            let ty = match &syntax.kind {
                _ if !self.is_probing => return Err(error),
                Syntax::Chain(..) | Syntax::Unary(Unary::Not, _) => Type::Bool,
                Syntax::Binary(Binary::And | Binary::Or, ..) => Type::Bool,
                Syntax::Binary(Binary::Divide, ..) => Type::Ratio,
                Syntax::Call(name, _) if name.text == "len" => Type::Int,
                _ => return Err(error),
            };
            Ok(Expr { ty, ..Expr::int(0, syntax.span) })
        })
    }

    pub fn typed(&mut self, syntax: &tree::Expr, wanted: &Type) -> Checked<Expr> {
        let value = self.value(syntax)?;
        self.convert(value, wanted)
    }

    pub fn annotated(&mut self, syntax: &tree::Expr, annotation: Option<&Type>) -> Checked<Expr> {
        match annotation {
            Some(wanted) => self.typed(syntax, wanted),
            None => self.value(syntax),
        }
    }

    fn exact_value(&mut self, syntax: &tree::Expr) -> Checked<Expr> {
        let span = syntax.span;
        match &syntax.kind {
            Syntax::Int(value) => Ok(Expr::int(*value, span)),
            Syntax::Bool(value) => Ok(Expr::bool(*value, span)),
            Syntax::Ratio(value) => {
                Ok(Expr { kind: ExprKind::Ratio(value.clone()), ty: Type::Ratio, span })
            }
            Syntax::Text(codes) => {
                self.texts.push(span);
                list_of(Type::Int, codes.iter().map(|&code| Expr::int(code, span)).collect(), span)
            }
            Syntax::Dice(dice) => notation(*dice, span),
            Syntax::Outcome(_) => Err(Diagnostic::at(
                span,
                "`outcome` ends the game, and is not a value",
            )
            .hint(
                "it is a statement, or stands after `choose` or `chance` in place of a position",
            )),
            Syntax::Name(name) => self.named(name, span),
            Syntax::Call(name, args) => self.call(name, args, span),
            Syntax::Unary(op, operand) => self.unary(*op, operand, span),
            Syntax::Binary(op, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.binary(*op, left, right, span)
            }
            Syntax::Chain(first, rest) => {
                let first = self.value(first)?;
                self.chain(first, rest, span)
            }
            Syntax::If(condition, then, otherwise) => {
                let condition = self.condition(condition)?;
                let (then, otherwise) = match (self.value(then), self.value(otherwise)) {
                    (Ok(then), Ok(otherwise)) => (then, otherwise),
                    (Ok(only), Err(_)) | (Err(_), Ok(only)) if self.is_probing => return Ok(only),
                    (Err(error), _) | (_, Err(error)) => return Err(error),
                };
                let [then, otherwise] = self.unify_pair(then, otherwise)?;
                Ok(Expr::choice(condition, then, otherwise, span))
            }
            Syntax::List(items) => {
                let items = items.iter().map(|item| self.value(item)).collect::<Checked<_>>()?;
                let items = self.unify(items)?;
                list_of(items.first().map_or(Type::Int, |item| item.ty.clone()), items, span)
            }
            Syntax::Comprehension(item, clauses) => {
                let (list, mut item_type) = (self.hidden(Type::Int), Type::Int);
                let statements = self.clauses(clauses, &mut |this| {
                    let item = this.value(item)?;
                    item_type = item.ty.clone();
                    Ok(vec![Stmt::Push(list, item)])
                })?;
                self.collect(list, item_type, statements, span)
            }
            Syntax::Block(statements, result) => self.value_block(statements, result),
            Syntax::Index(list, index) => self.index(list, index, span),
            Syntax::Range { .. } => {
                let error = Diagnostic::at(span, "a range is not a value");
                Err(error.hint("`[x for x in a..b]` makes a list, and in a table a range is a whole argument, or an item of its list"))
            }
        }
    }

    pub fn condition(&mut self, syntax: &tree::Expr) -> Checked<Expr> {
        match self.typed(syntax, &Type::Bool) {
            Err(_) if self.is_probing => Ok(Expr::bool(true, syntax.span)),
            checked => checked,
        }
    }

    fn named(&mut self, name: &str, span: Span) -> Checked<Expr> {
        if let Some(local) = self.local_named(name) {
            return Ok(self.read(local, span));
        }
        let Some(&index) = self.declared.values.get(name) else {
            let error = Diagnostic::at(span, format!("nothing is called `{name}` here"));
            if self.declared.callables.contains_key(name) {
                return Err(error.hint(format!("it takes brackets: `{name}(...)`")));
            }
            if let Ok(dice) = Notation::parse(name) {
                return notation(dice, span);
            }
            // As in `nd6` or `d6r1`.
            let mut pairs = name.as_bytes().windows(2);
            let has_dice =
                pairs.any(|pair| pair[0].eq_ignore_ascii_case(&b'd') && pair[1].is_ascii_digit());
            let error = if has_dice { error.hint(FORMS) } else { error };
            let locals = self.names.iter().map(|(name, _)| &**name);
            let known = locals.chain(self.declared.values.keys().copied()).chain(["true", "false"]);
            return Err(error.suggest(name, known));
        };
        if matches!(self.role, Role::Global(own) if own <= index) {
            return Err(Diagnostic::at(span, format!("`{name}` must be declared above this")));
        }
        self.uses.insert(Declared::Global(index));
        let ty = self.declared.type_of(Declared::Global(index), name, span)?;
        Ok(Expr { kind: ExprKind::Global(index), ty, span })
    }

    fn index(&mut self, list: &tree::Expr, index: &tree::Expr, span: Span) -> Checked<Expr> {
        let list = self.value(list)?;
        let (item, list_type) = (self.item_type(&list)?, list.ty.clone());
        let Syntax::Range { low, high, inclusive } = &index.kind else {
            return Ok(Expr::op(Op::Index, [list, self.typed(index, &Type::Int)?], item, span));
        };
        let mut before = Vec::new();
        let list = self.keep(list, &mut before);
        let low = low.as_ref().map_or(Ok(Expr::int(0, span)), |low| self.typed(low, &Type::Int))?;
        let high = match high {
            Some(high) if *inclusive => Expr::op(
                Op::Add,
                [self.typed(high, &Type::Int)?, Expr::int(1, span)],
                Type::Int,
                span,
            ),
            Some(high) => self.typed(high, &Type::Int)?,
            None => Expr::op(Op::Len, [list.clone()], Type::Int, span),
        };
        Ok(Expr::after(before, Expr::builtin(Builtin::Slice, [list, low, high], list_type, span)))
    }

    /// A comprehension's loops and conditions, round what `innermost` gives.
    pub fn clauses(
        &mut self,
        clauses: &[Clause],
        innermost: &mut dyn FnMut(&mut Self) -> Checked<Vec<Stmt>>,
    ) -> Checked<Vec<Stmt>> {
        self.weighted_clauses(clauses, None, &mut |this, _| innermost(this))
    }

    /// Given a `weight`, a loop may go through a die's faces, whose chances multiply it.
    pub fn weighted_clauses(
        &mut self,
        clauses: &[Clause],
        weight: Option<Expr>,
        innermost: &mut impl FnMut(&mut Self, Option<Expr>) -> Checked<Vec<Stmt>>,
    ) -> Checked<Vec<Stmt>> {
        match clauses {
            [] => innermost(self, weight),
            [Clause::If(condition), rest @ ..] => Ok(vec![Stmt::If(
                self.condition(condition)?,
                self.weighted_clauses(rest, weight, innermost)?,
                Vec::new(),
            )]),
            [Clause::For(pattern, over), rest @ ..] => {
                self.for_loop(pattern, over, weight, |this, weight| {
                    this.weighted_clauses(rest, weight, innermost)
                })
            }
        }
    }

    /// `weight` is as for [`Body::weighted_clauses`].
    pub fn for_loop(
        &mut self,
        pattern: &Pattern,
        over: &tree::Expr,
        weight: Option<Expr>,
        body: impl FnOnce(&mut Self, Option<Expr>) -> Checked<Vec<Stmt>>,
    ) -> Checked<Vec<Stmt>> {
        if let Syntax::Call(name, pools) = &over.kind
            && name.text == "by_face"
            && !matches!(self.declared.callables.get("by_face"), Some(Declared::Helper(_)))
        {
            return Ok(vec![self.by_face(pattern, (pools, over.span), |this| body(this, weight))?]);
        }
        let with_item = |this: &mut Self, item: Expr, weight| {
            this.scoped(|this| {
                let mut statements = Vec::new();
                this.bind(pattern, item, &mut statements)?;
                statements.extend(body(this, weight)?);
                Ok(statements)
            })
        };
        let mut out = Vec::new();
        if let Syntax::Range { .. } = over.kind {
            let ((low, high, inclusive), local) = (self.bounds(over)?, self.hidden(Type::Int));
            let body = with_item(self, self.read(local, over.span), weight)?;
            out.push(Stmt::For(Box::new(For { local, low, high, inclusive, body })));
        } else {
            match (self.value(over)?, weight) {
                (die, Some(weight)) if die.ty == Type::Die => {
                    self.each_face(die, &mut out, |this, face, chance| {
                        let product = Expr::builtin(
                            Builtin::RatioMultiply,
                            [weight, chance],
                            Type::Ratio,
                            over.span,
                        );
                        with_item(this, face, Some(product))
                    })?
                }
                (list, weight) => {
                    self.each_item(list, &mut out, |this, item| with_item(this, item, weight))?
                }
            }
        }
        Ok(out)
    }

    /// Both ends of a range, and whether it includes the high one.
    pub fn bounds(&mut self, range: &tree::Expr) -> Checked<(Expr, Expr, bool)> {
        let Syntax::Range { low: Some(low), high: Some(high), inclusive } = &range.kind else {
            return Err(Diagnostic::at(range.span, "this range needs both its ends"));
        };
        let (low, high) = (self.typed(low, &Type::Int)?, self.typed(high, &Type::Int)?);
        Ok((as_number(low), as_number(high), *inclusive))
    }
}
