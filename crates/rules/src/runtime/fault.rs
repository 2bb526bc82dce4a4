use gunbai_game::Limit;

/// Reducing a fraction takes quadratic time, and one step must not outlast a timeout by much.
pub const MAX_RATIO_BITS: usize = 1 << 20;

/// Why compiled code stopped.
#[derive(Debug)]
pub enum Fault {
    Limit(Limit),
    /// The call may succeed on a larger stack.
    Stack,
    /// With a hint.
    Rules(String, Option<&'static str>),
    Overflow(&'static str),
}

/// A fault that compiled code detects by itself.
#[derive(Clone, Copy)]
#[repr(i64)]
pub enum Trap {
    Overflow,
    DivisionByZero,
    NegativeShift,
    Index,
    NoReturn,
    Stack,
    /// The budget's flag is up.
    Stopped,
}

impl Fault {
    pub fn rules(message: impl Into<String>) -> Self {
        Self::Rules(message.into(), None)
    }

    pub fn hinted(self, hint: &'static str) -> Self {
        if let Self::Rules(message, _) = self { Self::Rules(message, Some(hint)) } else { self }
    }

    pub fn no_extreme() -> Self {
        Self::rules("an empty list has no least or greatest item")
    }

    pub fn overflow() -> Self {
        Self::Overflow("overflow: the result does not fit in 64 bits")
    }

    pub fn division_by_zero() -> Self {
        Self::rules("division by zero")
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}
