//! What a host can say of a seat. None of it touches the transcript.

use std::sync::Arc;

use gunbai_draw::Digest;
use rusqlite::Connection;

use super::Hall;
use crate::live_draw::LiveDraw;
use crate::refusal::Refusal;
use crate::storage::draws::DrawRecord;
use crate::storage::{remarks, seats};
use crate::wire::Phase;
use crate::wire::RemarkKind::{self, Absent, Hidden, Present, Shown};

impl Hall {
    pub async fn remark(
        &self,
        draw: Arc<LiveDraw>,
        commitment: Digest,
        kind: RemarkKind,
    ) -> Result<Phase, Refusal> {
        let is_attendance = matches!(kind, Absent | Present);
        let (at_first, opposite) = if is_attendance { (Present, Absent) } else { (Shown, Hidden) };
        let work = move |sql: &Connection, draw: &DrawRecord, phase| {
            if seats::get(sql, draw.key, commitment)?.ok_or(Refusal::NoSuchSeat)?.removed {
                return Err(Refusal::SeatRemoved.into());
            }
            match phase {
                Phase::Open | Phase::Locked if is_attendance => return Err(Refusal::NotDone.into()),
                Phase::Void if is_attendance => return Err(Refusal::Void.into()),
                _ => {}
            }
            let latest = remarks::latest(sql, draw.key, commitment, [at_first, opposite])?;
            if latest.unwrap_or(at_first) == kind {
                return Ok(None);
            }
            Ok(Some(remarks::insert(sql, draw.key, commitment, kind)?))
        };
        self.change(draw, work, |draw, remark| draw.change(|state| state.remark(remark))).await
    }
}
