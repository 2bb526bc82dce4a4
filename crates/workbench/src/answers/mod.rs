//! From the page's question to `gunbai-ask`'s, and from its answer to the page's.

mod distribution;
mod figure;
mod formula;
mod play;
mod table;
mod winner;

use gunbai_ask::{Accuracy, Budget, Chance, Error, Game, Mean, Measure, Prime, Sweep};

use crate::protocol::{self, Answer, Failure, Field, Quantity, Question, Scoring, Setting, View};
use crate::sheet::{Sheet, items};

/// How many places a decimal has.
pub const PLACES: u32 = 9;
/// The one that most contests ask for. The command takes any.
const CONTEST_PRIME: u64 = 998_244_353;

/// One question about one sheet.
pub struct Asking<'a> {
    pub sheet: &'a Sheet<'a>,
    pub question: &'a Question,
    /// Whether figures are to be fractions.
    pub is_exact: bool,
    pub budget: &'a Budget,
}

pub struct Found {
    pub answer: Answer,
    pub scoring: Scoring,
    pub notes: Vec<String>,
    /// Whether a limit left its figures less close than was asked.
    pub is_cut_short: bool,
}

impl Found {
    fn new(answer: Answer, notes: Vec<String>) -> Self {
        Self { answer, scoring: Scoring::default(), notes, is_cut_short: false }
    }
}

type Answered = Result<Found, Box<Failure>>;

/// The last game, after all that it was made from.
#[derive(Default)]
pub struct Loaded(Option<(Ingredients, Game)>);

type Ingredients = (String, Vec<Setting>, Vec<Sweep>);

impl Asking<'_> {
    pub fn answer(&self, loaded: &mut Loaded) -> Answered {
        let sweeps = sweeps(self.question)?;
        if let Some(dice) = &self.sheet.dice {
            return distribution::of_dice(self, dice, &sweeps);
        }
        let ingredients =
            (self.sheet.program.rules.clone(), self.sheet.settings(&sweeps), sweeps.clone());
        // The old game's memory must not count against the new one.
        loaded.0.take_if(|(known, _)| *known != ingredients);
        let (_, game) = match &mut loaded.0 {
            Some(known) => known,
            none => none.insert((ingredients, self.told(self.sheet.game(&sweeps, self.budget))?)),
        };
        let found = match self.question.view {
            View::Winner => winner::solve(self, game),
            View::Odds | View::Expect => figure::evaluate(self, game),
            View::Distribution => distribution::of_game(self, game, &sweeps),
            View::Table | View::Sweep | View::Decisions => table::tabulate(self, game),
            View::Formula if self.question.formula.trim().is_empty() => formula::guess(self, game),
            View::Formula => formula::check(self, game),
            View::Play => play::play(self, game),
        };
        Ok(Found { scoring: self.scoring(game), ..found? })
    }

    fn scoring(&self, game: &Game) -> Scoring {
        let is_of_scores = match self.question.view {
            View::Distribution => !game.outline().has_outcomes,
            _ => measure(self.question) == Some(Measure::Expectation),
        };
        Scoring {
            is_difference: is_of_scores && game.outline().has_opponent,
            per: per(self.question).map(Into::into),
        }
    }

    fn ask<Q: gunbai_ask::Question>(
        &self,
        game: &Game,
        question: &Q,
    ) -> Result<Q::Answer, Box<Failure>> {
        let input = self.told(self.sheet.input(game, question, self.budget))?;
        self.told(game.ask(question, input, self.budget))
    }

    fn told<T>(&self, result: Result<T, Error>) -> Result<T, Box<Failure>> {
        result.map_err(|error| Failure::of(&error, self.budget))
    }

    /// `None` for the game's start.
    fn position(&self) -> Option<String> {
        Some(self.question.position.clone()).filter(|text| !text.trim().is_empty())
    }

    fn chance(&self, measure: Measure) -> Chance {
        Chance {
            measure,
            minimise: self.question.minimise,
            accuracy: match modulus(self.question) {
                Some(prime) => Accuracy::Modulo(prime),
                None if self.is_exact => Accuracy::Exact,
                None => Accuracy::Digits(PLACES),
            },
            mean: per(self.question).map_or(Mean::Total, |state| Mean::Per(state.into())),
        }
    }

    /// `stopped` is why its figures are undefined, or less close than was asked.
    fn found(&self, answer: Answer, stopped: Option<&Error>) -> Found {
        let failure = stopped.map(|error| Failure::of(error, self.budget));
        let is_cut_short = failure.as_ref().is_some_and(|failure| failure.limit.is_some());
        let notes = failure.into_iter().flat_map(|own| [own.message].into_iter().chain(own.hints));
        Found { is_cut_short, ..Found::new(answer, notes.collect()) }
    }
}

/// `None` for a question of who wins.
pub fn measure(question: &Question) -> Option<Measure> {
    match (question.view, question.of) {
        (View::Winner | View::Formula | View::Distribution, _) => None,
        (View::Odds, _) => Some(Measure::Odds),
        (View::Expect, _) | (_, Quantity::Expect) => Some(Measure::Expectation),
        (_, Quantity::Odds) | (View::Decisions, _) => Some(Measure::Odds),
        (_, Quantity::Grundy | Quantity::Winner) => None,
    }
}

/// Whether the answer can be had in fractions and in decimals.
pub fn has_figures(question: &Question) -> bool {
    match question.view {
        View::Distribution => true,
        View::Play | View::Decisions => false,
        _ => measure(question).is_some(),
    }
}

pub fn modulus(question: &Question) -> Option<Prime> {
    let is_residue = question.accuracy == protocol::Accuracy::Residue
        && matches!(question.view, View::Odds | View::Expect);
    Prime::new(CONTEST_PRIME).ok().filter(|_| is_residue)
}

pub fn per(question: &Question) -> Option<&str> {
    let is_mean = measure(question) == Some(Measure::Expectation) && question.view != View::Play;
    Some(question.per.trim()).filter(|state| is_mean && !state.is_empty())
}

/// As they were typed.
pub fn swept(question: &Question) -> Vec<&str> {
    let sweeps =
        matches!(question.view, View::Distribution | View::Table | View::Sweep | View::Decisions);
    items(if sweeps { &question.sweep } else { "" })
}

fn sweeps(question: &Question) -> Result<Vec<Sweep>, Box<Failure>> {
    let refuse = |error: Error| Failure::in_field(Field::Sweep, &question.sweep, error.to_string());
    swept(question).into_iter().map(|text| Sweep::parse(text).map_err(refuse)).collect()
}
