//! Gives a piece locals of its own. The rest of a loop repeats its `let`s, and later passes rely on each local
//! having one.

use std::collections::HashMap;

use super::{Cutter, placeholder};
use crate::ir::{Expr, ExprKind, Function, Local, Stmt};

struct Renaming<'a> {
    cutter: &'a Cutter<'a>,
    locals: Vec<Local>,
    /// For each old local, the new one that was declared last.
    numbers: HashMap<usize, usize>,
    /// Each declaration in scope, with the number that it hides.
    scope: Vec<(usize, Option<usize>)>,
    /// Declares the locals that are neither arguments nor declared in the piece.
    prologue: Vec<Stmt>,
}

impl Cutter<'_> {
    /// The function that takes `params` and runs `body`.
    pub(super) fn renamed(&self, params: &[usize], mut body: Vec<Stmt>) -> Function {
        let mut renaming = Renaming {
            cutter: self,
            locals: Vec::new(),
            numbers: HashMap::new(),
            scope: Vec::new(),
            prologue: Vec::new(),
        };
        params.iter().for_each(|&param| _ = renaming.declare(param));
        renaming.statements(&mut body);
        body.splice(..0, renaming.prologue);
        // A kernel tells arguments by their names, so each name stands for one local of the state.
        let name = |&local: &usize| match &self.locals[local].name {
            Some(name) if local < self.state.params.len() => name.clone(),
            _ => format!("#{}.{local}", self.index),
        };
        let Function { name: own, span, uses, texts, .. } = self.state;
        Function {
            name: own.clone(),
            span: *span,
            params: params.iter().map(name).collect(),
            locals: renaming.locals,
            body,
            uses: uses.clone(),
            texts: texts.clone(),
            text_params: Vec::new(),
            piece: None,
        }
    }
}

impl Renaming<'_> {
    fn declare(&mut self, old: usize) -> usize {
        self.scope.push((old, self.numbers.insert(old, self.locals.len())));
        self.locals.push(Local { is_assigned: false, ..self.cutter.locals[old].clone() });
        self.locals.len() - 1
    }

    fn number(&mut self, old: usize) -> usize {
        self.numbers.get(&old).copied().unwrap_or_else(|| {
            let Cutter { constants, locals, state, .. } = self.cutter;
            let value = constants
                .get(&old)
                .cloned()
                .unwrap_or_else(|| placeholder(&locals[old].ty, state.span));
            let local = self.declare(old);
            // It is in scope to the end.
            self.scope.pop();
            self.prologue.push(Stmt::Let(local, value));
            local
        })
    }

    fn statements(&mut self, statements: &mut [Stmt]) {
        for statement in statements {
            statement.parts_mut().0.into_iter().for_each(|expr| self.expr(expr));
            match statement {
                Stmt::Let(local, _) => *local = self.declare(*local),
                Stmt::For(each) => each.local = self.declare(each.local),
                Stmt::Assign { local, .. } | Stmt::Push(local, _) => {
                    *local = self.number(*local);
                    self.locals[*local].is_assigned = true;
                }
                _ => {}
            }
            for block in statement.parts_mut().1 {
                let outer = self.scope.len();
                self.statements(block);
                for (old, hidden) in self.scope.drain(outer..).rev() {
                    _ = match hidden {
                        Some(number) => self.numbers.insert(old, number),
                        None => self.numbers.remove(&old),
                    };
                }
            }
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Local(local) = &mut expr.kind {
            *local = self.number(*local);
        }
        let (statements, exprs) = expr.parts_mut();
        self.statements(statements);
        exprs.iter_mut().for_each(|expr| self.expr(expr));
    }
}
