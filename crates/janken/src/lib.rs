//! Janken (rock, paper, scissors) with any odd prime of hands.
//!
//! The `p` hands stand on a circle. A hand earns `d` points against the hand `d` steps behind it,
//! up to half the circle, and that hand loses as many. A hand's score is its total against each
//! distinct hand thrown. Because `p` is prime, different hands get different scores unless all
//! `p` were thrown, so one round ranks a whole crowd.
//!
//! The rule comes from the blog "Taro is here!".
//!
//! ```
//! use gunbai_janken::{Hands, Ranking};
//!
//! let ranking = Ranking::new(Hands::new(5)?, &[0, 2, 3])?;
//! let order: Vec<_> = ranking.standings().iter().map(|s| (s.player, s.score)).collect();
//! assert_eq!(order, [(1, 1), (0, 0), (2, -1)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod hands;
mod ranking;
mod tie_odds;

pub use hands::{Hands, HandsError};
pub use ranking::{NoSuchHand, Ranking, Standing, scores};
pub use tie_odds::{PlayersError, Probability, TieOdds};
