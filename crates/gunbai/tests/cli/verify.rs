use crate::{Run, gunbai, utf16le};

const ROSTER: &str = "d7b3c529f153ffbe75e15656092ae636093abe4ace8692c3eab00e2a95cc3fbb";
const FINGERPRINT: &str = "d7b3 c529 f153 ffbe 75e1 5656 092a e636";

fn vector(name: &str) -> String {
    format!("{}/../draw/tests/vectors/{name}.json", env!("CARGO_MANIFEST_DIR"))
}

fn verify(name: &str, flags: &[&str]) -> Run {
    gunbai(&[&["verify", &vector(name)], flags].concat(), "")
}

#[test]
fn a_valid_transcript_is_described() {
    let text = verify("valid-spin", &[]).success();
    for words in ["The transcript holds", FINGERPRINT, ROSTER, "2 of 11 seats did not open"] {
        assert!(text.contains(words), "{words} in {text}");
    }
    assert!(verify("valid-one-seat", &[]).success().contains("0 of 1 seat did not open"));
    assert_eq!(verify("valid-spin", &["-q"]).success(), "");

    let json = verify("valid-spin", &["--json"]).json();
    assert_eq!((&json["holds"], &json["unopened_count"]), (&true.into(), &2.into()));
    assert_eq!(json["ranking"][0]["prize"], "自転車");
}

#[test]
fn an_invalid_one_exits_with_1_and_names_the_fault() {
    for (name, words) in [
        ("invalid-changed-hand", "(seat 0, \"Aoi\")"),
        ("invalid-changed-prize", "the terms"),
        ("invalid-composite-hands", "9 = 3 × 3"),
        ("invalid-hand-too-large", "seats[1].hand"),
        ("invalid-swapped-winners", "ranking[0].seat is 1, but the seats give 0"),
    ] {
        let run = verify(name, &[]);
        assert!(run.code == 1 && run.out.contains("NOT") && run.err.contains(words), "{run:?}");
    }
    let run = verify("invalid-composite-hands", &["--json"]);
    assert!(run.code == 1 && run.out.contains("\"field\":\"hands\""), "{run:?}");
}

#[test]
fn what_is_no_transcript_exits_with_2() {
    for text in ["", "name,hand", "[]", "{}", "{\"format\": \"gunbai-draw/1\""] {
        gunbai(&["verify", "-"], text).refuses("not a draw transcript");
    }
    gunbai(&["verify", "-"], "{\"format\": \"gunbai-draw/3\"}").refuses("this version reads");
    gunbai(&["verify", "-"], b"\x89PNG").refuses("not UTF-8");
}

#[test]
fn the_roster_is_compared_as_a_hash_or_a_fingerprint() {
    for saved in [ROSTER, &ROSTER.to_uppercase(), FINGERPRINT] {
        assert!(verify("valid-spin", &["--roster", saved]).success().contains("this is your draw"));
    }
    let run = verify("valid-one-seat", &["--roster", ROSTER]);
    assert!(run.code == 1 && run.err.contains("not the draw that you saved"), "{run:?}");
    verify("valid-spin", &["--roster", "d7b3"]).refuses("32 or 64 hex digits");
}

#[test]
fn a_transcript_saved_by_windows_still_verifies() {
    let text = std::fs::read_to_string(vector("valid-spin")).unwrap();
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [utf16le(&text), text.into_bytes()] {
        assert!(gunbai(&["verify", "-"], bytes).success().contains(ROSTER));
    }
}

#[test]
fn a_sealed_draw_says_where_its_value_came_from_and_what_only_witnesses_know() {
    let dice = verify("format-2/valid-dice-list-with-tickets", &[]).success();
    for words in ["0 thrown and 7 listed by the host, with 19 tickets", "10 dice", "only witnesses"]
    {
        assert!(dice.contains(words), "{words} in {dice}");
    }
    let timed = verify("format-2/valid-quicknet-timed", &[]).success();
    for words in ["Closed       2026-10-18 22:09:25 UTC", "round 33187201", "2026-10-18 23:09:27"] {
        assert!(timed.contains(words), "{words} in {timed}");
    }
    assert!(!(dice + &timed).contains("did not open"));

    let json = verify("format-2/valid-dice-list-with-tickets", &["--json"]).json();
    assert_eq!((&json["value"], &json["ticket_count"]), (&"1166532241".into(), &19.into()));
    assert_eq!(json["ranking"][0]["tickets"], 10);
    let csv = verify("format-2/valid-dice-list-with-tickets", &["--format", "csv"]);
    for said in [json["caveats"].to_string(), csv.err] {
        assert!(said.contains("prizes as drawn") && said.contains("only if you saw real dice"));
    }
}

#[test]
fn another_chain_than_quicknet_must_be_named_by_its_hash() {
    let refused = verify("format-2/other-chain", &[]);
    assert!(refused.code == 1 && refused.err.contains("--chain"), "{refused:?}");
    let hash = refused.err.split([' ', '.']).find(|word| word.len() == 64).unwrap();
    let named = verify("format-2/other-chain", &["--chain", &hash.to_uppercase()]).success();
    assert!(named.contains("could have known it all along"));
    assert_eq!(verify("format-2/invalid-own-key-named-quicknet", &["--chain", hash]).code, 1);
    verify("format-2/other-chain", &["--chain", "quicknet"]).refuses("64 lower-case hex digits");
}

#[test]
fn the_ranking_can_be_had_as_csv_only_if_it_holds() {
    let vectors = concat!(env!("CARGO_MANIFEST_DIR"), "/../draw/tests/vectors");
    let verify = |name, format| {
        gunbai(&["verify", &format!("{vectors}/{name}.json"), "--format", format], "")
    };
    let (csv, json) = (verify("valid-spin", "csv").out, verify("valid-spin", "json").json());
    let ranking = json["ranking"].as_array().unwrap();
    assert_eq!(csv.lines().next(), Some("place,seat,name,hand,score,prize_as_drawn"));
    assert_eq!(csv.lines().count(), 1 + ranking.len());
    assert!(csv.lines().nth(1).unwrap().contains(ranking[0]["hand"].as_str().unwrap()));
    let wrong = verify("invalid-changed-hand", "csv");
    assert_eq!((wrong.code, &*wrong.out), (1, ""));
}
