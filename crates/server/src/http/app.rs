use std::sync::Arc;

use super::connections::Door;
use super::guesses::Guesses;
use crate::hall::Hall;
use crate::links::Links;
use crate::secret::Key;

/// What every route can reach.
pub struct App {
    pub hall: Arc<Hall>,
    pub links: Links,
    pub door: Arc<Door>,
    pub key: Key,
    pub public_rooms: bool,
    pub guesses: Guesses,
    /// Held to read a workbook, so that the bound on its memory holds for any number of them.
    pub reading: Arc<tokio::sync::Mutex<()>>,
}
