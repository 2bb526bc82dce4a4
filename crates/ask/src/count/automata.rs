//! Counting without solving each position: by the paths of an automaton, or part by part.

use std::collections::BTreeSet;

use dashu_int::UBig;
use gunbai_game::Play;
use gunbai_guess::{Language, Patience};
use gunbai_impartial::Table;
use gunbai_logic::{Expr, Prover, Range, Undecided, Var};
use gunbai_rules::{Part, RangesInLogic, translate_formula};

use super::sums::{Histogram, LARGEST_VALUE, zero_sums};
use super::{Count, Counts, FEW_POSITIONS, period};
use crate::error::Error;
use crate::far::{Family, MISERE_SUM, Wanted};
use crate::guess::assignments;
use crate::proof::{DRAWN, LOST, Quantity, Valuation, points, values_at, words};
use crate::question::Case;
use crate::ranges::Ranges as _;

/// For all the automata of one count: about a minute's worth.
const COUNTING_STEPS: u64 = 40_000_000_000;
/// A part with more Grundy values than this is not counted value by value.
const MOST_VALUES: usize = 128;
/// Where no automaton can read a range, it may still be taken value by value if it has no more than this.
const SHORT_RANGE: i64 = 10_000;

/// `None` where solving each position is simply the better way.
type Counted<T> = Result<Result<T, Option<String>>, Error>;

pub struct Counter<'a> {
    question: &'a Count,
    ranges: RangesInLogic,
    tools: Case<'a>,
    prover: Prover,
    /// Bounds on each range's variable.
    bounds: Vec<(Var, Range)>,
    counts: Counts,
}

/// The values of one part.
struct Valued {
    valuation: Valuation,
    /// The part's numbers that it takes.
    terms: Vec<Expr>,
    quantity: Quantity,
}

/// Leaves the function with the reason why there is no count, if there is one.
macro_rules! or_give_up {
    ($attempt:expr) => {
        match $attempt {
            Ok(found) => found,
            Err(reason) => return Ok(Err(reason)),
        }
    };
}

impl<'a> Counter<'a> {
    pub fn new(question: &'a Count, ranges: RangesInLogic, tools: Case<'a>) -> Self {
        let (watched, mut bounds) = (tools.budget.clone(), Vec::new());
        for (&var, [first, last]) in ranges.vars.iter().zip(&ranges.ends) {
            bounds.push((
                var,
                Range { low: first.range_given(&bounds).low, high: last.range_given(&bounds).high },
            ));
        }
        let prover = Prover::new(COUNTING_STEPS, move || watched.check().is_err());
        Self { question, ranges, tools, prover, bounds, counts: Counts::default() }
    }

    pub fn count(mut self) -> Counted<Counts> {
        let (vars, parts) = (self.ranges.vars.clone(), self.ranges.parts.clone());
        if self.are_few(&vars) && !self.has_far(&parts)? {
            return Ok(Err(None));
        }
        or_give_up!(self.check_ranges()?);
        let by_parts = if self.are_independent() { self.by_parts()? } else { Err(None) };
        let [total, losses, draws] = match by_parts {
            Ok(found) => found,
            Err(Some(reason)) => return Ok(Err(Some(reason))),
            Err(None) => or_give_up!(self.at_once()?),
        };
        self.tools.budget.check()?;
        Ok(Ok(Counts { wins: total - &losses - &draws, losses, draws, ..self.counts }))
    }

    /// That the variables lie in their ranges.
    fn within(&self, vars: &[Var]) -> Expr {
        let ranges =
            self.ranges.vars.iter().zip(&self.ranges.ends).filter(|(var, _)| vars.contains(var));
        Expr::all(ranges.map(|(&var, [first, last])| first.at_most(var) & last.at_least(var)))
    }

    /// The least and the greatest value that a term may have.
    fn ends(&self, term: &Expr) -> Option<[i64; 2]> {
        let Range { low, high } = term.range_given(&self.bounds);
        words([low?, high?])?.try_into().ok()
    }

    fn are_few(&self, vars: &[Var]) -> bool {
        let size = |&var: &Var| {
            self.ends(&var.into())
                .map_or(f64::INFINITY, |[low, high]| (high as f64 - low as f64 + 1.0).max(0.0))
        };
        vars.iter().map(size).product::<f64>() <= FEW_POSITIONS.into()
    }

    /// Whether a search would not reach the largest positions.
    fn has_far(&mut self, parts: &[Part]) -> Result<bool, Error> {
        let mut positions = Vec::new();
        for part in parts {
            let largest = |term| self.ends(term).map_or(i64::MAX, |[_, high]| high);
            let numbers: Vec<i64> = part.numbers.iter().map(largest).collect();
            positions.push(self.tools.solver.game_mut().position_of(&part.shape, &numbers)?);
        }
        let far = self.tools.guesses.proofs.far_parts(
            self.tools.solver,
            &Vec::from_iter(positions.iter().map(Vec::as_slice)),
            self.tools.budget,
        );
        Ok(far.distance.is_some())
    }

    /// A table would meet each fault of the ranges, and each number that takes more than 64 bits.
    fn check_ranges(&mut self) -> Counted<()> {
        let RangesInLogic { ends, parts, fails, .. } = &self.ranges;
        let terms = ends.iter().flatten().chain(parts.iter().flat_map(|part| &part.numbers));
        let overflows = terms
            .filter(|term| self.ends(term).is_none())
            .map(|term| term.below(i64::MIN) | !term.at_most(i64::MAX));
        let goes_wrong = self.within(&self.ranges.vars) & (fails | Expr::any(overflows));
        let Some(values) =
            or_give_up!(self.prover.example(&goes_wrong, &self.ranges.vars).map_err(unreadable))
        else {
            return Ok(Ok(()));
        };
        // The compiled question words the fault.
        if let Some(values) = words(values) {
            let Case { solver, query, .. } = &mut self.tools;
            let place = Some(format!("that is at {}", assignments(&query.names(), &values)));
            let fault = solver.game_mut().parts_at(query, &values).err();
            fault.map_or(Ok(()), |fault| Err(Error::from(fault).with_note(place)))?;
        }
        Ok(Err(Some("the prover cannot follow the arithmetic of the positions".into())))
    }

    /// Whether it is a sum in which no range bears on two parts, or on another range.
    fn are_independent(&self) -> bool {
        let RangesInLogic { vars, ends, parts, .. } = &self.ranges;
        let is_once =
            |var: &Var| parts.iter().filter(|part| vars_of(part).contains(var)).count() == 1;
        parts.len() > 1
            && self.question.play == Play::Normal
            && ends.iter().flatten().all(|end| end.constant().is_some())
            && vars.iter().all(is_once)
    }

    /// The total, the losses and the draws.
    fn by_parts(&mut self) -> Counted<[UBig; 3]> {
        let mut histograms = Vec::new();
        for part in self.ranges.parts.clone() {
            let is_near =
                self.are_few(&vars_of(&part)) && !self.has_far(std::slice::from_ref(&part))?;
            let histogram =
                or_give_up!(if is_near { self.solved(&part)? } else { self.counted(&part)? });
            if histogram.keys().any(|&value| value > LARGEST_VALUE) {
                return Ok(Err(None));
            }
            histograms.push(histogram);
        }
        let total = histograms.iter().map(|own| own.values().sum::<UBig>()).product();
        Ok(Ok([total, zero_sums(&histograms, self.tools.budget)?, UBig::ZERO]))
    }

    fn solved(&mut self, part: &Part) -> Counted<Histogram> {
        let vars = vars_of(part);
        let points = points(vars.len(), |earlier| {
            let [low, high] = self.ends(&vars[earlier.len()].into()).unwrap_or([1, 0]);
            low..=high
        });
        let mut positions = Vec::new();
        for point in points {
            let Some(numbers) = values_at(&part.numbers, &vars, &point) else {
                return Ok(Err(None));
            };
            positions.push(self.tools.solver.game_mut().position_of(&part.shape, &numbers)?);
        }
        let values = self.tools.solver.values(positions.len() as u64, &|at, parts| {
            parts.clone_from(&positions[at as usize])
        })?;
        let Table::Grundy(values) = values else {
            return Ok(Err(Some("a part has no Grundy values".into())));
        };
        let mut histogram = Histogram::new();
        values.into_iter().for_each(|value| *histogram.entry(value.into()).or_default() += 1u8);
        Ok(Ok(histogram))
    }

    /// If one number of the part is a range, and the game has a period in it.
    fn periodic(
        &mut self,
        part: &Part,
        quantity: gunbai_impartial::Quantity,
    ) -> Result<Option<Histogram>, Error> {
        let &[var] = &vars_of(part)[..] else { return Ok(None) };
        let (is_plain, Some(ends)) =
            (|own: &Expr| own.constant().is_some() || *own == var.into(), self.ends(&var.into()))
        else {
            return Ok(None);
        };
        let mut positions = Vec::new();
        for numbers in
            [0, 1].into_iter().filter_map(|value| values_at(&part.numbers, &[var], &[value]))
        {
            positions.push(self.tools.solver.game_mut().position_of(&part.shape, &numbers)?);
        }
        let [one, other] = &positions[..] else { return Ok(None) };
        let has_lists =
            self.tools.solver.game().arguments(one).1.iter().any(|own| own.items.is_some());
        match Vec::from_iter((0..one.len()).filter(|&at| one[at] != other[at]))[..] {
            [axis] if part.numbers.iter().all(is_plain) && !has_lists => {
                period::histogram(self.tools.solver, (one, axis), ends, quantity)
            }
            _ => Ok(None),
        }
    }

    fn counted(&mut self, part: &Part) -> Counted<Histogram> {
        if let Some(histogram) = self.periodic(part, gunbai_impartial::Quantity::Grundy)? {
            return Ok(Ok(histogram));
        }
        let Valued { valuation, terms, .. } = or_give_up!(self.valued(part, &[Quantity::Grundy])?);
        let (vars, code, mut histogram) = (vars_of(part), Var::natural(), Histogram::new());
        let (within, value) = (self.within(&vars), valuation.value(code));
        let others = &within & valuation.is(terms.clone(), code);
        // Nim's values would never run out, so one that is large ends this at once.
        if !matches!(
            self.prover.example(&(&others & value.at_least(MOST_VALUES as i64)), &[]),
            Ok(None)
        ) {
            return Ok(Err(None));
        }
        for own in 0..MOST_VALUES as i64 {
            if matches!(self.prover.example(&(&others & value.at_least(own)), &[]), Ok(None)) {
                break;
            }
            let count =
                or_give_up!(self.paths(&(&within & valuation.gives(terms.clone(), own)), &vars));
            histogram.insert(own as u64, count);
        }
        Ok(Ok(histogram))
    }

    /// The total, the losses and the draws, by one automaton for all the ranges.
    fn at_once(&mut self) -> Counted<[UBig; 3]> {
        let RangesInLogic { vars, parts, .. } = self.ranges.clone();
        if let ([part], [_]) = (&parts[..], &vars[..])
            && let Some(histogram) = self.periodic(part, gunbai_impartial::Quantity::Winner)?
        {
            let count =
                |outcome: i64| histogram.get(&(outcome as u64)).cloned().unwrap_or_default();
            return Ok(Ok([histogram.values().sum(), count(LOST), count(DRAWN)]));
        }
        let quantities: &[Quantity] = match (parts.len(), self.question.play) {
            (1, Play::Normal) => &[Quantity::Outcome, Quantity::Grundy],
            (1, Play::Misere) => &[Quantity::Outcome],
            (_, Play::Normal) => &[Quantity::Grundy],
            (_, Play::Misere) => {
                return Ok(Err(Some(MISERE_SUM.into())));
            }
        };
        let mut valued = Vec::new();
        for part in &parts {
            valued.push(or_give_up!(self.valued(part, quantities)?));
        }
        let is = |value: i64| {
            Valuation::add_up_to(
                valued.iter().map(|own| (&own.valuation, own.terms.clone())).collect(),
                value,
            )
        };
        let may_draw = valued.iter().any(|own| own.quantity == Quantity::Outcome);
        let within = self.within(&vars);
        let mut counts = [UBig::ZERO, UBig::ZERO, UBig::ZERO];
        for (count, statement) in
            counts.iter_mut().zip([true.into(), is(LOST), is(DRAWN) & may_draw])
        {
            *count = or_give_up!(self.paths(&(&within & statement), &vars));
        }
        Ok(Ok(counts))
    }

    /// How many values of `vars` satisfy a statement.
    fn paths(&mut self, statement: &Expr, vars: &[Var]) -> Result<UBig, Option<String>> {
        let undecided = match self.prover.solutions(statement, vars).and_then(|all| all.count()) {
            Ok(count) => return Ok(count),
            Err(undecided) => undecided,
        };
        let short = vars.iter().filter_map(|&var| Some((var, self.ends(&var.into())?)));
        let short = short.filter(|(_, [low, high])| {
            high.abs_diff(*low) < SHORT_RANGE as u64 && self.prover.steps_left() > 0
        });
        let (var, [low, high]) =
            short.min_by_key(|(_, [low, high])| high - low).ok_or_else(|| unreadable(undecided))?;
        let others: Vec<Var> = vars.iter().copied().filter(|&other| other != var).collect();
        let each = |value: i64| {
            let steps = self.prover.steps_left();
            self.prover.allow(steps);
            self.paths(&statement.substituted(&[(var, value.into())]), &others)
        };
        (low..=high).map(each).sum()
    }

    /// By a theorem, or else by a guess if that is allowed.
    fn valued(&mut self, part: &Part, quantities: &'static [Quantity]) -> Counted<Valued> {
        let column = |term: &Expr| match self.ends(term) {
            Some([low, high]) if low == high => BTreeSet::from([low]),
            // Bounds from its form alone can be far too low. Whether the family covers it is checked below.
            ends => BTreeSet::from([
                ends.map_or(0, |[low, _]| if low < -100 { 0 } else { low }),
                i64::MAX,
            ]),
        };
        let columns: Vec<_> = part.numbers.iter().map(column).collect();
        let Case { solver, guesses, budget, .. } = &mut self.tools;
        let family = Family::new(solver.game(), &part.shape, &columns);
        let wanted = Wanted { quantities, patience: Patience::Full };
        let (valued, covers) = match guesses.proofs.theorems(solver.game()).find(
            solver.game(),
            &family,
            wanted,
            self.question.play,
            budget,
        )? {
            Ok(found) => {
                let (theorem, proved) = &*found;
                let is_new =
                    self.counts.proved.iter().all(|own| own.proof.steps != proved.proof.steps);
                let (valuation, terms) = theorem
                    .claimed()
                    .of(part)
                    .map(|(own, terms)| (own.clone(), terms))
                    .expect("it is the start");
                self.counts.proved.extend(is_new.then(|| proved.clone()));
                (
                    Valued { valuation, terms, quantity: theorem.quantity },
                    theorem.reach.contains(part),
                )
            }
            Err(reason) if !self.question.may_guess => {
                return Ok(Err(Some(format!("there is no proof of a formula: {reason}"))));
            }
            Err(_) => {
                let guessed = or_give_up!(
                    guesses
                        .find(
                            solver,
                            (family.clone(), quantities.contains(&Quantity::Outcome)),
                            budget
                        )?
                        .map_err(Some)
                );
                let (start, formula) = (family.start(), &guessed.formula);
                let meaning =
                    translate_formula(&formula.written(Language::Game), &start.names, &start.vars);
                let meaning = or_give_up!(
                    meaning.map_err(|own| Some(format!("the guess `{formula}` has {}", own.what)))
                );
                let terms = family.open(&part.numbers);
                let covers = start
                    .holds()
                    .substituted(&Vec::from_iter(start.vars.iter().copied().zip(terms.clone())));
                let valuation = Valuation::new(&start.vars, &meaning, meaning.value.has_tally());
                self.counts
                    .guessed
                    .extend((!self.counts.guessed.contains(&guessed)).then(|| guessed.clone()));
                // A condition is 1 or 0, and a guess is never made where there are draws.
                let natural = start.vars.iter().zip(&terms).filter(|(var, _)| var.is_natural());
                let covers = covers & Expr::all(natural.map(|(_, term)| term.at_least(0)));
                (Valued { valuation, terms, quantity: Quantity::Grundy }, covers)
            }
        };
        Ok(match self.prover.example(&(self.within(&self.ranges.vars) & !covers), &[]) {
            Ok(None) => Ok(valued),
            Ok(Some(_)) => Err(Some("the formula does not cover all the positions".into())),
            Err(undecided) => Err(unreadable(undecided)),
        })
    }
}

fn vars_of(part: &Part) -> Vec<Var> {
    BTreeSet::from_iter(part.numbers.iter().flat_map(Expr::free).copied()).into_iter().collect()
}

fn unreadable(undecided: Undecided) -> Option<String> {
    Some(match undecided {
        Undecided::Arithmetic => {
            "no automaton reads the arithmetic of these ranges and their formula".into()
        }
        Undecided::TooLarge => "the automaton for these ranges is too large".into(),
    })
}
