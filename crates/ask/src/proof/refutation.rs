//! The true counterexample to claims that fail an obligation.

use gunbai_logic::{Expr, IBig, Prover, Undecided, Var};

use super::obligations::{Claimed, Quantity, Step};
use super::place::Reach;
use super::words;

impl Reach {
    /// Each place's variable of this name, if no move changes its value.
    fn unchanging(&self, name: &str) -> Option<Vec<Var>> {
        let indices: Vec<usize> = self
            .places
            .iter()
            .map(|place| place.names.iter().position(|own| own == name))
            .collect::<Option<_>>()?;
        let vars: Vec<Var> =
            self.places.iter().zip(&indices).map(|(place, &at)| place.vars[at]).collect();
        let keeps = |step: &Step| match step.from.zip(self.place_of(&step.to.shape)) {
            Some((from, to)) => {
                self.places[to].open(&step.to.numbers)[indices[to]] == vars[from].into()
            }
            None => true,
        };
        self.steps().iter().all(keeps).then_some(vars)
    }
}

/// A place, the values of its variables, and the true value there.
type Counterexample = (usize, (Vec<i64>, i64));

/// A position that fails an obligation, and has the least measure of all that do. The claims are right for its
/// options, so its true value follows from them.
pub fn least_failure(
    prover: &mut Prover,
    claimed: &Claimed,
) -> Result<Option<Counterexample>, Undecided> {
    let (places, measure) = (&claimed.reach.places, &claimed.reach.measure);
    let failures = |at: usize| claimed.values(at).into_iter().map(move |own| (at, own.statement));
    let mut failing: Vec<(usize, Expr)> = (0..places.len()).flat_map(failures).collect();
    // Numbers that no move changes may be fixed first. If one is a divisor, the others have no order until then.
    for (at, fails) in failing.clone() {
        let Some(values) = prover.example(&fails, &places[at].vars)? else { continue };
        for (name, value) in places[at].names.iter().zip(values) {
            let Some(vars) = claimed.reach.unchanging(name) else { continue };
            for (at, fails) in &mut failing {
                *fails = fails.substituted(&[(vars[*at], value.clone().into())])
                    & Expr::from(vars[*at]).equals(value.clone());
            }
        }
        break;
    }
    let term = |at: usize, level: usize| &measure[at][level];
    for level in 0..measure.first().map_or(0, Vec::len) {
        let mut leasts: Vec<Option<IBig>> = Vec::new();
        for (at, fails) in &failing {
            leasts.push(prover.least(term(*at, level), fails)?);
        }
        let Some(least) = leasts.iter().flatten().min().cloned() else { return Ok(None) };
        let lowest =
            failing.into_iter().zip(leasts).filter(|(_, own)| own.as_ref() == Some(&least));
        failing = lowest
            .map(|((at, fails), _)| (at, fails & term(at, level).equals(least.clone())))
            .collect();
    }
    for (at, fails) in failing {
        let Some(found) = prover.example(&fails, &places[at].vars)? else { continue };
        let given: Vec<_> =
            places[at].vars.iter().copied().zip(found.iter().cloned().map(Expr::from)).collect();
        let code = Var::natural();
        let is_true = match claimed.quantity {
            Quantity::Grundy => {
                !claimed.options(at).of(given.iter().map(|own| own.1.clone()).chain([code.into()]))
            }
            Quantity::Outcome => {
                let outcomes = claimed.outcomes(at).into_iter().zip(0..);
                Expr::any(outcomes.map(|(follows, own)| {
                    follows.substituted(&given)
                        & claimed.valuations[at].value(code).equals(own as i64)
                }))
            }
        };
        let value =
            prover.least(&code.into(), &is_true)?.map(|code| claimed.valuations[at].value(code));
        let value = value.and_then(|value| value.constant()?.try_into().ok());
        return Ok(words(found).zip(value).map(|found| (at, found)));
    }
    Ok(None)
}
