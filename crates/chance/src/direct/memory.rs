//! The values found so far: those that are kept, and those of the turns under way.

use gunbai_game::hints::reserve_huge;
use gunbai_game::store::{Key, OPEN, Reader, ReducedStore, UNKNOWN};
use gunbai_game::{Budget, Game, Limit};

use super::blocks::Lack;
use super::flag::Flag;
use super::locality::Locality;
use super::numbers::{Numbers, PACKED};
use super::routine::Routine;
use super::turn::Turn;

/// A long game has many turns under way, and each is at its largest when it is over.
const MOST_SPARE: usize = 64;

/// A position, and whether the starting player's opponent is to move, where that matters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node<const N: usize>(pub Key<N>, pub Flag);

impl<const N: usize> Node<N> {
    #[inline(always)]
    pub fn spilled(self) -> Self {
        Self(self.0.spilled(), self.1)
    }
}

#[derive(Clone, Copy)]
pub enum State<V> {
    Unknown,
    /// On the search's stack: meeting it again is a cycle.
    Open,
    Known(V),
}

/// Where a node's state is: [`Place::KEPT`], or in its turn's table, or with its shape of the routine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place(u32);

impl Place {
    const KEPT: Self = Self(u32::MAX);
    const SHAPES: u32 = 1 << 31;

    #[inline(always)]
    pub fn in_table(index: u32) -> Self {
        Self(index)
    }

    #[inline(always)]
    pub fn of_shape(shape: u32) -> Self {
        Self(Self::SHAPES + shape)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub fn shape(self) -> Option<u32> {
        self.0.checked_sub(Self::SHAPES).filter(|_| self != Self::KEPT)
    }
}

pub struct Memory<A: Numbers, const N: usize> {
    /// By player. A word is a packed value, or else an index into `values`.
    kept: [ReducedStore<N>; 2],
    values: Vec<A::Value>,
    pub kept_count: u64,
    locality: Locality,
    routine: Option<Routine<A, N>>,
    turn: Turn<A, N>,
    /// The turns that wait for the present one, and the memory of some that are over.
    outer: Vec<Turn<A, N>>,
    spare: Vec<Turn<A, N>>,
}

impl<A: Numbers, const N: usize> Memory<A, N> {
    pub fn new(locality: Locality, routine: Option<Routine<A, N>>, budget: &Budget) -> Self {
        let (kept, (values, outer, spare)) =
            ([(); 2].map(|()| ReducedStore::new(budget.clone())), Default::default());
        Self { kept, values, kept_count: 0, locality, routine, turn: Turn::new(), outer, spare }
    }

    #[inline(always)]
    pub fn find(&mut self, reader: Reader, node: Node<N>) -> (Place, State<A::Value>) {
        let place = if self.locality.is_local(&node.0.0) {
            self.local_place(node.spilled())
        } else {
            Place::KEPT
        };
        (place, self.state(reader, node, place))
    }

    #[inline(always)]
    pub fn state(&mut self, reader: Reader, node: Node<N>, place: Place) -> State<A::Value> {
        if place != Place::KEPT {
            return self.turn.state(place);
        }
        match self.kept[node.1 as usize].get(reader, node.0) {
            word @ ..PACKED => State::Known(A::unpack(word)),
            UNKNOWN => State::Unknown,
            OPEN => State::Open,
            word => State::Known(self.values[(word - PACKED) as usize]),
        }
    }

    /// Call it before finding the node's options, and [`Memory::finish`] after.
    #[inline(always)]
    pub fn begin(&mut self, node: Node<N>) {
        if self.locality.starts_turn(&node.0.0) {
            let fresh = self.spare.pop().unwrap_or_else(Turn::new);
            self.outer.push(std::mem::replace(&mut self.turn, fresh));
            self.turn.anchor = node.0;
        }
    }

    #[inline(always)]
    pub fn open(&mut self, node: Node<N>, place: Place) -> Result<(), Limit> {
        if place == Place::KEPT {
            return self.kept[node.1 as usize].set(node.0, OPEN);
        }
        self.turn.set(place, State::Open);
        Ok(())
    }

    #[inline(always)]
    pub fn finish(&mut self, node: Node<N>, place: Place, value: A::Value) -> Result<(), Limit> {
        if place != Place::KEPT {
            self.turn.set(place, State::Known(value));
            return Ok(());
        }
        if self.locality.starts_turn(&node.0.0) {
            self.turn.clear();
            let outer = self.outer.pop().expect("the turn has begun");
            let over = std::mem::replace(&mut self.turn, outer);
            if self.spare.len() < MOST_SPARE {
                self.spare.push(over);
            }
        }
        let word = A::pack(value).unwrap_or_else(|| {
            reserve_huge(&mut self.values, 1);
            self.values.push(value);
            PACKED + self.values.len() as u32 - 1
        });
        if word >= OPEN {
            return Err(Limit::States);
        }
        self.kept_count += 1;
        self.kept[node.1 as usize].set(node.0, word)
    }

    /// Starts a walk from `place`, if the routine has a plan for it.
    #[inline(always)]
    pub fn begin_walk(&mut self, place: Place, game: &mut dyn Game) -> bool {
        let Some((shape, routine)) = place.shape().zip(self.routine.as_ref()) else { return false };
        let plan = routine.plans[shape as usize].as_ref();
        let plan = plan.filter(|_| self.turn.walk.is_admitted(routine, game));
        plan.map(|plan| self.turn.walk.begin(shape, plan)).is_some()
    }

    #[inline(never)]
    pub fn resume_walk(&mut self, place: Place, numbers: &A) -> Result<A::Value, Lack<N>> {
        let (shape, routine) = place.shape().zip(self.routine.as_ref()).expect("a walk has begun");
        self.turn.walk.resume(shape, routine, numbers)
    }

    #[inline(never)]
    fn local_place(&mut self, node: Node<N>) -> Place {
        if !self.locality.is_in_turn_of(&self.turn.anchor.0, &node.0.0) {
            return Place::KEPT;
        }
        if let Some(routine) = &self.routine
            && let Some(shape) = self.turn.walk.shape_of(routine, node)
        {
            return Place::of_shape(shape);
        }
        self.turn.place(node)
    }
}
