//! Reading a user's file as text.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

const MAX_MIB: u64 = 256;
/// The keys that end standard input on a terminal.
#[cfg(feature = "solve")]
pub const END_OF_TYPING: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// A file named on the command line, or standard input for `-`.
#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    Stdin,
}

/// Bytes that are not text in the encoding that they were read with.
#[derive(Debug, thiserror::Error)]
#[error("{file} is not {encoding} text (line {line}); save it as UTF-8")]
pub struct WrongEncoding {
    file: String,
    encoding: &'static str,
    line: usize,
}

impl Source {
    /// The contents as text. A byte-order mark overrides `encoding`.
    pub fn read(&self, encoding: &'static Encoding) -> Result<String> {
        let bytes = self.read_bytes().with_context(|| format!("cannot read {self}"))?;
        ensure!(
            !bytes.starts_with(b"PK\x03\x04"),
            "{self} is a workbook or an archive, not text; save a sheet as CSV"
        );
        let (text, encoding, malformed) = encoding.decode(&bytes);
        // No text holds a NUL; a workbook does, and so does UTF-16 read as something else.
        let flaw = if malformed { text.find(char::REPLACEMENT_CHARACTER) } else { text.find('\0') };
        if let Some(offset) = flaw {
            let (file, line) = (self.to_string(), line_at(&text, offset));
            return Err(WrongEncoding { file, encoding: encoding.name(), line }.into());
        }
        Ok(text.into_owned())
    }

    fn read_bytes(&self) -> Result<Vec<u8>> {
        let reader: Box<dyn Read> = match self {
            Self::File(path) if path.to_string_lossy().contains("://") => {
                bail!("it is an address, not a file; download it first")
            }
            Self::File(path) => Box::new(File::open(path)?),
            Self::Stdin => Box::new(io::stdin()),
        };
        let mut bytes = Vec::new();
        reader.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_MIB << 20, "it is over the limit of {MAX_MIB} MiB");
        Ok(bytes)
    }
}

impl From<std::ffi::OsString> for Source {
    fn from(path: std::ffi::OsString) -> Self {
        if path == "-" { Self::Stdin } else { Self::File(path.into()) }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Stdin => f.write_str("standard input"),
        }
    }
}

/// The line, from 1, that holds byte `offset`. A line ends in LF, CRLF or CR.
pub fn line_at(text: &str, offset: usize) -> usize {
    let before = &text[..offset];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}
