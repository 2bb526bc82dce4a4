//! Lines of dice, with the lines that give names their values.

use std::ops::Range;

use gunbai_ask::unquoted;

#[derive(Default)]
pub struct Dice {
    /// The lines such as `param n = 5`, `let attack = 1d20 + 5` or `n = 5`, which hold for every roll.
    pub names: Vec<Named>,
    /// Those that hold one roll, such as `let r = roll(1d20)`, and those that follow them.
    pub rolled: Vec<Named>,
    pub rolls: Vec<Roll>,
}

pub struct Named {
    pub name: String,
    pub value: String,
    /// From 1.
    pub line: usize,
}

/// What one curve is of.
pub struct Roll {
    pub name: String,
    /// As it was typed.
    pub text: String,
    /// The same as one expression, after any lines such as `let r = roll(1d20)` that come before it.
    pub whole: String,
    /// For each line of that, its number in the editor.
    lines: Vec<usize>,
}

/// A line without its comment, with those that follow while a bracket is open.
#[derive(Clone)]
struct Statement {
    text: String,
    /// From 1.
    lines: Range<usize>,
}

impl Dice {
    pub fn read(text: &str) -> Self {
        let (mut dice, mut rolled, mut defined) = (Self::default(), Vec::new(), Vec::new());
        for statement in statements(text) {
            let Some((named, is_param)) = Named::of(&statement) else {
                dice.rolls.push(Roll::new(statement, &rolled));
                continue;
            };
            let mention = Statement { text: named.name.clone(), lines: named.line..named.line + 1 };
            // What follows a roll may depend on it, and so has no one value.
            if !is_param && (!rolled.is_empty() || words(&named.value).any(|word| word == "roll")) {
                let text = format!("let {} = {}", named.name, named.value);
                rolled.push(Statement { text, ..statement });
                dice.rolled.push(named);
            } else {
                dice.names.push(named);
            }
            defined.extend((!is_param).then_some(mention));
        }
        // `sword = 2d6 + 3` alone asks for the sword.
        if dice.rolls.is_empty() {
            dice.rolls.extend(defined.into_iter().map(|mention| Roll::new(mention, &rolled)));
        }
        dice
    }
}

impl Named {
    /// With whether it says `param`.
    fn of(statement: &Statement) -> Option<(Self, bool)> {
        let (head, value) = statement.text.split_once(['=', '＝'])?;
        let head = Vec::from_iter(head.split_whitespace());
        let ([name] | ["param" | "let", name]) = head[..] else { return None };
        let is_name = name.chars().all(is_in_name) && !name.starts_with(char::is_numeric);
        let named =
            Self { name: name.into(), value: value.trim().into(), line: statement.lines.start };
        (is_name && !value.starts_with(['=', '＝']))
            .then_some((named, head.len() == 2 && head[0] == "param"))
    }
}

impl Roll {
    /// It takes AnyDice's `output 3d6 named "x"`, and a chat's `/roll 3d6`.
    fn new(statement: Statement, rolled: &[Statement]) -> Self {
        let first = statement.text.split_whitespace().next().unwrap_or_default();
        let is_command =
            ["output", "/roll", "/r"].contains(&first) && first != statement.text.trim();
        // Spaces in its place keep the columns of a fault.
        let text = statement.text.replacen(first, &" ".repeat(first.len()), is_command.into());
        let labelled = text.strip_suffix('"').and_then(|text| text.rsplit_once(" named \""));
        let (text, name) = labelled.unwrap_or((&text, &text));
        let name = Vec::from_iter(name.split_whitespace()).join(" ");
        let (mut whole, mut lines) = (String::new(), Vec::new());
        for earlier in rolled {
            whole.extend([if lines.is_empty() { "{ " } else { "" }, &earlier.text, "\n"]);
            lines.extend(earlier.lines.clone());
        }
        whole.extend([text, if rolled.is_empty() { "" } else { " }" }]);
        lines.extend(statement.lines);
        Self { name, text: text.into(), whole, lines }
    }

    /// The editor's line for one of the whole expression's. Both count from 1.
    pub fn line_of(&self, line: usize) -> usize {
        self.lines[line.min(self.lines.len()) - 1]
    }
}

pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The names, numbers and dice of a text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_in_name(character)).filter(|word| !word.is_empty())
}

/// Those on each side of a letter, as in `5d10`.
pub fn numbers(word: &str, letter: char) -> Option<(u64, u64)> {
    let (before, after) = word.split_once(letter)?;
    before.parse().ok().zip(after.parse().ok())
}

/// The comment is without its `#`.
pub fn code_and_comment(line: &str) -> (&str, &str) {
    let start = unquoted(line).find(|(_, character)| "#＃".contains(*character));
    let (code, comment) = line.split_at(start.map_or(line.len(), |(at, _)| at));
    (code.trim_end(), comment.trim_start_matches(['#', '＃']).trim())
}

fn statements(text: &str) -> Vec<Statement> {
    let (mut statements, mut depth) = (Vec::<Statement>::new(), 0usize);
    for (line, number) in text.lines().zip(1..) {
        let code = code_and_comment(line).0;
        match statements.last_mut() {
            Some(last) if depth > 0 => {
                last.text.extend(["\n", code]);
                last.lines.end += 1;
            }
            _ if code.is_empty() => {}
            _ => statements.push(Statement { text: code.into(), lines: number..number + 1 }),
        }
        for (_, character) in unquoted(code) {
            depth += usize::from("([{（［".contains(character));
            depth = depth.saturating_sub(")]}）］".contains(character).into());
        }
    }
    statements
}
