//! Reading a transcript, and holding what it claims against what its seats give.

use crate::fault::{Fault, VerifyError};
use crate::format2;
use crate::hash::Format;
use crate::json::Field;
use crate::ranking::Placing;
use crate::reading::{
    claimed_transcript, compare, compare_ranking, read_hands, read_opening, read_prizes, read_seats,
};
use crate::seat::Seat;
use crate::terms::Terms;
use crate::transcript::{Transcript, check_seats};
use crate::values::Digest;

/// A finished draw in either format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyTranscript {
    /// The phones opened their hands after the lock.
    Format1(Transcript),
    /// Dice or drand turned every hand after the lock.
    Format2(format2::Transcript),
}

impl AnyTranscript {
    /// Reads a transcript and recomputes all of it, as [`Transcript::verify`] does.
    ///
    /// Anyone can make up a drand chain and sign what they like, so only quicknet holds, and the
    /// chain whose [hash](format2::Chain::hash) is `trusted_chain`.
    pub fn verify(json: &str, trusted_chain: Option<Digest>) -> Result<Self, VerifyError> {
        Ok(match claimed_transcript(json, &[Format::One, Format::Two])? {
            (root, Format::One) => Self::Format1(recompute(&root)?),
            (root, Format::Two) => Self::Format2(format2::recompute(&root, trusted_chain)?),
        })
    }

    /// The roster's hash.
    pub fn roster_hash(&self) -> Digest {
        match self {
            Self::Format1(transcript) => transcript.roster_hash(),
            Self::Format2(transcript) => transcript.roster_hash(),
        }
    }

    /// Every seat, in the order in which prizes are given.
    pub fn ranking(&self) -> &[Placing] {
        match self {
            Self::Format1(transcript) => transcript.ranking(),
            Self::Format2(transcript) => transcript.ranking(),
        }
    }

    /// The transcript in its own format.
    pub fn to_json(&self) -> String {
        match self {
            Self::Format1(transcript) => transcript.to_json(),
            Self::Format2(transcript) => transcript.to_json(),
        }
    }
}

impl Transcript {
    /// Reads a transcript in format 1 and recomputes all of it, in O(n log n).
    ///
    /// Success shows that the transcript agrees with itself. Compare its
    /// [`roster_hash`](Self::roster_hash) with the roster shown at the lock to know that it is the
    /// same draw.
    pub fn verify(json: &str) -> Result<Self, VerifyError> {
        Ok(recompute(&claimed_transcript(json, &[Format::One])?.0)?)
    }
}

fn recompute(root: &Field) -> Result<Transcript, Fault> {
    let [_, id, title, hands, mode, opening_seconds, prizes, seats, roster, ranking] = root
        .object([
            "format",
            "id",
            "title",
            "hands",
            "mode",
            "opening_seconds",
            "prizes",
            "seats",
            "roster",
            "ranking",
        ])?;
    let terms = Terms::new(
        id.text()?,
        title.text()?,
        read_hands(&hands)?,
        mode.text()?,
        opening_seconds.number()?,
        read_prizes(&prizes)?,
    )?;
    let seats = read_seats(&seats, read_seat, |seats| check_seats(&terms, seats))?;
    let transcript = Transcript::new(terms, seats)?;
    compare(&roster, Some(roster.text()?), Some(transcript.roster_hash()))?;
    compare_ranking(&ranking, transcript.ranking())?;
    Ok(transcript)
}

fn read_seat(seat: &Field) -> Result<Seat, Fault> {
    let [name, commitment, hand, salt] = seat.object(["name", "commitment", "hand", "salt"])?;
    let (name, commitment) = (name.text()?, commitment.text()?);
    Ok(Seat { name, commitment, opening: read_opening(&hand, &salt)? })
}
