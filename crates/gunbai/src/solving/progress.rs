use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use gunbai_ask::Budget;
use indicatif::ProgressBar;

use crate::output::counted;

/// A quick answer shows no line at all.
const DELAY: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

/// A progress line on a terminal, which is cleared when this is dropped.
pub struct Progress(Option<(Sender<()>, JoinHandle<()>)>);

impl Progress {
    pub fn start(budget: Budget) -> Self {
        Self(std::io::stderr().is_terminal().then(|| {
            let (stop, stopped) = mpsc::channel();
            let show = move || {
                let (start, line) = (Instant::now(), ProgressBar::new_spinner());
                let mut pause = DELAY;
                while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    line.set_message(format!(
                        "{} in {} s",
                        counted(budget.states(), "position"),
                        start.elapsed().as_secs()
                    ));
                    line.tick();
                    pause = REFRESH;
                }
                line.finish_and_clear();
            };
            (stop, thread::spawn(show))
        }))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            // The line must be gone before anything else is printed.
            let _ = thread.join();
        }
    }
}
