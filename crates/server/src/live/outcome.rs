//! A finished round's ranking as drawn, and its awards as they now stand.

use std::sync::Arc;

use gunbai_draw::awards::{Awards, Fate, Standing};
use gunbai_draw::{AnyTranscript, Placing};
use tokio::sync::OnceCell;

use crate::packed::Packed;

pub struct Outcome {
    file: Arc<TranscriptFile>,
    /// Each seat's row in the ranking.
    rows: Vec<usize>,
    /// Its series sets these before anyone looks.
    awards: Awards,
    /// Each seat's place once the tie-breaks are counted.
    final_places: Vec<usize>,
    /// Where there are no prizes, the place that wins: the best of those present, unless all share it.
    winning_place: Option<usize>,
}

pub struct TranscriptFile {
    transcript: AnyTranscript,
    packed: OnceCell<Packed>,
}

impl Outcome {
    pub fn new(transcript: AnyTranscript) -> Self {
        let mut rows = vec![0; transcript.ranking().len()];
        for (row, placing) in transcript.ranking().iter().enumerate() {
            rows[placing.seat] = row;
        }
        let awards = Awards { order: Vec::new(), fates: Vec::new(), holders: Vec::new() };
        let file = Arc::new(TranscriptFile { transcript, packed: OnceCell::new() });
        Self { file, final_places: vec![0; rows.len()], rows, awards, winning_place: None }
    }

    pub(super) fn set_awards(&mut self, awards: Awards, has_prizes: bool) {
        awards.order.iter().for_each(|row| self.final_places[row.seat] = row.place);
        let mut present = awards.order.iter().filter(|row| awards.fates[row.seat] != Fate::Absent);
        let [best, worst] = [present.next(), present.next_back()].map(|row| Some(row?.place));
        self.winning_place = best.filter(|_| !has_prizes && worst != best);
        self.awards = awards;
    }

    pub fn file(&self) -> Arc<TranscriptFile> {
        self.file.clone()
    }

    pub fn ranking(&self) -> &[Placing] {
        self.file.transcript.ranking()
    }

    pub(super) fn drawn_order(&self) -> Vec<Standing> {
        self.ranking().iter().map(|row| Standing { seat: row.seat, place: row.place }).collect()
    }

    pub fn awards(&self) -> &Awards {
        &self.awards
    }

    pub fn placing(&self, seat: usize) -> Placing {
        self.ranking()[self.rows[seat]]
    }

    pub fn final_place(&self, seat: usize) -> usize {
        self.final_places[seat]
    }

    pub fn is_absent(&self, seat: usize) -> bool {
        self.awards.fates[seat] == Fate::Absent
    }

    pub fn has_won(&self, seat: usize) -> bool {
        match self.awards.fates[seat] {
            Fate::Prize { .. } => true,
            Fate::Reserve(_) => self.winning_place == Some(self.final_places[seat]),
            Fate::Absent => false,
        }
    }

    /// Whether two or more have hands, and all of those share first place.
    pub fn is_stand_off(&self) -> bool {
        let first = self.sharing(1).len();
        first > 1 && self.ranking().get(first).is_none_or(|next| next.hand.is_none())
    }

    /// Those who were drawn in `place`.
    pub fn sharing(&self, place: usize) -> &[Placing] {
        let ranking = self.ranking();
        let start = ranking.partition_point(|row| row.place < place);
        &ranking[start..ranking.partition_point(|row| row.place <= place)]
    }
}

impl TranscriptFile {
    /// Written once, however many ask.
    pub async fn packed(self: Arc<Self>) -> Packed {
        let file = self.clone();
        let write = || crate::aside(move || Packed::new(file.transcript.to_json()));
        self.packed.get_or_init(write).await.clone()
    }
}
