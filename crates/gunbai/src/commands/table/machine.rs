//! A table as CSV or JSON.

use anyhow::Result;
use gunbai_ask::{Argument, Cells, Figure, ObservedPeriod, Repetition, Table};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::json;

use crate::chance::figure;
use crate::output::{self, Csv, Format, Streamed};
use crate::solving::SayArg;

pub fn print_csv(table: &Table, say: &SayArg, format: Format) -> Result<()> {
    let names = table.arguments.iter().map(|argument| &*argument.name);
    let columns = match &table.cells {
        Cells::Figures(_, figures)
            if figures.iter().any(|figure| matches!(figure, Figure::Between(..))) =>
        {
            ["low", "high"].map(|side| format!("{}_{side}", table.column_name())).to_vec()
        }
        Cells::Figures(..) if table.left_out().is_some() => {
            vec![format!("{}_estimate", table.column_name())]
        }
        Cells::Decisions(_) if table.has_ties() => {
            ["decision", "statement", "tied_with"].map(String::from).into()
        }
        Cells::Decisions(_) => vec!["decision".into(), "statement".into()],
        _ => vec![table.column_name().into()],
    };
    Csv::print(
        format,
        &names.chain(columns.iter().map(String::as_str)).collect::<Vec<_>>(),
        |csv| {
            (0..table.cell_count()).try_for_each(|cell| {
                table.arguments.iter().try_for_each(|argument| match &argument.texts {
                    Some(_) => csv.value(&argument.text_at(cell)),
                    None => csv.number(argument.at(cell)),
                })?;
                match &table.cells {
                    Cells::Grundy(grundy) => csv.number(grundy[cell])?,
                    Cells::Winners(winners) => csv.text(say.word(winners[cell]))?,
                    Cells::Figures(_, figures) => {
                        let words = figures[cell].words();
                        words
                            .iter()
                            .cycle()
                            .take(columns.len())
                            .try_for_each(|word| csv.numeral(word))?
                    }
                    Cells::Decisions(choices) => {
                        let choice = choices[cell].as_ref();
                        csv.text(choice.map_or("", |choice| &choice.name))?;
                        csv.text(choice.map_or("", |choice| &choice.statement))?;
                        if columns.len() > 2 {
                            csv.text(
                                &choice
                                    .map(|choice| choice.tied_with.join("; "))
                                    .unwrap_or_default(),
                            )?;
                        }
                    }
                }
                csv.end_row()
            })
        },
    )
}

pub fn print_json(table: &Table) -> Result<()> {
    output::print_json(&Json(table))
}

struct Json<'a>(&'a Table);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(table) = self;
        let arguments =
            |cell| Streamed(table.arguments.iter().map(move |argument| argument.text_at(cell)));
        let value = |cell: usize| match &table.cells {
            Cells::Grundy(grundy) => json!(grundy[cell]),
            Cells::Winners(winners) => json!(winners[cell].word()),
            Cells::Figures(_, figures) => figure::json(&figures[cell]).into(),
            Cells::Decisions(choices) => {
                json!(choices[cell].as_ref().map(
                    |choice| json!({ "decision": choice.name, "statement": choice.statement, "tied_with": choice.tied_with })
                ))
            }
        };
        let proved = table.proved_period.map(|period| json!({ "of": "grundy", "length": period.length, "from": period.start.to_string(), "step": 0, "proved": true }));
        let period = proved.or_else(|| Some(observed(table.observed_period()?, table.ranges()[0])));
        #[derive(Serialize)]
        struct Row<A> {
            arguments: A,
            value: serde_json::Value,
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("state", &table.state)?;
        map.serialize_entry(
            "arguments",
            &Streamed(table.arguments.iter().map(|argument| &argument.name)),
        )?;
        map.serialize_entry("of", table.column_name())?;
        map.serialize_entry(
            "rows",
            &Streamed(
                (0..table.cell_count())
                    .map(|cell| Row { arguments: arguments(cell), value: value(cell) }),
            ),
        )?;
        if matches!(table.cells, Cells::Grundy(_) | Cells::Winners(_)) {
            map.serialize_entry("losing", &Streamed(table.losing().map(arguments)))?;
            map.serialize_entry("period", &period)?;
            table
                .repetitions()
                .iter()
                .try_for_each(|found| map.serialize_entry("periods", &periods(table, found)))?;
        }
        map.end()
    }
}

fn observed(period: ObservedPeriod, range: &Argument) -> serde_json::Value {
    let from = (range.first + period.start as i64).to_string();
    json!({ "length": period.length, "from": from, "step": period.step, "proved": false })
}

/// For each of two ranges: one period, or a list with one for each value of the other.
fn periods(table: &Table, repetitions: &[Option<Repetition>; 2]) -> serde_json::Value {
    let entry = |(range, repetition): (&Argument, &Option<Repetition>)| {
        let found = repetition.as_ref().map(|repetition| match repetition {
            Repetition::Common(period) => observed(*period, range),
            Repetition::ByLine(lines) => {
                lines.iter().map(|line| line.map(|period| observed(period, range))).collect()
            }
        });
        (range.name.clone(), json!(found))
    };
    table.ranges().into_iter().zip(repetitions).map(entry).collect()
}
