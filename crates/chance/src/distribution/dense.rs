//! The quick way, for play that never comes back and whose totals lie close together. All the chances
//! at a node share one denominator, so a step is a multiplication and an addition of machine words.
//!
//! Where the total counts steps, a higher one has a longer denominator. So the shared one is times a
//! *base* to the power of the total, which keeps the factors short.

use dashu_int::{IBig, UBig, Word};
use gunbai_game::{Budget, Limit, saturating_size};

use super::mass::{Denominator, Mass};
use crate::graph::{Graph, Label, Numbering};

/// It declines if fewer than one in so many of the totals that it would work on can be reached.
const SPARSEST: f64 = 8.0;

/// The chance of each total on arriving at a node.
#[derive(Clone)]
struct Row {
    least: i64,
    greatest: i64,
    /// No more totals than this can be reached.
    reachable: i64,
    denominator: Denominator,
    /// How many words each numerator has.
    stride: usize,
    /// Empty until some chance arrives, and again once it has moved on.
    words: Vec<Word>,
}

impl Row {
    fn span(&self) -> Option<i64> {
        self.greatest.checked_sub(self.least)?.checked_add(1)
    }
}

/// Each total with its chance, ascending. In `order`, each node comes after all that it leads to, and
/// the start comes last. None may lead to a position that was not explored.
pub fn totals(
    chain: &Graph,
    labels: &[Label],
    order: &[u32],
    rewards: &[IBig],
    budget: &Budget,
) -> Result<Option<Vec<(IBig, Mass)>>, Limit> {
    let Ok(rewards) = rewards.iter().map(i64::try_from).collect::<Result<Vec<_>, _>>() else {
        return Ok(None);
    };
    let mut chances: Vec<Mass> =
        labels.iter().map(|label| Mass::new(&label.probability.ratio())).collect();
    let used = order.iter().flat_map(|&id| chain.edges(id)).map(|edge| edge.label as usize);
    let counts_steps = used.clone().all(|label| matches!(rewards[label], 0 | 1));
    let steps = used.filter(|&label| counts_steps && rewards[label] == 1);
    let base = Denominator::typical(steps.map(|label| &chances[label].denominator));
    for (chance, &reward) in chances.iter_mut().zip(&rewards) {
        chance.denominator = chance.denominator.times_power(&base, -reward.clamp(0, 1));
    }
    budget.make_room(order.len() * size_of::<Row>())?;
    Numbering::default().with(order, |places| {
        let steps =
            Steps { chain, order, places, rewards: &rewards, chances: &chances, base, budget };
        steps.measure().map(|rows| steps.fill(rows)).transpose()
    })
}

/// Row 0 is for all the endings, and each node's is one past its place.
struct Steps<'a> {
    chain: &'a Graph,
    order: &'a [u32],
    places: &'a Numbering,
    rewards: &'a [i64],
    chances: &'a [Mass],
    base: Denominator,
    budget: &'a Budget,
}

impl Steps<'_> {
    /// The row, the reward and the chance of each.
    fn from(&self, row: usize) -> impl Iterator<Item = (usize, i64, &Mass)> {
        self.chain.edges(self.order[row - 1]).iter().map(|edge| {
            let (target, label) =
                (self.places.place(edge.target).wrapping_add(1), edge.label as usize);
            (target as usize, self.rewards[label], &self.chances[label])
        })
    }

    fn measure(&self) -> Option<Vec<Row>> {
        let (denominator, words) = (Denominator::ONE, Vec::new());
        let empty = Row {
            least: i64::MAX,
            greatest: i64::MIN,
            reachable: 0,
            denominator,
            stride: 1,
            words,
        };
        let mut rows = vec![empty.clone(); self.order.len()];
        rows.push(Row { least: 0, greatest: 0, reachable: 1, words: vec![1], ..empty });
        let (mut work, mut needed) = (0.0, 0.0);
        for at in (0..rows.len()).rev() {
            self.budget.check().ok()?;
            let (earlier, [row, ..]) = rows.split_at_mut(at) else { unreachable!("it is a row") };
            row.reachable = row.reachable.min(row.span()?);
            row.stride =
                row.denominator.times_power(&self.base, row.greatest).value().as_words().len();
            let count = if at == 0 { 1.0 } else { self.from(at).count() as f64 };
            (work, needed) =
                (work + count * row.span()? as f64, needed + count * row.reachable as f64);
            for (target, reward, chance) in (at > 0).then(|| self.from(at)).into_iter().flatten() {
                // A node that can repeat itself has no earlier row.
                let to = earlier.get_mut(target)?;
                let is_first = to.reachable == 0;
                to.least = to.least.min(row.least.checked_add(reward)?);
                to.greatest = to.greatest.max(row.greatest.checked_add(reward)?);
                to.reachable = to.reachable.saturating_add(row.reachable);
                let own = row.denominator.times(&chance.denominator);
                to.denominator = if is_first { own } else { to.denominator.joined(&own) };
            }
        }
        (work <= SPARSEST * needed).then_some(rows)
    }

    fn fill(&self, mut rows: Vec<Row>) -> Result<Vec<(IBig, Mass)>, Limit> {
        while let Some(row) = rows.pop() {
            let numerators = row.words.chunks_exact(row.stride);
            if rows.is_empty() {
                let outcome = |(words, at): (_, i64)| {
                    let denominator = row.denominator.times_power(&self.base, row.least + at);
                    (
                        (row.least + at).into(),
                        Mass { numerator: UBig::from_words(words), denominator },
                    )
                };
                let all = numerators.zip(0..).map(outcome);
                return Ok(all.filter(|(_, mass)| !mass.numerator.is_zero()).collect());
            }
            for (target, reward, chance) in self.from(rows.len()) {
                let to = &mut rows[target];
                if to.words.is_empty() {
                    let size = saturating_size(to.span().unwrap_or(i64::MAX) as u64)
                        .saturating_mul(to.stride);
                    self.budget.make_room(size.saturating_mul(size_of::<Word>()))?;
                    to.words = vec![0; size];
                }
                let own = row.denominator.times(&chance.denominator);
                let factor = to.denominator.rescaled(chance.numerator.clone(), &own);
                let first = (row.least + reward - to.least) as usize * to.stride;
                for (sum, numerator) in
                    to.words[first..].chunks_exact_mut(to.stride).zip(numerators.clone())
                {
                    self.budget.check()?;
                    add_product(sum, numerator, factor.as_words());
                }
            }
        }
        unreachable!("the endings have a row")
    }
}

/// The result must fit. Numerators have many zero words at both ends, which are skipped.
#[inline]
fn add_product(sum: &mut [Word], a: &[Word], b: &[Word]) {
    let Some(last) = a.iter().rposition(|&word| word != 0) else { return };
    let first = a.iter().position(|&word| word != 0).unwrap_or(0);
    for (shift, &factor) in b.iter().enumerate().filter(|(_, factor)| **factor != 0) {
        let (own, higher) = sum[first + shift..].split_at_mut(last + 1 - first);
        let mut carry = 0;
        for (word, &digit) in own.iter_mut().zip(&a[first..]) {
            (*word, carry) = digit.carrying_mul_add(factor, *word, carry);
        }
        for word in higher {
            let has_overflowed;
            (*word, has_overflowed) = word.overflowing_add(std::mem::replace(&mut carry, 1));
            if !has_overflowed {
                break;
            }
        }
    }
}
