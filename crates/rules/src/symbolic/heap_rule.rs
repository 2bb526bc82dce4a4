//! Proves that a state of one int is a subtraction game, an octal game or Grundy's game.
//!
//! The moves of one huge heap suggest a rule. Then every heap from 0 up is held to that rule, a
//! line of heaps at a time, until a line has no end.

use std::ops::RangeInclusive;

use gunbai_game::{HeapRule, saturating_size};

use super::Run;
use super::affine::{Affine, ENDLESS, Horizon, LONGEST_PERIOD, Stop};
use super::heap_moves::{HeapMoves, Leaves, Span};
use super::lists::Lists;
use super::moves::Moves;
use crate::ir::{Comparison, Module, Op};
use crate::runtime::{Globals, Heap};
use crate::types::Type;

/// Even, so that equal halves show.
const HUGE_HEAP: i64 = 1 << 39;
/// A larger amount probably grows with the heap.
const LARGEST_AMOUNT: i64 = 1 << 36;
/// A fraction of a second, and enough for a set of a thousand amounts.
const FUEL: usize = 16_000_000;
/// For the huge heap alone, which is where most other games are turned away.
const FIRST_FUEL: usize = 100_000;

pub fn heap_rule(
    module: &Module,
    globals: &Globals,
    objects: &Heap,
    state: usize,
) -> Option<HeapRule> {
    (module.states[state].locals[0].ty == Type::Int).then_some(())?;
    let mut analysis =
        Analysis { module, globals, objects, state, fuel: FIRST_FUEL, names_negative: false };
    let mut rule = analysis.suggest().ok()?;
    analysis.fuel = FUEL;
    let mut period = 1;
    while period <= LONGEST_PERIOD {
        match (0..period)
            .map(|residue| analysis.follow(&rule, residue, period))
            .collect::<Result<Vec<_>, _>>()
        {
            Ok(wholes) => {
                rule.leaving_none = HeapRule::joined(wholes.concat());
                let is_in_reach =
                    !rule.can_split() || rule.largest_amount() <= HeapRule::MOST_DIGITS;
                let is_named = !rule.is_unequal || "grundy".parse().as_ref() == Ok(&rule);
                let is_grounded = !rule.takes_whole(0)
                    && (!analysis.names_negative || analysis.negatives_have_no_moves());
                return (is_in_reach && is_named && is_grounded).then_some(rule);
            }
            Err(Stop::Period(times)) => period *= times,
            Err(_) => return None,
        }
    }
    None
}

struct Analysis<'a> {
    module: &'a Module,
    globals: &'a Globals,
    objects: &'a Heap,
    state: usize,
    fuel: usize,
    /// Whether some move leaves a heap below 0.
    names_negative: bool,
}

impl Analysis<'_> {
    /// All but the amounts that leave nothing, which only small heaps show.
    fn suggest(&mut self) -> Result<HeapRule, Stop> {
        let mut rule = HeapRule::default();
        for Span { kind, low, high } in self.spans(Affine::fixed(HUGE_HEAP)?)?.0 {
            match kind {
                Leaves::One if 1 <= low.value && high.value <= LARGEST_AMOUNT => {
                    rule.leaving_one.push(low.value as u64..=high.value as u64);
                }
                Leaves::Two(taken @ 0..=LARGEST_AMOUNT)
                    if !rule.leaving_two.contains(&(taken as u64)) =>
                {
                    rule.is_unequal |= taken == 0 && high.value < HUGE_HEAP / 2;
                    rule.leaving_two.push(taken as u64);
                }
                _ => return Err(Stop::Unknown),
            }
        }
        Ok(rule)
    }

    fn negatives_have_no_moves(&mut self) -> bool {
        // A step of 2 gets through a division by 2, which is the one that heap games have.
        let mut firsts = vec![-1, -2];
        while let Some(value) = firsts.pop() {
            match (Affine { value, along: -2, looping: 0 })
                .bounded()
                .and_then(|line| self.spans(line))
            {
                Ok((spans, Horizon { more, .. })) if spans.is_empty() => {
                    firsts.extend((more != ENDLESS).then(|| value - 2 * (more + 1)))
                }
                _ => return false,
            }
        }
        true
    }

    /// Holds the heaps `residue + period * t` to the rule, and gives those that may be taken whole.
    fn follow(
        &mut self,
        rule: &HeapRule,
        residue: i64,
        period: i64,
    ) -> Result<Vec<RangeInclusive<u64>>, Stop> {
        let (mut first, mut wholes) = (residue, Vec::new());
        loop {
            let line = Affine { value: first, along: period, looping: 0 }.bounded()?;
            // Loops that are cut short by a small heap are easier to follow for that heap alone.
            let is_small = first as u64 <= 2 * rule.largest_amount() + 64;
            let (more, takes_whole) = match self.compare(rule, line) {
                Err(Stop::Unknown) if is_small => (0, self.compare(rule, Affine::fixed(first)?)?.1),
                compared => compared?,
            };
            if more == ENDLESS {
                return if takes_whole { Err(Stop::Unknown) } else { Ok(wholes) };
            }
            let last = first + period * more;
            if takes_whole && period == 1 {
                wholes.push(first as u64..=last as u64);
            } else if takes_whole {
                self.fuel = self
                    .fuel
                    .checked_sub(saturating_size(100 * more as u64))
                    .ok_or(Stop::Unknown)?;
                wholes.extend(
                    (first as u64..=last as u64).step_by(period as usize).map(|heap| heap..=heap),
                );
            }
            first = last + period;
        }
    }

    /// For how many heaps after the first the line has the rule's moves, and whether they may be
    /// taken whole.
    fn compare(&mut self, rule: &HeapRule, heap: Affine) -> Result<(i64, bool), Stop> {
        let (spans, mut horizon) = self.spans(heap)?;
        self.fuel = self.fuel.checked_sub(8 + rule.leaving_one.len()).ok_or(Stop::Unknown)?;
        let number = |number: u64| Affine::fixed(number as i64);
        let mut expected = Vec::new();
        for amounts in &rule.leaving_one {
            let high =
                horizon.operate(Op::Min, number(*amounts.end())?, heap.plus(-1, number(1)?)?)?;
            expected.push(Span { kind: Leaves::One, low: number(*amounts.start())?, high });
        }
        for &taken in &rule.leaving_two {
            let left = heap.plus(-1, number(taken + u64::from(rule.is_unequal))?)?;
            let high = horizon.operate(Op::FloorDivide, left, number(2)?)?;
            expected.push(Span { kind: Leaves::Two(taken as i64), low: number(1)?, high });
        }
        let takes_whole = spans.first().is_some_and(|span| span.kind == Leaves::Nothing);
        let mut found = spans[usize::from(takes_whole)..].iter();
        for span in expected {
            if horizon.holds(Comparison::LessOrEqual, span.low, span.high)? {
                let other =
                    found.next().filter(|other| other.kind == span.kind).ok_or(Stop::Unknown)?;
                let agrees = horizon.holds(Comparison::Equal, span.low, other.low)?
                    && horizon.holds(Comparison::Equal, span.high, other.high)?;
                agrees.then_some(()).ok_or(Stop::Unknown)?;
            }
        }
        found.next().map_or(Ok((horizon.more, takes_whole)), |_| Err(Stop::Unknown))
    }

    /// The moves, in order, with the spans that touch joined.
    fn spans(&mut self, heap: Affine) -> Result<(Vec<Span>, Horizon), Stop> {
        let Self { module, globals, objects, state, fuel, .. } = *self;
        let reader = Moves::new(HeapMoves::new(state, heap), Lists::new(objects));
        let mut run = Run::new(module, globals, ENDLESS, fuel, reader);
        let ran = run.call(&module.states[state], vec![heap]);
        self.fuel = run.fuel;
        ran?;
        self.names_negative |= run.reader.sink.names_negative;
        let (mut spans, mut horizon, mut joined) =
            (run.reader.sink.spans, run.horizon, Vec::<Span>::new());
        spans.sort_by_key(|span| (span.kind, span.low.value, span.low.along));
        for span in spans {
            if let Some(last) = joined.last_mut().filter(|last| last.kind == span.kind)
                && horizon.holds(
                    Comparison::LessOrEqual,
                    span.low,
                    last.high.plus(1, Affine::fixed(1)?)?,
                )?
            {
                last.low = horizon.operate(Op::Min, last.low, span.low)?;
                last.high = horizon.operate(Op::Max, last.high, span.high)?;
            } else {
                joined.push(span);
            }
        }
        Ok((joined, horizon))
    }
}
