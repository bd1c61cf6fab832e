//! Lines up tab-separated cells for people.

use std::io::Write;

use tabwriter::TabWriter;
use unicode_width::UnicodeWidthStr;

const GAP: &str = "  ";

/// From a wider cell on, a row is not aligned, so that one long text does not pad every row.
const MAX_WIDTH: usize = 100;

/// The most characters that a number has beyond its digits, as in `-0.0000123456`.
const NUMBER_OVERHEAD: usize = 7;

const MAX_HELD_BYTES: usize = 500 << 10;

/// Pads each cell that is followed by a tab to the width of its column.
pub fn align(text: &str) -> String {
    let mut writer = TabWriter::new(Vec::new()).minwidth(0).padding(GAP.len()).ansi(true);
    for line in text.lines() {
        let fitting = line.split_inclusive('\t').take_while(|cell| cell.width() <= MAX_WIDTH);
        let (fitting, rest) = line.split_at(fitting.map(str::len).sum());
        // Writing to memory cannot fail.
        _ = writeln!(writer, "{fitting}{}", rest.replace('\t', GAP));
    }
    let aligned = writer.into_inner().unwrap_or_default();
    String::from_utf8_lossy(&aligned)
        .lines()
        .flat_map(|line| [line.trim_end_matches(' '), "\n"])
        .collect()
}

/// Lines up a table that arrives in pieces, in the same way wherever they end.
pub struct Aligner {
    /// The header, and the rows that are not written yet.
    held: String,
    /// Whether it holds the first rows for as long as they may turn out to be all.
    waits: bool,
    /// A table that is written as it comes has room for any number.
    min_width: usize,
    /// Those of its columns, once the first row is written.
    widths: Vec<usize>,
}

impl Aligner {
    /// If it `waits`, a short table is written at its end, no wider than it has to be.
    pub fn new(header: &[u8], digits: usize, waits: bool) -> Self {
        let held = String::from_utf8_lossy(header).into();
        Self { held, waits, min_width: digits + NUMBER_OVERHEAD, widths: Vec::new() }
    }

    pub fn align(&mut self, rows: &[u8]) -> Vec<u8> {
        self.held += &String::from_utf8_lossy(rows);
        if self.waits && self.held.len() <= MAX_HELD_BYTES {
            return Vec::new();
        }
        self.waits = false;
        let text = std::mem::take(&mut self.held);
        if self.widths.is_empty() {
            self.measure(text.lines().take(2));
        }
        let mut aligned = String::new();
        for line in text.lines() {
            let mut row = String::new();
            for (cell, &width) in line.split('\t').zip(&self.widths) {
                row += cell;
                row.extend(std::iter::repeat_n(
                    ' ',
                    width.saturating_sub(cell.width()) + GAP.len(),
                ));
            }
            aligned += row.trim_end_matches(' ');
            aligned.push('\n');
        }
        aligned.into_bytes()
    }

    /// What it has held back.
    pub fn finish(&mut self) -> Vec<u8> {
        let has_rows = self.held.lines().nth(1).is_some();
        if has_rows { align(&self.held).into_bytes() } else { Vec::new() }
    }

    fn measure<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        for line in lines {
            for (index, cell) in line.split('\t').enumerate() {
                if index == self.widths.len() {
                    self.widths.push(self.min_width);
                }
                if cell.width() <= MAX_WIDTH {
                    self.widths[index] = self.widths[index].max(cell.width());
                }
            }
        }
    }
}
