//! Lines up tab-separated cells for people.

use std::io::Write;

use tabwriter::TabWriter;
use unicode_width::UnicodeWidthStr;

const GAP: &str = "  ";

/// From a wider cell on, a row is not aligned, so that one long text does not pad every row.
const MAX_WIDTH: usize = 100;

/// The most characters that a number has beyond its digits, as in `-0.0000123456`.
const NUMBER_OVERHEAD: usize = 7;

/// Pads each cell that is followed by a tab to the width of its column.
pub fn align(text: &str, min_width: usize) -> String {
    let mut writer = TabWriter::new(Vec::new()).minwidth(min_width).padding(GAP.len()).ansi(true);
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

/// Lines up a table that arrives in pieces. Each piece is aligned together with the header.
pub struct Aligner {
    header: String,
    is_header_written: bool,
    min_width: usize,
}

impl Aligner {
    /// A table of several pieces has room for any number, so that the pieces match.
    pub fn new(header: &[u8], digits: usize, has_several_pieces: bool) -> Self {
        let min_width = if has_several_pieces { digits + NUMBER_OVERHEAD } else { 0 };
        Self { header: String::from_utf8_lossy(header).into(), is_header_written: false, min_width }
    }

    pub fn align(&mut self, rows: &[u8]) -> Vec<u8> {
        let table = align(&(self.header.clone() + &String::from_utf8_lossy(rows)), self.min_width);
        let skipped = usize::from(std::mem::replace(&mut self.is_header_written, true));
        table.split_inclusive('\n').skip(skipped).collect::<String>().into_bytes()
    }
}
