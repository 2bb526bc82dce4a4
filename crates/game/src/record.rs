//! How an offer is laid out in words. The compiler writes them with [`Header`], and everyone reads
//! them with [`Entries`].
//!
//! A record is a header and then its parts. A part is a position. A range has its count after the
//! header, and each of its parts is a first position and then a step.

use crate::amount::Amount;
use crate::budget::{Budget, Limit};
use crate::ending::{Ending, Turn};
use crate::size::saturating_size;

const ENDING_SHIFT: i64 = 4;
const REPEATED_SHIFT: i64 = 6;
const LINE_SHIFT: i64 = 8;
const PARTS_SHIFT: i64 = 32;
const LINE_BITS: i64 = 0xff_ffff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Move,
    Range,
    Choose,
    Chance,
    /// A chance that hands over the turn.
    ChancePass,
    /// The position itself ends the game. Such a record stands alone.
    End,
}

const REPEATED: [Kind; 4] = [Kind::Move, Kind::Choose, Kind::Chance, Kind::ChancePass];

impl Kind {
    #[inline(always)]
    pub fn is_chance(self) -> bool {
        matches!(self, Self::Chance | Self::ChancePass)
    }
}

/// A record's first word. Its fields do not overlap, so compiled code builds one by adding them up.
#[derive(Clone, Copy, Debug)]
pub struct Header(i64);

impl Header {
    pub const ONE_PART: Self = Self(1 << PARTS_SHIFT);

    pub fn new(kind: Kind, ending: Option<Ending>, line: u32, parts: usize) -> Self {
        let ending = ending.map_or(0, |ending| Self::only_ending(ending).0);
        let line = (i64::from(line) & LINE_BITS) << LINE_SHIFT;
        Self(kind as i64 | ending | line | (parts as i64) << PARTS_SHIFT)
    }

    /// A range of records of this kind. Only solvers that set [`Records::keeps_ranges`] see one that
    /// is not of moves.
    pub fn range_of(kind: Kind, line: u32) -> Self {
        let repeated = REPEATED.iter().position(|&other| other == kind).expect("it has a target");
        Self(Self::new(Kind::Range, None, line, 0).0 | (repeated as i64) << REPEATED_SHIFT)
    }

    /// What a range is of.
    #[inline(always)]
    pub fn repeated(self) -> Kind {
        REPEATED[(self.0 >> REPEATED_SHIFT & 3) as usize]
    }

    /// Whether its record is a chance or a range of them, and so has a probability.
    #[inline(always)]
    pub fn is_chance(self) -> bool {
        self.is(Kind::Chance) || self.is(Kind::ChancePass) || self.repeated().is_chance()
    }

    pub fn only_ending(ending: Ending) -> Self {
        Self((ending as i64) << ENDING_SHIFT)
    }

    pub fn word(self) -> i64 {
        self.0
    }

    /// The line of the rules that made the record, if they have lines.
    #[inline(always)]
    pub fn line(self) -> Option<u32> {
        Some(self.0 as u32 >> LINE_SHIFT).filter(|&line| line > 0)
    }

    #[inline(always)]
    fn is(self, kind: Kind) -> bool {
        self.0 & 0xf == kind as i64
    }

    /// Whether it has this kind, one part and no ending, in one comparison.
    #[inline(always)]
    fn is_plain(self, kind: Kind) -> bool {
        self.0 & !(LINE_BITS << LINE_SHIFT) == kind as i64 | Self::ONE_PART.0
    }

    #[inline(always)]
    pub fn ending(self) -> Option<Ending> {
        [None, Some(Ending::Win), Some(Ending::Lose), Some(Ending::Draw)]
            [(self.0 >> ENDING_SHIFT & 3) as usize]
    }

    #[inline(always)]
    fn parts(self) -> usize {
        (self.0 as u64 >> PARTS_SHIFT) as usize
    }
}

/// What a record says.
#[derive(Clone, Copy, Debug)]
pub enum Entry<'a> {
    /// A move to one position.
    Move(&'a [i64]),
    /// A move to no position or to several, which stand end to end.
    Sum(&'a [i64]),
    Range(MoveRange<'a>),
    Choose(Target<'a>),
    Chance(Target<'a>, Turn),
    End(Ending),
}

#[derive(Clone, Copy, Debug)]
pub enum Target<'a> {
    Position(&'a [i64]),
    End(Ending),
}

/// The moves to `first + k * step` in each part, for `k` in `0..count`.
#[derive(Clone, Copy, Debug)]
pub struct MoveRange<'a> {
    pub count: u64,
    pub parts: usize,
    width: usize,
    words: &'a [i64],
}

impl<'a> MoveRange<'a> {
    /// A part's first position, and its step.
    #[inline(always)]
    pub fn part(&self, index: usize) -> (&'a [i64], &'a [i64]) {
        self.words[2 * index * self.width..][..2 * self.width].split_at(self.width)
    }

    /// Whether its moves differ from one another.
    #[inline]
    pub fn has_step(&self) -> bool {
        (0..self.parts).any(|index| self.part(index).1.iter().any(|&step| step != 0))
    }
}

/// The records of an offer, each with its header, which knows its line.
#[derive(Clone)]
pub struct Entries<'a> {
    rest: &'a [i64],
    width: usize,
}

impl<'a> Entries<'a> {
    /// `words` must start at a record.
    #[inline(always)]
    pub fn new(words: &'a [i64], width: usize) -> Self {
        Self { rest: words, width }
    }

    /// The words of the records that are yet to come.
    #[inline(always)]
    pub fn rest(&self) -> &'a [i64] {
        self.rest
    }

    #[inline(always)]
    fn take_words(&mut self, count: usize) -> &'a [i64] {
        let taken;
        (taken, self.rest) = self.rest.split_at(count);
        taken
    }

    #[inline(always)]
    fn take_target(&mut self, header: Header) -> Target<'a> {
        match header.ending() {
            Some(ending) => Target::End(ending),
            None => Target::Position(self.take_words(self.width)),
        }
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = (Entry<'a>, Header);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let header = Header(*self.rest.split_off_first()?);
        let (parts, width) = (header.parts(), self.width);
        let entry = if header.is_plain(Kind::Move) {
            Entry::Move(self.take_words(width))
        } else if header.is(Kind::Range) {
            let words = self.take_words(1 + 2 * parts * width);
            Entry::Range(MoveRange { count: words[0] as u64, parts, width, words: &words[1..] })
        } else if header.is(Kind::Chance) {
            Entry::Chance(self.take_target(header), Turn::Stays)
        } else if header.is(Kind::ChancePass) {
            Entry::Chance(self.take_target(header), Turn::Passes)
        } else if header.is(Kind::Choose) {
            Entry::Choose(self.take_target(header))
        } else if header.is(Kind::Move) {
            Entry::Sum(self.take_words(parts * width))
        } else {
            Entry::End(header.ending().expect("an end has its ending"))
        };
        Some((entry, header))
    }
}

/// The scores of a range's targets. Each fits an `i64`.
#[derive(Clone, Copy, Debug)]
pub struct ScoreLine {
    pub first: i64,
    pub slope: i64,
}

impl ScoreLine {
    #[inline]
    pub fn at(self, index: u64) -> Amount {
        self.first.wrapping_add(self.slope.wrapping_mul(index as i64)).into()
    }
}

/// An offer's storage.
#[derive(Debug, Default)]
pub struct Records {
    /// Only the first `len` are in use.
    pub words: Vec<i64>,
    pub len: usize,
    /// One for each chance record, in order.
    pub probabilities: Vec<Amount>,
    /// By the offset of their record, in order.
    pub scores: Vec<(usize, Amount)>,
    /// For the ranges whose score varies, by the offset of their record, in order.
    pub score_lines: Vec<(usize, ScoreLine)>,
    /// What the position scores whatever happens next.
    pub score: Option<Amount>,
    /// Whoever adds a probability or a score sets this.
    pub has_ratios: bool,
    /// Whether a chance was added by hand. Compiled rules check their own.
    pub is_unchecked: bool,
    /// Whether there is a range of choices or chances, or one whose score varies. A range's probability
    /// and its score are each target's, and in place of a part it may have an ending.
    pub has_other_ranges: bool,
    /// Whether the reader understands those. If not, they are unfolded.
    pub keeps_ranges: bool,
    /// Whether a range of chances that are all alike is unfolded to one chance.
    pub merges_chances: bool,
}

impl Records {
    #[inline]
    pub fn add_score(&mut self, amount: Amount) {
        self.has_ratios = true;
        self.score = Some(match &self.score {
            Some(earlier) => earlier.add(1, &amount),
            None => amount,
        });
    }

    /// The scores of the record at `offset`, if it is a range in which they vary.
    #[inline]
    pub fn score_line(&self, offset: usize) -> Option<ScoreLine> {
        let found = self.score_lines.binary_search_by_key(&offset, |&(record, _)| record);
        found.ok().map(|at| self.score_lines[at].1)
    }

    /// Gives each target of those other ranges a record of its own.
    #[inline(never)]
    pub fn unfold(&mut self, width: usize, budget: &Budget) -> Result<(), Limit> {
        let words = self.words[..self.len].to_vec();
        let mut probabilities = std::mem::take(&mut self.probabilities).into_iter();
        let mut scores = std::mem::take(&mut self.scores).into_iter().peekable();
        let mut entries = Entries::new(&words, width);
        self.words.clear();
        (self.len, self.has_other_ranges) = (0, false);
        while let (start, Some((entry, header))) =
            (words.len() - entries.rest().len(), entries.next())
        {
            let is_chance = header.is_chance();
            let probability = is_chance.then(|| probabilities.next()).flatten();
            let score = scores.next_if(|&(record, _)| record == start).map(|(_, score)| score);
            let line = self.score_line(start);
            let range = match entry {
                Entry::Range(range) if header.repeated() != Kind::Move || line.is_some() => range,
                _ => {
                    self.probabilities.extend(probability);
                    self.scores.extend(score.map(|score| (self.words.len(), score)));
                    self.words.extend(&words[start..words.len() - entries.rest().len()]);
                    continue;
                }
            };
            let is_one = self.merges_chances && is_chance && line.is_none() && !range.has_step();
            let probability =
                probability.map(|each| if is_one { each.times(range.count) } else { each });
            let count = if is_one { 1 } else { range.count };
            budget
                .make_room(saturating_size(count).saturating_mul(8 * (range.parts * width + 6)))?;
            let single = Header::new(
                header.repeated(),
                header.ending(),
                header.line().unwrap_or(0),
                range.parts,
            );
            for index in 0..count {
                let score = line.map(|line| line.at(index)).or_else(|| score.clone());
                self.probabilities.extend(probability.clone());
                self.scores.extend(score.map(|score| (self.words.len(), score)));
                self.words.push(single.0);
                for (first, step) in (0..range.parts).map(|part| range.part(part)) {
                    let at = |(a, b): (&i64, &i64)| a.wrapping_add(b.wrapping_mul(index as i64));
                    self.words.extend(first.iter().zip(step).map(at));
                }
            }
        }
        self.score_lines.clear();
        self.len = self.words.len();
        // Compiled code takes the length for the room that it has.
        self.words.resize(self.words.capacity(), 0);
        Ok(())
    }

    #[inline]
    pub fn drop_ratios(&mut self) {
        self.probabilities.clear();
        self.scores.clear();
        self.score_lines.clear();
        (self.score, self.has_ratios, self.is_unchecked) = (None, false, false);
        self.has_other_ranges = false;
    }
}
