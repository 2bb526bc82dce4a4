//! The ordinary code of the rules, which a kernel uses to look ahead.

use gunbai_game::record::{Entry, Target};
use gunbai_game::{Error, Offer};

use crate::compiled::Compiled;
use crate::ir::Module;
use crate::runtime::Context;
use crate::types::Type;

pub struct Host<'a> {
    pub compiled: &'a Compiled,
    pub context: &'a mut Context,
}

impl<'a> Host<'a> {
    pub fn module(&self) -> &'a Module {
        self.compiled.rules.module()
    }

    pub fn state_of(&self, position: &[i64]) -> usize {
        self.module().state_of(position)
    }

    /// Whether an argument of a state is a list.
    pub fn is_list(&self, state: usize, argument: usize) -> bool {
        self.module().states[state].locals[argument].ty != Type::Int
    }

    pub fn arguments<'p>(&self, position: &'p [i64]) -> &'p [i64] {
        let count = self.module().states[self.state_of(position)].params.len();
        &position[self.module().first_argument()..][..count]
    }

    /// The largest number that the states use.
    pub fn scale(&self) -> u64 {
        self.compiled.largest_constant(self.context).map_or(0, |constant| constant.size)
    }

    /// The largest int among a position's arguments, without its sign.
    pub fn magnitude(&self, position: &[i64]) -> u64 {
        position.iter().map(|word| word.unsigned_abs()).max().unwrap_or(0)
    }

    /// Sets `targets` to the positions that `position` names, end to end. Of a range they are its two ends.
    /// Gives the most options that one range of single positions has.
    pub fn targets(
        &mut self,
        position: &[i64],
        offer: &mut Offer,
        targets: &mut Vec<i64>,
    ) -> Result<u64, Error> {
        offer.clear();
        targets.clear();
        let records = offer.records();
        records.keeps_ranges = true;
        let entry =
            self.compiled.states[self.state_of(position)].expect("play can reach this state");
        records.len = self.compiled.callee(entry).call(self.context, position, records)? as usize;
        let mut longest = 0;
        for (entry, _) in offer.entries() {
            match entry {
                Entry::Move(parts)
                | Entry::Sum(parts)
                | Entry::Choose(Target::Position(parts))
                | Entry::Chance(Target::Position(parts), _) => targets.extend_from_slice(parts),
                Entry::Range(range) => {
                    longest = longest.max(if range.parts > 1 { 0 } else { range.count });
                    for (first, step) in (0..range.parts).map(|part| range.part(part)) {
                        let last = |(first, step): (&i64, &i64)| {
                            first.wrapping_add(step.wrapping_mul(range.count as i64 - 1))
                        };
                        targets
                            .extend(first.iter().copied().chain(first.iter().zip(step).map(last)));
                    }
                }
                _ => {}
            }
        }
        Ok(longest)
    }
}
