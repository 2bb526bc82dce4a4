//! The functions that written formulas call, and the names that they must leave alone.

use std::collections::BTreeSet;

use super::Language;
use crate::formula::Formula;

/// In the order of their definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Helper {
    Extreme,
    Array,
    Among,
    Abs,
    FloorDivide,
    FloorModulo,
    Gcd,
    Isqrt,
    BitLength,
    Popcount,
    Factors,
    DistinctFactors,
    PrimeCount,
}

const RESERVED_IN_PYTHON: &str = "False None True abs as assert async await bin class def del \
    elif except f factors finally from gcd global import is isqrt lambda len max min nonlocal pass \
    prime_count raise set try with yield";
const RESERVED_IN_CPP: &str = "NULL absolute alignas alignof among and_eq asm auto bit_length \
    bitand bitor bool case catch char class compl concept const consteval constexpr constinit \
    count_bits decltype default delete distinct_factors do double enum errno explicit export \
    extern f factors float floor_div floor_mod friend gcd_of goto inline int isqrt linux long \
    mutable namespace new next_ noexcept not_eq nullptr operator or_eq prime_count private protected \
    public register requires short signed sizeof static std struct switch template this throw try \
    typedef typeid typename union unix unsigned using virtual void volatile xor xor_eq";
/// The rule language's own, which only a table from elsewhere can have for names.
const RESERVED_EVERYWHERE: &str =
    "and break continue else false fn for if in let not or return true while";

pub fn unreserved(name: &str, language: Language, formula: &Formula) -> String {
    let own = match language {
        Language::Game => "",
        Language::Python => RESERVED_IN_PYTHON,
        Language::Cpp => RESERVED_IN_CPP,
    };
    let is_loop = language != Language::Game && name.starts_with(super::expression::LOOP_NAME);
    if !is_loop && !own.split(' ').chain(RESERVED_EVERYWHERE.split(' ')).any(|word| word == name) {
        return name.into();
    }
    let mut longer = format!("{name}_");
    while formula.names.contains(&longer) {
        longer.push('x');
    }
    longer
}

/// The imports, and then each definition. `int` is C++'s type for integers.
pub fn needed(helpers: &BTreeSet<Helper>, language: Language, int: &str) -> Vec<String> {
    let source = if language == Language::Python { python } else { cpp };
    let (imports, definitions): (BTreeSet<_>, Vec<_>) = helpers.iter().copied().map(source).unzip();
    let imports: Vec<&str> = imports.into_iter().filter(|import| !import.is_empty()).collect();
    let definitions = definitions.into_iter().map(|text| text.replace("INT", int));
    [imports.join("\n")].into_iter().chain(definitions).filter(|text| !text.is_empty()).collect()
}

fn python(helper: Helper) -> (&'static str, &'static str) {
    match helper {
        Helper::Gcd => ("from math import gcd", ""),
        Helper::Isqrt => ("from math import isqrt", ""),
        Helper::Factors => (
            "",
            "def factors(n):
    primes, p = [], 2
    while p * p <= n:
        while n % p == 0:
            primes.append(p)
            n //= p
        p += 1
    return primes + [n] if n > 1 else primes",
        ),
        Helper::PrimeCount => (
            "from math import isqrt",
            "def prime_count(n):
    root = isqrt(n)
    tops = sorted({t for i in range(1, root + 1) for t in (i, n // i)}, reverse=True)
    left = {top: top - 1 for top in tops}
    for p in range(2, root + 1):
        if left[p] > left[p - 1]:
            for top in tops:
                if top < p * p:
                    break
                left[top] -= left[top // p] - left[p - 1]
    return left.get(n, 0)",
        ),
        _ => ("", ""),
    }
}

fn cpp(helper: Helper) -> (&'static str, &'static str) {
    match helper {
        Helper::Extreme => ("#include <algorithm>", ""),
        Helper::Array => ("#include <array>", ""),
        Helper::Among => (
            "#include <initializer_list>",
            "bool among(INT x, std::initializer_list<INT> items) {
    for (INT item : items) if (item == x) return true;
    return false;
}",
        ),
        Helper::Abs => ("", "INT absolute(INT x) { return x < 0 ? -x : x; }"),
        Helper::FloorDivide => ("", "INT floor_div(INT a, INT b) { return a / b - (a % b < 0); }"),
        Helper::FloorModulo => {
            ("", "INT floor_mod(INT a, INT b) { return a % b < 0 ? a % b + b : a % b; }")
        }
        Helper::Gcd => ("", "INT gcd_of(INT a, INT b) { return b == 0 ? a : gcd_of(b, a % b); }"),
        Helper::Isqrt => (
            "",
            "INT isqrt(INT x) {
    INT root = x;
    for (INT next = x - x / 2; next < root; next = (root + x / root) / 2) root = next;
    return root;
}",
        ),
        Helper::BitLength => {
            ("", "INT bit_length(INT x) { return x == 0 ? 0 : 1 + bit_length(x / 2); }")
        }
        Helper::Popcount => {
            ("", "INT count_bits(INT x) { return x == 0 ? 0 : 1 + count_bits(x & (x - 1)); }")
        }
        Helper::Factors => (
            "#include <vector>",
            "std::vector<INT> factors(INT n) {
    std::vector<INT> primes;
    for (INT p = 2; p <= n / p; p++)
        for (; n % p == 0; n /= p) primes.push_back(p);
    if (n > 1) primes.push_back(n);
    return primes;
}",
        ),
        Helper::DistinctFactors => (
            "#include <algorithm>",
            "INT distinct_factors(INT n) {
    auto primes = factors(n);
    return std::unique(primes.begin(), primes.end()) - primes.begin();
}",
        ),
        Helper::PrimeCount => (
            "#include <vector>",
            "INT prime_count(INT n) {
    if (n < 2) return 0;
    INT root = isqrt(n);
    std::vector<INT> small(root + 1), large(root + 1);
    for (INT i = 1; i <= root; i++) small[i] = i - 1, large[i] = n / i - 1;
    for (INT p = 2; p <= root; p++) {
        if (small[p] == small[p - 1]) continue;
        for (INT i = 1; i <= root && i <= n / p / p; i++)
            large[i] -= (i * p <= root ? large[i * p] : small[n / (i * p)]) - small[p - 1];
        for (INT i = root; i >= p * p; i--) small[i] -= small[i / p] - small[p - 1];
    }
    return large[1];
}",
        ),
    }
}
