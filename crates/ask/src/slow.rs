//! After a time limit: a short look at the game, for what would make it quicker.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use gunbai_game::record::{Entry, Target};
use gunbai_game::{Budget, Game as _, Limits, Offer};
use gunbai_rules::{Instance, Query};

use crate::error::Error;
use crate::question::Question;
use crate::ranges::Ranges;

/// A shorter limit says nothing of the game.
const SHORTEST_LIMIT: Duration = Duration::from_millis(50);
/// The look may take half as long as the limit did, up to this.
const LONGEST_LOOK: Duration = Duration::from_millis(500);
const TRIAL_POSITIONS: u64 = 50_000;
const POSITIONS_READ: usize = 64;
/// A loop with fewer branches than this would gain little as a range.
const LONG_LOOP: usize = 50;

/// `spent` is the budget that has run out. It leaves another in `game`.
pub fn with_advice(
    error: Error,
    question: &impl Question,
    game: &mut Instance,
    query: &Query,
    spent: &Budget,
) -> Error {
    let Some(limit) = spent.limits().time.filter(|&time| time >= SHORTEST_LIMIT) else {
        return error;
    };
    let (time, states) = (Some(LONGEST_LOOK.min(limit / 2)), Some(TRIAL_POSITIONS));
    let budget = Budget::new(Limits { time, states, ..spent.limits() });
    game.set_budget(budget.clone());
    let Ok(parts) = last_position(game, query) else { return error };
    let Reading { has_chance, longest_loop } = Reading::new(game, &parts);
    let note = longest_loop.map(|(count, line)| {
        format!(
            "line {line} offers {count} branches one at a time, since its loop is not a range; the \
             manual's \"Make your rules fast\" says which loops are"
        )
    });
    let is_single = parts.len() == game.width();
    let advice = is_single.then(|| question.advise(game, &parts, has_chance, &budget)).flatten();
    error.with_advice(advice).with_note(note)
}

/// The position of the question, or the last of its table.
fn last_position(game: &mut Instance, query: &Query) -> Result<Vec<i64>, Error> {
    if !query.is_table() {
        return Ok(game.parts(query)?);
    }
    let (mut values, mut parts) = (Vec::new(), Vec::new());
    for _ in &query.layout().ranges {
        values.push(*query.next_range(game, &values)?.end());
    }
    query.locate(game, &values, &mut parts)?;
    Ok(parts)
}

/// What the first few positions of play offer.
#[derive(Default)]
struct Reading {
    has_chance: bool,
    /// The most single branches that one line offers at one position, and that line.
    longest_loop: Option<(usize, u32)>,
}

impl Reading {
    fn new(game: &mut Instance, parts: &[i64]) -> Self {
        let (mut reading, width) = (Self::default(), game.width());
        let mut queue: VecDeque<Vec<i64>> = parts.chunks(width).map(Into::into).collect();
        let mut seen = HashSet::new();
        while let Some(position) = queue.pop_front().filter(|_| seen.len() < POSITIONS_READ) {
            let mut offer = Offer::new(width);
            offer.records().keeps_ranges = true;
            if !seen.insert(position.clone()) {
                continue;
            } else if game.expand(&position, &mut offer).is_err() {
                break;
            }
            reading.has_chance |= !offer.read().probabilities.is_empty();
            let mut lines = Vec::new();
            for (entry, header) in offer.entries() {
                let target = match entry {
                    Entry::Range(range) if range.parts > 0 => range.part(0).0,
                    Entry::Move(parts)
                    | Entry::Sum(parts)
                    | Entry::Choose(Target::Position(parts))
                    | Entry::Chance(Target::Position(parts), _) => parts,
                    _ => &[],
                };
                // One target for each line reaches every kind of position soon.
                let is_new_line = lines.last() != Some(&header.line());
                queue.extend(target.get(..width).filter(|_| is_new_line).map(Into::into));
                if !matches!(entry, Entry::Range(_)) {
                    lines.push(header.line());
                }
            }
            lines.sort_unstable();
            let loops =
                lines.chunk_by(|a, b| a == b).filter_map(|same| Some((same.len(), same[0]?)));
            let longest = loops.max().filter(|&(count, _)| count >= LONG_LOOP);
            reading.longest_loop = reading.longest_loop.max(longest);
        }
        reading
    }
}
