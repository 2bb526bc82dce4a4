//! Owning compiled code, and calling it.

use std::sync::{Mutex, PoisonError};

use cranelift_jit::{
    BranchProtection, JITBuilder, JITMemoryKind, JITMemoryProvider, JITModule, SystemMemoryProvider,
};
use cranelift_module::{FuncId, Module as _, default_libcall_names};
use gunbai_game::Error;
use gunbai_game::kernel::Arithmetic;

use super::builder::{Kind, translate};
use super::kernel;
use super::linker::{Linker, broken};
use crate::ir::{Module, Unit};
use crate::kernel::machine::Machine;
use crate::runtime::Context;
use crate::size::is_long_and_plain;

/// Whether this build can make native code at all.
pub const EXISTS: bool = true;

/// Whether the system lets this process make memory executable.
#[expect(unsafe_code)]
pub fn can_run() -> bool {
    let mut memory = SystemMemoryProvider::new();
    let is_allowed = memory.allocate(1, 1, JITMemoryKind::Executable).is_ok()
        && memory.finalize(BranchProtection::None).is_ok();
    // SAFETY: nothing points into it.
    unsafe { memory.free_memory() };
    is_allowed
}

/// Valid as long as the [`Code`] that made it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Entry(unsafe extern "C" fn(*mut Context, *const i64) -> i64);

pub struct Code {
    /// `None` only while being dropped. It is never locked: the mutex only lets threads share the
    /// code, which they can run without it.
    linker: Mutex<Option<Linker>>,
}

impl Code {
    /// Panics if Cranelift has no back end for this machine.
    pub fn new(module: &Module, is_metered: bool) -> Result<Self, Error> {
        let mut code = Self::with_effort(module, !module.states.iter().any(is_long_and_plain))?;
        code.linker().as_mut().expect("it is not being dropped").is_metered = is_metered;
        Ok(code)
    }

    /// The kernel for `machine`, whose nodes get their entries. It holds the addresses of the machine, of its
    /// tables and of `context`.
    pub fn kernel(
        module: &Module,
        context: &mut Context,
        machine: &mut Machine,
        long_range: i64,
    ) -> Result<Self, Error> {
        let mut code = Self::with_effort(module, true)?;
        let linker = code.linker().as_mut().expect("it is not being dropped");
        if machine.job.arithmetic == Arithmetic::DoubleDouble && !linker.jit.isa().has_native_fma()
        {
            return Err(broken("it has no fused multiply-add"));
        }
        (linker.is_kernel, linker.knows_input) = (true, machine.assumed.knows_input);
        let ids = kernel::define(linker, module, context, machine, long_range)?;
        finish(linker, module, context)?;
        for (node, id) in machine.nodes.iter_mut().flatten().zip(ids.into_iter().flatten()) {
            node.entry = linker.jit.get_finalized_function(id);
        }
        Ok(code)
    }

    fn with_effort(module: &Module, optimises: bool) -> Result<Self, Error> {
        let flags = [
            ("opt_level", if optimises { "speed" } else { "none" }),
            ("enable_verifier", if cfg!(test) { "true" } else { "false" }),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ];
        let jit = JITModule::new(
            JITBuilder::with_flags(&flags, default_libcall_names()).map_err(broken)?,
        );
        Ok(Self { linker: Mutex::new(Some(Linker::new(jit, module.helpers.len()))) })
    }

    fn linker(&mut self) -> &mut Option<Linker> {
        self.linker.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Compiles `units`, and the helpers that they call and that are not compiled yet. Globals that
    /// are fixed by now become constants.
    #[expect(unsafe_code)]
    pub fn compile(
        &mut self,
        module: &Module,
        context: &mut Context,
        units: &[Unit],
    ) -> Result<Vec<Entry>, Error> {
        let linker = self.linker().as_mut().expect("it is not being dropped");
        let mut ids: Vec<FuncId> = Vec::new();
        for unit in units {
            let (function, kind) = match *unit {
                Unit::Value(function) => (function, Kind::Value),
                Unit::State(function) => (function, Kind::State),
            };
            ids.push(linker.declare(2));
            translate(linker, ids[ids.len() - 1], module, context, function, kind)?;
        }
        finish(linker, module, context)?;
        // SAFETY: each unit was declared with two word arguments and one word result, in the
        // platform's C convention, and its code has just been made executable.
        let entry = |id| unsafe {
            std::mem::transmute::<*const u8, Entry>(linker.jit.get_finalized_function(id))
        };
        Ok(ids.into_iter().map(entry).collect())
    }
}

impl Entry {
    /// # Safety
    ///
    /// As for [`Code::call`](crate::code::Code::call), and the context points at live records.
    #[expect(unsafe_code)]
    #[inline(always)]
    pub unsafe fn call(self, context: &mut Context, position: &[i64]) -> i64 {
        // SAFETY: the code is alive. It was translated from a checked module, so it uses each word as
        // its type says, checks every index, and writes within `capacity`.
        unsafe { self.0(context, position.as_ptr()) }
    }
}

/// Compiles the helpers that are wanted, and makes all the code executable.
fn finish(linker: &mut Linker, module: &Module, context: &mut Context) -> Result<(), Error> {
    while let Some((helper, id)) = linker.wanted.pop() {
        translate(linker, id, module, context, &module.helpers[helper], Kind::Helper(helper))?;
    }
    linker.jit.finalize_definitions().map_err(broken)
}

impl Drop for Code {
    #[expect(unsafe_code)]
    fn drop(&mut self) {
        if let Some(linker) = self.linker().take() {
            // SAFETY: an entry can be called only through this value, which is going away.
            unsafe { linker.jit.free_memory() }
        }
    }
}
