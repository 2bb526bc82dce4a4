//! Translating one function: its frame, its blocks and its calls. Every value is a 64-bit word.

use std::collections::{HashMap, HashSet};
use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    Block, InstBuilder, InstructionData, MemFlagsData, Opcode, SigRef, StackSlot, Value,
};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use cranelift_module::{FuncId, Module as _};
use gunbai_game::Error;

use super::failing::Failures;
use super::linker::Linker;
use super::tracing::Trace;
use crate::ir::{Function, Module};
use crate::runtime::table::{Fallible, Pure, Service};
use crate::runtime::{Context, Trap};
use crate::source::Span;

#[derive(Clone, Copy)]
pub enum Kind {
    Value,
    State,
    TracedState,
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
}

/// Where several paths meet with a value.
#[derive(Clone, Copy)]
pub struct Merge {
    pub block: Block,
    pub bits: Variable,
    pub slope: Variable,
    pub has_slope: bool,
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
    /// For a state whose use of its arguments is noted.
    pub trace: Option<Trace>,
    /// How many more nodes unrolling and substituting may add.
    pub unrolling_left: usize,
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
    runtime.heap.budget.check()?;
    let (mut unit, mut scratch) = (linker.jit.make_context(), FunctionBuilderContext::new());
    let words = if let Kind::Helper(_) = kind { 1 + function.params.len() } else { 2 };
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
        trace: matches!(kind, Kind::TracedState).then(|| Trace::new(module, function)),
        unrolling_left: 3000,
        is_live: true,
        failures,
        signatures,
        targeted,
    };
    builder.body(kind, &params[1..]);
    builder.finish_failures();
    builder.runtime.heap.budget.check()?;
    builder.ir.seal_all_blocks();
    builder.ir.finalize(config);
    drop(scratch);
    linker.define(id, unit, &runtime.heap.budget)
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
        }
    }
}

impl Builder<'_> {
    fn body(&mut self, kind: Kind, args: &[Value]) {
        let function = self.frame.function;
        if let Kind::Helper(index) = kind {
            self.poll();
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
        if let Kind::State | Kind::TracedState = kind {
            self.state(args[0]);
        } else {
            self.returning_body();
        }
        if self.enter(self.frame.exit.block) {
            for owner in std::mem::take(&mut self.owners) {
                let object = self.ir.use_var(owner);
                self.release(object);
            }
            let result = self.ir.use_var(self.frame.exit.bits);
            self.ir.ins().return_(&[result]);
        }
    }

    pub fn int(&mut self, value: i64) -> Value {
        self.ir.ins().iconst(I64, value)
    }

    pub fn constant(&self, value: Value) -> Option<i64> {
        let graph = &self.ir.func.dfg;
        match graph.insts[graph.value_def(value).inst()?] {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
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
        // Not `fork`: code must go on after this even if the condition is a constant.
        self.targeted.extend([taken, after]);
        self.ir.ins().brif(condition, taken, &[], after, &[]);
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

    fn call_address(&mut self, function: *const (), args: &[Value]) -> Value {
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
