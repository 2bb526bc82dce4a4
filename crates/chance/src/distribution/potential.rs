//! Rewards can be moved along a chain, as in Johnson's algorithm, so that none is negative and every
//! play has the same total. Totals can then be listed from the least up.

use dashu_int::IBig;
use gunbai_game::{Budget, Limit};

use crate::graph::{Components, Graph, Numbering, Status};

/// The [`least_totals`]; or zeros, if no reward is negative.
pub fn potentials(
    chain: &Graph,
    components: &Components,
    rewards: &[IBig],
    budget: &Budget,
) -> Result<Option<Vec<IBig>>, Limit> {
    let mut edges = components.order.iter().flat_map(|&id| chain.edges(id));
    if edges.all(|edge| rewards[edge.label as usize] >= IBig::ZERO) {
        return Ok(Some(vec![IBig::ZERO; chain.nodes.len()]));
    }
    least_totals(chain, components, rewards, budget)
}

/// The least total that is still to come from each node, by Bellman and Ford's method. `None` if a
/// cycle has a negative total.
pub fn least_totals(
    chain: &Graph,
    components: &Components,
    rewards: &[IBig],
    budget: &Budget,
) -> Result<Option<Vec<IBig>>, Limit> {
    let given = |id| (chain.node(id).status != Status::Live).then_some(IBig::ZERO);
    let mut least: Vec<Option<IBig>> = chain.ids().map(given).collect();
    let (mut next, mut numbering) = (vec![u32::MAX; least.len()], Numbering::default());
    for members in components.each() {
        let mut sweep = members.to_vec();
        loop {
            budget.check()?;
            let mut has_changed = false;
            for (id, edge) in
                sweep.iter().flat_map(|&id| chain.edges(id).iter().map(move |e| (id, e)))
            {
                let Some(onward) = &least[edge.target as usize] else { continue };
                let total = onward + &rewards[edge.label as usize];
                if least[id as usize].as_ref().is_none_or(|known| total < *known) {
                    (least[id as usize], next[id as usize]) = (Some(total), edge.target);
                    has_changed = true;
                }
            }
            if !has_changed {
                break;
            }
            if numbering.with(members, |places| goes_round(members, &next, places)) {
                return Ok(None);
            }
            // Along a line, each direction settles its own half at once.
            sweep.reverse();
        }
    }
    Ok(Some(least.into_iter().map(Option::unwrap_or_default).collect()))
}

/// The best ways on form a cycle only if that cycle is negative.
fn goes_round(members: &[u32], next: &[u32], places: &Numbering) -> bool {
    let mut walks = vec![None; members.len()];
    members.iter().any(|&start| {
        let mut id = start;
        while let Some(walk) = walks.get_mut(places.place(id) as usize) {
            if let Some(earlier) = *walk {
                return earlier == start;
            }
            (*walk, id) = (Some(start), next[id as usize]);
        }
        false
    })
}
