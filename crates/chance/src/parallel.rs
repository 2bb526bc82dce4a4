//! Sharing work between cores.

use std::num::NonZero;
use std::thread;

use gunbai_game::platform::HAS_THREADS;
use gunbai_game::{Budget, Limit};

/// Each core holds factors of its own, and combining their digits is not shared out.
const MOST_CORES: usize = 4;
/// Below this many edge visits, starting a thread takes longer than the work.
const THREADED_WORK: usize = 20_000;

pub fn cores() -> usize {
    static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get).min(MOST_CORES))
}

/// Runs `job` on each item, each on a thread of its own if a job is `work` enough.
pub fn in_parallel<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    work: usize,
    budget: &Budget,
    job: impl Fn(I) -> Result<T, Limit> + Sync,
) -> Result<Vec<T>, Limit> {
    if work < THREADED_WORK || !HAS_THREADS {
        return items.into_iter().map(job).collect();
    }
    thread::scope(|scope| {
        let (mut items, job) = (items.into_iter(), &job);
        let own = items.next();
        let spawn = |item| {
            let charged = move || budget.charge(|| job(item));
            thread::Builder::new().spawn_scoped(scope, charged).map_err(|_| Limit::Memory)
        };
        let others = items.map(spawn).collect::<Result<Vec<_>, _>>()?;
        let join = |other: thread::ScopedJoinHandle<_>| {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        own.map(job).into_iter().chain(others.into_iter().map(join)).collect()
    })
}
