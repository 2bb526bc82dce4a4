//! What a variable holds in a run on terms, and what a run knows at one place.

use std::rc::Rc;

use gunbai_logic::{Expr, IBig};

/// A larger term would be of no use to the prover.
const LARGEST_SIZE: u64 = 100_000;
const DEEPEST_TERM: u32 = 120;

#[derive(Clone, PartialEq)]
pub enum Value {
    Int(Expr),
    Truth(Expr),
    /// A term over a positive constant.
    Ratio(Expr, IBig),
    List(Rc<[Value]>),
}

/// The variables at one place, and the condition under which the run is there.
#[derive(Clone)]
pub struct Flow {
    pub path: Expr,
    /// `None` before it is set, and where the ways to here gave it values that no one term covers.
    pub locals: Vec<Option<Value>>,
}

pub fn is_unwieldy(expr: &Expr) -> bool {
    expr.size() > LARGEST_SIZE || expr.depth() > DEEPEST_TERM
}

impl Value {
    /// Of an int, or of a bool as 1 or 0.
    pub fn int(&self) -> Expr {
        match self {
            Self::Int(term) => term.clone(),
            Self::Truth(statement) => statement.choose(1, 0),
            _ => unreachable!("the types are checked"),
        }
    }

    pub fn truth(&self) -> Expr {
        if let Self::Truth(statement) = self { statement.clone() } else { !self.int().equals(0) }
    }

    pub fn items(&self) -> &[Self] {
        let Self::List(items) = self else { unreachable!("the types are checked") };
        items
    }

    /// A list's items were looked at when they were made.
    pub fn is_unwieldy(&self) -> bool {
        matches!(self, Self::Int(expr) | Self::Truth(expr) | Self::Ratio(expr, _) if is_unwieldy(expr))
    }

    /// This where `test` holds, and else `other`. `None` for lists of different lengths.
    pub fn or_else(&self, test: &Expr, other: &Self) -> Option<Self> {
        let chosen = match (self, other) {
            _ if test.truth() == Some(false) => other.clone(),
            _ if test.truth() == Some(true) || self == other => self.clone(),
            (Self::Truth(a), Self::Truth(b)) => Self::Truth((test & a) | (!test & b)),
            (Self::Ratio(a, p), Self::Ratio(b, q)) => {
                Self::Ratio(test.choose(a * q.clone(), b * p.clone()), p * q)
            }
            (Self::List(a), Self::List(b)) => {
                (a.len() == b.len()).then_some(())?;
                Self::List(
                    a.iter().zip(&**b).map(|(a, b)| a.or_else(test, b)).collect::<Option<_>>()?,
                )
            }
            _ => Self::Int(test.choose(self.int(), other.int())),
        };
        (!chosen.is_unwieldy()).then_some(chosen)
    }
}

impl Flow {
    pub fn is_dead(&self) -> bool {
        self.path.truth() == Some(false)
    }

    #[must_use]
    pub fn given(&self, condition: &Expr) -> Self {
        // `any` and `all` set a flag, and then test it.
        let (denial, mut locals) = (!condition, self.locals.clone());
        for local in &mut locals {
            if let Some(Value::Truth(flag)) = local
                && (flag == condition || *flag == denial)
            {
                *flag = (flag == condition).into();
            }
        }
        Self { path: &self.path & condition, locals }
    }

    /// The two ways to one place. No run takes both.
    #[must_use]
    pub fn joined(self, other: Self) -> Self {
        if self.is_dead() || other.is_dead() {
            return if self.is_dead() { other } else { self };
        }
        let (path, is_own) = either(&self.path, &other.path);
        let join =
            |(a, b): (&Option<Value>, &Option<Value>)| a.as_ref()?.or_else(&is_own, b.as_ref()?);
        Self { path, locals: self.locals.iter().zip(&other.locals).map(join).collect() }
    }
}

/// That one of two paths is taken, and what tells the first from the second if so.
pub fn either(a: &Expr, b: &Expr) -> (Expr, Expr) {
    let shared = a.conjuncts().iter().zip(b.conjuncts()).take_while(|(a, b)| a == b).count();
    let [own, others] = [a, b].map(|path| Expr::all(path.conjuncts()[shared..].to_vec()));
    // `!c` stays one conjunct where `c` falls into several, so the two are compared as wholes.
    let some = if own == !&others { true.into() } else { &own | others };
    (Expr::all(a.conjuncts()[..shared].to_vec()) & some, own)
}
