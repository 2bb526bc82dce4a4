//! Numbers and users' text, as messages show them.

use std::borrow::Cow;

/// `text` with escapes for whatever could move a terminal's cursor or reorder its line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let escape = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// At most `most` characters of `text`, with a mark if any are left out.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl itoa::Integer) -> String {
    let mut text = itoa::Buffer::new().format(number).to_owned();
    let digits = text.trim_start_matches('-').len();
    for (commas, from_end) in (3..digits).step_by(3).enumerate() {
        text.insert(text.len() - from_end - commas, ',');
    }
    text
}

/// `1 seat`, `2,000 seats`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
