//! One table from those of each setting of some swept params.

use gunbai_impartial::Winner;

use super::{Argument, Cells, Table};
use crate::sweep::{Sweep, settings};

impl Table {
    pub(crate) fn joined(sweeps: &[Sweep], mut tables: Vec<Self>) -> Self {
        if sweeps.is_empty() {
            return tables.remove(0);
        }
        let cells = || {
            tables.iter().flat_map(|table| (0..table.cell_count()).map(move |cell| (table, cell)))
        };
        let swept = |(at, sweep): (usize, &Sweep)| {
            let indices = settings(sweeps)
                .zip(&tables)
                .flat_map(|(all, table)| vec![all[at]; table.cell_count()]);
            Argument::swept(sweep, indices)
        };
        let mut arguments: Vec<Argument> = sweeps.iter().enumerate().map(swept).collect();
        let fullest = tables
            .iter()
            .rev()
            .max_by_key(|table| table.cell_count() > 0)
            .expect("a sweep has values");
        for (at, Argument { name, is_range, texts, .. }) in fullest.arguments.iter().enumerate() {
            let mut argument = match texts {
                None => Argument::range(
                    name,
                    cells().map(|(table, cell)| table.arguments[at].at(cell)).collect(),
                ),
                Some(_) => Argument {
                    texts: Some(
                        cells().map(|(table, cell)| table.arguments[at].text_at(cell)).collect(),
                    ),
                    ..Argument::range(name, (0..cells().count() as i64).collect())
                },
            };
            // One that only follows the params is a column, and no axis.
            (argument.is_range, argument.size) =
                (*is_range, if *is_range { argument.size } else { 1 });
            arguments.push(argument);
        }
        let mut sizes = arguments.iter().map(|argument| argument.size);
        if sizes.try_fold(1, usize::checked_mul) == Some(cells().count()) {
            let ranges = arguments.iter_mut().filter(|argument| argument.is_range);
            ranges.for_each(|argument| argument.column = None);
        }

        let is_steady = tables.iter().all(|table| table.pattern == fullest.pattern);
        let names: Vec<&str> = fullest.arguments.iter().map(|argument| &*argument.name).collect();
        let pattern = if is_steady {
            fullest.pattern.clone()
        } else {
            format!("{}({})", fullest.state, names.join(", "))
        };
        let params: Vec<&str> = sweeps.iter().map(Sweep::param).collect();
        let (state, pattern) =
            (fullest.state.clone(), format!("{pattern}, by {}", params.join(" and ")));
        let (heading, is_modular) = (fullest.heading.clone(), fullest.is_modular);
        let stopped = tables.iter_mut().find_map(|table| table.stopped.take());
        let depends_on_ties = tables.iter().any(|table| table.depends_on_ties);
        let cells = tables.into_iter().map(|table| table.cells).reduce(Cells::followed_by);
        Self {
            stopped,
            depends_on_ties,
            is_modular,
            heading,
            ..Self::new(&state, arguments, cells.expect("a sweep has values"), pattern)
        }
    }
}

impl Argument {
    fn swept(sweep: &Sweep, indices: impl Iterator<Item = usize>) -> Self {
        let values = sweep.values();
        let counts_up = |first: &i64| {
            values.iter().zip(0..).all(|(value, at)| first.checked_add(at) == value.parse().ok())
        };
        let first = values[0].parse().ok().filter(counts_up);
        Self {
            name: sweep.param().into(),
            is_range: true,
            is_param: true,
            size: values.len(),
            texts: first.is_none().then(|| values.to_vec()),
            first: first.unwrap_or(0),
            stride: 1,
            column: Some(indices.map(|at| first.unwrap_or(0) + at as i64).collect()),
        }
    }
}

impl Cells {
    /// If only one has Grundy values, both give winners.
    fn followed_by(mut self, other: Self) -> Self {
        match (&mut self, other) {
            (Self::Grundy(all), Self::Grundy(more)) => all.extend(more),
            (Self::Figures(_, all), Self::Figures(_, more)) => all.extend(more),
            (Self::Decisions(all), Self::Decisions(more)) => all.extend(more),
            (_, other) => {
                let mut all = self.into_winners();
                all.extend(other.into_winners());
                return Self::Winners(all);
            }
        }
        self
    }

    fn into_winners(self) -> Vec<Winner> {
        match self {
            Self::Grundy(values) => gunbai_impartial::Table::Grundy(values).into_winners(),
            Self::Winners(winners) => winners,
            _ => unreachable!("one question has cells of one kind"),
        }
    }
}
