//! A formula that is found, or the user's own, and how sure it is.

use gunbai_ask::{Check, Counterexample, Game, Guess, Language, Proof};

use super::{Answered, Asking, Found};
use crate::protocol::{Answer, Failure, Field, Finding, Formula, Quantity, Status};

pub fn guess(asking: &Asking, game: &Game) -> Answered {
    let winner = asking.question.of == Quantity::Winner;
    let question = Guess { positions: positions(asking)?, play: asking.sheet.play(), winner };
    let found = asking.ask(game, &question)?;
    let mut finding = judged(found.pattern, found.agreeing, found.proof);
    let mut notes = Vec::new();
    let formula = match found.finding {
        gunbai_ask::Finding::Proved(formula) => Some(formula),
        gunbai_ask::Finding::Guessed { formula, caveat } => {
            notes.extend(caveat);
            Some(formula)
        }
        gunbai_ask::Finding::Nothing { clues } => {
            (finding.status, finding.reasons) = (Status::NotFound, clues);
            if !found.rows.is_condition() {
                notes.push(
                    "who wins often has a simpler formula: choose Winner as the quantity".into(),
                );
            }
            None
        }
    };
    if found.has_draws && formula.is_some() {
        notes.push("the game has draws, so false means a loss or a draw".into());
    }
    finding.formula = formula.map(|formula| Formula {
        is_condition: formula.is_condition(),
        game: formula.written(Language::Game),
        python: Some(formula.written(Language::Python)),
        cpp: Some(formula.written(Language::Cpp)),
    });
    Ok(Found::new(Answer::Formula(finding), notes))
}

pub fn check(asking: &Asking, game: &Game) -> Answered {
    let (positions, formula) = (positions(asking)?, asking.question.formula.clone());
    let question = Check { positions, formula, play: asking.sheet.play() };
    let verdict = asking.ask(game, &question)?;
    let mut finding = judged(question.positions, verdict.tested, verdict.proof);
    let is_condition = verdict.is_condition;
    if let Some(Counterexample { position, value, claimed, .. }) = verdict.counterexample {
        let written = |value: i64| match is_condition {
            true => (value != 0).to_string(),
            false => value.to_string(),
        };
        let claim = claimed.map_or_else(
            |fault| format!("fails: {fault}"),
            |claimed| format!("gives {}", written(claimed)),
        );
        let reason = format!("at {position} it should give {}, but {claim}", written(value));
        (finding.status, finding.reasons) = (Status::Refuted, vec![reason]);
        let meaning = "a condition must be true just where the player to move wins";
        finding.reasons.extend(is_condition.then(|| meaning.into()));
    }
    finding.formula =
        Some(Formula { is_condition, game: question.formula, python: None, cpp: None });
    Ok(Found::new(Answer::Formula(finding), Vec::from_iter(verdict.caveat)))
}

fn positions(asking: &Asking) -> Result<String, Box<Failure>> {
    let message = "give a position with ranges in it, such as `heap(0..=60)`";
    asking.position().ok_or_else(|| Failure::in_field(Field::Position, "", message))
}

fn judged(pattern: String, tested: u64, proof: Result<Proof, String>) -> Finding {
    let (status, domain, reasons) = match proof {
        Ok(Proof { domain, steps, .. }) => (Status::Proved, domain, steps),
        Err(reason) => (Status::Guessed, Vec::new(), vec![reason]),
    };
    Finding { pattern, status, formula: None, tested, domain, reasons }
}
