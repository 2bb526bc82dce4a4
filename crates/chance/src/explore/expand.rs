//! One position's offer, as a node and its edges.

use gunbai_game::amount::Amount;
use gunbai_game::hints::reserve_huge;
use gunbai_game::record::{Entries, Entry, Target};
use gunbai_game::{Ending, Limit, Offer, Play, Ratio, Turn};

use super::{ENDINGS, Explorer, seen_by_other};
use crate::error::Cause;
use crate::graph::{Edge, Node, Owner, Status};

/// Leaves room to number a region's exits after its nodes.
const MOST_EDGES: usize = 1 << 31;

impl Explorer<'_> {
    /// Asks the game, and starts loading what [`Explorer::record`] will look up.
    #[inline]
    pub(super) fn ask<const WIDTH: usize>(
        &mut self,
        id: u32,
        offer: &mut Offer,
    ) -> Result<(), Cause> {
        offer.clear();
        offer.records().merges_chances = true;
        self.game.expand(self.positions.get(id), offer)?;
        for (entry, _) in Entries::new(offer.words(), self.positions.width::<WIDTH>()) {
            if let Entry::Move(target)
            | Entry::Choose(Target::Position(target))
            | Entry::Chance(Target::Position(target), _) = entry
            {
                self.positions.announce(target);
            }
        }
        if offer.read().is_unchecked { check_chances(offer) } else { Ok(()) }
    }

    /// After a failure the node is still unexplored.
    pub(super) fn record<const WIDTH: usize>(
        &mut self,
        id: u32,
        offer: &Offer,
    ) -> Result<(), Cause> {
        self.labels.make_room(offer.words().len() + 1, &self.budget)?;
        let (start, was_second) = (self.graph.edges.len(), self.graph.node(id).is_second);
        let own_score = self.counted(offer.read().score.as_ref());
        let is_negated = self.records_scores() && was_second != self.objective.is_negated();
        let mut has_decisions = false;
        for branch in offer.branches() {
            let (probability, score) = branch.amounts();
            if probability.is_some_and(|probability| probability.sign().is_eq()) {
                continue;
            }
            has_decisions = probability.is_none();
            let scores = [own_score, self.counted(score)];
            let is_second = was_second != (branch.turn() == Turn::Passes);
            let is_mirrored = is_second && self.objective.is_symmetric;
            let (is_second, is_negated) = (is_second && !is_mirrored, is_negated || is_mirrored);
            let label = self.labels.number(probability.unwrap_or(&Amount::ONE), scores, is_negated);
            if let Some(ending) = branch.ending() {
                self.graph.edges.push(Edge { target: ending_node(ending, is_second), label });
            } else if let Some(position) = branch.only_target() {
                self.add_edge::<WIDTH>(position, is_second, label)?;
            } else {
                let mut position = Vec::new();
                for index in 0..branch.count() {
                    self.budget.check()?;
                    branch.target(index, &mut position);
                    self.add_edge::<WIDTH>(&position, is_second, label)?;
                }
            }
        }

        let mut status = Status::Live;
        if self.graph.edges.len() == start {
            let stuck =
                if self.objective.play == Play::Misere { Ending::Win } else { Ending::Lose };
            let target = ending_node(offer.ending().unwrap_or(stuck), was_second);
            let needs_ending = self.objective.keeps_scores || self.objective.is_symmetric;
            if own_score.sign().is_eq() && !needs_ending {
                status = self.graph.node(target).status;
            } else {
                let label =
                    self.labels.number(&Amount::ONE, [own_score, &Amount::ZERO], is_negated);
                self.graph.edges.push(Edge { target, label });
            }
        }
        // Models often end in a chance that only repeats its position. That wins nothing, and would
        // have the whole graph searched again for cycles.
        let stays = |edge: &Edge| edge.target == id;
        let own = &self.graph.edges[start..];
        if own.first().is_some_and(stays)
            && own.iter().all(stays)
            && !(has_decisions || self.records_scores() || self.objective.is_symmetric)
        {
            status = Status::Zero;
        }
        if self.graph.edges.len() > MOST_EDGES {
            return Err(Limit::States.into());
        }
        let is_min = was_second != (self.objective.is_minimised && !self.objective.is_negated());
        let decider = if is_min { Owner::Min } else { Owner::Max };
        let owner = if has_decisions { decider } else { Owner::Chance };
        let (start, len) = (start as u32, (self.graph.edges.len() - start) as u32);
        *self.graph.node_mut(id) =
            Node { start, len, chosen: 0, owner, status, is_second: was_second };
        Ok(())
    }

    #[inline(always)]
    fn add_edge<const WIDTH: usize>(
        &mut self,
        position: &[i64],
        is_second: bool,
        label: u32,
    ) -> Result<(), Cause> {
        if position.len() != self.positions.width::<WIDTH>() {
            return Err(Cause::Sum);
        }
        let target = self.node_of::<WIDTH>(position, is_second)?;
        reserve_huge(&mut self.graph.edges, 1);
        self.graph.edges.push(Edge { target, label });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn node_of<const WIDTH: usize>(
        &mut self,
        position: &[i64],
        is_second: bool,
    ) -> Result<u32, Limit> {
        let id = self.positions.number::<WIDTH>(position, is_second, &self.budget)?;
        if id as usize == self.graph.nodes.len() {
            self.add_node(Status::Unexplored, is_second);
        }
        Ok(id)
    }

    pub(super) fn add_node(&mut self, status: Status, is_second: bool) {
        reserve_huge(&mut self.graph.nodes, 1);
        let owner = Owner::Chance;
        self.graph.nodes.push(Node { start: 0, len: 0, chosen: 0, owner, status, is_second });
    }

    #[inline]
    fn counted<'s>(&self, score: Option<&'s Amount>) -> &'s Amount {
        score.filter(|_| self.records_scores()).unwrap_or(&Amount::ZERO)
    }

    #[inline]
    fn records_scores(&self) -> bool {
        self.objective.counts_scores || self.objective.keeps_scores
    }
}

fn check_chances(offer: &Offer) -> Result<(), Cause> {
    let probabilities: Vec<Ratio> =
        offer.branches().filter_map(|branch| branch.probability()).collect();
    let total = probabilities.iter().fold(Ratio::ZERO, |sum, probability| sum + probability);
    match probabilities.len() < offer.branches().count() {
        _ if probabilities.iter().any(|probability| *probability < Ratio::ZERO) => {
            Err(Cause::NegativeProbability)
        }
        true if !total.is_zero() => Err(Cause::Mixed),
        false if !total.is_one() => Err(Cause::Total(total.into())),
        _ => Ok(()),
    }
}

/// The node for an ending of the player to move.
pub fn ending_node(ending: Ending, is_second: bool) -> u32 {
    let ending = seen_by_other(ending, is_second);
    ENDINGS.iter().position(|&other| other == ending).expect("every ending is listed") as u32
}
