//! Values over ranges of positions.

mod choice;
mod joined;
mod periods;
mod tabulate;

use gunbai_game::{Game as _, Grid, saturating_size};
use gunbai_impartial::{ProvedPeriod, Winner};
use gunbai_rules::{Column, Instance, Query};
use serde::{Deserialize, Serialize};

pub use self::choice::Choice;
pub use self::periods::Repetition;
pub use self::tabulate::Tabulate;
use crate::chance::Measure;
use crate::error::Error;
use crate::figure::Figure;
use crate::ranges::Positions;

/// A value for each position of some ranges. The last argument runs fastest.
#[derive(Debug, Serialize, Deserialize)]
pub struct Table {
    /// The name of the positions' state; for a sum, its first part's.
    pub state: String,
    /// Its ranges, and the arguments of a single state that are the same throughout.
    pub arguments: Vec<Argument>,
    /// The values.
    pub cells: Cells,
    /// The period of the whole game's Grundy values, if the table is of its heaps and one is proved.
    pub proved_period: Option<ProvedPeriod>,
    /// Why some figures are undefined, or not as close as was asked.
    #[serde(skip)]
    pub stopped: Option<Error>,
    /// For means that are given an ending: whether another strategy with the best odds can give others.
    pub depends_on_ties: bool,
    /// Whether residues were asked for. Its figures may all be undefined, and then do not show it.
    pub is_modular: bool,
    /// The positions, with the ranges' names in their places.
    pattern: String,
    /// For a game of chance, what its cells are.
    heading: String,
}

/// The values of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cells {
    /// Every position has a Grundy value.
    Grundy(Vec<u32>),
    /// Some position has none.
    Winners(Vec<Winner>),
    /// Of a game of chance.
    Figures(Measure, Vec<Figure>),
    /// The best at each position; `None` where there is none to make.
    Decisions(Vec<Option<Choice>>),
}

/// One argument of a [`Table`]'s positions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Argument {
    /// As its state declares it.
    pub name: String,
    /// Whether the question gave a range for it, however short.
    pub is_range: bool,
    /// How many values lie from its least to its greatest.
    pub size: usize,
    /// Unless it is a plain int, the text of each value. Its ints are then indices into these.
    pub texts: Option<Vec<String>>,
    /// Whether it is a param that is swept.
    pub is_param: bool,
    /// Its least value.
    pub first: i64,
    /// How many cells lie between one of its values and the next.
    stride: usize,
    /// Its value in each cell, if the ranges depend on one another.
    column: Option<Vec<i64>>,
}

impl Argument {
    /// Its value in a cell of the table, as the rules write it.
    pub fn text_at(&self, cell: usize) -> String {
        self.text_of(self.at(cell))
    }

    /// One of its values, as the rules write it.
    pub fn text_of(&self, value: i64) -> String {
        self.texts.as_ref().map_or_else(|| value.to_string(), |texts| texts[value as usize].clone())
    }

    /// The same as a number, unless it is something else.
    pub fn number_of(&self, value: i64) -> Option<gunbai_game::Ratio> {
        crate::sweep::number(&self.text_of(value))
    }

    /// Its value in a cell, as an int or an index into its texts.
    pub fn at(&self, cell: usize) -> i64 {
        match &self.column {
            Some(values) => values[cell],
            None => self.first + (cell / self.stride.max(1) % self.size.max(1)) as i64,
        }
    }
}

impl Argument {
    fn fixed(game: &Instance, position: &[i64], argument: &gunbai_rules::Argument) -> Self {
        Self {
            name: argument.name.into(),
            is_range: false,
            size: 1,
            texts: argument.items.map(|_| vec![game.describe_argument(position, argument)]),
            is_param: false,
            first: argument.items.map_or(position[argument.index], |_| 0),
            stride: 1,
            column: None,
        }
    }

    fn range(name: &str, values: Vec<i64>) -> Self {
        let ends = values.iter().min().zip(values.iter().max());
        let size = ends
            .map_or(0, |(first, last)| saturating_size(last.abs_diff(*first)).saturating_add(1));
        let first = ends.map_or(0, |(first, _)| *first);
        Self {
            name: name.into(),
            is_range: true,
            size,
            texts: None,
            is_param: false,
            first,
            stride: 1,
            column: Some(values),
        }
    }
}

impl Table {
    fn of_grid(game: &Instance, query: &Query, grid: &Grid, cells: Cells) -> Self {
        let (state, arguments) = game.arguments(grid.first());
        let argument = |(argument, column): (&gunbai_rules::Argument, &Column)| Argument {
            is_range: matches!(column, Column::Range(_)),
            size: grid.sizes()[argument.index] as usize,
            ..Argument::fixed(game, grid.first(), argument)
        };
        let arguments: Vec<_> =
            arguments.iter().zip(&query.layout().columns).map(argument).collect();
        let text = |argument: &Argument| {
            if argument.size != 1 { argument.name.clone() } else { argument.text_at(0) }
        };
        let pattern =
            format!("{state}({})", arguments.iter().map(text).collect::<Vec<_>>().join(", "));
        Self::new(state, arguments, cells, pattern)
    }

    fn of_positions(game: &Instance, query: &Query, positions: &Positions, cells: Cells) -> Self {
        let first = (positions.len() > 0).then(|| positions.parts(0).get(..game.width())).flatten();
        let (state, given) = first.map(|first| game.arguments(first)).unwrap_or_default();
        let argument = |column: &Column| match *column {
            Column::Fixed(at) => Some(Argument::fixed(game, first?, &given[at])),
            Column::Range(at) => {
                let values = (0..positions.len()).map(|cell| positions.values(cell)[at]);
                Some(Argument::range(&query.layout().ranges[at].name, values.collect()))
            }
        };
        let mut arguments: Vec<_> = query.layout().columns.iter().filter_map(argument).collect();
        if arguments.iter().try_fold(1, |cells: usize, argument| cells.checked_mul(argument.size))
            == Some(positions.len())
        {
            arguments.iter_mut().for_each(|argument| argument.column = None);
        }
        Self::new(state, arguments, cells, query.pattern().into())
    }

    fn new(state: &str, mut arguments: Vec<Argument>, cells: Cells, pattern: String) -> Self {
        let mut stride = 1usize;
        for argument in arguments.iter_mut().rev() {
            (argument.stride, stride) = (stride, stride.saturating_mul(argument.size));
        }
        Self {
            state: state.into(),
            arguments,
            cells,
            proved_period: None,
            stopped: None,
            depends_on_ties: false,
            is_modular: false,
            pattern,
            heading: String::new(),
        }
    }
}

impl Table {
    /// How many positions it has.
    pub fn cell_count(&self) -> usize {
        match &self.cells {
            Cells::Grundy(values) => values.len(),
            Cells::Winners(winners) => winners.len(),
            Cells::Figures(_, figures) => figures.len(),
            Cells::Decisions(choices) => choices.len(),
        }
    }

    /// Whether it has a cell for every choice of its arguments' values.
    pub fn is_box(&self) -> bool {
        self.arguments.iter().all(|argument| argument.column.is_none() || !argument.is_range)
    }

    /// The arguments that take more than one value.
    pub fn ranges(&self) -> Vec<&Argument> {
        self.arguments.iter().filter(|argument| argument.size > 1).collect()
    }

    /// What its cells are: `grundy`, `winner`, `odds`, `expect` or `decision`.
    pub fn column_name(&self) -> &'static str {
        match self.cells {
            Cells::Grundy(_) => "grundy",
            Cells::Winners(_) => "winner",
            Cells::Figures(measure, _) => measure.keyword(),
            Cells::Decisions(_) => "decision",
        }
    }

    fn is_losing(&self, cell: usize) -> bool {
        match &self.cells {
            Cells::Grundy(values) => values[cell] == 0,
            Cells::Winners(winners) => winners[cell] == Winner::Second,
            Cells::Figures(..) | Cells::Decisions(_) => false,
        }
    }

    /// The cells where the player to move loses.
    pub fn losing(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cell_count()).filter(|&cell| self.is_losing(cell))
    }

    /// The greatest chance that any estimate among its figures leaves out.
    pub fn left_out(&self) -> Option<String> {
        let Cells::Figures(_, figures) = &self.cells else { return None };
        let chance = |figure: &&Figure| match figure {
            Figure::Estimate { left_out, .. } => Some(left_out.clone()),
            _ => None,
        };
        figures.iter().max_by_key(chance)?.left_out()
    }

    /// The different names of its decisions, the commonest first.
    pub fn decision_names(&self) -> Vec<&str> {
        let Cells::Decisions(choices) = &self.cells else { return Vec::new() };
        let mut counts = std::collections::BTreeMap::<&str, usize>::new();
        choices.iter().flatten().for_each(|choice| *counts.entry(&choice.name).or_default() += 1);
        let mut names: Vec<&str> = counts.keys().copied().collect();
        names.sort_by_key(|name| std::cmp::Reverse(counts[name]));
        names
    }

    /// Whether another decision is as good as the best in some cell.
    pub fn has_ties(&self) -> bool {
        let Cells::Decisions(choices) = &self.cells else { return false };
        choices.iter().flatten().any(|choice| !choice.tied_with.is_empty())
    }

    /// Its positions, with the ranges' names in their places, as in `pile(3, b)`.
    pub fn pattern(&self) -> &str {
        &self.pattern
    }

    /// Such as `Grundy values of pile(3, b)`.
    pub fn title(&self) -> String {
        let what = match self.cells {
            Cells::Grundy(_) => "Grundy values",
            Cells::Winners(_) => "Winners",
            Cells::Figures(..) => &self.heading,
            Cells::Decisions(_) => return format!("{}, at {}", self.heading, self.pattern),
        };
        format!("{what} of {}", self.pattern)
    }
}
