use gunbai_game::Play;

/// What is asked of a game, on behalf of the player to move at the start. That player's decisions
/// make the answer as large as they can, and the opponent's as small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Objective {
    pub(crate) counts_scores: bool,
    /// Whether scores that do not count are recorded all the same, with how each play ends.
    pub(crate) keeps_scores: bool,
    /// Whether a position is one node whoever is to move. A label is then negated if the turn passes,
    /// and only interval iteration can read the graph.
    pub(crate) is_symmetric: bool,
    pub(crate) is_minimised: bool,
    pub(crate) play: Play,
}

impl Objective {
    /// The probability of winning. Endless play is no win, and scores are ignored.
    pub const ODDS: Self = Self {
        counts_scores: false,
        keeps_scores: false,
        is_symmetric: false,
        is_minimised: false,
        play: Play::Normal,
    };

    /// The expected total of that player's scores, less the opponent's.
    ///
    /// If the opponent never plays, only the ways of playing that end, in a finite expected number
    /// of steps, count. Between two players, endless play that keeps scoring is worth an infinity. See [`Endless`](crate::Endless) for the games that have no expectation.
    pub const EXPECTATION: Self = Self { counts_scores: true, ..Self::ODDS };

    /// The odds, for [`Solver::condition`](crate::Solver::condition) to follow.
    pub const ODDS_AND_SCORES: Self = Self { keeps_scores: true, ..Self::ODDS };

    /// The expectation, for [`Solver::outcomes`](crate::Solver::outcomes) to follow.
    pub const OUTCOMES: Self = Self { keeps_scores: true, ..Self::EXPECTATION };

    /// Whether the players' aims are swapped.
    pub fn minimised(self, is_minimised: bool) -> Self {
        Self { is_minimised, ..self }
    }

    /// What it means to have no move. The default is normal play.
    pub fn in_play(self, play: Play) -> Self {
        Self { play, ..self }
    }

    /// The least expectation is found as the greatest of the negated scores.
    pub(crate) fn is_negated(self) -> bool {
        self.counts_scores && self.is_minimised
    }
}
