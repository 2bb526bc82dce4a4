//! The sum or the best of a long range of options, in logarithmic time. Aligned blocks of each line are
//! remembered, as in a segment tree, so nothing is subtracted and the order of play is free. Residues can be
//! subtracted without loss, so a range that touches the earlier ones takes constant time, by running sums.

use gunbai_game::MAX_WIDTH;
use gunbai_game::kernel::{Arithmetic, Reason};

use super::blocks::{Line, Range, Track};
use super::machine::{Machine, Stop};
use super::numbers::{Numbers, OPEN, Words};
use crate::runtime::Context;

/// A block is made of 2 to this power of smaller ones.
const FAN_BITS: u32 = 3;
/// A range takes about as long by blocks as so many running sums do.
const MISS_CREDIT: i64 = 256;

/// What a range adds to the count of roundings of pairs of doubles: its additions on one path, squared.
const ROUNDINGS: f64 = 1e5;

/// The value of the machine's range, and how many of its options are the position itself. In a sum, those
/// count only with their scores. `None` at a stop, or if a number does not fit.
#[inline(always)]
pub fn fold(machine: &mut Machine) -> Option<(Words, i64)> {
    let Range { node, count, is_sum, sign, score, slope, denominator, own, .. } = machine.range;
    let (numbers, is_sum) = (Numbers(machine.job.arithmetic), is_sum != 0);
    let (first_score, last_score) =
        (i128::from(score), i128::from(score) + i128::from(slope) * i128::from(count - 1));
    if machine.job.arithmetic == Arithmetic::DoubleDouble {
        machine.largest = machine.largest.max(first_score.abs().max(last_score.abs()) as f64);
        machine.roundings += ROUNDINGS;
    }
    if !is_sum && count > 1 && matches!(numbers.0, Arithmetic::Residue(_)) {
        machine.halt(Stop::Declined(Reason::Decisions), None);
        return None;
    }
    let signed = |value| if sign < 0 { numbers.negated(value) } else { value };
    let length = if node < 0 { 0 } else { machine.node(node as usize).bounds.len() };
    let (values, repeats) = match machine.range.step[..length].iter().position(|&step| step != 0) {
        None => match only_value(machine, length)? {
            None => (Numbers::ZERO, count),
            Some(value) if is_sum => (signed(numbers.times(value, numbers.int(count.into())?)?), 0),
            Some(value) => {
                (numbers.plus(signed(value), numbers.int((last_score - first_score).max(0))?)?, 0)
            }
        },
        Some(axis) => {
            let (run, first) = Run::find(machine, length, axis)?;
            // A range that holds the position itself does so at one end, or else lies on a cycle.
            let mut is_own = |at| own != 0 && run.cell(machine, at).addr() == own;
            let low = first + i64::from(is_own(first));
            let high = first + count - i64::from(first + count > low && is_own(first + count - 1));
            let values = run.fold(machine, low, high)?;
            (if is_sum { signed(values) } else { values }, count - (high - low))
        }
    };
    let scores = match is_sum {
        _ if score == 0 && slope == 0 => return Some((values, repeats)),
        true => (first_score + last_score).checked_mul(count.into())? / 2,
        false => first_score,
    };
    Some((numbers.plus(values, numbers.fraction(scores, denominator)?)?, repeats))
}

/// Of a range whose options all lead to one place, unless that is the position itself.
#[inline(never)]
fn only_value(machine: &mut Machine, length: usize) -> Option<Option<Words>> {
    let Range { node, ending, own, first, scorer, scorer_sign, .. } = machine.range;
    let Ok(node) = usize::try_from(node) else {
        return Numbers(machine.job.arithmetic).int(ending.into()).map(Some);
    };
    if own != 0
        && machine.cell(node, &first[..length]).is_some_and(|cell| cell.as_ptr().addr() == own)
    {
        return Some(None);
    }
    solved(machine, node, &first[..length], (scorer != 0).then_some((scorer, scorer_sign)))
        .map(Some)
}

#[expect(unsafe_code)]
#[inline(always)]
fn solved(
    machine: &mut Machine,
    node: usize,
    args: &[i64],
    scorer: Option<(usize, i64)>,
) -> Option<Words> {
    let (numbers, mut score) = (Numbers(machine.job.arithmetic), None);
    if let Some((function, sign)) = scorer {
        let context = std::ptr::with_exposed_provenance_mut::<Context>(machine.range.context);
        // SAFETY: the function is one of the running code's, which gave its own context with it. It reads only `args`.
        let (int, has_failed) = unsafe {
            let function = std::mem::transmute::<
                usize,
                extern "C" fn(*mut Context, *const i64) -> i64,
            >(function);
            (function(context, args.as_ptr()), (*context).failed != 0)
        };
        if has_failed {
            machine.halt(Stop::Fault, None);
            return None;
        }
        machine.largest = machine.largest.max((int as f64).abs());
        score = Some(numbers.int(i128::from(sign) * i128::from(int))?);
    }
    let Some(value) = machine.value(node, args) else {
        machine.halt(Stop::Declined(Reason::LargeCycle), None);
        return None;
    };
    score.map_or(Some(value), |score| numbers.plus(value, score))
}

/// A line, as its positions are read.
#[derive(Clone, Copy)]
struct Run {
    track: usize,
    /// In a box, the address of the cell at 0 and the stride. The first may lie outside the box.
    cells: Option<(*mut u8, isize)>,
}

impl Run {
    /// The line of the machine's range, and where the range starts on it. Its first position is in bounds.
    #[inline(always)]
    fn find(machine: &mut Machine, length: usize, axis: usize) -> Option<(Self, i64)> {
        let Machine { range, blocks, nodes, .. } = machine;
        let (first, step, node) =
            (&range.first[..length], &range.step[..length], range.node as usize);
        let start = if step[axis] == 1 {
            first[axis]
        } else {
            first[axis].checked_div_euclid(step[axis])?
        };
        (start.unsigned_abs().max(range.count as u64) < 1 << 61).then_some(())?;
        let word = |at: usize, steps: i64| first[at].wrapping_add(step[at].wrapping_mul(steps));
        let own = nodes[node].as_ref()?;
        if !(0..length).all(|at| own.bounds[at].holds(word(at, range.count - 1))) {
            machine.halt(Stop::Outside, None);
            return None;
        }
        let greatest = (range.is_sum == 0).then_some((range.sign, range.slope));
        let scorer = (range.scorer != 0).then_some((range.scorer, range.scorer_sign));
        let is_same = |Track { line, .. }: &Track| {
            (line.node, line.greatest, line.scorer) == (node, greatest, scorer)
                && (0..length)
                    .all(|at| (line.origin[at], line.step[at]) == (word(at, -start), step[at]))
        };
        if !blocks.tracks.get(blocks.last).is_some_and(is_same) {
            blocks.turn_to(Line {
                node,
                origin: (0..length).map(|at| word(at, -start)).collect(),
                step: step.into(),
                greatest,
                scorer,
            });
        }
        let cells =
            own.kept.as_ref().filter(|kept| kept.layout.is_plain_box() && scorer.is_none()).map(
                |kept| {
                    let strides = kept
                        .layout
                        .fields
                        .iter()
                        .map(|field| step[field.argument].wrapping_mul(field.scale as i64));
                    let stride = strides.fold(0, i64::wrapping_add) as isize;
                    (
                        kept.base
                            .wrapping_add(kept.layout.offset(first))
                            .wrapping_offset(stride.wrapping_mul(-start as isize)),
                        stride,
                    )
                },
            );
        Some((Self { track: blocks.last, cells }, start))
    }

    #[inline(always)]
    fn position<T>(
        self,
        machine: &mut Machine,
        at: i64,
        read: impl FnOnce(&mut Machine, usize, &[i64]) -> T,
    ) -> T {
        let (Line { node, origin, step, .. }, mut args) =
            (&machine.blocks.tracks[self.track].line, [0; MAX_WIDTH]);
        for (arg, (origin, step)) in args.iter_mut().zip(origin.iter().zip(step)) {
            *arg = origin.wrapping_add(step.wrapping_mul(at));
        }
        let (node, length) = (*node, origin.len());
        read(machine, node, &args[..length])
    }

    /// Null if a hash table has no room for it.
    #[inline(always)]
    fn cell(self, machine: &mut Machine, at: i64) -> *mut u8 {
        match self.cells {
            Some((origin, stride)) => origin.wrapping_offset(stride.wrapping_mul(at as isize)),
            None => self.hashed_cell(machine, at),
        }
    }

    #[inline(never)]
    fn hashed_cell(self, machine: &mut Machine, at: i64) -> *mut u8 {
        self.position(machine, at, |machine, node, args| {
            machine.cell(node, args).map_or(std::ptr::null_mut(), <[u8]>::as_mut_ptr)
        })
    }

    /// The cell of a position in a box, once that has its value.
    #[expect(unsafe_code)]
    #[inline(always)]
    fn solved_cell<'a>(self, machine: &mut Machine, at: i64) -> Option<&'a [u8]> {
        let (format, cell) = (machine.assumed.format, self.cell(machine, at));
        // SAFETY: the position lies between the ends of a range, and both of those were within the box.
        // The cell is read before any more code runs.
        let bytes = || unsafe { std::slice::from_raw_parts(cell, format.bytes) };
        if format.raw(bytes())[0] == 0 {
            self.fill(machine, at, cell);
        }
        if format.raw(bytes())[0] <= OPEN {
            machine.halt(Stop::Declined(Reason::LargeCycle), None);
            return None;
        }
        Some(bytes())
    }

    #[inline(always)]
    fn value(self, machine: &mut Machine, at: i64) -> Option<Words> {
        match self.cells {
            Some(_) => machine.assumed.format.read(self.solved_cell(machine, at)?),
            None => self.solve(machine, at),
        }
    }

    /// The same for a residue, whose one word stays in a register.
    #[inline(always)]
    fn residue(self, machine: &mut Machine, at: i64) -> Option<u64> {
        let format = machine.assumed.format;
        Some(match self.cells {
            Some(_) => format.raw(self.solved_cell(machine, at)?)[0] - format.bias(),
            None => self.solve(machine, at)?[0],
        })
    }

    #[inline(never)]
    fn fill(self, machine: &mut Machine, at: i64, cell: *mut u8) {
        self.position(machine, at, |machine, node, args| machine.fill(node, cell, args));
    }

    #[inline(never)]
    fn solve(self, machine: &mut Machine, at: i64) -> Option<Words> {
        let scorer = machine.blocks.tracks[self.track].line.scorer;
        self.position(machine, at, |machine, node, args| solved(machine, node, args, scorer))
    }

    /// Of the positions from `low` up to, and without, `high`.
    #[inline(always)]
    fn fold(self, machine: &mut Machine, low: i64, high: i64) -> Option<Words> {
        let (Arithmetic::Residue(prime), None) =
            (machine.job.arithmetic, machine.blocks.tracks[self.track].line.greatest)
        else {
            return self.by_blocks(machine, low, high, u32::MAX);
        };
        Some([self.by_running_sums(machine, low, high, prime)?, 0])
    }

    #[inline(always)]
    fn by_running_sums(
        self,
        machine: &mut Machine,
        low: i64,
        high: i64,
        prime: u64,
    ) -> Option<u64> {
        let plus = |a: u64, b: u64| (a + b).min((a + b).wrapping_sub(prime));
        let ends = |machine: &Machine| {
            let track = &machine.blocks.tracks[self.track];
            (track.low, track.low + track.sums.len() as i64 - 1)
        };
        let (mut has_far_end, mut is_solved) = (false, false);
        // Solving a position may move the running sums, so each step looks at them afresh.
        loop {
            let (start, end) = ends(machine);
            let is_apart = end < start || high < start || low > end;
            if is_apart && high > low && !std::mem::replace(&mut has_far_end, true) {
                // The ranges that this leads to often close the gap.
                self.residue(machine, high - 1)?;
            } else if is_apart {
                let [sum, _] = self.by_blocks(machine, low, high, u32::MAX)?;
                let (start, end) = ends(machine);
                let track = &mut machine.blocks.tracks[self.track];
                // Starting afresh takes time for the new sums and wastes the old, so the misses must pay for both.
                track.credit += MISS_CREDIT;
                if std::mem::replace(&mut is_solved, true)
                    || track.credit < high - low + (end - start)
                {
                    return Some(sum);
                }
                track.credit = 0;
                track.sums.clear();
                track.sums.push_back(0);
                track.low = high;
            } else if low < start || high > end {
                let at = if high > end { end } else { start - 1 };
                let (value, is_unmoved) =
                    (self.residue(machine, at)?, ends(machine) == (start, end));
                let track = &mut machine.blocks.tracks[self.track];
                if is_unmoved && at == end {
                    track.sums.push_back(plus(track.sums[track.sums.len() - 1], value));
                } else if is_unmoved {
                    track.sums.push_front(plus(track.sums[0], prime - value));
                    track.low = at;
                }
            } else {
                let sums = &machine.blocks.tracks[self.track].sums;
                return Some(plus(
                    sums[(high - start) as usize],
                    prime - sums[(low - start) as usize],
                ));
            }
        }
    }

    /// The same, from blocks whose length has a log below `limit`. The far end comes first, since the other
    /// positions mostly lead there.
    fn by_blocks(
        self,
        machine: &mut Machine,
        low: i64,
        mut high: i64,
        limit: u32,
    ) -> Option<Words> {
        let (numbers, greatest) =
            (Numbers(machine.job.arithmetic), machine.blocks.tracks[self.track].line.greatest);
        let mut all = None;
        while high > low {
            let bits = high.trailing_zeros().min(high.abs_diff(low).ilog2()).min(limit - 1);
            let bits = bits - bits % FAN_BITS;
            high -= 1 << bits;
            let mut value = match (bits, greatest) {
                (0, Some((..0, _))) => numbers.negated(self.value(machine, high)?),
                (0, _) => self.value(machine, high)?,
                _ => self.block(machine, high, bits)?,
            };
            if let Some((_, slope)) = greatest.filter(|&(_, slope)| slope != 0) {
                value = numbers
                    .plus(value, numbers.int(i128::from(slope) * i128::from(high - low))?)?;
            }
            all = Some(match (all, greatest) {
                (None, _) => value,
                (Some(all), None) => numbers.plus(all, value)?,
                (Some(all), Some(_)) => numbers.greater(all, value)?,
            });
        }
        Some(all.unwrap_or(Numbers::ZERO))
    }

    #[inline(always)]
    fn block(self, machine: &mut Machine, start: i64, bits: u32) -> Option<Words> {
        let key = (self.track as u32, bits, start);
        if let Some(&known) = machine.blocks.folded.get(&key) {
            return Some(known);
        }
        let value = self.by_blocks(machine, start, start + (1 << bits), bits)?;
        machine.blocks.folded.insert(key, value);
        Some(value)
    }
}
