//! Requests and messages, as the page sends and gets them.

use std::sync::mpsc;
use std::time::Duration;

use gunbai_ask::{Limits, library};
use gunbai_workbench::Engine;
use serde_json::{Value, json};

fn messages(engine: &mut Engine, request: &Value) -> Vec<Value> {
    let (sender, sent) = mpsc::channel();
    engine.reply(&request.to_string(), move |line| sender.send(line.to_owned()).unwrap());
    sent.iter().map(|line| serde_json::from_str(&line).unwrap()).collect()
}

fn last(request: Value) -> Value {
    messages(&mut Engine::new(Limits::default()), &request).pop().unwrap()
}

fn outline(rules: &str) -> Value {
    last(json!({ "kind": "outline", "program": { "rules": rules } }))
}

fn ask(rules: &str, question: Value) -> Value {
    last(json!({ "kind": "ask", "program": { "rules": rules }, "question": question }))
}

/// What the page shows when it is given only these rules.
fn opened(rules: &str) -> Value {
    let outline = outline(rules);
    if outline["kind"] == "failure" {
        outline
    } else {
        ask(rules, outline["offers"][0]["question"].clone())
    }
}

fn built_in(name: &str) -> &'static str {
    library::find(name).unwrap().text
}

fn each<'a>(list: &'a Value, pointer: &str) -> Vec<&'a str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item.pointer(pointer).unwrap().as_str().unwrap())
        .collect()
}

#[test]
fn every_example_answers_what_it_offers() {
    let examples = last(json!({ "kind": "library" }))["examples"].take();
    let names = each(&examples, "/name");
    assert!(library::all().iter().all(|game| names.contains(&game.name)));
    assert_eq!(examples[0]["genre"], "dice");
    // It is there to show a game whose bounds close slowly.
    for example in examples.as_array().unwrap().iter().filter(|own| own["name"] != "mana-deal-raw")
    {
        assert_ne!(example["english"], example["name"], "it has no title");
        let (engine, program) = (&mut Engine::new(Limits::default()), &example["program"]);
        let outline =
            messages(engine, &json!({ "kind": "outline", "program": program })).pop().unwrap();
        for offer in outline["offers"].as_array().unwrap() {
            // A search for a formula takes seconds, and refuting one tries the same positions.
            let mut question = offer["question"].clone();
            for chart in example["charts"].as_array().unwrap() {
                if chart[0] == question["view"] {
                    question["position"] = chart[1].clone();
                }
            }
            question["formula"] = "1 == 2".into();
            let request = json!({ "kind": "ask", "program": program, "question": question });
            let reply = messages(engine, &request).pop().unwrap();
            assert_eq!(reply["kind"], "reply", "{} {question} {reply}", example["name"]);
        }
    }
}

#[test]
fn it_first_asks_what_suits_the_rules() {
    assert_eq!(opened(built_in("craps"))["answer"]["figure"]["text"], "244/495");
    assert_eq!(opened(built_in("nim"))["answer"]["grundy"], "2");
    assert_eq!(opened(built_in("gacha"))["answer"]["kind"], "distribution");
    assert_eq!(opened(built_in("blackjack"))["answer"]["of"], "expect");
    let jail = opened(built_in("monopoly"))["answer"]["figure"]["value"].as_f64().unwrap();
    assert!((0.062..0.063).contains(&jail));
    let halving = opened("state heap(n) { for k in 1..=n // 2 { move heap(n - k) } }");
    assert_eq!(halving["answer"]["position"], "heap(10)");
    let scores = opened("state left(n) { if n > 0 { move left(n - 1) score n } }\nstart left(63)");
    assert_eq!(scores["answer"]["figure"]["text"], "32");
}

#[test]
fn decimals_come_before_fractions() {
    let request = json!({ "kind": "ask", "program": { "rules": built_in("craps") }, "question": { "view": "odds" } });
    let mut sent = messages(&mut Engine::new(Limits::default()), &request);
    sent.retain(|message| message["kind"] != "progress");
    assert_eq!(each(&sent.into(), "/answer/figure/text")[..], ["0.492929293", "244/495"]);
}

#[test]
fn lines_of_dice_are_curves_however_they_are_typed() {
    let means = |rules| each(&opened(rules)["answer"]["curves"], "/mean/text").join(" ");
    for rules in [
        "3d6\n2d6 + 2",
        "\u{feff}# Two of them\r\n\r\n  ３ｄ６ # plain\r\n2D6+2\r\n",
        "param n = 3\nlet bonus = n - 1\nrepeat(n,\n  1d6)\n2d6 + bonus\n",
        "output 3d6 named \"three\"\n/roll 2d6+2",
        "3d6\n2d6 + 5 ÷ 2",
        "axe = 3d6\nsword = 2d6 + 2",
        "let r = roll(1d6)\nlet rest = roll(2d6)\nr + rest\n2 * r + 2",
        "start_ = 2d6\n3d6\nstart_ + 2",
    ] {
        assert_eq!(means(rules), "21/2 9", "{rules}");
    }
    let rows = &opened("1d4 == 4")["answer"]["curves"][0]["rows"];
    assert_eq!(
        (each(rows, "/chance/text"), &rows[1]["at_least"]),
        (vec!["3/4", "1/4"], &json!(0.25))
    );
    let swept = ask("repeat(n, 1d2)", json!({ "view": "distribution", "sweep": "n=1,2" }));
    assert_eq!(each(&swept["answer"]["curves"], "/subject"), ["repeat(n, 1d2)"; 2]);
    assert_eq!(each(&swept["answer"]["curves"], "/settings/0"), ["n = 1", "n = 2"]);
    let settings = json!([{ "name": "n", "value": "6" }]);
    let program = json!({ "rules": "param n = 3\nrepeat(n, 1d6)", "settings": settings });
    let question = json!({ "view": "distribution" });
    let slid = last(json!({ "kind": "ask", "program": program, "question": question }));
    let curve = &slid["answer"]["curves"][0];
    assert_eq!(curve["settings"], json!(["n = 6"]));
    assert_eq!([&curve["rows"][0]["at_least"], &curve["rows"][30]["at_most"]], [1.0; 2]);
}

#[test]
fn a_solution_says_what_repeats_and_who_goes_on() {
    let solved = |rules, position| ask(rules, json!({ "position": position }))["answer"].take();
    let period = &solved(
        "state s(n) { if n == 0 { lose }; if n > 1 { move s(n - 2) } }",
        "s(10 ** 18)",
    )["period"];
    assert_eq!([&period["is_of_winners"], &period["argument"]], [&json!(true), &json!("n")]);
    let both = "state s(n) { if n == 2 { move s(0); choose s(1) }; if n == 1 { move s(0) } }";
    let moves = &solved(both, "s(2)")["moves"];
    assert_eq!([&moves[0]["keeps_turn"], &moves[1]["keeps_turn"]], [false, true]);
}

#[test]
fn a_reply_says_what_its_scores_are() {
    let scoring = |is_difference, per| json!({ "is_difference": is_difference, "per": per });
    let taking = "state left(n) { if n > 0 { move left(n - 1) score n } }\nstart left(3)";
    assert_eq!(opened(taking)["scoring"], scoring(true, None));
    assert_eq!(opened(built_in("pig"))["scoring"], scoring(false, None));
    let walk = |ending| {
        format!(
            "state e(n) {{ {ending}\nscore 1; chance 1/2: e(1); chance else: e(0) }}\nstart e(0)"
        )
    };
    assert_eq!(opened(&walk(""))["scoring"], scoring(false, Some("e")));
    let unreached = ask(&walk("if n == 2 { end }"), json!({ "view": "expect" }));
    assert_eq!(unreached["answer"]["figure"]["text"], "inf");
    let offers = outline(&walk("if n == 2 { end }"))["offers"].take();
    assert!(each(&offers, "/question/per").iter().all(|per| per.is_empty()));
}

#[test]
fn a_fault_has_its_place() {
    let place =
        |field, line, from, to| json!({ "field": field, "line": line, "from": from, "to": to });
    assert_eq!(opened("# 石\nstate 山(n) { move 川(n) }")["place"], place("rules", 2, 18, 19));
    assert_eq!(opened("1d6\n\n  2d6 + x")["place"], place("rules", 3, 8, 9));
    assert_eq!(opened("a = 1\nb = 2 +\n1d6 + b")["place"], place("rules", 2, 0, 7));
    assert_eq!(opened("x = 1d6\nx\nx = 1d8\nx")["place"], place("rules", 3, 0, 7));
    let nim = |question| ask(built_in("nim"), question)["place"].take();
    assert_eq!(nim(json!({ "position": "heep(3)" })), place("position", 1, 0, 4));
    assert_eq!(nim(json!({ "view": "sweep", "sweep": "x" })), place("sweep", 1, 0, 1));
    let settings = json!([{ "name": "a", "value": "2" }, { "name": "b", "value": "oops" }]);
    let program = json!({ "rules": "param a = 1\nparam b = 1\nstate s() {}\nstart s()", "settings": settings });
    assert_eq!(
        last(json!({ "kind": "ask", "program": program, "question": {} }))["place"]["param"],
        "b"
    );
    assert_eq!(opened(built_in("sushi"))["place"]["field"], "input");
    assert_eq!([opened("")["kind"].take(), last(json!(7))["kind"].take()], ["failure"; 2]);
}

#[test]
fn a_table_says_where_each_cell_lies() {
    let question = json!({ "view": "table", "position": "heaps(1..=2, 0..=a)" });
    let table = ask(built_in("wythoff"), question)["answer"].take();
    assert_eq!(table["cells"], json!({ "of": "grundy", "values": [1, 2, 2, 0, 1] }));
    assert_eq!(
        [&table["axes"][0]["at"], &table["axes"][1]["at"]],
        [&json!([0, 0, 1, 1, 1]), &json!([0, 1, 0, 1, 2])]
    );
    let wide =
        ask(built_in("nim"), json!({ "view": "table", "position": "heap(0..600) + heap(0..600)" }));
    assert_eq!(wide["is_too_large"], true);
}

#[test]
fn decisions_are_named_by_what_they_change_unless_that_takes_more_names() {
    let names = |rules: &str, position| {
        let question = json!({ "view": "decisions", "of": "expect", "position": position });
        let cells = ask(rules, question)["answer"]["cells"]["values"].take();
        let name =
            |cell: &Value| format!("{} {}", cell["name"].as_str().unwrap(), cell["tied_with"]);
        Vec::from_iter(cells.as_array().unwrap().iter().map(name))
    };
    let ends = "let a = [9, 2, 2, 7]
        state s(l, r) { if l < r { move s(l + 1, r) score a[l]; move s(l, r - 1) score a[r - 1] } }";
    assert_eq!(names(ends, "s(0..=2, l + 2..=4)")[..2], ["l + 1 []"; 2]);
    assert_eq!(
        names(ends, "s(0..=2, l + 2..=4)")[3..],
        ["l + 1 [\"r - 1\"]", "r - 1 []", "r - 1 []"]
    );
    let all = "state s(n) { for k in 0..n { move s(k) score n - k } }";
    assert_eq!(names(all, "s(2..=4)"), ["s 0 []"; 3]);
}

#[test]
fn a_formula_says_how_sure_it_is() {
    let status = |formula| {
        let question = json!({ "view": "formula", "position": "heap(0..=30)", "formula": formula });
        ask(built_in("nim"), question)["answer"]["status"].take()
    };
    assert_eq!(["", "n > 0", "n % 7"].map(status), ["proved", "proved", "refuted"]);
}

#[test]
fn rules_that_never_end_have_an_outline_and_cost_one_question() {
    let engine =
        &mut Engine::new(Limits { time: Some(Duration::from_millis(300)), ..Limits::default() });
    for rules in [
        "state s(n) { while n >= 0 {} }",
        "fn f() { while true {}; return 1 }\nstate s(n) {}\nstart s(f())",
    ] {
        let position = &outline(rules)["offers"][0]["question"]["position"];
        let request = json!({ "kind": "ask", "program": { "rules": rules }, "question": { "position": position } });
        let failure = messages(engine, &request).pop().unwrap();
        assert_eq!([&failure["limit"], &failure["is_too_large"]], [&json!("time"), &json!(true)]);
        assert!(
            failure["recipe"]["command"].as_str().unwrap().starts_with("gunbai solve rules.game")
        );
    }
}

#[test]
fn other_programs_notations_get_a_hint_or_a_note() {
    for (typed, advice) in [
        ("output [highest 1 of 2d20]", "4d6kh3"),
        ("3d{0,0,1}", "faces([0, 0, 1])"),
        ("d%", "1d100"),
        ("５Ｂ６>=4", "repeat(5"),
        ("CCB<=60", "1d100 <= 60"),
        ("2d6ro1", "if r == 1"),
        ("1d20 = 20", "`==` compares"),
        ("2D6ー1", "`-`"),
        ("5d10 >= 8", "repeat(5, 1d10>=8)"),
        ("state s(n) {}\nstart s(10^9)", "is xor"),
        ("state s(n) { move s(n % 2 ? 1 : 0) }", "if c { a }"),
        ("state s(n) {\n  move s(0)\n  score 1\n}", "`score` on line 3"),
        ("5d10!>7", "repeat(5, 1d10! // 10 + (1d9 >= 8))"),
        ("repeat(5, 1d10! >= 8)", "1d10! // 10"),
        ("2d6 >= 8 and 2d6 <= 10", "to test one roll twice"),
        ("min(2d6 >= 8, 2d6 <= 10)", "for r in 2d6"),
        ("repeat(6, 1d10 >= 6) - repeat(6, 1d10 == 1)", "for r in 1d10"),
        ("let hit = if roll(d20) >= 10 { 1d8 } else { 0 }\nhit + hit", "`hit` rests on one roll"),
        ("let r = roll(d20)\nrepeat(2, if r >= 10 { 1d8 } else { 0 })", "`r` rests on one roll"),
        ("D66", "10 * 1d6"),
        ("2D6>=7　命中判定", "a remark follows a `#`"),
        ("(n)d6kh3", "highest(3, n, 1d6)"),
        ("let r = 1d20\nmin(r >= 5, r <= 10)", "let r = roll(1d20)"),
    ] {
        let message = opened(typed);
        assert!(
            format!("{}{}", message["hints"], outline(typed)["warnings"]).contains(advice),
            "{message}"
        );
    }
    for meant in [
        "2d6 >= 6\n3d6 >= 11\n1d6! >= 4",
        "(1d20 >= 10) * 1d8 + (1d20 >= 10) * 1d8",
        "let hit = 1d8 + 3\nhit + hit",
        "let n = roll(1d4)\nrepeat(n, 1d6)",
        "state at(x) { if x < -9000 { lose }; move at(x - 1) }\nstart at(0)",
        "repeat(5, 1d10! // 10 + (1d9 >= 8))",
    ] {
        assert_eq!(outline(meant)["warnings"], json!([]), "{meant}");
    }
    let warning = |rules, question| ask(rules, question)["warnings"].to_string();
    assert!(warning(built_in("nim"), json!({ "position": "heap(10^18)" })).contains("is xor"));
    let sweep = json!({ "view": "distribution", "sweep": "n=1..4" });
    assert!(warning("repeat(n, 1d6)", sweep).contains("`n=1..=4`"));
    let left_over = json!({ "view": "distribution", "sweep": "n=1..=4" });
    assert!(warning("2d6", left_over).contains("`n` is swept, but no line uses it"));
    assert_eq!(opened("let r = roll(3d6)\nr[0]")["hints"], json!([]));
    assert!(opened("state s(r) { move s(r[0]) }")["hints"].to_string().contains("`xs: list`"));
    let once = opened("let r = roll(1d20)\nr >= 5 and r <= 10");
    assert_eq!(each(&once["answer"]["curves"][0]["rows"], "/chance/text"), ["7/10", "3/10"]);
    assert_eq!(opened("# one\nlet r = roll(1d20)\n\nr + x")["place"]["line"], 4);
}

#[test]
fn a_short_comment_names_a_move() {
    let rules = "state s(n) {\n  move s(0) # all\n  move s(1)\n}\nstart s(2)";
    let scene =
        ask(rules, json!({ "view": "play", "play": { "user": "both", "moves": ["0"] } }))["answer"]
            .take();
    let moves = &scene["next"]["moves"];
    assert_eq!(
        [&scene["log"][0]["name"], &moves[0]["name"], &moves[1]["name"]],
        [&json!("all"), &json!("all"), &Value::Null]
    );
}

#[test]
fn suggested_ranges_keep_to_where_the_rules_work() {
    for rules in [
        "let a = [4, 2, 9, 7]\nstart seg(0, 4)
         state seg(l, r) { if l == r { end }; move seg(l + 1, r) score a[l]; move seg(l, r - 1) score a[r - 1] }",
        "let next = [[1, 2], [2], [0, 3], []]\nstate at(v) { for u in next[v] { move at(u) } }\nstart at(0)",
        "state heap(n, k) { let x = 1; while x <= n { move heap(n - x, k); x *= k } }",
    ] {
        let offers = outline(rules)["offers"].take();
        assert!(each(&offers, "/question/view").contains(&"table"));
        for question in offers.as_array().unwrap().iter().map(|offer| &offer["question"]) {
            let reply = (question["view"] != "formula").then(|| ask(rules, question.clone()));
            assert!(reply.as_ref().is_none_or(|reply| reply["kind"] == "reply"), "{question} {reply:?}");
        }
    }
}

#[test]
fn a_start_too_large_to_survey_still_gets_small_ranges() {
    let rules = "state g(a, b) { for i in 1..=a // 2 { move g(a - 2 * i, b + i) }; for i in 1..=b // 2 { move g(a + i, b - 2 * i) } }
         start g(10 ** 18, 10 ** 18 - 1)";
    assert_eq!(outline(rules)["offers"][1]["question"]["position"], "g(0..=30, 0..=30)");
}

#[test]
fn a_move_without_its_guard_gets_a_hint() {
    let limits = Limits { states: Some(10_000), ..Limits::default() };
    let program = json!({ "rules": "state heap(n) { move heap(n - 1) }\nstart heap(3)" });
    let request = json!({ "kind": "ask", "program": program, "question": {} });
    let failure = messages(&mut Engine::new(limits), &request).pop().unwrap();
    assert_eq!(failure["is_unguarded"], true);
    let before_asking = outline("state h(n) { move h(n - 1); move h(n - 3) }\nstart h(2)");
    assert!(before_asking["warnings"].to_string().contains("play reaches `h(-1)`"));
}
