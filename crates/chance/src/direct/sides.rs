//! Whose view of a position its value is.
//!
//! An expectation is always that of the player to move. Odds can be too, unless the game has draws: after
//! the turn has passed they are then one less the opponent's, and the players share every position.

use std::cell::Cell;

use gunbai_game::amount::Amount;
use gunbai_game::{Ending, Turn};

use crate::objective::Objective;

pub struct Sides {
    counts_scores: bool,
    /// Whether a value is always the starting player's, so that a position has one for each player.
    pub are_apart: bool,
    has_passed: Cell<bool>,
    has_drawn: Cell<bool>,
}

impl Sides {
    pub fn new(objective: Objective, are_apart: bool) -> Self {
        let (has_passed, has_drawn) = Default::default();
        Self { counts_scores: objective.counts_scores, are_apart, has_passed, has_drawn }
    }

    /// Whether the value of an option is negated.
    #[inline(always)]
    pub fn negates(&self, turn: Turn) -> bool {
        turn == Turn::Passes && !self.are_apart
    }

    /// What is then added to it, for an option with this score.
    #[inline(always)]
    pub fn addend<'a>(&self, score: Option<&'a Amount>, turn: Turn) -> Option<&'a Amount> {
        const ONE: &Amount = &Amount::ONE;
        if self.counts_scores {
            return score;
        }
        self.negates(turn).then(|| self.has_passed.set(true)).map(|()| ONE)
    }

    /// Whether an ending is worth one, and not zero.
    #[inline(always)]
    pub fn counts(&self, ending: Ending, is_second: bool) -> bool {
        if ending == Ending::Draw {
            self.has_drawn.set(true);
        }
        !self.counts_scores && ending == if is_second { Ending::Lose } else { Ending::Win }
    }

    /// Whether some odds were taken from one, which leaves few digits of small ones.
    pub fn has_complements(&self) -> bool {
        self.has_passed.get()
    }

    /// Whether a draw may have counted as a win for the other player.
    pub fn are_confused(&self) -> bool {
        self.has_passed.get() && self.has_drawn.get()
    }
}
