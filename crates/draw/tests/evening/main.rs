//! Random evenings: the awards match a naive model, and keep their promises after every event.

mod model;

use gunbai_draw::Prize;
use gunbai_draw::awards::{Absence, Attendance, Awards, Fate, Standing, TieBreak, awards};
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use self::model::Evening;

fn real(evening: &Evening, prizes: &[Prize]) -> Awards {
    let drawn: Vec<_> =
        evening.drawn.iter().map(|&(seat, place)| Standing { seat, place }).collect();
    let tie_break = |(place, played): &(usize, Vec<usize>)| TieBreak {
        place: *place,
        order: played.iter().zip(1..).map(|(&seat, place)| Standing { seat, place }).collect(),
    };
    let tie_breaks: Vec<_> = evening.tie_breaks.iter().map(tie_break).collect();
    let remarks: Vec<_> =
        evening.remarks.iter().map(|&(seat, is_absent)| Attendance { seat, is_absent }).collect();
    let rule = if evening.replaces { Absence::Replace } else { Absence::MoveUp };
    awards(&drawn, prizes, &tie_breaks, &remarks, rule)
}

fn random_round(rng: &mut SmallRng) -> (Evening, Vec<Prize>) {
    let mut seats: Vec<usize> = (0..rng.random_range(1..10)).collect();
    seats.shuffle(rng);
    let mut drawn: Vec<(usize, usize)> = Vec::new();
    for (row, seat) in seats.into_iter().enumerate() {
        let shared = drawn.last().filter(|_| rng.random()).map(|above| above.1);
        drawn.push((seat, shared.unwrap_or(row + 1)));
    }
    let kinds = rng.random_range(0..5);
    let prize =
        |kind| Prize { count: rng.random_range(1..4), label: format!("P{kind}").parse().unwrap() };
    let prizes: Vec<Prize> = (0..kinds).map(prize).collect();
    let labels =
        prizes.iter().flat_map(|prize| vec![prize.label.to_string(); prize.count as usize]);
    let (tie_breaks, remarks) = Default::default();
    (
        Evening { drawn, prizes: labels.collect(), tie_breaks, remarks, replaces: rng.random() },
        prizes,
    )
}

fn prize_of(awards: &Awards, seat: usize) -> Option<usize> {
    if let Fate::Prize { kind, .. } = awards.fates[seat] { Some(kind) } else { None }
}

#[test]
fn every_event_leaves_the_models_awards_and_no_prize_is_lost() {
    let mut rng = SmallRng::seed_from_u64(1);
    for _ in 0..1500 {
        let (mut evening, prizes) = random_round(&mut rng);
        let seats = evening.drawn.len();
        for _ in 0..20 {
            let before = real(&evening, &prizes);
            let (seat, place) = evening.drawn[rng.random_range(0..seats)];
            let event = rng.random_range(0..8);
            match event {
                0 => {
                    let tied =
                        evening.drawn.iter().filter(|row| row.1 == place && rng.random_bool(0.8));
                    let mut played: Vec<_> = tied.map(|row| row.0).collect();
                    played.shuffle(&mut rng);
                    evening.tie_breaks.push((place, played));
                }
                1 => evening.tie_breaks.retain(|tie_break| tie_break.0 != place),
                _ => evening.remarks.push((seat, event < 5)),
            }

            let after = real(&evening, &prizes);
            let label = |seat| prizes[prize_of(&after, seat).unwrap()].label.to_string();
            let held: Vec<_> = after.holders.iter().map(|&seat| (label(seat), seat)).collect();
            assert_eq!(held, evening.awards());

            let present: Vec<_> =
                evening.order().into_iter().filter(|&seat| !evening.is_absent(seat)).collect();
            let (winners, reserves): (Vec<usize>, Vec<usize>) =
                present.iter().partition(|&&seat| prize_of(&after, seat).is_some());
            assert_eq!([winners.len(), held.len()], [present.len().min(evening.prizes.len()); 2]);
            assert!(
                reserves.iter().zip(1..).all(|(&seat, at)| after.fates[seat] == Fate::Reserve(at))
            );
            if evening.replaces && (2..5).contains(&event) {
                let kept = |&other: &usize| {
                    other == seat || prize_of(&before, other) == prize_of(&after, other)
                };
                assert!(before.holders.iter().all(kept), "an absence moved another's prize");
            }
        }
    }
}

#[test]
fn those_who_tie_again_or_do_not_play_still_share_a_place() {
    let standings = |rows: &[(usize, usize)]| {
        rows.iter().map(|&(seat, place)| Standing { seat, place }).collect::<Vec<_>>()
    };
    let drawn = standings(&[(6, 1), (0, 2), (1, 2), (2, 2), (3, 2), (4, 2), (5, 7)]);
    let tie_break = TieBreak { place: 2, order: standings(&[(4, 1), (3, 2), (1, 2)]) };
    let order = awards(&drawn, &[], &[tie_break], &[], Absence::Replace).order;
    assert_eq!(order, standings(&[(6, 1), (4, 2), (3, 3), (1, 3), (0, 5), (2, 5), (5, 7)]));
}
