//! `L D Lᵀ` of a symmetric matrix, of which each row is stored from its first entry that is not 0.
//!
//! A chain of n contacts takes time in proportion to n, where a dense factor takes n³. A row that
//! depends on the earlier ones is left out, as contacts are often redundant.

pub struct Skyline {
    /// The first column of each row, and the row of `L` from there up to the diagonal.
    rows: Vec<(usize, Vec<f64>)>,
    /// `1/D`, which is 0 for a row that is left out.
    inverse_pivots: Vec<f64>,
}

impl Skyline {
    /// A row is left out if its pivot is under the share `dependent` of its diagonal entry.
    pub fn new(starts: &[usize], entry: impl Fn(usize, usize) -> f64, dependent: f64) -> Self {
        let mut factor = Self { rows: Vec::new(), inverse_pivots: Vec::new() };
        for (index, &start) in starts.iter().enumerate() {
            let mut row: Vec<f64> = Vec::with_capacity(index - start);
            for (column, (_, earlier)) in factor.rows.iter().enumerate().skip(start) {
                row.push(entry(index, column) - dot_from_end(&row, earlier));
            }
            let diagonal = entry(index, index);
            let mut pivot = diagonal;
            for (value, inverse) in row.iter_mut().zip(&factor.inverse_pivots[start..]) {
                pivot -= *value * (*value * inverse);
                *value *= inverse;
            }
            factor.inverse_pivots.push(if pivot > dependent * diagonal {
                1.0 / pivot
            } else {
                0.0
            });
            factor.rows.push((start, row));
        }
        factor
    }

    /// Solves the rows that are kept, with 0 for the unknown of each other row.
    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (index, (_, row)) in self.rows.iter().enumerate() {
            values[index] -= dot_from_end(&values[..index], row);
        }
        values.iter_mut().zip(&self.inverse_pivots).for_each(|(value, inverse)| *value *= inverse);
        for (index, (start, row)) in self.rows.iter().enumerate().rev() {
            let known = values[index];
            values[*start..].iter_mut().zip(row).for_each(|(value, entry)| *value -= entry * known);
        }
        values
    }
}

/// The dot product of two rows that end in the same column.
fn dot_from_end(first: &[f64], second: &[f64]) -> f64 {
    first.iter().rev().zip(second.iter().rev()).map(|(a, b)| a * b).sum()
}
