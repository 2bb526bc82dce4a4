//! The texts that a program is made from, and errors that point into them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use gunbai_game::Error;

/// Bytes of the sources, which are numbered as if they stood end to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// As compiled code holds it.
    pub fn word(self) -> i64 {
        i64::from(self.start) << 32 | i64::from(self.end)
    }

    pub fn from_word(word: i64) -> Self {
        Self { start: (word >> 32) as u32, end: word as u32 }
    }
}

/// A fault, before it is set against its source.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
    /// It only follows from a type that is not known yet.
    pub is_consequence: bool,
}

pub type Checked<T> = Result<T, Box<Diagnostic>>;

impl Diagnostic {
    pub fn at(span: Span, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { span, message: message.into(), hint: None, is_consequence: false })
    }

    pub fn hint(mut self: Box<Self>, hint: impl Into<String>) -> Box<Self> {
        self.hint = Some(hint.into());
        self
    }

    /// Hints at the one of `known` that `typed` is most likely a misspelling of, if any.
    pub fn suggest<'a>(
        self: Box<Self>,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Box<Self> {
        let typed = typed.to_lowercase();
        let allowed = typed.chars().count().div_ceil(3);
        let distance = |name: &'a str| (strsim::osa_distance(&typed, &name.to_lowercase()), name);
        // The checker gives names of its own to some values, as in `#1`.
        let can_be_typed = |name: &&str| !name.starts_with('#');
        let is_close =
            |&(edits, name): &(usize, &str)| edits <= allowed && edits < name.chars().count();
        match known.into_iter().filter(can_be_typed).map(distance).filter(is_close).min() {
            Some((_, name)) => self.hint(format!("did you mean `{name}`?")),
            None => self,
        }
    }
}

/// The file, and each piece of text that came with the question.
#[derive(Clone, Default)]
pub struct Sources {
    texts: Vec<Arc<Text>>,
}

struct Text {
    name: String,
    text: String,
    start: u32,
    /// If the text was generated: what the user wrote, which is what errors show.
    typed: Option<String>,
}

impl Sources {
    /// Gives the span of the whole text.
    pub fn add(&mut self, name: &str, text: &str, typed: Option<&str>) -> Span {
        // One byte between texts, so that the end of one is not the start of the next.
        let start = self.texts.last().map_or(0, |last| last.start + last.text.len() as u32 + 1);
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let span = Span { start, end: start + text.len() as u32 };
        self.texts.push(Arc::new(Text {
            name: name.into(),
            text,
            start,
            typed: typed.map(Into::into),
        }));
        span
    }

    pub fn text(&self, span: Span) -> &str {
        let (source, range) = self.locate(span);
        &source.text[range]
    }

    /// The line on which `span` starts, from 1.
    pub fn line(&self, span: Span) -> u32 {
        let (source, range) = self.locate(span);
        1 + source.text[..range.start].matches('\n').count() as u32
    }

    pub fn error(&self, diagnostic: Diagnostic) -> Error {
        Error::Rules(self.explain(diagnostic).into())
    }

    pub fn explain(&self, diagnostic: Diagnostic) -> RulesError {
        let (source, range) = self.locate(diagnostic.span);
        let Diagnostic { message, hint, .. } = diagnostic;
        let Some(typed) = &source.typed else {
            return RulesError::new(&source.name, &source.text, range, message, hint);
        };
        let marked = &source.text[range.clone()];
        // Only the param's name stands before the `=`.
        let from = typed.find('=').filter(|_| range.start > 0).map_or(0, |at| at + 1);
        let found = typed[from..].find(marked).map(|at| from + at..from + at + marked.len());
        RulesError::new(&source.name, typed, found.unwrap_or(from..typed.len()), message, hint)
    }

    fn locate(&self, span: Span) -> (&Text, Range<usize>) {
        let source = self.texts.iter().rfind(|text| text.start <= span.start).expect("a source");
        let offset = |at: u32| ((at - source.start) as usize).min(source.text.len());
        (source, offset(span.start)..offset(span.end))
    }
}

/// A fault in the rules, the question or the input. It displays as rustc's errors do: the message,
/// the line with a caret, and perhaps a hint.
#[derive(Debug)]
pub struct RulesError(Box<Report>);

#[derive(Debug)]
struct Report {
    message: String,
    hint: Option<String>,
    name: String,
    line: usize,
    column: usize,
    /// The line, or the part of a long one that is near the fault.
    excerpt: String,
    marked: Range<usize>,
}

impl RulesError {
    pub(crate) fn new(
        name: &str,
        text: &str,
        span: Range<usize>,
        message: String,
        hint: Option<String>,
    ) -> Self {
        const CONTEXT: usize = 400;
        let line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[span.start..].find('\n').map_or(text.len(), |at| span.start + at);
        let start = line_start.max(text.floor_char_boundary(span.start.saturating_sub(CONTEXT)));
        let end = line_end.min(text.floor_char_boundary(span.start + CONTEXT));
        Self(Box::new(Report {
            message,
            hint,
            name: name.into(),
            line: 1 + text[..span.start].matches('\n').count(),
            column: 1 + text[line_start..span.start].chars().count(),
            excerpt: text[start..end].into(),
            marked: span.start - start..span.end.min(end) - start,
        }))
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The characters of that line that are at fault, counted from 1.
    pub fn columns(&self) -> Range<usize> {
        let Report { column, excerpt, marked, .. } = &*self.0;
        *column..column + excerpt[marked.clone()].chars().count()
    }

    /// The name of the text that holds the fault: the file's, the input's, or `POSITION`.
    pub fn source_name(&self) -> &str {
        &self.0.name
    }

    /// That line, or the part of a long one that is near the fault. A setting's is `name=value`.
    pub fn excerpt(&self) -> &str {
        &self.0.excerpt
    }

    /// How to mend it, if that is known.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { message, hint, name, line, excerpt, marked, .. } = &*self.0;
        let snippet = Snippet::source(excerpt).line_start(*line).path(name);
        let group = Level::ERROR
            .primary_title(message)
            .element(snippet.annotation(AnnotationKind::Primary.span(marked.clone())))
            .elements(hint.iter().map(|hint| Level::HELP.message(hint)));
        let report = Renderer::plain().render(&[group]);
        f.write_str(report.strip_prefix("error: ").unwrap_or(&report))
    }
}

impl std::error::Error for RulesError {}
