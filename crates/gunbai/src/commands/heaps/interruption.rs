//! Ctrl-C, a closed terminal and a request to end, held back until a checkpoint is saved.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Once this is dropped, the signals end the process again.
pub struct Interruption {
    is_over: Arc<AtomicBool>,
}

impl Interruption {
    pub fn catch() -> io::Result<Self> {
        let this = Self { is_over: Arc::default() };
        this.hold_back(SIGINT)?;
        this.hold_back(SIGTERM)?;
        this.hold_back_closing()?;
        Ok(this)
    }

    pub fn has_come(&self) -> bool {
        HAS_COME.load(Relaxed)
    }

    fn hold_back(&self, signal: i32) -> io::Result<()> {
        flag::register_conditional_default(signal, self.is_over.clone())?;
        flag::register(signal, HAS_COME.clone()).map(drop)
    }

    /// Under `nohup` the signal is ignored, and the run must go on.
    #[cfg(unix)]
    #[expect(unsafe_code)]
    fn hold_back_closing(&self) -> io::Result<()> {
        // SAFETY: with no new action, the call only writes the present one into a plain struct.
        let is_ignored = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action);
            action.sa_sigaction == libc::SIG_IGN
        };
        if is_ignored { Ok(()) } else { self.hold_back(libc::SIGHUP) }
    }

    /// Windows ends the process as soon as the handler returns, or after five seconds.
    #[cfg(windows)]
    #[expect(unsafe_code)]
    fn hold_back_closing(&self) -> io::Result<()> {
        use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

        extern "system" fn handler(event: u32) -> i32 {
            if event == CTRL_CLOSE_EVENT {
                HAS_COME.store(true, Relaxed);
                std::thread::sleep(std::time::Duration::from_secs(5));
            }
            0
        }

        // SAFETY: the handler has the documented signature, and lives as long as the process.
        let is_set = unsafe { SetConsoleCtrlHandler(Some(handler), 1) } != 0;
        if is_set { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

impl Drop for Interruption {
    fn drop(&mut self) {
        self.is_over.store(true, Relaxed);
    }
}
