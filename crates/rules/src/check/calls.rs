//! Calls of helpers and of the built-in functions.

use super::body::as_number;
use super::body::{Body, list_of};
use super::dice::{DICE_BUILTINS, without_dice};
use super::operators::number_type;
use crate::ir::{Builtin, Comparison, Declared, DieOp, Expr, ExprKind, Op, Stmt};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::FORMS;
use crate::syntax::tree::{self, Function, How, Name, StmtKind, any_statement};
use crate::types::Type;

const BUILTINS: [&str; 18] = [
    "abs",
    "all",
    "any",
    "bit_length",
    "dice",
    "dice_high",
    "dice_low",
    "factors",
    "gcd",
    "isqrt",
    "len",
    "max",
    "min",
    "popcount",
    "reverse",
    "sort",
    "sum",
    "xor",
];

pub fn builtins<'a>() -> impl Iterator<Item = &'a str> {
    BUILTINS.into_iter().chain(DICE_BUILTINS.map(|(name, _)| name))
}

impl Body<'_> {
    pub fn call(&mut self, name: &Name, args: &[tree::Expr], span: Span) -> Checked<Expr> {
        let text = &*name.text;
        match self.declared.callables.get(text) {
            Some(&Declared::Helper(index)) => {
                let args = self.arguments(self.declared.helpers[index], args, span)?;
                self.uses.insert(Declared::Helper(index));
                let ty = self.declared.type_of(Declared::Helper(index), text, span)?;
                Ok(Expr { kind: ExprKind::Call(index, args), ty, span })
            }
            _ if let ("any" | "all", [items]) = (text, args) => {
                self.quantifier(text == "any", items)
            }
            _ if let Some(&form) = DICE_BUILTINS.iter().find(|(known, _)| *known == text) => {
                self.dice_builtin(form, args, span)
            }
            _ if BUILTINS.contains(&text) => {
                let args = args.iter().map(|arg| self.value(arg)).collect::<Checked<_>>()?;
                self.builtin(text, args, span)
            }
            Some(_) => {
                let error = Diagnostic::at(
                    span,
                    format!("`{text}` is a state, and a position is not a value"),
                );
                Err(error
                    .hint("a position stands after `move`, `choose`, `chance`, `goto` or `start`"))
            }
            None => Err(self.no_function(name)),
        }
    }

    /// The error for a call that stands as a statement.
    pub fn stray_call(&self, name: &Name, keyword_hint: Option<&str>) -> Box<Diagnostic> {
        let (text, error) = (&*name.text, Diagnostic::at(name.span, "a call is not a statement"));
        let is_builtin = builtins().any(|known| known == text);
        match (self.declared.callables.get(text), keyword_hint) {
            (Some(Declared::State(_)), _) => error.hint(self.ways_to_go(name)),
            (None, Some(hint)) if !is_builtin => error.hint(hint),
            (None, _) if !is_builtin => self.no_function(name),
            _ => error
                .hint(format!("it only computes a value; keep that, as in `let x = {text}(...)`")),
        }
    }

    /// Advice for a state that is called as a statement. `move` passes the turn, which in a game for
    /// one player would hand the rest of the game to an opponent.
    fn ways_to_go(&self, Name { text, span }: &Name) -> String {
        let has =
            |state: &Function, test: &dyn Fn(&StmtKind) -> bool| any_statement(&state.body, test);
        let offers = |state: &Function, test: fn(&How) -> bool| {
            has(state, &|kind| matches!(kind, StmtKind::Offer { how, .. } if test(how)))
        };
        let anywhere = |test| self.declared.states.iter().any(|state| offers(state, test));
        let is_the_call =
            |kind: &StmtKind| matches!(kind, StmtKind::Call(name, _) if name.span == *span);
        let own = self.declared.states.iter().find(|state| has(state, &is_the_call));
        let (keeping, passing) = match own.is_some_and(|state| offers(state, How::is_chance)) {
            true => {
                (format!("`chance else: {text}(...)`"), format!("`chance else: pass {text}(...)`"))
            }
            false if !own.is_some_and(|state| offers(state, |_| true)) => (
                format!("`goto {text}(...)`, or as a decision `choose {text}(...)`"),
                format!("`move {text}(...)`"),
            ),
            false => (format!("`choose {text}(...)`"), format!("`move {text}(...)`")),
        };
        match (anywhere(|how| !how.passes()), anywhere(How::passes)) {
            (true, false) => format!("to go on to a position, write {keeping}"),
            (false, true) => format!("to go to a position, write {passing}"),
            _ => format!(
                "to go to a position, write {passing} if the turn passes, or {keeping} if the same player goes on"
            ),
        }
    }

    fn no_function(&self, Name { text, span }: &Name) -> Box<Diagnostic> {
        let error = Diagnostic::at(*span, format!("there is no function `{text}`"));
        match &**text {
            "range" => error.hint("a range is written `a..b`, or `a..=b` to include `b`"),
            "reroll" | "explode" => error.hint(FORMS),
            "count" => error.hint(
                "count as in `len([x for x in xs if x >= 8])`, or for dice `repeat(5, 1d10 >= 8)`",
            ),
            "print" | "println" | "printf" => {
                error.hint("rules cannot print; to see a value, ask about a position that holds it")
            }
            _ => error.suggest(text, self.declared.callables.keys().copied().chain(builtins())),
        }
    }

    pub fn arguments(
        &mut self,
        callee: &Function,
        args: &[tree::Expr],
        span: Span,
    ) -> Checked<Vec<Expr>> {
        check_count(callee, args, span)?;
        let argument = |(arg, (param, wanted)): (&tree::Expr, &(Name, Type))| {
            let value = self.value(arg)?;
            let found = value.ty.clone();
            let is_helper =
                matches!(self.declared.callables[&*callee.name.text], Declared::Helper(_));
            self.convert(value, wanted).map_err(|error| match found {
                Type::Die | Type::Pool if !is_helper => error,
                Type::List(_) | Type::Die | Type::Pool => error.hint(format!(
                    "to take it, `{}` must declare `{}: {}`",
                    callee.name.text,
                    param.text,
                    found.annotation()
                )),
                Type::Ratio if is_helper => error.hint(format!(
                    "`//` divides ints; a helper takes a fraction if it declares `{}: ratio`",
                    param.text
                )),
                _ => error,
            })
        };
        args.iter().zip(&callee.params).map(argument).collect()
    }

    fn builtin(&mut self, name: &str, args: Vec<Expr>, span: Span) -> Checked<Expr> {
        let takes_bits = matches!(name, "popcount" | "bit_length");
        let args = if takes_bits { args } else { args.into_iter().map(as_number).collect() };
        if let "min" | "max" = name {
            return self.extreme(name == "min", args, span);
        }
        let wrong_count = |count: &str| Diagnostic::at(span, format!("`{name}` takes {count}"));
        if name == "gcd" {
            let [a, b] = args.try_into().map_err(|_| wrong_count("2 arguments"))?;
            let args = [self.convert(a, &Type::Int)?, self.convert(b, &Type::Int)?];
            return Ok(Expr::builtin(Builtin::Gcd, args, Type::Int, span));
        }
        if name.starts_with("dice") {
            return self.dice(name, args, span);
        }
        let [arg] = args.try_into().map_err(|_| wrong_count("1 argument"))?;
        let ints = Type::list(Type::Int);
        Ok(match name {
            "abs" if arg.ty == Type::Die => {
                self.combined(DieOp::Abs, arg, Expr::int(0, span), span)?
            }
            "abs" if number_type(&arg)? == Type::Int => Expr::op(Op::Abs, [arg], Type::Int, span),
            "abs" => Expr::builtin(Builtin::RatioAbs, [arg], Type::Ratio, span),
            "isqrt" => {
                Expr::builtin(Builtin::Isqrt, [self.convert(arg, &Type::Int)?], Type::Int, span)
            }
            "popcount" => Expr::op(Op::Popcount, [self.convert(arg, &Type::Int)?], Type::Int, span),
            "bit_length" => {
                Expr::op(Op::BitLength, [self.convert(arg, &Type::Int)?], Type::Int, span)
            }
            "factors" => {
                Expr::builtin(Builtin::Factors, [self.convert(arg, &Type::Int)?], ints, span)
            }
            "xor" => Expr::builtin(Builtin::XorAll, [self.convert(arg, &ints)?], Type::Int, span),
            _ => match (name, self.item_type(&arg)?) {
                ("reverse", item) => Expr::builtin(Builtin::Reverse, [arg], Type::list(item), span),
                ("len", _) => Expr::op(Op::Len, [arg], Type::Int, span),
                ("sort", item) => {
                    Expr::builtin(Builtin::Sort, [without_dice(arg)?], Type::list(item), span)
                }
                (_, Type::Int) => Expr::builtin(Builtin::Sum, [arg], Type::Int, span),
                (_, Type::Die) => Expr::builtin(
                    Builtin::CombineAll,
                    [arg, DieOp::Add.argument(span)],
                    Type::Die,
                    span,
                ),
                (_, Type::Ratio) => Expr::builtin(Builtin::RatioSum, [arg], Type::Ratio, span),
                _ => {
                    let error = Diagnostic::at(
                        arg.span,
                        format!("expected a list of numbers, found {}", arg.ty),
                    );
                    return Err(
                        error.hint("`sum` adds numbers; `len([x for x in xs if c])` counts")
                    );
                }
            },
        })
    }

    fn dice(&mut self, name: &str, args: Vec<Expr>, span: Span) -> Checked<Expr> {
        let mut args: Vec<Expr> =
            args.into_iter().map(|arg| self.convert(arg, &Type::Int)).collect::<Checked<_>>()?;
        let keeps_all = name == "dice";
        args.extend(keeps_all.then(|| Expr::int(i64::MAX, span)));
        let args: [Expr; 3] = args.try_into().map_err(|_| {
            let rest =
                if keeps_all { " and their sides" } else { ", their sides, and how many to keep" };
            Diagnostic::at(span, format!("`{name}` takes the number of dice{rest}"))
        })?;
        let builtin = if name == "dice_low" { Builtin::DiceLow } else { Builtin::DiceHigh };
        Ok(Expr::builtin(builtin, args, Type::list(Type::Ratio), span))
    }

    /// `any` or `all`. As in Python, it stops at the first item that decides, and 0 is false.
    fn quantifier(&mut self, is_any: bool, items: &tree::Expr) -> Checked<Expr> {
        let (span, result) = (items.span, self.hidden(Type::Bool));
        self.locals[result].is_assigned = true;
        let test = |this: &mut Self, item: Expr| {
            let item = if item.ty == Type::Int { item } else { this.convert(item, &Type::Bool)? };
            let (value, zero) = (Expr::bool(is_any, span), Expr::int(0, span));
            let op = Op::Compare(if is_any { Comparison::NotEqual } else { Comparison::Equal });
            let decide = Stmt::Assign { local: result, path: Vec::new(), value, appends: false };
            Ok(vec![Stmt::If(
                Expr::op(op, [item, zero], Type::Bool, span),
                vec![decide],
                Vec::new(),
            )])
        };
        let mut loops = Vec::new();
        if let tree::ExprKind::Comprehension(item, clauses) = &items.kind {
            loops = self
                .clauses(clauses, &mut |this| this.value(item).and_then(|item| test(this, item)))?;
        } else {
            let list = self.value(items)?;
            self.each_item(list, &mut loops, test)?;
        }
        let decided = [self.read(result, span), Expr::bool(is_any, span)];
        break_once(
            &mut loops,
            &Expr::op(Op::Compare(Comparison::Equal), decided, Type::Bool, span),
        );
        loops.insert(0, Stmt::Let(result, Expr::bool(!is_any, span)));
        Ok(Expr::after(loops, self.read(result, span)))
    }

    /// Of two or more values, or of one list.
    fn extreme(&mut self, is_least: bool, args: Vec<Expr>, span: Span) -> Checked<Expr> {
        let (op, builtin) =
            if is_least { (Op::Min, Builtin::Least) } else { (Op::Max, Builtin::Greatest) };
        let mut args = self.unify(args)?;
        let list = match args.len() {
            0 => return Err(Diagnostic::at(span, "this takes two values, or one list")),
            1 => args.remove(0),
            2..8 if args[0].ty == Type::Int => {
                let pair = |a, b| Expr::op(op, [a, b], Type::Int, span);
                return Ok(args.into_iter().reduce(pair).expect("two or more"));
            }
            _ => list_of(args[0].ty.clone(), args, span)?,
        };
        let item = self
            .item_type(&list)
            .map_err(|error| error.hint("this takes two values, or one list"))?;
        if item == Type::Die {
            let op = if is_least { DieOp::Min } else { DieOp::Max };
            return Ok(Expr::builtin(Builtin::CombineAll, [list, op.argument(span)], item, span));
        }
        Ok(Expr::builtin(builtin, [without_dice(list)?], item, span))
    }
}

/// Makes every loop of a comprehension end once `condition` holds.
fn break_once(statements: &mut [Stmt], condition: &Expr) {
    for statement in statements {
        match statement {
            Stmt::If(_, then, _) => break_once(then, condition),
            Stmt::For(_) | Stmt::ByFace(_) => {
                let body = statement.parts_mut().1.remove(0);
                break_once(body, condition);
                body.push(Stmt::If(condition.clone(), vec![Stmt::Break], Vec::new()));
            }
            _ => {}
        }
    }
}

pub fn check_count(callee: &Function, args: &[tree::Expr], span: Span) -> Checked<()> {
    if args.len() == callee.params.len() {
        return Ok(());
    }
    let (name, count) = (&callee.name.text, callee.params.len());
    let params: Vec<&str> = callee.params.iter().map(|(param, _)| &*param.text).collect();
    let message = format!(
        "`{name}` takes {count} argument{}, not {}",
        if count == 1 { "" } else { "s" },
        args.len()
    );
    Err(Diagnostic::at(span, message)
        .hint(format!("it is declared as `{name}({})`", params.join(", "))))
}
