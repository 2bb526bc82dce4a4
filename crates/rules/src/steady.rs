//! Proves that a state's offer changes regularly along a line of positions, so that a solver can
//! extrapolate it instead of asking at each one.
//!
//! It runs the state once for each residue of a period, on values that are affine in the place on
//! the line and in a loop's counter. Whatever it does not follow, it gives up on.

use gunbai_game::Steady;
use gunbai_game::record::MOVE;

use crate::ir::{Comparison, Expr, ExprKind, Function, Module, Op, Stmt};
use crate::native::Globals;
use crate::runtime::services::steady;

// With these bounds no value on the way can pass 2^62, so nothing in the stretch overflows.
const LONGEST: u64 = 1 << 20;
const LARGEST_VALUE: u64 = 1 << 40;
const LARGEST_SLOPE: u64 = 1 << 18;
const LONGEST_PERIOD: i64 = 64;
const FUEL: usize = 400;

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
    let mut period = 1;
    'period: while period <= LONGEST_PERIOD {
        let mut more = count.min(LONGEST) as i64 / period - 1;
        for residue in 0..period {
            let argument = |(&first, &step): (&i64, &i64)| {
                let (start, step) = (
                    Affine::fixed(first).ok()?,
                    Affine { along: step, ..Affine::default() }.bounded().ok()?,
                );
                Affine {
                    value: start.value + residue * step.along,
                    along: period * step.along,
                    looping: 0,
                }
                .bounded()
                .ok()
            };
            let args = first.iter().zip(step).map(argument).collect::<Option<_>>()?;
            let mut run = Run { module, globals, more, fuel: FUEL, is_looping: false };
            match run.call(state, args) {
                Ok(()) if run.more > 0 => more = run.more,
                Err(Stop::Period(times)) => {
                    period = period.saturating_mul(times);
                    continue 'period;
                }
                _ => return None,
            }
        }
        return Some(Steady { period: period as usize, count: ((more + 1) * period) as u64 });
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
    is_looping: bool,
}

impl Run<'_> {
    fn call(&mut self, function: &Function, mut locals: Vec<Affine>) -> Result<(), Stop> {
        locals.resize(function.locals.len(), Affine::default());
        self.block(&function.body, &mut locals)
    }

    fn block(&mut self, statements: &[Stmt], locals: &mut [Affine]) -> Result<(), Stop> {
        statements.iter().try_for_each(|statement| match statement {
            Stmt::Let(local, value) => self.eval(value, locals).map(|value| locals[*local] = value),
            Stmt::If(condition, then, otherwise) => {
                let taken = if self.eval(condition, locals)?.value != 0 { then } else { otherwise };
                self.block(taken, locals)
            }
            Stmt::For(each) if !self.is_looping => {
                let (low, high) = (self.eval(&each.low, locals)?, self.eval(&each.high, locals)?);
                if self.holds(
                    if each.inclusive { Comparison::LessOrEqual } else { Comparison::Less },
                    low,
                    high,
                )? {
                    (locals[each.local], self.is_looping) = (Affine { looping: 1, ..low }, true);
                    // A `return` in here would see the counter as varying.
                    self.block(&each.body, locals).map_err(|stop| {
                        if let Stop::Return(_) = stop { Stop::Unknown } else { stop }
                    })?;
                    self.is_looping = false;
                }
                Ok(())
            }
            Stmt::Offer(offer) if offer.tag == MOVE && offer.score.is_none() => {
                self.block(&offer.target, locals)
            }
            Stmt::Part(_, args) => args.iter().try_for_each(|arg| self.eval(arg, locals).map(drop)),
            Stmt::Return(value) => Err(Stop::Return(self.eval(value, locals)?)),
            _ => Err(Stop::Unknown),
        })
    }

    fn eval(&mut self, expr: &Expr, locals: &mut [Affine]) -> Result<Affine, Stop> {
        self.fuel =
            self.fuel.checked_sub(1).filter(|_| !expr.ty.is_object()).ok_or(Stop::Unknown)?;
        match &expr.kind {
            ExprKind::Int(value) => Affine::fixed(*value),
            ExprKind::Local(local) => Ok(locals[*local]),
            ExprKind::Global(index) => Affine::fixed(self.globals.values[*index].get()),
            ExprKind::If(parts) => {
                let taken = if self.eval(&parts[0], locals)?.value != 0 { 1 } else { 2 };
                self.eval(&parts[taken], locals)
            }
            ExprKind::Block(statements, result) => {
                self.block(statements, locals).and_then(|()| self.eval(result, locals))
            }
            ExprKind::Call(helper, args) => {
                let args =
                    args.iter().map(|arg| self.eval(arg, locals)).collect::<Result<_, _>>()?;
                match self.call(&self.module.helpers[*helper], args) {
                    Err(Stop::Return(value)) => Ok(value),
                    stopped => stopped.and(Err(Stop::Unknown)),
                }
            }
            ExprKind::Op(op, args) => {
                let a = self.eval(&args[0], locals)?;
                let b =
                    args.get(1).map_or(Affine::default().plus(-1, a), |b| self.eval(b, locals))?;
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

    /// The result now. The stretch ends where it would change.
    fn holds(&mut self, comparison: Comparison, a: Affine, b: Affine) -> Result<bool, Stop> {
        if a.looping != 0 || b.looping != 0 {
            return Err(Stop::Unknown);
        }
        self.more = steady(comparison, a.value, a.along, b.value, b.along, self.more);
        Ok(comparison.holds(a.value, b.value))
    }
}
