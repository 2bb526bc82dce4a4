use hashbrown::HashMap;

/// Rows of integer arguments, each with a value. A truth value is 1 or 0.
#[derive(Clone, Debug)]
pub struct Table {
    names: Vec<String>,
    is_condition: bool,
    /// The rows' arguments, end to end.
    points: Vec<i64>,
    values: Vec<i64>,
}

impl Table {
    /// An empty table of integers, whose arguments have these names.
    pub fn of_numbers(names: &[impl AsRef<str>]) -> Self {
        let names = names.iter().map(|name| name.as_ref().into()).collect();
        Self { names, is_condition: false, points: Vec::new(), values: Vec::new() }
    }

    /// An empty table of truth values.
    pub fn of_truths(names: &[impl AsRef<str>]) -> Self {
        Self { is_condition: true, ..Self::of_numbers(names) }
    }

    /// Adds a row.
    ///
    /// # Panics
    ///
    /// If there is not one argument for each name, or a truth value is neither 0 nor 1.
    pub fn push(&mut self, arguments: &[i64], value: i64) {
        assert_eq!(arguments.len(), self.names.len(), "a row has one argument for each name");
        assert!(!self.is_condition || matches!(value, 0 | 1), "a truth value is 0 or 1");
        self.points.extend_from_slice(arguments);
        self.values.push(value);
    }

    /// The names of the arguments.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether its values are truth values.
    pub fn is_condition(&self) -> bool {
        self.is_condition
    }

    /// The arguments and the value of each row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&[i64], i64)> + Clone {
        let width = self.names.len();
        (0..self.values.len()).map(move |at| (&self.points[at * width..][..width], self.values[at]))
    }

    /// A table of the same kind, with no rows.
    #[must_use]
    pub fn emptied(&self) -> Self {
        Self { is_condition: self.is_condition, ..Self::of_numbers(&self.names) }
    }

    /// The order in which positions count as smaller: by their sum, and then as in a dictionary.
    pub fn size_of(arguments: &[i64]) -> (u128, &[i64]) {
        (arguments.iter().map(|&argument| u128::from(argument.unsigned_abs())).sum(), arguments)
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn extend<'a>(&mut self, rows: impl IntoIterator<Item = (&'a [i64], i64)>) {
        rows.into_iter().for_each(|(arguments, value)| self.push(arguments, value));
    }

    /// The least and the greatest value of each argument.
    pub(crate) fn corners(&self) -> Vec<(i64, i64)> {
        let ends = |at: usize| {
            let column = self.rows().map(|(arguments, _)| arguments[at]);
            (column.clone().min().unwrap_or(0), column.max().unwrap_or(0))
        };
        (0..self.names.len()).map(ends).collect()
    }

    /// The `count` rows that are nearest to the least corner, and the rest.
    pub(crate) fn split(&self, count: usize) -> (Self, Self) {
        let corners = self.corners();
        let distance = |arguments: &[i64]| {
            let shares = arguments.iter().zip(&corners).map(|(&argument, &(low, high))| {
                argument.abs_diff(low) as f64 / (high.abs_diff(low) as f64 + 1.0)
            });
            shares.fold(0.0, f64::max)
        };
        let mut rows: Vec<_> = self.rows().collect();
        rows.sort_by_cached_key(|(arguments, _)| distance(arguments).to_bits());
        let (mut near, mut far) = (self.emptied(), self.emptied());
        near.extend(rows.iter().copied().take(count));
        far.extend(rows.iter().copied().skip(count));
        (near, far)
    }
}

/// About how many bits it takes to write `values` down, by the best code for their frequencies.
pub fn entropy(values: impl Iterator<Item = i64>) -> f64 {
    let mut counts = HashMap::<i64, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    // Sorted, so that rounding does not depend on the order of a hash table.
    let mut counts: Vec<usize> = counts.into_values().collect();
    counts.sort_unstable();
    let total = counts.iter().sum::<usize>() as f64;
    counts.into_iter().map(|count| count as f64 * (total / count as f64).log2()).sum()
}
