/// The sizes at which a kernel changes its ways. None changes an answer.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// How much stack the search may use before it puts a position on its work list.
    pub stack_bytes: usize,
    /// A box of this many bytes is taken without a look at how full it gets.
    pub small_box: usize,
    /// How many keys a new hash table has room for.
    pub first_keys: usize,
    /// Whether bounds reach beyond what has been seen.
    pub has_slack: bool,
    /// Whether a profile follows lines of play, or only looks at one position's options.
    pub looks_far: bool,
    /// From this many iterations on, an affine loop is quicker as a range.
    pub long_range: i64,
    /// A box of fewer bytes is not swept.
    pub swept_box: usize,
    /// A general search solves so many positions in the time that compiling takes.
    pub trial_positions: u64,
}

impl Tuning {
    pub const USUAL: Self = Self {
        stack_bytes: 16 << 20,
        small_box: 16 << 20,
        first_keys: 1 << 12,
        has_slack: true,
        looks_far: true,
        long_range: 48,
        swept_box: 16 << 20,
        trial_positions: 4096,
    };

    /// So small that the guards fire in small games. It is for tests.
    pub const TINY: Self = Self {
        stack_bytes: 8 << 10,
        small_box: 64,
        first_keys: 2,
        has_slack: false,
        looks_far: false,
        long_range: 3,
        swept_box: 0,
        trial_positions: 0,
    };
}
