//! How the system asks the server to stop.

use std::io;

/// Listens from now on, so that a signal before the first wait is not lost.
#[cfg(unix)]
pub fn stop() -> io::Result<impl Future<Output = ()>> {
    use signal_hook::consts::SIGXFSZ;
    use tokio::signal::unix::{SignalKind, signal};

    // It would kill the process. Handled, it only fails the write, as a full disk does.
    drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
pub fn stop() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};

    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
