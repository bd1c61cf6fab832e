//! Which decimal mark each row of a table is read with.
//!
//! The first row that proves a mark sets it for the table. What a row gets depends only on the bytes
//! of the input, and never on how they arrive.

use memchr::memchr;

use super::{
    cells::cells,
    decode::decode_text,
    header::{Header, Role},
};
use crate::{
    record::{Field, KeySet, Target},
    value::{Decimal, Kind, Quantity, Unit, is_number, may_have_decimal_comma, split_number},
};

/// These first rows show whether a column holds plain numbers, even if nothing is in doubt yet.
const SAMPLED_ROWS: u64 = 1024;

#[derive(Default)]
pub struct Marks {
    proved: Option<Decimal>,
    rows: u64,
    /// The whole vectors whose columns have had a plain number other than 0, which is 1D.
    plain: KeySet,
    /// Whether any row has had a cell like `2,5` in such a column.
    has_doubt: bool,
    /// Those in which such a cell was read as a vector.
    read_as_vector: KeySet,
}

/// What one row shows.
#[derive(Default)]
pub struct Evidence {
    point: bool,
    comma: bool,
    /// The whole vectors whose cells are like `2,5`.
    doubtful: KeySet,
    /// It has a value that can only be a vector of several components.
    has_vector: bool,
    /// It has a cell whose value depends on the mark.
    is_ambiguous: bool,
}

impl Marks {
    pub fn proved(&self) -> Option<Decimal> {
        self.proved
    }

    /// The mark of a row that has nothing to add, which most rows are found to be at a glance.
    #[inline(always)]
    pub fn at_a_glance(
        &mut self,
        header: &Header,
        row: &[u8],
        has_quotes: bool,
    ) -> Option<Decimal> {
        self.rows += 1;
        let may_have_comma = has_quotes || header.delimiter != b',';
        let has_nothing = match self.proved {
            Some(Decimal::Comma) => return self.proved,
            _ if self.rows <= SAMPLED_ROWS || self.has_doubt => false,
            Some(_) => !may_have_comma || !has_comma_in_number(row, header.delimiter),
            None => memchr(b'.', row).is_none() && !(may_have_comma && memchr(b',', row).is_some()),
        };
        has_nothing.then(|| self.table_mark(header))
    }

    /// Adds what the row shows to what is known of the table.
    pub fn learn(&mut self, header: &Header, row: &[u8]) -> Evidence {
        let mut shown = Evidence { has_vector: header.dimension > Some(1), ..Evidence::default() };
        for (cell, column) in cells(&decode_text(row), header.delimiter).zip(&header.columns) {
            match &column.role {
                Role::Number(target) => {
                    shown.add(&cell, target);
                    if target.value_type.kind == Kind::Vector && is_plain(&cell) {
                        self.plain.insert(&target.key);
                    }
                    // Between commas, a point is a decimal point unless the table shows otherwise.
                    let marks: &[char] =
                        if header.delimiter == b',' { &[','] } else { &[',', '.'] };
                    shown.is_ambiguous |= self.proved.is_none()
                        && cell.contains(marks)
                        && depends_on_mark(&cell, target);
                }
                Role::Passthrough(_) if header.delimiter != b',' => {
                    shown.comma |= cell.starts_with("0,") && is_number(&cell.replace(',', "."))
                }
                _ => {}
            }
        }
        self.has_doubt |= !shown.doubtful.is_empty() && !shown.has_vector;
        self.proved = self.proved.or(match (shown.point, shown.comma) {
            (false, true) => Some(Decimal::Comma),
            (true, false) => Some(Decimal::Point),
            // Beside a vector, `2,5` is one too.
            (false, false) if shown.has_vector && !shown.doubtful.is_empty() => {
                Some(Decimal::Point)
            }
            _ => None,
        });
        shown
    }

    /// Whether a later row could still settle how this one is read.
    pub fn needs_proof(&self, shown: &Evidence) -> bool {
        self.proved.is_none() && shown.is_ambiguous && !shown.comma
    }

    pub fn decide(&mut self, header: &Header, shown: &Evidence) -> Decimal {
        let mark = self.table_mark(header);
        let doubtful = if shown.has_vector { KeySet::default() } else { shown.doubtful };
        if mark != Decimal::Point {
            mark
        } else if shown.comma || doubtful.overlaps(self.plain) {
            Decimal::Unknown
        } else {
            self.read_as_vector |= doubtful;
            mark
        }
    }

    /// The columns in which `2,5` was read as a vector before they turned out to hold plain numbers.
    pub fn take_regrets(&mut self) -> KeySet {
        let rest = self.read_as_vector - self.plain;
        std::mem::replace(&mut self.read_as_vector, rest) - rest
    }

    fn table_mark(&self, header: &Header) -> Decimal {
        self.proved.unwrap_or(if header.delimiter == b',' {
            Decimal::Point
        } else {
            Decimal::Unknown
        })
    }
}

impl Evidence {
    fn add(&mut self, cell: &str, target: &Target) {
        let is_list = match target.value_type.kind {
            Kind::Vector => !cell.contains(['@', '∠']),
            Kind::Spin | Kind::Inertia(_) => cell.matches(',').count() > 1,
            _ => false,
        };
        if !is_list || !cell.contains(',') {
            let shown = Decimal::shown_by(cell);
            self.point |= shown == Some(Decimal::Point);
            self.comma |= shown == Some(Decimal::Comma);
            self.has_vector |=
                cell.contains(['@', '∠', '(', '[']) && cell.contains([' ', '@', '∠', ';']);
        } else if cell.starts_with(['(', '[']) || cell.contains(';') {
            self.has_vector = true;
        } else if !may_have_decimal_comma(cell)
            || target.key == Field::Normal.into() && is_direction(cell)
        {
            // Before a minus sign, or beside a decimal point, a comma can only be a separator.
            let first = cell.split(',').next().unwrap_or_default();
            self.point |= Decimal::shown_by(first) == Some(Decimal::Point)
                || cell.contains(",-")
                || is_direction(cell) && target.key == Field::Normal.into();
            self.has_vector |= Decimal::of_grouped(cell).is_none();
        } else if depends_on_mark(cell, target) {
            self.doubtful.insert(&target.key);
        } else {
            self.comma |= Decimal::shown_by(cell) == Some(Decimal::Comma);
        }
    }
}

/// A normal in 1D is only a sign, so `1,0` is a vector.
fn is_direction(cell: &str) -> bool {
    cell.bytes().all(|byte| b"-,0123456789".contains(&byte))
}

/// One number other than 0, with or without a unit.
fn is_plain(cell: &str) -> bool {
    let is_unit = |rest: &str| {
        rest.is_empty() || Unit::parse(rest).is_some_and(|unit| unit.quantity != Quantity::Angle)
    };
    split_number(cell).is_some_and(|(number, rest)| number != 0.0 && is_unit(rest))
}

fn depends_on_mark(cell: &str, target: &Target) -> bool {
    let is_read = |decimal: Decimal| target.value_type.text(cell, decimal).is_ok();
    !is_read(Decimal::Unknown) && (is_read(Decimal::Point) || is_read(Decimal::Comma))
}

/// Whether some cell has a comma between two digits.
fn has_comma_in_number(row: &[u8], delimiter: u8) -> bool {
    // With no early exit, this compiles to vector instructions.
    let has_any = |bytes: &[u8]| {
        let triples = bytes.iter().zip(bytes.iter().skip(1)).zip(bytes.iter().skip(2));
        triples.fold(false, |found, ((left, &middle), right)| {
            found | (left.is_ascii_digit() & (middle == b',') & right.is_ascii_digit())
        })
    };
    has_any(row)
        && (delimiter != b',' || row.split(|&byte| byte == b'"').skip(1).step_by(2).any(has_any))
}
