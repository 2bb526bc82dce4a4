//! Proves that a state's offer changes regularly along a line of positions, so that a solver can
//! extrapolate it instead of asking at each one.
//!
//! It runs the state once for each residue of a period. Loops are cut by [`crate::stretch`], as
//! in compiled code, so it sees the same ranges.

use gunbai_game::Steady;

use super::affine::{Affine, LONGEST_PERIOD, Stop};
use super::{Reader, Run};
use crate::analysis::{FEW_ITERATIONS, inductions};
use crate::ir::{Expr, For, Function, Module, Stmt};
use crate::runtime::Globals;

/// With the bounds of an [`Affine`], no value on the way can pass 2^62, so none overflows.
const LONGEST: u64 = 1 << 20;
const FUEL: usize = 1000;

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
        let mut run = Run::new(module, globals, more, FUEL, AsCompiled);
        run.call(state, args)?;
        (run.horizon.more > 0).then_some(run.horizon.more).ok_or(Stop::Unknown)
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

struct AsCompiled;

impl Reader for AsCompiled {
    fn for_loop(
        run: &mut Run<Self>,
        within: &Function,
        each: &For,
        locals: &mut [Affine],
    ) -> Result<(), Stop> {
        let steps = inductions(run.module, within, Some(each.local), None, &each.body)
            .ok_or(Stop::Unknown)?;
        let [first, last] = run.counter_range(within, each, locals)?;
        // Such a loop may have been unrolled, and so have no ranges.
        if first.is_fixed()
            && last.is_fixed()
            && (0..FEW_ITERATIONS).contains(&(last.value - first.value).into())
        {
            return Err(Stop::Unknown);
        }
        run.for_by_stretches(within, each, &steps, [first, last], locals)
    }

    fn while_loop(
        run: &mut Run<Self>,
        within: &Function,
        condition: &Expr,
        body: &[Stmt],
        locals: &mut [Affine],
    ) -> Result<(), Stop> {
        let steps =
            inductions(run.module, within, None, Some(condition), body).ok_or(Stop::Unknown)?;
        run.while_by_stretches(within, &steps, condition, body, locals)
    }

    fn on_lists(_: &mut Run<Self>, _: &Expr, _: Vec<Affine>) -> Result<Affine, Stop> {
        Err(Stop::Unknown)
    }
}
