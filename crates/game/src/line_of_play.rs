/// How many positions are kept from each end of a long line of play.
const ENDS: usize = 4;

/// A line of play for a message, with the middle of a long one left out.
pub fn abridged_play<T>(play: &[T], describe: impl Fn(&T) -> String) -> Vec<String> {
    match play.len().checked_sub(2 * ENDS) {
        Some(left_out @ 2..) => {
            let start = play[..ENDS].iter().map(&describe);
            let end = play[ENDS + left_out..].iter().map(&describe);
            start.chain([format!("… {left_out} more …")]).chain(end).collect()
        }
        _ => play.iter().map(describe).collect(),
    }
}
