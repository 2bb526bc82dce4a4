//! A question's ranges and formulas in logic. Their ints have no limit, as in Python.

use gunbai_game::Budget;
use gunbai_logic::{Expr, Var};

use super::run::{Ran, Returned, Run};
use super::value::Value;
use super::{Part, Translation, Untranslatable};
use crate::check::Selector;
use crate::front::{File, Source};
use crate::instance::Instance;
use crate::ir::Function;
use crate::rules::Query;
use crate::source::Sources;

/// The value of an expression.
#[derive(Clone, Debug)]
pub struct Meaning {
    /// For a condition, it is 1 or 0.
    pub value: Expr,
    /// Where it has that value. As in a [`Translation`], this may have variables of its own.
    pub when: Expr,
    /// As in a [`Translation`].
    pub doubts: Vec<Expr>,
}

/// The positions of a question's ranges.
#[derive(Clone, Debug)]
pub struct RangesInLogic {
    /// One for each range.
    pub vars: Vec<Var>,
    /// The first and the last value of each, in the earlier ones.
    pub ends: Vec<[Expr; 2]>,
    /// The parts of the sum.
    pub parts: Vec<Part>,
    /// Where those cannot be worked out.
    pub fails: Expr,
}

impl Instance {
    pub fn translate_ranges(&self, query: &Query) -> Result<RangesInLogic, Untranslatable> {
        let (mut vars, mut ends, mut hazards) = (Vec::new(), Vec::new(), Vec::new());
        let mut select = |selector: Selector, vars: &[Var]| {
            let (returned, run) = self.select_in_logic(query, selector, vars)?;
            let refusal = run.refusal("a loop or a choice of states");
            let Translation { mut decisions, hazards: own, doubts, .. } = run.found;
            hazards.extend(own.into_iter().map(|hazard| hazard.when));
            let paths = decisions
                .iter()
                .map(|own| &own.when)
                .chain(returned.value.iter().map(|own| &own.1));
            match (Vec::from_iter(paths.map(Expr::truth)) == [Some(true)]) && doubts.is_empty() {
                true => Ok((returned.value.map(|own| own.0.int()), decisions.pop())),
                false => Err(refusal),
            }
        };
        for range in 0..query.layout().ranges.len() {
            let mut end =
                |selector| Ran::Ok(select(selector, &vars)?.0.expect("it returns an end"));
            let [first, last] = [end(Selector::First(range))?, end(Selector::Last(range))?];
            vars.push(Var::new(first.range().is_natural()));
            ends.push([first, last]);
        }
        let parts = select(Selector::Position, &vars)?.1.expect("it offers the position").parts;
        Ok(RangesInLogic { fails: Expr::any(hazards).for_some_but(&vars), vars, ends, parts })
    }

    /// The question's own formula, with a variable for each range.
    pub fn translate_own_formula(
        &self,
        query: &Query,
        vars: &[Var],
    ) -> Result<Meaning, Untranslatable> {
        let (returned, run) = self.select_in_logic(query, Selector::Formula, vars)?;
        meaning(returned, run, vars)
    }

    fn select_in_logic<'a>(
        &'a self,
        query: &'a Query,
        selector: Selector,
        vars: &[Var],
    ) -> Ran<(Returned, Run<'a>)> {
        let function: &Function =
            query.asked.functions.each.as_ref().expect("the question has ranges");
        let mut arguments = vec![Value::Int(selector.word().into())];
        arguments.extend(vars.iter().map(|&var| Value::Int(var.into())));
        arguments.resize(1 + query.layout().ranges.len(), Value::Int(0.into()));
        let mut run = Run::new(self.module(), &query.asked.sources, Some(&self.context));
        Ok((run.function(function, arguments)?, run))
    }
}

/// An expression of the rule language that uses nothing of any game. Each of `names` stands for one of `vars`.
pub fn translate_formula(
    text: &str,
    names: &[String],
    vars: &[Var],
) -> Result<Meaning, Untranslatable> {
    let (text, mut sources) =
        (format!("fn formula_of({}) {{ return {text} }}", names.join(", ")), Sources::default());
    let stack = crate::stack::Stack::for_source(text.len());
    let translate = || {
        let file =
            File::check(&mut sources, Source::new("FORMULA", &text), &Budget::default()).ok()?;
        let mut run = Run::new(&file.module, &sources, None);
        let arguments = vars.iter().map(|&var| Value::Int(var.into())).collect();
        Some(
            run.function(&file.module.helpers[0], arguments)
                .and_then(|returned| meaning(returned, run, vars)),
        )
    };
    stack
        .run(translate)
        .ok()
        .flatten()
        .unwrap_or(Err(Untranslatable { line: 1, what: "a name that is taken" }))
}

fn meaning(returned: Returned, run: Run, vars: &[Var]) -> Ran<Meaning> {
    let (value, path) = returned.value.ok_or_else(|| run.refusal("no value"))?;
    let fails =
        Expr::any(run.found.hazards.into_iter().map(|hazard| hazard.when)).for_some_but(vars);
    Ok(Meaning { value: value.int(), when: path & !fails, doubts: run.found.doubts })
}
