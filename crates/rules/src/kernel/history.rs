//! The history heuristic: in a search for a win, a move that has often won elsewhere is tried first.

const SLOT_BITS: u32 = 12;
/// After so many moves that did not win, the position is likely lost, and the order of the rest is no matter.
const MOST_PICKED: usize = 8;

#[derive(Clone, Copy)]
struct Record {
    wins: u32,
    tries: u32,
    /// The share of its tries that the move has won, by Laplace's rule of succession.
    promise: f32,
}

/// Stands for all the moves that do the same thing. A clash only makes the order worse.
#[derive(Clone, Copy)]
pub struct Slot(u16);

impl Slot {
    pub fn new(move_hash: u64) -> Self {
        Self((move_hash >> (u64::BITS - SLOT_BITS)) as u16)
    }
}

/// A decision whose result is not known yet.
#[derive(Clone, Copy)]
pub struct Untried {
    pub node: usize,
    /// -1 if the turn passes, and otherwise 1.
    pub sign: i64,
    pub slot: Slot,
    /// Where its arguments stand in `words`.
    start: u32,
    length: u16,
}

#[derive(Default)]
pub struct History {
    records: Vec<Record>,
    /// Of every position that is being evaluated.
    untried: Vec<Untried>,
    words: Vec<i64>,
}

impl History {
    pub fn count(&self) -> usize {
        self.untried.len()
    }

    #[inline]
    pub fn postpone(&mut self, node: usize, args: &[i64], slot: Slot, sign: i64) {
        let (start, length) = (self.words.len() as u32, args.len() as u16);
        self.untried.push(Untried { node, sign, slot, start, length });
        args.iter().for_each(|&arg| self.words.push(arg));
    }

    /// The next to try of those from `start` on, of which `tried` have been. The rules' order holds among
    /// equals. It writes the target's arguments, and gives their count.
    #[inline]
    pub fn pick(&mut self, start: usize, tried: usize, args: &mut [i64]) -> (Untried, usize) {
        self.records.resize(1 << SLOT_BITS, Record { wins: 1, tries: 2, promise: 0.5 });
        let rest = &mut self.untried[start + tried..];
        if tried < MOST_PICKED {
            let promise = |at: usize| self.records[usize::from(rest[at].slot.0)].promise;
            let better = |(best, most), at| {
                if promise(at) > most { (at, promise(at)) } else { (best, most) }
            };
            let (best, _) = (1..rest.len()).fold((0, promise(0)), better);
            rest[..=best].rotate_right(1);
        }
        let (next, words) = (rest[0], &self.words[rest[0].start as usize..]);
        args.iter_mut().zip(&words[..next.length.into()]).for_each(|(arg, &word)| *arg = word);
        (next, next.length.into())
    }

    #[inline]
    pub fn record(&mut self, Slot(slot): Slot, has_won: bool) {
        let Record { wins, tries, promise } = &mut self.records[usize::from(slot)];
        let halvings = *tries >> 30;
        (*wins, *tries) = ((*wins >> halvings) + u32::from(has_won), (*tries >> halvings) + 1);
        *promise = *wins as f32 / *tries as f32;
    }

    /// Drops the decisions from `start` on.
    #[inline]
    pub fn truncate(&mut self, start: usize) {
        let first = self.untried.drain(start..).map(|untried| untried.start).min();
        self.words.truncate(first.map_or(self.words.len(), |first| first as usize));
    }
}
