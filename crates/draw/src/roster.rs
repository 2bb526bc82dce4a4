use crate::hash::{Format, Hasher};
use crate::seat::Seat;
use crate::terms::Terms;
use crate::values::Digest;

/// The seats as fixed at the lock, in a Merkle tree, so that a phone can check its own seat from
/// O(log n) hashes.
#[derive(Clone, Debug)]
pub struct Roster {
    /// From the leaves up to the root.
    levels: Vec<Vec<Digest>>,
    hash: Digest,
}

impl Roster {
    /// Builds the tree in O(n); `None` if there are no seats. Openings play no part.
    pub fn new(terms: &Terms, seats: &[Seat]) -> Option<Self> {
        Self::of_leaves(Format::One, terms.hash(), seats.iter().enumerate().map(leaf), |hash| hash)
    }

    /// `bind` adds whatever else the format's roster fixes.
    pub(crate) fn of_leaves(
        format: Format,
        terms: Digest,
        leaves: impl Iterator<Item = Digest>,
        bind: impl FnOnce(Hasher) -> Hasher,
    ) -> Option<Self> {
        let (mut levels, mut level) = (Vec::new(), leaves.collect::<Vec<_>>());
        let seats = level.len();
        // Carrying an odd node up unchanged gives the same tree as the protocol's definition,
        // which splits at the largest power of two.
        while level.len() > 1 {
            let (pairs, odd) = level.as_chunks();
            let above =
                pairs.iter().map(|&[left, right]| node(format, left, right)).chain(odd.to_vec());
            let above = above.collect();
            levels.push(std::mem::replace(&mut level, above));
        }
        let root = *level.first()?;
        levels.push(level);
        let hash = format.hasher("roster").digest(terms).number(seats).digest(root);
        Some(Self { levels, hash: bind(hash).finish() })
    }

    /// The hash that binds the terms and every seat.
    pub fn hash(&self) -> Digest {
        self.hash
    }

    /// The siblings on the way from a seat's leaf up to the root; `None` past the last seat.
    pub fn proof(&self, seat: usize) -> Option<Vec<Digest>> {
        let levels = self.levels.iter().enumerate();
        let siblings = levels.filter_map(|(height, level)| level.get((seat >> height) ^ 1));
        (seat < self.levels[0].len()).then(|| siblings.copied().collect())
    }
}

fn leaf((number, seat): (usize, &Seat)) -> Digest {
    Format::One
        .hasher("leaf")
        .number(number)
        .text(seat.name.as_str())
        .digest(seat.commitment)
        .finish()
}

fn node(format: Format, left: Digest, right: Digest) -> Digest {
    format.hasher("node").digest(left).digest(right).finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Hands, Mode};

    /// The root, and the proof for `seat`, straight from the protocol's recursive definition.
    fn naive_tree(leaves: &[Digest], seat: Option<usize>) -> (Digest, Vec<Digest>) {
        if let [only] = leaves {
            return (*only, Vec::new());
        }
        let split = leaves.len().next_power_of_two() / 2;
        let (left, left_proof) = naive_tree(&leaves[..split], seat.filter(|&seat| seat < split));
        let (right, right_proof) =
            naive_tree(&leaves[split..], seat.and_then(|seat| seat.checked_sub(split)));
        let proof = match seat {
            Some(seat) if seat < split => [left_proof, vec![right]].concat(),
            Some(_) => [right_proof, vec![left]].concat(),
            None => Vec::new(),
        };
        (node(Format::One, left, right), proof)
    }

    #[test]
    fn matches_the_recursive_definition() {
        let title = "Draw".parse().unwrap();
        let terms = Terms::new([0; 16].into(), title, Hands::INFINITE, Mode::Spin, 15, vec![]);
        let terms = terms.unwrap();
        let mut seats = Vec::new();
        assert!(Roster::new(&terms, &seats).is_none());
        for count in 1..=35 {
            let commitment = [count; 32].into();
            seats.push(Seat { name: "Aoi".parse().unwrap(), commitment, opening: None });
            let roster = Roster::new(&terms, &seats).unwrap();
            let leaves: Vec<_> = seats.iter().enumerate().map(leaf).collect();
            for seat in 0..seats.len() {
                let (root, proof) = naive_tree(&leaves, Some(seat));
                assert_eq!(roster.levels.last().unwrap(), &[root]);
                assert_eq!(roster.proof(seat), Some(proof));
            }
            assert_eq!(roster.proof(seats.len()), None);
        }
    }
}
