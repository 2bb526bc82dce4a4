//! Changing a series' look. None of it touches the terms or the transcript.

use std::sync::Arc;

use axum::body::Bytes;
use gunbai_draw::{DrawId, Prize};
use rusqlite::Connection;

use super::Hall;
use crate::live::LiveDraw;
use crate::look::{Look, MAX_SERIES_BYTES, MediaFile, Purpose};
use crate::refusal::Refusal;
use crate::storage::{draws, looks};
use crate::wire::{LookChange, Phase};

const NO_CHANGE: LookChange = LookChange { theme: None, muted: None };

impl Hall {
    pub async fn change_look(&self, draw: LiveDraw, change: LookChange) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection, draw: &LiveDraw, _| {
            Ok(Some(looks::update(sql, draw.record.round.series, &change)?))
        };
        self.change(draw, work, publish).await
    }

    pub async fn put_file(
        self: &Arc<Self>,
        draw: LiveDraw,
        purpose: Purpose,
        bytes: Bytes,
    ) -> Result<Phase, Refusal> {
        let content_type = purpose.content_type(&bytes)?;
        let work = move |sql: &Connection, draw: &LiveDraw, _| {
            let series = draw.record.round.series;
            let mut others = looks::get(sql, series)?.files;
            others.remove(&purpose);
            if others.values().map(|file| file.size).sum::<usize>() + bytes.len() > MAX_SERIES_BYTES
            {
                return Err(Refusal::MediaFull.into());
            }
            looks::put_file(sql, series, &purpose, content_type, &bytes)?;
            Ok(Some(looks::update(sql, series, &NO_CHANGE)?))
        };
        let phase = self.change(draw, work, publish).await?;
        self.erase_traces().await;
        Ok(phase)
    }

    pub async fn delete_file(
        self: &Arc<Self>,
        draw: LiveDraw,
        purpose: Purpose,
    ) -> Result<Phase, Refusal> {
        let work = move |sql: &Connection, draw: &LiveDraw, _| {
            looks::delete_file(sql, draw.record.round.series, &purpose)?;
            Ok(Some(looks::update(sql, draw.record.round.series, &NO_CHANGE)?))
        };
        let phase = self.change(draw, work, publish).await?;
        self.erase_traces().await;
        Ok(phase)
    }

    /// With its content type.
    pub async fn file(&self, draw: LiveDraw, id: String) -> Result<(String, Bytes), Refusal> {
        let found = draw.series.state().look.files.values().find(|file| file.id == id).cloned();
        let MediaFile { content_type, bytes, .. } = found.ok_or(Refusal::NoSuchFile)?;
        let series = draw.record.round.series;
        let read = move |sql: &Connection| Ok(looks::contents(sql, series, &id)?);
        let load =
            async || self.database.read(read).await?.map(Bytes::from).ok_or(Refusal::NoSuchFile);
        Ok((content_type, bytes.get_or_try_init(load).await?.clone()))
    }
}

pub(super) fn publish(draw: &LiveDraw, look: Look) {
    draw.series.change_quietly(|series| series.look = look);
}

/// Gives a new series the look of the draw `from`, with the pictures of such `prizes` as both have.
pub(super) fn copy(
    sql: &Connection,
    from: DrawId,
    series: DrawId,
    prizes: &[Prize],
) -> rusqlite::Result<Look> {
    let Some(from) = draws::series_of(sql, from)? else { return Ok(Look::default()) };
    let pictures = prizes.iter().map(|prize| Purpose::picture_of(&prize.label));
    for purpose in [Purpose::Logo, Purpose::Background, Purpose::Music].into_iter().chain(pictures)
    {
        looks::copy_file(sql, from, series, &purpose)?;
    }
    let Look { theme, is_muted, .. } = looks::get(sql, from)?;
    looks::update(sql, series, &LookChange { theme: Some(theme), muted: Some(is_muted) })
}

/// A prize whose label is corrected keeps its picture.
pub(super) fn follow_correction(
    sql: &Connection,
    series: DrawId,
    old: &[Prize],
    new: &[Prize],
) -> rusqlite::Result<Look> {
    let is_among =
        |prizes: &[Prize], one: &Prize| prizes.iter().any(|prize| prize.label == one.label);
    for (before, after) in old.iter().zip(new) {
        if !is_among(new, before) && !is_among(old, after) {
            let [from, to] = [before, after].map(|prize| Purpose::picture_of(&prize.label));
            looks::move_file(sql, series, &from, &to)?;
        }
    }
    looks::update(sql, series, &NO_CHANGE)
}
