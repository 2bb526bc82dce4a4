//! Who a player is, and whether they may take a seat.
//!
//! A player shows a *pass*. It is the code on their card, or else a secret that their phone made up.
//! A commitment cannot serve, since the transcript makes it and its salt public.

use rusqlite::Connection;

use super::{Hall, phase, require_open};
use crate::codes;
use crate::live::LiveDraw;
use crate::person::Person;
use crate::refusal::Refusal;
use crate::secret::SecretHash;
use crate::storage::draws::DrawRecord;
use crate::storage::{Abort, people, seats};
use crate::wire::{Admission, OwnSeat, ShownOpening, Whereabouts};

/// A person's number before they are stored.
pub(super) const NEWCOMER: u32 = 0;

impl Hall {
    /// What joining with `pass` would meet.
    pub async fn admission(
        &self,
        draw: LiveDraw,
        pass: Option<String>,
    ) -> Result<Admission, Refusal> {
        let check = move |sql: &Connection| {
            require_open(phase(sql, &draw.record)?)?;
            Ok(admit(sql, &draw, pass.as_deref())?.1)
        };
        self.database.read(check).await
    }

    /// The seat that `pass` holds, so that its owner can follow it from any device.
    pub async fn own_seat(&self, draw: LiveDraw, pass: Option<String>) -> Result<OwnSeat, Refusal> {
        // In format 1, a hand is a secret until its phone opens it.
        draw.record.terms.format2().ok_or(Refusal::NotSealed)?;
        let person = self.identify(&draw, pass).await?;
        let find = draw.read(|round| {
            let seat = &round.seats()[round.seat_of(person.number)?];
            Some(OwnSeat {
                name: seat.name.clone(),
                tickets: seat.tickets,
                commitment: seat.commitment,
                opening: seat.opening.map(ShownOpening::from),
                claim: codes::claim(round.id(), &person)?,
            })
        });
        find?.ok_or(Refusal::NoSuchSeat)
    }

    /// Whoever has no pass that counts is sent to the latest round.
    pub async fn whereabouts(
        &self,
        draw: LiveDraw,
        pass: Option<String>,
    ) -> Result<Whereabouts, Refusal> {
        let (person, not_invited) = match self.identify(&draw, pass).await {
            Err(Refusal::NotInvited) => (None, true),
            found => (Some(found?).filter(|person| person.number != NEWCOMER), false),
        };
        let found = draw.series.state().whereabouts(person.as_ref()).ok_or(Refusal::NoSuchDraw)?;
        Ok(Whereabouts { not_invited, ..found })
    }

    async fn identify(&self, draw: &LiveDraw, pass: Option<String>) -> Result<Person, Refusal> {
        let record = draw.record.clone();
        self.database.read(move |sql| holder(sql, &record, pass.as_deref())).await
    }
}

pub(super) fn admit(
    sql: &Connection,
    draw: &LiveDraw,
    pass: Option<&str>,
) -> Result<(Person, Admission), Abort> {
    let person = holder(sql, &draw.record, pass)?;
    if seats::is_seated(sql, draw.record.key, person.number)? {
        return Err(Refusal::PassUsed.into());
    }
    let admission = draw.read(|round| {
        round.admits(&person).then(|| Admission {
            name: round.required_name(&person).cloned(),
            tickets: person.tickets,
            is_listed: round.owed_seat(&person).is_some(),
        })
    })?;
    let refusal = if person.is_removed { Refusal::PersonRemoved } else { Refusal::NotInRound };
    Ok((person, admission.ok_or(refusal)?))
}

fn holder(sql: &Connection, draw: &DrawRecord, pass: Option<&str>) -> Result<Person, Abort> {
    let (series, code) = (draw.round.series, codes::read(pass.unwrap_or_default()));
    let could_be_code = codes::could_be_invitation(&code);
    if could_be_code && let Some(person) = people::with_code(sql, series, &code)? {
        return Ok(person);
    }
    if draw.round.by_invitation || could_be_code && people::is_spent(sql, series, &code)? {
        return Err(Refusal::NotInvited.into());
    }
    let pass_hash = pass.map(SecretHash::of);
    match pass_hash.map(|hash| people::with_pass(sql, series, hash)).transpose()?.flatten() {
        // The host gave them a code, which ended this pass.
        Some(person) if person.code.is_some() => Err(Refusal::NotInvited.into()),
        Some(person) => Ok(person),
        None => Ok(Person { number: NEWCOMER, pass_hash, tickets: 1, ..Person::default() }),
    }
}
