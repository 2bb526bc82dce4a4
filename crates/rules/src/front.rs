//! From a file, its settings and a question to the checked form.

use crate::check::{self, Asked};
use crate::ir::Module;
use crate::source::{Checked, Diagnostic, Sources, Span};
use crate::syntax;
use crate::syntax::tree::Item;

const MAX_TEXT_BYTES: usize = 1 << 20;

/// What is asked about.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Question<'a> {
    /// The file's `start`.
    Start,
    /// A position or a sum, such as `heap(3) + heap(n)`.
    Position(&'a str),
    /// A position with ranges for arguments, such as `pile(0..=5, 0..n)`.
    Table(&'a str),
}

pub fn module(
    sources: &mut Sources,
    name: &str,
    text: &str,
    settings: &[(&str, &str)],
    question: Question,
) -> Checked<Module> {
    let file = add(sources, name, text)?;
    let mut items = syntax::file(sources, file)?;
    for &(param, value) in settings {
        apply(sources, &mut items, param, value)?;
    }
    let (Question::Position(text) | Question::Table(text)) = question else {
        let start = items
            .iter()
            .find_map(|item| if let Item::Start(start) = item { Some(start) } else { None });
        let end = file.start + sources.text(file).trim_end().len() as u32;
        let missing = || {
            let error = Diagnostic::at(
                Span { start: end, end },
                "the file has no `start`, and no position was given",
            );
            error.hint("add a line such as `start heap(10)`, or name a position after the game")
        };
        return check::module(&items, &Asked::Position(start.ok_or_else(missing)?));
    };
    let span = add(sources, "POSITION", text)?;
    let position = syntax::expression(sources, span)?;
    match question {
        Question::Table(_) => check::module(&items, &Asked::Table(&position)),
        _ => check::module(&items, &Asked::Position(&position)),
    }
}

fn add(sources: &mut Sources, name: &str, text: &str) -> Checked<Span> {
    if text.len() > MAX_TEXT_BYTES {
        let error = Diagnostic::at(sources.add(name, ""), "this is over the limit of 1 MiB");
        return Err(error.hint("large data can be read with `input`"));
    }
    Ok(sources.add(name, text))
}

/// Replaces a param's value before anything has a type.
fn apply(sources: &mut Sources, items: &mut [Item], param: &str, text: &str) -> Checked<()> {
    let setting = add(sources, "--set", &format!("{param}={text}"))?;
    let name_length = sources.text(setting).find('=').unwrap_or(0) as u32;
    let name_span = Span { end: setting.start + name_length, ..setting };
    let wanted = syntax::name(sources, name_span)?.text;
    let mut known = Vec::new();
    for item in items {
        if let Item::Value { name, is_param: true, value, .. } = item {
            if name.text == wanted {
                *value = syntax::expression(sources, Span { start: name_span.end + 1, ..setting })?;
                return Ok(());
            }
            known.push(&*name.text);
        }
    }
    let listed = if known.is_empty() {
        "it has no params".into()
    } else {
        format!("its params are: {}", known.join(", "))
    };
    let error = Diagnostic::at(name_span, format!("the game has no param `{wanted}`")).hint(listed);
    Err(error.suggest(&wanted, known))
}
