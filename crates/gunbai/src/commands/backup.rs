//! `gunbai backup`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::serve::folders;
use crate::output;

/// Save every draw, with its pictures and music, in one ZIP file
#[derive(clap::Args)]
#[command(after_help = "\
The server may be running. The file holds the players' names and codes, but not the key.
To restore it, unpack it into an empty folder, and give that folder to `gunbai serve --data`.

Examples:
  gunbai backup party.zip
  gunbai backup party.zip --data /srv/gunbai")]
pub struct Args {
    /// The file to write. Only an earlier backup is replaced
    file: PathBuf,
    /// The folder that keeps the draws [default: whichever usual one has any]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

pub fn run(Args { file, data }: Args) -> Result<()> {
    let data = match (data, &folders::in_use()[..]) {
        (Some(data), _) => data,
        (None, [only]) => only.clone(),
        (None, []) => bail!("there are no draws in the usual folders; give --data"),
        (None, several) => {
            let names: Vec<_> = several.iter().map(|folder| folder.display().to_string()).collect();
            bail!("there are draws in {}; choose one with --data", names.join(" and in "))
        }
    };
    gunbai_server::backup(&data, &file)
        .with_context(|| format!("cannot back up to {}", file.display()))?;
    output::print(|out| {
        writeln!(out, "Saved the draws of {} in {}", data.display(), file.display())
    })
}
