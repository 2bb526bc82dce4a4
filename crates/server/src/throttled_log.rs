//! Logging a trouble that may recur thousands of times a second.

use std::fmt::Display;
use std::time::{Duration, Instant};

const QUIET_TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct ThrottledLog {
    last: Option<Instant>,
}

impl ThrottledLog {
    pub fn log(&mut self, trouble: impl Display) {
        if self.last.is_none_or(|last| last.elapsed() >= QUIET_TIME) {
            log::error!("{trouble}");
            self.last = Some(Instant::now());
        }
    }
}
