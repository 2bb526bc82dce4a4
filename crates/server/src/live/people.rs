//! A series' people, in memory.

use std::sync::OnceLock;

use gunbai_draw::Label;

use super::namesakes::fold;
use crate::person::{Person, PersonNumber};
use crate::seat::Seat;

#[derive(Default)]
pub struct People {
    /// Person n is at n - 1.
    entries: Vec<Entry>,
    edits: usize,
}

struct Entry {
    person: Person,
    is_hidden: bool,
    was_ever_hidden: bool,
    /// The host's name for them, folded at the first search.
    folded: OnceLock<Box<str>>,
    /// The names of their seats that the host removed, folded.
    refused_names: Vec<String>,
}

impl People {
    /// Adds the next person, or replaces one.
    pub fn put(&mut self, person: Person) {
        self.edits += person.edits as usize;
        match self.entries.get_mut(person.number as usize - 1) {
            Some(entry) => {
                self.edits -= entry.person.edits as usize;
                (entry.person, entry.folded) = (person, OnceLock::new());
            }
            None => {
                let (is_hidden, was_ever_hidden, folded, refused_names) = Default::default();
                self.entries.push(Entry {
                    person,
                    is_hidden,
                    was_ever_hidden,
                    folded,
                    refused_names,
                });
            }
        }
    }

    pub fn get(&self, number: PersonNumber) -> Option<&Person> {
        self.entry(number).map(|entry| &entry.person)
    }

    /// By their numbers.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Person> + ExactSizeIterator {
        self.entries.iter().map(|entry| &entry.person)
    }

    /// Grows with every change to someone who was there already.
    pub fn edits(&self) -> usize {
        self.edits
    }

    /// Grows with every change to anyone.
    pub fn revision(&self) -> usize {
        self.entries.len() + self.edits
    }

    pub fn is_hidden(&self, number: PersonNumber) -> bool {
        self.entry(number).is_some_and(|entry| entry.is_hidden)
    }

    /// A seat keeps its name for good. So one that was hidden and then replaced stays hidden, even
    /// once the host shows the new one.
    pub fn hides(&self, seat: &Seat) -> bool {
        self.entry(seat.person).is_some_and(
            |Entry { person, is_hidden, was_ever_hidden, .. }| {
                *is_hidden
                    || *was_ever_hidden
                        && person.name.as_ref().is_some_and(|name| *name != seat.name)
            },
        )
    }

    pub(super) fn set_hidden(&mut self, number: PersonNumber, is_hidden: bool) {
        let entry = &mut self.entries[number as usize - 1];
        entry.is_hidden = is_hidden;
        entry.was_ever_hidden |= is_hidden;
    }

    pub(super) fn refuse_name(&mut self, number: PersonNumber, name: &Label) {
        self.entries[number as usize - 1].refused_names.push(fold(name.as_str()));
    }

    /// Whether the host has removed a seat of theirs under a name that looks like this.
    pub fn was_refused(&self, number: PersonNumber, name: &Label) -> bool {
        let refused = self.entry(number).map_or(&[][..], |entry| &entry.refused_names);
        !refused.is_empty() && refused.contains(&fold(name.as_str()))
    }

    pub(super) fn folded_name(&self, number: PersonNumber) -> Option<&str> {
        let entry = self.entry(number)?;
        let name = entry.person.name.as_ref()?;
        Some(entry.folded.get_or_init(|| fold(name.as_str()).into()))
    }

    fn entry(&self, number: PersonNumber) -> Option<&Entry> {
        self.entries.get((number as usize).checked_sub(1)?)
    }
}
