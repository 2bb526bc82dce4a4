use std::sync::Arc;

use super::connections::Door;
use super::guesses::Guesses;
use crate::hall::Hall;
use crate::links::Links;
use crate::secret::Secret;

/// What every route can reach.
pub struct App {
    pub hall: Arc<Hall>,
    pub links: Arc<Links>,
    pub door: Arc<Door>,
    pub key: Secret,
    pub guesses: Guesses,
}
