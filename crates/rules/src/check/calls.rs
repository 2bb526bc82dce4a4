//! Calls of helpers and of the built-in functions.

use super::body::{Body, item_type, list_of};
use super::expression::known_type;
use super::operators::number_type;
use crate::ir::{Builtin, Declared, Expr, ExprKind, Op};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::tree::{self, Function, Name};
use crate::types::Type;

const BUILTINS: [&str; 9] = ["abs", "gcd", "isqrt", "len", "max", "min", "popcount", "sort", "sum"];

impl Body<'_> {
    pub fn call(&mut self, name: &Name, args: &[tree::Expr], span: Span) -> Checked<Expr> {
        let text = &*name.text;
        match self.declared.callables.get(text) {
            Some(&Declared::Helper(index)) => {
                let args = self.arguments(self.declared.helpers[index], args, span)?;
                self.uses.insert(Declared::Helper(index));
                let ty = known_type(&self.declared.helper_types[index], text, span)?;
                Ok(Expr { kind: ExprKind::Call(index, args), ty, span })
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
                Err(error.hint("a position stands after `move`, `choose`, `chance` or `start`"))
            }
            None => {
                let error = Diagnostic::at(name.span, format!("there is no function `{text}`"));
                Err(match text {
                    "range" => error.hint("a range is written `a..b`, or `a..=b` to include `b`"),
                    _ => {
                        error.suggest(text, self.declared.callables.keys().copied().chain(BUILTINS))
                    }
                })
            }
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
                Type::List(_) => error.hint(format!(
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
        if let "min" | "max" = name {
            return self.extreme(name == "min", args, span);
        }
        let wrong_count = |count: &str| Diagnostic::at(span, format!("`{name}` takes {count}"));
        if name == "gcd" {
            let [a, b] = args.try_into().map_err(|_| wrong_count("2 arguments"))?;
            let args = [self.convert(a, &Type::Int)?, self.convert(b, &Type::Int)?];
            return Ok(Expr::builtin(Builtin::Gcd, args, Type::Int, span));
        }
        let [arg] = args.try_into().map_err(|_| wrong_count("1 argument"))?;
        Ok(match name {
            "abs" if number_type(&arg)? == Type::Int => Expr::op(Op::Abs, [arg], Type::Int, span),
            "abs" => Expr::builtin(Builtin::RatioAbs, [arg], Type::Ratio, span),
            "isqrt" => {
                Expr::builtin(Builtin::Isqrt, [self.convert(arg, &Type::Int)?], Type::Int, span)
            }
            "popcount" => Expr::op(Op::Popcount, [self.convert(arg, &Type::Int)?], Type::Int, span),
            _ => match (name, item_type(&arg)?) {
                ("len", _) => Expr::op(Op::Len, [arg], Type::Int, span),
                ("sort", item) => Expr::builtin(Builtin::Sort, [arg], Type::list(item), span),
                (_, Type::Int) => Expr::builtin(Builtin::Sum, [arg], Type::Int, span),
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
        let item =
            item_type(&list).map_err(|error| error.hint("this takes two values, or one list"))?;
        Ok(Expr::builtin(builtin, [list], item, span))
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
