//! The moves of a state of one int, read as moves on a heap.

use super::affine::{Affine, Stop};
use super::{Reader, Run};
use crate::analysis::stepped_variables;
use crate::ir::{Builtin, Comparison, Expr, ExprKind, For, Function, Op, Stmt};
use crate::runtime::Heap;
use crate::types::Type;

/// A loop is first tried one iteration at a time, for this many.
const FEW_ITERATIONS: usize = 16;
/// If stretches do not suit it either, it is tried so again, for this many.
const MANY_ITERATIONS: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leaves {
    Nothing,
    /// By the amount taken.
    One,
    /// Having taken this amount, by the smaller part.
    Two(i64),
}

/// Moves of one kind, for every number from `low` to `high`.
#[derive(Clone, Copy)]
pub struct Span {
    pub kind: Leaves,
    pub low: Affine,
    pub high: Affine,
}

pub struct HeapMoves<'a> {
    pub spans: Vec<Span>,
    pub names_negative: bool,
    state: usize,
    heap: Affine,
    /// The heaps that the move being read leaves.
    parts: Vec<Affine>,
    /// Within a stretch, where its spans start. They have their first iteration's ends so far.
    stretch_start: Option<usize>,
    /// A list's value is its object's number, or for one of these the complement of its index.
    literals: Vec<Vec<Affine>>,
    objects: &'a Heap,
}

impl<'a> HeapMoves<'a> {
    pub fn new(state: usize, heap: Affine, objects: &'a Heap) -> Self {
        let (spans, parts, literals) = Default::default();
        Self {
            spans,
            names_negative: false,
            state,
            heap,
            parts,
            stretch_start: None,
            literals,
            objects,
        }
    }

    fn literal(&mut self, items: Vec<Affine>) -> Result<Affine, Stop> {
        self.literals.push(items);
        Affine::fixed(-(self.literals.len() as i64))
    }

    fn len(&self, list: Affine) -> usize {
        if list.value < 0 {
            self.literals[!list.value as usize].len()
        } else {
            self.objects.items(list.value).len()
        }
    }

    fn item(&self, list: Affine, index: usize) -> Result<Affine, Stop> {
        match list.value {
            _ if index >= self.len(list) => Err(Stop::Unknown),
            ..0 => Ok(self.literals[!list.value as usize][index]),
            _ => Affine::fixed(self.objects.items(list.value)[index]),
        }
    }
}

/// How a loop is gone through.
#[derive(Clone, Copy)]
enum Gait {
    Singly(usize),
    ByStretches,
}

impl Run<'_, HeapMoves<'_>> {
    /// Tries each gait until one follows the loop. Stretches do not nest.
    fn any_gait(
        &mut self,
        locals: &mut [Affine],
        go: impl Fn(&mut Self, Gait, &mut [Affine]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (before, horizon, parts) = (locals.to_vec(), self.horizon, self.reader.parts.clone());
        let (spans, stretch_start) = (self.reader.spans.len(), self.reader.stretch_start);
        for gait in [Gait::Singly(FEW_ITERATIONS), Gait::ByStretches, Gait::Singly(MANY_ITERATIONS)]
        {
            if let Gait::ByStretches = gait {
                // A stretch within a move would leave a varying number of heaps.
                if stretch_start.is_some() || self.is_in_move {
                    continue;
                }
                self.reader.stretch_start = Some(spans);
            }
            let literals = self.reader.literals.len();
            let result = go(self, gait, locals);
            if let Gait::ByStretches = gait {
                // A list that `return` takes out of a stretch is that of its first iteration.
                self.reader.literals[literals..]
                    .iter_mut()
                    .flatten()
                    .for_each(|item| item.looping = 0);
            }
            self.reader.stretch_start = stretch_start;
            if !matches!(result, Err(Stop::Unknown)) {
                return result;
            }
            locals.copy_from_slice(&before);
            self.reader.spans.truncate(spans);
            (self.horizon, self.reader.parts) = (horizon, parts.clone());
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

impl Reader for HeapMoves<'_> {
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
        let lists = &mut run.reader;
        match (&expr.kind, &operands[..]) {
            _ if !has_only_ints(&expr.ty) => Err(Stop::Unknown),
            (ExprKind::Global(index), []) => Affine::fixed(run.globals.values[*index].get()),
            (ExprKind::List(_), _) => lists.literal(operands),
            (ExprKind::Op(Op::Len, _), &[list]) => Affine::fixed(lists.len(list) as i64),
            (ExprKind::Op(Op::Index, _), &[list, index]) if index.is_fixed() => {
                lists.item(list, index.value as usize)
            }
            (ExprKind::Builtin(Builtin::Unpack, _), &[list, len])
                if lists.len(list) as i64 == len.value =>
            {
                Ok(list)
            }
            (ExprKind::Builtin(Builtin::Contains, args), &[item, list])
                if args[0].ty == Type::Int =>
            {
                run.fuel = run.fuel.checked_sub(lists.len(list)).ok_or(Stop::Unknown)?;
                (0..lists.len(list)).try_fold(Affine::default(), |found, index| match found.value {
                    0 => Affine::fixed(
                        run.horizon
                            .holds(Comparison::Equal, item, lists.item(list, index)?)?
                            .into(),
                    ),
                    _ => Ok(found),
                })
            }
            (ExprKind::Builtin(Builtin::Power, _), &[base, exponent])
                if base.is_fixed() && exponent.is_fixed() =>
            {
                let power = u32::try_from(exponent.value)
                    .ok()
                    .and_then(|exponent| base.value.checked_pow(exponent));
                Affine::fixed(power.ok_or(Stop::Unknown)?)
            }
            _ => Err(Stop::Unknown),
        }
    }

    fn pushed(run: &mut Run<Self>, list: Affine, item: Affine) -> Result<Affine, Stop> {
        let lists = &mut run.reader;
        run.fuel = run.fuel.checked_sub(lists.len(list)).ok_or(Stop::Unknown)?;
        let items = (0..lists.len(list)).map(|index| lists.item(list, index)).chain([Ok(item)]);
        lists.literal(items.collect::<Result<_, _>>()?)
    }

    fn part(run: &mut Run<Self>, state: usize, args: Vec<Affine>) -> Result<(), Stop> {
        let zero = Affine::default();
        (state == run.reader.state).then_some(()).ok_or(Stop::Unknown)?;
        run.reader.names_negative |= run.horizon.holds(Comparison::Less, args[0], zero)?;
        // Heap 0 and any below must be shown to have no moves, and so are as good as none.
        if run.horizon.holds(Comparison::Greater, args[0], zero)? {
            run.reader.parts.push(args[0]);
        }
        Ok(())
    }

    fn end_move(run: &mut Run<Self>) -> Result<(), Stop> {
        let heap = run.reader.heap;
        let (kind, number) = match std::mem::take(&mut run.reader.parts)[..] {
            [] => (Leaves::Nothing, Affine::default()),
            [left] => (Leaves::One, heap.plus(-1, left)?),
            [a, b] => {
                let taken = Some(heap.plus(-1, a)?.plus(-1, b)?).filter(|taken| taken.is_fixed());
                (
                    Leaves::Two(taken.ok_or(Stop::Unknown)?.value),
                    run.horizon.operate(Op::Min, a, b)?,
                )
            }
            _ => return Err(Stop::Unknown),
        };
        run.reader.spans.push(Span { kind, low: number, high: number });
        Ok(())
    }

    fn end_stretch(run: &mut Run<Self>, more: Affine) -> Result<(), Stop> {
        let end = run.reader.spans.len();
        let start = run.reader.stretch_start.replace(end).expect("a stretch is under way");
        for span in &mut run.reader.spans[start..] {
            let (first, step) = (Affine { looping: 0, ..span.low }, span.low.looping);
            // A larger step would leave gaps.
            if step.abs() > 1 && !(more.is_fixed() && more.value == 0) {
                return Err(Stop::Unknown);
            }
            let last = first.plus(step, more)?;
            (span.low, span.high) = if step < 0 { (last, first) } else { (first, last) };
        }
        Ok(())
    }
}

fn has_only_ints(ty: &Type) -> bool {
    ty.item().map_or(*ty != Type::Ratio, has_only_ints)
}
