//! Running the flow until enough has ended, and listing what has.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};
use gunbai_game::{Budget, Limit, Ratio};

use super::flow::Flow;
use super::network::{Level, Network};
use super::weigher::{Floating, Weigher};
use super::{Distribution, Outcome};
use crate::parallel::{cores, in_parallel};
use crate::rounded::Rounded;

/// The chance of a run of totals, or of one or more, is made of up to so many rounded numbers.
const ERRORS_IN_A_SUM: f64 = 3.0;

/// All that the flow needs, whatever its numbers.
pub struct Pour<'a> {
    pub network: Network,
    /// If levels are totals: their sign, and what the first level stands for.
    pub order: Option<(i32, IBig)>,
    pub is_ordered: bool,
    /// The list ends once it has more than this.
    pub enough: Option<Ratio>,
    pub error: f64,
    pub unit: &'a UBig,
    pub budget: &'a Budget,
}

impl Pour<'_> {
    pub fn in_floats<A: Rounded<Number: Send + Sync> + Sync>(
        &self,
        arithmetic: A,
    ) -> Result<Option<Distribution>, Limit> {
        let has_bits = self.error > 0.5f64.powi(arithmetic.bits() as i32 - 8);
        if has_bits { self.run(&Floating::new(arithmetic)) } else { Ok(None) }
    }

    /// `None` if the error grows too large.
    pub fn run<W: Weigher<Mass: Send + Sync> + Sync>(
        &self,
        weigher: &W,
    ) -> Result<Option<Distribution>, Limit> {
        let zero = || weigher.mass(&Ratio::ZERO);
        let (mut flow, mut totals) = (Flow::new(&self.network, weigher), BTreeMap::new());
        let (mut listed, enough) =
            (zero(), self.enough.clone().map(|share| weigher.threshold(share)));
        let mut has_enough = false;
        while let Some(Level { height, rest }) = flow.next_level().cloned() {
            if let Some(mass) = flow.advance(self.budget)? {
                let total =
                    self.order.as_ref().map_or(rest, |(sign, first)| (&height + first) * *sign);
                weigher.add(&mut listed, mass.clone());
                weigher.add(totals.entry(total).or_insert_with(zero), mass);
                has_enough = enough.as_ref().is_some_and(|enough| weigher.exceeds(&listed, enough));
            }
            if ERRORS_IN_A_SUM * weigher.error(&listed) > self.error {
                return Ok(None);
            } else if has_enough && flow.next_level().is_none_or(|next| next.height != height) {
                break;
            }
        }
        let ([ended, going], mut remainders) = (flow.pending(), [zero(), zero(), flow.unexplored]);
        let beyond = self.order.as_ref().map_or(2, |(sign, _)| usize::from(*sign > 0));
        weigher.add(&mut remainders[beyond], ended);
        weigher.add(&mut remainders[if self.is_ordered { beyond } else { 2 }], going);
        let found = tabulate(weigher, totals, remainders, self.unit, self.budget)?;
        Ok(Some(found).filter(|found| found.error.to_f64_fast() <= self.error))
    }
}

/// Each total counts in parts of `unit`. The `remainders` are those below, above and unplaced.
pub fn tabulate<W: Weigher<Mass: Send + Sync> + Sync>(
    weigher: &W,
    totals: impl IntoIterator<Item = (IBig, W::Mass)>,
    remainders: [W::Mass; 3],
    unit: &UBig,
    budget: &Budget,
) -> Result<Distribution, Limit> {
    let mut sum = remainders[0].clone();
    let with_sum = |(total, mass): (IBig, W::Mass)| {
        weigher.add(&mut sum, mass.clone());
        (total, mass, sum.clone())
    };
    let all: Vec<_> = totals.into_iter().map(with_sum).collect();
    let reduced = |(total, mass, sum): &(IBig, W::Mass, W::Mass)| {
        let score = Ratio::from_parts(total.clone(), unit.clone());
        budget.check().map(|()| {
            Outcome::new(score, weigher.fraction(mass).canonicalize(), weigher.fraction(sum))
        })
    };
    let shares = all.chunks(all.len().div_ceil(cores()).max(1));
    let reduce = |share: &[_]| share.iter().map(reduced).collect::<Result<Vec<_>, _>>();
    let outcomes = in_parallel(shares, all.len() * weigher.work(&sum), budget, reduce)?;
    let error = remainders.iter().chain([&sum]).map(|mass| weigher.error(mass)).fold(0.0, f64::max);
    let [below, above, unplaced] = remainders.map(|mass| weigher.fraction(&mass).canonicalize());
    let error = Ratio::try_from(ERRORS_IN_A_SUM * error).expect("it is finite");
    Ok(Distribution {
        outcomes: outcomes.into_iter().flatten().collect(),
        below,
        above,
        unplaced,
        error,
    })
}
