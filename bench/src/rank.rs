//! `gunbai rank` on a million rows, against `sort` ordering the same file by hand.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::measure::compare;

const ROWS: usize = 1_000_000;
const NAMES: [&str; 4] = ["Aoi", "Benjamin", "髙橋 蓮", "さくら"];
const FORMATS: [&str; 3] = ["table", "csv", "json"];

pub fn run(gunbai: &Path, runs: u16) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("throws.csv");
    write_throws(&file)?;

    let mut sort = Command::new("sort");
    // The C locale is sort's fastest.
    sort.args(["-t,", "-k2,2n"]).arg(&file).env("LC_ALL", "C");
    let mut commands = vec![sort];
    for format in FORMATS {
        let mut rank = Command::new(gunbai);
        rank.arg("rank").arg(&file).args(["--format", format]);
        commands.push(rank);
    }
    let costs = compare(&mut commands, None, runs)?;

    let mut out = io::stdout();
    writeln!(out, "Ranking {ROWS} rows. Target: at most 1.5 times sort's time, under 300 MB.\n")?;
    writeln!(out, "| Command | Time | Against sort | Peak memory |\n| --- | --- | --- | --- |")?;
    let labels = FORMATS.map(|format| format!("gunbai rank --format {format}"));
    for (label, cost) in ["sort -t, -k2,2n".into()].into_iter().chain(labels).zip(&costs) {
        let (seconds, ratio) = (cost.seconds, cost.seconds / costs[0].seconds);
        writeln!(out, "| `{label}` | {seconds:.2} s | {ratio:.2} | {:.0} MB |", cost.megabytes)?;
    }
    Ok(())
}

fn write_throws(path: &Path) -> io::Result<()> {
    let mut rng = SmallRng::seed_from_u64(1);
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "name,hand")?;
    for (row, name) in (0..ROWS).zip(NAMES.iter().cycle()) {
        writeln!(file, "{name} {row},{}", rng.random_range(0..2_000_000_000_003u64))?;
    }
    file.flush()
}
