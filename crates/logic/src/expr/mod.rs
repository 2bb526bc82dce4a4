//! Terms and statements about unbounded integers.

mod build;
mod evaluate;
mod op;
mod range;
mod relation;
mod words;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use dashu_int::IBig;
use hashbrown::HashMap;

pub use self::op::Op;
pub use self::range::Range;
pub(crate) use self::relation::Definition;
pub use self::relation::Relation;

/// A variable. Each new one differs from all others, and is greater than them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var {
    id: u64,
    is_natural: bool,
}

impl Var {
    /// It takes the values from 0 on if it is natural, and otherwise all integers.
    pub fn new(is_natural: bool) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self { id: MADE.fetch_add(1, Ordering::Relaxed), is_natural }
    }

    pub fn natural() -> Self {
        Self::new(true)
    }

    pub fn is_natural(self) -> bool {
        self.is_natural
    }
}

/// A term or a statement. A clone shares its parts.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Node>);

#[derive(Debug)]
struct Node {
    kind: Kind,
    parts: Vec<Expr>,
    free: Vec<Var>,
    range: Range,
    hash: u64,
    size: u64,
    depth: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Var(Var),
    /// A factor for each part, and a constant. No part is a sum, and no factor is 0.
    Sum(Vec<IBig>, IBig),
    /// A statement and two terms.
    If,
    Op(Op),

    AtMostZero,
    IsZero,
    Not,
    /// With no parts, it is true.
    And,
    /// With no parts, it is false.
    Or,
    Exists(Vec<Var>),
    Holds(Relation),
}

impl Expr {
    fn node(kind: Kind, parts: Vec<Self>) -> Self {
        let mut free: Vec<Var> = parts.iter().flat_map(Self::free).copied().collect();
        free.sort_unstable();
        free.dedup();
        match &kind {
            Kind::Var(var) => free.push(*var),
            Kind::Exists(bound) => free.retain(|var| !bound.contains(var)),
            _ => {}
        }
        let ranges: Vec<&Range> = parts.iter().map(Self::range).collect();
        let range = Range::of(&kind, &parts, &ranges);
        let mut hasher = DefaultHasher::new();
        (&kind, &parts).hash(&mut hasher);
        let size = parts.iter().fold(1, |size: u64, part| size.saturating_add(part.size()));
        let depth = 1 + parts.iter().map(Self::depth).max().unwrap_or(0);
        Self(Arc::new(Node { kind, parts, free, range, hash: hasher.finish(), size, depth }))
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0.kind
    }

    pub(crate) fn parts(&self) -> &[Self] {
        &self.0.parts
    }

    /// The variables that no quantifier binds, in order.
    pub fn free(&self) -> &[Var] {
        &self.0.free
    }

    /// Bounds on a term, from its form alone.
    pub fn range(&self) -> &Range {
        &self.0.range
    }

    /// How many nodes it has when it is written out.
    pub fn size(&self) -> u64 {
        self.0.size
    }

    pub fn depth(&self) -> u32 {
        self.0.depth
    }

    /// The value of a term that is a constant.
    pub fn constant(&self) -> Option<&IBig> {
        if let (Kind::Sum(_, value), []) = (self.kind(), self.parts()) { Some(value) } else { None }
    }

    /// The value of a statement that is plainly true or false.
    pub fn truth(&self) -> Option<bool> {
        match (self.kind(), self.parts()) {
            (Kind::And, []) => Some(true),
            (Kind::Or, []) => Some(false),
            _ => None,
        }
    }

    /// The statements that it joins with `and`.
    pub fn conjuncts(&self) -> &[Self] {
        if *self.kind() == Kind::And { self.parts() } else { std::slice::from_ref(self) }
    }

    /// A term as multiples of terms that are no sums, and a constant.
    pub(crate) fn summands(&self) -> (Vec<(Self, IBig)>, IBig) {
        match self.kind() {
            Kind::Sum(factors, constant) => (
                self.parts().iter().cloned().zip(factors.iter().cloned()).collect(),
                constant.clone(),
            ),
            _ => (vec![(self.clone(), IBig::ONE)], IBig::ZERO),
        }
    }

    /// Calls `visit` once with each different part, however deep, and with those of the relations that it
    /// names. Parts come before what holds them.
    pub(crate) fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        fn walk(expr: &Expr, seen: &mut HashMap<Expr, ()>, visit: &mut dyn FnMut(&Expr)) {
            if seen.insert(expr.clone(), ()).is_none() {
                expr.parts().iter().for_each(|part| walk(part, seen, visit));
                if let Kind::Holds(relation) = expr.kind()
                    && let Definition::Statement(body) = relation.definition()
                {
                    walk(body, seen, visit);
                }
                visit(expr);
            }
        }
        walk(self, &mut HashMap::new(), visit);
    }

    /// The constants that it compares with or adds.
    pub fn constants(&self) -> Vec<IBig> {
        let mut found = Vec::new();
        self.walk(&mut |part| {
            if let Kind::Sum(_, constant) = part.kind() {
                found.push(constant.clone());
            }
        });
        found
    }

    /// The same with terms in place of some free variables. One for a natural variable must not be
    /// negative wherever the result matters.
    #[must_use]
    pub fn substituted(&self, terms: &[(Var, Self)]) -> Self {
        let pairs = terms.iter().map(|(var, term)| (Self::from(*var), term.clone()));
        self.replaced(terms, &mut pairs.collect())
    }

    fn replaced(&self, terms: &[(Var, Self)], done: &mut HashMap<Self, Self>) -> Self {
        if !terms.iter().any(|(var, _)| self.free().contains(var)) {
            return self.clone();
        }
        if let Some(known) = done.get(self) {
            return known.clone();
        }
        let result = if let Kind::Exists(bound) = self.kind() {
            // New variables cannot capture any of the terms'.
            let new: Vec<Var> = bound.iter().map(|var| Var::new(var.is_natural)).collect();
            let renamed = bound.iter().zip(&new).map(|(&old, &new)| (old, new.into()));
            let outer = terms.iter().filter(|(var, _)| !bound.contains(var)).cloned();
            self.parts()[0].substituted(&Vec::from_iter(outer.chain(renamed))).for_some(&new)
        } else {
            self.with_parts(self.parts().iter().map(|part| part.replaced(terms, done)).collect())
        };
        done.insert(self.clone(), result.clone());
        result
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.hash, self.kind(), self.parts())
                == (other.0.hash, other.kind(), other.parts())
    }
}

impl Eq for Expr {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash.hash(state);
    }
}
