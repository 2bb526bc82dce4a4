//! Statements in SMT-LIB 2.6, for another prover to check.

use std::collections::BTreeSet;
use std::fmt::Write as _;

use dashu_int::IBig;
use hashbrown::HashMap;

use crate::automaton::Automaton;
use crate::expr::{Definition, Expr, Kind, Op, Relation, Var};

/// A script that asks for each statement in turn whether it can hold. `names` are for some variables.
pub fn smt_lib(statements: &[(String, Expr)], names: &[(Var, String)]) -> String {
    let mut writer = Writer { wanted: names.iter().cloned().collect(), ..Writer::default() };
    let mut questions = String::new();
    for (title, statement) in statements {
        let body = writer.text(statement);
        let closed = writer.exists(statement.free(), body);
        let title = title.replace(char::is_control, " ").replace('"', "\"\"");
        let _ = write!(
            questions,
            "\n(echo \"{title}\")\n(push 1)\n(assert {closed})\n(check-sat)\n(pop 1)\n"
        );
    }
    format!("(set-logic ALL)\n{}{questions}", writer.definitions)
}

#[derive(Default)]
struct Writer {
    wanted: HashMap<Var, String>,
    vars: HashMap<Var, String>,
    relations: HashMap<Relation, String>,
    /// The operations that have been defined.
    ops: BTreeSet<&'static str>,
    definitions: String,
}

impl Writer {
    /// Its number keeps it from every other name, and from the words of SMT-LIB.
    fn symbol(&self, name: &str) -> String {
        let plain = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let start = if plain.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "x" };
        format!("{start}{plain}.{}", self.vars.len() + self.relations.len())
    }

    fn var(&mut self, var: Var) -> String {
        let symbol = self.symbol(self.wanted.get(&var).map_or("", String::as_str));
        self.vars.entry(var).or_insert(symbol).clone()
    }

    /// The declarations of `vars`, and `body` with the bounds of those that are natural.
    fn bound(&mut self, vars: &[Var], body: String) -> (String, String) {
        let declared: Vec<String> =
            vars.iter().map(|&var| format!("({} Int)", self.var(var))).collect();
        let natural = vars.iter().filter(|var| var.is_natural());
        let bounds = natural.map(|&var| format!("(>= {} 0)", self.var(var)));
        (declared.join(" "), joined("and", bounds.chain([body]).collect(), "true"))
    }

    fn exists(&mut self, vars: &[Var], body: String) -> String {
        let (declared, body) = self.bound(vars, body);
        if vars.is_empty() { body } else { format!("(exists ({declared}) {body})") }
    }

    fn text(&mut self, expr: &Expr) -> String {
        let parts: Vec<String> = expr.parts().iter().map(|part| self.text(part)).collect();
        let head = match expr.kind() {
            Kind::Var(var) => return self.var(*var),
            Kind::Sum(factors, constant) => {
                let term = |(part, factor): (String, &IBig)| match factor.is_one() {
                    true => part,
                    false => format!("(* {} {part})", number(factor)),
                };
                let constant = (!constant.is_zero()).then(|| number(constant));
                return joined(
                    "+",
                    parts.into_iter().zip(factors).map(term).chain(constant).collect(),
                    "0",
                );
            }
            Kind::AtMostZero => return format!("(<= {} 0)", parts[0]),
            Kind::IsZero => return format!("(= {} 0)", parts[0]),
            Kind::And => return joined("and", parts, "true"),
            Kind::Or => return joined("or", parts, "false"),
            Kind::Exists(bound) => return self.exists(bound, parts.concat()),
            Kind::If => "ite".into(),
            Kind::Not => "not".into(),
            Kind::Op(op) => self.operation(*op, expr.parts()).into(),
            Kind::Holds(relation) => self.relation(relation),
        };
        applied(&head, &parts)
    }

    fn operation(&mut self, op: Op, operands: &[Expr]) -> &'static str {
        let bitwise = |name: &str, at_zero: &str, at_ones: &str, bit: &str| {
            format!(
                "(define-fun-rec {name} ((a Int) (b Int)) Int (ite (= a 0) {at_zero} (ite (= a (- 1)) {at_ones}\n  \
                 (+ (* 2 ({name} (div a 2) (div b 2))) (ite ({bit} (= (mod a 2) 1) (= (mod b 2) 1)) 1 0)))))"
            )
        };
        let plain =
            |name: &str, body: &str| format!("(define-fun {name} ((a Int) (b Int)) Int {body})");
        let recursive =
            |name: &str, body: &str| format!("(define-fun-rec {name} ((a Int)) Int {body})");
        let (name, definition): (_, &dyn Fn(&str) -> String) = match op {
            Op::Multiply => return "*",
            Op::Abs => return "abs",
            Op::Divide if operands[1].constant().is_some() => return "div",
            Op::Modulo if operands[1].constant().is_some() => return "mod",
            Op::Divide => ("quotient", &|name| plain(name, "(ite (> b 0) (div a b) 0)")),
            Op::Modulo => ("remainder", &|name| plain(name, "(ite (> b 0) (mod a b) 0)")),
            Op::Min => ("least", &|name| plain(name, "(ite (<= a b) a b)")),
            Op::Max => ("greatest", &|name| plain(name, "(ite (<= a b) b a)")),
            Op::And => ("bit-and", &|name| bitwise(name, "0", "b", "and")),
            Op::Or => ("bit-or", &|name| bitwise(name, "b", "(- 1)", "or")),
            Op::Xor => ("bit-xor", &|name| bitwise(name, "b", "(- (- 1) b)", "xor")),
            Op::BitLength => ("bit-length", &|name| {
                recursive(name, "(ite (<= a 0) 0 (+ 1 (bit-length (div a 2))))")
            }),
            Op::Popcount => ("popcount", &|name| {
                recursive(name, "(ite (<= a 0) 0 (+ (mod a 2) (popcount (div a 2))))")
            }),
            Op::PowerOfTwo => ("power-of-two", &|name| {
                recursive(name, "(ite (< a 0) 0 (ite (= a 0) 1 (* 2 (power-of-two (- a 1)))))")
            }),
            Op::Isqrt => ("isqrt", &|name| {
                let rounded =
                    "(let ((r (+ (* 2 (isqrt (div a 4))) 1))) (ite (<= (* r r) a) r (- r 1)))";
                recursive(name, &format!("(ite (<= a 0) 0 {rounded})"))
            }),
        };
        if self.ops.insert(name) {
            self.definitions += &(definition(name) + "\n");
        }
        name
    }

    fn relation(&mut self, relation: &Relation) -> String {
        if let Some(name) = self.relations.get(relation) {
            return name.clone();
        }
        let name = self.symbol(relation.name());
        self.relations.insert(relation.clone(), name.clone());
        let body = match relation.definition() {
            Definition::Statement(body) => self.text(body),
            Definition::Automaton(automaton) => self.automaton(&name, automaton),
        };
        let (declared, body) = self.bound(relation.params(), body);
        let _ = writeln!(self.definitions, "(define-fun {name} ({declared}) Bool\n  {body})");
        name
    }

    /// `name.run` first goes up the weights until `w` exceeds every number, and reads each digit on its way
    /// back. It gives the state after the digits whose weight is at least `w`; `v` is the next weight.
    fn automaton(&mut self, name: &str, automaton: &Automaton) -> String {
        let vars: Vec<String> = automaton.vars.iter().map(|&var| self.var(var)).collect();
        let declared: String = vars.iter().map(|var| format!(" ({var} Int)")).collect();
        let (numeration, letters) = (automaton.numeration, automaton.letter_count());
        let (a, b) = numeration.recurrence();
        let up = format!("v (+ (* {a} v) (* {b} w))");
        let cases = automaton.next.iter().enumerate().filter(|&(_, &to)| to != 0);
        let table: String =
            cases.clone().map(|(at, to)| format!("(ite (= i {at}) {to} ")).collect();
        let digit = |(at, var): (usize, &String)| {
            format!(
                "(* {} (div ({name}.rest {up} {var}) w))",
                numeration.digit_count().pow(at as u32)
            )
        };
        let letter = joined("+", vars.iter().enumerate().map(digit).collect(), "0");
        let is_above =
            joined("and", vars.iter().map(|var| format!("(< {var} w)")).collect(), "true");
        let vars = vars.join(" ");
        let _ = writeln!(
            self.definitions,
            "(define-fun {name}.next ((i Int)) Int {table}0{})\n\
             (define-fun-rec {name}.rest ((w Int) (v Int) (x Int)) Int (ite (< x w) x (mod ({name}.rest {up} x) w)))\n\
             (define-fun-rec {name}.run ((w Int) (v Int){declared}) Int\n  \
             (ite {is_above} 0 ({name}.next (+ (* {letters} ({name}.run {up} {vars})) {letter}))))",
            ")".repeat(cases.count())
        );
        let accepting = (0..automaton.state_count()).filter(|&state| automaton.accepts[state]);
        let accepts =
            joined("or", accepting.map(|state| format!("(= s {state})")).collect(), "false");
        format!("(let ((s ({name}.run 1 {a} {vars}))) {accepts})")
    }
}

fn applied(head: &str, parts: &[String]) -> String {
    if parts.is_empty() { head.into() } else { format!("({head} {})", parts.join(" ")) }
}

fn joined(head: &str, parts: Vec<String>, unit: &str) -> String {
    match &parts[..] {
        [] => unit.into(),
        [only] => only.clone(),
        _ => applied(head, &parts),
    }
}

fn number(value: &IBig) -> String {
    if *value < IBig::ZERO { format!("(- {})", -value) } else { value.to_string() }
}
