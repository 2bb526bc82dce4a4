//! From the syntax tree to the checked form: names, types, and what may stand where.

mod body;
mod calls;
mod declarations;
mod dice;
mod expression;
mod faces;
mod operators;
mod position;
mod ranges;
mod statement;

use std::collections::{BTreeMap, BTreeSet};

use gunbai_game::Budget;

use self::body::{Body, Role};
pub use self::calls::builtins;
use self::declarations::{Declarations, Definition};
pub use self::position::Asked;
pub use self::ranges::{Column, Layout, Selector};
use crate::ir::{Declared, Function, Global, Module, Source, Stmt};
use crate::source::{Checked, Diagnostic};
use crate::syntax::tree::{Expr, Item, Leaf, Name};
use crate::types::Type;

/// What inference found, which a later question needs again.
pub struct Types {
    globals: Vec<Option<Type>>,
    helpers: Vec<Option<Type>>,
}

/// The file, with its `start` as a question. It gives up at a limit, with a result that means nothing: check the budget afterwards.
pub fn module(items: &[Item], budget: &Budget) -> Checked<(Module, Option<Function>, Types)> {
    let mut declared = Declarations::collect(items)?;
    infer(&mut declared, budget);
    // What is still unknown has a fault of its own, or only ever returns by calling itself.
    for unknown in declared.without_type() {
        match infer_one(&declared, unknown, false) {
            Err(error) if !error.is_consequence => return Err(error),
            _ => {}
        }
    }
    declared.helper_types.iter_mut().for_each(|ty| _ = ty.get_or_insert(Type::Int));
    infer(&mut declared, budget);

    let helpers = (0..declared.helpers.len()).map(|index| {
        let mut body = Body::new(&declared, Role::Helper(declared.helper_types[index].clone()));
        body.function(declared.helpers[index])
            .map(|statements| body.finish(&declared.helpers[index].name, statements))
    });
    let helpers = helpers.collect::<Checked<_>>()?;
    let globals = (0..declared.globals.len())
        .map(|index| global(&declared, index))
        .collect::<Checked<_>>()?;
    let states = declared.states.iter().map(|state| {
        let mut body = Body::new(&declared, Role::State);
        body.function(state).map(|statements| body.finish(&state.name, statements))
    });
    let states = states.collect::<Checked<_>>()?;
    let asked = |start| Body::new(&declared, Role::Question).question(&Asked::Position(start));
    let start = declared.start.map(asked).transpose()?;
    let module = Module { globals, helpers, states, outcomes: Vec::new() };
    check_order(&module, budget)?;
    Ok((module, start, Types { globals: declared.global_types, helpers: declared.helper_types }))
}

/// A function that offers one move, to the position asked about; for a table, one to each of two
/// corners.
pub fn question(items: &[Item], types: &Types, asked: &Asked) -> Checked<Function> {
    Body::new(&typed(items, types)?, Role::Question).question(asked)
}

/// A function that answers each [`Selector`] about positions with ranges in them.
pub fn ranges(
    items: &[Item],
    types: &Types,
    (named, positions): (&[(Name, Expr)], &Expr),
    formula: Option<&Expr>,
) -> Checked<(Function, Layout)> {
    Body::new(&typed(items, types)?, Role::Question).ranges(named, positions, formula)
}

fn typed<'a>(items: &'a [Item], types: &Types) -> Checked<Declarations<'a>> {
    let mut declared = Declarations::collect(items)?;
    (declared.global_types, declared.helper_types) = (types.globals.clone(), types.helpers.clone());
    Ok(declared)
}

/// Finds the types of globals and helpers. A helper's first type comes from the `return`s that do
/// not recurse; later rounds may widen it. A round looks only at the declarations that have read a
/// type which has changed since.
fn infer(declared: &mut Declarations, budget: &Budget) {
    let all = declared.with_values();
    let mut stale = BTreeSet::from_iter(all.iter().copied());
    let mut readers: BTreeMap<Declared, BTreeSet<Declared>> = BTreeMap::new();
    for _ in 0..all.len() + 4 {
        for &item in &all {
            if !stale.remove(&item) {
                continue;
            }
            let inferred = infer_one(declared, item, true);
            for read in declared.types_read.take() {
                readers.entry(read).or_default().insert(item);
            }
            if let Ok(Some(found)) = inferred
                && declared.type_mut(item).replace(found.clone()) != Some(found)
            {
                stale.extend(readers.get(&item).into_iter().flatten());
            }
        }
        if stale.is_empty() || budget.check().is_err() {
            return;
        }
    }
}

fn infer_one(declared: &Declarations, item: Declared, is_probing: bool) -> Checked<Option<Type>> {
    match item {
        Declared::Global(index) => global(declared, index).map(|global| Some(global.ty)),
        Declared::Helper(index) => {
            let mut body = Body::new(declared, Role::Helper(None));
            body.is_probing = is_probing;
            body.function(declared.helpers[index])?;
            Ok(body.returned_type())
        }
        Declared::State(_) => Ok(None),
    }
}

fn global(declared: &Declarations, index: usize) -> Checked<Global> {
    let (name, definition) = declared.globals[index];
    // The columns of a row are read together, so none can give another's size.
    let first =
        if let Definition::Input(.., earlier) = definition { index - earlier } else { index };
    let function = |value, expected: Option<&Type>| -> Checked<(Function, Type)> {
        let mut body = Body::new(declared, Role::Global(first));
        let value = body.annotated(value, expected)?;
        let ty = value.ty.clone();
        Ok((body.finish(name, vec![Stmt::Return(value)]), ty))
    };
    let (source, ty) = match definition {
        Definition::Value(value, annotation) => {
            function(value, annotation).map(|(function, ty)| (Source::Computed(function), ty))?
        }
        Definition::Input(sizes, leaf, earlier_columns) => {
            let word = match leaf {
                Leaf::Int | Leaf::Dial(_) => Type::Int,
                Leaf::Ratio => Type::Ratio,
                Leaf::Text => Type::list(Type::Int),
            };
            let size = |size| function(size, Some(&Type::Int)).map(|(function, _)| function);
            let sizes = sizes.iter().map(|given| given.as_ref().map(size).transpose());
            let sizes: Vec<_> = sizes.collect::<Checked<_>>()?;
            let ty = sizes.iter().fold(word, |item, _| Type::list(item));
            (Source::Input { sizes, leaf, earlier_columns }, ty)
        }
    };
    Ok(Global { name: name.text.clone(), span: name.span, ty, source })
}

/// A global is computed from what stands above it, through helpers too.
fn check_order(module: &Module, budget: &Budget) -> Checked<()> {
    for (index, global) in module.globals.iter().enumerate().take_while(|_| budget.check().is_ok())
    {
        let needed = module.reachable(module.named_by(Declared::Global(index)));
        let first = Declared::Global(index - global.earlier_columns());
        if let Some(&Declared::Global(later)) = needed.range(first..).next() {
            let (name, later) = (&global.name, &module.globals[later].name);
            let message = format!(
                "`{name}` calls a helper that needs `{later}`, which does not stand above it"
            );
            return Err(Diagnostic::at(global.span, message));
        }
    }
    Ok(())
}
