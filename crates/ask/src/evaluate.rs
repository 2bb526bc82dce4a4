//! The odds or the expected score of one position, and the decisions that attain it.

use gunbai_chance::{Cause, Decisions, Player, SolveError, Target};
use gunbai_game::{Budget, Game, Play, Turn, WrittenOffer};
use gunbai_rules::{Instance, Query};

use crate::chance::{Chance, Figures, Mean, Measure, Solved};
use crate::error::{Advice, Error};
use crate::figure::Figure;
use crate::question::{Ask, Case, Question, position_or_start};

/// Asks for an [`Evaluation`].
#[derive(Clone, Debug)]
pub struct Evaluate {
    /// A position, such as `turn(0, 0, 0)`; `None` for the game's `start`.
    pub position: Option<String>,
    /// What it means to have no move.
    pub play: Play,
    /// What to find, and how closely.
    pub chance: Chance,
    /// Whether to list the best decision at every position.
    pub with_strategy: bool,
    /// Whether to give the value of every decision at the position.
    pub with_moves: bool,
}

/// What a position of a game of chance is worth.
#[derive(Debug)]
pub struct Evaluation {
    /// As the rules write it.
    pub position: String,
    /// The odds or the expectation.
    pub figure: Figure,
    /// The best decision there, as the rules would offer it. An infinite expectation has none.
    pub decision: Option<String>,
    /// Whether anyone has a decision to make. It is only known if the strategy was needed.
    pub has_decisions: bool,
    /// For a mean that is [given](Mean::Given) an ending: whether another strategy with the best odds
    /// can give another mean.
    pub depends_on_ties: bool,
    /// Each decision there with its value, in the rules' order, if that was asked for.
    pub moves: Vec<(String, Figure)>,
    /// What left bounds wider than was asked. They hold all the same.
    pub stopped: Option<Error>,
    /// A position and a statement for each decision, a line each. There can be millions.
    strategy: String,
    deciders: Vec<Player>,
}

/// The best decision at one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision<'a> {
    /// Where it is made.
    pub position: &'a str,
    /// Who makes it. The players' best decisions at one position can differ.
    pub player: Player,
    /// As the rules would offer it, such as `choose roll(0)`.
    pub statement: &'a str,
}

impl Evaluate {
    /// In normal play, without the strategy.
    pub fn new(position: Option<&str>, chance: Chance) -> Self {
        Self {
            position: position.map(Into::into),
            play: Play::Normal,
            chance,
            with_strategy: false,
            with_moves: false,
        }
    }
}

impl Evaluation {
    /// The best decision at every position that was explored, if that was asked for.
    pub fn strategy(&self) -> impl Iterator<Item = Decision<'_>> {
        let mut lines = self.strategy.lines();
        self.deciders.iter().map_while(move |&player| {
            Some(Decision { position: lines.next()?, player, statement: lines.next()? })
        })
    }
}

impl Question for Evaluate {
    type Answer = Evaluation;
}

impl Ask<Evaluation> for Evaluate {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        position_or_start(self.position.as_deref())
    }

    fn play(&self) -> Play {
        self.play
    }

    fn counts_scores(&self) -> bool {
        self.chance.measure == Measure::Expectation
    }

    fn answer(&self, Case { solver, query, budget, .. }: Case) -> Result<Evaluation, Error> {
        let game = solver.game_mut();
        let start = single_position(game, query)?;
        let decisions =
            if self.with_strategy { Decisions::Everywhere } else { Decisions::AtFirstStart };
        let mut prepared = self.chance.solver(game, self.play, [&start], decisions, budget)?;
        let options = match (self.with_moves, &self.chance.mean) {
            (false, _) => Vec::new(),
            (true, Mean::Total | Mean::Cut(_)) => prepared.solver.add_options(as_statement)?,
            _ => {
                return Err(Error::new(
                    "the moves have no values for a mean that is given an ending, or per state",
                ));
            }
        };
        let Solved { figures: Figures(mut figures, stopped), solver, depends_on_ties } =
            self.chance.solve(prepared)?;
        let (figure, stopped) = match (figures.remove(0), stopped) {
            (Figure::Undefined, Some(reason)) => return Err(reason),
            answered => answered,
        };
        let game = solver.game();
        let (mut strategy, mut deciders) = (String::new(), Vec::new());
        for decision in self.with_strategy.then(|| solver.strategy()).into_iter().flatten() {
            let (position, statement) =
                (game.describe(decision.position), as_statement(game, &decision));
            strategy.extend([&position, "\n", &statement, "\n"]);
            deciders.push(decision.player);
        }
        let decision = solver.decision(0).map(|decision| as_statement(game, &decision));
        Ok(Evaluation {
            position: game.describe(&start),
            figure,
            decision,
            has_decisions: solver.has_decisions(),
            depends_on_ties,
            moves: options.into_iter().zip(figures).collect(),
            stopped,
            strategy,
            deciders,
        })
    }

    fn advise(
        &self,
        game: &mut Instance,
        start: &[i64],
        has_chance: bool,
        budget: &Budget,
    ) -> Option<Advice> {
        has_chance.then(|| self.chance.advise(game, self.play, start, budget))?
    }
}

pub fn single_position(game: &mut Instance, query: &Query) -> Result<Vec<i64>, Error> {
    let start = game.parts(query)?;
    if start.len() == game.width() { Ok(start) } else { Err(SolveError::from(Cause::Sum).into()) }
}

pub fn as_statement(game: &dyn Game, decision: &gunbai_chance::Decision) -> String {
    if let Target::Position(position, _) = decision.target
        && let Some(WrittenOffer { turn, target, score }) = game.written_offer(position)
    {
        let keyword = if turn == Turn::Passes { "move" } else { "choose" };
        return format!(
            "{keyword} {target}{}",
            score.map(|score| format!(" score {score}")).unwrap_or_default()
        );
    }
    let statement = match decision.target {
        Target::Position(position, Turn::Passes) => format!("move {}", game.describe(position)),
        Target::Position(position, Turn::Stays) => format!("choose {}", game.describe(position)),
        Target::End(ending) => format!("choose {ending}"),
    };
    if decision.score.is_zero() {
        statement
    } else {
        format!("{statement} score {}", decision.score)
    }
}
