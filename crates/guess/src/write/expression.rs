//! One expression, in any of the languages. Brackets go wherever a reader of any of them could doubt.

use std::collections::BTreeSet;

use super::Language::{self, Cpp, Game, Python};
use super::helpers::Helper;
use crate::formula::{Binary, Expr, Loop, Scope, Unary};

pub const LOOP_NAME: &str = "iterate";

/// How tightly a text holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Conditional,
    Or,
    And,
    Comparison,
    Bits,
    Sum,
    Product,
    Atom,
}

struct Text(Level, String);

impl Text {
    fn at_least(self, level: Level) -> String {
        if self.0 >= level { self.1 } else { format!("({})", self.1) }
    }
}

fn atom(text: String) -> Text {
    Text(Level::Atom, text)
}

fn trailing_zeros(x: &Expr) -> Expr {
    x.clone().unary(Unary::LowestBit).unary(Unary::BitLength) - 1
}

pub struct Writer {
    language: Language,
    names: Vec<String>,
    /// Names that no argument has, for the variables of loops.
    spare_names: Vec<String>,
    /// C++'s type for integers.
    int: &'static str,
    pub helpers: BTreeSet<Helper>,
    /// Outside the rule language, each loop is a function.
    pub loops: Vec<(Loop, String)>,
}

impl Writer {
    pub fn new(language: Language, names: Vec<String>, int: &'static str) -> Self {
        let letters = "xyzuvwst".chars().map(String::from);
        let spare = letters.chain((0..).map(|number| format!("x{number}")));
        let spare_names = spare.filter(|name| !names.contains(name)).take(16).collect();
        Self { language, names, spare_names, int, helpers: BTreeSet::new(), loops: Vec::new() }
    }

    pub fn parameters(&self) -> String {
        let prefix = if self.language == Cpp { format!("{} ", self.int) } else { String::new() };
        self.names.iter().map(|name| format!("{prefix}{name}")).collect::<Vec<_>>().join(", ")
    }

    /// A name for a comprehension's variable, which hides no argument.
    fn spare(&self, wanted: &str) -> String {
        let mut names =
            std::iter::successors(Some(wanted.to_owned()), |name| Some(format!("{name}_")));
        names.find(|name| !self.names.contains(name)).expect("there are few arguments")
    }

    pub fn text(&mut self, expr: &Expr, scope: Scope) -> String {
        self.write(expr, scope).1
    }

    fn write(&mut self, expr: &Expr, scope: Scope) -> Text {
        let list = |items: &[i64]| items.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        match expr {
            Expr::Int(value) => atom(value.to_string()),
            Expr::Bool(true) if self.language == Python => atom("True".into()),
            Expr::Bool(false) if self.language == Python => atom("False".into()),
            Expr::Bool(value) => atom(value.to_string()),
            Expr::Var(index) => atom(self.names[*index].clone()),
            Expr::Local(index) => atom(self.spare_names[*index].clone()),
            Expr::Unary(op, operand) => self.unary(*op, operand, scope),
            Expr::Binary(op @ (Binary::Add | Binary::Subtract), sides)
                if let [Expr::Unary(Unary::TrailingZeros, x), Expr::Int(more)] = &**sides =>
            {
                self.write(&trailing_zeros(x).binary(*op, Expr::Int(*more)), scope)
            }
            Expr::Binary(op, sides) => self.binary(*op, &sides[0], &sides[1], scope),
            Expr::If(parts) => self.conditional(parts, scope),
            Expr::Item(items, index) => {
                let (index, all) = (self.text(index, scope), list(items));
                self.helpers.insert(Helper::Array);
                atom(match self.language {
                    Cpp => {
                        format!("std::array<{}, {}>{{{{{all}}}}}[{index}]", self.int, items.len())
                    }
                    _ => format!("[{all}][{index}]"),
                })
            }
            Expr::Among(item, items, is_in) if self.language == Cpp => {
                self.helpers.insert(Helper::Among);
                let not = if *is_in { "" } else { "!" };
                atom(format!("{not}among({}, {{{}}})", self.text(item, scope), list(items)))
            }
            Expr::Among(item, items, is_in) => {
                let item = self.write(item, scope).at_least(Level::Sum);
                let not = if *is_in { "" } else { "not " };
                Text(Level::Comparison, format!("{item} {not}in [{}]", list(items)))
            }
            Expr::Loop(each) => self.repeated(each, scope.inside(each)),
        }
    }

    fn conditional(&mut self, [condition, then, otherwise]: &[Expr; 3], scope: Scope) -> Text {
        let is_chained = matches!(otherwise, Expr::If(_));
        let condition = self.write(condition, scope).at_least(Level::Or);
        let (then, otherwise) = (self.write(then, scope), self.text(otherwise, scope));
        let text = match self.language {
            Game if is_chained => format!("if {condition} {{ {} }} else {otherwise}", then.1),
            Game => format!("if {condition} {{ {} }} else {{ {otherwise} }}", then.1),
            Python => format!("{} if {condition} else {otherwise}", then.at_least(Level::Or)),
            Cpp => format!("{condition} ? {} : {otherwise}", then.at_least(Level::Or)),
        };
        Text(Level::Conditional, text)
    }

    fn call(&mut self, helper: Helper, names: [&str; 2], args: &[&Expr], scope: Scope) -> Text {
        self.helpers.insert(helper);
        let args: Vec<String> = args.iter().map(|arg| self.text(arg, scope)).collect();
        atom(format!("{}({})", names[usize::from(self.language == Cpp)], args.join(", ")))
    }

    fn unary(&mut self, op: Unary, x: &Expr, scope: Scope) -> Text {
        let (own, int) = (|| x.clone(), self.int);
        let lowest = || own().unary(Unary::LowestBit);
        match (op, self.language) {
            (Unary::Abs, _) => self.call(Helper::Abs, ["abs", "absolute"], &[x], scope),
            (Unary::Isqrt, _) => self.call(Helper::Isqrt, ["isqrt"; 2], &[x], scope),
            (Unary::BitLength, Python) => {
                let operand = self.write(x, scope).at_least(Level::Atom);
                let is_literal = matches!(x, Expr::Int(_));
                atom(if is_literal { format!("({operand})") } else { operand } + ".bit_length()")
            }
            (Unary::BitLength, _) => self.call(Helper::BitLength, ["bit_length"; 2], &[x], scope),
            (Unary::Popcount, Python) => atom(format!("bin({}).count(\"1\")", self.text(x, scope))),
            (Unary::Popcount, _) => {
                self.call(Helper::Popcount, ["popcount", "count_bits"], &[x], scope)
            }
            (Unary::Square, Game | Python) if !matches!(x, Expr::Var(_)) => {
                Text(Level::Product, format!("{} ** 2", self.write(x, scope).at_least(Level::Atom)))
            }
            (Unary::Square, _) => self.binary(Binary::Multiply, x, x, scope),
            (Unary::LowestBit, _) => {
                let operand = self.write(x, scope).at_least(Level::Atom);
                Text(Level::Bits, format!("{operand} & -{operand}"))
            }
            (Unary::TrailingZeros, _) => self.write(&trailing_zeros(x), scope),
            (Unary::OddPart, _) => self.write(&(own() / lowest()), scope),
            (Unary::NextPower, _) => {
                let one = if self.language == Cpp { format!("({int})1") } else { "1".into() };
                let length = self.text(&own().unary(Unary::BitLength), scope);
                Text(Level::Bits, format!("{one} << {length}"))
            }
            (Unary::Golden, _) => {
                let root = (own().unary(Unary::Square) * 5).unary(Unary::Isqrt);
                self.write(&((own() + root) / 2), scope)
            }
            (Unary::PrimeCount, Game) => {
                let (top, p) = (self.write(x, scope).at_least(Level::Sum), self.spare("p"));
                atom(format!("len([{p} for {p} in 2..={top} if len(factors({p})) == 1])"))
            }
            (Unary::PrimeCount, _) => {
                self.helpers.insert(Helper::Isqrt);
                self.call(Helper::PrimeCount, ["prime_count"; 2], &[x], scope)
            }
            _ => self.of_factors(op, x, scope),
        }
    }

    fn of_factors(&mut self, op: Unary, x: &Expr, scope: Scope) -> Text {
        let Text(_, all) = self.call(Helper::Factors, ["factors"; 2], &[x], scope);
        atom(match (op, self.language) {
            (Unary::FactorCount, Cpp) => format!("static_cast<{}>({all}.size())", self.int),
            (Unary::FactorCount, _) => format!("len({all})"),
            (Unary::LeastFactor, _) => format!("{all}[0]"),
            (Unary::GreatestFactor, Cpp) => format!("{all}.back()"),
            (Unary::GreatestFactor, _) => format!("max({all})"),
            (_, Python) => format!("len(set({all}))"),
            (_, Cpp) => {
                return self.call(Helper::DistinctFactors, ["distinct_factors"; 2], &[x], scope);
            }
            (_, Game) => {
                let (primes, i) = (self.spare("primes"), self.spare("i"));
                format!(
                    "{{ let {primes} = {all}; len([{i} for {i} in 0..len({primes}) \
                     if {primes}[{i}] not in {primes}[..{i}]]) }}"
                )
            }
        })
    }

    fn binary(&mut self, op: Binary, a: &Expr, b: &Expr, scope: Scope) -> Text {
        let (is_cpp, int) = (self.language == Cpp, self.int);
        let rounds_up = is_cpp && scope.of(a).low < 0.0;
        let mut call = |helper, names: [&str; 2]| self.call(helper, names, &[a, b], scope);
        let (level, symbol) = match op {
            Binary::Min => return call(Helper::Extreme, ["min", &format!("std::min<{int}>")]),
            Binary::Max => return call(Helper::Extreme, ["max", &format!("std::max<{int}>")]),
            Binary::Gcd => return call(Helper::Gcd, ["gcd", "gcd_of"]),
            Binary::Divide if rounds_up => return call(Helper::FloorDivide, ["floor_div"; 2]),
            Binary::Modulo if rounds_up => return call(Helper::FloorModulo, ["floor_mod"; 2]),
            Binary::Distance => return self.unary(Unary::Abs, &(a.clone() - b.clone()), scope),
            Binary::Add => (Level::Sum, "+"),
            Binary::Subtract => (Level::Sum, "-"),
            Binary::Multiply => (Level::Product, "*"),
            Binary::Divide => (Level::Product, if is_cpp { "/" } else { "//" }),
            Binary::Modulo => (Level::Product, "%"),
            Binary::Xor => (Level::Bits, "^"),
            Binary::BitAnd => (Level::Bits, "&"),
            Binary::BitOr => (Level::Bits, "|"),
            Binary::Equal => (Level::Comparison, "=="),
            Binary::NotEqual => (Level::Comparison, "!="),
            Binary::Less => (Level::Comparison, "<"),
            Binary::LessOrEqual => (Level::Comparison, "<="),
            Binary::Greater => (Level::Comparison, ">"),
            Binary::GreaterOrEqual => (Level::Comparison, ">="),
            Binary::And => (Level::And, if is_cpp { "&&" } else { "and" }),
            Binary::Or => (Level::Or, if is_cpp { "||" } else { "or" }),
        };
        let least = |side: &Expr, is_left: bool| match (level, side) {
            (Level::Bits | Level::And | Level::Or, Expr::Binary(same, _)) if *same == op => level,
            (Level::Sum, Expr::Binary(Binary::Add, _)) if op == Binary::Add => level,
            (Level::Product, Expr::Unary(Unary::Square, _)) if op == Binary::Multiply => level,
            (Level::Sum | Level::Product, _) if is_left => level,
            (Level::Sum, _) => Level::Product,
            (Level::Comparison, _) => Level::Sum,
            (Level::And | Level::Or, _) => Level::Comparison,
            _ => Level::Atom,
        };
        let left = self.write(a, scope).at_least(least(a, true));
        let right = self.write(b, scope).at_least(least(b, false));
        Text(level, format!("{left} {symbol} {right}"))
    }

    fn repeated(&mut self, each: &Loop, scope: Scope) -> Text {
        let mut all = |exprs: &[Expr]| -> Vec<String> {
            exprs.iter().map(|expr| self.text(expr, scope)).collect()
        };
        let (first, next) = (all(&each.first), all(&each.next));
        let condition = self.write(&each.condition, scope).at_least(Level::Or);
        let result = self.text(&each.result, scope);
        let locals = &self.spare_names[..first.len()];
        let (places, values) = (locals.join(", "), next.join(", "));
        let pairs = |form: &dyn Fn(&str, &str) -> String, values: &[String]| -> Vec<String> {
            locals.iter().zip(values).map(|(local, value)| form(local, value)).collect()
        };
        let known = self.loops.iter().position(|(other, _)| other == each);
        let name = format!("{LOOP_NAME}{}", known.unwrap_or(self.loops.len()) + 1);
        let (parameters, int) = (self.parameters(), self.int);
        let definition = match self.language {
            Game => {
                let start = pairs(&|local, value| format!("let {local} = {value}; "), &first);
                let start = start.concat();
                return atom(format!(
                    "{{ {start}while {condition} {{ {places} = {values} }}; {result} }}"
                ));
            }
            Python => format!(
                "def {name}({parameters}):\n    {places} = {}\n    while {condition}:\n        \
                 {places} = {values}\n    return {result}",
                first.join(", ")
            ),
            Cpp => {
                let start = pairs(&|local, value| format!("{local} = {value}"), &first).join(", ");
                let steps =
                    locals.iter().zip(0..).map(|(local, at)| format!("{local} = next_[{at}]"));
                format!(
                    "{int} {name}({parameters}) {{\n    {int} {start};\n    \
                     while ({condition}) {{\n        {int} next_[] = {{{values}}};\n        \
                     {};\n    }}\n    return {result};\n}}",
                    steps.collect::<Vec<_>>().join(", ")
                )
            }
        };
        self.loops.extend(known.is_none().then(|| (each.clone(), definition)));
        atom(format!("{name}({})", self.names.join(", ")))
    }
}
