//! Dice and pools, by going through every way in which they can fall. None explodes.

use std::collections::BTreeMap;

use gunbai_game::{Ratio, saturating_size};

use super::interpret::{self, Value, operate};
use crate::ir::{Builtin, DieOp, Op};

type Results = Vec<(Value, Ratio)>;

pub fn results(random: &Value) -> &Results {
    let Value::Random(results, _) = random else { panic!("{random:?} is no die") };
    results
}

/// At least the number of ways that [`apply`] goes through.
pub fn work(builtin: Builtin, args: &[Value]) -> usize {
    let power = |base: usize, count: i64| base.max(2).saturating_pow(count.clamp(0, 64) as u32);
    let size = |die: &Value| results(die).len();
    match builtin {
        Builtin::Die => saturating_size(args[0].int().max(0) as u64),
        Builtin::RepeatDie => results(&args[0])
            .iter()
            .map(|(count, _)| power(size(&args[1]), count.int()))
            .max()
            .unwrap(),
        Builtin::Highest | Builtin::Lowest => power(size(&args[2]), args[1].int()),
        Builtin::Pool => power(size(&args[1]), args[0].int()),
        Builtin::PoolOf | Builtin::CombineAll => {
            args[0].items().iter().map(size).fold(1, usize::saturating_mul)
        }
        Builtin::Combine => size(&args[0]) * size(&args[1]),
        Builtin::Cards => {
            let cards = args[0].items().iter().fold(0usize, |all, count| {
                all.saturating_add(saturating_size(count.int().max(0) as u64))
            });
            power(cards, args[1].int().max(1))
        }
        _ => 1,
    }
}

pub fn apply(builtin: Builtin, args: &[Value]) -> Option<Value> {
    let (a, b) = (&args[0], &args[args.len() - 1]);
    let count = |value: &Value| value.int().try_into().ok().map(saturating_size);
    let total = |faces: &[i64]| {
        Some(Value::Int(faces.iter().map(|&face| i128::from(face)).sum::<i128>().try_into().ok()?))
    };
    let hand = |faces: &[i64]| Some(Value::List(faces.iter().copied().map(Value::Int).collect()));
    Some(match builtin {
        Builtin::ConstantDie => random(vec![(a.clone(), Ratio::ONE)]),
        Builtin::Die => {
            weighed((1..=a.int()).map(|face| constant(Value::Int(face))).collect(), None)?
        }
        Builtin::FaceList => Value::List(results(a).iter().map(|(face, _)| face.clone()).collect()),
        Builtin::ShareList => {
            Value::List(results(a).iter().map(|(_, chance)| Value::Ratio(chance.clone())).collect())
        }
        Builtin::Weights => weighed(
            (0..a.items().len() as i64).map(|at| constant(Value::Int(at))).collect(),
            Some(a),
        )?,
        Builtin::Faces => {
            let dice = a
                .items()
                .iter()
                .map(|face| if b.int() != 0 { face.clone() } else { constant(face.clone()) });
            weighed(
                dice.collect(),
                Some(&args[1]).filter(|weights| matches!(weights, Value::List(_))),
            )?
        }
        Builtin::RepeatDie => {
            let totals =
                results(a).iter().map(|(times, _)| throws(&vec![b.clone(); count(times)?], total));
            let weights = Value::List(
                results(a).iter().map(|(_, chance)| Value::Ratio(chance.clone())).collect(),
            );
            weighed(totals.collect::<Option<_>>()?, Some(&weights))?
        }
        Builtin::Highest | Builtin::Lowest => {
            let (rolled, kept) = (count(&args[1])?, count(a)?.min(count(&args[1])?));
            let first = if builtin == Builtin::Highest { rolled - kept } else { 0 };
            throws(&vec![b.clone(); rolled], |faces| total(&faces[first..first + kept]))?
        }
        Builtin::Combine => combined(DieOp::ALL[count(b)?], a, &args[1])?,
        Builtin::CombineAll => match (a.items(), DieOp::ALL[count(b)?]) {
            ([], op) => (op == DieOp::Add).then(|| constant(Value::Int(0)))?,
            ([first, rest @ ..], op) => {
                rest.iter().try_fold(first.clone(), |all, die| combined(op, &all, die))?
            }
        },
        Builtin::Pool => pool(throws(&vec![b.clone(); count(a)?], hand)?, std::slice::from_ref(b)),
        Builtin::PoolOf => pool(throws(a.items(), hand)?, a.items()),
        Builtin::Cards => {
            let mut deck = Vec::new();
            for (kind, copies) in (0..).zip(a.items()) {
                deck.extend(std::iter::repeat_n(kind, count(copies)?));
            }
            // Cards are dice for places in the deck, of which no two may show the same.
            let place =
                weighed((0..deck.len() as i64).map(|at| constant(Value::Int(at))).collect(), None)?;
            let places = throws(&vec![place; count(b)?], hand)?;
            let differ = |(places, _): &&(Value, Ratio)| {
                places.items().windows(2).all(|pair| pair[0] != pair[1])
            };
            let cards = |(places, _): &(Value, Ratio)| {
                constant(Value::List(
                    places.items().iter().map(|at| Value::Int(deck[at.int() as usize])).collect(),
                ))
            };
            let hands = weighed(results(&places).iter().filter(differ).map(cards).collect(), None)?;
            pool(hands, &Vec::from_iter(deck.iter().map(|&kind| constant(Value::Int(kind)))))
        }
        Builtin::DiceHigh | Builtin::DiceLow => {
            let (count, keep) =
                (u32::try_from(a.int()).ok()?, saturating_size(b.int().try_into().ok()?));
            let sides = usize::try_from(args[1].int()).ok().filter(|&sides| sides > 0)?;
            let mut ways = vec![0; keep.min(count as usize) * sides + 1];
            for roll in 0..sides.pow(count) {
                let mut faces: Vec<_> =
                    (0..count).map(|die| 1 + roll / sides.pow(die) % sides).collect();
                faces.sort_by_key(
                    |&face| if builtin == Builtin::DiceLow { face } else { sides - face },
                );
                ways[faces.iter().take(keep).sum::<usize>()] += 1;
            }
            Value::List(ways.into_iter().map(|ways: i64| Value::Ratio(ways.into())).collect())
        }
        _ => unreachable!("the twin has no {builtin:?}"),
    })
}

fn random(results: Results) -> Value {
    let mut merged = BTreeMap::<Value, Ratio>::new();
    results.into_iter().for_each(|(result, chance)| *merged.entry(result).or_default() += chance);
    Value::Random(merged.into_iter().filter(|(_, chance)| !chance.is_zero()).collect(), Vec::new())
}

fn constant(value: Value) -> Value {
    random(vec![(value, Ratio::ONE)])
}

fn pool(hands: Value, dice: &[Value]) -> Value {
    let faces = dice.iter().flat_map(results).map(|(face, _)| face.int());
    Value::Random(results(&hands).clone(), faces.collect())
}

/// One of the `dice`, each alike or in proportion to its weight.
fn weighed(dice: Vec<Value>, weights: Option<&Value>) -> Option<Value> {
    let alike = Value::List(vec![Value::Int(1); dice.len()]);
    let shares = interpret::apply(Builtin::Shares, &[weights.unwrap_or(&alike).clone()])?;
    (shares.items().len() == dice.len()).then_some(())?;
    let each = dice.iter().zip(shares.items()).flat_map(|(die, share)| {
        results(die).iter().map(move |(face, chance)| (face.clone(), chance * share.ratio()))
    });
    Some(random(each.collect()))
}

/// What `read` makes of the ascending faces of one throw of all the `dice`.
fn throws(dice: &[Value], read: impl Fn(&[i64]) -> Option<Value>) -> Option<Value> {
    let mut ways = vec![(Vec::new(), Ratio::ONE)];
    for die in dice {
        let longer = |(faces, chance): &(Vec<i64>, Ratio)| {
            Vec::from_iter(
                results(die)
                    .iter()
                    .map(|(face, own)| ([&faces[..], &[face.int()]].concat(), chance * own)),
            )
        };
        ways = ways.iter().flat_map(longer).collect();
    }
    let result = |(mut faces, chance): (Vec<i64>, Ratio)| {
        faces.sort();
        Some((read(&faces)?, chance))
    };
    ways.into_iter().map(result).collect::<Option<_>>().map(random)
}

fn combined(op: DieOp, a: &Value, b: &Value) -> Option<Value> {
    let function = |x: &Value, y: &Value| {
        let op = match op {
            DieOp::Power => return interpret::apply(Builtin::Power, &[x.clone(), y.clone()]),
            DieOp::Add => Op::Add,
            DieOp::Subtract => Op::Subtract,
            DieOp::Multiply => Op::Multiply,
            DieOp::FloorDivide => Op::FloorDivide,
            DieOp::Modulo => Op::Modulo,
            DieOp::Min => Op::Min,
            DieOp::Max => Op::Max,
            DieOp::Abs => Op::Abs,
            DieOp::Compare(comparison) => Op::Compare(comparison),
        };
        operate(op, &[x.clone(), y.clone()])
    };
    let pairs = results(a).iter().flat_map(|x| results(b).iter().map(move |y| (x, y)));
    pairs.map(|((x, p), (y, q))| Some((function(x, y)?, p * q))).collect::<Option<_>>().map(random)
}
