//! `gunbai games`.

use std::io::Write;

use anyhow::{Context, Result};
use gunbai_ask::library::{self, BuiltIn};
use serde_json::json;

use crate::output::{self, Column, Table};

/// List the built-in games, or print the rules of one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai games
  gunbai games wythoff > mine.game")]
pub struct Args {
    /// The game whose rules to print
    name: Option<String>,
    /// List only the names
    #[arg(short, long)]
    quiet: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let json = |game: &BuiltIn| json!({ "name": game.name, "summary": game.summary(), "rules": game.text });
    let games = library::all();
    let find = |name: &str| {
        let missing =
            || format!("there is no built-in game \"{name}\"; {}", library::suggestion(name, []));
        library::find(name).with_context(missing)
    };
    match (args.name.as_deref().map(find).transpose()?, args.json) {
        (Some(game), true) => output::print_json(&json(&game)),
        (Some(game), false) => output::print(|out| out.write_all(game.text.as_bytes())),
        (None, true) => output::print_json(&games.iter().map(json).collect::<Vec<_>>()),
        (None, false) if args.quiet => {
            output::print(|out| games.iter().try_for_each(|game| writeln!(out, "{}", game.name)))
        }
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
