//! Reading a transcript, and holding what it claims against what its seats and its value give.

use std::num::NonZeroU32;

use super::chain::Chain;
use super::seat::{Seat, Throw, check_seats};
use super::source::Source;
use super::terms::Terms;
use super::transcript::Transcript;
use crate::fault::Fault;
use crate::json::Field;
use crate::reading::{compare, compare_ranking, read_hands, read_opening, read_prizes, read_seats};
use crate::values::Digest;

pub(crate) fn recompute(root: &Field, trusted_chain: Option<Digest>) -> Result<Transcript, Fault> {
    let [_, id, title, hands, closes_at, source, prizes, seats, round, roster, value, ranking] =
        root.object([
            "format",
            "id",
            "title",
            "hands",
            "closes_at",
            "source",
            "prizes",
            "seats",
            "round",
            "roster",
            "value",
            "ranking",
        ])?;
    let number_or_null = |field: Field| field.optional().map(Field::number).transpose();
    let terms = Terms::new(
        id.text()?,
        title.text()?,
        read_hands(&hands)?,
        number_or_null(closes_at)?,
        read_source(&source)?,
        read_prizes(&prizes)?,
    )?;
    let seats = read_seats(&seats, read_seat, |seats| check_seats(&terms, seats))?;
    let transcript =
        Transcript::new(terms, seats, number_or_null(round)?, &value.text::<String>()?)?;
    compare(&roster, Some(roster.text()?), Some(transcript.roster_hash()))?;
    compare_ranking(&ranking, transcript.ranking())?;

    match transcript.terms().source().chain().map(Chain::hash) {
        Some(chain) if chain != Chain::quicknet().hash() && Some(chain) != trusted_chain => {
            let problem = format!(
                "is not drand's quicknet, whatever it calls itself. Whoever holds its key could \
                 have known the value all along. Its hash is {chain}"
            );
            Err(Fault::new("source.chain", problem))
        }
        _ => Ok(transcript),
    }
}

fn read_source(source: &Field) -> Result<Source, Fault> {
    match source.texts_at("kind")?.first().map(String::as_str) {
        Some("dice") => {
            let [_, count] = source.object(["kind", "count"])?;
            Ok(Source::Dice { count: count.number()? })
        }
        Some("drand") => {
            let [_, chain, delay] = source.object(["kind", "chain", "delay_seconds"])?;
            Ok(Source::Drand { chain: read_chain(&chain)?, delay_seconds: delay.number()? })
        }
        _ => Err(Fault::new("source.kind", "must be \"dice\" or \"drand\"")),
    }
}

fn read_chain(chain: &Field) -> Result<Chain, Fault> {
    let [id, public_key, period, genesis_time, group_hash] =
        chain.object(["id", "public_key", "period", "genesis_time", "group_hash"])?;
    let (id, public_key) = (id.text()?, public_key.text()?);
    let seconds = u32::try_from(period.number()?).ok().and_then(NonZeroU32::new);
    Ok(Chain {
        id,
        public_key,
        period: seconds.ok_or_else(|| period.fault("must be from 1 to 2^32 - 1"))?,
        genesis_time: genesis_time.number()?,
        group_hash: group_hash.text()?,
    })
}

fn read_seat(seat: &Field) -> Result<Seat, Fault> {
    let [name, tickets, commitment, hand, salt] =
        seat.object(["name", "tickets", "commitment", "hand", "salt"])?;
    // More than fits is past the limit all the same.
    let (name, tickets) = (name.text()?, tickets.number()?.try_into().unwrap_or(u32::MAX));
    let committed = commitment.optional().map(Field::text).transpose()?;
    let throw = match (committed, read_opening(&hand, &salt)?) {
        (Some(commitment), Some(opening)) => Some(Throw { commitment, opening }),
        (None, None) => None,
        (Some(_), None) => return Err(hand.fault("is null, though the seat has a commitment")),
        (None, Some(_)) => return Err(commitment.fault("is null, though the seat has a hand")),
    };
    Ok(Seat { name, tickets, throw })
}
