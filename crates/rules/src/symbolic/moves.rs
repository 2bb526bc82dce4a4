//! Reading a state's moves, through whatever loops offer them.

use super::affine::{Affine, Horizon, Stop};
use super::lists::Lists;
use super::{Reader, Run};
use crate::analysis::stepped_variables;
use crate::ir::{Comparison, Expr, ExprKind, For, Function, Stmt};
use crate::types::Type;

/// A loop is first tried one iteration at a time, for this many.
const FEW_ITERATIONS: usize = 16;
/// If stretches do not suit it either, it is tried so again, for this many.
const MANY_ITERATIONS: usize = 1 << 12;

/// What is made of the moves.
pub trait Sink {
    /// Whether `choose`, endings and scores may stand among them.
    const TAKES_ANY_DECISION: bool;

    /// How much it holds, so that what follows can be taken back.
    fn mark(&self) -> [usize; 2];
    fn rewind(&mut self, mark: [usize; 2]);

    fn part(
        &mut self,
        horizon: &mut Horizon,
        lists: &Lists,
        state: usize,
        args: Vec<Affine>,
    ) -> Result<(), Stop>;
    /// All the parts of a move have been named.
    fn end_move(&mut self, horizon: &mut Horizon) -> Result<(), Stop>;
    /// The moves since `start` stand for `more` further iterations too.
    fn end_stretch(&mut self, start: [usize; 2], more: Affine) -> Result<(), Stop>;
}

pub struct Moves<'a, S> {
    pub sink: S,
    pub lists: Lists<'a>,
    /// Within a stretch, the sink's mark at its start.
    stretch_start: Option<[usize; 2]>,
}

impl<'a, S> Moves<'a, S> {
    pub fn new(sink: S, lists: Lists<'a>) -> Self {
        Self { sink, lists, stretch_start: None }
    }
}

/// How a loop is gone through.
#[derive(Clone, Copy)]
enum Gait {
    Singly(usize),
    ByStretches,
}

impl<S: Sink> Run<'_, Moves<'_, S>> {
    /// Tries each gait until one follows the loop. Stretches do not nest.
    fn any_gait(
        &mut self,
        locals: &mut [Affine],
        go: impl Fn(&mut Self, Gait, &mut [Affine]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (before, horizon) = (locals.to_vec(), self.horizon);
        let (mark, stretch_start) = (self.reader.sink.mark(), self.reader.stretch_start);
        for gait in [Gait::Singly(FEW_ITERATIONS), Gait::ByStretches, Gait::Singly(MANY_ITERATIONS)]
        {
            if let Gait::ByStretches = gait {
                // A stretch within a move would leave a varying number of parts.
                if stretch_start.is_some() || self.is_in_move {
                    continue;
                }
                self.reader.stretch_start = Some(mark);
            }
            let literals = self.reader.lists.literals.len();
            let result = go(self, gait, locals);
            if let Gait::ByStretches = gait {
                // A list that `return` takes out of a stretch is that of its first iteration.
                self.reader.lists.literals[literals..]
                    .iter_mut()
                    .flatten()
                    .for_each(|item| item.looping = 0);
            }
            self.reader.stretch_start = stretch_start;
            if !matches!(result, Err(Stop::Unknown)) {
                return result;
            }
            locals.copy_from_slice(&before);
            self.reader.sink.rewind(mark);
            self.horizon = horizon;
        }
        Err(Stop::Unknown)
    }

    /// `enter` is given the number of each iteration, and says whether there is one.
    fn singly(
        &mut self,
        within: &Function,
        body: &[Stmt],
        most: usize,
        locals: &mut [Affine],
        enter: impl Fn(&mut Self, i64, &mut [Affine]) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        for iteration in 0..=most as i64 {
            self.fuel = self.fuel.checked_sub(1).ok_or(Stop::Unknown)?;
            if !enter(self, iteration, locals)? {
                return Ok(());
            }
            match self.block(within, body, locals) {
                Ok(()) | Err(Stop::Continue) => {}
                Err(Stop::Break) => return Ok(()),
                stopped => return stopped,
            }
        }
        Err(Stop::Unknown)
    }
}

impl<S: Sink> Reader for Moves<'_, S> {
    const TAKES_ANY_DECISION: bool = S::TAKES_ANY_DECISION;

    fn for_loop(
        run: &mut Run<Self>,
        within: &Function,
        each: &For,
        locals: &mut [Affine],
    ) -> Result<(), Stop> {
        let [first, last] = run.counter_range(within, each, locals)?;
        run.any_gait(locals, |run, gait, locals| match gait {
            Gait::ByStretches => {
                let steps = stepped_variables(Some(each.local), &each.body).ok_or(Stop::Unknown)?;
                run.for_by_stretches(within, each, &steps, [first, last], locals)
            }
            Gait::Singly(most) => {
                run.singly(within, &each.body, most, locals, |run, iteration, locals| {
                    locals[each.local] = first.plus(1, Affine::fixed(iteration)?)?;
                    run.horizon.holds(Comparison::LessOrEqual, locals[each.local], last)
                })
            }
        })
    }

    fn while_loop(
        run: &mut Run<Self>,
        within: &Function,
        condition: &Expr,
        body: &[Stmt],
        locals: &mut [Affine],
    ) -> Result<(), Stop> {
        run.any_gait(locals, |run, gait, locals| match gait {
            Gait::ByStretches => {
                let steps = stepped_variables(None, body).ok_or(Stop::Unknown)?;
                run.while_by_stretches(within, &steps, condition, body, locals)
            }
            Gait::Singly(most) => run.singly(within, body, most, locals, |run, _, locals| {
                Ok(run.eval(within, condition, locals)?.value != 0)
            }),
        })
    }

    fn on_lists(run: &mut Run<Self>, expr: &Expr, operands: Vec<Affine>) -> Result<Affine, Stop> {
        match expr.kind {
            _ if !has_only_ints(&expr.ty) => Err(Stop::Unknown),
            ExprKind::Global(index) => Affine::fixed(run.globals.values[index]),
            _ => run.reader.lists.apply(&mut run.horizon, &mut run.fuel, expr, operands),
        }
    }

    fn pushed(run: &mut Run<Self>, list: Affine, item: Affine) -> Result<Affine, Stop> {
        let lists = &mut run.reader.lists;
        run.fuel = run.fuel.checked_sub(lists.len(list)).ok_or(Stop::Unknown)?;
        lists.literal([lists.items(list)?, vec![item]].concat())
    }

    fn part(run: &mut Run<Self>, state: usize, args: Vec<Affine>) -> Result<(), Stop> {
        run.reader.sink.part(&mut run.horizon, &run.reader.lists, state, args)
    }

    fn end_move(run: &mut Run<Self>) -> Result<(), Stop> {
        run.reader.sink.end_move(&mut run.horizon)
    }

    fn end_stretch(run: &mut Run<Self>, more: Affine) -> Result<(), Stop> {
        let Moves { sink, stretch_start, .. } = &mut run.reader;
        sink.end_stretch(stretch_start.expect("a stretch is under way"), more)?;
        *stretch_start = Some(sink.mark());
        Ok(())
    }
}

fn has_only_ints(ty: &Type) -> bool {
    ty.item().map_or(*ty != Type::Ratio, has_only_ints)
}
