//! Working out a question or a constant that is plain arithmetic, such as `heap(10 ** 6) + row([1, 2])`
//! or `4d6kh3 + 2`.
//!
//! Compiling it would take far longer than answering it often does. Anything else, and anything that
//! faults, is left to the compiler.

use crate::analysis::fold;
use crate::ir::{Builtin, Expr, ExprKind, Function, Module, Stmt};
use crate::runtime::{self, Context};

/// Keeps the recursion within any thread's stack.
const DEEPEST: usize = 32;

/// Where each move of the question leads.
pub fn targets(
    module: &Module,
    context: &mut Context,
    question: &Function,
) -> Option<Vec<Vec<i64>>> {
    let mut evaluator = Evaluator { context, locals: vec![None; question.locals.len()] };
    let mut targets = Vec::new();
    for statement in &question.body {
        match statement {
            Stmt::Let(local, value) => evaluator.locals[*local] = Some(evaluator.word(value)?),
            Stmt::Offer(offer) => targets.push(evaluator.parts(module, &offer.target)?),
            _ => return None,
        }
    }
    Some(targets)
}

/// The value of a global that is an int, a bool, a die or a pool.
pub fn value(context: &mut Context, global: &Function) -> Option<i64> {
    let [Stmt::Return(value)] = &global.body[..] else { return None };
    Evaluator { context, locals: Vec::new() }.int(value, DEEPEST)
}

struct Evaluator<'a> {
    context: &'a mut Context,
    /// As they would stand in a position.
    locals: Vec<Option<i64>>,
}

impl Evaluator<'_> {
    fn parts(&mut self, module: &Module, parts: &[Stmt]) -> Option<Vec<i64>> {
        let mut words = vec![0; parts.len() * module.width()];
        for (part, position) in parts.iter().zip(words.chunks_mut(module.width())) {
            let Stmt::Part(state, args) = part else { return None };
            position[0] = *state as i64;
            for (arg, word) in args.iter().zip(&mut position[module.first_argument()..]) {
                *word = self.word(arg)?;
            }
        }
        Some(words)
    }

    /// The integer that stands for an argument in a position.
    fn word(&mut self, arg: &Expr) -> Option<i64> {
        match &arg.kind {
            ExprKind::Local(local) => self.locals[*local],
            ExprKind::List(items) => {
                let items: Vec<i64> =
                    items.iter().map(|item| self.int(item, DEEPEST)).collect::<Option<_>>()?;
                Some(self.context.lists.number(&items, &self.context.heap.budget).ok()? as i64)
            }
            _ => self.int(arg, DEEPEST),
        }
    }

    /// Of any value that is one word, and no object.
    fn int(&mut self, expr: &Expr, depth: usize) -> Option<i64> {
        let depth = depth.checked_sub(1).filter(|_| !expr.ty.is_object())?;
        match &expr.kind {
            ExprKind::Int(value) => Some(*value),
            ExprKind::Global(index) => Some(self.context.globals.values[*index]),
            ExprKind::Op(op, args) => {
                let first = self.int(&args[0], depth)?;
                fold(*op, first, args.get(1).map_or(Some(first), |arg| self.int(arg, depth))?)
            }
            ExprKind::Builtin(builtin, args)
                if *builtin == Builtin::Power || builtin.is_on_dice() =>
            {
                let mut words = [0; 3];
                for (word, arg) in words.iter_mut().zip(args) {
                    *word = match &arg.kind {
                        ExprKind::List(items) if !arg.ty.item()?.is_object() => {
                            let items = items.iter().map(|item| self.int(item, depth));
                            let items: Vec<i64> = items.collect::<Option<_>>()?;
                            self.context.heap.list_of_ints(&items)
                        }
                        _ => self.int(arg, depth)?,
                    };
                }
                runtime::builtin(&mut self.context.heap, *builtin, words).ok()
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use gunbai_game::Budget;
    use rand::rngs::SmallRng;
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};

    use crate::{Instance, Question, Rules, Source};

    fn int(rng: &mut SmallRng, depth: u32) -> String {
        let operators = ["+", "-", "*", "//", "%", "**", "<<", ">>", "&", "|", "^"];
        match rng.random_range(0..=4 * depth) {
            0 | 1 => ["0", "3", "-7", "62", "g"].choose(rng).unwrap().to_string(),
            2 => format!("abs({})", int(rng, depth - 1)),
            _ => {
                let (left, right) = (int(rng, depth - 1), int(rng, depth - 1));
                format!("({left} {} {right})", operators.choose(rng).unwrap())
            }
        }
    }

    #[test]
    fn it_agrees_with_the_compiled_question() {
        let text = "param g = 5\nstate a(x) {}\nstate b(x, ys: list) {}";
        let (source, budget) = (Source::new("", text), Budget::default());
        let rules = Rules::new(source, &budget).unwrap();
        let (mut rng, mut compared) = (SmallRng::seed_from_u64(1), 0);
        for round in 0..200 {
            let [x, y, z] = [(); 3].map(|()| int(&mut rng, 2));
            let (sum, table) =
                (format!("a({x}) + b({y}, [{z}, 1])"), format!("b({x}..{y}, [{z}])"));
            let question = if round % 2 == 0 {
                Question::Position(&sum)
            } else {
                Question::Ranges(&table, None)
            };
            let query = rules.query(question, &budget).unwrap();
            let mut instance = Instance::new(&query, budget.clone());
            let module = rules.checked.module();
            let function = query.asked.functions.whole.as_ref().unwrap();
            if let Some(found) = super::targets(module, &mut instance.context, function) {
                assert_eq!(found, instance.compiled_targets(&query).unwrap(), "{question:?}");
                compared += 1;
            }
        }
        assert!(compared > 40, "{compared}");
    }
}
