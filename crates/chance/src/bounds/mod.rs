//! Interval bounds on every node's value, and the choices that attain them.
//!
//! Components are taken from the end of the game backwards. A node outside any cycle is bounded in one
//! step of outward rounding, and a cyclic component by strategy iteration, whose result is then
//! checked. Each round of that solves the component's linear equations once.

mod collapse;
mod extrapolate;
mod improve;
mod iterate;
mod outward;
mod search;

use gunbai_game::{Budget, Ratio};

use self::collapse::collapse;
pub use self::iterate::iterate;
use self::outward::{Side, prefers};
pub use self::search::Claim;
use self::search::{Finding, Search};
use crate::graph::{Components, Edge, Graph, Label, Numbering, Owner, Part, Region, Status};
use crate::linear::{Trouble, Weights};
use crate::rounded::{Double, Long, Rounded, Wide};

/// What one pass over the graph works on. It changes the choices, and marks unbounded nodes.
pub struct Task<'a> {
    pub graph: &'a mut Graph,
    pub components: &'a Components,
    pub labels: &'a [Label],
    pub roots: &'a [u32],
    pub budget: &'a Budget,
    pub claim: Claim,
}

pub struct Enclosure {
    /// The low and the high bound of each root.
    pub roots: Vec<[Ratio; 2]>,
    /// For [`Claim::Choices`], each decision that the bounds cannot tell from the chosen one. All
    /// the others are no better.
    pub doubts: Vec<(u32, Edge)>,
}

/// With floating point of so many `bits`. `None` if a tied loop hides the game's upper bound.
pub fn enclose(task: Task, bits: usize) -> Result<Option<Enclosure>, Trouble> {
    match bits {
        Double::BITS => enclose_in(task, Double),
        Wide::BITS => enclose_in(task, Wide),
        _ => {
            let long = Long::new(bits, task.budget.clone());
            enclose_in(task, long)
        }
    }
}

fn enclose_in<A: Rounded>(task: Task, arithmetic: A) -> Result<Option<Enclosure>, Trouble> {
    let (components, budget) = (task.components, task.budget);
    let weights = Weights::new(arithmetic, task.labels, budget)?;
    let (low, high) = (weights.given(task.graph, budget)?, weights.given(task.graph, budget)?);
    let has_unbounded = task.graph.nodes.iter().any(|node| node.status == Status::Unbounded);
    let mut pass = Pass { task, weights: &weights, values: [low, high], has_unbounded };
    let mut numbering = Numbering::default();
    for part in components.parts() {
        match part {
            Part::Acyclic(range) => {
                components.order[range].iter().try_for_each(|&id| pass.bound_node(id))?
            }
            Part::Cyclic(_, range) => {
                if pass.bound_region(&components.order[range], &mut numbering)? == Finding::TiedLoop
                {
                    return Ok(None);
                }
            }
        }
    }
    let ends = |&root: &u32| {
        SIDES.map(|side| {
            as_fraction(&weights.arithmetic, &pass.values[side as usize][root as usize], side)
        })
    };
    let doubts = if pass.task.claim == Claim::Choices { pass.doubts()? } else { Vec::new() };
    budget.check()?;
    Ok(Some(Enclosure { roots: pass.task.roots.iter().map(ends).collect(), doubts }))
}

/// A bound far smaller than any tolerance is moved outward, since its fraction could be enormous.
fn as_fraction<A: Rounded>(arithmetic: &A, bound: &A::Number, side: Side) -> Ratio {
    let Some(tiny) = arithmetic.negligible().filter(|tiny| arithmetic.size(bound) < *tiny) else {
        return arithmetic.exactly(bound);
    };
    match prefers(side.challenger(), bound, &arithmetic.zero()) {
        false => Ratio::ZERO,
        true if side == Side::Low => -arithmetic.exactly(&tiny),
        true => arithmetic.exactly(&tiny),
    }
}

const SIDES: [Side; 2] = [Side::Low, Side::High];

struct Pass<'a, 'w, A: Rounded> {
    task: Task<'a>,
    weights: &'w Weights<A>,
    /// By side, and then by node.
    values: [Vec<A::Number>; 2],
    has_unbounded: bool,
}

impl<A: Rounded> Pass<'_, '_, A> {
    #[inline]
    fn bound_node(&mut self, id: u32) -> Result<(), Trouble> {
        self.task.budget.check()?;
        if self.inherits_unbounded(&[id]) {
            return Ok(());
        }
        let (graph, weights) = (&mut *self.task.graph, self.weights);
        let owner = graph.node(id).owner;
        for (values, side) in self.values.iter_mut().zip(SIDES) {
            values[id as usize] = if owner == Owner::Chance {
                weights.bound_chance(id, graph.edges(id), values, side)?
            } else if side == Side::High && self.task.claim == Claim::Choices {
                weights.bound_decision(&graph.played(id)[0], values, side)?
            } else {
                let mut best = (0, weights.bound_decision(&graph.edges(id)[0], values, side)?);
                for (edge, index) in graph.edges(id).iter().zip(0..).skip(1) {
                    let bound = weights.bound_decision(edge, values, side)?;
                    if prefers(owner, &bound, &best.1) {
                        best = (index, bound);
                    }
                }
                if keeps_choice(owner, side) {
                    graph.node_mut(id).chosen = best.0;
                }
                best.1
            };
        }
        Ok(())
    }

    fn bound_region(
        &mut self,
        members: &[u32],
        numbering: &mut Numbering,
    ) -> Result<Finding, Trouble> {
        if self.inherits_unbounded(members) {
            return Ok(Finding::Unbounded);
        }
        let Task { labels, budget, claim, .. } = self.task;
        let mut search = Search::new(
            Region::new(self.task.graph, members, numbering),
            self.weights,
            labels,
            budget,
        );
        let mut local = vec![self.weights.arithmetic.zero(); members.len()];
        for side in SIDES {
            let values = &mut self.values[side as usize];
            local.truncate(members.len());
            local.extend(search.region.exits.iter().map(|&exit| values[exit as usize].clone()));
            let mut finding = search.bound(&mut local, side, claim);
            if matches!(finding, Ok(Finding::TiedLoop)) {
                let collapsed =
                    collapse(&search.region, |edge| self.weights.of(&edge).gain.is_none(), budget)?;
                finding = Search::new(collapsed, self.weights, labels, budget)
                    .bound(&mut local, side, claim);
            }
            // Even a failed search leaves a good start for the next.
            for (&id, node) in members.iter().zip(&search.region.graph.nodes) {
                if keeps_choice(node.owner, side) {
                    self.task.graph.node_mut(id).chosen = node.chosen;
                }
            }
            match finding? {
                Finding::Bound => members
                    .iter()
                    .zip(&local)
                    .for_each(|(&id, value)| values[id as usize] = value.clone()),
                Finding::TiedLoop => return Ok(Finding::TiedLoop),
                Finding::Unbounded => {
                    self.mark_unbounded(members);
                    return Ok(Finding::Unbounded);
                }
            }
        }
        Ok(Finding::Bound)
    }

    /// Whether one component leads to an unbounded node, and so is unbounded. Only `Max` decides
    /// in such a game.
    #[inline]
    fn inherits_unbounded(&mut self, members: &[u32]) -> bool {
        let graph = &*self.task.graph;
        let is_unbounded = |edge: &Edge| graph.node(edge.target).status == Status::Unbounded;
        let inherits = self.has_unbounded
            && members.iter().any(|&id| graph.edges(id).iter().any(is_unbounded));
        if inherits {
            self.mark_unbounded(members);
        }
        inherits
    }

    fn mark_unbounded(&mut self, members: &[u32]) {
        self.has_unbounded = true;
        members.iter().for_each(|&id| self.task.graph.node_mut(id).status = Status::Unbounded);
    }

    /// Fails if some decision is surely better than the chosen one.
    fn doubts(&self) -> Result<Vec<(u32, Edge)>, Trouble> {
        let (graph, mut doubts) = (&*self.task.graph, Vec::new());
        for id in graph.decisions() {
            self.task.budget.check()?;
            let owner = graph.node(id).owner;
            let [worst, best] = if owner == Owner::Max { SIDES } else { [Side::High, Side::Low] };
            let own = |side: Side| &self.values[side as usize][id as usize];
            for edge in graph.edges(id).iter().filter(|&&edge| edge != graph.played(id)[0]) {
                let bound = |side: Side| {
                    self.weights.bound_decision(edge, &self.values[side as usize], side)
                };
                if !prefers(owner, &bound(best)?, own(worst)) {
                    continue;
                }
                if prefers(owner, &bound(worst)?, own(best)) {
                    return Err(Trouble::Unsuited);
                }
                doubts.push((id, *edge));
            }
        }
        Ok(doubts)
    }
}

/// `Max`'s choices secure the lower bound, and `Min`'s the upper.
fn keeps_choice(owner: Owner, side: Side) -> bool {
    side == Side::Low || owner == Owner::Min
}
