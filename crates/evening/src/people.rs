//! A series' people, and how a pass finds one of them.
//!
//! A *pass* is the code on a player's card, or else a secret that their phone made up. A commitment
//! cannot serve, since the transcript makes it and its salt public.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use gunbai_draw::{Digest, Label};

use crate::codes;
use crate::names::fold;
use crate::person::{Person, PersonNumber};
use crate::refusal::{Refusal, Result};

#[derive(Default)]
pub struct People {
    /// Person n is at n - 1, with the host's name for them as folded at the first search.
    entries: Vec<(Person, OnceLock<Box<str>>)>,
    /// `None` for a code that was replaced. Where anyone may join, it would otherwise pass for a
    /// newcomer's secret.
    by_code: HashMap<String, Option<PersonNumber>>,
    by_pass: HashMap<Digest, PersonNumber>,
}

impl People {
    pub fn add(&mut self, person: Person) {
        self.by_code.extend(person.code.clone().map(|code| (code, Some(person.number))));
        self.by_pass.extend(person.pass_hash.map(|hash| (hash, person.number)));
        self.entries.push((person, OnceLock::new()));
    }

    pub fn get_mut(&mut self, number: PersonNumber) -> Option<&mut Person> {
        let (person, folded) = self.entries.get_mut((number as usize).checked_sub(1)?)?;
        folded.take();
        Some(person)
    }

    pub fn give_code(&mut self, number: PersonNumber, code: String) -> Option<()> {
        let old = self.get_mut(number)?.code.replace(code.clone());
        self.spend_codes(old);
        self.by_code.insert(code, Some(number));
        Some(())
    }

    pub fn spend_codes(&mut self, codes: impl IntoIterator<Item = String>) {
        self.by_code.extend(codes.into_iter().map(|code| (code, None)));
    }

    pub fn get(&self, number: PersonNumber) -> Result<&Person> {
        let entry = (number as usize).checked_sub(1).and_then(|at| self.entries.get(at));
        entry.map(|(person, _)| person).ok_or(Refusal::NoSuchPerson)
    }

    /// By their numbers.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Person> + ExactSizeIterator {
        self.entries.iter().map(|(person, _)| person)
    }

    pub fn next_number(&self) -> PersonNumber {
        self.entries.len() as PersonNumber + 1
    }

    /// Whoever holds `pass`. A newcomer is owned, and has the next number.
    pub fn holder(&self, pass: Option<&str>, by_invitation: bool) -> Result<Cow<'_, Person>> {
        match self.by_code.get(&codes::read(pass.unwrap_or_default())) {
            Some(&Some(number)) => return self.get(number).map(Cow::Borrowed),
            None if !by_invitation => {}
            _ => return Err(Refusal::NotInvited),
        }
        let pass_hash = pass.map(codes::hash);
        let Some(&number) = pass_hash.and_then(|hash| self.by_pass.get(&hash)) else {
            let number = self.next_number();
            return Ok(Cow::Owned(Person { number, pass_hash, tickets: 1, ..Person::default() }));
        };
        // If the host gave them a code, that ended this pass.
        let person = Some(self.get(number)?).filter(|person| person.code.is_none());
        person.map(Cow::Borrowed).ok_or(Refusal::NotInvited)
    }

    /// Whoever holds `pass`, unless they are new.
    pub fn known_holder(&self, pass: Option<&str>) -> Option<&Person> {
        self.get(self.holder(pass, false).ok()?.number).ok()
    }

    pub fn folded_name(&self, person: &Person) -> Option<&str> {
        let name: &Label = person.name()?;
        Some(self.entries[person.number as usize - 1].1.get_or_init(|| fold(name.as_str()).into()))
    }
}

impl std::ops::Index<PersonNumber> for People {
    type Output = Person;

    fn index(&self, number: PersonNumber) -> &Person {
        &self.entries[number as usize - 1].0
    }
}
