use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The rules of a game on heaps, in which a move takes an amount from one heap and leaves the rest
/// as no heap, one or two. It is read from, and shown as, one of:
///
/// - An octal code such as `0.77`, `.137` or `4.3`. Digit k after the point is for taking k. It
///   adds 1 if that may leave nothing, 2 if one heap, and 4 if two. `4.` allows a plain split.
/// - A subtraction set such as `sub:1,3,4` or `sub:1-10,20`.
/// - `grundy`, for Grundy's game: split a heap into two of different sizes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HeapRule {
    /// The amounts that may leave nothing, and one heap: ascending runs from 1 with gaps between.
    pub leaving_none: Vec<RangeInclusive<u64>>,
    pub leaving_one: Vec<RangeInclusive<u64>>,
    /// Ascending.
    pub leaving_two: Vec<u64>,
    /// Whether the two must differ.
    pub is_unequal: bool,
}

/// Text that is no [`HeapRule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HeapRuleError {
    /// It is of none of the three forms.
    #[error("give an octal code such as 0.77 or 4.3, a set such as sub:1,3,4, or `grundy`")]
    Form,
    /// An octal code has an 8 or a 9.
    #[error("an octal code has only the digits 0 to 7")]
    Digit,
    /// An octal code is too long.
    #[error("an octal code has at most {} digits", HeapRule::MOST_DIGITS)]
    Length,
    /// A set has something that is no amount.
    #[error("a subtraction set lists amounts from 1 to 10^12, as in sub:1,3,4 or sub:1-10,20")]
    Amount,
}

impl HeapRule {
    pub const MOST_DIGITS: u64 = 1000;
    pub const MOST_AMOUNT: u64 = 1_000_000_000_000;

    /// The most that one move can take.
    pub fn largest_amount(&self) -> u64 {
        let ends = self.leaving_none.iter().chain(&self.leaving_one).map(RangeInclusive::end);
        ends.chain(&self.leaving_two).copied().max().unwrap_or(0)
    }

    /// Whether a move can leave two heaps.
    pub fn can_split(&self) -> bool {
        !self.leaving_two.is_empty()
    }

    /// Whether taking all of `heap` is a move.
    #[inline]
    pub fn takes_whole(&self, heap: u64) -> bool {
        holds(&self.leaving_none, heap)
    }

    /// Sorts runs, and joins those that touch.
    pub fn joined(mut runs: Vec<RangeInclusive<u64>>) -> Vec<RangeInclusive<u64>> {
        runs.sort_by_key(|run| *run.start());
        runs.dedup_by(|next, run| {
            let touches = *next.start() <= run.end() + 1;
            if touches {
                *run = *run.start()..=*run.end().max(next.end());
            }
            touches
        });
        runs
    }

    fn octal(splits: bool, digits: &str) -> Result<Self, HeapRuleError> {
        if digits.trim_end_matches('0').len() as u64 > Self::MOST_DIGITS {
            return Err(HeapRuleError::Length);
        }
        let with = |bit: u8| digits.bytes().zip(1..).filter(move |(digit, _)| digit & bit != 0);
        let runs = |bit| Self::joined(with(bit).map(|(_, amount)| amount..=amount).collect());
        let leaving_two = splits.then_some(0).into_iter().chain(with(4).map(|(_, amount)| amount));
        Ok(Self {
            leaving_none: runs(1),
            leaving_one: runs(2),
            leaving_two: leaving_two.collect(),
            is_unequal: false,
        })
    }

    fn subtraction(list: &str) -> Option<Self> {
        let amount = |text: &str| {
            text.parse().ok().filter(|amount| (1..=Self::MOST_AMOUNT).contains(amount))
        };
        let run = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            Some(amount(first)?..=amount(last)?).filter(|run| !run.is_empty())
        };
        let items = list.trim_matches(['{', '}', '[', ']', ' ']).split([',', ' ', '、']);
        let runs =
            Self::joined(items.filter(|item| !item.is_empty()).map(run).collect::<Option<_>>()?);
        (!runs.is_empty()).then(|| Self {
            leaving_none: runs.clone(),
            leaving_one: runs,
            ..Self::default()
        })
    }
}

#[inline]
fn holds(runs: &[RangeInclusive<u64>], amount: u64) -> bool {
    runs.get(runs.partition_point(|run| *run.end() < amount))
        .is_some_and(|run| run.contains(&amount))
}

impl FromStr for HeapRule {
    type Err = HeapRuleError;

    fn from_str(text: &str) -> Result<Self, HeapRuleError> {
        let text = text.trim().to_lowercase();
        if text == "grundy" {
            return Ok(Self { leaving_two: vec![0], is_unequal: true, ..Self::default() });
        }
        if let Some(list) = text.strip_prefix("sub:") {
            return Self::subtraction(list).ok_or(HeapRuleError::Amount);
        }
        match text.split_once('.') {
            Some((before @ ("" | "0" | "4"), digits))
                if text != "." && digits.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                if digits.contains(['8', '9']) {
                    Err(HeapRuleError::Digit)
                } else {
                    Self::octal(before == "4", digits)
                }
            }
            _ => Err(HeapRuleError::Form),
        }
    }
}

/// Equal rules are written alike.
impl fmt::Display for HeapRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_unequal {
            return f.write_str("grundy");
        }
        if self.leaving_two.is_empty()
            && self.leaving_none == self.leaving_one
            && !self.leaving_one.is_empty()
        {
            let run = |run: &RangeInclusive<u64>| match (run.start(), run.end()) {
                (first, last) if first == last => first.to_string(),
                (first, last) => {
                    format!("{first}{}{last}", if first + 1 == *last { ',' } else { '-' })
                }
            };
            return write!(
                f,
                "sub:{}",
                self.leaving_one.iter().map(run).collect::<Vec<_>>().join(",")
            );
        }
        let splits = |amount| u8::from(self.leaving_two.contains(&amount));
        write!(f, "{}.", 4 * splits(0))?;
        (1..=self.largest_amount().max(1)).try_for_each(|amount| {
            let leaves_one = u8::from(holds(&self.leaving_one, amount));
            write!(
                f,
                "{}",
                u8::from(self.takes_whole(amount)) + 2 * leaves_one + 4 * splits(amount)
            )
        })
    }
}
