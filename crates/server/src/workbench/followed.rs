//! The rules that were named on the command line, as they were last saved.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;
use tokio::time::{Instant, sleep};

/// Editors save in many ways, some by putting another file in its place. Reading it again sees them all.
const BETWEEN_READS: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(25);

/// The text that the page opens on.
pub struct Rules {
    /// As it is at the start.
    pub text: String,
    /// If it is a file: its path as it was typed, and how to read it again. That gives `None` while it cannot be read.
    pub file: Option<(String, Reader)>,
}

type Reader = Arc<dyn Fn() -> Option<String> + Send + Sync>;

#[derive(Clone, Default, Serialize)]
pub struct Version {
    version: u64,
    path: Option<String>,
    text: Option<String>,
}

pub struct Followed {
    latest: Mutex<Version>,
    read: Option<Reader>,
}

impl Followed {
    pub fn new(rules: Option<Rules>) -> Self {
        let (text, file) = rules.map(|rules| (rules.text, rules.file)).unzip();
        let (path, read) = file.flatten().unzip();
        Self { latest: Mutex::new(Version { version: 1, path, text }), read }
    }

    /// Waits a while for another version than the `known` one.
    pub async fn after(&self, known: Option<u64>) -> Version {
        let deadline = Instant::now() + LONGEST_WAIT;
        loop {
            let latest = self.read_again();
            if Some(latest.version) != known || Instant::now() >= deadline {
                return latest;
            }
            sleep(BETWEEN_READS).await;
        }
    }

    fn read_again(&self) -> Version {
        let mut latest = self.latest.lock();
        // A file is empty for a moment while some editors save it.
        let text = self.read.as_ref().and_then(|read| read()).filter(|text| !text.is_empty());
        if text.is_some() && text != latest.text {
            (latest.version, latest.text) = (latest.version + 1, text);
        }
        latest.clone()
    }
}
