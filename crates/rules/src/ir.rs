//! The checked form: names resolved, every value typed, and the sugar gone.

use std::collections::BTreeSet;

use gunbai_game::record::Kind;
use gunbai_game::{Ending, Ratio};

use crate::cut::Piece;
use crate::source::Span;
pub use crate::syntax::tree::{Comparison, Leaf};
use crate::types::Type;

/// A file's declarations.
pub struct Module {
    pub globals: Vec<Global>,
    pub helpers: Vec<Function>,
    /// Those of the file, and then the pieces that have been [cut](crate::cut) from them.
    pub states: Vec<Function>,
    /// For each `outcome` that has been cut: its type, and whether it is text.
    pub outcomes: Vec<(Type, bool)>,
}

pub struct Global {
    pub name: String,
    pub span: Span,
    pub ty: Type,
    pub source: Source,
}

pub enum Source {
    Computed(Function),
    /// A size of `None` is read from the input.
    Input {
        sizes: Vec<Option<Function>>,
        leaf: Leaf,
        /// How many inputs before it are read with it, a row of each at a time.
        earlier_columns: usize,
    },
}

/// A declaration that a function names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Declared {
    Global(usize),
    Helper(usize),
    State(usize),
}

pub struct Function {
    pub name: String,
    pub span: Span,
    /// The first locals are its arguments.
    pub params: Vec<String>,
    pub locals: Vec<Local>,
    pub body: Vec<Stmt>,
    pub uses: BTreeSet<Declared>,
    /// Where it has a text in quotes.
    pub texts: Vec<Span>,
    /// The arguments that are annotated as `text`.
    pub text_params: Vec<usize>,
    pub piece: Option<Box<Piece>>,
}

/// A function that is called from outside.
#[derive(Clone, Copy)]
pub enum Unit<'a> {
    /// Takes nothing, and returns a value.
    Value(&'a Function),
    /// Takes a position, and writes an offer.
    State(&'a Function),
}

#[derive(Clone)]
pub struct Local {
    /// `None` for one that the compiler has made.
    pub name: Option<String>,
    pub ty: Type,
    /// Whether anything but its `let` or its loop sets it.
    pub is_assigned: bool,
}

#[derive(Clone, Debug)]
pub enum Stmt {
    Let(usize, Expr),
    /// Sets `local[path[0]][path[1]]...` to a value, or appends a list to it.
    Assign {
        local: usize,
        path: Vec<Expr>,
        value: Expr,
        appends: bool,
    },
    /// Adds one item to a list that nothing else holds.
    Push(usize, Expr),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    For(Box<For>),
    While(Expr, Vec<Stmt>),
    Break,
    Continue,
    Return(Expr),
    Offer(Box<Offer>),
    /// Within an offer's target: one part of the sum.
    Part(usize, Vec<Expr>),
    /// Within an offer's target: it is this ending.
    Finish(Ending),
    Score(Expr),
    End(Ending, u32),

    // No other statement is left after the [cut](crate::cut).
    /// `chance local in die`. The offer has no probability.
    Draw(usize, Expr, Box<Offer>),
    ByFace(Box<ByFace>),
    /// The only way on. It is a chance with no probability.
    Goto(Box<Offer>),
    /// Also within an offer's target.
    Outcome(Expr, u32),
    /// While cutting: the place of this number, at which a piece can start.
    Cut(usize),
}

#[derive(Clone, Debug)]
pub struct ByFace {
    pub pools: Vec<Expr>,
    pub face: usize,
    /// One for each pool.
    pub counts: Vec<usize>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct For {
    pub local: usize,
    pub low: Expr,
    pub high: Expr,
    pub inclusive: bool,
    pub body: Vec<Stmt>,
}

/// A `move`, `choose` or `chance`.
#[derive(Clone, Debug)]
pub struct Offer {
    pub kind: Kind,
    /// For a chance, but not for `chance else`.
    pub probability: Option<Expr>,
    pub target: Vec<Stmt>,
    pub target_span: Span,
    pub score: Option<Expr>,
    pub span: Span,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// An int, or a bool as 0 or 1.
    Int(i64),
    Ratio(Ratio),
    List(Vec<Expr>),
    Local(usize),
    Global(usize),
    Call(usize, Vec<Expr>),
    Op(Op, Vec<Expr>),
    Builtin(Builtin, Vec<Expr>),
    If(Box<[Expr; 3]>),
    /// The statements set only locals of their own.
    Block(Vec<Stmt>, Box<Expr>),
}

/// What compiles to a few instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    FloorDivide,
    Modulo,
    And,
    Or,
    Xor,
    ShiftLeft,
    /// The same for a set of bits, in which the sign is only bit 63.
    ShiftBitsLeft,
    ShiftRight,
    Min,
    Max,
    Abs,
    Popcount,
    BitLength,
    Compare(Comparison),
    Len,
    Index,
}

/// What compiles to a call into the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd)]
#[repr(i64)]
pub enum Builtin {
    Power,
    Gcd,
    Isqrt,
    Widen,
    RatioAdd,
    RatioSubtract,
    RatioMultiply,
    RatioDivide,
    RatioFloorDivide,
    RatioModulo,
    RatioPower,
    RatioAbs,
    RatioSum,
    /// -1, 0 or 1, for two ratios or two lists.
    Order,
    /// Takes the item, and then the list.
    Contains,
    Concat,
    Repeat,
    Slice,
    Sort,
    Reverse,
    Least,
    Greatest,
    Sum,
    XorAll,
    Factors,
    /// Each weight of a list of ints or ratios, over their sum.
    Shares,
    /// One over a count, which must be positive.
    EvenShare,
    /// Gives its list back, if it has the length given.
    Unpack,
    /// Any list as a list of ints, and back.
    ToInts,
    FromInts,
    /// Notes an outcome: a list of it alone as ints, and its index in [`Module::outcomes`].
    Report,
    /// Fails, since an offer has been made. It takes whether a `goto` follows that, or else a roll.
    Late,
    /// A die's face, or a pool's faces. None is left after the [cut](crate::cut).
    Roll,

    // The rest work on dice.
    /// These take the number of dice, their sides, and how many are kept.
    DiceHigh,
    DiceLow,
    ConstantDie,
    Die,
    Exploding,
    /// Takes a list, its weights or 0, and whether its items are dice.
    Faces,
    Weights,
    /// Takes a die for the number of rolls, and the die to roll.
    RepeatDie,
    Highest,
    Lowest,
    /// Takes two dice, and a [`DieOp`]'s index.
    Combine,
    /// The same for a list of dice.
    CombineAll,
    Pool,
    PoolOf,
    /// Takes the counts, and how many cards are drawn.
    Cards,
    /// Of a die that does not explode: its faces, and the chance of each.
    FaceList,
    ShareList,
    /// The chance of each way in which a pool can fall. Only after that can a `Hand` be had by its index.
    HandShares,
    Hand,
    /// A die that has the faces of a pool, and of another such die unless that is -1.
    PossibleFaces,
    /// A die whose faces are the pools that can be left once the dice that show a face are set aside.
    Split,
    PoolSize,
    /// A die whose faces are the dice that can be left after one step of a roll. It takes the roll's
    /// `RunawayReach`.
    Step,
    RunawayReach,
    /// Fails if so many rolls of a die can fall in too many orders to be kept in a list.
    CheckOrders,
    /// Whether a die has one face.
    IsRolled,
    /// What a roll is already sure to add, and the die that is left without that.
    ConstantPart,
    WithoutConstant,
}

/// What makes one die of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DieOp {
    Add,
    Subtract,
    Multiply,
    FloorDivide,
    Modulo,
    Power,
    Min,
    Max,
    /// Of the first die.
    Abs,
    Compare(Comparison),
}

impl For {
    /// How many it has between these ends.
    pub fn iterations(&self, low: i64, high: i64) -> i128 {
        (i128::from(high) - i128::from(low) + i128::from(self.inclusive)).max(0)
    }
}

impl Builtin {
    pub fn is_on_dice(self) -> bool {
        self >= Self::DiceHigh
    }
}

impl DieOp {
    pub const ALL: [Self; 15] = [
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::FloorDivide,
        Self::Modulo,
        Self::Power,
        Self::Min,
        Self::Max,
        Self::Abs,
        Self::Compare(Comparison::Equal),
        Self::Compare(Comparison::NotEqual),
        Self::Compare(Comparison::Less),
        Self::Compare(Comparison::LessOrEqual),
        Self::Compare(Comparison::Greater),
        Self::Compare(Comparison::GreaterOrEqual),
    ];

    /// Its index, as a builtin takes it.
    pub fn argument(self, span: Span) -> Expr {
        Expr::int(Self::ALL.iter().position(|&op| op == self).expect("all are listed") as i64, span)
    }

    pub fn of(self, a: Expr, b: Expr, span: Span) -> Expr {
        Expr::builtin(Builtin::Combine, [a, b, self.argument(span)], Type::Die, span)
    }
}

impl Expr {
    pub fn int(value: i64, span: Span) -> Self {
        Self { kind: ExprKind::Int(value), ty: Type::Int, span }
    }

    pub fn bool(value: bool, span: Span) -> Self {
        Self { kind: ExprKind::Int(value.into()), ty: Type::Bool, span }
    }

    pub fn op<const N: usize>(op: Op, args: [Self; N], ty: Type, span: Span) -> Self {
        Self { kind: ExprKind::Op(op, args.into()), ty, span }
    }

    pub fn builtin<const N: usize>(
        builtin: Builtin,
        args: [Self; N],
        ty: Type,
        span: Span,
    ) -> Self {
        Self { kind: ExprKind::Builtin(builtin, args.into()), ty, span }
    }

    pub fn choice(condition: Self, then: Self, otherwise: Self, span: Span) -> Self {
        Self {
            ty: then.ty.clone(),
            kind: ExprKind::If(Box::new([condition, then, otherwise])),
            span,
        }
    }

    /// The int that this ratio only converts, if it does.
    pub fn widened(&self) -> Option<&Self> {
        if let ExprKind::Builtin(Builtin::Widen, args) = &self.kind { args.first() } else { None }
    }

    /// The die or the pool that this rolls, if it does.
    pub fn rolled(&self) -> Option<&Self> {
        if let ExprKind::Builtin(Builtin::Roll, args) = &self.kind { args.first() } else { None }
    }

    pub fn after(statements: Vec<Stmt>, value: Self) -> Self {
        Self {
            ty: value.ty.clone(),
            span: value.span,
            kind: ExprKind::Block(statements, Box::new(value)),
        }
    }
}

impl Global {
    pub fn earlier_columns(&self) -> usize {
        if let Source::Input { earlier_columns, .. } = self.source { earlier_columns } else { 0 }
    }

    /// What computes it or, for an input, its sizes.
    pub fn functions(&self) -> Vec<&Function> {
        match &self.source {
            Source::Computed(function) => vec![function],
            Source::Input { sizes, .. } => sizes.iter().flatten().collect(),
        }
    }
}

impl Module {
    /// How many integers a position has: its arguments and, if there are several states, first the
    /// state's number. Spare ones are 0.
    pub fn width(&self) -> usize {
        let most = self.states.iter().map(|state| state.params.len()).max().unwrap_or(0);
        (self.first_argument() + most).max(1)
    }

    pub fn first_argument(&self) -> usize {
        usize::from(self.states.len() > 1)
    }

    #[inline(always)]
    pub fn state_of(&self, position: &[i64]) -> usize {
        if self.states.len() > 1 { position[0] as usize } else { 0 }
    }

    /// All that `roots` name, directly or not, and the roots themselves.
    pub fn reachable(&self, roots: impl IntoIterator<Item = Declared>) -> BTreeSet<Declared> {
        let (mut found, mut stack) = (BTreeSet::new(), Vec::from_iter(roots));
        while let Some(declared) = stack.pop() {
            if found.insert(declared) {
                stack.extend(self.named_by(declared));
            }
        }
        found
    }

    pub fn named_by(&self, declared: Declared) -> Vec<Declared> {
        let functions = match declared {
            Declared::Helper(index) => vec![&self.helpers[index]],
            Declared::State(index) => vec![&self.states[index]],
            Declared::Global(index) => self.globals[index].functions(),
        };
        functions.into_iter().flat_map(|function| &function.uses).copied().collect()
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        let declared = self.helpers.iter().chain(&self.states);
        self.globals.iter().flat_map(Global::functions).chain(declared)
    }

    /// Whether a helper can call itself, directly or not.
    pub fn is_recursive(&self, helper: usize) -> bool {
        let helper = Declared::Helper(helper);
        self.reachable(self.named_by(helper)).contains(&helper)
    }

    /// Whether it gets its value for each case: from the input, or from a sweep.
    pub fn is_given(&self, declared: Declared) -> bool {
        self.leaf(declared).is_some()
    }

    pub fn is_input(&self, declared: Declared) -> bool {
        self.leaf(declared).is_some_and(|leaf| !matches!(leaf, Leaf::Dial(_)))
    }

    fn leaf(&self, declared: Declared) -> Option<Leaf> {
        let Declared::Global(index) = declared else { return None };
        if let Source::Input { leaf, .. } = self.globals[index].source { Some(leaf) } else { None }
    }
}
