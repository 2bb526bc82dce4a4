//! How distributions are set side by side.

use gunbai_ask::{Outcome, Ratio};
use gunbai_plot::{Curve, Plot};

use super::{Entry, Report};

impl Entry {
    /// The chance of 1 or of `true`, if nothing else can happen but 0 or `false`.
    fn chance_of_yes(&self) -> Option<Ratio> {
        let found = &self.distribution;
        let share = |(at, row): (usize, &Outcome)| match &*found.value(at).to_string() {
            "1" | "true" => Some(row.chance.clone()),
            "0" | "false" => Some(Ratio::ZERO),
            _ => None,
        };
        let sum = |sum: Ratio, row| Some(sum + share(row)?);
        let chance = found.outcomes.iter().enumerate().try_fold(Ratio::ZERO, sum)?;
        found.remainder().is_zero().then_some(chance)
    }
}

impl Report<'_> {
    /// Where questions of yes or no are compared, one chance says all about each.
    pub fn chances_of_yes(&self) -> Option<Vec<Ratio>> {
        (self.entries.len() > 1 && self.args.curve() == Curve::Each).then_some(())?;
        self.entries.iter().map(Entry::chance_of_yes).collect()
    }

    pub fn plot(&self) -> Result<Plot, gunbai_plot::Error> {
        let point = |(entry, chance): (&Entry, Ratio)| {
            let (_, value) = entry.keys.first().filter(|_| entry.settings > 0)?;
            let value = value
                .parse()
                .ok()
                .or_else(|| Some(value.parse::<Ratio>().ok()?.to_f64().value()))?;
            Some((entry.name_from(1), value, chance))
        };
        let points = self.chances_of_yes().and_then(|chances| {
            self.entries.iter().zip(chances).map(point).collect::<Option<Vec<_>>>()
        });
        if let Some(points) = points {
            return Plot::of_chances(&self.entries[0].keys[0].0, &points, &self.args.look());
        }
        let named = self.entries.iter().map(|entry| (entry.name(), &entry.distribution));
        Plot::of_distributions(&Vec::from_iter(named), &self.args.look())
    }
}
