//! The part of a turn that is the same in every turn, read from the rules once.
//!
//! Rolling and keeping dice is alike whatever the score sheet says: those positions only carry the sheet
//! along. A position without its carried integers is a *shape*. The options of a shape that only carries
//! them are stored by number, so a turn neither runs the rules nor hashes for it.

use std::ops::Range;

use gunbai_game::store::Key;
use hashbrown::HashMap;

use super::locality::Locality;
use super::memory::Node;
use super::numbers::Numbers;
use super::schedule::Schedule;
use super::tally::{Share, Tally};

/// Of all the turns that are looked at.
const MOST_POSITIONS: usize = 1 << 19;
const MOST_OPTIONS: usize = 1 << 22;

/// A position's options, before any has been taken in.
pub struct Expansion<A: Numbers, const N: usize> {
    pub tally: Tally<A>,
    pub options: Vec<(Node<N>, Share<A>)>,
    /// As [`Game::carried`](gunbai_game::Game::carried) has it.
    pub carried: u32,
}

pub struct Plan<A: Numbers> {
    pub tally: Tally<A>,
    /// Within the options that are stored beside it. There is at least one.
    pub options: Range<u32>,
}

pub struct Routine<A: Numbers, const N: usize> {
    /// All ones in each carried integer.
    carried: Key<N>,
    numbers: HashMap<Node<N>, u32>,
    /// In the order of a depth-first search, so that a turn's first steps need only low numbers.
    shapes: Vec<Node<N>>,
    /// `None` for a shape that the rules must be asked about in each turn.
    pub plans: Vec<Option<Plan<A>>>,
    pub options: Vec<(u32, Share<A>)>,
    pub schedule: Option<Schedule<A>>,
}

type Sample<A, const N: usize> = Vec<(Node<N>, Expansion<A, N>)>;

impl<A: Numbers, const N: usize> Routine<A, N> {
    /// From the turns that start at `anchors`. `None` unless it spares most of their work.
    pub fn learn(
        locality: Locality,
        anchors: impl Iterator<Item = Node<N>>,
        mut expand: impl FnMut(Node<N>) -> Option<Expansion<A, N>>,
    ) -> Option<Self> {
        let mut room = (MOST_POSITIONS, MOST_OPTIONS);
        let turns: Vec<_> = anchors
            .map(|anchor| sample(locality, anchor, &mut expand, &mut room))
            .collect::<Option<_>>()?;
        let all = || turns.iter().flatten();
        let count = all().count();
        let is_carried = |at: usize| {
            let is_steady = |turn: &Sample<A, N>| {
                turn.iter().all(|(node, _)| node.0.0[at] == turn[0].0.0.0[at])
            };
            let carriers = all().filter(|(_, expansion)| expansion.carried >> at & 1 == 1);
            turns.iter().all(is_steady) && 2 * carriers.count() > count
        };
        let carried = Key(std::array::from_fn(|at| -i64::from(is_carried(at))));
        let wanted = (0..N).filter(|&at| carried.0[at] != 0).map(|at| 1 << at).sum::<u32>();

        let (numbers, shapes, plans, options) = Default::default();
        let mut routine = Self { carried, numbers, shapes, plans, options, schedule: None };
        for &(node, _) in all() {
            let (shape, next) = (routine.split(node).0, routine.shapes.len() as u32);
            if *routine.numbers.entry(shape).or_insert(next) == next {
                routine.shapes.push(shape);
                routine.plans.push(None);
            }
        }
        let mut spared = 0;
        for (node, expansion) in all().filter(|(_, found)| found.carried & wanted == wanted) {
            let number = routine.find(*node)?.0 as usize;
            if routine.plans[number].is_none() {
                routine.plans[number] = routine.plan(expansion);
            }
            spared += usize::from(routine.plans[number].is_some());
        }
        routine.schedule = Schedule::new(&routine.plans, &routine.options);
        (2 * spared > count && 2 * routine.shapes.len() <= count).then_some(routine)
    }

    /// The number of a position's shape, and its carried integers.
    #[inline(always)]
    pub fn find(&self, node: Node<N>) -> Option<(u32, Key<N>)> {
        let (shape, load) = self.split(node);
        Some((*self.numbers.get(&shape)?, load))
    }

    #[inline(always)]
    pub fn node(&self, number: u32, load: Key<N>) -> Node<N> {
        let Node(shape, is_second) = self.shapes[number as usize];
        Node(shape.plus(load, 1), is_second)
    }

    #[inline(always)]
    fn split(&self, Node(key, is_second): Node<N>) -> (Node<N>, Key<N>) {
        let load = Key(std::array::from_fn(|at| key.0[at] & self.carried.0[at]));
        (Node(key.plus(load, -1), is_second), load)
    }

    /// `None` if an option leaves the turn.
    fn plan(&mut self, expansion: &Expansion<A, N>) -> Option<Plan<A>> {
        let numbered = |&(node, share): &(Node<N>, Share<A>)| Some((self.find(node)?.0, share));
        // The search takes the last option first.
        let options: Vec<_> =
            expansion.options.iter().rev().map(numbered).collect::<Option<_>>()?;
        let start = self.options.len() as u32;
        self.options.extend(options);
        let options = start..self.options.len() as u32;
        (!options.is_empty()).then_some(Plan { tally: expansion.tally, options })
    }
}

/// The positions within one turn. It takes them and their options from `room`.
fn sample<A: Numbers, const N: usize>(
    locality: Locality,
    anchor: Node<N>,
    expand: &mut impl FnMut(Node<N>) -> Option<Expansion<A, N>>,
    room: &mut (usize, usize),
) -> Option<Sample<A, N>> {
    let (mut turn, mut seen, mut pending) = (Vec::new(), hashbrown::HashSet::new(), vec![anchor]);
    while let Some(node) = pending.pop() {
        if !seen.insert(node) {
            continue;
        }
        let expansion = expand(node)?;
        *room = room.0.checked_sub(1).zip(room.1.checked_sub(expansion.options.len()))?;
        let targets = expansion.options.iter().map(|&(target, _)| target);
        pending.extend(targets.filter(|target| locality.is_local(target.0.0[0])));
        turn.extend((node != anchor).then_some((node, expansion)));
    }
    Some(turn)
}
