//! The small positions that are like a large one, and on which a formula for it is guessed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use gunbai_logic::{Expr, Var};
use gunbai_rules::{Instance, Part, Shape};

use crate::error::Error;
use crate::proof::Start;
use crate::ranges::Ranges;
use crate::sampler::LONGEST_SPAN;

/// An argument up to this is kept as it is, unless the parts of a sum give it many values.
const LARGEST_KEPT: i64 = 100;
const MOST_KEPT_VALUES: usize = 4;
/// Rules often have oddities at the very smallest values, which say nothing of the large ones.
const FIRST_VALUE: i64 = 3;
/// How long the ranges are, by how many there are.
const LENGTHS: [i64; 4] = [1000, 70, 24, 11];
/// For a number that the parts share, and for the one that leads.
const SKEWED_LENGTHS: [i64; 2] = [6, 70];

/// A position in which some ints, or some items of lists, are left open.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Family {
    pub shape: Shape,
    /// `None` where it is open.
    numbers: Vec<Option<i64>>,
    /// Those of the open numbers.
    names: Vec<String>,
    /// As in `heap(n, 3)`.
    pub pattern: String,
    /// The least value of each open number.
    firsts: Vec<i64>,
    /// If three or more are open and all but one are the same in every part, that one. It gets a long
    /// range, and the others short ones.
    leading: Option<usize>,
    /// For each of those others, an earlier one that it does not go below, as `r` does not `l`.
    floors: Vec<Option<usize>>,
    /// If it is set, the one open number takes only values of this parity.
    parity: Option<i64>,
}

impl Family {
    /// `columns` has the values that each number takes in the positions that it is for.
    pub fn new(game: &Instance, shape: &Shape, columns: &[BTreeSet<i64>]) -> Self {
        let kept = |column: &BTreeSet<i64>| column.first().copied().filter(|_| !is_open(column));
        let numbers: Vec<Option<i64>> = columns.iter().map(kept).collect();
        let names = game.names_in(shape);
        let text = |(number, name): (&Option<i64>, &String)| {
            number.map_or(name.clone(), |own| own.to_string())
        };
        let pattern = game.pattern_of(shape, &Vec::from_iter(numbers.iter().zip(&names).map(text)));
        let (firsts, floors) = Default::default();
        let mut family = Self {
            shape: shape.clone(),
            numbers,
            names: Vec::new(),
            pattern,
            firsts,
            leading: None,
            floors,
            parity: None,
        };
        family.names = family.open(&names);
        family.shape_ranges(&family.open(&Vec::from_iter(columns)));
        family
    }

    /// With all its numbers open, unless they are already.
    pub fn widened(&self, game: &Instance) -> Option<Self> {
        let columns = self
            .filled(self.firsts.iter().copied())
            .into_iter()
            .map(|least| BTreeSet::from([least, i64::MAX]));
        (self.firsts.len() < self.numbers.len())
            .then(|| Self::new(game, &self.shape, &Vec::from_iter(columns)))
    }

    /// Those of a position's numbers that are open.
    pub fn open<T: Clone>(&self, numbers: &[T]) -> Vec<T> {
        self.numbers
            .iter()
            .zip(numbers)
            .filter(|(own, _)| own.is_none())
            .map(|(_, number)| number.clone())
            .collect()
    }

    /// All the numbers, given the open ones.
    fn filled<T: From<i64>>(&self, mut open: impl Iterator<Item = T>) -> Vec<T> {
        self.numbers
            .iter()
            .filter_map(|number| number.map(T::from).or_else(|| open.next()))
            .collect()
    }

    /// Its positions, with no upper bound.
    pub fn start(&self) -> Start {
        let vars: Vec<Var> = self.firsts.iter().map(|&first| Var::new(first >= 0)).collect();
        let first = |at: usize| {
            self.floors
                .get(at)
                .copied()
                .flatten()
                .map_or(self.firsts[at].into(), |floor| vars[floor].into())
        };
        let part = Part {
            shape: self.shape.clone(),
            numbers: self.filled(vars.iter().map(|&var| Expr::from(var))),
        };
        let ends = (0..vars.len()).map(|at| (first(at), None)).collect();
        Start { vars, names: self.names.clone(), ends, parts: vec![part] }
    }

    /// Whether so few numbers are open that ranges of them can be solved.
    pub fn can_be_sampled(&self) -> bool {
        self.firsts.len() <= LENGTHS.len()
    }

    /// Only the positions that are most like the one where the open number is `values`: past the
    /// rules' largest constant, and of the same parity. Rules that change at that constant have no
    /// formula for all positions, and may well have one for these.
    pub fn beyond(&self, scale: u64, values: &[i64]) -> Option<Self> {
        let scale = i64::try_from(scale).ok().filter(|_| scale <= LONGEST_SPAN);
        let first = scale.filter(|&scale| scale > LARGEST_KEPT)? + 2;
        let &[value] = values else { return None };
        (value >= first).then(|| Self {
            firsts: vec![first],
            parity: Some(value % 2),
            ..self.clone()
        })
    }

    pub fn domain(&self) -> Vec<String> {
        let names = self.names();
        let bound = |(at, name): (usize, &String)| match self.floors.get(at) {
            Some(&Some(floor)) => Some(format!("{name} >= {}", names[floor])),
            _ => (self.firsts[at] > 0).then(|| format!("{name} >= {}", self.firsts[at])),
        };
        let parity = self.parity.map(|parity| format!("{} % 2 == {parity}", names[0]));
        names.iter().enumerate().filter_map(bound).chain(parity).collect()
    }

    /// `columns` has the values that each open number has in the parts.
    fn shape_ranges(&mut self, columns: &[&BTreeSet<i64>]) {
        self.firsts = columns
            .iter()
            .flat_map(|column| column.first())
            .map(|&least| least.min(FIRST_VALUE))
            .collect();
        let leading =
            (0..columns.len()).max_by_key(|&at| (columns[at].len() > 1, columns[at].last()));
        let others = (0..columns.len()).filter(|&at| Some(at) != leading);
        let is_below = |at: usize| {
            leading.is_some_and(|leading| {
                columns[at].last().map(|value| value.saturating_mul(4))
                    < columns[leading].last().copied()
            })
        };
        if columns.len() > 2 && others.clone().all(|at| columns[at].len() == 1 && is_below(at)) {
            let floor = |at| {
                others.clone().rfind(|&earlier| earlier < at && columns[earlier] <= columns[at])
            };
            self.leading = leading;
            self.floors =
                (0..columns.len()).map(|at| floor(at).filter(|_| Some(at) != leading)).collect();
        }
    }
}

impl Ranges for Family {
    fn were_asked_for(&self) -> bool {
        false
    }

    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn next_range(&self, _: &mut Instance, earlier: &[i64]) -> Result<RangeInclusive<i64>, Error> {
        let at = earlier.len();
        let first =
            self.floors.get(at).copied().flatten().map_or(self.firsts[at], |floor| earlier[floor]);
        let length = match self.leading {
            None => LENGTHS[self.firsts.len() - 1],
            Some(leading) => SKEWED_LENGTHS[usize::from(at == leading)],
        };
        Ok(first..=first + length)
    }

    fn may_stretch(&self, _: usize) -> bool {
        true
    }

    fn admits(&self, values: &[i64]) -> bool {
        self.parity.is_none_or(|parity| values[0] % 2 == parity)
    }

    fn locate(
        &self,
        game: &mut Instance,
        values: &[i64],
        parts: &mut Vec<i64>,
    ) -> Result<(), Error> {
        parts.extend(game.position_of(&self.shape, &self.filled(values.iter().copied()))?);
        Ok(())
    }
}

fn is_open(column: &BTreeSet<i64>) -> bool {
    column.len() > MOST_KEPT_VALUES || column.last() > Some(&LARGEST_KEPT)
}

/// For each part that has a large number, its family and the values of the open numbers.
pub fn families(game: &Instance, parts: &[&[i64]]) -> Vec<Option<(Family, Vec<i64>)>> {
    let large = |part: &&[i64]| {
        Some(game.shape_of(part))
            .filter(|(_, numbers)| numbers.iter().any(|&own| own > LARGEST_KEPT))
    };
    let all: Vec<_> = parts.iter().map(large).collect();
    let mut seen = BTreeMap::<&Shape, Vec<BTreeSet<i64>>>::new();
    for (shape, numbers) in all.iter().flatten() {
        let columns = seen.entry(shape).or_insert_with(|| vec![BTreeSet::new(); numbers.len()]);
        columns.iter_mut().zip(numbers).for_each(|(column, &number)| _ = column.insert(number));
    }
    let family = |(shape, numbers): &(Shape, Vec<i64>)| {
        // Only the ends of an open column matter, and a long sum has long columns.
        let own = |(column, &number): (&BTreeSet<i64>, &i64)| match is_open(column) {
            true => column.iter().take(MOST_KEPT_VALUES).chain(column.last()).copied().collect(),
            false => BTreeSet::from([number]),
        };
        let family =
            Family::new(game, shape, &Vec::from_iter(seen[shape].iter().zip(numbers).map(own)));
        let values = family.open(numbers);
        (family, values)
    };
    all.iter().map(|part| part.as_ref().map(family)).collect()
}
