//! The table of Grundy values, in as few bytes each as the largest needs.

use std::ops::BitXor;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gunbai_game::hints::reserve_huge;
use gunbai_game::{Budget, Limit};

/// One stored value.
pub trait Cell: Pod + Eq + BitXor<Output = Self> + Into<u32> + Send + Sync {
    /// `value` must fit.
    fn new(value: usize) -> Self;

    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

macro_rules! cell {
    ($($integer:ty),*) => {$(
        impl Cell for $integer {
            #[inline(always)]
            fn new(value: usize) -> Self {
                value as Self
            }
        }
    )*};
}
cell!(u8, u16, u32);

/// Evaluates `$body` with `$cell` as the type of the table's cells.
macro_rules! with_cell {
    ($cells:expr, $cell:ident => $body:expr) => {
        match $cells.width() {
            1 => {
                type $cell = u8;
                $body
            }
            2 => {
                type $cell = u16;
                $body
            }
            _ => {
                type $cell = u32;
                $body
            }
        }
    };
}
pub(super) use with_cell;

pub struct Cells {
    /// One allocation serves every width, so that widening needs no second copy.
    words: Vec<u32>,
    /// 1, 2 or 4 bytes.
    width: usize,
    len: usize,
    largest: usize,
}

impl Cells {
    pub fn new() -> Self {
        Self { words: Vec::new(), width: 1, len: 0, largest: 0 }
    }

    pub fn largest(&self) -> usize {
        self.largest
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, heap: usize) -> u32 {
        with_cell!(self, C => self.all::<C>()[heap].index() as u32)
    }

    /// `C` must be the type of the cells, here and below.
    #[inline]
    pub fn all<C: Cell>(&self) -> &[C] {
        &cast_slice(&self.words)[..self.len]
    }

    #[inline]
    pub fn extend<C: Cell>(&mut self, values: &[C], budget: &Budget) -> Result<(), Limit> {
        let end = self.len + values.len();
        if end * self.width > 4 * self.words.len() {
            self.make_room((end + 1024) * self.width, budget)?;
        }
        cast_slice_mut(&mut self.words)[self.len..end].copy_from_slice(values);
        self.largest = values.iter().map(|value| value.index()).fold(self.largest, usize::max);
        self.len = end;
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, value: usize, budget: &Budget) -> Result<(), Limit> {
        self.admit(value, budget)?;
        with_cell!(self, C => self.extend(&[C::new(value)], budget))
    }

    /// Widens the cells, if they cannot hold `value`.
    #[inline]
    pub fn admit(&mut self, value: usize, budget: &Budget) -> Result<(), Limit> {
        while self.width < 4 && value >> (8 * self.width) != 0 {
            self.make_room(2 * self.width * self.len, budget)?;
            // From the end, so that no cell is overwritten before it is read.
            for heap in (0..self.len).rev() {
                match self.get(heap) {
                    value if self.width == 1 => {
                        cast_slice_mut(&mut self.words)[heap] = value as u16
                    }
                    value => self.words[heap] = value,
                }
            }
            self.width *= 2;
        }
        Ok(())
    }

    fn make_room(&mut self, bytes: usize, budget: &Budget) -> Result<(), Limit> {
        let more = bytes.div_ceil(4).saturating_sub(self.words.len());
        budget.make_room(more.saturating_mul(4))?;
        reserve_huge(&mut self.words, more);
        self.words.resize(self.words.len() + more, 0);
        Ok(())
    }
}
