//! Division by a variable or by a large number `m`, through a change of variables.
//!
//! Each variable that is divided, or compared with one that is, becomes `q * m + r` with `0 <= r < m`. Every
//! term is then `high * m + low`, where `low` lies within a few multiples of `m`. So `high` decides a
//! comparison in all but a few cases, and in those it is a constant. No product is left, and the new
//! statement is equivalent to the old one.

use dashu_int::IBig;
use dashu_int::ops::DivEuclid;
use hashbrown::HashMap;

use super::arithmetic::Surd;
use crate::expr::{Expr, Kind, Op, Range, Var};
use crate::steps::{Steps, Undecided};

/// An automaton for a smaller divisor is cheap enough as it is.
const LARGEST_PLAIN_DIVISOR: i64 = 64;
const MOST_CASES: usize = 40;
/// What it costs to write out one node of a relation.
const NODE_STEPS: usize = 1000;

/// The divisors in a statement that call for this.
pub fn divisors(statement: &Expr) -> Vec<Expr> {
    let mut found = Vec::new();
    statement.walk(&mut |part| {
        if let (Kind::Op(Op::Divide | Op::Modulo), [_, divisor]) = (part.kind(), part.parts())
            && divisor.at_most(LARGEST_PLAIN_DIVISOR).truth() != Some(true)
            && !found.contains(divisor)
        {
            found.push(divisor.clone());
        }
    });
    found
}

/// Terms for one natural variable that between them give all its values, and that bring the divisors nearer to
/// one sum that is plainly positive. `None` if there is no need, or no way.
pub fn cases(statement: &Expr) -> Option<Vec<(Var, Expr)>> {
    let divisors = divisors(statement);
    let mut vars: Vec<Var> = divisors.iter().flat_map(Expr::free).copied().collect();
    vars.retain(|var| var.is_natural() && statement.free().contains(var));
    let more = || Expr::from(Var::natural()) + 1;
    let &x = vars.first()?;
    let is_one_sum =
        divisors.iter().all(|own| rising_sum(own).is_some() && own.free() == divisors[0].free());
    if is_one_sum {
        let is_positive = |divisor: &Expr| divisor.at_least(1).truth() == Some(true);
        return (!divisors.iter().any(is_positive)).then(|| vec![(x, 0.into()), (x, more())]);
    }
    let &y = vars.iter().find(|&&y| y != x)?;
    Some(vec![(y, x.into()), (y, more() + x), (x, more() + y)])
}

/// If there is such a divisor, each relation is replaced by its definition, so that the divisor is the same term
/// throughout.
pub fn written_out(statement: &Expr, steps: &Steps) -> Result<Expr, Undecided> {
    if divisors(statement).is_empty() { Ok(statement.clone()) } else { expanded(statement, steps) }
}

fn expanded(statement: &Expr, steps: &Steps) -> Result<Expr, Undecided> {
    steps.spend(NODE_STEPS)?;
    match statement.kind() {
        Kind::Holds(relation) if let Some(body) = relation.expanded(statement.parts()) => {
            steps.spend(
                usize::try_from(body.size()).unwrap_or(usize::MAX).saturating_mul(NODE_STEPS),
            )?;
            expanded(&body, steps)
        }
        Kind::Not | Kind::And | Kind::Or | Kind::Exists(_) => {
            let parts = statement.parts().iter().map(|part| expanded(part, steps));
            Ok(statement.with_parts(parts.collect::<Result<_, _>>()?))
        }
        _ => Ok(statement.clone()),
    }
}

pub struct Radix<'a> {
    m: &'a Expr,
    /// The quotient and the remainder of each variable that is split.
    split: HashMap<Var, [Var; 2]>,
    /// Bounds on some terms, in units of `m`.
    sizes: HashMap<Expr, Range>,
    terms: HashMap<Expr, [Expr; 2]>,
}

impl<'a> Radix<'a> {
    /// The new statement, and each of `vars` in its variables. `m` must be a sum of some of `vars` that is plainly positive.
    pub fn rewrite(statement: &Expr, vars: &[Var], m: &'a Expr) -> Option<(Expr, Vec<Expr>)> {
        (rising_sum(m).is_some()
            && m.at_least(1).truth() == Some(true)
            && m.free().iter().all(|var| vars.contains(var)))
        .then_some(())?;
        let halves = |var: Var| (var, [Var::new(var.is_natural()), Var::natural()]);
        let split: HashMap<_, _> =
            divided_variables(statement, m).into_iter().map(halves).collect();
        let sizes = split.values().map(|&[_, rest]| (rest.into(), Range::new(0, 1))).collect();
        let mut radix = Self { m, split, sizes, terms: HashMap::new() };
        let whole = |var: &Var| match radix.split.get(var) {
            Some(&[quotient, rest]) => m * quotient + rest,
            None => (*var).into(),
        };
        let terms = vars.iter().map(whole).collect();
        Some((radix.are_remainders(vars) & radix.statement(statement)?, terms))
    }

    fn are_remainders(&self, vars: &[Var]) -> Expr {
        let halves = vars.iter().filter_map(|var| self.split.get(var));
        Expr::all(halves.map(|&[_, rest]| Expr::from(rest).below(self.m)))
    }

    fn statement(&mut self, statement: &Expr) -> Option<Expr> {
        let parts = statement.parts();
        Some(match statement.kind() {
            Kind::AtMostZero | Kind::IsZero => {
                let ([high, low], kind) = (self.term(&parts[0])?, statement.kind());
                if high.constant().is_some() {
                    return Some((high * self.m + low).compared(kind.clone()));
                }
                let multiples = self.multiples(&low)?;
                let outweighs = high.below(-&multiples[multiples.len() - 1]);
                let case = |times: &IBig| {
                    high.equals(-times) & (&low - self.m * times.clone()).compared(kind.clone())
                };
                let cases = Expr::any(multiples.iter().map(case));
                if *kind == Kind::IsZero { cases } else { outweighs | cases }
            }
            Kind::Exists(bound) => {
                bound.iter().all(|var| !self.m.free().contains(var)).then_some(())?;
                let halves = bound.iter().filter_map(|var| self.split.get(var)).flatten();
                let all: Vec<Var> = bound.iter().chain(halves).copied().collect();
                (self.are_remainders(bound) & self.statement(&parts[0])?).for_some(&all)
            }
            Kind::Holds(_) => statement
                .with_parts(parts.iter().map(|part| self.whole(part)).collect::<Option<_>>()?),
            _ => statement
                .with_parts(parts.iter().map(|part| self.statement(part)).collect::<Option<_>>()?),
        })
    }

    /// A term in which no product with `m` is needed.
    fn whole(&mut self, term: &Expr) -> Option<Expr> {
        let [high, low] = self.term(term)?;
        high.constant().is_some().then(|| high * self.m + low)
    }

    /// `high` and `low`.
    fn term(&mut self, term: &Expr) -> Option<[Expr; 2]> {
        if let Some(known) = self.terms.get(term) {
            return Some(known.clone());
        }
        let (parts, plain) = (term.parts(), |low: Expr| [0.into(), low]);
        let halves = match term.kind() {
            Kind::Var(var) => {
                self.split.get(var).map_or(plain(term.clone()), |own| own.map(Into::into))
            }
            Kind::Sum(factors, constant) => {
                let mut sums = plain(constant.clone().into());
                for (part, factor) in parts.iter().zip(factors) {
                    let [high, low] = self.term(part)?;
                    sums = [&sums[0] + high * factor.clone(), &sums[1] + low * factor.clone()];
                }
                sums
            }
            // This keeps it small, so that any operation can take it.
            Kind::Op(Op::Min)
                if let Some(other) =
                    parts.iter().position(|part| self.is_m(part)).map(|at| &parts[1 - at])
                    && other.range().is_natural() =>
            {
                self.term(
                    &other
                        .below(self.m)
                        .choose(Op::Modulo.of([other.clone(), self.m.clone()]), self.m),
                )?
            }
            _ if let Some([test, then, otherwise]) = term.as_choice() => {
                let (test, a, b) =
                    (self.statement(&test)?, self.term(&then)?, self.term(&otherwise)?);
                [0, 1].map(|half| test.choose(&a[half], &b[half]))
            }
            Kind::Op(op @ (Op::Divide | Op::Modulo)) => {
                let (dividend, divisor) = (self.term(&parts[0])?, self.whole(&parts[1])?);
                self.divided(*op, dividend, &divisor)?
            }
            Kind::Op(Op::Multiply)
                if let Some(at) = parts
                    .iter()
                    .position(|part| self.is_m(part))
                    .filter(|_| parts[0] != parts[1]) =>
            {
                [self.whole(&parts[1 - at])?, 0.into()]
            }
            _ => plain(
                term.with_parts(parts.iter().map(|part| self.whole(part)).collect::<Option<_>>()?),
            ),
        };
        self.terms.insert(term.clone(), halves.clone());
        Some(halves)
    }

    fn is_m(&self, term: &Expr) -> bool {
        term.equals(self.m).truth() == Some(true)
    }

    fn divided(&mut self, op: Op, [high, low]: [Expr; 2], divisor: &Expr) -> Option<[Expr; 2]> {
        let by = |op: Op, dividend: &Expr| op.of([dividend.clone(), divisor.clone()]);
        if self.is_m(divisor) && self.split.values().any(|&[_, rest]| low == rest.into()) {
            return Some([0.into(), if op == Op::Divide { high } else { low }]);
        }
        if self.is_m(divisor) {
            let result = by_cases(op, &low, divisor, &self.multiples(&low)?);
            self.sizes.extend((op == Op::Modulo).then(|| (result.clone(), Range::new(0, 1))));
            return Some([0.into(), if op == Op::Divide { high + result } else { result }]);
        }
        if divisor.constant().is_some() {
            let carried = by(Op::Modulo, &high);
            return Some(match op {
                Op::Divide => [by(op, &high), by(op, &(carried * self.m + low))],
                _ => [0.into(), by(op, &(carried * by(op, self.m) + low))],
            });
        }
        // Another divisor in the same variables is at least a fixed share of `m`.
        let dividend = high.constant().is_some().then(|| high * self.m + low)?;
        let (share, own) =
            (in_units_of(self.m, divisor, &HashMap::new()).high?, self.multiples(&dividend)?);
        let quotients =
            Range::new(&own[0] * &share, &own[own.len() - 1] * &share).hull(&Range::new(0, 0));
        let result = by_cases(op, &dividend, divisor, &quotients.values(MOST_CASES)?);
        Some([0.into(), divisor.at_least(1).choose(result, 0)])
    }

    /// The integers from one whose product with `m` is at most `low`, to one whose product is at least that.
    fn multiples(&self, low: &Expr) -> Option<Vec<IBig>> {
        in_units_of(low, self.m, &self.sizes).values(MOST_CASES)
    }
}

/// The quotient or the remainder, where the quotient is one of `quotients`, which ascend.
fn by_cases(op: Op, dividend: &Expr, divisor: &Expr, quotients: &[IBig]) -> Expr {
    let result = |quotient: &IBig| match op {
        Op::Divide => quotient.clone().into(),
        _ => dividend - divisor * quotient.clone(),
    };
    quotients[1..].iter().fold(result(&quotients[0]), |smaller, quotient| {
        dividend.below(divisor * quotient.clone()).choose(smaller, result(quotient))
    })
}

/// The constant of a sum of positive multiples of natural variables.
fn rising_sum(term: &Expr) -> Option<IBig> {
    let (terms, constant) = term.summands();
    let rises = |(part, factor): &(Expr, IBig)| {
        matches!(part.kind(), Kind::Var(var) if var.is_natural()) && *factor > IBig::ZERO
    };
    terms.iter().all(rises).then_some(constant)
}

/// Bounds on `term / unit`, wherever `unit >= 1`. Those of some terms are `known`.
fn in_units_of(term: &Expr, unit: &Expr, known: &HashMap<Expr, Range>) -> Range {
    let of = |part: &Expr| in_units_of(part, unit, known);
    let around = |size: Option<IBig>| Range { low: size.as_ref().map(|size| -size), high: size };
    if let Some(range) = known.get(term) {
        return range.clone();
    }
    let own = match (term.range(), unit.constant()) {
        (Range { low, high }, Some(unit)) => Range {
            low: low.as_ref().map(|low| low.div_euclid(unit)),
            high: high.as_ref().map(|high| -(-high).div_euclid(unit)),
        },
        (range, None) => range.hull(&Range::new(0, 0)),
    };
    let by_parts = match (term.kind(), term.parts()) {
        _ if own.magnitude().is_some() => return own,
        (Kind::Var(var), _) if unit.free().contains(var) => {
            around(rising_sum(unit).map(|constant| IBig::ONE - constant.min(IBig::ZERO)))
        }
        // Whole multiples of the unit are counted exactly.
        (Kind::Sum(factors, _), parts)
            if let Some((first, own)) = unit.summands().0.first()
                && let Some(at) = parts.iter().position(|part| part == first)
                && (&factors[at] % own).is_zero() =>
        {
            let times = &factors[at] / own;
            of(&(term - unit * times.clone())).plus(&times, &Range::new(1, 1))
        }
        (Kind::Sum(factors, constant), parts) => {
            let start = of(&constant.clone().into());
            parts.iter().zip(factors).fold(start, |sum, (part, factor)| sum.plus(factor, &of(part)))
        }
        (Kind::If, [_, a, b]) => of(a).hull(&of(b)),
        (Kind::Op(Op::Divide), [dividend, _]) => of(dividend).hull(&Range::new(0, 0)),
        (Kind::Op(Op::Multiply), [a, b]) => {
            let (few, other) = if a.range().magnitude().is_some() { (a, b) } else { (b, a) };
            around(few.range().magnitude().zip(of(other).magnitude()).map(|(a, b)| a * b))
        }
        (Kind::Op(Op::Isqrt), _) if let Some(surd) = Surd::of(term) => {
            around(of(&surd.term).magnitude().map(|size| size * surd.rounded_up()))
        }
        _ => Range::default(),
    };
    own.meet(&by_parts)
}

/// Any choice would be right. This one is what usually works: the variables that are divided by `m`, and
/// all that are compared with those, in order.
fn divided_variables(statement: &Expr, m: &Expr) -> Vec<Var> {
    fn scaling(term: &Expr, m: &Expr, found: &mut Vec<Var>) {
        let parts = match (term.kind(), term.parts()) {
            (Kind::Var(var), _) => {
                return found.extend(Some(*var).filter(|var| !m.free().contains(var)));
            }
            (Kind::Sum(..) | Kind::Op(Op::Min | Op::Max | Op::Abs), parts) => parts,
            (Kind::If, parts) => &parts[1..],
            (Kind::Op(Op::Divide), parts) if parts[1].constant().is_some() && parts[1] != *m => {
                parts
            }
            _ => &[],
        };
        parts.iter().for_each(|part| scaling(part, m, found));
    }

    let (mut divided, mut groups) = (Vec::new(), Vec::new());
    statement.walk(&mut |part| match (part.kind(), part.parts()) {
        (Kind::Op(Op::Divide | Op::Modulo), [dividend, divisor]) if divisor == m => {
            scaling(dividend, m, &mut divided);
        }
        (Kind::AtMostZero | Kind::IsZero | Kind::Op(Op::Min | Op::Max), terms) => {
            let mut group = Vec::new();
            terms.iter().for_each(|term| scaling(term, m, &mut group));
            let is_multiple =
                |part: &Expr| *part.kind() == Kind::Op(Op::Multiply) && part.parts().contains(m);
            divided.extend(group.iter().filter(|_| terms[0].parts().iter().any(is_multiple)));
            groups.push(group);
        }
        _ => {}
    });
    while let Some(at) =
        groups.iter().position(|group| group.iter().any(|var| divided.contains(var)))
    {
        divided.extend(groups.swap_remove(at));
        divided.sort_unstable();
        divided.dedup();
    }
    divided.sort_unstable();
    divided.dedup();
    divided
}
