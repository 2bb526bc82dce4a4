/// The value of each global. Compiled code reads the ones that are not fixed from here.
#[derive(Clone)]
pub struct Globals {
    pub values: Vec<i64>,
    /// Computed, and independent of the input.
    pub is_fixed: Vec<bool>,
}

impl Globals {
    /// The value of a global that is fixed.
    pub fn fixed(&self, index: usize) -> Option<i64> {
        self.is_fixed[index].then(|| self.values[index])
    }

    pub fn unset(count: usize) -> Self {
        Self { values: vec![0; count], is_fixed: vec![false; count] }
    }
}
