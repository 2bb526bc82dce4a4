//! A series' list of people, which only its host sends or sees.

use gunbai_draw::Label;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Value, from_value, json};
use ts_rs::TS;

use super::results::Turnout;
use crate::person::{Columns, PersonNumber};

/// It can also be sent as a name alone.
#[derive(Clone, Debug, TS)]
pub struct Invitee {
    pub name: Label,
    pub tickets: u32,
    #[ts(type = "{ [heading: string]: string }")]
    pub columns: Columns,
}

/// A list as it now stands, of which only what is new is added.
#[derive(Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct NewList {
    #[serde(default)]
    pub names: Vec<Invitee>,
    /// How many there are to be in all, used ones included.
    pub blank_cards: Option<u32>,
    /// True to see what it would add, and add nothing.
    pub preview: Option<bool>,
}

#[derive(Debug, Serialize, TS)]
pub struct Additions {
    /// Indices into `names`.
    pub rows: Vec<usize>,
    pub blank_cards: u32,
    /// How many the series had already.
    pub blank_cards_before: u32,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewInvitations {
    pub names: Vec<Invitee>,
}

#[derive(Debug, Serialize)]
pub struct Invitations {
    pub invitations: Vec<Invitation>,
}

#[derive(Debug, Serialize)]
pub struct Invitation {
    pub number: PersonNumber,
    /// None for a blank card that nobody has used.
    pub name: Option<Label>,
    pub code: String,
    pub tickets: u32,
    /// Whether it has a seat in this round.
    pub used: bool,
}

/// Who would have a seat if the round were locked now. Its size does not grow with the list.
#[derive(Debug, Serialize, TS)]
pub struct ListSummary {
    pub count: usize,
    pub tickets: u32,
    pub first: Vec<NameOnList>,
    pub turnout: Turnout,
}

#[derive(Debug, Serialize, TS)]
pub struct NameOnList {
    pub person: PersonNumber,
    pub name: Label,
    pub tickets: u32,
    pub hidden: bool,
}

/// An untagged enum would lose the reason why a name is refused.
impl<'de> Deserialize<'de> for Invitee {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a name, or `name`, `tickets` and `columns`")]
        struct Object {
            name: Label,
            tickets: Option<u32>,
            #[serde(default)]
            columns: Columns,
        }
        let entry = match Value::deserialize(from)? {
            Value::String(name) => json!({"name": name}),
            object => object,
        };
        let Object { name, tickets, columns } = from_value(entry).map_err(de::Error::custom)?;
        Ok(Self { name, tickets: tickets.unwrap_or(1), columns })
    }
}
