//! The small positions that are like a large one, and on which a formula for it is guessed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use gunbai_rules::Instance;

use crate::error::Error;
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
    /// The position, with a 0 for each argument.
    frame: Vec<i64>,
    state: String,
    arguments: Vec<Argument>,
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

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Argument {
    name: String,
    index: usize,
    is_list: bool,
    /// `None` where it is open.
    numbers: Vec<Option<i64>>,
}

impl Family {
    /// With nothing open yet.
    fn of(game: &Instance, position: &[i64]) -> Self {
        let (state, arguments) = game.arguments(position);
        let mut frame = position.to_vec();
        let argument = |given: gunbai_rules::Argument| {
            let own = [std::mem::take(&mut frame[given.index])];
            let numbers = given.items.unwrap_or(&own).iter().copied().map(Some).collect();
            Argument {
                name: given.name.into(),
                index: given.index,
                is_list: given.items.is_some(),
                numbers,
            }
        };
        let arguments = arguments.into_iter().map(argument).collect();
        Self {
            frame,
            state: state.into(),
            arguments,
            firsts: Vec::new(),
            leading: None,
            floors: Vec::new(),
            parity: None,
        }
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut Option<i64>> {
        self.arguments.iter_mut().flat_map(|argument| &mut argument.numbers)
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

    pub fn pattern(&self) -> String {
        let mut names = self.names().into_iter();
        let argument = |argument: &Argument| {
            let numbers = argument
                .numbers
                .iter()
                .filter_map(|number| number.map(|n| n.to_string()).or_else(|| names.next()));
            let numbers = numbers.collect::<Vec<_>>().join(", ");
            if argument.is_list { format!("[{numbers}]") } else { numbers }
        };
        format!(
            "{}({})",
            self.state,
            self.arguments.iter().map(argument).collect::<Vec<_>>().join(", ")
        )
    }
}

impl Ranges for Family {
    fn were_asked_for(&self) -> bool {
        false
    }

    fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for Argument { name, is_list, numbers, .. } in &self.arguments {
            let open = (0..numbers.len()).filter(|&at| numbers[at].is_none());
            names
                .extend(open.map(|at| if *is_list { format!("{name}{at}") } else { name.clone() }));
        }
        names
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
        let (start, mut values) = (parts.len(), values.iter().copied());
        parts.extend(&self.frame);
        for Argument { index, is_list, numbers, .. } in &self.arguments {
            let numbers: Vec<i64> =
                numbers.iter().filter_map(|number| number.or_else(|| values.next())).collect();
            parts[start + index] = if *is_list { game.number_of(&numbers)? } else { numbers[0] };
        }
        Ok(())
    }
}

/// For each part that has a large number, its family and the values of the open numbers.
pub fn families(game: &Instance, parts: &[&[i64]]) -> Vec<Option<(Family, Vec<i64>)>> {
    let numbers =
        |family: &mut Family| family.numbers().filter_map(|number| *number).collect::<Vec<i64>>();
    let shape = |family: &Family| {
        (
            family.frame.clone(),
            Vec::from_iter(family.arguments.iter().map(|argument| argument.numbers.len())),
        )
    };
    let large = |part: &&[i64]| {
        let mut family = Family::of(game, part);
        let numbers = numbers(&mut family);
        numbers.iter().any(|&number| number > LARGEST_KEPT).then_some((family, numbers))
    };
    let mut all: Vec<_> = parts.iter().map(large).collect();
    let mut seen = BTreeMap::<_, Vec<BTreeSet<i64>>>::new();
    for (family, numbers) in all.iter().flatten() {
        let columns =
            seen.entry(shape(family)).or_insert_with(|| vec![BTreeSet::new(); numbers.len()]);
        columns.iter_mut().zip(numbers).for_each(|(column, &number)| _ = column.insert(number));
    }
    for (family, values) in all.iter_mut().flatten() {
        let (columns, mut open) = (&seen[&shape(family)], Vec::new());
        values.clear();
        for (number, column) in family.numbers().zip(columns) {
            if column.len() > MOST_KEPT_VALUES || column.last() > Some(&LARGEST_KEPT) {
                values.extend(number.take());
                open.push(column);
            }
        }
        family.shape_ranges(&open);
    }
    all
}
