//! The routes for an event's own look, and for its files.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use super::{Reply, acknowledge};
use crate::http::app::App;
use crate::http::extract::{Body, Draw, FileName, HostedDraw, Upload};
use crate::live::LiveDraw;
use crate::look::{MAX_FILE_BYTES, Purpose};
use crate::refusal::Refusal;
use crate::wire::{Acknowledged, LookChange};

pub async fn change(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Body(change): Body<LookChange>,
) -> Reply<Acknowledged> {
    app.hall.change_look(draw, change).await.map(acknowledge)
}

pub async fn upload(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    FileName(name): FileName,
    Upload(bytes): Upload<MAX_FILE_BYTES>,
) -> Reply<Acknowledged> {
    let purpose = purpose(&draw, &name)?;
    app.hall.put_file(draw, purpose, bytes).await.map(acknowledge)
}

pub async fn delete(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    FileName(name): FileName,
) -> Reply<Acknowledged> {
    let purpose = purpose(&draw, &name)?;
    app.hall.delete_file(draw, purpose).await.map(acknowledge)
}

/// Opened by itself, a file is only saved. Were it shown all the same, it would have no scripts and
/// an origin of its own.
pub async fn file(
    State(app): State<Arc<App>>,
    Draw(draw): Draw,
    FileName(id): FileName,
) -> Result<Response, Refusal> {
    let (content_type, bytes) = app.hall.file(draw, id).await?;
    let headers = [
        (header::CONTENT_TYPE, &*content_type),
        (header::CONTENT_DISPOSITION, "attachment"),
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox"),
        (header::CACHE_CONTROL, "private, max-age=31536000, immutable"),
    ];
    Ok((headers, bytes).into_response())
}

/// `logo`, `background`, `music`, or a prize's index.
fn purpose(draw: &LiveDraw, name: &str) -> Result<Purpose, Refusal> {
    match name {
        "logo" => Ok(Purpose::Logo),
        "background" => Ok(Purpose::Background),
        "music" => Ok(Purpose::Music),
        _ => {
            let picture = draw.read(|round| {
                let prizes = round.root().round.record.terms.prizes();
                Some(Purpose::picture_of(&prizes.get(name.parse::<usize>().ok()?)?.label))
            });
            picture?.ok_or(Refusal::NoSuchFile)
        }
    }
}
