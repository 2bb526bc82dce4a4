//! Warnings on what has an answer, but perhaps not to what was meant.

use gunbai_ask::{Outline, Sweep, half_width, power_as_xor};

use crate::answers::swept;
use crate::dice::{Dice, Named, Roll, code_and_comment, is_in_name, numbers, words};
use crate::positions::Positions;
use crate::protocol::{Program, Question};
use crate::sheet::Sheet;

pub fn of_dice(dice: &Dice) -> Vec<String> {
    let mut doubts = Vec::new();
    for roll in &dice.rolls {
        let text = half_width(&roll.text).to_lowercase();
        if words(&text).any(|word| word == "d66") {
            doubts.push(
                "`d66` has 66 sides; for two dice read as digits, write `10 * 1d6 + 1d6`".into(),
            );
        }
        let tests = tests(&text);
        doubts.extend(tests.iter().find_map(|test| test.as_pool(mentions(roll, "repeat") > 0)));
        doubts.extend(rolled_apart(dice, roll, &tests));
        doubts.extend(shared_roll(dice, roll));
    }
    doubts.dedup();
    doubts
}

pub fn of_question(sheet: &Sheet, question: &Question) -> Vec<String> {
    let leaves_out = |text: &str| {
        let (from, to) = text.split_once("..").filter(|(_, to)| !to.starts_with('='))?;
        Some(format!("`{text}` leaves out its end; `{from}..={to}` has it"))
    };
    // Whoever writes a game has met ranges there.
    let swept = swept(question).into_iter().filter(|_| sheet.dice.is_some());
    let unused = |text: &str| {
        let name = Sweep::parse(text).ok()?.param().to_owned();
        let is_used = words(&half_width(&sheet.program.rules)).any(|word| word == name);
        (!is_used).then(|| format!("`{name}` is swept, but no line uses it"))
    };
    let xor = power_as_xor(&question.position).map(Into::into);
    xor.into_iter()
        .chain(swept.filter_map(|text| unused(text).or_else(|| leaves_out(text))))
        .collect()
}

pub fn of_game(program: &Program, rules: &Outline, positions: &Positions) -> Vec<String> {
    let code = program.rules.lines().map(|line| code_and_comment(line).0);
    let settings = program.settings.iter().map(|setting| &*setting.value);
    let stray = rules.stray_score.map(|line| {
        format!("the `score` on line {line} counts whichever move is made; to score one move, write `move POSITION score 3` on one line")
    });
    let runaway = positions.runaway.as_ref().map(|position| {
        format!("play reaches `{position}` and no end is in sight; does a move lack its `if`?")
    });
    let xor = code.chain(settings).find_map(power_as_xor).map(Into::into);
    xor.into_iter().chain(stray).chain(runaway).collect()
}

/// A word that is compared with another, as in `5d10! >= 8`.
#[derive(PartialEq)]
struct Test<'a> {
    subject: &'a str,
    explodes: bool,
    sign: &'a str,
    target: &'a str,
}

fn tests(text: &str) -> Vec<Test<'_>> {
    let test = |at: usize| {
        let before = text[..at].trim_end();
        let sign = [">=", "<=", "==", ">", "<"].into_iter().find(|own| text[at..].starts_with(own));
        let (sign, dice) = (sign?, before.trim_end_matches('!'));
        let subject = dice.rsplit(|c| !is_in_name(c)).next()?;
        let target = text[at + sign.len()..].trim_start().split(|c| !is_in_name(c)).next()?;
        Some(Test { subject, explodes: dice != before, sign, target })
    };
    text.match_indices(['<', '>', '=']).filter_map(|(at, _)| test(at)).collect()
}

impl Test<'_> {
    /// For a target that one of the dice can reach, so that each was likely meant to be tested.
    fn as_pool(&self, is_repeated: bool) -> Option<String> {
        let Self { subject, explodes, sign, target } = *self;
        let (count, sides) = numbers(subject, 'd')?;
        let least = target.parse::<u64>().ok()?.saturating_add((sign == ">").into());
        if !sign.starts_with('>') || least > sides || sides < 2 {
            return None;
        }
        if count <= 2 && !(explodes && is_repeated) {
            return None;
        }
        let (bang, die) = match explodes {
            // Each explosion is a success, and the roll that ends them has one face less.
            true => ("!", format!("1d{sides}! // {sides} + (1d{} >= {least})", sides - 1)),
            false => ("", format!("1d{sides}{sign}{target}")),
        };
        let pool = if count == 1 { die } else { format!("repeat({count}, {die})") };
        Some(format!(
            "`{subject}{bang}{sign}{target}` tests the total; to count the dice that succeed, write `{pool}`"
        ))
    }
}

/// For dice that are tested and mentioned again, as if they had been rolled once.
fn rolled_apart(dice: &Dice, roll: &Roll, tests: &[Test]) -> Option<String> {
    let is_die = |text: &str| words(&half_width(text).to_lowercase()).any(starts_as_dice);
    // Each branch of an `if` is meant to be a roll of its own.
    let is_reused = |name: &str| mentions(roll, name) > 1 && mentions(roll, "if") == 0;
    let mut named = dice.names.iter().filter(|own| !tests.is_empty() && is_die(&own.value));
    if let Some(Named { name, value, .. }) = named.find(|own| is_reused(&own.name)) {
        return Some(format!(
            "each mention of `{name}` is rolled anew; for one roll, write `let {name} = roll({value})`"
        ));
    }
    let has_rival =
        |test: &Test| tests.iter().any(|own| own.subject == test.subject && own != test);
    let Test { subject, .. } = tests.iter().find(|own| is_die(own.subject) && has_rival(own))?;
    Some(format!(
        "each `{subject}` is a roll of its own; to test one roll twice, write it as in \
         `faces(if r >= 2 and r <= 5 {{ 1 }} else {{ 0 }} for r in {subject})`"
    ))
}

/// For a roll that is used as if it were made anew: in each die of a `repeat`, or through a name for more than the roll.
fn shared_roll(dice: &Dice, roll: &Roll) -> Option<String> {
    let repeated = roll.text.split_once("repeat(").and_then(|(_, rest)| rest.split_once(','));
    let is_shared = |Named { name, value, .. }: &&Named| {
        repeated.is_some_and(|(_, die)| words(die).any(|word| word == name))
            || (mentions(roll, name) > 1 && words(value).any(|word| word == "if"))
    };
    let Named { name, .. } = dice.rolled.iter().find(is_shared)?;
    Some(format!(
        "`{name}` rests on one roll, which all its uses share; for a new roll each time, write the die \
         as in `faces(if r >= 10 {{ 1d8 }} else {{ 0 }} for r in 1d20)`"
    ))
}

fn mentions(roll: &Roll, name: &str) -> usize {
    words(&roll.text).filter(|&word| word == name).count()
}

fn starts_as_dice(word: &str) -> bool {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('d');
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}
