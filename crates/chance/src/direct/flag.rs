/// A bool that fills a word. A record with a plain one is copied with its padding, in overlapping
/// pieces, and the processor then waits for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u64)]
pub enum Flag {
    Clear,
    Set,
}

impl Flag {
    #[inline(always)]
    pub fn get(self) -> bool {
        self == Self::Set
    }
}

impl From<bool> for Flag {
    #[inline(always)]
    fn from(is_set: bool) -> Self {
        if is_set { Self::Set } else { Self::Clear }
    }
}
