//! Defaults, repeated requests, and what outlasts a draw.

use gunbai_draw::format2::{Chain, Source};
use gunbai_evening::codes::hash;
use gunbai_evening::event::Request;
use gunbai_evening::wire::{Absence, DroppedRound, FormatView};
use gunbai_evening::{Command, Fresh, Refusal};
use serde_json::{from_value, json};

use super::party::{listed_party, open_party};
use crate::server::{Server, fresh, id};

const DAY_MILLIS: u64 = 24 * 60 * 60 * 1000;

fn source(party: &Server) -> Source {
    let FormatView::Format2 { source, .. } = party.round(1).draw_view().format else { panic!() };
    *source
}

fn delete(mut party: Server) -> Option<DroppedRound> {
    party.execute(1, Command::Delete { with_later: true }).unwrap();
    party.series.trace()
}

#[test]
fn a_repeated_request_creates_one_draw() {
    let request = Request { key: hash("key"), content: hash("Party") };
    let create = |server: &mut Server, request| {
        server.write(|evening| {
            evening.once(Some(request), |evening| {
                let draw = from_value(json!({"title": "Party"})).unwrap();
                evening.create(draw, fresh(1), None).map(|()| id(1))
            })
        })
    };
    let mut server = Server::empty();
    assert_eq!(create(&mut server, request).unwrap(), id(1));
    let stored = server.lines.len();
    server.series = server.load();
    assert_eq!(create(&mut server, request).unwrap(), id(1));
    assert_eq!((server.lines.len(), server.series.rounds().count()), (stored, 1));
    let other = Request { content: hash("Another party"), ..request };
    assert!(matches!(create(&mut server, other), Err(Refusal::KeyReused)));
}

#[test]
fn a_title_alone_gives_dice_and_replaces_the_absent() {
    let party = open_party(json!({}));
    assert_eq!(source(&party), Source::Dice { count: 10 });
    assert_eq!(party.round(1).draw_view().absence, Absence::Replace);
}

#[test]
fn a_timed_draw_leaves_ten_minutes_to_post_its_fingerprint() {
    let closes_at = Server::empty().now.seconds() + 3600;
    let draw = json!({"title": "Party", "source": {"kind": "drand"}, "closes_at": closes_at});
    let party = Server::create(draw, Fresh { chain: Some(Chain::quicknet()), ..fresh(1) });
    assert!(matches!(source(&party), Source::Drand { delay_seconds: 600, .. }));
}

#[test]
fn a_draw_deleted_after_its_lock_shows_on_new_draws_for_a_day() {
    let mut party = listed_party(3, json!({"reveal": "held"}));
    party.play(1);
    let roster = party.round(1).roster_file().unwrap().roster;
    let trace = delete(party).unwrap();
    assert_eq!((trace.roster, trace.deleted), (roster, true));

    let aged = |age| DroppedRound { dropped_at: trace.dropped_at - age, ..trace.clone() };
    let ages = [Fresh::TRACE_SECONDS, Fresh::TRACE_SECONDS - 1, 50, 40, 30, 20, 10];
    let draw = json!({"title": "Again", "invite": ["Aoi"], "seat_everyone": true});
    let mut again = Server::create(draw, Fresh { traces: ages.map(aged).into(), ..fresh(1) });
    again.play(1);
    let shown = again.round(1).record().unwrap().deleted_draws;
    let shown_ages: Vec<_> = shown.latest.iter().map(|t| trace.dropped_at - t.dropped_at).collect();
    assert_eq!((shown.count, &shown_ages[..]), (6, &ages[2..]));
}

#[test]
fn a_rehearsal_or_a_draw_that_never_locked_leaves_nothing() {
    let mut rehearsal = listed_party(3, json!({"rehearsal": true}));
    rehearsal.play(1);
    assert!(delete(rehearsal).is_none());
    assert!(delete(listed_party(3, json!({}))).is_none());
}

#[test]
fn the_short_code_works_until_a_day_after_the_last_round_ends() {
    let mut party = listed_party(3, json!({}));
    party.play(1);
    party.next(1, json!({})).unwrap();
    party.wait(7 * DAY_MILLIS);
    assert!(party.series.takes_codes(party.now));
    party.play(2);
    party.wait(DAY_MILLIS - 1000);
    assert!(party.series.takes_codes(party.now));
    party.wait(1000);
    assert!(!party.series.takes_codes(party.now));
    assert!(!party.load().takes_codes(party.now));
}
