//! Noticing that a question is probably not the one that was meant.

use std::path::Path;

use gunbai_ask::heaps::HeapRule;
use gunbai_ask::library;

pub fn missing_game(name: &str) -> String {
    if name.parse::<HeapRule>().is_ok() {
        return format!("for a game on heaps by its code, ask `gunbai heaps {name}`");
    }
    if gunbai_ask::Game::new(&gunbai_ask::Source::dice(name), &Default::default()).is_ok() {
        return format!("for dice alone, ask `gunbai dice '{name}'`");
    }
    let files = std::fs::read_dir(".").into_iter().flatten().flatten();
    let files = files.filter_map(|file| file.file_name().into_string().ok());
    library::suggestion(name, files.filter(|file| file.ends_with(".game")))
}

/// For a position that the rule language has refused.
pub fn not_a_position(text: &str) -> Option<String> {
    if Path::new(text).is_file() {
        return Some(format!("to read the game's input from that file, write --input {text}"));
    }
    (text.contains('=') && !text.contains('('))
        .then(|| format!("to change a param, write --set {text}"))
}
