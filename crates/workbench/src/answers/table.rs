//! Values or decisions, over ranges of positions and params.

use std::collections::BTreeSet;

use gunbai_ask::{Argument, Game, Role, Tabulate};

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
    let cells = match &table.cells {
        gunbai_ask::Cells::Grundy(values) => Cells::Grundy(values.clone()),
        gunbai_ask::Cells::Winners(all) => {
            Cells::Winner(all.iter().map(|&own| own.into()).collect())
        }
        gunbai_ask::Cells::Figures(gunbai_ask::Measure::Odds, all) => Cells::Odds(figures(all)),
        gunbai_ask::Cells::Figures(_, all) => Cells::Expect(figures(all)),
        gunbai_ask::Cells::Decisions(all) => Cells::Decision(choices(game, table.pattern(), all)),
    };
    let answer = Table {
        pattern: table.pattern().into(),
        axes: table.ranges().into_iter().map(|argument| axis(argument, count)).collect(),
        cells,
        period: table.proved_period.map(Into::into),
    };
    Ok(asking.found(Answer::Table(answer), table.stopped.as_ref()))
}

/// They are named by what they change, unless where they lead takes fewer colours. Taking from either end
/// of a row leads to a new place in each cell, but is always `l + 1` or `r - 1`.
fn choices(game: &Game, pattern: &str, all: &[Option<gunbai_ask::Choice>]) -> Vec<Option<Choice>> {
    let by_target = |choice: &Option<gunbai_ask::Choice>| {
        choice.clone().map(|own| Choice { name: own.name, tied_with: own.tied_with })
    };
    let colours = |all: &[Option<Choice>]| {
        BTreeSet::from_iter(all.iter().flatten().map(|own| &own.name)).len()
    };
    let by_target = Vec::from_iter(all.iter().map(by_target));
    by_shift(game, pattern, all)
        .filter(|own| colours(own) <= colours(&by_target))
        .unwrap_or(by_target)
}

fn by_shift(
    game: &Game,
    pattern: &str,
    all: &[Option<gunbai_ask::Choice>],
) -> Option<Vec<Option<Choice>>> {
    let state = pattern.split_once('(')?.0.trim();
    let declared = game.outline().declarations.into_iter().find(|own| own.name == state)?;
    let Role::State(arguments) = declared.role else { return None };
    let name = |shift: &Vec<i64>| {
        let changes =
            arguments.iter().zip(shift).filter(|(_, gain)| **gain != 0).map(|((name, _), gain)| {
                format!("{name} {} {}", if *gain < 0 { '-' } else { '+' }, gain.unsigned_abs())
            });
        Some(Vec::from_iter(changes).join(", ")).filter(|name| !name.is_empty())
    };
    let named = |choice: &gunbai_ask::Choice| {
        let mut names: Vec<String> =
            choice.shifts.as_ref()?.iter().map(name).collect::<Option<_>>()?;
        Some(Choice { name: names.remove(0), tied_with: names })
    };
    all.iter()
        .map(|choice| choice.as_ref().map_or(Some(None), |own| named(own).map(Some)))
        .collect()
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
