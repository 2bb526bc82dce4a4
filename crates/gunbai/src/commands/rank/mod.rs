//! `gunbai rank`.

mod explain;

use std::io::Write;

use anyhow::{Context, Result, anyhow};
use encoding_rs::Encoding;
use gunbai_janken::{Hands, Ranking, Standing};
use serde::{Serialize, Serializer};

use crate::hands::HandsArg;
use crate::input::{Source, WrongEncoding};
use crate::output::{
    self, Column, Csv, Decimal, Format, FormatArgs, Level, Table, counted, grouped,
};
use crate::throws::Throws;

/// Rank a CSV file of names and hands
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai rank class.csv
  gunbai rank class.csv --hands 31 --explain Aoi
  gunbai rank from-excel.csv --encoding shift_jis --excel > ranked.csv")]
pub struct Args {
    /// A row for each player, with a name and a hand from 0 to P - 1; `-` is standard input
    file: Source,
    #[command(flatten)]
    hands: HandsArg,
    /// Show this player's points against each hand
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    explain: Option<String>,
    /// The file's encoding, such as shift_jis, unless it has a byte-order mark
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = encoding)]
    encoding: &'static Encoding,
    /// Print only the names, from first place to last
    #[arg(short, long, conflicts_with = "explain")]
    quiet: bool,
    #[command(flatten)]
    format: FormatArgs,
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    // Windows' own name for Shift_JIS, which the web's list lacks.
    let label = if label.eq_ignore_ascii_case("cp932") { "shift_jis" } else { label };
    Encoding::for_label_no_replacement(label.as_bytes())
        .context("the names are those of the web, such as shift_jis, euc-jp and windows-1252")
}

/// A ranked file.
struct Round {
    hands: Hands,
    throws: Throws,
    ranking: Ranking,
}

#[derive(Serialize)]
struct Row<'a> {
    place: usize,
    name: &'a str,
    hand: Decimal<u64>,
    score: Decimal<i128>,
}

pub fn run(args: Args) -> Result<()> {
    let throws = read(&args)?;
    for note in &throws.notes {
        output::report(Level::Note, format_args!("{}: {note}", args.file));
    }
    let HandsArg { hands } = args.hands;
    let round = Round { hands, ranking: Ranking::new(hands, &throws.hands)?, throws };
    match (args.explain, args.format.get()) {
        (Some(name), format) => explain::print(&round, &name, format),
        (None, Format::Table) if args.quiet => output::print(|out| {
            round.rows().try_for_each(|row| writeln!(out, "{}", output::printable(row.name)))
        }),
        (None, Format::Table) => print_table(&round),
        (None, format @ (Format::Csv | Format::Excel)) => print_csv(&round, format),
        (None, Format::Json) => print_json(&round),
    }
}

fn read(args: &Args) -> Result<Throws> {
    let text =
        args.file.read(args.encoding).map_err(|error| match error.is::<WrongEncoding>() {
            true => anyhow!(
                "{error}, or name its encoding, as in `--encoding shift_jis` for Japanese Excel"
            ),
            false => error,
        })?;
    Throws::read(&text, args.hands.hands).with_context(|| args.file.to_string())
}

impl Round {
    fn row(&self, standing: &Standing) -> Row<'_> {
        Row {
            place: standing.place,
            name: self.throws.name(standing.player),
            hand: Decimal(self.throws.hands[standing.player]),
            score: Decimal(standing.score),
        }
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        // Each row misses the cache. Fetched in batches, the misses overlap instead of queueing.
        let fetch = |batch: &[Standing]| batch.iter().map(|s| self.row(s)).collect::<Vec<_>>();
        self.ranking.standings().chunks(256).flat_map(fetch)
    }
}

fn print_table(round: &Round) -> Result<()> {
    let standings = round.ranking.standings().iter();
    let columns = vec![
        Column::number("place", standings.clone().map(|standing| standing.place)),
        Column::text("name", round.throws.names()),
        Column::number("hand", round.throws.hands.iter().copied()),
        Column::number("score", standings.map(|standing| standing.score)),
    ];
    output::print(|out| {
        let mut table = Table::start(out, columns)?;
        for row in round.rows() {
            table.number(row.place)?;
            table.text(row.name)?;
            table.number(row.hand.0)?;
            table.number(row.score.0)?;
        }
        writeln!(
            out,
            "\n{} threw {} of {} hands.",
            counted(round.throws.hands.len() as u64, "player"),
            grouped(round.ranking.distinct_hands().len()),
            grouped(round.hands.count())
        )?;
        if round.ranking.is_stand_off() {
            writeln!(out, "That is a stand-off (aiko): all share place 1.")?;
        }
        Ok(())
    })
}

fn print_csv(round: &Round, format: Format) -> Result<()> {
    Csv::print(format, &["place", "name", "hand", "score"], |csv| {
        round.rows().try_for_each(|row| {
            csv.number(row.place)?;
            csv.text(row.name)?;
            csv.number(row.hand.0)?;
            csv.number(row.score.0)?;
            csv.end_row()
        })
    })
}

fn print_json(round: &Round) -> Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        hands: Decimal<u64>,
        stand_off: bool,
        #[serde(serialize_with = "rows")]
        ranking: &'a Round,
    }

    fn rows<S: Serializer>(round: &&Round, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(round.rows())
    }

    let (hands, stand_off) = (Decimal(round.hands.count()), round.ranking.is_stand_off());
    output::print_json(&Json { hands, stand_off, ranking: round })
}
