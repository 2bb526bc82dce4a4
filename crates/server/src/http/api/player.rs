//! The routes that anyone may use.

use std::sync::Arc;

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::Response;
use gunbai_draw::Opening;
use serde::Deserialize;

use super::{LongPoll, Reply, acknowledge};
use crate::http::app::App;
use crate::http::extract::{Bearer, Body, Commitment, Draw, Query};
use crate::http::reply;
use crate::refusal::Refusal;
use crate::wire::{
    Acknowledged, Admission, DrawView, FoundDraw, NewOpening, NewSeat, News, Phase, SeatView,
};

#[derive(Deserialize)]
pub struct Guess {
    work: Option<u64>,
}

#[derive(Deserialize)]
pub struct SeatPoll {
    after: Option<Phase>,
    /// Seconds.
    wait: Option<u64>,
}

pub async fn find_draw(
    State(app): State<Arc<App>>,
    code: Result<Path<String>, PathRejection>,
    Query(guess): Query<Guess>,
) -> Reply<FoundDraw> {
    let Path(code) = code.map_err(|_| Refusal::NoSuchDraw)?;
    let id = app.guesses.attempt(&code, guess.work, app.hall.find(code.clone())).await?;
    Ok(Json(FoundDraw { id }))
}

pub async fn show_draw(Draw(draw): Draw) -> Json<DrawView> {
    Json(draw.state().view(&draw.record))
}

pub async fn news(Draw(draw): Draw, Query(poll): Query<LongPoll>) -> Reply<News> {
    draw.news(poll.after).await.map(Json)
}

pub async fn admission(
    State(app): State<Arc<App>>,
    Draw(draw): Draw,
    Bearer(pass): Bearer,
) -> Reply<Admission> {
    app.hall.admission(draw, pass).await.map(Json)
}

pub async fn join(
    State(app): State<Arc<App>>,
    Draw(draw): Draw,
    Body(seat): Body<NewSeat>,
) -> Reply<Acknowledged> {
    app.hall.join(draw, seat).await.map(acknowledge)
}

pub async fn seat(
    Draw(draw): Draw,
    Commitment(commitment): Commitment,
    Query(poll): Query<SeatPoll>,
) -> Reply<SeatView> {
    draw.seat(commitment, poll.after, poll.wait).await.map(Json)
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
    let file = draw.state().outcome()?.file();
    Ok(reply::packed(&headers, "application/json", file.packed().await))
}

pub async fn record(Draw(draw): Draw, headers: HeaderMap) -> Result<Response, Refusal> {
    Ok(reply::packed(&headers, "application/json", draw.state().record()?))
}
