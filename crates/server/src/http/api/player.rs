//! The routes that anyone may use.

use axum::Json;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use gunbai_draw::Digest;
use gunbai_evening::wire::{
    Admission, DrawView, FoundDraw, NewOpening, NewSeat, NewValue, News, OwnSeat, PhoneView,
    SeatPhase, Whereabouts,
};
use gunbai_evening::{Command, Refusal, RoundView};
use serde::Deserialize;

use super::common::{Ack, LongPoll, State, acknowledge};
use crate::clock;
use crate::hall::{Audience, Draw};
use crate::http::extract::{Bearer, Body, Named, Query, Visit};
use crate::http::reply::Reply;

#[derive(Deserialize)]
pub struct Guess {
    work: Option<u64>,
}

#[derive(Deserialize)]
pub struct SeatPoll {
    after: Option<SeatPhase>,
    /// Seconds.
    wait: Option<u64>,
    /// Without it, a finished seat's reply does not change with the time.
    #[serde(default)]
    showdown: bool,
}

pub async fn find_draw(
    app: State,
    code: Result<Path<String>, PathRejection>,
    Query(guess): Query<Guess>,
) -> Reply<FoundDraw> {
    let Path(code) = code.map_err(|_| Refusal::NoSuchDraw)?;
    let id = app.guesses.attempt(&code, guess.work, app.hall.with_code(code.clone())).await?;
    Ok(Json(FoundDraw { id }))
}

pub async fn show_draw(draw: Draw) -> Reply<DrawView> {
    Ok(Json(draw.read(|round| Ok(round.draw_view())).await?))
}

pub async fn news(draw: Draw, Query(poll): Query<LongPoll>) -> Reply<News> {
    poll.wait(&draw, Audience::News).await?;
    Ok(Json(draw.read(|round| Ok(round.news())).await?))
}

pub async fn admission(draw: Draw, Bearer(pass): Bearer) -> Reply<Admission> {
    Ok(Json(draw.read(|round| round.admission(pass.as_deref())).await?))
}

pub async fn own_seat(draw: Draw, Bearer(pass): Bearer) -> Reply<OwnSeat> {
    Ok(Json(draw.read(|round| round.own_seat(pass.as_deref())).await?))
}

pub async fn whereabouts(draw: Draw, Bearer(pass): Bearer) -> Reply<Whereabouts> {
    Ok(Json(draw.read(|round| Ok(round.whereabouts(pass.as_deref(), clock::now()))).await?))
}

pub async fn join(draw: Draw, Body(seat): Body<NewSeat>) -> Ack {
    acknowledge(draw, Command::Join(Box::new(seat))).await
}

pub async fn seat(
    Visit(draw, host): Visit,
    Named(seat): Named<Digest>,
    Query(poll): Query<SeatPoll>,
) -> Reply<PhoneView> {
    let seat = seat.ok_or(Refusal::NoSuchSeat)?;
    let phase = |round: RoundView| round.seat_phase(seat, host, clock::now()).ok();
    let mut after = poll.after;
    // A held seat's view says "done", so that is what a client may ask to wait out.
    if after == Some(SeatPhase::Done)
        && draw.read(|round| Ok(phase(round))).await? == Some(SeatPhase::Held)
    {
        after = Some(SeatPhase::Held);
    }
    if after.is_some() {
        draw.wait_while(Audience::Seats, poll.wait, |round| phase(round) == after).await?;
    }
    let show = |round: RoundView| {
        let showdown = poll.showdown.then(|| round.showdown(clock::now())).flatten();
        Ok(PhoneView { seat: round.seat_view(seat, host, clock::now())?, showdown })
    };
    Ok(Json(draw.read(show).await?))
}

pub async fn open(draw: Draw, Named(seat): Named<Digest>, Body(opening): Body<NewOpening>) -> Ack {
    acknowledge(draw, Command::Open(seat.ok_or(Refusal::NoSuchSeat)?, opening)).await
}

/// Dice are the host's word. A signature proves itself, so anyone may bring it, and it proves the
/// time too: a timed draw that is still open closes first.
pub async fn value(app: State, Visit(draw, host): Visit, Body(new): Body<NewValue>) -> Ack {
    let awaited = |round: RoundView| {
        let chain = round.terms.protocol.chain();
        if chain.is_none() && host.is_none() {
            return Err(Refusal::WrongToken);
        }
        Ok(chain.filter(|_| round.is_under_way()).cloned().zip(round.beacon_round()))
    };
    if let Some((chain, round)) = draw.read(awaited).await?
        && !app.hall.beacon.accept(&chain, round, new.value.clone()).await
    {
        let reason = format!("value is not the signature of round {round}, in lower-case hex");
        return Err(Refusal::WrongValue { reason }.into());
    }
    acknowledge(draw, Command::Seal(new)).await
}
