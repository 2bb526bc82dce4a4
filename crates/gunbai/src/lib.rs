//! The `gunbai` command. It is a library only so that the Python package can carry it too, and has no
//! stable interface: see `gunbai-ask` for one.

#[cfg(feature = "solve")]
mod chance;
mod commands;
mod hands;
mod input;
mod output;
mod rows;
#[cfg(feature = "solve")]
mod solving;
mod throws;
mod tips;
mod typed;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::output::Level;

/// Says who wins, exactly, and shows why.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  gunbai serve --open                   Hold a draw
  gunbai workbench                      Write dice or games in a browser
  gunbai solve nim 'heap(3) + heap(5)'  Solve a game without chance
  gunbai dice 4d6kh3                    See the chance of each total of some dice
  gunbai odds craps                     Get the exact odds of a game of chance
  gunbai help solve                     See a command's flags, and more examples

Exit status: 0 done, 1 a check failed or no formula was found, 2 bad input, 3 a limit was reached.";

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "serve")]
    Serve(commands::serve::Args),
    #[cfg(feature = "serve")]
    Backup(commands::backup::Args),
    #[cfg(all(feature = "serve", feature = "solve"))]
    Workbench(commands::workbench::Args),
    Verify(commands::verify::Args),
    Rank(commands::rank::Args),
    TieOdds(commands::tie_odds::Args),
    #[cfg(feature = "solve")]
    Solve(commands::solve::Args),
    #[cfg(feature = "solve")]
    Table(commands::table::Args),
    #[cfg(feature = "solve")]
    Guess(commands::guess::Args),
    #[cfg(feature = "solve")]
    Count(commands::count::Args),
    #[cfg(feature = "solve")]
    Heaps(commands::heaps::Args),
    #[cfg(feature = "solve")]
    /// The probability that the player to move wins a game of chance
    #[command(after_help = commands::odds::ODDS_EXAMPLES)]
    Odds(commands::odds::Args),
    #[cfg(feature = "solve")]
    /// The expected score of the player to move, less the opponent's, with or without chance
    #[command(after_help = commands::odds::EXPECT_EXAMPLES)]
    Expect(commands::odds::ExpectArgs),
    #[cfg(feature = "solve")]
    Dist(commands::dist::Args),
    #[cfg(feature = "solve")]
    Dice(commands::dist::DiceArgs),
    #[cfg(feature = "solve")]
    ManaDeal(commands::mana_deal::Args),
    #[cfg(feature = "solve")]
    Games(commands::games::Args),
    Completions(commands::completions::Args),
}

/// Runs a command line, which starts with the program's name, and gives the exit status.
///
/// `launcher` is the command that starts this program again, unless that is the process's own file.
pub fn main(args: Vec<OsString>, launcher: Option<Vec<OsString>>) -> u8 {
    #[cfg(feature = "serve")]
    if args.len() == 1 && commands::serve::desktop::has_own_window() {
        let status = run(Cli::parse_from(["gunbai", "serve", "--open"]), launcher);
        if status != 0 {
            commands::serve::desktop::hold_window();
        }
        return status;
    }
    let command = args.get(1).cloned().unwrap_or_default();
    run(
        Cli::try_parse_from(args).unwrap_or_else(|error| tips::with_tip(error, &command).exit()),
        launcher,
    )
}

#[cfg_attr(not(all(feature = "serve", feature = "solve")), expect(unused_variables))]
fn run(cli: Cli, launcher: Option<Vec<OsString>>) -> u8 {
    let result = match cli.command {
        #[cfg(feature = "serve")]
        Command::Serve(args) => commands::serve::run(args),
        #[cfg(feature = "serve")]
        Command::Backup(args) => commands::backup::run(args),
        #[cfg(all(feature = "serve", feature = "solve"))]
        Command::Workbench(args) => commands::workbench::run(args, launcher),
        Command::Verify(args) => commands::verify::run(args),
        Command::Rank(args) => commands::rank::run(args),
        Command::TieOdds(args) => commands::tie_odds::run(args),
        #[cfg(feature = "solve")]
        Command::Solve(args) => commands::solve::run(args),
        #[cfg(feature = "solve")]
        Command::Table(args) => commands::table::run(args),
        #[cfg(feature = "solve")]
        Command::Guess(args) => commands::guess::run(args),
        #[cfg(feature = "solve")]
        Command::Count(args) => commands::count::run(args),
        #[cfg(feature = "solve")]
        Command::Heaps(args) => commands::heaps::run(args),
        #[cfg(feature = "solve")]
        Command::Odds(args) => commands::odds::odds(args),
        #[cfg(feature = "solve")]
        Command::Expect(args) => commands::odds::expect(args),
        #[cfg(feature = "solve")]
        Command::Dist(args) => commands::dist::dist(args),
        #[cfg(feature = "solve")]
        Command::Dice(args) => commands::dist::dice(args),
        #[cfg(feature = "solve")]
        Command::ManaDeal(args) => commands::mana_deal::run(args),
        #[cfg(feature = "solve")]
        Command::Games(args) => commands::games::run(args),
        Command::Completions(args) => commands::completions::run(args, Cli::command()),
    };
    result.map_or_else(|error| report(&error), |()| 0)
}

/// Says what went wrong, and gives the exit status.
fn report(error: &anyhow::Error) -> u8 {
    #[cfg(feature = "solve")]
    if let Some(failure) = error.downcast_ref::<solving::Failure>() {
        return failure.report();
    }
    #[cfg(feature = "solve")]
    if error.is::<commands::guess::Unsuccessful>() {
        return 1;
    }
    output::report(Level::Error, format_args!("{error:#}"));
    #[cfg(feature = "solve")]
    if error.is::<commands::heaps::Interrupted>() {
        // What a shell reports for a program that Ctrl-C ended.
        return 130;
    }
    if error.is::<commands::verify::Failed>() { 1 } else { 2 }
}
