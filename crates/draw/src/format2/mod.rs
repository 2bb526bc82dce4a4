//! The format `gunbai-draw/2`, in which a value from outside seals the draw.
//!
//! Players send their hands as they join, or are listed by the host. The lock fixes the seats in a
//! roster. Then a value that nobody could know, from dice or from drand, turns every hand. If the
//! roster came first, nobody can steer the result.
//!
//! ```
//! use gunbai_draw::format2::{Seat, Source, Terms, Transcript};
//! use gunbai_draw::{AnyTranscript, DrawId, Hands};
//!
//! // The id must be random in a real draw.
//! let (id, dice) = (DrawId::from([1; 16]), Source::Dice { count: 10 });
//! let terms = Terms::new(id, "Parking".parse()?, Hands::INFINITE, None, dice, vec![])?;
//! let seats = vec![
//!     Seat { name: "Aoi".parse()?, tickets: 1, throw: None },
//!     Seat { name: "Ben".parse()?, tickets: 3, throw: None },
//! ];
//! // Show this to the room, and only then roll.
//! let roster = terms.roster(&seats, None).expect("there are seats").hash();
//! let json = Transcript::new(terms, seats, None, "3614425162")?.to_json();
//!
//! assert_eq!(AnyTranscript::verify(&json, None)?.roster_hash(), roster);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chain;
mod ranking;
mod seat;
mod source;
mod terms;
mod transcript;
mod verify;

pub use chain::Chain;
pub use seat::{MAX_TICKETS, Seat, Throw};
pub use source::Source;
pub use terms::Terms;
pub use transcript::Transcript;
pub(crate) use verify::recompute;

pub use crate::values::PublicKey;
