//! Games that implement the trait themselves.

use gunbai_game::{Budget, Error, Game, Offer, Play};
use gunbai_impartial::Solver;

/// Knock down one pin or two neighbours, from a row.
struct Kayles {
    in_ranges: bool,
}

impl Game for Kayles {
    fn width(&self) -> usize {
        1
    }

    fn expand(&mut self, row: &[i64], offer: &mut Offer) -> Result<(), Error> {
        for standing in [row[0] - 1, row[0] - 2].into_iter().filter(|&pins| pins >= 0) {
            if self.in_ranges {
                offer.add_sum_range(&[(&[0], &[1]), (&[standing], &[-1])], standing as u64 + 1);
            } else {
                (0..=standing).for_each(|left| offer.add_sum(&[&[left], &[standing - left]]));
            }
        }
        Ok(())
    }
}

fn values(game: impl Game) -> Vec<u32> {
    let mut solver = Solver::new(game, Play::Normal, Budget::default());
    (0..100).map(|pins| solver.solve(&[[pins]]).unwrap().grundy.unwrap()).collect()
}

#[test]
fn sums_and_ranges_of_sums_give_the_known_values() {
    let one_by_one = values(&mut Kayles { in_ranges: false });
    assert_eq!(one_by_one[..12], [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
    assert_eq!(one_by_one[72..84], one_by_one[84..96]);
    let boxed: Box<dyn Game> = Box::new(Kayles { in_ranges: true });
    assert_eq!(values(boxed), one_by_one);
}

#[test]
fn a_solver_can_move_to_another_thread() {
    let mut solver = Solver::new(Kayles { in_ranges: true }, Play::Normal, Budget::default());
    let solved = std::thread::spawn(move || solver.solve(&[[5], [11]]).unwrap());
    assert_eq!(solved.join().unwrap().grundy, Ok(4 ^ 6));
}
