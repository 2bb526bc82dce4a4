//! One person, through all the rounds of a series.

use std::collections::BTreeMap;

use gunbai_draw::Label;

use crate::secret::SecretHash;

/// From 1, in the order of the list or else of first joining. It is on their card, and never changes.
pub type PersonNumber = u32;
/// The cells that the host kept from the list, by their headings. They are the host's alone.
pub type Columns = BTreeMap<String, String>;

#[derive(Clone, Default)]
pub struct Person {
    pub number: PersonNumber,
    /// As the host gave it. Without one, they type a name for each seat.
    pub name: Option<Label>,
    /// As the list first had it.
    pub listed_as: Option<Label>,
    pub code: Option<String>,
    /// Of the secret that their phone made up. A code takes its place.
    pub pass_hash: Option<SecretHash>,
    pub tickets: u32,
    pub columns: Columns,
    pub is_removed: bool,
    /// How often the host has changed any of this.
    pub edits: u32,
}

impl Person {
    /// False if they joined without a pass, so that no later round can know them.
    pub fn can_return(&self) -> bool {
        self.code.is_some() || self.pass_hash.is_some()
    }
}
