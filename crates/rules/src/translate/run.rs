//! Running statements and expressions on terms. Both sides of an `if` are taken, and then joined.

use gunbai_game::record::Kind;
use gunbai_game::{Ending, Turn};
use gunbai_logic::{Expr, Range, Var};
use hashbrown::HashMap;

use super::value::{Flow, Value, either, is_unwieldy};
use super::{Decision, Hazard, LARGEST_ARGUMENT, Part, Shape, Translation, Untranslatable};
use crate::ir::{self, ExprKind, Function, Module, Offer, Stmt};
use crate::runtime::Context;
use crate::source::{Sources, Span};
use crate::stack::Stack;
use crate::types::Type;

/// How many expressions are evaluated: a few tenths of a second's worth.
const MOST_WORK: usize = 60_000;
const DEEPEST_NESTING: usize = 300;
const STACK_BYTES: usize = 16 << 20;
pub const LONGEST_LIST: usize = 4096;
/// Each part of a sum that may or may not be there doubles the decisions.
const MOST_DECISIONS: usize = 1000;
const MOST_HAZARDS: usize = 4000;

pub type Ran<T> = Result<T, Untranslatable>;

/// A way out of the middle of a loop or a helper.
#[derive(Clone)]
pub enum Exit {
    Break,
    Continue,
    Return(Value),
}

/// What an offer's target has named so far.
#[derive(Default)]
pub struct Target {
    /// Those of the `if`s around the statement in hand.
    conditions: Vec<Expr>,
    /// Each with the condition under which it is there.
    pub named: Vec<(Expr, Result<Part, Ending>)>,
}

pub struct Run<'a> {
    module: &'a Module,
    sources: &'a Sources,
    context: Option<&'a Context>,
    globals: HashMap<usize, Value>,
    pub found: Translation,
    pub exits: Vec<(Exit, Flow)>,
    pub target: Target,
    /// Bounds on variables, which rule out most overflows. `None` if ints are taken to have no limit.
    pub bounds: Option<Vec<(Var, Range)>>,
    pub arguments: Vec<Var>,
    /// What was read last.
    pub site: Span,
    pub work: usize,
    nesting: usize,
}

impl<'a> Run<'a> {
    pub fn new(module: &'a Module, sources: &'a Sources, context: Option<&'a Context>) -> Self {
        Self {
            module,
            sources,
            context,
            globals: HashMap::new(),
            found: Translation::default(),
            exits: Vec::new(),
            target: Target::default(),
            bounds: None,
            arguments: Vec::new(),
            site: Span::default(),
            work: 0,
            nesting: 0,
        }
    }

    /// From now on, an overflow is a hazard.
    pub fn bound_arguments<'b>(&mut self, vars: impl Iterator<Item = &'b Var>) {
        let range = |var: &Var| {
            Range::new(if var.is_natural() { 0 } else { -LARGEST_ARGUMENT }, LARGEST_ARGUMENT)
        };
        self.arguments = vars.copied().collect();
        self.bounds = Some(self.arguments.iter().map(|var| (*var, range(var))).collect());
    }

    pub fn line(&self) -> u32 {
        self.sources.line(self.site)
    }

    pub fn refusal(&self, what: &'static str) -> Untranslatable {
        Untranslatable { line: self.line(), what }
    }

    pub fn hazard(&mut self, when: Expr, up_to: Option<i64>, what: &'static str) {
        if when.truth() != Some(false) {
            self.found.hazards.push(Hazard {
                when,
                up_to,
                outgrows: None,
                line: self.line(),
                what,
            });
        }
    }

    /// Gives what it returns, and when; and then the condition under which it runs off its end.
    pub fn function(&mut self, function: &Function, arguments: Vec<Value>) -> Ran<Returned> {
        self.site = function.span;
        let run = Stack::of(STACK_BYTES).run(|| self.call(function, arguments, &true.into()));
        run.unwrap_or_else(|_| Err(self.refusal("more than the memory holds")))
    }

    fn call(&mut self, function: &Function, arguments: Vec<Value>, path: &Expr) -> Ran<Returned> {
        let mut locals: Vec<_> = arguments.into_iter().map(Some).collect();
        locals.resize(function.locals.len(), None);
        let (mut flow, mark) = (Flow { path: path.clone(), locals }, self.exits.len());
        self.block(&function.body, &mut flow)?;
        let mut value = None;
        for (exit, Flow { path, .. }) in self.exits.split_off(mark).into_iter().rev() {
            let Exit::Return(own) = exit else { unreachable!("a loop takes its own exits") };
            value = Some(match value {
                None => (own, path),
                Some((later, later_path)) => {
                    let (path, is_own) = either(&path, &later_path);
                    (self.chosen(&is_own, &own, &later)?, path)
                }
            });
        }
        Ok(Returned { value, runs_off: flow.path })
    }

    pub fn chosen(&self, test: &Expr, then: &Value, otherwise: &Value) -> Ran<Value> {
        then.or_else(test, otherwise)
            .ok_or(self.refusal("a list whose length varies, or too many cases"))
    }

    pub fn block(&mut self, statements: &[Stmt], flow: &mut Flow) -> Ran<()> {
        for statement in statements {
            if !flow.is_dead() {
                self.nested(|run| run.statement(statement, flow))?;
            }
            if is_unwieldy(&flow.path) || self.found.hazards.len() > MOST_HAZARDS {
                return Err(self.refusal("too many cases"));
            }
        }
        Ok(())
    }

    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Ran<T>) -> Ran<T> {
        self.work += 1;
        if self.work > MOST_WORK {
            return Err(self.refusal("too long a computation"));
        }
        if self.nesting == DEEPEST_NESTING {
            return Err(self.refusal("a recursion that has no fixed depth"));
        }
        self.nesting += 1;
        let result = work(self);
        self.nesting -= 1;
        result
    }

    fn statement(&mut self, statement: &Stmt, flow: &mut Flow) -> Ran<()> {
        match statement {
            Stmt::Let(local, value) => flow.locals[*local] = Some(self.eval(value, flow)?),
            Stmt::Assign { local, path, value, appends } => {
                let (indices, value) = (self.eval_all(path, flow)?, self.eval(value, flow)?);
                flow.locals[*local] = Some(match (&indices[..], appends) {
                    ([], false) => value,
                    _ => self.assigned(
                        &self.read(*local, flow)?,
                        &indices,
                        (&value, *appends),
                        &flow.path,
                    )?,
                });
            }
            Stmt::Push(local, item) => {
                let item = self.eval(item, flow)?;
                flow.locals[*local] =
                    Some(self.list([self.read(*local, flow)?.items(), &[item]].concat())?);
            }
            Stmt::If(condition, then, otherwise) => {
                let condition = self.eval(condition, flow)?.truth();
                let mut side = |condition: Expr, statements| {
                    let mut flow = flow.given(&condition);
                    self.target.conditions.push(condition);
                    self.block(statements, &mut flow)?;
                    self.target.conditions.pop();
                    Ok(flow)
                };
                *flow = side(condition.clone(), then)?.joined(side(!condition, otherwise)?);
            }
            Stmt::For(each) => self.for_loop(each, flow)?,
            Stmt::While(condition, body) => self.while_loop(condition, body, flow)?,
            Stmt::Break => self.exit(Exit::Break, flow),
            Stmt::Continue => self.exit(Exit::Continue, flow),
            Stmt::Return(value) => {
                let value = self.eval(value, flow)?;
                self.exit(Exit::Return(value), flow);
            }
            Stmt::End(ending, _) => {
                self.found.endings.push((*ending, std::mem::replace(&mut flow.path, false.into())));
            }
            Stmt::Offer(offer) => self.offer(offer, flow)?,
            Stmt::Part(state, arguments) => {
                let part = part(*state, &self.eval_all(arguments, flow)?);
                self.name(Ok(part));
            }
            Stmt::Finish(ending) => self.name(Err(*ending)),
            // It plays no part in who wins, but it can fail.
            Stmt::Score(amount) => _ = self.eval(amount, flow)?,
            Stmt::Draw(..) | Stmt::ByFace(_) | Stmt::Goto(_) | Stmt::Outcome(..) | Stmt::Cut(_) => {
                unreachable!("the cut leaves none")
            }
        }
        Ok(())
    }

    fn exit(&mut self, exit: Exit, flow: &mut Flow) {
        self.exits.push((exit, flow.clone()));
        flow.path = false.into();
    }

    fn name(&mut self, named: Result<Part, Ending>) {
        self.target.named.push((Expr::all(self.target.conditions.clone()), named));
    }

    fn offer(&mut self, offer: &Offer, flow: &mut Flow) -> Ran<()> {
        self.site = offer.span;
        if offer.kind.is_chance() {
            return Err(self.refusal("a chance"));
        }
        let outer = std::mem::take(&mut self.target);
        self.block(&offer.target, flow)?;
        let Target { named, .. } = std::mem::replace(&mut self.target, outer);
        if let Some(score) = &offer.score {
            self.eval(score, flow)?;
        }
        let turn = if offer.kind == Kind::Move { Turn::Passes } else { Turn::Stays };
        let when = flow.path.clone();
        let mut cases =
            vec![Decision { when, turn, parts: Vec::new(), ending: None, line: offer.line }];
        for (is_there, named) in named {
            let split = |case: Decision| {
                let mut with = Decision { when: &case.when & &is_there, ..case.clone() };
                match &named {
                    Ok(part) => with.parts.push(part.clone()),
                    Err(ending) => with.ending = Some(*ending),
                }
                [with, Decision { when: case.when & !&is_there, ..case }]
            };
            cases = cases.into_iter().flat_map(split).filter(Decision::is_possible).collect();
            if self.found.decisions.len() + cases.len() > MOST_DECISIONS {
                return Err(self.refusal("too many moves that differ in form"));
            }
        }
        self.found.decisions.extend(cases);
        Ok(())
    }

    pub fn read(&self, local: usize, flow: &Flow) -> Ran<Value> {
        flow.locals[local]
            .clone()
            .ok_or_else(|| self.refusal("a list whose length varies, or too many cases"))
    }

    pub fn list(&self, items: Vec<Value>) -> Ran<Value> {
        if items.len() > LONGEST_LIST {
            Err(self.refusal("too long a list"))
        } else {
            Ok(Value::List(items.into()))
        }
    }

    fn eval_all(&mut self, exprs: &[ir::Expr], flow: &mut Flow) -> Ran<Vec<Value>> {
        exprs.iter().map(|expr| self.eval(expr, flow)).collect()
    }

    pub fn eval(&mut self, expr: &ir::Expr, flow: &mut Flow) -> Ran<Value> {
        self.site = expr.span;
        let value = self.nested(|run| run.value_of(expr, flow))?;
        if value.is_unwieldy() { Err(self.refusal("too many cases")) } else { Ok(value) }
    }

    fn value_of(&mut self, expr: &ir::Expr, flow: &mut Flow) -> Ran<Value> {
        match &expr.kind {
            _ if expr.ty.has_dice() => Err(self.refusal("dice")),
            ExprKind::Int(value) => Ok(scalar(*value, &expr.ty)),
            ExprKind::Ratio(ratio) => Ok(self::ratio(ratio)),
            ExprKind::List(items) => self.eval_all(items, flow).and_then(|items| self.list(items)),
            ExprKind::Local(local) => self.read(*local, flow),
            ExprKind::Global(index) => {
                if !self.globals.contains_key(index) {
                    let context = self.context.expect("only a game has globals");
                    let mut room = LONGEST_LIST;
                    let value =
                        stored(context, context.globals.values[*index], &expr.ty, &mut room);
                    self.globals
                        .insert(*index, value.ok_or_else(|| self.refusal("too long a list"))?);
                }
                Ok(self.globals[index].clone())
            }
            ExprKind::Call(helper, arguments) => {
                let arguments = self.eval_all(arguments, flow)?;
                let Returned { value, runs_off } =
                    self.call(&self.module.helpers[*helper], arguments, &flow.path)?;
                self.site = expr.span;
                self.hazard(runs_off, None, "calls a helper that returns nothing");
                let (value, path) =
                    value.ok_or_else(|| self.refusal("a helper that never returns"))?;
                flow.path = path;
                Ok(value)
            }
            ExprKind::Op(op, operands) => {
                let operands = self.eval_all(operands, flow)?;
                self.site = expr.span;
                self.operate(*op, &operands, &flow.path)
            }
            ExprKind::Builtin(builtin, operands) => {
                let operands = self.eval_all(operands, flow)?;
                self.site = expr.span;
                self.apply(*builtin, &operands, &flow.path)
            }
            ExprKind::If(parts) => {
                let condition = self.eval(&parts[0], flow)?.truth();
                let [mut then, mut otherwise] = [flow.given(&condition), flow.given(&!&condition)];
                if then.is_dead() || otherwise.is_dead() {
                    return self.eval(&parts[if then.is_dead() { 2 } else { 1 }], flow);
                }
                let values =
                    [self.eval(&parts[1], &mut then)?, self.eval(&parts[2], &mut otherwise)?];
                flow.path = either(&then.path, &otherwise.path).0;
                self.chosen(&condition, &values[0], &values[1])
            }
            ExprKind::Block(statements, result) => {
                self.block(statements, flow).and_then(|()| self.eval(result, flow))
            }
        }
    }
}

/// How a function ends.
pub struct Returned {
    /// What it returns, and under which condition.
    pub value: Option<(Value, Expr)>,
    pub runs_off: Expr,
}

impl Decision {
    fn is_possible(&self) -> bool {
        let holds = |denied: &Expr| {
            denied.conjuncts().iter().all(|own| self.when.conjuncts().contains(own))
        };
        self.when.truth() != Some(false) && !self.when.conjuncts().iter().any(|own| holds(&!own))
    }
}

fn part(state: usize, arguments: &[Value]) -> Part {
    let (mut lengths, mut numbers) = (Vec::new(), Vec::new());
    for argument in arguments {
        let items = if let Value::List(items) = argument { Some(&**items) } else { None };
        lengths.push(items.map(<[Value]>::len));
        numbers.extend(items.unwrap_or(std::slice::from_ref(argument)).iter().map(Value::int));
    }
    Part { shape: Shape { state, lengths }, numbers }
}

fn scalar(word: i64, ty: &Type) -> Value {
    if *ty == Type::Bool { Value::Truth((word != 0).into()) } else { Value::Int(word.into()) }
}

fn ratio(ratio: &gunbai_game::Ratio) -> Value {
    Value::Ratio(ratio.numerator().clone().into(), ratio.denominator().clone().into())
}

/// What compiled code keeps in a word. `None` if it has more items than there is `room` for.
fn stored(context: &Context, word: i64, ty: &Type, room: &mut usize) -> Option<Value> {
    Some(match ty {
        Type::Ratio => ratio(&context.heap.ratio(word)),
        Type::List(item) => {
            let words = context.heap.items(word);
            *room = room.checked_sub(words.len())?;
            Value::List(
                words
                    .iter()
                    .map(|&word| stored(context, word, item, room))
                    .collect::<Option<_>>()?,
            )
        }
        _ => scalar(word, ty),
    })
}
