//! A kernel's ways, in words.

use super::machine::{Machine, Node};
use crate::ir::Module;

pub fn describe(module: &Module, machine: &Machine) -> String {
    let assumed = &machine.assumed;
    let table = |node: &Node| {
        let state = &module.states[node.state];
        let name = match &state.piece {
            Some(piece) => format!("`{}` from line {}", state.name, piece.line),
            None => format!("`{}`", state.name),
        };
        let Some(kept) = &node.kept else { return format!("{name} needs no table") };
        let fields = &kept.layout.fields;
        let size =
            |field: &super::table::Field| (field.bounds.spread().min(field.mask) + 1).to_string();
        let place = match &assumed.sweep {
            _ if !kept.layout.is_dense() => "a hash table".into(),
            _ if fields.is_empty() => "one cell".into(),
            None => {
                format!("a box of {} cells", Vec::from_iter(fields.iter().map(size)).join(" x "))
            }
            Some(order) => {
                let rank = state.locals[order.axes[0].0].name.as_ref();
                let along = rank.map(|name| format!(" along `{name}`")).unwrap_or_default();
                format!("a sweep{along} that keeps {} rows", size(&fields[0]))
            }
        };
        format!("{name} in {place}")
    };
    let takes_list = |node: &Node| {
        let state = &module.states[node.state];
        state.locals[..state.params.len()].iter().any(|local| local.ty.is_object())
    };
    let nodes = || machine.nodes.iter().flatten().filter(|node| !node.is_second);
    let ways = [
        (machine.job.are_apart, "a table for each player"),
        (assumed.packing.is_some() && nodes().any(takes_list), "lists packed into keys"),
        (assumed.rows.is_some(), "positions within a turn forgotten"),
        (assumed.has_ranges, "long loops read as ranges"),
        (assumed.has_cycles, "cycles solved on the spot"),
        (machine.job.pinned.is_some(), "the start as the one unknown"),
    ];
    let ways = ways.into_iter().filter(|&(holds, _)| holds).map(|(_, way)| way.to_owned());
    let all =
        [machine.job.arithmetic.to_string()].into_iter().chain(nodes().map(table)).chain(ways);
    Vec::from_iter(all).join("; ")
}
