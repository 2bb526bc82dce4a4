//! Teams that follow from a round's order, so that anyone with the list can check them.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

/// A round's teams. They are stored, since a later absence must not change them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Deal {
    /// The heading of the column that was spread.
    pub spread: Option<String>,
    /// The size that was asked for, if not the number of teams.
    pub size: Option<usize>,
    /// Each team's seats.
    pub teams: Vec<Vec<usize>>,
}

/// Deals the seats like cards: the first to team 1, the next to team 2, and so round.
///
/// `present` are dealt first, a group at a time: those with the first one's `group` in their order,
/// then the group of the first who is left, and so on. So the teams' sizes, and their shares of each
/// group, differ by at most one. The `absent` follow, and have a team if they come back.
pub fn deal<Group: Eq + Hash>(
    present: &[usize],
    absent: &[usize],
    count: usize,
    group: impl Fn(usize) -> Group,
) -> Vec<Vec<usize>> {
    let mut first_rows = HashMap::new();
    let mut turn =
        |(row, &seat): (usize, &usize)| (*first_rows.entry(group(seat)).or_insert(row), row);
    let mut turns: Vec<(usize, usize)> = present.iter().enumerate().map(&mut turn).collect();
    turns.sort_unstable();

    let seats = [present, absent].concat();
    let rows = turns.into_iter().map(|(_, row)| row).chain(present.len()..seats.len());
    let mut teams = vec![Vec::new(); count];
    rows.zip((0..count).cycle()).for_each(|(row, team)| teams[team].push(row));
    // Listed in the order of dealing, a team would give its members' groups away.
    teams.iter_mut().for_each(|team| team.sort_unstable());
    teams.into_iter().map(|team| team.into_iter().map(|row| seats[row]).collect()).collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::seq::SliceRandom;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn without_groups_the_order_is_dealt_round() {
        let teams = deal(&[7, 2, 3, 0, 4, 5, 6], &[1], 3, |_| ());
        assert_eq!(teams, [vec![7, 0, 6], vec![2, 4, 1], vec![3, 5]]);
    }

    #[test]
    fn sizes_and_shares_of_each_group_differ_by_at_most_one() {
        let mut rng = SmallRng::seed_from_u64(1);
        for seats in (1..40).cycle().take(300) {
            let groups: Vec<u8> = (0..seats).map(|_| rng.random_range(0..4)).collect();
            let mut order: Vec<usize> = (0..seats).collect();
            order.shuffle(&mut rng);
            let teams = deal(&order, &[], rng.random_range(1..8), |seat| groups[seat]);
            assert_eq!(teams.concat().len(), seats);
            for group in [None, Some(0), Some(1), Some(2), Some(3)] {
                let is_in = |seat: &&usize| group.is_none_or(|group| groups[**seat] == group);
                let shares = || teams.iter().map(|team| team.iter().filter(is_in).count());
                assert!(shares().max().unwrap() - shares().min().unwrap() <= 1);
            }
        }
    }
}
