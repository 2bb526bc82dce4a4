//! The numbers of solved positions, in the store that suits the game's width.

use gunbai_game::store::{Key, Reader, Store};
use gunbai_game::{Budget, Limit, MAX_WIDTH};

/// Only this is compiled for each width, which keeps the WebAssembly module small.
pub trait Numbers {
    fn get(&mut self, reader: Reader, position: &[i64]) -> u32;
    fn set(&mut self, position: &[i64], number: u32) -> Result<(), Limit>;
}

pub fn numbers(width: usize, budget: Budget) -> Box<dyn Numbers> {
    match width {
        1 => Box::new(Store::<1>::new(budget)),
        2 => Box::new(Store::<2>::new(budget)),
        3 => Box::new(Store::<3>::new(budget)),
        4 => Box::new(Store::<4>::new(budget)),
        5 | 6 => Box::new(Store::<6>::new(budget)),
        7 | 8 => Box::new(Store::<8>::new(budget)),
        _ => Box::new(Store::<MAX_WIDTH>::new(budget)),
    }
}

impl<const N: usize> Numbers for Store<N> {
    fn get(&mut self, reader: Reader, position: &[i64]) -> u32 {
        Store::get(self, reader, Key::read(position, position.len()))
    }

    fn set(&mut self, position: &[i64], number: u32) -> Result<(), Limit> {
        Store::set(self, Reader(0), Key::read(position, position.len()), number)
    }
}
