//! Proves that a state's offer changes regularly along a line of positions, so that a solver can
//! extrapolate it instead of asking at each one.
//!
//! It runs the state once for each residue of a period, on values that are affine in the place on
//! the line and in a loop's counter. It cuts a loop into stretches just where `native::ranges`
//! does, so it sees the same ranges. Whatever it does not follow, it gives up on.

use gunbai_game::Steady;
use gunbai_game::record::MOVE;

use crate::ir::{Comparison, Expr, ExprKind, For, Function, Module, Op, Stmt};
use crate::native::{FEW_ITERATIONS, Globals, Induction, inductions};
use crate::runtime::services::steady;

// With these bounds no value on the way can pass 2^62, so nothing in the stretch overflows.
const LONGEST: u64 = 1 << 20;
const LARGEST_VALUE: u64 = 1 << 40;
const LARGEST_SLOPE: u64 = 1 << 18;
const LONGEST_PERIOD: i64 = 64;
const FUEL: usize = 1000;

/// `value + along * t + looping * k`, at the `t`-th position and a loop's `k`-th iteration.
#[derive(Clone, Copy, Default)]
struct Affine {
    value: i64,
    along: i64,
    looping: i64,
}

enum Stop {
    Unknown,
    /// A division would be affine with this many times the period.
    Period(i64),
    Return(Affine),
    Break,
    Continue,
}

/// `first` and `step` are the state's arguments, which must be ints.
pub fn steadiness(
    module: &Module,
    globals: &Globals,
    state: &Function,
    first: &[i64],
    step: &[i64],
    count: u64,
) -> Option<Steady> {
    // For how many further periods the offer at `residue` is affine.
    let follow = |period: i64, residue: i64, more: i64| {
        let argument = |(&first, &step): (&i64, &i64)| {
            let (start, step) = (Affine::fixed(first)?, Affine::fixed(step)?.value);
            Affine { value: start.value + residue * step, along: period * step, looping: 0 }
                .bounded()
        };
        let args = first.iter().zip(step).map(argument).collect::<Result<_, _>>()?;
        let mut run = Run { module, globals, more, fuel: FUEL, stretch: None };
        run.call(state, args)?;
        (run.more > 0).then_some(run.more).ok_or(Stop::Unknown)
    };
    let mut period = 1;
    while period <= LONGEST_PERIOD {
        let most = count.min(LONGEST) as i64 / period - 1;
        match (0..period).try_fold(most, |more, residue| follow(period, residue, more)) {
            Ok(more) => {
                return Some(Steady {
                    period: period as usize,
                    count: ((more + 1) * period) as u64,
                });
            }
            Err(Stop::Period(times)) => period *= times,
            Err(_) => return None,
        }
    }
    None
}

impl Affine {
    fn fixed(value: i64) -> Result<Self, Stop> {
        Self { value, along: 0, looping: 0 }.bounded()
    }

    fn bounded(self) -> Result<Self, Stop> {
        let slope = self.along.unsigned_abs().max(self.looping.unsigned_abs());
        (self.value.unsigned_abs() <= LARGEST_VALUE && slope <= LARGEST_SLOPE)
            .then_some(self)
            .ok_or(Stop::Unknown)
    }

    fn is_fixed(self) -> bool {
        self.along == 0 && self.looping == 0
    }

    /// `self + times * other`.
    fn plus(self, times: i64, other: Self) -> Result<Self, Stop> {
        let term = |own: i64, other: i64| own.saturating_add(times.saturating_mul(other));
        Self {
            value: term(self.value, other.value),
            along: term(self.along, other.along),
            looping: term(self.looping, other.looping),
        }
        .bounded()
    }
}

struct Run<'a> {
    module: &'a Module,
    globals: &'a Globals,
    /// For how many further positions all that was seen so far holds.
    more: i64,
    fuel: usize,
    /// In a loop: how many iterations of the stretch follow this one, if anything has bounded that.
    stretch: Option<Affine>,
}

impl Run<'_> {
    fn call(&mut self, function: &Function, mut locals: Vec<Affine>) -> Result<(), Stop> {
        locals.resize(function.locals.len(), Affine::default());
        self.block(function, &function.body, &mut locals)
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
            Stmt::Assign { local, path, value, .. } if path.is_empty() => {
                self.eval(within, value, locals).map(|value| locals[*local] = value)
            }
            Stmt::If(condition, then, otherwise) => {
                let taken =
                    if self.eval(within, condition, locals)?.value != 0 { then } else { otherwise };
                self.block(within, taken, locals)
            }
            Stmt::For(each) => self.for_loop(within, each, locals),
            Stmt::While(condition, body) => {
                let steps = inductions(self.module, within, None, Some(condition), body)
                    .ok_or(Stop::Unknown)?;
                while self.run_stretch(within, &steps, Some(condition), body, locals)?.is_some() {}
                Ok(())
            }
            Stmt::Offer(offer) if offer.tag == MOVE && offer.score.is_none() => {
                self.block(within, &offer.target, locals)
            }
            Stmt::Part(_, args) => {
                args.iter().try_for_each(|arg| self.eval(within, arg, locals).map(drop))
            }
            Stmt::Return(value) => Err(Stop::Return(self.eval(within, value, locals)?)),
            Stmt::Break => Err(Stop::Break),
            Stmt::Continue => Err(Stop::Continue),
            _ => Err(Stop::Unknown),
        })
    }

    fn for_loop(
        &mut self,
        within: &Function,
        each: &For,
        locals: &mut [Affine],
    ) -> Result<(), Stop> {
        let steps = inductions(self.module, within, Some(each.local), None, &each.body)
            .ok_or(Stop::Unknown)?;
        let (mut next, one) = (self.eval(within, &each.low, locals)?, Affine::fixed(1)?);
        let last = self.eval(within, &each.high, locals)?.plus(-i64::from(!each.inclusive), one)?;
        // Such a loop may have been unrolled, and so have no ranges.
        if next.is_fixed()
            && last.is_fixed()
            && (0..FEW_ITERATIONS).contains(&(last.value - next.value).into())
        {
            return Err(Stop::Unknown);
        }
        while self.holds(Comparison::LessOrEqual, next, last)? {
            (locals[each.local], self.stretch) =
                (Affine { looping: 1, ..next }, Some(last.plus(-1, next)?));
            let Some(more) = self.run_stretch(within, &steps, None, &each.body, locals)? else {
                break;
            };
            next = next.plus(1, more)?.plus(1, one)?;
        }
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
        let more = match (ran, self.stretch.take()) {
            (Err(Stop::Break), _) => None,
            (Ok(()) | Err(Stop::Continue), more) => Some(more.ok_or(Stop::Unknown)?),
            (Err(stop), _) => return Err(stop),
        };
        for Induction { local, .. } in steps {
            let stepped = locals[*local];
            locals[*local] =
                Affine { looping: 0, ..stepped }.plus(stepped.looping, more.unwrap_or_default())?;
        }
        Ok(more)
    }

    fn eval(
        &mut self,
        within: &Function,
        expr: &Expr,
        locals: &mut [Affine],
    ) -> Result<Affine, Stop> {
        self.fuel =
            self.fuel.checked_sub(1).filter(|_| !expr.ty.is_object()).ok_or(Stop::Unknown)?;
        match &expr.kind {
            ExprKind::Int(value) => Affine::fixed(*value),
            ExprKind::Local(local) => Ok(locals[*local]),
            ExprKind::Global(index) => Affine::fixed(self.globals.values[*index].get()),
            ExprKind::If(parts) => {
                let taken = if self.eval(within, &parts[0], locals)?.value != 0 { 1 } else { 2 };
                self.eval(within, &parts[taken], locals)
            }
            ExprKind::Block(statements, result) => self
                .block(within, statements, locals)
                .and_then(|()| self.eval(within, result, locals)),
            ExprKind::Call(helper, args) => {
                let args = args
                    .iter()
                    .map(|arg| self.eval(within, arg, locals))
                    .collect::<Result<_, _>>()?;
                match self.call(&self.module.helpers[*helper], args) {
                    Err(Stop::Return(value)) => Ok(value),
                    stopped => stopped.and(Err(Stop::Unknown)),
                }
            }
            ExprKind::Op(op, args) => {
                let a = self.eval(within, &args[0], locals)?;
                let b = args
                    .get(1)
                    .map_or(Affine::default().plus(-1, a), |b| self.eval(within, b, locals))?;
                self.operate(*op, a, b)
            }
            _ => Err(Stop::Unknown),
        }
    }

    /// An operation of one operand gets its negative as the second.
    fn operate(&mut self, op: Op, a: Affine, b: Affine) -> Result<Affine, Stop> {
        match op {
            Op::Add => a.plus(1, b),
            Op::Subtract => a.plus(-1, b),
            Op::Multiply if b.is_fixed() => Affine::default().plus(b.value, a),
            Op::Multiply if a.is_fixed() => Affine::default().plus(a.value, b),
            Op::Compare(comparison) => Affine::fixed(self.holds(comparison, a, b)?.into()),
            Op::Min => Ok(if self.holds(Comparison::LessOrEqual, a, b)? { a } else { b }),
            Op::Max | Op::Abs => {
                Ok(if self.holds(Comparison::GreaterOrEqual, a, b)? { a } else { b })
            }
            Op::FloorDivide if b.is_fixed() => self.quotient(a, b.value),
            Op::Modulo if b.is_fixed() => a.plus(-b.value, self.quotient(a, b.value)?),
            Op::ShiftRight if b.is_fixed() && (0..40).contains(&b.value) => {
                self.quotient(a, 1 << b.value)
            }
            _ => Err(Stop::Unknown),
        }
    }

    fn quotient(&mut self, a: Affine, divisor: i64) -> Result<Affine, Stop> {
        if divisor <= 0 || a.looping != 0 {
            return Err(Stop::Unknown);
        }
        let value = a.value.div_euclid(divisor);
        match (1..=LONGEST_PERIOD).find(|times| times * a.along % divisor == 0) {
            Some(1) => Ok(Affine { value, along: a.along / divisor, looping: 0 }),
            Some(times) => Err(Stop::Period(times)),
            None => {
                // A large divisor leaves the quotient the same for a long while.
                self.holds(Comparison::GreaterOrEqual, a, Affine::fixed(value * divisor)?)?;
                self.holds(Comparison::Less, a, Affine::fixed((value + 1) * divisor)?)?;
                Affine::fixed(value)
            }
        }
    }

    /// The result now. The promise ends where it would change, and so does a loop's stretch.
    fn holds(&mut self, comparison: Comparison, a: Affine, b: Affine) -> Result<bool, Stop> {
        if a.looping != b.looping {
            self.cut_stretch(comparison, a.plus(-1, b)?)?;
        }
        self.more = steady(comparison, a.value, a.along, b.value, b.along, self.more);
        Ok(comparison.holds(a.value, b.value))
    }

    /// What `services::steady` does to a stretch, for a gap that also changes along the line.
    fn cut_stretch(&mut self, comparison: Comparison, gap: Affine) -> Result<(), Stop> {
        let (zero, one) = (Affine::default(), Affine::fixed(1)?);
        let (slope, gap) = (gap.looping, Affine { looping: 0, ..gap });
        let distance = zero.plus(-slope.signum(), gap)?;
        if self.holds(Comparison::Less, distance, zero)? {
            return Ok(());
        }
        let before_zero = self.quotient(distance.plus(-1, one)?, slope.abs())?;
        for last in [before_zero, before_zero.plus(1, one)?] {
            let after = gap.plus(slope, last.plus(1, one)?)?;
            if self.holds(comparison, after, zero)? != comparison.holds(gap.value, 0) {
                self.stretch =
                    Some(self.stretch.map_or(Ok(last), |more| self.operate(Op::Min, more, last))?);
                break;
            }
        }
        Ok(())
    }
}
