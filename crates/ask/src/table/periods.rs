//! The periods that a table shows. They are observed, and not proved to go on.

use gunbai_game::{Budget, Interner};
use gunbai_impartial::ObservedPeriod;

use super::{Cells, Table};

/// How a table of two ranges repeats in one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Repetition {
    /// In the same way, whatever the other's value.
    Common(ObservedPeriod),
    /// In a way of its own for each value of the other, for most of them.
    ByLine(Vec<Option<ObservedPeriod>>),
}

impl Table {
    /// The period that the values show, which is not proved. Only a table of one range has one.
    pub fn observed_period(&self) -> Option<ObservedPeriod> {
        (self.ranges().len() == 1 && self.is_box()).then_some(())?;
        self.observe(&self.codes()?)
    }

    /// For each of two ranges.
    pub fn repetitions(&self) -> Option<[Option<Repetition>; 2]> {
        let (&[rows, columns], true) = (&self.ranges()[..], self.is_box()) else { return None };
        let codes = self.codes()?;
        let (rows, columns) = ((rows.size, columns.size), (columns.size, 1));
        Some([self.repetition(&codes, rows, columns), self.repetition(&codes, columns, rows)])
    }

    /// Each range comes as its size, and the distance between its cells.
    fn repetition(
        &self,
        codes: &[u32],
        along: (usize, usize),
        across: (usize, usize),
    ) -> Option<Repetition> {
        let code = |at: usize, line: usize| codes[at * along.1 + line * across.1];
        // The table repeats just where the steps from each slice of it to the next do.
        let (mut numbers, budget) = (Interner::default(), Budget::default());
        let mut totals = vec![0u32];
        for at in 1..along.0 {
            let from_first = |at, line| i64::from(code(at, line)) - i64::from(code(at, 0));
            let mut step: Vec<i64> = (0..across.0)
                .flat_map(|line| [from_first(at - 1, line), from_first(at, line)])
                .collect();
            step.push(i64::from(code(at, 0)) - i64::from(code(at - 1, 0)));
            totals.push(totals[at - 1].wrapping_add(numbers.number(&step, &budget).ok()? as u32));
        }
        if let Some(mut period) = ObservedPeriod::observe(&totals) {
            period.step =
                i64::from(code(period.start + period.length, 0)) - i64::from(code(period.start, 0));
            return self.is_fitting(&period).then_some(Repetition::Common(period));
        }
        let line = |line| self.observe(&Vec::from_iter((0..along.0).map(|at| code(at, line))));
        let lines: Vec<_> = (0..across.0).map(line).collect();
        (2 * lines.iter().flatten().count() > lines.len()).then_some(Repetition::ByLine(lines))
    }

    fn observe(&self, codes: &[u32]) -> Option<ObservedPeriod> {
        ObservedPeriod::observe(codes).filter(|period| self.is_fitting(period))
    }

    /// Winners are not numbers, and so can have no step.
    fn is_fitting(&self, period: &ObservedPeriod) -> bool {
        period.step == 0 || matches!(self.cells, Cells::Grundy(_))
    }

    fn codes(&self) -> Option<std::borrow::Cow<'_, [u32]>> {
        self.ranges().iter().all(|range| range.texts.is_none()).then_some(())?;
        match &self.cells {
            Cells::Grundy(values) => Some(values.into()),
            Cells::Winners(winners) => Some(winners.iter().map(|&winner| winner as u32).collect()),
            _ => None,
        }
    }
}
