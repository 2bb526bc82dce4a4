//! Handing the positions that are heaps of a game on heaps to the engine for those.

use gunbai_game::amount::gcd;
use gunbai_game::{Budget, Game, Limit, Method, saturating_size};

use crate::heaps::{HeapMove, Heaps};

/// The general search is done with a smaller heap sooner than its rules could be analysed.
const SMALL_HEAP: i64 = 256;
/// A table up to a smaller amount is filled in a moment, needed or not.
const LARGE_AMOUNT: u64 = 1 << 20;
/// So many amounts already have 2^64 ways of being taken.
const MANY_AMOUNTS: usize = 64;
/// About what listing one move takes.
const MOVE_BYTES: usize = 128;

/// The positions that differ from `zero` only in the heap at `index`.
pub struct Family {
    zero: Vec<i64>,
    pub index: usize,
    pub heaps: Heaps,
}

#[derive(Default)]
pub struct Recognised(Vec<Family>);

impl Recognised {
    pub fn set_budget(&mut self, budget: &Budget) {
        self.0.iter_mut().for_each(|family| family.heaps.budget = budget.clone());
    }

    /// The family of a position, if it is a heap.
    pub fn family(
        &mut self,
        game: &dyn Game,
        position: &[i64],
        budget: &Budget,
    ) -> Option<&mut Family> {
        let at = self.0.iter().position(|family| family.holds(position)).or_else(|| {
            let (index, rule) = game.heap_rule(position)?;
            let mut zero = position.to_vec();
            zero[index] = 0;
            self.0.push(Family { zero, index, heaps: Heaps::new(rule, budget.clone()) });
            Some(self.0.len() - 1)
        })?;
        Some(&mut self.0[at]).filter(|family| position[family.index] >= 0)
    }

    /// The same, unless the general search would be quicker.
    pub fn worthwhile(
        &mut self,
        game: &dyn Game,
        position: &[i64],
        budget: &Budget,
    ) -> Option<&mut Family> {
        position.iter().any(|&word| word >= SMALL_HEAP).then_some(())?;
        self.family(game, position, budget)
            .filter(|family| !family.is_sparse(position[family.index].cast_unsigned(), 1))
    }
}

impl Family {
    /// Whether play from `count` heaps up to `heap` visits so few, as it does with a few large
    /// amounts, that the table would be mostly waste.
    pub fn is_sparse(&self, heap: u64, count: u64) -> bool {
        let rule = self.heaps.rule();
        let table = heap.min(rule.largest_amount());
        if rule.can_split() || table < LARGE_AMOUNT {
            return false;
        }
        // Each amount is taken some number of times, and all that are taken share a divisor.
        let (mut ways, mut divisor) = (1.0, 0);
        for amount in rule
            .leaving_one
            .iter()
            .flat_map(Clone::clone)
            .take_while(|&amount| amount < heap)
            .take(MANY_AMOUNTS)
        {
            (ways, divisor) = (ways * (heap / amount + 1) as f64, gcd(divisor, amount));
        }
        count as f64 * ways.min((heap / divisor.max(1)) as f64) < table as f64
    }

    pub fn value_at(&mut self, position: &[i64]) -> Result<u32, Limit> {
        self.value(position[self.index].cast_unsigned())
    }

    pub fn value(&mut self, heap: u64) -> Result<u32, Limit> {
        self.heaps
            .budget
            .note(Method::Heaps, true, || "the rules are those of a game on heaps".into());
        if self.heaps.value(heap).is_none() {
            // Each stop takes a look for a period, so heaps that creep upward must not each get one.
            self.heaps.solve_to(heap.max(self.heaps.known() / 8 * 9))?;
        }
        Ok(self.heaps.value(heap).expect("it has been solved"))
    }

    /// The parts that each of up to `most` moves leaves, where that has this value.
    pub fn moves_to(
        &self,
        position: &[i64],
        value: u32,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Vec<i64>>>, Limit> {
        let part = |heap: u64| {
            [&self.zero[..self.index], &[heap.cast_signed()], &self.zero[self.index + 1..]].concat()
        };
        let parts = |(count, HeapMove { left: [small, large], .. })| {
            // A split within the period comes back in every one, perhaps more often than would fit.
            let period =
                self.heaps.period().filter(|period| small > period.start && count % 1024 == 0);
            let repeats =
                saturating_size(period.map_or(0, |period| (large - small) / 2 / period.length));
            budget.make_room(repeats.min(most).saturating_mul(MOVE_BYTES))?;
            Ok([small, large].into_iter().filter(|&heap| heap > 0).map(part).collect())
        };
        (0usize..)
            .zip(self.heaps.moves_to(position[self.index].cast_unsigned(), value))
            .take(most)
            .map(parts)
            .collect()
    }

    fn holds(&self, position: &[i64]) -> bool {
        self.zero.iter().zip(position).enumerate().all(|(at, (a, b))| at == self.index || a == b)
    }
}
