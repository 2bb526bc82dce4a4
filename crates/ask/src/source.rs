use crate::library;
use crate::sweep::{Sweep, half_width};

/// The text of a game, with other values for some of its params.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    settings: Vec<(String, String)>,
    settings_name: &'static str,
    is_dice: bool,
    pub(crate) sweeps: Vec<Sweep>,
}

impl Source {
    /// `name` stands for the text in messages.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let (settings, sweeps) = Default::default();
        Self {
            name: name.into(),
            text: text.into(),
            settings,
            settings_name: "param",
            is_dice: false,
            sweeps,
        }
    }

    /// The game of rolling some dice once, such as `4d6kh3` or `repeat(n, 1d10 >= 8)`. A name in them must
    /// be [set](Source::set) or [swept](Source::sweep). A die's roll is the score, and a pool's faces are
    /// the outcome.
    pub fn dice(text: &str) -> Self {
        let signs = [
            ('×', "*"),
            ('÷', "//"),
            ('−', "-"),
            ('≧', ">="),
            ('≥', ">="),
            ('≦', "<="),
            ('≤', "<="),
        ];
        let text =
            signs.iter().fold(half_width(text), |text, (sign, plain)| text.replace(*sign, plain));
        Self { is_dice: true, ..Self::new("DICE", text) }
    }

    /// The built-in game of this name, such as `nim` or `pig`.
    pub fn built_in(name: &str) -> Option<Self> {
        library::find(name).map(|game| Self::new(format!("{}.game", game.name), game.text))
    }

    /// Gives a param the value of an expression, such as `50`, `2/5` or `[1, 3, 4]`.
    #[must_use]
    pub fn set(mut self, param: &str, value: &str) -> Self {
        self.settings.push((param.into(), value.into()));
        self
    }

    /// Has a param take each value of `sweep`, in [`Game::sweep`](crate::Game::sweep) and
    /// [`Game::table`](crate::Game::table). Other questions get its first value.
    #[must_use]
    pub fn sweep(mut self, sweep: Sweep) -> Self {
        self.sweeps.push(sweep);
        self
    }

    /// What messages call the text of a setting.
    #[must_use]
    pub fn with_settings_called(self, settings_name: &'static str) -> Self {
        Self { settings_name, ..self }
    }

    pub(crate) fn check(
        &self,
        budget: &gunbai_game::Budget,
    ) -> Result<gunbai_rules::Rules, crate::Error> {
        let Self { name, text, settings, settings_name, is_dice, sweeps } = self;
        let mut dials = Vec::new();
        for (at, sweep) in sweeps.iter().enumerate() {
            if sweeps[..at].iter().any(|earlier| earlier.param() == sweep.param()) {
                return Err(crate::Error::new(format!("`{}` is swept twice", sweep.param())));
            }
            dials.push(sweep.dial(format!("sweep_index_{}", at + 1)));
        }
        let settings: Vec<_> = settings.iter().map(|(param, value)| (&**param, &**value)).collect();
        let source = gunbai_rules::Source {
            name,
            text,
            settings: &settings,
            settings_name,
            dials: &dials,
            is_dice: *is_dice,
        };
        Ok(gunbai_rules::Rules::new(source, budget)?)
    }
}

/// A warning for `10^6` or `2^20` in a position or a setting.
pub fn power_as_xor(text: &str) -> Option<&'static str> {
    let is_power = |(at, _): (usize, &str)| {
        let base = text[..at].rsplit(|c: char| !c.is_alphanumeric() && c != '_').next();
        matches!(base, Some("2" | "10")) && text[at + 1..].starts_with(char::is_numeric)
    };
    text.match_indices('^').any(is_power).then_some("`^` is xor here; a power is written `10 ** 6`")
}
