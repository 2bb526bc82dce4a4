//! The best score for each visit within one end component, by Howard's policy iteration.
//!
//! Under each strategy tried, play keeps coming back to one visited node, the *home*. The rate is then
//! the mean score of a lap from there, over its mean number of visits. That needs no limit of
//! distributions, and so is right for a periodic chain too.

use gunbai_game::amount::Amount;
use gunbai_game::{Budget, Limit, Ratio};
use hashbrown::HashMap;

use crate::answer::Value;
use crate::graph::{Components, Edge, Graph, Label, Numbering, Owner, Region, Way};
use crate::problem::Problem;

/// The first rounds are in floating point, which is far quicker, but could go round in circles.
const MOST_ROUGH_ROUNDS: usize = 100;
const ROUGH_BITS: usize = 36;

pub struct Component<'a> {
    /// Without the edges that leave it.
    region: Region,
    /// For each node, the index that each of its edges had among all.
    indices: Vec<Vec<u32>>,
    labels: Vec<Label>,
    /// The same chances, with a reward of 1 for leaving a visited node.
    counting: Vec<Label>,
    is_visit: Vec<bool>,
    budget: &'a Budget,
}

impl<'a> Component<'a> {
    pub fn new(region: &Region, all: &[Label], is_visit: Vec<bool>, budget: &'a Budget) -> Self {
        let (mut labels, mut counting, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        let mut numbers = HashMap::new();
        let graph = region.graph.rebuilt(|id| {
            let inner = region.graph.edges(id).iter().zip(0..);
            let inner = inner.filter(|(edge, _)| region.exit(**edge).is_none());
            let counts = is_visit[id as usize];
            let relabelled = |(&Edge { target, label }, index): (&Edge, u32)| {
                let label = *numbers.entry((label, counts)).or_insert_with(|| {
                    let old: &Label = &all[label as usize];
                    counting.push(old.with_reward(if counts { Amount::ONE } else { Amount::ZERO }));
                    labels.push(old.clone());
                    labels.len() as u32 - 1
                });
                (Edge { target, label }, index)
            };
            let (edges, kept) = inner.map(relabelled).unzip();
            indices.push(kept);
            (region.graph.node(id).owner, edges)
        });
        Self { region: region.with_graph(graph), indices, labels, counting, is_visit, budget }
    }

    /// `None` if a loop without visits gains. Also the index of each node's best edge.
    pub fn best_rate(mut self) -> Result<(Option<Ratio>, Vec<u32>), Limit> {
        let decisions: Vec<u32> = self.region.graph.decisions().collect();
        let mut home = self.is_visit.iter().position(|&is| is).expect("it is visited") as u32;
        let mut rough_rounds = if decisions.is_empty() { 0 } else { MOST_ROUGH_ROUNDS };
        let rate = loop {
            self.lead_to(home);
            let (rate, biases) = self.evaluate(home, !decisions.is_empty(), rough_rounds > 0)?;
            let before = self.region.graph.nodes.clone();
            let switched = self.improve(&decisions, &biases, rough_rounds > 0);
            match self.new_home(&switched, home)? {
                _ if rough_rounds == 0 && !switched.contains(&true) => break Some(rate),
                Some(next) if switched.contains(&true) => {
                    (home, rough_rounds) = (next, rough_rounds.saturating_sub(1));
                }
                None if rough_rounds == 0 => break None,
                _ => (self.region.graph.nodes, rough_rounds) = (before, 0),
            }
        };
        let choice = |(node, indices): (&crate::graph::Node, &Vec<u32>)| match node.owner {
            Owner::Chance => 0,
            _ => indices[node.chosen as usize],
        };
        Ok((rate, self.region.graph.nodes.iter().zip(&self.indices).map(choice).collect()))
    }

    /// Changes the choices only where they cannot bring play home.
    fn lead_to(&mut self, home: u32) {
        let graph = &self.region.graph;
        let as_chosen = |id, index, _| match graph.node(id) {
            node if node.owner == Owner::Chance || node.chosen == index => Way::AsItsTarget,
            _ => Way::Shut,
        };
        let arrives = self.region.attract(|id| (id != home).into(), as_chosen);
        let needs = |id: u32| arrives[id as usize].is_none().into();
        let ways = self.region.attract(needs, |_, _, _| Way::AsItsTarget);
        for ((node, arrives), way) in self.region.graph.nodes.iter_mut().zip(arrives).zip(ways) {
            if arrives.is_none() && node.owner != Owner::Chance {
                node.chosen = way.expect("in an end component every node can reach every other");
            }
        }
    }

    /// The rate and, if wanted, what each node gains beyond that rate until play is home.
    fn evaluate(
        &self,
        home: u32,
        wants_biases: bool,
        is_rough: bool,
    ) -> Result<(Ratio, Vec<Ratio>), Limit> {
        let mut lap = self.region.graph.chain();
        let others = lap.ids().filter(|_| wants_biases);
        let (roots, sink) = (Vec::from_iter([home].into_iter().chain(others)), lap.push_sink());
        lap.edges.iter_mut().filter(|edge| edge.target == home).for_each(|edge| edge.target = sink);
        let totals = |labels: &[Label]| {
            let mut problem =
                Problem::of_ending(lap.clone(), labels.to_vec(), roots.clone(), self.budget)?;
            match is_rough {
                true => problem.approximate(ROUGH_BITS),
                false => Ok(problem.exact()?.into_iter().filter_map(Value::finite).collect()),
            }
        };
        let (scores, visits) = (totals(&self.labels)?, totals(&self.counting)?);
        let rate = &scores[0] / &visits[0];
        let biases =
            scores.into_iter().zip(visits).skip(1).map(|(score, count)| score - &rate * count);
        Ok((rate.clone(), biases.collect()))
    }

    /// Says which nodes have switched to a better edge.
    fn improve(&mut self, decisions: &[u32], biases: &[Ratio], is_rough: bool) -> Vec<bool> {
        let graph = &mut self.region.graph;
        let size =
            biases.iter().map(|bias| bias.clone() * bias.sign()).fold(Ratio::ONE, Ratio::max);
        let margin =
            if is_rough { size / Ratio::from(1 << (ROUGH_BITS - 10)) } else { Ratio::ZERO };
        let worth =
            |edge: &Edge| self.labels[edge.label as usize].reward() + &biases[edge.target as usize];
        let mut switched = vec![false; graph.nodes.len()];
        for &id in decisions {
            let (best, index) =
                graph.edges(id).iter().map(worth).zip(0..).max().expect("it has edges");
            if best > worth(&graph.played(id)[0]) + &margin {
                (graph.node_mut(id).chosen, switched[id as usize]) = (index, true);
            }
        }
        switched
    }

    /// A closed class with a switched node has a better rate, and so the home moves there. `None` if
    /// such a class has no visit.
    fn new_home(&self, switched: &[bool], home: u32) -> Result<Option<u32>, Limit> {
        let (graph, mut numbering) = (&self.region.graph, Numbering::default());
        let classes = Components::new(graph, Graph::played, graph.ids(), self.budget)?;
        let mut is_closed = |members: &[u32]| {
            let mut edges = members.iter().flat_map(|&id| graph.played(id));
            numbering.with(members, |places| {
                edges.all(|edge| places.place(edge.target) != Numbering::ABSENT)
            })
        };
        let mut changed =
            classes.each().filter(|members| members.iter().any(|&id| switched[id as usize]));
        Ok(match changed.find(|members| is_closed(members)) {
            Some(members) => members.iter().copied().find(|&id| self.is_visit[id as usize]),
            None => Some(home),
        })
    }
}
