//! Positions that are out of reach: why no period answers them, and guessing in its place.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use gunbai_game::Budget;
use gunbai_game::shifts::Obstacle;
use gunbai_guess::{Formula, Patience, guess_with};
use gunbai_impartial::{Solver, Winner};
use gunbai_rules::Instance;

use crate::error::Error;
use crate::ranges::Ranges;
use crate::sampler::Sampler;

/// An argument up to this is kept as it is, unless the parts of a sum give it many values.
const LARGEST_KEPT: i64 = 100;
const MOST_KEPT_VALUES: usize = 4;
/// Rules often have oddities at the very smallest values, which say nothing of the large ones.
const FIRST_VALUE: i64 = 3;
/// How long the ranges are, by how many there are.
const LENGTHS: [i64; 4] = [1000, 70, 24, 11];
/// For a number that the parts share, and for the one that leads.
const SKEWED_LENGTHS: [i64; 2] = [6, 70];

/// A formula that was guessed on small positions, and is not proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guessed {
    /// The positions that it is for, as in `heap(n, 3)`.
    pub positions: String,
    /// For the Grundy value, or true where the player to move wins.
    pub formula: Formula,
    /// What held in every position that it was tested on, as in `n >= 3`.
    pub domain: Vec<String>,
    /// How many small positions agree with it.
    pub agreeing: u64,
}

pub struct GuessedValue {
    pub winner: Winner,
    pub grundy: Option<u64>,
    pub formulas: Vec<Guessed>,
}

/// The name of the argument that is the integer at `index` of a position.
pub fn name_of(game: &Instance, position: &[i64], index: usize) -> Option<String> {
    let arguments = game.arguments(position).1;
    let argument =
        arguments.iter().find(|argument| argument.index == index && argument.items.is_none())?;
    Some(argument.name.into())
}

/// Why no period was proved for a far part.
pub fn obstacle(solver: &mut Solver<Instance>, parts: &[&[i64]]) -> Option<String> {
    let (part, axis, obstacle) = solver.obstacle(parts)?;
    let reason = match obstacle {
        Obstacle::Rule(line) => format!(
            "line {} stands in the way: moves may lower it only by bounded steps, and may depend on it only near 0",
            line?
        ),
        Obstacle::LateChange(line, size) => {
            format!(
                "line {} stands in the way: its moves do not settle until that is {size}, which is too far to search",
                line?
            )
        }
        Obstacle::ManyTracks => "the other arguments take too many values".into(),
        Obstacle::Cycle => "play can come back to a position".into(),
        Obstacle::Sum => "a sum needs Grundy values for that".into(),
        Obstacle::NoRepeat(size) => format!("the values have not repeated by {size}"),
    };
    Some(format!(
        "no period in `{}` is proved, since {reason}",
        name_of(solver.game(), part, axis)?
    ))
}

/// A position in which some ints, or some items of lists, are left open.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Family {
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
        }
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut Option<i64>> {
        self.arguments.iter_mut().flat_map(|argument| &mut argument.numbers)
    }

    fn domain(&self) -> Vec<String> {
        let names = self.names();
        let bound = |(at, name): (usize, &String)| match self.floors.get(at) {
            Some(&Some(floor)) => Some(format!("{name} >= {}", names[floor])),
            _ => (self.firsts[at] > 0).then(|| format!("{name} >= {}", self.firsts[at])),
        };
        names.iter().enumerate().filter_map(bound).collect()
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

    fn pattern(&self) -> String {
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

/// For each family that has been tried, with whether it was for a single position: what was found.
#[derive(Default)]
pub struct Guesses(BTreeMap<(Family, bool), Result<Guessed, String>>);

impl Guesses {
    /// Whether there are formulas for all of the large parts already.
    pub fn cover(&self, game: &Instance, parts: &[&[i64]]) -> bool {
        let is_known = |(family, _): &(Family, _)| {
            matches!(self.0.get(&(family.clone(), parts.len() == 1)), Some(Ok(_)))
        };
        let large: Vec<_> = (!self.0.is_empty())
            .then(|| families(game, parts))
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        !large.is_empty() && large.iter().all(is_known)
    }

    /// The value of a sum, or else why there is no guess.
    pub fn answer(
        &mut self,
        solver: &mut Solver<Instance>,
        parts: &[&[i64]],
        budget: &Budget,
    ) -> Result<Result<GuessedValue, String>, Error> {
        let (mut total, mut formulas, mut small) = (0, Vec::new(), Vec::new());
        for (large, &part) in families(solver.game(), parts).into_iter().zip(parts) {
            let Some((family, values)) = large else {
                small.push(part);
                continue;
            };
            let key = (family, parts.len() == 1);
            if !self.0.contains_key(&key) {
                let found = find(solver, &key.0, key.1, budget);
                budget.check()?;
                self.0.insert(key.clone(), found);
            }
            let guessed = match &self.0[&key] {
                Ok(guessed) => guessed,
                Err(reason) => return Ok(Err(reason.clone())),
            };
            let Some(Ok(value)) = guessed.formula.value(&values).map(u64::try_from) else {
                return Ok(Err(format!("the guess `{}` gives no value there", guessed.formula)));
            };
            total ^= value;
            formulas.extend((!formulas.contains(guessed)).then(|| guessed.clone()));
        }
        let Some(first) = formulas.first() else {
            return Ok(Err("no argument is large, so there is nothing to guess".into()));
        };
        let is_condition = first.formula.is_condition();
        if !small.is_empty() {
            let Some(value) = solver.solve_independently(&small)?.0.grundy else {
                return Ok(Err("a guess for a sum needs Grundy values".into()));
            };
            total ^= u64::from(value);
        }
        let winner = if total == 0 { Winner::Second } else { Winner::First };
        Ok(Ok(GuessedValue { winner, grundy: (!is_condition).then_some(total), formulas }))
    }
}

/// A sum needs Grundy values. For a single position they are welcome, and its winner is enough.
fn find(
    solver: &mut Solver<Instance>,
    family: &Family,
    is_single: bool,
    budget: &Budget,
) -> Result<Guessed, String> {
    let tries = match is_single {
        _ if family.firsts.len() > LENGTHS.len() => &[],
        true => &[(false, Patience::Brief), (true, Patience::Full)][..],
        false => &[(false, Patience::Full)],
    };
    let found = tries.iter().find_map(|&(takes_winners, patience)| {
        let mut sampler = Sampler::new(solver, family, takes_winners, budget).ok()?;
        (sampler.table.is_condition() == takes_winners).then_some(())?;
        let outcome = guess_with(&sampler.table.clone(), &mut sampler, patience);
        // A false condition would not tell a loss from a draw.
        let formula = outcome.formula.filter(|_| !sampler.has_draws)?;
        let (positions, domain, agreeing) = (family.pattern(), family.domain(), outcome.rows);
        Some(match sampler.caveat() {
            Some(caveat) => Err(format!("nothing is guessed, since {caveat}")),
            None => Ok(Guessed { positions, formula, domain, agreeing }),
        })
    });
    let what = if is_single { "" } else { "the Grundy values, which a sum needs, of " };
    found.unwrap_or_else(|| Err(format!("no formula was found for {what}{}", family.pattern())))
}

/// For each part that has a large number, its family and the values of the open numbers.
fn families(game: &Instance, parts: &[&[i64]]) -> Vec<Option<(Family, Vec<i64>)>> {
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
