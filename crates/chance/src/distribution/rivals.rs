//! Whether another strategy with the best mean spreads the totals differently.
//!
//! Two distributions are the same if their generating functions, the means of z to the power of the
//! total, are. So each tie is tried at a random z, modulo a random prime. A difference is missed only
//! if z is one of its few roots.

use dashu_int::IBig;
use gunbai_game::{Budget, Limit, Ratio};

use super::whole_rewards;
use crate::exact::{System, residues, with_random_prime};
use crate::graph::{Edge, Graph, Label, Owner, Status};
use crate::linear::{Modulus, Plan, Prime};
use crate::ties::{Tie, ending_chain, ends_of};

/// The `ties` need not be those of these `labels`.
pub fn has_rival(
    graph: &Graph,
    labels: &[Label],
    ties: &[Tie],
    budget: &Budget,
) -> Result<bool, Limit> {
    if ties.is_empty() {
        return Ok(false);
    }
    let (_, rewards) = whole_rewards(labels, graph.edges.iter());
    // The function is the chance of ending, if each step is survived with a "chance" of z to the power
    // of its reward. Label 2n is that of surviving a step of label n, and 2n + 1 that of the rest.
    let chain = ending_chain(graph, ends_of(ties), budget)?;
    let sink = chain.nodes.len() as u32;
    let both = |&Edge { target, label }: &Edge| {
        [Edge { target, label: 2 * label }, Edge { target: sink, label: 2 * label + 1 }]
    };
    let mut split =
        chain.rebuilt(|id| (Owner::Chance, chain.edges(id).iter().flat_map(both).collect()));
    for node in split.nodes.iter_mut().filter(|node| node.status != Status::Live) {
        node.status = Status::One;
    }
    split.push_sink();
    let plan = Plan::new(&split, ends_of(ties), None, budget)?;
    with_random_prime(|prime| {
        let (modulus, order) = (Modulus::new(prime.get()), Modulus::new(prime.get() - 1));
        let z = Prime::random().get() % prime.get();
        let power = |reward: &IBig| modulus.power(z, order.reduce_long(reward));
        let powers: Vec<u64> = rewards.iter().map(power).collect();
        let shares = |(label, &power): (&Label, &u64)| {
            let surviving = label.probability.ratio() * Ratio::from(power);
            let rest = label.probability.ratio() - &surviving;
            [surviving, rest].map(|chance| Label::new(chance, Ratio::ZERO))
        };
        let labels: Vec<Label> = labels.iter().zip(&powers).flat_map(shares).collect();
        let (_, values) =
            residues(System { graph: &split, labels: &labels, plan: &plan, budget }, prime)?;
        Ok(ties.iter().any(|&(id, Edge { target, label })| {
            modulus.times(powers[label as usize], values[target as usize]) != values[id as usize]
        }))
    })
}
