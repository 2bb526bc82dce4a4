//! A finished round's ranking, as drawn.

use std::sync::Arc;

use gunbai_draw::{AnyTranscript, Placing};

pub struct Ranking {
    /// Shared, so that its file can be written while the series moves on.
    pub transcript: Arc<AnyTranscript>,
    /// Each seat's row.
    rows: Vec<usize>,
}

impl Ranking {
    pub fn new(transcript: AnyTranscript) -> Self {
        let mut rows = vec![0; transcript.ranking().len()];
        for (row, placing) in transcript.ranking().iter().enumerate() {
            rows[placing.seat] = row;
        }
        Self { transcript: Arc::new(transcript), rows }
    }

    pub fn all(&self) -> &[Placing] {
        self.transcript.ranking()
    }

    pub fn row(&self, seat: usize) -> usize {
        self.rows[seat]
    }

    pub fn placing(&self, seat: usize) -> Placing {
        self.all()[self.rows[seat]]
    }

    /// Those who were drawn in `place`.
    pub fn sharing(&self, place: usize) -> &[Placing] {
        let start = self.all().partition_point(|row| row.place < place);
        &self.all()[start..self.all().partition_point(|row| row.place <= place)]
    }

    /// Whether two or more have hands, and all of those share first place.
    pub fn is_stand_off(&self) -> bool {
        let first = self.sharing(1).len();
        first > 1 && self.all().get(first).is_none_or(|next| next.hand.is_none())
    }
}
