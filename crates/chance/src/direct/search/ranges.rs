//! Reading a range of options, in a time that does not grow with its length.

use gunbai_game::amount::Amount;
use gunbai_game::record::ScoreLine;
use gunbai_game::store::{Key, Reader, Run};
use gunbai_game::{Ending, Ratio, Turn};

use super::Search;
use crate::direct::Halt;
use crate::direct::blocks::{Fold, Range, is_moderate};
use crate::direct::memory::Node;
use crate::direct::numbers::Numbers;
use crate::direct::tally::{Share, Tally};

const SHORTEST_RANGE: u64 = 16;

/// What holds for each option of a range.
pub struct Terms<'a, A: Numbers> {
    pub probability: Option<&'a Amount>,
    pub score: Option<&'a Amount>,
    /// It stands for `score` where that varies and counts.
    pub line: Option<ScoreLine>,
    pub turn: Turn,
    /// The first option's.
    pub share: Share<A>,
    pub is_second: bool,
}

impl<A: Numbers> Terms<'_, A> {
    /// Of `count` options, from the one at `index`.
    fn total_score(&self, index: u64, count: u64) -> Option<Amount> {
        let Some(line) = self.line else { return self.score.map(|score| score.times(count)) };
        let ends = line.at(index).add(1, &line.at(index + count - 1));
        Some((ends.times(count).ratio() / Ratio::from(2)).into())
    }
}

impl<A: Numbers, const N: usize> Search<'_, '_, A, N> {
    /// It takes the tally by value, so that its caller can keep that in registers.
    #[inline(never)]
    pub(super) fn range(
        &mut self,
        (own, mut tally): (Node<N>, Tally<A>),
        reader: Reader,
        mut run: Run<N>,
        terms: Terms<A>,
        staying: &mut Option<Amount>,
    ) -> Result<Tally<A>, Halt> {
        if run.count >= SHORTEST_RANGE && (run.step == Key::ZERO || !is_moderate(&run)) {
            return Err(Halt::Declined);
        }
        let (stays, mut skipped) = (terms.probability.filter(|_| terms.turn == Turn::Stays), 0);
        // A range that holds the position itself mostly does so at one end.
        while run.count > 0 {
            let (key, index);
            if run.count < SHORTEST_RANGE || run.first == own.0 {
                (key, index) = (run.first, skipped);
                (run, skipped) = (run.skip(1), skipped + 1);
            } else if run.last() == own.0 {
                (key, index) = (run.last(), skipped + run.count - 1);
                run.count -= 1;
            } else {
                break;
            }
            let (node, share) = (Node(key, terms.is_second.into()), self.share_at(&terms, index)?);
            let stays = stays.map(|chance| (chance, &mut *staying));
            self.option((own, &mut tally), reader, node, share, stays)?;
        }
        if run.count > 0 {
            self.await_range(tally.fold, run, &terms, skipped)?;
        }
        Ok(tally)
    }

    /// Takes in `count` options that all end the game alike.
    #[inline(never)]
    pub(super) fn endings(
        &self,
        mut tally: Tally<A>,
        ending: Ending,
        count: u64,
        terms: Terms<A>,
    ) -> Result<Tally<A>, Halt> {
        let value = self.ending(ending, terms.is_second);
        if let Some(probability) = terms.probability {
            let mean = |total: Amount| Amount::from(total.ratio() / Ratio::from(count));
            let mean = terms.share.score.and_then(|_| terms.total_score(0, count)).map(mean);
            let share = self.share(Some(&probability.times(count)), mean.as_ref(), terms.turn)?;
            return tally.take(self.numbers, value, share).map(|()| tally);
        }
        // The best score is at one end.
        tally.take(self.numbers, value, terms.share)?;
        if count > 1 {
            tally.take(self.numbers, value, self.share_at(&terms, count - 1)?)?;
        }
        Ok(tally)
    }

    /// `run` is what is left of the range, after `skipped` options.
    fn await_range(
        &mut self,
        fold: Fold,
        run: Run<N>,
        terms: &Terms<A>,
        skipped: u64,
    ) -> Result<(), Halt> {
        let (mut share, is_second) = (self.share_at(terms, skipped)?, terms.is_second);
        let slope = terms.line.map_or(0, |line| line.slope);
        // Negated values are folded as they are, and the result is negated.
        let against = || slope.checked_neg().ok_or(Halt::Declined);
        let (fold, tilt) = match (fold, share.is_negated.get()) {
            (Fold::Sum, _) => {
                let total = share.score.and_then(|_| terms.total_score(skipped, run.count));
                share.score = self.share(None, total.as_ref(), Turn::Stays)?.score;
                (Fold::Sum, 0)
            }
            (Fold::Least, true) => (Fold::Greatest, against()?),
            (Fold::Greatest, true) => (Fold::Least, against()?),
            (fold, false) => (fold, slope),
        };
        self.ranges.push((Range { run, is_second, fold, tilt }, share));
        Ok(())
    }

    #[inline(always)]
    fn share_at(&self, terms: &Terms<A>, index: u64) -> Result<Share<A>, Halt> {
        let Some(line) = terms.line else { return Ok(terms.share) };
        let score = self.numbers.score(&line.at(index)).ok_or(Halt::Declined)?;
        Ok(Share { score: Some(score), ..terms.share })
    }
}
