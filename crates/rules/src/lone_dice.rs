//! A text that is only dice, such as `4d6kh3`, as the game that rolls them once.

use gunbai_game::{Budget, Ending};

use crate::check;
use crate::cut::has_roll;
use crate::front::Source;
use crate::ir::Module;
use crate::source::{Checked, Diagnostic, Sources, Span};
use crate::syntax::tree::{Expr, ExprKind, Function, Item, Name, Pattern, Stmt, StmtKind};
use crate::syntax::{self, FORMS};
use crate::types::Type;

/// No name that can be typed starts so.
const NAME: &str = "#dice";

/// The dice, after a param for each name that the source gives a value.
pub fn declarations(sources: &Sources, source: Source, span: Span) -> Checked<Vec<Item>> {
    let set = source.settings.iter().map(|&(name, _)| name);
    let mut names =
        Vec::from_iter(set.chain(source.dials.iter().map(|dial| &*dial.param)).map(str::trim));
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(*name));
    let item = |text: &str, is_param, value| Item::Value {
        name: Name { text: text.into(), span },
        is_param,
        annotation: None,
        value,
    };
    let params =
        names.into_iter().map(|name| item(name, true, Expr { kind: ExprKind::Int(0), span }));
    let with_forms = |error: Box<Diagnostic>| match error.hint {
        None => error.hint(FORMS),
        Some(_) => error,
    };
    let dice = syntax::expression(sources, span).map_err(with_forms)?;
    Ok(params.chain([item(NAME, false, dice)]).collect())
}

/// Adds the state that rolls them. A number is the score, and any other result is the outcome.
pub fn add_state(items: &mut Vec<Item>, span: Span, budget: &Budget) -> Checked<()> {
    let (name, expr) = (|text: &str| Name { text: text.into(), span }, |kind| Expr { kind, span });
    let state = |kinds: Vec<StmtKind>| {
        let body = kinds.into_iter().map(|kind| Stmt { kind, span, line: 1 }).collect();
        Item::State(Function {
            name: name(NAME),
            params: Vec::new(),
            text_params: Vec::new(),
            body,
        })
    };
    let Some(Item::Value { mut value, .. }) = items.pop() else {
        unreachable!("the dice come last")
    };
    items.push(state(vec![StmtKind::Let(Pattern::Name(name(NAME)), None, value.clone())]));
    let trial = check::module(items, budget)?.0.states.remove(0);
    let (ty, rolls) = (&trial.locals.last().expect("it has the dice").ty, has_roll(&trial.body));
    items.pop();
    if !rolls {
        let annotation = Some(if *ty == Type::Pool { Type::Pool } else { Type::Die });
        items.push(Item::Value { name: name(NAME), is_param: false, annotation, value });
        value = expr(ExprKind::Name(NAME.into()));
    }
    if !rolls || matches!(ty, Type::Die | Type::Pool) {
        value = expr(ExprKind::Call(name("roll"), vec![value]));
    }
    let is_number = matches!(ty, Type::Int | Type::Ratio | Type::Die);
    let result = if is_number { StmtKind::Score(value) } else { StmtKind::Outcome(value) };
    items.push(state(vec![result, StmtKind::End(Ending::Draw)]));
    items.push(Item::Start(expr(ExprKind::Call(name(NAME), Vec::new()))));
    Ok(())
}

/// Dice alone have no `param`, so an error at a name says where its value comes from.
pub fn with_way_to_set(
    error: Box<Diagnostic>,
    sources: &Sources,
    source: Source,
) -> Box<Diagnostic> {
    let text = sources.text(error.span);
    match error.hint.is_none() && error.message.starts_with("nothing is called") {
        true => error.hint(format!(
            "a name in dice needs a value, as in `{} {text}=3`",
            source.settings_name
        )),
        false => error,
    }
}

/// The global that holds the whole of such a text, if that is a die and rolls nothing.
pub fn global(module: &Module) -> Option<usize> {
    module.globals.iter().rposition(|global| global.name == NAME && global.ty == Type::Die)
}
