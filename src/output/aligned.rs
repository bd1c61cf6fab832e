//! Lines up tab-separated cells as they stream past.

use super::text::page::{GAP, WIDEST};

/// The widest a number gets beyond its digits, as in `-0.0000123456`.
const NUMBER_OVERHEAD: usize = 7;

pub struct Aligner {
    header: String,
    widths: Vec<usize>,
    least_width: usize,
}

impl Aligner {
    /// The first rows set the widths. If more are to come, there has to be room for any number.
    pub fn new(header: &[u8], digits: usize, more_to_come: bool) -> Self {
        let least_width = if more_to_come { digits + NUMBER_OVERHEAD } else { 0 };
        Self { header: String::from_utf8_lossy(header).into(), widths: Vec::new(), least_width }
    }

    pub fn align(&mut self, rows: &[u8]) -> Vec<u8> {
        let text = std::mem::take(&mut self.header) + &String::from_utf8_lossy(rows);
        if self.widths.is_empty() {
            for (index, cell) in text.lines().flat_map(|line| line.split('\t').enumerate()) {
                self.widths.resize(self.widths.len().max(index + 1), self.least_width);
                self.widths[index] = self.widths[index].max(cell.chars().count().min(WIDEST));
            }
        }
        let mut aligned = String::new();
        for line in text.lines() {
            for (cell, width) in line.split('\t').zip(&self.widths) {
                aligned.push_str(cell);
                aligned.extend(std::iter::repeat_n(
                    ' ',
                    width.saturating_sub(cell.chars().count()) + GAP,
                ));
            }
            aligned.truncate(aligned.trim_end_matches(' ').len());
            aligned.push('\n');
        }
        aligned.into_bytes()
    }
}
