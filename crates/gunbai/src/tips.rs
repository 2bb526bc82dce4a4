//! Tips for the command lines that newcomers type, in place of the parser's general ones.

use clap::error::{ContextKind, ContextValue, ErrorKind};

/// The tip for an argument that `command` does not take.
fn tip(command: &str, argument: &str) -> Option<&'static str> {
    let flag = argument.split('=').next().filter(|flag| flag.starts_with("--"));
    Some(match (command, flag) {
        ("serve", Some("--port" | "--host")) => "the address is one flag: --listen 0.0.0.0:8080",
        ("table", Some("--winner")) => "here it is --of winner",
        ("dist" | "dice" | "table", Some("--csv")) => "here it is --format csv",
        ("guess", Some("--of")) => "it looks for Grundy values, or with --winner for who wins",
        ("odds", Some("--given" | "--per" | "--cut")) => "`gunbai expect` has this flag",
        ("expect", Some("--percentile" | "--at-least")) => "`gunbai dist` has this flag",
        ("dist", Some("--given")) => "only `gunbai expect` has this flag, for the mean",
        ("dist", Some("--mod" | "--float" | "--tolerance" | "--per")) => {
            "`gunbai expect` has this flag"
        }
        ("solve" | "odds" | "expect", Some("--plot" | "--format" | "--sweep")) => {
            "`gunbai table` has this flag; for a game of chance, add `--of odds` or `--of expect`"
        }
        ("solve" | "odds" | "expect" | "dist" | "dice" | "table" | "guess" | "count", Some(_)) => {
            "to change a game's param, write --set NAME=VALUE"
        }
        (_, None) if !argument.starts_with('-') => "put quotes round a value that holds spaces",
        _ => return None,
    })
}

pub fn with_tip(mut error: clap::Error, command: &std::ffi::OsStr) -> clap::Error {
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(ContextValue::String(argument)) = error.get(ContextKind::InvalidArg)
        && let Some(tip) = tip(&command.to_string_lossy(), argument)
    {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
