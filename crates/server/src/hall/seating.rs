//! Taking and removing seats, while a draw is open.

use std::sync::Arc;

use gunbai_draw::{Digest, Seat};
use rusqlite::Connection;

use super::admission::{admit, replace_code};
use super::{Hall, require_open};
use crate::live_draw::LiveDraw;
use crate::refusal::Refusal;
use crate::storage::draws::DrawRecord;
use crate::storage::{remarks, seats};
use crate::wire::{NewSeat, Phase, RemarkKind};

pub(super) const MAX_SEATS: u32 = 200_000;

impl Hall {
    pub async fn join(&self, draw: Arc<LiveDraw>, request: NewSeat) -> Result<Phase, Refusal> {
        let NewSeat { name, commitment, pass } = request;
        let work = move |sql: &Connection, draw: &DrawRecord, phase| {
            match seats::get(sql, draw.key, commitment)? {
                Some(known) if known.removed => return Err(Refusal::SeatRemoved.into()),
                Some(known) if known.seat.name == name => return Ok(None),
                Some(_) => return Err(Refusal::CommitmentTaken.into()),
                None => require_open(phase)?,
            }
            let admitted = admit(sql, draw, pass.as_deref())?;
            if admitted.name.is_some_and(|required| required != name) {
                return Err(Refusal::WrongName.into());
            }
            let arrival = seats::arrivals(sql, draw.key)?;
            if arrival >= MAX_SEATS {
                return Err(Refusal::DrawFull.into());
            }
            let seat = Seat { name, commitment, opening: None };
            seats::insert(sql, draw.key, arrival, &seat, admitted.player)?;
            let stays_hidden = match admitted.player {
                Some(player) if draw.round.number > 1 => {
                    remarks::was_hidden(sql, draw.round.series, player, &seat.name)?
                }
                _ => false,
            };
            let hide = || remarks::insert(sql, draw.key, commitment, RemarkKind::Hidden);
            Ok(Some((seat, stays_hidden.then(hide).transpose()?)))
        };
        let publish = |draw: &Arc<LiveDraw>, (seat, remark): (Seat, Option<_>)| {
            draw.change_quietly(|state| {
                state.add(seat);
                remark.into_iter().for_each(|remark| state.remark(remark));
            });
        };
        self.change(draw, work, publish).await
    }

    pub async fn remove(&self, draw: Arc<LiveDraw>, commitment: Digest) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection, draw: &DrawRecord, phase| {
            require_open(phase)?;
            let known = seats::get(sql, draw.key, commitment)?.ok_or(Refusal::NoSuchSeat)?;
            if known.removed {
                return Ok(None);
            }
            if let Some(player) = known.player {
                replace_code(sql, draw.round.series, player)?;
            }
            Ok(Some(seats::remove(sql, draw.key, commitment)?))
        };
        self.change(draw, work, move |draw, ()| draw.change(|state| state.remove(commitment))).await
    }
}
