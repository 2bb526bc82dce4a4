//! Who wins a sum of heaps.

use std::io::Write;

use anyhow::Result;
use gunbai_impartial::{HeapMove, Heaps};
use serde_json::json;

use crate::output::{self, Decimal};

/// Every heap's value must be known.
pub fn print(heaps: &Heaps, sizes: &[u64], is_quiet: bool, is_json: bool) -> Result<()> {
    let values: Vec<u32> =
        sizes.iter().map(|&size| heaps.value(size).expect("it is known")).collect();
    let total = values.iter().fold(0, |total, value| total ^ value);
    let winner = if total == 0 { "second" } else { "first" };
    // A heap has an option of every value below its own.
    let lowered =
        (0..sizes.len()).filter(|&at| values[at] ^ total < values[at]).min_by_key(|&at| sizes[at]);
    let winning =
        lowered.and_then(|at| Some((at, heaps.moves_to(sizes[at], values[at] ^ total).next()?)));
    let left = |found: &HeapMove| Vec::from_iter(found.left.into_iter().filter(|&heap| heap > 0));
    if is_json {
        let decimals = |numbers: &[u64]| Vec::from_iter(numbers.iter().copied().map(Decimal));
        let winning = winning.map(|(at, found)| json!({
            "part": at + 1, "from": Decimal(sizes[at]), "take": Decimal(found.taken), "to": decimals(&left(&found)),
        }));
        return output::print_json(&json!({
            "game": heaps.rule().to_string(), "position": decimals(sizes), "winner": winner,
            "grundy": total, "part_values": values, "move": winning,
        }));
    }
    output::print(|out| {
        if is_quiet {
            return writeln!(out, "{winner}");
        }
        writeln!(out, "Position      {}", joined(sizes, ", "))?;
        writeln!(
            out,
            "Winner        {winner} (the player to move {})",
            if total == 0 { "loses" } else { "wins" }
        )?;
        let parts = if values.len() > 1 {
            format!(" = {}", joined(&values, " xor "))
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
