//! Games in which no heap is split. Each run of amounts is a sliding window over the table, and a count
//! is kept for each value in the windows. So a heap takes time for each run, however long it is.

use gunbai_game::{Budget, HeapRule, Limit};

use super::cells::Cells;

#[derive(Default)]
pub struct Taking {
    /// How many options of the last heap that was looked at have each value. Taking the whole heap
    /// counts too.
    counts: Vec<usize>,
    /// The heap after that one.
    next: usize,
    /// No count below this is 0.
    lowest: usize,
}

impl Taking {
    /// Solves heaps until there are `target`. A resumed table is gone through again, for the counts.
    pub fn extend(
        &mut self,
        rule: &HeapRule,
        cells: &mut Cells,
        target: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        // A checkpoint's values are trusted to be right, but not with an index.
        self.counts.resize(self.counts.len().max(cells.largest() + 1), 0);
        while self.next < target {
            budget.check()?;
            let value = self.slide(rule, cells);
            if self.next > cells.len() {
                // The counts have gone past a heap that has no value, so a later call starts over.
                cells.push(value, budget).inspect_err(|_| *self = Self::default())?;
            }
        }
        Ok(())
    }

    #[inline]
    fn slide(&mut self, rule: &HeapRule, cells: &Cells) -> usize {
        let heap = self.next as u64;
        let left =
            |amount: u64| (amount < heap).then(|| cells.get((heap - amount) as usize) as usize);
        let whole = |heap: u64| rule.takes_whole(heap).then_some(0);
        self.exchange(whole(heap), whole(heap.wrapping_sub(1)));
        for amounts in rule.leaving_one.iter().take_while(|amounts| *amounts.start() < heap) {
            self.exchange(left(*amounts.start()), left(amounts.end() + 1));
        }
        self.lowest += self.counts[self.lowest..].iter().take_while(|&&count| count > 0).count();
        if self.lowest == self.counts.len() {
            self.counts.push(0);
        }
        self.next += 1;
        self.lowest
    }

    #[inline]
    fn exchange(&mut self, entering: Option<usize>, leaving: Option<usize>) {
        entering.inspect(|&value| self.counts[value] += 1);
        if let Some(value) = leaving {
            self.counts[value] -= 1;
            self.lowest = self.lowest.min(if self.counts[value] == 0 { value } else { usize::MAX });
        }
    }
}
