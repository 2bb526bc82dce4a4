//! The order in which to eliminate a component's unknowns, so that few entries fill in.

use crate::graph::{Lists, Numbering};

/// The unknowns in order, and about how many multiplications eliminating them takes at most.
pub struct Ordering {
    pub order: Vec<u32>,
    pub cost: f64,
}

impl Ordering {
    /// Puts last the unknowns that an earlier row refers to. The rest have no cycle, so only those
    /// few columns fill in. It suits the many games that run forward and sometimes start over.
    pub fn feedback_last(columns: &Lists<u32>) -> Self {
        let mut is_feedback = vec![false; columns.len()];
        for row in 0..columns.len() {
            for &column in columns[row].iter().filter(|&&column| column != Numbering::ABSENT) {
                is_feedback[column as usize] |= column as usize > row;
            }
        }
        let with = |wanted: bool| {
            let is_feedback = &is_feedback;
            (0..columns.len() as u32).filter(move |&row| is_feedback[row as usize] == wanted)
        };
        let mut order = Vec::with_capacity(columns.len());
        order.extend(with(false));
        let feedback = (columns.len() - order.len()) as f64;
        order.extend(with(true));
        Self { order, cost: feedback * (columns.items().len() as f64 + feedback * feedback / 3.0) }
    }

    /// Approximate minimum degree (Amestoy, Davis and Duff), which suits lines and grids.
    pub fn minimum_degree(columns: &Lists<u32>) -> Self {
        let (mut starts, mut inner) = (vec![0], Vec::new());
        for row in 0..columns.len() {
            let known = columns[row].iter().filter(|&&column| column != Numbering::ABSENT);
            // The library's own checks expect no entry twice.
            let mut known: Vec<i64> = known.map(|&column| column.into()).collect();
            known.sort_unstable();
            known.dedup();
            inner.extend(known);
            starts.push(inner.len() as i64);
        }
        let (order, _, info) =
            amd::order(columns.len() as i64, &starts, &inner, &amd::Control::default())
                .expect("every column is in range");
        Self {
            order: order.into_iter().map(|row| row as u32).collect(),
            cost: info.n_mult_subs_lu as f64,
        }
    }
}
