//! How each cyclic component is to be solved. A plan serves every prime, and every precision.

use gunbai_game::{Budget, Limit};

use super::ordering::Ordering;
use super::pattern::Pattern;
use crate::graph::{Components, Graph, Label, Lists, Numbering};

/// Elimination that costs this few multiplications an edge needs no second thought.
const CHEAP_PER_EDGE: f64 = 24.0;
/// Elimination is done once for about this many right-hand sides, and iteration for each.
const SOLVES: f64 = 3.0;
/// In a larger component even finding a good order takes long, so iteration is tried first.
const LARGE: usize = 100_000;
const QUICK_SWEEPS: f64 = 30.0;

pub enum Method {
    Eliminate(Pattern),
    /// At most this many sweeps of Gauss and Seidel.
    Iterate(usize),
}

pub struct Plan {
    /// The nodes of a cyclic component stand in the order of its rows.
    pub components: Components,
    pub methods: Vec<Method>,
}

impl Plan {
    /// For the nodes that play reaches from `starts`. With `rounding`, which is the labels and the
    /// bits of a floating-point arithmetic, it may choose to iterate.
    pub fn new(
        graph: &Graph,
        starts: impl IntoIterator<Item = u32>,
        rounding: Option<(&[Label], usize)>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut components = Components::new(graph, Graph::played, starts, budget)?;
        let mut numbering = Numbering::default();
        let method = |cycle: &std::ops::Range<usize>| {
            choose(graph, &mut components.order[cycle.clone()], rounding, &mut numbering, budget)
        };
        let methods = components.cycles.iter().map(method).collect::<Result<_, _>>()?;
        Ok(Self { components, methods })
    }
}

fn choose(
    graph: &Graph,
    members: &mut [u32],
    rounding: Option<(&[Label], usize)>,
    numbering: &mut Numbering,
    budget: &Budget,
) -> Result<Method, Limit> {
    let columns = columns_of(graph, members, numbering);
    let edges = columns.items().len() as f64;
    let iteration = |most_sweeps: &dyn Fn(f64) -> f64| {
        let Some((labels, bits)) = rounding else { return Ok(None) };
        let halving =
            sweeps_to_halve(graph, members, &columns, labels, most_sweeps(bits as f64), budget)?;
        Ok::<_, Limit>(halving.map(|sweeps| Method::Iterate(sweeps * bits)))
    };
    let mut best = Ordering::feedback_last(&columns);
    if best.cost > CHEAP_PER_EDGE * edges {
        if members.len() > LARGE
            && let Some(method) = iteration(&|_| QUICK_SWEEPS)?
        {
            return Ok(method);
        }
        best = std::cmp::min_by(best, Ordering::minimum_degree(&columns), |a, b| {
            a.cost.total_cmp(&b.cost)
        });
        if let Some(method) = iteration(&|bits| best.cost / (SOLVES * bits * edges))? {
            return Ok(method);
        }
    }
    best.order.iter_mut().for_each(|row| *row = members[*row as usize]);
    members.copy_from_slice(&best.order);
    Ok(Method::Eliminate(Pattern::new(columns_of(graph, members, numbering), budget)?))
}

fn columns_of(graph: &Graph, members: &[u32], numbering: &mut Numbering) -> Lists<u32> {
    let mut columns = Lists::with_capacity(members.len(), 4 * members.len());
    numbering.with(members, |numbering| {
        for &id in members {
            columns.push(graph.played(id).iter().map(|edge| numbering.place(edge.target)));
        }
    });
    columns
}

/// After how many sweeps every error has at least halved, if that is at most `most`.
fn sweeps_to_halve(
    graph: &Graph,
    members: &[u32],
    columns: &Lists<u32>,
    labels: &[Label],
    most: f64,
    budget: &Budget,
) -> Result<Option<usize>, Limit> {
    let mut errors = vec![1.0; members.len()];
    for sweep in 1..=most as usize {
        budget.check()?;
        for (row, &id) in members.iter().enumerate() {
            let terms = graph.played(id).iter().zip(&columns[row]).map(|(edge, &column)| {
                labels[edge.label as usize].likelihood * errors.get(column as usize).unwrap_or(&0.0)
            });
            errors[row] = terms.sum();
        }
        if errors.iter().all(|&error| error <= 0.5) {
            return Ok(Some(sweep));
        }
    }
    Ok(None)
}
