//! The runtime of kernels: the rules and a memoised search, compiled together by `native::kernel`.

pub mod blocks;
mod component;
mod describe;
mod driver;
mod guards;
mod history;
mod host;
pub mod machine;
pub mod numbers;
pub mod packing;
mod ranges;
pub mod services;
mod survey;
mod sweep;
pub mod table;
mod tables;
mod tuning;
mod words;

pub use self::describe::describe;
pub use self::driver::Kernel;
pub use self::host::Host;
pub use self::tuning::Tuning;
