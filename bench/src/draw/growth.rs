//! How locking, ranking and verifying grow with the seats, without sockets.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use gunbai_draw::{Hands, Mode, Opening, Roster, Seat, Terms, Transcript};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::measure::middle;

const SIZES: [usize; 3] = [1_000, 10_000, 100_000];

pub fn run(runs: u16) -> Result<()> {
    let mut out = io::stdout();
    writeln!(out, "\nWithout sockets. Target: the last column does not grow.\n")?;
    writeln!(out, "| Seats | Lock | Rank | Verify | All three, over n log2 n |")?;
    writeln!(out, "| --- | --- | --- | --- | --- |")?;
    let terms =
        Terms::new([1; 16].into(), "Hall".parse()?, Hands::INFINITE, Mode::Spin, 15, vec![])?;
    for size in SIZES {
        let seats = seats(&terms, size)?;
        let json = Transcript::new(terms.clone(), seats.clone())?.to_json();
        let lock = milliseconds(runs, || Roster::new(&terms, &seats).context("no seats"))?;
        let rank = milliseconds(runs, || Ok(Transcript::new(terms.clone(), seats.clone())?))?;
        let verify = milliseconds(runs, || Ok(Transcript::verify(&json)?))?;
        let step = 1e6 * (lock + rank + verify) / (size as f64 * (size as f64).log2());
        writeln!(out, "| {size} | {lock:.1} ms | {rank:.1} ms | {verify:.1} ms | {step:.0} ns |")?;
    }
    Ok(())
}

fn seats(terms: &Terms, count: usize) -> Result<Vec<Seat>> {
    let mut rng = SmallRng::seed_from_u64(1);
    let seat = |number| {
        let hand = rng.random_range(0..terms.hands().count());
        let opening = Opening { hand, salt: rng.random::<[u8; 32]>().into() };
        let name = format!("髙橋 {number}").parse()?;
        Ok(Seat { commitment: terms.commitment(&name, &opening), name, opening: Some(opening) })
    };
    (0..count).map(seat).collect()
}

fn milliseconds<T>(runs: u16, work: impl Fn() -> Result<T>) -> Result<f64> {
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(work()?);
        Ok(start.elapsed().as_secs_f64() * 1e3)
    };
    Ok(middle((0..runs).map(time).collect::<Result<Vec<_>>>()?))
}
