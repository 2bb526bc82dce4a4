//! Large replies, each made once however many ask for it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use gunbai_evening::Refusal;
use tokio::sync::OnceCell;

type Entries<T> = HashMap<String, (u64, Arc<OnceCell<T>>)>;

pub struct Cache<T>(Mutex<Entries<T>>);

impl<T: Clone> Cache<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// A later `version` takes the place of an earlier one.
    pub async fn get(
        &self,
        name: String,
        version: u64,
        make: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        let cell = {
            let mut entries = self.entries();
            let entry = entries.entry(name).or_default();
            if entry.0 < version {
                *entry = (version, Arc::default());
            }
            entry.1.clone()
        };
        cell.get_or_try_init(|| make).await.cloned()
    }

    pub fn clear(&self) {
        self.entries().clear();
    }

    fn entries(&self) -> MutexGuard<'_, Entries<T>> {
        self.0.lock().expect("nothing panics while holding it")
    }
}
