//! Exact values of a graph whose choices are fixed. Digits in base p are lifted on every core, each
//! with its own prime, until they spell a fraction that other, random primes confirm.

mod lifting;
mod reconstruct;
mod rows;
mod witness;

use std::num::NonZero;
use std::thread;

use dashu_int::{IBig, UBig};
use gunbai_game::{Budget, Limit, Ratio};

use self::lifting::Lifting;
use self::reconstruct::{Moduli, fraction};
use self::rows::{Rows, Whole};
use self::witness::with_random_prime;
pub use self::witness::{residues, witnesses};
use crate::graph::{Graph, Label};
use crate::linear::{Modulus, Plan};

/// Each core holds factors of its own, and combining their digits is not shared out.
const MOST_CORES: usize = 4;
/// Below this many edge visits, starting a thread takes longer than the work.
const THREADED_WORK: usize = 20_000;

/// The equations that the values satisfy.
#[derive(Clone, Copy)]
pub struct System<'a> {
    pub graph: &'a Graph,
    pub labels: &'a [Label],
    pub plan: &'a Plan,
    pub budget: &'a Budget,
}

/// The values of live `roots`, which the plan covers. The chance that any is wrong is below 2^-100.
/// `None` if `most_digits` on each core are too few.
pub fn fractions(
    system: System,
    roots: &[u32],
    most_digits: usize,
) -> Result<Option<Vec<Ratio>>, Limit> {
    match Rows::<i64>::new(system)? {
        Some(rows) => lift(system, &rows, roots, most_digits),
        None => {
            lift(system, &Rows::<IBig>::new(system)?.expect("anything fits"), roots, most_digits)
        }
    }
}

fn lift<W: Whole>(
    system: System,
    rows: &Rows<W>,
    roots: &[u32],
    most_digits: usize,
) -> Result<Option<Vec<Ratio>>, Limit> {
    let at_roots = |values: &[u64]| Vec::from_iter(roots.iter().map(|&root| values[root as usize]));
    let checks = witnesses(system, roots.len(), |weights, values| {
        (weights.arithmetic.value, at_roots(values))
    })?;
    let checks: Vec<_> =
        checks.into_iter().map(|(prime, values)| (Modulus::new(prime), values)).collect();

    let work = system.graph.edges.len();
    let start = |_| with_random_prime(|prime| Lifting::new(system, rows, roots, prime));
    let mut lanes = in_parallel(0..cores(), work, start)?;
    lanes.sort_by_key(Lifting::prime);
    lanes.dedup_by_key(|lane| lane.prime());

    let mut found: Vec<Option<Ratio>> = vec![None; roots.len()];
    let mut digits = 0;
    while found.contains(&None) && digits < most_digits {
        // Growing by a share keeps both the digits to spare and the failed tries within a constant.
        let more = 1 + digits / 6;
        digits += more;
        in_parallel(&mut lanes, work * more, |lane| lane.advance(more))?;
        let moduli = Moduli::new(lanes.iter().map(Lifting::prime), digits);
        for (root, found) in found.iter_mut().enumerate().filter(|(_, found)| found.is_none()) {
            let residue = moduli.combine(lanes.iter().map(|lane| lane.digits_of(root)));
            let (numerator, denominator) = fraction(residue, moduli.product(), system.budget)?;
            let is_confirmed = checks.iter().all(|(modulus, values)| {
                modulus.reduce_long(&numerator)
                    == modulus.times(values[root], &denominator % modulus.value)
            });
            if is_confirmed && denominator != UBig::ZERO {
                *found = Some(Ratio::from_parts(numerator, denominator));
                lanes.iter_mut().for_each(|lane| lane.forget(root));
            }
        }
    }
    Ok(found.into_iter().collect())
}

fn cores() -> usize {
    static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get).min(MOST_CORES))
}

/// Runs `job` on each item, each on a thread of its own if a job is `work` enough.
fn in_parallel<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    work: usize,
    job: impl Fn(I) -> Result<T, Limit> + Sync,
) -> Result<Vec<T>, Limit> {
    if work < THREADED_WORK {
        return items.into_iter().map(job).collect();
    }
    thread::scope(|scope| {
        let (mut items, job) = (items.into_iter(), &job);
        let own = items.next();
        let others: Vec<_> = items.map(|item| scope.spawn(move || job(item))).collect();
        let join = |other: thread::ScopedJoinHandle<_>| {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        own.map(job).into_iter().chain(others.into_iter().map(join)).collect()
    })
}
