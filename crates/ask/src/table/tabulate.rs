//! The question that a table answers.

use gunbai_chance::Decisions;
use gunbai_game::{Budget, Game as _, Play, saturating_size};
use gunbai_impartial::Solver;
use gunbai_rules::{Instance, Query};

use super::choice::DEEPEST_MENU;
use super::{Cells, Choice, Table};
use crate::chance::{Accuracy, Chance, Figures, Mean, Measure, Solved};
use crate::error::{Advice, Error};
use crate::figure::Figure;
use crate::question::{Ask, Case, Question};
use crate::ranges::Positions;

/// Asks for a [`Table`].
#[derive(Clone, Debug)]
pub struct Tabulate {
    /// A position with ranges in it, such as `pile(0..=5, 0..20)`, `pair(0..9, 0..=a)`,
    /// `piles([0..5, 0..5])` or `heap(0..9) + heap(0..9)`. `None` stands for the game's `start`.
    pub positions: Option<String>,
    /// What it means to have no move.
    pub play: Play,
    /// What to find for a game of chance. `None` asks for Grundy values, or else winners.
    pub chance: Option<Chance>,
    /// Whether to give winners even where there are Grundy values.
    pub winner: bool,
    /// Whether to give the best decisions for `chance`, in place of its values.
    pub decision: bool,
}

impl Tabulate {
    /// Grundy values or winners, in normal play.
    pub fn new(positions: &str) -> Self {
        Self { positions: Some(positions.into()), ..Self::of_start() }
    }

    /// The same, for the game's `start` alone. That suits a sweep.
    pub fn of_start() -> Self {
        Self { positions: None, play: Play::Normal, chance: None, winner: false, decision: false }
    }
}

impl Question for Tabulate {
    type Answer = Table;
}

impl Ask<Table> for Tabulate {
    fn subject(&self) -> gunbai_rules::Question<'_> {
        let ranges = |positions| gunbai_rules::Question::Ranges(positions, None);
        self.positions.as_deref().map_or(gunbai_rules::Question::Start, ranges)
    }

    fn play(&self) -> Play {
        self.play
    }

    fn counts_scores(&self) -> bool {
        self.chance.as_ref().is_some_and(|chance| chance.measure == Measure::Expectation)
    }

    fn answer(&self, Case { solver, query, budget, .. }: Case) -> Result<Table, Error> {
        let table = if self.positions.is_none() {
            let parts = solver.game_mut().parts(query)?;
            let sums = |_, all: &mut Vec<i64>| all.clone_from(&parts);
            let filling = self.of_sums(solver, 1, &sums, budget)?;
            Ok(filling
                .into_table(|cells| Table::new("start", Vec::new(), cells, "the start".into())))
        } else if query.is_box() {
            self.of_box(solver, query, budget)
        } else {
            self.of_ranges(solver, query, budget)
        };
        let heading = self.chance.as_ref().map(|chance| chance.heading(self.decision));
        let is_modular = matches!(self.chance, Some(Chance { accuracy: Accuracy::Modulo(_), .. }));
        Ok(Table { heading: heading.unwrap_or_default(), is_modular, ..table? })
    }

    fn advise(
        &self,
        game: &mut Instance,
        start: &[i64],
        has_chance: bool,
        budget: &Budget,
    ) -> Option<Advice> {
        self.chance.as_ref().filter(|_| has_chance)?.advise(game, self.play, start, budget)
    }
}

/// The cells of a [`Table`], with what it says of them.
struct Filling {
    cells: Cells,
    stopped: Option<Error>,
    depends_on_ties: bool,
}

impl Filling {
    fn into_table(self, lay_out: impl FnOnce(Cells) -> Table) -> Table {
        let Self { cells, stopped, depends_on_ties } = self;
        Table { stopped, depends_on_ties, ..lay_out(cells) }
    }
}

impl Tabulate {
    fn of_box(
        &self,
        solver: &mut Solver<Instance>,
        query: &Query,
        budget: &Budget,
    ) -> Result<Table, Error> {
        let grid = solver.game_mut().grid(query)?;
        let locate = |cell, position: &mut Vec<i64>| {
            grid.first().clone_into(position);
            grid.locate(cell, position);
        };
        if self.chance.is_none() {
            let cells = match self.first_wins(solver, grid.count(), &locate)? {
                Some(cells) => cells,
                None => self.cells(solver.table(&grid)?),
            };
            // A period of the Grundy values need not be the least of the winners.
            let has_period = grid.count() > 1 && !self.winner;
            let proved_period = has_period.then(|| solver.period_of_table(&grid)).flatten();
            return Ok(Table {
                proved_period,
                ..Table::of_grid(solver.game(), query, &grid, cells)
            });
        }
        let filling = self.of_sums(solver, grid.count(), &locate, budget)?;
        Ok(filling.into_table(|cells| Table::of_grid(solver.game(), query, &grid, cells)))
    }

    fn of_ranges(
        &self,
        solver: &mut Solver<Instance>,
        query: &Query,
        budget: &Budget,
    ) -> Result<Table, Error> {
        let positions = Positions::all(query, solver.game_mut(), budget)?;
        let sum =
            |cell: u64, parts: &mut Vec<i64>| positions.parts(cell as usize).clone_into(parts);
        let filling = self.of_sums(solver, positions.len() as u64, &sum, budget)?;
        Ok(filling.into_table(|cells| Table::of_positions(solver.game(), query, &positions, cells)))
    }

    /// `sum` sets the parts of a cell's position.
    fn of_sums(
        &self,
        solver: &mut Solver<Instance>,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
        budget: &Budget,
    ) -> Result<Filling, Error> {
        let Some(chance) = &self.chance else {
            let cells = match self.first_wins(solver, count, sum)? {
                Some(cells) => cells,
                None => self.cells(solver.values(count, sum)?),
            };
            return Ok(Filling { cells, stopped: None, depends_on_ties: false });
        };
        budget.make_room(saturating_size(count).saturating_mul(size_of::<Figure>()))?;
        let starts = (0..count).map(|cell| {
            let mut parts = Vec::new();
            sum(cell, &mut parts);
            parts
        });
        if starts.clone().any(|parts| parts.len() != solver.game().width()) {
            return Err(gunbai_chance::SolveError::from(gunbai_chance::Cause::Sum).into());
        }
        let decisions = if self.decision { Decisions::Everywhere } else { Decisions::AtFirstStart };
        let prepared = chance.solver(solver.game_mut(), self.play, starts, decisions, budget)?;
        let Solved { figures: Figures(figures, stopped), solver: mut solved, depends_on_ties } =
            chance.solve(prepared)?;
        // Play that never ends has no totals by which to compare decisions.
        if self.decision && stopped.is_none() && !matches!(chance.mean, Mean::Per(_)) {
            solved.find_ties(DEEPEST_MENU)?;
        }
        let cells = match self.decision {
            true => {
                Cells::Decisions((0..figures.len()).map(|at| Choice::at(&solved, at)).collect())
            }
            false => Cells::Figures(chance.measure, figures),
        };
        Ok(Filling { cells, stopped, depends_on_ties: depends_on_ties && !self.decision })
    }

    /// If only winners are wanted, one winning move is enough for each.
    fn first_wins(
        &self,
        solver: &mut Solver<Instance>,
        count: u64,
        sum: &dyn Fn(u64, &mut Vec<i64>),
    ) -> Result<Option<Cells>, Error> {
        Ok(self
            .winner
            .then(|| solver.first_wins(count, sum))
            .transpose()?
            .flatten()
            .map(Cells::Winners))
    }

    fn cells(&self, values: gunbai_impartial::Table) -> Cells {
        match values {
            gunbai_impartial::Table::Grundy(values) if !self.winner => Cells::Grundy(values),
            other => Cells::Winners(other.into_winners()),
        }
    }
}
