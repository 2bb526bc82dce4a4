//! A judge's input: words with white space between them.

use std::num::IntErrorKind;
use std::ops::Range;

use gunbai_game::{Error, Ratio};

use crate::ir::Leaf;
use crate::runtime::Heap;
use crate::source::RulesError;
use crate::syntax::decimal;

/// The text that a file's `input` lines read.
pub struct Input {
    name: String,
    text: String,
    /// The word read last.
    word: Range<usize>,
}

impl Input {
    /// `name` stands in error messages.
    pub fn new(name: &str, text: String) -> Self {
        let start = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        Self { name: name.into(), text, word: start..start }
    }

    /// Reads the count that stands before several test cases.
    pub fn case_count(&mut self) -> Result<u64, Error> {
        self.count(&|| "the number of test cases".into())
    }

    /// Fails if any word is left over.
    pub fn finish(&mut self) -> Result<(), Error> {
        match self.next_word() {
            None => Ok(()),
            Some(_) => Err(self.error(
                "the input goes on after all that the game reads".into(),
                "compare it with the game's `input` lines; a count of test cases comes first only with --cases",
            )),
        }
    }

    /// Reads a value onto the heap. A size of `None` is read first.
    pub(crate) fn value(
        &mut self,
        heap: &mut Heap,
        name: &str,
        sizes: &[Option<u64>],
        leaf: Leaf,
    ) -> Result<i64, Error> {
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

    /// Points at the word read last.
    fn error(&self, message: String, hint: &str) -> Error {
        Error::Rules(
            RulesError::new(&self.name, &self.text, self.word.clone(), message, Some(hint.into()))
                .into(),
        )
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
