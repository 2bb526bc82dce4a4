//! Rules, one question and one budget together: all that a simple caller needs.

use gunbai_game::carrying::{Carrying, Guard};
use gunbai_game::shifts::{Obstacle, Shifts, Track};
use gunbai_game::{Budget, Error, Game, Grid, HeapRule, Offer, Steady};

use crate::front::{Question, Source};
use crate::input::Input;
use crate::instance::{Argument, Instance};
use crate::rules::{Query, Rules};

/// Rules in native code. To ask many questions of one game, see the crate `gunbai-ask`.
///
/// Only what the question can need is compiled, read and computed. Its methods may panic on a
/// position that did not come from this program, or came before the last [`Program::read`].
pub struct Program {
    query: Query,
    pub(crate) instance: Instance,
}

impl Program {
    /// Compiles `text`, which messages call `name`. Each setting replaces a param's value.
    ///
    /// A fault of the rules, here and later, is a [`RulesError`](crate::RulesError).
    pub fn new(
        name: &str,
        text: &str,
        settings: &[(&str, &str)],
        question: Question,
        budget: Budget,
    ) -> Result<Self, Error> {
        let source = Source { name, text, settings, settings_name: "--set", dials: &[] };
        let query = Rules::new(source, &budget)?.query(question, &budget)?;
        Ok(Self { instance: Instance::new(&query, budget), query })
    }

    /// Whether [`Program::read`] must come before any question.
    pub fn needs_input(&self) -> bool {
        self.query.needs_input()
    }

    /// Whether what a position offers can depend on the input. If not, what a solver has learnt
    /// holds for every test case.
    pub fn rules_read_input(&self) -> bool {
        self.instance.rules_read_input()
    }

    /// Reads one test case, in place of the last. It reads nothing unless it needs input.
    pub fn read(&mut self, input: &mut Input) -> Result<(), Error> {
        self.instance.read(input)
    }

    /// The parts of the position that was asked about. It panics for a [`Question::Table`].
    pub fn position(&mut self) -> Result<Vec<Vec<i64>>, Error> {
        Ok(self.instance.parts(&self.query)?.chunks(self.width()).map(<[i64]>::to_vec).collect())
    }

    /// The positions that a [`Question::Table`] asked about. It panics for any other question.
    pub fn grid(&mut self) -> Result<Grid, Error> {
        self.instance.grid(&self.query)
    }

    /// The name of a position's state, and its arguments.
    pub fn arguments(&self, position: &[i64]) -> (&str, Vec<Argument<'_>>) {
        self.instance.arguments(position)
    }
}

impl Game for Program {
    fn width(&self) -> usize {
        self.instance.width()
    }

    #[inline]
    fn expand(&mut self, position: &[i64], offer: &mut Offer) -> Result<(), Error> {
        self.instance.expand(position, offer)
    }

    fn steady(&self, first: &[i64], step: &[i64], count: u64) -> Option<Steady> {
        self.instance.steady(first, step, count)
    }

    fn heap_rule(&self, position: &[i64]) -> Option<(usize, HeapRule)> {
        self.instance.heap_rule(position)
    }

    fn shifts(&mut self, track: &Track, fuel: &mut usize) -> Result<Shifts, Obstacle> {
        self.instance.shifts(track, fuel)
    }

    fn carrying(&mut self, position: &[i64]) -> Carrying {
        self.instance.carrying(position)
    }

    fn meets(&mut self, position: &[i64], guards: &[Guard]) -> bool {
        self.instance.meets(position, guards)
    }

    fn alignment(&self) -> Vec<Vec<usize>> {
        self.instance.alignment()
    }

    fn move_hash(&self, from: &[i64], to: &[i64]) -> u64 {
        self.instance.move_hash(from, to)
    }

    fn only_gains(&self) -> bool {
        self.instance.only_gains()
    }

    fn describe(&self, position: &[i64]) -> String {
        self.instance.describe(position)
    }
}
