//! One position's value, from those of its options.

use gunbai_game::record::{Entries, Entry, Header, MoveRange, Target};
use gunbai_game::{Budget, Ending, Play, Turn};

use super::bits::Bits;

use super::windows::Windows;
use crate::error::{Cause, Irregularity, Kind};
use crate::stop::Stop;
use crate::value::Winner;
use gunbai_game::store::{Key, Run};
use gunbai_game::store::{OPEN, Reader, Store, WON};

/// A shorter range is quicker to read than its window is to find.
const SHORTEST_WINDOW: u64 = 12;
/// What it costs the budget to read one value of a range that has no window.
const READ_STEPS: u64 = 2;
const MOST_PREFETCHED: usize = 64;
/// The store's readers from 1 to this one serve the options that have no window.
const OPTION_READERS: usize = 7;
/// From this length on, a window is quicker than compiled code that reads every move.
const LONG_RANGE: u64 = 48;
/// The code of an option that wins.
const WINNING: u32 = Winner::Second as u32;

/// How the values of a position's options give its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// The least value that no option has. A move to a position that ends in `win` loses at once,
    /// so it is left out; that keeps every winner right, in sums too.
    Grundy,
    /// The code of the best winner.
    Winner(Play),
}

/// How far the evaluation of a position has come.
#[derive(Clone, Copy)]
pub struct Progress {
    /// The offset of the next record.
    next: usize,
    /// The options' values below 64, as bits.
    small: u64,
    /// Where its larger values start in `Evaluator::large`.
    large: usize,
}

/// Positions that must be solved first, and the line of the move to them.
#[derive(Clone, Copy)]
pub struct Needed<const N: usize> {
    pub run: Run<N>,
    pub line: Option<u32>,
}

/// A bit for each value, all clear between positions.
pub struct Marks(Vec<u64>);

impl Marks {
    /// Makes room for `value`, and for any xor of values up to it.
    #[inline(always)]
    pub fn admit(&mut self, value: usize) {
        if value >= 64 * self.0.len() {
            self.0.resize((value / 64 + 1).next_power_of_two(), 0);
        }
    }
}

pub struct Evaluator<const N: usize> {
    width: usize,
    pub rule: Rule,
    pub store: Store<N>,
    pub windows: Windows<N>,
    /// Option values of every position on the stack.
    large: Vec<u32>,
    pub marks: Marks,
    part_values: Vec<u32>,
    /// Filled when `advance` gives no value.
    pub needed: Vec<Needed<N>>,
    pub first_win: Option<Irregularity>,
    /// Whether a Grundy search gives up at a `win`, as it does at the other endings.
    pub stops_at_win: bool,
    pub has_long_range: bool,
    /// Whether a search for winners takes the options in order, and stops at one that wins.
    pub prunes: bool,
}

impl<const N: usize> Evaluator<N> {
    pub fn new(width: usize, rule: Rule, budget: Budget) -> Self {
        let (windows, large, part_values, needed) = Default::default();
        let (store, marks) = (Store::new(budget), Marks(vec![0]));
        let (first_win, stops_at_win) = (None, false);
        Self {
            width,
            rule,
            store,
            windows,
            large,
            marks,
            part_values,
            needed,
            first_win,
            stops_at_win,
            has_long_range: false,
            prunes: false,
        }
    }

    #[inline(always)]
    pub fn begin(&self) -> Progress {
        Progress { next: 0, small: 0, large: self.large.len() }
    }

    /// Forgets every evaluation under way.
    pub fn abandon(&mut self) {
        self.large.clear();

        self.needed.clear();
    }

    /// The value of `key`, whose offer is `words`; or `None` until `needed` has been solved.
    ///
    /// Single moves come first. They tend to lead to other lines, which are then solved whole
    /// before this one's range is.
    #[inline(always)]
    pub fn advance(
        &mut self,

        key: Key<N>,
        words: &[i64],
        progress: &mut Progress,
    ) -> Result<Option<u32>, Stop> {
        let width = Key::<N>::width(self.width);
        let mut first_range = if progress.next > 0 && !self.prunes { 0 } else { words.len() };
        if progress.next == 0 && self.store.axis().is_none() {
            for (entry, _) in Entries::new(words, width).take(MOST_PREFETCHED) {
                let Entry::Move(target) = entry else { break };
                self.store.prefetch(Key::read(target, width));
            }
        }
        let (mut entries, mut reader) = (Entries::new(&words[progress.next..], width), 0);
        while let Some((entry, header)) = entries.next() {
            let value = match entry {
                Entry::Move(target) => {
                    reader = if reader < OPTION_READERS { reader + 1 } else { 1 };
                    self.option(Reader(reader), Key::read(target, width), header)
                }
                Entry::Range(range) if self.prunes => self.best_of_range(range, header)?,
                Entry::Range(_) => {
                    first_range = first_range.min(progress.next);
                    progress.next = words.len() - entries.rest().len();
                    continue;
                }
                Entry::Sum(parts) => self.sum(parts, header)?,
                Entry::Choose(target) => self.choice(target, header)?,
                Entry::Chance(..) => return Err(Cause::Chance { line: header.line() }.into()),
                Entry::End(ending) => return self.ending(ending, header).map(Some),
            };
            match value {
                WINNING if self.prunes => return Ok(Some(Winner::First as u32)),
                0..64 => progress.small |= 1 << value,
                OPEN.. => return Ok(None),
                _ => self.large.push(value),
            }
            progress.next = words.len() - entries.rest().len();
        }

        self.windows.begin(&self.store);
        let singles_end = self.large.len();
        for (entry, header) in Entries::new(&words[first_range..], width) {
            if let Entry::Range(range) = entry {
                self.range(key, range, header)?;
            }
        }
        if !self.needed.is_empty() {
            self.large.truncate(singles_end);
            return Ok(None);
        }
        let value = match self.rule {
            Rule::Grundy => self.mex(progress),
            Rule::Winner(play) => self.best(progress, play) as u32,
        };
        self.large.truncate(progress.large);
        self.windows.extend(key, value);
        Ok(Some(value))
    }

    #[inline(always)]
    fn option(&mut self, reader: Reader, key: Key<N>, header: Header) -> u32 {
        let value = self.store.get(reader, key);
        if value >= OPEN {
            self.needed.push(Needed { run: Run::of_one(key), line: header.line() });
        }
        value
    }

    #[cold]
    fn ending(&mut self, ending: Ending, header: Header) -> Result<u32, Stop> {
        let irregularity = Irregularity { kind: Kind::Ending(ending), line: header.line() };
        match (self.rule, ending) {
            (Rule::Winner(_), _) => Ok(Winner::from(ending) as u32),
            (Rule::Grundy, Ending::Win) if !self.stops_at_win => {
                self.first_win.get_or_insert(irregularity);
                Ok(WON)
            }
            (Rule::Grundy, _) => Err(Stop::Irregular(irregularity)),
        }
    }

    /// The value of a move to no position, or to several.
    #[inline(never)]
    fn sum(&mut self, parts: &[i64], header: Header) -> Result<u32, Stop> {
        let width = Key::<N>::width(self.width);
        match self.rule {
            Rule::Grundy => Ok(parts.chunks(width).enumerate().fold(0, |sum, (index, part)| {
                let reader = Reader(1 + index % OPTION_READERS);
                add(sum, self.option(reader, Key::read(part, width), header))
            })),
            Rule::Winner(play) if parts.is_empty() => Ok(Winner::without_moves(play) as u32),
            Rule::Winner(_) => Err(Stop::irregular(Kind::Split, header.line())),
        }
    }

    /// The value of a move that would do as well as this choice.
    #[inline(never)]
    fn choice(&mut self, target: Target, header: Header) -> Result<u32, Stop> {
        if self.rule == Rule::Grundy {
            return Err(Stop::irregular(Kind::Choice, header.line()));
        }
        let code = match target {
            Target::End(ending) => Winner::from(ending) as u32,
            Target::Position(next) => self.option(Reader(1), Key::read(next, self.width), header),
        };
        Ok(if code >= OPEN { code } else { Winner::from_code(code).before(Turn::Passes) as u32 })
    }

    #[inline(always)]
    fn range(&mut self, parent: Key<N>, range: MoveRange, header: Header) -> Result<(), Stop> {
        if range.parts == 1 {
            let run = Run::read(&range, 0, self.width);
            if run.count >= SHORTEST_WINDOW && Windows::suits(&run) {
                self.has_long_range |= run.count >= LONG_RANGE;
                if let Err(run) = self.windows.add(run, parent, &mut self.store) {
                    self.needed.push(Needed { run, line: header.line() });
                }
                return Ok(());
            }
        }
        self.read_range(parent, range, header)
    }

    /// The code of a range's best option. It stops at one that wins, or is not known.
    #[inline(never)]
    fn best_of_range(&mut self, range: MoveRange, header: Header) -> Result<u32, Stop> {
        if range.parts == 0 {
            return self.sum(&[], header);
        } else if range.parts > 1 || range.count >= LONG_RANGE {
            return Err(Stop::irregular(Kind::Split, header.line()));
        }
        let (run, mut best) = (Run::read(&range, 0, self.width), Winner::First as u32);
        for index in 0..run.count {
            match self.option(Reader(1), run.skip(index).first, header) {
                code @ (WINNING | OPEN..) => return Ok(code),
                code if code == Winner::Draw as u32 => best = code,
                _ => {}
            }
        }
        Ok(best)
    }

    /// Reads every value of a range: a short one, or one of sums.
    #[inline(never)]
    fn read_range(&mut self, parent: Key<N>, range: MoveRange, header: Header) -> Result<(), Stop> {
        if range.parts == 0 {
            return self.sum(&[], header).map(|value| self.large.push(value));
        }
        if range.parts > 1 && self.rule != Rule::Grundy {
            return Err(Stop::irregular(Kind::Split, header.line()));
        }
        let (start, count) = (self.large.len(), if range.has_step() { range.count } else { 1 });
        self.store.budget.spend(count.saturating_mul(READ_STEPS * range.parts as u64));
        for index in 0..range.parts {
            let run = Run { count, ..Run::read(&range, index, self.width) };
            self.part_values.clear();
            let values = if index == 0 { &mut self.large } else { &mut self.part_values };
            let before = values.len();
            self.store.gather(Reader(1 + index % OPTION_READERS), run, values);
            let known = (values.len() - before) as u64;
            if known < run.count {
                self.needed
                    .push(Needed { run: run.skip(known).towards(parent), line: header.line() });
            }
            for (sum, &value) in self.large[start..].iter_mut().zip(&self.part_values) {
                *sum = add(*sum, value);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn mex(&mut self, progress: &Progress) -> u32 {
        let large = &self.large[progress.large..];
        let marks = &mut self.marks.0[..];
        for &value in large {
            // WON falls outside.
            if let Some(word) = marks.get_mut(value as usize / 64) {
                *word |= 1 << (value % 64);
            }
        }
        marks[0] |= progress.small;

        let mut mex = self.windows.sets().fold(0, |least, set| least.max(set.first_gap()));
        match (self.windows.sets().next(), self.windows.sets().nth(1)) {
            (Some(only), None) => {
                while marks.get(mex / 64).is_some_and(|word| word >> (mex % 64) & 1 == 1) {
                    mex = only.next_gap(mex + 1);
                }
            }
            (None, _) => mex = first_common_gap(mex, marks, std::iter::empty()),
            _ => mex = first_common_gap(mex, marks, self.windows.sets().map(Bits::words)),
        }

        if large.len() > marks.len() {
            marks.fill(0);
        } else {
            marks[0] = 0;
            large.iter().for_each(|&value| marks[(value as usize / 64).min(marks.len() - 1)] = 0);
        }
        self.marks.admit(mex);
        mex as u32
    }

    fn best(&self, progress: &Progress, play: Play) -> Winner {
        let read = self.large[progress.large..].iter().map(|code| 1 << code);
        let windows = self.windows.sets().map(|set| set.words().first().copied().unwrap_or(0));
        let codes = read.chain(windows).fold(progress.small, |codes, more| codes | more);
        let mut best_first = [Winner::Second, Winner::Draw, Winner::First].into_iter();
        let best = best_first.find(|&option| codes >> option as u32 & 1 == 1);
        best.map_or(Winner::without_moves(play), |option| option.before(Turn::Passes))
    }
}

/// The value of a sum. A part that is not known makes it not known; failing that, a part that is
/// won makes it won.
#[inline(always)]
pub fn add(a: u32, b: u32) -> u32 {
    if a.max(b) >= WON { a.max(b) } else { a ^ b }
}

/// The least value that is in no set, given that none is below `from`.
#[inline(always)]
fn first_common_gap<'a>(
    from: usize,
    marks: &'a [u64],
    sets: impl Iterator<Item = &'a [u64]> + Clone,
) -> usize {
    /// Words are merged a cache line at a time.
    const BLOCK: usize = 8;
    if from < 64 && sets.clone().next().is_none() && marks[0] != u64::MAX {
        return marks[0].trailing_ones() as usize;
    }
    let mut start = from / 64;
    loop {
        let mut merged = [0; BLOCK];
        for words in sets.clone().chain([marks]) {
            let words = words.get(start..).unwrap_or_default();
            match words.first_chunk::<BLOCK>() {
                Some(block) => (0..BLOCK).for_each(|at| merged[at] |= block[at]),
                None => merged.iter_mut().zip(words).for_each(|(merged, word)| *merged |= word),
            }
        }
        if let Some(at) = merged.iter().position(|&word| word != u64::MAX) {
            return 64 * (start + at) + merged[at].trailing_ones() as usize;
        }
        start += BLOCK;
    }
}
