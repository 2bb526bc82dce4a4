//! What holds the compiled rules while test cases are answered.

use gunbai_game::{Budget, Limits};
use gunbai_impartial::{Play, Solver};
use gunbai_rules::Program;

/// The compiled rules, and the terms on which they are asked.
pub struct Loaded {
    pub program: Program,
    pub play: Play,
    pub limits: Limits,
    pub budget: Budget,
}

pub trait Engine: Sized {
    fn new(loaded: Loaded) -> Self;
    /// Drops what a new test case would make untrue.
    fn next_case(&mut self) -> &mut Program;
}

/// Games of chance are solved anew for each case.
impl Engine for Loaded {
    fn new(loaded: Loaded) -> Self {
        loaded
    }

    fn next_case(&mut self) -> &mut Program {
        &mut self.program
    }
}

impl Engine for Solver<Program> {
    fn new(Loaded { program, play, budget, .. }: Loaded) -> Self {
        Self::new(program, play, budget)
    }

    fn next_case(&mut self) -> &mut Program {
        if self.game().rules_read_input() {
            self.forget();
        }
        self.game_mut()
    }
}
