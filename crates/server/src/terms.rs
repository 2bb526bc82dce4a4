//! A draw's terms, in either format.

use std::time::Duration;

use gunbai_draw::format2::{self, Chain};
use gunbai_draw::{Digest, DrawId, Fault, Hands, Label, Opening, Prize};

#[derive(Clone)]
pub enum Terms {
    /// The phones open their hands after the lock.
    Format1(gunbai_draw::Terms),
    /// A value from outside seals the draw after the lock.
    Format2(format2::Terms),
}

macro_rules! in_both_formats {
    ($(fn $name:ident(&self $(, $argument:ident: $kind:ty)*) -> $result:ty;)+) => {$(
        pub fn $name(&self $(, $argument: $kind)*) -> $result {
            match self {
                Self::Format1(terms) => terms.$name($($argument),*),
                Self::Format2(terms) => terms.$name($($argument),*),
            }
        }
    )+};
}

impl Terms {
    in_both_formats! {
        fn id(&self) -> DrawId;
        fn title(&self) -> &Label;
        fn hands(&self) -> Hands;
        fn prizes(&self) -> &[Prize];
        fn hash(&self) -> Digest;
        fn commitment(&self, name: &Label, opening: &Opening) -> Digest;
    }

    pub fn corrected(&self, title: Label, prizes: Vec<Prize>) -> Result<Self, Fault> {
        let (id, hands) = (self.id(), self.hands());
        match self {
            Self::Format1(old) => {
                gunbai_draw::Terms::new(id, title, hands, old.mode(), old.opening_seconds(), prizes)
                    .map(Self::Format1)
            }
            Self::Format2(old) => {
                format2::Terms::new(id, title, hands, old.closes_at(), old.source().clone(), prizes)
                    .map(Self::Format2)
            }
        }
    }

    pub fn format1(&self) -> Option<&gunbai_draw::Terms> {
        if let Self::Format1(terms) = self { Some(terms) } else { None }
    }

    pub fn format2(&self) -> Option<&format2::Terms> {
        if let Self::Format2(terms) = self { Some(terms) } else { None }
    }

    /// How long phones have to open. Format 2 has no opening.
    pub fn opening_window(&self) -> Duration {
        Duration::from_secs(self.format1().map_or(0, |terms| terms.opening_seconds()))
    }

    pub fn closes_at(&self) -> Option<u64> {
        self.format2()?.closes_at()
    }

    pub fn chain(&self) -> Option<&Chain> {
        self.format2()?.source().chain()
    }

    pub fn is_opened_by(&self, name: &Label, opening: &Opening, commitment: Digest) -> bool {
        opening.hand < self.hands().count() && self.commitment(name, opening) == commitment
    }
}
