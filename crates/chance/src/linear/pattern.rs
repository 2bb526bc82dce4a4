//! Which entries are not zero when one component's matrix is factored.

use gunbai_game::{Budget, Limit};

use crate::graph::Lists;

pub struct Pattern {
    /// For each row, the column of each of its edges; `Numbering::ABSENT` for one that leaves.
    pub columns: Lists<u32>,
    /// The columns before the diagonal, and after it, ascending.
    pub lower: Lists<u32>,
    pub upper: Lists<u32>,
}

impl Pattern {
    pub fn new(columns: Lists<u32>, budget: &Budget) -> Result<Self, Limit> {
        let (size, entries) = (columns.len(), columns.items().len());
        let (mut lower, mut upper) =
            (Lists::with_capacity(size, entries), Lists::with_capacity(size, entries));
        // How much of each upper row matters. Once rows k and i refer to each other, whatever k has
        // past i is reached through i too (the pruning of Eisenstat and Liu).
        let mut needed: Vec<usize> = Vec::with_capacity(size);
        let (mut seen_by, mut found) = (vec![u32::MAX; size], Vec::new());
        for row in 0..size as u32 {
            budget.check()?;
            found.clear();
            seen_by[row as usize] = row;
            let (mut reached, mut next): (&[u32], _) = (&columns[row as usize], 0);
            loop {
                for &column in reached {
                    if let Some(seen) =
                        seen_by.get_mut(column as usize).filter(|seen| **seen != row)
                    {
                        *seen = row;
                        found.push(column);
                    }
                }
                let Some(&column) = found.get(next) else { break };
                next += 1;
                reached =
                    needed.get(column as usize).map_or(&[], |&len| &upper[column as usize][..len]);
            }
            found.sort_unstable();
            let (before, after) = found.split_at(found.partition_point(|&column| column < row));
            for &column in before {
                let len = &mut needed[column as usize];
                if let Ok(at) = upper[column as usize][..*len].binary_search(&row) {
                    *len = at + 1;
                }
            }
            lower.push(before.iter().copied());
            upper.push(after.iter().copied());
            needed.push(after.len());
        }
        Ok(Self { columns, lower, upper })
    }
}
