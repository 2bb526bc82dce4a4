//! The windows of each line that ranges of moves lie on: rows, columns, diagonals, any direction.

use hashbrown::HashMap;

use super::bits::Bits;
use super::window::{Line, Window};
use gunbai_game::store::Store;
use gunbai_game::store::{Key, Run};

/// Idle windows are dropped once all together take this much, plus an eighth of the store.
const KEPT_BYTES: usize = 4 << 20;
/// Keeps every sum and difference of places on a line within an `i64`.
const FARTHEST: u64 = 1 << 60;
/// A line has up to this many windows for ranges that take turns, such as a long one at even
/// positions and a short one at odd. Ranges of one position get further ones.
const RIVALS: u32 = 12;
/// A window that so many positions in a row have not used is free for any range.
const IDLE_ROUNDS: u64 = 4 * RIVALS as u64;
/// However long two ranges are, they share a window only if their ends are this close.
const NEAREST_MISS: u64 = 256;
/// What it costs to find a window that was not the one expected.
const FIND_STEPS: u64 = 100;
/// The store's readers from here on belong to windows, two to each.
const FIRST_READER: usize = 8;

struct Entry<const N: usize> {
    window: Window<N>,
    /// The step as the game gives it, which the window's own may oppose.
    given_step: Key<N>,
    /// An integer that the step changes, and so tells the place on the line.
    axis: usize,
    is_reversed: bool,
    last_round: u64,
    /// The window that the next position used in its place, last time.
    successor: usize,
}

impl<const N: usize> Entry<N> {
    /// On the window's own line, of a range that starts at `place` on the game's.
    #[inline(always)]
    fn ends(&self, place: i64, count: u64) -> (i64, i64) {
        let low = if self.is_reversed { 1 - count as i64 - place } else { place };
        (low, low + count as i64)
    }

    #[inline(always)]
    fn distance(&self, place: i64, count: u64) -> u64 {
        let (low, high) = self.ends(place, count);
        self.window.distance(low, high)
    }

    #[inline(always)]
    fn is_near(&self, place: i64, count: u64) -> bool {
        self.distance(place, count) <= 4 + (count / 8).min(NEAREST_MISS)
    }
}

#[derive(Default)]
pub struct Windows<const N: usize> {
    entries: Vec<Entry<N>>,
    /// The second key numbers the windows of one line.
    by_line: HashMap<(Line<N>, u32), usize>,
    /// The window of each range of the current position and, past `used`, of the previous one.
    current: Vec<usize>,
    used: usize,
    round: u64,
    audited_round: u64,
    audit_at: usize,
}

impl<const N: usize> Windows<N> {
    /// Starts on another position.
    #[inline(always)]
    pub fn begin(&mut self, store: &Store<N>) {
        (self.round, self.used) = (self.round + 1, 0);
        if self.entries.len() >= self.audit_at {
            self.audit(KEPT_BYTES + store.bytes() / 8);
        }
    }

    /// Whether a window can take `run`.
    #[inline(always)]
    pub fn suits(run: &Run<N>) -> bool {
        let largest = run.first.0.iter().fold(run.count, |bits, word| bits | word.unsigned_abs());
        largest < FARTHEST && run.step != Key::ZERO
    }

    /// Adds the values of `run`, a range of moves from `parent`, to the current position's. Fails
    /// with a run that holds those that are not known.
    #[inline(always)]
    pub fn add(&mut self, run: Run<N>, parent: Key<N>, store: &mut Store<N>) -> Result<(), Run<N>> {
        let fits = |index: usize| {
            let entry = self.entries.get(index)?;
            let (line, place) = locate(&run, entry.axis);
            let fits = entry.given_step == run.step && entry.window.line.anchor == line.anchor;
            (fits && entry.last_round != self.round && entry.is_near(place, run.count))
                .then_some((index, place))
        };
        // Sweeps follow one another, so windows mostly come in the same order as last time.
        let previous = self.current.get(self.used).copied();
        let guess = previous.and_then(|previous| fits(self.entries[previous].successor));
        let (index, place) = guess.unwrap_or_else(|| {
            let (index, place) = self.find(run, parent);
            let distance = self.entries[index].distance(place, run.count);
            store.budget.spend(FIND_STEPS + distance.min(run.count));
            (index, place)
        });
        match previous {
            Some(previous) => {
                (self.entries[previous].successor, self.current[self.used]) = (index, index)
            }
            None => self.current.push(index),
        }
        let entry = &mut self.entries[index];
        entry.last_round = self.round;
        let reader = FIRST_READER + 2 * (self.used % 4);
        self.used += 1;
        let (low, high) = entry.ends(place, run.count);
        entry.window.cover(low, high, store, reader)
    }

    /// The sets of the current position's ranges.
    #[inline(always)]
    pub fn sets(&self) -> impl Iterator<Item = &Bits> + Clone {
        self.current[..self.used].iter().map(|&index| &self.entries[index].window.bits)
    }

    /// Gives the current position's value to each window that ends just before it. That is the
    /// value which the window will want next, and its bits are in the cache now.
    #[inline(always)]
    pub fn extend(&mut self, key: Key<N>, value: u32) {
        for &index in &self.current[..self.used] {
            let window = &mut self.entries[index].window;
            if window.next() == key {
                window.push(value);
            }
        }
    }

    /// The last position's only window, if `run` goes on from its end.
    #[inline(always)]
    pub fn leading_to(&mut self, run: &Run<N>) -> Option<&mut Window<N>> {
        let &[index] = self.current.get(..self.used)? else { return None };
        let window = &mut self.entries[index].window;
        (window.line.step == run.step && window.next() == run.first).then_some(window)
    }

    #[inline(never)]
    fn find(&mut self, run: Run<N>, parent: Key<N>) -> (usize, i64) {
        let axis = run.step.0.iter().position(|&step| step != 0).expect("the step is not zero");
        let (line, place) = locate(&run, axis);
        let mut nearest: Option<(u64, usize)> = None;
        // The ranges so far have taken at most `used` windows, so a long search is spared.
        for number in (0..RIVALS).chain(RIVALS + self.used as u32..) {
            if let Some((_, index)) = nearest.filter(|_| number >= RIVALS) {
                return (index, place);
            }
            let index = *self.by_line.entry((line, number)).or_insert(self.entries.len());
            if index == self.entries.len() {
                let step = run.towards(parent).step;
                let (window, is_reversed) = (Window::new(Line { step, ..line }), step != run.step);
                self.entries.push(Entry {
                    window,
                    given_step: run.step,
                    axis,
                    is_reversed,
                    last_round: 0,
                    successor: index,
                });
            }
            let entry = &self.entries[index];
            if entry.last_round == self.round {
                continue;
            }
            if number >= RIVALS || entry.is_near(place, run.count) {
                return (index, place);
            }
            // Otherwise two ranges could pull one window to and fro, beside another that lies idle.
            let is_idle = entry.last_round + IDLE_ROUNDS < self.round;
            let distance = if is_idle { 0 } else { entry.distance(place, run.count) };
            nearest = nearest.into_iter().chain([(distance, index)]).min();
        }
        unreachable!("a new window is always free")
    }

    /// If the windows take over `allowance`, drops those not used since the last audit.
    #[cold]
    fn audit(&mut self, allowance: usize) {
        if self.entries.iter().map(|entry| entry.window.bytes()).sum::<usize>() > allowance {
            let mut old: Vec<_> = self.entries.drain(..).map(Some).collect();
            self.by_line.retain(|_, index| {
                let kept =
                    old[*index].take().filter(|entry| entry.last_round >= self.audited_round);
                *index = self.entries.len();
                self.entries.extend(kept);
                *index < self.entries.len()
            });
            self.current.clear();
        }
        self.audited_round = self.round;
        self.audit_at = self.entries.len() * 5 / 4 + 8;
    }
}

/// The line of `run`, and the place of its first position there, if its step changes `axis`.
#[inline(always)]
fn locate<const N: usize>(run: &Run<N>, axis: usize) -> (Line<N>, i64) {
    let place = match (run.first.0[axis % N], run.step.0[axis % N]) {
        (first, step @ -1..=1) => first * step,
        (first, step) => first.div_euclid(step),
    };
    (Line { anchor: run.first.plus(run.step, -place), step: run.step }, place)
}
