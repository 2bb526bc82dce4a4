//! Every way in which the server says no.

use serde::Serialize;

/// Serializes as the error code that clients match on; displays as the message.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "error", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Refusal {
    #[error("{reason}")]
    BadRequest {
        #[serde(skip)]
        reason: String,
    },
    #[error("the request's body is too large")]
    TooLarge,
    #[error("the request's body took too long to arrive")]
    TooSlow,
    #[error("this takes the header `Authorization: Bearer KEY`, with the key from the host link")]
    WrongKey,
    #[error("this takes the header `Authorization: Bearer HOST_TOKEN`, with this draw's token")]
    WrongToken,
    #[error("there is no such route")]
    NoSuchRoute,
    #[error("this route does not take that method")]
    WrongMethod,
    #[error("there is no such draw")]
    NoSuchDraw,
    #[error("this draw has no seat with that commitment")]
    NoSuchSeat,
    #[error("the host removed this seat")]
    SeatRemoved,
    #[error("that commitment is already seated under another name")]
    CommitmentTaken,
    #[error("this draw takes an invitation's code as `pass`, and that is not one")]
    NotInvited,
    #[error("this round is not for that player")]
    NotInRound,
    #[error("that pass already has a seat in this draw")]
    PassUsed,
    #[error("that pass belongs to another name")]
    WrongName,
    #[error("this draw is open to all, and has no invitations")]
    NotByInvitation,
    #[error("the draw has as many seats as it can hold")]
    DrawFull,
    #[error("a draw without seats cannot be locked")]
    NoSeats,
    #[error("the draw is locked, so its seats cannot change")]
    AlreadyLocked,
    #[error("the draw is not locked yet")]
    NotLocked,
    #[error("that hand and salt do not open this commitment")]
    WrongOpening,
    #[error("the time for opening is over")]
    OpeningEnded,
    #[error("the draw is not done yet")]
    NotDone,
    #[error("nobody opened, so the draw is void and has no transcript")]
    Void,
    #[error("no such place is shared")]
    NoTie,
    #[error("a later round has begun")]
    NotLatestRound,
    #[error("many wrong codes were tried, so a try now takes a proof of work")]
    WorkNeeded { challenge: String, bits: u32 },
    #[error("the server is out of connections; try again")]
    Crowded,
    #[error("the server could not use its disk; try again")]
    Storage,
}

impl Refusal {
    pub fn bad_request(reason: impl ToString) -> Self {
        Self::BadRequest { reason: reason.to_string() }
    }
}
