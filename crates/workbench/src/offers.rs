//! Which questions suit some rules, and what to ask until the user says otherwise.

use gunbai_ask::{Budget, Declaration, Game, Role, parse_number};

use crate::dice::Dice;
use crate::doubts;
use crate::positions::Positions;
use crate::protocol::{
    Accuracy, Control, Declared, Failure, Genre, Offer, Outline, Param, Quantity, Question, Slider,
    View,
};
use crate::sheet::Sheet;

const MOST_SWEPT: i64 = 20;

pub fn outline(sheet: &Sheet, budget: &Budget) -> Result<Outline, Box<Failure>> {
    match &sheet.dice {
        Some(dice) => Ok(of_dice(dice)),
        None => of_game(sheet, budget).map_err(|error| Failure::of(&error, budget)),
    }
}

/// A fault in them is left to the question, since a sweep may yet give a name its value.
fn of_dice(dice: &Dice) -> Outline {
    let declared =
        |name: &String| Declared { name: name.clone(), arguments: None, is_state: false };
    let params = dice.names.iter().map(|named| param(&named.name, &named.value));
    let question = Question { view: View::Distribution, ..Question::default() };
    let controls = vec![Control::Sweep, Control::Accuracy];
    Outline {
        genre: Genre::Dice,
        params: params.filter(|param| param.slider.is_some()).collect(),
        names: dice.names.iter().map(|named| declared(&named.name)).collect(),
        reads_input: false,
        has_misere: false,
        start: None,
        warnings: doubts::of_dice(dice),
        offers: vec![Offer { question, controls, quantities: Vec::new() }],
    }
}

fn of_game(sheet: &Sheet, budget: &Budget) -> Result<Outline, gunbai_ask::Error> {
    let rules = Game::new(&sheet.source(), budget)?.outline();
    let params = Vec::from_iter(rules.declarations.iter().filter_map(|declared| {
        let Role::Param(value) = &declared.role else { return None };
        Some(param(&declared.name, value))
    }));
    let positions = Positions::survey(sheet, &rules, budget);
    let sweep = params.iter().find_map(|param| sweep(sheet, param));
    let suggester = Suggester { rules: &rules, positions, sweep };
    Ok(Outline {
        genre: if rules.has_chance { Genre::Chance } else { Genre::WithoutChance },
        params,
        names: rules.declarations.iter().map(declared).collect(),
        reads_input: rules.declarations.iter().any(|declared| declared.role == Role::Input),
        has_misere: !rules.has_chance && rules.is_for_wins,
        start: rules.start.clone(),
        warnings: doubts::of_game(sheet.program, &rules, &suggester.positions),
        offers: suggester.offers(),
    })
}

struct Suggester<'a> {
    rules: &'a gunbai_ask::Outline,
    positions: Positions,
    sweep: Option<String>,
}

impl Suggester<'_> {
    fn offers(&self) -> Vec<Offer> {
        let rules = self.rules;
        let mut quantities = match (rules.is_for_wins, rules.has_chance) {
            (true, false) => vec![Quantity::Grundy, Quantity::Winner],
            (true, true) => vec![Quantity::Odds],
            (false, _) => Vec::new(),
        };
        quantities.extend(rules.has_scores.then_some(Quantity::Expect));
        let has = |quantity| quantities.contains(&quantity);
        let has_spread = (rules.has_outcomes || (rules.has_scores && rules.has_chance))
            && self.positions.endless.is_none();
        let has_figures = has(Quantity::Odds) || has(Quantity::Expect);
        let views = [
            (View::Winner, has(Quantity::Winner)),
            (View::Odds, has(Quantity::Odds)),
            (View::Distribution, has_spread && (rules.has_outcomes || !rules.has_decisions)),
            (View::Expect, has(Quantity::Expect)),
            (View::Distribution, has_spread && !rules.has_outcomes && rules.has_decisions),
            (View::Table, !quantities.is_empty() && self.positions.table.is_some()),
            (View::Formula, has(Quantity::Winner) && self.positions.table.is_some()),
            (View::Decisions, has_figures && rules.has_decisions),
            (View::Sweep, !quantities.is_empty() && self.sweep.is_some()),
            (View::Play, true),
        ];
        let suited = views.into_iter().filter(|(_, suits)| *suits);
        suited.map(|(view, _)| self.offer(view, &quantities)).collect()
    }

    fn offer(&self, view: View, all: &[Quantity]) -> Offer {
        let mut quantities = all.to_vec();
        quantities.retain(|quantity| match view {
            View::Winner | View::Odds | View::Expect | View::Distribution => false,
            View::Table | View::Sweep => true,
            View::Formula => matches!(quantity, Quantity::Grundy | Quantity::Winner),
            View::Decisions => matches!(quantity, Quantity::Odds | Quantity::Expect),
            View::Play => *quantity != Quantity::Grundy,
        });
        let of = match view {
            View::Odds => Quantity::Odds,
            View::Winner => Quantity::Winner,
            _ => quantities.first().copied().unwrap_or(Quantity::Expect),
        };
        let is_figure = matches!(of, Quantity::Odds | Quantity::Expect);
        let is_table = matches!(view, View::Table | View::Sweep | View::Decisions);
        let Positions { start, table, decisions, endless, .. } = &self.positions;
        let position = match view {
            View::Table | View::Formula => table.clone(),
            View::Decisions => decisions.clone(),
            _ => start.clone(),
        };
        let per = endless.clone().filter(|_| of == Quantity::Expect && view != View::Play);
        let question = Question {
            view,
            position: position.unwrap_or_default(),
            sweep: self.sweep.clone().filter(|_| view == View::Sweep).unwrap_or_default(),
            of,
            accuracy: if is_table { Accuracy::Decimal } else { Accuracy::Auto },
            per: per.clone().unwrap_or_default(),
            ..Question::default()
        };
        let controls = [
            (Control::Position, true),
            (
                Control::Sweep,
                view == View::Sweep || (view == View::Distribution && self.sweep.is_some()),
            ),
            (Control::Of, quantities.len() > 1),
            (Control::Accuracy, is_figure && !matches!(view, View::Decisions | View::Play)),
            (Control::Minimise, is_figure && self.rules.has_decisions),
            (Control::Per, per.is_some()),
            (Control::Formula, view == View::Formula),
        ];
        let controls = controls.into_iter().filter(|(_, suits)| *suits).map(|(own, _)| own);
        Offer { question, controls: controls.collect(), quantities }
    }
}

fn declared(Declaration { name, role }: &Declaration) -> Declared {
    let arguments = match role {
        Role::Helper(all) | Role::State(all) => Some(all.iter().map(|own| own.0.clone()).collect()),
        Role::Param(_) | Role::Value | Role::Input => None,
    };
    Declared { name: name.clone(), arguments, is_state: matches!(role, Role::State(_)) }
}

fn param(name: &str, value: &str) -> Param {
    let slider = |number: gunbai_ask::Ratio| match (number.to_f64().value(), number.is_int()) {
        (size, _) if size.abs() > 1e9 => None,
        (size, true) => {
            let min = if size > 0.0 { 1.0 } else { 2.0 * size };
            Some(Slider { min, max: (2.0 * size).max(10.0), step: 1.0 })
        }
        (0.0..0.05, false) => Some(Slider { min: 0.0, max: 0.1, step: 0.001 }),
        (0.05..1.0, false) => Some(Slider { min: 0.0, max: 1.0, step: 0.01 }),
        (size, false) => {
            let max = (2.0 * size.abs()).ceil();
            Some(Slider { min: if size < 0.0 { -max } else { 0.0 }, max, step: 0.1 })
        }
    };
    Param { name: name.into(), value: value.into(), slider: parse_number(value).and_then(slider) }
}

/// Smaller games are quicker, so an int goes no higher than it stands.
fn sweep(sheet: &Sheet, Param { name, value, .. }: &Param) -> Option<String> {
    let setting = sheet.program.settings.iter().find(|setting| setting.name == *name);
    let number = parse_number(setting.map_or(value, |setting| &setting.value))?;
    match (number.to_f64().value(), number.is_int()) {
        (size, true) => Some(format!("{name}=1..={}", (size as i64).clamp(4, MOST_SWEPT))),
        (0.0..1.0, false) => Some(format!("{name}=0.05..=0.95 by 0.05")),
        _ => None,
    }
}
