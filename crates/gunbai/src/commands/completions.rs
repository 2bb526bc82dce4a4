//! `gunbai completions`.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use crate::output;

/// Print a script that lets a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 'source <(gunbai completions bash)' >> ~/.bashrc
  echo 'source <(gunbai completions zsh)' >> ~/.zshrc
  gunbai completions fish > ~/.config/fish/completions/gunbai.fish
  gunbai completions powershell >> $PROFILE")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(Args { shell }: Args, mut commands: clap::Command) -> Result<()> {
    // Into memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut commands, "gunbai", &mut script);
    output::print(|out| out.write_all(&script))
}
