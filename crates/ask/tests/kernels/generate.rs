//! Random small games from a grammar of templates, in which a capital letter stands for a piece of that kind.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

/// For each letter, its forms. `¦` separates them.
type Grammar<'a> = [(char, &'a str)];

const COMMON: &Grammar = &[
    ('B', "a % 2 == 0¦b > 2¦(a + b) % 3 != 0¦b in marks¦bits(a) > 1¦true"),
    ('N', "a¦b¦1¦-3¦table[a % 4]¦a * b¦bits(a + 9)¦sum(x for x in table if x < a)¦4000000000 * a"),
    ('D', "b¦b¦b + 1¦b - 1¦(b + a) % 5¦max(b - 2, 0)"),
    (
        'L',
        "xs[1..] + [a % 3]¦xs¦sort(bumped(xs, a % 2))¦[min(x, a) for x in xs]¦xs[..1] + [0] + xs[2..]¦\
         reverse(xs)¦[x - a % 2 for x in xs[..2]] + [1]",
    ),
];

/// Where a branch leads.
const TARGETS: [&str; 6] = [
    "s(a - 1, b)¦s(a - 1, b + 1)¦s(a - 2, b)¦s(a - 1, D)¦if b > 0 { s(a, b - 1) } else { s(a - 1, b) }",
    "s(a - 1, D)¦s(a - 3, D)¦if B { s(a - 1, D) } else { s(a - 2, 1 // (a + b - 3)) }",
    "s(a - 1, D)¦s(a - 2, D)¦once(a, b, a % 3)",
    "turn(a, 0, 0)¦s(a - 1, 0)",
    "list(a - 1, [b % 3, 1, 2])¦s(a - 1, D)",
    "s(a - 1, b + a)¦s(a - 2, b + 2 * a - 1)",
];

const CYCLIC: [&str; 3] = ["s(a, b)", "s(a, (b + 1) % 3)¦s(a, b)", "s(size, 0)"];

const MOVES: &str = "move T¦move T\nmove T¦if B { move T }\nmove T¦for k in 1..=a // 2 { move s(a - k, b) }¦\
    for k in 1..a { move s(k, b % 2) + s(a - k - 1, 0) }¦for k in [1, 3] { if k <= a { move s(a - k, D) } }¦\
    for k in 1..=4 { let bit = 1 << (k - 1); if a & bit != 0 { move s(a ^ bit, D) } }¦\
    move nothing¦move T\nif B and a == 5 { win }¦let k = 1\nwhile k < a { move s(a - k, b); k += 2 }";

const DECISIONS: &str = "move T score N¦choose T score N\nmove T¦choose E score N\nmove T score N / 3¦score N\nmove T¦\
    for k in 1..=a { move s(a - k, b) score 2 * k - 3 }¦for k in 0..a { choose s(k, b) score table[k % 4] }¦\
    for k in 0..a { choose if k in marks { E } else { s(k, b % 2) } score b }¦move T\nif B and a == 4 { E }";

const CHANCES: &str = "chance 1/3: T score N\nchance else: P T¦chance x in weights(table): P T score x¦\
    score N / 7\nchance 1 / (a + 1): T\nchance a / (2 * a + 2): P T\nchance else: E¦\
    chance k in 1..=a: P s(a - k, b) score k¦chance k in 0..=5: s(a - k, b) score 1¦\
    chance k in 1..=9: if a - k in marks { R } else { s(a - k, b) }¦\
    let p = a / (a + 4000000000)\nchance p: T\nchance 0: s(1 // 0, 0)\nchance 1 - p: P T¦\
    for y in 0..a { chance 1 / a: P s(y, b) score table[y % 4] * y }¦\
    chance odds[a % 3]: T\nchance 1/2 - odds[a % 3] / 2: T score 1\nchance else: E¦\
    chance k in 1..=8: P if k <= a { T } else { E } score k¦chance 1/2: T\nif a == 3 { E }\nchance 1/2: T¦\
    goto s(a - roll(1d3), b) score roll(2d2kh1)¦if roll(die(a)) > 2 { score roll(1d2!)\ngoto T }\nchance 1: P T¦\
    let sum = 0\nfor [face, count] in by_face(pool(a % 4, 1d3)) { sum += count // 2 * face }\ngoto s(a - 1, sum)¦\
    let hand = roll(cards(2, table))\nif hand[0] == hand[1] { outcome hand }\nchance 1: P s(a - hand[1], b)";

/// Decisions after a roll, and rolls after a decision.
const BOTH: &str = "let r = roll(pool(2, 1d3))\nfor x in r { choose s(a - x, b) score r[0] }\nmove T¦\
    choose E score roll(1d4)\nmove s(a - roll(1d2), b) score N¦let x = roll(2d2)\nscore x / 3\nmove s(a - x, b)";

const FRAME: &str = "param size = 13
let table = [2, 0, 5, 1]
let marks = [3, 7]
let odds = [1/2, 0.35, 2/7]
fn bits(n) { let count = 0; while n > 0 { count += n & 1; n >>= 1 }; return count }
fn bumped(xs: list, at) { xs[at] = (xs[at] + 1) % 3; return xs }
state s(a, b) {
if a <= 0 or abs(b) > 60 { F } else if B {
S
} else {
S
}
}
state once(a, b, k) { V s(a - 1 - k, b)\nW s(a - 1, D) }
state turn(a, k, j) { if k > 2 { X s(a - 1, 0) } else { V turn(a, k + 1, j)\nW turn(a, k + 1, j + k) } }
state list(a, xs: list) { if a <= 0 { F } else { V list(a - 1, L)\nW list(a - 1 - sum(xs) % 2, L) } }
start s(size, 0)
";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Moves,
    Decisions,
    Chances,
    Mixed,
}

pub fn game(kind: Kind, random: &mut SmallRng) -> String {
    let mut pick = |forms: &[&'static str]| *forms.choose(random).unwrap();
    let (targets, cyclic) = (pick(&TARGETS), pick(&[&CYCLIC[..], &["", "", ""]].concat()));
    let targets = [targets, targets, cyclic].join("¦");
    let mixed = [DECISIONS, CHANCES, BOTH].join("¦");
    let (statements, [only, first, second]) = match kind {
        Kind::Moves => (MOVES, ["move", "move", "move"]),
        Kind::Decisions => (DECISIONS, ["choose", "move", "choose"]),
        Kind::Chances => (CHANCES, ["chance 1:", "chance 1/4:", "chance else:"]),
        Kind::Mixed => (&mixed[..], ["choose", "chance 2/5:", "chance else: P"]),
    };
    let endings = if kind == Kind::Moves {
        pick(&["win", "move nothing", "", "", "lose"])
    } else {
        "E¦win¦lose"
    };
    let own = [
        ('S', statements),
        ('T', targets.trim_end_matches('¦')),
        ('R', if cyclic.is_empty() { "lose" } else { "s(size, 0)" }),
        ('P', pick(&["", "pass¦"])),
        ('E', pick(&["win¦lose", "win¦lose¦end"])),
        ('F', endings),
        ('X', only),
        ('V', first),
        ('W', second),
    ];
    let text = fill(FRAME, &[&own[..], COMMON].concat(), random);
    // Sums that can come back to their start grow without end.
    if cyclic.is_empty() { text } else { text.replace(" + s(a - k - 1, 0)", "") }
}

fn fill(template: &str, grammar: &Grammar, random: &mut SmallRng) -> String {
    let piece = |letter: char| {
        let Some((_, forms)) = grammar.iter().find(|(kind, _)| *kind == letter) else {
            return letter.to_string();
        };
        let forms: Vec<&str> = forms.split('¦').collect();
        fill(forms.choose(random).unwrap(), grammar, random)
    };
    template.chars().map(piece).collect()
}
