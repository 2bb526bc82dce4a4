//! Holds format 2 to the vectors that the pages' verifier also passes, and to its promise of odds.

use std::fs;

use gunbai_draw::format2::{Chain, Seat, Source, Terms, Transcript};
use gunbai_draw::{AnyTranscript, Hands, VerifyError};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vectors/format-2");

fn vector(name: &str) -> String {
    fs::read_to_string(format!("{FOLDER}/{name}.json")).unwrap()
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn names(prefix: &str) -> Vec<String> {
    let files = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let names = files.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned());
    let names: Vec<_> = names.filter_map(|name| Some(name.strip_prefix(prefix)?.into())).collect();
    assert!(!names.is_empty());
    names
}

/// The field at fault, or `None` if the text is no transcript.
fn faulty_field(text: &str) -> Option<String> {
    match AnyTranscript::verify(text, None).unwrap_err() {
        VerifyError::Fault(fault) => Some(fault.field().to_owned()),
        _ => None,
    }
}

#[test]
fn valid_transcripts_verify_and_are_written_back_the_same() {
    for name in names("valid-") {
        let text = vector(&format!("valid-{name}"));
        let transcript = AnyTranscript::verify(&text, None).unwrap();
        assert_eq!(json(&transcript.to_json()), json(&text), "{name}");
    }
}

#[test]
fn invalid_transcripts_name_the_first_wrong_field() {
    let faults = json(&vector("faults"));
    for name in names("invalid-") {
        let field = faulty_field(&vector(&format!("invalid-{name}")));
        assert_eq!(field.as_deref(), faults[&name].as_str(), "{name}");
    }
}

#[test]
fn each_edit_is_caught_at_its_field() {
    for name in names("edits-of-") {
        for edit in json(&vector(&format!("edits-of-{name}"))).as_array().unwrap() {
            let [find, replace] = ["find", "replace"].map(|key| edit[key].as_str().unwrap());
            let field = faulty_field(&vector(&name).replacen(find, replace, 1));
            assert_eq!(field.as_deref(), edit["field"].as_str(), "{edit}");
        }
    }
}

#[test]
fn intermediate_hashes_match() {
    let Ok(AnyTranscript::Format2(transcript)) = AnyTranscript::verify(&vector("valid-dice"), None)
    else {
        panic!("it is in format 2")
    };
    let steps = json(&vector("steps-of-valid-dice"));
    assert_eq!(transcript.terms().hash().to_string(), steps["terms"]);
    let roster = transcript.terms().roster(transcript.seats(), None).unwrap();
    for seat in 0..6 {
        assert_eq!(roster.proof(seat).unwrap()[0].to_string(), steps["leaves"][seat ^ 1]);
    }
}

#[test]
fn another_chain_holds_only_for_those_who_name_it() {
    let text = vector("other-chain");
    let chain: Chain = serde_json::from_value(json(&text)["source"]["chain"].take()).unwrap();
    assert!(AnyTranscript::verify(&text, Some(chain.hash())).is_ok());
    for trusted in [None, Some(Chain::quicknet().hash())] {
        assert!(AnyTranscript::verify(&text, trusted).is_err());
    }
    let quicknet = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
    assert_eq!(Chain::quicknet().hash().to_string(), quicknet);
}

#[test]
fn the_first_round_from_a_time_is_the_first_that_is_due() {
    let chain = Chain::quicknet();
    for time in chain.genesis_time - 5..chain.genesis_time + 20 {
        assert_eq!(Some(chain.first_round_from(time)), (1..).find(|&r| chain.due(r) >= time));
    }
}

#[test]
fn a_program_for_format_1_is_not_handed_format_2() {
    let refused = gunbai_draw::Transcript::verify(&vector("valid-dice"));
    assert!(matches!(refused, Err(VerifyError::NotATranscript(_))));
}

/// With three hands nearly every draw goes by lot, and with the most hands none does.
#[test]
fn a_seat_comes_first_in_proportion_to_its_tickets() {
    const DRAWS: u32 = 4_000;
    const TICKETS: [u32; 5] = [1, 1, 2, 4, 12];
    let mut rng = SmallRng::seed_from_u64(1);
    let seats = TICKETS.map(|tickets| Seat { name: "Aoi".parse().unwrap(), tickets, throw: None });
    for hands in [Hands::new(3).unwrap(), Hands::new(31).unwrap(), Hands::INFINITE] {
        let (title, dice) = ("Draw".parse().unwrap(), Source::Dice { count: 10 });
        let terms = Terms::new([0; 16].into(), title, hands, None, dice, vec![]).unwrap();
        let mut wins = [0; TICKETS.len()];
        for _ in 0..DRAWS {
            let roll: String = (0..10).map(|_| rng.random_range('1'..='6')).collect();
            let transcript = Transcript::new(terms.clone(), seats.to_vec(), None, &roll).unwrap();
            wins[transcript.ranking()[0].seat] += 1;
        }
        let deviation = |(wins, tickets): (u32, u32)| {
            let expected = f64::from(DRAWS * tickets) / f64::from(TICKETS.iter().sum::<u32>());
            (f64::from(wins) - expected).powi(2) / expected
        };
        // Chi-squared with 4 degrees of freedom passes 18.5 once in 1,000 times.
        let chi_squared: f64 = wins.into_iter().zip(TICKETS).map(deviation).sum();
        assert!(chi_squared < 18.5, "{wins:?} with {hands} hands");
    }
}
