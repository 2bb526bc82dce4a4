//! The flags of `gunbai dist` and `gunbai dice`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use gunbai_ask::{Ratio, Sweep, parse_number};
use gunbai_plot::{Curve, Look};

use crate::chance::{cut, digits, sweep};
use crate::output::{Format, FormatArgs};
use crate::solving::GameArgs;
use crate::typed::fold;

/// The chance of each total score or outcome, with percentiles and plots
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai dist ability-score
  gunbai dist gacha --percentile 50,90,99 -q
  gunbai dist gacha --sweep copies=1..=3 --at-most --plot gacha.png
  gunbai dist solitaire-pig --set goal=30 --min --format csv --digits 6")]
pub struct Args {
    #[command(flatten)]
    pub game: GameArgs,
    /// A position, or several to compare [default: the game's `start`]
    pub positions: Vec<String>,
    /// The player to move wants the mean small, and the opponent wants it large
    #[arg(long)]
    pub min: bool,
    /// What to list [default: the outcome if the rules have one, or else the score]
    #[arg(long, ignore_case = true)]
    pub of: Option<Of>,
    /// For each, the least score whose chance of it or less reaches so many per cent; with -q, print only them
    #[arg(long, value_name = "P,P,…", value_parser = percentages, alias = "percentiles")]
    percentile: Vec<Percentages>,
    /// Plot and list the chance of each score or more, in place of its own
    #[arg(long)]
    at_least: bool,
    /// The same for each score or less
    #[arg(long, conflicts_with = "at_least")]
    at_most: bool,
    /// Give chances as "1 in N" too
    #[arg(long)]
    pub one_in: bool,
    /// Where scores have no bound, list them until less than this chance is left [default: 1e-9]
    #[arg(long, value_name = "CHANCE", value_parser = cut)]
    pub cut: Option<f64>,
    /// Give chances as decimals with N places, which is far quicker than fractions
    #[arg(long, value_name = "N", value_parser = digits())]
    pub digits: Option<u32>,
    /// Compare the values of a param, as in 'n=1..=4' or 'p=1/3,3/4'
    #[arg(long, value_name = "NAME=VALUES", value_parser = sweep, conflicts_with = "cases")]
    pub sweep: Vec<Sweep>,
    /// Draw it too, as a .png or .svg file
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// The plot's title
    #[arg(long, value_name = "TEXT", requires = "plot")]
    title: Option<String>,
    /// The label along the bottom of the plot
    #[arg(long, value_name = "TEXT", requires = "plot", alias = "xlabel")]
    x_label: Option<String>,
    /// The label along its left side
    #[arg(long, value_name = "TEXT", requires = "plot", alias = "ylabel")]
    y_label: Option<String>,
    #[command(flatten)]
    pub format: FormatArgs,
}

/// The chance of each total of some dice, such as 4d6kh3
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunbai dice 4d6kh3 '3d6 + 2' --plot both.png
  gunbai dice '2d20kh1 + 5 >= 15'
  gunbai dice 'max(1d8!, 1d6!)' --percentile 50,90 -q
  gunbai dice 'repeat(n, 1d10 >= 8)' --sweep n=1..=6 --at-least --format csv")]
#[command(mut_arg("game", |arg| arg.value_name("DICE").help("Dice as players write them, with any arithmetic")))]
#[command(mut_arg("positions", |arg| arg.value_name("MORE").help("Other dice, to compare")))]
#[command(mut_arg("settings", |arg| arg.help("Give a name in the dice its value, as in `--set n=5`")))]
#[command(mut_args(|arg| match arg.get_id().as_str() {
    "misere" | "input" | "cases" | "min" | "of" | "explain" => arg.hide(true),
    _ => arg,
}))]
pub struct DiceArgs {
    #[command(flatten)]
    pub shared: Args,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Of {
    #[value(alias = "scores")]
    Score,
    #[value(alias = "outcomes")]
    Outcome,
}

#[derive(Clone)]
struct Percentages(Vec<Ratio>);

fn percentages(text: &str) -> Result<Percentages> {
    let percentage = |text: &str| {
        let number = parse_number(text.trim_end_matches('%'));
        let number = number.filter(|number| (Ratio::ZERO..=Ratio::from(100)).contains(number));
        number.context("give numbers from 0 to 100, such as 50,90,99.9")
    };
    let text = fold(text);
    let words = text.split([',', '、', ';', ' ']).filter(|word| !word.is_empty());
    words.map(percentage).collect::<Result<_>>().map(Percentages)
}

impl Args {
    pub fn shows_page(&self) -> bool {
        matches!(self.format.get(), Format::Table) && !self.game.quiet && !self.game.cases
    }

    /// The percentiles that were asked for.
    pub fn percentages(&self) -> Vec<Ratio> {
        self.percentile.iter().flat_map(|list| list.0.clone()).collect()
    }

    pub fn curve(&self) -> Curve {
        match (self.at_least, self.at_most) {
            (true, _) => Curve::AtLeast,
            (_, true) => Curve::AtMost,
            _ => Curve::Each,
        }
    }

    pub fn look(&self) -> Look {
        let [title, x_label, y_label] =
            [&self.title, &self.x_label, &self.y_label].map(Option::clone);
        Look { curve: self.curve(), title, x_label, y_label }
    }
}
