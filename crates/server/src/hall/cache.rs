//! Large replies, each made once however many ask for it.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OnceCell;

type Entries<T> = HashMap<String, (u64, Arc<OnceCell<T>>)>;

#[derive(Default)]
pub struct Cache<T>(Mutex<Entries<T>>);

impl<T> Cache<T> {
    /// A later `version` takes the place of an earlier one.
    pub fn cell(&self, name: String, version: u64) -> Arc<OnceCell<T>> {
        let mut entries = self.0.lock();
        let entry = entries.entry(name).or_default();
        if entry.0 < version {
            *entry = (version, Arc::default());
        }
        entry.1.clone()
    }

    pub fn clear(&self) {
        self.0.lock().clear();
    }
}
