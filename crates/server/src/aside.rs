//! Work that must not depend on the task which asks for it.

use tokio::task::JoinHandle;

/// Runs slow `work` on a thread of its own, so that other requests do not wait for it.
pub async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    joined(tokio::task::spawn_blocking(work)).await
}

/// Runs `work` to its end, even if the client that asked for it goes away.
pub async fn detached<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> T {
    joined(tokio::spawn(work)).await
}

async fn joined<T>(task: JoinHandle<T>) -> T {
    match task.await.map_err(|error| error.try_into_panic()) {
        Ok(result) => result,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is ending, and drops this task next.
        Err(Err(_)) => std::future::pending().await,
    }
}
