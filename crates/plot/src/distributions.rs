//! Which chart shows distributions.

use std::collections::{BTreeMap, BTreeSet};

use gunbai_ask::{Distribution, Named, Ratio, Subject};

use crate::canvas::PALETTE;
use crate::curves::{Curves, Series, Style};
use crate::named_bars::NamedBars;
use crate::{Error, Plot};

/// A distribution's far ends are left out of a plot, up to this chance on each side.
const UNSEEN_TAIL: f64 = 1e-5;
/// Unless it has no more totals than this.
const FEW_TOTALS: usize = 40;
/// Of more named outcomes than this, the least likely share the last bar.
const MOST_NAMES: usize = 30;

/// Which chance is shown for each value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Curve {
    /// Its own.
    #[default]
    Each,
    /// That of it or more.
    AtLeast,
    /// That of it or less.
    AtMost,
}

/// How distributions are drawn. A text that is not given says what is shown.
#[derive(Clone, Debug, Default)]
pub struct Look {
    /// Which chance.
    pub curve: Curve,
    /// Above the plot.
    pub title: Option<String>,
    /// Along the bottom.
    pub x_label: Option<String>,
    /// Along the left side.
    pub y_label: Option<String>,
}

impl Look {
    fn axes<'a>(&'a self, x: &'a str, y: &'a str) -> [&'a str; 2] {
        [self.x_label.as_deref().unwrap_or(x), self.y_label.as_deref().unwrap_or(y)]
    }
}

impl Curve {
    /// For the row at this index.
    pub fn chance(self, found: &Distribution, index: usize) -> Ratio {
        match self {
            Self::Each => found.outcomes[index].chance.clone(),
            Self::AtLeast => found.at_least(index),
            Self::AtMost => found.outcomes[index].at_most(),
        }
    }
}

impl Plot {
    /// Bars for one distribution, and a line for each of several, which come with their names. Named
    /// outcomes get a bar each.
    pub fn of_distributions(all: &[(String, &Distribution)], look: &Look) -> Result<Self, Error> {
        let is_of_scores = all.iter().all(|(_, found)| found.subject == Subject::Score);
        let [subject, axis] =
            if is_of_scores { ["total score", "Total score"] } else { ["outcome", "Outcome"] };
        let title = match (&look.title, all) {
            _ if all.len() > PALETTE.len() => return Err(Error::Distributions(all.len())),
            (Some(title), _) => title.clone(),
            (None, [(name, _)]) => format!("The {subject} of {name}"),
            (None, _) => format!("The {subject}"),
        };
        let (style, chance) = match look.curve {
            Curve::Each => (Style::Bars, "Chance, in %"),
            Curve::AtLeast => (Style::Falling, "Chance of at least this, in %"),
            Curve::AtMost => (Style::Rising, "Chance of at most this, in %"),
        };
        let svg = if all.iter().all(|(_, found)| found.names().is_none()) {
            let series =
                &Vec::from_iter(all.iter().map(|(name, found)| series(name, found, look.curve)));
            Curves { title: &title, axes: look.axes(axis, chance), style, series }.svg()
        } else if look.curve == Curve::Each {
            let series = Vec::from_iter(all.iter().map(|(name, _)| &**name));
            NamedBars {
                title: &title,
                axes: look.axes(chance, axis),
                series: &series,
                rows: &named_rows(all),
            }
            .svg()
        } else {
            return Err(Error::Unordered);
        };
        Ok(Self { svg: svg.ok_or(Error::NoNumbers)? })
    }

    /// Chances against the value of `param`. Each point has the name of its line, that value and the chance.
    pub fn of_chances(
        param: &str,
        points: &[(String, f64, Ratio)],
        look: &Look,
    ) -> Result<Self, Error> {
        let mut series = Vec::<Series>::new();
        for (name, value, chance) in points {
            let point = (*value, 100.0 * float(chance));
            match series.iter_mut().find(|line| line.name == *name) {
                Some(line) => line.points.push(point),
                None => series.push(Series { name: name.clone(), points: vec![point] }),
            }
            if series.len() > PALETTE.len() {
                let names = BTreeSet::from_iter(points.iter().map(|point| &point.0));
                return Err(Error::Distributions(names.len()));
            }
        }
        series.iter_mut().for_each(|line| line.points.sort_by(|a, b| a.0.total_cmp(&b.0)));
        let title = look.title.clone().unwrap_or_else(|| match &series[..] {
            [only] => format!("The chance of {}", only.name),
            _ => format!("The chance, by {param}"),
        });
        let axes = look.axes(param, "Chance, in %");
        let svg = Curves { title: &title, axes, style: Style::Line, series: &series }.svg();
        Ok(Self { svg: svg.ok_or(Error::NoNumbers)? })
    }
}

fn float(ratio: &Ratio) -> f64 {
    ratio.to_f64().value()
}

fn series(name: &str, found: &Distribution, curve: Curve) -> Series {
    let point = |(at, outcome): (usize, &gunbai_ask::Outcome)| {
        let is_seen = float(&found.at_least(at)).min(float(&outcome.at_most())) > UNSEEN_TAIL
            || found.outcomes.len() <= FEW_TOTALS;
        let score = float(&outcome.score);
        (is_seen && score.is_finite()).then(|| (score, 100.0 * float(&curve.chance(found, at))))
    };
    Series {
        name: name.into(),
        points: found.outcomes.iter().enumerate().filter_map(point).collect(),
    }
}

/// Each outcome, with its chance in each distribution, in per cent.
fn named_rows(all: &[(String, &Distribution)]) -> Vec<(String, Vec<f64>)> {
    let mut rows = BTreeMap::<Named, Vec<f64>>::new();
    for (series, (_, found)) in all.iter().enumerate() {
        for (at, outcome) in found.outcomes.iter().enumerate() {
            rows.entry(found.value(at)).or_insert(vec![0.0; all.len()])[series] =
                100.0 * float(&outcome.chance);
        }
    }
    let mut rows =
        Vec::from_iter(rows.into_iter().map(|(name, chances)| (name.to_string(), chances)));
    if rows.len() > MOST_NAMES {
        rows.sort_by(|a, b| b.1.iter().sum::<f64>().total_cmp(&a.1.iter().sum()));
        let others = rows.split_off(MOST_NAMES - 1);
        let sums =
            (0..all.len()).map(|series| others.iter().map(|(_, chances)| chances[series]).sum());
        rows.push((format!("{} others", others.len()), sums.collect()));
    }
    rows
}
