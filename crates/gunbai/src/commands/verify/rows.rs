//! The ranking, as both formats show it.

use std::io::{self, Write};

use gunbai_draw::{Label, Placing, Prize};
use serde_json::{Value, json};

use crate::output::{Column, Csv, Decimal, Format, Out, Table, grouped};

const SHOWN_ROWS: usize = 10;
pub const AS_DRAWN: &str = "These are the prizes as drawn. Absences and tie-breaks can move them, and\nare no part of a transcript.";

pub struct Row<'a> {
    pub placing: &'a Placing,
    pub name: &'a Label,
    pub prize: Option<&'a Label>,
}

impl Row<'_> {
    pub fn to_json<const N: usize>(&self, further: [(&str, Value); N]) -> Value {
        let mut row = json!({
            "place": self.placing.place,
            "seat": self.placing.seat,
            "name": self.name,
            "hand": self.placing.hand.map(Decimal),
            "score": self.placing.score.map(Decimal),
            "prize": self.prize,
        });
        further.into_iter().for_each(|(key, value)| row[key] = value);
        row
    }
}

pub fn print_csv<'a>(
    mut rows: impl Iterator<Item = Row<'a>>,
    format: Format,
) -> anyhow::Result<()> {
    Csv::print(format, &["place", "seat", "name", "hand", "score", "prize_as_drawn"], |csv| {
        rows.try_for_each(|Row { placing, name, prize }| {
            csv.number(placing.place)?;
            csv.number(placing.seat)?;
            csv.text(name.as_str())?;
            csv.numeral(&placing.hand.map(|hand| hand.to_string()).unwrap_or_default())?;
            csv.numeral(&placing.score.map(|score| score.to_string()).unwrap_or_default())?;
            csv.text(prize.map_or("", Label::as_str))?;
            csv.end_row()
        })
    })
}

pub fn write_leaders<'a>(
    out: &mut Out,
    rows: impl ExactSizeIterator<Item = Row<'a>>,
    prizes: &[Prize],
) -> io::Result<()> {
    let more = rows.len().saturating_sub(SHOWN_ROWS);
    let shown: Vec<_> = rows.take(SHOWN_ROWS).collect();
    let columns = vec![
        Column::number("place", shown.iter().map(|row| row.placing.place)),
        Column::number("seat", shown.iter().map(|row| row.placing.seat)),
        Column::text("name", shown.iter().map(|row| row.name.as_str())),
        Column::text(if prizes.is_empty() { "" } else { "prize as drawn" }, []),
    ];
    let mut table = Table::start(out, columns)?;
    for row in &shown {
        table.number(row.placing.place)?;
        table.number(row.placing.seat)?;
        table.text(row.name.as_str())?;
        table.text(row.prize.map_or("", Label::as_str))?;
    }
    if more > 0 {
        writeln!(out, "and {} more (--json lists all)", grouped(more))?;
    }
    if !prizes.is_empty() {
        writeln!(out, "\n{AS_DRAWN}")?;
    }
    Ok(())
}
