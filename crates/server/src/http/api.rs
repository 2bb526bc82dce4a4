//! The JSON routes, as `docs/api.md` describes them.

use std::sync::Arc;

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use gunbai_draw::{Hands, Opening, Terms};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;

use super::extract::{App, Body, Commitment, Draw, HasKey, HostedDraw, Query};
use super::reply;
use crate::refusal::Refusal;
use crate::secret::{Secret, random_bytes};
use crate::wire::{
    Acknowledged, CreatedDraw, DrawView, FoundDraw, Invitation, NewDraw, NewOpening, NewSeat,
    Phase, ScreenView, SeatView,
};

const DEFAULT_OPENING_SECONDS: u64 = 15;
/// Every phone downloads and hashes the list of prizes.
const MAX_PRIZE_KINDS: usize = 200;
const MAX_PRIZE_COUNT: u64 = 1_000_000_000;

type Reply<T> = Result<Json<T>, Refusal>;

#[derive(Deserialize)]
pub struct LongPoll<T> {
    after: Option<T>,
}

pub async fn check_key(_: HasKey) -> Json<serde_json::Value> {
    Json(serde_json::json!({}))
}

pub async fn find_draw(
    State(app): State<Arc<App>>,
    code: Result<Path<String>, PathRejection>,
) -> Reply<FoundDraw> {
    let Path(code) = code.map_err(|_| Refusal::NoSuchDraw)?;
    Ok(Json(FoundDraw { id: app.hall.find(code).await? }))
}

pub async fn create_draw(
    State(app): State<Arc<App>>,
    _: HasKey,
    Body(request): Body<NewDraw>,
) -> Reply<CreatedDraw> {
    let host_token = Secret::random();
    let draw = app.hall.create(new_terms(request)?, host_token.hash()).await?;
    let terms = &draw.record.terms;
    Ok(Json(CreatedDraw {
        id: terms.id(),
        terms: terms.hash(),
        host_token: host_token.expose().to_owned(),
        code: draw.record.code.clone(),
        join_url: app.links.base().join(terms.id()),
    }))
}

fn new_terms(request: NewDraw) -> Result<Terms, Refusal> {
    let hands = request.hands.map_or(Ok(Hands::INFINITE), |hands| hands.into_text().parse());
    let hands = hands.map_err(|why| Refusal::bad_request(format!("hands: {why}")))?;
    let prizes = request.prizes.unwrap_or_default();
    if prizes.len() > MAX_PRIZE_KINDS {
        return Err(Refusal::bad_request(format!("prizes: at most {MAX_PRIZE_KINDS} kinds")));
    }
    if let Some(at) = prizes.iter().position(|prize| !(1..=MAX_PRIZE_COUNT).contains(&prize.count))
    {
        let reason = format!("prizes[{at}].count must be from 1 to {MAX_PRIZE_COUNT}");
        return Err(Refusal::bad_request(reason));
    }
    let mode = request.mode.unwrap_or_default();
    let seconds = request.opening_seconds.unwrap_or(DEFAULT_OPENING_SECONDS);
    Terms::new(random_bytes().into(), request.title, hands, mode, seconds, prizes)
        .map_err(Refusal::bad_request)
}

pub async fn show_draw(Draw(draw): Draw) -> Json<DrawView> {
    Json(draw.view())
}

pub async fn qr_code(State(app): State<Arc<App>>, Draw(draw): Draw) -> impl IntoResponse {
    let link = app.links.base().join(draw.record.terms.id());
    let code = QrCode::new(link).expect("the public URL's limit keeps the link short");
    ([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build())
}

pub async fn show_screen(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Query(poll): Query<LongPoll<usize>>,
) -> Json<ScreenView> {
    draw.wait_for_revision(poll.after).await;
    let base = app.links.base();
    Json(draw.screen(Invitation {
        code: draw.record.code.clone(),
        join_url: base.join(draw.record.terms.id()),
        code_url: base.url,
        reachable: base.reachable,
    }))
}

pub async fn join(
    State(app): State<Arc<App>>,
    Draw(draw): Draw,
    Body(seat): Body<NewSeat>,
) -> Reply<Acknowledged> {
    app.hall.join(draw, seat.name, seat.commitment).await.map(acknowledge)
}

pub async fn show_seat(
    Draw(draw): Draw,
    Commitment(commitment): Commitment,
    Query(poll): Query<LongPoll<Phase>>,
) -> Reply<SeatView> {
    draw.seat(commitment, poll.after).await.map(Json)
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

pub async fn open(
    State(app): State<Arc<App>>,
    Draw(draw): Draw,
    Commitment(commitment): Commitment,
    Body(NewOpening { hand, salt }): Body<NewOpening>,
) -> Reply<Acknowledged> {
    let text = hand.into_text();
    let hand = text.parse().ok().filter(|hand: &u64| hand.to_string() == text);
    let hand = hand.ok_or_else(|| Refusal::bad_request("hand must be in plain decimal digits"))?;
    app.hall.open(draw, commitment, Opening { hand, salt }).await.map(acknowledge)
}

pub async fn transcript(Draw(draw): Draw, headers: HeaderMap) -> Result<Response, Refusal> {
    Ok(reply::packed(&headers, "application/json", draw.transcript().await?))
}

fn acknowledge(phase: Phase) -> Json<Acknowledged> {
    Json(Acknowledged { phase })
}
