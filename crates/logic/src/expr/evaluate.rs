//! The value of a term or a statement at a point.

use dashu_int::IBig;

use super::{Definition, Expr, Kind, Var};

impl Expr {
    /// A statement's is 1 or 0. `None` if it rests on a quantifier, or on a variable that is not given.
    pub fn value(&self, point: &[(Var, IBig)]) -> Option<IBig> {
        let parts = self.parts();
        let values = || parts.iter().map(|part| part.value(point)).collect::<Option<Vec<IBig>>>();
        let holds = match self.kind() {
            Kind::Var(var) => {
                return point.iter().find(|(own, _)| own == var).map(|at| at.1.clone());
            }
            Kind::Sum(factors, constant) => {
                return Some(
                    factors.iter().zip(values()?).map(|(a, b)| a * b).sum::<IBig>() + constant,
                );
            }
            Kind::If => return parts[if parts[0].holds(point)? { 1 } else { 2 }].value(point),
            Kind::Op(op) => return op.apply(&values()?),
            Kind::AtMostZero => parts[0].value(point)? <= IBig::ZERO,
            Kind::IsZero => parts[0].value(point)?.is_zero(),
            Kind::Not => !parts[0].holds(point)?,
            Kind::And | Kind::Or => {
                let deciding = *self.kind() == Kind::Or;
                let mut truths = parts.iter().map(|part| part.holds(point));
                truths.find(|&truth| truth != Some(!deciding)).unwrap_or(Some(!deciding))?
            }
            Kind::Exists(_) => return None,
            Kind::Holds(relation) => {
                let point: Vec<_> = relation.params().iter().copied().zip(values()?).collect();
                point.iter().all(|(var, value)| !var.is_natural() || *value >= IBig::ZERO)
                    && match relation.definition() {
                        Definition::Statement(body) => body.holds(&point)?,
                        Definition::Automaton(automaton) => {
                            automaton.accepts_numbers(point.iter().map(|(_, value)| value))
                        }
                    }
            }
        };
        Some(holds.into())
    }

    /// The same for a statement.
    pub fn holds(&self, point: &[(Var, IBig)]) -> Option<bool> {
        self.value(point).map(|value| value.is_one())
    }
}
