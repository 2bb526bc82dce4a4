//! The routes of a janken room, beside those that it has as a draw.

use axum::http::HeaderMap;
use gunbai_evening::codes::hash;
use gunbai_evening::wire::{CreatedDraw, RoomAct};
use gunbai_evening::{Actor, Command, Refusal};

use super::common::{Ack, Large, LongPoll, State, acknowledge, large};
use super::series::created;
use crate::clock;
use crate::hall::{Audience, Draw};
use crate::http::extract::{Bearer, Body, Query, SMALL, Upload, Visit, idempotent, parse};
use crate::http::reply::Reply;

/// All its settings are optional, and so is its body.
pub async fn open(
    app: State,
    Bearer(secret): Bearer,
    headers: HeaderMap,
    Upload(body): Upload<SMALL>,
) -> Reply<CreatedDraw> {
    let is_public = !secret.is_some_and(|secret| app.key.is(&secret));
    if is_public && !app.public_rooms {
        return Err(Refusal::WrongKey.into());
    }
    let wish = if body.is_empty() { Default::default() } else { parse(&body)? };
    let mut request = idempotent(&headers, &format!("room {}", hash(&body)));
    // A stranger must not be given the token of a room that took the key, or use up a host's key.
    if let Some(request) = request.as_mut().filter(|_| is_public) {
        request.key = hash(format!("public/{}", request.key));
    }
    created(&app, app.hall.open_room(wish, is_public, request).await?, None).await
}

pub async fn show(
    app: State,
    draw: Draw,
    Bearer(pass): Bearer,
    Query(poll): Query<LongPoll>,
) -> Large {
    poll.wait(&draw, Audience::Screens).await?;
    let base = app.links.base();
    large(draw, move |round| {
        round.series.room_view(pass.as_deref(), (base.join(round), base.reachable), clock::now())
    })
    .await
}

pub async fn act(Visit(draw, host): Visit, Bearer(pass): Bearer, Body(act): Body<RoomAct>) -> Ack {
    let actor = host.map(|_| Actor::Starter).or(pass.map(Actor::Pass));
    acknowledge(draw, Command::InRoom(actor.ok_or(Refusal::WrongToken)?, act)).await
}
