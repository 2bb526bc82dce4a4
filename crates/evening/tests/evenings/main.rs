//! Whole evenings, played in process: random ones against a naive model, and short examples.

mod act;
mod model;
mod random;
mod server;
