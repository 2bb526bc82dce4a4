//! Whether a game's positions have so many options that even a small graph of it would be slow.

use gunbai_game::record::{Entry, Target};
use gunbai_game::{Game, Offer};
use hashbrown::HashSet;

/// The look ends once the positions so far have fewer options than this on average.
const WIDE: u64 = 32;
const FIRST_LOOK: u64 = 8;

/// True only if the game has kernels, and storing its first options takes longer than compiling one.
pub fn is_wide(start: Option<Vec<i64>>, game: &mut dyn Game) -> bool {
    let Some(features) = game.features() else { return false };
    let (mut stack, mut seen, mut offer) =
        (Vec::from_iter(start), HashSet::new(), Offer::new(game.width()));
    let mut options = 0u64;
    while let Some(position) = stack.pop() {
        if options >= 4 * features.trial_positions {
            break;
        }
        if !seen.insert(position.clone()) {
            continue;
        }
        offer.clear();
        offer.records().keeps_ranges = true;
        let is_narrow = options < WIDE * (seen.len() as u64).saturating_sub(FIRST_LOOK);
        if is_narrow || game.expand(&position, &mut offer).is_err() {
            break;
        }
        for (entry, _) in offer.entries() {
            let (count, target) = match entry {
                Entry::Range(range) => (range.count, (range.parts > 0).then(|| range.part(0).0)),
                Entry::Move(target)
                | Entry::Choose(Target::Position(target))
                | Entry::Chance(Target::Position(target), _) => (1, Some(target)),
                _ => (1, None),
            };
            options = options.saturating_add(count);
            stack.extend(
                target.filter(|_| options < 4 * features.trial_positions).map(<[i64]>::to_vec),
            );
        }
    }
    options >= 4 * features.trial_positions
}
