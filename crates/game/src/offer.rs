use crate::Ratio;
use crate::amount::Amount;
use crate::ending::{Ending, Turn};
use crate::record::{Entries, Entry, Header, Kind, MoveRange, Records, Target};

/// What can happen at one position: decisions, or chances, or the end of the game.
///
/// A position that offers nothing is lost for the player to move, or won in misère play. The `add_`
/// methods panic if a position's length is not the game's width.
#[derive(Debug)]
pub struct Offer {
    width: usize,
    records: Records,
    /// Where the record that was last added by hand starts.
    last: usize,
}

impl Offer {
    /// An empty offer, for positions of `width` integers.
    pub fn new(width: usize) -> Self {
        Self { width, records: Records::default(), last: 0 }
    }

    /// Empties it, and keeps its memory.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.records.len = 0;
        if self.records.has_ratios {
            self.records.drop_ratios();
        }
    }

    /// The player may go to `position`, and the turn passes.
    pub fn add_move(&mut self, position: &[i64]) {
        self.add(Kind::Move, None, &[position]);
    }

    /// The player may go to a sum of independent games, and the turn passes.
    pub fn add_sum(&mut self, parts: &[&[i64]]) {
        self.add(Kind::Move, None, parts);
    }

    /// The moves to `first + k * step`, for `k` in `0..count`. Solvers take far less than `count`
    /// steps over it where neighbouring positions have overlapping ranges.
    pub fn add_range(&mut self, first: &[i64], step: &[i64], count: u64) {
        self.add_sum_range(&[(first, step)], count);
    }

    /// A range of moves to sums. Each part is a first position and a step.
    pub fn add_sum_range(&mut self, parts: &[(&[i64], &[i64])], count: u64) {
        if count > 0 {
            self.last = self.records.len;
            self.push(&[
                Header::new(Kind::Range, None, 0, parts.len()).word(),
                count.cast_signed(),
            ]);
            for (first, step) in parts {
                self.push_position(first);
                self.push_position(step);
            }
        }
    }

    /// The player may go to `position`, and keeps the turn.
    pub fn add_choice(&mut self, position: &[i64]) {
        self.add(Kind::Choose, None, &[position]);
    }

    /// The player may end the game.
    pub fn add_final_choice(&mut self, ending: Ending) {
        self.add(Kind::Choose, Some(ending), &[]);
    }

    /// Play goes to `position` with this probability. A position's chances must add up to 1.
    pub fn add_chance(&mut self, probability: Ratio, turn: Turn, position: &[i64]) {
        self.add(
            if turn == Turn::Stays { Kind::Chance } else { Kind::ChancePass },
            None,
            &[position],
        );
        self.add_probability(probability);
    }

    /// The game ends with this probability.
    pub fn add_final_chance(&mut self, probability: Ratio, ending: Ending) {
        self.add(Kind::Chance, Some(ending), &[]);
        self.add_probability(probability);
    }

    /// The player to move scores `amount` here, whatever happens next.
    pub fn add_score(&mut self, amount: Ratio) {
        self.records.add_score(amount.into());
    }

    /// Sets what the player to move scores by the decision or chance that was added last.
    ///
    /// # Panics
    ///
    /// If none has been added.
    pub fn score_branch(&mut self, amount: Ratio) {
        let last = self.last;
        assert!(last < self.records.len, "there is no branch to score");
        let scores = &mut self.ratios().scores;
        scores.pop_if(|(record, _)| *record == last);
        scores.push((last, amount.into()));
    }

    /// The whole game is over. This withdraws every branch, and none may follow it.
    pub fn end(&mut self, ending: Ending) {
        let score = self.records.score.take();
        self.clear();
        score.into_iter().for_each(|score| self.records.add_score(score));
        self.add(Kind::End, Some(ending), &[]);
    }

    /// How the game ends here, if it does.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        if let (Entry::End(ending), _) = self.entries().next()? { Some(ending) } else { None }
    }

    /// What the player to move scores here, whatever happens next.
    pub fn score(&self) -> Option<Ratio> {
        self.records.score.as_ref().map(Amount::ratio)
    }

    /// The decisions or chances, in the order in which they were added.
    #[inline]
    pub fn branches(&self) -> impl Iterator<Item = Branch<'_>> {
        let Records { len, probabilities, scores, .. } = &self.records;
        Branches { entries: self.entries(), len: *len, probabilities: probabilities.iter(), scores }
    }

    #[inline(always)]
    pub fn entries(&self) -> Entries<'_> {
        Entries::new(self.words(), self.width)
    }

    #[inline]
    pub fn words(&self) -> &[i64] {
        &self.records.words[..self.records.len]
    }

    #[inline]
    pub fn records(&mut self) -> &mut Records {
        &mut self.records
    }

    #[inline]
    pub fn read(&self) -> &Records {
        &self.records
    }

    fn add_probability(&mut self, probability: Ratio) {
        self.ratios().probabilities.push(probability.into());
        self.records.is_unchecked = true;
    }

    /// The records, for adding a probability or a score.
    fn ratios(&mut self) -> &mut Records {
        self.records.has_ratios = true;
        &mut self.records
    }

    fn add(&mut self, kind: Kind, ending: Option<Ending>, parts: &[&[i64]]) {
        self.last = self.records.len;
        self.push(&[Header::new(kind, ending, 0, parts.len()).word()]);
        parts.iter().for_each(|part| self.push_position(part));
    }

    fn push_position(&mut self, position: &[i64]) {
        assert_eq!(position.len(), self.width, "a position must have the game's width");
        self.push(position);
    }

    fn push(&mut self, words: &[i64]) {
        let records = &mut self.records;
        records.words.truncate(records.len);
        records.words.extend_from_slice(words);
        records.len = records.words.len();
    }
}

/// A type of its own, since the standard adapters are not inlined around so much.
struct Branches<'a> {
    entries: Entries<'a>,
    len: usize,
    probabilities: std::slice::Iter<'a, Amount>,
    scores: &'a [(usize, Amount)],
}

impl<'a> Iterator for Branches<'a> {
    type Item = Branch<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Branch<'a>> {
        let offset = self.len - self.entries.rest().len();
        let (entry, header) = self.entries.next()?;
        let probability = match entry {
            Entry::End(_) => return None,
            Entry::Chance(..) => self.probabilities.next(),
            _ => None,
        };
        let score = match self.scores {
            [(record, score), later @ ..] if *record == offset => {
                self.scores = later;
                Some(score)
            }
            _ => None,
        };
        Some(Branch { entry, header, probability, score })
    }
}

/// One decision or chance of an offer, or a range of moves.
#[derive(Clone, Copy, Debug)]
pub struct Branch<'a> {
    entry: Entry<'a>,
    header: Header,
    probability: Option<&'a Amount>,
    score: Option<&'a Amount>,
}

impl<'a> Branch<'a> {
    /// Who is to move afterwards.
    #[inline]
    pub fn turn(&self) -> Turn {
        match self.entry {
            Entry::Choose(_) => Turn::Stays,
            Entry::Chance(_, turn) => turn,
            _ => Turn::Passes,
        }
    }

    /// Its probability; `None` for a decision.
    pub fn probability(&self) -> Option<Ratio> {
        self.probability.map(Amount::ratio)
    }

    /// What the player to move scores by it.
    pub fn score(&self) -> Option<Ratio> {
        self.score.map(Amount::ratio)
    }

    /// How it ends the game, for whoever would move afterwards. If so, it leads to no position.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        match self.entry {
            Entry::Choose(Target::End(ending)) | Entry::Chance(Target::End(ending), _) => {
                Some(ending)
            }
            _ => None,
        }
    }

    /// The line of the rules that offered it, if they have lines.
    pub fn line(&self) -> Option<u32> {
        self.header.line()
    }

    /// How many different targets it has: more than one only for a range.
    #[inline]
    pub fn count(&self) -> u64 {
        match self.entry {
            Entry::Range(range) if range.has_step() => range.count,
            _ => 1,
        }
    }

    /// Sets `parts` to the positions of the target at `index`, end to end.
    #[inline]
    pub fn target(&self, index: u64, parts: &mut Vec<i64>) {
        parts.clear();
        let Entry::Range(range) = self.entry else {
            return parts.extend_from_slice(self.only_target().unwrap_or_default());
        };
        for (first, step) in (0..range.parts).map(|part| range.part(part)) {
            let at =
                |(first, step): (&i64, &i64)| first.wrapping_add(step.wrapping_mul(index as i64));
            parts.extend(first.iter().zip(step).map(at));
        }
    }

    /// The parts of its target, unless it is a range.
    #[inline]
    pub fn only_target(&self) -> Option<&'a [i64]> {
        match self.entry {
            Entry::Move(parts)
            | Entry::Sum(parts)
            | Entry::Choose(Target::Position(parts))
            | Entry::Chance(Target::Position(parts), _) => Some(parts),
            Entry::Range(_) => None,
            _ => Some(&[]),
        }
    }

    pub fn range(&self) -> Option<MoveRange<'a>> {
        if let Entry::Range(range) = self.entry { Some(range) } else { None }
    }

    /// Its probability and its score.
    #[inline]
    pub fn amounts(&self) -> (Option<&'a Amount>, Option<&'a Amount>) {
        (self.probability, self.score)
    }
}
