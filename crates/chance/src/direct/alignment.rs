use gunbai_game::Game;
use gunbai_game::store::Key;

/// Moves the integers of a position to their places of [`Game::alignment`], and back.
pub struct Alignment<const N: usize> {
    /// By kind. The first integer tells the kind, and stays first.
    places: Vec<[usize; N]>,
}

impl<const N: usize> Alignment<N> {
    pub fn of(game: &dyn Game) -> Self {
        let padded = |places: Vec<usize>| std::array::from_fn(|at| *places.get(at).unwrap_or(&at));
        Self { places: game.alignment().into_iter().map(padded).collect() }
    }

    #[inline(always)]
    pub fn apply(&self, key: Key<N>) -> Key<N> {
        let Some(places) = self.places.get(key.0[0] as usize) else { return key };
        let mut aligned = key;
        (0..N).for_each(|at| aligned.0[places[at]] = key.0[at]);
        aligned
    }

    #[inline(always)]
    pub fn undo(&self, aligned: Key<N>) -> Key<N> {
        let places = self.places.get(aligned.0[0] as usize);
        places.map_or(aligned, |places| Key(places.map(|place| aligned.0[place])))
    }
}
