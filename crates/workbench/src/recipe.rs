//! The command and the Python that give an answer.

use gunbai_ask::{Measure, Prime, library};

use crate::answers::{PLACES, has_figures, measure, modulus, per, swept};
use crate::protocol::{Quantity, Question, Recipe, SavedFile, Setting, View};
use crate::sheet::{Sheet, items};

const RULES_FILE: &str = "rules.game";
const INPUT_FILE: &str = "input.txt";
/// Those that the rule language allows as names.
const PYTHON_KEYWORDS: &str = "False None True as assert async await class def del elif except \
    finally from global import is lambda nonlocal pass raise try with yield";

/// One question in both languages.
#[derive(Default)]
struct Call {
    command: &'static str,
    method: &'static str,
    /// The positions or the dice. Python takes one in each call.
    subjects: Vec<String>,
    flags: Vec<String>,
    arguments: Vec<String>,
    is_swept: bool,
}

pub fn of(sheet: &Sheet, question: &Question, is_exact: bool) -> Recipe {
    let (program, sweeps) = (sheet.program, swept(question));
    let mut call = Call::new(sheet, question);
    if let Some(prime) = modulus(question).map(Prime::get) {
        call.option("mod", &prime.to_string(), format!("mod={prime}"));
    } else if has_figures(question) && !is_exact {
        call.option("digits", &PLACES.to_string(), format!("digits={PLACES}"));
    }
    let swept: Vec<_> = sweeps.iter().filter_map(|text| text.split_once(['=', '＝'])).collect();
    call.is_swept = !swept.is_empty();
    if call.is_swept {
        call.flags.extend(sweeps.iter().flat_map(|&text| ["--sweep".into(), text.into()]));
        let entry = |(name, values): &(&str, &str)| {
            format!("{}: {}", literal(name.trim()), literal(values.trim()))
        };
        call.arguments
            .push(format!("sweep={{{}}}", Vec::from_iter(swept.iter().map(entry)).join(", ")));
    }
    let mut settings = sheet.settings(&[]);
    settings.retain(|setting| swept.iter().all(|(name, _)| name.trim() != setting.name));
    let set = |Setting { name, value }: &Setting| ["--set".into(), format!("{name}={value}")];
    call.flags.extend(settings.iter().flat_map(set));
    if sheet.dice.is_some() {
        call.arguments.extend(settings.iter().map(keyword_argument));
        let python = format!("import gunbai\n\n{}", call.python("gunbai"));
        return Recipe { command: call.shell(None), python, files: Vec::new() };
    }

    let mut files = Vec::new();
    let built_in = || library::all().into_iter().find(|game| game.text == program.rules);
    let game = program.file.as_deref().or_else(|| Some(built_in()?.name)).unwrap_or_else(|| {
        files.push(SavedFile { name: RULES_FILE.into(), text: program.rules.clone() });
        RULES_FILE
    });
    if program.misere {
        call.switch("misere", "misere");
    }
    if sheet.needs_input() {
        files.push(SavedFile { name: INPUT_FILE.into(), text: program.input.clone() });
        call.option("input", INPUT_FILE, format!("input=open({INPUT_FILE:?}).read()"));
    }
    let loaded = [literal(game)].into_iter().chain(settings.iter().map(keyword_argument));
    let loaded = Vec::from_iter(loaded).join(", ");
    let python = format!("import gunbai\n\ngame = gunbai.load({loaded})\n{}", call.python("game"));
    Recipe { command: call.shell(Some(game)), python, files }
}

impl Call {
    fn new(sheet: &Sheet, question: &Question) -> Self {
        let (view, measure) = (question.view, measure(question).map(Measure::keyword));
        let (own, is_winner) = (question.formula.trim(), question.of == Quantity::Winner);
        let (command, method) = match (view, measure) {
            _ if sheet.dice.is_some() => ("dice", "dice"),
            (View::Distribution, _) => ("dist", "dist"),
            (View::Table | View::Sweep | View::Decisions, _) => ("table", "table"),
            (View::Formula, _) => ("guess", if own.is_empty() { "guess" } else { "check" }),
            (View::Play, Some(keyword)) => (keyword, "moves"),
            (_, Some(keyword)) => (keyword, keyword),
            (_, None) => ("solve", "solve"),
        };
        let mut subjects: Vec<&str> = match &sheet.dice {
            Some(dice) => dice.rolls.iter().map(|roll| roll.whole.trim()).collect(),
            None if view == View::Distribution => items(&question.position),
            None => vec![question.position.trim()],
        };
        subjects.retain(|subject| !subject.is_empty());
        let subjects = subjects.into_iter().map(Into::into).collect();
        let mut call = Self { command, method, subjects, ..Self::default() };
        match (method, measure) {
            ("table", Some(aim)) if view == View::Decisions => {
                call.option("of", "decision", "of=\"decision\"".into());
                call.option("for", aim, format!("aim={aim:?}"));
            }
            ("table", Some(of)) => call.option("of", of, format!("of={of:?}")),
            ("table", None) if is_winner => call.option("of", "winner", "of=\"winner\"".into()),
            ("guess", _) if is_winner => call.switch("winner", "winner"),
            ("check", _) => {
                call.flags.push(format!("--check={own}"));
                call.arguments.push(literal(own));
            }
            ("moves", Some(of)) => {
                call.flags.push("--moves".into());
                call.arguments.push(format!("of={of:?}"));
                call.option("digits", "6", "digits=6".into());
            }
            _ => {}
        }
        if let Some(state) = per(question) {
            call.option("per", state, format!("per={}", literal(state)));
        }
        if question.minimise && (measure.is_some() || command == "dist") {
            call.switch("min", "minimize");
        }
        call
    }

    fn option(&mut self, flag: &str, value: &str, argument: String) {
        self.flags.extend([format!("--{flag}"), value.into()]);
        self.arguments.push(argument);
    }

    fn switch(&mut self, flag: &str, keyword: &str) {
        self.flags.push(format!("--{flag}"));
        self.arguments.push(format!("{keyword}=True"));
    }

    fn shell(&self, game: Option<&str>) -> String {
        let subjects =
            Vec::from_iter(game.into_iter().chain(self.subjects.iter().map(String::as_str)));
        let flags = Vec::from_iter(self.flags.iter().map(String::as_str));
        let words = match subjects.iter().any(|subject| subject.starts_with('-')) {
            true => [flags, vec!["--"], subjects].concat(),
            false => [subjects, flags].concat(),
        };
        let words = Vec::from_iter(words.into_iter().map(shell_word));
        format!("gunbai {} {}", self.command, words.join(" "))
    }

    fn python(&self, receiver: &str) -> String {
        let call = |subject: Option<&String>| {
            let all = subject.map(|text| literal(text)).into_iter().chain(self.arguments.clone());
            let call = format!("{receiver}.{}({})", self.method, Vec::from_iter(all).join(", "));
            // A distribution itself prints only a summary.
            match (matches!(self.method, "dice" | "dist"), self.is_swept) {
                (false, _) => format!("print({call})"),
                (true, false) => format!("print(dict({call}))"),
                (true, true) => format!(
                    "for value, chances in {call}.items():\n    print(value, dict(chances))"
                ),
            }
        };
        match &self.subjects[..] {
            [] => call(None),
            subjects => Vec::from_iter(subjects.iter().map(Some).map(call)).join("\n"),
        }
    }
}

/// A string in JSON is one in Python too.
fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn keyword_argument(Setting { name, value }: &Setting) -> String {
    let value = value.trim().parse::<i64>().map_or_else(|_| literal(value), |int| int.to_string());
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !PYTHON_KEYWORDS.split(' ').any(|keyword| keyword == name);
    if is_plain { format!("{name}={value}") } else { format!("**{{{}: {value}}}", literal(name)) }
}

/// `word` as a POSIX shell must be given it.
pub fn shell_word(word: &str) -> String {
    match word.contains(|c: char| !c.is_alphanumeric() && !"-_./=".contains(c)) {
        true => format!("'{}'", word.replace('\'', "'\\''")),
        false => word.into(),
    }
}
