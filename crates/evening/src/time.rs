//! The time, as the caller gives it.

/// Both are Unix times in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// By the machine's own clock.
    pub millis: u64,
    /// What a round of drand has proved to have passed, or 0.
    pub proved_millis: u64,
}

impl Now {
    pub fn at(millis: u64) -> Self {
        Self { millis, proved_millis: 0 }
    }

    pub fn seconds(self) -> u64 {
        self.millis / 1000
    }

    /// The later of the two. A slow clock must not keep a draw open, or name a round that is out.
    pub fn latest_millis(self) -> u64 {
        self.millis.max(self.proved_millis)
    }
}
