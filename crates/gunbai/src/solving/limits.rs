use std::time::Duration;

use anyhow::{Context, Result};
use gunbai_ask::{Limits, default_memory_limit};

use crate::typed::{fold, whole_number};

const HEADING: &str = "Limits (reaching one exits with 3)";

#[derive(clap::Args)]
pub struct LimitArgs {
    /// The most positions to search, as in 5000000 or 5e6
    #[arg(long, value_name = "N", value_parser = states, help_heading = HEADING)]
    max_states: Option<u64>,
    /// The most memory to use, as in 500M or 4G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = bytes, help_heading = HEADING)]
    max_memory: Option<u64>,
    /// The most time to take, as in 10, 0.5s, 5m or 1h
    #[arg(long, value_name = "SECONDS", value_parser = duration, help_heading = HEADING)]
    timeout: Option<Duration>,
}

impl LimitArgs {
    pub fn get(&self) -> Limits {
        let memory = self.max_memory.or_else(default_memory_limit);
        Limits { states: self.max_states, memory, time: self.timeout, own_memory: None }
    }
}

/// A positive number times its unit.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = fold(text).replace([',', '_', ' '], "");
    let number = text.trim_end_matches(char::is_alphabetic);
    let (_, unit) = units
        .iter()
        .find(|(names, _)| names.split('|').any(|name| name == &text[number.len()..]))?;
    number.parse::<f64>().ok().filter(|&number| number > 0.0).map(|number| number * unit)
}

fn states(text: &str) -> Result<u64> {
    let count = quantity(text, &[("", 1.0), ("k", 1e3), ("m", 1e6), ("g", 1e9)]);
    let count = count.map(|count| count as u64).or_else(|| whole_number(text));
    count.filter(|&count| count > 0).context("give a number above 0, such as 5000000 or 5e6")
}

pub fn bytes(text: &str) -> Result<u64> {
    const KIB: f64 = 1024.0;
    let units = [
        ("|b", 1.0),
        ("k|kb|kib", KIB),
        ("m|mb|mib", KIB * KIB),
        ("g|gb|gib", KIB * KIB * KIB),
        ("t|tb|tib", KIB * KIB * KIB * KIB),
    ];
    let size = quantity(text, &units).context("give a size such as 500M or 4G")?;
    // Nothing runs in under a megabyte, so a small bare number counts megabytes.
    let is_megabytes = size < 1e6 && fold(text).ends_with(|c: char| c.is_ascii_digit());
    Ok(if is_megabytes { size * KIB * KIB } else { size } as u64)
}

pub fn duration(text: &str) -> Result<Duration> {
    let seconds = quantity(text, &[("|s|sec", 1.0), ("ms", 1e-3), ("m|min", 60.0), ("h", 3600.0)]);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .context("give a time above 0, such as 10, 0.5s or 5m")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_take_their_units() {
        assert_eq!(["5e6", "5,000,000", "5M"].map(|text| states(text).unwrap()), [5_000_000; 3]);
        assert_eq!(
            ["512", "512M", "0.5GiB", "536870912"].map(|text| bytes(text).unwrap()),
            [1 << 29; 4]
        );
        assert_eq!(
            ["90", "1.5m", "90000ms"].map(|text| duration(text).unwrap().as_secs()),
            [90; 3]
        );
        assert!(["0", "0.5"].iter().all(|text| states(text).is_err()));
        assert!(["", "0", "-1", "inf", "nan", "5x"].iter().all(|text| duration(text).is_err()));
    }
}
