//! Which chart shows each kind of answer.

use gunbai_ask::decimal::{Rounding, significant};
use gunbai_ask::heaps::Survey;
use gunbai_ask::{Argument, Cells, Choice, Figure, Table, Winner};
use thousands::Separable;

use crate::axis::Axis;
use crate::charts::{Chart, Scale};
use crate::curves::{Curves, Series, Style};
use crate::{Error, Plot, decisions};

/// A plot of a period shows nothing new past this many heaps.
const PLOTTED_REPEATS: u64 = 10_000_000;

impl Plot {
    /// A scatter for one range or a line for one swept param, and a heat map for two. Decisions get
    /// a chart in colours.
    pub fn of_table(table: &Table) -> Result<Self, Error> {
        if table.cell_count() == 0 {
            return Err(Error::Empty);
        }
        let (scale, level): (Scale, Box<dyn Fn(usize) -> Option<u32>>) = match &table.cells {
            Cells::Grundy(grundy) => {
                let largest = grundy.iter().copied().max().unwrap_or(0);
                (Scale::Grundy { largest }, Box::new(|cell| Some(grundy[cell])))
            }
            Cells::Winners(winners) => {
                let order = [Winner::Second, Winner::Draw, Winner::First];
                let level = move |cell: usize| {
                    order.into_iter().zip(0..).find(|&(winner, _)| winner == winners[cell])
                };
                (
                    Scale::Named(&["loses", "draw", "wins"]),
                    Box::new(move |cell| level(cell).map(|(_, level)| level)),
                )
            }
            Cells::Decisions(choices) => return Self::of_decisions(table, choices),
            Cells::Figures(measure, figures) if let Some(points) = line(table, figures) => {
                let (title, series) = (&title(table), &[Series { name: String::new(), points }]);
                let axes = [&*table.ranges()[0].name, measure.name()];
                let svg = Curves { title, axes, style: Style::Line, series }.svg();
                return Ok(Self { svg: svg.ok_or(Error::NoNumbers)? });
            }
            Cells::Figures(measure, figures) => {
                let numbers: Vec<Option<f64>> = figures.iter().map(as_number).collect();
                let axis = Axis::spanning(measure.name(), numbers.iter().flatten().copied())
                    .ok_or(Error::NoNumbers)?;
                (
                    Scale::Measured(axis.clone()),
                    Box::new(move |cell| numbers[cell].map(|number| axis.offset_of(number))),
                )
            }
        };
        let chart = Chart { title: title(table), scale, count: table.cell_count(), level: &level };
        let svg = match table.ranges()[..] {
            [x] => chart.scatter(&axis(x), &|cell| offset(x, cell)),
            [y, x] => {
                chart.heat_map(&axis(x), &axis(y), &|cell| (offset(x, cell), offset(y, cell)))
            }
            [] if let Some(x) =
                table.arguments.iter().rfind(|argument| argument.texts.is_none()) =>
            {
                chart.scatter(&axis(x), &|_| 0)
            }
            ref ranges => return Err(Error::Ranges(ranges.len())),
        };
        Ok(Self { svg })
    }

    fn of_decisions(table: &Table, choices: &[Option<Choice>]) -> Result<Self, Error> {
        let (x, y) = match table.ranges()[..] {
            [x] => (x, None),
            [y, x] => (x, Some(y)),
            ref ranges => return Err(Error::Ranges(ranges.len())),
        };
        let names = table.decision_names();
        let indices: std::collections::HashMap<&str, usize> =
            names.iter().copied().zip(0..).collect();
        let cells = choices.iter().enumerate().filter_map(|(cell, choice)| {
            let Choice { name, tied_with, .. } = choice.as_ref()?;
            Some(decisions::Cell {
                column: offset(x, cell),
                row: y.map_or(0, |y| offset(y, cell)),
                name: indices[&**name],
                is_tied: !tied_with.is_empty(),
            })
        });
        let rows = y.map_or_else(|| Axis::of_texts("", vec![String::new()]), axis);
        Ok(Self { svg: decisions::chart(&table.title(), [&axis(x), &rows], &names, cells) })
    }

    /// A scatter of the Grundy values of a game on heaps.
    pub fn of_heaps(survey: &Survey) -> Self {
        let most = survey.period.map_or(u64::MAX, |period| period.evidence.max(PLOTTED_REPEATS));
        let mut title = format!("Grundy values of {}", survey.rule());
        title.extend(survey.period.map(|period| {
            let [length, start] =
                [period.length, period.start].map(|heaps| heaps.separate_with_commas());
            format!(": period {length} from {start}")
        }));
        let level = |heap: usize| survey.value(heap as u64);
        let (scale, count) =
            (Scale::Grundy { largest: survey.largest().0 }, survey.last_shown.min(most) + 1);
        let chart = Chart { title, scale, count: count as usize, level: &level };
        Self { svg: chart.scatter(&Axis::whole("Heap", 0, count), &|heap| heap as u64) }
    }
}

fn title(table: &Table) -> String {
    table.title() + if table.left_out().is_some() { " (estimates)" } else { "" }
}

fn axis(range: &Argument) -> Axis {
    let Some(texts) = &range.texts else {
        return Axis::whole(&range.name, range.first, range.size as u64);
    };
    let text = |(text, at): (&String, i64)| {
        range
            .number_of(at)
            .map_or_else(|| text.clone(), |number| significant(&number, 4, Rounding::Nearest))
    };
    Axis::of_texts(&range.name, texts.iter().zip(0..).map(text).collect())
}

fn offset(range: &Argument, cell: usize) -> u64 {
    range.at(cell).abs_diff(range.first)
}

/// The points of a table whose one range is a swept number.
fn line(table: &Table, figures: &[Figure]) -> Option<Vec<(f64, f64)>> {
    let [range @ Argument { is_param: true, .. }] = table.ranges()[..] else { return None };
    let mut points = Vec::new();
    for (cell, figure) in figures.iter().enumerate() {
        let x = range.number_of(range.at(cell))?.to_f64().value();
        points.extend(as_number(figure).map(|y| (x, y)));
    }
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    Some(points)
}

fn as_number(figure: &Figure) -> Option<f64> {
    figure.to_f64().filter(|number| number.is_finite())
}
