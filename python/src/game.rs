use std::sync::Arc;

use gunbai_ask::{
    Attempt, Budget, Check, Count, Distribute, Error, Evaluate, Guess, Input, Mean, Measure, Move,
    Period, Question, Solve, SolveOrGuess, Source, Sweep, Tabulate, Winner,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::convert::{
    self, ChanceArg, InputArg, exception, figure, period, play, value_error, warn,
};
use crate::distribution::Distribution;
use crate::guess::{conjecture, proved, verdict};
use crate::interruptible::{Allowance, run};
use crate::table::Table;

/// What every question takes: `misere`, `input` and the limits.
#[derive(FromPyObject)]
pub struct Terms<'py>(bool, Option<InputArg<'py>>, Allowance);

/// `minimize`, `cut`, `digits`, and whether it is of the scores.
#[derive(FromPyObject)]
pub struct DistArg(bool, Option<f64>, Option<u32>, bool);

type Ask<Q, T> = fn(&gunbai_ask::Game, &Q, Option<Input>, &Budget) -> Result<T, Error>;

#[pyclass(frozen, module = "gunbai._native")]
pub struct Game(Arc<gunbai_ask::Game>);

impl Game {
    fn ask<Q>(&self, py: Python<'_>, question: Q, terms: Terms<'_>) -> PyResult<Q::Answer>
    where
        Q: Question<Answer: Send> + Send + Sync + 'static,
    {
        self.ask_by(py, question, terms, gunbai_ask::Game::ask)
    }

    fn ask_by<Q, T: Send + 'static>(
        &self,
        py: Python<'_>,
        question: Q,
        terms: Terms<'_>,
        ask: Ask<Q, T>,
    ) -> PyResult<T>
    where
        Q: Question<Answer: Send> + Send + Sync + 'static,
    {
        let Terms(_, input, allowance) = terms;
        if let Some(doubt) = self.0.doubt(&question) {
            warn(py, doubt)?;
        }
        let (game, input) = (self.0.clone(), convert::input(input)?);
        run(py, allowance, move |budget| ask(&game, &question, input(), budget))
    }
}

#[pymethods]
impl Game {
    /// Without a `name`, the text is only dice.
    #[new]
    fn new(
        py: Python<'_>,
        name: Option<String>,
        text: String,
        params: Vec<(String, String)>,
        sweeps: Vec<String>,
    ) -> PyResult<Self> {
        let swept =
            |source: Source, text: &String| Sweep::parse(text).map(|sweep| source.sweep(sweep));
        let source = name.map_or_else(|| Source::dice(&text), |name| Source::new(name, &text));
        let source = sweeps.iter().try_fold(source, swept).map_err(value_error)?;
        let source = params.iter().fold(source, |source, (param, value)| source.set(param, value));
        let check = move |budget: &_| gunbai_ask::Game::new(&source, budget);
        Ok(Self(Arc::new(run(py, Allowance::default(), check)?)))
    }

    fn solve(
        &self,
        py: Python<'_>,
        position: Option<&str>,
        most_moves: Option<usize>,
        may_guess: bool,
        terms: Terms<'_>,
    ) -> PyResult<Py<PyAny>> {
        let mut question = Solve::new(position);
        (question.play, question.most_moves) = (play(terms.0), most_moves.unwrap_or(usize::MAX));
        let attempt = match may_guess {
            true => self.ask(py, SolveOrGuess(question), terms)?,
            false => Attempt::Solved(self.ask(py, question, terms)?),
        };
        let answer = match attempt {
            Attempt::Solved(answer) => answer,
            Attempt::Guessed(guess) => {
                let formulas =
                    guess.formulas.iter().map(|each| (&each.positions, each.formula.to_string()));
                let (moves, is_complete) = (Vec::<()>::new(), guess.winner != Winner::First);
                let formulas = Vec::from_iter(formulas);
                return (
                    &guess.position,
                    guess.winner.word(),
                    guess.grundy,
                    moves,
                    is_complete,
                    py.None(),
                    py.None(),
                    formulas,
                    Vec::<()>::new(),
                )
                    .into_py_any(py);
            }
        };
        let as_tuple =
            |found: &Move| (found.to_string(), found.part, found.to.clone(), found.keeps_turn);
        let period = answer.period.map(|proved| match proved {
            Period::Grundy(proved) => ("grundy", period(proved)),
            Period::Winners(proved) => ("winner", period(proved)),
        });
        (
            &answer.position,
            answer.winner.word(),
            answer.grundy,
            Vec::from_iter(answer.moves.iter().map(as_tuple)),
            answer.moves_complete,
            answer.no_grundy_because.map(|reason| reason.to_string()),
            period,
            Vec::<()>::new(),
            proved(&answer.formulas),
        )
            .into_py_any(py)
    }

    /// `None` if the rules have both scores and wins.
    fn aim(&self) -> Option<&'static str> {
        self.0.aim().map(Measure::keyword)
    }

    /// One for each choice of the values that are swept, after those values.
    fn dist(
        &self,
        py: Python<'_>,
        position: Option<&str>,
        asked: DistArg,
        terms: Terms<'_>,
    ) -> PyResult<Vec<(Vec<String>, Distribution)>> {
        let mut question = Distribute::new(position);
        question.play = play(terms.0);
        DistArg(question.minimise, question.cut, question.digits, question.of_scores) = asked;
        let all = self.ask_by(py, question, terms, gunbai_ask::Game::sweep)?;
        Ok(all.into_iter().map(|(values, found)| (values, Distribution(found))).collect())
    }

    fn moves(
        &self,
        py: Python<'_>,
        position: Option<&str>,
        chance: ChanceArg,
        terms: Terms<'_>,
    ) -> PyResult<Py<PyAny>> {
        let mut question = Evaluate::new(position, chance.get()?);
        (question.play, question.with_moves) = (play(terms.0), true);
        let answer = self.ask(py, question, terms)?;
        answer.stopped.as_ref().map_or(Ok(()), |error| Err(exception(py, error)))?;
        Vec::from_iter(answer.moves.iter().map(|(decision, value)| (decision, figure(value))))
            .into_py_any(py)
    }

    /// The figure, the strategy, and the exception for what left the figure incomplete.
    fn evaluate(
        &self,
        py: Python<'_>,
        position: Option<&str>,
        chance: ChanceArg,
        with_strategy: bool,
        terms: Terms<'_>,
    ) -> PyResult<Py<PyAny>> {
        let mut question = Evaluate::new(position, chance.get()?);
        (question.play, question.with_strategy) = (play(terms.0), with_strategy);
        let answer = self.ask(py, question, terms)?;
        if answer.depends_on_ties {
            warn(py, Mean::TIE_NOTE)?;
        }
        let strategy = answer
            .strategy()
            .map(|decision| (decision.position, decision.player.word(), decision.statement));
        let stopped = answer.stopped.as_ref().map(|error| exception(py, error));
        (figure(&answer.figure), strategy.collect::<Vec<_>>(), stopped).into_py_any(py)
    }

    fn guess(
        &self,
        py: Python<'_>,
        positions: &str,
        winner: bool,
        terms: Terms<'_>,
    ) -> PyResult<Py<PyAny>> {
        let mut question = Guess::new(positions);
        (question.play, question.winner) = (play(terms.0), winner);
        conjecture(py, self.ask(py, question, terms)?)
    }

    fn check(
        &self,
        py: Python<'_>,
        positions: &str,
        formula: &str,
        terms: Terms<'_>,
    ) -> PyResult<Py<PyAny>> {
        let mut question = Check::new(positions, formula);
        question.play = play(terms.0);
        verdict(py, self.ask(py, question, terms)?)
    }

    /// The wins, losses and draws as text, and the formulas that are guessed and proved.
    fn count(
        &self,
        py: Python<'_>,
        positions: &str,
        over: Vec<String>,
        may_guess: bool,
        terms: Terms<'_>,
    ) -> PyResult<Py<PyAny>> {
        let question = Count { over, may_guess, play: play(terms.0), ..Count::new(positions) };
        let counts = self.ask(py, question, terms)?;
        let guessed = counts.guessed.iter().map(|each| (&each.positions, each.formula.to_string()));
        let numbers = [&counts.wins, &counts.losses, &counts.draws].map(ToString::to_string);
        (numbers, Vec::from_iter(guessed), proved(&counts.proved)).into_py_any(py)
    }

    fn table(
        &self,
        py: Python<'_>,
        positions: Option<&str>,
        chance: Option<ChanceArg>,
        of: Option<&str>,
        terms: Terms<'_>,
    ) -> PyResult<Table> {
        let mut question = positions.map_or_else(Tabulate::of_start, Tabulate::new);
        (question.play, question.chance) = (play(terms.0), chance.map(ChanceArg::get).transpose()?);
        (question.winner, question.decision) = (of == Some("winner"), of == Some("decision"));
        let table = self.ask_by(py, question, terms, gunbai_ask::Game::table)?;
        if table.depends_on_ties {
            warn(py, Mean::TIE_NOTE)?;
        }
        // A residue that does not exist spoils only its own cell.
        match table.stopped.as_ref().filter(|error| error.is_out_of_reach()) {
            Some(error) => Err(exception(py, error)),
            None => Ok(Table(table)),
        }
    }
}
