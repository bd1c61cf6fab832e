//! Finds where the records of an input start, and in which format, looking at each line once.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};

use super::dialect::{Dialect, Incomplete, json_layout};
use crate::{
    input::{
        bytes::{decode::NOT_UTF_8, window::Window},
        frame::{self, MAX_RECORD_BYTES, SPACES, Scan},
        json::log::LogLine,
        table::{
            candidate::{HeaderCandidate, rarest_first},
            cells::{cells, names},
            header::Header,
        },
    },
    record::Vocabulary,
    value::{InputError, Unit, is_number, listed, quoted},
};

/// The commonest goes first, and wins a tie.
const DELIMITERS: [u8; 5] = [b',', b';', b'\t', b'|', SPACES];
const MAX_TITLE_LINES: usize = 1000;
/// Each title is tried against this many of the lines above it.
const MAX_CANDIDATES: usize = 64;

pub struct Opening {
    pub dialect: Dialect,
    /// Whether text other than comments was passed over before the first record.
    pub has_titles: bool,
    /// Whether the JSON is in a log, where a line of text is no error.
    pub is_log: bool,
}

pub struct Search<'a> {
    vocabulary: &'a Vocabulary,
    is_sheet: bool,
    /// Those that the table may have.
    delimiters: Vec<u8>,
    /// `--columns`
    given: Option<HeaderCandidate>,
    /// Lines that are the header if a row fits them, and if no surer header comes first.
    candidates: Vec<HeaderCandidate>,
    /// How many of the window's unread bytes have been looked at.
    at: usize,
    first_line: Option<String>,
    /// How many cells the first row of numbers has, and its delimiter.
    first_row: Option<(usize, u8)>,
    last_title: Option<String>,
    titles: usize,
    has_banner: bool,
}

/// What a line turns out to be.
enum Finding {
    /// Nothing that starts the records; it is this long.
    Other(usize),
    Json(Dialect),
    Log,
    /// A table's header, with the delimiter of its rows.
    Table(HeaderCandidate, u8),
    /// The input has ended, or the line is too long.
    Nothing,
}

impl<'a> Search<'a> {
    pub fn new(vocabulary: &'a Vocabulary, columns: &[String], is_sheet: bool) -> Self {
        Self {
            vocabulary,
            is_sheet,
            delimiters: if is_sheet { vec![b','] } else { DELIMITERS.into() },
            given: if !columns.is_empty() {
                Some(HeaderCandidate::given(columns, vocabulary))
            } else {
                None
            },
            candidates: Vec::new(),
            at: 0,
            first_line: None,
            first_row: None,
            last_title: None,
            titles: 0,
            has_banner: false,
        }
    }

    /// Reads as far as it takes, and leaves the window at the first record.
    pub fn run(mut self, window: &mut Window) -> Result<Opening> {
        loop {
            let (rest, ended) = window.ahead(self.at);
            match self.examine(rest, ended) {
                Err(Incomplete) => window.fill()?,
                Ok(Finding::Other(length)) if self.titles <= MAX_TITLE_LINES => {
                    self.at += length;
                    if self.at > MAX_RECORD_BYTES {
                        window.advance(std::mem::take(&mut self.at));
                        self.candidates.clear();
                    }
                }
                Ok(Finding::Other(_) | Finding::Nothing) => return self.last_resort(window),
                Ok(Finding::Json(dialect)) => return self.json(dialect, self.has_banner, window),
                Ok(Finding::Log) => return self.json(Dialect::JsonLines, true, window),
                Ok(Finding::Table(header, delimiter)) => {
                    return self.table(header, delimiter, window);
                }
            }
        }
    }

    fn examine(&mut self, rest: &[u8], ended: bool) -> Result<Finding, Incomplete> {
        let scan = frame::line(rest, ended);
        if let Scan::Blank(length) = scan {
            return Ok(Finding::Other(length));
        }
        if let Some(dialect) = json_layout(rest, ended, self.first_line.is_none())? {
            return Ok(Finding::Json(dialect));
        }
        let Scan::Line(length @ ..=MAX_RECORD_BYTES) = scan else {
            return if ended { Ok(Finding::Nothing) } else { Err(Incomplete) };
        };
        let line = &rest[..length];
        if line.iter().all(|byte| b"\" ".contains(byte) || DELIMITERS.contains(byte)) {
            return Ok(Finding::Other(length));
        }
        let text = String::from_utf8_lossy(line);
        let kind = LogLine::of(line);
        let is_comment = frame::is_comment(line);
        if !self.is_sheet
            && let Some(delimiter) = stated_delimiter(line)
        {
            self.delimiters = vec![delimiter];
        } else if matches!(kind, LogLine::Prefixed(at) if self.names_a_field(&line[at..])) {
            return Ok(Finding::Log);
        } else if let Some(given) = &self.given {
            if let Some(delimiter) = given.delimiter_of_first_row(&text, &self.delimiters) {
                return Ok(Finding::Table(
                    given.clone().ending_at(self.at, self.titles),
                    delimiter,
                ));
            }
        } else {
            let header = self.as_header(rest, ended)?;
            if let Some((header, delimiter)) = header.as_ref().and_then(HeaderCandidate::if_certain)
            {
                return Ok(Finding::Table(header, delimiter));
            }
            let may_be_row = !is_comment || line.get(1).is_some_and(u8::is_ascii_digit);
            if may_be_row && let Some((header, delimiter)) = self.best_fit(&text) {
                return Ok(Finding::Table(header, delimiter));
            }
            self.candidates.extend(header);
            self.candidates.drain(..self.candidates.len().saturating_sub(MAX_CANDIDATES));
        }
        self.titles += usize::from(!is_comment && stated_delimiter(line).is_none());
        if self.first_row.is_none() {
            self.look_for_row(&text);
        }
        self.has_banner |= kind == LogLine::Banner;
        self.first_line.get_or_insert_with(|| {
            if self.is_sheet { text.replace('"', "").trim_matches(',').into() } else { text.into() }
        });
        Ok(Finding::Other(length))
    }

    /// Keeps what it takes to say how a table's columns can be named.
    fn look_for_row(&mut self, line: &str) {
        self.first_row = rarest_first(&self.delimiters).find_map(|delimiter| {
            let cells: Vec<_> = cells(line, delimiter).collect();
            let numbers = cells.iter().filter(|cell| is_number(&cell.replace(',', "."))).count();
            let words = cells.iter().filter(|cell| !cell.is_empty()).count() - numbers;
            (numbers > words.max(1)).then_some((cells.len(), delimiter))
        });
        let is_unit = |word: &str| word.is_empty() || Unit::parse(word).is_some();
        if self.first_row.is_none()
            && !line.split([',', ';', '\t', ' ', '"', '(', ')', '[', ']']).all(is_unit)
        {
            self.last_title = Some(line.into());
        }
    }

    /// Whether an object has a key of a body or a field, and is not just some setting of a program.
    fn names_a_field(&self, object: &[u8]) -> bool {
        String::from_utf8_lossy(object)
            .split('"')
            .skip(1)
            .step_by(2)
            .any(|key| self.vocabulary.describes_a_body(key))
    }

    /// The row that `rest` starts with as a header, with the delimiter that finds the most fields.
    fn as_header(&self, rest: &[u8], ended: bool) -> Result<Option<HeaderCandidate>, Incomplete> {
        let mut best: Option<HeaderCandidate> = None;
        for &delimiter in &self.delimiters {
            let length = match frame::row(rest, ended, delimiter, usize::MAX) {
                Scan::Incomplete if !ended => return Err(Incomplete),
                Scan::Line(length) | Scan::Multiline(length) => length,
                _ => continue,
            };
            // Every delimiter that the row lacks gives the same single name.
            if delimiter != self.delimiters[0] && !rest[..length].contains(&delimiter) {
                continue;
            }
            let found = HeaderCandidate::parse(
                &String::from_utf8_lossy(&rest[..length]),
                delimiter,
                self.vocabulary,
            );
            if let Some(found) =
                found.filter(|found| best.as_ref().is_none_or(|best| found.rank() > best.rank()))
            {
                best = Some(found.ending_at(self.at + length, self.titles));
            }
        }
        Ok(best)
    }

    /// The best of the candidates that this row fits. On a tie that is the nearest.
    fn best_fit(&self, row: &str) -> Option<(HeaderCandidate, u8)> {
        let fitting = self
            .candidates
            .iter()
            .filter_map(|header| Some((header, header.delimiter_of(row, &self.delimiters)?)));
        match fitting.max_by_key(|(header, _)| header.rank()) {
            Some((header, delimiter)) => Some((header.clone(), delimiter)),
            None => Some((self.candidates.last()?.with_label(row)?, SPACES)),
        }
    }

    fn json(&self, dialect: Dialect, is_log: bool, window: &mut Window) -> Result<Opening> {
        ensure!(
            self.given.is_none(),
            "this is JSON, which names its own values; drop --columns, or use --map"
        );
        // Lines above JSON Lines are framed like the others, so that a damaged record gets its error.
        let passes_over = !matches!(dialect, Dialect::JsonLines) && is_log;
        if passes_over {
            window.advance(self.at);
        }
        Ok(Opening { dialect, has_titles: passes_over, is_log })
    }

    fn table(
        &self,
        candidate: HeaderCandidate,
        delimiter: u8,
        window: &mut Window,
    ) -> Result<Opening> {
        let is_garbled = candidate.text().contains(char::REPLACEMENT_CHARACTER);
        ensure!(!is_garbled || str::from_utf8(&window.rest()[..candidate.end]).is_ok(), NOT_UTF_8);
        window.advance(candidate.end);
        let has_titles = candidate.titles_above > 0;
        let describe = |error: InputError| anyhow!(error.describe(false));
        let mut own = candidate.names_for(delimiter);
        let above =
            self.last_title.as_deref().map(|title| names(title.trim_start_matches('#'), delimiter));
        match above {
            Some(header) if self.given.is_some() => {
                self.vocabulary.add_units_of_header(&mut own, &header).map_err(describe)?
            }
            Some(headings) => self.vocabulary.add_headings(&mut own, &headings),
            None => {}
        }
        let mut header = Header::new(own, delimiter, self.vocabulary).map_err(describe)?;
        header.set_is_sheet(self.is_sheet);
        if self.given.is_some() {
            header.skip_unnamed();
        }
        Ok(Opening { dialect: Dialect::Table(Arc::new(header)), has_titles, is_log: false })
    }

    /// No record was found. A header in a comment may still have no rows, or only bad ones.
    fn last_resort(mut self, window: &mut Window) -> Result<Opening> {
        let candidates = std::mem::take(&mut self.candidates);
        if let Some((header, delimiter)) = candidates.iter().find_map(HeaderCandidate::if_delimited)
        {
            return self.table(header, delimiter, window);
        }
        if self.given.is_none()
            && let Some((count, delimiter)) = self.first_row
        {
            let header =
                self.last_title.map(|title| names(title.trim_start_matches('#'), delimiter));
            let header = header.as_deref().filter(|names| names.len() == count);
            if let Some(advice) = self.vocabulary.naming_advice(count, header) {
                bail!(advice);
            }
        }
        if let Some(header) = candidates.last() {
            bail!(
                "{} looks like a header, but no line has a value for each of its {} names; between spaces, write NA for an empty cell, and put quotes around one with a space in it",
                quoted(&header.text()),
                header.len()
            );
        }
        let is_too_long =
            window.ahead(self.at).0.len() > MAX_RECORD_BYTES && self.titles <= MAX_TITLE_LINES;
        match (&self.first_line, &self.given) {
            (None, _) if !is_too_long => {
                window.advance(self.at);
                Ok(Opening { dialect: Dialect::JsonLines, has_titles: false, is_log: false })
            }
            (first_line, _)
                if first_line.as_ref().is_none_or(|line| line.len() > MAX_RECORD_BYTES) =>
            {
                bail!(
                    "the first line is longer than the limit of 1 MiB, and is not a JSON array; put one scenario on each line"
                )
            }
            (Some(line), _) if line.contains('\0') => bail!(
                "this has zero bytes, so it is not UTF-8 text; if it is UTF-16 without a byte order mark, add --encoding utf-16le"
            ),
            (Some(line), _) if line.contains(char::REPLACEMENT_CHARACTER) => bail!(NOT_UTF_8),
            (first_line, Some(given)) => bail!(
                "no line has a number for the {} names of --columns; it starts with {}. Give one name for each column, and an empty name to skip one",
                given.len(),
                quoted(first_line.as_deref().unwrap_or_default())
            ),
            (first_line, None) => bail!(
                "this is neither JSON nor a table whose header names fields such as {}; it starts with {}. \
                 Name the columns in order with --columns, or by their own names with --map",
                listed(self.vocabulary.typical_names(), "and"),
                quoted(first_line.as_deref().unwrap_or_default())
            ),
        }
    }
}

/// Excel's `sep=;` line.
fn stated_delimiter(line: &[u8]) -> Option<u8> {
    let line = line.strip_prefix(b"\"").unwrap_or(line);
    let (start, rest) = line.split_at_checked(4)?;
    rest.first().copied().filter(|delimiter| {
        start.eq_ignore_ascii_case(b"sep=") && b",;\t|:^~!#".contains(delimiter)
    })
}
