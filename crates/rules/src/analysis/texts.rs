//! Which arguments of states hold text. A text is only a list of character codes, so this follows
//! where each can flow. Arithmetic on a character makes it a number.

use gunbai_game::{Budget, Limit};

use super::walk::{Node, any_node};
use crate::ir::{Builtin, Expr, ExprKind, Function, Leaf, Module, Op, Source, Stmt};
use crate::source::Span;

pub fn has_text(module: &Module) -> bool {
    let mentions =
        |function: &Function| !(function.texts.is_empty() && function.text_params.is_empty());
    module.functions().any(mentions)
        || module.globals.iter().any(|global| is_text_input(&global.source))
}

fn is_text_input(source: &Source) -> bool {
    matches!(source, Source::Input { leaf: Leaf::Text, .. })
}

/// For each state and each of its locals, whether it can be a text, or a character of one.
pub fn text_arguments<'a>(
    module: &'a Module,
    questions: impl Iterator<Item = &'a Function>,
    budget: &Budget,
) -> Result<Vec<Vec<bool>>, Limit> {
    let mut locals = flow(module, questions, budget)?.locals;
    locals.truncate(module.states.len());
    Ok(locals)
}

/// The values of those `outcome`s that can be a text, or a list of texts.
pub fn text_outcomes(
    module: &Module,
    start: Option<&Function>,
    budget: &Budget,
) -> Result<Vec<Span>, Limit> {
    let (flow, mut found) = (flow(module, start.into_iter(), budget)?, Vec::new());
    for (within, state) in module.states.iter().enumerate() {
        any_node(&state.body, &mut |node| {
            if let Node::Stmt(Stmt::Outcome(value, _)) = node {
                found.extend(flow.is_text(within, value).then_some(value.span));
            }
            false
        });
    }
    Ok(found)
}

fn flow<'a>(
    module: &'a Module,
    questions: impl Iterator<Item = &'a Function>,
    budget: &Budget,
) -> Result<Flow<'a>, Limit> {
    let mut functions: Vec<&Function> = module.states.iter().chain(&module.helpers).collect();
    let mut globals = Vec::new();
    for global in &module.globals {
        globals.push(match &global.source {
            Source::Computed(function) => {
                functions.push(function);
                Err(functions.len() - 1)
            }
            input => Ok(is_text_input(input)),
        });
    }
    functions.extend(questions);
    let declared = |function: &&Function| {
        (0..function.locals.len()).map(|local| function.text_params.contains(&local)).collect()
    };
    let (locals, results) =
        (functions.iter().map(declared).collect(), vec![false; functions.len()]);
    let mut flow = Flow { functions, first_helper: module.states.len(), globals, locals, results };
    while (0..flow.functions.len()).fold(false, |has_grown, at| flow.spread(at) | has_grown) {
        budget.check()?;
    }
    Ok(flow)
}

struct Flow<'a> {
    /// The states come first, and then the helpers.
    functions: Vec<&'a Function>,
    first_helper: usize,
    /// Whether an input is text, or else the function that computes the global.
    globals: Vec<Result<bool, usize>>,
    locals: Vec<Vec<bool>>,
    results: Vec<bool>,
}

impl Flow<'_> {
    /// Says whether it found anything new.
    fn spread(&mut self, within: usize) -> bool {
        let mut has_grown = false;
        any_node(&self.functions[within].body, &mut |node| {
            let (receiver, first, values) = match node {
                Node::Stmt(
                    Stmt::Let(local, value)
                    | Stmt::Push(local, value)
                    | Stmt::Assign { local, value, .. },
                ) => (within, *local, std::slice::from_ref(value)),
                Node::Stmt(Stmt::Part(state, args)) => (*state, 0, &args[..]),
                Node::Expr(Expr { kind: ExprKind::Call(helper, args), .. }) => {
                    (self.first_helper + helper, 0, &args[..])
                }
                Node::Stmt(Stmt::Return(value)) if self.is_text(within, value) => {
                    has_grown |= !std::mem::replace(&mut self.results[within], true);
                    return false;
                }
                _ => return false,
            };
            for (value, local) in values.iter().zip(first..) {
                if self.is_text(within, value) {
                    has_grown |= !std::mem::replace(&mut self.locals[receiver][local], true);
                }
            }
            false
        });
        has_grown
    }

    fn is_text(&self, within: usize, value: &Expr) -> bool {
        use Builtin::{
            Concat, FromInts, Greatest, Least, Repeat, Reverse, Slice, Sort, ToInts, Unpack,
        };
        let any = |values: &[Expr]| values.iter().any(|value| self.is_text(within, value));
        match &value.kind {
            ExprKind::List(items) => {
                self.functions[within].texts.contains(&value.span) || any(items)
            }
            ExprKind::Local(local) => self.locals[within][*local],
            ExprKind::Global(index) => self.globals[*index].unwrap_or_else(|at| self.results[at]),
            ExprKind::Call(helper, _) => self.results[self.first_helper + helper],
            ExprKind::Op(Op::Min | Op::Max, args) | ExprKind::Builtin(Concat, args) => any(args),
            ExprKind::Op(Op::Index, args)
            | ExprKind::Builtin(
                Greatest | Least | Repeat | Reverse | Slice | Sort | Unpack | ToInts | FromInts,
                args,
            ) => any(&args[..1]),
            ExprKind::If(parts) => any(&parts[1..]),
            ExprKind::Block(_, result) => self.is_text(within, result),
            _ => false,
        }
    }
}
