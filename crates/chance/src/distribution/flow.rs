//! Letting chance flow from the start, level by level.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use dashu_int::IBig;
use gunbai_game::{Budget, Limit, Ratio};

use super::mass::Mass;
use super::network::Network;

/// What is on one level, by rank and then by the part of the total that is not the level.
type Level = BTreeMap<(u32, IBig), Mass>;

type Ended = Vec<(IBig, Mass)>;

pub struct Flow<'a> {
    network: &'a Network,
    levels: BTreeMap<IBig, Level>,
    /// The chance that has reached a position that was not explored.
    pub unexplored: Mass,
}

impl<'a> Flow<'a> {
    pub fn new(network: &'a Network) -> Self {
        let start = Level::from([((network.root, IBig::ZERO), Mass::new(&Ratio::ONE))]);
        Self { network, levels: BTreeMap::from([(IBig::ZERO, start)]), unexplored: Mass::ZERO }
    }

    /// Empties the lowest level. Gives it, and the chances that have ended there.
    pub fn advance(&mut self, budget: &Budget) -> Result<Option<(IBig, Ended)>, Limit> {
        let Some((height, mut level)) = self.levels.pop_first() else { return Ok(None) };
        let mut ended = Vec::new();
        while let Some(((rank, total), mass)) = level.pop_first() {
            budget.check()?;
            match rank {
                Network::ENDED => ended.push((total, mass)),
                Network::UNEXPLORED => self.unexplored.add(mass),
                _ => {
                    for ((rise, target, rest), chance) in &self.network.steps[rank as usize] {
                        let to = match rise.is_zero() {
                            true => &mut level,
                            false => self.levels.entry(&height + rise).or_default(),
                        };
                        let share = mass.times(&self.network.chances[*chance as usize]);
                        match to.entry((*target, &total + rest)) {
                            Entry::Vacant(entry) => _ = entry.insert(share),
                            Entry::Occupied(mut entry) => entry.get_mut().add(share),
                        }
                    }
                }
            }
        }
        Ok(Some((height, ended)))
    }

    /// The chance of the plays that have ended, on a level that is still to come.
    pub fn ended_higher(&self) -> Mass {
        let mut sum = Mass::ZERO;
        let ended = self.levels.values().flatten().filter(|((rank, _), _)| *rank == Network::ENDED);
        ended.for_each(|(_, mass)| sum.add(mass.clone()));
        sum
    }
}
