//! Positions, sums of them, and the question that is asked.

use gunbai_game::record::Kind;

use super::body::Body;
use super::calls::check_count;
use crate::ir::{Declared, Expr, Function, Offer, Op, Stmt};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::tree::{self, Binary, ExprKind as Syntax, Name, ending};
use crate::types::Type;

pub enum Asked<'a> {
    Position(&'a tree::Expr),
    /// A position, of which some arguments are ranges.
    Table(&'a tree::Expr),
}

impl Body<'_> {
    /// The statements that name a position's parts. Only a move's may be a sum, and only another's
    /// may be an ending.
    pub fn position(&mut self, position: &tree::Expr, is_move: bool) -> Checked<Vec<Stmt>> {
        let error = |message: &str| Diagnostic::at(position.span, message);
        let sum = |parts| match is_move {
            true => Ok(parts),
            false => Err(error("a sum of games can stand only after `move` or `start`")),
        };
        match &position.kind {
            Syntax::If(condition, then, otherwise) => Ok(vec![Stmt::If(
                self.condition(condition)?,
                self.position(then, is_move)?,
                self.position(otherwise, is_move)?,
            )]),
            Syntax::Binary(Binary::Add, left, right) => {
                let mut parts = self.position(left, true)?;
                parts.extend(self.position(right, true)?);
                sum(parts)
            }
            Syntax::Name(word) if word == "nothing" => sum(Vec::new()),
            Syntax::Name(word) if let Some(ending) = ending(word) => match is_move {
                true => Err(error("a move cannot be an ending")
                    .hint(format!("write `choose {word}`, or move to a state that says it"))),
                false => Ok(vec![Stmt::Finish(ending)]),
            },
            Syntax::Outcome(_) if is_move => {
                Err(error("a move cannot be an ending").hint("write `choose outcome ...`"))
            }
            // Its offer has the line.
            Syntax::Outcome(value) => Ok(vec![self.outcome(value, 0)?]),
            Syntax::Call(name, args) if name.text == "sum" && !self.is_state(name) => {
                match &args[..] {
                    [tree::Expr { kind: Syntax::Comprehension(part, clauses), .. }] => {
                        sum(self.clauses(clauses, &mut |this| this.position(part, true))?)
                    }
                    _ => Err(error("this is not a sum of games")
                        .hint("write `sum(heap(x) for x in xs)`, or `a(1) + b(2)`")),
                }
            }
            Syntax::Call(name, args) => {
                let state = self.state(name)?;
                Ok(vec![Stmt::Part(
                    state,
                    self.arguments(self.declared.states[state], args, position.span)?,
                )])
            }
            _ => Err(self.not_a_position(position.span)),
        }
    }

    pub fn question(mut self, asked: &Asked) -> Checked<Function> {
        let (Asked::Position(syntax) | Asked::Table(syntax)) = *asked;
        let mut body = Vec::new();
        let targets = match asked {
            Asked::Position(_) => vec![self.position(syntax, true)?],
            Asked::Table(_) => self.corners(syntax, &mut body)?,
        };
        Ok(self.offering(body, targets, syntax.span))
    }

    /// A function that runs `body`, and then offers a move to each of `targets`.
    pub fn offering(self, mut body: Vec<Stmt>, targets: Vec<Vec<Stmt>>, span: Span) -> Function {
        let offer = |target| Offer {
            kind: Kind::Move,
            probability: None,
            target,
            target_span: span,
            score: None,
            span,
            line: 0,
        };
        body.extend(targets.into_iter().map(|target| Stmt::Offer(Box::new(offer(target)))));
        self.finish(&Name { text: String::new(), span }, body)
    }

    /// The first and the last position of a table.
    fn corners(&mut self, table: &tree::Expr, before: &mut Vec<Stmt>) -> Checked<Vec<Vec<Stmt>>> {
        let Syntax::Call(name, args) = &table.kind else {
            return Err(Diagnostic::at(table.span, "a table is of one state")
                .hint("give ranges for arguments, as in `heap(0..=20)`"));
        };
        let state = self.state(name)?;
        let declaration = self.declared.states[state];
        check_count(declaration, args, table.span)?;
        let (mut first, mut last) = (Vec::new(), Vec::new());
        for (arg, (_, ty)) in args.iter().zip(&declaration.params) {
            if let (Syntax::Range { .. }, Type::Int) = (&arg.kind, ty) {
                let (low, high, inclusive) = self.bounds(arg)?;
                first.push(low);
                last.push(Expr::op(
                    Op::Subtract,
                    [high, Expr::int((!inclusive).into(), arg.span)],
                    Type::Int,
                    arg.span,
                ));
            } else {
                let value = self.typed(arg, ty)?;
                let value = self.keep(value, before);
                first.push(value.clone());
                last.push(value);
            }
        }
        Ok(vec![vec![Stmt::Part(state, first)], vec![Stmt::Part(state, last)]])
    }

    pub fn is_state(&self, name: &Name) -> bool {
        matches!(self.declared.callables.get(&*name.text), Some(Declared::State(_)))
    }

    pub fn state(&mut self, name: &Name) -> Checked<usize> {
        if let Some(&Declared::State(index)) = self.declared.callables.get(&*name.text) {
            self.uses.insert(Declared::State(index));
            return Ok(index);
        }
        let hint = self.not_a_position(name.span).hint;
        let mut error = Diagnostic::at(name.span, format!("there is no state `{}`", name.text));
        error.hint = hint;
        Err(error.suggest(&name.text, self.declared.states.iter().map(|state| &*state.name.text)))
    }

    fn not_a_position(&self, span: Span) -> Box<Diagnostic> {
        let error = Diagnostic::at(span, "expected a position");
        let Some(state) = self.declared.states.first() else { return error };
        let params: Vec<&str> = state.params.iter().map(|(param, _)| &*param.text).collect();
        error.hint(format!(
            "a position is written as in `{}({})`",
            state.name.text,
            params.join(", ")
        ))
    }
}
