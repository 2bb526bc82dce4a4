//! `gunbai rank --explain`: where one player's score comes from.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::{Round, Row};
use crate::output::{self, Column, Csv, Decimal, Format, Out, Table, grouped, printable};
use crate::typed::fold;

/// Each namesake is explained against every hand, so their number multiplies the output.
const MAX_NAMESAKES: usize = 100;

#[derive(Serialize)]
struct Explanation<'a> {
    #[serde(flatten)]
    player: Row<'a>,
    #[serde(serialize_with = "serialize_bouts")]
    against: League<'a>,
}

/// One hand's bouts against each distinct hand.
struct League<'a> {
    round: &'a Round,
    /// Every player, by hand and then in the file's order.
    by_hand: &'a [usize],
    hand: u64,
}

#[derive(Clone, Copy, Serialize)]
struct Bout<'a> {
    hand: Decimal<u64>,
    points: Decimal<i64>,
    /// The first who threw that hand, and how many did.
    thrown_by: &'a str,
    players: usize,
}

impl<'a> League<'a> {
    fn bouts(&self) -> impl Iterator<Item = Bout<'a>> + Clone {
        let (Round { hands, throws, .. }, own) = (self.round, self.hand);
        self.by_hand.chunk_by(|&a, &b| throws.hands[a] == throws.hands[b]).map(move |players| {
            let hand = throws.hands[players[0]];
            Bout {
                hand: Decimal(hand),
                points: Decimal(hands.points(own, hand)),
                thrown_by: throws.name(players[0]),
                players: players.len(),
            }
        })
    }
}

fn serialize_bouts<S: serde::Serializer>(league: &League, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(league.bouts())
}

pub(super) fn print(round: &Round, name: &str, format: Format) -> Result<()> {
    let mut players: Vec<Row> = round.rows().filter(|row| row.name == name).collect();
    if players.is_empty() {
        let folded = fold(name);
        players = round.rows().filter(|row| fold(row.name) == folded).collect();
    }
    ensure!(!players.is_empty(), "no player is called \"{name}\"");
    ensure!(players.len() <= MAX_NAMESAKES, "over {MAX_NAMESAKES} players are called \"{name}\"");

    let mut by_hand: Vec<usize> = (0..round.throws.hands.len()).collect();
    by_hand.sort_by_cached_key(|&player| round.throws.hands[player]);
    let explain = |player| {
        let Row { hand: Decimal(hand), .. } = player;
        Explanation { player, against: League { round, by_hand: &by_hand, hand } }
    };
    let explanations: Vec<_> = players.into_iter().map(explain).collect();

    match format {
        Format::Json => output::print_json(&explanations),
        Format::Csv | Format::Excel => {
            Csv::print(format, &["name", "hand", "against", "points"], |csv| {
                explanations.iter().try_for_each(|explanation| write_csv(csv, explanation))
            })
        }
        Format::Table => output::print(|out| {
            explanations.iter().enumerate().try_for_each(|(index, explanation)| {
                out.write_all(if index > 0 { b"\n" } else { b"" })?;
                write_table(out, explanation)
            })
        }),
    }
}

fn write_csv(csv: &mut Csv, Explanation { player, against }: &Explanation) -> io::Result<()> {
    against.bouts().try_for_each(|bout| {
        csv.text(player.name)?;
        csv.number(player.hand.0)?;
        csv.number(bout.hand.0)?;
        csv.number(bout.points.0)?;
        csv.end_row()
    })
}

fn write_table(out: &mut Out, Explanation { player, against }: &Explanation) -> io::Result<()> {
    let Row { place, name, hand: Decimal(hand), score: Decimal(score) } = *player;
    let players = grouped(against.by_hand.len());
    writeln!(
        out,
        "{} threw {hand}: score {score}, place {place} of {players}.\n",
        printable(name)
    )?;
    let points = against.bouts().map(|bout| i128::from(bout.points.0));
    let columns = vec![
        Column::number("against", against.bouts().map(|bout| bout.hand.0)),
        Column::number("points", points.chain([score])),
        Column::text("thrown by", []),
    ];
    let mut table = Table::start(out, columns)?;
    for bout in against.bouts() {
        table.number(bout.hand.0)?;
        table.number(bout.points.0)?;
        match bout.players - 1 {
            0 => table.text(bout.thrown_by)?,
            more => table.text(&format!("{} and {} more", bout.thrown_by, grouped(more)))?,
        }
    }
    table.text("total")?;
    table.number(score)?;
    table.text("")
}
