use dashu_int::{IBig, UBig};
use gunbai_game::Ratio;
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

use super::notation::{FORMS, Notation};
use crate::source::{Checked, Diagnostic, Span};

/// Longest first, so that the first match is the right one.
const SYMBOLS: [&str; 43] = [
    "..=", "//=", "**=", "<<=", ">>=", "..", "//", "**", "<<", ">>", "<=", ">=", "==", "!=", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "(", ")", "[", "]", "{", "}", ",", ":", ";", "+",
    "-", "*", "/", "%", "&", "|", "^", "~", "<", ">", "=",
];
/// What other languages write, and what this one does.
const FOREIGN: [(&str, &str); 7] = [
    ("?", "write `if c { a } else { b }`"),
    ("...", "write `a..b`, or `a..=b` to include b"),
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("++", "write `+= 1`"),
    ("/*", "`#` starts a comment"),
    ("->", "leave it out: a helper's type is inferred"),
];
/// Characters of a Japanese keyboard or a word processor that normalising does not map.
const LOOKALIKES: [(char, &str); 16] = [
    ('、', ","),
    ('。', "."),
    ('「', "["),
    ('」', "]"),
    ('・', "/"),
    ('ー', "-"),
    ('−', "-"),
    ('–', "-"),
    ('×', "*"),
    ('÷', "/"),
    ('≦', "<="),
    ('≧', ">="),
    ('≤', "<="),
    ('≥', ">="),
    ('“', "\""),
    ('”', "\""),
];
const QUOTES: [char; 2] = ['"', '\''];
const LONGEST_NUMBER: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Word(String),
    /// Up to 2^63, which only a minus sign makes an int.
    Int(u64),
    /// In hexadecimal or binary, with bit 63 set.
    Bits(i64),
    Decimal(Ratio),
    Text(Vec<i64>),
    Dice(Notation),
    Symbol(&'static str),
    Newline,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    pub line: u32,
}

struct Lexer<'a> {
    rest: &'a str,
    end: u32,
    line: u32,
    tokens: Vec<Token>,
    open: Vec<(&'static str, Span)>,
    /// How many of the open brackets are not braces.
    round: usize,
}

/// The tokens of `text`, which stands at `span`. The last is [`Kind::End`].
pub fn tokens(text: &str, span: Span) -> Checked<Vec<Token>> {
    let mut lexer =
        Lexer { rest: text, end: span.end, line: 1, tokens: vec![], open: vec![], round: 0 };
    while let Some(first) = lexer.rest.chars().next() {
        lexer.token(first)?;
    }
    if let Some((bracket, span)) = lexer.open.pop() {
        return Err(Diagnostic::at(span, format!("this `{bracket}` is never closed")));
    }
    let end = span.start + text.trim_end().len() as u32;
    lexer.tokens.push(Token { kind: Kind::End, span: Span { start: end, end }, line: lexer.line });
    Ok(lexer.tokens)
}

/// The characters of `text` that stand in no quotation marks, with their offsets. A mark that is never
/// closed takes the rest.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut open = None;
    text.char_indices().filter(move |&(_, character)| {
        let was_open = open.is_some();
        open = match open {
            Some(quote) => Some(quote).filter(|&quote| quote != character),
            None => Some(character).filter(|character| QUOTES.contains(character)),
        };
        !was_open && open.is_none()
    })
}

/// The value of digits with a decimal point, such as `0.35`.
pub fn decimal(text: &str) -> Option<Ratio> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = [whole, fraction].concat();
    let is_number =
        digits.len() <= LONGEST_NUMBER && digits.bytes().all(|digit| digit.is_ascii_digit());
    let numerator: IBig = digits.parse().ok().filter(|_| is_number)?;
    Some(Ratio::from_parts(numerator, UBig::from(10u8).pow(fraction.len())))
}

/// Of the start of `text` whose characters all pass `keep`.
fn length(text: &str, keep: fn(char) -> bool) -> usize {
    text.find(|c| !keep(c)).unwrap_or(text.len())
}

impl Lexer<'_> {
    fn token(&mut self, first: char) -> Checked<()> {
        match first {
            _ if let Some(end) = self.dice_length(first) => {
                let word: String = self.rest[..end].nfkc().collect();
                let error = |message| Diagnostic::at(self.span(end), message).hint(FORMS);
                self.push(Some(Kind::Dice(Notation::parse(&word).map_err(error)?)), end);
            }
            '\n' => {
                self.push((self.round == 0).then_some(Kind::Newline), 1);
                self.line += 1;
            }
            '#' => self.push(None, length(self.rest, |c| c != '\n')),
            _ if QUOTES.contains(&first) => return self.quoted(first),
            '0'..='9' | '０'..='９' => {
                let mut end = length(self.rest, is_xid_continue);
                if let Some(fraction) =
                    self.rest[end..].strip_prefix('.').filter(|f| f.starts_with(char::is_numeric))
                {
                    end += 1 + length(fraction, is_xid_continue);
                }
                self.push(Some(self.number(end)?), end);
            }
            _ if first.is_whitespace() => self.push(None, first.len_utf8()),
            // The long-vowel mark continues a word, but at its start it is a mistyped minus.
            _ if (is_xid_start(first) && first != 'ー') || first == '_' => {
                let end = length(self.rest, is_xid_continue);
                self.push(Some(Kind::Word(self.rest[..end].nfkc().collect())), end);
            }
            _ => return self.symbol(first),
        }
        Ok(())
    }

    /// Of the dice that start here. A word such as `d20` may be a name, so it is dice here only with a `!`.
    fn dice_length(&self, first: char) -> Option<usize> {
        let is_number = matches!(first, '0'..='9' | '０'..='９');
        (is_number || matches!(first, 'd' | 'D' | 'ｄ' | 'Ｄ')).then_some(())?;
        // After dice, the long-vowel mark is a mistyped minus.
        let mut end = length(self.rest, |c| is_xid_continue(c) && c != 'ー');
        let word: String = self.rest[..end].nfkc().collect();
        let mut take = |mark: [char; 2]| {
            let after = self.rest[end..].strip_prefix(mark)?;
            // `!=` is read first, but `!==` is no operator.
            (!after.starts_with('=') || after.starts_with("==")).then_some(())?;
            end = self.rest.len() - after.len() + length(after, is_xid_continue);
            Some(())
        };
        if is_number && word.ends_with(['d', 'D']) {
            take(['%', '％']);
        }
        let explodes = std::iter::from_fn(|| take(['!', '！'])).count() > 0;
        let is_meant = if is_number {
            Notation::is_meant(&word)
        } else {
            explodes && Notation::parse(&word).is_ok()
        };
        is_meant.then_some(end)
    }

    fn number(&self, length: usize) -> Checked<Kind> {
        let text: String = self.rest[..length].nfkc().filter(|&c| c != '_').collect();
        let (radix, digits) = match text.split_at_checked(2) {
            Some(("0x", digits)) => (16, digits),
            Some(("0b", digits)) => (2, digits),
            _ => (10, &*text),
        };
        let error = |message: &str| Diagnostic::at(self.span(length), message);
        if !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)) {
            let value = u64::from_str_radix(digits, radix).ok();
            return value
                .and_then(|value| match radix {
                    10 => (value <= 1 << 63).then_some(Kind::Int(value)),
                    _ if value >= 1 << 63 => Some(Kind::Bits(value.cast_signed())),
                    _ => Some(Kind::Int(value)),
                })
                .ok_or_else(|| error("this number does not fit in 64 bits"));
        }
        decimal(&text).map(Kind::Decimal).ok_or_else(|| {
            error("this is not a number")
                .hint("a product needs `*`, and a power of ten is written `10 ** 9`")
        })
    }

    fn quoted(&mut self, quote: char) -> Checked<()> {
        let inside = &self.rest[1..];
        let Some(end) = inside.find([quote, '\n']).filter(|&end| inside[end..].starts_with(quote))
        else {
            return Err(Diagnostic::at(self.span(1), "this quotation mark is never closed"));
        };
        let codes: Vec<i64> = inside[..end].chars().map(|c| c as i64).collect();
        let kind = match (quote, &codes[..]) {
            ('"', _) => Kind::Text(codes),
            (_, &[code]) => Kind::Int(code as u64),
            _ => {
                let error = Diagnostic::at(self.span(end + 2), "single quotes hold one character");
                return Err(error.hint("a text takes double quotes"));
            }
        };
        self.push(Some(kind), end + 2);
        Ok(())
    }

    fn symbol(&mut self, first: char) -> Checked<()> {
        if let Some((foreign, hint)) =
            FOREIGN.iter().find(|(foreign, _)| self.rest.starts_with(foreign))
        {
            return Err(Diagnostic::at(
                self.span(foreign.len()),
                format!("there is no `{foreign}`"),
            )
            .hint(*hint));
        }
        // Elsewhere than in `die(sides)!`, a `!` is a slip for `not`.
        let is_after_call = self.tokens.last().is_some_and(|last| last.kind == Kind::Symbol(")"));
        let mut symbols = SYMBOLS.iter().chain(is_after_call.then_some(&"!"));
        let Some(&symbol) = symbols.find(|&symbol| self.rest.starts_with(symbol)) else {
            return Err(self.stray(first));
        };
        let span = self.span(symbol.len());
        if let "(" | "[" | "{" = symbol {
            self.open.push((symbol, span));
            self.round += usize::from(symbol != "{");
        } else if let ")" | "]" | "}" = symbol {
            match (self.open.pop(), symbol) {
                (Some(("(", _)), ")") | (Some(("[", _)), "]") => self.round -= 1,
                (Some(("{", _)), "}") => {}
                (Some((bracket, opened)), _) if bracket != "{" => {
                    return Err(Diagnostic::at(
                        opened,
                        format!("this `{bracket}` is never closed"),
                    ));
                }
                _ => return Err(Diagnostic::at(span, format!("this `{symbol}` closes nothing"))),
            }
        }
        self.push(Some(Kind::Symbol(symbol)), symbol.len());
        Ok(())
    }

    fn stray(&self, stray: char) -> Box<Diagnostic> {
        let error = Diagnostic::at(
            self.span(stray.len_utf8()),
            format!("unexpected character `{}`", stray.escape_debug()),
        );
        let lookalike =
            LOOKALIKES.iter().find(|&&(c, _)| c == stray).map(|(_, ascii)| ascii.to_string());
        let ascii = lookalike.unwrap_or_else(|| stray.nfkc().collect());
        match stray {
            '!' => error.hint("write `not`; a die that explodes is written `1d6!`"),
            '.' => error.hint("there are no methods: write `len(xs)`, `a..b` or `0.5`"),
            _ if !stray.is_ascii() && ascii.is_ascii() => error.hint(format!(
                "this is a full-width or typographic character; type `{ascii}` in half-width"
            )),
            _ => error,
        }
    }

    fn span(&self, length: usize) -> Span {
        let start = self.end - self.rest.len() as u32;
        Span { start, end: start + length as u32 }
    }

    fn push(&mut self, kind: Option<Kind>, length: usize) {
        if let Some(kind) = kind {
            // A statement goes on before `else`.
            while matches!(&kind, Kind::Word(word) if word == "else")
                && self.tokens.pop_if(|token| token.kind == Kind::Newline).is_some()
            {}
            self.tokens.push(Token { kind, span: self.span(length), line: self.line });
        }
        self.rest = &self.rest[length..];
    }
}
