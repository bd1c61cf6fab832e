//! Labelled lines and small tables, lined up.

use anstyle::{AnsiColor, Style};

use super::align::align;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Rows of a label and up to two values. No cell may hold a control character.
pub struct Page {
    /// With tabs between the cells.
    text: String,
    colour: bool,
}

impl Page {
    pub fn new(colour: bool) -> Self {
        Self { text: String::new(), colour }
    }

    pub fn row<const N: usize>(&mut self, cells: [(&str, Style); N]) {
        // The two values are set further apart than the label is from the first.
        for (separator, (text, style)) in ["", "\t", " \t"].into_iter().zip(cells) {
            self.text += separator;
            self.text += &painted(text, style, self.colour);
        }
        self.text.push('\n');
    }

    pub fn line(&mut self, label: &str, value: &str) {
        self.row([(label, PLAIN), (value, PLAIN)]);
    }

    pub fn blank(&mut self) {
        // The tab carries the column of labels across the blank line.
        if !self.text.is_empty() && !self.text.ends_with("\n\t\n") {
            self.text += "\t\n";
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

    /// A table with columns of its own.
    pub fn table(&mut self, headings: &[String], rows: impl Iterator<Item = Vec<String>>) {
        let headings =
            headings.iter().map(|heading| painted(heading, FAINT, self.colour)).collect();
        let lines: String =
            [headings].into_iter().chain(rows).map(|row| row.join("\t") + "\n").collect();
        self.text += "\n";
        self.text += &align(&lines);
    }

    pub fn remark(&mut self, text: &str) {
        self.row([(text, FAINT)]);
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn with_text(self, text: String) -> Self {
        Self { text, ..self }
    }

    pub fn render(&self) -> String {
        align(&self.text)
    }
}

pub fn painted(text: &str, style: Style, colour: bool) -> String {
    if colour && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.to_owned() }
}
