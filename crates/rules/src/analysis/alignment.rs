//! Lining up the arguments that states have in common.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::ir::Module;

/// For each state, and each integer of its positions, a place of its own. Arguments of one name get the same
/// place where they can, and the others stay where they stand.
pub fn alignment(module: &Module) -> Vec<Vec<usize>> {
    let (first, width) = (module.first_argument(), module.width());
    let mut by_width: Vec<usize> = (0..module.states.len()).collect();
    by_width.sort_by_key(|&state| Reverse(module.states[state].params.len()));
    let (mut all, mut named) = (vec![Vec::new(); by_width.len()], HashMap::new());
    for state in by_width {
        let name = |at: usize| module.states[state].params.get(at.wrapping_sub(first));
        let mut places: Vec<Option<usize>> = vec![None; width];
        let by_name = (0..width).filter_map(|at| Some((at, *named.get(name(at)?)?)));
        let in_place = (0..width).map(|at| (at, at));
        let anywhere = (0..width).flat_map(|at| (0..width).map(move |place| (at, place)));
        for (at, place) in by_name.chain(in_place).chain(anywhere) {
            if places[at].is_none() && !places.contains(&Some(place)) {
                places[at] = Some(place);
            }
        }
        all[state] = places.into_iter().flatten().collect();
        for (name, &place) in module.states[state].params.iter().zip(&all[state][first..]) {
            named.entry(name).or_insert(place);
        }
    }
    all
}
