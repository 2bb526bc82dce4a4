//! A solved table, with what is needed to label it.

use gunbai_game::Grid;
use gunbai_impartial::{ObservedPeriod, ProvedPeriod, Solver, Table, Winner};
use gunbai_rules::Program;

use crate::chance::{ChanceArgs, Figure, Figures, Measure};
use crate::solving::{Failure, Loaded};

pub struct Values {
    pub state: String,
    pub arguments: Vec<Argument>,
    pub table: Cells,
    /// Of the whole game, if the table is of its heaps.
    pub proved: Option<ProvedPeriod>,
    grid: Grid,
}

pub enum Cells {
    Grundy(Vec<u32>),
    Winners(Vec<Winner>),
    Figures(Measure, Vec<Figure>),
}

pub struct Argument {
    pub name: String,
    /// Its text, if it is a list.
    pub list: Option<String>,
    pub first: i64,
    pub size: usize,
    /// How many cells lie between one of its values and the next.
    stride: usize,
}

impl Argument {
    /// Its value in a cell of the table, if it is an int.
    pub fn at(&self, cell: usize) -> i64 {
        self.first + (cell / self.stride % self.size) as i64
    }

    pub fn text_at(&self, cell: usize) -> String {
        self.list.clone().unwrap_or_else(|| self.at(cell).to_string())
    }
}

impl Values {
    pub fn solve(solver: &mut Solver<Program>) -> Result<Self, Failure> {
        // Whether a case has Grundy values must not depend on the cases before it.
        solver.forget();
        let grid = solver.game_mut().grid()?;
        let table = match solver.table(&grid)? {
            Table::Grundy(values) => Cells::Grundy(values),
            Table::Winners(winners) => Cells::Winners(winners),
        };
        let proved = solver.heap_period(grid.first()).filter(|_| grid.count() > 1);
        Ok(Self { proved, ..Self::new(solver.game(), grid, table) })
    }

    /// With what kept them from being as close as was asked.
    pub fn of_chance(
        loaded: &mut Loaded,
        measure: Measure,
        args: &ChanceArgs,
    ) -> Result<(Self, Option<Failure>), Failure> {
        let grid = loaded.program.grid()?;
        loaded.budget.make_room((grid.count() as usize).saturating_mul(size_of::<Figure>()))?;
        let starts = (0..grid.count()).map(|cell| {
            let mut position = grid.first().to_vec();
            grid.locate(cell, &mut position);
            position
        });
        let (Figures(figures, stopped), _) = args.solve(measure, loaded, starts)?;
        Ok((Self::new(&loaded.program, grid, Cells::Figures(measure, figures)), stopped))
    }

    fn new(program: &Program, grid: Grid, table: Cells) -> Self {
        let (state, arguments) = program.arguments(grid.first());
        let argument = |argument: &gunbai_rules::Argument| Argument {
            name: argument.name.into(),
            list: argument.items.map(|items| format!("{items:?}")),
            first: grid.first()[argument.index],
            size: grid.sizes()[argument.index] as usize,
            stride: grid.sizes()[argument.index + 1..]
                .iter()
                .fold(1, |cells: usize, &size| cells.saturating_mul(size as usize)),
        };
        Self {
            state: state.into(),
            arguments: arguments.iter().map(argument).collect(),
            table,
            proved: None,
            grid,
        }
    }

    pub fn cells(&self) -> usize {
        self.grid.count() as usize
    }

    /// The arguments that take more than one value.
    pub fn ranges(&self) -> Vec<&Argument> {
        self.arguments.iter().filter(|argument| argument.size > 1).collect()
    }

    pub fn column_name(&self) -> &'static str {
        match self.table {
            Cells::Grundy(_) => "grundy",
            Cells::Winners(_) => "winner",
            Cells::Figures(measure, _) => measure.keyword(),
        }
    }

    pub fn is_losing(&self, cell: usize) -> bool {
        match &self.table {
            Cells::Grundy(values) => values[cell] == 0,
            Cells::Winners(winners) => winners[cell] == Winner::Second,
            Cells::Figures(..) => false,
        }
    }

    pub fn losing(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells()).filter(|&cell| self.is_losing(cell))
    }

    /// Such as `Grundy values of pile(3, b)`.
    pub fn title(&self) -> String {
        let what = match self.table {
            Cells::Grundy(_) => "Grundy values",
            Cells::Winners(_) => "Winners",
            Cells::Figures(measure, _) => measure.name(),
        };
        let text = |argument: &Argument| {
            if argument.size > 1 { argument.name.clone() } else { argument.text_at(0) }
        };
        let arguments: Vec<String> = self.arguments.iter().map(text).collect();
        format!("{what} of {}({})", self.state, arguments.join(", "))
    }

    /// The period that the values show. Only a table of one range has one.
    pub fn period(&self) -> Option<ObservedPeriod> {
        match &self.table {
            _ if self.ranges().len() != 1 => None,
            Cells::Figures(..) => None,
            Cells::Grundy(values) => ObservedPeriod::observe(values),
            Cells::Winners(winners) => {
                let codes: Vec<u32> = winners.iter().map(|&winner| winner as u32).collect();
                ObservedPeriod::observe(&codes).filter(|period| period.step == 0)
            }
        }
    }
}
