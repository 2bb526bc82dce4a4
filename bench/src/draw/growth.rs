//! How locking, ranking and verifying grow with the seats, without sockets.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use gunbai_draw::format2::{self, Source};
use gunbai_draw::{Hands, Mode, Opening, Roster, Seat, Terms, Transcript};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::crowd::ROLL;
use crate::measure::middle;

const SIZES: [usize; 3] = [1_000, 10_000, 100_000];
const LIST_SIZES: [u32; 3] = [2_000, 20_000, 200_000];
const TICKETS_EACH: u32 = 25;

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
    run_with_tickets(runs)
}

fn run_with_tickets(runs: u16) -> Result<()> {
    let mut out = io::stdout();
    writeln!(
        out,
        "\n| Seats | Tickets | Rank | Over n log2 n, for n tickets |\n| --- | --- | --- | --- |"
    )?;
    let dice = Source::Dice { count: ROLL.len() as u64 };
    let terms =
        format2::Terms::new([1; 16].into(), "List".parse()?, Hands::INFINITE, None, dice, vec![])?;
    let seat = format2::Seat { name: "髙橋 蓮".parse()?, tickets: TICKETS_EACH, throw: None };
    for size in LIST_SIZES {
        let (seats, tickets) = (vec![seat.clone(); size as usize], size * TICKETS_EACH);
        let rank = || Ok(format2::Transcript::new(terms.clone(), seats.clone(), None, ROLL)?);
        let rank = milliseconds(runs, rank)?;
        let step = 1e6 * rank / (f64::from(tickets) * f64::from(tickets).log2());
        writeln!(out, "| {size} | {tickets} | {rank:.0} ms | {step:.1} ns |")?;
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
