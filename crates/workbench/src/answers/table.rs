//! Values or decisions, over ranges of positions and params.

use std::collections::BTreeSet;

use gunbai_ask::{Argument, Game, Tabulate};

use super::{Answered, Asking, measure};
use crate::protocol::{Answer, Axis, Cells, Choice, Failure, Quantity, Table, View};

/// 500 by 500, and a little more so that both ends can be included.
const MOST_CELLS: usize = 260_000;

pub fn tabulate(asking: &Asking, game: &Game) -> Answered {
    let question = Tabulate {
        positions: asking.position(),
        play: asking.sheet.play(),
        chance: measure(asking.question).map(|measure| asking.chance(measure)),
        winner: asking.question.of == Quantity::Winner,
        decision: asking.question.view == View::Decisions,
    };
    let input = asking.told(asking.sheet.input(game, &question, asking.budget))?;
    let table = asking.told(game.table(&question, input, asking.budget))?;
    let count = table.cell_count();
    if count > MOST_CELLS {
        return Err(Failure::too_large("the page shows at most 260,000 cells".into()));
    } else if count == 0 {
        return Err(Failure::plain("the ranges are empty"));
    }
    let figures = |figures: &[gunbai_ask::Figure]| figures.iter().map(Into::into).collect();
    let choice = |choice: &Option<gunbai_ask::Choice>| {
        choice.clone().map(|own| Choice { name: own.name, tied_with: own.tied_with })
    };
    let cells = match &table.cells {
        gunbai_ask::Cells::Grundy(values) => Cells::Grundy(values.clone()),
        gunbai_ask::Cells::Winners(all) => {
            Cells::Winner(all.iter().map(|&own| own.into()).collect())
        }
        gunbai_ask::Cells::Figures(gunbai_ask::Measure::Odds, all) => Cells::Odds(figures(all)),
        gunbai_ask::Cells::Figures(_, all) => Cells::Expect(figures(all)),
        gunbai_ask::Cells::Decisions(all) => Cells::Decision(all.iter().map(choice).collect()),
    };
    let answer = Table {
        pattern: table.pattern().into(),
        axes: table.ranges().into_iter().map(|argument| axis(argument, count)).collect(),
        cells,
        period: table.proved_period.map(Into::into),
    };
    Ok(asking.found(Answer::Table(answer), table.stopped.as_ref()))
}

fn axis(argument: &Argument, cells: usize) -> Axis {
    let column = (0..cells).map(|cell| argument.at(cell));
    let taken = Vec::from_iter(BTreeSet::from_iter(column.clone()));
    let number = |&value: &i64| Some(argument.number_of(value)?.to_f64().value());
    Axis {
        name: argument.name.clone(),
        labels: taken.iter().map(|&value| argument.text_of(value)).collect(),
        values: taken.iter().map(number).collect(),
        at: column.map(|value| taken.partition_point(|&other| other < value) as u32).collect(),
    }
}
