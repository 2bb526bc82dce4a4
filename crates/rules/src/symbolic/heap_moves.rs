//! The moves of a state of one int, read as moves on a heap.

use super::affine::{Affine, Horizon, Stop};
use super::lists::Lists;
use super::moves::Sink;
use crate::ir::{Comparison, Op};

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

pub struct HeapMoves {
    /// Those of a stretch that is under way have their first iteration's ends so far.
    pub spans: Vec<Span>,
    pub names_negative: bool,
    state: usize,
    heap: Affine,
    /// The heaps that the move being read leaves.
    parts: Vec<Affine>,
}

impl HeapMoves {
    pub fn new(state: usize, heap: Affine) -> Self {
        Self { spans: Vec::new(), names_negative: false, state, heap, parts: Vec::new() }
    }
}

impl Sink for HeapMoves {
    const TAKES_ANY_DECISION: bool = false;

    fn mark(&self) -> [usize; 2] {
        [self.spans.len(), self.parts.len()]
    }

    fn rewind(&mut self, [spans, parts]: [usize; 2]) {
        self.spans.truncate(spans);
        self.parts.truncate(parts);
    }

    fn part(
        &mut self,
        horizon: &mut Horizon,
        _: &Lists,
        state: usize,
        args: Vec<Affine>,
    ) -> Result<(), Stop> {
        let zero = Affine::default();
        (state == self.state).then_some(()).ok_or(Stop::Unknown)?;
        self.names_negative |= horizon.holds(Comparison::Less, args[0], zero)?;
        // Heap 0 and any below must be shown to have no moves, and so are as good as none.
        if horizon.holds(Comparison::Greater, args[0], zero)? {
            self.parts.push(args[0]);
        }
        Ok(())
    }

    fn end_move(&mut self, horizon: &mut Horizon) -> Result<(), Stop> {
        let heap = self.heap;
        let (kind, number) = match std::mem::take(&mut self.parts)[..] {
            [] => (Leaves::Nothing, Affine::default()),
            [left] => (Leaves::One, heap.plus(-1, left)?),
            [a, b] => {
                let taken = Some(heap.plus(-1, a)?.plus(-1, b)?).filter(|taken| taken.is_fixed());
                (Leaves::Two(taken.ok_or(Stop::Unknown)?.value), horizon.operate(Op::Min, a, b)?)
            }
            _ => return Err(Stop::Unknown),
        };
        self.spans.push(Span { kind, low: number, high: number });
        Ok(())
    }

    fn end_stretch(&mut self, [start, _]: [usize; 2], more: Affine) -> Result<(), Stop> {
        for span in &mut self.spans[start..] {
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
