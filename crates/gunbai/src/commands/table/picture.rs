//! Which plot shows a table.

use anyhow::{Result, bail};
use gunbai_impartial::{Table, Winner};

use super::values::{Argument, Values};
use crate::plot::{Axis, Chart, Scale};

/// The chart, as SVG.
pub fn draw(values: &Values) -> Result<String> {
    let axis = |range: &Argument| Axis {
        name: range.name.clone(),
        first: range.first,
        size: range.size as u64,
    };
    let level = |cell: usize| match &values.table {
        Table::Grundy(grundy) => grundy[cell],
        Table::Winners(winners) => match winners[cell] {
            Winner::Second => 0,
            Winner::Draw => 1,
            Winner::First => 2,
        },
    };
    let scale = match &values.table {
        Table::Grundy(grundy) => Scale::Numbers {
            name: "Grundy value",
            largest: grundy.iter().copied().max().unwrap_or(0),
        },
        Table::Winners(_) => Scale::Named(&["loses", "draw", "wins"]),
    };
    if values.cells() == 0 {
        bail!("the ranges are empty, so there is nothing to plot");
    }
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
