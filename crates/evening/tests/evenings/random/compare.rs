//! Holds the crate's views against what the model predicts.

use gunbai_evening::wire::{Phase, Record, Role};
use gunbai_evening::{Refusal, RoundView};

use crate::model::awards::Awards;
use crate::model::{Round, Seat};
use crate::server::{Server, id};

pub fn compare(awards: &Awards, server: &Server) {
    let model = awards.model;
    let rounds: Vec<_> = server.series.rounds().map(|round| (round.id(), round.phase())).collect();
    let expected: Vec<_> = model.rounds.iter().map(|round| (id(round.id), round.phase)).collect();
    assert_eq!(rounds, expected, "the rounds and their phases");

    let called_off = model.rounds.iter().filter(|r| r.phase == Phase::Void && r.was_locked());
    let dropped = model.deleted_after_lock + called_off.count();
    assert_eq!(server.series.dropped_rounds().len(), dropped, "the rounds dropped after a lock");

    for round in &model.rounds {
        let view = server.round(round.id);
        match round.phase {
            Phase::Open => open_round(awards, round, server),
            Phase::Locked => roster(round, view),
            Phase::Done => {
                let record = view.record().unwrap();
                finished_round(awards, round, &record);
                results(awards, round, view);
            }
            Phase::Void => {}
        }
    }
}

/// What is too slow to compare after every act.
pub fn compare_people(awards: &Awards, server: &Server) {
    let model = awards.model;
    for number in model.numbers() {
        let (person, view) = (model.person(number), server.series.person_view(number, Role::Desk));
        let view = view.unwrap();
        assert_eq!(
            view.name.as_ref().map(|name| name.as_str()),
            model.name_of(number),
            "the name of {number}"
        );
        assert_eq!(view.code.as_ref(), person.has_code.then_some(&person.pass));
        assert_eq!((view.removed, view.gone_home), (person.removed, model.has_gone_home(number)));
        for round in model.rounds.iter().filter(|round| round.was_locked()) {
            let has_seat = |pass: &String| server.round(round.id).own_seat(Some(pass)).is_ok();
            let is_seated = round.seat_of(number).is_some();
            assert_eq!(has_seat(&person.pass), is_seated, "{number}'s seat in round {}", round.id);
            assert!(!person.old_passes.iter().any(has_seat), "an old pass of {number} works");
        }
    }
    for round in model.rounds.iter().filter(|round| round.was_locked()) {
        roster(round, server.round(round.id));
    }
}

fn open_round(awards: &Awards, round: &Round, server: &Server) {
    let (model, view, at) = (awards.model, server.round(round.id), round.id);
    let (summary, roster) = (view.list_summary(), awards.roster(round));
    let tickets = roster.iter().map(|seat| seat.tickets).sum();
    assert_eq!((summary.count, summary.tickets), (roster.len(), tickets), "round {at}: {roster:?}");
    assert_eq!(summary.turnout, awards.turnout(round), "the turnout of round {at}");

    let draw = view.draw_view();
    let thrown = roster.iter().filter(|seat| seat.thrown).count();
    assert_eq!(draw.seat_count, thrown, "the seats that count in round {at}");
    let tie_of = round.tie_of.map(|(behind, place)| (id(behind), place));
    assert_eq!(draw.tie_of.map(|tie| (tie.id, tie.place)), tie_of, "the tie of round {at}");

    for person in model.numbers() {
        let is_admitted = awards.admits(round, person);
        let reply = match round.throws.iter().find(|throw| throw.0 == person) {
            Some((_, throw)) => {
                view.seat_view(server.commitment(at, throw), None, server.now).err()
            }
            None => match view.admission(Some(&model.person(person).pass)) {
                Ok(admission) => {
                    let is_listed = awards.is_listed(round, person);
                    assert_eq!(admission.is_listed, is_listed, "is {person} listed in {at}?");
                    None
                }
                Err(refusal) => Some(refusal),
            },
        };
        match reply {
            None => assert!(is_admitted, "round {at} admits {person}"),
            Some(Refusal::NotInRound) => assert!(!is_admitted, "round {at} bars {person}"),
            Some(Refusal::PersonRemoved) => assert!(model.person(person).removed),
            Some(other) => panic!("round {at} tells {person}: {other}"),
        }
    }
}

fn roster(round: &Round, view: RoundView) {
    let seats = view.roster_file().unwrap().seats.into_iter().zip(view.seats.iter());
    let seats = seats.map(|(public, seat)| Seat {
        person: seat.person,
        name: public.name.to_string(),
        tickets: public.tickets,
        thrown: public.commitment.is_some(),
    });
    assert_eq!(seats.collect::<Vec<_>>(), round.roster, "the roster of round {}", round.id);
}

fn finished_round(awards: &Awards, round: &Round, record: &Record) {
    let (model, at) = (awards.model, round.id);
    let (root, person) = (model.root(at), |seat: usize| round.roster[seat].person);
    assert_eq!(record.turnout, Some(round.turnout), "the turnout of round {at}");

    let order: Vec<_> = record.order.iter().map(|&(seat, place)| (person(seat), place)).collect();
    let expected: Vec<_> = awards.sheet(at).order.iter().map(|r| (r.person, r.place)).collect();
    assert_eq!(order, expected, "the order of round {at}");

    let absent = (0..round.roster.len()).filter(|&seat| model.is_absent(at, person(seat)));
    assert_eq!(sorted(record.absent.clone()), absent.collect::<Vec<_>>(), "the absent of {at}");

    // Two of one prize are alike, so the order of their holders says nothing.
    let prizes = record.prizes.iter().map(|prize| (prize.kind, prize.seat)).collect();
    let holders = awards.sheet(root).holders();
    let expected = holders.filter_map(|(person, kind)| Some((kind, round.seat_of(person)?)));
    assert_eq!(sorted(prizes), sorted(expected.collect()), "the prizes and seats of round {at}");
    assert!(record.prizes.is_sorted_by_key(|prize| prize.kind), "round {at} has the best first");

    let reserves = awards.reserves(root).into_iter().zip(1..);
    let expected = reserves.filter_map(|(person, number)| Some((round.seat_of(person)?, number)));
    assert_eq!(sorted(record.reserves.clone()), sorted(expected.collect()), "the reserves of {at}");

    let ties = record.ties.iter().map(|tie| (tie.place, tie.size, tie.can_replay));
    let expected = model.ties(round).into_iter().map(|tie| (tie.place, tie.size, tie.can_replay));
    assert_eq!(ties.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "the ties of round {at}");

    let is_settled =
        |&place: &_| model.tie_break(at, place).is_some_and(|t| t.phase == Phase::Done);
    let settled: Vec<_> = (1..round.roster.len()).filter(is_settled).collect();
    assert_eq!(sorted(record.replayed_places.clone()), settled, "the settled places of {at}");

    let teams = record.teams.iter().map(|team| sorted(team.iter().map(|&s| person(s)).collect()));
    let expected = round.teams.iter().flat_map(|(_, teams)| teams).cloned().map(sorted);
    assert_eq!(teams.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "the teams of round {at}");
}

/// A tie-break's seat is told what holds in the round behind it.
fn results(awards: &Awards, round: &Round, view: RoundView) {
    let (model, at) = (awards.model, round.id);
    let root = model.root(at);
    let (sheet, reserves) = (awards.sheet(root), awards.reserves(root));
    for (seat, &Seat { person, .. }) in round.roster.iter().enumerate() {
        let result = view.result(seat).unwrap();
        let prize = result.prize.map(|label| label.as_str().parse().unwrap());
        let reserve = reserves.iter().position(|&other| other == person).map(|index| index + 1);
        assert_eq!(
            (result.final_place, prize, result.reserve),
            (sheet.order[sheet.row(person)].place, sheet.kind_of(person), reserve),
            "the place, prize and reserve number of {person} in round {at}",
        );
        assert_eq!(
            result.passed_down,
            sheet.is_passed_down(person),
            "the luck of {person} in {at}"
        );
        assert_eq!(result.won, awards.has_won(root, person), "has {person} won round {at}?");
        assert_eq!(result.absent, model.is_absent(at, person), "is {person} absent from {at}?");
        let teams = round.teams.as_ref();
        let team = teams.and_then(|(_, teams)| teams.iter().position(|t| t.contains(&person)));
        assert_eq!(result.team, team.map(|index| index + 1), "the team of {person} in {at}");
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items
}
