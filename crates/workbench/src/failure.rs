//! Why a request has no answer, and where the user should look.

use gunbai_ask::{Advice, Budget, Error, RulesError};

use crate::protocol::{Failure, Field, Limit, Place};

/// What messages call the editor's text, and the field for the input.
pub const RULES: &str = "rules";
pub const INPUT: &str = "input";

impl Failure {
    pub fn plain(message: impl Into<String>) -> Box<Self> {
        Box::new(Self {
            message: message.into(),
            hints: Vec::new(),
            place: None,
            play: Vec::new(),
            is_too_large: false,
            is_unguarded: false,
            limit: None,
            recipe: None,
        })
    }

    /// For an answer that the page could not show, though the command can give it.
    pub(crate) fn too_large(message: String) -> Box<Self> {
        Box::new(Self { is_too_large: true, ..*Self::plain(message) })
    }

    /// For a fault of the whole of `text`, which the user typed into `field`.
    pub(crate) fn in_field(field: Field, text: &str, message: impl Into<String>) -> Box<Self> {
        let place = Place { field, line: 1, from: 0, to: text.chars().count(), param: None };
        Box::new(Self { place: Some(place), ..*Self::plain(message) })
    }

    pub(crate) fn of(error: &Error, budget: &Budget) -> Box<Self> {
        let (fault, limits) = (error.fault(), budget.limits());
        let (limit, message) = match (error.limit(), limits.time, limits.memory) {
            (Some(gunbai_ask::Limit::Time), Some(time), _) => {
                (Some(Limit::Time), format!("there was no answer within {time:?}"))
            }
            (Some(gunbai_ask::Limit::Memory), _, Some(bytes)) => {
                (Some(Limit::Memory), format!("this needs over {} MiB of memory", bytes >> 20))
            }
            _ => (None, fault.map_or_else(|| error.to_string(), |fault| fault.message().into())),
        };
        let hint = fault.and_then(RulesError::hint).map(str::to_owned);
        let hints = hint.into_iter().chain(error.advice().map(advice));
        Box::new(Self {
            message,
            hints: hints.chain(error.notes().iter().cloned()).collect(),
            place: fault.map(place),
            play: error.play().to_vec(),
            is_too_large: error.is_out_of_reach(),
            is_unguarded: error.missing_guard().is_some(),
            limit,
            recipe: None,
        })
    }
}

fn place(fault: &RulesError) -> Place {
    let field = match fault.source_name() {
        RULES | "DICE" => Field::Rules,
        INPUT => Field::Input,
        "POSITION" => Field::Position,
        "FORMULA" => Field::Formula,
        _ => Field::Settings,
    };
    let columns = fault.columns();
    let setting = fault.excerpt().split_once('=').filter(|_| field == Field::Settings);
    let param = setting.map(|(param, _)| param.into());
    Place { field, line: fault.line(), from: columns.start - 1, to: columns.end - 1, param }
}

/// The library's advice names ways that the page may not have.
fn advice(advice: Advice) -> String {
    match advice {
        Advice::TryBounds => "if the game's positions never run out, ask for decimals".into(),
        Advice::TryDigits => "an exact fraction is the slowest answer; ask for decimals".into(),
        Advice::TryCut | Advice::TryCutOrBounds | Advice::NoUpperBound => {
            "if the game's positions never run out, cap them in the rules, or give the command \
             --cut 1e-12 for an estimate"
                .into()
        }
        _ => advice.to_string(),
    }
}
