use std::cmp::Reverse;

use crate::Hands;

/// The result of one round.
#[derive(Clone, Debug)]
pub struct Ranking {
    standings: Vec<Standing>,
    distinct_hands: Vec<u64>,
    stand_off: bool,
}

/// How one player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The player's index among the throws.
    pub player: usize,
    /// From 1. Players on the same score share a place, as in 1, 2, 2, 4.
    pub place: usize,
    /// The player's total against each distinct hand thrown.
    pub score: i128,
}

/// A throw that is not one of the hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("player {player} threw {hand}, but the hands are 0 to {}", hands.count() - 1)]
pub struct NoSuchHand {
    player: usize,
    hand: u64,
    hands: Hands,
}

impl Ranking {
    /// Ranks the players who threw `throws`, in O(n log n) time and O(n) memory.
    pub fn new(hands: Hands, throws: &[u64]) -> Result<Self, NoSuchHand> {
        if let Some(player) = throws.iter().position(|&hand| hand >= hands.count()) {
            return Err(NoSuchHand { player, hand: throws[player], hands });
        }
        let mut by_hand: Vec<(u64, usize)> = throws.iter().copied().zip(0..).collect();
        by_hand.sort_unstable_by_key(|&(hand, _)| hand);
        let groups = || by_hand.chunk_by(|a, b| a.0 == b.0);
        let distinct_hands: Vec<u64> = groups().map(|group| group[0].0).collect();

        let mut standings = Vec::with_capacity(throws.len());
        for (group, score) in groups().zip(scores(hands, &distinct_hands)) {
            standings.extend(group.iter().map(|&(_, player)| Standing { player, place: 0, score }));
        }
        standings.sort_unstable_by_key(|standing| Reverse(standing.score));
        let mut place = 1;
        for sharing in standings.chunk_by_mut(|a, b| a.score == b.score) {
            sharing.sort_unstable_by_key(|standing| standing.player);
            sharing.iter_mut().for_each(|standing| standing.place = place);
            place += sharing.len();
        }

        let stand_off = [1, hands.count()].contains(&(distinct_hands.len() as u64));
        Ok(Self { standings, distinct_hands, stand_off })
    }

    /// Every player, by place and then in the order of the throws.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// Each hand that was thrown, ascending.
    pub fn distinct_hands(&self) -> &[u64] {
        &self.distinct_hands
    }

    /// Whether only one hand was thrown, or every hand was, so that all share place 1 (*aiko*).
    pub fn is_stand_off(&self) -> bool {
        self.stand_off
    }
}

/// The score of each of the ascending, distinct hands `thrown`, in O(n).
///
/// Against `y`, hand `x` earns `x - y`, less `p` if `y` is more than half a circle below it and
/// plus `p` if more than half a circle above. Both boundaries only move up as `x` does.
pub fn scores(hands: Hands, thrown: &[u64]) -> impl Iterator<Item = i128> {
    // A slice holds fewer than 2^60 hands, each below 2^63, so every term is below 2^123.
    let total: i128 = thrown.iter().map(|&hand| i128::from(hand)).sum();
    let (mut far_below, mut not_far_above) = (0, 0);
    thrown.iter().map(move |&hand| {
        while thrown[far_below] + hands.reach() < hand {
            far_below += 1;
        }
        while thrown.get(not_far_above).is_some_and(|&other| other <= hand + hands.reach()) {
            not_far_above += 1;
        }
        let wraps = (thrown.len() - not_far_above) as i128 - far_below as i128;
        thrown.len() as i128 * i128::from(hand) - total + wraps * i128::from(hands.count())
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    fn naive_league(hands: Hands, throws: &[u64]) -> Vec<Standing> {
        let distinct: BTreeSet<u64> = throws.iter().copied().collect();
        let score = |&hand| distinct.iter().map(|&other| hands.points(hand, other) as i128).sum();
        let scores: Vec<i128> = throws.iter().map(score).collect();
        let mut standings: Vec<_> = (0..throws.len())
            .map(|player| Standing {
                player,
                place: 1 + scores.iter().filter(|&&other| other > scores[player]).count(),
                score: scores[player],
            })
            .collect();
        standings.sort_by_key(|standing| standing.place);
        standings
    }

    #[test]
    fn every_set_of_few_hands_matches_the_league_and_never_ties() {
        for p in [3, 5, 7, 11, 13, 17] {
            let hands = Hands::new(p).unwrap();
            for set in 1..1u32 << p {
                let throws: Vec<u64> = (0..p).filter(|hand| set >> hand & 1 == 1).collect();
                let ranking = Ranking::new(hands, &throws).unwrap();
                assert_eq!(ranking.standings(), naive_league(hands, &throws));
                let stand_off = throws.len() == 1 || throws.len() == p as usize;
                assert_eq!(ranking.is_stand_off(), stand_off);
                for (index, standing) in ranking.standings().iter().enumerate() {
                    assert_eq!(standing.place, if stand_off { 1 } else { index + 1 });
                }
            }
        }
    }

    #[test]
    fn random_rounds_match_the_league() {
        let mut rng = SmallRng::seed_from_u64(1);
        for p in [3, 31, 101, 2_000_000_000_003, (1 << 63) - 25] {
            let hands = Hands::new(p).unwrap();
            // Where a difference changes sign.
            let edges = [0, 1, p / 2 - 1, p / 2, p / 2 + 1, p - 1];
            for players in 0..120 {
                let throws: Vec<u64> = (0..players)
                    .map(|_| match edges.get(rng.random_range(0..18)) {
                        Some(&edge) => edge,
                        None => rng.random_range(0..p),
                    })
                    .collect();
                let ranking = Ranking::new(hands, &throws).unwrap();
                assert_eq!(ranking.standings(), naive_league(hands, &throws));
            }
        }
    }

    #[test]
    fn four_of_five_hands_score_as_published() {
        let scores: Vec<_> = scores(Hands::new(5).unwrap(), &[0, 1, 2, 3]).collect();
        assert_eq!(scores, [-1, -2, 2, 1]);
    }

    #[test]
    fn a_throw_past_the_last_hand_is_refused() {
        let error = Ranking::new(Hands::new(5).unwrap(), &[0, 5]).unwrap_err();
        assert_eq!(error.to_string(), "player 1 threw 5, but the hands are 0 to 4");
    }
}
