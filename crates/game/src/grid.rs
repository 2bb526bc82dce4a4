/// A box of positions, in which some of the integers each run over a range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    first: Vec<i64>,
    sizes: Vec<u64>,
}

impl Grid {
    /// The positions from `first` to `last`, both included. It is empty if any integer of `last`
    /// is below that of `first`.
    ///
    /// # Panics
    ///
    /// If their lengths differ.
    pub fn new(first: &[i64], last: &[i64]) -> Self {
        assert_eq!(first.len(), last.len(), "a grid's corners must have one width");
        let size = |(&first, &last): (&i64, &i64)| match first <= last {
            true => last.abs_diff(first).saturating_add(1),
            false => 0,
        };
        Self { first: first.to_vec(), sizes: first.iter().zip(last).map(size).collect() }
    }

    /// The corner at which every integer is least.
    pub fn first(&self) -> &[i64] {
        &self.first
    }

    /// How many values each integer takes.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// How many positions there are, or `u64::MAX` if more.
    pub fn count(&self) -> u64 {
        self.sizes.iter().fold(1, |count: u64, &size| count.saturating_mul(size))
    }

    /// Writes the position at `index` into `position`. The last integer runs fastest.
    pub fn locate(&self, mut index: u64, position: &mut [i64]) {
        for at in (0..self.first.len()).rev() {
            position[at] = self.first[at].wrapping_add_unsigned(index % self.sizes[at]);
            index /= self.sizes[at];
        }
    }
}
