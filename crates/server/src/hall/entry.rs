//! Where anyone may join: pausing that, and removing a flood of seats at once.

use rusqlite::Connection;

use super::{Hall, require_open};
use crate::live::LiveDraw;
use crate::refusal::Refusal;
use crate::storage::{progress, seats};
use crate::wire::{EntryChange, Phase, Span};

impl Hall {
    pub async fn change_entry(
        &self,
        draw: LiveDraw,
        change: EntryChange,
    ) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection, draw: &LiveDraw, phase| {
            require_open(phase)?;
            Ok(Some(progress::update(sql, draw.record.key, |progress| {
                progress.expected = change.expected.unwrap_or(progress.expected);
                progress.is_paused = change.paused.unwrap_or(progress.is_paused);
                progress.edits += 1;
            })?))
        };
        self.change(draw, work, super::publish_progress).await
    }

    /// Guests who are caught in it can throw again, under the same names.
    pub async fn remove_burst(&self, draw: LiveDraw, span: Span) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection, draw: &LiveDraw, phase| {
            require_open(phase)?;
            Ok(Some(seats::remove_burst(sql, draw.record.key, span)?))
        };
        let publish = move |draw: &LiveDraw, ()| {
            draw.series.change(draw.in_round(|round| round.remove_burst(span)));
        };
        self.change(draw, work, publish).await
    }
}
