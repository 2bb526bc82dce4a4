//! A guess or a check, for a person and as JSON.

use std::io::{self, Write};

use anyhow::Result;
use gunbai_ask::{Conjecture, Counterexample, Finding, Formula, Language, Proof, Verdict};
use serde_json::json;

use crate::commands::table::summary::write_losing;
use crate::output::{self, Level, Out, counted, printable};

#[derive(Clone, Copy)]
pub struct Style {
    pub is_json: bool,
    pub is_quiet: bool,
    /// If not, the table is from a file, and may be of anything.
    pub is_game: bool,
    pub language: Language,
}

pub fn conjecture(conjecture: &Conjecture, style: Style) -> Result<()> {
    if let Finding::Guessed { caveat: Some(caveat), .. } = &conjecture.finding {
        output::report(Level::Warning, caveat);
    }
    let (formula, is_proved) = match &conjecture.finding {
        _ if style.is_json => return output::print_json(&conjecture_json(conjecture)),
        Finding::Proved(formula) => (formula, true),
        Finding::Guessed { formula, .. } => (formula, false),
        Finding::Nothing { .. } if style.is_quiet => {
            output::report(Level::Note, "no formula was found; without -q it says what was seen");
            return Ok(());
        }
        Finding::Nothing { clues } => {
            return output::print(|out| describe_clues(out, conjecture, clues, style));
        }
    };
    if !style.is_quiet {
        return output::print(|out| describe(out, conjecture, formula, style));
    }
    output::print(|out| writeln!(out, "{}", formula.written(style.language)))?;
    if !is_proved {
        output::report(Level::Warning, "the formula is a guess, not proved");
    }
    if conjecture.has_draws {
        output::report(Level::Note, "the game has draws, so false means a loss or a draw");
    }
    Ok(())
}

fn describe(
    out: &mut Out,
    conjecture: &Conjecture,
    formula: &Formula,
    style: Style,
) -> io::Result<()> {
    if style.is_game {
        writeln!(out, "Positions      {}", printable(&conjecture.pattern))?;
    }
    let label = match (formula.is_condition(), style.is_game) {
        (true, _) => "First wins if",
        (false, true) => "Grundy value",
        (false, false) => "Value",
    };
    writeln!(out, "{label:15}{formula}")?;
    if conjecture.has_draws {
        writeln!(out, "{:15}Otherwise it is a loss or a draw", "")?;
    }
    writeln!(
        out,
        "Agrees with    {}",
        extent(conjecture.agreeing, formula.names(), &conjecture.reach, style)
    )?;
    match &conjecture.proof {
        Ok(proof) => writeln!(out, "Proved         yes, {}", scope(proof))?,
        Err(reason) => writeln!(
            out,
            "Proved         no: it is a guess, not proved, since {}",
            printable(reason)
        )?,
    }
    if style.language != Language::Game {
        writeln!(out, "\n{}", formula.written(style.language))?;
    }
    Ok(())
}

/// As in `for all n >= 0, k >= 1`.
fn scope(proof: &Proof) -> String {
    let method = if proof.is_by_period() { ", by the game's period" } else { "" };
    format!("for all {}{method}", printable(&proof.domain.join(", ")))
}

fn extent(count: u64, names: &[String], reach: &[i64], style: Style) -> String {
    let ends: Vec<String> =
        names.iter().zip(reach).map(|(name, last)| format!("{name} = {last}")).collect();
    format!(
        "{}, up to {}",
        counted(count, if style.is_game { "position" } else { "row" }),
        ends.join(", ")
    )
}

fn describe_clues(
    out: &mut Out,
    Conjecture { rows, pattern, .. }: &Conjecture,
    clues: &[String],
    style: Style,
) -> io::Result<()> {
    let what = if rows.is_condition() {
        "winners"
    } else if style.is_game {
        "Grundy values"
    } else {
        "values"
    };
    let of = if style.is_game { format!(" of {}", printable(pattern)) } else { String::new() };
    writeln!(out, "No formula was found for the {what}{of}.\n")?;
    let names: Vec<&str> = rows.names().iter().map(String::as_str).collect();
    write_losing(out, &names, losing(rows), rows.rows().len(), "--json lists all")?;
    clues.iter().try_for_each(|clue| writeln!(out, "{clue}"))?;
    let winner = if rows.is_condition() {
        ""
    } else {
        ", and --winner asks only who wins, which is often simpler"
    };
    writeln!(out, "A larger table can show a longer pattern{winner}.")
}

fn losing(rows: &gunbai_ask::Rows) -> impl Iterator<Item = Vec<i64>> + Clone {
    rows.rows().filter(|&(_, value)| value == 0).map(|(arguments, _)| arguments.to_vec())
}

fn strings(numbers: &[i64]) -> Vec<String> {
    numbers.iter().map(i64::to_string).collect()
}

fn conjecture_json(
    Conjecture { finding, rows, agreeing, reach, has_draws, proof, .. }: &Conjecture,
) -> serde_json::Value {
    let (formula, caveat) = match finding {
        Finding::Proved(formula) => (Some(formula), None),
        Finding::Guessed { formula, caveat } => (Some(formula), caveat.as_ref()),
        Finding::Nothing { .. } => (None, None),
    };
    let written = |language| formula.map(|formula| formula.written(language));
    let mut json = json!({
        "of": if rows.is_condition() { "winner" } else { "grundy" },
        "arguments": rows.names(),
        "formula": written(Language::Game),
        "python": written(Language::Python),
        "cpp": written(Language::Cpp),
        "positions": agreeing,
        "reach": strings(reach),
        "proved": matches!(finding, Finding::Proved(_)),
        "domain": proof.as_ref().ok().map(|proof| &proof.domain),
        "unproved_because": proof.as_ref().err(),
        "caveat": caveat,
        "has_draws": has_draws,
    });
    if let Finding::Nothing { clues } = finding {
        json["clues"] = json!(clues);
        json["losing"] = losing(rows).map(|arguments| strings(&arguments)).collect();
    }
    json
}

pub fn verdict(verdict: &Verdict, style: Style) -> Result<()> {
    let Verdict { counterexample, tested, names, reach, is_condition, caveat, proof } = verdict;
    caveat.iter().for_each(|caveat| output::report(Level::Warning, caveat));
    let word =
        |value: i64| if *is_condition { (value != 0).to_string() } else { value.to_string() };
    if style.is_json {
        let failure = counterexample.as_ref().map(|Counterexample { position, arguments, value, claimed, .. }| {
            let (formula, fault) = (claimed.as_ref().ok().map(|&value| word(value)), claimed.as_ref().err());
            json!({ "position": position, "arguments": strings(arguments), "value": word(*value), "formula": formula, "fault": fault })
        });
        return output::print_json(&json!({
            "holds": failure.is_none(),
            "of": if *is_condition { "winner" } else { "grundy" },
            "arguments": names,
            "positions": tested,
            "reach": strings(reach),
            "proved": proof.is_ok(),
            "domain": proof.as_ref().ok().map(|proof| &proof.domain),
            "unproved_because": proof.as_ref().err(),
            "caveat": caveat,
            "counterexample": failure,
        }));
    }
    if let (true, None, Err(_)) = (style.is_quiet, counterexample, proof) {
        output::report(Level::Warning, "the formula is only tested, not proved");
    }
    output::print(|out| match (counterexample, proof) {
        (None, _) if style.is_quiet => Ok(()),
        (None, Ok(proof)) => writeln!(out, "The formula is proved {}.", scope(proof)),
        (None, Err(reason)) => writeln!(
            out,
            "The formula agrees with {}. It is not proved, since {}.",
            extent(*tested, names, reach, style),
            printable(reason)
        ),
        (Some(Counterexample { position, value, claimed, .. }), _) => {
            let truth = match (*is_condition, *value) {
                (true, 0) => "the player to move does not win".into(),
                (true, _) => "the player to move wins".into(),
                (false, _) if style.is_game => format!("the Grundy value is {value}"),
                (false, _) => format!("the value is {value}"),
            };
            let claim = claimed
                .as_ref()
                .map_or_else(|fault| format!("no value ({fault})"), |&value| word(value));
            writeln!(
                out,
                "The formula fails at {position}: {truth}, and the formula gives {claim}."
            )
        }
    })
}
