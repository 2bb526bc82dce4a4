//! A round's ceremony in memory: what it has to announce, who has been told, and what is on stage.

use std::collections::HashMap;
use std::time::Duration;

use gunbai_draw::awards::Fate;
use tokio::time::Instant;

use super::outcome::Outcome;
use super::series::RoundView;
use crate::ceremony::{Beat, Call, Ceremony, NAMES_AT_ONCE, Programme};
use crate::refusal::Refusal;
use crate::wire::{BeatKind, Board, CeremonyView, NamedSeat, Phase, PrizeProgress, Reveal};

/// How long names roll before they stop on the winners.
const ROLL: Duration = Duration::from_millis(2600);
/// Where there are no prizes, the places of this many are announced.
const PODIUM: usize = 3;
/// Prizes or teams with no more names than this share one page, though in smaller type.
const GROUPED_AT_ONCE: usize = 100;

pub struct Show {
    pub ceremony: Ceremony,
    /// From when each seat that was named may know it.
    told: HashMap<usize, Instant>,
    roll_ends: Instant,
}

impl Show {
    pub fn new(ceremony: Ceremony) -> Self {
        let mut show =
            Self { ceremony: Ceremony::default(), told: HashMap::new(), roll_ends: Instant::now() };
        show.set(ceremony, false);
        show
    }

    /// Ends any roll of names and, if this step `rolls`, gives the end of its own.
    pub fn set(&mut self, ceremony: Ceremony, rolls: bool) -> Option<Instant> {
        let now = Instant::now();
        self.roll_ends = if rolls { now + ROLL } else { now };
        let time = |seat| if self.told.contains_key(&seat) { now } else { self.roll_ends };
        let named = ceremony.named_seats().filter(|_| !ceremony.has_ended);
        self.told = named.map(|seat| (seat, time(seat))).collect();
        self.ceremony = ceremony;
        rolls.then_some(self.roll_ends)
    }

    pub fn is_rolling(&self) -> bool {
        self.roll_ends > Instant::now()
    }
}

impl RoundView<'_> {
    /// Whether it has a result that guests may not see whole.
    pub fn is_held(self) -> bool {
        let root = self.root();
        self.phase() == Phase::Done
            && root.record.round.reveal == Reveal::Held
            && !root.show.ceremony.has_ended
    }

    /// Whether this seat's holder must still wait for their own result.
    pub fn withholds(self, seat: usize) -> bool {
        let is_told = || self.show.told.get(&seat).is_some_and(|&time| time <= Instant::now());
        self.is_held() && (self.record.round.tie.is_some() || !is_told())
    }

    pub fn programme(self) -> Result<Programme, Refusal> {
        let (outcome, terms) = (self.outcome()?, &self.record.terms);
        let is_thrown = self.seats.iter().any(|seat| seat.opening.is_some());
        let opening: &[Beat] = match terms.format1().map(|terms| terms.mode()) {
            Some(gunbai_draw::Mode::Classic) => &[Beat::Thrown],
            _ if is_thrown => &[Beat::Thrown, Beat::Turned],
            _ => &[Beat::Ready],
        };
        if !self.has_own_prizes() {
            // A list that is only put in order has no winners.
            let has_winners = is_thrown || self.record.round.tie.is_some();
            let holders = if has_winners { podium(outcome) } else { Vec::new() };
            return Ok(Programme { opening, holders });
        }
        let mut holders = vec![Vec::new(); terms.prizes().len()];
        for row in &outcome.awards().order {
            if let Fate::Prize { kind, .. } = outcome.awards().fates[row.seat] {
                holders[kind].push(row.seat);
            }
        }
        Ok(Programme { opening, holders })
    }

    pub(super) fn ceremony_view(self) -> Option<CeremonyView> {
        let (outcome, programme) = (self.outcome().ok()?, self.programme().ok()?);
        let ceremony = &self.show.ceremony;
        let (beat, unnamed) = (ceremony.beat(&programme), ceremony.unnamed(&programme));
        let (prize, named, lost) = match beat {
            &Beat::Prize { prize } => (Some(prize), &[][..], &[][..]),
            Beat::Winners { prize, named } => (Some(*prize), &named[..], &[][..]),
            Beat::Replacement { lost, named } => {
                (lost.iter().map(|&(_, prize)| prize).min(), &named[..], &lost[..])
            }
            _ => Default::default(),
        };
        let show = |&(seat, prize): &Call| NamedSeat {
            seat: self.listed(seat),
            prize,
            absent: outcome.is_absent(seat),
        };
        let absent = lost.iter().map(|&(seat, _)| seat).filter(|&seat| outcome.is_absent(seat));
        let progress = |(holders, unnamed): (&Vec<usize>, &Vec<usize>)| PrizeProgress {
            place: holders
                .first()
                .filter(|_| !self.has_own_prizes())
                .map(|&seat| outcome.final_place(seat)),
            holders: holders.len(),
            unnamed: unnamed.len(),
        };
        let boards = self.boards();
        let board = ceremony.board.filter(|board| boards.contains(board)).unwrap_or(boards[0]);
        let pages = self.pages(board, outcome);
        Some(CeremonyView {
            step: ceremony.step,
            position: ceremony.position(),
            beat: kind_of(beat),
            prize,
            named: named.iter().take(NAMES_AT_ONCE).map(show).collect(),
            named_count: named.len(),
            absent: absent.take(NAMES_AT_ONCE).map(|seat| self.listed(seat)).collect(),
            roll_ms_left: (self.show.roll_ends - Instant::now()).as_millis() as u64,
            following: ceremony.following(&programme).as_ref().map(kind_of),
            upcoming: ceremony.upcoming(&unnamed),
            prizes: programme.holders.iter().zip(&unnamed).map(progress).collect(),
            one_by_one: ceremony.one_by_one,
            plays_itself: ceremony.plays_itself,
            boards,
            board,
            page: ceremony.page.min(pages - 1),
            pages,
            has_ended: ceremony.has_ended,
        })
    }

    fn has_own_prizes(self) -> bool {
        self.record.round.tie.is_none() && !self.record.terms.prizes().is_empty()
    }

    /// The one that matters most comes first.
    fn boards(self) -> Vec<Board> {
        let teams = self.teams.as_ref().map(|_| Board::Teams);
        let winners = self.has_own_prizes().then_some(Board::Winners);
        teams.into_iter().chain(winners).chain([Board::Ranking]).collect()
    }

    fn pages(self, board: Board, outcome: &Outcome) -> usize {
        let names = match board {
            Board::Winners => outcome.awards().holders.len(),
            Board::Ranking | Board::Teams => self.seats.len(),
        };
        let at_once = if board == Board::Ranking { NAMES_AT_ONCE } else { GROUPED_AT_ONCE };
        if names <= at_once { 1 } else { names.div_ceil(NAMES_AT_ONCE) }
    }
}

/// Those present who share each of the best places. A stand-off has none.
fn podium(outcome: &Outcome) -> Vec<Vec<usize>> {
    let (mut places, mut count) = (Vec::new(), 0);
    for sharing in outcome.awards().order.chunk_by(|a, b| a.place == b.place) {
        if count >= PODIUM || outcome.is_stand_off() {
            break;
        }
        let present: Vec<_> =
            sharing.iter().map(|row| row.seat).filter(|&seat| !outcome.is_absent(seat)).collect();
        count += present.len();
        places.extend((!present.is_empty()).then_some(present));
    }
    places
}

fn kind_of(beat: &Beat) -> BeatKind {
    match beat {
        Beat::Ready => BeatKind::Ready,
        Beat::Thrown => BeatKind::Thrown,
        Beat::Turned => BeatKind::Turned,
        Beat::Prize { .. } => BeatKind::Prize,
        Beat::Winners { .. } => BeatKind::Winners,
        Beat::Replacement { .. } => BeatKind::Replacement,
        Beat::Result { .. } => BeatKind::Result,
    }
}
