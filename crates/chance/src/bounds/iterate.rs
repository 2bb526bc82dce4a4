//! Odds with decisions, by interval iteration: a lower bound rises from 0 and an upper one falls from 1,
//! side by side in one vector register. On large components that is far quicker than solving equations.
//!
//! Both hold after every sweep, since odds are the least solution of their equations, nothing is
//! negative, and each probability is rounded outward by more than a sum of them can be off.
//!
//! In a symmetric graph, which is half the size, a negated edge hands over the turn. One less the upper
//! bound is then a chance of winning that the opponent can secure, so the bounds change places.

use std::hint::select_unpredictable;
use std::sync::mpsc;
use std::thread;

use gunbai_game::platform::HAS_THREADS;
use gunbai_game::{Budget, Limit, Ratio};

use super::Task;
use crate::answer::{Bounds, Value};
use crate::graph::{Components, Graph, Label, Numbering, Owner, Region, Status};
use crate::precision::Precision;

/// Unless one component is this large, the equations are better solved.
const LARGE_COMPONENT: usize = 4000;
const MOST_BITS: usize = 36;
/// It gives up on a component whose gap does not halve in so many sweeps.
const PATIENT_SWEEPS: usize = 200;
/// Covers underflow.
const FLOOR: f64 = 1e-280;

type Interval = [f64; 2];

struct Step {
    chance: Interval,
    is_mirrored: bool,
}

/// Says whether the bounds got close enough. Only then does it change the choices.
pub fn iterate(
    task: Task,
    is_symmetric: bool,
    precision: &Precision,
    report: &mut impl FnMut(Vec<Bounds>),
) -> Result<bool, Limit> {
    let Task { graph, components, labels, roots, budget, .. } = task;
    let is_large = components.cycles.iter().any(|cycle| cycle.len() >= LARGE_COMPONENT);
    if !(is_large || is_symmetric)
        || precision.bits() > MOST_BITS
        || graph.decisions().next().is_none()
    {
        return Ok(false);
    }
    let widest = graph.nodes.iter().map(|node| node.len).max().unwrap_or(0);
    let margin = f64::from(widest + 4) * f64::EPSILON;
    let outward =
        |near: f64| [(near * (1.0 - margin) - FLOOR).max(0.0), near * (1.0 + margin) + FLOOR];
    let step = |label: &Label| {
        let chance = outward(label.probability.ratio().to_f64().value());
        Step { chance, is_mirrored: is_symmetric && label.is_negated }
    };
    let steps: Vec<Step> = labels.iter().map(step).collect();
    let start = |id| match graph.node(id).status {
        Status::Live => [0.0, 1.0],
        Status::Unexplored if is_symmetric => [0.0, 1.0],
        _ => [u8::from(graph.is_worth_one(id)).into(); 2],
    };
    budget.make_room(graph.nodes.len() * (size_of::<Interval>() + 4))?;
    let mut values: Vec<Interval> = graph.ids().map(start).collect();
    let mut choices: Vec<u32> = graph.nodes.iter().map(|node| node.chosen).collect();
    // Each component may widen the gap by so much. A second, finer pass goes on from the first.
    for fineness in [8.0, 1e3, 1e6] {
        let allowed = 0.5f64.powi(precision.bits() as i32 + 1) / fineness;
        let has_settled = all_regions(graph, components, budget, |members, mut region| {
            let mut local: Vec<Interval> =
                members.iter().chain(&region.exits).map(|&id| values[id as usize]).collect();
            region
                .graph
                .nodes
                .iter_mut()
                .zip(members)
                .for_each(|(node, &id)| node.chosen = choices[id as usize]);
            let inherited =
                local[members.len()..].iter().map(|[low, high]| high - low).fold(0.0, f64::max);
            let wanted = inherited.max(allowed).max(4.0 * margin) * 1.01 + 64.0 * margin;
            let has_settled = settle(&mut region.graph, &mut local, &steps, wanted, budget)?;
            for ((&id, node), value) in members.iter().zip(&region.graph.nodes).zip(local) {
                (values[id as usize], choices[id as usize]) = (value, node.chosen);
            }
            Ok(has_settled)
        })?;
        if !has_settled {
            return Ok(false);
        }
        let exactly = |end: f64| Value::Finite(Ratio::try_from(end).expect("odds are finite"));
        let bounds = |&root: &u32| {
            let [low, high] = values[root as usize];
            Bounds { low: exactly((low - FLOOR).max(0.0).min(low)), high: exactly(high) }
        };
        let bounds: Vec<Bounds> = roots.iter().map(bounds).collect();
        let is_settled = bounds.iter().all(|bounds| precision.is_settled(bounds));
        report(bounds);
        if is_settled {
            graph.nodes.iter_mut().zip(choices).for_each(|(node, choice)| node.chosen = choice);
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether `test` holds for each component in turn. Another core copies the large ones out meanwhile.
fn all_regions(
    graph: &Graph,
    components: &Components,
    budget: &Budget,
    mut test: impl FnMut(&[u32], Region) -> Result<bool, Limit>,
) -> Result<bool, Limit> {
    let is_large = |members: &&[u32]| HAS_THREADS && members.len() >= LARGE_COMPONENT;
    thread::scope(|scope| {
        let (sender, copied) = mpsc::sync_channel(0);
        let copy = move || {
            let mut numbering = Numbering::default();
            let mut large = components.each().filter(is_large);
            large.all(|members| sender.send(Region::new(graph, members, &mut numbering)).is_ok())
        };
        if HAS_THREADS {
            thread::Builder::new()
                .spawn_scoped(scope, move || budget.charge(copy))
                .map_err(|_| Limit::Memory)?;
        }
        let mut numbering = Numbering::default();
        for members in components.each() {
            let region = match is_large(&members) {
                true => copied.recv().expect("each large one is sent"),
                false => Region::new(graph, members, &mut numbering),
            };
            if !test(members, region)? {
                return Ok(false);
            }
        }
        Ok(true)
    })
}

/// Sweeps until no gap is over `wanted`, and says whether it got there.
fn settle(
    graph: &mut Graph,
    values: &mut [Interval],
    steps: &[Step],
    wanted: f64,
    budget: &Budget,
) -> Result<bool, Limit> {
    let mut earlier = f64::MAX;
    for sweeps in 0.. {
        budget.check()?;
        let gap = sweep(graph, values, steps);
        if gap <= wanted {
            break;
        }
        if sweeps % PATIENT_SWEEPS == 0 && 2.0 * gap > std::mem::replace(&mut earlier, gap) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Gives the widest gap. `Max` changes a choice only for a higher lower bound, so never to one that
/// just goes round in circles.
#[inline(never)]
fn sweep(graph: &mut Graph, values: &mut [Interval], steps: &[Step]) -> f64 {
    let greater = |a: f64, b: f64| if a > b { a } else { b };
    let lesser = |a: f64, b: f64| if a < b { a } else { b };
    let mut gap = 0.0;
    for (id, node) in graph.nodes.iter_mut().enumerate() {
        let edges = &graph.edges[node.start as usize..][..node.len as usize];
        let options = edges.iter().map(|edge| {
            let [low, high] = values[edge.target as usize];
            let mirrored = [(1.0 - f64::EPSILON) - high, (1.0 + f64::EPSILON) - low];
            select_unpredictable(steps[edge.label as usize].is_mirrored, mirrored, [low, high])
        });
        let [mut low, mut high] = values[id];
        let new = match node.owner {
            Owner::Chance => options.zip(edges).fold([0.0, FLOOR], |sum, (value, edge)| {
                let chance = steps[edge.label as usize].chance;
                [sum[0] + chance[0] * value[0], sum[1] + chance[1] * value[1]]
            }),
            Owner::Max => options.zip(0..).fold([low, 0.0], |best, (value, index)| {
                node.chosen = select_unpredictable(value[0] > best[0], index, node.chosen);
                [greater(best[0], value[0]), greater(best[1], value[1])]
            }),
            Owner::Min => options.zip(0..).fold([1.0, 2.0], |best, (value, index)| {
                node.chosen = select_unpredictable(value[1] < best[1], index, node.chosen);
                [lesser(best[0], value[0]), lesser(best[1], value[1])]
            }),
        };
        (low, high) = (greater(low, new[0]), lesser(high, new[1]));
        values[id] = [low, high];
        gap = greater(gap, high - low);
    }
    gap
}
