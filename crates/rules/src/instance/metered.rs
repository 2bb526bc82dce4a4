//! Running a state, and spending steps of the budget for it. The costs are about the nanoseconds that
//! the rules and a solver together take.

use gunbai_game::record::Entry;
use gunbai_game::{Budget, Error, Offer};

use super::Instance;
use crate::compiled::Step;

const POSITION_STEPS: u64 = 40;
const POLL_STEPS: u64 = 4;
const WORD_STEPS: u64 = 5;
/// A range of moves is read through a sliding window, whose bits are scanned many at a time.
const RANGE_MOVES_A_STEP: u64 = 256;

impl Instance {
    /// Another instance with the same input, whose code is metered. It shares no lists with this one, so
    /// a position must be handed over by its [shape](Instance::shape_of). `None` if the input makes dice.
    pub fn metered_copy(&self, budget: &Budget) -> Result<Option<Self>, Error> {
        let mut copy = Self::of(self.compiled.metered(budget)?, budget.clone());
        for &Step { global, .. } in &self.compiled.steps {
            let (word, ty) =
                (self.context.globals.values[global], &self.module().globals[global].ty);
            if ty.has_dice() {
                return Ok(None);
            }
            copy.context.globals.values[global] = match ty.is_object() {
                true => {
                    let mut words = Vec::new();
                    self.context.heap.pack(word, &mut words);
                    copy.context.heap.unpack(&mut &words[..])
                }
                false => word,
            };
        }
        Ok(Some(Self { is_ready: true, asked: self.asked.clone(), ..copy }))
    }

    #[inline(never)]
    pub(super) fn run_state_metered(
        &mut self,
        position: &[i64],
        offer: &mut Offer,
    ) -> Result<(), Error> {
        let steps = self.context.heap.budget.steps_left().unwrap_or(u64::MAX);
        let polls = (steps / POLL_STEPS) as i64;
        self.context.polls_left = polls;
        let result = self.run_state(position, offer);
        let polled = polls.abs_diff(std::mem::replace(&mut self.context.polls_left, i64::MAX));
        self.context.heap.budget.spend(POSITION_STEPS + polled * POLL_STEPS);
        result.inspect(|()| self.context.heap.budget.spend(steps_to_read(offer)))
    }
}

fn steps_to_read(offer: &Offer) -> u64 {
    let ranges = offer.entries().map(|(entry, _)| match entry {
        Entry::Range(range) => range.count / RANGE_MOVES_A_STEP,
        _ => 0,
    });
    let records = offer.read();
    let scores = records.scores.iter().map(|(_, score)| score).chain(&records.score);
    let amounts = scores.chain(&records.probabilities).map(|amount| amount.long_bits() as u64);
    ranges.chain(amounts).fold(WORD_STEPS * offer.words().len() as u64, u64::saturating_add)
}
