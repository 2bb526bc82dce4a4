//! Rows to be fitted, and the smaller sets of rows that come from them.

use hashbrown::HashMap;

use crate::formula::{Class, Expr, Interval, Scope};
use crate::table::Table;

/// How many rows a term of the bank is known by.
pub const SAMPLES: usize = 32;
/// With values this small, no strategy's own sums and products overflow.
pub const LARGEST: i64 = 1 << 40;

/// The rows are in a fixed but scrambled order, so a wrong expression fails within the first few.
#[derive(Clone)]
pub struct Problem {
    /// What each variable can be, by its definition.
    pub domain: Vec<Interval>,
    /// Those of the terms that the variables stand for. It is empty if they stand for none.
    pub classes: Vec<Class>,
    /// How many bits longer than a variable each of those terms is, where that counts.
    pub surcharges: Vec<u32>,
    pub is_condition: bool,
    points: Vec<i64>,
    targets: Vec<i64>,
}

impl Problem {
    /// Rows with huge numbers are left to the tests.
    pub fn new(table: &Table, domain: Vec<Interval>) -> Self {
        let is_small = |number: &i64| number.unsigned_abs() < LARGEST as u64;
        let rows = table.rows().filter(|(at, value)| at.iter().chain([value]).all(is_small));
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_cached_key(|(point, _)| hash(point));
        let mut problem = Self::empty(domain, table.is_condition());
        rows.into_iter().for_each(|(point, target)| problem.push(point, target));
        problem
    }

    pub fn empty(domain: Vec<Interval>, is_condition: bool) -> Self {
        Self {
            domain,
            classes: Vec::new(),
            surcharges: Vec::new(),
            is_condition,
            points: Vec::new(),
            targets: Vec::new(),
        }
    }

    pub fn push(&mut self, point: &[i64], target: i64) {
        self.points.extend_from_slice(point);
        self.targets.push(target);
    }

    pub fn width(&self) -> usize {
        self.domain.len()
    }

    pub fn len(&self) -> usize {
        self.targets.len()
    }

    pub fn rows(&self) -> std::ops::Range<usize> {
        0..self.len()
    }

    #[inline]
    pub fn point(&self, row: usize) -> &[i64] {
        &self.points[row * self.width()..][..self.width()]
    }

    #[inline]
    pub fn target(&self, row: usize) -> i64 {
        self.targets[row]
    }

    pub fn targets(&self) -> &[i64] {
        &self.targets
    }

    /// The length of an expression, with the surcharge for each use of a variable.
    pub fn bits(&self, expr: &Expr) -> u32 {
        let uses =
            |(variable, surcharge): (usize, &u32)| expr.count(&Expr::Var(variable)) * surcharge;
        expr.bits() + self.surcharges.iter().enumerate().map(uses).sum::<u32>()
    }

    pub fn variables(&self) -> Vec<Expr> {
        (0..self.width()).map(Expr::Var).collect()
    }

    /// The least and the greatest value that a variable has in the rows.
    pub fn ends(&self, variable: usize) -> (i64, i64) {
        let column = self.rows().map(|row| self.point(row)[variable]);
        (column.clone().min().unwrap_or(0), column.max().unwrap_or(0))
    }

    pub fn literal(&self, target: i64) -> Expr {
        if self.is_condition { Expr::Bool(target != 0) } else { Expr::Int(target) }
    }

    pub fn constant(&self) -> Option<Expr> {
        let first = self.targets.first().copied().unwrap_or(0);
        self.targets.iter().all(|&target| target == first).then(|| self.literal(first))
    }

    pub fn fits_at(&self, expr: &Expr, row: usize) -> bool {
        expr.at(self.point(row)) == Some(self.target(row))
    }

    /// The rows for which `target` gives one, with that as their target.
    pub fn relabelled(&self, is_condition: bool, target: impl Fn(usize) -> Option<i64>) -> Self {
        let (classes, surcharges) = (self.classes.clone(), self.surcharges.clone());
        let mut problem =
            Self { classes, surcharges, ..Self::empty(self.domain.clone(), is_condition) };
        for (row, target) in self.rows().filter_map(|row| Some((row, target(row)?))) {
            problem.push(self.point(row), target);
        }
        problem
    }

    pub fn filtered(&self, keeps: impl Fn(usize) -> bool) -> Self {
        self.relabelled(self.is_condition, |row| keeps(row).then(|| self.target(row)))
    }

    /// The same in new variables, if they decide the target and have at most `most` different values.
    /// If not, it says how many rows it read to find that out.
    pub fn projected(&self, definitions: &[Expr], most: usize) -> Result<Self, usize> {
        let (mut seen, mut point) = (HashMap::with_capacity(64), Vec::new());
        let mut problem = Self::empty(Vec::new(), self.is_condition);
        for row in self.rows() {
            point.clear();
            for definition in definitions {
                let value = definition.at(self.point(row));
                point.push(value.filter(|value| value.unsigned_abs() < LARGEST as u64).ok_or(row)?);
            }
            match seen.insert(hash(&point), self.target(row)) {
                None if seen.len() <= most => problem.push(&point, self.target(row)),
                Some(target) if target == self.target(row) => {}
                _ => return Err(row),
            }
        }
        let scope = Scope::new(&self.domain);
        let classes = definitions.iter().map_while(|expr| Class::of(expr, &self.classes)).collect();
        Ok(Self {
            classes,
            domain: definitions.iter().map(|expr| scope.of(expr)).collect(),
            ..problem
        })
    }

    /// Rows that stand for all. Up to half have the commonest target, however rare the others are.
    pub fn samples(&self) -> [usize; SAMPLES] {
        let first = &self.targets[..self.len().min(SAMPLES)];
        let count = |target: &&i64| first.iter().filter(|other| other == target).count();
        let common = first.iter().max_by_key(count).copied();
        let has_common = |row: &usize| Some(self.target(*row)) == common;
        let rare: Vec<usize> = self.rows().filter(|row| !has_common(row)).take(SAMPLES).collect();
        let usual = first.iter().filter(|&&target| Some(target) == common).count();
        let usual = usual.min(SAMPLES / 2).max(SAMPLES - rare.len());
        let rows: Vec<usize> = self.rows().filter(has_common).take(usual).chain(rare).collect();
        std::array::from_fn(|at| rows[at % rows.len()])
    }

    /// For a problem of one variable, its rows in ascending order.
    pub fn sequence(&self) -> Option<Sequence> {
        (self.width() == 1).then(|| {
            let mut rows: Vec<_> = self.points.iter().copied().zip(self.targets.clone()).collect();
            rows.sort_unstable();
            Sequence(rows)
        })
    }
}

/// Pairs of an argument and its target. There may be gaps.
pub struct Sequence(pub Vec<(i64, i64)>);

impl Sequence {
    pub fn at(&self, n: i64) -> Option<i64> {
        let guess = usize::try_from(n - self.0.first()?.0).ok()?;
        match self.0.get(guess) {
            Some(&(found, target)) if found == n => Some(target),
            _ => self.0.binary_search_by_key(&n, |row| row.0).ok().map(|at| self.0[at].1),
        }
    }

    /// The first rows, up to where they thin out.
    pub fn dense(&self) -> &[(i64, i64)] {
        let is_close = |at: &usize| self.0[*at].0 - self.0[at - 1].0 <= 8;
        &self.0[..(1..self.0.len()).take_while(is_close).count() + self.0.len().min(1)]
    }
}

#[inline]
pub fn hash(values: &[i64]) -> u64 {
    values.iter().fold(0x243f_6a88_85a3_08d3, |hash: u64, &value| {
        let product = u128::from(hash ^ value as u64) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
