//! Positions with ranges in them: as arguments, as items of a list, in the parts of a sum, and with
//! ends that depend on earlier arguments.
//!
//! They become one function, whose arguments are a [`Selector`] and then a value for each range.

use super::body::Body;
use super::calls::check_count;
use crate::analysis::{Node, any_node};
use crate::ir::{Comparison, Expr, ExprKind, Function, Op, Stmt};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::tree::{self, Binary, ExprKind as Syntax};
use crate::types::Type;

/// With even two values each, more would be over four billion positions.
const MOST_RANGES: usize = 32;

/// What the function is to give.
#[derive(Clone, Copy)]
pub enum Selector {
    /// It offers a move to the position.
    Position,
    Formula,
    First(usize),
    Last(usize),
}

impl Selector {
    pub fn word(self) -> i64 {
        match self {
            Self::Position => -1,
            Self::Formula => -2,
            Self::First(range) => 2 * range as i64,
            Self::Last(range) => 2 * range as i64 + 1,
        }
    }
}

/// What a table of such positions is made of.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// In the order in which they are written.
    pub ranges: Vec<Range>,
    /// What each row of a table shows.
    pub columns: Vec<Column>,
    /// Whether the formula is a condition, if there is one.
    pub is_condition: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Range {
    /// Its argument's, with the item's index in a list, and the part's number if parts share it.
    pub name: String,
    /// Whether its last value depends on an earlier argument.
    pub has_dependent_end: bool,
    pub(crate) span: Span,
}

/// One column of a table.
#[derive(Clone, Copy, Debug)]
pub enum Column {
    /// The range of this index.
    Range(usize),
    /// The argument of this index, which is the same in every position. A sum has none.
    Fixed(usize),
}

/// An argument, or an item of one that is a range.
struct Slot<'a> {
    name: String,
    syntax: &'a mut tree::Expr,
    ty: Type,
    part: usize,
    argument: usize,
}

impl Body<'_> {
    /// `named` are ranges that stand outside the positions, for those to compute with.
    pub fn ranges(
        mut self,
        named: &[(tree::Name, tree::Expr)],
        positions: &tree::Expr,
        formula: Option<&tree::Expr>,
    ) -> Checked<(Function, Layout)> {
        let (mut positions, mut slots, mut parts) = (positions.clone(), Vec::new(), 0);
        let span = positions.span;
        self.slots(&mut positions, &mut parts, &mut slots)?;
        distinguish(&mut slots);
        let mut own = named.to_vec();
        for (at, (name, syntax)) in own.iter_mut().enumerate() {
            if named[..at].iter().any(|(earlier, _)| earlier.text == name.text) {
                return Err(Diagnostic::at(
                    name.span,
                    format!("`{}` has a range already", name.text),
                ));
            }
            slots.insert(
                at,
                Slot { name: name.text.clone(), syntax, ty: Type::Int, part: 0, argument: 0 },
            );
        }
        let own_count = named.len();
        let is_own = |name: &str| named.iter().any(|(own, _)| own.text == name);
        let count = slots.iter().filter(|slot| is_range(slot.syntax)).count();
        if count > MOST_RANGES {
            return Err(Diagnostic::at(span, format!("a table has at most {MOST_RANGES} ranges")));
        }
        for _ in 0..=count {
            self.hidden(Type::Int);
            self.params.push(String::new());
        }

        let (mut body, mut layout, mut named) = (Vec::new(), Layout::default(), Vec::new());
        for (at, Slot { name, syntax, ty, argument, .. }) in slots.into_iter().enumerate() {
            let locals = self.locals.len();
            let local = if is_range(syntax) {
                let range = layout.ranges.len();
                let (low, high, inclusive) = self.bounds(syntax)?;
                let has_dependent_end = reads_below(&high, locals);
                let past = Expr::int((!inclusive).into(), syntax.span);
                let last = Expr::op(Op::Subtract, [high, past], Type::Int, syntax.span);
                body.push(self.selected(Selector::First(range), low));
                body.push(self.selected(Selector::Last(range), last));
                layout.columns.push(Column::Range(range));
                layout.ranges.push(Range {
                    name: name.clone(),
                    has_dependent_end,
                    span: syntax.span,
                });
                1 + range
            } else {
                // Where it does not suit, checking the position says how.
                let Ok(value) = self.typed(syntax, &ty) else { continue };
                let is_fixed = parts == 1 && !reads_below(&value, locals);
                layout.columns.extend(is_fixed.then_some(Column::Fixed(argument)));
                let local = self.hidden(ty);
                body.push(Stmt::Let(local, value));
                local
            };
            // No name that can be typed starts so.
            syntax.kind = Syntax::Name(format!("#{local}"));
            self.names.push((format!("#{local}"), local));
            if at < own_count || !(self.declared.values.contains_key(&*name) || is_own(&name)) {
                self.names.push((name.clone(), local));
            }
            named.push((name, local));
        }
        let target = self.position(&positions, true)?;

        if let Some(formula) = formula {
            // In a formula an argument hides a global, as it does in its state.
            self.names.extend(named);
            let value = self.value(formula)?;
            layout.is_condition = Some(value.ty == Type::Bool);
            let value =
                if value.ty == Type::Bool { value } else { self.convert(value, &Type::Int)? };
            body.push(self.selected(Selector::Formula, value));
        }
        Ok((self.offering(body, vec![target], span), layout))
    }

    fn selected(&self, selector: Selector, value: Expr) -> Stmt {
        let sides = [self.read(0, value.span), Expr::int(selector.word(), value.span)];
        let is_selected = Expr::op(Op::Compare(Comparison::Equal), sides, Type::Bool, value.span);
        Stmt::If(is_selected, vec![Stmt::Return(value)], Vec::new())
    }

    fn slots<'a>(
        &mut self,
        position: &'a mut tree::Expr,
        parts: &mut usize,
        slots: &mut Vec<Slot<'a>>,
    ) -> Checked<()> {
        let span = position.span;
        let (state, args) = match &mut position.kind {
            Syntax::Binary(Binary::Add, left, right) => {
                self.slots(left, parts, slots)?;
                return self.slots(right, parts, slots);
            }
            Syntax::Call(name, args) if name.text != "sum" || self.is_state(name) => {
                (self.declared.states[self.state(name)?], args)
            }
            // Such a part has no ranges, and can be any number of parts.
            _ => {
                *parts += 2;
                return Ok(());
            }
        };
        check_count(state, args, span)?;
        *parts += 1;
        for (argument, (arg, (param, ty))) in args.iter_mut().zip(&state.params).enumerate() {
            let slot = |name, syntax, ty| Slot { name, syntax, ty, part: *parts, argument };
            let is_list = *ty != Type::Int;
            if is_list && matches!(&arg.kind, Syntax::List(items) if items.iter().any(is_range)) {
                let Syntax::List(items) = &mut arg.kind else { unreachable!("just matched") };
                let ranges = items.iter_mut().enumerate().filter(|(_, item)| is_range(item));
                slots.extend(
                    ranges.map(|(at, item)| slot(format!("{}{at}", param.text), item, Type::Int)),
                );
            } else if is_list && is_range(arg) {
                let error = Diagnostic::at(arg.span, format!("`{}` is a list", param.text));
                return Err(error.hint("its items can be ranges, as in `[0..5, 0..5]`"));
            } else {
                slots.push(slot(param.text.clone(), arg, ty.clone()));
            }
        }
        Ok(())
    }
}

fn is_range(syntax: &tree::Expr) -> bool {
    matches!(syntax.kind, Syntax::Range { .. })
}

/// Adds the part's number to each name that several have.
fn distinguish(slots: &mut [Slot]) {
    let mut counts = std::collections::HashMap::<String, usize>::new();
    slots.iter().for_each(|slot| *counts.entry(slot.name.clone()).or_default() += 1);
    for slot in slots.iter_mut().filter(|slot| counts[&slot.name] > 1) {
        let joint = if slot.name.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        slot.name = format!("{}{joint}{}", slot.name, slot.part);
    }
}

/// Whether it reads any of the first `count` locals.
fn reads_below(value: &Expr, count: usize) -> bool {
    any_node(
        &[Stmt::Return(value.clone())],
        &mut |node| matches!(node, Node::Expr(Expr { kind: ExprKind::Local(local), .. }) if *local < count),
    )
}
