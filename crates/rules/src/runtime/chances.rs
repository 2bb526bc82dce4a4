//! The rules that one position's chances must keep.

use gunbai_game::Ratio;

use super::fault::Fault;

#[derive(Default)]
pub struct Chances {
    /// `None` until a `chance` has run.
    total: Option<Ratio>,
}

impl Chances {
    /// Counts a probability, or for `None` all that is left, and gives it.
    pub fn add(&mut self, probability: Option<&Ratio>) -> Result<Ratio, Fault> {
        let total = self.total.get_or_insert(Ratio::ZERO);
        let probability = match probability {
            Some(given) if *given < Ratio::ZERO => {
                return Err(Fault::rules(format!("the probability {given} is negative")));
            }
            Some(given) => given.clone(),
            None if *total > Ratio::ONE => {
                return Err(Fault::rules(format!(
                    "the chances before `chance else` add up to {total}, which is over 1"
                )));
            }
            None => Ratio::ONE - &*total,
        };
        *total += &probability;
        Ok(probability)
    }

    /// Checks a finished position, and starts on the next.
    pub fn settle(&mut self, has_decisions: bool) -> Result<(), Fault> {
        match self.total.take() {
            Some(total) if has_decisions && !total.is_zero() => Err(Fault::rules(
                "one position offers both decisions and chances; `choose` a state that holds the chances",
            )),
            Some(total) if !has_decisions && total != Ratio::ONE => {
                Err(Fault::rules(format!("the chances add up to {total}, not 1")))
            }
            _ => Ok(()),
        }
    }
}
