//! Holds the library to the vectors that the pages' verifier also passes.

use std::fs;
use std::path::PathBuf;

use gunbai_draw::{Digest, Roster, Transcript, VerifyError};
use serde_json::Value;

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/vectors")
}

fn vector(name: &str) -> String {
    fs::read_to_string(folder().join(name)).unwrap()
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The field at fault, or `None` if the text is no transcript.
fn faulty_field(text: &str) -> Option<String> {
    match Transcript::verify(text).unwrap_err() {
        VerifyError::Fault(fault) => Some(fault.field().to_owned()),
        _ => None,
    }
}

#[test]
fn valid_transcripts_verify_and_are_written_back_the_same() {
    let names = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<_> = names.filter(|name| name.to_str().unwrap().starts_with("valid-")).collect();
    assert!(names.len() >= 6);
    for name in names {
        let text = vector(name.to_str().unwrap());
        assert_eq!(json(&Transcript::verify(&text).unwrap().to_json()), json(&text), "{name:?}");
    }
}

#[test]
fn invalid_transcripts_name_the_first_wrong_field() {
    for (name, field) in [
        ("changed-hand", "seats[0].commitment"),
        ("changed-prize", "seats[0].commitment"),
        ("composite-hands", "hands"),
        ("hand-too-large", "seats[1].hand"),
        ("swapped-winners", "ranking[0].seat"),
    ] {
        let text = vector(&format!("invalid-{name}.json"));
        assert_eq!(faulty_field(&text).as_deref(), Some(field), "{name}");
    }
}

#[test]
fn each_edit_is_caught_at_its_field() {
    let valid = vector("valid-spin.json");
    for edit in json(&vector("edits-of-valid-spin.json")).as_array().unwrap() {
        let [find, replace] = ["find", "replace"].map(|key| edit[key].as_str().unwrap());
        let field = faulty_field(&valid.replacen(find, replace, 1));
        assert_eq!(field.as_deref(), edit["field"].as_str(), "{edit}");
    }
}

#[test]
fn intermediate_hashes_match() {
    let transcript = Transcript::verify(&vector("valid-spin.json")).unwrap();
    let steps = json(&vector("steps-of-valid-spin.json"));
    assert_eq!(transcript.terms().hash().to_string(), steps["terms"]);
    let roster = Roster::new(transcript.terms(), transcript.seats()).unwrap();
    let proofs: Vec<Vec<Digest>> = serde_json::from_value(steps["proofs"].clone()).unwrap();
    assert_eq!((0..).map_while(|seat| roster.proof(seat)).collect::<Vec<_>>(), proofs);
}

#[test]
fn a_mismatch_comes_before_a_later_seat_that_cannot_be_read() {
    let text = vector("valid-spin.json").replace("Zoë", "Zoe").replace("ﾀﾛｳ", "");
    assert_eq!(faulty_field(&text).as_deref(), Some("seats[2].commitment"));
}

#[test]
fn a_draw_in_which_nobody_opened_has_no_transcript() {
    let transcript = Transcript::verify(&vector("valid-spin.json")).unwrap();
    let mut seats = transcript.seats().to_vec();
    seats.iter_mut().for_each(|seat| seat.opening = None);
    for seats in [seats, Vec::new()] {
        let fault = Transcript::new(transcript.terms().clone(), seats).unwrap_err();
        assert_eq!(fault.field(), "seats");
    }
}

#[test]
fn prizes_go_down_the_ranking() {
    let transcript = Transcript::verify(&vector("valid-spin.json")).unwrap();
    let prizes: Vec<_> = (0..).map_while(|index| transcript.terms().prize_at(index)).collect();
    let labels: Vec<_> = prizes.iter().map(|label| label.as_str()).collect();
    assert_eq!(labels, ["自転車", "Mug", "Mug", "Mug"]);
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nest = "[".repeat(1_000_000) + &"]".repeat(1_000_000);
    assert_eq!(faulty_field(&nest), None);
    let text = vector("valid-spin.json").replace("\"Zoë\"", &nest);
    assert_eq!(faulty_field(&text).as_deref(), Some("seats[2].name"));
}
