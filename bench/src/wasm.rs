//! The workbench's WebAssembly module under Node, against the native engine. Both get the same request, in a
//! process of their own, so the module's time includes starting Node and compiling the module.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use serde_json::Value;

use crate::everyday::{OTHERS, TWELVE, Work, work};
use crate::measure::{BENCH, Cost, median, succeed};

const MOST_SECONDS: &str = "30";

/// Each is to take under a second.
const SMALL: [Work; 4] = [
    work("`4d6kh3`", "dice 4d6kh3", ""),
    work("Craps", "odds craps", ""),
    work("Wythoff's game, a table to 60", "table wythoff heaps(0..=60,0..=60)", ""),
    work("A heap of a million in the halving game", "solve ../halve.game heap(10**6)", ""),
];

pub fn run(gunbai: &Path, tools: &Path, runs: u16, module: Option<&Path>) -> Result<()> {
    if module.is_none() {
        let built = Command::new(format!("{BENCH}/../scripts/wasm")).status()?;
        ensure!(built.success(), "scripts/wasm failed");
    }
    let module =
        module.unwrap_or(&tools.with_file_name("wasm").join("gunbai.wasm")).canonicalize()?;
    let (mut native, mut wasm) = (Command::new(gunbai), node("engine.mjs"));
    native.args(["workbench", "--engine"]);
    wasm.arg(module).arg(MOST_SECONDS);

    let (mut out, mut ratios) = (io::stdout(), Vec::new());
    writeln!(
        out,
        "| Work | Native | WebAssembly | Times as long | Memory, native | WebAssembly |"
    )?;
    writeln!(out, "| --- | --- | --- | --- | --- | --- |")?;
    for (at, work) in SMALL.iter().chain(&TWELVE).chain(&OTHERS).enumerate() {
        // Residues and test cases are not the workbench's, and it chooses its own digits.
        let name = work.name.split(", `--").next().unwrap_or(work.name);
        let request = request_for(work)?;
        let Some([ours, its]) = measure([&mut native, &mut wasm], request.path(), runs)
            .with_context(|| name.to_owned())?
        else {
            writeln!(out, "| {name} | | over {MOST_SECONDS} s or 2 GB | | | |")?;
            continue;
        };
        let ratio = its.seconds / ours.seconds;
        writeln!(
            out,
            "| {name} | {:.2} s | {:.2} s | {ratio:.1} | {:.0} MB | {:.0} MB |",
            ours.seconds, its.seconds, ours.megabytes, its.megabytes
        )?;
        ratios.extend((at >= SMALL.len()).then(|| ratio.ln()));
    }
    let mean = (ratios.iter().sum::<f64>() / ratios.len() as f64).exp();
    Ok(writeln!(
        out,
        "\nOver the {} everyday games that it finishes, the geometric mean is {mean:.1}.",
        ratios.len()
    )?)
}

fn node(script: &str) -> Command {
    let mut command = Command::new("node");
    command.current_dir(format!("{BENCH}/everyday"));
    command.arg(format!("{BENCH}/../crates/workbench/wasm/node/{script}"));
    command
}

/// Of several test cases, which here are equally long, it has the first.
fn request_for(work: &Work) -> Result<tempfile::NamedTempFile> {
    let mut input = (work.input)(&mut SmallRng::seed_from_u64(1));
    if work.arguments.contains("--cases") {
        let words: Vec<&str> = input.split_whitespace().collect();
        input = words[1..][..(words.len() - 1) / words[0].parse::<usize>()?].join(" ");
    }
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, input)?;
    let arguments = work.arguments.split(' ');
    let (_, request) = succeed(node("request.mjs").args(arguments), Some(file.path()))?;
    std::fs::write(&file, request)?;
    Ok(file)
}

/// The median cost for each engine, or `None` if one of them reaches a limit.
fn measure(mut engines: [&mut Command; 2], request: &Path, runs: u16) -> Result<Option<[Cost; 2]>> {
    let mut costs = [Vec::new(), Vec::new()];
    for _ in 0..runs {
        let mut answers = Vec::new();
        for (engine, costs) in engines.iter_mut().zip(&mut costs) {
            let (cost, messages) = succeed(engine, Some(request))?;
            let last: Value = serde_json::from_str(messages.lines().last().context("no message")?)?;
            let is_cut_short = last["answer"]["figure"]["text"]
                .as_str()
                .is_some_and(|text| text.starts_with("between"));
            if last["kind"] == "trap" || last["is_too_large"] == true || is_cut_short {
                return Ok(None);
            }
            ensure!(last["kind"] == "reply", "{last}");
            costs.push(cost);
            answers.push(match &last["answer"]["figure"] {
                Value::Null => last["answer"].clone(),
                figure => figure["text"].clone(),
            });
        }
        ensure!(answers[0] == answers[1], "the answers differ");
    }
    Ok(Some(costs.map(median)))
}
