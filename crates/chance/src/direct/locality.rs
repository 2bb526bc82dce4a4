//! Finding the positions that are cheap to recompute, by watching the start of a search.
//!
//! In many games a turn starts at a position that is easy to tell, its *anchor*: one of a state of its own,
//! or one with no dice rolled. The positions within a turn are reached from no other, and so can be forgotten
//! when the turn is solved. A wrong guess costs only time.

use gunbai_game::{Game, MAX_WIDTH, Offer, Turn};
use hashbrown::HashMap;

const WATCHED_POSITIONS: usize = 60_000;
/// If nothing looks like an anchor by then, the rest are not watched.
const GLANCED_POSITIONS: usize = 6_000;
const KINDS: u32 = 32;
/// In words. A wider one is a long range, which would be slow to watch.
const WIDEST_OFFER: usize = 1 << 16;
const FEWEST_TURNS: usize = 4;
const SAMPLED_TURNS: usize = 7;

/// It follows from the first integer, which in compiled rules with several states tells the state.
#[inline(always)]
fn kind(position: &[i64]) -> u32 {
    (position[0] as u64).min((KINDS - 1).into()) as u32
}

/// The positions that have given values in some of their integers.
#[derive(Clone, Copy, Default)]
struct Pattern {
    /// All ones in each of those integers.
    mask: [i64; MAX_WIDTH],
    values: [i64; MAX_WIDTH],
}

impl Pattern {
    fn new(example: &[i64], is_given: impl Fn(usize) -> bool) -> Self {
        let mask = std::array::from_fn(|at| -i64::from(at < example.len() && is_given(at)));
        let values = std::array::from_fn(|at| example.get(at).unwrap_or(&0) & mask[at]);
        Self { mask, values }
    }

    #[inline(always)]
    fn matches(&self, position: &[i64]) -> bool {
        position.iter().enumerate().all(|(at, integer)| integer & self.mask[at] == self.values[at])
    }
}

#[derive(Clone, Copy, Default)]
pub struct Locality {
    anchor: Pattern,
    /// A bit for each kind that is reached only within one turn, anchors apart.
    local_kinds: u32,
    /// All ones in each integer that no turn was seen to change.
    steady: [i64; MAX_WIDTH],
}

impl Locality {
    #[inline(always)]
    pub fn starts_turn(&self, position: &[i64]) -> bool {
        self.local_kinds != 0 && self.anchor.matches(position)
    }

    #[inline(always)]
    pub fn is_local(&self, position: &[i64]) -> bool {
        self.local_kinds != 0
            && self.local_kinds >> kind(position) & 1 == 1
            && !self.anchor.matches(position)
    }

    /// If not, a local position may be shared by many turns after all, and is better kept.
    #[inline(always)]
    pub fn is_in_turn_of(&self, anchor: &[i64], position: &[i64]) -> bool {
        (0..position.len()).all(|at| (anchor[at] ^ position[at]) & self.steady[at] == 0)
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
        let locality = trace.best(FEWEST_TURNS)?;
        let positions = trace.visits.into_iter().map(|visit| (visit.position, visit.is_second));
        let anchors: Vec<_> = positions.filter(|key| locality.starts_turn(&key.0)).collect();
        let apart = anchors.len().div_ceil(SAMPLED_TURNS);
        Some(Self { locality, anchors: anchors.into_iter().step_by(apart).collect() })
    }
}

struct Visit {
    position: Vec<i64>,
    is_second: bool,
    parent: usize,
}

#[derive(Default)]
struct Trace {
    /// In the order of a depth-first search.
    visits: Vec<Visit>,
    /// Each step from a position to one that had been visited.
    returns: Vec<(usize, usize)>,
}

impl Trace {
    fn new(game: &mut dyn Game, start: &[i64], tells_players: bool) -> Option<Self> {
        let (mut trace, mut offer) = (Self::default(), Offer::new(game.width()));
        let (mut pending, mut numbers) = (vec![((start.to_vec(), false), 0)], HashMap::new());
        while let Some((key, parent)) =
            pending.pop().filter(|_| trace.visits.len() < WATCHED_POSITIONS)
        {
            let number = trace.visits.len();
            if let Some(&known) = numbers.get(&key) {
                trace.returns.push((parent, known));
                continue;
            }
            if number == GLANCED_POSITIONS && !trace.has_states() {
                trace.best(1)?;
            }
            offer.clear();
            game.expand(&key.0, &mut offer).ok().filter(|()| offer.words().len() < WIDEST_OFFER)?;
            for branch in offer.branches().filter(|branch| branch.ending().is_none()) {
                let is_second = tells_players && key.1 != (branch.turn() == Turn::Passes);
                let target = branch.only_target().filter(|target| target.len() == start.len())?;
                pending.push(((target.to_vec(), is_second), number));
            }
            (pending.len() + trace.returns.len() < 64 * WATCHED_POSITIONS).then_some(())?;
            trace.visits.push(Visit { position: key.0.clone(), is_second: key.1, parent });
            numbers.insert(key, number);
        }
        Some(trace)
    }

    /// An anchor is one state, or what any change of one integer resets.
    fn best(&self, fewest_turns: usize) -> Option<Locality> {
        let kinds = if self.has_states() { self.kinds() } else { 0 };
        let is_state = |&state: &u32| kinds >> state & 1 == 1;
        let states =
            (0..KINDS).filter(is_state).map(|state| Pattern::new(&[state.into()], |_| true));
        let width = self.visits[0].position.len();
        let anchors = states.chain((0..width).filter_map(|changed| self.reset_by(changed)));
        let judged = anchors.filter_map(|anchor| self.judge(anchor, fewest_turns));
        let (count, locality) = judged.max_by_key(|found| found.0)?;
        (10 * count > 8 * self.visits.len()).then_some(locality)
    }

    /// Whether the first integer looks like the number of a state.
    fn has_states(&self) -> bool {
        self.kinds() >> (KINDS - 1) == 0
    }

    /// The integers that vary by themselves, and yet are the same after every step that changes this one.
    fn reset_by(&self, changed: usize) -> Option<Pattern> {
        let differences = |a: &[i64], b: &[i64]| {
            (0..a.len()).fold(0_u32, |bits, at| bits | u32::from(a[at] != b[at]) << at)
        };
        let firsts = self.visits.iter().enumerate().map(|(at, visit)| (visit.parent, at));
        let (mut example, mut unsettled, mut varying) = (None, 0, 0);
        for (from, to) in firsts.chain(self.returns.iter().copied()) {
            let (from, to) = (&self.visits[from].position, &self.visits[to].position);
            match from[changed] == to[changed] {
                true => varying |= differences(from, to),
                false => unsettled |= differences(example.get_or_insert(to), to),
            }
        }
        let reset = Some(varying & !unsettled).filter(|&reset| reset != 0)?;
        Some(Pattern::new(example?, |at| reset >> at & 1 == 1))
    }

    fn kinds(&self) -> u32 {
        self.visits.iter().fold(0, |kinds, visit| kinds | 1 << kind(&visit.position))
    }

    /// What could be forgotten with this anchor, and how many positions that is.
    fn judge(&self, anchor: Pattern, fewest_turns: usize) -> Option<(usize, Locality)> {
        let positions = || self.visits.iter().map(|visit| &visit.position[..]);
        if positions().filter(|position| anchor.matches(position)).count() < fewest_turns {
            return None;
        }
        let mut turns = vec![0; self.visits.len()];
        for (at, visit) in self.visits.iter().enumerate() {
            turns[at] = if anchor.matches(&visit.position) { at } else { turns[visit.parent] };
        }
        let is_shared = |&&(from, to): &&(usize, usize)| ![turns[from], to].contains(&turns[to]);
        let shared = self.returns.iter().filter(is_shared);
        let shared = shared.fold(0, |kinds, &(_, to)| kinds | 1 << kind(&self.visits[to].position));
        let mut locality =
            Locality { anchor, local_kinds: self.kinds() & !shared, steady: [-1; MAX_WIDTH] };
        let mut count = 0;
        for (position, &turn) in positions().zip(&turns) {
            let start = &self.visits[turn].position;
            if locality.is_local(position) && anchor.matches(start) {
                count += 1;
                let changed = (0..start.len()).filter(|&at| position[at] != start[at]);
                changed.for_each(|at| locality.steady[at] = 0);
            }
        }
        Some((count, locality))
    }
}
