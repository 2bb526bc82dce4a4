//! Putting the values of a position's options together.

use super::Halt;
use super::blocks::Fold;
use super::flag::Flag;
use super::numbers::Numbers;

/// How an option's value counts for the position that has it.
pub struct Share<A: Numbers> {
    pub weight: A::Weight,
    pub score: Option<A::Value>,
    /// An expectation is kept as the player to move sees it.
    pub is_negated: Flag,
}

/// What a position is worth, as far as its options have been taken in.
pub struct Tally<A: Numbers> {
    /// `None` before the first option.
    pub value: Option<A::Value>,
    pub fold: Fold,
    pub score: Option<A::Value>,
    /// How often it is played in a row, if a chance repeats it.
    pub repeats: Option<A::Weight>,
}

impl<A: Numbers> Copy for Share<A> {}

impl<A: Numbers> Clone for Share<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A: Numbers> Copy for Tally<A> {}

impl<A: Numbers> Clone for Tally<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A: Numbers> Share<A> {
    /// With the score, and from the right side, but not yet weighted.
    #[inline(always)]
    pub fn counted(self, numbers: &A, value: A::Value) -> Result<A::Value, Halt> {
        let value = if self.is_negated.get() { numbers.negated(value) } else { value };
        self.score.map_or(Some(value), |score| numbers.plus(score, value)).ok_or(Halt::Declined)
    }
}

impl<A: Numbers> Tally<A> {
    #[inline(always)]
    pub fn new(fold: Fold) -> Self {
        Self { value: None, fold, score: None, repeats: None }
    }

    #[inline(always)]
    pub fn take(&mut self, numbers: &A, value: A::Value, share: Share<A>) -> Result<(), Halt> {
        let value = share.counted(numbers, value)?;
        let all = match (self.fold, self.value) {
            (Fold::Sum, None) => Some(numbers.scaled(share.weight, value)),
            (Fold::Sum, Some(sum)) => numbers.plus(sum, numbers.scaled(share.weight, value)),
            (_, None) => Some(value),
            (fold, Some(best)) => {
                numbers.better(best, value, fold == Fold::Least).map(|(value, _)| value)
            }
        };
        self.value = Some(all.ok_or(Halt::Declined)?);
        Ok(())
    }

    /// `stuck` is the value of having no option.
    #[inline(always)]
    pub fn total(&self, numbers: &A, stuck: A::Value) -> Result<A::Value, Halt> {
        let value = self.value.unwrap_or(stuck);
        let value = self.score.map_or(Some(value), |score| numbers.plus(score, value));
        let value = value.ok_or(Halt::Declined)?;
        Ok(self.repeats.map_or(value, |repeats| numbers.scaled(repeats, value)))
    }
}
