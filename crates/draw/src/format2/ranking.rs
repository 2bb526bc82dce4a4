//! From the value to the order in which prizes are given.

use std::cmp::Reverse;

use gunbai_janken::{Hands, scores};

use super::seat::Seat;
use crate::hash::{Format, Hasher};
use crate::ranking::{Placing, turn};
use crate::values::Digest;

/// Every seat has a ticket, so both numbers are below [`MAX_TICKETS`](super::MAX_TICKETS).
#[derive(Clone, Copy)]
struct Ticket {
    hand: u64,
    seat: u32,
    number: u32,
}

/// Ranks checked `seats` in O(t log t) time and 24 bytes for each of their t tickets.
pub(super) fn rank(hands: Hands, roster: Digest, value: &str, seats: &[Seat]) -> Vec<Placing> {
    let seed = Format::Two.hasher("seed").digest(roster).text(value).finish();
    // The tag and the seed fill a block of SHA-256, which is then hashed once for all tickets.
    let [spins, lots] = ["spin", "tie"].map(|tag| Format::Two.hasher(tag).digest(seed));
    let of_ticket =
        |start: &Hasher, seat: u32, number: u32| start.clone().number(seat).number(number).finish();

    let mut tickets = Vec::with_capacity(seats.iter().map(|seat| seat.tickets as usize).sum());
    for (Seat { tickets: count, throw, .. }, seat) in seats.iter().zip(0..) {
        let thrown = throw.map_or(0, |throw| throw.opening.hand);
        let hand = |number| turn(hands, thrown, of_ticket(&spins, seat, number));
        tickets.extend((0..*count).map(|number| Ticket { hand: hand(number), seat, number }));
    }
    tickets.sort_unstable_by_key(|ticket| ticket.hand);
    let alike = || tickets.chunk_by(|a, b| a.hand == b.hand);
    let distinct: Vec<u64> = alike().map(|group| group[0].hand).collect();
    let scored = || {
        let groups = alike().zip(scores(hands, &distinct));
        groups.flat_map(|(group, score)| group.iter().map(move |ticket| (ticket, score)))
    };

    let mut best = vec![i128::MIN; seats.len()];
    for (ticket, score) in scored() {
        best[ticket.seat as usize] = score.max(best[ticket.seat as usize]);
    }
    // Only a seat's best tickets can be its first, so the others need no lot.
    let mut first: Vec<Option<(Digest, u64)>> = vec![None; seats.len()];
    for (ticket, _) in scored().filter(|&(ticket, score)| score == best[ticket.seat as usize]) {
        let drawn = (of_ticket(&lots, ticket.seat, ticket.number), ticket.hand);
        let first = &mut first[ticket.seat as usize];
        *first = Some(first.map_or(drawn, |earlier| earlier.min(drawn)));
    }

    let mut order: Vec<usize> = (0..seats.len()).collect();
    order.sort_unstable_by_key(|&seat| (Reverse(best[seat]), &first[seat]));
    let mut placings = Vec::with_capacity(seats.len());
    for sharing in order.chunk_by(|&a, &b| best[a] == best[b]) {
        let place = placings.len() + 1;
        placings.extend(sharing.iter().map(|&seat| Placing {
            place,
            seat,
            hand: first[seat].map(|(_, hand)| hand),
            score: Some(best[seat]),
        }));
    }
    placings
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::Opening;
    use crate::format2::Throw;

    /// Straight from the protocol: order every ticket, and keep each seat's first.
    fn naive(hands: Hands, roster: Digest, value: &str, seats: &[Seat]) -> Vec<Placing> {
        let seed = Format::Two.hasher("seed").digest(roster).text(value).finish();
        let mut tickets = Vec::new();
        for (seat, held) in seats.iter().enumerate() {
            for number in 0..held.tickets {
                let hash =
                    |tag| Format::Two.hasher(tag).digest(seed).number(seat).number(number).finish();
                let thrown = held.throw.map_or(0, |throw| throw.opening.hand);
                tickets.push((turn(hands, thrown, hash("spin")), hash("tie"), seat));
            }
        }
        let distinct: BTreeSet<u64> = tickets.iter().map(|ticket| ticket.0).collect();
        let score = |hand| {
            distinct.iter().map(|&other| i128::from(hands.points(hand, other))).sum::<i128>()
        };
        tickets.sort_by_cached_key(|&(hand, lot, _)| (-score(hand), lot));
        let mut seen = BTreeSet::new();
        tickets.retain(|ticket| seen.insert(ticket.2));
        let placing = |&(hand, _, seat): &(u64, Digest, usize)| Placing {
            place: 1 + tickets.iter().filter(|other| score(other.0) > score(hand)).count(),
            seat,
            hand: Some(hand),
            score: Some(score(hand)),
        };
        tickets.iter().map(placing).collect()
    }

    #[test]
    fn random_draws_match_the_ordering_of_every_ticket() {
        let mut rng = SmallRng::seed_from_u64(2);
        for p in [3, 5, 31, 101, 2_000_000_000_003, (1 << 63) - 25] {
            for count in (1..=12).cycle().take(60) {
                let seat = |_| {
                    let opening = Opening { hand: rng.random_range(0..p), salt: [0; 32].into() };
                    let throw = Throw { commitment: [0; 32].into(), opening };
                    let (tickets, threw) = (rng.random_range(1..=6), rng.random::<bool>());
                    Seat { name: "Aoi".parse().unwrap(), tickets, throw: threw.then_some(throw) }
                };
                let seats: Vec<_> = (0..count).map(seat).collect();
                let (hands, roster) = (Hands::new(p).unwrap(), rng.random::<[u8; 32]>().into());
                assert_eq!(rank(hands, roster, "1", &seats), naive(hands, roster, "1", &seats));
            }
        }
    }
}
