//! Finding the positions that are cheap to recompute, by watching the start of a search.
//!
//! In many games one kind of position starts a turn, and the positions within a turn are reached from
//! no other. Those can be forgotten when the turn is solved. A wrong guess costs only time.

use gunbai_game::{Game, Offer, Turn};
use hashbrown::HashMap;

const WATCHED_POSITIONS: usize = 60_000;
/// A position's kind is its first integer, which in compiled rules tells the state.
const KINDS: i64 = 32;
/// In words. A wider one is a long range, which would be slow to watch.
const WIDEST_OFFER: usize = 1 << 16;
const FEWEST_TURNS: usize = 4;
const SAMPLED_TURNS: usize = 7;

#[derive(Clone, Copy, Default)]
pub struct Locality {
    /// The kind that starts a turn.
    anchor: i32,
    /// A bit for each kind that is reached only within one turn.
    local_kinds: u32,
}

impl Locality {
    #[inline(always)]
    pub fn starts_turn(self, kind: i64) -> bool {
        self.local_kinds != 0 && kind == self.anchor.into()
    }

    #[inline(always)]
    pub fn is_local(self, kind: i64) -> bool {
        (0..KINDS).contains(&kind) && self.local_kinds >> kind & 1 == 1
    }
}

pub struct Lesson {
    pub locality: Locality,
    /// The starts of a few turns, each with whether the second player is to move.
    pub anchors: Vec<(Vec<i64>, bool)>,
}

impl Lesson {
    /// `None` unless nearly all positions can be forgotten.
    pub fn learn(game: &mut dyn Game, start: &[i64], tells_players: bool) -> Option<Self> {
        let trace = Trace::new(game, start, tells_players)?;
        let (count, locality) =
            (0..KINDS).map(|anchor| trace.judge(anchor)).max_by_key(|found| found.0)?;
        (10 * count > 8 * trace.visits.len()).then_some(())?;
        let mut anchors: Vec<_> =
            trace.numbers.into_iter().filter(|(key, _)| locality.starts_turn(key.0[0])).collect();
        anchors.sort_by_key(|&(_, number)| number);
        let apart = anchors.len().div_ceil(SAMPLED_TURNS);
        Some(Self {
            locality,
            anchors: anchors.into_iter().step_by(apart).map(|(key, _)| key).collect(),
        })
    }
}

struct Visit {
    kind: i64,
    parent: usize,
}

#[derive(Default)]
struct Trace {
    /// In the order of a depth-first search.
    visits: Vec<Visit>,
    numbers: HashMap<(Vec<i64>, bool), usize>,
    /// Each step from a position to one that had been visited.
    returns: Vec<(usize, usize)>,
}

impl Trace {
    fn new(game: &mut dyn Game, start: &[i64], tells_players: bool) -> Option<Self> {
        let (mut trace, mut offer) = (Self::default(), Offer::new(game.width()));
        let mut pending = vec![((start.to_vec(), false), 0)];
        while let Some((key, parent)) =
            pending.pop().filter(|_| trace.visits.len() < WATCHED_POSITIONS)
        {
            let number = trace.visits.len();
            if let Some(&known) = trace.numbers.get(&key) {
                trace.returns.push((parent, known));
                continue;
            }
            (0..KINDS).contains(&key.0[0]).then_some(())?;
            offer.clear();
            game.expand(&key.0, &mut offer).ok().filter(|()| offer.words().len() < WIDEST_OFFER)?;
            for branch in offer.branches().filter(|branch| branch.ending().is_none()) {
                let is_second = tells_players && key.1 != (branch.turn() == Turn::Passes);
                let target = branch.only_target().filter(|target| target.len() == start.len())?;
                pending.push(((target.to_vec(), is_second), number));
            }
            (pending.len() + trace.returns.len() < 64 * WATCHED_POSITIONS).then_some(())?;
            trace.visits.push(Visit { kind: key.0[0], parent });
            trace.numbers.insert(key, number);
        }
        Some(trace)
    }

    /// What could be forgotten with this anchor, and how many positions that is.
    fn judge(&self, anchor: i64) -> (usize, Locality) {
        if self.visits.iter().filter(|visit| visit.kind == anchor).count() < FEWEST_TURNS {
            return (0, Locality::default());
        }
        let mut turns = vec![0; self.visits.len()];
        for (at, visit) in self.visits.iter().enumerate() {
            turns[at] = if visit.kind == anchor { at } else { turns[visit.parent] };
        }
        let shared = self.returns.iter().filter(|&&(from, to)| turns[from] != turns[to]);
        let shared = shared.fold(1 << anchor, |kinds, &(_, to)| kinds | 1 << self.visits[to].kind);
        let seen = self.visits.iter().fold(0, |kinds, visit| kinds | 1 << visit.kind);
        let locality = Locality { anchor: anchor as i32, local_kinds: seen & !shared };
        (self.visits.iter().filter(|visit| locality.is_local(visit.kind)).count(), locality)
    }
}
