//! The states of the positions within one turn.

use gunbai_game::store::Key;

use super::memory::{Node, Place, State};
use super::numbers::Numbers;
use super::walk::Walk;

/// A hash table that stays in the processor's cache, and is emptied often.
pub struct Turn<A: Numbers, const N: usize> {
    pub anchor: Key<N>,
    /// For the positions of the routine; the table has the rest.
    pub walk: Walk<A, N>,
    nodes: Vec<Node<N>>,
    states: Vec<State<A::Value>>,
    /// One more than a node's number, or 0. At most a quarter are used, so that few collide.
    slots: Vec<u32>,
}

impl<A: Numbers, const N: usize> Turn<A, N> {
    const FEWEST_SLOTS: usize = 16;

    pub fn new() -> Self {
        Self {
            anchor: Key::ZERO,
            walk: Walk::new(),
            nodes: Vec::new(),
            states: Vec::new(),
            slots: vec![0; Self::FEWEST_SLOTS],
        }
    }

    #[inline(always)]
    pub fn place(&mut self, node: Node<N>) -> Place {
        let mut at = self.home(node);
        while let Some(number) = self.slots[at].checked_sub(1) {
            if self.nodes[number as usize] == node {
                return Place::in_table(number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.nodes.push(node);
        self.states.push(State::Unknown);
        self.slots[at] = self.nodes.len() as u32;
        if 4 * self.nodes.len() > self.slots.len() {
            self.grow();
        }
        Place::in_table(self.nodes.len() as u32 - 1)
    }

    #[inline(always)]
    pub fn state(&self, place: Place) -> State<A::Value> {
        place.shape().map_or_else(|| self.states[place.index()], |shape| self.walk.state(shape))
    }

    #[inline(always)]
    pub fn set(&mut self, place: Place, state: State<A::Value>) {
        match place.shape() {
            Some(shape) => self.walk.set(shape, state),
            None => self.states[place.index()] = state,
        }
    }

    #[inline(always)]
    fn home(&self, Node(key, is_second): Node<N>) -> usize {
        key.quick_hash(is_second as u64) as usize & (self.slots.len() - 1)
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; 2 * self.slots.len()];
        for (&node, number) in self.nodes.iter().zip(1..) {
            let mut at = self.home(node);
            while self.slots[at] != 0 {
                at = (at + 1) & (self.slots.len() - 1);
            }
            self.slots[at] = number;
        }
    }

    /// It takes no longer than filling it did.
    pub fn clear(&mut self) {
        self.walk.clear();
        self.slots.truncate((32 * self.nodes.len()).next_power_of_two().max(Self::FEWEST_SLOTS));
        self.slots.fill(0);
        self.nodes.clear();
        self.states.clear();
    }
}
