//! Dice that are rolled together, and hands of cards. Both are drawn a face at a time, from the highest down:
//! how many show that face is binomial or hypergeometric, and what is left is a smaller pool.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use gunbai_game::{Budget, Ratio, saturating_size};
use hashbrown::HashMap;

use super::numbering::Numbering;
use super::table::{Face, Table, binomials, multisets};
use crate::runtime::fault::Fault;

const MOST_IN_POOL: u64 = 1000;
/// Five cards of 52 that all differ fall in 2.6 million ways.
pub const MOST_HANDS: usize = 3_000_000;

/// The number of a pool, which is its value in compiled code.
pub type Id = i64;

/// The faces of a die or a deck, up to one of them. Dice that are alike up to there share it, as a d12 that
/// shows no more than 10 is a d10.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Faces {
    top: i64,
    weight: UBig,
    /// Of the lower faces together.
    lower_weight: UBig,
    lower: Option<i64>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Pool {
    is_deck: bool,
    /// How many dice have each number of [`Faces`].
    groups: BTreeMap<i64, u64>,
    size: u64,
}

impl Pool {
    fn new(is_deck: bool, groups: BTreeMap<i64, u64>) -> Self {
        Self { is_deck, size: groups.values().sum(), groups }
    }
}

/// Every way in which a pool can fall.
pub struct Hands {
    pub size: usize,
    /// End to end, and each ascending.
    pub faces: Vec<i64>,
    pub chances: Vec<Ratio>,
}

#[derive(Clone, Default)]
pub struct Pools {
    faces: Numbering<Faces>,
    pools: Numbering<Pool>,
}

impl Pools {
    pub fn of_dice(&mut self, dice: &[(&Table, u64)]) -> Result<Id, Fault> {
        let mut groups = BTreeMap::new();
        for &(table, count) in dice {
            *groups
                .entry(self.chain(&table.faces, false).expect("a table has a face"))
                .or_default() += count;
        }
        self.checked(Pool::new(false, groups))
    }

    pub fn of_cards(&mut self, drawn: u64, counts: &[i64]) -> Result<Id, Fault> {
        if let Some(count) = counts.iter().find(|&&count| count < 0) {
            return Err(Fault::rules(format!("a deck cannot have {count} cards of a kind")));
        }
        let kinds = (0..).zip(counts).filter(|&(_, &count)| count > 0);
        let faces = Vec::from_iter(kinds.map(|(kind, count)| (kind, count.unsigned_abs().into())));
        let total: u64 = (counts.iter().try_fold(0i64, |total, count| total.checked_add(*count)))
            .ok_or_else(Fault::overflow)?
            .unsigned_abs();
        if drawn > total {
            return Err(Fault::rules(format!(
                "one cannot draw {drawn} cards from a deck of {total}"
            )));
        }
        let deck = self.chain(&faces, true).ok_or_else(|| Fault::rules("a deck needs a card"))?;
        self.checked(Pool::new(true, BTreeMap::from([(deck, drawn)])))
    }

    pub fn size(&self, id: Id) -> u64 {
        self.pools.get(id).size
    }

    /// With repeats, and in no order.
    pub fn possible_faces(&self, id: Id) -> impl Iterator<Item = i64> {
        self.pools.get(id).groups.keys().flat_map(|&faces| self.descending(faces))
    }

    /// What can be left once the dice that show `face` are set aside, with the weight of each. No die
    /// may have a higher face.
    pub fn split(&mut self, id: Id, face: i64, budget: &Budget) -> Result<Vec<(Id, UBig)>, Fault> {
        let Pool { is_deck, groups, .. } = self.pools.get(id).clone();
        let (showing, others): (BTreeMap<_, _>, _) = (groups.into_iter())
            .filter(|&(_, count)| count > 0)
            .partition(|&(faces, _)| self.faces.get(faces).top == face);
        let mut ways = BTreeMap::from([(others, UBig::ONE)]);
        for (faces, count) in showing {
            let (faces, mut next) = (self.faces.get(faces), BTreeMap::<_, UBig>::new());
            let weights = weights_of_leaving(faces, count, is_deck);
            for (groups, so_far) in ways {
                budget.check()?;
                for (left, weight) in (0..).zip(&weights).filter(|(_, weight)| !weight.is_zero()) {
                    let mut groups = groups.clone();
                    if let Some(lower) = faces.lower.filter(|_| left > 0) {
                        *groups.entry(lower).or_default() += left;
                    }
                    *next.entry(groups).or_default() += &so_far * weight;
                }
                if next.len() > MOST_HANDS / 10 {
                    return Err(Fault::rules("this pool has too many different dice").hinted(
                        "roll dice that are alike as one pool, and the others in pools of their own",
                    ));
                }
            }
            ways = next;
        }
        let numbered = |(groups, weight)| (self.pools.number(Pool::new(is_deck, groups)), weight);
        Ok(ways.into_iter().map(numbered).collect())
    }

    pub fn hands(&mut self, id: Id, budget: &Budget) -> Result<Hands, Fault> {
        let (splits, count) = self.all_splits(id, budget)?;
        let size = saturating_size(self.size(id));
        let bytes_each = size.saturating_mul(8).saturating_add(size_of::<Ratio>());
        budget.make_room(count.saturating_mul(bytes_each))?;
        let mut hands = Hands { size, faces: Vec::new(), chances: Vec::new() };
        // The hand fills from its high end. Each entry says which face the last dice that were set aside show.
        let (mut hand, mut stack) = (vec![0; size], vec![(id, Ratio::ONE, 0, size)]);
        while let Some((pool, chance, face, before)) = stack.pop() {
            budget.check()?;
            let left = self.size(pool) as usize;
            hand[left..before].fill(face);
            let Some(Split { face, rests }) = splits.get(&pool) else {
                hands.faces.extend(&hand);
                hands.chances.push(chance);
                continue;
            };
            stack.extend(rests.iter().map(|(rest, share)| (*rest, &chance * share, *face, left)));
        }
        Ok(hands)
    }

    /// Of every pool that can be left of this one. It counts the hands too, and refuses too many.
    fn all_splits(
        &mut self,
        id: Id,
        budget: &Budget,
    ) -> Result<(HashMap<Id, Split>, usize), Fault> {
        let too_many = || {
            Fault::rules("this pool can fall in over 3 million ways, which is too many to roll at once").hinted(
                "go through it with `for [face, count] in by_face(POOL)`, or roll a total such as `10d20kh3` \
                 or `repeat(20, 1d10 >= 8)`",
            )
        };
        let Pool { is_deck, groups, .. } = self.pools.get(id);
        let is_too_many = |(&faces, &count): (&i64, &u64)| {
            multisets(count, self.descending(faces).count()) > MOST_HANDS as f64
        };
        if !is_deck && groups.iter().any(is_too_many) {
            return Err(too_many());
        }
        let top = |this: &Self, pool: Id| {
            let groups = this.pools.get(pool).groups.iter().filter(|&(_, &count)| count > 0);
            groups.map(|(&faces, _)| this.faces.get(faces).top).max()
        };
        let (mut splits, mut count) = (HashMap::new(), 1);
        let mut routes = BTreeMap::from([((top(self, id), id), 1usize)]);
        while let Some(((Some(face), pool), arriving)) = routes.pop_last() {
            let weights = self.split(pool, face, budget)?;
            count += arriving * (weights.len() - 1);
            if count > MOST_HANDS {
                return Err(too_many());
            }
            for &(rest, _) in &weights {
                *routes.entry((top(self, rest), rest)).or_default() += arriving;
            }
            let total: UBig = weights.iter().map(|(_, weight)| weight).sum();
            let share = |(rest, weight): (Id, UBig)| {
                (rest, Ratio::from_parts(weight.into(), total.clone()))
            };
            splits.insert(pool, Split { face, rests: weights.into_iter().map(share).collect() });
        }
        Ok((splits, count))
    }

    fn descending(&self, faces: i64) -> impl Iterator<Item = i64> {
        let lower = |own: &&Faces| own.lower.map(|lower| self.faces.get(lower));
        std::iter::successors(Some(self.faces.get(faces)), lower).map(|faces| faces.top)
    }

    fn chain(&mut self, faces: &[Face], is_deck: bool) -> Option<i64> {
        let (mut lower, mut below) = (None, UBig::ZERO);
        for (top, weight) in faces {
            let common = if is_deck { UBig::ONE } else { weight.gcd(&below) };
            let faces = Faces {
                top: *top,
                weight: weight / &common,
                lower_weight: &below / &common,
                lower,
            };
            lower = Some(self.faces.number(faces));
            below += weight;
        }
        lower
    }

    fn checked(&mut self, pool: Pool) -> Result<Id, Fault> {
        if pool.size > MOST_IN_POOL {
            return Err(Fault::rules("a pool has at most 1,000 dice or cards")
                .hinted("`repeat(n, D)` adds up more, and `repeat(n, D >= 5)` counts successes"));
        }
        Ok(self.pools.number(pool))
    }
}

/// A pool's highest face, and the chance of each pool that is left below it.
struct Split {
    face: i64,
    rests: Vec<(Id, Ratio)>,
}

/// For each number from 0 to `count`: the weight of so many being lower than the top face.
fn weights_of_leaving(faces: &Faces, count: u64, is_deck: bool) -> Vec<UBig> {
    let ways = |weight: &UBig| match is_deck {
        true => binomials(weight.try_into().expect("a deck's size fits"), count),
        false => {
            let powers = std::iter::successors(Some(UBig::ONE), |power| Some(power * weight));
            powers.take(count as usize + 1).collect()
        }
    };
    let both = ways(&faces.lower_weight).into_iter().zip(ways(&faces.weight).into_iter().rev());
    let weights = both.map(|(lower, top)| lower * top);
    match is_deck {
        true => weights.collect(),
        false => weights.zip(binomials(count, count)).map(|(ways, places)| ways * places).collect(),
    }
}
