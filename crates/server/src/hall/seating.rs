//! Taking and removing seats while a draw is open, and seating the rest of its people at the lock.

use gunbai_draw::{Digest, Label, Opening};
use rusqlite::Connection;

use super::admission::{NEWCOMER, admit};
use super::people::replace_code;
use super::remarks::say;
use super::{Hall, require_open, require_visible};
use crate::clock::Clock;
use crate::live::{LiveDraw, RoundView};
use crate::person::Person;
use crate::refusal::Refusal;
use crate::seat::{Removal, Seat};
use crate::secret::random_bytes;
use crate::storage::remarks::RemarkRecord;
use crate::storage::{Abort, draws, people, progress, seats};
use crate::wire::{Phase, Players, RemarkKind, Seating};

pub(super) const MAX_SEATS: u32 = 200_000;
/// Removed seats are kept, so that none can return. This bounds them.
const MAX_ARRIVALS: u32 = 2_000_000;
/// A long list is seated this many at a time, so that other draws get their turns between.
const SEATED_AT_ONCE: usize = 1_000;

pub struct Entrant {
    pub name: Label,
    pub commitment: Digest,
    /// Format 2 takes it on joining, and format 1 only after the lock.
    pub opening: Option<Opening>,
    pub pass: Option<String>,
    /// The hash of the terms that they were shown, if they say.
    pub terms: Option<Digest>,
}

struct Joined {
    seat: Seat,
    newcomer: Option<Person>,
    hiding: Option<RemarkRecord>,
}

impl Hall {
    pub async fn join(&self, draw: LiveDraw, entrant: Entrant) -> Result<Phase, Refusal> {
        let Entrant { name, commitment, opening, pass, terms: shown } = entrant;
        let terms = &draw.record.terms;
        let opens = opening.is_none_or(|opening| terms.is_opened_by(&name, &opening, commitment));
        let is_outdated = shown.is_some_and(|shown| shown != terms.hash());
        let work = move |sql: &Connection, draw: &LiveDraw, phase| {
            let (key, series) = (draw.record.key, draw.record.round.series);
            match seats::get(sql, key, commitment)? {
                Some(seats::SeatRecord { removal: Some(removal), .. }) => {
                    return Err(removal.refusal().into());
                }
                Some(known) if known.seat.name != name => {
                    return Err(Refusal::CommitmentTaken.into());
                }
                _ if is_outdated => return Err(Refusal::TermsChanged.into()),
                _ if !opens => return Err(Refusal::WrongOpening.into()),
                Some(_) => return Ok(None),
                None => require_open(phase)?,
            }
            // A correction may have got ahead of this request. None can follow the first seat.
            if !seats::any(sql, key)? && draws::terms(sql, key)?.hash() != draw.record.terms.hash()
            {
                return Err(Refusal::TermsChanged.into());
            }
            let (mut person, admission) = admit(sql, draw, pass.as_deref())?;
            match admission.name {
                Some(required) if required != name => return Err(Refusal::WrongName.into()),
                Some(_) => {}
                None => require_visible(&name)?,
            }
            if progress::is_paused(sql, key)? {
                return Err(Refusal::Paused.into());
            }
            let arrival = seats::arrivals(sql, key)?;
            let removed = draw.read(|round| round.removed_count())? as u32;
            if arrival - removed >= MAX_SEATS || arrival >= MAX_ARRIVALS {
                return Err(Refusal::DrawFull.into());
            }

            let is_new = person.number == NEWCOMER;
            if is_new {
                person.number = people::count(sql, series)? + 1;
                people::put(sql, series, &person)?;
            }
            // A name that the host removed must not come straight back to the screen.
            let is_back = person.name.is_none()
                && draw.series.state().people.was_refused(person.number, &name);
            let hiding = if is_back {
                say(sql, series, person.number, None, RemarkKind::Hidden)?
            } else {
                None
            };
            let (tickets, joined_at) = (person.tickets, Clock::default().seconds() as u32);
            let seat =
                Seat { name, commitment, opening, tickets, person: person.number, joined_at };
            seats::insert(sql, key, arrival, &seat)?;
            Ok(Some(Joined { seat, newcomer: is_new.then_some(person), hiding }))
        };
        let publish = |draw: &LiveDraw, Joined { seat, newcomer, hiding }| {
            draw.series.change_quietly(|series| {
                newcomer.into_iter().for_each(|person| series.people.put(person));
                hiding.into_iter().for_each(|remark| series.remark(remark));
                draw.in_round(|round| round.add(seat))(series);
            });
        };
        self.change(draw, work, publish).await
    }

    pub async fn remove(&self, draw: LiveDraw, commitment: Digest) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection, LiveDraw { record, .. }: &LiveDraw, phase| {
            require_open(phase)?;
            let known = seats::get(sql, record.key, commitment)?.ok_or(Refusal::NoSuchSeat)?;
            if known.removal.is_some() {
                return Ok(None);
            }
            seats::remove(sql, record.key, commitment, Removal::ByHost)?;
            // A code whose seat was removed is spent. The host can hand its owner the new one.
            let person = people::get(sql, record.round.series, known.seat.person)?;
            let carded = person.filter(|person| person.code.is_some());
            Ok(Some(
                carded.map(|person| replace_code(sql, record.round.series, person)).transpose()?,
            ))
        };
        let publish = move |draw: &LiveDraw, recoded: Option<Person>| {
            draw.series.change(|series| {
                series.remove_seat(draw.id(), commitment, Removal::ByHost);
                recoded.into_iter().for_each(|person| series.people.put(person));
            });
        };
        self.change(draw, work, publish).await
    }

    /// Takes those who have won since they joined out of an open round for all but winners.
    pub(super) async fn unseat_winners(&self, draw: &LiveDraw) -> Result<(), Refusal> {
        if draw.record.round.players != Players::ExceptWinners {
            return Ok(());
        }
        let find = |round: RoundView| {
            let winners = round.seats().iter().filter(|seat| round.follows_a_win_of(seat.person));
            winners.map(|seat| seat.commitment).collect::<Vec<_>>()
        };
        let winners = draw.read_aside(find).await?;
        let work = move |sql: &Connection, LiveDraw { record, .. }: &LiveDraw, _| {
            if winners.is_empty() || progress::phase(sql, record.key)? != Some(Phase::Open) {
                return Ok(None);
            }
            winners
                .iter()
                .try_for_each(|&seat| seats::remove(sql, record.key, seat, Removal::AsWinner))?;
            Ok(Some(winners))
        };
        let publish = |draw: &LiveDraw, winners: Vec<Digest>| {
            draw.series.change(|series| {
                winners
                    .into_iter()
                    .for_each(|seat| series.remove_seat(draw.id(), seat, Removal::AsWinner));
            });
        };
        self.change(draw.clone(), work, publish).await.map(drop)
    }

    /// Gives a listed seat to each who is owed one. It can be cut off and run again.
    pub(super) async fn seat_the_list(&self, draw: &LiveDraw) -> Result<(), Refusal> {
        let mut owed =
            draw.read_aside(|round| owed_seats(round).collect::<Vec<_>>()).await?.into_iter();
        while owed.len() > 0 {
            let some: Vec<Seat> = owed.by_ref().take(SEATED_AT_ONCE).collect();
            let work = move |sql: &Connection, LiveDraw { record, .. }: &LiveDraw, _| {
                let (first, mut seated) = (seats::arrivals(sql, record.key)?, Vec::new());
                for seat in some {
                    if !seats::is_seated(sql, record.key, seat.person)? {
                        seats::insert(sql, record.key, first + seated.len() as u32, &seat)?;
                        seated.push(seat);
                    }
                }
                Ok(Some(seated))
            };
            let publish = |draw: &LiveDraw, seated: Vec<Seat>| {
                draw.series.change_quietly(
                    draw.in_round(|round| seated.into_iter().for_each(|seat| round.add(seat))),
                );
            };
            self.change(draw.clone(), work, publish).await?;
        }
        Ok(())
    }
}

/// Whether a lock now would leave the draw with a seat.
pub(super) fn has_anyone(sql: &Connection, draw: &LiveDraw) -> Result<bool, Abort> {
    Ok(seats::any(sql, draw.record.key)?
        || draw.read(|round| owed_seats(round).next().is_some())?)
}

/// In the order of the list.
fn owed_seats(round: RoundView<'_>) -> impl Iterator<Item = Seat> {
    let seats_any = round.record.round.seating != Seating::Thrown;
    round.series.people.all().take_while(move |_| seats_any).filter_map(move |person| {
        let name = round.owed_seat(person)?.clone();
        let (commitment, tickets) = (random_bytes().into(), person.tickets);
        Some(Seat { name, commitment, opening: None, tickets, person: person.number, joined_at: 0 })
    })
}
