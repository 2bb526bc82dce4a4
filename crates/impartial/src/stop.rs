use gunbai_game::abridged_play;

use crate::error::{Irregularity, Kind, SolveError};

/// Why a search stopped.
pub enum Stop {
    /// Another kind of search is needed.
    Irregular(Irregularity),
    /// It has done as much work as it was allowed.
    Large,
    Failed(Box<SolveError>),
}

impl Stop {
    pub fn irregular(kind: Kind, line: Option<u32>) -> Self {
        Self::Irregular(Irregularity { kind, line })
    }

    /// Adds the line of play, in which `describe` names each position.
    pub fn reached_by<T>(mut self, play: &[T], describe: impl Fn(&T) -> String) -> Self {
        if let Self::Failed(error) = &mut self {
            error.play = abridged_play(play, describe);
        }
        self
    }
}

impl<E: Into<SolveError>> From<E> for Stop {
    #[cold]
    fn from(error: E) -> Self {
        Self::Failed(Box::new(error.into()))
    }
}
