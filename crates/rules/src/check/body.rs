//! The state of checking one function: its variables, and how one type becomes another.

use std::collections::BTreeSet;

use super::declarations::Declarations;

use super::dice::DEPENDS_ON_A_ROLL;
use crate::analysis::{Node, any_node};
use crate::ir::{Builtin, Declared, Expr, ExprKind, For, Function, Local, Op, Stmt};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::tree::{Name, Pattern};
use crate::types::Type;

const MAX_NAMES_IN_SCOPE: usize = 2000;
const MAX_LIST_DEPTH: usize = 16;

pub enum Role {
    /// Computes the global of this number.
    Global(usize),
    /// With its type, once that is known.
    Helper(Option<Type>),
    State,
    Question,
}

pub struct Body<'a> {
    pub declared: &'a Declarations<'a>,
    pub role: Role,
    /// Only looking for the type that is returned, so whatever fails is passed over.
    pub is_probing: bool,
    pub returned: Vec<Expr>,
    pub loops: usize,
    /// Within a block that gives a value: its first local. It may assign no earlier one.
    pub block_start: Option<usize>,
    pub texts: Vec<Span>,
    pub text_params: Vec<usize>,
    pub locals: Vec<Local>,
    pub params: Vec<String>,
    pub uses: BTreeSet<Declared>,
    /// Innermost last.
    pub names: Vec<(String, usize)>,
}

impl<'a> Body<'a> {
    pub fn new(declared: &'a Declarations<'a>, role: Role) -> Self {
        let (returned, locals, params, uses, names, texts, text_params) = Default::default();
        let (is_probing, loops, block_start) = (false, 0, None);
        Self {
            declared,
            role,
            is_probing,
            returned,
            loops,
            block_start,
            texts,
            text_params,
            locals,
            params,
            uses,
            names,
        }
    }

    pub fn finish(self, name: &Name, body: Vec<Stmt>) -> Function {
        let Self { params, locals, uses, texts, text_params, .. } = self;
        let (name, span) = (name.text.clone(), name.span);
        Function { name, span, params, locals, body, uses, texts, text_params, piece: None }
    }

    pub fn returned_type(&self) -> Option<Type> {
        let mut types =
            self.returned.iter().filter(|value| !is_empty_list(value)).map(|value| &value.ty);
        let first = types.next().or(self.returned.first().map(|value| &value.ty))?.clone();
        Some(types.fold(first, |joined, ty| joined.join(ty).unwrap_or(joined)))
    }

    /// Names declared inside `check` end with it.
    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let outer = self.names.len();
        let checked = check(self);
        self.names.truncate(outer);
        checked
    }

    pub fn local_named(&self, name: &str) -> Option<usize> {
        self.names.iter().rfind(|(known, _)| known == name).map(|&(_, local)| local)
    }

    pub fn hidden(&mut self, ty: Type) -> usize {
        self.locals.push(Local { name: None, ty, is_assigned: false });
        self.locals.len() - 1
    }

    pub fn declare(&mut self, name: &Name, ty: Type) -> Checked<usize> {
        if self.names.len() >= MAX_NAMES_IN_SCOPE {
            return Err(Diagnostic::at(
                name.span,
                format!("over {MAX_NAMES_IN_SCOPE} variables are in scope"),
            ));
        }
        let local = self.hidden(ty);
        self.locals[local].name = Some(name.text.clone());
        self.names.push((name.text.clone(), local));
        Ok(local)
    }

    pub fn read(&self, local: usize, span: Span) -> Expr {
        Expr { kind: ExprKind::Local(local), ty: self.locals[local].ty.clone(), span }
    }

    /// Computes `value` once, in `out`, and gives a way to read it again.
    pub fn keep(&mut self, value: Expr, out: &mut Vec<Stmt>) -> Expr {
        let (local, span) = (self.hidden(value.ty.clone()), value.span);
        out.push(Stmt::Let(local, value));
        self.read(local, span)
    }

    pub fn bind(&mut self, pattern: &Pattern, value: Expr, out: &mut Vec<Stmt>) -> Checked<()> {
        let (items, span) = match pattern {
            Pattern::Name(name) => {
                out.push(Stmt::Let(self.declare(name, value.ty.clone())?, value));
                return Ok(());
            }
            Pattern::Row(items, span) => (items, *span),
        };
        let values = self.unpack(value, items.len(), span, out)?;
        items.iter().zip(values).try_for_each(|(item, value)| self.bind(item, value, out))
    }

    pub fn item_type(&self, list: &Expr) -> Checked<Type> {
        list.ty.item().cloned().ok_or_else(|| {
            let error = Diagnostic::at(list.span, format!("expected a list, found {}", list.ty));
            match list.kind {
                _ if list.ty.has_dice() => {
                    error.hint("`roll(pool(3, 1d6))` gives the faces of three dice, as a list")
                }
                ExprKind::Local(local) if local < self.params.len() => {
                    error.hint("an argument is an int unless it is annotated, as in `xs: list`")
                }
                _ => error,
            }
        })
    }

    /// The items of a list, which must have `count` of them.
    pub fn unpack(
        &mut self,
        value: Expr,
        count: usize,
        span: Span,
        out: &mut Vec<Stmt>,
    ) -> Checked<Vec<Expr>> {
        let (row_type, length) = (value.ty.clone(), Expr::int(count as i64, span));
        let item_type = row_type.item().cloned().ok_or_else(|| {
            Diagnostic::at(span, format!("this takes a list apart, but the value is {row_type}"))
        })?;
        let row = self.keep(Expr::builtin(Builtin::Unpack, [value, length], row_type, span), out);
        let item =
            |at| Expr::op(Op::Index, [row.clone(), Expr::int(at, span)], item_type.clone(), span);
        Ok((0..count as i64).map(item).collect())
    }

    /// A loop over `list`, whose body `each` makes from the item.
    pub fn each_item(
        &mut self,
        list: Expr,
        out: &mut Vec<Stmt>,
        each: impl FnOnce(&mut Self, Expr) -> Checked<Vec<Stmt>>,
    ) -> Checked<()> {
        let (span, item_type) = (list.span, self.item_type(&list)?);
        let (list, local) = (self.keep(list, out), self.hidden(Type::Int));
        let body = each(
            self,
            Expr::op(Op::Index, [list.clone(), self.read(local, span)], item_type, span),
        )?;
        let high = Expr::op(Op::Len, [list], Type::Int, span);
        out.push(Stmt::For(Box::new(For {
            local,
            low: Expr::int(0, span),
            high,
            inclusive: false,
            body,
        })));
        Ok(())
    }

    /// The list that `statements` push onto the local `list`.
    pub fn collect(
        &mut self,
        list: usize,
        item: Type,
        mut statements: Vec<Stmt>,
        span: Span,
    ) -> Checked<Expr> {
        statements.insert(0, self.start_list(list, item, span)?);
        Ok(Expr::after(statements, self.read(list, span)))
    }

    /// Makes the local `list` an empty list, to be pushed onto.
    pub fn start_list(&mut self, list: usize, item: Type, span: Span) -> Checked<Stmt> {
        let empty = list_of(item, Vec::new(), span)?;
        self.locals[list] = Local { name: None, ty: empty.ty.clone(), is_assigned: true };
        Ok(Stmt::Let(list, empty))
    }

    /// `value` as a `wanted`: an int widens to a ratio or a die, in lists too, and `[]` is any list.
    pub fn convert(&mut self, value: Expr, wanted: &Type) -> Checked<Expr> {
        let span = value.span;
        match (&value.ty, wanted) {
            (found, _) if found == wanted => Ok(value),
            (Type::Int, Type::Ratio) => {
                Ok(Expr::builtin(Builtin::Widen, [as_number(value)], Type::Ratio, span))
            }
            (Type::Int, Type::Die) => {
                Ok(Expr::builtin(Builtin::ConstantDie, [as_number(value)], Type::Die, span))
            }
            (Type::List(_), Type::List(item)) if matches!(value.kind, ExprKind::List(_)) => {
                let ExprKind::List(items) = value.kind else { unreachable!("just matched") };
                let items = items.into_iter().map(|each| self.convert(each, item));
                list_of((**item).clone(), items.collect::<Checked<_>>()?, span)
            }
            (found, Type::List(item)) if found.join(wanted).as_ref() == Some(wanted) => {
                let (list, mut statements) = (self.hidden(wanted.clone()), Vec::new());
                self.each_item(value, &mut statements, |this, each| {
                    Ok(vec![Stmt::Push(list, this.convert(each, item)?)])
                })?;
                self.collect(list, (**item).clone(), statements, span)
            }
            _ if let Some(depth) = empty_depth(&value).filter(|&depth| depth < wanted.depth()) => {
                self.rebuild_empty(value, wanted, depth)
            }
            (found, _) => Err(mismatch(span, wanted, found)),
        }
    }

    /// The same lists as a `wanted`, given that all of them at `depth` are empty.
    fn rebuild_empty(&mut self, value: Expr, wanted: &Type, depth: usize) -> Checked<Expr> {
        let (span, item) = (value.span, wanted.item().expect("it is deeper than `depth`"));
        let (list, mut statements) = (self.hidden(wanted.clone()), Vec::new());
        self.each_item(value, &mut statements, |this, each| match depth {
            0 => Ok(Vec::new()),
            _ => Ok(vec![Stmt::Push(list, this.rebuild_empty(each, item, depth - 1)?)]),
        })?;
        self.collect(list, item.clone(), statements, span)
    }

    /// Converts `values` to the one type that they all widen to.
    pub fn unify(&mut self, values: Vec<Expr>) -> Checked<Vec<Expr>> {
        let mut typed = values.iter().filter(|value| empty_depth(value).is_none());
        let deepest =
            || values.iter().max_by_key(|value| (value.ty.depth(), !is_empty_list(value)));
        let Some(first) = typed.next().or_else(deepest) else { return Ok(values) };
        let joined =
            typed.fold(first.ty.clone(), |joined, value| joined.join(&value.ty).unwrap_or(joined));
        values.into_iter().map(|value| self.convert(value, &joined)).collect()
    }

    pub fn unify_pair(&mut self, a: Expr, b: Expr) -> Checked<[Expr; 2]> {
        Ok(self.unify(vec![a, b])?.try_into().expect("two values"))
    }
}

pub fn is_empty_list(value: &Expr) -> bool {
    matches!(&value.kind, ExprKind::List(items) if items.is_empty())
}

/// The depth at which `value` is written with only `[]`, as in `[[]] * n`. That says nothing of the
/// type of the items there.
fn empty_depth(value: &Expr) -> Option<usize> {
    let leaf = std::iter::successors(value.ty.item(), |ty| ty.item()).last()?;
    let is_empty = |part: &Expr| empty_depth(part).is_some();
    let is_written_so = match &value.kind {
        _ if *leaf != Type::Int => false,
        ExprKind::List(items) if items.is_empty() => value.ty.depth() == 1,
        ExprKind::List(parts) | ExprKind::Builtin(Builtin::Concat, parts) => {
            parts.iter().all(is_empty)
        }
        ExprKind::Builtin(Builtin::Repeat, parts) => is_empty(&parts[0]),
        ExprKind::Block(statements, result)
            if let ExprKind::Local(list) = result.kind
                && matches!(&statements[..], [Stmt::Let(first, empty), ..] if *first == list && is_empty_list(empty)) =>
        {
            let pushes_more = &mut |node| matches!(node, Node::Stmt(Stmt::Push(to, item)) if *to == list && !is_empty(item));
            !any_node(statements, pushes_more)
        }
        _ => false,
    };
    is_written_so.then(|| value.ty.depth() - 1)
}

pub fn list_of(item: Type, items: Vec<Expr>, span: Span) -> Checked<Expr> {
    if item.depth() >= MAX_LIST_DEPTH {
        return Err(Diagnostic::at(span, format!("lists can nest at most {MAX_LIST_DEPTH} deep")));
    }
    Ok(Expr { kind: ExprKind::List(items), ty: Type::list(item), span })
}

pub fn mismatch(span: Span, wanted: &Type, found: &Type) -> Box<Diagnostic> {
    let error = Diagnostic::at(span, format!("expected {wanted}, found {found}"));
    match (wanted, found) {
        (Type::Int, Type::Ratio) => {
            error.hint("`/` gives an exact fraction; `//` divides ints, rounding down")
        }
        (Type::Bool, Type::Die) => error.hint(format!(
            "roll the dice and then compare, as in `roll(1d6) >= 4`; {DEPENDS_ON_A_ROLL}"
        )),
        (Type::Pool, Type::Die | Type::List(_)) => {
            error.hint("a pool is written `pool(3, 1d6)`, or `pool([1d8, 1d6])`")
        }
        (Type::Die, Type::Ratio) => {
            error.hint("a die's faces are whole numbers: half again is `D * 3 // 2`")
        }
        (_, Type::Die | Type::Pool) => error.hint("`roll(...)` rolls it, in a state"),
        (Type::Bool, Type::Int) => error.hint("compare it, as in `x != 0`"),
        (Type::Int, Type::Bool) => error.hint("write `if c { 1 } else { 0 }`"),
        (Type::Int, found) if *found == Type::list(Type::Int) => {
            error.hint("an item is `xs[i]`, and one character is written 'A'")
        }
        _ => error,
    }
}

/// A shift may set bit 63 of a bitboard. Used as a number, such a result is an overflow.
pub fn as_number(mut value: Expr) -> Expr {
    if let ExprKind::Op(op @ Op::ShiftBitsLeft, _) = &mut value.kind {
        *op = Op::ShiftLeft;
    }
    value
}
