//! A formula as source code.

mod expression;
mod helpers;
#[cfg(test)]
mod tests;

use self::expression::Writer;
use crate::formula::{Expr, Formula, Scope};

/// C++'s `long long` holds this, with room for rounding in the bounds.
const LARGEST_LONG: f64 = 9e18;

/// A language in which to write a [`Formula`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// One expression of gunbai's rule language.
    Game,
    /// A function `f`, for Python 3.8 and later.
    Python,
    /// A function `f`, for C++11 and later with GCC or Clang. Arguments up to 10^18 do not overflow.
    Cpp,
}

pub fn formula(formula: &Formula, language: Language) -> String {
    let (expr, scope) = (&formula.expr, Scope::new(&formula.domain));
    let is_wide = scope.widest(expr) > LARGEST_LONG;
    let int = if is_wide { "__int128" } else { "long long" };
    let names = formula.names.iter().map(|name| helpers::unreserved(name, language, formula));
    let mut writer = Writer::new(language, names.collect(), int);
    let body = writer.text(expr, scope);
    let result = match expr.is_condition() {
        true => "bool",
        // A loop's bounds are loose, and its result is of the size of the values in a table.
        false if expr.any(&|part| matches!(part, Expr::Loop(_))) => "long long",
        false if scope.of(expr).magnitude() <= LARGEST_LONG => "long long",
        false => int,
    };
    let function = match language {
        Language::Game => return body,
        Language::Python => format!("def f({}):\n    return {body}", writer.parameters()),
        Language::Cpp => format!("{result} f({}) {{\n    return {body};\n}}", writer.parameters()),
    };
    let mut parts = helpers::needed(&writer.helpers, language, int);
    parts.extend(writer.loops.into_iter().map(|(_, definition)| definition));
    parts.push(function);
    parts.join(if language == Language::Python { "\n\n\n" } else { "\n\n" })
}
