//! What a host can say of a seat's holder. None of it touches the transcript.

use gunbai_draw::{Digest, DrawId};
use rusqlite::Connection;

use super::Hall;
use crate::live::{LiveDraw, Round, Series};
use crate::person::PersonNumber;
use crate::refusal::Refusal;
use crate::storage::remarks::{self, RemarkRecord};
use crate::storage::seats;
use crate::wire::Phase;
use crate::wire::RemarkKind::{self, Absent, Present, Shown};

impl Hall {
    pub async fn remark(
        &self,
        draw: LiveDraw,
        commitment: Digest,
        kind: RemarkKind,
    ) -> Result<Phase, Refusal> {
        let is_attendance = matches!(kind, Absent | Present);
        let work = move |sql: &Connection, draw: &LiveDraw, phase| {
            let known = seats::get(sql, draw.record.key, commitment)?.ok_or(Refusal::NoSuchSeat)?;
            match (known.removal, phase) {
                (Some(_), _) => return Err(Refusal::SeatRemoved.into()),
                (_, Phase::Open | Phase::Locked) if is_attendance => {
                    return Err(Refusal::NotDone.into());
                }
                (_, Phase::Void) if is_attendance => return Err(Refusal::Void.into()),
                _ => {}
            }
            // An absence in a tie-break is an absence in its round.
            let round = is_attendance.then_some(draw.read(|round| round.root().id())?);
            Ok(say(sql, draw.record.round.series, known.seat.person, round, kind)?)
        };
        let phase =
            self.change(draw.clone(), work, |draw, remark| publish(draw, vec![remark])).await?;
        if is_attendance {
            let rounds: Vec<_> = draw
                .series
                .state()
                .rounds
                .iter()
                .filter(|round| round.phase() == Phase::Open)
                .map(Round::id)
                .collect();
            for open in rounds.into_iter().filter_map(|id| draw.series.draw(id).ok()) {
                self.unseat_winners(&open).await?;
            }
        }
        Ok(phase)
    }
}

/// Stores a remark, unless it is already so. `round` is that of an absence or a return.
pub(super) fn say(
    sql: &Connection,
    series: DrawId,
    person: PersonNumber,
    round: Option<DrawId>,
    kind: RemarkKind,
) -> rusqlite::Result<Option<RemarkRecord>> {
    let at_first = if round.is_some() { Present } else { Shown };
    let is_new = remarks::latest(sql, series, person, round)?.unwrap_or(at_first) != kind;
    is_new.then(|| remarks::insert(sql, series, person, round, kind)).transpose()
}

pub(super) fn publish(draw: &LiveDraw, remarks: Vec<RemarkRecord>) {
    let moves_prizes = remarks.iter().any(|remark| remark.draw.is_some());
    let add = |series: &mut Series| remarks.into_iter().for_each(|remark| series.remark(remark));
    if moves_prizes { draw.series.change_results(add) } else { draw.series.change_quietly(add) }
}
