//! `gunbai games`.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use crate::output;
use crate::solving::library::{self, BuiltIn};
use crate::table::{Column, Table};

/// List the built-in games, or print the rules of one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai games
  gunbai games wythoff > mine.game")]
pub struct Args {
    /// The game whose rules to print
    name: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let json = |game: &BuiltIn| json!({ "name": game.name, "summary": game.summary(), "rules": game.text });
    let games = library::all();
    match (args.name.as_deref().map(library::find).transpose()?, args.json) {
        (Some(game), true) => output::print_json(&json(&game)),
        (Some(game), false) => output::print(|out| out.write_all(game.text.as_bytes())),
        (None, true) => output::print_json(&games.iter().map(json).collect::<Vec<_>>()),
        (None, false) => output::print(|out| {
            let columns = vec![
                Column::text("name", games.iter().map(|game| game.name)),
                Column::text("rules", []),
            ];
            let mut table = Table::start(out, columns)?;
            games.iter().try_for_each(|game| {
                table.text(game.name).and_then(|()| table.text(game.summary()))
            })
        }),
    }
}
