//! What is known of a distribution, and what follows from that.

use std::fmt;

use gunbai_chance::{Bounds, Outcome, Value};
use gunbai_game::{Outcome as Named, Ratio};
use serde::{Deserialize, Serialize};

use crate::decimal::fixed;
use crate::figure::Figure;

/// Of the total score of the player to move, less the opponent's, or of the outcome. Play follows the
/// best strategy for the mean score. The chances and the three remainders add up to 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Distribution {
    /// As the rules write it.
    pub position: String,
    /// Ascending. There is at least one.
    pub outcomes: Vec<Outcome>,
    /// What their scores stand for.
    pub subject: Subject,
    /// How far a chance, or a sum of chances, can be from the true one. It is 0 if they are exact.
    pub error: Ratio,
    /// The chance of a total below all that are listed.
    pub below: Ratio,
    /// The chance of a total above all that are listed.
    pub above: Ratio,
    /// The chance of the play that was not followed to its end, and could have any total. Each
    /// listed chance may be too low by this much.
    pub unplaced: Ratio,
    /// Whether anyone has a decision to make.
    pub has_decisions: bool,
    /// Whether the decisions are only the best within the positions that were explored.
    pub is_strategy_partial: bool,
    /// Whether another strategy with the same mean gives another distribution.
    pub depends_on_ties: bool,
    /// `None` if they were not asked for, or the game could not be explored to its end. What is not
    /// listed can hold any totals, so the list says nothing of them.
    pub moments: Option<Moments>,
    /// The least and the greatest total, where there is a remainder and they are known.
    pub(super) extremes: Option<Bounds>,
    /// The quantiles that rounding left open, and that were found exactly, each after its share.
    pub(super) settled: Vec<(Ratio, Quantile)>,
}

/// What a [`Distribution`] is of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    /// The total score.
    Score,
    /// The outcome, which is always a number.
    Number,
    /// The outcome, with one of these for each row. The scores then mean nothing, and nor do their quantiles.
    Names(Vec<Named>),
}

/// Those of the whole [`Distribution`], with the totals that are not listed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    /// The expectation: exact, or between bounds.
    pub mean: Figure,
    /// The standard deviation, rounded to more digits than a double has.
    pub deviation: Ratio,
}

/// The least total whose chance of it or less reaches some share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quantile {
    /// Whatever the remainders hold. It is infinite for an extreme that has no bound.
    Exact(Value),
    /// The unplaced chance could make it lower, or it lies within the rounding error of a neighbour.
    About(Ratio),
    /// It is not listed, and lies below this total.
    Below(Ratio),
    /// It lies above this total, but the list cannot say how far.
    Above(Ratio),
    /// Too much is unplaced to say.
    Unknown,
}

impl Subject {
    /// `score` or `outcome`.
    pub fn word(&self) -> &'static str {
        if *self == Self::Score { "score" } else { "outcome" }
    }
}

impl Distribution {
    /// Without decisions, moments or extremes.
    pub(super) fn new(position: String, found: gunbai_chance::Distribution) -> Self {
        let gunbai_chance::Distribution { mut outcomes, below, above, unplaced, mut error } = found;
        // What is certain is exact, however it was rounded.
        if let [only] = &mut outcomes[..]
            && [&below, &above, &unplaced].iter().all(|left| left.is_zero())
        {
            (*only, error) =
                (Outcome::new(only.score.clone(), Ratio::ONE, Ratio::ONE.relax()), Ratio::ZERO);
        }
        Self {
            position,
            outcomes,
            subject: Subject::Score,
            error,
            below,
            above,
            unplaced,
            has_decisions: false,
            is_strategy_partial: false,
            depends_on_ties: false,
            moments: None,
            extremes: None,
            settled: Vec::new(),
        }
    }

    /// One for each row, unless the rows are numbers.
    pub fn names(&self) -> Option<&[Named]> {
        if let Subject::Names(names) = &self.subject { Some(names) } else { None }
    }

    /// The score or the outcome of the row at this index.
    pub fn value(&self, index: usize) -> Named {
        self.names().map_or_else(
            || Named::Number(self.outcomes[index].score.clone()),
            |names| names[index].clone(),
        )
    }

    /// One of its chances as a decimal. The error is added, so that a chance that lies on a tie goes up, as an
    /// exact one does.
    pub fn decimal(&self, chance: &Ratio, places: u32) -> String {
        if self.error.is_zero() {
            fixed(chance, places)
        } else {
            fixed(&(chance + &self.error), places)
        }
    }

    /// The chance of all that is not listed.
    pub fn remainder(&self) -> Ratio {
        &self.below + &self.above + &self.unplaced
    }

    /// For a share from 0 to 1.
    pub fn quantile(&self, share: &Ratio) -> Quantile {
        if let Some(Bounds { low, high }) = self.extremes.as_ref().filter(|_| share.is_int()) {
            return Quantile::Exact(if share.is_zero() { low } else { high }.clone());
        } else if let Some((_, settled)) = self.settled.iter().find(|(known, _)| known == share) {
            return settled.clone();
        }
        let last = || self.outcomes[self.outcomes.len() - 1].score.clone();
        match self.by_the_list(share) {
            _ if share.is_one() && self.above.is_zero() && self.unplaced.is_zero() => {
                Quantile::Exact(Value::Finite(last()))
            }
            Quantile::Exact(Value::Finite(score)) if self.is_open(share) => Quantile::About(score),
            Quantile::Exact(_) | Quantile::About(_) if share.is_one() => Quantile::Above(last()),
            quantile => quantile,
        }
    }

    /// Whether the rounding error could change a quantile.
    pub(super) fn is_open(&self, share: &Ratio) -> bool {
        !(self.error.is_zero() || share.is_int())
            && self.by_the_list(&(share - &self.error)) != self.by_the_list(&(share + &self.error))
    }

    /// The chance of the totals before the one at this index.
    fn less_than(&self, index: usize) -> Ratio {
        index
            .checked_sub(1)
            .map_or_else(|| self.below.clone(), |last| self.outcomes[last].at_most())
    }

    fn by_the_list(&self, share: &Ratio) -> Quantile {
        if !self.below.is_zero() && self.below >= *share {
            return Quantile::Below(self.outcomes[0].score.clone());
        }
        // The quantile is past each of these, wherever the unplaced chance lies.
        let passed =
            self.outcomes.partition_point(|outcome| outcome.at_most() + &self.unplaced < *share);
        let at = self.outcomes.partition_point(|outcome| outcome.at_most() < *share);
        let before = self.less_than(at);
        match (self.outcomes.get(at), self.outcomes[..passed].last()) {
            (Some(found), _) if self.unplaced.is_zero() || before + &self.unplaced < *share => {
                Quantile::Exact(Value::Finite(found.score.clone()))
            }
            (Some(found), _) => Quantile::About(found.score.clone()),
            (None, Some(last)) => Quantile::Above(last.score.clone()),
            (None, None) => Quantile::Unknown,
        }
    }

    /// The chance of the outcome at this index or more, without what is unplaced.
    pub fn at_least(&self, index: usize) -> Ratio {
        let less = self.less_than(index);
        let more = if self.unplaced.is_zero() {
            Ratio::ONE - less
        } else {
            Ratio::ONE - less - &self.unplaced
        };
        // Rounding can leave less than the outcome's own chance, or even less than nothing.
        if self.error.is_zero() { more } else { more.max(self.outcomes[index].chance.clone()) }
    }
}

/// As in `7`, `inf`, `about 7` or `above 7`.
impl fmt::Display for Quantile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(score) => write!(f, "{score}"),
            Self::About(score) => write!(f, "about {score}"),
            Self::Below(score) => write!(f, "below {score}"),
            Self::Above(score) => write!(f, "above {score}"),
            Self::Unknown => f.write_str("unknown"),
        }
    }
}
