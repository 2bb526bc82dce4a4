use super::terms::Terms;
use crate::fault::Fault;
use crate::hash::Format;
use crate::seat::{Committed, Opening, check_throws};
use crate::values::{Digest, Label};

/// The most tickets in a draw. Every verifier computes a hand for each.
pub const MAX_TICKETS: u32 = 5_000_000;

/// One person's part in a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    /// Names may repeat.
    pub name: Label,
    /// At least 1. The seat's chance of coming first is its share of all the tickets.
    pub tickets: u32,
    /// `None` for a seat that the host listed, which counts as hand 0.
    pub throw: Option<Throw>,
}

/// What a player sent on joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    /// See [`Terms::commitment`].
    pub commitment: Digest,
    /// The hand and salt behind it.
    pub opening: Opening,
}

/// Finds the first seat that cannot be part of a draw under `terms`.
pub(super) fn check_seats(terms: &Terms, seats: &[Seat]) -> Result<(), Fault> {
    let mut total = 0;
    let wrong_tickets = seats.iter().position(|seat| {
        total += u64::from(seat.tickets);
        seat.tickets == 0 || total > MAX_TICKETS.into()
    });
    let throws = seats[..wrong_tickets.unwrap_or(seats.len())].iter().map(|seat| Committed {
        name: &seat.name,
        commitment: seat.throw.map(|throw| throw.commitment),
        opening: seat.throw.map(|throw| throw.opening),
    });
    check_throws(Format::Two, terms.hash(), terms.hands(), throws)?;
    let Some(at) = wrong_tickets else { return Ok(()) };
    let problem = match seats[at].tickets {
        0 => "must be at least 1".into(),
        _ => format!("brings the draw past {MAX_TICKETS} tickets"),
    };
    Err(Fault::new(format!("seats[{at}].tickets"), problem))
}
