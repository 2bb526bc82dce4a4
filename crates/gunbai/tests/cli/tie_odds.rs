use crate::gunbai;

#[test]
fn a_hall_almost_never_ties() {
    let expected = "\
10,000 players on 2,000,000,000,003 hands
Stand-off (aiko):  1.002e-122998
Any shared place:  2.500e-5 (1 in 40,005)
";
    assert_eq!(gunbai(&["tie-odds", "--players", "10000"], "").success(), expected);
}

#[test]
fn ordinary_janken_has_its_known_odds() {
    let args = ["tie-odds", "--players", "4", "--hands", "3", "--json"];
    let odds = gunbai(&args, "").json();
    assert!((odds["stand_off"].as_f64().unwrap() - 13.0 / 27.0).abs() < 1e-12);
    assert_eq!(odds["shared_place"], 1.0);
    assert!(gunbai(&args[..5], "").success().contains("0.4815 (48.15%)"));
}

#[test]
fn one_player_shares_with_nobody_and_none_is_refused() {
    assert!(gunbai(&["tie-odds", "--players", "1"], "").success().ends_with("place:  0\n"));
    gunbai(&["tie-odds", "--players", "0"], "").refuses("from 1 to");
}
