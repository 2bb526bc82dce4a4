//! A text that is only dice, such as `4d6kh3`, as the game that rolls them once.

use gunbai_game::{Budget, Ending};

use crate::check;
use crate::front::Source;
use crate::source::{Checked, Sources, Span};
use crate::syntax;
use crate::syntax::tree::{Expr, ExprKind, Function, Item, Name, Stmt, StmtKind};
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
    Ok(params.chain([item(NAME, false, syntax::expression(sources, span)?)]).collect())
}

/// A die's roll is the score, and a pool's faces are the outcome.
pub fn add_state(items: &mut Vec<Item>, span: Span, budget: &Budget) -> Checked<()> {
    let (module, ..) = check::module(items, budget)?;
    let is_pool = module.globals.last().is_some_and(|dice| dice.ty == Type::Pool);
    if let Some(Item::Value { annotation, .. }) = items.last_mut().filter(|_| !is_pool) {
        *annotation = Some(Type::Die);
    }
    let (name, expr) = (|text: &str| Name { text: text.into(), span }, |kind| Expr { kind, span });
    let roll = expr(ExprKind::Call(name("roll"), vec![expr(ExprKind::Name(NAME.into()))]));
    let result = if is_pool { StmtKind::Outcome(roll) } else { StmtKind::Score(roll) };
    let body =
        [result, StmtKind::End(Ending::Draw)].map(|kind| Stmt { kind, span, line: 1 }).into();
    items.push(Item::State(Function {
        name: name(NAME),
        params: Vec::new(),
        text_params: Vec::new(),
        body,
    }));
    items.push(Item::Start(expr(ExprKind::Call(name(NAME), Vec::new()))));
    Ok(())
}
