//! The built-in games: every file of `games/`.

use anyhow::{Result, anyhow};
use include_dir::{Dir, include_dir};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

impl BuiltIn {
    /// The file's first line, which is a comment.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }
}

/// By name.
pub fn all() -> Vec<BuiltIn> {
    let game = |file: &'static include_dir::File| {
        Some(BuiltIn {
            name: file.path().to_str()?.strip_suffix(".game")?,
            text: file.contents_utf8()?,
        })
    };
    let mut games: Vec<_> = GAMES.files().filter_map(game).collect();
    games.sort_by_key(|game| game.name);
    games
}

pub fn find(name: &str) -> Result<BuiltIn> {
    let wanted = name.to_lowercase();
    let stem = wanted.trim_end_matches(".game");
    let distance = |game: &BuiltIn| strsim::osa_distance(stem, game.name);
    match all().into_iter().min_by_key(distance) {
        // With its extension it names a file, and a missing file must not pass unnoticed.
        Some(game) if game.name == wanted => Ok(game),
        Some(game) if distance(&game) <= 2 => Err(anyhow!(
            "there is no file or built-in game \"{name}\"; did you mean `{}`?",
            game.name
        )),
        _ => Err(anyhow!(
            "there is no file or built-in game \"{name}\"; `gunbai games` lists the built-in ones"
        )),
    }
}
