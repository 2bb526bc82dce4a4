//! The history heuristic: a move that has often won elsewhere is tried first.

const SLOT_BITS: u32 = 12;

#[derive(Clone, Copy, Default)]
struct Record {
    wins: u64,
    tries: u64,
}

/// Stands for all the moves that do the same thing. A clash only makes the order worse.
#[derive(Clone, Copy)]
pub struct Slot(u16);

impl Slot {
    pub fn new(move_hash: u64) -> Self {
        Self((move_hash >> (u64::BITS - SLOT_BITS)) as u16)
    }
}

#[derive(Default)]
pub struct History(Vec<Record>);

impl History {
    /// The share of its tries that the move has won, by Laplace's rule of succession.
    pub fn promise(&self, Slot(slot): Slot) -> f32 {
        let Record { wins, tries } = self.0.get(usize::from(slot)).copied().unwrap_or_default();
        (wins + 1) as f32 / (tries + 2) as f32
    }

    pub fn record(&mut self, Slot(slot): Slot, has_won: bool) {
        self.0.resize(1 << SLOT_BITS, Record::default());
        let record = &mut self.0[usize::from(slot)];
        record.wins += u64::from(has_won);
        record.tries += 1;
    }
}
