//! Which decimal mark each row of a table is read with.
//!
//! The first row that proves a mark sets it for the table. What a row gets depends only on the bytes
//! of the input, and never on how they arrive.

use memchr::memchr;

use super::{
    cells::cells,
    header::{Header, Role},
};
use crate::{
    record::{Field, KeySet, Target},
    value::{
        Decimal, Kind, Parsed, Quantity, Unit, Value, after_marks, dimensions_needed,
        has_uncertainty, is_number, may_have_decimal_comma, split_number,
    },
};

/// These first rows show whether a column holds plain numbers, even if nothing is in doubt yet.
const SAMPLED_ROWS: u64 = 256;

pub struct Marks {
    proved: Option<Decimal>,
    /// Between commas, the mark is a point unless the table shows otherwise.
    is_csv: bool,
    rows: u64,
    /// The vectors that have a column for their whole value. Only there can `2,5` be a vector.
    whole: KeySet,
    /// Those whose columns have had a plain number other than 0, which is 1D.
    plain: KeySet,
    /// Those whose columns have had a cell like `2,5` in a row with no other vector.
    doubted: KeySet,
    /// Those in which such a cell was read as a vector.
    read_as_vector: KeySet,
}

/// What one row shows.
#[derive(Default)]
pub struct MarkEvidence {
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
    pub fn new(header: &Header) -> Self {
        let whole =
            header.keys().map(|(_, key)| key).filter(|key| key.value_type().kind == Kind::Vector);
        let none = KeySet::default();
        Self {
            proved: None,
            is_csv: header.delimiter == b',',
            rows: 0,
            whole: whole.collect(),
            plain: none,
            doubted: none,
            read_as_vector: none,
        }
    }

    pub fn proved(&self) -> Option<Decimal> {
        self.proved
    }

    /// The mark of a row that has nothing to add, as most rows can be seen to have without
    /// splitting them.
    #[inline(always)]
    pub fn at_a_glance(&mut self, row: &[u8]) -> Option<Decimal> {
        self.rows += 1;
        let has_comma = || {
            if self.is_csv {
                memchr(b'"', row).is_some()
                    && row
                        .split(|&byte| byte == b'"')
                        .skip(1)
                        .step_by(2)
                        .any(|cell| cell.contains(&b','))
            } else {
                memchr(b',', row).is_some()
            }
        };
        let watched = if self.rows <= SAMPLED_ROWS { self.whole } else { self.doubted };
        let may_add = match self.proved {
            Some(Decimal::Comma) => false,
            Some(_) if self.is_csv && (self.whole.is_empty() || self.has_only_vectors()) => false,
            _ if !(watched - self.plain).is_empty() => true,
            Some(_) => has_comma(),
            None => memchr(b'.', row).is_some() || has_comma(),
        };
        if !may_add { Some(self.table_mark()) } else { None }
    }

    /// Whether the first rows have shown that no column of whole vectors holds single numbers.
    fn has_only_vectors(&self) -> bool {
        self.rows > SAMPLED_ROWS && self.plain.is_empty() && self.doubted.is_empty()
    }

    /// Adds what the row shows to what is known of the table.
    pub fn learn(&mut self, header: &Header, row: &[u8]) -> MarkEvidence {
        let mut shown =
            MarkEvidence { has_vector: header.dimension > Some(1), ..MarkEvidence::default() };
        for (cell, column) in
            cells(&String::from_utf8_lossy(row), header.delimiter).zip(&header.columns)
        {
            match &column.role {
                Role::Number(target) => self.add_cell(&cell, target, &mut shown),
                Role::Deviation(_) if !self.is_csv => shown.add(Decimal::shown_by(&cell)),
                Role::Replaced(_, target)
                    if !self.is_csv && matches!(target.value_type.kind, Kind::Number(_)) =>
                {
                    shown.add(Decimal::shown_by(&cell))
                }
                Role::Passthrough(_) if !self.is_csv => {
                    shown.comma |= cell.starts_with("0,") && is_number(&cell.replace(',', "."))
                }
                _ => {}
            }
        }
        self.proved = self.proved.or(match (shown.point, shown.comma) {
            (false, true) => Some(Decimal::Comma),
            (true, false) => Some(Decimal::Point),
            // Beside a vector, `2,5` is one too.
            (false, false) if shown.has_vector && !shown.doubtful.is_empty() => {
                Some(Decimal::Point)
            }
            _ => None,
        });
        if shown.has_vector {
            shown.doubtful = KeySet::default();
        }
        self.doubted |= shown.doubtful;
        shown
    }

    fn add_cell(&mut self, cell: &str, target: &Target, shown: &mut MarkEvidence) {
        let has_comma = cell.contains(',');
        let kind = target.value_type.kind;
        if kind == Kind::Vector && !has_comma {
            if !self.plain.has(target.key) && is_plain(cell) {
                self.plain.insert(&target.key);
            }
            shown.has_vector |= is_vector(cell, target);
        }
        if !has_comma && self.proved.is_some() {
            return;
        }
        let is_list = match kind {
            Kind::Vector => has_comma && !cell.contains(['@', '∠']),
            Kind::Spin | Kind::Inertia(_) => cell.matches(',').count() > 1,
            _ => false,
        };
        // Nobody writes an uncertainty of 0 before the next component.
        let is_below_1 =
            |error: &str| error.starts_with("0,") && Decimal::shown_by(error).is_some();
        if has_comma && after_marks(cell).any(is_below_1) {
            shown.comma = true;
        } else if is_list && !has_uncertainty(cell) {
            shown.add_list(cell, target);
        } else if !is_list {
            shown.add(Decimal::shown_by(cell));
        }
        let may_depend = self.proved.is_none() && (has_comma || !self.is_csv && cell.contains('.'));
        shown.is_ambiguous = shown.is_ambiguous || may_depend && depends_on_mark(cell, target);
    }

    /// Whether a later row could still settle how this one is read.
    pub fn needs_proof(&self, shown: &MarkEvidence) -> bool {
        self.proved.is_none() && shown.is_ambiguous && !shown.comma
    }

    pub fn decide(&mut self, shown: &MarkEvidence) -> Decimal {
        let mark = self.table_mark();
        if mark != Decimal::Point {
            mark
        } else if shown.comma && !self.is_csv || shown.doubtful.overlaps(self.plain) {
            Decimal::Unknown
        } else {
            self.read_as_vector |= shown.doubtful;
            mark
        }
    }

    /// The columns in which `2,5` was read as a vector before they turned out to hold plain numbers.
    pub fn take_mixed_columns(&mut self) -> KeySet {
        let rest = self.read_as_vector - self.plain;
        std::mem::replace(&mut self.read_as_vector, rest) - rest
    }

    fn table_mark(&self) -> Decimal {
        self.proved.unwrap_or(if self.is_csv { Decimal::Point } else { Decimal::Unknown })
    }
}

impl MarkEvidence {
    fn add(&mut self, mark: Option<Decimal>) {
        self.point |= mark == Some(Decimal::Point);
        self.comma |= mark == Some(Decimal::Comma);
    }

    /// A cell with a comma, in a column whose values may have several numbers.
    fn add_list(&mut self, cell: &str, target: &Target) {
        let (first, second) = cell.split_once(',').unwrap_or_default();
        // A normal in 1D is only a sign, so `1,0` is a vector.
        let is_direction = target.key == Field::Normal.into()
            && cell.bytes().all(|byte| b"-,0123456789".contains(&byte));
        if cell.starts_with(['(', '[']) || cell.contains(';') {
            self.has_vector = true;
        } else if is_direction || !may_have_decimal_comma(cell) {
            // Before a minus sign, or after a decimal point, a comma can only be a separator.
            self.point |= is_direction
                || cell.contains(",-")
                || Decimal::shown_by(first) == Some(Decimal::Point);
            self.has_vector |= Decimal::of_grouped(cell).is_none();
        } else if matches!(second.as_bytes(), [b'0', b'0'..=b'9', ..]) {
            // Nobody writes the vector (2, 5) as 2,05.
            self.add(Decimal::shown_by(cell));
        } else {
            self.doubtful.insert(&target.key);
        }
    }
}

/// One number other than 0, with or without a unit.
fn is_plain(cell: &str) -> bool {
    let is_unit =
        |text: &str| Unit::parse(text).is_some_and(|unit| unit.quantity != Quantity::Angle);
    split_number(cell)
        .is_some_and(|(number, rest)| number != 0.0 && (rest.is_empty() || is_unit(rest)))
}

/// Whether a cell without commas, such as `12@60` or `[1 2]`, has several components.
fn is_vector(cell: &str, target: &Target) -> bool {
    let has_several = |parsed: Parsed| matches!(parsed.value, Value::Vector(parts) if dimensions_needed(parts.given()) > 1);
    !is_number(cell) && target.value_type.text(cell, Decimal::Point).is_ok_and(has_several)
}

fn depends_on_mark(cell: &str, target: &Target) -> bool {
    let is_read = |decimal: Decimal| target.value_type.text(cell, decimal).is_ok();
    !is_read(Decimal::Unknown) && (is_read(Decimal::Point) || is_read(Decimal::Comma))
}
