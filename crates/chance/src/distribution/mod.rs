//! The distribution of the total score, under the graph's choices.
//!
//! If no cycle loses, the totals are listed from the least up, and each chance is exact when it is
//! listed. If none gains, they are listed from the greatest down. With cycles of both kinds a chance
//! need not be a fraction, so play is followed for more and more steps that score.

mod dense;
mod flow;
mod mass;
mod network;
mod potential;
mod rivals;
mod variance;

use std::collections::BTreeMap;

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};
use gunbai_game::{Budget, Limit, Ratio};

use self::flow::Flow;
use self::mass::Mass;
use self::network::Network;
use self::potential::{least_totals, potentials};
pub use self::rivals::has_rival;
pub use self::variance::variance;
use crate::answer::{Bounds, Value};
use crate::graph::{Components, Edge, Graph, Label, Numbering, Status};
use crate::parallel::{cores, in_parallel};

/// The chance of each total. With the three remainders, they add up to exactly 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    /// Ascending.
    pub outcomes: Vec<Outcome>,
    /// The chance of a total below all that are listed.
    pub below: Ratio,
    /// The chance of a total above all that are listed.
    pub above: Ratio,
    /// The chance of the play that was not followed to its end, and could have any total. Each
    /// listed chance may be too low by this much.
    pub unplaced: Ratio,
}

/// One total of a [`Distribution`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Outcome {
    /// The total.
    pub score: Ratio,
    /// Its chance.
    pub chance: Ratio,
    /// The chance of it or less.
    pub at_most: Ratio,
}

pub struct Task<'a> {
    pub graph: &'a Graph,
    pub labels: &'a [Label],
    pub root: u32,
    /// Whether the totals are the negated rewards.
    pub is_negated: bool,
    /// Where totals have no bound, they are listed until less than this is left.
    pub cut: &'a Ratio,
    /// Whether no unexplored position can lower a total.
    pub only_gains: bool,
    pub budget: &'a Budget,
}

/// Play from the root must be sure to end.
pub fn distribution(task: Task) -> Result<Distribution, Limit> {
    let Task { labels, root, budget, .. } = task;
    let chain = task.graph.chain();
    let components = Components::new(&chain, Graph::edges, [root], budget)?;
    let edges = components.order.iter().flat_map(|&id| chain.edges(id));
    let (unit, mut rewards) = whole_rewards(labels, edges);
    if task.is_negated {
        rewards = negated(&rewards);
    }
    let is_part = |&id: &u32| {
        chain.edges(id).iter().any(|edge| chain.node(edge.target).status == Status::Unexplored)
    };
    let is_part = components.order.iter().any(is_part);
    if components.cycles.is_empty()
        && !is_part
        && let Some(totals) = dense::totals(&chain, labels, &components.order, &rewards, budget)?
    {
        let [below, above, unplaced] = [Ratio::ZERO; 3];
        let outcomes = outcomes(totals, &unit, &below, budget)?;
        return Ok(Distribution { outcomes, below, above, unplaced });
    }
    let mut order = potentials(&chain, &components, &rewards, budget)?.map(|least| (1, least));
    if order.is_none() {
        let negated = negated(&rewards);
        order = potentials(&chain, &components, &negated, budget)?.map(|least| (-1, least));
        rewards = if order.is_some() { negated } else { rewards };
    }
    let split = |id: u32, &Edge { target, label }: &Edge| match (&order, &rewards[label as usize]) {
        (Some((_, least)), reward) => {
            (reward + &least[target as usize] - &least[id as usize], IBig::ZERO)
        }
        (None, reward) => ((!reward.is_zero()).into(), reward.clone()),
    };
    let is_endless = is_part || rises_on_a_cycle(&chain, &components, split);
    let network = Network::new(&chain, labels, (root, &components.order), split, budget)?;

    let (mut flow, mut totals) = (Flow::new(&network), BTreeMap::<IBig, Mass>::new());
    let (mut listed, enough) = (Mass::ZERO, Ratio::ONE - task.cut);
    while let Some((level, ended)) = flow.advance(budget)? {
        let has_news = !ended.is_empty();
        for (rest, mass) in ended {
            let total = order
                .as_ref()
                .map_or(rest, |(sign, least)| (&level + &least[root as usize]) * *sign);
            listed.add(mass.clone());
            totals.entry(total).or_insert(Mass::ZERO).add(mass);
        }
        if is_endless && has_news && listed.exceeds(&enough) {
            break;
        }
    }

    let left = Ratio::ONE - listed.ratio();
    let beyond = match &order {
        None => Ratio::ZERO,
        Some((sign, _)) if !is_part || (task.only_gains && *sign > 0) => {
            &left - flow.unexplored.ratio()
        }
        Some(_) => flow.ended_higher().ratio(),
    };
    let (unplaced, is_descending) = (left - &beyond, matches!(order, Some((-1, _))));
    let [below, above] = if is_descending { [beyond, Ratio::ZERO] } else { [Ratio::ZERO, beyond] };
    let outcomes = outcomes(totals, &unit, &below, budget)?;
    Ok(Distribution { outcomes, below, above, unplaced })
}

/// Each total counts in parts of `unit`.
fn outcomes(
    totals: impl IntoIterator<Item = (IBig, Mass)>,
    unit: &UBig,
    below: &Ratio,
    budget: &Budget,
) -> Result<Vec<Outcome>, Limit> {
    let mut sum = Mass::new(below);
    let with_sum = |(total, mass): (IBig, Mass)| {
        sum.add(mass.clone());
        (total, mass, sum.clone())
    };
    let all: Vec<_> = totals.into_iter().map(with_sum).collect();
    let reduced = |(total, mass, sum): &(IBig, Mass, Mass)| {
        let score = Ratio::from_parts(total.clone(), unit.clone());
        budget.check().map(|()| Outcome { score, chance: mass.ratio(), at_most: sum.ratio() })
    };
    let work = 16 * all.len() * sum.numerator.as_words().len();
    let shares = all.chunks(all.len().div_ceil(cores()).max(1));
    let reduce = |share: &[_]| share.iter().map(reduced).collect::<Result<Vec<_>, _>>();
    Ok(in_parallel(shares, work, budget, reduce)?.into_iter().flatten().collect())
}

/// The least and the greatest sum of the rewards that play from `root` can have.
pub fn extremes(
    graph: &Graph,
    labels: &[Label],
    root: u32,
    budget: &Budget,
) -> Result<Bounds, Limit> {
    let chain = graph.chain();
    let components = Components::new(&chain, Graph::edges, [root], budget)?;
    let (unit, rewards) =
        whole_rewards(labels, components.order.iter().flat_map(|&id| chain.edges(id)));
    let least = |rewards: &[IBig]| {
        let totals = least_totals(&chain, &components, rewards, budget)?;
        Ok::<_, Limit>(totals.map_or(Value::MinusInfinity, |totals| {
            Value::Finite(Ratio::from_parts(totals[root as usize].clone(), unit.clone()))
        }))
    };
    Ok(Bounds { low: least(&rewards)?, high: -least(&negated(&rewards))? })
}

/// A common denominator of the rewards on `edges`, and each label's reward times that. It is 0 for a
/// label that they do not have.
fn whole_rewards<'a>(labels: &[Label], edges: impl Iterator<Item = &'a Edge>) -> (UBig, Vec<IBig>) {
    let mut rewards = vec![None; labels.len()];
    for edge in edges {
        rewards[edge.label as usize].get_or_insert_with(|| labels[edge.label as usize].reward());
    }
    let denominators = rewards.iter().flatten().map(Ratio::denominator);
    let unit = denominators.fold(UBig::ONE, |unit, next| next / (&unit).gcd(next) * unit);
    let whole = |reward: Ratio| reward.numerator() * (&unit / reward.denominator());
    (
        unit.clone(),
        rewards.into_iter().map(|reward| reward.map(whole).unwrap_or_default()).collect(),
    )
}

fn negated(rewards: &[IBig]) -> Vec<IBig> {
    rewards.iter().map(|reward| -reward).collect()
}

fn rises_on_a_cycle(
    chain: &Graph,
    components: &Components,
    split: impl Fn(u32, &Edge) -> (IBig, IBig),
) -> bool {
    let mut numbering = Numbering::default();
    components.each().any(|members| {
        numbering.with(members, |places| {
            let rises = |id, edge: &Edge| {
                places.place(edge.target) != Numbering::ABSENT && !split(id, edge).0.is_zero()
            };
            members.iter().any(|&id| chain.edges(id).iter().any(|edge| rises(id, edge)))
        })
    })
}
