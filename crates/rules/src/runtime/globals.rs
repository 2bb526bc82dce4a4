use std::cell::Cell;

/// The value of each global. Compiled code reads the ones that are not fixed from here.
pub struct Globals {
    pub values: Box<[Cell<i64>]>,
    /// Computed, and independent of the input.
    pub is_fixed: Vec<bool>,
}
