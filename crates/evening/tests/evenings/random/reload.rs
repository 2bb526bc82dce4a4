//! A restart: the series is loaded from its stored lines, and must look as it did.

use gunbai_evening::wire::{Addresses, PeopleQuery, Role};
use gunbai_evening::{Now, Series};
use serde::Serialize;

use crate::server::Server;

pub fn reload(server: &mut Server) {
    let loaded = server.load();
    let (before, after) = (views(&server.series, server.now), views(&loaded, server.now));
    assert_eq!(before.len(), after.len(), "a reload changed the number of views");
    for (before, after) in before.iter().zip(&after) {
        assert_eq!(before, after, "a reload changed a view");
    }
    server.series = loaded;
}

fn views(series: &Series, now: Now) -> Vec<String> {
    let people = series.people_list(&PeopleQuery::default(), Role::Desk);
    let mut views = vec![json(&(&people, series.column_values(), series.trace()))];
    for round in series.rounds() {
        views.push(json(&round.screen(Role::Desk, addresses(), Vec::new(), now)));
        views.push(json(&(round.draw_view(), round.news(), round.listing(), round.bursts())));
        views.push(json(&(round.invitations(), round.list_summary(), round.roster_file())));
        views.push(json(&(round.record(), round.award_list())));
        views.extend(round.seats.iter().map(|s| json(&round.seat_view(s.commitment, None, now))));
    }
    let latest = series.rounds().next_back().unwrap();
    for code in people.people.iter().filter_map(|person| person.code.as_deref()) {
        views.push(json(&(latest.whereabouts(Some(code), now), latest.own_seat(Some(code)))));
    }
    views
}

fn json(view: &impl Serialize) -> String {
    serde_json::to_string(view).unwrap()
}

fn addresses() -> Addresses {
    Addresses {
        code: String::new(),
        code_url: String::new(),
        join_url: String::new(),
        series_code: String::new(),
        series_url: String::new(),
        reachable: true,
        wifi: None,
        crowded_at: None,
    }
}
