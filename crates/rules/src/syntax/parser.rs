//! The parser's cursor, and the top level of a file.

use super::lexer::{self, Kind, Token};
use super::notation::{FORMS, Notation};
use super::tree::{Function, Item, Leaf, Name};
use crate::source::{Checked, Diagnostic, Sources, Span};
use crate::types::Type;

/// Each operator of a chain counts as a level, since every later pass recurses over it.
const MAX_DEPTH: usize = 1000;
/// Every other word of the language has its meaning only where a statement or a position starts.
pub const RESERVED: [&str; 15] = [
    "and", "break", "continue", "else", "false", "fn", "for", "if", "in", "let", "not", "or",
    "return", "true", "while",
];
/// These are keywords only in a file that defines no such name.
pub const YIELDING: [&str; 2] = ["goto", "outcome"];
pub const ITEMS: [&str; 6] = ["param", "input", "let", "fn", "state", "start"];

pub struct Parser<'a> {
    sources: &'a Sources,
    tokens: Vec<Token>,
    at: usize,
    pub depth: usize,
    /// Those of [`YIELDING`] that are keywords here.
    keywords: Vec<&'static str>,
}

impl<'a> Parser<'a> {
    pub fn new(sources: &'a Sources, span: Span) -> Checked<Self> {
        let tokens = lexer::tokens(sources.text(span), span)?;
        Ok(Self { sources, tokens, at: 0, depth: 0, keywords: Vec::new() })
    }

    /// For a whole file. Every way to define a name has one of these beside it, and no keyword has.
    pub fn with_keywords(mut self) -> Self {
        const BEFORE: [&str; 7] = ["let", "param", "state", "fn", "input", ",", "("];
        const AFTER: [&str; 5] = [",", ")", "]", ":", "in"];
        let defines = |word: &str, at: usize| {
            self.spelling(at) == word
                && (BEFORE.contains(&self.spelling(at - 1))
                    || AFTER.contains(&self.spelling(at + 1)))
        };
        let is_free = |word: &&str| !(1..self.tokens.len()).any(|at| defines(word, at));
        self.keywords = YIELDING.into_iter().filter(is_free).collect();
        self
    }

    pub fn is_keyword(&self, word: &str) -> bool {
        self.keywords.contains(&word)
    }

    pub fn items(mut self) -> Checked<Vec<Item>> {
        let mut items = Vec::new();
        self.skip_separators();
        while !self.at_end() {
            if self.eat("input") {
                items.extend(self.inputs()?);
                while self.eat(",") {
                    self.skip_newlines();
                    items.extend(self.inputs()?);
                }
            } else {
                items.push(self.item()?);
            }
            self.end_statement()?;
        }
        Ok(items)
    }

    fn item(&mut self) -> Checked<Item> {
        let is_param = self.is("param");
        if self.eat("param") || self.eat("let") {
            let (name, annotation) = (self.name()?, self.annotation()?);
            self.expect("=")?;
            self.skip_newlines();
            Ok(Item::Value { name, is_param, annotation, value: self.expression()? })
        } else if self.eat("fn") {
            self.function().map(Item::Helper)
        } else if self.eat("state") {
            self.function().map(Item::State)
        } else if self.eat("start") {
            self.expression().map(Item::Start)
        } else {
            let error = self.unexpected("`param`, `input`, `let`, `fn`, `state` or `start`");
            Err(error.suggest(self.spelling(0), ITEMS))
        }
    }

    /// One input, or the columns of rows such as `(name: text, score)[n]`.
    fn inputs(&mut self) -> Checked<Vec<Item>> {
        let start = self.token().span;
        if !self.eat("(") {
            return Ok(vec![self.input()?]);
        }
        let mut columns = self.separated(")", Self::input)?;
        if columns.is_empty() || !self.eat("[") || self.is("*") {
            let error =
                Diagnostic::at(self.since(start), "rows need their columns and their count");
            return Err(error.hint("write them as in `input n, (name: text, score)[n]`"));
        }
        let count = self.expression()?;
        self.expect("]")?;
        for (at, column) in columns.iter_mut().enumerate() {
            if let Item::Input { sizes, earlier_columns, .. } = column {
                sizes.insert(0, Some(count.clone()));
                *earlier_columns = at;
            }
        }
        Ok(columns)
    }

    fn input(&mut self) -> Checked<Item> {
        let name = self.name()?;
        let mut sizes = Vec::new();
        let outer = self.depth;
        while self.eat("[") {
            self.descend()?;
            sizes.push(if self.eat("*") { None } else { Some(self.expression()?) });
            self.expect("]")?;
        }
        self.depth = outer;
        let leaf = match self.eat(":") {
            false => Leaf::Int,
            true if self.eat("int") => Leaf::Int,
            true if self.eat("ratio") => Leaf::Ratio,
            true if self.eat("text") => Leaf::Text,
            true => return Err(self.unexpected("`int`, `ratio` or `text`")),
        };
        Ok(Item::Input { name, sizes, leaf, earlier_columns: 0 })
    }

    fn function(&mut self) -> Checked<Function> {
        let name = self.name()?;
        self.expect("(")?;
        let mut are_texts = Vec::new();
        let params = self.separated(")", |this| {
            are_texts.push(this.spelling(1) == ":" && this.spelling(2) == "text");
            Ok((this.name()?, this.annotation()?.unwrap_or(Type::Int)))
        })?;
        let text_params = (0..params.len()).filter(|&at| are_texts[at]).collect();
        Ok(Function { name, params, text_params, body: self.block()? })
    }

    pub fn annotation(&mut self) -> Checked<Option<Type>> {
        self.eat(":").then(|| self.type_name()).transpose()
    }

    fn type_name(&mut self) -> Checked<Type> {
        let ints = Type::list(Type::Int);
        if self.is("list") && self.spelling(1) == "[" {
            self.at += 2;
            let item = self.nested(Self::type_name)?;
            return self.expect("]").map(|()| Type::list(item));
        }
        let types = [
            ("int", Type::Int),
            ("bool", Type::Bool),
            ("ratio", Type::Ratio),
            ("die", Type::Die),
            ("pool", Type::Pool),
            ("list", ints.clone()),
            ("text", ints),
        ];
        let found = types.into_iter().find(|(word, _)| self.eat(word));
        found.map(|(_, found)| found).ok_or_else(|| {
            self.unexpected("`int`, `bool`, `ratio`, `list`, `text`, `die` or `pool`")
        })
    }

    pub fn token(&self) -> &Token {
        &self.tokens[self.at]
    }

    /// The word or symbol that stands `ahead` tokens on; empty for anything else.
    pub fn spelling(&self, ahead: usize) -> &str {
        match self.tokens.get(self.at + ahead).map(|token| &token.kind) {
            Some(Kind::Word(word)) => word,
            Some(Kind::Symbol(symbol)) => symbol,
            _ => "",
        }
    }

    pub fn is(&self, spelling: &str) -> bool {
        self.spelling(0) == spelling
    }

    pub fn at_end(&self) -> bool {
        self.token().kind == Kind::End
    }

    pub fn advance(&mut self) {
        self.at += usize::from(!self.at_end());
    }

    pub fn eat(&mut self, spelling: &str) -> bool {
        let found = self.is(spelling);
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, spelling: &str) -> Checked<()> {
        if self.eat(spelling) { Ok(()) } else { Err(self.unexpected(&format!("`{spelling}`"))) }
    }

    pub fn name(&mut self) -> Checked<Name> {
        match &self.token().kind {
            Kind::Word(word) if !RESERVED.contains(&&**word) => {
                let name = Name { text: word.clone(), span: self.token().span };
                self.advance();
                Ok(name)
            }
            _ => Err(self.unexpected("a name")),
        }
    }

    /// From `start` to the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at - 1].span)
    }

    pub fn skip_newlines(&mut self) {
        while self.token().kind == Kind::Newline {
            self.advance();
        }
    }

    pub fn skip_separators(&mut self) {
        while self.token().kind == Kind::Newline || self.is(";") {
            self.advance();
        }
    }

    pub fn at_statement_end(&self) -> bool {
        matches!(self.token().kind, Kind::Newline | Kind::End | Kind::Symbol(";" | "}"))
    }

    /// Whether the brace here has a `let` first.
    pub fn opens_with_let(&self) -> bool {
        let mut rest =
            self.tokens[self.at + 1..].iter().filter(|token| token.kind != Kind::Newline);
        rest.next().is_some_and(|token| matches!(&token.kind, Kind::Word(word) if word == "let"))
    }

    /// Whether what starts here is all that is left before the block's closing brace.
    pub fn is_last_in_block(&self) -> bool {
        let (mut depth, mut has_ended, mut goes_on) = (0usize, false, false);
        // The brace after an `if` may stand on the next line.
        let mut may_open = false;
        for token in &self.tokens[self.at..] {
            match &token.kind {
                Kind::Symbol("}") if depth == 0 => return true,
                Kind::Newline if depth > 0 || goes_on => continue,
                Kind::Symbol("{") if has_ended && depth == 0 && may_open => {
                    (has_ended, depth) = (false, 1);
                }
                Kind::Newline | Kind::Symbol(";") if depth == 0 => has_ended = true,
                _ if has_ended => return false,
                Kind::Symbol("(" | "[" | "{") => depth += 1,
                Kind::Symbol(")" | "]" | "}") => depth = depth.saturating_sub(1),
                _ => {}
            }
            may_open = match &token.kind {
                Kind::Word(word) if word == "if" && depth == 0 => true,
                Kind::Symbol("{") => false,
                _ => may_open,
            };
            goes_on = match &token.kind {
                Kind::Symbol(symbol) => !matches!(*symbol, ")" | "]" | "}" | ";"),
                Kind::Word(word) => matches!(&**word, "and" | "or" | "in" | "else"),
                _ => false,
            };
        }
        true
    }

    /// A statement that ends in a brace needs nothing after it.
    pub fn end_statement(&mut self) -> Checked<()> {
        let after_brace = self.tokens[self.at - 1].kind == Kind::Symbol("}");
        if !after_brace && !self.at_statement_end() {
            return Err(self.unexpected("the end of the line"));
        }
        self.skip_separators();
        Ok(())
    }

    /// Items with commas between them, up to and including `close`.
    pub fn separated<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Checked<T>,
    ) -> Checked<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && !self.is(close) {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    pub fn descend(&mut self) -> Checked<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let error =
                Diagnostic::at(self.token().span, format!("this is nested over {MAX_DEPTH} deep"));
            return Err(error.hint("split it with `let`, or use a list"));
        }
        Ok(())
    }

    /// Parses one level deeper, and comes back to this one.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let outer = self.depth;
        self.descend()?;
        let parsed = parse(self);
        self.depth = outer;
        parsed
    }

    pub fn unexpected(&self, expected: &str) -> Box<Diagnostic> {
        let span = self.token().span;
        let found = match self.token().kind {
            Kind::Newline => "the end of the line".into(),
            Kind::End => "the end".into(),
            _ => format!("`{}`", self.sources.text(span).chars().take(40).collect::<String>()),
        };
        let error = Diagnostic::at(span, format!("expected {expected}, found {found}"));
        match (expected, self.spelling(0)) {
            ("`{`" | "the end", "=") => error.hint("`==` compares"),
            ("`{`", _) => error.hint("a block is written in braces: `{ ... }`"),
            ("the end", ",") => error.hint("a list is written in brackets: `[1, 2]`"),
            (_, word) if Notation::parse(word).is_ok() || word.eq_ignore_ascii_case("d") => {
                error.hint(FORMS)
            }
            (_, "//") => error.hint("`#` starts a comment"),
            (_, "elif") => error.hint("write `else if`"),
            (_, ".." | "..=") => error.hint(
                "a range stands after `for ... in`, in a slice, or in a table's `heap(0..5)`",
            ),
            _ => error,
        }
    }
}
