//! Translating one function: its frame, its blocks and its calls. Every value is a 64-bit word.

use std::collections::{HashMap, HashSet};
use std::mem::offset_of;

use cranelift_codegen::entity::SecondaryMap;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    Block, InstBuilder, MemFlagsData, SigRef, StackSlot, StackSlotData, StackSlotKind, Value,
};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use cranelift_module::{FuncId, Module as _};
use gunbai_game::Error;

use super::kernel::{Fraction, Sink};
use super::linker::Linker;
use super::lists::{Stream, View};
use crate::analysis::{Interval, UNROLLED_NODES, formula_of};
use crate::ir::{Function, Module};
use crate::runtime::table::{Fallible, Pure, Service};
use crate::runtime::{Context, Trap};
use crate::source::Span;

#[derive(Clone, Copy)]
pub enum Kind {
    Value,
    State,
    Helper(usize),
}

/// The result of an expression.
#[derive(Clone, Copy)]
pub struct Val {
    pub bits: Value,
    /// In a loop that is compiled to ranges: how much it grows with each iteration.
    pub slope: Option<Value>,
    /// For an object: whether a reference comes with it.
    pub is_owned: bool,
}

impl From<Value> for Val {
    fn from(bits: Value) -> Self {
        Self { bits, slope: None, is_owned: false }
    }
}

#[derive(Clone, Copy)]
pub enum Binding {
    /// Never assigned, so constants and slopes pass through it.
    Fixed(Val),
    /// If it is an object, the variable owns it.
    Variable(Variable, Option<Value>),
    /// In a kernel, a ratio that is never assigned.
    Fraction(Fraction),
}

/// Where several paths meet with a value.
#[derive(Clone, Copy)]
pub struct Merge {
    pub block: Block,
    pub bits: Variable,
    pub slope: Variable,
    pub has_slope: bool,
    /// Of the values that have come so far.
    pub interval: Option<Interval>,
}

/// The function whose body is being translated; an inlined helper has one of its own.
pub struct Frame<'a> {
    pub function: &'a Function,
    pub bindings: Vec<Option<Binding>>,
    pub exit: Merge,
}

pub struct Loop {
    pub next: Block,
    pub done: Block,
}

/// The iterations that one pass over a loop's body stands for.
pub struct Stretch {
    /// How many follow the one that is being run.
    pub more: Variable,
    /// For each move in the body, where its count belongs; 0 if it was not reached.
    pub counts: Vec<Variable>,
    /// For each that has been translated and is not a move: which of the probabilities is its own,
    /// from 1, or 0 for a choice.
    pub reached: Vec<Option<Variable>>,
}

/// Each block takes the span at fault, and stands with the count of jumps to it.
#[derive(Default)]
pub struct Failures {
    /// For a call that has set the fault.
    pub passing_on: Vec<(Block, usize)>,
    /// These also take the trap and two details.
    pub trapping: Vec<(Block, usize)>,
}

pub struct Builder<'a> {
    pub ir: FunctionBuilder<'a>,
    pub linker: &'a mut Linker,
    pub module: &'a Module,
    pub runtime: &'a mut Context,
    pub context: Value,
    pub frame: Frame<'a>,
    pub loops: Vec<Loop>,
    pub stretch: Option<Stretch>,
    /// Variables that own an object or are 0. Each is released when set again, and on return.
    pub owners: Vec<Variable>,
    /// Where the items of a new list wait, once there has been one.
    pub listed: Option<StackSlot>,
    /// Words of the offer written so far, and the header of the record being written.
    pub written: Variable,
    pub header: Variable,
    /// If the offers are folded into a value, and not written down.
    pub kernel: Option<Sink<'a>>,
    pub intervals: SecondaryMap<Value, Interval>,
    pub offsets: HashMap<Value, (Value, i64)>,
    pub stream: Option<Stream<'a>>,
    pub views: HashMap<Value, View>,
    /// How many more nodes unrolling and substituting may add.
    pub unrolling_left: usize,
    /// Up to this many instructions, loops of loops are unrolled too.
    pub unrolls_until: usize,
    /// False after a jump, until a block is entered.
    pub is_live: bool,
    pub failures: Failures,
    /// By the count of their arguments.
    signatures: HashMap<usize, SigRef>,
    targeted: HashSet<Block>,
}

pub fn translate(
    linker: &mut Linker,
    id: FuncId,
    module: &Module,
    runtime: &mut Context,
    function: &Function,
    kind: Kind,
) -> Result<(), Error> {
    let words = if let Kind::Helper(_) = kind { 1 + function.params.len() } else { 2 };
    let unit = build(linker, module, runtime, function, words, |builder, params, _| {
        builder.body(kind, &params[1..])
    })?;
    linker.define(id, unit, &runtime.heap.budget)
}

/// A function of this many `words`, whose first is taken for the context. The marker tells `body` that what
/// it borrows outlives the builder.
pub fn build<'a>(
    linker: &'a mut Linker,
    module: &'a Module,
    runtime: &'a mut Context,
    function: &'a Function,
    words: usize,
    body: impl for<'b> FnOnce(&mut Builder<'b>, &[Value], std::marker::PhantomData<&'b &'a ()>),
) -> Result<cranelift_codegen::Context, Error> {
    runtime.heap.budget.check()?;
    let (mut unit, mut scratch) = (linker.jit.make_context(), FunctionBuilderContext::new());
    unit.func.signature = linker.signature(words);
    let config = linker.jit.target_config();

    let mut ir = FunctionBuilder::new(&mut unit.func, &mut scratch);
    let entry = ir.create_block();
    ir.append_block_params_for_function_params(entry);
    ir.switch_to_block(entry);
    ir.seal_block(entry);
    let params = ir.block_params(entry).to_vec();
    // A variable that is read before it is set is 0.
    let (written, header, frame) =
        (ir.declare_var(I64), ir.declare_var(I64), Frame::new(&mut ir, function));
    let (loops, owners, failures, signatures, targeted) = Default::default();
    let mut builder = Builder {
        ir,
        linker,
        module,
        runtime,
        context: params[0],
        frame,
        loops,
        stretch: None,
        owners,
        listed: None,
        written,
        header,
        kernel: None,
        intervals: SecondaryMap::new(),
        offsets: HashMap::new(),
        views: HashMap::new(),
        stream: None,
        unrolling_left: UNROLLED_NODES,
        unrolls_until: 0,
        is_live: true,
        failures,
        signatures,
        targeted,
    };
    body(&mut builder, &params, std::marker::PhantomData);
    builder.finish_failures();
    builder.runtime.heap.budget.check()?;
    builder.ir.seal_all_blocks();
    builder.ir.finalize(config);
    Ok(unit)
}

impl<'a> Frame<'a> {
    pub fn new(ir: &mut FunctionBuilder, function: &'a Function) -> Self {
        Self { function, bindings: vec![None; function.locals.len()], exit: Merge::new(ir) }
    }
}

impl Merge {
    pub fn new(ir: &mut FunctionBuilder) -> Self {
        Self {
            block: ir.create_block(),
            bits: ir.declare_var(I64),
            slope: ir.declare_var(I64),
            has_slope: false,
            interval: None,
        }
    }
}

impl Builder<'_> {
    fn body(&mut self, kind: Kind, args: &[Value]) {
        let function = self.frame.function;
        if let Kind::Helper(index) = kind {
            if formula_of(function).is_none() {
                self.poll();
            }
            if self.module.is_recursive(index) {
                let (top, limit) = (
                    self.ir.ins().get_stack_pointer(I64),
                    self.field(offset_of!(Context, stack_limit)),
                );
                let is_deep = self.ir.ins().icmp(IntCC::UnsignedLessThan, top, limit);
                self.trap_if(is_deep, Trap::Stack, &[], function.span);
            }
            args.iter().enumerate().for_each(|(local, &arg)| self.bind_argument(local, arg.into()));
        }
        if let Kind::State = kind {
            self.state(args[0]);
        } else {
            self.returning_body();
        }
        if self.enter(self.frame.exit.block) {
            self.release_owners();
            let result = self.ir.use_var(self.frame.exit.bits);
            self.ir.ins().return_(&[result]);
        }
    }

    pub fn int(&mut self, value: i64) -> Value {
        self.ir.ins().iconst(I64, value)
    }

    pub fn stack_slot(&mut self, bytes: usize) -> StackSlot {
        self.ir.create_sized_stack_slot(StackSlotData::new(
            StackSlotKind::ExplicitSlot,
            bytes as u32,
            3,
        ))
    }

    /// The value of a local that is never assigned.
    pub fn fixed(&self, local: usize) -> Option<Value> {
        if let Some(Binding::Fixed(value)) = self.frame.bindings[local] {
            Some(value.bits)
        } else {
            None
        }
    }

    pub fn variable(&mut self, value: Value) -> Variable {
        let variable = self.ir.declare_var(I64);
        self.ir.def_var(variable, value);
        variable
    }

    pub fn load(&mut self, address: Value, offset: usize) -> Value {
        self.ir.ins().load(I64, MemFlagsData::trusted(), address, offset as i32)
    }

    pub fn store(&mut self, value: Value, address: Value, offset: usize) {
        self.ir.ins().store(MemFlagsData::trusted(), value, address, offset as i32);
    }

    /// The address of word `index` of the array at `base`.
    pub fn word_at(&mut self, base: Value, index: Value) -> Value {
        let offset = self.ir.ins().ishl_imm_u(index, 3);
        self.ir.ins().iadd(base, offset)
    }

    pub fn field(&mut self, offset: usize) -> Value {
        self.load(self.context, offset)
    }

    pub fn jump(&mut self, block: Block) {
        if std::mem::take(&mut self.is_live) {
            self.targeted.insert(block);
            self.ir.ins().jump(block, &[]);
        }
    }

    pub fn fork(&mut self, condition: Value, then: Block, otherwise: Block) {
        if let Some(known) = self.constant(condition) {
            return self.jump(if known != 0 { then } else { otherwise });
        }
        self.branch_on(condition, then, otherwise);
    }

    pub fn is_targeted(&self, block: Block) -> bool {
        self.targeted.contains(&block)
    }

    /// Both blocks become live, even if the condition is a constant.
    pub fn branch_on(&mut self, condition: Value, then: Block, otherwise: Block) {
        self.targeted.extend([then, otherwise]);
        self.ir.ins().brif(condition, then, &[], otherwise, &[]);
        self.is_live = false;
    }

    /// Goes on in a block to which every jump has been made. False if there was none.
    pub fn enter(&mut self, block: Block) -> bool {
        self.is_live = self.targeted.contains(&block);
        if self.is_live {
            self.ir.switch_to_block(block);
            self.ir.seal_block(block);
        }
        self.is_live
    }

    /// Falls into a new block, which later code may jump back to until it is sealed.
    pub fn loop_header(&mut self) -> Block {
        let header = self.ir.create_block();
        self.jump(header);
        self.ir.switch_to_block(header);
        self.is_live = true;
        header
    }

    pub fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        let (taken, after) = (self.ir.create_block(), self.ir.create_block());
        self.branch_on(condition, taken, after);
        self.enter(taken);
        then(self);
        self.jump(after);
        self.enter(after);
    }

    pub fn when_rarely(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        self.when(condition, |this| {
            this.ir.set_cold_block(this.ir.current_block().expect("a block was entered"));
            then(this);
        });
    }

    /// Runs `body` for each index below `count`.
    pub fn repeat(&mut self, count: Value, body: impl FnOnce(&mut Self, Value)) {
        self.when(count, |this| {
            let (zero, done) = (this.int(0), this.ir.create_block());
            let (counter, header) = (this.variable(zero), this.loop_header());
            let index = this.ir.use_var(counter);
            body(this, index);
            let next = this.ir.ins().iadd_imm_s(index, 1);
            this.ir.def_var(counter, next);
            let has_more = this.ir.ins().icmp(IntCC::NotEqual, next, count);
            this.fork(has_more, header, done);
            this.ir.seal_block(header);
            this.enter(done);
        });
    }

    pub fn call_address(&mut self, function: *const (), args: &[Value]) -> Value {
        let import = || self.ir.import_signature(self.linker.signature(args.len()));
        let signature = *self.signatures.entry(args.len()).or_insert_with(import);
        let address = self.int(function as i64);
        let call = self.ir.ins().call_indirect(signature, address, args);
        self.ir.inst_results(call)[0]
    }

    pub fn pure_service<const N: usize>(&mut self, service: Pure<N>, args: [Value; N]) -> Value {
        self.call_address(service.0, &args)
    }

    pub fn service<const N: usize>(&mut self, service: Service<N>, args: [Value; N]) -> Value {
        self.call_address(service.0, &[&[self.context], &args[..]].concat())
    }

    pub fn fallible_service<const N: usize>(
        &mut self,
        service: Fallible<N>,
        args: [Value; N],
        span: Span,
    ) -> Value {
        let result = self.service(Service(service.0), args);
        self.propagate(span);
        result
    }
}
