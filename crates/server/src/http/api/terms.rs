//! The routes that set terms: creating a draw, and playing again.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use gunbai_draw::{Hands, Label, Mode, Prize, Terms};

use super::Reply;
use crate::http::app::App;
use crate::http::extract::{Bearer, Body, HasKey, HostedDraw, LARGE};
use crate::live_draw::LiveDraw;
use crate::refusal::Refusal;
use crate::secret::{Secret, random_bytes};
use crate::wire::{CreatedDraw, NewDraw, NewRound, Numeral, Players};

const DEFAULT_OPENING_SECONDS: u64 = 15;
/// Every phone downloads and hashes the list of prizes.
const MAX_PRIZE_KINDS: usize = 200;
const MAX_PRIZE_COUNT: u64 = 1_000_000_000;

pub async fn create(
    State(app): State<Arc<App>>,
    _: HasKey,
    Body(request): Body<NewDraw, LARGE>,
) -> Reply<CreatedDraw> {
    let terms = new_terms(
        request.title,
        request.hands.map_or(Ok(Hands::INFINITE), read_hands)?,
        request.mode.unwrap_or_default(),
        request.opening_seconds.unwrap_or(DEFAULT_OPENING_SECONDS),
        request.prizes.unwrap_or_default(),
    )?;
    let host_token = Secret::random();
    let draw = app.hall.create(terms, host_token.hash(), request.invite).await?;
    Ok(created(&app, &draw, host_token.expose().to_owned()))
}

pub async fn play_again(
    State(app): State<Arc<App>>,
    HostedDraw(last): HostedDraw,
    Bearer(host_token): Bearer,
    Body(request): Body<NewRound, LARGE>,
) -> Reply<CreatedDraw> {
    let (before, players) = (&last.record.terms, request.players.unwrap_or_default());
    if request.place.is_some() && players != Players::Tied {
        return Err(Refusal::bad_request("place goes only with the players \"tied\""));
    }
    let terms = new_terms(
        request.title.unwrap_or_else(|| before.title().clone()),
        request.hands.map_or(Ok(before.hands()), read_hands)?,
        request.mode.unwrap_or(before.mode()),
        request.opening_seconds.unwrap_or(before.opening_seconds()),
        request.prizes.unwrap_or_else(|| before.prizes().to_vec()),
    )?;
    let draw = app.hall.play_again(last, terms, players, request.place).await?;
    Ok(created(&app, &draw, host_token.unwrap_or_default()))
}

fn read_hands(hands: Numeral) -> Result<Hands, Refusal> {
    hands.into_text().parse().map_err(|why| Refusal::bad_request(format!("hands: {why}")))
}

fn new_terms(
    title: Label,
    hands: Hands,
    mode: Mode,
    opening_seconds: u64,
    prizes: Vec<Prize>,
) -> Result<Terms, Refusal> {
    if prizes.len() > MAX_PRIZE_KINDS {
        return Err(Refusal::bad_request(format!("prizes: at most {MAX_PRIZE_KINDS} kinds")));
    }
    if let Some(at) = prizes.iter().position(|prize| !(1..=MAX_PRIZE_COUNT).contains(&prize.count))
    {
        let reason = format!("prizes[{at}].count must be from 1 to {MAX_PRIZE_COUNT}");
        return Err(Refusal::bad_request(reason));
    }
    Terms::new(random_bytes().into(), title, hands, mode, opening_seconds, prizes)
        .map_err(Refusal::bad_request)
}

fn created(app: &App, draw: &LiveDraw, host_token: String) -> Json<CreatedDraw> {
    let terms = &draw.record.terms;
    Json(CreatedDraw {
        id: terms.id(),
        terms: terms.hash(),
        host_token,
        code: draw.record.code.clone(),
        join_url: app.links.base().join(terms.id()),
    })
}
