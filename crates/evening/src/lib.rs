//! The rules of an *evening*: a series of rounds, with its people, prizes and ceremony.
//!
//! It has no I/O and no clock. A [`Transaction`] decides each [`Command`] against a [`Series`],
//! given the time and random bytes. Every change is an [`Event`](event::Event), which the caller
//! stores as a line of text, and [`Series::load`] applies those lines again in the same way.
//!
//! ```
//! use gunbai_evening::{Command, Fresh, Now, Series, Transaction};
//! use serde_json::{from_value, json};
//!
//! // The id and the bytes must be random in a real draw.
//! let (id, now) = ([1; 16].into(), Now::at(1_800_000_000_000));
//! let (mut series, mut count) = (Series::new(id), 0);
//! let mut random = |bytes: &mut [u8]| bytes.fill_with(|| { count += 1; count });
//! let mut evening = Transaction::new(&mut series, now, &mut random);
//! let draw = json!({"title": "Party", "invite": ["Aoi", "Ben"], "seat_everyone": true});
//! evening.create(from_value(draw)?, Fresh::new(id, "12345678".into()), None)?;
//! evening.execute(id, Command::Lock)?;
//! evening.execute(id, Command::Seal(from_value(json!({"value": "3614425162"}))?))?;
//!
//! let loaded = Series::load(id, evening.lines.iter().map(|line| &*line.text), now)?;
//! assert_eq!(loaded.round(id)?.record()?.order, series.round(id)?.record()?.order);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod awards;
pub mod ceremony;
pub mod codes;
mod decide;
mod eligibility;
pub mod event;
pub mod look;
mod names;
mod needs;
mod people;
pub mod person;
pub mod protocol;
mod ranking;
mod refusal;
pub mod room;
mod round;
pub mod seat;
mod series;
pub mod teams;
mod time;
mod transaction;
mod views;
pub mod wire;

pub use decide::{Actor, Command, Fresh, SeatName};
pub use names::NAME_VARIANTS;
pub use needs::{BeaconNeed, Need};
pub use refusal::{Refusal, Result};
pub use series::{Damaged, RoundView, Series};
pub use time::Now;
pub use transaction::{Line, Transaction};
