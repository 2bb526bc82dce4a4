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
mod pour;
mod rivals;
mod variance;
mod weigher;

use dashu_int::{IBig, UBig};
use dashu_ratio::Relaxed;
use gunbai_game::{Budget, Limit, Ratio, common_multiple};

use self::mass::Mass;
use self::network::{Level, Network};
use self::potential::{least_totals, potentials};
use self::pour::{Pour, tabulate};
pub use self::rivals::has_rival;
pub use self::variance::variance;
use self::weigher::Exact;
use crate::answer::{Bounds, Value};
use crate::graph::{Components, Edge, Graph, Label, Numbering, Status};
use crate::rounded::{Double, Wide};

/// The chance of each total. With the three remainders, they add up to 1.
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
    /// How far any of these chances, or a sum of them, can be from the true one. It is 0 if they are exact.
    pub error: Ratio,
}

/// How much of a [`Distribution`] is wanted, and how closely.
#[derive(Clone, Debug)]
pub struct Listing {
    /// Where totals have no bound, they are listed until less than this is left. Only if they have
    /// one may it be 0.
    pub cut: Ratio,
    /// If given, the list may stop once it has the quantiles from the first share to the second.
    pub shares: Option<[Ratio; 2]>,
    /// The error that is allowed. Above 0, the chances may be found in floating point.
    pub error: f64,
}

impl Listing {
    /// In fractions, down to `cut`.
    pub fn exact(cut: Ratio) -> Self {
        Self { cut, shares: None, error: 0.0 }
    }
}

/// One total of a [`Distribution`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Outcome {
    /// The total.
    pub score: Ratio,
    /// Its chance.
    pub chance: Ratio,
    /// Most questions never read it, and reducing a long fraction takes longer than finding it.
    at_most: Relaxed,
}

impl Outcome {
    /// `at_most` need not be reduced.
    pub fn new(score: Ratio, chance: Ratio, at_most: Relaxed) -> Self {
        Self { score, chance, at_most }
    }

    /// The chance of this total or less.
    pub fn at_most(&self) -> Ratio {
        self.at_most.clone().canonicalize()
    }
}

pub struct Task<'a> {
    pub graph: &'a Graph,
    pub labels: &'a [Label],
    pub root: u32,
    /// Whether the totals are the negated rewards.
    pub is_negated: bool,
    pub listing: &'a Listing,
    /// Whether no unexplored position can lower a total.
    pub only_gains: bool,
    pub budget: &'a Budget,
}

/// Play from the root must be sure to end.
pub fn distribution(task: Task) -> Result<Distribution, Limit> {
    let Task { labels, root, listing, budget, .. } = task;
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
    let is_dense = components.cycles.is_empty() && !is_part;
    let by_rows = |rewards: &[IBig]| {
        let totals = dense::totals(&chain, labels, &components.order, rewards, budget)?;
        totals.map(|totals| tabulate(&Exact, totals, [Mass::ZERO; 3], &unit, budget)).transpose()
    };
    let signed = rewards.clone();
    if is_dense
        && listing.error == 0.0
        && let Some(found) = by_rows(&signed)?
    {
        return Ok(found);
    }
    let mut order = potentials(&chain, &components, &rewards, budget)?.map(|least| (1, least));
    if order.is_none() {
        let negated = negated(&rewards);
        order = potentials(&chain, &components, &negated, budget)?.map(|least| (-1, least));
        rewards = if order.is_some() { negated } else { rewards };
    }
    let split = |id: u32, &Edge { target, label }: &Edge| match (&order, &rewards[label as usize]) {
        (Some((_, least)), reward) => Level {
            height: reward + &least[target as usize] - &least[id as usize],
            rest: IBig::ZERO,
        },
        (None, reward) => Level { height: (!reward.is_zero()).into(), rest: reward.clone() },
    };
    let is_endless = is_part || rises_on_a_cycle(&chain, &components, split);
    let sign = order.as_ref().map(|(sign, _)| *sign);
    // Whether the play that goes on is sure to end beyond the list.
    let is_ordered = sign.is_some_and(|sign| !is_part || (task.only_gains && sign > 0));
    let enough = match &listing.shares {
        Some([least, greatest]) if is_ordered => {
            Some(if sign == Some(1) { greatest.clone() } else { Ratio::ONE - least })
        }
        _ => (is_endless && !listing.cut.is_zero()).then(|| Ratio::ONE - &listing.cut),
    };
    let pour = Pour {
        network: Network::new(&chain, labels, (root, &components.order), split, budget)?,
        order: order.map(|(sign, least)| (sign, least[root as usize].clone())),
        is_ordered,
        // The end of the list is found only if rounding is well below what is left there.
        error: enough
            .iter()
            .map(|share| (Ratio::ONE - share).to_f64_fast() / 2.0)
            .fold(listing.error, f64::min),
        enough,
        unit: &unit,
        budget,
    };
    if let Some(found) = pour.in_floats(Double)? {
        return Ok(found);
    } else if let Some(found) = pour.in_floats(Wide)? {
        return Ok(found);
    } else if is_dense
        && listing.error > 0.0
        && let Some(found) = by_rows(&signed)?
    {
        return Ok(found);
    }
    Ok(pour.run(&Exact)?.expect("it has no error"))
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
    let unit = common_multiple(rewards.iter().flatten().map(Ratio::denominator));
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
    split: impl Fn(u32, &Edge) -> Level,
) -> bool {
    let mut numbering = Numbering::default();
    components.each().any(|members| {
        numbering.with(members, |places| {
            let rises = |id, edge: &Edge| {
                places.place(edge.target) != Numbering::ABSENT && !split(id, edge).height.is_zero()
            };
            members.iter().any(|&id| chain.edges(id).iter().any(|edge| rises(id, edge)))
        })
    })
}
