//! Solving a box row by row, from the end of the game backward, and keeping only the last few rows.
//!
//! The order and the extent of each row are guessed from a profile, and the sweep checks itself. A position
//! stays unknown if it is at fault, or needs one that is unknown or outside. So the start gets a value only
//! if all that play can reach from it did, and a fault where play never goes does no harm.

use std::collections::BTreeSet;

use gunbai_game::{Limit, Offer};

use super::host::Host;
use super::machine::{Machine, Order, Stop};
use super::services::review;
use super::survey::survey;
use super::table::{GOLDEN_RATIO, Layout, Table};
use super::tables::Tables;
use crate::analysis::{Interval, Node, any_node};
use crate::ir::{Declared, Stmt};

const MOST_AXES: usize = 4;
const LONG_AXIS: u64 = 32;
/// A sweep must drop all but one in so many of the rows.
const LEAST_SAVING: u64 = 4;
/// Of this many random positions in the sweep, an eighth must offer something.
const TRIED: usize = 64;
/// A call that fails may leave memory behind.
const MOST_FAILED_CALLS: usize = 1 << 16;

pub struct Sweep {
    pub order: Order,
    bounds: Vec<Interval>,
    start: Vec<i64>,
    /// For each argument, the least and the most that it gains for each row.
    slopes: Vec<[f64; 2]>,
}

impl Sweep {
    /// `start` must be a position of the only node that has a table.
    pub fn plan(
        host: &mut Host,
        tables: &Tables,
        machine: &mut Machine,
        node: usize,
        start: &[i64],
    ) -> Option<Self> {
        let (state, bounds) = (machine.node(node).state, tables.box_of(machine.node(node)));
        let arguments = Vec::from_iter(bounds.iter().copied().enumerate());
        let bytes = Layout::dense(&arguments, machine.assumed.format.bytes, None)?.box_bytes();
        let is_suited = (2..=MOST_AXES).contains(&bounds.len())
            && bytes >= tables.tuning.swept_box
            && machine.nodes.iter().flatten().filter(|node| node.kept.is_some()).count() == 1
            && can_run_anywhere(host, state);
        is_suited.then_some(())?;

        let (mut steps, mut from) = (Vec::<[i64; MOST_AXES]>::new(), Vec::new());
        survey(host, start, |host, position, targets| {
            if host.state_of(position) == state {
                host.arguments(position).clone_into(&mut from);
            }
            for target in
                targets.chunks(position.len()).filter(|target| host.state_of(target) == state)
            {
                let args = host.arguments(target);
                let step = std::array::from_fn(|at| {
                    args.get(at).map_or(0, |arg| arg.saturating_sub(from[at]))
                });
                if step != [0; MOST_AXES] && !steps.iter().rev().take(8).any(|&other| other == step)
                {
                    steps.push(step);
                }
            }
        })
        .ok()?;
        let reach =
            |axis: usize| steps.iter().map(|step| step[axis].unsigned_abs()).max().unwrap_or(0);
        let rows_kept = |axis: usize| (reach(axis) + 1) as f64 / (bounds[axis].spread() + 1) as f64;
        let mut left: Vec<usize> = (0..bounds.len()).collect();
        let (mut axes, mut unordered) = (Vec::new(), steps.clone());
        while !left.is_empty() {
            let sign = |axis: usize| {
                [1, -1]
                    .into_iter()
                    .find(|sign| unordered.iter().all(|step| step[axis].signum() != -sign))
            };
            let mut ordered = left.iter().filter_map(|&axis| Some((axis, sign(axis)?)));
            let (axis, sign) = match axes.is_empty() {
                true => ordered.min_by(|a, b| rows_kept(a.0).total_cmp(&rows_kept(b.0)))?,
                // A long axis is left for the innermost loop.
                false if left.len() > 1 => {
                    ordered.min_by_key(|&(axis, _)| bounds[axis].spread().min(LONG_AXIS))?
                }
                false => ordered.next()?,
            };
            axes.push((axis, sign));
            left.retain(|&other| other != axis);
            unordered.retain(|step| step[axis] == 0);
        }
        let rank = axes[0].0;
        (rows_kept(rank) * LEAST_SAVING as f64 <= 1.0).then_some(())?;
        let slopes = |axis: usize| {
            let moving = steps.iter().filter(|step| step[axis] != 0 || step[rank] != 0);
            let each = moving.map(|step| step[axis] as f64 / step[rank].unsigned_abs() as f64);
            each.fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], slope| {
                [least.min(slope), most.max(slope)]
            })
        };
        let sweep = Self {
            order: Order { node, axes, reach: reach(rank) as i64 },
            slopes: (0..bounds.len()).map(slopes).collect(),
            start: host.arguments(start).to_vec(),
            bounds,
        };
        sweep.is_mostly_live(host, start).then_some(sweep)
    }

    fn rows(&self) -> i64 {
        let (rank, sign) = self.order.axes[0];
        let end = if sign > 0 { self.bounds[rank].high } else { self.bounds[rank].low };
        1 + (end - self.start[rank]).abs()
    }

    /// Of each argument, so many rows after the start. It may be empty.
    fn extents(&self, row: i64) -> Vec<Interval> {
        let (rank, sign) = self.order.axes[0];
        let extent = |axis: usize| {
            let Interval { low, high } = self.bounds[axis];
            let gain = |slope: f64| if slope.is_finite() { slope * row as f64 } else { slope };
            let [least, most] = self.slopes[axis].map(gain);
            let [least, most] = [least.floor(), most.ceil()]
                .map(|gain| self.start[axis].saturating_add(gain as i64));
            Interval::new(least.max(low), most.min(high))
        };
        let own = Interval::point(self.start[rank] + sign * row);
        (0..self.bounds.len()).map(|axis| if axis == rank { own } else { extent(axis) }).collect()
    }

    fn is_mostly_live(&self, host: &mut Host, start: &[i64]) -> bool {
        let (mut offer, mut targets, mut noise) = (Offer::new(start.len()), Vec::new(), 0u64);
        let mut below = |count: u64| {
            noise = (noise ^ noise >> 29).wrapping_add(1).wrapping_mul(GOLDEN_RATIO);
            ((noise >> 16) % count) as i64
        };
        let (first, mut position) = (host.module().first_argument(), start.to_vec());
        let mut is_live = || {
            let extents = self.extents(below(self.rows() as u64));
            for (word, extent) in position[first..].iter_mut().zip(extents) {
                *word = extent.low + below(extent.spread().min(1 << 46) + 1);
            }
            host.targets(&position, &mut offer, &mut targets).is_ok() && !targets.is_empty()
        };
        8 * (0..TRIED).filter(|_| is_live()).count() >= TRIED
    }

    /// Replaces the node's table by a ring of rows.
    pub fn lay_out(&self, machine: &mut Machine) -> Result<(), Limit> {
        let axes: Vec<_> =
            self.order.axes.iter().map(|&(axis, _)| (axis, self.bounds[axis])).collect();
        let rows = (self.order.reach as u64 + 1).next_power_of_two();
        let layout =
            Layout::dense(&axes, machine.assumed.format.bytes, Some(rows)).ok_or(Limit::Memory)?;
        let table = Table::new(layout, 0, &machine.budget)?;
        let node = machine.node(self.order.node);
        (node.kept, node.bounds) = (Some(table), self.bounds.clone());
        Ok(())
    }

    /// It leaves the machine stopped if a guard has failed that a position outside of play cannot explain.
    pub fn run(&self, host: &mut Host, machine: &mut Machine) {
        let (axes, mut failed_calls) = (&self.order.axes, 0);
        let (&(fastest, sign), outer) = axes.split_last().expect("it has axes");
        let far_end = |extent: Interval, sign: i64| if sign > 0 { extent.high } else { extent.low };
        for row in (0..self.rows()).rev() {
            let extents = self.extents(row);
            let mut args: Vec<i64> = self.bounds.iter().map(|bounds| bounds.low).collect();
            args[axes[0].0] = extents[axes[0].0].low;
            machine.row = args[axes[0].0];
            let table = machine.node(self.order.node).kept.as_mut().expect("it has a ring");
            let (start, length) =
                (table.layout.offset(&args), table.layout.fields[0].scale as usize);
            table.slots()[start..start + length].fill(0);
            if extents.iter().any(|extent| extent.low > extent.high) {
                continue;
            }
            axes.iter().for_each(|&(axis, sign)| args[axis] = far_end(extents[axis], sign));
            loop {
                let (entry, last) =
                    (machine.node(self.order.node).entry, far_end(extents[fastest], -sign));
                machine.fuel -= 1 + extents[fastest].spread() as i64;
                if machine.fuel <= 0 && review(machine) != 0 {
                    return;
                }
                machine.call(entry, std::ptr::null_mut(), &args, last);
                if machine.stop.is_some_and(|(stop, _)| stop == Stop::Fault)
                    && failed_calls < MOST_FAILED_CALLS
                {
                    failed_calls += 1;
                    host.context.forgive();
                    (machine.stop, machine.is_stopped) = (None, 0);
                    let at =
                        machine.frames.drain(..).next_back().expect("a position failed").args()
                            [fastest];
                    if at != last {
                        args[fastest] = at - sign;
                        continue;
                    }
                }
                let has_more =
                    |&(axis, sign): &(usize, i64)| args[axis] != far_end(extents[axis], -sign);
                match outer.iter().rposition(has_more) {
                    _ if machine.stop.is_some() => return,
                    None => break,
                    Some(at) => {
                        args[outer[at].0] -= outer[at].1;
                        axes[at + 1..]
                            .iter()
                            .for_each(|&(axis, sign)| args[axis] = far_end(extents[axis], sign));
                    }
                }
            }
        }
    }
}

/// Whether a state's code ends on any arguments, and can be left at a fault with its lists in order.
fn can_run_anywhere(host: &Host, state: usize) -> bool {
    let module = host.module();
    // Globals have been computed already, so what they call does not count.
    let (mut found, mut stack) = (BTreeSet::new(), vec![Declared::State(state)]);
    while let Some(declared) = stack.pop() {
        if !matches!(declared, Declared::Global(_)) && found.insert(declared) {
            stack.extend(module.named_by(declared));
        }
    }
    found.into_iter().all(|declared| {
        let (function, is_state) = match declared {
            Declared::Global(_) => return true,
            Declared::Helper(helper) if module.is_recursive(helper) => return false,
            Declared::Helper(helper) => (&module.helpers[helper], false),
            Declared::State(state) => (&module.states[state], true),
        };
        let is_object = |local: usize| function.locals[local].ty.is_object();
        let takes_list = is_state && (0..function.params.len()).any(is_object);
        !takes_list
            && !any_node(&function.body, &mut |node| match node {
                Node::Stmt(Stmt::While(..)) => true,
                Node::Stmt(Stmt::Assign { local, .. }) => is_object(*local),
                _ => false,
            })
    })
}
