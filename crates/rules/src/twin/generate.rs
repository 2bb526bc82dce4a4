//! Random programs from a grammar of templates. A capital letter stands for a piece of that kind,
//! and each statement has a line to itself, so that a fault's line tells which one failed.

use rand::Rng;
use rand::rngs::SmallRng;

/// For each letter, its forms that end the recursion, and then the rest. `¦` separates forms.
type Grammar = [(char, &'static str, &'static str)];

const ANY: &Grammar = &[
    (
        'I',
        "a¦b¦x¦y¦0¦1¦2¦3¦-1¦7¦size",
        "(I + I)¦(I - I)¦(I * I)¦(I // 3)¦(I % 5)¦(I // I)¦(I & I)¦(I >> 1)¦(I << 2)¦min(I, I)¦abs(I)¦\
         len(L)¦sum(L)¦max(L + [I])¦L[0]¦table[I % 3]¦G[0][0]¦(if B { I } else { I })¦(R // 1)¦\
         depth(I % 6)¦part(L, I)¦first(L, I)¦sum(x * y for x in L)¦xor(L)¦bit_length(I)¦\
         { let x = I; let ys = L; while x % 4 != 0 { x += 1; ys += [x] }; sum(ys) + y }",
    ),
    (
        'B',
        "true¦a < b¦x != y¦a % 2 == 0",
        "I < I¦I <= I < I¦I == I¦(B and B)¦(B or B)¦(not B)¦I in L¦I in [0, 2, 7]¦L not in G¦L == L¦R < R¦L <= L¦I in [R]¦\
         any(B for x in L)¦all(B for xs in G for x in xs if B)¦any(L)¦L == [4]¦L != [4, 8, 12]¦all([B, B])",
    ),
    (
        'L',
        "xs¦ys¦table¦[a, b]¦[4]",
        "[I, I]¦(L + L)¦sort(L)¦L[1..]¦L[0..I % 2]¦G[0]¦[I for x in L if B]¦[I for y in 0..=2]¦\
         (if B { L } else { L })¦doubled(L)¦([I] * 2)¦min(G)¦[x for xs in G for x in xs]¦\
         reverse(L)¦factors(I % 90)¦{ let xs = L; xs[0] = I; xs }¦{ let x = I; ys }",
    ),
    (
        'G',
        "grid¦[xs, ys]",
        "[L]¦(G + G)¦sort(G)¦reverse(G)¦[L for x in 0..2]¦(if B { G } else { [] })",
    ),
    (
        'R',
        "r¦r¦0.25¦(1 / 3)¦(2147483647 / 65537)¦(3 / 4294967296)",
        "(I / 7)¦(R + I)¦(R * R)¦(R - R)¦(R % R)¦R ** 2¦abs(R)¦sum([R, I])¦max(R, I)¦(R / R)¦\
         min(sort([R, R] + [R]))¦sum(W)¦W[I % 3]",
    ),
    (
        'W',
        "",
        "L¦[R, R, 0]¦dice(I % 5, 1 + I % 4)¦dice_high(I % 6, I % 5, I % 6 - 1)¦dice_low(4, 3, I % 6)¦\
         dice_high(5, 4, 1 + I % 4)",
    ),
    ('P', "s(a, b)¦t(xs)", "s(I, I)¦s(I, I)¦t(L)¦if B { P } else { P }"),
    ('M', "nothing¦s(x, y)", "P¦P¦(M) + (M)¦sum(M for x in L)"),
    ('J', "", "S\nS¦S¦if B { break }\nS¦if B { continue }\nS"),
    (
        'S',
        "x += 1¦move s(x, y)¦move t(xs + ys)",
        "x = I¦y -= I¦let y = I¦xs = L¦let ys = L¦xs += L¦ys = ys + [I]¦xs[0] = I¦ys[I % 2] += I¦\
         grid[0] = L¦grid[0] += L¦grid[0][0] = I¦grid = G¦r = R¦r *= 2¦let [x, y] = [I, I]¦\
         [x, y] = [y, I]¦xs[0], ys[I % 2] = ys[0], xs[0]¦xs, ys = ys, L¦\
         if B {\nS\n} else {\nS\n}¦if B {\nS\n}¦for x in I % 4..=I % 7 {\nJ\n}¦for y in 0..3 {\nJ\n}¦\
         for y in L {\nJ\n}¦for xs in G {\nJ\n}¦while x < 4 {\nx += 2\nJ\n}¦move M¦move M¦move P score R¦\
         for k in 0..5 { if a >> k & 1 == 0 { continue }\nx += k\nS\n}¦for k in b % 3..=6 { if k != a and (a | b) & 1 << k == 0 {\ny += k\nJ\n} }¦\
         choose P¦choose if B { win } else { P }¦score R¦if B and a == 3 { lose }",
    ),
    (
        'C',
        "",
        "S\nS\nS\nS\nS\nS¦S\nS\nS\nS¦x = I\nchance R / 9: P score I\nchance 0: s(1 // 0, 0)\nchance else: pass P¦\
         S\nchance x in weights(W): P score I¦chance y in I % 4..=I % 9: pass P¦\
         chance k in I % 4..b % 30: if k > x { lose } else { s(a - k, b) } score 2 * k - a¦\
         for k in a..=b + 3 {\nif k < I { chance 1 / 99: s(k, I) score R } else { chance 0.01: pass s(2 * k, 0) }\n}\n\
         chance else: P",
    ),
];

const ANY_FRAME: &str = "state s(a, b) {
let [x, y] = [b, 1]; let xs = [a, 2, b]; let ys = xs; let grid = [xs, [b]]; let r = a / 2
C
}
state t(xs: list) {}
param size = 4
let table = [size * k for k in 1..4]
fn depth(n) { return if n <= 0 { 0 } else { 1 + depth(n - 1) } }
fn part(xs: list, n) { return if n > 2 { xs[n % 3] // (n - 4) } else { len(xs + xs) << n } }
fn doubled(xs: list) { xs += xs; return xs }
fn first(xs: list, least) { for x in xs { if x >= least { return x } }; return -1 }
";

const AFFINE: &Grammar = &[
    ('N', "a¦b¦0¦1¦2¦3¦-1¦-2¦5¦9", "a¦b¦2¦(N + N)¦(b // 2)¦4611686018427387904¦(12 // b)"),
    (
        'V',
        "k¦k¦j¦N",
        "(V + V)¦(V - V)¦(N * V)¦(V * 2)¦-V¦min(V, V)¦max(V, N)¦abs(V)¦(if B { V } else { V })¦\
         gap(V, V)¦{ let w = V; w + V }¦(N - k)¦(N + k)",
    ),
    (
        'B',
        "k < b¦j != 4",
        "V < V¦V <= V¦V == V¦V != V¦V >= N¦N < V <= V¦(B and B)¦(B or B)¦(not B)",
    ),
    ('M', "s(k, j)", "s(V, V)¦s(V, N)¦s(V, V) + s(V, N)¦if B { s(V, V) } else { nothing }"),
    (
        'S',
        "move M",
        "move M¦move M¦choose s(V, N) score N¦move M score 1 / 2¦move M score V¦choose if B { win } else { s(V, N) } score V¦let j = V\nS¦if B {\nS\n}¦if B {\nS\n} else {\nS\n}¦S\nS¦if B { break }\nS¦\
         S\nif B { break }¦if B { continue }\nS¦if B and a == 7 { win }\nS",
    ),
    (
        'C',
        "",
        "for k in N..N + 14 {\nS\n}¦for k in a..=b {\nS\n}¦for k in 1..=12 {\nS\nj += b\n}¦\
         for k in a - 3..=a + 3 {\nj -= 2\nS\n}¦while k < b + 9 {\nS\nk += 1\n}¦\
         while k >= -8 and B {\nk -= 3\nS\nj = 1 + j\n}",
    ),
];

const AFFINE_FRAME: &str = "state s(a, b) {
let k = a; let j = 1
C
move s(k, j)
}
fn gap(x, y) { if x > y { return x - y }; let back = y - x; return back }
";

pub fn any_program(rng: &mut SmallRng) -> String {
    fill(ANY_FRAME, ANY, 5, rng)
}

pub fn affine_program(rng: &mut SmallRng) -> String {
    fill(AFFINE_FRAME, AFFINE, 5, rng)
}

fn fill(template: &str, grammar: &Grammar, depth: u32, rng: &mut SmallRng) -> String {
    let piece = |letter: char| {
        let Some((_, last, deeper)) = grammar.iter().find(|(kind, ..)| *kind == letter) else {
            return letter.to_string();
        };
        let ends = !last.is_empty() && (depth == 0 || rng.random_ratio(1, depth + 1));
        let forms: Vec<&str> = if ends { last } else { deeper }.split('¦').collect();
        fill(forms[rng.random_range(0..forms.len())], grammar, depth.saturating_sub(1), rng)
    };
    template.chars().map(piece).collect()
}

/// A state `s` of any statements, whose targets only score their arguments.
pub fn shallow_program(rng: &mut SmallRng) -> String {
    let targets = "state leaf(a, b) { score a % 1000 + 1000 * (b % 1000) }
state t(xs: list) { score len(xs) + sum((i + 2) * (xs[i] % 99) for i in 0..len(xs)) }";
    let single: Vec<_> =
        ANY.iter().map(|&rule| if rule.0 == 'M' { ('M', "s(x, y)", "P") } else { rule }).collect();
    let body = fill(ANY_FRAME.trim_start_matches("state s("), &single, 5, rng);
    let renamed = [" s(", "\ns("]
        .into_iter()
        .fold(body, |body, old| body.replace(old, &old.replace('s', "leaf")));
    format!("state s({}", renamed.replace("state t(xs: list) {}", targets))
}

const STEADY: &Grammar = &[
    (
        'N',
        "a¦b¦b¦1¦7¦90",
        "(N + N)¦(N - N)¦(N * 2)¦(N // 2)¦(N // 3)¦(N // 97)¦(N % 4)¦(N & 3)¦min(N, N)¦abs(N)¦half(N)¦(if B { N } else { N })",
    ),
    ('V', "k", "(N - k)¦(2 * k + N)¦N"),
    ('B', "a < b", "N < N¦N == N¦N >= N¦(B and B)"),
    ('K', "k <= b", "V <= N¦V > V¦V == N¦V != N¦(K and K)¦B"),
    (
        'S',
        "move s(a, b)",
        "move s(N, N)¦S\nS¦if B {\nS\n} else {\nS\n}¦for k in N..=N { move s(V, V) }¦\
         for k in N..N { if K { move s(V, V) } }¦for k in N..N { if K { break }; move s(V, N) }¦\
         for k in 0..4 { if K { move s(V, a) } else { move s(b, V) } }¦\
         for k in 0..50 { if K { continue }; move s(min(V, N), abs(V)) }¦\
         let k = N\nwhile k < b + 60 { if K { move s(V, V) }; k += 2 }\nmove s(k, k)",
    ),
];

pub fn steady_program(rng: &mut SmallRng) -> String {
    fill("state s(a, b) {\nS\n}\nfn half(n) { return n >> 1 }", STEADY, 4, rng)
}

const PROVABLE: &Grammar = &[
    (
        'N',
        "a¦b¦a¦b¦x¦0¦1¦2¦-3¦7",
        "(N + N)¦(N - N)¦(N * 10)¦-N¦(N // 3)¦(N // -2)¦(N % 4)¦(N % -3)¦(N % (b + 1))¦(N & N)¦(N | 5)¦(N ^ N)¦~N¦(N >> 2)¦(N << 3)¦\
         (N << 61 | 1)¦min(N, N)¦max([N, N, 0])¦abs(N)¦bit_length(N) % 3¦popcount(N) % 2¦(if B { N } else { N })¦[N, 4, N][N % 4]¦\
         sort([N, N, x])[1]¦((N / 2 + 1 / 3) // 1)¦sign(N)¦above(N)¦seek(N, N)¦{ let w = N; while w % 3 != 0 { w -= 1 }; w }",
    ),
    (
        'B',
        "a < b¦x != 2¦a % 2 == 0",
        "N < N¦N == N¦N <= N < N¦(B and B)¦(B or B)¦(not B)¦(B) == (B)¦N in [N, 3]¦[N, N] < [N]¦N / 3 >= N¦\
         any(k * 2 == N for k in a..a + 70)¦all(k < N for k in 0..=b % 90)",
    ),
    ('V', "k¦k¦x", "(N - k)¦(k + N)¦2 * k¦k // 2¦N"),
    ('K', "k > b¦k % 3 == 1", "V > N¦V == N¦(K and B)¦(K or K)"),
    (
        'M',
        "s(k, x)¦s(a - k, b)",
        "s(V, V)¦s(V, b) + s(N, k)¦if K { s(V, N) } else { t([V, N]) }¦sum(s(y, k) for y in [V, N] if y > 0)¦nothing",
    ),
    (
        'J',
        "move M",
        "move M¦move M¦if K { move M }¦J\nJ¦if K { break }\nJ¦J\nif K { break }¦if K { continue }\nJ¦if K { x = V; break }\nJ¦\
         if K and B { lose }\nJ¦choose if K { end } else { s(V, N) }¦J\nx += 2¦for j in k..N % 5 + k { move s(j, k) }",
    ),
    (
        'S',
        "move s(a, x)",
        "x = N¦S\nS¦if B {\nS\n} else {\nS\n}¦if B and a == 3 { win }¦move s(N, N)¦let ys = [a, b]\nys[N % 2] += 1\nmove t(ys)¦\
         for k in N..N {\nJ\n}¦for k in 1..=min(a, 90) {\nJ\n}¦for k in b..a {\nJ\n}¦for k in [N, 2] {\nJ\n}¦\
         let k = N\nwhile k < N {\nk += 2\nJ\n}\nmove s(k, x)¦let k = a\nwhile true {\nk -= 1\nif k < b { break }\nJ\n}¦\
         let k = 1\nwhile k <= a {\nk *= 2\nJ\n}\nmove s(k, x)¦let k = 2\nwhile k < a - b {\nk = 3 * k + 1\nmove s(k, b)\n}¦\
         let [k, j] = [1, 2]\nwhile k <= b {\nmove s(a - k, j)\nk, j = j, k + j\n}¦\
         for i in 0..bit_length(a) {\nlet k = 1 << i\nif a >> i & 1 == 1 { move s(a - k, b) }\n}",
    ),
];

const PROVABLE_FRAME: &str = "state s(a, b) {
let x = 1
S
S
move s(x, 0)
}
state t(xs: list) {}
fn sign(n) { if n < 0 { return -1 }; if n > 0 { return 1 }; if n == 0 { return 0 } }
fn above(n) { let power = 1; while power < n { power *= 2 }; return power }
fn seek(from, n) { for k in from..from + 100 { if 3 * k > n { return k } }; return 0 }
";

/// A state `s` whose loops mostly have a closed form.
pub fn provable_program(rng: &mut SmallRng) -> String {
    fill(PROVABLE_FRAME, PROVABLE, 3, rng)
}

const ROLLING: &Grammar = &[
    (
        'I',
        "a¦b¦x¦y¦1¦2¦roll(1d2)¦x",
        "roll(D)¦roll(D)¦(I + I)¦(I - I)¦(I * 2)¦max(I, I)¦(6 // I)¦(if B { I } else { I })¦sum(L)¦len(L)¦(r // 1)¦\
         sum(I for k in 0..2)¦max([I for k in 0..=a % 3 if B] + [0])¦min(roll(1d3) for k in 0..2)¦\
         len([I for y in 0..2 if B])¦{ let x = I; let y = I; while x < y { x += 2 }; x }¦twice(I)",
    ),
    (
        'B',
        "a < b¦x != y¦x % 2 == 0¦seen",
        "I < I¦I == I¦1 <= I < 3¦(B and B)¦(B or B)¦(not B)¦I in L¦any(B for k in 0..2)¦\
         all(n < 2 for [f, n] in by_face(O))",
    ),
    (
        'L',
        "xs¦[a, b]¦grid[0]",
        "roll(O)¦roll(O)¦[I, I]¦(L + L)¦[I for k in 0..2]¦sort([roll(1d2) + k % 2 for k in 0..3])¦\
         [f for [f, n] in by_face(O) if n > 0]¦(if B { L } else { L })",
    ),
    (
        'D',
        "1d2¦d3¦coin¦own¦1df¦weights([1, 0, 2])¦faces([x, 4, 4])",
        "2d2¦3d2kh2¦3d3dh2¦die(I % 4)¦(D + D)¦(D - I)¦(D * D)¦(D // 2)¦(D % D)¦(D ** 2)¦(-D)¦abs(D - 2)¦(D >= D)¦(2 != D)¦\
         min(D, D)¦max(D, 2, D)¦sum([D, D])¦repeat(I % 3, D)¦repeat(1d2, D)¦highest(I % 3, 3, D)¦lowest(2, 3, D)¦\
         faces([D, 7])¦faces(if f > 1 { 1d2 } else { f * g } for f in D for g in 1d3 if f != g)¦faces([5, -1], [r + 1, 1/3])¦weights([a, 2, b])¦(if B { D } else { D })¦better(D)",
    ),
    (
        'O',
        "pool(2, 1d2)¦hand",
        "pool(I % 3, D)¦pool(3, 1d3)¦pool([D, 1d3])¦pool([1d3, 1d2, faces([1, 3]), 2])¦cards(I % 4, [2, 0, 1, a % 3])",
    ),
    ('R', "r¦1/3", "I¦I¦(I / 2)¦(r + I)"),
    ('P', "s(a, b)¦t(xs)¦s(x, y)", "s(I, I)¦s(I, y)¦t(L)¦if B { P } else { P }"),
    ('E', "win¦end¦P", "P¦P¦outcome I¦outcome L¦if B { lose } else { E }"),
    ('J', "S", "S\nS¦S¦if B { break }\nS¦S\nif B { continue }\nS¦S\nif B {\nS\nbreak\n}"),
    (
        'S',
        "x += 1¦score x¦y = roll(1d2)",
        "x = I¦y += I¦let y = I¦let x = I¦xs = L¦xs += L¦xs[0] = I¦grid[0] += L¦grid = [L]¦r += R¦seen = B¦own = D¦\
         hand = O¦let [x, y] = [I, I]¦score R¦score I¦if B {\nS\n} else {\nS\n}¦if B {\nS\n}¦if B {\nS\nF\n}¦\
         for k in 0..2 {\nJ\n}¦for y in 1..=I % 3 {\nJ\n}¦for x in L {\nJ\n}¦\
         for k in 0..3 { for j in 0..k { if x + j == k {\nF\n} } }¦\
         let n = 0\nwhile n < 2 and B {\nn += 1\nJ\n}¦for [x, n] in by_face(O) {\ny += n * x\nJ\n}¦\
         for [f, m, n] in by_face(O, O) { if m > n {\nJ\n} }",
    ),
    (
        'F',
        "goto s(x, y)¦end¦move s(x, y)",
        "goto E¦goto P score R¦outcome I¦outcome L¦outcome R¦outcome grid¦lose¦move P score R¦move P\nchoose E score R¦\
         for k in 0..=x % 3 { choose s(k, I) score k }¦if B { choose E }\nif x == 1 { move P }¦\
         chance x in D: E score R¦chance 1/3: E\nchance else: pass P score R¦chance k in 0..=y % 3: s(k, I)¦\
         choose P\nif x > y { outcome x }¦move t(xs) + s(x, y)\nmove nothing¦score y",
    ),
];

const ROLLING_FRAME: &str = "state s(a, b) {
let [x, y] = [b, 1]; let xs = [a]; let grid = [[b]]; let r = a / 2; let seen = a > 2; let own = 1d2
let hand = pool(1, 1d3)
S
S
F
}
state t(xs: list) {}
let coin = faces([0, 1])
fn twice(n) { return 2 * n }
fn better(one: die) { return max(one, one) }
";

/// A state `s` that rolls dice anywhere.
pub fn rolling_program(rng: &mut SmallRng) -> String {
    fill(ROLLING_FRAME, ROLLING, 3, rng)
}
