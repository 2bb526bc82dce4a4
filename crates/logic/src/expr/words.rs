//! Terms as a person would write them.

use dashu_int::IBig;
use dashu_int::ops::Abs;

use super::{Expr, Kind, Op, Var};

impl Expr {
    /// A term, such as `n - 2 * k + 1`. A choice, and a variable that has no name, is `…`.
    pub fn written(&self, names: &[(Var, String)]) -> String {
        let operand = |part: &Self| match (part.kind(), part.constant()) {
            (Kind::Var(_) | Kind::Op(Op::Min | Op::Max | Op::Abs), _) | (_, Some(_)) => {
                part.written(names)
            }
            _ => format!("({})", part.written(names)),
        };
        let call = |name: &str| {
            format!(
                "{name}({})",
                Vec::from_iter(self.parts().iter().map(|part| part.written(names))).join(", ")
            )
        };
        let infix = |symbol: &str| Vec::from_iter(self.parts().iter().map(operand)).join(symbol);
        match self.kind() {
            Kind::Var(var) if let Some((_, name)) = names.iter().find(|own| own.0 == *var) => {
                name.clone()
            }
            Kind::Sum(factors, constant) => {
                let multiple = |(part, factor): (&Self, &IBig)| match factor.abs() {
                    size if size.is_one() => (*factor < IBig::ZERO, operand(part)),
                    size => (*factor < IBig::ZERO, format!("{size} * {}", operand(part))),
                };
                let mut terms: Vec<_> = self.parts().iter().zip(factors).map(multiple).collect();
                if terms.is_empty() || !constant.is_zero() {
                    terms.push((*constant < IBig::ZERO, constant.abs().to_string()));
                }
                terms.sort_by_key(|&(is_taken, _)| is_taken);
                let signs = |at: usize| if at == 0 { ["", "-"] } else { [" + ", " - "] };
                let signed = |(at, (is_taken, text)): (usize, (bool, String))| {
                    signs(at)[usize::from(is_taken)].to_owned() + &text
                };
                terms.into_iter().enumerate().map(signed).collect()
            }
            Kind::Op(Op::Multiply) => infix(" * "),
            Kind::Op(Op::Divide) => infix(" // "),
            Kind::Op(Op::Modulo) => infix(" % "),
            Kind::Op(Op::Min) => call("min"),
            Kind::Op(Op::Max) => call("max"),
            Kind::Op(Op::Abs) => call("abs"),
            _ => "…".into(),
        }
    }
}
