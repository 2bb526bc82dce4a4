//! Opening a round, whether the first, a further one or a tie-break, and correcting it.

use super::command::{Context, Decision, Fresh};
use super::settings::{self, DEFAULT_ABSENCE, DEFAULT_REVEAL, Usual};
use super::{list, look};
use crate::event::{Event, RoundEvent, Rules, TieOf};
use crate::look::Look;
use crate::protocol::Draft;
use crate::refusal::Refusal;
use crate::series::{RoundView, Series};
use crate::time::Now;
use crate::wire::{
    Correction, DeletedDraws, NewDraw, NewRound, NewSource, Phase, Players, Reveal, Seating,
};

const SHOWN_TRACES: usize = 5;

/// The list, the look and the Wi-Fi, which are the whole series'. It empties `draw`'s list.
pub fn before_first_round(
    series: &Series,
    draw: &mut NewDraw,
    look: Option<Look>,
    context: &mut Context,
) -> Decision {
    let names = draw.invite.as_mut().map(std::mem::take).unwrap_or_default();
    let is_sealed = !matches!(draw.source, Some(NewSource::Janken {}));
    let mut events = list::issue(series, is_sealed, names, draw.blank_cards.unwrap_or(0), context)?;
    let prizes = draw.prizes.as_deref().unwrap_or_default();
    events.extend(look.into_iter().flat_map(|look| look::copy(look, prizes)));
    events.extend(draw.wifi.take().map(|wifi| look::set_wifi(Some(wifi))).transpose()?);
    Ok(events)
}

pub fn first_round(
    series: &Series,
    draw: NewDraw,
    fresh: Fresh,
    now: Now,
) -> Result<Event, Refusal> {
    let NewDraw {
        title,
        hands,
        mode,
        opening_seconds,
        prizes,
        absence,
        only,
        reveal,
        source,
        closes_at,
        page_rolls,
        ..
    } = draw;
    let mut wish = NewRound {
        hands,
        mode,
        opening_seconds,
        prizes,
        source,
        closes_at,
        page_rolls,
        ..NewRound::default()
    };
    let terms =
        settings::draft(&mut wish, Usual::first(title), fresh.id, fresh.chain.clone(), now)?;
    let by_invitation = draw.invite.is_some() || draw.blank_cards.is_some();
    let seating = match (draw.list_only, draw.seat_everyone) {
        (Some(true), _) => Seating::ListOnly,
        (_, Some(true)) => Seating::Everyone,
        _ => Seating::Thrown,
    };
    if seating != Seating::Thrown && !(by_invitation && terms.protocol.is_sealed()) {
        return Err(Refusal::bad_request(
            "seat_everyone goes only with invite, and with dice or drand",
        ));
    }
    let rules = Rules {
        number: 1,
        deleted_draws: deleted_draws(&fresh, now),
        code: fresh.code,
        players: Players::Everyone,
        tie: None,
        only,
        with_absent: false,
        by_invitation,
        seating,
        absence: absence.unwrap_or(DEFAULT_ABSENCE),
        reveal: reveal.unwrap_or(DEFAULT_REVEAL),
        page_rolls: page_rolls == Some(true),
        is_rehearsal: draw.rehearsal == Some(true),
    };
    open(series, terms, rules)
}

/// `last` is the latest round or, for a tie-break, the round that has the tie.
pub fn next(last: RoundView, mut wish: NewRound, fresh: Fresh, now: Now) -> Decision {
    let (series, players) = (last.series, wish.players.unwrap_or(Players::Everyone));
    let is_tie_break = players == Players::Tied;
    // A tie-break can be newer than the round after its own, and a further round follows that one.
    let overtaking = last.earlier_rounds().last().filter(|round| round.id() != last.root().id());
    let before = overtaking.filter(|_| last.is_tie_break() && !is_tie_break).unwrap_or(last);
    let root = before.root();
    let objection = match is_tie_break {
        false if wish.place.is_some() => Some("place goes only with the players \"tied\""),
        true if wish.only.is_some() => {
            Some("a tie-break is for all of the tied, so it takes no `only`")
        }
        true if wish.reveal == Some(Reveal::Held) => {
            Some("a tie-break cannot be held: its round shows the result")
        }
        _ => None,
    };
    objection.map_or(Ok(()), |reason| Err(Refusal::bad_request(reason)))?;

    // A tie-break has no prizes of its own, and passes on those of the round behind it.
    let usual = Usual {
        title: before.terms.title.clone(),
        hands: before.terms.hands,
        prizes: if is_tie_break { Vec::new() } else { root.terms.prizes.clone() },
        protocol: Some(before.terms.protocol.clone()),
    };
    let terms = settings::draft(&mut wish, usual, fresh.id, fresh.chain.clone(), now)?;
    let seating = match before.rules.seating {
        listed @ (Seating::Everyone | Seating::ListOnly) => listed,
        _ if wish.carry_over == Some(true) => Seating::Carried,
        _ => Seating::Thrown,
    };
    if seating != Seating::Thrown && !terms.protocol.is_sealed() {
        return Err(Refusal::bad_request(
            "only a round with dice or drand can seat people who do not throw",
        ));
    }
    if last.is_under_way() {
        return Err(Refusal::NotDone);
    }
    let rules = Rules {
        number: series.rounds.last().map_or(0, |latest| latest.rules.number) + 1,
        deleted_draws: deleted_draws(&fresh, now),
        code: fresh.code,
        players,
        tie: if is_tie_break {
            Some(tie_to_replay(last, wish.place)?)
        } else {
            require_latest(last).map(|()| None)?
        },
        only: wish.only,
        with_absent: wish.with_absent == Some(true),
        seating,
        absence: wish.absence.unwrap_or(root.rules.absence),
        reveal: if is_tie_break {
            Reveal::AtOnce
        } else {
            wish.reveal.unwrap_or(root.rules.reveal)
        },
        page_rolls: wish.page_rolls == Some(true),
        ..before.rules.clone()
    };
    Ok(vec![open(series, terms, rules)?])
}

/// The id stays, and with it every link and card.
pub fn correct(round: RoundView, Correction { title, prizes }: Correction) -> Decision {
    let old: &Draft = &round.terms;
    let (title, prizes) =
        (title.unwrap_or_else(|| old.title.clone()), prizes.unwrap_or_else(|| old.prizes.clone()));
    let new = settings::check(Draft { title, prizes, ..old.clone() })?;
    if (&new.title, &new.prizes) == (&old.title, &old.prizes) {
        return Ok(Vec::new());
    }
    round.require_open()?;
    if !round.seats.is_empty() {
        return Err(Refusal::AlreadyJoined);
    }
    let mut events = look::follow_correction(round, &new.prizes);
    events.push(Event::InRound(round.id(), RoundEvent::Corrected(Box::new(new))));
    Ok(events)
}

fn open(series: &Series, terms: Draft, rules: Rules) -> Result<Event, Refusal> {
    if let Some(only) = &rules.only
        && !series.people.all().any(|one| one.columns.get(&only.column) == Some(&only.value))
    {
        return Err(Refusal::bad_request("only: nobody has that value in that column"));
    }
    Ok(Event::Opened { terms: Box::new(terms), rules: Box::new(rules) })
}

/// A host could otherwise look at a held result, delete the draw, and hold it again unseen.
fn deleted_draws(fresh: &Fresh, now: Now) -> DeletedDraws {
    let mut latest = fresh.traces.clone();
    latest.retain(|trace| now.seconds() < trace.dropped_at + Fresh::TRACE_SECONDS);
    let count = latest.len();
    DeletedDraws { count, latest: latest.split_off(count.saturating_sub(SHOWN_TRACES)) }
}

/// Tie-breaks that are over do not count as later rounds.
fn require_latest(round: RoundView) -> Result<(), Refusal> {
    if round.later_rounds().any(|later| later.is_under_way() || !later.is_tie_break()) {
        return Err(Refusal::NotLatestRound);
    }
    if round.series.rounds().any(|one| one.is_under_way()) { Err(Refusal::NotDone) } else { Ok(()) }
}

/// Without `place`, the best tie that is not settled.
fn tie_to_replay(round: RoundView, place: Option<usize>) -> Result<TieOf, Refusal> {
    // A tie-break that was void leaves the tie as it stood.
    if let (Phase::Void, Some(parent), Some(tie)) = (round.phase(), round.parent(), round.rules.tie)
    {
        return tie_to_replay(parent, Some(tie.place));
    }
    if round.is_superseded() {
        return Err(Refusal::NotLatestRound);
    }
    let is_settled = |place| round.tie_break_of(place).is_some_and(|replay| !replay.is_under_way());
    let is_wanted = |shared| place.is_none_or(|place| place == shared) && !is_settled(shared);
    let (place, seats) =
        round.shared_places().find(|&(shared, _)| is_wanted(shared)).ok_or(Refusal::NoTie)?;
    if round.tie_break_of(place).is_some() {
        return Err(Refusal::NotLatestRound);
    }
    if !seats.into_iter().all(|seat| round.holder(seat).can_return()) {
        return Err(Refusal::bad_request(
            "a tied seat joined without a pass, and could not take part",
        ));
    }
    Ok(TieOf { parent: round.id(), place })
}
