//! The mean score of the plays that end in one way.
//!
//! With w the chance of that ending, the mean of the score times "it ends so" solves the same equations
//! as w, with each reward weighted by w at its target. The answer is their quotient.

use gunbai_game::{Budget, Limit, Ratio};

use crate::exact::{System, fractions_from_residues};
use crate::graph::{Edge, Graph, Label, Numbering, Region, Status, Way};
use crate::linear::{Arithmetic, Chain, Modulus, Plan, Prime, Trouble, Weights};

/// For each root, under the graph's choices; `None` if play cannot reach the node `ending` from it.
pub fn means_given(
    ending: u32,
    graph: &Graph,
    labels: &[Label],
    roots: &[u32],
    budget: &Budget,
) -> Result<Vec<Option<Ratio>>, Limit> {
    let mut chain = graph.chain();
    let members: Vec<u32> = chain.ids().filter(|&id| chain.node(id).len > 0).collect();
    let region = Region::new(&chain, &members, &mut Numbering::default());
    let way = |_, _, edge| match region.exit(edge) {
        Some(exit) if exit == ending => Way::Good,
        Some(_) => Way::Shut,
        None => Way::AsItsTarget,
    };
    chain.nodes.iter_mut().for_each(|node| node.status = Status::Zero);
    chain.node_mut(ending).status = Status::One;
    for (&id, _) in members.iter().zip(region.attract(|_| 1, way)).filter(|(_, way)| way.is_some())
    {
        chain.node_mut(id).status = Status::Live;
    }

    let is_possible = |root: &u32| chain.node(*root).status == Status::Live;
    let possible: Vec<u32> = roots.iter().copied().filter(is_possible).collect();
    let plan = Plan::new(&chain, possible.iter().copied(), None, budget)?;
    let (system, plain) =
        (System { graph: &chain, labels, plan: &plan, budget }, Label::without_rewards(labels));
    let means =
        fractions_from_residues(system, |prime| residues(system, &plain, &possible, prime))?;
    let mut means = means.into_iter();
    Ok(roots.iter().map(|root| is_possible(root).then(|| means.next()).flatten()).collect())
}

fn residues(
    System { graph, labels, plan, budget }: System,
    plain: &[Label],
    roots: &[u32],
    prime: Prime,
) -> Result<Vec<u64>, Trouble> {
    let weigh = |labels| Weights::new(Modulus::new(prime.get()), labels, budget);
    let (scored, plain) = (weigh(labels)?, weigh(plain)?);
    let (chain, modulus) = (Chain::new(graph, plan, &plain, budget)?, &plain.arithmetic);
    let mut chances = plain.given(graph, budget)?;
    chain.solve(graph, plan, &plain, &mut chances, &[], budget)?;

    let bonus = |id| {
        let mut sum = modulus.empty_sum();
        for edge @ &Edge { target, .. } in graph.edges(id) {
            let gain = scored.of(edge).gain.unwrap_or(0);
            modulus.add_product(&mut sum, &gain, &chances[target as usize]);
        }
        modulus.total(sum)
    };
    let (bonuses, mut totals) = (Vec::from_iter(graph.ids().map(bonus)), vec![0; chances.len()]);
    chain.solve(graph, plan, &plain, &mut totals, &bonuses, budget)?;
    let mean = |&root: &u32| modulus.quotient(totals[root as usize], chances[root as usize]);
    roots.iter().map(mean).collect::<Option<_>>().ok_or(Trouble::Unsuited)
}
