//! The tight loop for the commonest long sweep: each position has a few single moves, and one range
//! that runs back along the sweep itself, so that one window slides along behind the positions.
//!
//! Where the game promises that its offers change steadily, only two periods of them are asked for.
//! The rest are extrapolated, and a page of positions is solved from plain arrays.

use gunbai_game::record::Entry;
use gunbai_game::{Game, Limit, Offer, Steady};

use super::window::Window;
use gunbai_game::store::{Key, Run};
use gunbai_game::store::{Reader, Store};

/// What the offers along a run look like.
pub struct SlidingRun<const N: usize> {
    /// The positions that are left.
    run: Run<N>,
    /// For each single move, its targets from those positions.
    singles: Vec<Run<N>>,
    /// For each residue of the period, its first range's length, and how that grows.
    lengths: Vec<(i64, i64)>,
    solved: usize,
    buffers: Buffers,
}

#[derive(Default)]
struct Buffers {
    singles: Vec<Vec<u32>>,
    dropped: Vec<i64>,
    values: Vec<u32>,
}

impl<const N: usize> SlidingRun<N> {
    /// `None` if the start of `run` is not of this kind.
    pub fn plan(run: Run<N>, game: &mut dyn Game, offer: &mut Offer) -> Option<Self> {
        let width = game.width();
        let Steady { period, count } =
            game.steady(&run.first.0[..width], &run.step.0[..width], run.count)?;
        let run = Run { count: count.min(run.count), ..run };
        (period > 0 && run.count >= 4 * period as u64).then_some(())?;
        let sample = |index| {
            let key = run.first.plus(run.step, index as i64);
            offer.clear();
            game.expand(&key.0[..width], offer).ok()?;
            read_offer(offer, key, run.step, width)
        };
        let samples: Vec<(i64, Vec<Key<N>>)> =
            (0..2 * period).map(sample).collect::<Option<_>>()?;
        let targets = samples[0].1.iter().zip(&samples[1].1);
        let singles: Vec<_> = targets
            .map(|(&first, next)| Run { first, step: next.plus(first, -1), ..run })
            .collect();
        let fits = |(index, (_, targets)): (usize, &(i64, Vec<Key<N>>))| {
            singles.iter().map(|single| single.skip(index as u64).first).eq(targets.iter().copied())
        };
        let lengths: Vec<_> =
            (0..period).map(|at| (samples[at].0, samples[at + period].0 - samples[at].0)).collect();
        // Ranges that take turns and drift apart need a window each.
        lengths.iter().all(|&(_, growth)| growth == lengths[0].1).then_some(())?;
        samples.iter().enumerate().all(fits).then_some(Self {
            run,
            singles,
            lengths,
            solved: 0,
            buffers: Buffers::default(),
        })
    }

    /// Solves up to a page of positions, which `window` ends just before, and says how many. It
    /// stops at the first that needs anything unknown, and leaves that to the general search.
    pub fn advance(
        &mut self,
        window: &mut Window<N>,
        store: &mut Store<N>,
    ) -> Result<usize, Limit> {
        let mut count = store.unsolved_in_page(self.run)?;
        let Buffers { singles, dropped, values } = &mut self.buffers;
        singles.resize(self.singles.len(), Vec::new());
        for (reader, (values, &single)) in singles.iter_mut().zip(&self.singles).enumerate() {
            values.clear();
            store.gather(Reader(1 + reader % 7), Run { count: count as u64, ..single }, values);
            count = values.len();
        }

        // How many values must have left the window by each position. It cannot take any back.
        let period = self.lengths.len();
        dropped.resize(count, 0);
        for offset in 0..period.min(count) {
            let (length, growth) = self.lengths[(self.solved + offset) % period];
            let mut next = window.len() + offset as i64
                - length
                - growth * ((self.solved + offset) / period) as i64;
            for slot in dropped[offset..].iter_mut().step_by(period) {
                (*slot, next) = (next, next + period as i64 - growth);
            }
        }
        // It nearly always rises throughout, and a test of that needs no branches.
        let falls = |(last, next): (&i64, &i64)| next < last;
        let steps = || dropped.iter().zip(dropped.iter().skip(1));
        let rising = match dropped.first() {
            Some(..0) => 0,
            _ if !steps().fold(false, |any, step| any | falls(step)) => count,
            _ => 1 + steps().take_while(|&step| !falls(step)).count(),
        };

        let values = window.solve_next(&dropped[..rising], singles, store, values);
        store.fill(self.run, values);
        self.solved += values.len();
        self.run = self.run.skip(values.len() as u64);
        self.singles.iter_mut().for_each(|single| *single = single.skip(values.len() as u64));
        Ok(values.len())
    }
}

/// The length of the range, and the targets of the single moves.
fn read_offer<const N: usize>(
    offer: &Offer,
    key: Key<N>,
    step: Key<N>,
    width: usize,
) -> Option<(i64, Vec<Key<N>>)> {
    let (mut length, mut singles) = (None, Vec::new());
    for (entry, _) in offer.entries() {
        match entry {
            Entry::Move(target) => singles.push(Key::read(target, width)),
            Entry::Range(range) if range.parts == 1 && length.is_none() => {
                let Run { first, step: along, count } = Run::read(&range, 0, width);
                let runs_back = first.plus(step, 1) == key && along.plus(step, 1) == Key::ZERO;
                let runs_up = along == step && first.plus(step, count as i64) == key;
                length = Some((runs_back || runs_up).then_some(count as i64)?);
            }
            _ => return None,
        }
    }
    Some((length?, singles))
}
