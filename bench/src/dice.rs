//! `gunbai dist` against the dice library icepool.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::measure::{BENCH, install_python, middle, succeed};

/// A name, the arguments of `baselines/icepool_dice.py`, and those of `gunbai dist`.
const WORKS: [[&str; 3]; 8] = [
    ["The best 10 of 20d20", "keep 20 20 10", "dice/keep.game roll(20,20,10)"],
    ["The best 25 of 50d20", "keep 50 20 25", "dice/keep.game roll(50,20,25)"],
    ["10 exploding d6", "explode 10", "dice/explode.game roll(10,0)"],
    ["40 exploding d6", "explode 40", "dice/explode.game roll(40,0)"],
    ["20d10 against 20d10, the better halves", "opposed 20", "dice/opposed.game attack(20)"],
    ["60d10 against 60d10", "opposed 60", "dice/opposed.game attack(60)"],
    ["Pulls for 2 featured prizes", "pulls 2", "gacha pull(2,0,0)"],
    ["Pulls for 7", "pulls 7", "gacha pull(7,0,0)"],
];

pub fn run(gunbai: &Path, tools: &Path, runs: u16) -> Result<()> {
    let (python, mut out) =
        (install_python(&tools.join("icepool"), "icepool==2.1.3")?, io::stdout());
    writeln!(out, "| Work | icepool | gunbai | Times as fast |\n| --- | --- | --- | --- |")?;
    let mut product = 1.0;
    for [name, theirs, ours] in WORKS {
        let (mut their_times, mut own_times) = (Vec::new(), Vec::new());
        for _ in 0..runs {
            let mut icepool = Command::new(&python);
            icepool.arg(format!("{BENCH}/baselines/icepool_dice.py")).args(theirs.split(' '));
            let (_, printed) = succeed(&mut icepool, None)?;
            let (seconds, rows) = printed.split_once('\n').context("icepool printed nothing")?;
            let mut dist = Command::new(gunbai.canonicalize()?);
            let (cost, own) =
                succeed(dist.current_dir(BENCH).args(["dist", "-q"]).args(ours.split(' ')), None)?;
            ensure!(own == rows, "{name}: the fractions differ");
            their_times.push(seconds.parse()?);
            own_times.push(cost.seconds);
        }
        let (theirs, ours) = (middle(their_times), middle(own_times));
        writeln!(out, "| {name} | {theirs:.3} s | {ours:.3} s | {:.1} |", theirs / ours)?;
        product *= theirs / ours;
    }
    Ok(writeln!(out, "\nThe geometric mean is {:.1}.", product.powf(1.0 / WORKS.len() as f64))?)
}
