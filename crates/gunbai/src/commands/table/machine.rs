//! A table as CSV or JSON.

use anyhow::Result;
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::json;

use super::values::{Cells, Values};
use crate::chance::Figure;
use crate::output::{self, Csv, Streamed};
use crate::solving::winner_word;

pub fn print_csv(values: &Values) -> Result<()> {
    let names = values.arguments.iter().map(|argument| &*argument.name);
    let columns = match &values.table {
        Cells::Figures(_, figures) if matches!(figures[..], [Figure::Between(..), ..]) => {
            ["low", "high"].map(|side| format!("{}_{side}", values.column_name())).to_vec()
        }
        _ => vec![values.column_name().into()],
    };
    Csv::print(&names.chain(columns.iter().map(String::as_str)).collect::<Vec<_>>(), |csv| {
        (0..values.cells()).try_for_each(|cell| {
            values.arguments.iter().try_for_each(|argument| match &argument.list {
                Some(list) => csv.text(list),
                None => csv.number(argument.at(cell)),
            })?;
            match &values.table {
                Cells::Grundy(grundy) => csv.number(grundy[cell])?,
                Cells::Winners(winners) => csv.text(winner_word(winners[cell]))?,
                Cells::Figures(_, figures) => {
                    figures[cell].words().iter().try_for_each(|word| csv.numeral(word))?
                }
            }
            csv.end_row()
        })
    })
}

pub fn print_json(values: &Values) -> Result<()> {
    output::print_json(&Json(values))
}

struct Json<'a>(&'a Values);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(values) = self;
        let arguments =
            |cell| Streamed(values.arguments.iter().map(move |argument| argument.text_at(cell)));
        let value = |cell: usize| match &values.table {
            Cells::Grundy(grundy) => json!(grundy[cell]),
            Cells::Winners(winners) => json!(winner_word(winners[cell])),
            Cells::Figures(_, figures) => figures[cell].json().into(),
        };
        let proved = values.proved.map(|period| json!({ "length": period.length, "from": period.start.to_string(), "step": 0, "proved": true }));
        let period = proved.or_else(|| {
            let period = values.period()?;
            let from = values.ranges()[0].text_at(period.start);
            Some(json!({ "length": period.length, "from": from, "step": period.step, "proved": false }))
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
        if !matches!(values.table, Cells::Figures(..)) {
            map.serialize_entry("losing", &Streamed(values.losing().map(arguments)))?;
            map.serialize_entry("period", &period)?;
        }
        map.end()
    }
}
