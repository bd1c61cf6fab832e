//! A table's header: what each column holds.

use std::collections::HashSet;

use super::cells::cells;
use crate::{
    input::frame::SPACES,
    record::{
        Binding, Doubt, Key, KeySet, MAX_PASSTHROUGH, MISSING, Meaning, Passthrough, Target,
        Vocabulary, bind, share_out_units, split_runs, split_unit, too_wide,
    },
    value::{
        InputError, Kind, MAGNITUDES, Part, Result, Unit, dimensions_needed, quoted,
        starts_like_number,
    },
};

#[derive(Clone, Debug)]
pub struct Header {
    pub delimiter: u8,
    /// From a workbook, so that a cell without quotes is a number or a boolean, and never text.
    pub is_sheet: bool,
    /// Whether the user has named the decimal mark, so that the other one separates thousands.
    pub has_stated_mark: bool,
    pub columns: Vec<InputColumn>,
    /// The number of dimensions, if the names of the columns tell it.
    pub dimension: Option<usize>,
    /// The readings of its names that the user may not expect.
    pub notes: Vec<String>,
    /// Where runs stand side by side: the name of each, and the header that reads it alone.
    pub runs: Vec<(String, Header)>,
    /// Whether a row may end early, as where one run is shorter than another.
    pub is_ragged: bool,
}

#[derive(Clone, Debug)]
pub struct InputColumn {
    pub name: String,
    pub role: Role,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Role {
    /// A field that a plain number can fill.
    Number(Target),
    Word(Target),
    Deviation(Target),
    Replaced(Key, Target),
    Passthrough(Passthrough),
    /// A column with no name, such as those at a spreadsheet's edge. Empty cells in it are dropped.
    Unnamed(Passthrough),
    /// A first column with no name. Whole numbers in it are a dataframe's index, and are dropped.
    Index(Passthrough),
    /// A column that `--columns` gives no name.
    Skipped,
}

pub fn in_column(name: &str, error: InputError) -> InputError {
    error.at(format!("column {}", quoted(name)))
}

impl Header {
    pub fn new(names: Vec<String>, delimiter: u8, vocabulary: &Vocabulary) -> Result<Self> {
        if names.len() > MAX_PASSTHROUGH {
            return Err(too_wide());
        }
        let mut runs = Vec::new();
        for (name, own_names) in split_runs(&names, vocabulary)? {
            let mut own = Self::of_one_run(own_names, delimiter, vocabulary)?;
            own.skip_unnamed();
            own.is_ragged = true;
            runs.push((name, own));
        }
        let Some((_, first)) = runs.first() else {
            return Self::of_one_run(names, delimiter, vocabulary);
        };
        // For framing, each column has the role that it has in its own run.
        let mut whole = first.clone();
        for (index, name) in names.into_iter().enumerate() {
            let roles = runs.iter().map(|(_, own)| &own.columns[index].role);
            let role = roles.into_iter().find(|role| !matches!(role, Role::Skipped));
            whole.columns[index] =
                InputColumn { name, role: role.cloned().unwrap_or(Role::Skipped) };
        }
        Ok(Self { runs, ..whole })
    }

    pub fn set_is_sheet(&mut self, is_sheet: bool) {
        self.is_sheet = is_sheet;
        for (_, own) in &mut self.runs {
            own.is_sheet = is_sheet;
        }
    }

    fn of_one_run(names: Vec<String>, delimiter: u8, vocabulary: &Vocabulary) -> Result<Self> {
        let Binding { mut meanings, notes } =
            bind(&Vec::from_iter(names.iter().map(String::as_str)), vocabulary);
        if let Some(mapping) = vocabulary.unused_mapping(&names) {
            return Err(mapping.unused("the header has no such column"));
        }
        share_out_units(&mut meanings);
        let mut header = Self {
            delimiter,
            is_sheet: false,
            has_stated_mark: false,
            columns: Vec::new(),
            dimension: None,
            notes,
            runs: Vec::new(),
            is_ragged: false,
        };
        let mut seen = HashSet::new();
        for (index, (name, meaning)) in names.into_iter().zip(meanings).enumerate() {
            let meaning = meaning.map_err(|error| in_column(&name, error))?;
            let numbered = |stem: &str, column| Passthrough {
                name: format!("{stem}_{}", index + 1).into(),
                ..column
            };
            let role = match meaning {
                Meaning::Passthrough(column)
                    if index == 0 && matches!(name.as_str(), "" | "Unnamed: 0") =>
                {
                    Role::Index(numbered("column", column))
                }
                Meaning::Passthrough(column) if name.is_empty() => {
                    Role::Unnamed(numbered("column", column))
                }
                Meaning::Passthrough(column) if seen.insert(name.clone()) => {
                    Role::Passthrough(column)
                }
                Meaning::Passthrough(column) => Role::Passthrough(numbered(&name, column)),
                Meaning::Replaced(key, target) => Role::Replaced(key, target),
                Meaning::Deviation(target) => Role::Deviation(target),
                Meaning::Field(target) if target.value_type.kind.is_numeric() => {
                    Role::Number(target)
                }
                Meaning::Field(target) => Role::Word(target),
            };
            header.columns.push(InputColumn { name, role });
        }
        header.settle_doubts()?;
        header.dimension = header.dimension_by_names();
        Ok(header)
    }

    pub fn skip_unnamed(&mut self) {
        let unnamed = self.columns.iter_mut().filter(|column| column.name.is_empty());
        for column in unnamed {
            column.role = Role::Skipped;
        }
    }

    pub fn given(&self) -> KeySet {
        self.keys().map(|(_, key)| key).collect()
    }

    pub fn passthrough(&self) -> impl Iterator<Item = &Passthrough> {
        self.columns.iter().filter_map(|column| match &column.role {
            Role::Passthrough(passthrough) => Some(passthrough),
            _ => None,
        })
    }

    pub fn has_deviations(&self) -> bool {
        self.columns.iter().any(|column| matches!(column.role, Role::Deviation(_)))
    }

    /// Keeps a first column without a name if it has a label in this row, the first. Returns a note
    /// if it has a row number.
    pub fn settle_index(&mut self, row: &str) -> Option<String> {
        let first = self.columns.first_mut()?;
        let Role::Index(column) = &first.role else { return None };
        let cell = cells(row, self.delimiter).next().filter(|cell| !cell.is_empty())?;
        if is_row_number(&cell) {
            return Some(
                "the first column has no name, so it is taken for a row index and left out".into(),
            );
        }
        first.role = Role::Passthrough(column.clone());
        None
    }

    pub fn keys(&self) -> impl Iterator<Item = (&str, Key)> {
        self.columns.iter().filter_map(|column| match &column.role {
            Role::Number(target) | Role::Word(target) => Some((column.name.as_str(), target.key)),
            _ => None,
        })
    }

    /// Drops the doubts that other columns settle, and refuses a likely misspelling at once.
    fn settle_doubts(&mut self) -> Result<()> {
        let keys: Vec<Key> = self.keys().map(|(_, key)| key).collect();
        let given = self.given();
        for column in &mut self.columns {
            let Role::Passthrough(own) = &mut column.role else { continue };
            match own.doubt {
                Some(doubt) if doubt.is_settled_by(given) => own.doubt = None,
                Some(Doubt::Misspelt(meant)) if keys.iter().any(|key| key.overlaps(meant)) => {
                    own.doubt = None
                }
                Some(doubt @ Doubt::Misspelt(_)) => return Err(doubt.error(&own.name)),
                _ => {}
            }
        }
        Ok(())
    }

    fn dimension_by_names(&self) -> Option<usize> {
        let vectors =
            || self.keys().map(|(_, key)| key).filter(|key| key.field.spec().kind == Kind::Vector);
        let parts =
            vectors().filter_map(|key| key.part).collect::<enumset::EnumSet<Part>>() - MAGNITUDES;
        // A whole vector in one cell may have any size.
        let is_1d = !parts.is_empty() && vectors().all(|key| key.part.is_some());
        Some(dimensions_needed(parts)).filter(|&dimension| dimension > 1 || is_1d)
    }

    /// Whether a line has one cell for each column, and a number where one belongs.
    pub fn looks_like_row(&self, line: &str) -> bool {
        cells(line, self.delimiter).count() == self.columns.len() && self.has_number(line)
    }

    pub fn has_number(&self, line: &str) -> bool {
        let mut cells = cells(line, self.delimiter).zip(&self.columns);
        cells.any(|(cell, column)| {
            matches!(column.role, Role::Number(_) | Role::Replaced(..)) && starts_like_number(&cell)
        })
    }

    /// Whether a line among samples is none: it is short, or has a word where its first number belongs.
    pub fn is_stray(&self, line: &str) -> bool {
        let cells: Vec<_> = cells(line, self.delimiter).collect();
        let is_number = |column: &InputColumn| matches!(column.role, Role::Number(_));
        let Some(last) = self.columns.iter().rposition(is_number) else { return false };
        let first = cells
            .iter()
            .zip(&self.columns)
            .find(|(cell, column)| is_number(column) && !cell.is_empty());
        let is_word = first.is_some_and(|(cell, _)| {
            !starts_like_number(cell) && !cell.eq_ignore_ascii_case("nan") && cell != MISSING
        });
        is_word || cells.len() <= last && !self.is_ragged
    }

    /// This header with the units of the row under it, if that is a row of units: it has some
    /// known unit, and no value.
    pub fn with_units(&self, row: &str) -> Result<Option<Self>> {
        let cells: Vec<_> = cells(row, self.delimiter).collect();
        let unit_of = |index: usize| {
            let cell = cells.get(index).map_or("", |cell| cell.trim());
            match split_unit(cell) {
                (name, Some(unit)) if !starts_like_number(name) => unit,
                _ => cell,
            }
        };
        let fields = || {
            self.columns
                .iter()
                .enumerate()
                .filter(|(_, column)| matches!(column.role, Role::Number(_) | Role::Replaced(..)))
        };
        let is_unit =
            |index: usize| !unit_of(index).is_empty() && Unit::parse(unit_of(index)).is_some();
        let is_value = |index: usize| {
            starts_like_number(unit_of(index)) && !is_unit(index) && unit_of(index) != "1"
        };
        if !fields().any(|(index, _)| is_unit(index)) || fields().any(|(index, _)| is_value(index))
        {
            return Ok(None);
        }
        if self.delimiter == SPACES && cells.len() != self.columns.len() {
            return Err("the row of units must have one for each column; write - for a column that has none".into());
        }
        let mut header = self.clone();
        for (_, own) in &mut header.runs {
            if let Some(with_units) = own.with_units(row)? {
                *own = with_units;
            }
        }
        for (index, InputColumn { name, role }) in header.columns.iter_mut().enumerate() {
            let target = match role {
                Role::Number(target) | Role::Deviation(target) => target,
                Role::Replaced(_, target)
                    if Unit::of(target.key.quantity(), unit_of(index)).is_ok() =>
                {
                    target
                }
                Role::Word(target) if target.value_type.kind.has_unit() => target,
                _ => continue,
            };
            let unit = Some(unit_of(index)).filter(|&unit| unit != MISSING);
            let stated = target.in_unit(unit).map_err(|error| in_column(name, error))?;
            match (target.value_type.unit, stated.value_type.unit) {
                (None, _) => *target = stated,
                (own, Some(_)) if own != stated.value_type.unit => {
                    let unit = quoted(unit_of(index));
                    return Err(in_column(
                        name,
                        format!(
                            "it has a unit of its own, and {unit} in the row of units; remove one"
                        )
                        .into(),
                    ));
                }
                _ => {}
            }
        }
        Ok(Some(header))
    }
}

pub fn is_row_number(cell: &str) -> bool {
    cell.trim().bytes().all(|byte| byte.is_ascii_digit())
}
