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
use crate::hall::Entrant;
use crate::http::app::App;
use crate::http::extract::{Announced, Bearer, Body, Commitment, Draw, HostedDraw, IsHost, Query};
use crate::http::reply;
use crate::refusal::Refusal;
use crate::wire::{
    Acknowledged, Admission, AwardList, DrawView, FoundDraw, NewOpening, NewSeat, NewValue, News,
    OwnSeat, SeatPhase, SeatView, Whereabouts,
};

#[derive(Deserialize)]
pub struct Guess {
    work: Option<u64>,
}

#[derive(Deserialize)]
pub struct SeatPoll {
    after: Option<SeatPhase>,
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

pub async fn show_draw(Draw(draw): Draw) -> Reply<DrawView> {
    draw.read(|round| Json(round.draw_view()))
}

pub async fn news(Draw(draw): Draw, Query(poll): Query<LongPoll>) -> Reply<News> {
    draw.news(poll.after).await.map(Json)
}

pub async fn record_news(Draw(draw): Draw, Query(poll): Query<LongPoll>) -> Reply<News> {
    draw.record_news(poll.after).await.map(Json)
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
    let NewSeat { name, commitment, pass, hand, salt, terms } = seat;
    let opening = match (draw.record.terms.format2(), hand.zip(salt)) {
        (None, _) => None,
        (Some(_), Some((hand, salt))) => Some(read_opening(NewOpening { hand, salt })?),
        (Some(_), None) => return Err(Refusal::bad_request("this draw takes hand and salt too")),
    };
    app.hall.join(draw, Entrant { name, commitment, opening, pass, terms }).await.map(acknowledge)
}

pub async fn own_seat(
    State(app): State<Arc<App>>,
    Draw(draw): Draw,
    Bearer(pass): Bearer,
) -> Reply<OwnSeat> {
    app.hall.own_seat(draw, pass).await.map(Json)
}

pub async fn whereabouts(
    State(app): State<Arc<App>>,
    Draw(draw): Draw,
    Bearer(pass): Bearer,
) -> Reply<Whereabouts> {
    app.hall.whereabouts(draw, pass).await.map(Json)
}

pub async fn seat(
    Draw(draw): Draw,
    IsHost(is_host): IsHost,
    Commitment(commitment): Commitment,
    Query(poll): Query<SeatPoll>,
) -> Reply<SeatView> {
    draw.seat(commitment, is_host, poll.after, poll.wait).await.map(Json)
}

pub async fn open(
    State(app): State<Arc<App>>,
    Draw(draw): Draw,
    Commitment(commitment): Commitment,
    Body(opening): Body<NewOpening>,
) -> Reply<Acknowledged> {
    app.hall.open(draw, commitment, read_opening(opening)?).await.map(acknowledge)
}

fn read_opening(NewOpening { hand, salt }: NewOpening) -> Result<Opening, Refusal> {
    let text = hand.into_text();
    let hand = text.parse().ok().filter(|hand: &u64| hand.to_string() == text);
    let hand = hand.ok_or_else(|| Refusal::bad_request("hand must be in plain decimal digits"))?;
    Ok(Opening { hand, salt })
}

/// A signature proves itself, so anyone may bring it. Dice are the host's word.
pub async fn value(
    State(app): State<Arc<App>>,
    Draw(draw): Draw,
    host: Result<HostedDraw, Refusal>,
    Body(value): Body<NewValue>,
) -> Reply<Acknowledged> {
    if draw.record.terms.chain().is_none() {
        host?;
    }
    app.hall.seal(draw, value).await.map(acknowledge)
}

pub async fn roster(Draw(draw): Draw, headers: HeaderMap) -> Result<Response, Refusal> {
    Ok(reply::packed(&headers, "application/json", draw.roster_file().await?))
}

pub async fn transcript(
    Announced(draw): Announced,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let file = draw.read(|round| round.outcome().map(|outcome| outcome.file()))??;
    Ok(reply::packed(&headers, "application/json", file.packed().await))
}

pub async fn awards(Announced(draw): Announced) -> Reply<AwardList> {
    draw.read_aside(|round| round.award_list()).await?.map(Json)
}

pub async fn record(Announced(draw): Announced, headers: HeaderMap) -> Result<Response, Refusal> {
    Ok(reply::packed(
        &headers,
        "application/json",
        draw.read_aside(|round| round.record_file()).await??,
    ))
}
