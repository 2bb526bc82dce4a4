/// The value of each global. Compiled code reads the ones that are not fixed from here.
#[derive(Clone)]
pub struct Globals {
    pub values: Vec<i64>,
    /// Computed, and independent of the input.
    pub is_fixed: Vec<bool>,
}

impl Globals {
    pub fn unset(count: usize) -> Self {
        Self { values: vec![0; count], is_fixed: vec![false; count] }
    }
}
