//! A short profile of a game: a few lines of play, each of which pushes one argument as far as it goes.
//! It only chooses layouts and orders. Guards check those, so a poor profile costs only time.

use std::time::{Duration, Instant};

use gunbai_game::kernel::Halt;
use gunbai_game::{Error, Offer};

use super::host::Host;
use super::table::GOLDEN_RATIO;

/// What one line of play may cost, in words of targets. A position counts for some more.
const WORK: usize = 600_000;
const POSITION_WORK: usize = 6;
/// What all of them may.
const ALL_WORK: usize = 4 * WORK;
/// A line ends after so many moves that did not push its argument further, or so much work.
const PATIENCE: usize = 2_000;
/// Work counts only targets, so this stops rules that take long over each position.
const LONGEST: Duration = Duration::from_millis(250);
const RANDOM_LINES: usize = 8;

/// Calls `visit` with each position on some lines of play from `start`, and with its targets end to end.
/// Gives the length of the longest range.
pub fn survey(
    host: &mut Host,
    start: &[i64],
    mut visit: impl FnMut(&Host, &[i64], &[i64]),
) -> Result<u64, Halt> {
    let (width, first) = (start.len(), host.module().first_argument());
    let aims = (first..width).flat_map(|at| [Some((at, 1)), Some((at, -1))]);
    let aims: Vec<Option<(usize, i128)>> = aims.chain([None; RANDOM_LINES]).collect();
    let (mut offer, mut targets, mut longest) = (Offer::new(width), Vec::new(), 0);
    let (mut noise, mut all_work, mut visited, began) = (0u64, 0, 0u32, Instant::now());
    for aim in aims {
        let height = |position: &[i64]| aim.map_or(0, |(at, sign)| sign * i128::from(position[at]));
        let (mut position, mut highest) = (start.to_vec(), height(start));
        let (mut work, mut idle) = (0, 0);
        while work < WORK && all_work + work < ALL_WORK && idle < PATIENCE {
            // A fault is the kernel's to find.
            let range = match host.targets(&position, &mut offer, &mut targets) {
                Ok(range) => range,
                Err(Error::Limit(limit)) => return Err(Halt::Limit(limit, position)),
                Err(_) => break,
            };
            longest = longest.max(range);
            visit(host, &position, &targets);
            visited += 1;
            if (visited < 64 || visited % 64 == 0) && began.elapsed() > LONGEST {
                return Ok(longest);
            }
            let mut rank = |target: &[i64]| {
                noise = (noise ^ noise >> 29).wrapping_add(1).wrapping_mul(GOLDEN_RATIO);
                (height(target), noise)
            };
            let others = targets.chunks(width).filter(|target| target.iter().ne(&position));
            let Some(next) = others.max_by_key(|target| rank(target)) else { break };
            position.copy_from_slice(next);
            let cost = POSITION_WORK + targets.len();
            (work, idle) = (
                work + cost,
                if height(next) > highest { 0 } else { idle + cost.min(PATIENCE / 16) },
            );
            highest = highest.max(height(next));
        }
        all_work += work;
    }
    Ok(longest)
}
