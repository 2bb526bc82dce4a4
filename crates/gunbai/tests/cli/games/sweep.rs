//! `table --sweep`.

use super::ask;
use crate::{Run, gunbai};

const TAKE: &str = "param k = 1\nparam more = [9]
    state heap(n) { for x in [x for x in 1..=k] + more { if x <= n { move heap(n - x) } } }
    start heap(6)";

fn csv(args: &[&str]) -> Run {
    ask("table", TAKE, &[args, &["--format", "csv"]].concat(), "")
}

#[test]
fn each_cell_is_what_setting_the_params_gives() {
    let args =
        ["--of", "expect", "--sweep", "p=0..=1 by 1/4", "--sweep", "goal=7,3,4", "--format", "csv"];
    let table =
        gunbai(&[&["table", "gamblers-ruin", "purse(1..goal)"], &args[..]].concat(), "").success();
    assert!(table.starts_with("p,goal,coins,expect\n") && table.lines().count() == 1 + 5 * 11);
    for row in table.lines().skip(1) {
        let [p, goal, coins, value] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let [p, goal, purse] =
            [format!("--set=p={p}"), format!("--set=goal={goal}"), format!("purse({coins})")];
        assert_eq!(
            gunbai(&["expect", "gamblers-ruin", &purse, &p, &goal, "-q"], "").success().trim(),
            value
        );
    }
}

#[test]
fn any_param_of_any_game_can_be_swept() {
    assert_eq!(csv(&["--sweep", "k=１..４"]).success(), "k,grundy\n1,0\n2,0\n3,2\n");
    assert_eq!(
        csv(&["--sweep", "k=3..=1 BY -2", "heap(k + 2)"]).success(),
        "k,n,grundy\n3,5,1\n1,3,1\n"
    );
    assert_eq!(
        csv(&["--sweep", "more=[2],[4, 6]"]).success(),
        "more,grundy\n[2],0\n\"[4, 6]\",1\n"
    );
    let reads = "param times = 1\ninput n\nstate s() { score n * times }\nstart s()";
    let table = ask("table", reads, &["--of", "expect", "--sweep", "times=1,0.5", "-q"], "7");
    assert_eq!(table.success(), "times = 1:   7\ntimes = 1/2: 7/2\n");
}

#[test]
fn a_bad_sweep_is_refused() {
    for (sweep, words) in [
        ("k", "write it as in"),
        ("k=10-20", "write it as in"),
        ("k=1,,2", "write it as in"),
        ("k=0.1..0.5", "needs its step"),
        ("k=1..5 by 0", "cannot be 0"),
        ("k=5..1", "is empty"),
        ("k=1..1e9", "at most 100,000"),
        ("k=a..b", "`a` is not a number"),
        ("j=1,2", "no param `j`"),
        ("k=1/2,1", "expected an int"),
    ] {
        csv(&["--sweep", sweep]).refuses(words);
    }
    csv(&["--sweep", "k=1,k2"]).refuses("1 | k=1,k2\n  |     ^^\n");
    csv(&["--sweep", "j=1..3"]).refuses("1 | j=1..3\n  | ^\n");
    csv(&["--set", "k=1..3", "heap(1..3)"]).refuses("a table can sweep several");
    csv(&["--sweep", "k=1,2", "--sweep", "k=3,4"]).refuses("swept twice");
    gunbai(&["table", "gamblers-ruin", "--of", "odds", "--sweep", "p=1,2"], "")
        .refuses("with p = 2");
}

#[test]
fn a_swept_text_has_the_value_that_set_gives_it() {
    let values = ["\"ｱ\"", "\"b,c\"", "\"]..\"", "\"１，、\""];
    let line =
        format!("table text.game --of expect --format csv --sweep 'ｗ＝{}'", values.join("，"));
    let table = super::tricky(&line, "").success();
    assert_eq!(table.lines().count(), 1 + values.len());
    for (row, value) in table.lines().skip(1).zip(values) {
        let alone = super::tricky(&format!("expect text.game -q --set 'w={value}'"), "").success();
        assert_eq!(row.rsplit(',').next(), Some(alone.trim_end()), "{value}");
    }
}
