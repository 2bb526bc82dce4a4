//! Who wins a sum of heaps.

use std::io::Write;

use anyhow::Result;
use gunbai_ask::heaps::{HeapMove, Sum};
use serde_json::json;

use super::Args;
use crate::output::{self, Decimal, Format};

pub fn print(args: &Args, sizes: &[u64], sum: &Sum) -> Result<()> {
    let Sum { winner, grundy: total, part_values: ref values, winning_move: winning } = *sum;
    let left = |found: &HeapMove| Vec::from_iter(found.left.into_iter().filter(|&heap| heap > 0));
    if let Format::Json = args.format.get() {
        let decimals = |numbers: &[u64]| Vec::from_iter(numbers.iter().copied().map(Decimal));
        let winning = winning.map(|(at, found)| json!({
            "part": at + 1, "from": Decimal(sizes[at]), "take": Decimal(found.taken), "to": decimals(&left(&found)),
        }));
        return output::print_json(&json!({
            "game": args.rule.to_string(), "position": decimals(sizes), "winner": winner.word(),
            "grundy": total, "part_values": values, "move": winning,
        }));
    }
    let winner = args.say.word(winner);
    output::print(|out| {
        if args.quiet {
            return writeln!(out, "{winner}");
        }
        writeln!(out, "Position      {}", joined(sizes, ", "))?;
        writeln!(
            out,
            "Winner        {winner} (the player to move {})",
            if total == 0 { "loses" } else { "wins" }
        )?;
        let parts = if values.len() > 1 {
            format!(" = {}", joined(values, " xor "))
        } else {
            String::new()
        };
        writeln!(out, "Grundy value  {total}{parts}")?;
        winning.iter().try_for_each(|(at, found)| {
            let left = Some(joined(&left(found), " + ")).filter(|text| !text.is_empty());
            writeln!(
                out,
                "Winning move  {} -> {} (take {})",
                sizes[*at],
                left.as_deref().unwrap_or("nothing"),
                found.taken
            )
        })
    })
}

fn joined(numbers: &[impl ToString], separator: &str) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}
