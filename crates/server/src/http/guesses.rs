//! Slowing those who guess a draw's short code, without locking out the room that knows it.
//!
//! The guesser shares the room's address. Any quota would be theirs to use up, and any quick path
//! for the right code would answer their question. So once wrong codes come too fast, every try
//! costs a proof of work: about a second for a phone, which tries once.

use std::time::Duration;

use gunbai_evening::{Refusal, Result, codes};
use parking_lot::Mutex;
use tokio::time::Instant;

use crate::secret::random_bytes;

/// Wrong codes are free up to this many at once, and then one in each interval.
const FREE_MISSES: u32 = 100;
const MISS_INTERVAL: Duration = Duration::from_secs(1);
const WORK_BITS: u32 = 17;
/// Work done in advance is worthless after this.
const CHALLENGE_LIFE: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Guesses(Mutex<Ledger>);

struct Ledger {
    /// When the misses so far will all be forgiven.
    clear_at: Instant,
    challenge: String,
    challenge_expires: Instant,
}

impl Default for Ledger {
    fn default() -> Self {
        let now = Instant::now();
        Self { clear_at: now, challenge: String::new(), challenge_expires: now }
    }
}

impl Guesses {
    /// Runs `look_up` if the try is free, or if `work` pays for it.
    pub async fn attempt<T>(
        &self,
        code: &str,
        work: Option<u64>,
        look_up: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        // Counted as a miss beforehand, or a flood of tries at once would all be free.
        let was_free = self.0.lock().charge(code, work)?;
        look_up.await.inspect(|_| self.0.lock().clear_at -= MISS_INTERVAL * u32::from(was_free))
    }
}

impl Ledger {
    fn charge(&mut self, code: &str, work: Option<u64>) -> Result<bool> {
        let now = Instant::now();
        let clear_at = self.clear_at.max(now) + MISS_INTERVAL;
        if clear_at <= now + MISS_INTERVAL * FREE_MISSES {
            self.clear_at = clear_at;
            return Ok(true);
        }
        if now >= self.challenge_expires {
            self.challenge = hex::encode(random_bytes::<8>());
            self.challenge_expires = now + CHALLENGE_LIFE;
        }
        match work {
            Some(work) if zero_bits(&self.challenge, code, work) >= WORK_BITS => Ok(false),
            _ => Err(Refusal::WorkNeeded { challenge: self.challenge.clone(), bits: WORK_BITS }),
        }
    }
}

fn zero_bits(challenge: &str, code: &str, work: u64) -> u32 {
    let [a, b, c, d, ..] = codes::hash(format!("{challenge}:{code}:{work}")).to_bytes();
    u32::from_be_bytes([a, b, c, d]).leading_zeros()
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn attempt(guesses: &Guesses, code: &str, work: Option<u64>) -> Result<()> {
        let look_up = async { if code == "right" { Ok(()) } else { Err(Refusal::NoSuchDraw) } };
        guesses.attempt(code, work, look_up).await
    }

    #[tokio::test(start_paused = true)]
    async fn after_many_misses_every_try_takes_work_until_they_are_forgiven() {
        let guesses = Guesses::default();
        for _ in 0..FREE_MISSES {
            attempt(&guesses, "right", None).await.unwrap();
            assert!(matches!(attempt(&guesses, "wrong", None).await, Err(Refusal::NoSuchDraw)));
        }
        let Err(Refusal::WorkNeeded { challenge, bits }) = attempt(&guesses, "right", None).await
        else {
            panic!("the right code must not be told from a wrong one for free");
        };
        let pays = |code, work| zero_bits(&challenge, code, work) >= bits;
        let work = (0..).find(|&work| pays("right", work) && !pays("wrong", work));
        attempt(&guesses, "right", work).await.unwrap();
        assert!(matches!(attempt(&guesses, "wrong", work).await, Err(Refusal::WorkNeeded { .. })));

        tokio::time::advance(MISS_INTERVAL).await;
        attempt(&guesses, "right", None).await.unwrap();
    }
}
