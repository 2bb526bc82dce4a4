//! What people bring from other programs and languages, and how it is written here.

use gunbai_ask::half_width;

use crate::dice::{numbers, words};

/// For a line that has been refused.
pub fn translation(text: &str) -> Option<&'static str> {
    let text = half_width(text).to_lowercase();
    let packed = String::from_iter(text.split_whitespace());
    let has_word = |test: &dyn Fn(&str) -> bool| words(&text).any(test);
    let is_function = |name: &&str| packed.contains(&format!("[{name}"));
    Some(match () {
        _ if ["highest", "lowest", "middle", "explode", "count"].iter().any(is_function) => {
            "write `4d6kh3` for the highest three, `2d20kl1` for the lowest, `1d6!` to explode, and \
             `repeat(5, 1d10 >= 8)` to count"
        }
        _ if packed.contains("d{") => {
            "dice with your own faces are written `repeat(3, faces([0, 0, 1]))`"
        }
        _ if has_word(&|word| word == "d") && packed.contains("d%") => "write `1d%` or `1d100`",
        _ if has_word(&|word| numbers(word, 'b').is_some()) => {
            "to count the dice that succeed, write `repeat(5, 1d6 >= 4)`"
        }
        _ if has_word(&|word| ["cc", "ccb"].contains(&word)) => {
            "a percentile test is written `1d100 <= 60`"
        }
        _ if has_word(&|word| {
            word.split_once('r').is_some_and(|(dice, _)| numbers(dice, 'd').is_some())
        }) =>
        {
            "to roll each 1 again, write `repeat(2, faces(r for r in 1d6 if r != 1))`; to do that only \
             once, `repeat(2, faces(if r == 1 { 1d6 } else { r } for r in 1d6))`"
        }
        _ if ends_in_remark(&text) => "a remark follows a `#`, as in `2d6 >= 7  # to hit`",
        _ => return None,
    })
}

/// Whether a plain word follows a whole expression, as it does in a chat's `2d6+3 damage`.
fn ends_in_remark(text: &str) -> bool {
    text.trim_end().rsplit_once(char::is_whitespace).is_some_and(|(before, word)| {
        before.trim_end().ends_with(|last: char| last.is_ascii_digit() || last == ')')
            && word.len() > 3
            && word.chars().all(char::is_alphabetic)
    })
}
