//! The built-in games: every file of `games/`.

use include_dir::{Dir, include_dir};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

/// A game that comes with gunbai.
pub struct BuiltIn {
    /// As in `nim`.
    pub name: &'static str,
    /// Its rules.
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

/// The game of this name, in any letter case. With its extension a name is a file's, and a missing file must not pass unnoticed.
pub fn find(name: &str) -> Option<BuiltIn> {
    all().into_iter().find(|game| game.name.eq_ignore_ascii_case(name))
}

/// What to try in place of `name`: the nearest of `files` and the built-in games.
pub fn suggestion(name: &str, files: impl IntoIterator<Item = String>) -> String {
    let stem = |name: &str| name.to_lowercase().trim_end_matches(".game").to_owned();
    let distance = |known: &String| strsim::osa_distance(&stem(name), &stem(known));
    let known = files.into_iter().chain(all().into_iter().map(|game| game.name.into()));
    match known.min_by_key(distance).filter(|nearest| distance(nearest) <= 2) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "`gunbai games` lists the built-in ones".into(),
    }
}
