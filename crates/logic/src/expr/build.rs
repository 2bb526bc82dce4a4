//! Making terms and statements. Whatever is constant is worked out at once.

use std::ops::{Add, BitAnd, BitOr, Mul, Neg, Not, Sub};

use dashu_int::IBig;
use dashu_int::ops::{DivEuclid, Gcd};
use hashbrown::HashSet;

use super::{Expr, Kind, Var};

impl Expr {
    pub(crate) fn sum(terms: impl IntoIterator<Item = (Self, IBig)>, mut constant: IBig) -> Self {
        let mut all: Vec<(Self, IBig)> = Vec::new();
        for (term, times) in terms {
            let (inner, own) = term.summands();
            constant += own * &times;
            for (part, factor) in inner {
                match all.iter_mut().find(|(other, _)| *other == part) {
                    Some((_, total)) => *total += factor * &times,
                    None => all.push((part, factor * &times)),
                }
            }
        }
        all.retain(|(_, factor)| !factor.is_zero());
        if let [(only, factor)] = &all[..]
            && factor.is_one()
            && constant.is_zero()
        {
            return only.clone();
        }
        let (parts, factors) = all.into_iter().unzip();
        Self::node(Kind::Sum(factors, constant), parts)
    }

    /// The term that is `then` where this statement holds, and else `otherwise`.
    #[must_use]
    pub fn choose(&self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        let (then, otherwise) = (then.into(), otherwise.into());
        match self.truth() {
            Some(false) => otherwise,
            None if then != otherwise => Self::node(Kind::If, vec![self.clone(), then, otherwise]),
            _ => then,
        }
    }

    #[must_use]
    pub fn at_most(&self, other: impl Into<Self>) -> Self {
        (self - other).compared(Kind::AtMostZero)
    }

    #[must_use]
    pub fn at_least(&self, other: impl Into<Self>) -> Self {
        other.into().at_most(self)
    }

    #[must_use]
    pub fn below(&self, other: impl Into<Self>) -> Self {
        (self + 1).at_most(other)
    }

    #[must_use]
    pub fn equals(&self, other: impl Into<Self>) -> Self {
        (self - other).compared(Kind::IsZero)
    }

    pub(crate) fn compared(&self, kind: Kind) -> Self {
        let is_equality = kind == Kind::IsZero;
        let (low, high) = (self.range().low.as_ref(), self.range().high.as_ref());
        let zero = &IBig::ZERO;
        if low.is_some_and(|low| low > zero)
            || (is_equality && high.is_some_and(|high| high < zero))
        {
            return false.into();
        }
        if high.is_some_and(|high| high <= zero) && (!is_equality || low == Some(zero)) {
            return true.into();
        }
        let (terms, constant) = self.summands();
        let common = common_factor(terms.iter().map(|(_, factor)| factor));
        if is_equality && !(&constant % &common).is_zero() {
            return false.into();
        }
        let terms = terms.into_iter().map(|(part, factor)| (part, factor / &common));
        Self::node(kind, vec![Self::sum(terms, -(-constant).div_euclid(&common))])
    }

    /// A term that is no constant, as a positive factor and what is left.
    pub(super) fn factored(&self) -> (IBig, Self) {
        let (terms, constant) = self.summands();
        let common = common_factor(terms.iter().map(|(_, factor)| factor).chain([&constant]));
        let terms = terms.into_iter().map(|(part, factor)| (part, factor / &common));
        let rest = Self::sum(terms, constant / &common);
        (common, rest)
    }

    pub fn all(statements: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Kind::And, statements)
    }

    pub fn any(statements: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Kind::Or, statements)
    }

    fn joined(kind: Kind, statements: impl IntoIterator<Item = Self>) -> Self {
        let deciding = kind == Kind::Or;
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        for statement in statements {
            let is_alike = *statement.kind() == kind;
            for part in if is_alike { statement.parts() } else { std::slice::from_ref(&statement) }
            {
                if seen.insert(part.clone()) {
                    parts.push(part.clone());
                }
            }
        }
        let decides = |part: &Self| {
            part.truth() == Some(deciding)
                || (*part.kind() == Kind::Not && seen.contains(&part.parts()[0]))
        };
        match &parts[..] {
            _ if parts.iter().any(decides) => deciding.into(),
            [only] => only.clone(),
            _ => Self::node(kind, parts),
        }
    }

    /// That some values of `vars` make this statement true.
    #[must_use]
    pub fn for_some(&self, vars: &[Var]) -> Self {
        let bound: Vec<Var> =
            self.free().iter().copied().filter(|var| vars.contains(var)).collect();
        match self.kind() {
            _ if bound.is_empty() => self.clone(),
            Kind::Or => Self::any(self.parts().iter().map(|part| part.for_some(vars))),
            _ => Self::node(Kind::Exists(bound), vec![self.clone()]),
        }
    }

    /// The same for all its free variables but `kept`.
    #[must_use]
    pub fn for_some_but(&self, kept: &[Var]) -> Self {
        self.for_some(&Vec::from_iter(
            self.free().iter().copied().filter(|var| !kept.contains(var)),
        ))
    }

    /// One of the same kind.
    pub(crate) fn with_parts(&self, parts: Vec<Self>) -> Self {
        match self.kind() {
            Kind::Var(_) => self.clone(),
            Kind::Sum(factors, constant) => {
                Self::sum(parts.into_iter().zip(factors.iter().cloned()), constant.clone())
            }
            Kind::If => parts[0].choose(&parts[1], &parts[2]),
            Kind::Op(op) => op.of(parts),
            Kind::AtMostZero | Kind::IsZero => parts[0].compared(self.kind().clone()),
            Kind::Not => !&parts[0],
            Kind::And | Kind::Or => Self::joined(self.kind().clone(), parts),
            Kind::Exists(bound) => parts[0].for_some(bound),
            Kind::Holds(relation) => relation.of(parts),
        }
    }
}

/// At least one number must not be 0.
fn common_factor<'a>(numbers: impl Iterator<Item = &'a IBig>) -> IBig {
    numbers
        .filter(|number| !number.is_zero())
        .fold(IBig::ZERO, |all, number| all.gcd(number).into())
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Self::node(Kind::Var(var), Vec::new())
    }
}

impl From<IBig> for Expr {
    fn from(value: IBig) -> Self {
        Self::node(Kind::Sum(Vec::new(), value), Vec::new())
    }
}

impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        IBig::from(value).into()
    }
}

impl From<bool> for Expr {
    fn from(value: bool) -> Self {
        Self::node(if value { Kind::And } else { Kind::Or }, Vec::new())
    }
}

impl From<&Self> for Expr {
    fn from(expr: &Self) -> Self {
        expr.clone()
    }
}

impl Not for &Expr {
    type Output = Expr;

    fn not(self) -> Expr {
        match (self.truth(), self.kind()) {
            (Some(truth), _) => (!truth).into(),
            (_, Kind::Not) => self.parts()[0].clone(),
            _ => Expr::node(Kind::Not, vec![self.clone()]),
        }
    }
}

impl Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        !&self
    }
}

impl Neg for &Expr {
    type Output = Expr;

    fn neg(self) -> Expr {
        self * -1
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $make:expr;)*) => {$(
        impl<T: Into<Expr>> $name<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                $make([self, other.into()])
            }
        }

        impl<T: Into<Expr>> $name<T> for &Expr {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                self.clone().$method(other)
            }
        }
    )*};
}

fn combined(factor: IBig) -> impl FnOnce([Expr; 2]) -> Expr {
    |[a, b]| Expr::sum([(a, IBig::ONE), (b, factor)], IBig::ZERO)
}

// `&` and `|` join statements. The operations on bits are in `Op`.
operators! {
    Add add combined(IBig::ONE);
    Sub sub combined(IBig::NEG_ONE);
    Mul mul |sides| super::Op::Multiply.of(sides);
    BitAnd bitand Expr::all;
    BitOr bitor Expr::any;
}
