//! One turn's way through the routine: a depth-first search by the shapes' numbers.

use gunbai_game::Game;
use gunbai_game::store::Key;

use super::Halt;
use super::blocks::{Fold, Lack};
use super::memory::{Node, Place, State};
use super::numbers::Numbers;
use super::routine::{Plan, Routine};
use super::schedule::{FIRST_SHAPE, Schedule};
use super::tally::{Share, Tally};

struct Step<A: Numbers> {
    shape: u32,
    /// The options that are yet to be taken in.
    next: u32,
    end: u32,
    tally: Tally<A>,
}

pub struct Walk<A: Numbers, const N: usize> {
    /// The carried integers of the turn's first position. One with others is no part of the walk.
    load: Option<Key<N>>,
    /// Whether the routine admits that load, once it has been asked.
    is_admitted: Option<bool>,
    /// By shape. It is only as long as need be, since many turns can be under way.
    states: Vec<State<A::Value>>,
    /// The shapes that are not unknown.
    visited: Vec<u32>,
    /// How many of the schedule's leaves are known. After the last, `visited` is not kept up.
    known_leaves: usize,
    steps: Vec<Step<A>>,
}

impl<A: Numbers, const N: usize> Walk<A, N> {
    pub fn new() -> Self {
        Self {
            load: None,
            is_admitted: None,
            states: Vec::new(),
            visited: Vec::new(),
            known_leaves: 0,
            steps: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn shape_of(&mut self, routine: &Routine<A, N>, node: Node<N>) -> Option<u32> {
        let (shape, load) = routine.find(node)?;
        (*self.load.get_or_insert(load) == load).then_some(shape)
    }

    #[inline(always)]
    pub fn is_admitted(&mut self, routine: &Routine<A, N>, game: &mut dyn Game) -> bool {
        let load = self.load.expect("a shape has been found");
        *self.is_admitted.get_or_insert_with(|| routine.admits(load, game))
    }

    #[inline(always)]
    pub fn state(&self, shape: u32) -> State<A::Value> {
        self.states.get(shape as usize).copied().unwrap_or(State::Unknown)
    }

    #[inline(always)]
    pub fn set(&mut self, shape: u32, state: State<A::Value>) {
        if shape as usize >= self.states.len() {
            self.states.resize(shape as usize + 1, State::Unknown);
        }
        if let State::Unknown = std::mem::replace(&mut self.states[shape as usize], state) {
            self.visited.push(shape);
        }
    }

    #[inline(always)]
    pub fn begin(&mut self, shape: u32, plan: &Plan<A>) {
        let (next, end) = (plan.options.start, plan.options.end);
        self.set(shape, State::Open);
        self.steps.push(Step { shape, next, end, tally: plan.tally });
    }

    /// Goes on until `goal`, the shape that was last begun from outside, has its value.
    pub fn resume(
        &mut self,
        goal: u32,
        routine: &Routine<A, N>,
        numbers: &A,
    ) -> Result<A::Value, Lack<N>> {
        if let Some(schedule) = routine.schedule.as_ref().filter(|_| goal == FIRST_SHAPE) {
            return self.follow(schedule, routine, numbers);
        }
        loop {
            let step = self.steps.last_mut().expect("the goal has been begun");
            let mut options = routine.options[step.next as usize..step.end as usize].iter();
            let mut tally = step.tally;
            let unknown =
                take_known(&mut tally, &mut options, &self.states, numbers).map_err(Lack::Halt)?;
            let Some(option) = unknown else {
                let (shape, value) =
                    (step.shape, tally.total(numbers, A::ZERO).map_err(Lack::Halt)?);
                self.states[shape as usize] = State::Known(value);
                self.steps.pop();
                if shape == goal {
                    return Ok(value);
                }
                continue;
            };
            (step.next, step.tally) = (step.end - 1 - options.len() as u32, tally);
            match &routine.plans[option as usize] {
                Some(plan) => self.begin(option, plan),
                None => return Err(self.lack(option, routine)),
            }
        }
    }

    #[inline(never)]
    fn follow(
        &mut self,
        schedule: &Schedule<A>,
        routine: &Routine<A, N>,
        numbers: &A,
    ) -> Result<A::Value, Lack<N>> {
        while let Some(&leaf) = schedule.leaves.get(self.known_leaves) {
            match self.state(leaf) {
                State::Known(_) => self.known_leaves += 1,
                State::Open => return Err(Lack::Halt(Halt::Declined)),
                State::Unknown => return Err(self.lack(leaf, routine)),
            }
        }
        self.states.resize(routine.plans.len(), State::Unknown);
        let mut value = A::ZERO;
        for (shape, Plan { tally, options }) in &schedule.plans {
            let (mut tally, options) = (*tally, options.start as usize..options.end as usize);
            take_known(&mut tally, &mut schedule.options[options].iter(), &self.states, numbers)
                .map_err(Lack::Halt)?;
            value = tally.total(numbers, A::ZERO).map_err(Lack::Halt)?;
            self.states[*shape as usize] = State::Known(value);
        }
        self.steps.pop();
        Ok(value)
    }

    #[inline(always)]
    fn lack(&self, shape: u32, routine: &Routine<A, N>) -> Lack<N> {
        let node = routine.node(shape, self.load.expect("a shape has been found"));
        Lack::Node(node, Place::of_shape(shape))
    }

    pub fn clear(&mut self) {
        (self.load, self.is_admitted) = (None, None);
        if std::mem::take(&mut self.known_leaves) > 0 {
            self.visited.clear();
            self.states.fill(State::Unknown);
        }
        self.visited.drain(..).for_each(|shape| self.states[shape as usize] = State::Unknown);
    }
}

/// Takes in options up to the first that is unknown, and gives that.
#[inline(always)]
fn take_known<A: Numbers>(
    tally: &mut Tally<A>,
    options: &mut std::slice::Iter<(u32, Share<A>)>,
    states: &[State<A::Value>],
    numbers: &A,
) -> Result<Option<u32>, Halt> {
    // Each fold has a loop of its own, in which it is a constant.
    match tally.fold {
        Fold::Sum => take_by(Fold::Sum, tally, options, states, numbers),
        Fold::Least => take_by(Fold::Least, tally, options, states, numbers),
        Fold::Greatest => take_by(Fold::Greatest, tally, options, states, numbers),
    }
}

#[inline(always)]
fn take_by<A: Numbers>(
    fold: Fold,
    tally: &mut Tally<A>,
    options: &mut std::slice::Iter<(u32, Share<A>)>,
    states: &[State<A::Value>],
    numbers: &A,
) -> Result<Option<u32>, Halt> {
    tally.fold = fold;
    for &(option, share) in options {
        match states.get(option as usize) {
            Some(&State::Known(value)) => tally.take(numbers, value, share)?,
            Some(State::Open) => return Err(Halt::Declined),
            _ => return Ok(Some(option)),
        }
    }
    Ok(None)
}
