//! Changing a list, however deep within it.

use super::instruction::{Assignment, Register};
use crate::runtime::{Context, Trap, services};
use crate::source::Span;

/// Changes `old` at `path`, and gives the changed value, unless the context fails. It takes over `old`.
pub fn assign_within(
    context: &mut Context,
    old: i64,
    path: &[(Register, Span)],
    assignment: &Assignment,
    read: impl Fn(Register) -> i64 + Copy,
) -> i64 {
    let [(index, span), deeper @ ..] = path else {
        let value = read(assignment.value);
        if assignment.appends {
            return services::append(context, old, value);
        } else if assignment.is_object {
            context.heap.release(old);
        }
        return value;
    };
    let (list, index) = (services::unshare(context, old), read(*index));
    if context.failed != 0 {
        return 0;
    }
    let items = context.heap.items(list);
    let Some(at) = usize::try_from(index).ok().filter(|&at| at < items.len()) else {
        services::trap(context, Trap::Index, index, items.len() as i64);
        return services::blame(context, span.word());
    };
    let item = assign_within(context, items[at], deeper, assignment, read);
    context.heap.set_item(list, at, item);
    list
}
