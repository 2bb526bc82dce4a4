//! The order in which to explore a game that may never run out of positions.

use std::collections::BTreeMap;

use crate::graph::{Graph, Label, Owner};

/// Keeps an endless line of forced steps from starving every other.
const STEP_BITS: f32 = 1.0 / 64.0;

/// Nodes by the surprise, in bits, of the likeliest line of play that is known to reach them.
/// Decisions count as equally likely.
#[derive(Default)]
pub struct Likeliest {
    surprises: Vec<f32>,
    /// By whole bits. A node may stand in several.
    queues: BTreeMap<u32, Vec<u32>>,
}

impl Likeliest {
    pub fn reach(&mut self, id: u32, surprise: f32) {
        if self.surprises.len() <= id as usize {
            self.surprises.resize(id as usize + 1, f32::MAX);
        }
        let known = std::mem::replace(&mut self.surprises[id as usize], surprise);
        if (surprise as u32) < known as u32 || known == f32::MAX {
            self.queues.entry(surprise as u32).or_default().push(id);
        } else if known < surprise {
            self.surprises[id as usize] = known;
        }
    }

    /// Queues what a node that has just been expanded leads to.
    pub fn follow(&mut self, id: u32, graph: &Graph, labels: &[Label]) {
        let (node, own) = (graph.node(id), self.surprises[id as usize] + STEP_BITS);
        for edge in graph.edges(id) {
            let likelihood = match node.owner {
                Owner::Chance => labels[edge.label as usize].likelihood as f32,
                _ => 1.0 / node.len as f32,
            };
            self.reach(edge.target, own - likelihood.max(f32::MIN_POSITIVE).log2());
        }
    }

    pub fn pop(&mut self) -> Option<u32> {
        loop {
            let mut first = self.queues.first_entry()?;
            match first.get_mut().pop() {
                None => _ = first.remove(),
                found => return found,
            }
        }
    }
}
