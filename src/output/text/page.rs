//! Labelled lines and small tables, lined up.

use anstyle::{AnsiColor, Style};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

pub const GAP: usize = 2;

/// A longer cell runs over, rather than pushing every other row aside.
pub const WIDEST: usize = 100;

/// Rows of cells. A row's last cell may run over, so it sets no width.
#[derive(Default)]
pub struct Page {
    rows: Vec<Vec<(String, Style)>>,
}

impl Page {
    pub fn row<const N: usize>(&mut self, cells: [(&str, Style); N]) {
        self.rows.push(cells.into_iter().map(|(text, style)| (text.to_owned(), style)).collect());
    }

    pub fn line(&mut self, label: &str, value: &str) {
        self.row([(label, PLAIN), (value, PLAIN)]);
    }

    pub fn blank(&mut self) {
        if self.rows.last().is_some_and(|row| !row.is_empty()) {
            self.rows.push(Vec::new());
        }
    }

    /// Starts a table of two columns.
    pub fn headings(&mut self, first: &str, second: &str) {
        self.blank();
        self.row([("", PLAIN), (first, FAINT), (second, FAINT)]);
    }

    pub fn pair(&mut self, label: &str, first: &str, second: &str) {
        self.row([(label, PLAIN), (first, PLAIN), (second, PLAIN)]);
    }

    pub fn render(&self, colour: bool) -> String {
        let width = |index: usize| {
            let cells = self
                .rows
                .iter()
                .filter(|row| index + 1 < row.len())
                .map(|row| row[index].0.chars().count());
            cells.filter(|&width| width <= WIDEST).max().unwrap_or(0) + GAP + usize::from(index > 0)
        };
        let widths = [width(0), width(1)];
        let mut text = String::new();
        for row in &self.rows {
            for (index, (cell, style)) in row.iter().enumerate() {
                text += &painted(cell, *style, colour);
                let width = widths.get(index).filter(|_| index + 1 < row.len());
                text.extend(std::iter::repeat_n(
                    ' ',
                    width.map_or(0, |width| width.saturating_sub(cell.chars().count()).max(GAP)),
                ));
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text
    }
}

pub fn painted(text: &str, style: Style, colour: bool) -> String {
    if colour && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.to_owned() }
}
