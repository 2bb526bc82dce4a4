use std::collections::BTreeMap;

use gunbai_draw::Prize;
use gunbai_draw::awards::{Absence, Attendance, Fate, Standing, awards};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::*;

fn programme(holders: &[&[usize]]) -> Programme {
    Programme {
        opening: &[Beat::Ready],
        holders: holders.iter().map(|seats| seats.to_vec()).collect(),
    }
}

fn after(ceremony: &mut Ceremony, step: Step, programme: &Programme) -> Beat {
    ceremony.take(step, programme);
    ceremony.beat(programme).clone()
}

#[test]
fn each_prize_has_two_beats_from_the_least_up() {
    let opening = &[Beat::Thrown, Beat::Turned];
    let programme = Programme { opening, ..programme(&[&[7], &[], &[3, 5]]) };
    let mut ceremony = Ceremony::new(false);
    assert_eq!(ceremony.beat(&programme), &Beat::Thrown);
    let beats: Vec<_> = (0..7).map(|_| after(&mut ceremony, Step::Next, &programme)).collect();
    let result = Beat::Result { named: vec![] };
    let expected = [
        Beat::Turned,
        Beat::Prize { prize: 2 },
        Beat::Winners { prize: 2, named: vec![(3, 2), (5, 2)] },
        Beat::Prize { prize: 0 },
        Beat::Winners { prize: 0, named: vec![(7, 0)] },
        result.clone(),
        result,
    ];
    assert_eq!(beats, expected);
}

#[test]
fn many_winners_come_in_equal_groups_or_one_by_one_or_all_the_rest() {
    let seats: Vec<usize> = (0..130).collect();
    let (programme, mut ceremony) = (programme(&[&seats]), Ceremony::new(false));
    let pace = Step::Pace { one_by_one: Some(true), plays_itself: None };
    let counts = [Step::Next, Step::Next, pace, Step::Next, Step::Rest]
        .map(|step| after(&mut ceremony, step, &programme).named().len());
    assert_eq!(counts, [0, 44, 44, 1, 85]);
}

#[test]
fn a_prize_that_has_named_nobody_can_make_way_for_another() {
    let (programme, mut ceremony) = (programme(&[&[0], &[1], &[2]]), Ceremony::new(false));
    assert_eq!(after(&mut ceremony, Step::Next, &programme), Beat::Prize { prize: 2 });
    assert_eq!(after(&mut ceremony, Step::Back, &programme), Beat::Ready);
    ceremony.take(Step::Choose { prize: 0 }, &programme);
    assert_eq!(after(&mut ceremony, Step::Next, &programme), Beat::Prize { prize: 0 });
    ceremony.take(Step::Next, &programme);
    assert_eq!(after(&mut ceremony, Step::Next, &programme), Beat::Prize { prize: 2 });
}

/// The model is a listener, who notes each thing that is said on stage.
#[test]
fn whatever_the_host_does_the_room_hears_the_truth_and_in_the_end_all_of_it() {
    for seed in 0..400 {
        let mut rng = SmallRng::seed_from_u64(seed);
        let seats = rng.random_range(1..12);
        let order: Vec<_> = (0..seats).map(|seat| Standing { seat, place: seat + 1 }).collect();
        let prizes: Vec<_> = (0..rng.random_range(1..4))
            .map(|kind| Prize {
                count: rng.random_range(1..4),
                label: format!("{kind}").parse().unwrap(),
            })
            .collect();
        let rule = if seed % 2 == 0 { Absence::Replace } else { Absence::MoveUp };
        let (mut ceremony, mut remarks) = (Ceremony::new(false), Vec::new());
        let (mut heard, mut ever_heard) = (BTreeMap::new(), HashSet::new());
        for turn in 0..80 {
            let is_free = turn < 40;
            if is_free && rng.random_bool(0.2) {
                let seat = rng.random_range(0..seats);
                remarks.push(Attendance { seat, is_absent: rng.random_bool(0.7) });
            }
            let mut truth = BTreeMap::new();
            let mut holders = vec![Vec::new(); prizes.len()];
            for (seat, fate) in
                awards(&order, &prizes, &[], &remarks, rule).fates.iter().enumerate()
            {
                if let &Fate::Prize { kind, .. } = fate {
                    truth.insert(seat, kind);
                    holders[kind].push(seat);
                }
            }
            let programme = Programme { opening: &[Beat::Thrown, Beat::Turned], holders };
            let step = match rng.random_range(0..40) {
                _ if !is_free => Step::Next,
                0 => Step::End,
                1..3 => Step::Rest,
                3..7 => Step::Reserve,
                7..14 => Step::Back,
                14..18 => Step::Choose { prize: rng.random_range(0..5) },
                18..21 => Step::Pace { one_by_one: Some(rng.random()), plays_itself: None },
                _ => Step::Next,
            };
            let (promised, staged) = (ceremony.following(&programme), ceremony.beats.len());
            let beat = after(&mut ceremony, step, &programme);
            if let (Step::Next, Some(promised)) = (step, promised) {
                assert_eq!(beat, promised, "seed {seed}");
            }
            if ceremony.beats.len() > staged {
                if let Beat::Replacement { lost, .. } = &beat {
                    for (seat, prize) in lost {
                        assert_eq!(heard.remove(seat), Some(*prize), "seed {seed}");
                        assert_ne!(truth.get(seat), Some(prize), "seed {seed}");
                    }
                }
                for &(seat, prize) in beat.named() {
                    assert_eq!(truth.get(&seat), Some(&prize), "seed {seed}");
                    assert_ne!(heard.insert(seat, prize), Some(prize), "seed {seed}");
                    ever_heard.insert(seat);
                }
            }
            assert_eq!(ceremony.named_seats().collect::<HashSet<_>>(), ever_heard, "seed {seed}");
            let stored = serde_json::to_string(&ceremony).unwrap();
            assert_eq!(serde_json::from_str::<Ceremony>(&stored).unwrap(), ceremony);
            if turn == 79 {
                assert!(ceremony.has_ended && matches!(beat, Beat::Result { .. }), "seed {seed}");
                assert!(heard.iter().all(|(seat, prize)| truth.get(seat) == Some(prize)));
                // Only someone who returns after the end gains a prize with no beat to say so.
                let has_returned = |seat| remarks.iter().any(|r| r.seat == seat && !r.is_absent);
                assert!(heard == truth || (0..seats).any(has_returned), "seed {seed}");
            }
        }
    }
}
