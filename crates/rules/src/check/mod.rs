//! From the syntax tree to the checked form: names, types, and what may stand where.

mod body;
mod calls;
mod declarations;
mod expression;
mod operators;
mod position;
mod statement;

use self::body::{Body, Role};
use self::declarations::{Declarations, Definition};
pub use self::position::Asked;
use crate::ir::{Declared, Function, Global, Module, Source, Stmt};
use crate::source::{Checked, Diagnostic};
use crate::syntax::tree::{Item, Leaf};
use crate::types::Type;

pub fn module(items: &[Item], asked: &Asked) -> Checked<Module> {
    let mut declared = Declarations::collect(items)?;
    infer(&mut declared);
    // What is still unknown has a fault of its own, or only ever returns by calling itself.
    for unknown in declared.without_type() {
        match infer_one(&declared, unknown, false) {
            Err(error) if !error.is_consequence => return Err(error),
            _ => {}
        }
    }
    declared.helper_types.iter_mut().for_each(|ty| _ = ty.get_or_insert(Type::Int));
    infer(&mut declared);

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
    if let Some(start) = declared.start {
        Body::new(&declared, Role::State).question(&Asked::Position(start))?;
    }
    let question = Body::new(&declared, Role::State).question(asked)?;
    let module = Module { globals, helpers, states, question };
    check_order(&module)?;
    Ok(module)
}

/// Finds the types of globals and helpers. A helper's first type comes from the `return`s that do
/// not recurse; later rounds may widen it.
fn infer(declared: &mut Declarations) {
    let all = declared.with_values();
    for _ in 0..all.len() + 4 {
        let mut changed = false;
        for &item in &all {
            if let Ok(Some(found)) = infer_one(declared, item, true) {
                changed |= declared.type_mut(item).replace(found.clone()) != Some(found);
            }
        }
        if !changed {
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
    let function = |value, expected: Option<&Type>| -> Checked<(Function, Type)> {
        let mut body = Body::new(declared, Role::Global(index));
        let value = body.annotated(value, expected)?;
        let ty = value.ty.clone();
        Ok((body.finish(name, vec![Stmt::Return(value)]), ty))
    };
    let (source, ty) = match definition {
        Definition::Value(value, annotation) => {
            function(value, annotation).map(|(function, ty)| (Source::Computed(function), ty))?
        }
        Definition::Input(sizes, leaf) => {
            let word = match leaf {
                Leaf::Int => Type::Int,
                Leaf::Ratio => Type::Ratio,
                Leaf::Text => Type::list(Type::Int),
            };
            let size = |size| function(size, Some(&Type::Int)).map(|(function, _)| function);
            let sizes = sizes.iter().map(|given| given.as_ref().map(size).transpose());
            let sizes: Vec<_> = sizes.collect::<Checked<_>>()?;
            let ty = sizes.iter().fold(word, |item, _| Type::list(item));
            (Source::Input { sizes, leaf }, ty)
        }
    };
    Ok(Global { name: name.text.clone(), span: name.span, ty, source })
}

/// A global is computed from what stands above it, through helpers too.
fn check_order(module: &Module) -> Checked<()> {
    for (index, global) in module.globals.iter().enumerate() {
        let needed = module.reachable(module.named_by(Declared::Global(index)));
        if let Some(&Declared::Global(later)) = needed.range(Declared::Global(index)..).next() {
            let (name, later) = (&global.name, &module.globals[later].name);
            let message = format!(
                "`{name}` calls a helper that needs `{later}`, which does not stand above it"
            );
            return Err(Diagnostic::at(global.span, message));
        }
    }
    Ok(())
}
