//! What stands for native code on WebAssembly, where none can be made. Its types have no values.

use gunbai_game::Error;

use crate::ir::{Module, Unit};
use crate::kernel::machine::Machine;
use crate::runtime::Context;

pub const EXISTS: bool = false;

pub enum Code {}

#[derive(Clone, Copy)]
pub enum Entry {}

pub fn can_run() -> bool {
    false
}

impl Code {
    pub fn new(_: &Module, _is_metered: bool) -> Result<Self, Error> {
        Err(Error::Rules("native code cannot run in WebAssembly".into()))
    }

    pub fn kernel(
        module: &Module,
        _: &mut Context,
        _: &mut Machine,
        _: i64,
    ) -> Result<Self, Error> {
        Self::new(module, false)
    }

    pub fn compile(
        &mut self,
        _: &Module,
        _: &mut Context,
        _: &[Unit],
    ) -> Result<Vec<Entry>, Error> {
        match *self {}
    }
}

impl Entry {
    #[expect(unsafe_code)]
    pub unsafe fn call(self, _: &mut Context, _: &[i64]) -> i64 {
        match self {}
    }
}
