//! Short evenings, each of which shows one rule.

mod awards;
mod ceremony;
mod party;
mod players;
mod rooms;
mod safeguards;
mod ties;
