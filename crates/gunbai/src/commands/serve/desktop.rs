//! Serving for someone who double-clicked, and has no terminal of their own.

use std::io::{self, Write};

use anyhow::Result;

use crate::output::{self, Level};

/// Whether Windows made a console for this program alone, as it does for a double-click.
#[cfg_attr(windows, expect(unsafe_code))]
pub fn has_own_window() -> bool {
    #[cfg(windows)]
    {
        let mut ids = [0; 2];
        // SAFETY: it writes no more ids than the length that it is given.
        unsafe {
            windows_sys::Win32::System::Console::GetConsoleProcessList(ids.as_mut_ptr(), 2) == 1
        }
    }
    #[cfg(not(windows))]
    false
}

pub fn introduce(out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "gunbai 軍配\n\n\
         This window runs your draws. Leave it open: closing it stops them.\n\
         Nothing is lost if you do. Start gunbai again, and they carry on.\n\
         If your browser does not open, copy the link below into it.\n\n\
         このウィンドウが抽選を動かしています。閉じると抽選が止まるので、開いたままにしてください。\n\
         閉じてもデータは消えません。もう一度起動すれば、続きから再開できます。\n\
         ブラウザが開かないときは、下のリンクをブラウザに貼り付けてください。\n"
    )
}

/// For a second double-click.
pub fn show_running(link: &str) -> Result<()> {
    output::print(|out| {
        writeln!(
            out,
            "gunbai is running already. / gunbai はすでに起動しています。\n\n    {link}\n"
        )
    })?;
    open(link);
    Ok(())
}

pub fn open(link: &str) {
    if let Err(error) = opener::open_browser(link) {
        output::report(Level::Warning, format_args!("cannot open a browser: {error}"));
    }
}

/// The window would otherwise vanish with its message.
pub fn hold_window() {
    eprintln!("\ngunbai has stopped. Press Enter to close this window.");
    eprintln!("gunbai は停止しました。Enter キーを押すと、このウィンドウを閉じます。");
    _ = io::stdin().read_line(&mut String::new());
}
