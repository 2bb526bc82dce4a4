//! A chain, arranged so that chance flows one way: every step raises the *level*, or leads to a later
//! node. The cycles that stay on one level are eliminated.

use std::collections::BTreeMap;

use dashu_int::IBig;
use gunbai_game::{Budget, Limit, Ratio};
use hashbrown::HashMap;

use crate::graph::{Edge, Graph, Label, Lists, Owner, Status};
use crate::linear::Plan;

/// Where chance stands, beside its node.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level {
    /// No step lowers it.
    pub height: IBig,
    /// The part of the total that is not the height. Only a step that rises changes it.
    pub rest: IBig,
}

/// Each field is an index.
#[derive(Clone, Copy)]
pub struct Step {
    pub shift: u32,
    /// A rank.
    pub target: u32,
    pub chance: u32,
}

/// A step's shift and target.
type Move = (u32, u32);

pub struct Network {
    /// By rank.
    pub steps: Lists<Step>,
    /// What steps add to the level. The first adds nothing.
    pub shifts: Vec<Level>,
    pub chances: Vec<Ratio>,
    pub root: u32,
    /// How many nodes have steps.
    count: u32,
}

impl Level {
    pub fn shifted(&self, shift: &Self) -> Self {
        Self { height: &self.height + &shift.height, rest: &self.rest + &shift.rest }
    }
}

impl Network {
    /// Every ending has this rank.
    pub fn ended(&self) -> u32 {
        self.count
    }

    pub fn unexplored(&self) -> u32 {
        self.count + 1
    }

    /// `nodes` are all that `root` leads to. `split` gives what an edge adds to the level.
    pub fn new(
        chain: &Graph,
        labels: &[Label],
        (root, nodes): (u32, &[u32]),
        split: impl Fn(u32, &Edge) -> Level,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        budget.make_room(chain.edges.len() * size_of::<Step>())?;
        let level = chain.rebuilt(|id| {
            let kept = |edge: &Edge| match split(id, edge).height.is_zero() {
                true => *edge,
                false => Edge { target: u32::MAX, ..*edge },
            };
            (Owner::Chance, chain.edges(id).iter().map(kept).collect())
        });
        let plan = Plan::new(&level, nodes.iter().copied(), None, budget)?;
        let mut components: Vec<&[u32]> = plan.components.each().collect();
        components.reverse();
        let count = plan.components.order.len() as u32;
        let given = |id| count + u32::from(chain.node(id).status == Status::Unexplored);
        let mut ranks: Vec<u32> = chain.ids().map(given).collect();
        components.concat().into_iter().zip(0..).for_each(|(id, rank)| ranks[id as usize] = rank);

        let mut network = Self {
            steps: Lists::with_capacity(count as usize, chain.edges.len()),
            shifts: vec![Level::default()],
            chances: labels.iter().map(|label| label.probability.ratio()).collect(),
            root: ranks[root as usize],
            count,
        };
        let mut numbers: HashMap<Level, u32> = HashMap::from([(Level::default(), 0)]);
        let mut steps = |id: u32, shifts: &mut Vec<Level>| {
            let step = |edge: &Edge| {
                let shift = *numbers.entry(split(id, edge)).or_insert_with_key(|shift| {
                    shifts.push(shift.clone());
                    shifts.len() as u32 - 1
                });
                Step { shift, target: ranks[edge.target as usize], chance: edge.label }
            };
            Vec::from_iter(chain.edges(id).iter().map(step))
        };
        for members in components {
            budget.check()?;
            match *members {
                [id] if level.edges(id).iter().all(|edge| edge.target != id) => {
                    network.steps.push(steps(id, &mut network.shifts));
                }
                _ => {
                    let rows =
                        Vec::from_iter(members.iter().map(|&id| steps(id, &mut network.shifts)));
                    network.eliminate(ranks[members[0] as usize], rows, budget)?;
                }
            }
        }
        Ok(network)
    }

    /// Adds the nodes of a cycle. Each gets steps to wherever play first goes that is not itself or an
    /// earlier one, which is Gaussian elimination.
    fn eliminate(
        &mut self,
        first: u32,
        nodes: Vec<Vec<Step>>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let mut rows = Vec::<BTreeMap<Move, Ratio>>::new();
        for (steps, own) in nodes.into_iter().zip(first..) {
            let mut row = BTreeMap::<Move, Ratio>::new();
            for Step { shift, target, chance } in steps {
                *row.entry((shift, target)).or_default() += &self.chances[chance as usize];
            }
            let mut leaving = Ratio::ONE;
            while let Some(entry) = row.first_entry().filter(|at| *at.key() <= (0, own)) {
                budget.check()?;
                let ((_, rank), chance) = entry.remove_entry();
                match rows.get((rank - first) as usize) {
                    Some(earlier) => earlier.iter().for_each(|(step, onward)| {
                        *row.entry(*step).or_default() += &chance * onward;
                    }),
                    None => leaving -= chance,
                }
            }
            row.values_mut().for_each(|chance| *chance /= &leaving);
            let numbered = row.keys().zip(self.chances.len() as u32..);
            self.steps.push(numbered.map(|(&(shift, target), chance)| Step {
                shift,
                target,
                chance,
            }));
            self.chances.extend(row.values().cloned());
            rows.push(row);
        }
        Ok(())
    }
}
