//! The built-in functions on dice and pools. Each is a number in compiled code, and lasts as long as the heap.

mod die;
mod numbering;
mod pool;
mod steps;
mod table;

use std::collections::BTreeSet;
use std::sync::Arc;

use dashu_int::UBig;
use gunbai_game::{Budget, Ratio, saturating_size};
use hashbrown::HashMap;

use self::die::{Dice, Die, End, Term};
use self::pool::{Hands, MOST_HANDS, Pools};
use self::steps::whole_weights;
pub use self::table::Table;
use super::fault::Fault;
use super::heap::Heap;
use crate::ir::{Builtin, DieOp};

/// The dice and the pools of one heap.
#[derive(Clone, Default)]
pub struct Bag {
    dice: Dice,
    pools: Pools,
    /// Many positions roll the same few dice. A result that is a list keeps a reference here.
    results: HashMap<(Builtin, [i64; 3]), i64>,
    hands: HashMap<pool::Id, Arc<Hands>>,
}

impl Bag {
    /// `None` for a die that explodes.
    pub fn table(&self, die: i64) -> Option<&Table> {
        self.dice.table(die).map(|table| &**table)
    }

    /// As the rules could write it, if that is short.
    pub fn describe(&self, die: i64) -> String {
        const MOST_LISTED: usize = 12;
        let Some(table @ Table { faces, total }) = self.table(die) else {
            return match self.dice.get(die) {
                Die::Exploding(sides) => format!("1d{sides}!"),
                _ => "(an exploding die)".into(),
            };
        };
        let (is_fair, (low, high)) = (*total == faces.len().into(), (table.low(), table.high()));
        let (values, weights): (Vec<i64>, Vec<&UBig>) =
            faces.iter().map(|(face, weight)| (*face, weight)).unzip();
        match faces.len() {
            1 => low.to_string(),
            count if is_fair && (low, high) == (1, count as i64) => format!("1d{count}"),
            ..=MOST_LISTED if is_fair => format!("faces({values:?})"),
            ..=MOST_LISTED => format!("faces({values:?}, {weights:?})"),
            _ => format!("(a die from {low} to {high})"),
        }
    }
}

pub fn on_dice(
    heap: &mut Heap,
    builtin: Builtin,
    args @ [a, b, _]: [i64; 3],
) -> Result<i64, Fault> {
    let Bag { dice, pools, hands, results } = &heap.bag;
    match builtin {
        Builtin::PoolSize => return Ok(pools.size(a) as i64),
        Builtin::IsRolled => return Ok(dice.value(a).is_some().into()),
        Builtin::ConstantPart => return Ok(dice.constant_part(a)),
        Builtin::RunawayReach => return Ok(dice.runaway_reach(a) as i64),
        Builtin::CheckOrders => {
            let faces = dice.table(a).map_or(1, |table| table.faces.len());
            if (faces as f64).powf(b as f64) <= MOST_HANDS as f64 {
                return Ok(0);
            }
            return Err(Fault::rules(
                "these rolls can come in over 3 million orders, and the list keeps each apart",
            )
            .hinted(
                "if the order does not matter, roll them together, as in `roll(pool(20, 1d6))`",
            ));
        }
        Builtin::Hand => {
            let hands = hands[&a].clone();
            return Ok(heap.list_of_ints(&hands.faces[b as usize * hands.size..][..hands.size]));
        }
        // A list's number says nothing of its items, so these are not remembered.
        Builtin::Faces | Builtin::Weights | Builtin::CombineAll => {
            return of_lists(heap, builtin, args);
        }
        Builtin::PoolOf | Builtin::Cards => return of_lists(heap, builtin, args),
        _ => {}
    }
    let gives_list = matches!(
        builtin,
        Builtin::FaceList
            | Builtin::ShareList
            | Builtin::HandShares
            | Builtin::DiceHigh
            | Builtin::DiceLow
    );
    let result = match results.get(&(builtin, args)) {
        Some(&known) => known,
        None => {
            let new = if gives_list {
                list(heap, builtin, args)?
            } else {
                heap.bag.build(builtin, args, &heap.budget)?
            };
            heap.bag.results.insert((builtin, args), new);
            new
        }
    };
    Ok(if gives_list { heap.retain(result) } else { result })
}

impl Bag {
    #[cold]
    fn build(
        &mut self,
        builtin: Builtin,
        [a, b, c]: [i64; 3],
        budget: &Budget,
    ) -> Result<i64, Fault> {
        let Self { dice, pools, .. } = self;
        let die = match builtin {
            Builtin::ConstantDie => dice.constant(a),
            Builtin::Die => dice.of_table(Table::uniform(a, budget)?),
            Builtin::Exploding => dice.exploding(a)?,
            Builtin::Combine => dice.combine(DieOp::ALL[c as usize], a, b, budget)?,
            Builtin::RepeatDie => {
                let counts = bounded(dice, a, "the number of rolls")?;
                let total = |(count, weight): &(i64, UBig)| {
                    let term = Term { die: b, scale: 1, count: dice_count(*count, "roll")? };
                    Ok((dice.sum(0, &[term], budget)?, weight.clone()))
                };
                match counts.faces.iter().map(total).collect::<Result<Vec<_>, Fault>>()? {
                    totals if totals.len() == 1 => totals[0].0,
                    totals => dice.mixture(totals, budget)?,
                }
            }
            Builtin::Highest | Builtin::Lowest => {
                let end = if builtin == Builtin::Highest { End::Highest } else { End::Lowest };
                let count = dice_count(b, "roll")?;
                dice.keep(end, dice_count(a, "keep")?, &[(c, count)], budget)?
            }
            Builtin::Pool => {
                let table = bounded(dice, b, "a die in a pool")?;
                return pools.of_dice(&[(&table, dice_count(a, "roll")?)]);
            }
            Builtin::PossibleFaces => {
                let earlier = (b >= 0).then(|| dice.table(b)).flatten().into_iter();
                let earlier = earlier.flat_map(|table| &table.faces).map(|&(face, _)| face);
                let faces = BTreeSet::from_iter(pools.possible_faces(a).chain(earlier));
                let faces = faces.into_iter().map(|face| (face, UBig::ONE)).collect();
                Table::new(faces).map(|table| dice.of_table(table))?
            }
            Builtin::Split => return Ok(dice.of_table(Table::new(pools.split(a, b, budget)?)?)),
            Builtin::Step if dice.table(a).is_none() && dice.extent(a).reach as i64 > b => {
                return Err(Fault::Overflow(
                    "overflow: this die can explode without end, and the rules tell all its totals apart; \
                     cap it, as in `min(1d6!, 30)`",
                ));
            }
            Builtin::Step => {
                return Table::new(dice.step(a, budget)?).map(|left| dice.of_table(left));
            }
            Builtin::WithoutConstant => {
                let negated = dice.constant_part(a).checked_neg().ok_or_else(Fault::overflow)?;
                return dice.sum(negated, &[Term::of(a)], budget);
            }
            _ => unreachable!("{builtin:?} makes no die from numbers"),
        };
        dice.tabulated(die, budget)
    }
}

#[cold]
fn list(heap: &mut Heap, builtin: Builtin, [a, b, c]: [i64; 3]) -> Result<i64, Fault> {
    let budget = &heap.budget.clone();
    let table = |heap: &Heap, die| bounded(&heap.bag.dice, die, "a die after `for ... in`");
    let ratios = match builtin {
        Builtin::FaceList => {
            let faces = Vec::from_iter(table(heap, a)?.faces.iter().map(|&(face, _)| face));
            return Ok(heap.list_of_ints(&faces));
        }
        Builtin::ShareList => {
            let table = table(heap, a)?;
            let share = |(_, weight): &(i64, UBig)| budget.check().map(|()| table.chance(weight));
            table.faces.iter().map(share).collect::<Result<_, _>>()?
        }
        Builtin::HandShares => {
            let mut hands = heap.bag.pools.hands(a, budget)?;
            let chances = std::mem::take(&mut hands.chances);
            heap.bag.hands.insert(a, Arc::new(hands));
            chances
        }
        _ => {
            let (count, keep) = (dice_count(a, "roll")?, dice_count(c, "keep")?);
            let end = if builtin == Builtin::DiceHigh { Builtin::Highest } else { Builtin::Lowest };
            let die = on_dice(heap, Builtin::Die, [b, 0, 0])?;
            // Keeping none leaves no weights that would show the size of the pool.
            let kept = on_dice(heap, end, [keep.max(1) as i64, a, die])?;
            let kept = if keep == 0 { Arc::new(Table::constant(0)) } else { table(heap, kept)? };
            let factor = UBig::from(b.unsigned_abs()).pow(count as usize) / &kept.total;
            budget
                .make_room(saturating_size(kept.low() as u64).saturating_mul(size_of::<Ratio>()))?;
            let ways = kept.faces.iter().map(|(_, weight)| Ratio::from(weight * &factor));
            std::iter::repeat_n(Ratio::ZERO, kept.low() as usize).chain(ways).collect()
        }
    };
    Ok(heap.list_of_ratios(ratios))
}

#[inline(never)]
fn of_lists(heap: &mut Heap, builtin: Builtin, [a, b, c]: [i64; 3]) -> Result<i64, Fault> {
    let (budget, items) = (&heap.budget.clone(), heap.items(a).to_vec());
    match builtin {
        Builtin::Weights => {
            let table = Table::new((0..).zip(weights(heap, a)?).collect())?;
            Ok(heap.bag.dice.of_table(table))
        }
        Builtin::Faces => {
            let weights = if b == 0 { vec![UBig::ONE; items.len()] } else { weights(heap, b)? };
            if items.is_empty() || weights.len() != items.len() {
                let (faces, weights) = (items.len(), weights.len());
                return Err(Fault::rules(match faces {
                    0 => "a die needs a face".into(),
                    _ => format!("this die has {faces} faces, and {weights} weights"),
                }));
            }
            let (faces, are_dice) = (items.into_iter().zip(weights).collect(), c != 0);
            let dice = &mut heap.bag.dice;
            if are_dice {
                dice.mixture(faces, budget)
            } else {
                Ok(dice.of_table(Table::new(faces)?))
            }
        }
        Builtin::CombineAll => {
            let mut items = items.into_iter();
            let first = match items.next() {
                Some(first) => first,
                None if DieOp::ALL[b as usize] == DieOp::Add => heap.bag.dice.constant(0),
                None => return Err(Fault::no_extreme()),
            };
            items.try_fold(first, |all, die| on_dice(heap, Builtin::Combine, [all, die, b]))
        }
        Builtin::PoolOf => {
            let tables = items.iter().map(|&die| bounded(&heap.bag.dice, die, "a die in a pool"));
            let tables = tables.collect::<Result<Vec<_>, _>>()?;
            heap.bag.pools.of_dice(&Vec::from_iter(tables.iter().map(|table| (&**table, 1))))
        }
        _ => {
            let drawn =
                u64::try_from(b).map_err(|_| Fault::rules(format!("one cannot draw {b} cards")))?;
            heap.bag.pools.of_cards(drawn, &items)
        }
    }
}

/// From a list of ints or of ratios.
fn weights(heap: &Heap, list: i64) -> Result<Vec<UBig>, Fault> {
    let given = heap.weights(list)?;
    Ok(whole_weights(given.iter().collect()))
}

fn dice_count(count: i64, verb: &str) -> Result<u64, Fault> {
    count.try_into().map_err(|_| Fault::rules(format!("one cannot {verb} {count} dice")))
}

fn bounded(dice: &Dice, die: die::Id, role: &str) -> Result<Arc<Table>, Fault> {
    dice.table(die).cloned().ok_or_else(|| {
        Fault::rules(format!("{role} needs a highest face, and this one explodes")).hinted(
            "cap it, as in `min(1d6!, 18)`; `4d6!kh3` keeps from exploding dice without a cap",
        )
    })
}
