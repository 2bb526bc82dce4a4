//! The loop that runs bytecode.
//!
//! It does not recurse, since a browser's call stack is small. Nor does it check the numbers of registers
//! and the addresses, which `lower/` has made.
#![expect(unsafe_code)]

use std::ops::Range;

use gunbai_game::Limit;

use super::arithmetic::{floor_divide, modulo, multiply, shift_left, shift_right};
use super::instruction::{Call, FIRST_GLOBAL, Instruction, MORE, Register};
use super::lists::assign_within;
use super::memo::{recall, remember};
use super::program::{Program, Routine};
use super::slopes::follow;
use crate::ir::{Builtin, Op};
use crate::runtime::{Context, Head, Memory, Trap, services, short_builtin};
use crate::stretch::MOST_MORE;

/// After deep recursion, the stack gives back all but this.
const KEPT_STACK_WORDS: usize = 1 << 16;

/// Gives the routine's value, or how many words of an offer it wrote, unless the context has failed.
///
/// # Safety
///
/// `routine` is from this program, and the context [points at](Context::write_to) live records.
#[inline]
pub unsafe fn run(
    program: &Program,
    routine: Routine,
    context: &mut Context,
    position: &[i64],
) -> i64 {
    let mut memory = context.memories.take(program.id).unwrap_or_else(|| new_memory(program));
    let arguments = position.iter().skip(program.first_argument).take(routine.arguments as usize);
    let registers = memory.registers[routine.first_register as usize..].iter_mut();
    registers.zip(arguments).for_each(|(register, &argument)| *register = argument);
    for &global in &program.globals {
        memory.registers[FIRST_GLOBAL as usize + global] = context.globals.values[global];
    }
    // SAFETY: the memory was made from this program's image, and the caller promises the rest.
    match unsafe { execute(program, routine, &mut memory, context) } {
        Ok(result) => {
            memory.stack.shrink_to(KEPT_STACK_WORDS);
            context.memories.keep(memory);
            result
        }
        // The memory goes, since its owners and its stack are as the failure left them.
        Err(at) => services::blame(context, program.spans[at].word()),
    }
}

#[cold]
fn new_memory(program: &Program) -> Box<Memory> {
    Box::new(Memory {
        program: program.id,
        registers: program.image.clone(),
        stack: Vec::new(),
        caches: vec![Vec::new(); program.helpers.len()],
    })
}

/// A whole file of registers. Only the instructions of its own program may name them.
#[derive(Clone, Copy)]
struct Registers(*mut i64);

impl Registers {
    #[inline(always)]
    fn get(self, register: Register) -> i64 {
        // SAFETY: each register that an instruction names is in its program's image.
        unsafe { *self.0.add(register as usize) }
    }

    #[inline(always)]
    fn set(self, register: Register, value: i64) {
        // SAFETY: as above.
        unsafe { *self.0.add(register as usize) = value }
    }

    #[inline(always)]
    fn each(self, registers: &[Register]) -> impl ExactSizeIterator<Item = i64> + Clone {
        registers.iter().map(move |&register| self.get(register))
    }
}

/// The error is the address at which the context failed.
///
/// # Safety
///
/// As for [`run`], and `memory` has the registers of this program.
#[inline(never)]
unsafe fn execute(
    program: &Program,
    routine: Routine,
    memory: &mut Memory,
    context: &mut Context,
) -> Result<i64, usize> {
    let (code, r) = (program.code.as_ptr(), Registers(memory.registers.as_mut_ptr()));
    let (mut next, mut written) = (code.wrapping_add(routine.start as usize), 0usize);
    // Until an owner has had an object, there is nothing to release.
    let mut has_owned = false;
    // The macros leave this loop once the context has failed.
    loop {
        macro_rules! jump_if {
            ($holds:expr, $target:expr) => {
                if $holds {
                    next = code.wrapping_add($target as usize)
                }
            };
        }
        macro_rules! trap {
            ($trap:expr, $a:expr, $b:expr) => {{
                services::trap(context, $trap, $a, $b);
                break;
            }};
        }
        // Sets a register to the result of an operation that may trap on its second operand.
        macro_rules! set {
            ($to:expr, $result:expr, $operand:expr) => {
                match $result {
                    Ok(value) => r.set($to, value),
                    Err(trap) => trap!(trap, r.get($operand), 0),
                }
            };
        }
        macro_rules! fallible {
            ($call:expr) => {{
                let result = $call;
                if context.failed != 0 {
                    break;
                }
                result
            }};
        }
        macro_rules! replace {
            ($owner:expr, $object:expr) => {{
                let object = $object;
                has_owned |= object > 0;
                replace(context, r, $owner, object)
            }};
        }
        macro_rules! ratio {
            ($builtin:expr, $owner:expr, $a:expr, $b:expr) => {{
                let (a, b) = (r.get($a), r.get($b));
                match short_builtin($builtin, a, b) {
                    Some(short) if !has_owned => r.set($owner, short),
                    Some(short) => replace(context, r, $owner, short),
                    None => {
                        replace!($owner, fallible!(services::builtin(context, $builtin, a, b, 0)))
                    }
                }
            }};
        }
        macro_rules! poll {
            () => {{
                context.polls_left -= 1;
                if context.polls_left < 0 || context.heap.budget.check().is_err() {
                    trap!(Trap::Stopped, 0, 0)
                }
            }};
        }

        // SAFETY: jumps stay within their function, whose last instruction does not fall through.
        let instruction = unsafe { &*next };
        next = next.wrapping_add(1);
        match *instruction {
            Instruction::Copy(to, from) => r.set(to, r.get(from)),

            Instruction::Add(to, a, b) => set!(to, fits(r.get(a).checked_add(r.get(b))), b),
            Instruction::Subtract(to, a, b) => set!(to, fits(r.get(a).checked_sub(r.get(b))), b),
            Instruction::Multiply(to, a, b) => set!(to, fits(multiply(r.get(a), r.get(b))), b),
            Instruction::FloorDivide(to, a, b) => set!(to, floor_divide(r.get(a), r.get(b)), b),
            Instruction::Modulo(to, a, b) => set!(to, modulo(r.get(a), r.get(b)), b),
            Instruction::And(to, a, b) => r.set(to, r.get(a) & r.get(b)),
            Instruction::Or(to, a, b) => r.set(to, r.get(a) | r.get(b)),
            Instruction::Xor(to, a, b) => r.set(to, r.get(a) ^ r.get(b)),
            Instruction::ShiftLeft(to, a, b) => {
                set!(to, shift_left(Op::ShiftLeft, r.get(a), r.get(b)), b)
            }
            Instruction::ShiftBitsLeft(to, a, b) => {
                set!(to, shift_left(Op::ShiftBitsLeft, r.get(a), r.get(b)), b)
            }
            Instruction::ShiftRight(to, a, b) => set!(to, shift_right(r.get(a), r.get(b)), b),
            Instruction::Min(to, a, b) => r.set(to, r.get(a).min(r.get(b))),
            Instruction::Max(to, a, b) => r.set(to, r.get(a).max(r.get(b))),
            Instruction::Abs(to, a) => set!(to, fits(r.get(a).checked_abs()), a),
            Instruction::Popcount(to, a) => r.set(to, r.get(a).count_ones().into()),
            Instruction::BitLength(to, a) => {
                r.set(to, (64 - r.get(a).unsigned_abs().leading_zeros()).into())
            }
            Instruction::Equal(to, a, b) => r.set(to, (r.get(a) == r.get(b)).into()),
            Instruction::NotEqual(to, a, b) => r.set(to, (r.get(a) != r.get(b)).into()),
            Instruction::Less(to, a, b) => r.set(to, (r.get(a) < r.get(b)).into()),
            Instruction::LessOrEqual(to, a, b) => r.set(to, (r.get(a) <= r.get(b)).into()),
            Instruction::Builtin(to, ref call) => {
                let (builtin, [a, b, c]) = **call;
                let result = services::builtin(context, builtin, r.get(a), r.get(b), r.get(c));
                r.set(to, fallible!(result));
            }

            Instruction::Widen(to, a) => ratio!(Builtin::Widen, to, a, a),
            Instruction::RatioAdd(to, a, b) => ratio!(Builtin::RatioAdd, to, a, b),
            Instruction::RatioSubtract(to, a, b) => ratio!(Builtin::RatioSubtract, to, a, b),
            Instruction::RatioMultiply(to, a, b) => ratio!(Builtin::RatioMultiply, to, a, b),
            Instruction::RatioDivide(to, a, b) => ratio!(Builtin::RatioDivide, to, a, b),

            Instruction::Jump(target) => jump_if!(true, target),
            Instruction::JumpIfEqual(a, b, target) => jump_if!(r.get(a) == r.get(b), target),
            Instruction::JumpIfNotEqual(a, b, target) => jump_if!(r.get(a) != r.get(b), target),
            Instruction::JumpIfLess(a, b, target) => jump_if!(r.get(a) < r.get(b), target),
            Instruction::JumpIfLessOrEqual(a, b, target) => jump_if!(r.get(a) <= r.get(b), target),
            Instruction::Next { counter, last, body, polls } => {
                if polls {
                    poll!();
                }
                let current = r.get(counter);
                r.set(counter, current.wrapping_add(1));
                jump_if!(current != r.get(last), body);
            }
            Instruction::Poll => poll!(),
            Instruction::Call(ref call) => {
                let callee = helper(program, call);
                if callee.is_recursive {
                    fallible!(context.attempt(|context| {
                        enter_again(program, call, r, &mut memory.stack, context).map(|()| 0)
                    }));
                } else {
                    let params = (callee.first_register..).zip(r.each(&call.args));
                    params.for_each(|(param, value)| r.set(param, value));
                }
                memory.stack.push(address_before(program, next) as i64);
                jump_if!(true, callee.start);
            }
            Instruction::Return(from) => {
                let result = r.get(from);
                let Some(caller) = memory.stack.pop() else { return Ok(result) };
                let Instruction::Call(call) = &program.code[caller as usize] else {
                    unreachable!("only a call leaves its address")
                };
                let callee = helper(program, call);
                if callee.is_recursive {
                    let saved =
                        memory.stack.drain(memory.stack.len() - callee.registers as usize..);
                    own_registers(callee).zip(saved).for_each(|(own, value)| r.set(own, value));
                }
                r.set(call.result, result);
                jump_if!(true, caller + 1);
            }
            Instruction::NoReturn => trap!(Trap::NoReturn, 0, 0),
            Instruction::Recall(target, ref call) => {
                if let Some(result) = recall(&mut memory.caches[call.helper], r.each(&call.args)) {
                    r.set(call.result, result);
                    jump_if!(true, target);
                }
            }
            Instruction::Remember(ref call) => {
                remember(&mut memory.caches[call.helper], r.each(&call.args), r.get(call.result))
            }

            Instruction::Len(to, list) => r.set(to, items(context, r.get(list)).len() as i64),
            Instruction::Index(to, list, index) => {
                let (items, index) = (items(context, r.get(list)), r.get(index));
                match usize::try_from(index).ok().and_then(|at| items.get(at)) {
                    Some(&item) => r.set(to, item),
                    None => trap!(Trap::Index, index, items.len() as i64),
                }
            }
            Instruction::NewList { list, holds_objects, ref items } => {
                r.set(list, context.heap.new_list(holds_objects));
                r.each(items).for_each(|item| context.heap.push(r.get(list), item));
            }
            Instruction::Push { list, item } => context.heap.push(r.get(list), r.get(item)),
            Instruction::Assign(ref assignment) => {
                let (old, read) = (r.get(assignment.variable), move |register| r.get(register));
                let new = assign_within(context, old, &assignment.path, assignment, read);
                r.set(assignment.variable, fallible!(new));
            }
            Instruction::Retain(object) => _ = context.heap.retain(r.get(object)),
            Instruction::Replace { owner, object } => replace!(owner, r.get(object)),
            Instruction::Release(ref owners) if has_owned => {
                owners.iter().for_each(|&owner| replace(context, r, owner, 0))
            }
            Instruction::Release(_) => {}
            Instruction::Intern(to, list) => {
                r.set(to, fallible!(services::intern(context, r.get(list))))
            }
            Instruction::ListOf(to, number) => {
                r.set(to, fallible!(services::recall(context, r.get(number))))
            }

            Instruction::Written(to) => r.set(to, written as i64),
            Instruction::Write(record, ref words) => {
                r.set(record, written as i64);
                if written + words.len() > context.capacity {
                    fallible!(services::grow_offer(context, written + words.len()));
                }
                let start = context.words.wrapping_add(written);
                // SAFETY: the records have room for `capacity` words.
                r.each(words).enumerate().for_each(|(at, word)| unsafe { *start.add(at) = word });
                written += words.len();
            }
            // SAFETY: the record's header has been written.
            Instruction::Amend { record, field } => unsafe {
                *context.words.add(r.get(record) as usize) += r.get(field)
            },
            Instruction::Chance(to, probability, skipped) => {
                let number = fallible!(services::chance(context, r.get(probability)));
                r.set(to, number);
                jump_if!(number == 0, skipped);
            }
            Instruction::ScoreBranch { record, amount } => {
                services::score_branch(context, r.get(record) as usize, r.get(amount));
            }
            Instruction::ScoreBranchByInt { record, int } => {
                context.score_branch(r.get(record) as usize, r.get(int).into())
            }
            Instruction::ScoreLine { record, first, slope } => {
                services::score_line(context, r.get(record) as usize, r.get(first), r.get(slope));
            }
            Instruction::ScorePosition(amount) => {
                _ = services::score_position(context, r.get(amount))
            }
            Instruction::Withdraw => {
                services::withdraw(context);
                written = 0;
            }
            Instruction::Settle { width, can_decide } => {
                fallible!(services::settle(context, written, width as usize, can_decide.into()));
            }

            Instruction::Stretch { counter, last } => {
                r.set(MORE, r.get(last).abs_diff(r.get(counter)).min(MOST_MORE as u64) as i64)
            }
            Instruction::Fall(to, step) => match r.get(step).checked_neg() {
                Some(slope) => r.set(to, slope),
                None => r.set(MORE, 0),
            },
            Instruction::Follow(to, ref operation) => {
                let [a, b] = operation.operands.map(|[value, slope]| (r.get(value), r.get(slope)));
                let mut more = r.get(MORE);
                r.set(to, follow(operation.op, a, b, r.get(operation.result), &mut more));
                r.set(MORE, more);
            }
            Instruction::KeepOutside { list, int, slope } => {
                let [list, int, slope, more] = [list, int, slope, MORE].map(|each| r.get(each));
                r.set(MORE, services::steady_outside(context, list, int, slope, more));
            }
            Instruction::Advance { variable, slope } => {
                // The result fits, as the stretch has been cut where it would not.
                r.set(
                    variable,
                    r.get(variable).wrapping_add(r.get(slope).wrapping_mul(r.get(MORE))),
                )
            }
            Instruction::Count { record, chance, is_of_moves } => {
                let Ok(record) = usize::try_from(r.get(record)) else { continue };
                // SAFETY: a range's count follows its header, and both have been written.
                unsafe { *context.words.add(record + 1) = r.get(MORE) + 1 };
                if !is_of_moves {
                    services::repeat(context, r.get(chance) as usize, r.get(MORE) as u64);
                }
            }
        }
    }
    Err(address_before(program, next))
}

#[inline(always)]
fn fits(result: Option<i64>) -> Result<i64, Trap> {
    result.ok_or(Trap::Overflow)
}

#[inline(always)]
fn address_before(program: &Program, next: *const Instruction) -> usize {
    (next.addr() - program.code.as_ptr().addr()) / size_of::<Instruction>() - 1
}

#[inline(always)]
fn helper(program: &Program, call: &Call) -> Routine {
    program.helpers[call.helper].expect("each helper that is called has been lowered")
}

fn own_registers(routine: Routine) -> Range<Register> {
    routine.first_register..routine.first_register + routine.registers
}

/// As native code reads them, which is quicker than asking the heap.
#[inline(always)]
fn items(context: &Context, list: i64) -> &[i64] {
    // SAFETY: an instruction's list is a live object, whose head describes its items.
    match unsafe { *context.heap.base.add(list as usize) } {
        Head { len: 0, .. } => &[],
        Head { items, len, .. } => unsafe { std::slice::from_raw_parts(items, len) },
    }
}

#[inline(always)]
fn replace(context: &mut Context, r: Registers, owner: Register, object: i64) {
    // Neither 0 nor a short fraction has references.
    if r.get(owner) > 0 {
        services::release(context, r.get(owner));
    }
    r.set(owner, object);
}

/// Saves the registers of a helper that may be under way already, and sets them afresh for `call`.
fn enter_again(
    program: &Program,
    call: &Call,
    r: Registers,
    stack: &mut Vec<i64>,
    context: &Context,
) -> Result<(), Limit> {
    let own = own_registers(helper(program, call));
    let needed = own.len() + call.args.len() + 1;
    if stack.capacity() - stack.len() < needed {
        let more = stack.len().max(needed);
        context.heap.budget.make_room((stack.len() + more).saturating_mul(8))?;
        stack.reserve_exact(more);
    }
    // The arguments may lie in the registers that are about to be set.
    stack.extend(own.clone().map(|register| r.get(register)).chain(r.each(&call.args)));
    own.clone().for_each(|register| r.set(register, program.image[register as usize]));
    let args = stack.drain(stack.len() - call.args.len()..);
    own.zip(args).for_each(|(param, value)| r.set(param, value));
    Ok(())
}
