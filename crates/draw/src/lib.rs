//! A draw that anyone can recompute: one round of many-handed janken, with sealed throws.
//!
//! In [`format2`], dice or a public beacon decide the draw after the lock, and nobody can steer it.
//! [`AnyTranscript`] verifies either format. The types here are those of format 1, which needs
//! nothing from outside.
//!
//! Under agreed [`Terms`], each player commits to a hidden [`Opening`]. The seats are fixed in a
//! [`Roster`]; the players open; and the [`Transcript`] holds all that decides the ranking.
//!
//! ```
//! use gunbai_draw::{DrawId, Hands, Mode, Opening, Salt, Seat, Terms, Transcript};
//!
//! // The id and the salts must be random in a real draw.
//! let id = DrawId::from([1; 16]);
//! let terms = Terms::new(id, "Last slice".parse()?, Hands::new(3)?, Mode::Classic, 15, vec![])?;
//! let mut seats = Vec::new();
//! for (name, hand) in [("Aoi", 0), ("Ben", 1)] {
//!     let (name, opening) = (name.parse()?, Opening { hand, salt: Salt::from([7; 32]) });
//!     let commitment = terms.commitment(&name, &opening);
//!     seats.push(Seat { name, commitment, opening: Some(opening) });
//! }
//! let json = Transcript::new(terms, seats)?.to_json();
//!
//! let transcript = Transcript::verify(&json)?;
//! let winner = transcript.ranking()[0].seat;
//! assert_eq!(transcript.seats()[winner].name.as_str(), "Ben");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod fault;
pub mod format2;
mod hash;
mod json;
mod prize;
mod ranking;
mod reading;
mod roster;
mod seat;
mod terms;
mod transcript;
#[cfg(feature = "ts")]
mod typescript;
mod values;
mod verify;

pub use fault::{Fault, VerifyError};
pub use gunbai_janken::{Hands, HandsError};
pub use prize::Prize;
pub use ranking::Placing;
pub use roster::Roster;
pub use seat::{Opening, Seat};
pub use terms::{Mode, Terms};
pub use transcript::Transcript;
pub use values::{Digest, DrawId, Label, Salt, ValueError};
pub use verify::AnyTranscript;
