//! The functions that compiled code can call by name.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Signature};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module as _};

pub struct Linker {
    pub jit: JITModule,
    pub helpers: Vec<Option<FuncId>>,
    /// Helpers that are declared, and not yet compiled.
    pub wanted: Vec<(usize, FuncId)>,
}

impl Linker {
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
}
