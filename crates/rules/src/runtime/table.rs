//! The signature of every call from compiled code into the runtime.
//!
//! An entry is made from its function, so rustc checks that a call has as many arguments as the
//! function takes, that each is one word, and that a call which can fail is followed by a check.

use super::{Context, Trap, services};
use crate::ir::{Builtin, Comparison};

/// A function that takes the context and then `N` words, and cannot fail.
#[derive(Clone, Copy)]
pub struct Service<const N: usize>(pub *const ());

/// The same, but it may set the context's fault.
#[derive(Clone, Copy)]
pub struct Fallible<const N: usize>(pub *const ());

/// A function of `N` words alone.
#[derive(Clone, Copy)]
pub struct Pure<const N: usize>(pub *const ());

macro_rules! table {
    ($($entry:ident: $kind:ident = $function:ident($($arg:ty),*);)*) => {$(
        pub const $entry: $kind<{ <[&str]>::len(&[$(stringify!($arg)),*]) }> = {
            $(assert!(size_of::<$arg>() == size_of::<i64>());)*
            let function: signature!($kind, $($arg),*) = services::$function;
            $kind(function as *const ())
        };
    )*};
}

macro_rules! signature {
    (Pure, $($arg:ty),*) => { extern "C" fn($($arg),*) -> i64 };
    ($kind:ident, $($arg:ty),*) => { extern "C" fn(&mut Context, $($arg),*) -> i64 };
}

table! {
    // A trap always fails, so its caller returns without a check.
    TRAP: Service = trap(Trap, i64, i64);
    BLAME: Service = blame(i64);
    BUILTIN: Fallible = builtin(Builtin, i64, i64, i64);

    NEW_LIST: Service = new_list(i64, *const i64, usize);
    PUSH: Service = push(i64, i64);
    RELEASE: Service = release(i64);
    UNSHARE: Fallible = unshare(i64);
    APPEND: Fallible = append(i64, i64);
    INTERN: Fallible = intern(i64);
    RECALL: Fallible = recall(i64);

    GROW_OFFER: Fallible = grow_offer(usize);
    CHANCE: Fallible = chance(i64);
    REPEAT: Service = repeat(usize, u64);
    SCORE_BRANCH: Service = score_branch(usize, i64);
    SCORE_LINE: Service = score_line(usize, i64, i64);
    SCORE_POSITION: Service = score_position(i64);
    WITHDRAW: Service = withdraw();
    SETTLE: Fallible = settle(usize, usize, i64);


    STEADY: Pure = steady(Comparison, i64, i64, i64, i64, i64);
    STEADY_OUTSIDE: Service = steady_outside(i64, i64, i64, i64);
    SORT: Pure = sort(*mut i64, usize);
    FITTING: Pure = fitting(i64, i64, i64);
}
