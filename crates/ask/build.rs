//! Rebuilds when a game is added to the built-in library.

fn main() {
    println!("cargo::rerun-if-changed=games");
}
