//! What the page offers to start from: some dice, and every built-in game.

use gunbai_ask::{Budget, Game, Source, built_in_functions, keywords, library};

use crate::protocol::{Example, Genre, Library, Program, Setting, View};

/// The name, the titles in English and Japanese, and the text.
const DICE: [[&str; 4]; 6] = [
    ["ability", "Four dice, keep three", "4個振って高い3個", "4d6kh3\n"],
    ["advantage", "Advantage and disadvantage", "有利と不利", "1d20\n2d20kh1\n2d20kl1\n"],
    [
        "attack",
        "An attack with critical hits",
        "クリティカルのある攻撃",
        "param bonus = 5\nparam armour = 15\nlet hit = 1d8 + 3\nlet r = roll(1d20)\n\n\
         if r == 20 { hit + 1d8 } else if r + bonus >= armour { hit } else { 0 }\n",
    ],
    ["exploding", "Dice that explode", "振り足しのあるダイス", "2d6\n2d6!\nmax(1d8!, 1d6!)\n"],
    ["successes", "Counting successes", "成功数を数える", "param n = 6\n\nrepeat(n, 1d10 >= 8)\n"],
    ["opposed", "An opposed roll", "対抗判定", "param edge = 2\n\n2d6 + edge > 2d6\n"],
];

/// The name of each built-in game, and its titles in English and Japanese.
const TITLES: [[&str; 3]; 26] = [
    ["ability-score", "An ability score", "能力値"],
    ["blackjack", "Blackjack", "ブラックジャック"],
    ["chomp", "Chomp", "チョンプ"],
    ["cram", "Cram", "クラム"],
    ["craps", "Craps", "クラップス"],
    ["dawsons-kayles", "Dawson's Kayles", "ドーソンのケイレス"],
    ["euclid", "Euclid's game", "ユークリッドのゲーム"],
    ["fibonacci-nim", "Fibonacci Nim", "フィボナッチニム"],
    ["gacha", "A gacha with pity", "天井のあるガチャ"],
    ["gamblers-ruin", "Gambler's ruin", "ギャンブラーの破産"],
    ["grundys-game", "Grundy's game", "グランディのゲーム"],
    ["janken", "Janken until one is left", "一人になるまでじゃんけん"],
    ["kayles", "Kayles", "ケイレス"],
    ["mana-deal", "Mana Deal", "Mana Deal"],
    ["mana-deal-raw", "Mana Deal, as it is stated", "Mana Deal（問題文のまま）"],
    ["monopoly", "Monopoly's squares", "モノポリーのマス"],
    ["nim", "Nim", "ニム"],
    ["penney", "Penney's game", "ペニーのゲーム"],
    ["pig", "Pig", "ピッグ"],
    ["risk", "A battle in Risk", "リスクの戦闘"],
    ["solitaire-pig", "Pig for one", "一人用ピッグ"],
    ["subtraction", "A subtraction game", "石取りゲーム"],
    ["sushi", "Sushi", "Sushi"],
    ["tic-tac-toe", "Noughts and crosses", "三目並べ"],
    ["vs-atcoder", "VS AtCoder", "VS AtCoder"],
    ["wythoff", "Wythoff's game", "ワイソフのゲーム"],
];

/// For the games that read input.
const INPUTS: [[&str; 2]; 2] = [["sushi", "3\n1 1 1\n"], ["vs-atcoder", "3\n2 1 3\n4 5 2\n"]];

/// Smaller params, with which an example is answered at once on a phone too.
const SETTINGS: [[&str; 3]; 2] = [["pig", "goal", "50"], ["solitaire-pig", "goal", "50"]];

/// The charts by which some games are known.
const CHARTS: [(&str, View, &str); 3] = [
    ("blackjack", View::Decisions, "first(5..=20, 0, 1..=10)"),
    ("blackjack", View::Table, "first(5..=20, 0, 1..=10)"),
    ("pig", View::Decisions, "turn(0..goal, 20, 1..goal)"),
];

/// The games whose score is a cost.
const MINIMISED: [&str; 1] = ["solitaire-pig"];

pub fn library() -> Library {
    let dice = DICE.map(|[name, english, japanese, rules]| Example {
        name: name.into(),
        english: english.into(),
        japanese: japanese.into(),
        genre: Genre::Dice,
        program: Program { rules: rules.into(), ..Program::default() },
        minimise: false,
        charts: Vec::new(),
    });
    Library {
        version: env!("CARGO_PKG_VERSION").into(),
        examples: dice.into_iter().chain(library::all().iter().map(of_game)).collect(),
        keywords: keywords().into_iter().map(Into::into).collect(),
        functions: built_in_functions().into_iter().map(Into::into).collect(),
    }
}

fn of_game(&library::BuiltIn { name, text }: &library::BuiltIn) -> Example {
    let [_, english, japanese] = TITLES.into_iter().find(|own| own[0] == name).unwrap_or([name; 3]);
    let game = Game::new(&Source::new(name, text), &Budget::default());
    let has_chance = game.is_ok_and(|game| game.outline().has_chance);
    let charts = CHARTS.into_iter().filter(|own| own.0 == name);
    let setting = |[_, name, value]: [&str; 3]| Setting { name: name.into(), value: value.into() };
    Example {
        name: name.into(),
        english: english.into(),
        japanese: japanese.into(),
        genre: if has_chance { Genre::Chance } else { Genre::WithoutChance },
        program: Program {
            rules: text.into(),
            settings: SETTINGS.into_iter().filter(|own| own[0] == name).map(setting).collect(),
            input: INPUTS.into_iter().filter(|own| own[0] == name).map(|own| own[1]).collect(),
            ..Program::default()
        },
        minimise: MINIMISED.contains(&name),
        charts: charts.map(|(_, view, positions)| (view, positions.into())).collect(),
    }
}
