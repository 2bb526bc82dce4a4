//! A round's ceremony: what it has to announce, who may know their result, and what is on stage.

use crate::awards::{Awards, Fate};
use crate::ceremony::{Agenda, Beat, Call, NAMES_AT_ONCE};
use crate::refusal::Result;
use crate::series::RoundView;
use crate::time::Now;
use crate::wire::{Board, CeremonyView, NamedSeat, PrizeProgress};

/// Where there are no prizes, the places of this many are announced.
const PODIUM: usize = 3;
/// Prizes or teams with no more names than this share one page, though in smaller type.
const GROUPED_AT_ONCE: usize = 100;

impl<'a> RoundView<'a> {
    /// Whether this seat's holder must wait for their result. A phone never shows a prize, or the
    /// loss of one, before the screen does. Only someone who was marked absent is told at once.
    pub(super) fn withholds(self, seat: usize, now: Now) -> bool {
        let is_told = || {
            self.ceremony.has_named(seat) && self.is_absent(seat)
                || self
                    .agenda()
                    .is_ok_and(|agenda| self.ceremony.has_announced(seat, agenda, now.millis))
        };
        self.is_held() && (self.is_tie_break() || !is_told())
    }

    pub(crate) fn agenda(self) -> Result<&'a Agenda> {
        let awards = self.awards()?;
        Ok(self.round.agenda.get_or_init(|| {
            let is_thrown = self.seats.opened > 0;
            let opening: &[Beat] = match is_thrown {
                true if self.terms.protocol.turns_hands() => &[Beat::Thrown, Beat::Turned],
                true => &[Beat::Thrown],
                false => &[Beat::Ready],
            };
            let mut holders = Vec::new();
            if self.has_own_prizes() {
                holders.resize(self.terms.prizes.len(), Vec::new());
                for row in &awards.order {
                    if let Fate::Prize { kind, .. } = awards.fate(row.seat) {
                        holders[kind].push(row.seat);
                    }
                }
            // A list that is only put in order has no winners.
            } else if is_thrown || self.is_tie_break() {
                holders = self.podium(awards);
            }
            self.ceremony.agenda(opening, holders)
        }))
    }

    pub fn ceremony_view(self, now: Now) -> Option<CeremonyView> {
        let (awards, agenda, ceremony) = (self.awards().ok()?, self.agenda().ok()?, &self.ceremony);
        let (beat, controls) = (ceremony.beat(agenda), ceremony.controls);
        let (prize, named) = match beat {
            Beat::Prize { prize } | Beat::Winners { prize, .. } => (Some(*prize), beat.named()),
            Beat::Replacement { lost, named } => {
                (lost.iter().map(|&(_, prize)| prize).min(), &named[..])
            }
            _ => (None, &[][..]),
        };
        let show = |&(seat, prize): &Call| NamedSeat {
            seat: self.listed(seat),
            prize,
            absent: self.is_absent(seat),
        };
        let absent = beat.lost().iter().map(|&(seat, _)| seat).filter(|&seat| self.is_absent(seat));
        let progress = |(holders, unnamed): (&Vec<usize>, &Vec<usize>)| PrizeProgress {
            place: holders
                .first()
                .filter(|_| !self.has_own_prizes())
                .map(|&seat| awards.place(seat)),
            holders: holders.len(),
            unnamed: unnamed.len(),
        };
        let boards = self.boards();
        let board = controls.board.filter(|board| boards.contains(board)).unwrap_or(boards[0]);
        let names = if board == Board::Winners { awards.holder_count() } else { self.seats.len() };
        let at_once = if board == Board::Ranking { NAMES_AT_ONCE } else { GROUPED_AT_ONCE };
        let pages = if names <= at_once { 1 } else { names.div_ceil(NAMES_AT_ONCE) };
        Some(CeremonyView {
            step: controls.step,
            position: ceremony.position(),
            beat: beat.kind(),
            prize,
            named: named.iter().take(NAMES_AT_ONCE).map(show).collect(),
            named_count: named.len(),
            absent: absent.take(NAMES_AT_ONCE).map(|seat| self.listed(seat)).collect(),
            roll_ms_left: ceremony.roll_millis_left(now.millis),
            following: ceremony.following(agenda).as_ref().map(Beat::kind),
            upcoming: ceremony.upcoming(agenda),
            prizes: agenda.holders.iter().zip(&agenda.unnamed).map(progress).collect(),
            one_by_one: controls.one_by_one,
            plays_itself: controls.plays_itself,
            boards,
            board,
            page: controls.page.min(pages - 1),
            pages,
            has_ended: controls.has_ended,
        })
    }

    /// The one that matters most comes first.
    fn boards(self) -> Vec<Board> {
        let teams = self.teams.as_ref().map(|_| Board::Teams);
        let winners = self.has_own_prizes().then_some(Board::Winners);
        teams.into_iter().chain(winners).chain([Board::Ranking]).collect()
    }

    /// Those present who share each of the best places. A stand-off has none.
    fn podium(self, awards: &Awards) -> Vec<Vec<usize>> {
        let is_stand_off = self.ranking().is_ok_and(|ranking| ranking.is_stand_off());
        let (mut places, mut count) = (Vec::new(), 0);
        for sharing in awards.order.chunk_by(|a, b| a.place == b.place) {
            if count >= PODIUM || is_stand_off {
                break;
            }
            let present: Vec<_> =
                sharing.iter().map(|row| row.seat).filter(|&seat| !self.is_absent(seat)).collect();
            count += present.len();
            places.extend((!present.is_empty()).then_some(present));
        }
        places
    }
}
