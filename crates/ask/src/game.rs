//! A game that threads can share, and what it remembers between questions.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use gunbai_game::{Budget, Limit, Play};
use gunbai_impartial::Solver;
use gunbai_rules::{Input, Instance, Outline, Query, Rules};

use crate::chance::Measure;
use crate::error::Error;
use crate::far::Guesses;
use crate::play::Appraisals;
use crate::question::{Case, Question};
use crate::share::set_budget;
use crate::slow;
use crate::source::Source;
use crate::sweep::{Sweep, described, settings};
use crate::table::{Table, Tabulate};

/// After a question that holds more positions than this, the memory is given back.
const KEPT_POSITIONS: u64 = 1 << 24;

/// Checked rules, which are compiled when a question first needs them.
///
/// It remembers what it has solved. That makes later answers sooner, and never different. Threads may
/// ask at the same time, and do not wait for one another.
pub struct Game {
    rules: Rules,
    sweeps: Vec<Sweep>,
    /// The idle sessions. A question takes one out, and puts it back when it is answered.
    sessions: Mutex<Vec<Session>>,
}

type Swept<Answer> = Vec<(Vec<String>, Answer)>;

/// A sign that a question is not the one that was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It asks who wins, and the rules speak only of scores.
    ScoresIgnored,
    /// It asks for the score, and the rules have none.
    NoScores,
    /// It asks who wins, and the rules have no way to win.
    NoWin,
    /// It asks who wins or for the score, and the rules speak only of outcomes.
    OutcomesIgnored,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ScoresIgnored => {
                "scores play no part in who wins; `expect` gives the total with best play"
            }
            Self::NoScores => {
                "the rules have no `score`, so every total is 0; `odds` gives the chance to win"
            }
            Self::OutcomesIgnored => {
                "an outcome is no win and no score; `dist` gives the chance of each outcome"
            }
            Self::NoWin => {
                "the rules never say `win`, so the odds are 0; a position with no way on is lost"
            }
        })
    }
}

impl Game {
    /// Checks the names and the types of the rules.
    pub fn new(source: &Source, budget: &Budget) -> Result<Self, Error> {
        Ok(Self {
            rules: source.check(budget)?,
            sweeps: source.sweeps.clone(),
            sessions: Mutex::default(),
        })
    }

    /// Whether `question` reads the game's `input`. This compiles all that it needs.
    pub fn needs_input(&self, question: &impl Question, budget: &Budget) -> Result<bool, Error> {
        Ok(self.query(question, budget)?.needs_input())
    }

    /// Answers `question`, which must read the whole of `input`.
    pub fn ask<Q: Question>(
        &self,
        question: &Q,
        input: Option<Input>,
        budget: &Budget,
    ) -> Result<Q::Answer, Error> {
        self.in_session(question, budget, |session, query| {
            session.answer_whole(question, query, or_empty(input, query)?, budget)
        })
    }

    /// Answers `question` for every choice of the values that its source sweeps, and gives those
    /// values with each answer. The last sweep runs fastest.
    pub fn sweep<Q: Question>(
        &self,
        question: &Q,
        input: Option<Input>,
        budget: &Budget,
    ) -> Result<Swept<Q::Answer>, Error> {
        self.in_session(question, budget, |session, query| {
            let input = or_empty(input, query)?;
            let answer = |indices: Vec<usize>| {
                budget.check()?;
                let input = input.clone().with_dials(indices.iter().map(|&at| at as i64).collect());
                let place = (!indices.is_empty())
                    .then(|| format!("with {}", described(&self.sweeps, &indices)));
                let answer = session.answer_whole(question, query, input, budget);
                let values =
                    self.sweeps.iter().zip(indices).map(|(sweep, at)| sweep.values()[at].clone());
                Ok((values.collect(), answer.map_err(|error| error.with_note(place))?))
            };
            settings(&self.sweeps).map(answer).collect()
        })
    }

    /// One table, whose first ranges are the params that its source sweeps.
    pub fn table(
        &self,
        question: &Tabulate,
        input: Option<Input>,
        budget: &Budget,
    ) -> Result<Table, Error> {
        let tables = self.sweep(question, input, budget)?.into_iter().map(|(_, table)| table);
        Ok(Table::joined(&self.sweeps, tables.collect()))
    }

    /// Answers `question` for each test case of `input`, which starts with their count.
    pub fn ask_each<Q: Question>(
        &self,
        question: &Q,
        mut input: Input,
        budget: &Budget,
    ) -> Result<Vec<Q::Answer>, Error> {
        self.in_session(question, budget, |session, query| {
            let mut answers = Vec::new();
            for case in 1..=input.case_count()? {
                budget.check()?;
                session.read(&mut input)?;
                let answer = session.answer(question, query, budget);
                answers.push(answer.map_err(|error| error.in_case(case))?);
            }
            if query.needs_input() {
                input.finish()?;
            }
            Ok(answers)
        })
    }

    /// Why `question` may not be the one that was meant.
    pub fn doubt(&self, question: &impl Question) -> Option<Doubt> {
        let has_outcomes = self.rules.mentions_outcome();
        match (question.counts_scores(), self.rules.mentions_score()) {
            _ if has_outcomes && question.reads_outcomes() => None,
            (_, false) if has_outcomes && !self.rules.mentions_winner() => {
                Some(Doubt::OutcomesIgnored)
            }
            (false, true) if !self.rules.mentions_winner() => Some(Doubt::ScoresIgnored),
            (false, _) if self.rules.is_hopeless() && question.play() == Play::Normal => {
                Some(Doubt::NoWin)
            }
            (true, false) => Some(Doubt::NoScores),
            _ => None,
        }
    }

    /// What its rules declare, and what they say is played for.
    pub fn outline(&self) -> Outline {
        self.rules.outline()
    }

    /// What the players of this game want large. `None` if its rules have both scores and ways to
    /// win, since the best decisions for one can be the worst for the other.
    pub fn aim(&self) -> Option<Measure> {
        let can_be_won = self.rules.mentions_winner() && !self.rules.is_hopeless();
        match self.rules.mentions_score() {
            false => Some(Measure::Odds),
            true if can_be_won => None,
            true => Some(Measure::Expectation),
        }
    }

    fn query(&self, question: &impl Question, budget: &Budget) -> Result<Query, Error> {
        Ok(match question.counts_steps() {
            true => self.rules.metered_query(question.subject(), budget)?,
            false => self.rules.query(question.subject(), budget)?,
        })
    }

    fn in_session<T>(
        &self,
        question: &impl Question,
        budget: &Budget,
        work: impl FnOnce(&mut Session, &Query) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (query, play) = (self.query(question, budget)?, question.play());
        let suits = |idle: &mut Session| idle.play == play && idle.solver.game().serves(&query);
        let idle = self.idle_sessions().extract_if(.., suits).next();
        let mut session = idle.unwrap_or_else(|| Session::new(&query, play));
        set_budget(&mut session.solver, budget);

        let result = Instance::with_stack(&query, || work(&mut session, &query))?;
        session.guesses = Guesses::default();
        // A question that only ran out of time leaves good values, and may well be asked again.
        let is_interrupted =
            |error: &Error| matches!(error.limit(), Some(Limit::Time | Limit::Cancelled));
        if result.as_ref().err().is_none_or(is_interrupted) && budget.states() <= KEPT_POSITIONS {
            self.idle_sessions().push(session);
        }
        result
    }

    fn idle_sessions(&self) -> MutexGuard<'_, Vec<Session>> {
        self.sessions.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn or_empty(input: Option<Input>, query: &Query) -> Result<Input, Error> {
    match input {
        None if query.needs_input() => Err(Error::new("the game reads input, and none was given")),
        input => Ok(input.unwrap_or_else(|| Input::new("", String::new()))),
    }
}

/// An instance of the rules, with what has been solved of it. It serves one question at a time.
struct Session {
    solver: Solver<Instance>,
    play: Play,
    /// Whether the solver may hold positions from an earlier case or question.
    remembers: bool,
    guesses: Guesses,
    appraisals: Appraisals,
}

impl Session {
    fn new(query: &Query, play: Play) -> Self {
        let budget = Budget::default();
        let solver = Solver::new(Instance::new(query, budget.clone()), play, budget);
        Self {
            solver,
            play,
            remembers: false,
            guesses: Guesses::default(),
            appraisals: Appraisals::default(),
        }
    }

    fn read(&mut self, input: &mut Input) -> Result<(), Error> {
        if self.solver.game().rules_read_input() {
            self.forget();
            self.guesses.forget();
        }
        Ok(self.solver.game_mut().read(input)?)
    }

    fn answer_whole<Q: Question>(
        &mut self,
        question: &Q,
        query: &Query,
        mut input: Input,
        budget: &Budget,
    ) -> Result<Q::Answer, Error> {
        self.read(&mut input)?;
        // Left-over input must be refused before a long search, not after it.
        input.finish()?;
        self.answer(question, query, budget)
    }

    /// What is remembered must not be the reason why a limit on positions or memory is reached.
    fn answer<Q: Question>(
        &mut self,
        question: &Q,
        query: &Query,
        budget: &Budget,
    ) -> Result<Q::Answer, Error> {
        let held_before = budget.states();
        let mut answer = question.answer(self.case(query, budget));
        let is_full = |error: &Error| matches!(error.limit(), Some(Limit::States | Limit::Memory));
        if self.remembers && answer.as_ref().is_err_and(is_full) && budget.check().is_ok() {
            self.forget();
            answer = question.answer(self.case(query, budget));
        }
        // Asking the system takes microseconds, so it waits until many positions have been added.
        if self.remembers
            && budget.states() >> 12 != held_before >> 12
            && budget.is_short_of_memory()
        {
            self.forget();
        } else {
            self.remembers = true;
        }
        answer.map_err(|error| match error.limit() {
            Some(Limit::Time) => {
                slow::with_advice(error, question, self.solver.game_mut(), query, budget)
            }
            _ => error,
        })
    }

    fn case<'a>(&'a mut self, query: &'a Query, budget: &'a Budget) -> Case<'a> {
        let Self { solver, guesses, appraisals, .. } = self;
        Case { solver, query, budget, guesses, appraisals }
    }

    fn forget(&mut self) {
        self.solver.forget();
        self.appraisals = Appraisals::default();
        self.remembers = false;
    }
}
