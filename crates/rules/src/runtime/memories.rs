//! What interpreted programs keep between their runs in one context.

/// An instance runs its rules, and the two functions of its question.
const MOST_KEPT: usize = 3;

pub struct Memory {
    pub program: u64,
    pub registers: Vec<i64>,
    /// Return addresses, and the registers of recursive helpers that are under way.
    pub stack: Vec<i64>,
    /// The last results of each helper. One is empty until it is needed.
    pub caches: Vec<Vec<i64>>,
}

/// The last that was used comes last.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "one is moved out and back for every position")]
pub struct Memories(Vec<Box<Memory>>);

impl Memories {
    #[inline]
    pub fn take(&mut self, program: u64) -> Option<Box<Memory>> {
        self.0.pop_if(|last| last.program == program).or_else(|| {
            let at = self.0.iter().position(|memory| memory.program == program)?;
            Some(self.0.remove(at))
        })
    }

    #[inline]
    pub fn keep(&mut self, memory: Box<Memory>) {
        if self.0.len() == MOST_KEPT {
            self.0.remove(0);
        }
        self.0.push(memory);
    }
}
