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
    /// The first rows, for as long as they may turn out to be all.
    held: Option<Vec<u8>>,
    is_header_written: bool,
    /// A table of several pieces has room for any number, so that the pieces match.
    min_width: usize,
}

impl Aligner {
    /// If it `waits`, a short table is written at its end, no wider than it has to be.
    pub fn new(header: &[u8], digits: usize, waits: bool) -> Self {
        let (header, min_width) =
            (String::from_utf8_lossy(header).into(), digits + NUMBER_OVERHEAD);
        Self { header, held: waits.then(Vec::new), is_header_written: false, min_width }
    }

    pub fn align(&mut self, rows: &[u8]) -> Vec<u8> {
        self.held.iter_mut().for_each(|held| held.extend(rows));
        match self.held.take_if(|held| held.len() > MAX_HELD_BYTES) {
            Some(held) => self.lined_up(&held, self.min_width),
            None if self.held.is_some() => Vec::new(),
            None => self.lined_up(rows, self.min_width),
        }
    }

    /// What it has held back.
    pub fn finish(&mut self) -> Vec<u8> {
        let held = self.held.take().filter(|held| !held.is_empty());
        held.map(|held| self.lined_up(&held, 0)).unwrap_or_default()
    }

    fn lined_up(&mut self, rows: &[u8], min_width: usize) -> Vec<u8> {
        let table = align(&(self.header.clone() + &String::from_utf8_lossy(rows)), min_width);
        let skipped = usize::from(std::mem::replace(&mut self.is_header_written, true));
        table.split_inclusive('\n').skip(skipped).collect::<String>().into_bytes()
    }
}
