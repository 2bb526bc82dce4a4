//! The order in which positions are solved, and what each of their options is worth.

use gunbai_game::amount::Amount;
use gunbai_game::kernel::{Arithmetic, Halt, Job, Number, Reason};
use gunbai_game::record::{Entry, Kind, MoveRange, ScoreLine, Target};
use gunbai_game::store::{OPEN, Reader, UNKNOWN};
use gunbai_game::{Budget, Ending, Error, Game, Limit, MAX_WIDTH, Offer, Play, Turn};

use super::Expectimax;
use super::accumulator::{Accumulator, Ball, Edge};
use super::numbers::{Numbers, numbers};
use super::real::Real;

/// A search of a game whose positions never run out only goes deeper, and parts of its graph must answer.
const DEEPEST: usize = 1 << 18;
/// Reading a range takes time for each option, so a game of longer ones would take hours to fill the memory.
const LONGEST_RANGE: u64 = 1 << 12;
/// Doubles add integers up to this size exactly.
const LARGEST_INTEGER: f64 = (1u64 << 50) as f64;
/// In positions.
const BETWEEN_CLOCKS: usize = 1 << 12;
/// Values are kept in blocks, since an array that doubled would need three times its memory to move.
const BLOCK: usize = 1 << 18;
/// So many options of a position each keep their own page of the store.
const READERS: usize = 15;

/// Why the search stops.
enum Stop {
    Declined(Reason),
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// A position that is being solved.
struct Frame<R> {
    accumulator: Accumulator<R>,
    is_second: bool,
    /// It is solved when only this many edges are waiting.
    waiting: usize,
}

pub struct Search<R> {
    job: Job,
    width: usize,
    /// For the starting player and, where the players are apart, for the other.
    numbers: [Box<dyn Numbers>; 2],
    values: Vec<Vec<Ball<R>>>,
    solved: usize,
    frames: Vec<Frame<R>>,
    /// The position of each frame, end to end.
    line: Vec<i64>,
    /// The edges to positions that were not solved when they were offered, and whether the second player moves there.
    waiting: Vec<(Edge<R>, bool)>,
    /// Their targets, end to end.
    targets: Vec<i64>,
    budget: Budget,
}

impl<R: Real> Expectimax for Search<R> {
    fn value(
        &mut self,
        game: &mut dyn Game,
        position: &[i64],
        is_second: bool,
    ) -> Result<Number, Halt> {
        match self.solve(game, position, is_second) {
            Ok(Ball { middle, .. }) if self.job.arithmetic == Arithmetic::Integer => {
                Ok(Number::Int(middle.parts()[0] as i64))
            }
            Ok(Ball { middle, error }) => Ok(Number::Real { parts: middle.parts(), error }),
            Err(Stop::Declined(reason)) => Err(Halt::Declined(reason, None)),
            // Parts of the graph may need fewer positions, and less memory.
            Err(Stop::Limit(_)) if self.budget.check().is_ok() => {
                Err(Halt::Declined(Reason::Limit, None))
            }
            Err(Stop::Limit(limit)) => Err(Halt::Limit(
                limit,
                self.line.rchunks(self.width).next().unwrap_or(position).to_vec(),
            )),
        }
    }
}

impl<R: Real> Search<R> {
    pub fn new(job: &Job, width: usize, budget: &Budget) -> Self {
        Self {
            job: job.clone(),
            width,
            numbers: [(); 2].map(|()| numbers(width, budget.clone())),
            values: Vec::new(),
            solved: 0,
            frames: Vec::new(),
            line: Vec::new(),
            waiting: Vec::new(),
            targets: Vec::new(),
            budget: budget.clone(),
        }
    }

    fn solve(
        &mut self,
        game: &mut dyn Game,
        position: &[i64],
        is_second: bool,
    ) -> Result<Ball<R>, Stop> {
        if let Some(known) = self.known(Reader(0), position, is_second)? {
            return Ok(known);
        }
        let mut offer = Offer::new(self.width);
        offer.records().keeps_ranges = true;
        self.line.extend_from_slice(position);
        self.open(game, &mut offer, is_second)?;
        loop {
            if let Some(value) = self.step(game, &mut offer)? {
                return Ok(value);
            }
        }
    }

    /// Opens or closes one position, and gives the first one's value when that is closed. It is a function of its
    /// own because a browser optimises a function only between calls.
    #[inline(never)]
    fn step(&mut self, game: &mut dyn Game, offer: &mut Offer) -> Result<Option<Ball<R>>, Stop> {
        let top = self.frames.len() - 1;
        while self.waiting.len() > self.frames[top].waiting {
            let ((_, is_second), start) =
                (self.waiting[self.waiting.len() - 1], self.targets.len() - self.width);
            let number =
                self.numbers[usize::from(is_second)].get(Reader(0), &self.targets[start..]);
            let Some(value) = self.value_of(number)? else {
                push_position(&mut self.line, &self.targets[start..]);
                return self.open(game, offer, is_second).map(|()| None);
            };
            self.take_waiting(value);
        }
        let value = self.close()?;
        if self.frames.is_empty() {
            return Ok(Some(value));
        }
        self.take_waiting(value);
        Ok(None)
    }

    /// Adds the last edge that was waiting, now that its target has this value.
    #[inline(always)]
    fn take_waiting(&mut self, value: Ball<R>) {
        let (edge, _) = self.waiting.pop().expect("an edge is waiting");
        self.targets.truncate(self.targets.len() - self.width);
        self.frames.last_mut().expect("it waits in a frame").accumulator.add(edge, value);
    }

    #[inline(always)]
    fn known(
        &mut self,
        reader: Reader,
        position: &[i64],
        is_second: bool,
    ) -> Result<Option<Ball<R>>, Stop> {
        let number = self.numbers[usize::from(is_second)].get(reader, position);
        self.value_of(number)
    }

    #[inline(always)]
    fn value_of(&self, number: u32) -> Result<Option<Ball<R>>, Stop> {
        match number {
            UNKNOWN => Ok(None),
            OPEN => Err(Stop::Declined(Reason::Cycle)),
            _ => Ok(Some(self.values[number as usize / BLOCK][number as usize % BLOCK])),
        }
    }

    /// Starts on the last position of the line, and adds those of its options that are known.
    fn open(
        &mut self,
        game: &mut dyn Game,
        offer: &mut Offer,
        is_second: bool,
    ) -> Result<(), Stop> {
        if self.frames.len() == DEEPEST {
            return Err(Stop::Declined(Reason::Endless));
        }
        self.budget.hold_states((self.solved + self.frames.len() + 1) as u64)?;
        let position = &self.line[self.line.len() - self.width..];
        offer.clear();
        game.expand(position, offer).map_err(|error| match error {
            Error::Limit(limit) => Stop::Limit(limit),
            _ => Stop::Declined(Reason::Fault),
        })?;
        let own_score = self.score(offer.read().score.as_ref())?;
        let accumulator = Accumulator::new(own_score, is_second != self.job.is_minimised);
        let mut frame = Frame { accumulator, is_second, waiting: self.waiting.len() };
        self.add_options(offer, &mut frame)?;
        if self.waiting.len() > frame.waiting {
            let position = &self.line[self.line.len() - self.width..];
            self.numbers[usize::from(is_second)].set(position, OPEN)?;
        }
        self.frames.push(frame);
        Ok(())
    }

    fn close(&mut self) -> Result<Ball<R>, Stop> {
        let Frame { accumulator, is_second, .. } = self.frames.pop().expect("a position is open");
        let value = accumulator.finish().ok_or(Stop::Declined(Reason::Overflow))?;
        match self.job.arithmetic {
            Arithmetic::Integer if value.middle.size() > LARGEST_INTEGER => {
                return Err(Stop::Declined(Reason::Overflow));
            }
            Arithmetic::Ball if value.error > self.job.widest => {
                return Err(Stop::Declined(Reason::Rounding));
            }
            _ => {}
        }
        if self.solved.is_multiple_of(BETWEEN_CLOCKS) {
            self.look_at_limits()?;
        }
        if self.solved.is_multiple_of(BLOCK) {
            self.values.push(Vec::with_capacity(self.solved.min(BLOCK)));
        }
        self.values[self.solved / BLOCK].push(value);
        let start = self.line.len() - self.width;
        self.numbers[usize::from(is_second)].set(&self.line[start..], self.solved as u32)?;
        self.line.truncate(start);
        self.solved += 1;
        Ok(value)
    }

    #[cold]
    fn look_at_limits(&self) -> Result<(), Stop> {
        let is_reserved = |reserve| {
            self.budget.time_left().is_some_and(|left| left <= reserve)
                || self.budget.is_short_of_memory()
        };
        let is_near = self.solved > i32::MAX as usize || self.job.reserve.is_some_and(is_reserved);
        if is_near { Err(Stop::Declined(Reason::Limit)) } else { Ok(()) }
    }

    #[inline(always)]
    fn add_options(&mut self, offer: &Offer, frame: &mut Frame<R>) -> Result<(), Stop> {
        let (records, mut entries) = (offer.read(), offer.entries());
        if records.len == 0 {
            let stuck = if self.job.play == Play::Misere { Ending::Win } else { Ending::Lose };
            return self.add(
                frame,
                Reader(0),
                self.edge(None, 0.0.into(), Turn::Stays),
                Target::End(stuck),
            );
        }
        let (mut probabilities, mut scores) = (records.probabilities.iter(), &records.scores[..]);
        let mut reader = 0;
        while let (start, Some((entry, header))) =
            (records.len - entries.rest().len(), entries.next())
        {
            reader = if reader < READERS { reader + 1 } else { 1 };
            let probability = match header.is_chance() {
                true => Some(real(probabilities.next().expect("each chance has one"))?),
                false => None,
            };
            let score = match scores {
                [(record, score), later @ ..] if *record == start => {
                    scores = later;
                    self.score(Some(score))?
                }
                _ => 0.0.into(),
            };
            let (turn, target) = match entry {
                Entry::Move(target) => (Turn::Passes, Target::Position(target)),
                Entry::Choose(target) => (Turn::Stays, target),
                Entry::Chance(target, turn) => (turn, target),
                Entry::End(ending) => (Turn::Stays, Target::End(ending)),
                Entry::Sum(_) => return Err(Stop::Declined(Reason::Sum)),
                Entry::Range(range) => {
                    let passes = matches!(header.repeated(), Kind::Move | Kind::ChancePass);
                    let step = self.edge(
                        probability,
                        score,
                        if passes { Turn::Passes } else { Turn::Stays },
                    );
                    let line = records.score_line(start).filter(|_| self.job.counts_scores);
                    self.add_range(frame, Reader(reader), step, (range, header.ending()), line)?;
                    continue;
                }
            };
            self.add(frame, Reader(reader), self.edge(probability, score, turn), target)?;
        }
        Ok(())
    }

    /// `step` is that of its first option, and `line` has the scores if they vary.
    #[inline(never)]
    fn add_range(
        &mut self,
        frame: &mut Frame<R>,
        reader: Reader,
        mut step: Step<R>,
        (range, ending): (MoveRange, Option<Ending>),
        line: Option<ScoreLine>,
    ) -> Result<(), Stop> {
        let mut count = range.count;
        if ending.is_none() && range.parts != 1 {
            return Err(Stop::Declined(Reason::Sum));
        } else if line.is_none() && !range.has_step() && count < LARGEST_INTEGER as u64 {
            step.edge.probability = step.edge.probability.map(|each| each * R::from(count as f64));
            count = 1;
        } else if count > LONGEST_RANGE {
            return Err(Stop::Declined(Reason::LongRange));
        }
        let position = &mut [0; MAX_WIDTH][..self.width];
        for index in 0..count {
            if let Some(line) = line {
                step.edge.base = self.score(Some(&line.at(index)))?;
            }
            if ending.is_none() {
                let (first, slope) = range.part(0);
                for (word, (first, slope)) in position.iter_mut().zip(first.iter().zip(slope)) {
                    *word = first.wrapping_add(slope.wrapping_mul(index as i64));
                }
            }
            self.add(frame, reader, step, ending.map_or(Target::Position(position), Target::End))?;
        }
        Ok(())
    }

    /// Scores are those of the player to move, and so are odds unless the players are apart.
    #[inline(always)]
    fn edge(&self, probability: Option<R>, score: R, turn: Turn) -> Step<R> {
        let passes = turn == Turn::Passes;
        let is_negated = passes && !self.job.are_apart;
        let base = if is_negated && !self.job.counts_scores { 1.0.into() } else { score };
        Step {
            edge: Edge { probability, base, is_negated },
            changes_side: passes && self.job.are_apart,
        }
    }

    #[inline(always)]
    fn add(
        &mut self,
        frame: &mut Frame<R>,
        reader: Reader,
        step: Step<R>,
        target: Target,
    ) -> Result<(), Stop> {
        let (edge, is_second) = (step.edge, frame.is_second != step.changes_side);
        let position = match target {
            Target::Position(position) => position,
            Target::End(ending) => {
                let winning = if is_second { Ending::Lose } else { Ending::Win };
                let odds = f64::from(!self.job.counts_scores && ending == winning);
                frame.accumulator.add(edge, Ball { middle: odds.into(), error: 0.0 });
                return Ok(());
            }
        };
        // The position itself is not marked as open until all its options have been read.
        if let Some(value) = self.known(reader, position, is_second)? {
            frame.accumulator.add(edge, value);
        } else if let Some(probability) = edge.probability
            && !(edge.is_negated || step.changes_side)
            && position.iter().eq(&self.line[self.line.len() - self.width..])
        {
            frame.accumulator.stay(probability, edge.base);
        } else {
            if self.waiting.len() == self.waiting.capacity() {
                let bytes = size_of_val(&*self.waiting) + size_of_val(&*self.targets);
                self.budget.make_room(bytes.saturating_mul(4))?;
            }
            self.waiting.push((edge, is_second));
            push_position(&mut self.targets, position);
        }
        Ok(())
    }

    #[inline(always)]
    fn score(&self, amount: Option<&Amount>) -> Result<R, Stop> {
        let Some(amount) = amount.filter(|_| self.job.counts_scores) else { return Ok(0.0.into()) };
        let score: R = real(amount)?;
        let is_suited = match amount {
            Amount::Short(short) if short.parts().1 == 1 => true,
            _ if self.job.arithmetic != Arithmetic::Integer => true,
            Amount::Short(short) => short.parts().0 % short.parts().1 == 0,
            Amount::Long(ratio) => ratio.denominator().is_one() && score.size() <= LARGEST_INTEGER,
        };
        if is_suited { Ok(score) } else { Err(Stop::Declined(Reason::Fraction)) }
    }
}

/// An edge, and whether its target belongs to the other player's table.
#[derive(Clone, Copy)]
struct Step<R> {
    edge: Edge<R>,
    changes_side: bool,
}

#[inline(always)]
fn real<R: Real>(amount: &Amount) -> Result<R, Stop> {
    R::of(amount).ok_or(Stop::Declined(Reason::LongFraction))
}

/// Word by word, since copying a slice is a call to the host in WebAssembly.
#[inline(always)]
fn push_position(words: &mut Vec<i64>, position: &[i64]) {
    position.iter().for_each(|&word| words.push(word));
}
