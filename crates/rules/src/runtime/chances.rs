//! The rules that one position's chances must keep.

use gunbai_game::amount::{Amount, Short};

use super::fault::Fault;

#[derive(Default)]
pub struct Chances {
    /// `None` until a `chance` has run.
    total: Option<Amount>,
}

impl Chances {
    /// As [`Chances::add`], where all is short and in order. Otherwise it does nothing.
    #[inline(always)]
    pub fn add_short(&mut self, probability: Option<Short>) -> Option<Short> {
        let Amount::Short(total) = self.total.get_or_insert(Amount::ZERO) else { return None };
        let probability = probability.or_else(|| Short::ONE.add(-1, *total))?;
        *total = total.add(1, probability).filter(|_| probability.parts().0 >= 0)?;
        Some(probability)
    }

    /// Counts a probability, or for `None` all that is left, and gives it.
    pub fn add(&mut self, probability: Option<Amount>) -> Result<Amount, Fault> {
        let total = self.total.get_or_insert(Amount::ZERO);
        let probability = match probability {
            Some(given) if given.sign().is_lt() => {
                return Err(Fault::rules(format!("the probability {} is negative", given.ratio())));
            }
            Some(given) => given,
            None if total.order(&Amount::ONE).is_gt() => {
                return Err(Fault::rules(format!(
                    "the chances before `chance else` add up to {}, which is over 1",
                    total.ratio()
                )));
            }
            None => Amount::ONE.add(-1, total),
        };
        *total = total.add(1, &probability);
        Ok(probability)
    }

    /// Checks a finished position, and starts on the next.
    pub fn settle(&mut self, has_decisions: bool) -> Result<(), Fault> {
        match self.total.take() {
            Some(total) if has_decisions && total.sign().is_ne() => Err(Fault::rules(
                "one position offers both decisions and chances; `choose` a state that holds the chances",
            )),
            Some(total) if !has_decisions && total.order(&Amount::ONE).is_ne() => {
                Err(Fault::rules(format!("the chances add up to {}, not 1", total.ratio())))
            }
            _ => Ok(()),
        }
    }
}
