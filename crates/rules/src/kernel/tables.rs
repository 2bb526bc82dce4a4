//! Choosing each state's bounds and table from what has been seen of play, and moving its values there.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use gunbai_game::Limit;

use super::host::Host;
use super::machine::{Machine, Node};
use super::numbers::Format;
use super::packing::Packing;
use super::table::{Layout, Table};
use super::tuning::Tuning;
use crate::analysis::Interval;

/// No box is larger, even if only a part of it would be touched.
const LARGEST_BOX: usize = 8 << 30;
/// A large box grows only while it takes no more than this for each position.
const BYTES_A_POSITION: usize = 128;
/// A box replaces a hash table only if it is at most this many times as large. Its empty pages take no
/// memory, but they are all read if it is outgrown.
const SPARSEST: usize = 2048;
/// Slots of a box that lie this close are neighbours.
const NEAR: u64 = 4;
/// Of a larger hash table, the positions are not looked at again.
const MOST_REVIEWED: usize = 1 << 17;
/// How many sets of arguments are tried for dependent ones.
const MOST_TRIED: usize = 6;

/// What has been seen of play, apart from each node's arguments.
pub struct Tables {
    pub single_use: BTreeSet<usize>,
    pub tuning: Tuning,
    /// The items of lists that are arguments, and the length of the longest.
    items: Option<Interval>,
    longest: usize,
    scale: OnceCell<u64>,
    /// For each state and argument. A list counts with its number.
    seen: Vec<Option<Vec<Interval>>>,
}

impl Tables {
    pub fn new(states: usize, tuning: Tuning) -> Self {
        Self {
            single_use: BTreeSet::new(),
            tuning,
            items: None,
            longest: 0,
            scale: OnceCell::new(),
            seen: vec![None; states],
        }
    }

    #[inline]
    pub fn note(&mut self, host: &Host, position: &[i64]) {
        let (state, args) = (host.state_of(position), host.arguments(position));
        let seen = self.seen[state]
            .get_or_insert_with(|| args.iter().map(|&arg| Interval::point(arg)).collect());
        for (at, (seen, &arg)) in seen.iter_mut().zip(args).enumerate() {
            *seen = seen.hull(Interval::point(arg));
            if host.is_list(state, at) {
                let items = host.context.lists.list(arg as usize);
                let ends = self.items.iter().flat_map(|all| [all.low, all.high]);
                self.items = Interval::around(items.iter().copied().chain(ends));
                self.longest = self.longest.max(items.len());
            }
        }
    }

    /// The largest number of the game.
    pub fn scale(&self, host: &Host) -> u64 {
        *self.scale.get_or_init(|| host.scale())
    }

    pub fn packing(&self) -> Option<Packing> {
        Packing::new(self.items.unwrap_or(Interval::point(0)), self.longest)
    }

    /// Makes every state's bounds hold what has been seen. Says whether any has changed.
    pub fn widen(&self, host: &Host, machine: &mut Machine) -> Result<bool, Limit> {
        let (mut has_changed, deserved) = (false, BYTES_A_POSITION * machine.positions() as usize);
        for (state, seen) in self.seen.iter().enumerate() {
            let Some(mut seen) = seen.clone() else { continue };
            for (_, seen) in seen.iter_mut().enumerate().filter(|&(at, _)| host.is_list(state, at))
            {
                *seen = Interval::new(
                    0,
                    machine.assumed.packing.map_or(seen.high, |packing| {
                        (2 << (packing.bits as usize * self.longest)) - 1
                    }),
                );
            }
            for is_second in [false, true].into_iter().take(1 + usize::from(machine.job.are_apart))
            {
                let index = 2 * state + usize::from(is_second);

                let is_new = machine.nodes[index].is_none();
                let node = machine.nodes[index].get_or_insert_with(|| {
                    let (seen, bounds) = (seen.clone(), seen.clone());
                    Node {
                        state,
                        is_second,
                        seen,
                        bounds,
                        dependent: Some(Vec::new()),
                        kept: None,
                        scratch: None,
                        entry: std::ptr::null(),
                    }
                });
                let pairs = || node.bounds.iter().zip(&seen);
                if is_new || pairs().any(|(bounds, seen)| !seen.is_within(bounds.low, bounds.high))
                {
                    for (at, (known, &seen)) in node.seen.iter_mut().zip(&seen).enumerate() {
                        *known = known.hull(if is_new {
                            seen
                        } else {
                            outgrown(node.bounds[at], seen, at == 0, self.scale(host))
                        });
                    }
                    let was_dense = node
                        .kept
                        .as_ref()
                        .is_some_and(|kept| kept.layout.is_dense() && kept.size() <= deserved);
                    self.lay_out(host, machine, index, was_dense, machine.assumed.format)?;
                    has_changed = true;
                }
            }
        }
        Ok(has_changed)
    }

    /// The bounds of a box. They have a little to spare, since a profile misses some corners.
    pub fn box_of(&self, node: &Node) -> Vec<Interval> {
        let spare = |seen: &Interval| {
            within_bits(
                padded(*seen, if self.tuning.has_slack { seen.spread() / 32 } else { 0 }),
                *seen,
            )
        };
        node.seen.iter().map(spare).collect()
    }

    /// Gives a node new tables, with the values of its old ones, which had the format `old`. It gets a box if
    /// that is small, or if it `is_dense` and there is room.
    pub fn lay_out(
        &self,
        host: &Host,
        machine: &mut Machine,
        index: usize,
        is_dense: bool,
        old: Format,
    ) -> Result<(), Limit> {
        let Machine { assumed, budget, nodes, .. } = machine;
        let (format, node) = (assumed.format, nodes[index].as_mut().expect("it has been seen"));
        let mut earlier = node.kept.take();
        node.scratch = None;
        // The bounds of a hash table are wider than what has been seen.
        let mut count =
            earlier.as_ref().filter(|table| !table.layout.is_dense()).map(Table::key_count);
        if count.is_some() {
            take_in(&mut node.seen, earlier.as_mut().expect("it has keys"));
        }
        let numbered = |bounds: &[Interval]| Vec::from_iter(bounds.iter().copied().enumerate());
        let fits = |layout: &Layout| {
            let bytes = layout.box_bytes();
            bytes <= self.tuning.small_box
                || (is_dense && bytes <= LARGEST_BOX && budget.make_room(bytes / 2 * 3).is_ok())
        };
        let tight = self.box_of(node);
        let dense = Layout::checked(
            &numbered(&tight),
            node.dependent.as_deref().unwrap_or_default(),
            format.bytes,
        )
        .filter(fits);
        let roomy = |seen: &Interval| {
            padded(*seen, if self.tuning.has_slack { seen.spread().saturating_add(1) } else { 0 })
        };
        let is_single_use = self.single_use.contains(&node.state);
        let is_tight = dense.is_some() && !is_single_use;
        node.bounds = if is_tight { tight.clone() } else { node.seen.iter().map(roomy).collect() };
        if is_single_use {
            return Ok(());
        }
        let layout = dense.unwrap_or_else(|| Layout::hashed(&numbered(&node.bounds), format.bytes));
        if !layout.is_dense() {
            node.dependent.iter_mut().for_each(Vec::clear);
        }
        if let Some(table) = earlier.as_mut().filter(|_| count.is_none() && !layout.is_dense()) {
            table.each(|_, _| *count.get_or_insert(0) += 1);
        }
        let mut kept =
            Table::new(layout, (count.unwrap_or(0) + 1).max(self.tuning.first_keys), budget)?;
        if let Some(table) = &mut earlier {
            table.each(|args, cell| {
                if let Some(value) = old.read(cell) {
                    format.write(kept.payload(args, true).expect("it has room"), value);
                }
            });
        }
        node.kept = Some(kept);
        if let Some(rows) = &assumed.rows {
            let inner = rows.inner_arguments(&host.module().states[node.state]);
            let level = (node.bounds.len(), Interval::new(0, assumed.levels - 1));
            let fields: Vec<_> =
                [level].into_iter().chain(inner.iter().map(|&at| (at, node.bounds[at]))).collect();
            let payload = format.bytes + size_of::<i64>();
            let dense = Layout::dense(&fields, payload, None);
            let layout = dense.filter(|layout| layout.box_bytes() <= self.tuning.small_box);
            let layout = layout.unwrap_or_else(|| Layout::hashed(&fields, payload));
            node.scratch = Some(Table::new(layout, self.tuning.first_keys, budget)?);
        }
        Ok(())
    }

    /// Whether the positions in a node's hash table would be better off in a box. It takes in their extent,
    /// and sets the arguments that the box is to leave out.
    pub fn suits_box(&self, node: &mut Node, format: Format) -> bool {
        let Node { kept: Some(table), seen, .. } = node else { return false };
        let (width, size, mut positions) = (seen.len(), table.size(), Vec::new());
        if table.key_count() > MOST_REVIEWED {
            return self.box_bytes(node, &[], format).is_some_and(|bytes| bytes <= 8 * size);
        }
        take_in(seen, table);
        table.each(|args, cell| {
            positions.extend(format.read(cell).map_or(&[][..], |_| &args[..width]));
        });
        let mut each = (0..width).map(|at| vec![at]).collect::<Vec<_>>();
        each.extend((0..width).flat_map(|a| (0..a).map(move |b| vec![a, b])));
        each.retain(|dependent| node.dependent.is_some() && dependent.len() < width);
        each.push(Vec::new());
        let mut choices: Vec<_> = each
            .into_iter()
            .filter_map(|dependent| Some((self.box_bytes(node, &dependent, format)?, dependent)))
            .collect();
        choices.sort();
        // A whole box that is small, or well filled, needs no check.
        let whole = choices
            .iter()
            .position(|(_, dependent)| dependent.is_empty())
            .map(|at| choices.remove(at));
        let suits = |(bytes, dependent): &(usize, Vec<usize>)| {
            let Some(close) = closeness(&positions, &node.seen, dependent) else { return false };
            *bytes <= (8 * size).max(if dependent.is_empty() { 0 } else { self.tuning.small_box })
                || (close && *bytes <= (SPARSEST * size).max(self.tuning.small_box))
        };
        let found = whole.into_iter().chain(choices.into_iter().take(MOST_TRIED)).find(suits);
        node.dependent.iter_mut().for_each(|own| {
            *own = found.iter().flat_map(|(_, dependent)| dependent).copied().collect()
        });
        found.is_some()
    }

    fn box_bytes(&self, node: &Node, dependent: &[usize], format: Format) -> Option<usize> {
        let arguments = Vec::from_iter(self.box_of(node).into_iter().enumerate());
        Some(Layout::checked(&arguments, dependent, format.bytes)?.box_bytes())
            .filter(|&bytes| bytes <= LARGEST_BOX)
    }
}

/// Whether many of `positions`, which stand end to end, have a neighbour along the fastest axis of a box that
/// leaves out the `dependent` arguments. They then share its pages. `None` if two would share a slot.
fn closeness(positions: &[i64], seen: &[Interval], dependent: &[usize]) -> Option<bool> {
    let axes: Vec<usize> = (0..seen.len()).filter(|at| !dependent.contains(at)).collect();
    let slot = |args: &[i64]| {
        axes.iter()
            .fold(0, |slot, &at| slot * (seen[at].spread() + 1) + args[at].abs_diff(seen[at].low))
    };
    let mut slots: Vec<u64> = positions.chunks(seen.len().max(1)).map(slot).collect();
    slots.sort_unstable();
    let gaps = || slots.windows(2).map(|pair| pair[1] - pair[0]);
    let has_evidence = dependent.is_empty() || slots.len() >= seen.len();
    (has_evidence && gaps().all(|gap| gap > 0))
        .then(|| 2 * gaps().filter(|&gap| gap <= NEAR).count() > slots.len())
}

fn take_in(seen: &mut [Interval], table: &mut Table) {
    table.each(|args, _| {
        seen.iter_mut().zip(args).for_each(|(seen, &arg)| *seen = seen.hull(Interval::point(arg)))
    });
}

/// With `spare` more on each side, but not below 0 if it starts at 0 or above.
fn padded(seen: Interval, spare: u64) -> Interval {
    let least = if seen.low >= 0 { 0 } else { i64::MIN };
    let low = seen.low.saturating_sub_unsigned(spare).max(least);
    Interval::new(low, seen.high.saturating_add_unsigned(spare))
}

/// What is taken to be seen, where play has left `bounds`. Growing by a factor keeps the moves few, and
/// spare room along the slowest axis is never touched.
fn outgrown(bounds: Interval, seen: Interval, is_slowest: bool, scale: u64) -> Interval {
    let spare = if is_slowest { bounds.spread().saturating_mul(3) } else { bounds.spread() / 2 };
    let wide = padded(bounds.hull(Interval::point(seen.low)), spare).low;
    let low = if seen.low < bounds.low { wide } else { seen.low };
    let high = if seen.high > bounds.high { padded(bounds, spare).high } else { seen.high };
    // An argument that has stayed below the largest number of the game mostly goes on doing so.
    let ceiling = i64::try_from(scale).ok().filter(|&scale| seen.high <= scale);
    Interval::new(low, high.min(ceiling.unwrap_or(high))).hull(seen)
}

/// An argument that comes near a power of two is likely a set of bits, which ends just below that.
fn within_bits(bounds: Interval, seen: Interval) -> Interval {
    let ones = i64::MAX >> (seen.high.max(1).leading_zeros() - 1);
    if seen.high > ones - ones / 4 && seen.high > 2 {
        Interval::new(bounds.low, ones)
    } else {
        bounds
    }
}
