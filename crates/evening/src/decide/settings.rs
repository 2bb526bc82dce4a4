//! From what a host asks for to a round's terms: the defaults, and what does not go together.

use gunbai_draw::format2::{Chain, Source};
use gunbai_draw::{DrawId, Hands, Label, Mode, Prize};

use crate::protocol::{Draft, Protocol, Terms};
use crate::refusal::Refusal;
use crate::time::Now;
use crate::wire::{Absence, NewRound, NewSource, Reveal};

pub const DEFAULT_ABSENCE: Absence = Absence::Replace;
pub const DEFAULT_REVEAL: Reveal = Reveal::AtOnce;
const DEFAULT_DICE: u64 = 10;
const DEFAULT_OPENING_SECONDS: u64 = 15;
/// A room watches the countdown.
const DEFAULT_DELAY_SECONDS: u64 = 10;
/// A timed draw's host needs time to post the fingerprint.
const DEFAULT_TIMED_DELAY_SECONDS: u64 = 600;
/// Every phone downloads and hashes the list of prizes.
const MAX_PRIZE_KINDS: usize = 200;
const MAX_PRIZE_COUNT: u64 = 1_000_000_000;
/// It also catches a closing time in milliseconds.
const MAX_OPEN_DAYS: u64 = 1_000;

/// What a round has unless its settings say otherwise.
pub struct Usual {
    pub title: Label,
    pub hands: u64,
    pub prizes: Vec<Prize>,
    /// That of the round before, if there is one.
    pub protocol: Option<Protocol>,
}

impl Usual {
    pub fn first(title: Label) -> Self {
        Self { title, hands: Hands::INFINITE.count(), prizes: Vec::new(), protocol: None }
    }
}

/// Takes the terms out of `wish`.
pub fn draft(
    wish: &mut NewRound,
    usual: Usual,
    id: DrawId,
    chain: Option<Chain>,
    now: Now,
) -> Result<Draft, Refusal> {
    let hands = wish.hands.take().map(|hands| hands.into_text().parse::<Hands>()).transpose();
    let hands = hands.map_err(|why| Refusal::bad_request(format!("hands: {why}")))?;
    let protocol = protocol(wish, usual.protocol, chain)?;
    let can_close =
        |time| (now.seconds() + 1..=now.seconds() + MAX_OPEN_DAYS * 24 * 60 * 60).contains(&time);
    let objection = if protocol.is_sealed() && wish.mode == Some(Mode::Classic) {
        "dice and drand turn every hand, so the mode cannot be \"classic\" unless the source is \
         {\"kind\": \"janken\"}"
            .into()
    } else if wish.page_rolls == Some(true) && !matches!(protocol.source(), Ok(Source::Dice { .. }))
    {
        "page_rolls goes only with dice".into()
    } else if wish.closes_at.is_some() && protocol.chain().is_none() {
        "closes_at goes only with drand".into()
    } else if !wish.closes_at.is_none_or(can_close) {
        format!(
            "closes_at must be a Unix time in the next {MAX_OPEN_DAYS} days, and by the server's \
             clock it is now {}",
            now.seconds()
        )
    } else {
        return check(Draft {
            id,
            title: wish.title.take().unwrap_or(usual.title),
            hands: hands.map_or(usual.hands, Hands::count),
            prizes: wish.prizes.take().unwrap_or(usual.prizes),
            protocol,
        });
    };
    Err(Refusal::BadRequest { reason: objection })
}

pub fn check(draft: Draft) -> Result<Draft, Refusal> {
    let is_miscounted = |prize: &Prize| !(1..=MAX_PRIZE_COUNT).contains(&prize.count);
    let reason = match draft.prizes.iter().position(is_miscounted) {
        _ if draft.prizes.len() > MAX_PRIZE_KINDS => {
            format!("prizes: at most {MAX_PRIZE_KINDS} kinds")
        }
        Some(at) => format!("prizes[{at}].count must be from 1 to {MAX_PRIZE_COUNT}"),
        None => return Terms::new(draft.clone()).map(|_| draft),
    };
    Err(Refusal::BadRequest { reason })
}

fn protocol(
    wish: &NewRound,
    before: Option<Protocol>,
    chain: Option<Chain>,
) -> Result<Protocol, Refusal> {
    let closes_at = wish.closes_at;
    let delay =
        if closes_at.is_some() { DEFAULT_TIMED_DELAY_SECONDS } else { DEFAULT_DELAY_SECONDS };
    let janken = |mode, seconds| Protocol::Janken {
        mode: wish.mode.unwrap_or(mode),
        opening_seconds: wish.opening_seconds.unwrap_or(seconds),
    };
    let source = match (&wish.source, before) {
        (None | Some(NewSource::Janken {}), Some(Protocol::Janken { mode, opening_seconds })) => {
            return Ok(janken(mode, opening_seconds));
        }
        (Some(NewSource::Janken {}), None) => {
            return Ok(janken(Mode::Spin, DEFAULT_OPENING_SECONDS));
        }
        // Its people may have tickets, which janken alone cannot count.
        (Some(NewSource::Janken {}), Some(_)) => {
            return Err(Refusal::bad_request(
                "a series with dice or drand cannot go back to janken alone",
            ));
        }
        (Some(NewSource::Dice { count }), _) => {
            Source::Dice { count: count.unwrap_or(DEFAULT_DICE) }
        }
        (Some(NewSource::Drand { delay_seconds }), _) => Source::Drand {
            chain: chain.ok_or(Refusal::NoBeacon)?,
            delay_seconds: delay_seconds.unwrap_or(delay),
        },
        // A delay that suits a room does not suit a timed draw, nor the other way round.
        (
            None,
            Some(Protocol::Sealed { source: Source::Drand { chain, .. }, closes_at: before }),
        ) if before.is_some() != closes_at.is_some() => {
            Source::Drand { chain, delay_seconds: delay }
        }
        (None, Some(Protocol::Sealed { source, .. })) => source,
        (None, None) => Source::Dice { count: DEFAULT_DICE },
    };
    Ok(Protocol::Sealed { source, closes_at })
}
