use gunbai_game::{Error, Limit, Ratio};

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct SolveError {
    /// What went wrong.
    pub cause: Cause,
    /// How play reaches the position at fault, which comes last. The middle of a long line is left
    /// out.
    pub play: Vec<String>,
}

/// What went wrong.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// A limit was reached, or the rules are at fault.
    #[error(transparent)]
    Game(#[from] Error),
    /// A move leads to a sum of games.
    #[error("a sum of games, or `nothing`, has no odds or expectation")]
    Sum,
    /// A position's chances have this total.
    #[error("the chances add up to {0}, not 1")]
    Total(Box<Ratio>),
    /// A probability is below zero.
    #[error("a probability is negative")]
    NegativeProbability,
    /// A position offers both kinds of branch.
    #[error("one position offers both decisions and chances")]
    Mixed,
    /// Play can go on for ever, and the last position of `play` is on such a loop.
    #[error("the expectation is not defined: {0}")]
    Endless(Endless),
    /// A distribution was asked for.
    #[error("the total has no distribution, since play can go on scoring for ever")]
    InfiniteTotal,
    /// Larger and larger parts of the game give much the same bounds.
    #[error("the bounds have stopped closing, since play can go on to ever larger positions")]
    Unclosing,
    /// The largest part of the game that was tried leaves out this chance.
    #[error(
        "the cut is out of reach: play goes on to ever larger positions, and a chance of {0:.1e} is \
         still left out"
    )]
    CutOutOfReach(f64),
    /// The long run was asked for.
    #[error("there is no long run: {0}")]
    NoLongRun(NoLongRun),
    /// A residue was asked for.
    #[error("the answer is infinite, so it has no value modulo {0}")]
    InfiniteModulo(u64),
    /// A residue was asked for.
    #[error("the answer's denominator is a multiple of {0}, so it has no value modulo {0}")]
    DenominatorModulo(u64),
}

/// The games that can go on for ever, and so have no expectation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Endless {
    /// Both players play, and endless play favours neither for sure.
    #[error(
        "the two players can go on for ever, and on that loop their scores cancel out, or chance \
         decides who gains without end"
    )]
    TwoPlayers,
    /// Both players play, and their best play goes on without scoring.
    #[error("with best play the two players go on for ever without scoring")]
    Stalemate,
    /// No way of playing is sure to end, and a score is negative.
    #[error("no way of playing is sure to end, and some scores are negative")]
    NegativeScore,
    /// No way of playing is sure to end, and some endless play stops scoring.
    #[error("no way of playing is sure to end, and play can go on for ever without scoring")]
    NoScore,
}

/// The games that have no score for each visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoLongRun {
    /// The last position of `play` ends the game.
    #[error("play can end, however it is played")]
    Ends,
    /// Play never ends, but may leave the positions that count.
    #[error("play is not sure to keep coming back to that state")]
    Unvisited,
    /// That is a mean-payoff game.
    #[error("both players have decisions, and only one player's best rate can be found")]
    TwoPlayers,
}

impl SolveError {
    pub(crate) fn is_limit(&self) -> bool {
        matches!(self.cause, Cause::Game(Error::Limit(_)))
    }
}

impl From<Limit> for Cause {
    fn from(limit: Limit) -> Self {
        Self::Game(limit.into())
    }
}

impl<C: Into<Cause>> From<C> for SolveError {
    fn from(cause: C) -> Self {
        Self { cause: cause.into(), play: Vec::new() }
    }
}
