//! Code that can be run, from either of the two engines.

use std::sync::LazyLock;

use gunbai_game::Error;
use gunbai_game::record::Records;

use crate::interpreter::{self, Program, Routine};
use crate::ir::{Module, Unit};
use crate::native;
use crate::runtime::Context;

/// What runs the rules. No answer depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    /// Machine code, which also makes kernels.
    Native,
    /// Bytecode, which runs anywhere.
    Interpreter,
}

impl Engine {
    /// Native code, unless this system cannot run it or the environment has `GUNBAI_INTERPRET=1`.
    pub fn usual() -> Self {
        static USUAL: LazyLock<Engine> = LazyLock::new(|| {
            let is_asked = std::env::var_os("GUNBAI_INTERPRET").is_some_and(|value| value == "1");
            if is_asked || !native::can_run() { Engine::Interpreter } else { Engine::Native }
        });
        *USUAL
    }
}

pub enum Code {
    Native(Box<native::Code>),
    Interpreted(Program),
}

/// A function that is called from outside. It is valid as long as the [`Code`] that made it.
#[derive(Clone, Copy)]
pub enum Entry {
    Native(native::Entry),
    Interpreted(Routine),
}

impl Code {
    /// In metered code, loops and calls count down [`Context::polls_left`].
    pub fn new(module: &Module, engine: Engine, is_metered: bool) -> Result<Self, Error> {
        Ok(match engine {
            Engine::Native => Self::Native(native::Code::new(module, is_metered)?.into()),
            Engine::Interpreter => Self::Interpreted(Program::new(module, is_metered)),
        })
    }

    #[inline]
    pub fn engine(&self) -> Engine {
        match self {
            Self::Native(_) if native::EXISTS => Engine::Native,
            _ => Engine::Interpreter,
        }
    }

    /// Compiles `units`, and the helpers that they call and that are not compiled yet. Globals that
    /// are fixed by now become constants.
    pub fn compile(
        &mut self,
        module: &Module,
        context: &mut Context,
        units: &[Unit],
    ) -> Result<Vec<Entry>, Error> {
        Ok(match self {
            Self::Native(code) => {
                code.compile(module, context, units)?.into_iter().map(Entry::Native).collect()
            }
            Self::Interpreted(program) => {
                let routines = interpreter::compile(program, module, context, units)?;
                routines.into_iter().map(Entry::Interpreted).collect()
            }
        })
    }

    /// Runs an entry of this code, with a context that has the constants that it was compiled with.
    /// The result is its value, or how many words of `records` it wrote, unless the context has failed.
    ///
    /// # Safety
    ///
    /// `entry` is from this code, `position` has the module's width if the entry is a state's, and
    /// every global that the entry can reach has been set.
    #[expect(unsafe_code)]
    #[inline(always)]
    pub unsafe fn call(
        &self,
        entry: Entry,
        context: &mut Context,
        position: &[i64],
        records: &mut Records,
    ) -> i64 {
        context.write_to(records);
        // SAFETY: the records are borrowed for the whole call, and the caller promises the rest.
        unsafe {
            match (entry, self) {
                (Entry::Native(entry), _) => entry.call(context, position),
                (Entry::Interpreted(routine), Self::Interpreted(program)) => {
                    interpreter::run(program, routine, context, position)
                }
                _ => unreachable!("the entry is from this code"),
            }
        }
    }
}
