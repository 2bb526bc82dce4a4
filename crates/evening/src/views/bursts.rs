//! Telling a script's seats from a crowd's, by when they came.

use crate::round::Round;
use crate::seat::Seat;
use crate::wire::{Burst, Span};

/// A pause longer than this many seconds ends a burst.
const LONGEST_PAUSE: u64 = 2;
/// Seats in one second. Only a great hall, or a script, comes faster.
const FAST: usize = 30;
const SMALLEST: usize = 20;
const LISTED: usize = 5;
const SAMPLED_NAMES: usize = 4;

impl Round {
    /// The largest first.
    pub fn bursts(&self) -> Vec<Burst> {
        // Those from before schema 6 have no time.
        let mut seats: Vec<&Seat> = self.seats.iter().filter(|seat| seat.joined_at > 0).collect();
        seats.sort_by_key(|seat| seat.joined_at);
        let seconds: Vec<_> = seats.chunk_by(|a, b| a.joined_at == b.joined_at).collect();
        let is_close = |a: &[&Seat], b: &[&Seat]| b[0].joined_at - a[0].joined_at <= LONGEST_PAUSE;
        // A script's first and last seconds are short ones, so they go with their neighbours.
        let is_fast = |at: usize| {
            let near = &seconds[at.saturating_sub(1)..seconds.len().min(at + 2)];
            near.iter().any(|one| {
                one.len() >= FAST && one[0].joined_at.abs_diff(seconds[at][0].joined_at) <= 1
            })
        };
        let order: Vec<usize> = (0..seconds.len()).collect();
        let runs =
            order.chunk_by(|&a, &b| is_close(seconds[a], seconds[b]) && is_fast(a) == is_fast(b));
        let describe = |run: &[usize]| {
            let seats: Vec<&Seat> = run.iter().flat_map(|&at| seconds[at]).copied().collect();
            let sample = seats.iter().step_by(seats.len().div_ceil(SAMPLED_NAMES));
            Burst {
                span: Span { from: seats[0].joined_at, to: seats[seats.len() - 1].joined_at },
                count: seats.len(),
                names: sample.map(|seat| seat.name.clone()).collect(),
            }
        };
        let mut bursts: Vec<_> =
            runs.map(describe).filter(|burst| burst.count >= SMALLEST).collect();
        bursts.sort_by_key(|burst| std::cmp::Reverse(burst.count));
        bursts.truncate(LISTED);
        bursts
    }
}
