//! The routes that run a draw, and take the key or its host token.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use gunbai_draw::DrawId;
use serde::Deserialize;

use super::{LongPoll, Reply, acknowledge};
use crate::clock::Clock;
use crate::codes;
use crate::http::app::App;
use crate::http::extract::{AnySeat, Body, Commitment, Draw, HasKey, HostedDraw, Query};
use crate::refusal::Refusal;
use crate::wire::{
    Acknowledged, Addresses, Burst, Claim, EntryChange, HostToken, NewClaim, NewDice, NewRemark,
    NewStep, NewTeams, PastDraws, ScreenView, SeatList, Span,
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

/// The latest drand round that the host's page has seen.
#[derive(Deserialize)]
pub struct SeenRound {
    round: Option<u64>,
    signature: Option<String>,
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
    let first = draw.series.draw(draw.record.round.series)?;
    let addresses = Addresses {
        series_code: first.record.code.clone(),
        series_url: base.join(first.id()),
        code: draw.record.code.clone(),
        join_url: base.join(draw.record.terms.id()),
        code_url: base.url,
        reachable: base.reachable,
        wifi: app.links.wifi(),
        crowded_at: app.door.crowded_at(),
    };
    let relays = app.hall.beacon.relays().iter().filter(|_| draw.record.terms.chain().is_some());
    let relays = relays.map(|relay| relay.url.clone()).collect();
    draw.read_aside(|round| Json(round.screen(addresses, relays))).await
}

pub async fn seats(HostedDraw(draw): HostedDraw, Query(search): Query<Search>) -> Reply<SeatList> {
    draw.read_aside(move |round| Json(round.search(&search.name))).await
}

pub async fn remove_seat(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Commitment(commitment): Commitment,
) -> Reply<Acknowledged> {
    app.hall.remove(draw, commitment).await.map(acknowledge)
}

pub async fn change_entry(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Body(change): Body<EntryChange>,
) -> Reply<Acknowledged> {
    app.hall.change_entry(draw, change).await.map(acknowledge)
}

pub async fn bursts(HostedDraw(draw): HostedDraw) -> Reply<Vec<Burst>> {
    draw.read_aside(|round| Json(round.bursts())).await
}

pub async fn remove_burst(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Query(span): Query<Span>,
) -> Reply<Acknowledged> {
    app.hall.remove_burst(draw, span).await.map(acknowledge)
}

pub async fn lock(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Query(seen): Query<SeenRound>,
) -> Reply<Acknowledged> {
    let clock = match (draw.record.terms.chain(), seen.round.zip(seen.signature)) {
        (Some(chain), Some((round, signature))) if chain.signed(round, &signature) => {
            Clock::past(chain.due(round))
        }
        _ => Clock::default(),
    };
    app.hall.lock(draw, clock).await.map(acknowledge)
}

pub async fn dice(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Body(NewDice { dice }): Body<NewDice>,
) -> Reply<Acknowledged> {
    app.hall.show_dice(draw, dice).await.map(acknowledge)
}

pub async fn call_off(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
) -> Reply<Acknowledged> {
    app.hall.call_off(draw).await.map(acknowledge)
}

pub async fn reveal(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Body(step): Body<NewStep>,
) -> Reply<Acknowledged> {
    app.hall.reveal(draw, step).await.map(acknowledge)
}

/// A POST, to keep the code out of logs. It changes nothing.
pub async fn claim(HostedDraw(draw): HostedDraw, Body(claim): Body<NewClaim>) -> Reply<Claim> {
    let code = codes::read(&claim.code);
    let found = draw
        .read_aside(move |round| round.series.views().rev().find_map(|round| round.claim(&code)));
    found.await?.map(Json).ok_or(Refusal::NoSuchClaim)
}

pub async fn remark(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    AnySeat(commitment): AnySeat,
    Body(remark): Body<NewRemark>,
) -> Reply<Acknowledged> {
    app.hall.remark(draw, commitment, remark.kind).await.map(acknowledge)
}

pub async fn deal_teams(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Body(wish): Body<NewTeams>,
) -> Reply<Acknowledged> {
    app.hall.deal_teams(draw, wish).await.map(acknowledge)
}

pub async fn dissolve_teams(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
) -> Reply<Acknowledged> {
    app.hall.dissolve_teams(draw).await.map(acknowledge)
}

pub async fn delete(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Query(Deletion { with_later }): Query<Deletion>,
) -> Reply<serde_json::Value> {
    app.hall.delete(draw, with_later).await.map(|()| Json(serde_json::json!({})))
}
