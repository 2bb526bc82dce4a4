//! A table as CSV or JSON.

use anyhow::Result;
use gunbai_impartial::Table;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::json;

use super::values::Values;
use crate::output::{self, Csv};
use crate::solving::winner_word;

pub fn print_csv(values: &Values) -> Result<()> {
    let names = values.arguments.iter().map(|argument| &*argument.name);
    Csv::print(&names.chain([values.column_name()]).collect::<Vec<_>>(), |csv| {
        (0..values.cells()).try_for_each(|cell| {
            values.arguments.iter().try_for_each(|argument| match &argument.list {
                Some(list) => csv.text(list),
                None => csv.number(argument.at(cell)),
            })?;
            match &values.table {
                Table::Grundy(grundy) => csv.number(grundy[cell])?,
                Table::Winners(winners) => csv.text(winner_word(winners[cell]))?,
            }
            csv.end_row()
        })
    })
}

pub fn print_json(values: &Values) -> Result<()> {
    output::print_json(&Json(values))
}

struct Json<'a>(&'a Values);

/// Written as it is made, since a table can have millions of cells.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(values) = self;
        let arguments =
            |cell| Streamed(values.arguments.iter().map(move |argument| argument.text_at(cell)));
        let value = |cell: usize| match &values.table {
            Table::Grundy(grundy) => json!(grundy[cell]),
            Table::Winners(winners) => json!(winner_word(winners[cell])),
        };
        let period = values.period().map(|period| {
            let from = values.ranges()[0].text_at(period.start);
            json!({ "length": period.length, "from": from, "step": period.step, "proved": false })
        });
        #[derive(Serialize)]
        struct Row<A> {
            arguments: A,
            value: serde_json::Value,
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("state", &values.state)?;
        map.serialize_entry(
            "arguments",
            &Streamed(values.arguments.iter().map(|argument| &argument.name)),
        )?;
        map.serialize_entry("of", values.column_name())?;
        map.serialize_entry(
            "rows",
            &Streamed(
                (0..values.cells())
                    .map(|cell| Row { arguments: arguments(cell), value: value(cell) }),
            ),
        )?;
        map.serialize_entry("losing", &Streamed(values.losing().map(arguments)))?;
        map.serialize_entry("period", &period)?;
        map.end()
    }
}
