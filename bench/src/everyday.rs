//! Everyday games, against the plain C++ that a user would write for each.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::measure::{BENCH, build_baseline, compare, median, succeed};

pub struct Work {
    pub name: &'static str,
    pub arguments: &'static str,
    /// A file of `baselines/`, and its arguments.
    baseline: &'static str,
    pub input: fn(&mut SmallRng) -> String,
}

pub const fn work(name: &'static str, arguments: &'static str, baseline: &'static str) -> Work {
    Work { name, arguments, baseline, input: |_| String::new() }
}

/// The target is 2 times the C++'s time in the geometric mean, and none over 6.
pub const TWELVE: [Work; 12] = [
    Work {
        input: |rng| counted((0..1500).map(|_| rng.random_range(1..=10_000))),
        ..work("Stone Game II, 1,500 piles", "expect stone-game-2.game", "stone-game-2")
    },
    Work {
        input: |rng| counted((0..14_999).map(|_| hundredths(rng.random_range(1..=99)))),
        ..work("14,999 coins, `--mod`", "odds coins.game --mod 998244353", "coins")
    },
    work(
        "Collecting Bugs, `--digits 9`",
        "expect collecting-bugs.game --digits 9",
        "collecting-bugs 4000 4000",
    ),
    work(
        "Shut the Box, 18 tiles, `--digits 9`",
        "expect shut-the-box.game --min --digits 9",
        "shut-the-box 18 10",
    ),
    Work { input: fish, ..work("20 fish, `--digits 9`", "odds fish.game --digits 9", "fish") },
    work("Hog to 800, `--digits 6`", "odds hog.game --digits 6", "hog 800"),
    Work {
        input: |rng| {
            counted(
                (0..30).map(|_| format!("3 {}", words((0..6).map(|_| rng.random_range(0..4000))))),
            )
        },
        ..work(
            "Knights on a board of 4,000 x 4,000",
            "solve chessboard.game --cases",
            "chessboard 4000",
        )
    },
    work(
        "Cutting Game, a table to 600",
        "table cutting-game.game sheet(600,2..=600) --format csv",
        "cutting-game 600",
    ),
    work("Connect Four on 5 x 4", "solve connect-four.game", "connect-four 5 4"),
    work("Chomp on 10 x 12, `--moves`", "solve chomp-bar.game --moves", "chomp-bar 10 12"),
    Work {
        input: |rng| {
            format!(
                "350000 1000000 {}",
                words((0..2_000_000).map(|_| rng.random_range(0..350_000)))
            )
        },
        ..work(
            "A token on a graph of 1,000,000 edges",
            "table graph-token.game at(0..30) --of winner --format csv",
            "graph-token",
        )
    },
    Work {
        input: |rng| {
            format!(
                "10000000 100 {}",
                counted((0..10).map(|at| at * 1_000_000 + rng.random_range(1..1_000_000)))
            )
        },
        ..work(
            "Sugoroku 2, 10,000,000 squares, `--mod`",
            "expect sugoroku-2.game --mod 998244353",
            "sugoroku-2",
        )
    },
];

const STONE_GAME: Work = Work {
    input: |rng| counted((0..3000).map(|_| rng.random_range(1..=1000))),
    ..work("Stone Game VII, 3,000 stones", "expect stones.game", "stones")
};

/// The targets are 1.5 for Stone Game VII and Ur, 3 for the race, 1 for Domineering and 7 for Yahtzee.
pub const OTHERS: [Work; 9] = [
    STONE_GAME,
    Work {
        name: "The same, with the total as an argument",
        arguments: "expect stones-total.game",
        ..STONE_GAME
    },
    work(
        "A race of two dice to 2,000 squares, `--mod`",
        "odds race.game --mod 998244353",
        "race 2000",
    ),
    Work {
        input: |rng| {
            format!("200000 {}", words((1..200_000).map(|at| rng.random_range(1..=200_000 - at))))
        },
        ..work(
            "Sugoroku 3, 200,000 squares, `--mod`",
            "expect sugoroku-3.game --mod 998244353",
            "sugoroku3",
        )
    },
    work("The Royal Game of Ur, three pieces, `--digits 6`", "odds ur.game --digits 6", "ur 3"),
    work(
        "Domineering on 6 x 5, the winner",
        "solve domineering.game --set columns=5",
        "domineering 6 5",
    ),
    work("Yahtzee without the bonus, `--digits 2`", "expect yahtzee.game --digits 2", "yahtzee 0"),
    work("The same, in one state", "expect yahtzee-one-state.game --digits 2", "yahtzee 0"),
    work(
        "The same, with the boxes offered after every roll",
        "expect yahtzee-early.game --digits 2",
        "yahtzee 0",
    ),
];

const LONG: Work =
    work("Yahtzee with the bonus", "expect yahtzee.game --digits 2 --set bonus=35", "yahtzee 35");

fn words(all: impl Iterator<Item: Display>) -> String {
    all.map(|word| format!("{word} ")).collect()
}

fn counted(all: impl ExactSizeIterator<Item: Display>) -> String {
    format!("{} {}", all.len(), words(all))
}

fn hundredths(count: u32) -> String {
    format!("0.{count:02}")
}

/// Of two fish, one eats the other.
fn fish(rng: &mut SmallRng) -> String {
    const FISH: usize = 20;
    let mut eats = [[0; FISH]; FISH];
    for (one, other) in (0..FISH).flat_map(|one| (0..one).map(move |other| (one, other))) {
        eats[one][other] = rng.random_range(1..=99);
        eats[other][one] = 100 - eats[one][other];
    }
    format!("{FISH} {}", words(eats.into_iter().flatten().map(hundredths)))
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

    writeln!(out, "| Work | C++ | gunbai | Times as long | Memory of the C++ | Of gunbai |")?;
    writeln!(out, "| --- | --- | --- | --- | --- | --- |")?;
    let mut ratios = Vec::new();
    for (work, runs) in TWELVE.into_iter().chain(OTHERS).map(|work| (work, runs)).chain([(LONG, 1)])
    {
        let Work { name, arguments, baseline, .. } = work;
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
        let (theirs, ours) = (median(theirs), median(ours));
        let ratio = ours.seconds / theirs.seconds;
        writeln!(
            out,
            "| {name} | {:.2} s | {:.2} s | {ratio:.1} | {:.0} MB | {:.0} MB |",
            theirs.seconds, ours.seconds, theirs.megabytes, ours.megabytes
        )?;
        ratios.push(ratio.ln());
    }
    let mean = ratios[..TWELVE.len()].iter().sum::<f64>() / TWELVE.len() as f64;
    Ok(writeln!(out, "\nThe geometric mean of the first twelve is {:.1}.", mean.exp())?)
}
