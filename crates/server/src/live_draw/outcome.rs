//! A finished draw's ranking, and who gets which prize once the absent are passed over.

use std::collections::BTreeSet;
use std::sync::Arc;

use gunbai_draw::{Digest, Label, Placing, Transcript};
use tokio::sync::OnceCell;

use crate::packed::Packed;
use crate::wire::SeatResult;

pub struct Outcome {
    file: Arc<TranscriptFile>,
    /// Each seat's row in the ranking.
    rows: Vec<usize>,
    absent_rows: BTreeSet<usize>,
    unopened_count: usize,
    /// The shared place that a tie-break settles. Its prizes go there, and not by lot.
    pub replayed_place: Option<usize>,
}

pub struct TranscriptFile {
    transcript: Transcript,
    packed: OnceCell<Packed>,
}

impl Outcome {
    pub fn new(transcript: Transcript) -> Self {
        let mut rows = vec![0; transcript.seats().len()];
        for (row, placing) in transcript.ranking().iter().enumerate() {
            rows[placing.seat] = row;
        }
        let unopened_count = transcript.unopened();
        let file = Arc::new(TranscriptFile { transcript, packed: OnceCell::new() });
        Self { file, rows, absent_rows: BTreeSet::new(), unopened_count, replayed_place: None }
    }

    pub fn file(&self) -> Arc<TranscriptFile> {
        self.file.clone()
    }

    pub fn set_absent(&mut self, seat: usize, is_absent: bool) {
        if is_absent {
            self.absent_rows.insert(self.rows[seat]);
        } else {
            self.absent_rows.remove(&self.rows[seat]);
        }
    }

    pub fn result(&self, seat: usize) -> SeatResult {
        let (transcript, row) = (&self.file.transcript, self.rows[seat]);
        let placing = transcript.ranking()[row];
        let prize = self.prize(row);
        SeatResult {
            place: placing.place,
            shared_with: self.sharing(placing.place).len() - 1,
            hand: placing.hand.map(|hand| hand.to_string()),
            score: placing.score.map(|score| score.to_string()),
            prize: prize.cloned(),
            passed_down: prize.is_some() && prize != transcript.terms().prize_at(row),
            absent: self.absent_rows.contains(&row),
            replayed: self.replayed_place == Some(placing.place),
            won: self.has_won(row),
            opened: transcript.seats()[seat].opening.is_some(),
            unopened_count: self.unopened_count,
        }
    }

    pub fn winners(&self) -> Vec<Digest> {
        let rows = self.file.transcript.ranking().iter().enumerate();
        self.commitments(rows.filter(|&(row, _)| self.has_won(row)).map(|(_, placing)| placing))
    }

    /// Those who share `place`, or else the best shared place; and that place.
    pub fn tied(&self, place: Option<usize>) -> Option<(Vec<Digest>, usize)> {
        let mut places = self.file.transcript.ranking().chunk_by(|a, b| a.place == b.place);
        let is_wanted = |rows: &&[Placing]| place.is_none_or(|place| place == rows[0].place);
        let rows = places.find(|rows| rows.len() > 1 && is_wanted(rows))?;
        Some((self.commitments(rows), rows[0].place))
    }

    fn prize(&self, row: usize) -> Option<&Label> {
        let present_ahead = row - self.absent_rows.range(..row).count();
        self.file.transcript.terms().prize_at(present_ahead).filter(|_| self.can_win(row))
    }

    /// It has a prize. Without prizes, it has the best place of those present, and not all share it.
    fn has_won(&self, row: usize) -> bool {
        let (terms, ranking) = (self.file.transcript.terms(), self.file.transcript.ranking());
        if !terms.prizes().is_empty() {
            return self.prize(row).is_some();
        }
        let mut present = (0..ranking.len()).filter(|row| !self.absent_rows.contains(row));
        let [best, worst] =
            [present.next(), present.next_back()].map(|row| Some(ranking[row?].place));
        self.can_win(row) && best == Some(ranking[row].place) && worst != best
    }

    fn can_win(&self, row: usize) -> bool {
        let place = self.file.transcript.ranking()[row].place;
        !self.absent_rows.contains(&row) && self.replayed_place != Some(place)
    }

    fn sharing(&self, place: usize) -> &[Placing] {
        let ranking = self.file.transcript.ranking();
        &ranking[place - 1..ranking.partition_point(|row| row.place <= place)]
    }

    fn commitments<'a>(&self, rows: impl IntoIterator<Item = &'a Placing>) -> Vec<Digest> {
        rows.into_iter().map(|row| self.file.transcript.seats()[row.seat].commitment).collect()
    }
}

impl TranscriptFile {
    /// Written once, however many ask.
    pub async fn packed(self: Arc<Self>) -> Packed {
        let write = async || {
            let file = self.clone();
            let packing = move || Packed::new(file.transcript.to_json());
            tokio::task::spawn_blocking(packing).await.expect("writing JSON does not panic")
        };
        self.packed.get_or_init(write).await.clone()
    }
}
