//! A memoised depth-first search, on an explicit stack. A position takes in each option whose value is
//! known as soon as it is expanded, and waits only for the others.

mod ranges;
mod read;

use gunbai_game::amount::Amount;
use gunbai_game::record::Target;
use gunbai_game::store::{Key, Reader};
use gunbai_game::{Ending, Offer, Play, Turn};

use super::alignment::Alignment;
use super::blocks::{Blocks, Fold, Lack, Range};
use super::flag::Flag;
use super::locality::Lesson;
use super::memory::{Memory, Node, Place, State};
use super::numbers::Numbers;
use super::routine::{Expansion, Routine};
use super::sides::Sides;
use super::tally::{Share, Tally};
use super::{Halt, Task};

/// A deeper line of play is taken for one that never ends.
const DEEPEST: usize = 1 << 21;
/// More options than this are left waiting only by a game that is both endless and wide.
const MOST_WAITING: usize = 1 << 24;
/// How many positions are expanded between two looks at the limits.
const BETWEEN_REVIEWS: u64 = 1 << 12;
/// After so many it is worth learning what can be forgotten.
const BEFORE_LEARNING: u64 = 1 << 17;

/// A position that is being evaluated.
struct Frame<A: Numbers, const N: usize> {
    node: Node<N>,
    place: Place,
    tally: Tally<A>,
    /// Whether it waits for a walk through the routine, and not for options of its own.
    is_walked: Flag,
    /// Where its own entries start in `waiting` and in `ranges`.
    waiting: usize,
    ranges: usize,
    /// How its value counts for the frame below, unless it is wanted for a range.
    share: Option<Share<A>>,
}

pub struct Search<'a, 'g, A: Numbers, const N: usize> {
    task: &'a mut Task<'g>,
    numbers: &'a A,
    pub sides: Sides,
    memory: Memory<A, N>,
    blocks: Blocks<A, N>,
    frames: Vec<Frame<A, N>>,
    waiting: Vec<(Node<N>, Place, Share<A>)>,
    ranges: Vec<(Range<N>, Share<A>)>,
    expanded: u64,
    may_learn: bool,
}

impl<'a, 'g, A: Numbers, const N: usize> Search<'a, 'g, A, N> {
    pub fn new(
        task: &'a mut Task<'g>,
        numbers: &'a A,
        are_apart: bool,
        lesson: Option<&Lesson>,
    ) -> Self {
        let mut sides = Sides::new(task.objective, are_apart);
        let routine = lesson.and_then(|Lesson { locality, anchors }| {
            let alignment = Alignment::of(task.game);
            let mut blank = Search::<A, N>::new(task, numbers, are_apart, None);
            let anchors = anchors
                .iter()
                .map(|(words, is_second)| Node(Key::read(words, words.len()), (*is_second).into()));
            let routine =
                Routine::learn(locality, alignment, anchors, |node| blank.expansion(node));
            // The passes and draws within its plans are never read again.
            sides = blank.sides;
            routine
        });
        let locality = lesson.map(|lesson| lesson.locality);
        let (memory, blocks) =
            (Memory::new(locality.unwrap_or_default(), routine, task.budget), Blocks::new());
        let (frames, waiting, ranges) = Default::default();
        Self {
            task,
            numbers,
            sides,
            memory,
            blocks,
            frames,
            waiting,
            ranges,
            expanded: 0,
            may_learn: locality.is_none(),
        }
    }

    /// The value of the starting player's decision, to go to `target` with this score.
    pub fn worth(&mut self, target: Target, turn: Turn, score: &Amount) -> Result<A::Value, Halt> {
        let share = self.share(None, self.sides.addend(Some(score), turn), turn)?;
        let is_second = turn == Turn::Passes && self.sides.are_apart;
        let value = match target {
            Target::End(ending) => self.ending(ending, is_second),
            Target::Position(position) => self.value(position, is_second)?,
        };
        share.counted(self.numbers, value)
    }

    pub fn value(&mut self, position: &[i64], is_second: bool) -> Result<A::Value, Halt> {
        let (root, mut offer) = (
            Node(Key::read(position, position.len()), is_second.into()),
            Offer::new(position.len()),
        );
        offer.records().keeps_ranges = true;
        loop {
            let (node, place, share) = match self.frames.last_mut() {
                None => match self.memory.find(Reader(0), root) {
                    (_, State::Known(value)) => return self.hold_states(position).map(|()| value),
                    (place, _) => (root, place, None),
                },
                Some(frame) if self.waiting.len() > frame.waiting => {
                    let (node, place, share) = self.waiting.pop().expect("it is not empty");
                    match self.memory.state(Reader(1), node, place) {
                        State::Unknown => (node, place, Some(share)),
                        State::Open => return Err(Halt::Declined),
                        State::Known(value) => {
                            frame.tally.take(self.numbers, value, share)?;
                            continue;
                        }
                    }
                }
                Some(frame) if let Some(&(range, share)) = self.ranges[frame.ranges..].last() => {
                    match self.blocks.fold(range, self.numbers, &mut self.memory) {
                        Err(Lack::Node(node, place)) => (node, place, None),
                        Err(Lack::Halt(halt)) => return Err(halt),
                        Ok(value) => {
                            frame.tally.take(self.numbers, value, share)?;
                            self.ranges.pop();
                            continue;
                        }
                    }
                }
                Some(frame) if frame.is_walked.get() => {
                    match self.memory.resume_walk(frame.place, self.numbers) {
                        Err(Lack::Node(node, place)) => (node, place, None),
                        Err(Lack::Halt(halt)) => return Err(halt),
                        Ok(value) => {
                            (frame.tally.value, frame.is_walked) = (Some(value), Flag::Clear);
                            continue;
                        }
                    }
                }
                Some(&mut Frame { node, place, tally, share, .. }) => {
                    self.frames.truncate(self.frames.len() - 1);
                    self.finish(node, place, tally, share)?;
                    continue;
                }
            };
            self.enter(node, place, share, &mut offer)?;
        }
    }

    #[inline(always)]
    fn enter(
        &mut self,
        node: Node<N>,
        place: Place,
        share: Option<Share<A>>,
        offer: &mut Offer,
    ) -> Result<(), Halt> {
        let position = &node.0.spilled().0[..Key::<N>::width(self.task.width)];
        self.expanded += 1;
        if self.expanded.is_multiple_of(BETWEEN_REVIEWS) {
            self.review(position)?;
        }
        let mut frame = self.frame(node, place, share);
        if self.memory.begin_walk(place, self.task.game) {
            // A walk can be long, and runs no rules, which would look at the clock.
            self.task.budget.check().map_err(|limit| Halt::at(limit.into(), position))?;
            self.frames.push(Frame { is_walked: Flag::Set, ..frame });
            return Ok(());
        }
        offer.clear();
        self.task.game.expand(position, offer).map_err(|error| Halt::at(error, position))?;
        self.memory.begin(node);
        self.read(&mut frame, offer)?;
        if (self.waiting.len(), self.ranges.len()) == (frame.waiting, frame.ranges) {
            return self.finish(node, place, frame.tally, share);
        }
        if self.waiting.len() > MOST_WAITING {
            return Err(Halt::Declined);
        }
        self.frames.push(frame);
        self.memory.open(node, place).map_err(|limit| Halt::at(limit.into(), position))
    }

    #[inline(always)]
    fn frame(&self, node: Node<N>, place: Place, share: Option<Share<A>>) -> Frame<A, N> {
        let fold = if node.1.get() != self.task.objective.is_minimised {
            Fold::Least
        } else {
            Fold::Greatest
        };
        let (waiting, ranges) = (self.waiting.len(), self.ranges.len());
        Frame {
            node,
            place,
            tally: Tally::new(fold),
            is_walked: Flag::Clear,
            waiting,
            ranges,
            share,
        }
    }

    /// For a search that knows no values, so that every option waits. `None` if it has a long range.
    fn expansion(&mut self, node: Node<N>) -> Option<Expansion<A, N>> {
        let (position, mut offer) = (&node.0.0[..self.task.width], Offer::new(self.task.width));
        offer.records().keeps_ranges = true;
        self.task.budget.check().ok()?;
        self.task.game.expand(position, &mut offer).ok()?;
        let (place, _) = self.memory.find(Reader(0), node);
        let mut frame = self.frame(node, place, None);
        self.read(&mut frame, &offer).ok().filter(|()| self.ranges.is_empty())?;
        let options = self.waiting.drain(..).map(|(node, _, share)| (node, share)).collect();
        Some(Expansion { tally: frame.tally, options, carrying: self.task.game.carrying(position) })
    }

    #[inline(always)]
    fn finish(
        &mut self,
        node: Node<N>,
        place: Place,
        tally: Tally<A>,
        share: Option<Share<A>>,
    ) -> Result<(), Halt> {
        let stuck =
            if self.task.objective.play == Play::Misere { Ending::Win } else { Ending::Lose };
        let value = tally.total(self.numbers, self.ending(stuck, node.1.get()))?;
        let stored = self.memory.finish(node, place, value);
        if let Err(limit) = stored {
            return Err(Halt::at(limit.into(), &node.0.spilled().0[..self.task.width]));
        }
        match (share, self.frames.last_mut()) {
            (Some(share), Some(below)) => below.tally.take(self.numbers, value, share),
            _ => Ok(()),
        }
    }

    fn hold_states(&self, position: &[i64]) -> Result<(), Halt> {
        let held = self.memory.kept_count + self.frames.len() as u64;
        self.task.budget.hold_states(held).map_err(|limit| Halt::at(limit.into(), position))
    }

    #[cold]
    fn review(&mut self, position: &[i64]) -> Result<(), Halt> {
        self.hold_states(position)?;
        if self.sides.are_confused() {
            return Err(Halt::Unshared);
        }
        let Task { budget, reserve, .. } = self.task;
        let is_short = |reserve| {
            budget.time_left().is_some_and(|left| left <= reserve) || budget.is_short_of_memory()
        };
        if self.frames.len() > DEEPEST || reserve.is_some_and(is_short) {
            return Err(Halt::Declined);
        }
        if self.may_learn && self.expanded >= BEFORE_LEARNING {
            self.may_learn = false;
            let start =
                self.frames.first().map_or(position, |frame| &frame.node.0.0[..position.len()]);
            let lesson = Lesson::learn(self.task.game, start, self.sides.are_apart);
            lesson.map_or(Ok(()), |lesson| Err(Halt::Learnt(Box::new(lesson))))?;
        }
        Ok(())
    }
}
