//! The cells of a sheet as CSV. Each row is one line, and only text has quotes, so a row keeps its
//! number and a number keeps its type.

use std::{
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use anyhow::{Result, ensure};
use calamine::{Data, Dimensions, ExcelDateTime};

use super::limit;
use crate::value::shortest;

/// Stands for a line end inside a cell. It is Unicode's line separator.
pub const LINE_BREAK: &str = "\u{2028}";

/// Follows a number that is shown as a percentage, and leaves its digits as they are.
pub const PERCENTAGE: &str = "e2%";

/// A row and a column.
type Place = (u32, u32);

#[derive(Default)]
pub struct SheetText {
    /// The last cell of each merged range, by its first.
    merged: HashMap<Place, Place>,
    /// The cells still to come that a merged one covers, with its text.
    covered: BTreeMap<Place, Rc<str>>,
    /// The rows, each as far as its last value.
    text: String,
    /// Each row that has a value: its index, its number of cells, and where it ends in `text`.
    rows: Vec<(usize, usize, usize)>,
}

impl SheetText {
    pub fn new(merged: &[Dimensions]) -> Self {
        Self {
            merged: merged.iter().map(|range| (range.start, range.end)).collect(),
            ..Self::default()
        }
    }

    /// Cells must come in reading order.
    pub fn add(&mut self, place: Place, value: &Data, is_percentage: bool) -> Result<()> {
        let text = match value {
            Data::Empty => return Ok(()),
            Data::Float(number) if is_percentage && number.abs() < 1e15 && number.abs() > 1e-15 => {
                format!("{number}{PERCENTAGE}")
            }
            Data::Float(number) if number.is_finite() => shortest(*number),
            Data::Int(_) | Data::Bool(_) => value.to_string(),
            Data::DateTime(time) => in_quotes(&date_text(time)),
            _ => in_quotes(&value.to_string()),
        };
        self.write_covered_before(place)?;
        if self.covered.contains_key(&place) {
            return Ok(());
        }
        let Some(&(bottom, right)) = self.merged.get(&place) else {
            return self.write(place, &text);
        };
        let text = Rc::<str>::from(text);
        for row in place.0..=bottom.max(place.0) {
            for column in place.1..=right.max(place.1) {
                limit::check(self.covered.len() as u64 * limit::BYTES_PER_CELL)?;
                self.covered.insert((row, column), text.clone());
            }
        }
        Ok(())
    }

    fn write_covered_before(&mut self, place: Place) -> Result<()> {
        while let Some(entry) = self.covered.first_entry().filter(|entry| *entry.key() < place) {
            let (covered, text) = entry.remove_entry();
            self.write(covered, &text)?;
        }
        Ok(())
    }

    fn write(&mut self, place: Place, text: &str) -> Result<()> {
        let row = place.0 as usize;
        let column = place.1 as usize;
        let cells = match self.rows.last() {
            Some(&(last, cells, _)) if last >= row => {
                ensure!(
                    last == row && cells <= column,
                    "the cells of this sheet are out of order; open it in a spreadsheet, and save it again"
                );
                self.rows.pop();
                cells
            }
            _ => 1,
        };
        limit::check((self.text.len() + column + text.len()) as u64)?;
        self.text.extend(std::iter::repeat_n(',', column + 1 - cells));
        self.text += text;
        self.rows.push((row, column + 1, self.text.len()));
        Ok(())
    }

    /// Fills each row up to the width of the widest, and puts in the empty rows.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.write_covered_before((u32::MAX, u32::MAX))?;
        let width = self.rows.iter().map(|&(_, cells, _)| cells).max().unwrap_or(0);
        let lines = self.rows.last().map_or(0, |&(row, ..)| row + 1);
        limit::check(
            self.text.len() as u64 + self.rows.len() as u64 * width as u64 + lines as u64,
        )?;
        let mut out = Vec::new();
        let mut start = 0;
        let mut next_row = 0;
        for (row, cells, end) in self.rows {
            out.resize(out.len() + row - next_row, b'\n');
            out.extend_from_slice(&self.text.as_bytes()[start..end]);
            out.resize(out.len() + width - cells, b',');
            out.push(b'\n');
            start = end;
            next_row = row + 1;
        }
        Ok(out)
    }
}

fn in_quotes(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(['\r', '\n'], LINE_BREAK);
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A date is text, so that 1/2 which a spreadsheet took for a day is not read as a number.
fn date_text(time: &ExcelDateTime) -> String {
    // The year 9999 is the last that a spreadsheet has.
    if time.is_duration() || !(0.0..3e6).contains(&time.as_f64()) {
        return format!("PT{}S", shortest((time.as_f64() * 86_400e3).round() / 1e3));
    }
    let (year, month, day, hour, minute, second, millisecond) = time.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    let mut clock = format!("{hour:02}:{minute:02}:{second:02}");
    if millisecond > 0 {
        clock += format!(".{millisecond:03}").trim_end_matches('0');
    }
    match time.as_f64() {
        ..1.0 => clock,
        days if days.fract() == 0.0 => date,
        _ => format!("{date}T{clock}"),
    }
}
