//! `gunbai dice` and `gunbai dist` against the dice library icepool.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::measure::{BENCH, install_python, middle, succeed};

/// A name, the arguments of `baselines/icepool_dice.py`, and those of gunbai, with `|` between them. What takes
/// one line there is `gunbai dice` here.
const WORKS: [[&str; 3]; 15] = [
    ["The best 10 of 20d20", "keep 20 20 10", "dice|20d20kh10"],
    ["The best 25 of 50d20", "keep 50 20 25", "dice|50d20kh25"],
    ["10 d6 that explode up to nine times", "explode 10", "dice|repeat(10, min(1d6!, 60))"],
    ["40 of those", "explode 40", "dice|repeat(40, min(1d6!, 60))"],
    ["20d10 against 20d10, the better halves", "opposed 20", "dice|20d10kh10 - 20d10kh10"],
    ["60d10 against 60d10", "opposed 60", "dice|60d10kh30 - 60d10kh30"],
    ["The best 6 of twelve 3d6", "best 6 12", "dice|highest(6, 12, 3d6)"],
    ["The best 15 of thirty 3d6", "best 15 30", "dice|highest(15, 30, 3d6)"],
    [
        "The matching sets in 10d10",
        "sets 10",
        "dice|sort([n for [face, n] in by_face(pool(10, 1d10)) if n >= 2])",
    ],
    [
        "The matching sets in 20d10",
        "sets 20",
        "dice|sort([n for [face, n] in by_face(pool(20, 1d10)) if n >= 2])",
    ],
    ["Two pools of 10 mixed dice that cancel", "cancel 2", "dist|dice/cancel.game|contest(2)"],
    ["Two such pools of 20", "cancel 4", "dist|dice/cancel.game|contest(4)"],
    [
        "Five d20 against five, with critical hits",
        "duel 5 16 14",
        "dist|dice/duel.game|duel(5,16,14)",
    ],
    ["Pulls for 2 featured prizes", "pulls 2", "dist|gacha|pull(2,0,0)"],
    ["Pulls for 7", "pulls 7", "dist|gacha|pull(7,0,0)"],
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
                succeed(dist.current_dir(BENCH).args(ours.split('|')).arg("-q"), None)?;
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
