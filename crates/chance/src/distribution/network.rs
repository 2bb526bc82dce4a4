//! A chain, arranged so that chance flows one way: every step raises the *level*, or leads to a later
//! node. The cycles that stay on one level are eliminated.

use std::collections::BTreeMap;

use dashu_int::IBig;
use gunbai_game::{Budget, Limit, Ratio};

use super::mass::Mass;
use crate::graph::{Edge, Graph, Label, Owner, Status};
use crate::linear::Plan;

/// What a step adds to the level, the rank of its target, and what it adds to the total beside the level.
pub type Move = (IBig, u32, IBig);

pub struct Network {
    /// By rank: each step, with the index of its chance.
    pub steps: Vec<Vec<(Move, u32)>>,
    pub chances: Vec<Mass>,
    pub root: u32,
}

impl Network {
    /// Every ending has this rank.
    pub const ENDED: u32 = u32::MAX;
    pub const UNEXPLORED: u32 = u32::MAX - 1;

    /// `nodes` are all that `root` leads to. `split` gives an edge's rise in level, and the rest of
    /// its reward.
    pub fn new(
        chain: &Graph,
        labels: &[Label],
        (root, nodes): (u32, &[u32]),
        split: impl Fn(u32, &Edge) -> (IBig, IBig),
        budget: &Budget,
    ) -> Result<Self, Limit> {
        budget.make_room(chain.edges.len() * size_of::<(Move, u32)>())?;
        let level = chain.rebuilt(|id| {
            let kept = |edge: &Edge| match split(id, edge).0.is_zero() {
                true => *edge,
                false => Edge { target: u32::MAX, ..*edge },
            };
            (Owner::Chance, chain.edges(id).iter().map(kept).collect())
        });
        let plan = Plan::new(&level, nodes.iter().copied(), None, budget)?;
        let mut components: Vec<&[u32]> = plan.components.each().collect();
        components.reverse();
        let given = |id| match chain.node(id).status {
            Status::Unexplored => Self::UNEXPLORED,
            _ => Self::ENDED,
        };
        let mut ranks: Vec<u32> = chain.ids().map(given).collect();
        components.concat().into_iter().zip(0..).for_each(|(id, rank)| ranks[id as usize] = rank);

        let moves = |id: u32| {
            let (split, ranks) = (&split, &ranks);
            chain.edges(id).iter().map(move |edge| {
                let (rise, rest) = split(id, edge);
                ((rise, ranks[edge.target as usize], rest), edge.label)
            })
        };
        let chances = labels.iter().map(|label| Mass::new(&label.probability.ratio())).collect();
        let mut network = Self { steps: Vec::new(), chances, root: ranks[root as usize] };
        for members in components {
            budget.check()?;
            match *members {
                [id] if level.edges(id).iter().all(|edge| edge.target != id) => {
                    network.steps.push(moves(id).collect());
                }
                _ => {
                    let chance = |(step, label): (Move, u32)| {
                        (step, labels[label as usize].probability.ratio())
                    };
                    network.eliminate(members.iter().map(|&id| moves(id).map(chance)), budget)?;
                }
            }
        }
        Ok(network)
    }

    /// Adds the nodes of a cycle. Each gets steps to wherever play first goes that is not itself or an
    /// earlier one, which is Gaussian elimination.
    fn eliminate(
        &mut self,
        nodes: impl Iterator<Item = impl Iterator<Item = (Move, Ratio)>>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let (first, mut rows) = (self.steps.len() as u32, Vec::<BTreeMap<Move, Ratio>>::new());
        for (steps, own) in nodes.zip(first..) {
            let mut row = BTreeMap::<Move, Ratio>::new();
            steps.for_each(|(step, chance)| *row.entry(step).or_default() += chance);
            let mut leaving = Ratio::ONE;
            while let Some(entry) =
                row.first_entry().filter(|at| at.key().0.is_zero() && at.key().1 <= own)
            {
                budget.check()?;
                let ((_, rank, _), chance) = entry.remove_entry();
                match rows.get((rank - first) as usize) {
                    Some(earlier) => earlier.iter().for_each(|(step, onward)| {
                        *row.entry(step.clone()).or_default() += &chance * onward;
                    }),
                    None => leaving -= chance,
                }
            }
            row.values_mut().for_each(|chance| *chance /= &leaving);
            let numbered = row.keys().cloned().zip(self.chances.len() as u32..);
            self.steps.push(numbered.collect());
            self.chances.extend(row.values().map(Mass::new));
            rows.push(row);
        }
        Ok(())
    }
}
