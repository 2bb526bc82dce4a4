//! The order in which positions are solved.

use gunbai_game::{Budget, Game, Offer};
use hashbrown::HashMap;

use super::evaluate::{Evaluator, Needed, Progress, Rule};
use super::sliding::SlidingRun;
use crate::error::{Irregularity, Kind};
use crate::stop::Stop;
use gunbai_game::store::{Key, Run};
use gunbai_game::store::{OPEN, Reader, UNKNOWN};

/// Past this many saved words, a wide offer is made again instead of being kept. A game that is
/// both deep and wide would otherwise take memory for every move.
const SAVED_WORDS: usize = 1 << 21;
const WIDE_WORDS: usize = 32;
const SHORTEST_SLIDE: u64 = 16;
/// What a position costs in the tight loop, where the rules do not run and so spend nothing.
const SLIDE_STEPS: u64 = 10;
/// And what it costs to pass one that is known.
const KNOWN_STEPS: u64 = 3;
const LONGEST_PAUSE: u64 = 1024;
/// Of a line of play that leads to an irregularity, one position in this many is remembered.
const REMEMBERED_EVERY: usize = 64;
const OWN_READER: Reader = Reader(0);

/// A position that waits for others.
struct Frame<const N: usize> {
    key: Key<N>,
    progress: Progress,
    /// Where its offer starts in `saved`; `None` if that was not kept.
    offer: Option<usize>,
    /// It can go on when only this many runs are pending.
    pending: usize,
}

pub struct Search<const N: usize> {
    width: usize,
    pub evaluator: Evaluator<N>,
    offer: Offer,
    frames: Vec<Frame<N>>,
    saved: Vec<i64>,
    pending: Vec<Needed<N>>,
    states: u64,
    /// The work so far, and how much there may be, in positions with few moves.
    work: u64,
    pub allowed: u64,
    /// The count of states at which to try the sliding window again.
    slide_from: u64,
    slide_pause: u64,
    /// Positions whose search was given up, and why. A later search that reaches one would meet the
    /// same irregularity first, and so can stop there.
    irregular: HashMap<Key<N>, Irregularity>,
    /// The position on the stack that a cycle has led back to.
    cycle_entry: Option<Key<N>>,
    budget: Budget,
}

impl<const N: usize> Search<N> {
    pub fn new(width: usize, rule: Rule, budget: Budget) -> Self {
        let (evaluator, offer) = (Evaluator::new(width, rule, budget.clone()), Offer::new(width));
        let (frames, saved, pending) = Default::default();
        Self {
            width,
            evaluator,
            offer,
            frames,
            saved,
            pending,
            states: 0,
            work: 0,
            allowed: u64::MAX,
            slide_from: 0,
            slide_pause: 0,
            irregular: HashMap::new(),
            cycle_entry: None,
            budget,
        }
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        (self.budget, self.evaluator.store.budget) = (budget.clone(), budget.clone());
    }

    pub fn forget_values(&mut self) {
        let irregular = std::mem::take(&mut self.irregular);
        *self =
            Self { irregular, ..Self::new(self.width, self.evaluator.rule, self.budget.clone()) };
    }

    pub fn look_up(&mut self, position: &[i64]) -> Option<u32> {
        let value = self.evaluator.store.get(OWN_READER, Key::read(position, self.width));
        (value != UNKNOWN).then_some(value)
    }

    pub fn solve(&mut self, game: &mut dyn Game, position: &[i64]) -> Result<u32, Stop> {
        if let Some(known) = self.look_up(position) {
            return Ok(known);
        }
        let key = Key::read(position, self.width);
        self.pending.push(Needed { run: Run::of_one(key), line: None });
        match self.run(game) {
            Ok(()) => Ok(self.evaluator.store.get(OWN_READER, key)),
            Err(stop) => Err(self.unwind(game, stop)),
        }
    }

    fn run(&mut self, game: &mut dyn Game) -> Result<(), Stop> {
        loop {
            if self.pending.len() > self.frames.last().map_or(0, |frame| frame.pending) {
                let needed = self.pending.pop().expect("a run is pending");
                self.sweep(game, needed)?;
            } else if self.frames.is_empty() {
                return Ok(());
            } else {
                self.resume(game)?;
            }
        }
    }

    /// Solves a run of positions in order, until one has to wait. Most are solved here, without
    /// touching the stack.
    fn sweep(
        &mut self,
        game: &mut dyn Game,
        Needed { mut run, line }: Needed<N>,
    ) -> Result<(), Stop> {
        if run.step == Key::ZERO {
            run.count = 1;
        }
        while run.count > 0 {
            let key = run.first;
            run = run.skip(1);
            match self.evaluator.store.get(OWN_READER, key) {
                UNKNOWN if self.irregular.is_empty() => {}
                UNKNOWN => self.refuse_if_irregular(key)?,
                OPEN => {
                    self.cycle_entry = Some(key);
                    return Err(Stop::irregular(Kind::Cycle, line));
                }
                _ => {
                    self.budget.spend(KNOWN_STEPS);
                    continue;
                }
            }
            self.work += 1 + self.offer.words().len() as u64 / WIDE_WORDS as u64;
            if self.work > self.allowed {
                return Err(Stop::Large);
            }
            self.states += 1;
            self.budget.hold_states(self.states)?;
            let mut progress = self.evaluator.begin();
            let outcome = self
                .expand(game, key)
                .and_then(|()| self.evaluator.advance(key, self.offer.words(), &mut progress));
            if let Ok(Some(value)) = outcome {
                self.evaluator.store.set(OWN_READER, key, value)?;
                if run.count >= SHORTEST_SLIDE && self.states >= self.slide_from {
                    run = run.skip(self.slide(game, run)?);
                }
                continue;
            }
            if run.count > 0 {
                self.pending.push(Needed { run, line });
            }
            // A position that failed goes on the stack too, where the line of play is read.
            self.suspend(key, progress)?;
            return outcome.map(drop);
        }
        Ok(())
    }

    #[inline(never)]
    fn refuse_if_irregular(&self, key: Key<N>) -> Result<(), Stop> {
        self.irregular.get(&key).map_or(Ok(()), |&reason| Err(Stop::Irregular(reason)))
    }

    /// Tries the tight loop on the start of `run`, and says how many positions it solved.
    #[inline(never)]
    fn slide(&mut self, game: &mut dyn Game, run: Run<N>) -> Result<u64, Stop> {
        let Evaluator { windows, store, rule, marks, .. } = &mut self.evaluator;
        let before = self.states;
        if let Some(window) = windows.leading_to(&run).filter(|_| *rule == Rule::Grundy)
            && let Some(mut sliding) = SlidingRun::plan(run, game, &mut self.offer)
        {
            while let solved @ 1.. = sliding.advance(window, store)? {
                self.states += solved as u64;
                marks.admit(window.bits.capacity());
                self.budget.spend(SLIDE_STEPS * solved as u64);
                self.budget.hold_states(self.states)?;
            }
        }
        // Where it does not pay, it is tried less and less often.
        let solved = self.states - before;
        self.slide_pause =
            if solved < SHORTEST_SLIDE { (2 * self.slide_pause + 8).min(LONGEST_PAUSE) } else { 0 };
        self.slide_from = self.states + self.slide_pause;
        Ok(solved)
    }

    #[inline(always)]
    fn expand(&mut self, game: &mut dyn Game, key: Key<N>) -> Result<(), Stop> {
        self.offer.clear();
        Ok(game.expand(&key.0[..Key::<N>::width(self.width)], &mut self.offer)?)
    }

    fn suspend(&mut self, key: Key<N>, progress: Progress) -> Result<(), Stop> {
        let words = self.offer.words();
        let is_kept = words.len() <= WIDE_WORDS || self.saved.len() < SAVED_WORDS;
        let offer = is_kept.then_some(self.saved.len());
        self.saved.extend_from_slice(if is_kept { words } else { &[] });
        self.frames.push(Frame { key, progress, offer, pending: self.pending.len() });
        self.take_needed();
        Ok(self.evaluator.store.set(OWN_READER, key, OPEN)?)
    }

    fn resume(&mut self, game: &mut dyn Game) -> Result<(), Stop> {
        self.budget.check()?;
        let top = self.frames.len() - 1;
        let Frame { key, mut progress, offer, .. } = self.frames[top];
        let start = offer.unwrap_or(self.saved.len());
        if offer.is_none() {
            // Kept from now on, so that no offer is made more than twice.
            self.expand(game, key)?;
            self.saved.extend_from_slice(self.offer.words());
        }
        match self.evaluator.advance(key, &self.saved[start..], &mut progress)? {
            Some(value) => {
                self.evaluator.store.set(OWN_READER, key, value)?;
                self.saved.truncate(start);
                self.frames.pop();
            }
            None => {
                (self.frames[top].progress, self.frames[top].offer) = (progress, Some(start));
                self.take_needed();
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn take_needed(&mut self) {
        while let Some(needed) = self.evaluator.needed.pop() {
            self.pending.push(needed);
        }
    }

    /// Empties the stack, and leaves what was solved for later questions.
    #[cold]
    fn unwind(&mut self, game: &dyn Game, stop: Stop) -> Stop {
        let stop = stop.reached_by(&self.frames, |frame| game.describe(&frame.key.0[..self.width]));
        // A search that started on the cycle would close it by another move, so those are left out.
        let entry = self.cycle_entry.take();
        let keys = self.frames.iter().map(|frame| frame.key).take_while(|&key| Some(key) != entry);
        match stop {
            Stop::Irregular(reason) => {
                self.irregular.extend(keys.step_by(REMEMBERED_EVERY).map(|key| (key, reason)));
            }
            // A window may hold a value that the store then had no room for.
            Stop::Failed(_) | Stop::Large => self.evaluator.windows = Default::default(),
        }
        for frame in std::mem::take(&mut self.frames) {
            self.states -= 1;
            // It has a place already, unless making one is what failed.
            let _ = self.evaluator.store.set(OWN_READER, frame.key, UNKNOWN);
        }
        (self.saved, self.pending) = Default::default();
        self.evaluator.abandon();
        stop
    }
}
