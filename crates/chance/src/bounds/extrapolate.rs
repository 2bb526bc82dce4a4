//! Some games, such as when to stop a walk along a line, let strategy iteration advance by only a
//! position a round. Extrapolating guesses that the positions behind will follow.

use crate::graph::{Node, Owner, Region};

/// Turns up to `reach` more decisions towards those that differ from `before`, the nearest first.
/// Gives the nodes that it turned.
pub fn turn_followers(region: &mut Region, before: &[Node], reach: usize) -> Vec<u32> {
    let mut is_seen: Vec<bool> = region
        .graph
        .nodes
        .iter()
        .zip(before)
        .map(|(now, then)| now.chosen != then.chosen)
        .collect();
    let mut queue: Vec<u32> = region.graph.ids().filter(|&id| is_seen[id as usize]).collect();
    let (mut turns, mut next) = (Vec::new(), 0);
    while let Some(&target) = queue.get(next).filter(|_| turns.len() < reach) {
        next += 1;
        for &(id, index) in &region.sources()[target as usize] {
            if !std::mem::replace(&mut is_seen[id as usize], true) {
                let node = region.graph.node(id);
                turns.extend(
                    (node.owner != Owner::Chance && node.chosen != index).then_some((id, index)),
                );
                queue.push(id);
            }
        }
    }
    turns.iter().for_each(|&(id, index)| region.graph.node_mut(id).chosen = index);
    turns.into_iter().map(|(id, _)| id).collect()
}
