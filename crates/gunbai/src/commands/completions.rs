//! `gunbai completions`.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use crate::output;

/// Print a script that lets a shell complete commands, flags and games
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
    let script = String::from_utf8(script)?;
    #[cfg(feature = "solve")]
    let script = ["solve", "table", "guess", "odds", "expect", "dist", "games"]
        .into_iter()
        .chain(cfg!(feature = "serve").then_some("workbench"))
        .fold(script, |script, command| offering_games(script, shell, command));
    output::print(|out| out.write_all(script.as_bytes()))
}

/// Adds the built-in games to what `command` completes. The generator knows only arguments that are
/// either files or one of a list, and a game can be both.
#[cfg(feature = "solve")]
fn offering_games(mut script: String, shell: Shell, command: &str) -> String {
    let names: Vec<&str> = gunbai_ask::library::all().iter().map(|game| game.name).collect();
    let listed = names.join(" ");
    let each = |line: &dyn Fn(&str) -> String| names.iter().map(|name| line(name)).collect();
    // The addition follows the last of the landmarks, each of which is sought after the one before.
    let (landmarks, addition): (Vec<String>, String) = match shell {
        Shell::Bash => (vec![format!("__{command})"), "opts=\"".into()], format!("{listed} ")),
        Shell::Zsh => (
            vec![format!("\n({command})\n"), "\n':".into(), " -- ".into(), ":".into()],
            format!("{{compadd {listed}; _default}}"),
        ),
        Shell::PowerShell => (
            vec![format!("'gunbai;{command}' {{")],
            each(&|name| format!("\n            [CompletionResult]::new('{name}')")),
        ),
        Shell::Elvish => (
            vec![format!("&'gunbai;{command}'= {{")],
            each(&|name| format!("\n            cand {name} 'A built-in game'")),
        ),
        _ => {
            return script
                + &format!(
                    "complete -c gunbai -n '__fish_seen_subcommand_from {command}' -a '{listed}'\n"
                );
        }
    };
    let after = |from: usize, landmark: &String| {
        Some(from + script[from..].find(landmark)? + landmark.len())
    };
    if let Some(at) = landmarks.iter().try_fold(0, after) {
        let replaced = if script[at..].starts_with("_default") { "_default".len() } else { 0 };
        script.replace_range(at..at + replaced, &addition);
    }
    script
}
