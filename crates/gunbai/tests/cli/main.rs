//! Drives the real binary. One test program, because each would take its own link.

#[cfg(feature = "solve")]
mod games;
mod manners;
mod rank;
#[cfg(feature = "serve")]
mod serve;
mod tie_odds;
mod verify;
#[cfg(all(feature = "serve", feature = "solve"))]
mod workbench;

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

fn gunbai(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    gunbai_in(Path::new("."), args, stdin)
}

fn gunbai_in(folder: &Path, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    let mut command = cargo_bin_cmd!("gunbai");
    let output =
        command.current_dir(folder).args(args).write_stdin(stdin.as_ref()).output().unwrap();
    Run {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    /// Bad input: status 2, no result, and a message that holds `words`.
    #[track_caller]
    fn refuses(self, words: &str) {
        let refused = self.code == 2 && self.out.is_empty() && self.err.contains(words);
        assert!(refused, "expected {words:?} in {self:?}");
    }
}

fn utf16le(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}
