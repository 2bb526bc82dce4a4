//! From text to a syntax tree.

mod expression;
mod lexer;
mod notation;
mod parser;
mod statement;
pub mod tree;

pub use self::lexer::{decimal, unquoted};
pub use self::notation::{FORMS, Notation};
use self::parser::Parser;
pub use self::parser::{ITEMS, RESERVED, YIELDING};
use self::tree::{Expr, ExprKind, Item, Name};
use crate::source::{Checked, Diagnostic, Sources, Span};

pub fn file(sources: &Sources, span: Span) -> Checked<Vec<Item>> {
    Parser::new(sources, span)?.with_keywords().items()
}

/// A text that is one expression, such as a position on the command line.
pub fn expression(sources: &Sources, span: Span) -> Checked<Expr> {
    whole(Parser::new(sources, span)?, Parser::expression)
}

/// As in `n=1..=100`.
pub fn named_range(sources: &Sources, span: Span) -> Checked<(Name, Expr)> {
    let parsed = whole(Parser::new(sources, span)?, |parser| {
        let name = parser.name()?;
        parser.expect("=")?;
        let range = parser.expression_or_range()?;
        match range.kind {
            ExprKind::Range { .. } => Ok((name, range)),
            _ => Err(Diagnostic::at(range.span, "expected a range")),
        }
    });
    parsed.map_err(|error| error.hint("name a range as in `n=1..=100`"))
}

pub fn name(sources: &Sources, span: Span) -> Checked<Name> {
    whole(Parser::new(sources, span)?, Parser::name)
}

fn whole<'a, T>(mut parser: Parser<'a>, parse: fn(&mut Parser<'a>) -> Checked<T>) -> Checked<T> {
    parser.skip_newlines();
    let parsed = parse(&mut parser)?;
    parser.skip_newlines();
    if parser.at_end() { Ok(parsed) } else { Err(parser.unexpected("the end")) }
}
