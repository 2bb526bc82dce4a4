use std::ops::Index;

/// Many short lists, end to end.
pub struct Lists<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    /// With room for that many lists, and items in all.
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, items: Vec::with_capacity(items) }
    }

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Where a list lies in [`Lists::items`].
    #[inline]
    pub fn span(&self, list: usize) -> std::ops::Range<usize> {
        self.starts[list]..self.starts[list + 1]
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Puts each item into the list that it names, of `count` lists.
    pub fn grouped(count: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        items.clone().for_each(|(list, _)| starts[list as usize + 2] += 1);
        (2..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
        let mut grouped = vec![T::default(); starts[count + 1]];
        items.for_each(|(list, item)| {
            let next = &mut starts[list as usize + 1];
            grouped[*next] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items: grouped }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.span(list)]
    }
}
