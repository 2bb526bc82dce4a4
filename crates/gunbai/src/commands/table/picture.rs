//! Which plot shows a table.

use anyhow::{Result, bail};
use gunbai_chance::Value;
use gunbai_impartial::Winner;

use super::values::{Argument, Cells, Values};
use crate::chance::Figure;
use crate::plot::{Axis, Chart, Scale};

/// The chart, as SVG.
pub fn draw(values: &Values) -> Result<String> {
    if values.cells() == 0 {
        bail!("the ranges are empty, so there is nothing to plot");
    }
    let (scale, level): (Scale, Box<dyn Fn(usize) -> Option<u32>>) = match &values.table {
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
        Cells::Figures(measure, figures) => {
            let numbers: Vec<Option<f64>> = figures.iter().map(as_number).collect();
            let Some(axis) = Axis::spanning(measure.name(), numbers.iter().flatten().copied())
            else {
                bail!("--plot draws finite numbers, not residues, and this table has none");
            };
            (
                Scale::Measured(axis.clone()),
                Box::new(move |cell| numbers[cell].map(|number| axis.offset_of(number))),
            )
        }
    };
    let axis = |range: &Argument| Axis::whole(&range.name, range.first, range.size as u64);
    let chart = Chart { title: values.title(), scale, level: &level };
    match values.ranges()[..] {
        [x] => Ok(chart.scatter(&axis(x))),
        [y, x] => Ok(chart.heat_map(&axis(x), &axis(y))),
        [] if let Some(x) = values.arguments.iter().rfind(|argument| argument.list.is_none()) => {
            Ok(chart.scatter(&axis(x)))
        }
        ref ranges => bail!("--plot draws one range or two, and this table has {}", ranges.len()),
    }
}

fn as_number(figure: &Figure) -> Option<f64> {
    let Value::Finite(ratio) = figure.value()? else { return None };
    Some(ratio.to_f64().value()).filter(|number| number.is_finite())
}
