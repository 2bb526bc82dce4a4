//! Lists and ratios, counted by reference. A list is copied only when it is changed while shared.
//!
//! A value is the number of its object, and 0 is no object. A negative value is a
//! [`Short`] fraction, which needs no object. Compiled code reads the heads, and changes counts and
//! items in place.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use gunbai_game::amount::{Amount, Short};
use gunbai_game::{Budget, Limit, Ratio};

use super::dice::Bag;
use super::fault::Fault;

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
    ratio: Option<Box<Ratio>>,
}

/// The objects that were made while compiling. Code holds a reference to each that it uses, so none
/// is ever changed or freed, and any number of heaps can share them.
#[derive(Default)]
pub struct Constants {
    objects: Arc<Vec<Object>>,
    references: Vec<i64>,
    bag: Bag,
}

pub struct Heap {
    /// The start of `heads`.
    pub base: *mut Head,
    heads: Vec<Head>,
    /// The first numbers are theirs.
    constants: Arc<Vec<Object>>,
    /// The number of the first of `objects`.
    first_own: usize,
    objects: Vec<Object>,
    free: Vec<usize>,
    pub bag: Bag,
    /// The last outcome: its index in the module, and its value as ints.
    pub outcome: Option<(usize, Vec<i64>)>,
    pub budget: Budget,
}

impl Heap {
    pub fn new(constants: &Constants, budget: Budget) -> Self {
        let head = |(object, &references): (&Object, &i64)| Head {
            references,
            len: object.items.len(),
            items: object.items.as_ptr().cast_mut(),
        };
        let mut heads: Vec<Head> =
            constants.objects.iter().zip(&constants.references).map(head).collect();
        let mut heap = Self {
            base: heads.as_mut_ptr(),
            first_own: heads.len(),
            heads,
            constants: constants.objects.clone(),
            objects: Vec::new(),
            free: Vec::new(),
            bag: constants.bag.clone(),
            outcome: None,
            budget,
        };
        if heap.first_own == 0 {
            // The number 0 stands for no object.
            heap.new_list(false);
        }
        heap
    }

    /// All the objects of a heap that started with no constants.
    pub fn into_constants(self) -> Constants {
        let references = self.heads.iter().map(|head| head.references).collect();
        Constants { objects: Arc::new(self.objects), references, bag: self.bag }
    }

    /// An empty list, with one reference.
    #[inline]
    pub fn new_list(&mut self, holds_objects: bool) -> i64 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.objects.push(Object::default());
            self.heads.push(Head { references: 0, len: 0, items: std::ptr::null_mut() });
            self.base = self.heads.as_mut_ptr();
            self.heads.len() - 1
        });
        (self.heads[number].references, self.heads[number].len) = (1, 0);
        self.own(number as i64).holds_objects = holds_objects;
        number as i64
    }

    #[inline(always)]
    fn object(&self, number: i64) -> &Object {
        let own = self.objects.get((number as usize).wrapping_sub(self.first_own));
        own.unwrap_or_else(|| &self.constants[number as usize])
    }

    #[inline]
    fn own(&mut self, number: i64) -> &mut Object {
        &mut self.objects[number as usize - self.first_own]
    }

    pub fn new_ratio(&mut self, ratio: Ratio) -> i64 {
        if let Some(short) = Short::from_ratio(&ratio) {
            return short.word();
        }
        let object = self.new_list(false);
        self.own(object).ratio = Some(Box::new(ratio));
        object
    }

    pub fn list_of_ints(&mut self, items: &[i64]) -> i64 {
        self.list_of(items, false)
    }

    /// Takes over the references to the items, if they are objects.
    #[inline]
    pub fn list_of(&mut self, items: &[i64], holds_objects: bool) -> i64 {
        let list = self.new_list(holds_objects);
        let own = &mut self.own(list).items;
        own.extend_from_slice(items);
        let start = own.as_mut_ptr();
        let head = &mut self.heads[list as usize];
        (head.len, head.items) = (items.len(), start);
        list
    }

    pub fn list_of_ratios(&mut self, ratios: impl IntoIterator<Item = Ratio>) -> i64 {
        let list = self.new_list(true);
        for ratio in ratios {
            let item = self.new_ratio(ratio);
            self.push(list, item);
        }
        list
    }

    #[inline(always)]
    pub fn items(&self, list: i64) -> &[i64] {
        &self.object(list).items
    }

    pub fn holds_objects(&self, list: i64) -> bool {
        self.object(list).holds_objects
    }

    pub fn is_ratio(&self, value: i64) -> bool {
        value < 0 || self.object(value).ratio.is_some()
    }

    /// A list of ints or of ratios, none of which may be negative.
    pub fn weights(&self, list: i64) -> Result<Vec<Ratio>, Fault> {
        let weight = |(index, &item): (usize, &i64)| {
            let weight =
                if self.holds_objects(list) { self.ratio(item).into_owned() } else { item.into() };
            if weight < Ratio::ZERO {
                let fault =
                    Fault::rules(format!("the weight {weight} at index {index} is negative"));
                return Err(fault.hinted("a die with these faces is `faces([...])`"));
            }
            Ok(weight)
        };
        self.items(list).iter().enumerate().map(weight).collect()
    }

    pub fn ratio(&self, value: i64) -> Cow<'_, Ratio> {
        let long = || self.object(value).ratio.as_deref().expect("it was checked as a ratio");
        Short::from_word(value)
            .map_or_else(|| Cow::Borrowed(long()), |short| Cow::Owned(short.ratio()))
    }

    /// The numerator and the positive denominator of a ratio, if both fit.
    pub fn parts(&self, value: i64) -> Option<(i64, i64)> {
        Short::from_word(value).map(Short::parts).or_else(|| {
            let ratio = self.ratio(value);
            Some((ratio.numerator().try_into().ok()?, ratio.denominator().try_into().ok()?))
        })
    }

    #[inline]
    pub fn amount(&self, value: i64) -> Amount {
        let long = || Amount::Long(Box::new(self.ratio(value).into_owned()));
        Short::from_word(value).map_or_else(long, Amount::Short)
    }

    /// Changes the items of a list that nothing else holds.
    pub fn edit<T>(&mut self, list: i64, change: impl FnOnce(&mut Vec<i64>, &Self) -> T) -> T {
        let mut items = std::mem::take(&mut self.own(list).items);
        let result = change(&mut items, self);
        let head = &mut self.heads[list as usize];
        (head.len, head.items) = (items.len(), items.as_mut_ptr());
        self.own(list).items = items;
        result
    }

    /// Takes over the reference to `item`, if that is an object.
    pub fn push(&mut self, list: i64, item: i64) {
        let (items, head) = (
            &mut self.objects[list as usize - self.first_own].items,
            &mut self.heads[list as usize],
        );
        items.push(item);
        (head.len, head.items) = (items.len(), items.as_mut_ptr());
    }

    /// Of a list that nothing else holds. It takes over the reference to `item`, and does not release the old one.
    pub fn set_item(&mut self, list: i64, index: usize, item: i64) {
        self.own(list).items[index] = item;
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
            for at in range {
                self.retain(self.items(from)[at]);
            }
        }
        Ok(())
    }

    pub fn append_all(&mut self, list: i64, from: i64) -> Result<(), Limit> {
        self.append(list, from, 0..self.items(from).len())
    }

    #[inline]
    pub fn copy(&mut self, list: i64) -> Result<i64, Limit> {
        let (copy, len) = (self.new_list(self.holds_objects(list)), self.heads[list as usize].len);
        let places = [list, copy].map(|number| (number as usize).wrapping_sub(self.first_own));
        if len <= KEPT_ITEMS
            && let Ok([from @ Object { holds_objects: false, .. }, to]) =
                self.objects.get_disjoint_mut(places)
        {
            to.items.extend_from_slice(&from.items);
            self.heads[copy as usize] = Head { references: 1, len, items: to.items.as_mut_ptr() };
            return Ok(copy);
        }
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

    #[inline]
    pub fn release(&mut self, object: i64) {
        let Ok(number) = usize::try_from(object) else { return };
        self.heads[number].references -= 1;
        if self.heads[number].references > 0 {
            return;
        }
        let freed = self.own(object);
        if freed.holds_objects || freed.ratio.is_some() || freed.items.capacity() > KEPT_ITEMS {
            self.empty(object);
        }
        self.own(object).items.clear();
        self.free.push(number);
    }

    /// Recurses no deeper than types nest.
    #[inline(never)]
    fn empty(&mut self, object: i64) {
        while self.own(object).holds_objects
            && let Some(item) = self.own(object).items.pop()
        {
            self.release(item);
        }
        let freed = self.own(object);
        freed.ratio = None;
        freed.items.clear();
        freed.items.shrink_to(KEPT_ITEMS);
    }

    /// Ratios by value, and lists as in a dictionary. Lists of lists can share their items, and so
    /// take far longer to compare than to make.
    pub fn order(&self, a: i64, b: i64) -> Result<Ordering, Limit> {
        match (Short::from_word(a), Short::from_word(b)) {
            (Some(a), Some(b)) => return Ok(a.order(b)),
            (None, None) if a == b => return Ok(Ordering::Equal),
            (None, None) => self.budget.check()?,
            _ => return Ok(self.ratio(a).cmp(&self.ratio(b))),
        }
        let (left, right) = (self.object(a), self.object(b));
        if !left.holds_objects {
            return Ok(left.ratio.cmp(&right.ratio).then_with(|| left.items.cmp(&right.items)));
        }
        for (&a, &b) in left.items.iter().zip(&right.items) {
            match self.order(a, b)? {
                Ordering::Equal => {}
                order => return Ok(order),
            }
        }
        Ok(left.items.len().cmp(&right.items.len()))
    }

    #[cfg(test)]
    pub fn live_objects(&self) -> usize {
        self.objects.len() - self.free.len()
    }
}
