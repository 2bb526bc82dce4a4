//! Opening a round, whether the first, a further one or a tie-break, and correcting it.

use super::command::{Context, Decision, Fresh};
use super::settings::{self, DEFAULT_ABSENCE, DEFAULT_REVEAL};
use super::{list, look};
use crate::event::{Event, Room, RoundEvent, Rules, TieOf};
use crate::protocol::Draft;
use crate::refusal::{Refusal, Result, refuse_if};
use crate::series::{RoundView, Series};
use crate::time::Now;
use crate::wire::{
    Correction, DeletedDraws, NewDraw, NewRound, NewSource, Phase, Players, Reveal, Seating,
};

const SHOWN_TRACES: usize = 5;

/// What is the whole series': its list, which this takes out of `draw`, and its Wi-Fi.
pub fn before_first_round(series: &Series, draw: &mut NewDraw, context: &mut Context) -> Decision {
    let names = draw.invite.as_mut().map(std::mem::take).unwrap_or_default();
    let is_sealed = !matches!(draw.source, Some(NewSource::Janken {}));
    let mut events = list::issue(series, is_sealed, names, draw.blank_cards.unwrap_or(0), context)?;
    events.extend(draw.wifi.take().map(|wifi| look::set_wifi(Some(wifi))).transpose()?);
    Ok(events)
}

pub fn first_round(
    series: &Series,
    draw: NewDraw,
    room: Option<Room>,
    fresh: Fresh,
    now: Now,
) -> Decision {
    let NewDraw { hands, mode, opening_seconds, prizes, source, closes_at, page_rolls, .. } = draw;
    let wish = NewRound { title: Some(draw.title), hands, mode, prizes, ..NewRound::default() };
    let mut wish = NewRound { opening_seconds, source, closes_at, page_rolls, ..wish };
    let terms = settings::draft(&mut wish, None, &fresh, now)?;
    let seating = match (draw.list_only, draw.seat_everyone) {
        (Some(true), _) => Seating::ListOnly,
        (_, Some(true)) => Seating::Everyone,
        _ => Seating::Thrown,
    };
    let by_invitation = draw.invite.is_some() || draw.blank_cards.is_some();
    refuse_if!(seating != Seating::Thrown && !by_invitation, "seat_everyone goes only with invite");
    let rules = Rules {
        number: 1,
        deleted_draws: deleted_draws(&fresh, room, now),
        code: fresh.code,
        players: Players::Everyone,
        tie: None,
        only: draw.only,
        with_absent: false,
        by_invitation,
        seating,
        absence: draw.absence.unwrap_or(DEFAULT_ABSENCE),
        reveal: draw.reveal.unwrap_or(DEFAULT_REVEAL),
        page_rolls: page_rolls == Some(true),
        is_rehearsal: draw.rehearsal == Some(true),
        room,
    };
    open(series, terms, rules)
}

/// `last` is the latest round or, for a tie-break, the round that has the tie.
pub fn next(last: RoundView, mut wish: NewRound, fresh: Fresh, now: Now) -> Decision {
    let players = wish.players.unwrap_or(Players::Everyone);
    let is_tie_break = players == Players::Tied;
    // A tie-break can be newer than the round after its own, and a further round follows that one.
    let overtaking = last.earlier_rounds().last().filter(|round| round.id() != last.root().id());
    let before = overtaking.filter(|_| last.is_tie_break() && !is_tie_break).unwrap_or(last);
    let root = before.root();
    if is_tie_break {
        refuse_if!(wish.only.is_some(), "a tie-break is for all of the tied, and takes no `only`");
        let reveal = wish.reveal.replace(Reveal::AtOnce);
        refuse_if!(reveal == Some(Reveal::Held), "a tie-break is held only with its round");
    } else {
        refuse_if!(wish.place.is_some(), "place goes only with the players \"tied\"");
        wish.prizes.get_or_insert_with(|| root.terms.prizes.clone());
    }
    let terms = settings::draft(&mut wish, Some(&before.terms), &fresh, now)?;
    refuse_if!(last.is_under_way(), NotDone);
    let tie = is_tie_break.then(|| tie_to_replay(last, wish.place)).transpose()?;
    // Tie-breaks that are over do not count as later rounds.
    let is_past = last.later_rounds().any(|later| later.is_under_way() || !later.is_tie_break());
    refuse_if!(!is_tie_break && is_past, NotLatestRound);
    refuse_if!(!is_tie_break && last.series.rounds().any(|round| round.is_under_way()), NotDone);
    let rules = Rules {
        number: last.series.rounds.last().map_or(0, |latest| latest.rules.number) + 1,
        deleted_draws: deleted_draws(&fresh, last.rules.room, now),
        // Each further code would make a guess likelier to find some room.
        code: if last.series.is_room() { last.rules.code.clone() } else { fresh.code },
        players,
        tie,
        only: wish.only,
        with_absent: wish.with_absent == Some(true),
        seating: match before.rules.seating {
            listed @ (Seating::Everyone | Seating::ListOnly) => listed,
            _ if wish.carry_over == Some(true) => Seating::Carried,
            _ => Seating::Thrown,
        },
        absence: wish.absence.unwrap_or(root.rules.absence),
        reveal: wish.reveal.unwrap_or(root.rules.reveal),
        page_rolls: wish.page_rolls == Some(true),
        ..before.rules.clone()
    };
    open(last.series, terms, rules)
}

/// The id stays, and with it every link and card.
pub fn correct(round: RoundView, Correction { title, prizes }: Correction) -> Decision {
    let old: &Draft = &round.terms;
    let title = title.unwrap_or_else(|| old.title.clone());
    let prizes = prizes.unwrap_or_else(|| old.prizes.clone());
    let new = settings::check(Draft { title, prizes, ..old.clone() })?;
    if (&new.title, &new.prizes) == (&old.title, &old.prizes) {
        return Ok(Vec::new());
    }
    round.require_open()?;
    refuse_if!(!round.seats.is_empty(), AlreadyJoined);
    let mut events = look::follow_correction(round, &new.prizes);
    events.push(round.event(RoundEvent::Corrected(Box::new(new))));
    Ok(events)
}

fn open(series: &Series, terms: Draft, rules: Rules) -> Decision {
    let cannot_seat = rules.seating != Seating::Thrown && !terms.protocol.is_sealed();
    refuse_if!(cannot_seat, "only dice or drand can seat people who do not throw");
    let is_for_nobody = !series.people.all().any(|person| rules.is_for(person));
    refuse_if!(rules.only.is_some() && is_for_nobody, "only: nobody has that value in that column");
    Ok(vec![Event::Opened { terms: Box::new(terms), rules: Box::new(rules) }])
}

/// A host could otherwise look at a held result, delete the draw, and hold it again unseen. A room
/// has no host, and its strangers have no business with the server's draws.
fn deleted_draws(fresh: &Fresh, room: Option<Room>, now: Now) -> DeletedDraws {
    let mut latest = fresh.traces.clone();
    latest
        .retain(|trace| room.is_none() && now.seconds() < trace.dropped_at + Fresh::TRACE_SECONDS);
    let count = latest.len();
    DeletedDraws { count, latest: latest.split_off(count.saturating_sub(SHOWN_TRACES)) }
}

/// Without `place`, the best tie that is not settled.
fn tie_to_replay(round: RoundView, place: Option<usize>) -> Result<TieOf> {
    // A tie-break that was void leaves the tie as it stood.
    if let (Phase::Void, Some(parent), Some(tie)) = (round.phase(), round.parent(), round.rules.tie)
    {
        return tie_to_replay(parent, Some(tie.place));
    }
    refuse_if!(round.is_superseded(), NotLatestRound);
    let is_settled = |place| round.tie_break_of(place).is_some_and(|replay| !replay.is_under_way());
    let is_wanted = |shared| place.is_none_or(|place| place == shared) && !is_settled(shared);
    let (place, seats) =
        round.shared_places().find(|&(shared, _)| is_wanted(shared)).ok_or(Refusal::NoTie)?;
    refuse_if!(round.tie_break_of(place).is_some(), NotLatestRound);
    let can_play = seats.into_iter().all(|seat| round.holder(seat).can_return());
    refuse_if!(!can_play, "a tied seat joined without a pass, and could not take part");
    Ok(TieOf { parent: round.id(), place })
}
