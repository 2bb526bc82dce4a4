//! Rolling a die a part at a time. After each step, what is left to roll is a die again, and the last is a
//! constant. `1d6!` is a d5 five times in six, and otherwise `6 + 1d6!`. So a die that has no last face is
//! a Markov chain, mostly a small one, and the solver finds its true mean as it does for any game.

use dashu_int::UBig;
use dashu_int::ops::UnsignedAbs;
use gunbai_game::{Budget, Ratio, common_multiple};
use hashbrown::HashMap;

use super::die::{Dice, Die, Id, Term};
use super::table::Table;
use crate::runtime::fault::Fault;

/// A die with bounds stays a formula if it takes more steps than this to make it a table.
const MOST_TABULATED: usize = 1 << 20;

impl Dice {
    /// What can be left after one step, with the weight of each.
    pub fn step(&mut self, id: Id, budget: &Budget) -> Result<Vec<(Id, UBig)>, Fault> {
        budget.check()?;
        match self.get(id).clone() {
            Die::Table(table) => Ok(table
                .faces
                .iter()
                .map(|(face, weight)| (self.constant(*face), weight.clone()))
                .collect()),
            Die::Exploding(sides) => {
                let lower = self.of_table(Table::uniform(sides - 1, budget)?);
                let again = self.sum(sides, &[Term::of(id)], budget)?;
                Ok(vec![(lower, (sides - 1).unsigned_abs().into()), (again, UBig::ONE)])
            }
            Die::Sum(constant, mut terms) => {
                // The side that is behind goes first, which keeps a difference small.
                let catches_up = |term: &Term| match self.term_extent(term) {
                    extent if constant > 0 => !extent.has_low() || extent.has_high(),
                    extent => !extent.has_high() || extent.has_low(),
                };
                let at = terms.iter().position(catches_up).unwrap_or(0);
                terms[at].count -= 1;
                terms.insert(0, Term { count: 1, ..terms[at] });
                self.step_within(terms[0].die, budget, |this, left| {
                    terms[0].die = left;
                    this.sum(constant, &terms, budget)
                })
            }
            Die::Keep(end, keep, mut items) => {
                // The die that is furthest behind goes first. A table waits, since it may yet be
                // kept from as a whole.
                let are_rising = self.hull(items.iter().map(|&(die, _)| die)).has_low();
                let urgency = |&at: &usize| {
                    let (die, extent) = (items[at].0, self.extent(items[at].0));
                    let behind = if are_rising { extent.low } else { -extent.high };
                    (self.value(die).is_some(), behind, self.table(die).is_some())
                };
                let at = (0..items.len()).min_by_key(urgency).expect("there is a die");
                items[at].1 -= 1;
                self.step_within(items[at].0, budget, |this, left| {
                    this.keep(end, keep, &[&items[..], &[(left, 1)]].concat(), budget)
                })
            }
            Die::Mixture(parts) => Ok(parts),
            Die::Sign(comparison, die) => {
                self.step_within(die, budget, |this, left| this.sign(comparison, left))
            }
            Die::Other(op, a, b)
                if self.value(a).is_some()
                    || (self.table(b).is_some() && self.value(b).is_none()) =>
            {
                self.step_within(b, budget, |this, left| this.combine(op, a, left, budget))
            }
            Die::Other(op, a, b) => {
                self.step_within(a, budget, |this, left| this.combine(op, left, b, budget))
            }
        }
    }

    /// A step of `part`, with `whole` built again round what is left of it.
    fn step_within(
        &mut self,
        part: Id,
        budget: &Budget,
        mut whole: impl FnMut(&mut Self, Id) -> Result<Id, Fault>,
    ) -> Result<Vec<(Id, UBig)>, Fault> {
        let steps = self.step(part, budget)?.into_iter();
        steps.map(|(left, weight)| Ok((whole(self, left)?, weight))).collect()
    }

    /// Past this [reach](super::die::Extent::reach), what is left of a roll of `id` has run away: its steps
    /// never come back to a formula that they have met.
    pub fn runaway_reach(&self, id: Id) -> f64 {
        2.0 * self.extent(id).reach
    }

    /// The same die as a table, if it has bounds and its steps have no cycle, as with `min(1d6!, 30)`.
    pub fn tabulated(&mut self, id: Id, budget: &Budget) -> Result<Id, Fault> {
        let extent = self.extent(id);
        if self.table(id).is_some() || !(extent.has_low() && extent.has_high()) {
            return Ok(id);
        }
        // For each die that is left on the way: its chance, and how many steps to it are still to be taken.
        let mut met: HashMap<Id, _> = HashMap::from([(id, (Ratio::ONE, 0usize))]);
        let (mut steps, mut unseen, mut count) = (HashMap::new(), vec![id], 0);
        while let Some(die) = unseen.pop() {
            if self.value(die).is_some() {
                continue;
            }
            let own = self.step(die, budget)?;
            count += own.len();
            for &(left, _) in &own {
                let (_, waiting) = met.entry(left).or_insert_with(|| {
                    unseen.push(left);
                    (Ratio::ZERO, 0)
                });
                *waiting += 1;
            }
            if count > MOST_TABULATED || self.extent(die).reach > self.runaway_reach(id) {
                return Ok(id);
            }
            steps.insert(die, own);
        }
        let (mut ready, mut faces) = (Vec::from_iter((met[&id].1 == 0).then_some(id)), Vec::new());
        while let Some(die) = ready.pop() {
            budget.check()?;
            let (chance, _) = met.remove(&die).expect("it has been met");
            let Some(own) = steps.remove(&die) else {
                faces.push((self.constant_part(die), chance));
                continue;
            };
            let unit = chance / own.iter().map(|(_, weight)| weight).sum::<UBig>();
            for (left, weight) in own {
                let (arrived, waiting) = met.get_mut(&left).expect("it is still waited for");
                (*arrived, *waiting) = (&*arrived + &unit * weight, *waiting - 1);
                ready.extend((*waiting == 0).then_some(left));
            }
        }
        if !met.is_empty() {
            return Ok(id);
        }
        let weights = whole_weights(Vec::from_iter(faces.iter().map(|(_, chance)| chance)));
        Ok(self.of_table(Table::new(faces.iter().map(|(face, _)| *face).zip(weights).collect())?))
    }
}

/// Whole numbers in the same proportions. None may be negative.
pub fn whole_weights(shares: Vec<&Ratio>) -> Vec<UBig> {
    let common = common_multiple(shares.iter().map(|share| share.denominator()));
    let whole = |share: &Ratio| share.numerator().unsigned_abs() * (&common / share.denominator());
    shares.into_iter().map(whole).collect()
}
