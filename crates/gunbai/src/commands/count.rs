//! `gunbai count`.

use std::io::{self, Write};

use anyhow::{Context, Result};
use gunbai_ask::{Count, Counts, UBig};
use serde_json::json;

use super::formulas;
use crate::output::{self, Level, Out, printable};
use crate::solving::{Failure, GameArgs};
use crate::typed::whole_number;

/// How many positions of some ranges are won, lost and drawn
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai count wythoff 'heaps(0..=10 ** 15, 0..=10 ** 15)'
  gunbai count kayles 'row(1..=1000) + row(1..=1000) + row(1..=1000)' --mod 998244353 -q
  gunbai count nim 'heap(n) + heap(2 * n) + heap(3 * n)' --over 'n=1..=2 ** 30' --losing -q")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// A position or a sum with ranges in it, such as 'heap(1..=10 ** 9) + heap(1..=10 ** 9)'
    positions: String,
    /// Name a range, so that the positions can compute with it, as in --over 'n=1..=100'
    #[arg(long, value_name = "NAME=RANGE")]
    over: Vec<String>,
    /// With -q, print the losses in place of the wins
    #[arg(long)]
    losing: bool,
    /// The counts modulo this number
    #[arg(long = "mod", value_name = "M", value_parser = modulus)]
    modulus: Option<u64>,
    /// If no formula is proved, count by one that is guessed on small positions
    #[arg(long)]
    guess: bool,
    /// Print the result as JSON, a line for each case
    #[arg(long)]
    json: bool,
}

fn modulus(text: &str) -> Result<u64> {
    whole_number(text)
        .filter(|&number| number > 0)
        .context("give a number from 1 to 2^64 - 1, such as 998244353")
}

pub fn run(args: Args) -> Result<()> {
    let mut question = Count::new(&args.positions);
    (question.over, question.play, question.may_guess) =
        (args.over.clone(), args.game.play(), args.guess);
    let answers = args.game.ask(&question, Some(&args.positions));
    let each = answers.map_err(|error| Failure::offering_guess(error, args.guess))?.each;
    let is_brief = !args.json && (args.game.quiet || args.game.cases);
    let mut said = Vec::new();
    for guessed in each.iter().flat_map(|counts| &counts.guessed).filter(|_| is_brief) {
        if !said.contains(&guessed) {
            output::report(
                Level::Warning,
                format_args!("guessed, not proved: {}", formulas::guessed(guessed)),
            );
            said.push(guessed);
        }
    }
    output::print(|out| {
        each.iter().try_for_each(|counts| match (args.json, is_brief) {
            (true, _) => writeln!(out, "{}", args.as_json(counts)),
            (_, true) => writeln!(
                out,
                "{}",
                args.reduced(if args.losing { &counts.losses } else { &counts.wins })
            ),
            _ => args.describe(out, counts),
        })
    })
}

impl Args {
    fn reduced(&self, count: &UBig) -> String {
        self.modulus.map_or_else(|| count.to_string(), |modulus| (count % modulus).to_string())
    }

    fn as_json(&self, counts: &Counts) -> serde_json::Value {
        json!({
            "positions": counts.pattern,
            "total": self.reduced(&counts.total()),
            "wins": self.reduced(&counts.wins),
            "losses": self.reduced(&counts.losses),
            "draws": self.reduced(&counts.draws),
            "mod": self.modulus.map(|modulus| modulus.to_string()),
            "proved": counts.guessed.is_empty(),
            "formulas": formulas::proved_json(&counts.proved),
            "guessed": formulas::guessed_json(&counts.guessed),
        })
    }

    fn describe(&self, out: &mut Out, counts: &Counts) -> io::Result<()> {
        writeln!(out, "Positions      {}", printable(&counts.pattern))?;
        let modulo = self.modulus.map(|modulus| format!(" (mod {modulus})")).unwrap_or_default();
        let doubt = if counts.guessed.is_empty() { "" } else { ", not proved" };
        writeln!(out, "In all         {}{modulo}", self.reduced(&counts.total()))?;
        writeln!(out, "First wins     {}{modulo}{doubt}", self.reduced(&counts.wins))?;
        writeln!(out, "Second wins    {}{modulo}{doubt}", self.reduced(&counts.losses))?;
        writeln!(out, "Draws          {}{modulo}{doubt}", self.reduced(&counts.draws))?;
        counts
            .proved
            .iter()
            .try_for_each(|proved| writeln!(out, "Proved         {}", formulas::proved(proved)))?;
        counts
            .guessed
            .iter()
            .try_for_each(|guessed| writeln!(out, "Guess          {}", formulas::guessed(guessed)))
    }
}
