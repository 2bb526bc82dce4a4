//! Expectations of two players who can go on for ever. Endless play that keeps scoring is worth an
//! infinity, and endless play that stops scoring is worth its total.
//!
//! The strategies are guessed from the same game with a tiny chance of stopping at each step. Their
//! exact values are then checked: neither player can do better against the other's, even by playing
//! for ever. Only that check must be right.

use gunbai_game::{Budget, Limit, Ratio};

use crate::answer::Value;
use crate::endless::Refusal;
use crate::error::Endless;
use crate::exact::{System, fractions};
use crate::graph::{Components, Edge, Graph, Label, Numbering, Owner, Region, Status, Way};
use crate::linear::Plan;

/// The chance of stopping is 2 to the minus each of these, in turn.
const PATIENCE_BITS: [usize; 3] = [16, 40, 120];

// What can become of play from a node, given the choices.
const ENDS: u8 = 1;
const IDLES: u8 = 2;
const GAINS: u8 = 4;
const LOSES: u8 = 8;

/// Solves a game that is sure to end. It gives the graph with its choices, and the roots' values to so many bits.
pub type Approximate<'a> =
    &'a dyn Fn(Graph, Vec<Label>, Vec<u32>, usize) -> Result<(Graph, Vec<Ratio>), Limit>;

/// Sets the best choices. Only the last roots, which are `optional`, may have no value.
pub fn solve(
    graph: &mut Graph,
    labels: &[Label],
    roots: &[u32],
    optional: usize,
    approximate: Approximate,
    budget: &Budget,
) -> Result<Result<Vec<Option<Value>>, Refusal>, Limit> {
    for node in graph.nodes.iter_mut().filter(|node| node.status == Status::Endless) {
        node.status = Status::Live;
    }
    let (required, optional) = roots.split_at(roots.len() - optional);
    let mut doubted = required[0];
    for bits in PATIENCE_BITS {
        let potentials = choose_by_discounting(graph, labels, bits, approximate)?;
        let profile = |graph: &Graph| Profile::new(graph.clone(), labels, &potentials, budget);
        let mut play = profile(graph)?;
        if let Some(id) = play.flaw(required)? {
            doubted = id;
            continue;
        }
        if let Some(&root) = required.iter().find(|&&root| play.idles(root)) {
            let is_stalemate = |id: u32| play.chain.node(id).status != play.graph.node(id).status;
            let line = play.chain.shortest_play(&[root], is_stalemate).unwrap_or_default();
            play.prefer_endings(graph);
            play = profile(graph)?;
            if required.iter().any(|&root| play.idles(root)) || play.flaw(required)?.is_some() {
                return Ok(Err(Refusal(Endless::Stalemate, line)));
            }
        }
        let mut values: Vec<_> = required.iter().map(|&root| play.value(root).cloned()).collect();
        for &root in optional {
            let is_defined = !play.idles(root) && play.flaw(&[root])?.is_none();
            values.push(play.value(root).filter(|_| is_defined).cloned());
        }
        for id in graph.ids().filter(|&id| !play.is_finite(id)) {
            graph.node_mut(id).status = Status::Endless;
        }
        return Ok(Ok(values));
    }
    let line = graph.shortest_play(required, |id| id == doubted).unwrap_or_default();
    Ok(Err(Refusal(Endless::TwoPlayers, line)))
}

/// Gives about each node's value in the game that may stop. Where scoring never ends, it is huge.
fn choose_by_discounting(
    graph: &mut Graph,
    labels: &[Label],
    bits: usize,
    approximate: Approximate,
) -> Result<Vec<Ratio>, Limit> {
    let (stop, count) = (Ratio::from(2).pow(-(bits as isize)), graph.nodes.len() as u32);
    let (mut discounted, mut labels) = (graph.clone(), labels.to_vec());
    let [goes_on, stops] = [Ratio::ONE - &stop, stop].map(|chance| {
        labels.push(Label::new(chance, Ratio::ZERO));
        labels.len() as u32 - 1
    });
    discounted.edges.iter_mut().for_each(|edge| edge.target += count);
    for target in 0..count {
        let stop = Edge { target: 2 * count, label: stops };
        discounted.push(Owner::Chance, [Edge { target, label: goes_on }, stop]);
    }
    discounted.push_sink();
    let (solved, potentials) =
        approximate(discounted, labels, graph.ids().collect(), 2 * bits + 8)?;
    graph.ids().for_each(|id| graph.node_mut(id).chosen = solved.node(id).chosen);
    Ok(potentials)
}

/// A strategy for each player, and what the two are worth against each other.
struct Profile<'a> {
    graph: Graph,
    /// In which the loops that never score have been made endings.
    chain: Graph,
    labels: &'a [Label],
    rewards: Vec<Ratio>,
    potentials: &'a [Ratio],
    fates: Vec<u8>,
    /// `None` where chance decides between the two infinities.
    values: Vec<Option<Value>>,
    budget: &'a Budget,
}

impl<'a> Profile<'a> {
    fn new(
        graph: Graph,
        labels: &'a [Label],
        potentials: &'a [Ratio],
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let rewards: Vec<Ratio> = labels.iter().map(Label::reward).collect();
        let mut chain = graph.chain();
        let given = |id| if graph.node(id).status == Status::Live { 0 } else { ENDS };
        let mut fates: Vec<u8> = graph.ids().map(given).collect();
        for members in Components::new(&chain, Graph::edges, chain.ids(), budget)?.each() {
            let mut edges = members.iter().flat_map(|&id| graph.played(id));
            let mut fate = edges.clone().fold(0, |all, edge| all | fates[edge.target as usize]);
            if fate == 0 && edges.all(|edge| rewards[edge.label as usize].is_zero()) {
                members.iter().for_each(|&id| chain.node_mut(id).status = Status::Zero);
                fate = IDLES;
            } else if fate == 0 {
                fate = if potentials[members[0] as usize] > Ratio::ZERO { GAINS } else { LOSES };
            }
            members.iter().for_each(|&id| fates[id as usize] = fate);
        }

        let infinity = |fate: &u8| match fate & (GAINS | LOSES) {
            0 => Some(Value::Finite(Ratio::ZERO)),
            GAINS => Some(Value::Infinity),
            LOSES => Some(Value::MinusInfinity),
            _ => None,
        };
        let mut values: Vec<_> = fates.iter().map(infinity).collect();
        let finite: Vec<u32> = chain.live().filter(|&id| fates[id as usize] < GAINS).collect();
        let plan = Plan::new(&chain, finite.iter().copied(), None, budget)?;
        let system = System { graph: &chain, labels, plan: &plan, budget };
        for (&id, value) in
            finite.iter().zip(fractions(system, &finite, usize::MAX)?.unwrap_or_default())
        {
            values[id as usize] = Some(Value::Finite(value));
        }
        Ok(Self { graph, chain, labels, rewards, potentials, fates, values, budget })
    }

    fn value(&self, id: u32) -> Option<&Value> {
        self.values[id as usize].as_ref()
    }

    fn is_finite(&self, id: u32) -> bool {
        self.fates[id as usize] < GAINS
    }

    fn idles(&self, id: u32) -> bool {
        self.is_finite(id) && self.fates[id as usize] & IDLES != 0
    }

    /// The value of a decision.
    fn worth(&self, edge: Edge) -> Option<Value> {
        Some(match self.value(edge.target)? {
            Value::Finite(value) => Value::Finite(value + &self.rewards[edge.label as usize]),
            infinite => infinite.clone(),
        })
    }

    fn is_tied(&self, id: u32, edge: Edge) -> bool {
        self.graph.node(id).owner == Owner::Chance || self.worth(edge).as_ref() == self.value(id)
    }

    /// Where play never ends, takes decisions that are as good and lead towards an ending.
    fn prefer_endings(&self, graph: &mut Graph) {
        let members: Vec<u32> =
            graph.live().filter(|&id| self.fates[id as usize] == IDLES).collect();
        let region = Region::new(graph, &members, &mut Numbering::default());
        let way = |place: u32, index: u32, edge| {
            let id = members[place as usize];
            let is_tied = self.is_tied(id, self.graph.edges(id)[index as usize]);
            if is_tied { region.way_out(edge) } else { Way::Shut }
        };
        for (&id, way_out) in members.iter().zip(region.attract(|_| 1, way)) {
            let node = graph.node_mut(id);
            node.chosen = way_out.filter(|_| node.owner != Owner::Chance).unwrap_or(node.chosen);
        }
    }

    /// A node at which a strategy is not shown to secure its value, if `roots` lead to one.
    fn flaw(&self, roots: &[u32]) -> Result<Option<u32>, Limit> {
        match self.flaw_of(Owner::Max, roots)? {
            None => self.flaw_of(Owner::Min, roots),
            found => Ok(found),
        }
    }

    fn flaw_of(&self, player: Owner, roots: &[u32]) -> Result<Option<u32>, Limit> {
        let own = |value: Value| if player == Owner::Max { value } else { -value };
        let own_value = |id| self.value(id).cloned().map(own);
        let held = self.graph.rebuilt(|id| match self.graph.node(id).owner {
            _ if own_value(id) <= Some(Value::MinusInfinity) => (Owner::Max, Vec::new()),
            owner if owner == player => (Owner::Chance, self.graph.played(id).to_vec()),
            owner => (owner, self.graph.edges(id).to_vec()),
        });
        let reached =
            Components::new(&held, Graph::edges, roots.iter().copied(), self.budget)?.order;
        let can_be_lowered = |&&id: &&u32| {
            let is_lower = |&edge: &Edge| self.worth(edge).map(own) < own_value(id);
            own_value(id).is_none()
                || (held.node(id).owner != Owner::Chance && held.edges(id).iter().any(is_lower))
        };
        if let Some(&id) = reached.iter().find(can_be_lowered) {
            return Ok(Some(id));
        }

        // Any other loop gains. On a tied one, the opponent can withhold what is still to come.
        let tied = held.rebuilt(|id| {
            let edges = held.edges(id).iter().copied();
            (held.node(id).owner, edges.filter(|&edge| self.is_tied(id, edge)).collect())
        });
        let finite: Vec<u32> = reached.iter().copied().filter(|&id| self.is_finite(id)).collect();
        let region = Region::new(&tied, &finite, &mut Numbering::default());
        let mut looping = finite.iter().zip(region.end_components(|_| true, self.budget)?);
        let is_owed = |id| own_value(id) > Some(Value::Finite(Ratio::ZERO));
        if let Some((&id, _)) = looping.find(|&(&id, leader)| leader.is_some() && is_owed(id)) {
            return Ok(Some(id));
        }

        // An infinity needs play that the opponent cannot be sure to end, and loops that all gain.
        let is_infinite = |&id: &u32| own_value(id) == Some(Value::Infinity);
        let infinite: Vec<u32> = reached.into_iter().filter(is_infinite).collect();
        let region = Region::new(&held, &infinite, &mut Numbering::default());
        let ways_out = region.sure_ways_out(|_| false, self.budget)?;
        let leaders = region.end_components(|_| true, self.budget)?;
        let fails = |&place: &usize| {
            let id = infinite[place];
            let staying =
                held.edges(id).iter().zip(region.graph.edges(place as u32)).filter(|(_, local)| {
                    leaders[place].is_some()
                        && leaders.get(local.target as usize) == Some(&leaders[place])
                });
            let mut drifts: Vec<Ratio> = staying.map(|(&edge, _)| self.drift(id, edge)).collect();
            if held.node(id).owner == Owner::Chance {
                drifts = drifts.into_iter().reduce(|a, b| a + b).into_iter().collect();
            }
            let is_no_gain = |drift| own(Value::Finite(drift)) <= Value::Finite(Ratio::ZERO);
            ways_out[place].is_some() || drifts.into_iter().any(is_no_gain)
        };
        Ok((0..infinite.len()).find(fails).map(|place| infinite[place]))
    }

    /// An edge's share in the mean rise of the score plus the potential. If every step of a loop has
    /// one, the score grows without bound.
    fn drift(&self, id: u32, Edge { target, label }: Edge) -> Ratio {
        let rise = &self.potentials[target as usize] - &self.potentials[id as usize];
        self.labels[label as usize].probability.ratio() * (rise + &self.rewards[label as usize])
    }
}
