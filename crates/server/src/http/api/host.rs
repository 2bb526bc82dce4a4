//! The routes that run a draw, and take the key or its host token.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use gunbai_draw::DrawId;
use serde::Deserialize;

use super::{LongPoll, Reply, acknowledge};
use crate::http::app::App;
use crate::http::extract::{Body, Commitment, Draw, HasKey, HostedDraw, LARGE, Query};
use crate::wire::{
    Acknowledged, Addresses, HostToken, Invitations, NewInvitations, NewRemark, PastDraws,
    ScreenView, SeatList,
};

#[derive(Deserialize)]
pub struct Page {
    before: Option<DrawId>,
}

#[derive(Deserialize)]
pub struct Search {
    #[serde(default)]
    name: String,
}

#[derive(Deserialize)]
pub struct Deletion {
    #[serde(default)]
    with_later: bool,
}

pub async fn past_draws(
    State(app): State<Arc<App>>,
    _: HasKey,
    Query(page): Query<Page>,
) -> Reply<PastDraws> {
    app.hall.past_draws(page.before).await.map(Json)
}

pub async fn token(State(app): State<Arc<App>>, _: HasKey, Draw(draw): Draw) -> Json<HostToken> {
    let host_token = app.key.host_token(draw.record.round.series).expose().to_owned();
    Json(HostToken { host_token })
}

pub async fn screen(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Query(poll): Query<LongPoll>,
) -> Reply<ScreenView> {
    draw.wait_for_screen(poll.after).await?;
    let base = app.links.base();
    Ok(Json(draw.state().screen(Addresses {
        code: draw.record.code.clone(),
        join_url: base.join(draw.record.terms.id()),
        code_url: base.url,
        reachable: base.reachable,
    })))
}

pub async fn seats(HostedDraw(draw): HostedDraw, Query(search): Query<Search>) -> Json<SeatList> {
    Json(draw.state().search(&search.name))
}

pub async fn remove_seat(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Commitment(commitment): Commitment,
) -> Reply<Acknowledged> {
    app.hall.remove(draw, commitment).await.map(acknowledge)
}

pub async fn lock(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
) -> Reply<Acknowledged> {
    app.hall.lock(draw).await.map(acknowledge)
}

pub async fn remark(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Commitment(commitment): Commitment,
    Body(remark): Body<NewRemark>,
) -> Reply<Acknowledged> {
    app.hall.remark(draw, commitment, remark.kind).await.map(acknowledge)
}

pub async fn invitations(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
) -> Reply<Invitations> {
    Ok(Json(Invitations { invitations: app.hall.invitations(draw).await? }))
}

pub async fn invite(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Body(request): Body<NewInvitations, LARGE>,
) -> Reply<Invitations> {
    app.hall.invite(draw.clone(), request.names).await?;
    invitations(State(app), HostedDraw(draw)).await
}

pub async fn delete(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Query(Deletion { with_later }): Query<Deletion>,
) -> Reply<serde_json::Value> {
    app.hall.delete(draw, with_later).await.map(|()| Json(serde_json::json!({})))
}
