//! A long run: its progress bar, its checkpoint, and Ctrl-C.

use std::fs::File;
use std::io::{BufReader, BufWriter, ErrorKind};
use std::num::NonZero;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gunbai_ask::heaps::{CheckpointError, HeapRule, Heaps};
use gunbai_ask::{Budget, Limit, Limits};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Args;
use super::interruption::Interruption;
use crate::output::{self, Level, counted};
use crate::solving::Failure;

/// A quick answer shows no bar at all.
const BAR_DELAY: Duration = Duration::from_millis(400);
const BAR: &str = "{bar:30} {human_pos} of {human_len} heaps, {elapsed}, at most about {eta} more";

#[derive(Debug, thiserror::Error)]
#[error("interrupted; the checkpoint has {0}, and the same command goes on from there")]
pub struct Interrupted(String);

/// The table up to `heap`, or up to a proved period.
pub fn solve(args: &Args, limits: Limits, budget: Budget, heap: u64) -> Result<Heaps> {
    let threads = args.threads.and_then(|threads| NonZero::new(threads.into()));
    let at_limit = |limit: Limit| Failure::new(&limit.into(), limits);
    let path = args.checkpoint.as_deref();
    let resumed = match path.map(|path| (path, resume(path, &args.rule, &budget))) {
        None => None,
        Some((_, Err(CheckpointError::Limit(limit)))) => return Err(at_limit(limit).into()),
        Some((path, resumed)) => resumed.with_context(|| {
            format!("cannot go on from {}, which is left as it is", path.display())
        })?,
    };
    let mut saved = resumed.as_ref().map(Heaps::known);
    let heaps = resumed.unwrap_or_else(|| Heaps::new(args.rule.clone(), budget));
    let mut heaps = if let Some(threads) = threads { heaps.with_threads(threads) } else { heaps };

    let interruption = path.map(|_| Interruption::catch()).transpose()?;
    let mut save = |heaps: &Heaps| match path {
        Some(path) if saved != Some(heaps.known()) => save(heaps, path)
            .inspect(|()| saved = Some(heaps.known()))
            .with_context(|| format!("cannot save {}", path.display())),
        _ => Ok(()),
    };
    // A place that cannot be written must show now, and not after hours.
    save(&heaps)?;

    let (start, mut last_save, mut bar) = (Instant::now(), Instant::now(), None);
    let mut step = Ok(false);
    while step == Ok(false) && !interruption.as_ref().is_some_and(Interruption::has_come) {
        if last_save.elapsed() >= args.save_every {
            // A disk that is full for a while is no reason to throw the run away.
            _ = save(&heaps)
                .inspect_err(|error| output::report(Level::Warning, format_args!("{error:#}")));
            last_save = Instant::now();
        }
        if start.elapsed() >= BAR_DELAY {
            bar.get_or_insert_with(|| progress_bar(heap, heaps.known()))
                .set_position(heaps.known());
        }
        step = heaps.step_to(heap);
    }
    drop(bar);
    let saving = save(&heaps);
    drop(interruption);
    match step {
        Ok(true) => {
            _ = saving
                .inspect_err(|error| output::report(Level::Warning, format_args!("{error:#}")));
            Ok(heaps)
        }
        Ok(false) => saving.and(Err(Interrupted(counted(heaps.known(), "value")).into())),
        Err(limit) => {
            let kept = if path.is_some() { "; the checkpoint has them" } else { "" };
            let progress = format!("{} proved no period{kept}", counted(heaps.known(), "value"));
            saving.and(Err(at_limit(limit).or_hint(Some(progress)).into()))
        }
    }
}

fn progress_bar(heap: u64, known: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(BAR).expect("the template is valid");
    let bar = ProgressBar::new(heap)
        .with_style(style)
        .with_position(known)
        .with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}

/// `None` if there is no such file.
fn resume(path: &Path, rule: &HeapRule, budget: &Budget) -> Result<Option<Heaps>, CheckpointError> {
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => Heaps::resume(rule.clone(), BufReader::new(file?), budget.clone()).map(Some),
    }
}

/// The old file stays whole until the new one is on the disk.
fn save(heaps: &Heaps, path: &Path) -> Result<()> {
    let mut file = BufWriter::new(atomic_write_file::AtomicWriteFile::open(path)?);
    heaps.save(&mut file)?;
    Ok(file.into_inner().map_err(|error| error.into_error())?.commit()?)
}
