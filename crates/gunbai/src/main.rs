//! The `gunbai` command.

mod commands;
mod input;
mod output;
mod table;
mod throws;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Says who wins, exactly, and shows why.
#[derive(Parser)]
#[command(version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "Exit status: 0 done, 1 a verification failed, 2 bad input.";

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "serve")]
    Serve(commands::serve::Args),
    Verify(commands::verify::Args),
    Rank(commands::rank::Args),
    TieOdds(commands::tie_odds::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        #[cfg(feature = "serve")]
        Command::Serve(args) => commands::serve::run(args),
        Command::Verify(args) => commands::verify::run(args),
        Command::Rank(args) => commands::rank::run(args),
        Command::TieOdds(args) => commands::tie_odds::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::report("error", format_args!("{error:#}"));
            ExitCode::from(if error.is::<commands::verify::Failed>() { 1 } else { 2 })
        }
    }
}
