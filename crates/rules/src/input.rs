//! A judge's input: words with white space between them.

use std::num::IntErrorKind;
use std::ops::Range;

use gunbai_game::{Error, Ratio};

use crate::ir::Leaf;
use crate::runtime::Heap;
use crate::source::RulesError;
use crate::syntax::decimal;

/// The text that a file's `input` lines read.
#[derive(Clone)]
pub struct Input {
    name: String,
    text: String,
    /// The word read last.
    word: Range<usize>,
    /// The values that are yet to be read, if they come by name. Each becomes the text in its turn.
    named: Option<Vec<(String, Given)>>,
    /// Where each dial of a sweep stands.
    dials: Vec<i64>,
}

/// The value of an input, as another program gives it.
#[derive(Clone, Debug)]
pub enum Given {
    /// As it would stand in a judge's text.
    Word(String),
    /// Without its length.
    List(Vec<Given>),
}

/// What one input is made of.
pub(crate) struct Shape<'a> {
    pub name: &'a str,
    /// A size of `None` is read first.
    pub sizes: Vec<Option<u64>>,
    pub leaf: Leaf,
}

impl Input {
    /// `name` stands in error messages.
    pub fn new(name: &str, text: String) -> Self {
        let start = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        Self { name: name.into(), text, word: start..start, named: None, dials: Vec::new() }
    }

    /// Values by the names of the game's inputs, in place of a text.
    pub fn by_name(name: &str, values: Vec<(String, Given)>) -> Self {
        Self { named: Some(values), ..Self::new(name, String::new()) }
    }

    /// The same, with the rules' [dials](crate::Source::dials) at these values.
    #[must_use]
    pub fn with_dials(self, dials: Vec<i64>) -> Self {
        Self { dials, ..self }
    }

    /// Reads the count that stands before several test cases.
    pub fn case_count(&mut self) -> Result<u64, Error> {
        self.count(&|| "the number of test cases".into())
    }

    /// Fails if any word is left over.
    pub fn finish(&mut self) -> Result<(), Error> {
        if let Some((name, _)) = self.named.iter().flatten().next() {
            return Err(self.misfit(name, format!("this question reads no input called `{name}`")));
        }
        match self.next_word() {
            None => Ok(()),
            Some(_) => Err(self.error(
                "the input goes on after all that the game reads".into(),
                "compare it with the game's `input` lines; a count of test cases comes first only with --cases",
            )),
        }
    }

    /// Reads values onto the heap. Several are the columns of rows, and share their first size.
    pub(crate) fn values(&mut self, heap: &mut Heap, columns: &[Shape]) -> Result<Vec<i64>, Error> {
        if columns.len() == 1 || self.named.is_some() {
            return columns.iter().map(|column| self.value(heap, column)).collect();
        }
        let list = |Shape { sizes, leaf, .. }: &Shape| {
            heap.new_list(sizes.len() > 1 || *leaf != Leaf::Int)
        };
        let lists: Vec<i64> = columns.iter().map(list).collect();
        for row in 0..columns[0].sizes[0].expect("rows have their count") {
            heap.budget.check()?;
            for (Shape { name, sizes, leaf }, &list) in columns.iter().zip(&lists) {
                let item = self.nested(heap, (name, &mut vec![row]), &sizes[1..], *leaf)?;
                heap.push(list, item);
            }
        }
        Ok(lists)
    }

    fn value(&mut self, heap: &mut Heap, shape: &Shape) -> Result<i64, Error> {
        let (name, sizes, leaf) = (shape.name, &shape.sizes[..], shape.leaf);
        if let Some(named) = self.named.as_mut().filter(|_| !matches!(leaf, Leaf::Dial(_))) {
            let at = named.iter().position(|(given, _)| given == name);
            let mut text = String::new();
            match at.map(|at| named.remove(at).1) {
                Some(given) => write_words(&given, name, sizes, &mut text),
                None => Err(format!("the input has no `{name}`")),
            }
            .map_err(|message| self.misfit(name, message))?;
            (self.text, self.word) = (text, 0..0);
        }
        self.nested(heap, (name, &mut Vec::new()), sizes, leaf)
    }

    fn nested(
        &mut self,
        heap: &mut Heap,
        (name, path): (&str, &mut Vec<u64>),
        sizes: &[Option<u64>],
        leaf: Leaf,
    ) -> Result<i64, Error> {
        let what = || {
            format!("`{name}{}`", path.iter().map(|index| format!("[{index}]")).collect::<String>())
        };
        let count = match (sizes.first(), leaf) {
            (Some(Some(size)), _) => *size,
            (Some(None), _) => self.count(&|| format!("the length of {}", what()))?,
            (None, Leaf::Int) => return self.int(&what),
            (None, Leaf::Dial(dial)) => return Ok(self.dials.get(dial).copied().unwrap_or(0)),
            (None, Leaf::Ratio) => return Ok(heap.new_ratio(self.ratio(&what)?)),
            (None, Leaf::Text) => {
                return Ok(heap.list_of_ints(
                    &self.word(&what)?.chars().map(|c| c as i64).collect::<Vec<_>>(),
                ));
            }
        };
        let list = heap.new_list(sizes.len() > 1 || leaf != Leaf::Int);
        for index in 0..count {
            heap.budget.check()?;
            path.push(index);
            let item = self.nested(heap, (name, path), &sizes[1..], leaf)?;
            path.pop();
            heap.push(list, item);
        }
        Ok(list)
    }

    fn word(&mut self, what: &dyn Fn() -> String) -> Result<&str, Error> {
        match self.next_word() {
            Some(word) => Ok(&self.text[word]),
            None => Err(self.error(
                format!("the input ends before {}", what()),
                "the game's `input` lines say what it reads",
            )),
        }
    }

    fn int(&mut self, what: &dyn Fn() -> String) -> Result<i64, Error> {
        let word = self.word(what)?;
        word.parse().or_else(|_| half_width(word).parse()).map_err(|error: std::num::ParseIntError| {
            match error.kind() {
                IntErrorKind::InvalidDigit => self.error(format!("{} must be an int", what()), "white space separates the words; `: ratio` reads fractions, and `: text` any word"),
                _ => self.error(format!("{} does not fit in 64 bits", what()), "`: text` reads its digits as a list"),
            }
        })
    }

    fn count(&mut self, what: &dyn Fn() -> String) -> Result<u64, Error> {
        let count = self.int(what)?;
        count.try_into().map_err(|_| self.error(format!("{} is negative", what()), "it is a count"))
    }

    fn ratio(&mut self, what: &dyn Fn() -> String) -> Result<Ratio, Error> {
        let word = half_width(self.word(what)?);
        let unsigned = word.strip_prefix(['-', '+']).unwrap_or(&word);
        let (above, below) = unsigned.split_once('/').unwrap_or((unsigned, "1"));
        match decimal(above).zip(decimal(below).filter(|below| !below.is_zero())) {
            Some((above, below)) if word.starts_with('-') => Ok(-above / below),
            Some((above, below)) => Ok(above / below),
            None => {
                Err(self
                    .error(format!("{} must be a ratio", what()), "write it as in 3, 0.35 or 2/5"))
            }
        }
    }

    fn next_word(&mut self) -> Option<Range<usize>> {
        let rest = self.text[self.word.end..].trim_start();
        let start = self.text.len() - rest.len();
        // Most words are all ASCII, which needs no decoding.
        let plain = rest.bytes().take_while(u8::is_ascii_graphic).count();
        let length =
            rest[plain..].find(char::is_whitespace).map_or(rest.len(), |more| plain + more);
        (length > 0).then(|| {
            self.word = start..start + length;
            self.word.clone()
        })
    }

    /// For a value that comes by name. It has no text to point at, so this points at the name.
    fn misfit(&self, name: &str, message: String) -> Error {
        let hint = Some("the game's `input` lines say what it reads".into());
        Error::Rules(RulesError::new(&self.name, name, 0..name.len(), message, hint).into())
    }

    /// Points at the word read last.
    fn error(&self, message: String, hint: &str) -> Error {
        Error::Rules(
            RulesError::new(&self.name, &self.text, self.word.clone(), message, Some(hint.into()))
                .into(),
        )
    }
}

/// Writes `given` as a judge would, if it has the shape that `sizes` ask for.
fn write_words(
    given: &Given,
    name: &str,
    sizes: &[Option<u64>],
    text: &mut String,
) -> Result<(), String> {
    match (given, sizes) {
        (Given::Word(word), []) if word.split_whitespace().count() == 1 => {
            text.extend([word, " "]);
            Ok(())
        }
        (_, []) => Err(format!("`{name}` must be one number or word")),
        (Given::Word(_), _) => Err(format!("`{name}` must be a list")),
        (Given::List(items), [Some(size), ..]) if items.len() as u64 != *size => {
            Err(format!("the length of `{name}` must be {size}, and is {}", items.len()))
        }
        (Given::List(items), [size, inner @ ..]) => {
            if size.is_none() {
                text.extend([&items.len().to_string(), " "]);
            }
            let mut items = items.iter().zip(0usize..);
            items
                .try_for_each(|(item, at)| write_words(item, &format!("{name}[{at}]"), inner, text))
        }
    }
}

fn half_width(word: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
    let narrow = |c: char| match c {
        '！'..='～' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8),
        '−' => '-',
        _ => c,
    };
    word.chars().map(narrow).collect()
}
