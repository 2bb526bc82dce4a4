//! The workbench's side of [`gunbai_ask`]: a request in JSON goes in, and messages in JSON come out. The same
//! [`Engine`] runs behind `gunbai workbench` and, as WebAssembly, in the page.
//!
//! It is internal to gunbai, and changes freely. Programs use `gunbai-ask`.

mod answers;
mod dice;
mod doubts;
mod engine;
mod examples;
mod failure;
mod habits;
mod offers;
mod positions;
pub mod protocol;
mod recipe;
mod sheet;

pub use engine::Engine;
pub use recipe::shell_word;
