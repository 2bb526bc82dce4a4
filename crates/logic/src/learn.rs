//! Guessing an automaton from a sample, by the Myhill-Nerode theorem: two prefixes are taken for one state
//! if no suffix in the sample tells them apart. Nothing here is trusted, since a guess has to be proved.

use dashu_int::UBig;

use crate::automaton::Automaton;
use crate::expr::{Relation, Var};
use crate::numeration::Numeration;

const MOST_STATES: usize = 300;
const MOST_LETTERS: usize = 256;
/// The node for the prefixes of no member.
const NOWHERE: usize = 0;
const ROOT: usize = 1;

struct Trie {
    letters: usize,
    children: Vec<u32>,
    is_member: Vec<bool>,
}

/// A relation on `width` natural numbers. `members` must be all of its members whose numbers have at most
/// `length` digits. `None` if they show no small automaton.
pub fn learn(
    name: &str,
    numeration: Numeration,
    (width, length): (usize, usize),
    members: impl Iterator<Item = Vec<UBig>>,
) -> Option<Relation> {
    let letters =
        numeration.digit_count().checked_pow(width as u32).filter(|&n| n <= MOST_LETTERS)?;
    let mut trie = Trie { letters, children: vec![0; 2 * letters], is_member: vec![false; 2] };
    // Leading zeros stay at the root.
    trie.children[ROOT * letters] = ROOT as u32;
    members.for_each(|member| trie.insert(&numeration.word(&member)));

    // Each state is a node, with how many digits can follow it. The first is the start.
    let (mut states, mut next) = (vec![(ROOT, length)], Vec::new());
    while let Some(&(node, left)) = states.get(next.len() / letters) {
        let child = trie.child(node, next.len() % letters);
        let left = if child == NOWHERE && node == NOWHERE { left } else { left.checked_sub(1)? };
        let same = states.iter().position(|&(other, _)| trie.agree(child, other, left));
        if same.is_none() {
            // Long prefixes have too few suffixes to show their states, and would only learn the sample by heart.
            (left > length / 3 && states.len() < MOST_STATES).then_some(())?;
            states.push((child, left));
        }
        next.push(same.unwrap_or(states.len() - 1) as u32);
    }
    let automaton = Automaton {
        numeration,
        vars: (0..width).map(|_| Var::natural()).collect(),
        starts: vec![0; 1 << width],
        next,
        accepts: states.iter().map(|&(node, _)| trie.is_member[node]).collect(),
    };
    assert_eq!(automaton.next[0], 0, "leading zeros make no difference");
    Some(Relation::of_automaton(name.into(), automaton))
}

impl Trie {
    fn child(&self, node: usize, letter: usize) -> usize {
        self.children[node * self.letters + letter] as usize
    }

    fn insert(&mut self, word: &[usize]) {
        let mut node = ROOT;
        for &letter in word {
            if self.child(node, letter) == NOWHERE {
                self.children[node * self.letters + letter] = self.is_member.len() as u32;
                self.children.resize(self.children.len() + self.letters, 0);
                self.is_member.push(false);
            }
            node = self.child(node, letter);
        }
        self.is_member[node] = true;
    }

    /// Whether the same suffixes of up to `length` digits make members of both.
    fn agree(&self, a: usize, b: usize, length: usize) -> bool {
        let agree_after =
            |letter| self.agree(self.child(a, letter), self.child(b, letter), length - 1);
        a == b
            || (self.is_member[a] == self.is_member[b]
                && (length == 0 || (0..self.letters).all(agree_after)))
    }
}
