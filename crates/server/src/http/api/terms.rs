//! The routes that set terms: creating a draw, correcting it, and playing again.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use gunbai_draw::awards::Absence;
use gunbai_draw::format2::{self, Source};
use gunbai_draw::{Hands, Label, Mode, Prize};

use super::{Reply, acknowledge};
use crate::clock::Clock;
use crate::hall::{FirstList, Plan, Start};
use crate::http::app::App;
use crate::http::extract::{Bearer, Body, HasKey, HostedDraw, LARGE};
use crate::live::LiveDraw;
use crate::refusal::Refusal;
use crate::secret::{Secret, random_bytes};
use crate::terms::Terms;
use crate::wire::{
    Acknowledged, Correction, CreatedDraw, NewDraw, NewRound, NewSource, Numeral, Only, Players,
    Reveal, Seating,
};

const DEFAULT_OPENING_SECONDS: u64 = 15;
const DEFAULT_DICE: u64 = 10;
const DEFAULT_DELAY_SECONDS: u64 = 10;
/// Every phone downloads and hashes the list of prizes.
const MAX_PRIZE_KINDS: usize = 200;
const MAX_PRIZE_COUNT: u64 = 1_000_000_000;
/// It also catches a closing time in milliseconds.
const MAX_OPEN_DAYS: u64 = 1_000;

/// The terms that a request asks for, with what it left out filled in.
struct Wishes {
    title: Label,
    hands: Hands,
    prizes: Vec<Prize>,
    mode: Mode,
    opening_seconds: u64,
    source: Option<Source>,
    closes_at: Option<u64>,
    page_rolls: bool,
    seating: Seating,
    absence: Absence,
    reveal: Reveal,
    only: Option<Only>,
}

pub async fn create(
    State(app): State<Arc<App>>,
    _: HasKey,
    Body(request): Body<NewDraw, LARGE>,
) -> Reply<CreatedDraw> {
    let seating = match (request.list_only, request.seat_everyone) {
        (Some(true), _) => Seating::ListOnly,
        (_, Some(true)) => Seating::Everyone,
        _ => Seating::Thrown,
    };
    let list = (request.invite.is_some() || request.blank_cards.is_some()).then(|| FirstList {
        names: request.invite.unwrap_or_default(),
        blank_cards: request.blank_cards.unwrap_or_default(),
    });
    if seating != Seating::Thrown && (request.source.is_none() || list.is_none()) {
        return Err(Refusal::bad_request("seat_everyone goes only with a source and invite"));
    }
    let wishes = Wishes {
        title: request.title,
        hands: request.hands.map_or(Ok(Hands::INFINITE), read_hands)?,
        prizes: request.prizes.unwrap_or_default(),
        mode: request.mode.unwrap_or_default(),
        opening_seconds: request.opening_seconds.unwrap_or(DEFAULT_OPENING_SECONDS),
        source: read_source(&app, request.source).await?,
        closes_at: request.closes_at,
        page_rolls: request.page_rolls.unwrap_or_default(),
        seating,
        absence: request.absence.unwrap_or_default(),
        reveal: request.reveal.unwrap_or_default(),
        only: request.only,
    };
    let host_token = Secret::random();
    let is_rehearsal = request.rehearsal.unwrap_or_default();
    let start = Start { list, is_rehearsal, look_of: request.look_of };
    let draw = app.hall.create(wishes.plan()?, host_token.hash(), start).await?;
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
    if request.reveal == Some(Reveal::Held) && players == Players::Tied {
        return Err(Refusal::bad_request("a tie-break cannot be held: its round shows the result"));
    }
    let source = read_source(&app, request.source).await?;
    let format1 = before.format1().filter(|_| source.is_none());
    let seating = match last.record.round.seating {
        listed @ (Seating::Everyone | Seating::ListOnly) => listed,
        _ if request.carry_over == Some(true) => Seating::Carried,
        _ => Seating::Thrown,
    };
    // A tie-break has no prizes of its own, and passes on those of the round behind it.
    let root = last.read(|round| round.root().record.clone())?;
    let prizes_before = root.terms.prizes().to_vec();
    let reveal_before = if players == Players::Tied { Reveal::AtOnce } else { root.round.reveal };
    let wishes = Wishes {
        seating,
        absence: request.absence.unwrap_or(last.record.round.absence),
        reveal: request.reveal.unwrap_or(reveal_before),
        only: request.only,
        title: request.title.unwrap_or_else(|| before.title().clone()),
        hands: request.hands.map_or(Ok(before.hands()), read_hands)?,
        prizes: request
            .prizes
            .or((players != Players::Tied).then_some(prizes_before))
            .unwrap_or_default(),
        mode: request.mode.or(format1.map(|terms| terms.mode())).unwrap_or_default(),
        opening_seconds: request.opening_seconds.unwrap_or(before.opening_window().as_secs()),
        source: source.or_else(|| Some(before.format2()?.source().clone())),
        closes_at: request.closes_at,
        page_rolls: request.page_rolls.unwrap_or_default(),
    };
    let draw = app.hall.play_again(last, wishes.plan()?, players, request.place).await?;
    Ok(created(&app, &draw, host_token.unwrap_or_default()))
}

pub async fn correct(
    State(app): State<Arc<App>>,
    HostedDraw(draw): HostedDraw,
    Body(Correction { title, prizes }): Body<Correction, LARGE>,
) -> Reply<Acknowledged> {
    prizes.as_deref().map(check_prizes).transpose()?;
    app.hall.correct(draw, title, prizes).await.map(acknowledge)
}

fn check_prizes(prizes: &[Prize]) -> Result<(), Refusal> {
    let is_miscounted = |prize: &Prize| !(1..=MAX_PRIZE_COUNT).contains(&prize.count);
    let reason = match prizes.iter().position(is_miscounted) {
        _ if prizes.len() > MAX_PRIZE_KINDS => format!("prizes: at most {MAX_PRIZE_KINDS} kinds"),
        Some(at) => format!("prizes[{at}].count must be from 1 to {MAX_PRIZE_COUNT}"),
        None => return Ok(()),
    };
    Err(Refusal::bad_request(reason))
}

fn read_hands(hands: Numeral) -> Result<Hands, Refusal> {
    hands.into_text().parse().map_err(|why| Refusal::bad_request(format!("hands: {why}")))
}

async fn read_source(app: &App, source: Option<NewSource>) -> Result<Option<Source>, Refusal> {
    let Some(source) = source else { return Ok(None) };
    Ok(Some(match source {
        NewSource::Dice { count } => Source::Dice { count: count.unwrap_or(DEFAULT_DICE) },
        NewSource::Drand { delay_seconds } => Source::Drand {
            chain: app.hall.beacon.chain().await?,
            delay_seconds: delay_seconds.unwrap_or(DEFAULT_DELAY_SECONDS),
        },
    }))
}

impl Wishes {
    fn plan(self) -> Result<Plan, Refusal> {
        check_prizes(&self.prizes)?;
        if let Some(reason) = self.objection() {
            return Err(Refusal::bad_request(reason));
        }
        let Self { title, hands, prizes, mode, opening_seconds, closes_at, page_rolls, .. } = self;
        let id = random_bytes().into();
        let terms = match self.source {
            None => gunbai_draw::Terms::new(id, title, hands, mode, opening_seconds, prizes)
                .map(Terms::Format1),
            Some(source) => {
                format2::Terms::new(id, title, hands, closes_at, source, prizes).map(Terms::Format2)
            }
        };
        let Self { seating, absence, reveal, only, .. } = self;
        let terms = terms.map_err(Refusal::bad_request)?;
        Ok(Plan { terms, page_rolls, seating, absence, reveal, only })
    }

    /// What the protocol allows, and this server does not.
    fn objection(&self) -> Option<String> {
        let now = Clock::default().seconds();
        let can_close = |time| (now + 1..=now + MAX_OPEN_DAYS * 24 * 60 * 60).contains(&time);
        Some(if self.seating != Seating::Thrown && self.source.is_none() {
            "only a round with a source can seat people who do not throw".into()
        } else if self.source.is_some() && self.mode != Mode::Spin {
            "a source turns every hand, so the mode cannot be \"classic\"".into()
        } else if self.page_rolls && !matches!(self.source, Some(Source::Dice { .. })) {
            "page_rolls goes only with dice".into()
        } else if self.closes_at.is_some() && self.source.is_none() {
            "closes_at goes only with drand".into()
        } else if !self.closes_at.is_none_or(can_close) {
            format!(
                "closes_at must be a Unix time in the next {MAX_OPEN_DAYS} days, and by the \
                 server's clock it is now {now}"
            )
        } else {
            return None;
        })
    }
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
