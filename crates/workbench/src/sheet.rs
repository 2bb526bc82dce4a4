//! What the editor holds: the rules of a game, or lines of dice.

use std::cell::Cell;
use std::collections::HashSet;

use gunbai_ask::{Budget, Game, Input, Play, Source, Sweep};

use crate::dice::{Dice, Named, Roll, is_in_name};
use crate::failure::{INPUT, RULES};
use crate::habits;
use crate::protocol::{Failure, Field, Place, Program, Setting};

/// Each is a curve, and a chart can tell no more apart.
pub const MOST_CURVES: usize = 60;
/// A line that starts with one of these makes the text a game.
const OF_GAMES: [&str; 4] = ["state", "fn", "start", "input"];

pub struct Sheet<'a> {
    pub program: &'a Program,
    /// `None` for a game.
    pub dice: Option<Dice>,
    /// Whether a question reads the input, once it has been compiled.
    is_input_read: Cell<Option<bool>>,
}

impl<'a> Sheet<'a> {
    pub fn read(program: &'a Program) -> Result<Self, Box<Failure>> {
        let text = program.rules.trim_start_matches('\u{feff}');
        let is_input_read = Cell::new(None);
        let starts_game = |line: &str| {
            let mut words = line.split_whitespace();
            words.next().is_some_and(|word| OF_GAMES.contains(&word))
                && words.next().is_none_or(|word| word.starts_with(is_in_name))
        };
        if text.split(['\n', '\r', ';']).any(starts_game) {
            return Ok(Self { program, dice: None, is_input_read });
        }
        let dice = Dice::read(text);
        // A name holds for every roll, so its second value would change the lines above it too.
        let mut named = HashSet::new();
        if let Some(again) = dice.names.iter().find(|own| !named.insert(&own.name)) {
            let message = format!("`{}` has a value already; give this another name", again.name);
            let place = whole_line(text, again.line);
            return Err(Box::new(Failure { place, ..*Failure::plain(message) }));
        }
        match dice.rolls.len() {
            0 => Err(Failure::plain("write some dice, such as `3d6`, or a game with a `state`")),
            1..=MOST_CURVES => Ok(Self { program, dice: Some(dice), is_input_read }),
            _ => Err(Failure::plain(format!("there can be at most {MOST_CURVES} lines of dice"))),
        }
    }

    pub fn play(&self) -> Play {
        if self.program.misere { Play::Misere } else { Play::Normal }
    }

    /// The input, if `question` reads it. What is left in the field from another game must not be an error.
    pub fn input(
        &self,
        game: &Game,
        question: &impl gunbai_ask::Question,
        budget: &Budget,
    ) -> Result<Option<Input>, gunbai_ask::Error> {
        let is_read = game.needs_input(question, budget)?;
        self.is_input_read.update(|earlier| earlier.max(Some(is_read)));
        Ok(is_read.then(|| Input::new(INPUT, self.program.input.clone())))
    }

    /// Until a question has shown that, any input that was typed is taken to be needed.
    pub fn needs_input(&self) -> bool {
        self.is_input_read.get().unwrap_or(!self.program.input.trim().is_empty())
    }

    /// The params to set, without those that are swept.
    pub fn settings(&self, sweeps: &[Sweep]) -> Vec<Setting> {
        let given = &self.program.settings;
        let in_force = |Named { name, value, .. }: &Named| {
            let setting = given.iter().find(|setting| setting.name == *name);
            setting.cloned().unwrap_or(Setting { name: name.clone(), value: value.clone() })
        };
        let mut settings = match &self.dice {
            Some(dice) => dice.names.iter().map(in_force).collect(),
            None => given.clone(),
        };
        settings.retain(|setting| sweeps.iter().all(|sweep| sweep.param() != setting.name));
        settings
    }

    /// With the rules' own params.
    pub fn source(&self) -> Source {
        Source::new(RULES, &self.program.rules)
    }

    pub fn game(&self, sweeps: &[Sweep], budget: &Budget) -> Result<Game, gunbai_ask::Error> {
        Game::new(&configured(self.source(), &self.settings(sweeps), sweeps), budget)
    }

    /// Does `work` with the game of one line of dice, and points a fault at the line that has it.
    pub fn with_roll<T>(
        &self,
        roll: &Roll,
        sweeps: &[Sweep],
        budget: &Budget,
        work: impl FnOnce(&Game) -> Result<T, gunbai_ask::Error>,
    ) -> Result<T, Box<Failure>> {
        let settings = self.settings(sweeps);
        let game = Game::new(&configured(Source::dice(&roll.whole), &settings, sweeps), budget);
        game.and_then(|game| work(&game)).map_err(|error| {
            let mut failure = Failure::of(&error, budget);
            match &mut failure.place {
                Some(Place { field: Field::Rules, line, .. }) => {
                    *line = roll.line_of(*line);
                    habits::translation(&roll.text)
                        .inspect(|&hint| failure.hints = vec![hint.into()]);
                }
                Some(place) => self.faulty_name(budget).into_iter().for_each(|own| *place = own),
                None => {}
            }
            failure
        })
    }

    /// The first line that gives a name a value that cannot be had.
    fn faulty_name(&self, budget: &Budget) -> Option<Place> {
        let (names, mut source) = (&self.dice.as_ref()?.names, Source::dice("0"));
        let Named { line, .. } = names.iter().find(|named| {
            source = source.clone().set(&named.name, &named.value);
            Game::new(&source, budget).is_err()
        })?;
        whole_line(&self.program.rules, *line)
    }
}

/// `line` counts from 1.
fn whole_line(rules: &str, line: usize) -> Option<Place> {
    let to = rules.lines().nth(line - 1)?.chars().count();
    Some(Place { field: Field::Rules, line, from: 0, to, param: None })
}

fn configured(source: Source, settings: &[Setting], sweeps: &[Sweep]) -> Source {
    let set = |source: Source, setting: &Setting| source.set(&setting.name, &setting.value);
    sweeps.iter().cloned().fold(settings.iter().fold(source, set), Source::sweep)
}

/// The items of a field that has `;` between them.
pub fn items(field: &str) -> Vec<&str> {
    field.split([';', '；']).map(str::trim).filter(|item| !item.is_empty()).collect()
}
