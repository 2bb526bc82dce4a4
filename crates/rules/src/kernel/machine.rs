//! What a kernel's code runs against: its tables, its registers, and the assumptions that it was compiled on.

use std::collections::HashMap;

use gunbai_game::kernel::{Arithmetic, Job, Reason};
use gunbai_game::{Budget, Limit, MAX_WIDTH};

use super::blocks::{Blocks, Range};
use super::component::Components;
use super::history::History;
use super::numbers::{Format, Numbers, Words};
use super::packing::Packing;
use super::table::Table;
use crate::analysis::{Interval, Rows};

/// A loop that does not look at the clock has fewer iterations than this.
pub const LONG_LOOP: i64 = 1 << 16;
/// How many positions are entered between two looks at the limits.
pub const FUEL: i64 = 1 << 10;
pub const CACHED_INVERSES: usize = 1 << 16;
/// A *turn* stands for one visit to a row. Its low bits count the rows that are under way.
pub const LEVEL_BITS: u32 = 24;

/// Why the code has returned without a value. All but the last three are guards, which have a way on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// A target lies outside its state's bounds, or a list does not pack.
    Outside,
    /// A hash table has no room, or two positions need one slot of a box.
    Full,
    /// The stack is used up.
    Deep,
    /// Scratch space has too few levels.
    Levels,
    /// A value does not fit its cell.
    Narrow,
    Cycle,
    LongLoop,
    LongRange,
    LargeDenominator,
    Fault,
    Limit(Limit),
    Declined(Reason),
}

/// What the code assumes. A guard that fails changes one of these, and the code is compiled again.
#[derive(Clone)]
pub struct Assumptions {
    pub format: Format,
    /// Every Grundy value is below this power of two.
    pub mex_bound: usize,
    /// Residues are multiplied in twice this many bits: 32 or 64.
    pub residue_bits: u32,
    pub has_cycles: bool,
    pub has_long_loops: bool,
    pub has_ranges: bool,
    /// `None` if lists are numbered instead.
    pub packing: Option<Packing>,
    pub rows: Option<Rows>,
    pub levels: i64,
    /// Whether the input is a constant.
    pub knows_input: bool,
    pub sweep: Option<Order>,
}

/// An order in which every target comes before its position.
#[derive(Clone)]
pub struct Order {
    pub node: usize,
    /// The arguments from the slowest to the fastest, each with the sign of the way that play goes.
    pub axes: Vec<(usize, i64)>,
    /// How many rows ahead a target can lie.
    pub reach: i64,
}

/// It takes the cell for its value, the position's arguments and the turn. In a sweep it solves a run of
/// positions along the fastest axis, and takes the last of them in place of the turn.
pub type Entry = *const u8;

/// The positions of one state, with one player to move if the players are apart.
pub struct Node {
    pub state: usize,
    pub is_second: bool,
    /// Where its arguments have been seen to lie.
    pub seen: Vec<Interval>,
    /// Where its code assumes that they do.
    pub bounds: Vec<Interval>,
    /// The arguments that seem to follow from the others; `None` once that has proved wrong.
    pub dependent: Option<Vec<usize>>,
    /// `None` for a state of single use.
    pub kept: Option<Table>,
    /// For positions within a row, by their level and their inner arguments. A turn follows each cell.
    pub scratch: Option<Table>,
    pub entry: Entry,
}

/// A position that was being evaluated when the code stopped.
pub struct Frame {
    pub node: usize,
    pub is_kept: bool,
    pub count: usize,
    pub words: [i64; MAX_WIDTH],
}

impl Frame {
    pub fn args(&self) -> &[i64] {
        &self.words[..self.count]
    }
}

/// Compiled code holds its address, and uses the fields up to `inverses` directly.
pub struct Machine {
    /// Nonzero once `stop` is set.
    pub is_stopped: i64,
    pub fuel: i64,
    pub stack_limit: usize,
    /// How many positions have been entered, where there are cycles.
    pub visits: u64,
    pub last_turn: i64,
    pub has_met_win: i64,
    /// For pairs of doubles: the largest size of a value or a score, and how often error may have been added.
    pub largest: f64,
    pub roundings: f64,
    /// The row that a sweep is on.
    pub row: i64,
    /// For what a service takes or gives, beyond a few words.
    pub arguments: [i64; MAX_WIDTH],
    pub numbers: [Words; 2],
    pub range: Range,
    /// Denominators by their low bits, each with its inverse as Montgomery's reduction needs it.
    pub inverses: Vec<[u64; 2]>,

    pub job: Job,
    pub assumed: Assumptions,
    /// By twice the state, and one more for the second player. `None` until play is seen to get there.
    pub nodes: Vec<Option<Node>>,
    /// Code names a stop by its index here, from 1. Each has the line that causes it, if one does.
    pub exits: Vec<(Stop, Option<u32>)>,
    pub stop: Option<(Stop, Option<u32>)>,
    /// The deepest comes first.
    pub frames: Vec<Frame>,
    pub components: Components,
    pub blocks: Blocks,
    pub history: History,
    /// For a constant list of ratios: a copy that has their numerators, and their one denominator.
    pub numerators: HashMap<i64, Option<(i64, i64)>>,
    /// How many positions were entered before the fuel was last filled.
    pub entered: u64,
    /// Whether it has run since its tables were last cleared.
    pub is_used: bool,
    pub budget: Budget,
}

impl Assumptions {
    pub fn new(arithmetic: Arithmetic, knows_input: bool) -> Self {
        let format = Format::narrowest(arithmetic);
        Self {
            format,
            mex_bound: 32,
            residue_bits: 8 * format.mark_bytes() as u32,
            has_cycles: false,
            has_long_loops: false,
            has_ranges: false,
            packing: None,
            rows: None,
            levels: 32,
            knows_input,
            sweep: None,
        }
    }
}

impl Node {
    pub fn admits(&self, args: &[i64]) -> bool {
        self.bounds.iter().zip(args).all(|(bounds, &arg)| bounds.holds(arg))
    }
}

impl Machine {
    pub fn new(job: Job, assumed: Assumptions, states: usize, budget: Budget) -> Self {
        let has_inverses = matches!(job.arithmetic, Arithmetic::Residue(_));
        Self {
            is_stopped: 0,
            fuel: FUEL,
            stack_limit: 0,
            visits: 0,
            last_turn: 0,
            has_met_win: 0,
            largest: job.pinned.as_ref().map_or(1.0, |&(_, value)| (value as f64).abs().max(1.0)),
            roundings: 0.0,
            row: 0,
            arguments: [0; MAX_WIDTH],
            numbers: [Numbers::ZERO; 2],
            range: Range::default(),
            inverses: vec![[0; 2]; if has_inverses { CACHED_INVERSES } else { 0 }],
            job,
            assumed,
            nodes: (0..2 * states).map(|_| None).collect(),
            exits: Vec::new(),
            stop: None,
            frames: Vec::new(),
            components: Components::default(),
            blocks: Blocks::default(),
            history: History::default(),
            numerators: HashMap::new(),
            entered: 0,
            is_used: false,
            budget,
        }
    }

    #[inline(always)]
    pub fn node(&mut self, node: usize) -> &mut Node {
        self.nodes[node].as_mut().expect("play has been seen to get there")
    }

    /// The first stop is the one that counts.
    pub fn halt(&mut self, stop: Stop, line: Option<u32>) {
        self.is_stopped = 1;
        self.stop.get_or_insert((stop, line));
    }

    pub fn positions(&self) -> u64 {
        self.entered.saturating_add_signed(FUEL - self.fuel)
    }

    /// The cell of a position within its bounds, in a table that keeps it.
    #[inline(always)]
    pub fn cell(&mut self, node: usize, args: &[i64]) -> Option<&mut [u8]> {
        self.node(node).kept.as_mut()?.payload(args, true)
    }

    /// The value of such a position, which is found now if it is unknown. `None` if it is open, or at a stop.
    #[inline(always)]
    pub fn value(&mut self, node: usize, args: &[i64]) -> Option<Words> {
        let format = self.assumed.format;
        let Some(cell) = self.cell(node, args) else {
            self.halt(Stop::Full, None);
            return None;
        };
        match format.read(cell) {
            None if format.raw(cell)[0] == 0 => {
                let cell = cell.as_mut_ptr();
                self.evaluate(node, cell, args)
            }
            value => value,
        }
    }

    /// Runs a position's code, with `cell` for its value.
    #[expect(unsafe_code)]
    #[inline(always)]
    pub fn evaluate(&mut self, node: usize, cell: *mut u8, args: &[i64]) -> Option<Words> {
        let format = self.assumed.format;
        self.fill(node, cell, args);
        // SAFETY: the cell has the format's size, and nothing moves while code runs.
        format.read(unsafe { std::slice::from_raw_parts(cell, format.bytes) })
    }

    /// The same, and it leaves the value in the cell.
    #[inline(always)]
    pub fn fill(&mut self, node: usize, cell: *mut u8, args: &[i64]) {
        let entry = self.node(node).entry;
        self.last_turn += 1 << LEVEL_BITS;
        self.call(entry, cell, args, self.last_turn);
    }

    /// Calls an entry of the current code, on arguments within their bounds. `last` follows them.
    #[expect(unsafe_code)]
    #[inline(always)]
    pub fn call(&mut self, entry: Entry, cell: *mut u8, args: &[i64], last: i64) {
        macro_rules! call {
            ($($at:literal)*) => {{
                let word = |at: usize| args.get(at).copied().unwrap_or(last);
                // SAFETY: the entry takes a pointer and up to this many words, in the C convention, where the
                // caller owns any further ones. It was translated from a checked module for these tables.
                unsafe {
                    std::mem::transmute::<Entry, extern "C" fn(*mut u8, $(call!(@word $at)),*) -> i64>(entry)(
                        cell, $(word($at)),*
                    )
                }
            }};
            (@word $at:literal) => { i64 };
        }
        // The code changes the machine through its address.
        std::hint::black_box(std::ptr::from_mut(self).expose_provenance());
        match args.len() {
            ..5 => call!(0 1 2 3 4),
            _ => call!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15),
        };
    }
}
