//! Everyday games, against the plain C++ that a user would write for each.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::measure::{BENCH, build_baseline, compare, median, succeed};

const STONES: usize = 3000;
const SQUARES: usize = 200_000;

struct Work {
    name: &'static str,
    arguments: &'static str,
    /// A file of `baselines/`, and its arguments.
    baseline: &'static str,
    input: fn(&mut SmallRng) -> String,
    target: &'static str,
}

const STONE_GAME: Work = Work {
    name: "Stone Game VII, 3,000 stones",
    arguments: "expect stones.game",
    baseline: "stones",
    input: |rng| numbers(STONES, (0..STONES).map(|_| rng.random_range(1..=1000))),
    target: "3, 200 MB",
};

const YAHTZEE: Work = Work {
    name: "Yahtzee without the bonus, `--digits 2`",
    arguments: "expect yahtzee.game --digits 2",
    baseline: "yahtzee 0",
    input: |_| String::new(),
    target: "15, 400 MB",
};

const WORKS: [Work; 9] = [
    STONE_GAME,
    Work {
        name: "The same, with the total as an argument",
        arguments: "expect stones-total.game",
        ..STONE_GAME
    },
    Work {
        name: "A race of two dice to 2,000 squares, `--mod`",
        arguments: "odds race.game --mod 998244353",
        baseline: "race 2000",
        input: |_| String::new(),
        target: "",
    },
    Work {
        name: "Sugoroku 3, 200,000 squares, `--mod`",
        arguments: "expect sugoroku-3.game --mod 998244353",
        baseline: "sugoroku3",
        input: |rng| numbers(SQUARES, (1..SQUARES).map(|at| rng.random_range(1..=SQUARES - at))),
        target: "10, 200 MB",
    },
    Work {
        name: "The Royal Game of Ur, three pieces, `--digits 6`",
        arguments: "odds ur.game --digits 6",
        baseline: "ur 3",
        input: |_| String::new(),
        target: "1.5",
    },
    Work {
        name: "Domineering on 6 x 5, the winner",
        arguments: "solve domineering.game --set columns=5",
        baseline: "domineering 6 5",
        input: |_| String::new(),
        target: "1",
    },
    YAHTZEE,
    Work {
        name: "The same, in one state",
        arguments: "expect yahtzee-one-state.game --digits 2",
        ..YAHTZEE
    },
    Work {
        name: "The same, with the boxes offered after every roll",
        arguments: "expect yahtzee-early.game --digits 2",
        ..YAHTZEE
    },
];

const LONG: Work = Work {
    name: "Yahtzee with the bonus",
    arguments: "expect yahtzee.game --digits 2 --set bonus=35",
    baseline: "yahtzee 35",
    input: |_| String::new(),
    target: "30, 2 GB",
};

fn numbers(count: usize, rest: impl Iterator<Item = usize>) -> String {
    [count].into_iter().chain(rest).map(|number| format!("{number} ")).collect()
}

pub fn run(gunbai: &Path, tools: &Path, runs: u16) -> Result<()> {
    let (gunbai, input) = (gunbai.canonicalize()?, tempfile::NamedTempFile::new()?);
    let ask = |arguments: &str| {
        let mut command = Command::new(&gunbai);
        command.current_dir(format!("{BENCH}/everyday")).args(arguments.split(' ')).arg("-q");
        command
    };
    let heaps = &mut [5, 6].map(|power| ask(&format!("solve three-ranges.game heap(10**{power})")));
    let (heaps, mut out) = (compare(heaps, None, runs)?, io::stdout());
    let growth = heaps[1].seconds / heaps[0].seconds;
    writeln!(
        out,
        "Three ranges: 10^6 takes {growth:.1} times as long as 10^5; the target is 20.\n"
    )?;

    writeln!(out, "| Work | C++ | gunbai | Times as long | gunbai's memory | Target |")?;
    writeln!(out, "| --- | --- | --- | --- | --- | --- |")?;
    for (work, runs) in WORKS.into_iter().map(|work| (work, runs)).chain([(LONG, 1)]) {
        let Work { name, arguments, baseline, target, .. } = work;
        std::fs::write(&input, (work.input)(&mut SmallRng::seed_from_u64(1)))?;
        let words: Vec<&str> = baseline.split(' ').collect();
        let (program, mut theirs, mut ours) =
            (build_baseline(words[0], tools)?, Vec::new(), Vec::new());
        for _ in 0..runs {
            let (cost, expected) =
                succeed(Command::new(&program).args(&words[1..]), Some(input.path()))?;
            let (own, answer) = succeed(&mut ask(arguments), Some(input.path()))?;
            ensure!(answer == expected, "{name}: the answers differ");
            theirs.push(cost);
            ours.push(own);
        }
        let (theirs, ours) = (median(theirs).seconds, median(ours));
        let (seconds, megabytes, ratio) = (ours.seconds, ours.megabytes, ours.seconds / theirs);
        writeln!(
            out,
            "| {name} | {theirs:.2} s | {seconds:.2} s | {ratio:.1} | {megabytes:.0} MB | {target} |"
        )?;
    }
    Ok(())
}
