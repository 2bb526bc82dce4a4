//! Who may take a seat: invitations, and the limits of a later round.
//!
//! A player shows a *pass*. It is an invitation's code, or else a secret that their phone made up.
//! A commitment cannot serve, since the transcript makes it and its salt public.

use std::sync::Arc;

use gunbai_draw::{DrawId, Label};
use rusqlite::Connection;

use super::{Hall, phase, require_open};
use crate::live_draw::LiveDraw;
use crate::refusal::Refusal;
use crate::secret::{SecretHash, random_bytes};
use crate::storage::draws::DrawRecord;
use crate::storage::{Abort, Player, invitations, listed_players, seats};
use crate::wire::{Admission, Invitation, Players};

const MAX_INVITATIONS: usize = 20_000;
/// Crockford's base 32, which has no letter that looks like a digit.
const CODE_ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// 60 bits: with the most invitations, one guess in 5 * 10^13 finds any.
const CODE_LENGTH: usize = 12;

pub(super) struct Admitted {
    pub player: Option<Player>,
    /// The name that the seat must have.
    pub name: Option<Label>,
}

impl Hall {
    /// What joining with `pass` would meet.
    pub async fn admission(
        &self,
        draw: Arc<LiveDraw>,
        pass: Option<String>,
    ) -> Result<Admission, Refusal> {
        let check = move |sql: &Connection| {
            require_open(phase(sql, draw.record.key)?)?;
            Ok(Admission { name: admit(sql, &draw.record, pass.as_deref())?.name })
        };
        self.database.read(check).await
    }

    pub async fn invitations(&self, draw: Arc<LiveDraw>) -> Result<Vec<Invitation>, Refusal> {
        let (series, key) = (draw.record.round.series, draw.record.key);
        let list =
            move |sql: &Connection| phase(sql, key).and(Ok(invitations::all(sql, series, key)?));
        self.database.read(list).await
    }

    pub async fn invite(&self, draw: Arc<LiveDraw>, names: Vec<Label>) -> Result<(), Refusal> {
        let work = move |sql: &Connection, draw: &DrawRecord, _| {
            if !draw.round.by_invitation {
                return Err(Refusal::NotByInvitation.into());
            }
            let count = invitations::count(sql, draw.round.series)?;
            require_room(count as usize + names.len())?;
            Ok(Some(add_invitations(sql, draw.round.series, count, &names)?))
        };
        self.change(draw, work, |_, ()| {}).await.map(drop)
    }
}

pub(super) fn admit(
    sql: &Connection,
    draw: &DrawRecord,
    pass: Option<&str>,
) -> Result<Admitted, Abort> {
    let (player, invited_name) = if draw.round.by_invitation {
        let code = read_code(pass.unwrap_or_default());
        let invited =
            invitations::with_code(sql, draw.round.series, &code)?.ok_or(Refusal::NotInvited)?;
        (Some(invited.0), Some(invited.1))
    } else {
        (pass.map(|pass| Player(SecretHash::of(pass).0)), None)
    };
    let listed_name = match player {
        Some(player) if seats::is_seated(sql, draw.key, player)? => {
            return Err(Refusal::PassUsed.into());
        }
        Some(player) => listed_players::name(sql, draw.key, player)?,
        None => None,
    };
    match (draw.round.players, listed_name) {
        (Players::ExceptWinners, Some(_)) | (Players::Tied, None) => {
            Err(Refusal::NotInRound.into())
        }
        (_, listed_name) => Ok(Admitted { player, name: invited_name.or(listed_name) }),
    }
}

pub(super) fn require_room(invitations: usize) -> Result<(), Refusal> {
    let refusal = || Refusal::bad_request(format!("at most {MAX_INVITATIONS} invitations"));
    if invitations > MAX_INVITATIONS { Err(refusal()) } else { Ok(()) }
}

pub(super) fn add_invitations(
    sql: &Connection,
    series: DrawId,
    first_number: u32,
    names: &[Label],
) -> rusqlite::Result<()> {
    names.iter().zip(first_number..).try_for_each(|(name, number)| {
        invitations::insert(sql, series, number, name, &random_code(), Player(random_bytes()))
    })
}

/// A code whose seat was removed is spent. The host can hand its owner the new one.
pub(super) fn replace_code(
    sql: &Connection,
    series: DrawId,
    player: Player,
) -> rusqlite::Result<()> {
    invitations::set_code(sql, series, player, &random_code())
}

fn random_code() -> String {
    let letter = |byte: u8| char::from(CODE_ALPHABET[usize::from(byte % 32)]);
    random_bytes::<CODE_LENGTH>().into_iter().map(letter).collect()
}

/// A code as it is stored, from one typed in any case, with hyphens, or with O for 0.
fn read_code(typed: &str) -> String {
    let digit = |c: char| match c.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    typed.chars().filter(char::is_ascii_alphanumeric).map(digit).collect()
}
