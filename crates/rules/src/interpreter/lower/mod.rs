//! From the checked form to bytecode: a function's registers, its labels and its owners.
//!
//! References are counted as in native code. Only storing takes one, and a fresh object that is only read
//! is parked in an owner until the function returns or comes that way again.

mod branches;
mod expression;
mod loops;
mod offers;
mod statement;

use std::collections::HashMap;

use gunbai_game::Error;

use super::instruction::{Address, Instruction, Register};
use super::program::{Program, Routine};
use crate::analysis::UNROLLED_NODES;
use crate::ir::{Function, Module, Unit};
use crate::runtime::Context;
use crate::source::Span;
use crate::types::Type;

/// Adds `units` to the program, with the helpers that they call. Globals that are fixed by now become constants.
pub fn compile(
    program: &mut Program,
    module: &Module,
    context: &mut Context,
    units: &[Unit],
) -> Result<Vec<Routine>, Error> {
    program.renew();
    let (mut routines, mut wanted) = (Vec::new(), Vec::new());
    for &unit in units {
        context.heap.budget.check()?;
        let (Unit::Value(function) | Unit::State(function)) = unit;
        let lowering = Lowering::new(program, module, context, function, &mut wanted);
        routines.push(match unit {
            Unit::Value(_) => lowering.routine(Lowering::returning_body),
            Unit::State(_) => lowering.routine(Lowering::state),
        });
    }
    while let Some(helper) = wanted.pop() {
        if program.helpers[helper].is_none() {
            context.heap.budget.check()?;
            let function = &module.helpers[helper];
            let lowering = Lowering::new(program, module, context, function, &mut wanted);
            let routine = lowering.routine(|this| this.helper_body(&this.arguments()));
            let is_recursive = module.is_recursive(helper);
            program.helpers[helper] = Some(Routine { is_recursive, ..routine });
        }
    }
    Ok(routines)
}

/// The result of an expression.
#[derive(Clone, Copy)]
struct Value {
    register: Register,
    /// In a stretch: how much it grows with each iteration.
    slope: Option<Register>,
    /// For an object: whether a reference comes with it.
    is_owned: bool,
    /// Whether it is a variable, or an object within one, so that an assignment may spoil it.
    is_volatile: bool,
}

impl From<Register> for Value {
    fn from(register: Register) -> Self {
        Self { register, slope: None, is_owned: false, is_volatile: false }
    }
}

#[derive(Clone, Copy)]
struct Binding {
    value: Value,
    /// Whether its register holds a reference to an object.
    is_owner: bool,
}

/// Where several paths meet with a value.
#[derive(Clone, Copy)]
struct Merge {
    label: Address,
    value: Register,
    slope: Register,
    has_slope: bool,
}

/// The function whose body is being lowered. An inlined helper has one of its own.
struct Frame<'a> {
    function: &'a Function,
    bindings: Vec<Option<Binding>>,
    exit: Merge,
}

#[derive(Clone, Copy, Default)]
struct Label {
    address: Address,
    is_targeted: bool,
}

struct Lowering<'a> {
    program: &'a mut Program,
    module: &'a Module,
    context: &'a mut Context,
    /// Helpers that are called, and may not have been lowered yet.
    wanted: &'a mut Vec<usize>,
    start: Address,
    first_register: Register,
    frame: Frame<'a>,
    labels: Vec<Label>,
    /// The address of the label that was placed last.
    last_placed: usize,
    loops: Vec<loops::Loop>,
    stretch: Option<loops::Stretch>,
    /// Holds where the record starts whose parts are being written.
    record: Register,
    /// Registers that own an object or are 0.
    owners: Vec<Register>,
    /// By the helper, whether its results are cached.
    is_remembered: HashMap<usize, bool>,
    unrolling_left: usize,
    /// False after a jump, until a label that has been jumped to. Nothing is emitted meanwhile.
    is_live: bool,
}

impl<'a> Lowering<'a> {
    fn new(
        program: &'a mut Program,
        module: &'a Module,
        context: &'a mut Context,
        function: &'a Function,
        wanted: &'a mut Vec<usize>,
    ) -> Self {
        let first_register = program.image.len() as Register;
        // After the arguments comes the result. Outside a stretch it has no slope.
        let result = first_register + function.params.len() as Register;
        program.image.resize(result as usize + 1, 0);
        let exit = Merge { label: 0, value: result, slope: result, has_slope: false };
        Self {
            start: program.code.len() as Address,
            program,
            module,
            context,
            wanted,
            first_register,
            frame: Frame { function, bindings: vec![None; function.locals.len()], exit },
            labels: vec![Label::default()],
            last_placed: 0,
            loops: Vec::new(),
            stretch: None,
            record: result,
            owners: Vec::new(),
            is_remembered: HashMap::new(),
            unrolling_left: UNROLLED_NODES,
            is_live: true,
        }
    }

    fn arguments(&self) -> Vec<Value> {
        (self.first_register..).take(self.frame.function.params.len()).map(Value::from).collect()
    }

    fn routine(mut self, body: impl FnOnce(&mut Self)) -> Routine {
        body(&mut self);
        self.place(self.frame.exit.label);
        if !self.owners.is_empty() {
            self.emit(Instruction::Release(self.owners.as_slice().into()));
        }
        // Even if no path leads here, so that no address lies beyond the function.
        self.is_live = true;
        self.emit(Instruction::Return(self.frame.exit.value));
        self.resolve_labels();
        Routine {
            start: self.start,
            first_register: self.first_register,
            registers: self.program.image.len() as Register - self.first_register,
            arguments: self.frame.function.params.len() as u32,
            is_recursive: false,
        }
    }

    fn resolve_labels(&mut self) {
        let last = self.program.code.len() as Address - 1;
        for instruction in &mut self.program.code[self.start as usize..] {
            if let Some(target) = instruction.target_mut() {
                *target = self.labels[*target as usize].address;
            }
            if matches!(*instruction, Instruction::Jump(target) if target == last) {
                *instruction = Instruction::Return(self.frame.exit.value);
            }
        }
    }

    /// Of one that is more than a formula.
    fn helper_body(&mut self, args: &[Value]) {
        self.emit(Instruction::Poll);
        args.iter().enumerate().for_each(|(local, &arg)| self.bind_argument(local, arg));
        self.returning_body();
    }

    fn returning_body(&mut self) {
        let function = self.frame.function;
        self.statements(&function.body);
        self.emit_at(Instruction::NoReturn, function.span);
        self.is_live = false;
    }

    fn register(&mut self) -> Register {
        self.program.image.push(0);
        self.program.image.len() as Register - 1
    }

    fn int(&mut self, value: i64) -> Register {
        let Program { constants, image, .. } = &mut *self.program;
        *constants.entry(value).or_insert_with(|| {
            image.push(value);
            image.len() as Register - 1
        })
    }

    fn constant(&self, register: Register) -> Option<i64> {
        let value = self.program.image[register as usize];
        (self.program.constants.get(&value) == Some(&register)).then_some(value)
    }

    fn emit(&mut self, instruction: Instruction) {
        self.emit_at(instruction, self.frame.function.span);
    }

    fn emit_at(&mut self, mut instruction: Instruction, span: Span) {
        if self.is_live {
            if let Some(&mut label) = instruction.target_mut() {
                self.labels[label as usize].is_targeted = true;
            }
            self.program.code.push(instruction);
            self.program.spans.push(span);
        }
    }

    /// Emits an instruction that sets a new register.
    fn compute(&mut self, span: Span, make: impl FnOnce(Register) -> Instruction) -> Register {
        let result = self.register();
        self.emit_at(make(result), span);
        result
    }

    fn copy(&mut self, to: Register, from: Register) {
        if to != from {
            self.emit(Instruction::Copy(to, from));
        }
    }

    fn copied(&mut self, from: Register) -> Register {
        self.compute(Span::default(), |to| Instruction::Copy(to, from))
    }

    fn label(&mut self) -> Address {
        self.labels.push(Label::default());
        self.labels.len() as Address - 1
    }

    fn jump(&mut self, label: Address) {
        self.emit(Instruction::Jump(label));
        self.is_live = false;
    }

    fn is_targeted(&self, label: Address) -> bool {
        self.labels[label as usize].is_targeted
    }

    /// Says whether any path leads here.
    fn place(&mut self, label: Address) -> bool {
        let code = &mut self.program.code;
        let is_last_jump = code.len() > self.start as usize
            && matches!(code[code.len() - 1], Instruction::Jump(target) if target == label);
        // A jump to the next instruction can go, unless another label points past it.
        if is_last_jump && self.last_placed < code.len() {
            code.pop();
            self.program.spans.pop();
        }
        self.last_placed = self.program.code.len();
        self.labels[label as usize].address = self.last_placed as Address;
        self.is_live |= self.is_targeted(label);
        self.is_live
    }

    fn merge(&mut self) -> Merge {
        let (label, value, slope) = (self.label(), self.register(), self.register());
        Merge { label, value, slope, has_slope: false }
    }

    /// Leaves for a merge with `value`, which must be owned if it is an object.
    fn carry(&mut self, value: Value, merge: &mut Merge) {
        self.copy(merge.value, value.register);
        if self.stretch.is_some() && merge.slope != merge.value {
            let slope = self.slope_of(value);
            self.copy(merge.slope, slope);
        }
        merge.has_slope |= value.slope.is_some();
        self.jump(merge.label);
    }

    fn merged(&mut self, merge: Merge, ty: &Type) -> Value {
        self.place(merge.label);
        let slope = merge.has_slope.then_some(merge.slope);
        Value { slope, is_owned: ty.is_object(), ..merge.value.into() }
    }

    fn slope_of(&mut self, value: Value) -> Register {
        value.slope.unwrap_or_else(|| self.int(0))
    }

    /// A new owner, which takes over the reference to `object`.
    fn park(&mut self, object: Register) -> Register {
        let owner = self.register();
        self.owners.push(owner);
        self.emit(Instruction::Replace { owner, object });
        owner
    }

    /// It is valid until the statement ends.
    fn borrow(&mut self, value: Value) -> Value {
        if value.is_owned { self.park(value.register).into() } else { value }
    }

    fn own(&mut self, value: Value, ty: &Type) -> Value {
        let is_short = self.constant(value.register).is_some_and(|word| word < 0);
        if ty.is_object() && !value.is_owned && !is_short {
            self.emit(Instruction::Retain(value.register));
        }
        Value { is_owned: ty.is_object(), ..value }
    }
}
