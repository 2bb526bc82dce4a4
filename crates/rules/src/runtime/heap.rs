//! Lists and ratios, counted by reference. A list is copied only when it is changed while shared.
//!
//! A value is the number of its object, and 0 is no object. A negative value is a
//! [`Short`] fraction, which needs no object. Compiled code reads the heads, and changes counts and
//! items in place.

use std::borrow::Cow;
use std::cmp::Ordering;

use gunbai_game::amount::{Amount, Short};
use gunbai_game::{Budget, Limit, Ratio};

/// A freed list keeps this much room for the next one, so that most lists need no allocation.
const KEPT_ITEMS: usize = 256;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Head {
    pub references: i64,
    pub len: usize,
    pub items: *mut i64,
}

#[derive(Default)]
struct Object {
    items: Vec<i64>,
    holds_objects: bool,
    ratio: Option<Ratio>,
}

pub struct Heap {
    /// The start of `heads`.
    pub base: *mut Head,
    heads: Vec<Head>,
    objects: Vec<Object>,
    free: Vec<usize>,
    pub budget: Budget,
}

impl Heap {
    pub fn new(budget: Budget) -> Self {
        let (heads, objects, free) = Default::default();
        let mut heap = Self { base: std::ptr::null_mut(), heads, objects, free, budget };
        heap.new_list(false);
        heap
    }

    /// An empty list, with one reference.
    pub fn new_list(&mut self, holds_objects: bool) -> i64 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.objects.push(Object::default());
            self.heads.push(Head { references: 0, len: 0, items: std::ptr::null_mut() });
            self.base = self.heads.as_mut_ptr();
            self.heads.len() - 1
        });
        self.objects[number].holds_objects = holds_objects;
        (self.heads[number].references, self.heads[number].len) = (1, 0);
        number as i64
    }

    pub fn new_ratio(&mut self, ratio: Ratio) -> i64 {
        if let Some(short) = Short::from_ratio(&ratio) {
            return short.word();
        }
        let object = self.new_list(false);
        self.objects[object as usize].ratio = Some(ratio);
        object
    }

    pub fn list_of_ints(&mut self, items: &[i64]) -> i64 {
        let list = self.new_list(false);
        self.edit(list, |own, _| own.extend_from_slice(items));
        list
    }

    pub fn items(&self, list: i64) -> &[i64] {
        &self.objects[list as usize].items
    }

    pub fn holds_objects(&self, list: i64) -> bool {
        self.objects[list as usize].holds_objects
    }

    pub fn ratio(&self, value: i64) -> Cow<'_, Ratio> {
        let long =
            || self.objects[value as usize].ratio.as_ref().expect("it was checked as a ratio");
        Short::from_word(value)
            .map_or_else(|| Cow::Borrowed(long()), |short| Cow::Owned(short.ratio()))
    }

    #[inline]
    pub fn amount(&self, value: i64) -> Amount {
        let long = || Amount::Long(Box::new(self.ratio(value).into_owned()));
        Short::from_word(value).map_or_else(long, Amount::Short)
    }

    /// Changes the items of a list that nothing else holds.
    pub fn edit<T>(&mut self, list: i64, change: impl FnOnce(&mut Vec<i64>, &Self) -> T) -> T {
        let mut items = std::mem::take(&mut self.objects[list as usize].items);
        let result = change(&mut items, self);
        let head = &mut self.heads[list as usize];
        (head.len, head.items) = (items.len(), items.as_mut_ptr());
        self.objects[list as usize].items = items;
        result
    }

    /// Takes over the reference to `item`, if that is an object.
    pub fn push(&mut self, list: i64, item: i64) {
        let (items, head) =
            (&mut self.objects[list as usize].items, &mut self.heads[list as usize]);
        items.push(item);
        (head.len, head.items) = (items.len(), items.as_mut_ptr());
    }

    /// Appends some items of another list.
    pub fn append(
        &mut self,
        list: i64,
        from: i64,
        range: std::ops::Range<usize>,
    ) -> Result<(), Limit> {
        self.budget.make_room(8 * range.len())?;
        self.edit(list, |items, heap| items.extend_from_slice(&heap.items(from)[range.clone()]));
        if self.holds_objects(from) {
            for &item in self.objects[from as usize].items[range].iter().filter(|&&item| item > 0) {
                self.heads[item as usize].references += 1;
            }
        }
        Ok(())
    }

    pub fn append_all(&mut self, list: i64, from: i64) -> Result<(), Limit> {
        self.append(list, from, 0..self.items(from).len())
    }

    pub fn copy(&mut self, list: i64) -> Result<i64, Limit> {
        let copy = self.new_list(self.holds_objects(list));
        self.append_all(copy, list).map(|()| copy)
    }

    /// Trades a reference to `list` for the only reference to an equal list.
    pub fn unshare(&mut self, list: i64) -> Result<i64, Limit> {
        if self.heads[list as usize].references == 1 {
            return Ok(list);
        }
        self.heads[list as usize].references -= 1;
        self.copy(list)
    }

    pub fn retain(&mut self, object: i64) -> i64 {
        if object > 0 {
            self.heads[object as usize].references += 1;
        }
        object
    }

    /// Recurses no deeper than types nest.
    pub fn release(&mut self, object: i64) {
        let Ok(number) = usize::try_from(object) else { return };
        self.heads[number].references -= 1;
        if self.heads[number].references > 0 {
            return;
        }
        while self.objects[number].holds_objects
            && let Some(item) = self.objects[number].items.pop()
        {
            self.release(item);
        }
        let freed = &mut self.objects[number];
        freed.ratio = None;
        freed.items.clear();
        freed.items.shrink_to(KEPT_ITEMS);
        self.free.push(number);
    }

    /// Ratios by value, and lists as in a dictionary.
    pub fn order(&self, a: i64, b: i64) -> Ordering {
        match (Short::from_word(a), Short::from_word(b)) {
            (Some(a), Some(b)) => return a.order(b),
            (None, None) => {}
            _ => return self.ratio(a).cmp(&self.ratio(b)),
        }
        let (left, right) = (&self.objects[a as usize], &self.objects[b as usize]);
        if a == b {
            return Ordering::Equal;
        }
        if !left.holds_objects {
            return left.ratio.cmp(&right.ratio).then_with(|| left.items.cmp(&right.items));
        }
        let mut orders = left.items.iter().zip(&right.items).map(|(&a, &b)| self.order(a, b));
        orders.find(|order| order.is_ne()).unwrap_or(left.items.len().cmp(&right.items.len()))
    }

    #[cfg(test)]
    pub fn live_objects(&self) -> usize {
        self.objects.len() - self.free.len()
    }
}
