//! Distributions, of lines of dice or of a game's positions.

use gunbai_ask::{Distribute, Distribution, Game, Quantile, Ratio, Sweep};

use super::{Answered, Asking, Found, PLACES};
use crate::dice::Dice;
use crate::protocol::{Answer, Curve, Failure, Figure, Percentile, Row};
use crate::sheet::{MOST_CURVES, items};

/// Over all curves. A page stays smooth up to about here.
const MOST_ROWS: usize = 100_000;
/// The digits of all exact chances together, which 300 dice of ten sides stay under.
const MOST_DIGITS: usize = 8 << 20;

type Swept = Vec<(Vec<String>, Distribution)>;

struct Curves<'a> {
    asking: &'a Asking<'a>,
    sweeps: &'a [Sweep],
    curves: Vec<Curve>,
    notes: Vec<String>,
    rows: usize,
    digits: usize,
}

pub fn of_dice(asking: &Asking, dice: &Dice, sweeps: &[Sweep]) -> Answered {
    let mut curves = Curves::new(asking, sweeps, dice.rolls.len())?;
    for roll in &dice.rolls {
        let sweep = |game: &Game| game.sweep(&question(asking, None), None, asking.budget);
        let mut swept = asking.sheet.with_roll(roll, sweeps, asking.budget, sweep)?;
        swept.iter_mut().for_each(|(_, found)| found.position.clone_from(&roll.name));
        curves.add(swept)?;
    }
    Ok(curves.finish())
}

pub fn of_game(asking: &Asking, game: &Game, sweeps: &[Sweep]) -> Answered {
    let mut positions = Vec::from_iter(items(&asking.question.position).into_iter().map(Some));
    positions.resize(positions.len().max(1), None);
    let mut curves = Curves::new(asking, sweeps, positions.len())?;
    for position in positions {
        let question = question(asking, position);
        let input = asking.told(asking.sheet.input(game, &question, asking.budget))?;
        curves.add(asking.told(game.sweep(&question, input, asking.budget))?)?;
    }
    Ok(curves.finish())
}

fn question(asking: &Asking, position: Option<&str>) -> Distribute {
    Distribute {
        play: asking.sheet.play(),
        minimise: asking.question.minimise,
        digits: (!asking.is_exact).then_some(PLACES),
        ..Distribute::new(position)
    }
}

impl<'a> Curves<'a> {
    fn new(asking: &'a Asking, sweeps: &'a [Sweep], subjects: usize) -> Result<Self, Box<Failure>> {
        let count = sweeps.iter().fold(subjects, |all, own| all.saturating_mul(own.values().len()));
        if count > MOST_CURVES {
            return Err(Failure::too_large(format!("a chart has at most {MOST_CURVES} curves")));
        }
        Ok(Self { asking, sweeps, curves: Vec::new(), notes: Vec::new(), rows: 0, digits: 0 })
    }

    fn add(&mut self, swept: Swept) -> Result<(), Box<Failure>> {
        for (values, found) in swept {
            self.rows += found.outcomes.len();
            if self.rows > MOST_ROWS {
                return Err(Failure::too_large("the page shows at most 100,000 totals".into()));
            }
            let is_swept = |name: &str| self.sweeps.iter().any(|sweep| sweep.param() == name);
            let set = self.asking.sheet.program.settings.iter().filter(|own| !is_swept(&own.name));
            let swept = self.sweeps.iter().map(Sweep::param).zip(&values);
            let settings = set.map(|own| (&*own.name, &own.value)).chain(swept);
            let percentile = |percent: u8| {
                let quantile = found.quantile(&(Ratio::from(percent) / Ratio::from(100)));
                (found.names().is_none() && quantile != Quantile::Unknown)
                    .then(|| Percentile { percent, text: quantile.to_string() })
            };
            let moments = found.moments.as_ref().filter(|_| found.names().is_none());
            let curve = Curve {
                subject: found.position.clone(),
                settings: settings.map(|(name, value)| format!("{name} = {value}")).collect(),
                rows: self.rows_of(&found)?,
                mean: moments.map(|moments| (&moments.mean).into()),
                deviation: moments.map(|moments| float(&moments.deviation)),
                percentiles: Distribute::USUAL_PERCENTILES
                    .into_iter()
                    .filter_map(percentile)
                    .collect(),
                remainder: float(&found.remainder()),
            };
            self.curves.push(curve);
            let notes = [
                (found.has_decisions, "every decision is the best one for the mean"),
                (
                    found.depends_on_ties,
                    "another strategy with the same mean spreads it differently",
                ),
                (
                    found.is_strategy_partial,
                    "the decisions are the best only within the positions that were explored",
                ),
            ];
            for (_, note) in notes.into_iter().filter(|(holds, _)| *holds) {
                self.notes.extend((!self.notes.iter().any(|own| own == note)).then(|| note.into()));
            }
        }
        Ok(())
    }

    /// The running totals are summed from each end in floating point, so a small tail keeps its digits.
    fn rows_of(&mut self, found: &Distribution) -> Result<Vec<Row>, Box<Failure>> {
        let is_exact = found.error.is_zero() && self.asking.is_exact;
        let (mut rows, mut at_most) = (Vec::new(), float(&found.below));
        for (at, outcome) in found.outcomes.iter().enumerate() {
            self.asking.told(self.asking.budget.check().map_err(Into::into))?;
            let chance = &outcome.chance;
            let text = if is_exact { chance.to_string() } else { found.decimal(chance, PLACES) };
            self.digits += text.len();
            if self.digits > MOST_DIGITS {
                return Err(Failure::too_large("the fractions are too long for the page".into()));
            }
            at_most = (at_most + float(chance)).min(1.0);
            rows.push(Row {
                label: found.value(at).to_string(),
                value: found.names().is_none().then(|| float(&outcome.score)),
                chance: Figure { text, is_exact, value: Some(float(chance)) },
                at_least: 0.0,
                at_most,
            });
        }
        let mut at_least = float(&found.above);
        for row in rows.iter_mut().rev() {
            at_least = (at_least + row.chance.value.unwrap_or(0.0)).min(1.0);
            row.at_least = at_least;
        }
        // Rounding must not leave a doubt on what is certain.
        if found.unplaced.is_zero() {
            rows.first_mut().into_iter().for_each(|row| row.at_least = 1.0 - float(&found.below));
            rows.last_mut().into_iter().for_each(|row| row.at_most = 1.0 - float(&found.above));
        }
        Ok(rows)
    }

    fn finish(self) -> Found {
        Found::new(Answer::Distribution { curves: self.curves }, self.notes)
    }
}

fn float(ratio: &Ratio) -> f64 {
    ratio.to_f64().value()
}
