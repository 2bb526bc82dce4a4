//! `gunbai odds` and `expect` against the model checker Storm, and `mana-deal` against `factor`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::measure::{BENCH, Cost, compare, install_python, median, succeed};

const MANA_VALUES: usize = 50_000;
/// Exact Pig is tried from this goal, in steps, until it takes over a minute.
const FIRST_PIG_GOAL: usize = 80;
const PIG_STEP: usize = 5;

struct Work {
    name: &'static str,
    /// The model, its constants and the mode, for `baselines/storm/run.py`.
    storm: &'static str,
    /// One row for each way of asking.
    arguments: &'static [&'static str],
    /// For Sushi, how many plates of three.
    plates: usize,
}

const EXACT: [Work; 6] = [
    Work {
        name: "Gambler's ruin to 8,000",
        storm: "ruin N=8000 lu",
        arguments: &["odds ruin.game --set goal=8000"],
        plates: 0,
    },
    Work {
        name: "A walk on a square of 36",
        storm: "walk2d N=36 lu",
        arguments: &["expect walk2d.game --set side=36"],
        plates: 0,
    },
    Work {
        name: "Mana Deal, r = 1,300",
        storm: "mana M=1301 exact",
        arguments: &["odds mana-deal --set r=1300"],
        plates: 0,
    },
    Work {
        name: "Risk, 600 against 600",
        storm: "risk A=600,D=600 acyclic",
        arguments: &["odds risk battle(600,600)"],
        plates: 0,
    },
    Work {
        name: "Solitaire Pig to 300",
        storm: "pig1 N=300 exact",
        arguments: &["expect solitaire-pig --min --set goal=300"],
        plates: 0,
    },
    Work {
        name: "Sushi, 75 plates",
        storm: "sushi N1=0,N2=0,N3=75 exact",
        arguments: &["expect sushi"],
        plates: 75,
    },
];

const LARGE: Work = Work {
    name: "Sushi, 300 plates",
    storm: "sushi N1=0,N2=0,N3=300 sound",
    arguments: &["expect sushi --float", "expect sushi --mod 998244353"],
    plates: 300,
};

struct Bench {
    gunbai: PathBuf,
    python: PathBuf,
    input: tempfile::NamedTempFile,
    runs: u16,
}

pub fn run(gunbai: &Path, tools: &Path, runs: u16) -> Result<()> {
    let (python, input) = (install_storm(tools)?, tempfile::NamedTempFile::new()?);
    let (bench, mut out) =
        (Bench { gunbai: gunbai.canonicalize()?, python, input, runs }, io::stdout());
    writeln!(out, "| Work | Storm | gunbai | Times as fast | Storm's memory | gunbai's |")?;
    writeln!(out, "| --- | --- | --- | --- | --- | --- |")?;
    let mut product = 1.0;
    for work in &EXACT {
        product *= bench.against_storm(work)?;
    }
    bench.against_storm(&LARGE)?;
    writeln!(
        out,
        "\n- The geometric mean of the exact ones is {:.0}.",
        product.powf(1.0 / EXACT.len() as f64)
    )?;

    let mut random = SmallRng::seed_from_u64(1);
    let value = |_| format!("{}\n", 10u64.pow(18) - random.random_range(0..10u64.pow(16)));
    std::fs::write(&bench.input, (0..MANA_VALUES).map(value).collect::<String>())?;
    let commands = &mut [Command::new("factor"), bench.command("mana-deal --mod 998244353")];
    let costs = compare(commands, Some(bench.input.path()), runs)?;
    writeln!(
        out,
        "- `mana-deal --mod` takes {:.2} s, and `factor` {:.2} s.",
        costs[1].seconds, costs[0].seconds
    )?;

    let pig = compare(&mut [bench.command("odds pig --float")], None, runs)?[0];
    writeln!(
        out,
        "- Pig to 100 with `--float` takes {:.1} s and {:.0} MB.",
        pig.seconds, pig.megabytes
    )?;
    let fails = |goal: &usize| {
        succeed(&mut bench.command(&format!("odds pig --set goal={goal} --timeout 60")), None)
            .is_err()
    };
    let first_failure =
        (FIRST_PIG_GOAL..).step_by(PIG_STEP).find(fails).context("no goal takes a minute")?;
    Ok(writeln!(
        out,
        "- Pig gets an exact fraction within a minute up to a goal of {}.",
        first_failure - PIG_STEP
    )?)
}

impl Bench {
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.gunbai);
        command.current_dir(BENCH).args(arguments.split(' ')).arg("-q");
        command
    }

    /// Prints the work's rows, and gives its last ratio.
    fn against_storm(&self, work: &Work) -> Result<f64> {
        std::fs::write(&self.input, format!("{} {}", work.plates, "3 ".repeat(work.plates)))?;
        let (mut theirs, mut ours) = (Vec::new(), vec![Vec::new(); work.arguments.len()]);
        for _ in 0..self.runs {
            let mut storm = Command::new(&self.python);
            storm.arg(format!("{BENCH}/baselines/storm/run.py")).args(work.storm.split(' '));
            let (cost, said) = succeed(&mut storm, None)?;
            let (seconds, answer) = said
                .trim()
                .rsplit('\n')
                .next()
                .and_then(|line| line.split_once(' '))
                .context("Storm gave no answer")?;
            theirs.push(Cost { seconds: seconds.parse()?, ..cost });
            for (arguments, costs) in work.arguments.iter().zip(&mut ours) {
                let (cost, own) = succeed(&mut self.command(arguments), Some(self.input.path()))?;
                ensure!(
                    !answer.contains('/') || own.trim() == answer,
                    "{}: the fractions differ",
                    work.name
                );
                costs.push(cost);
            }
        }
        let (theirs, mut ratio) = (median(theirs), 0.0);
        for (arguments, ours) in work.arguments.iter().zip(ours.into_iter().map(median)) {
            let flag = arguments.split(' ').nth(2).filter(|_| work.arguments.len() > 1);
            let name = flag.map_or(work.name.into(), |flag| format!("{}, `{flag}`", work.name));
            ratio = theirs.seconds / ours.seconds;
            writeln!(
                io::stdout(),
                "| {name} | {:.1} s | {:.2} s | {ratio:.1} | {:.0} MB | {:.0} MB |",
                theirs.seconds,
                ours.seconds,
                theirs.megabytes,
                ours.megabytes
            )?;
        }
        Ok(ratio)
    }
}

pub fn install_storm(tools: &Path) -> Result<PathBuf> {
    install_python(&tools.join("storm"), "stormpy==2.0.0 python-flint")
}
