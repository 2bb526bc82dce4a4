use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Bool,
    Ratio,
    Die,
    Pool,
    List(Box<Type>),
}

impl Type {
    pub fn list(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    pub fn item(&self) -> Option<&Self> {
        match self {
            Self::List(item) => Some(item),
            _ => None,
        }
    }

    /// Whether a value lives on the heap.
    pub fn is_object(&self) -> bool {
        matches!(self, Self::Ratio | Self::List(_))
    }

    /// The type that both widen to.
    pub fn join(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Int, Self::Ratio) | (Self::Ratio, Self::Int) => Some(Self::Ratio),
            (Self::Int, Self::Die) | (Self::Die, Self::Int) => Some(Self::Die),
            (Self::List(a), Self::List(b)) => a.join(b).map(Self::list),
            _ => (self == other).then(|| self.clone()),
        }
    }

    /// Whether it is a die or a pool, or a list of those however deep.
    pub fn has_dice(&self) -> bool {
        self.item().map_or(matches!(self, Self::Die | Self::Pool), Self::has_dice)
    }

    pub fn depth(&self) -> usize {
        self.item().map_or(0, |item| 1 + item.depth())
    }

    /// As an annotation is written.
    pub fn annotation(&self) -> String {
        match self {
            Self::Int => "int".into(),
            Self::Bool => "bool".into(),
            Self::Ratio => "ratio".into(),
            Self::Die => "die".into(),
            Self::Pool => "pool".into(),
            Self::List(item) if **item == Self::Int => "list".into(),
            Self::List(item) => format!("list[{}]", item.annotation()),
        }
    }
}

/// With its article, for a message.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if *self == Self::Int { "an" } else { "a" }, self.annotation())
    }
}
