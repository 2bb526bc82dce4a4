//! The part of a turn that is the same in every turn, read from the rules once.
//!
//! Rolling and keeping dice is alike whatever the score sheet says: those positions only carry the sheet
//! along. A position without its carried integers is a *shape*. The options of a shape that only carries
//! them are stored by number, so a turn neither runs the rules nor hashes for it. A shape may
//! test the sheet, as for the end of the game: a turn then checks first that those guards come out as they did.

use std::ops::Range;

use gunbai_game::Game;
use gunbai_game::carrying::{Carrying, Guard};
use gunbai_game::store::Key;
use hashbrown::HashMap;

use super::alignment::Alignment;
use super::locality::Locality;
use super::memory::Node;
use super::numbers::Numbers;
use super::schedule::Schedule;
use super::tally::{Share, Tally};

/// Of all the turns that are looked at.
const MOST_POSITIONS: usize = 1 << 19;
const MOST_OPTIONS: usize = 1 << 22;
/// Each takes a run of the rules in every turn.
const MOST_CHECKS: usize = 64;

/// A position's options, before any has been taken in.
pub struct Expansion<A: Numbers, const N: usize> {
    pub tally: Tally<A>,
    pub options: Vec<(Node<N>, Share<A>)>,
    pub carrying: Carrying,
}

pub struct Plan<A: Numbers> {
    pub tally: Tally<A>,
    /// Within the options that are stored beside it. There is at least one.
    pub options: Range<u32>,
}

pub struct Routine<A: Numbers, const N: usize> {
    alignment: Alignment<N>,
    /// All ones in each carried integer. Shapes and loads are aligned.
    carried: Key<N>,
    /// For each list of guards on which some plan rests, a shape that has it.
    checks: Vec<(u32, Vec<Guard>)>,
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
        locality: &Locality,
        alignment: Alignment<N>,
        anchors: impl Iterator<Item = Node<N>>,
        mut expand: impl FnMut(Node<N>) -> Option<Expansion<A, N>>,
    ) -> Option<Self> {
        let mut room = (MOST_POSITIONS, MOST_OPTIONS);
        let turns: Vec<_> = anchors
            .map(|anchor| sample(locality, anchor, &mut expand, &mut room))
            .collect::<Option<_>>()?;
        let all = || turns.iter().flatten();
        let count = all().count();
        let is_steady = |at: usize| {
            let integer = |node: Node<N>| alignment.apply(node.0).0[at];
            turns.iter().all(|turn| turn.iter().all(|found| integer(found.0) == integer(turn[0].0)))
        };
        let steady = bits::<N>(is_steady);
        let wanted = bits::<N>(|at| {
            let carriers =
                all().filter(|(_, found)| carried(&found.carrying, steady) >> at & 1 == 1);
            2 * carriers.count() > count
        });

        let (checks, numbers, shapes, plans, options, schedule) = Default::default();
        let mask = Key(std::array::from_fn(|at| -i64::from(wanted >> at & 1)));
        let mut routine =
            Self { alignment, carried: mask, checks, numbers, shapes, plans, options, schedule };
        for &(node, _) in all() {
            let (shape, next) = (routine.split(node).0, routine.shapes.len() as u32);
            if *routine.numbers.entry(shape).or_insert(next) == next {
                routine.shapes.push(shape);
                routine.plans.push(None);
            }
        }
        let mut spared = 0;
        let carriers = all().filter(|(_, found)| carried(&found.carrying, wanted) == wanted);
        for (node, expansion) in carriers {
            let number = routine.find(*node)?.0 as usize;
            if routine.plans[number].is_none() {
                routine.plans[number] = routine.plan(number as u32, expansion);
            }
            spared += usize::from(routine.plans[number].is_some());
        }
        routine.schedule = Schedule::new(&routine.plans, &routine.options);
        (2 * spared > count && 2 * routine.shapes.len() <= count).then_some(routine)
    }

    /// Whether the plans hold for a turn that carries `load`.
    pub fn admits(&self, load: Key<N>, game: &mut dyn Game) -> bool {
        self.checks
            .iter()
            .all(|(shape, guards)| game.meets(&self.node(*shape, load).0.0[..game.width()], guards))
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
        Node(self.alignment.undo(shape.plus(load, 1)), is_second)
    }

    #[inline(always)]
    fn split(&self, Node(key, is_second): Node<N>) -> (Node<N>, Key<N>) {
        let key = self.alignment.apply(key);
        let load = key.masked(self.carried);
        (Node(key.plus(load, -1), is_second), load)
    }

    fn guards_on_load(&self, carrying: &Carrying) -> Vec<Guard> {
        let load = bits::<N>(|at| self.carried.0[at] != 0);
        carrying.guards.iter().copied().filter(|guard| guard.reads & load != 0).collect()
    }

    /// `None` if an option leaves the turn, or if it would take one check too many.
    fn plan(&mut self, shape: u32, expansion: &Expansion<A, N>) -> Option<Plan<A>> {
        let numbered = |&(node, share): &(Node<N>, Share<A>)| Some((self.find(node)?.0, share));
        // The search takes the last option first.
        let options: Vec<_> =
            expansion.options.iter().rev().map(numbered).collect::<Option<_>>()?;
        (!options.is_empty()).then_some(())?;
        let guards = self.guards_on_load(&expansion.carrying);
        if !guards.is_empty() && self.checks.iter().all(|check| check.1 != guards) {
            (self.checks.len() < MOST_CHECKS).then(|| self.checks.push((shape, guards)))?;
        }
        let start = self.options.len() as u32;
        self.options.extend(options);
        Some(Plan { tally: expansion.tally, options: start..self.options.len() as u32 })
    }
}

/// Those of the integers of `load` that are carried, and that no guard tests together with others.
fn carried(Carrying { carried, guards }: &Carrying, load: u32) -> u32 {
    let mixed = guards.iter().filter(|guard| guard.reads & !load != 0);
    mixed.fold(carried & load, |carried, guard| carried & !guard.reads)
}

fn bits<const N: usize>(holds: impl Fn(usize) -> bool) -> u32 {
    (0..N).filter(|&at| holds(at)).map(|at| 1 << at).sum()
}

/// The positions within one turn. It takes them and their options from `room`.
fn sample<A: Numbers, const N: usize>(
    locality: &Locality,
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
        let is_within = |Node(Key(target), _): &Node<N>| {
            locality.is_local(target) && locality.is_in_turn_of(&anchor.0.0, target)
        };
        pending.extend(targets.filter(is_within));
        turn.extend((node != anchor).then_some((node, expansion)));
    }
    Some(turn)
}
