//! The closed form, and the two built-in games, against each other.

use super::chance::width_around;
use crate::gunbai;

fn closed_form(values: impl Iterator<Item = u64>, more: &[&str]) -> Vec<String> {
    let input: String = values.map(|r| format!("{r}\n")).collect();
    gunbai(&[&["mana-deal", "-q"], more].concat(), input).out.lines().map(String::from).collect()
}

#[test]
fn the_closed_form_and_the_general_solver_agree() {
    let values = || (1..=40).chain([63, 80, 127, 128, 242, 300]);
    for more in
        [&[][..], &["--mod", "998244353"], &["--mod", "2"], &["--mod", "3"], &["--mod", "5"]]
    {
        let answers = closed_form(values(), more);
        assert_eq!(answers.len(), values().count());
        // Small primes need no more than a sample.
        for (r, expected) in values().zip(answers).take(if more.len() == 2 { 10 } else { 99 }) {
            let run = gunbai(
                &[&["odds", "mana-deal", "--set", &format!("r={r}"), "-q"], more].concat(),
                "",
            );
            assert_eq!(
                if run.code == 2 { "undefined" } else { run.out.trim() },
                expected,
                "r = {r}"
            );
        }
    }
}

#[test]
fn the_raw_game_closes_in_on_the_same_values() {
    for (r, expected) in (1..=4).zip(closed_form(1..=4, &[])) {
        let args =
            ["odds", "mana-deal-raw", "--set", &format!("r={r}"), "--tolerance", "0.05", "-q"];
        let run = gunbai(&args, "");
        assert!(width_around(&run, &expected) <= 0.05 && run.code == 0, "r = {r}");
    }
}

#[test]
fn h_is_the_least_exponent() {
    let squares = [1093 * 1093, 3511 * 3511, 1627 * 1637, 3u64.pow(13), 1621 * 1621];
    let totals: Vec<u64> = (3..3000).step_by(2).chain(squares).collect();
    for (&total, line) in totals
        .iter()
        .zip(closed_form(totals.iter().map(|total| total - 1), &["--json", "--mod", "1000000007"]))
    {
        let powers = std::iter::successors(Some(2), |power| Some(power * 2 % total))
            .take_while(|&power| power != 1);
        let h =
            powers.zip(1u64..).find(|&(power, _)| power == total - 1).map(|(_, h)| h.to_string());
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&line).unwrap()["h"].as_str(),
            h.as_deref(),
            "S = {total}"
        );
    }
}

#[test]
fn large_values_get_a_formula_and_a_zero_denominator_gets_no_number() {
    assert_eq!(
        closed_form([998_244_352].into_iter(), &[]),
        ["1/4 + 2^h/(8(4^h - 1)) with h = 249561088"]
    );
    assert_eq!(
        closed_form([(1 << 59) - 1].into_iter(), &[]),
        ["288230376151711744/1152921504606846975"]
    );
    let undefined = gunbai(&["mana-deal", "998244352", "--mod", "998244353"], "");
    assert_eq!(undefined.out, "");
    undefined.refuses("it is zero modulo that prime");
}

#[test]
fn input_is_read_as_people_type_it() {
    assert_eq!(
        gunbai(&["mana-deal", "-q"], "\u{feff}４\r\n\r\n 1,001 \r2").success(),
        "17/60\n1/4\n1/3\n"
    );
    for bad in ["0", "-3", "1000000000000000001", "3,4", "four"] {
        gunbai(&["mana-deal", bad], "").refuses("from 1 to 10^18");
        gunbai(&["mana-deal"], format!("4\n{bad}\n")).refuses("line 2");
    }
}

#[test]
fn digits_round_even_a_fraction_that_is_too_long_to_build() {
    let args = ["mana-deal", "4", "998244352", "--digits", "3", "-q"];
    assert_eq!(gunbai(&args, "").success(), "0.283\n0.250\n");
}
