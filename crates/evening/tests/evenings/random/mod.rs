//! Random evenings, in which the crate is compared with the model after every act.
//!
//! `EVENINGS=N` sets how many are played, and `SEED=N` the seed of the first.

mod audience;
mod compare;
mod host;
mod invariants;
mod reached;
mod reload;
mod requests;
mod room;

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gunbai_evening::Refusal;
use gunbai_evening::wire::{Phase, Role};

use self::audience::Audience;
use self::host::Host;
use self::invariants::Invariants;
use self::reached::{REFUSALS, Reached};
use crate::act::Act;
use crate::model::{Model, Standing, Verdict};
use crate::server::{Server, code};

const EVENINGS: u64 = 3000;
/// Enough for three or four rounds, and their tie-breaks.
const ACTS: usize = 70;

#[test]
fn random_evenings_go_as_the_model_says() {
    run(EVENINGS, &REFUSALS, |seed, story, reached| play(&mut Host::new(seed), story, reached));
}

/// How an evening began and what was done in it, to print if it fails.
struct Story<A> {
    plan: String,
    acts: Vec<A>,
}

/// A run of the usual length must meet each of `refusals`.
fn run<A: Debug>(
    usual: u64,
    refusals: &[&'static str],
    play: impl Fn(u64, &mut Story<A>, &mut Reached),
) {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let (first, count) = (setting("SEED").unwrap_or(1), setting("EVENINGS").unwrap_or(usual));
    let mut reached = Reached::default();
    for seed in first..first + count {
        let mut story = Story { plan: String::new(), acts: Vec::new() };
        if catch_unwind(AssertUnwindSafe(|| play(seed, &mut story, &mut reached))).is_err() {
            let acts: Vec<_> = story.acts.iter().map(|act| format!("{act:?}")).collect();
            panic!("{}\n{}\nfailed with SEED={seed} EVENINGS=1", story.plan, acts.join("\n"));
        }
    }
    eprintln!("{count} evenings reached {reached:#?}");
    if count >= usual {
        reached.assert_all(refusals);
    }
}

fn assert_agree(reply: &Result<(), Refusal>, verdict: Verdict, reached: &mut Reached) {
    match (reply.as_ref().map_err(code), verdict) {
        (Ok(()), Ok(())) => {}
        (Err(code), Err(codes)) if codes.contains(&code.as_str()) => {
            reached.note(codes.into_iter().find(|&known| known == code).unwrap(), true);
        }
        (reply, verdict) => panic!("the crate says {reply:?}, and the model {verdict:?}"),
    }
}

fn play(host: &mut Host, story: &mut Story<Act>, reached: &mut Reached) {
    let (plan, acts) = (&host.plan(), &mut story.acts);
    story.plan = format!("{plan:?}");
    let (mut model, mut server) = (Model::new(plan), requests::create(plan));
    let (mut audience, mut invariants) = (Audience::default(), Invariants::default());
    tell_what_is_random(&mut model, &server);
    for turn in 1..=ACTS {
        // A repeated deletion would name a round that is gone.
        let repeat = acts.last().filter(|act| !matches!(act, Act::Delete { .. }) && host.chance(8));
        let is_repeat = repeat.is_some();
        acts.push(repeat.cloned().unwrap_or_else(|| host.act(&model)));
        let act = acts.last().unwrap();

        let seq = server.series.seq;
        let reply = requests::send(&mut server, act, model.last_id + 1);
        let has_written = server.series.seq != seq;
        assert_agree(&reply, model.apply(act), reached);
        assert!(reply.is_ok() || !has_written, "a refusal wrote something");
        // These move on each time, as they are meant to.
        if is_repeat && !matches!(act, Act::Step(..) | Act::Wait { .. }) {
            assert!(!has_written, "a repeat wrote something");
            let is_keyed = matches!(act, Act::Next { key: Some(_), .. });
            reached.note("a repeated key", is_keyed && reply.is_ok());
        }
        tell_what_is_random(&mut model, &server);

        let awards = model.awards();
        if host.chance(1) {
            reload::reload(&mut server);
            reached.note("a reload after a deletion", model.rounds.len() < model.last_id.into());
        }
        if turn == ACTS || host.chance(2) {
            compare::compare_people(&awards, &server);
        }
        compare::compare(&awards, &server);
        invariants.check(act, &model, &server, reached);
        audience.watch(act, &awards, &server, reached);
        if has_written {
            reached.note_act(act, &awards);
        }
    }
}

fn tell_what_is_random(model: &mut Model, server: &Server) {
    for (person, number) in model.people.iter_mut().zip(1..).filter(|p| p.0.awaits_code) {
        let code = server.series.person_view(number, Role::Desk).unwrap().code.unwrap();
        assert_ne!(code, person.pass, "person {number} has no new code");
        let old = std::mem::replace(&mut person.pass, code);
        person.old_passes.extend(Some(old).filter(|old| !old.is_empty()));
        (person.has_code, person.awaits_code) = (true, false);
    }
    for round in model.rounds.iter_mut().filter(|r| r.phase == Phase::Done && r.drawn.is_empty()) {
        for placing in server.round(round.id).ranking().unwrap().all() {
            let person = round.roster[placing.seat].person;
            round.drawn.push(Standing { person, place: placing.place });
        }
    }
}
