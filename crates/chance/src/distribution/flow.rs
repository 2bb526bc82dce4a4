//! Letting chance flow from the start, level by level.

use std::collections::BTreeMap;

use gunbai_game::{Budget, Limit, Ratio};

use super::network::{Level, Network, Step};
use super::weigher::Weigher;

/// Chances that are on their way to one level, each with the rank of its node.
type Parcel<W> = Vec<(u32, <W as Weigher>::Mass)>;

pub struct Flow<'a, W: Weigher> {
    network: &'a Network,
    weigher: &'a W,
    chances: Vec<W::Mass>,
    levels: BTreeMap<Level, Vec<Parcel<W>>>,
    /// For the level in hand: what has arrived at each rank, and what leaves by each shift.
    arrived: Vec<Option<W::Mass>>,
    occupied: Ranks,
    leaving: Vec<Parcel<W>>,
    /// The chance that has reached a position that was not explored.
    pub unexplored: W::Mass,
}

impl<'a, W: Weigher> Flow<'a, W> {
    pub fn new(network: &'a Network, weigher: &'a W) -> Self {
        let (start, ranks) =
            (vec![(network.root, weigher.mass(&Ratio::ONE))], network.unexplored() as usize + 1);
        Self {
            network,
            weigher,
            chances: network.chances.iter().map(|chance| weigher.mass(chance)).collect(),
            levels: BTreeMap::from([(Level::default(), vec![start])]),
            arrived: vec![None; ranks],
            occupied: Ranks::new(ranks),
            leaving: vec![Vec::new(); network.shifts.len()],
            unexplored: weigher.mass(&Ratio::ZERO),
        }
    }

    pub fn next_level(&self) -> Option<&Level> {
        self.levels.keys().next()
    }

    /// Empties the next level, and gives the chance that has ended there.
    pub fn advance(&mut self, budget: &Budget) -> Result<Option<W::Mass>, Limit> {
        let Some((level, parcels)) = self.levels.pop_first() else { return Ok(None) };
        let (network, mut ended, mut shifts) = (self.network, None, Vec::new());
        parcels.into_iter().flatten().for_each(|(rank, mass)| self.arrive(rank, mass));
        while let Some(rank) = self.occupied.pop_first() {
            budget.check()?;
            let mass = self.arrived[rank as usize].take().expect("it is occupied");
            if rank == network.ended() {
                ended = Some(mass);
                continue;
            } else if rank == network.unexplored() {
                self.weigher.add(&mut self.unexplored, mass);
                continue;
            }
            for &Step { shift, target, chance } in &network.steps[rank as usize] {
                let share = self.weigher.times(&mass, &self.chances[chance as usize]);
                if shift == 0 {
                    self.arrive(target, share);
                    continue;
                }
                match &mut self.leaving[shift as usize][..] {
                    [.., (last, sum)] if *last == target => self.weigher.add(sum, share),
                    parcel => {
                        shifts.extend(parcel.is_empty().then_some(shift as usize));
                        self.leaving[shift as usize].push((target, share));
                    }
                }
            }
        }
        for shift in shifts {
            let to = level.shifted(&network.shifts[shift]);
            let room = Vec::with_capacity(self.leaving[shift].len());
            self.levels
                .entry(to)
                .or_default()
                .push(std::mem::replace(&mut self.leaving[shift], room));
        }
        Ok(ended)
    }

    /// What is still to come: the chance of the plays that have ended, and that of all the others.
    pub fn pending(&self) -> [W::Mass; 2] {
        let mut sums = [(); 2].map(|()| self.weigher.mass(&Ratio::ZERO));
        for (rank, mass) in self.levels.values().flatten().flatten() {
            self.weigher.add(&mut sums[usize::from(*rank != self.network.ended())], mass.clone());
        }
        sums
    }

    #[inline(always)]
    fn arrive(&mut self, rank: u32, mass: W::Mass) {
        match &mut self.arrived[rank as usize] {
            Some(sum) => self.weigher.add(sum, mass),
            empty => {
                *empty = Some(mass);
                self.occupied.insert(rank);
            }
        }
    }
}

/// A set of ranks, as bits. A second set says which words have any, so that a few ranks among millions are
/// found quickly.
struct Ranks {
    words: Vec<u64>,
    summary: Vec<u64>,
    /// No earlier word of the summary has a bit.
    first: usize,
}

impl Ranks {
    fn new(count: usize) -> Self {
        let summary = vec![0; count.div_ceil(64 * 64)];
        Self { words: vec![0; count.div_ceil(64)], first: summary.len(), summary }
    }

    #[inline(always)]
    fn insert(&mut self, rank: u32) {
        let word = rank as usize / 64;
        self.words[word] |= 1 << (rank % 64);
        self.summary[word / 64] |= 1 << (word % 64);
        self.first = self.first.min(word / 64);
    }

    #[inline(always)]
    fn pop_first(&mut self) -> Option<u32> {
        while *self.summary.get(self.first)? == 0 {
            self.first += 1;
        }
        let word = 64 * self.first + self.summary[self.first].trailing_zeros() as usize;
        let bits = self.words[word];
        self.words[word] = bits & (bits - 1);
        if self.words[word] == 0 {
            self.summary[self.first] &= !(1 << (word % 64));
        }
        Some(64 * word as u32 + bits.trailing_zeros())
    }
}
