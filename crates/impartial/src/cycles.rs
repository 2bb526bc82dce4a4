//! Which nodes of a graph lie on a cycle together, and which lead to any cycle.
//!
//! The strongly connected components come from Tarjan's search without recursion, in O(nodes + edges).

const UNSEEN: u32 = 0;
const UNASSIGNED: u32 = u32::MAX;

pub struct Cycles {
    components: Vec<u32>,
    leads_to_cycle: Vec<bool>,
}

impl Cycles {
    /// `parents` gives the nodes that have an edge to a node.
    pub fn find<I: Iterator<Item = usize>>(count: usize, parents: impl Fn(usize) -> I) -> Self {
        let components = components(count, &parents);
        let is_on_cycle = |node| parents(node).any(|parent| components[parent] == components[node]);
        let mut leads: Vec<bool> = (0..count).map(is_on_cycle).collect();
        let mut stack: Vec<usize> = (0..count).filter(|&node| leads[node]).collect();
        while let Some(node) = stack.pop() {
            stack.extend(
                parents(node).filter(|&parent| !std::mem::replace(&mut leads[parent], true)),
            );
        }
        Self { components, leads_to_cycle: leads }
    }

    pub fn can_be_reached_from(&self, node: usize) -> bool {
        self.leads_to_cycle[node]
    }

    /// Whether play can go from each of the two to the other.
    pub fn join(&self, a: usize, b: usize) -> bool {
        self.components[a] == self.components[b]
    }
}

/// For each node, a number that it shares with the others of its component.
fn components<I: Iterator<Item = usize>>(count: usize, edges: impl Fn(usize) -> I) -> Vec<u32> {
    // The least visit number that a node is known to reach.
    let (mut lows, mut components) = (vec![UNSEEN; count], vec![UNASSIGNED; count]);
    let (mut path, mut waiting, mut visits) = (Vec::new(), Vec::new(), 0);
    for start in 0..count {
        let mut next = Some(start).filter(|&start| lows[start] == UNSEEN);
        loop {
            if let Some(node) = next.take() {
                visits += 1;
                lows[node] = visits;
                path.push((node, visits, edges(node).peekable()));
                waiting.push(node);
            }
            let Some((node, visit, rest)) = path.last_mut() else { break };
            match rest.peek().copied() {
                // The edge stays, so that it is read again when its target is left.
                Some(target) if lows[target] == UNSEEN => next = Some(target),
                Some(target) => {
                    if components[target] == UNASSIGNED {
                        lows[*node] = lows[*node].min(lows[target]);
                    }
                    rest.next();
                }
                None => {
                    while lows[*node] == *visit && components[*node] == UNASSIGNED {
                        components[waiting.pop().expect("the node itself waits")] = *visit;
                    }
                    path.pop();
                }
            }
        }
    }
    components
}
