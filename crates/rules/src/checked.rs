//! A file that has been checked, with what its text alone tells.

use crate::front::File;
use crate::ir::Module;
use crate::source::Sources;
use crate::stack::{Deep, Stack};

pub(crate) struct CheckedRules {
    pub sources: Sources,
    pub source_bytes: usize,
    pub has_text: bool,
    pub mentions_score: bool,
    pub mentions_winner: bool,
    pub is_hopeless: bool,
    pub file: Deep<File>,
}

impl CheckedRules {
    pub fn module(&self) -> &Module {
        &self.file.module
    }

    pub fn stack(&self) -> Stack {
        Stack::for_source(self.source_bytes)
    }
}
