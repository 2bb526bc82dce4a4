//! The functions that compiled code can call by name, and turning each into machine code.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cranelift_codegen::Context;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, FuncRef, Function, Signature};
use cranelift_codegen::isa::{self, TargetIsa};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module as _, ModuleReloc};
use gunbai_game::{Budget, Error, Limit};

use crate::analysis::Interval;

/// What Cranelift takes at its peak, as measured on a state of thousands of offers.
const BYTES_AN_INSTRUCTION: usize = 700;
/// A function of fewer instructions is compiled within some milliseconds.
const LONG_INSTRUCTIONS: usize = 10_000;
const BETWEEN_CHECKS: Duration = Duration::from_millis(2);
const COMPILER_STACK_BYTES: usize = 16 << 20;

pub struct Linker {
    pub jit: JITModule,
    pub helpers: Vec<Option<FuncId>>,
    /// Helpers that are declared, and not yet compiled.
    pub wanted: Vec<(usize, FuncId)>,
    pub is_metered: bool,
    /// Whether the code is a kernel's, which is worth more work, and whether the input is a constant there.
    pub is_kernel: bool,
    pub knows_input: bool,
    /// The last results of helpers, by the helper.
    pub caches: HashMap<usize, Vec<i64>>,
    /// For a constant list: where its ints lie, and the lengths of its lists.
    pub extents: HashMap<i64, (Interval, Interval)>,
}

impl Linker {
    pub fn new(jit: JITModule, helper_count: usize) -> Self {
        Self {
            jit,
            helpers: vec![None; helper_count],
            wanted: Vec::new(),
            is_metered: false,
            is_kernel: false,
            knows_input: false,
            caches: HashMap::new(),
            extents: HashMap::new(),
        }
    }

    pub fn signature(&self, words: usize) -> Signature {
        let mut signature = self.jit.make_signature();
        signature.params = vec![AbiParam::new(I64); words];
        signature.returns = vec![AbiParam::new(I64)];
        signature
    }

    pub fn declare(&mut self, words: usize) -> FuncId {
        self.jit
            .declare_anonymous_function(&self.signature(words))
            .expect("it has no name to clash")
    }

    /// Lets `caller` call a function by its whole address. In a large process two functions can lie
    /// over 2 GiB apart, and cranelift-jit panics if a relative call does not reach.
    pub fn import(&mut self, id: FuncId, caller: &mut Function) -> FuncRef {
        let callee = self.jit.declare_func_in_func(id, caller);
        caller.dfg.ext_funcs[callee].colocated = false;
        callee
    }

    /// Compiles a function within the budget. Nothing can interrupt Cranelift, so a function that would
    /// not fit is refused beforehand, and a long one goes to a thread that is left behind at a limit.
    pub fn define(&mut self, id: FuncId, unit: Context, budget: &Budget) -> Result<(), Error> {
        let instructions = unit.func.dfg.num_insts();
        budget.make_room(instructions * BYTES_AN_INSTRUCTION)?;
        let code = match instructions < LONG_INSTRUCTIONS {
            true => MachineCode::new(id, unit, self.jit.isa())?,
            false => MachineCode::aside(id, unit, self.jit.isa(), budget)?,
        };
        self.jit
            .define_function_bytes(id, code.alignment, &code.bytes, &code.relocations)
            .map_err(broken)
    }
}

struct MachineCode {
    bytes: Vec<u8>,
    alignment: u64,
    relocations: Vec<ModuleReloc>,
}

impl MachineCode {
    fn new(id: FuncId, mut unit: Context, isa: &dyn TargetIsa) -> Result<Self, Error> {
        unit.compile(isa, &mut ControlPlane::default()).map_err(|error| broken(error.inner))?;
        let code = unit.compiled_code().expect("it has just been compiled");
        let relocations = code.buffer.relocs().iter();
        Ok(Self {
            bytes: code.code_buffer().to_vec(),
            alignment: code.buffer.alignment.into(),
            relocations: relocations
                .map(|relocation| ModuleReloc::from_mach_reloc(relocation, &unit.func, id))
                .collect(),
        })
    }

    fn aside(
        id: FuncId,
        unit: Context,
        isa: &dyn TargetIsa,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let isa = isa::Builder::from_target_isa(isa).finish(isa.flags().clone()).map_err(broken)?;
        let ((sender, receiver), payer) = (mpsc::channel(), budget.clone());
        std::thread::Builder::new()
            .stack_size(COMPILER_STACK_BYTES)
            .spawn(move || payer.charge(|| _ = sender.send(Self::new(id, unit, &*isa))))
            .map_err(|_| Limit::Memory)?;
        loop {
            match receiver.recv_timeout(BETWEEN_CHECKS) {
                Ok(code) => return code,
                Err(RecvTimeoutError::Timeout) => budget.check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(broken("the compiler failed")),
            }
        }
    }
}

pub fn broken(error: impl Display) -> Error {
    Error::Rules(format!("cannot compile the rules for this machine: {error}").into())
}

#[cfg(test)]
mod tests {
    use std::io;

    use cranelift_codegen::ir::InstBuilder;
    use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
    use cranelift_jit::{
        ArenaMemoryProvider, BranchProtection, JITBuilder, JITMemoryKind, JITMemoryProvider,
    };
    use cranelift_module::{ModuleResult, default_libcall_names};

    use super::*;

    /// Each function gets address space of its own, of 3 GiB.
    struct FarApart(Vec<ArenaMemoryProvider>);

    #[expect(unsafe_code)]
    impl JITMemoryProvider for FarApart {
        fn allocate(
            &mut self,
            size: usize,
            align: u64,
            kind: JITMemoryKind,
        ) -> io::Result<*mut u8> {
            let mut arena = ArenaMemoryProvider::new_with_size(3 << 30).unwrap();
            let address = arena.allocate(size, align, kind);
            self.0.push(arena);
            address
        }

        unsafe fn free_memory(&mut self) {}

        fn finalize(&mut self, protection: BranchProtection) -> ModuleResult<()> {
            for arena in &mut self.0 {
                JITMemoryProvider::finalize(arena, protection)?;
            }
            Ok(())
        }
    }

    #[test]
    #[expect(unsafe_code)]
    fn a_call_reaches_a_function_that_is_far_away() {
        let mut builder = JITBuilder::new(default_libcall_names()).unwrap();
        builder.memory_provider(Box::new(FarApart(Vec::new())));
        let mut linker = Linker::new(JITModule::new(builder), 0);
        let [callee, caller] = [0, 0].map(|words| linker.declare(words));
        for id in [callee, caller] {
            let (mut unit, mut scratch) =
                (linker.jit.make_context(), FunctionBuilderContext::new());
            unit.func.signature = linker.signature(0);
            let mut ir = FunctionBuilder::new(&mut unit.func, &mut scratch);
            let entry = ir.create_block();
            ir.switch_to_block(entry);
            let mut result = ir.ins().iconst(I64, 42);
            if id == caller {
                let function = linker.import(callee, ir.func);
                let call = ir.ins().call(function, &[]);
                result = ir.inst_results(call)[0];
            }
            ir.ins().return_(&[result]);
            ir.seal_all_blocks();
            ir.finalize(linker.jit.target_config());
            linker.define(id, unit, &Budget::default()).unwrap();
        }
        linker.jit.finalize_definitions().unwrap();
        let [far, near] = [callee, caller].map(|id| linker.jit.get_finalized_function(id));
        assert!(far.addr().abs_diff(near.addr()) > 1 << 31);
        // SAFETY: it was declared with no arguments and one word as its result.
        let function = unsafe { std::mem::transmute::<*const u8, extern "C" fn() -> i64>(near) };
        assert_eq!(function(), 42);
    }
}
