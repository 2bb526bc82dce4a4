//! A draw as it is on disk, mirrored in memory so that reads and long polls need no SQL.
//!
//! The `record_` methods follow a commit and decide nothing: the rules are in `hall`.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, RwLock, RwLockReadGuard};
use std::time::Duration;

use gunbai_draw::{Digest, Fault, Opening, Roster, Seat, Terms, Transcript};
use tokio::sync::{Notify, OnceCell};
use tokio::time::{Instant, timeout};

use crate::packed::Packed;
use crate::refusal::Refusal;
use crate::storage::queries::{DrawRecord, SeatRecord};
use crate::wire::{
    Arrival, DrawView, Invitation, Phase, ScreenView, SeatProof, SeatResult, SeatView,
};

/// Under the 30 seconds after which many proxies give up on a silent request.
const LONG_POLL: Duration = Duration::from_secs(25);
/// About as many names as a big screen can show.
const SHOWN_ARRIVALS: usize = 60;

pub struct LiveDraw {
    pub record: DrawRecord,
    state: RwLock<State>,
    /// Phones wake only for a new phase or a removal; the big screen wakes for everything.
    wake_phones: Notify,
    wake_screen: Notify,
}

#[derive(Default)]
struct State {
    seats: Vec<Seat>,
    numbers: HashMap<Digest, usize>,
    removed: HashSet<Digest>,
    opened: usize,
    /// `None` while open.
    lock: Option<Lock>,
}

struct Lock {
    roster: Roster,
    stage: Stage,
}

enum Stage {
    Opening { until: Instant },
    Done(Arc<Outcome>),
    Void,
}

struct Outcome {
    transcript: Transcript,
    /// Each seat's row in the ranking.
    rows: Vec<usize>,
    file: OnceCell<Packed>,
}

impl LiveDraw {
    pub fn new(record: DrawRecord) -> Self {
        let (wake_phones, wake_screen) = Default::default();
        Self { record, state: RwLock::default(), wake_phones, wake_screen }
    }

    /// A locked draw gets a full opening window from now.
    pub fn restore(
        record: DrawRecord,
        seats: Vec<SeatRecord>,
        phase: Phase,
    ) -> Result<Self, Fault> {
        let mut state = State::default();
        for SeatRecord { seat, removed } in seats {
            if removed {
                state.removed.insert(seat.commitment);
            } else {
                state.add(seat);
            }
        }
        if phase != Phase::Open {
            state.lock(&record.terms);
        }
        if matches!(phase, Phase::Done | Phase::Void) {
            state.end(&record.terms)?;
        }
        Ok(Self { state: RwLock::new(state), ..Self::new(record) })
    }

    pub fn record_seat(&self, seat: Seat) {
        self.change(|state| state.add(seat));
    }

    pub fn record_removal(&self, commitment: Digest) {
        self.change(|state| {
            state.seats.retain(|seat| seat.commitment != commitment);
            state.numbers = state.seats.iter().map(|seat| seat.commitment).zip(0..).collect();
            state.removed.insert(commitment);
        });
        self.wake_phones.notify_waiters();
    }

    pub fn record_lock(&self) {
        self.change(|state| state.lock(&self.record.terms));
        self.wake_phones.notify_waiters();
    }

    pub fn record_opening(&self, commitment: Digest, opening: Opening) {
        self.change(|state| {
            state.seats[state.numbers[&commitment]].opening = Some(opening);
            state.opened += 1;
        });
    }

    pub fn record_end(&self) {
        self.change(|state| state.end(&self.record.terms).expect("each opening was checked"));
        self.wake_phones.notify_waiters();
    }

    pub fn phase(&self) -> Phase {
        self.state().phase()
    }

    /// When opening ends, if it is under way.
    pub fn deadline(&self) -> Option<Instant> {
        self.state().deadline()
    }

    pub fn view(&self) -> DrawView {
        let (terms, state) = (&self.record.terms, self.state());
        DrawView {
            id: terms.id(),
            title: terms.title().clone(),
            hands: terms.hands().to_string(),
            mode: terms.mode(),
            opening_seconds: terms.opening_seconds(),
            prizes: terms.prizes().to_vec(),
            terms: terms.hash(),
            phase: state.phase(),
            seat_count: state.seats.len(),
        }
    }

    /// A seat's view, after a long poll for the phase to differ from `after`.
    pub async fn seat(
        &self,
        commitment: Digest,
        after: Option<Phase>,
    ) -> Result<SeatView, Refusal> {
        let unchanged =
            |state: &State| Some(state.phase()) == after && state.numbers.contains_key(&commitment);
        self.wait_while(&self.wake_phones, unchanged).await;
        self.state().seat_view(commitment)
    }

    /// A long poll for the big screen's revision to differ from `after`.
    pub async fn wait_for_revision(&self, after: Option<usize>) {
        self.wait_while(&self.wake_screen, |state| Some(state.revision()) == after).await;
    }

    pub fn screen(&self, invitation: Invitation) -> ScreenView {
        let state = self.state();
        let latest = &state.seats[state.seats.len().saturating_sub(SHOWN_ARRIVALS)..];
        let arrival =
            |seat: &Seat| Arrival { name: seat.name.clone(), commitment: seat.commitment };
        let ms_until = |deadline: Instant| (deadline - Instant::now()).as_millis() as u64;
        ScreenView {
            revision: state.revision(),
            phase: state.phase(),
            seat_count: state.seats.len(),
            opened_count: state.opened,
            arrivals: latest.iter().map(arrival).collect(),
            roster: state.lock.as_ref().map(|lock| lock.roster.hash()),
            opening_ms_left: state.deadline().map(ms_until),
            invitation,
        }
    }

    /// The transcript, written once however many ask.
    pub async fn transcript(&self) -> Result<Packed, Refusal> {
        let outcome = match self.state().lock.as_ref().map(|lock| &lock.stage) {
            Some(Stage::Done(outcome)) => outcome.clone(),
            Some(Stage::Void) => return Err(Refusal::Void),
            _ => return Err(Refusal::NotDone),
        };
        let write = async || {
            let outcome = outcome.clone();
            let packing = move || Packed::new(outcome.transcript.to_json());
            tokio::task::spawn_blocking(packing).await.expect("writing JSON does not panic")
        };
        Ok(outcome.file.get_or_init(write).await.clone())
    }

    async fn wait_while(&self, wake: &Notify, unchanged: impl Fn(&State) -> bool) {
        let wait = async {
            loop {
                // Subscribe before looking, or a change between the two would be missed.
                let woken = wake.notified();
                if !unchanged(&self.state()) {
                    return;
                }
                woken.await;
            }
        };
        // Running out of time is an answer too: nothing has changed.
        let _ = timeout(LONG_POLL, wait).await;
    }

    fn state(&self) -> RwLockReadGuard<'_, State> {
        self.state.read().expect("no change panics")
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.write().expect("no change panics"));
        self.wake_screen.notify_waiters();
    }
}

impl State {
    fn add(&mut self, seat: Seat) {
        self.numbers.insert(seat.commitment, self.seats.len());
        self.opened += usize::from(seat.opening.is_some());
        self.seats.push(seat);
    }

    fn lock(&mut self, terms: &Terms) {
        self.lock = Roster::new(terms, &self.seats).map(|roster| {
            let until = Instant::now() + Duration::from_secs(terms.opening_seconds());
            Lock { roster, stage: Stage::Opening { until } }
        });
    }

    fn end(&mut self, terms: &Terms) -> Result<(), Fault> {
        let Some(lock) = &mut self.lock else { return Ok(()) };
        lock.stage = match self.opened {
            0 => Stage::Void,
            _ => {
                let transcript = Transcript::new(terms.clone(), self.seats.clone())?;
                Stage::Done(Arc::new(Outcome::new(transcript)))
            }
        };
        Ok(())
    }

    fn phase(&self) -> Phase {
        match self.lock.as_ref().map(|lock| &lock.stage) {
            None => Phase::Open,
            Some(Stage::Opening { .. }) => Phase::Locked,
            Some(Stage::Done(_)) => Phase::Done,
            Some(Stage::Void) => Phase::Void,
        }
    }

    fn deadline(&self) -> Option<Instant> {
        match self.lock.as_ref()?.stage {
            Stage::Opening { until } => Some(until),
            _ => None,
        }
    }

    /// Derived from what is stored, so that it means the same after a restart.
    fn revision(&self) -> usize {
        self.seats.len() + 2 * self.removed.len() + self.opened + self.phase() as usize
    }

    fn seat_view(&self, commitment: Digest) -> Result<SeatView, Refusal> {
        if self.removed.contains(&commitment) {
            return Err(Refusal::SeatRemoved);
        }
        let &seat = self.numbers.get(&commitment).ok_or(Refusal::NoSuchSeat)?;
        let Some(Lock { roster, stage }) = &self.lock else { return Ok(SeatView::Open) };
        let proof = SeatProof {
            seat,
            seat_count: self.seats.len(),
            roster: roster.hash(),
            proof: roster.proof(seat).expect("the roster holds every seat"),
        };
        Ok(match stage {
            Stage::Opening { .. } => SeatView::Locked(proof),
            Stage::Void => SeatView::Void(proof),
            Stage::Done(outcome) => {
                let result = outcome.result(seat, self.seats.len() - self.opened);
                SeatView::Done { proof, result }
            }
        })
    }
}

impl Outcome {
    fn new(transcript: Transcript) -> Self {
        let mut rows = vec![0; transcript.seats().len()];
        for (row, placing) in transcript.ranking().iter().enumerate() {
            rows[placing.seat] = row;
        }
        Self { transcript, rows, file: OnceCell::new() }
    }

    fn result(&self, seat: usize, unopened_count: usize) -> SeatResult {
        let (ranking, row) = (self.transcript.ranking(), self.rows[seat]);
        let placing = ranking[row];
        SeatResult {
            place: placing.place,
            shared_with: ranking.partition_point(|row| row.place <= placing.place) - placing.place,
            hand: placing.hand.map(|hand| hand.to_string()),
            score: placing.score.map(|score| score.to_string()),
            prize: self.transcript.terms().prize_at(row).cloned(),
            opened: self.transcript.seats()[seat].opening.is_some(),
            unopened_count,
        }
    }
}
