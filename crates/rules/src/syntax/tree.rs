//! The syntax tree. A position is an expression here; the checker tells them apart.

use gunbai_game::{Ending, Ratio};

use super::notation::Notation;
use crate::source::Span;
use crate::types::Type;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub enum Item {
    Value {
        name: Name,
        is_param: bool,
        annotation: Option<Type>,
        value: Expr,
    },
    /// A size of `None` is `[*]`.
    Input {
        name: Name,
        sizes: Vec<Option<Expr>>,
        leaf: Leaf,
        /// How many inputs before it are read with it, a row of each at a time.
        earlier_columns: usize,
    },
    Helper(Function),
    State(Function),
    Start(Expr),
}

/// What one word of the input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    Int,
    Ratio,
    Text,
    /// No word: the int that a sweep has set its dial of this number to.
    Dial(usize),
}

#[derive(Debug)]
pub struct Function {
    pub name: Name,
    pub params: Vec<(Name, Type)>,
    /// The indices of those that are annotated as `text`.
    pub text_params: Vec<usize>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Let(Pattern, Option<Type>, Expr),
    Assign {
        place: Expr,
        op: Option<Binary>,
        value: Expr,
    },
    /// Always an error. It has a hint if the name looks like a keyword's.
    Call(Name, Option<String>),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    For(Pattern, Expr, Vec<Stmt>),
    While(Expr, Vec<Stmt>),
    Break,
    Continue,
    Return(Expr),
    Offer {
        how: How,
        position: Expr,
        score: Option<Expr>,
    },
    Score(Expr),
    End(Ending),
    Outcome(Expr),
}

#[derive(Clone, Debug)]
pub enum How {
    Move,
    Choose,
    /// No probability is `chance else`.
    Chance {
        probability: Option<Expr>,
        passes: bool,
    },
    Goto,
    /// `chance name in source`.
    Draw {
        name: Name,
        source: Expr,
        passes: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Name(Name),
    Row(Vec<Pattern>, Span),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Int(i64),
    Bool(bool),
    Ratio(Ratio),
    Text(Vec<i64>),
    Dice(Notation),
    /// As a position.
    Outcome(Box<Expr>),
    Name(String),
    Call(Name, Vec<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    Chain(Box<Expr>, Vec<(Relation, Expr)>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    List(Vec<Expr>),
    Comprehension(Box<Expr>, Vec<Clause>),
    Block(Vec<Stmt>, Box<Expr>),
    /// With a range, a slice.
    Index(Box<Expr>, Box<Expr>),
    Range {
        low: Option<Box<Expr>>,
        high: Option<Box<Expr>>,
        inclusive: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Clause {
    For(Pattern, Expr),
    If(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Invert,
    Not,
    /// After its operand.
    Explode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Compare(Comparison),
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(i64)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub fn holds<T: Ord>(self, a: T, b: T) -> bool {
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
            Self::Greater => a > b,
            Self::GreaterOrEqual => a >= b,
        }
    }
}

/// The ending that a word stands for.
pub fn ending(word: &str) -> Option<Ending> {
    [Ending::Win, Ending::Lose, Ending::Draw].into_iter().find(|ending| ending.to_string() == word)
}

impl How {
    pub fn is_chance(&self) -> bool {
        matches!(self, Self::Chance { .. } | Self::Draw { .. })
    }

    /// Whether the turn goes to the other player.
    pub fn passes(&self) -> bool {
        match *self {
            Self::Move => true,
            Self::Choose | Self::Goto => false,
            Self::Chance { passes, .. } | Self::Draw { passes, .. } => passes,
        }
    }
}

/// Whether `test` holds for any of `statements`, or for any within them.
pub fn any_statement(statements: &[Stmt], test: &dyn Fn(&StmtKind) -> bool) -> bool {
    statements.iter().any(|Stmt { kind, .. }| {
        test(kind)
            || match kind {
                StmtKind::If(_, then, otherwise) => {
                    any_statement(then, test) || any_statement(otherwise, test)
                }
                StmtKind::For(_, _, body) | StmtKind::While(_, body) => any_statement(body, test),
                _ => false,
            }
    })
}
