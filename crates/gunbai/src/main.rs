//! The `gunbai` program.

fn main() -> std::process::ExitCode {
    gunbai::main(std::env::args_os().collect(), None).into()
}
