//! The sum or the best of a long range of positions, in logarithmic time. Aligned blocks of each line
//! are remembered, as in a segment tree, so nothing is subtracted and the order of play is free.

use gunbai_game::store::{Key, Reader, Run};
use hashbrown::HashMap;

use super::Halt;
use super::memory::{Memory, Node, Place, State};
use super::numbers::Numbers;

/// A shorter block is read position by position.
const LEAST_LEVEL: u32 = 3;

/// How the values of a range are put together. It fills a word, as a [`Flag`](super::flag::Flag) does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u64)]
pub enum Fold {
    Sum,
    Least,
    Greatest,
}

#[derive(Clone, Copy)]
pub struct Range<const N: usize> {
    pub run: Run<N>,
    pub is_second: bool,
    pub fold: Fold,
    /// Each position counts for this much more than the one before.
    pub tilt: i64,
}

/// The positions `anchor + t * step`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Line<const N: usize> {
    anchor: Node<N>,
    step: Key<N>,
    fold: Fold,
    tilt: i64,
}

pub enum Lack<const N: usize> {
    /// This must be solved first.
    Node(Node<N>, Place),
    Halt(Halt),
}

pub struct Blocks<A: Numbers, const N: usize> {
    lines: HashMap<Line<N>, u32>,
    /// By the line's number, the block's level, and its first place.
    values: HashMap<(u32, u32, i64), A::Value>,
}

impl<A: Numbers, const N: usize> Blocks<A, N> {
    pub fn new() -> Self {
        Self { lines: HashMap::new(), values: HashMap::new() }
    }

    /// The range must have a step, and be [`is_moderate`].
    pub fn fold(
        &mut self,
        Range { run, is_second, fold, tilt }: Range<N>,
        numbers: &A,
        memory: &mut Memory<A, N>,
    ) -> Result<A::Value, Lack<N>> {
        let axis = run.step.0.iter().position(|&step| step != 0).expect("it has a step");
        let first = run.first.0[axis].div_euclid(run.step.0[axis]);
        let line = Line {
            anchor: Node(run.first.plus(run.step, -first), is_second.into()),
            step: run.step,
            fold,
            tilt,
        };
        let count = self.lines.len() as u32;
        let number = *self.lines.entry(line).or_insert(count);
        let mut reading = Reading { values: &mut self.values, line, number, numbers, memory };
        let (mut end, mut all) = (first + run.count as i64, None);
        while end > first {
            let level = end.trailing_zeros().min((end - first).ilog2());
            end -= 1 << level;
            let block = reading.block(level, end)?;
            let block = reading.tilted(block, end - first)?;
            all = Some(all.map_or(Ok(block), |all| reading.both(all, block))?);
        }
        Ok(all.expect("a range is not empty"))
    }
}

/// Whether every place on its line fits an `i64` with room to spare.
pub fn is_moderate<const N: usize>(run: &Run<N>) -> bool {
    run.first.0.iter().fold(run.count, |bits, word| bits | word.unsigned_abs()) < 1 << 60
}

struct Reading<'a, A: Numbers, const N: usize> {
    values: &'a mut HashMap<(u32, u32, i64), A::Value>,
    line: Line<N>,
    number: u32,
    numbers: &'a A,
    memory: &'a mut Memory<A, N>,
}

impl<A: Numbers, const N: usize> Reading<'_, A, N> {
    fn block(&mut self, level: u32, start: i64) -> Result<A::Value, Lack<N>> {
        let Some(lower) = level.checked_sub(1) else {
            let node = Node(self.line.anchor.0.plus(self.line.step, start), self.line.anchor.1);
            return match self.memory.find(Reader(8), node) {
                (_, State::Known(value)) => Ok(value),
                (_, State::Open) => Err(Lack::Halt(Halt::Declined)),
                (place, State::Unknown) => Err(Lack::Node(node, place)),
            };
        };
        let key = (level >= LEAST_LEVEL).then_some((self.number, level, start));
        if let Some(&known) = key.and_then(|key| self.values.get(&key)) {
            return Ok(known);
        }
        let (later, earlier) =
            (self.block(lower, start + (1 << lower))?, self.block(lower, start)?);
        let value = self.both(self.tilted(later, 1 << lower)?, earlier)?;
        self.values.extend(key.map(|key| (key, value)));
        Ok(value)
    }

    /// A block's value, as seen from so many places before its start.
    fn tilted(&self, value: A::Value, places: i64) -> Result<A::Value, Lack<N>> {
        if self.line.tilt == 0 {
            return Ok(value);
        }
        let rise =
            self.line.tilt.checked_mul(places).and_then(|rise| self.numbers.score(&rise.into()));
        rise.and_then(|rise| self.numbers.plus(rise, value)).ok_or(Lack::Halt(Halt::Declined))
    }

    fn both(&self, a: A::Value, b: A::Value) -> Result<A::Value, Lack<N>> {
        let both = match self.line.fold {
            Fold::Sum => self.numbers.plus(a, b),
            fold => self.numbers.better(a, b, fold == Fold::Least).map(|(value, _)| value),
        };
        both.ok_or(Lack::Halt(Halt::Declined))
    }
}
