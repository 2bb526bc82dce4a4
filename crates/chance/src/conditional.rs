//! The mean score of the plays that end in one way.
//!
//! With w the chance of that ending, the mean of the score times "it ends so" solves the same equations
//! as w, with each reward weighted by w at its target. The answer is their quotient.

use gunbai_game::{Budget, Limit, Ratio};

use crate::exact::{System, fractions_from_residues, with_random_prime};
use crate::graph::{Edge, Graph, Label, Numbering, Region, Status, Way};
use crate::linear::{Arithmetic, Chain, Modulus, Plan, Prime, Trouble, Weights};
use crate::ties::{Tie, ends_of};

/// For each root, under the graph's choices; `None` if play cannot reach the node `ending` from it.
/// It also says whether taking one of the `ties` instead can change them.
pub fn means_given(
    ending: u32,
    graph: &Graph,
    labels: &[Label],
    roots: &[u32],
    ties: &[Tie],
    budget: &Budget,
) -> Result<(Vec<Option<Ratio>>, bool), Limit> {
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
    let plan = Plan::new(&chain, possible.iter().copied().chain(ends_of(ties)), None, budget)?;
    let (system, plain) =
        (System { graph: &chain, labels, plan: &plan, budget }, Label::without_rewards(labels));
    let means = fractions_from_residues(system, |prime| {
        let residues = Residues::new(system, &plain, prime)?;
        let means = possible.iter().map(|&root| residues.mean(root));
        means.collect::<Option<_>>().ok_or(Trouble::Unsuited)
    })?;
    let has_scores = labels.iter().any(|label| !label.reward().is_zero());
    let has_rival = has_scores
        && !ties.is_empty()
        && with_random_prime(|prime| {
            let residues = Residues::new(system, &plain, prime)?;
            Ok(ties.iter().any(|tie| residues.differ_at(tie)))
        })?;
    let mut means = means.into_iter();
    let mean = |root| is_possible(root).then(|| means.next()).flatten();
    Ok((roots.iter().map(mean).collect(), has_rival))
}

/// Modulo a prime.
struct Residues {
    scored: Weights<Modulus>,
    /// For each node, the chance of the ending.
    chances: Vec<u64>,
    /// And the mean of the score times "it ends so".
    totals: Vec<u64>,
}

impl Residues {
    fn new(system: System, plain: &[Label], prime: Prime) -> Result<Self, Trouble> {
        let System { graph, labels, plan, budget } = system;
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
        let (bonuses, mut totals) =
            (Vec::from_iter(graph.ids().map(bonus)), vec![0; chances.len()]);
        chain.solve(graph, plan, &plain, &mut totals, &bonuses, budget)?;
        Ok(Self { scored, chances, totals })
    }

    fn mean(&self, id: u32) -> Option<u64> {
        self.scored.arithmetic.quotient(self.totals[id as usize], self.chances[id as usize])
    }

    fn differ_at(&self, (id, edge): &Tie) -> bool {
        let (own, other, modulus) = (*id as usize, edge.target as usize, &self.scored.arithmetic);
        let gain = modulus.times(self.scored.of(edge).gain.unwrap_or(0), self.chances[other]);
        let total = (self.totals[other] + gain) % modulus.value;
        (self.chances[own], self.totals[own]) != (self.chances[other], total)
    }
}
