//! Running a state on values that stand for a whole line of positions, to prove things of all of
//! them at once. A loop goes by stretches of iterations in which no comparison changes its result.
//! Whatever a run does not follow, it gives up on.

mod affine;
mod heap_moves;
mod heap_rule;
mod lists;
mod moves;
mod shifts;
mod steady;

use gunbai_game::record::Kind;

use self::affine::{Affine, Horizon, Stop};
pub use self::heap_rule::heap_rule;
pub use self::shifts::shifts;
pub use self::steady::steadiness;
use crate::analysis::Induction;
use crate::ir::{Comparison, Expr, ExprKind, For, Function, Module, Op, Stmt};
use crate::runtime::Globals;
use crate::source::Span;

const DEEPEST_CALLS: usize = 32;

/// What differs between one proof and another.
trait Reader: Sized {
    /// Whether `choose`, endings and scores are followed, and not only plain moves.
    const TAKES_ANY_DECISION: bool = false;

    fn for_loop(
        run: &mut Run<Self>,
        within: &Function,
        each: &For,
        locals: &mut [Affine],
    ) -> Result<(), Stop>;
    fn while_loop(
        run: &mut Run<Self>,
        within: &Function,
        condition: &Expr,
        body: &[Stmt],
        locals: &mut [Affine],
    ) -> Result<(), Stop>;
    /// The value of an expression that is a list or reads one, from those of its operands.
    fn on_lists(run: &mut Run<Self>, expr: &Expr, operands: Vec<Affine>) -> Result<Affine, Stop>;

    /// A new list, with one more item.
    fn pushed(_: &mut Run<Self>, _list: Affine, _item: Affine) -> Result<Affine, Stop> {
        Err(Stop::Unknown)
    }

    fn part(_: &mut Run<Self>, _state: usize, _args: Vec<Affine>) -> Result<(), Stop> {
        Ok(())
    }

    /// All the parts of a move have been named.
    fn end_move(_: &mut Run<Self>) -> Result<(), Stop> {
        Ok(())
    }

    /// A stretch is over, and covered `more` iterations after its first.
    fn end_stretch(_: &mut Run<Self>, _more: Affine) -> Result<(), Stop> {
        Ok(())
    }
}

struct Run<'a, R> {
    module: &'a Module,
    globals: &'a Globals,
    horizon: Horizon,
    fuel: usize,
    is_in_move: bool,
    /// Calls under way.
    depth: usize,
    /// What was read last, and what last brought the horizon nearer.
    site: Span,
    cut_by: Option<Span>,
    reader: R,
}

impl<'a, R: Reader> Run<'a, R> {
    /// It is to hold for at most `more` positions after the first.
    fn new(module: &'a Module, globals: &'a Globals, more: i64, fuel: usize, reader: R) -> Self {
        let horizon = Horizon { more, stretch: None };
        let (site, cut_by) = Default::default();
        Self { module, globals, horizon, fuel, is_in_move: false, depth: 0, site, cut_by, reader }
    }

    fn call(&mut self, function: &Function, mut locals: Vec<Affine>) -> Result<(), Stop> {
        locals.resize(function.locals.len(), Affine::default());
        (self.depth < DEEPEST_CALLS).then_some(()).ok_or(Stop::Unknown)?;
        self.depth += 1;
        let ran = self.block(function, &function.body, &mut locals);
        self.depth -= 1;
        ran
    }

    fn block(
        &mut self,
        within: &Function,
        statements: &[Stmt],
        locals: &mut [Affine],
    ) -> Result<(), Stop> {
        statements.iter().try_for_each(|statement| match statement {
            Stmt::Let(local, value) => {
                self.eval(within, value, locals).map(|value| locals[*local] = value)
            }
            Stmt::Assign { local, path, value, appends: false } if path.is_empty() => {
                self.eval(within, value, locals).map(|value| locals[*local] = value)
            }
            Stmt::Push(local, item) => {
                let item = self.eval(within, item, locals)?;
                R::pushed(self, locals[*local], item).map(|longer| locals[*local] = longer)
            }
            Stmt::If(condition, then, otherwise) => {
                let taken =
                    if self.eval(within, condition, locals)?.value != 0 { then } else { otherwise };
                self.block(within, taken, locals)
            }
            Stmt::For(each) => R::for_loop(self, within, each, locals),
            Stmt::While(condition, body) => R::while_loop(self, within, condition, body, locals),
            Stmt::Offer(offer)
                if (offer.kind == Kind::Move && offer.score.is_none())
                    || (R::TAKES_ANY_DECISION && !offer.kind.is_chance()) =>
            {
                self.is_in_move = true;
                let named = self.block(within, &offer.target, locals);
                self.is_in_move = false;
                named.and_then(|()| R::end_move(self))
            }
            Stmt::Part(state, args) => {
                self.eval_all(within, args, locals).and_then(|args| R::part(self, *state, args))
            }
            Stmt::Return(value) => Err(Stop::Return(self.eval(within, value, locals)?)),
            Stmt::Finish(_) | Stmt::Score(_) if R::TAKES_ANY_DECISION => Ok(()),
            Stmt::End(..) if R::TAKES_ANY_DECISION => Err(Stop::End),
            Stmt::Break => Err(Stop::Break),
            Stmt::Continue => Err(Stop::Continue),
            _ => Err(Stop::Unknown),
        })
    }

    /// The first and the last value of a loop's counter.
    fn counter_range(
        &mut self,
        within: &Function,
        each: &For,
        locals: &mut [Affine],
    ) -> Result<[Affine; 2], Stop> {
        let (first, high) =
            (self.eval(within, &each.low, locals)?, self.eval(within, &each.high, locals)?);
        Ok([first, high.plus(-i64::from(!each.inclusive), Affine::fixed(1)?)?])
    }

    fn for_by_stretches(
        &mut self,
        within: &Function,
        each: &For,
        steps: &[Induction],
        [mut next, last]: [Affine; 2],
        locals: &mut [Affine],
    ) -> Result<(), Stop> {
        let one = Affine::fixed(1)?;
        while self.horizon.holds(Comparison::LessOrEqual, next, last)? {
            (locals[each.local], self.horizon.stretch) =
                (Affine { looping: 1, ..next }, Some(last.plus(-1, next)?));
            let Some(more) = self.run_stretch(within, steps, None, &each.body, locals)? else {
                break;
            };
            next = next.plus(1, more)?.plus(1, one)?;
        }
        Ok(())
    }

    fn while_by_stretches(
        &mut self,
        within: &Function,
        steps: &[Induction],
        condition: &Expr,
        body: &[Stmt],
        locals: &mut [Affine],
    ) -> Result<(), Stop> {
        while self.run_stretch(within, steps, Some(condition), body, locals)?.is_some() {}
        Ok(())
    }

    /// Gives how many iterations after the first it covered; `None` if the loop is over.
    fn run_stretch(
        &mut self,
        within: &Function,
        steps: &[Induction],
        condition: Option<&Expr>,
        body: &[Stmt],
        locals: &mut [Affine],
    ) -> Result<Option<Affine>, Stop> {
        for induction in steps {
            let step = Some(self.eval(within, induction.step, locals)?)
                .filter(|step| step.is_fixed())
                .ok_or(Stop::Unknown)?;
            let looping = if induction.is_falling { -step.value } else { step.value };
            locals[induction.local] = Affine { looping, ..locals[induction.local] }.bounded()?;
        }
        let is_entered = condition.map_or(Ok(true), |condition| {
            self.eval(within, condition, locals).map(|holds| holds.value != 0)
        })?;
        let ran = if is_entered { self.block(within, body, locals) } else { Err(Stop::Break) };
        let more = match (ran, self.horizon.stretch.take()) {
            (Err(Stop::Break), _) => None,
            (Ok(()) | Err(Stop::Continue), more) => Some(more.ok_or(Stop::Unknown)?),
            (Err(Stop::Return(value)), _) => {
                return Err(Stop::Return(Affine { looping: 0, ..value }));
            }
            (Err(stop), _) => return Err(stop),
        };
        R::end_stretch(self, more.unwrap_or_default())?;
        for Induction { local, .. } in steps {
            let stepped = locals[*local];
            locals[*local] =
                Affine { looping: 0, ..stepped }.plus(stepped.looping, more.unwrap_or_default())?;
        }
        Ok(more)
    }

    fn eval_all(
        &mut self,
        within: &Function,
        exprs: &[Expr],
        locals: &mut [Affine],
    ) -> Result<Vec<Affine>, Stop> {
        exprs.iter().map(|expr| self.eval(within, expr, locals)).collect()
    }

    fn eval(
        &mut self,
        within: &Function,
        expr: &Expr,
        locals: &mut [Affine],
    ) -> Result<Affine, Stop> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Stop::Unknown)?;
        self.site = expr.span;
        match &expr.kind {
            ExprKind::Int(value) => Affine::fixed(*value),
            ExprKind::Local(local) => Ok(locals[*local]),
            ExprKind::Global(_) if expr.ty.is_object() => R::on_lists(self, expr, Vec::new()),
            ExprKind::Global(index) => Affine::fixed(self.globals.values[*index]),
            ExprKind::If(parts) => {
                let taken = if self.eval(within, &parts[0], locals)?.value != 0 { 1 } else { 2 };
                self.eval(within, &parts[taken], locals)
            }
            ExprKind::Block(statements, result) => self
                .block(within, statements, locals)
                .and_then(|()| self.eval(within, result, locals)),
            ExprKind::Call(helper, args) => {
                let args = self.eval_all(within, args, locals)?;
                match self.call(&self.module.helpers[*helper], args) {
                    Err(Stop::Return(value)) => Ok(value),
                    stopped => stopped.and(Err(Stop::Unknown)),
                }
            }
            ExprKind::List(args)
            | ExprKind::Builtin(_, args)
            | ExprKind::Op(Op::Len | Op::Index, args) => self
                .eval_all(within, args, locals)
                .and_then(|operands| R::on_lists(self, expr, operands)),
            ExprKind::Op(op, args) => {
                let a = self.eval(within, &args[0], locals)?;
                let b = args
                    .get(1)
                    .map_or(Affine::default().plus(-1, a), |b| self.eval(within, b, locals))?;
                let more = self.horizon.more;
                let value = self.horizon.operate(*op, a, b);
                self.cut_by = (self.horizon.more < more).then_some(expr.span).or(self.cut_by);
                value
            }
            _ => Err(Stop::Unknown),
        }
    }
}
