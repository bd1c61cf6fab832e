//! A table's header: whether a row is one, and what each column holds.

use std::{borrow::Cow, collections::HashSet};

use super::cells::cells;
use crate::{
    record::{
        Field, Interpretation, Key, KeyResolver, KeySet, MAX_PASSTHROUGH, Mapping, Meaning,
        Passthrough, Target, misspelt, too_wide,
    },
    value::{
        Decimal, InputError, Kind, Part, Result, dimensions_needed, is_number, quoted,
        without_formula_guard,
    },
};

#[derive(Debug)]
pub struct Header {
    pub delimiter: u8,
    pub columns: Vec<InputColumn>,
    /// The number of dimensions, if the names of the columns tell it.
    pub dimension: Option<usize>,
    /// The readings of its names that the user may not expect.
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub struct InputColumn {
    pub name: String,
    pub role: Role,
}

#[derive(Debug)]
#[repr(u8)]
pub enum Role {
    /// A field that a plain number can fill.
    Number(Target),
    Word(Target),
    Replaced(Key),
    Passthrough(Passthrough),
    /// A column with no name, such as those at a spreadsheet's edge. Empty cells in it are dropped.
    Unnamed(Passthrough),
    /// A dataframe's row numbers.
    Index,
}

pub fn in_column(name: &str, error: InputError) -> InputError {
    error.at(format!("column {}", quoted(name)))
}

impl Header {
    pub fn names(row: &str, delimiter: u8) -> Vec<String> {
        cells(row, delimiter).map(|cell| without_formula_guard(cell.trim()).to_owned()).collect()
    }

    /// How many of the names are fields, if that is enough for a header. One is enough only if flags
    /// give the rest, and then not next to a number: `restitution,0.8` above a table is a remark.
    pub fn field_count(names: &[String], resolver: &KeyResolver) -> Option<usize> {
        let has_number = names.iter().any(|name| is_number(name));
        let is_field = |name: &&String| {
            resolver.is_field(name) || !has_number && resolver.is_other_spelling(name)
        };
        let count = names.iter().filter(is_field).count();
        let has_flags = !resolver.preset.body_fields().is_disjoint(Field::Mass | Field::Velocity);
        (count > 1 || count == 1 && has_flags && !has_number).then_some(count)
    }

    pub fn new(names: Vec<String>, delimiter: u8, resolver: &KeyResolver) -> Result<Self> {
        if names.len() > MAX_PASSTHROUGH {
            return Err(too_wide());
        }
        check_mappings(&names, resolver)?;
        let Interpretation { meanings, notes } =
            resolver.interpret(&Vec::from_iter(names.iter().map(String::as_str)));
        let mut header = Self { delimiter, columns: Vec::new(), dimension: None, notes };
        let mut seen = HashSet::new();
        for (index, (name, meaning)) in names.into_iter().zip(meanings).enumerate() {
            let meaning = meaning.map_err(|error| in_column(&name, error))?;
            let numbered = |stem: &str, column| Passthrough {
                name: format!("{stem}_{}", index + 1).into(),
                ..column
            };
            let role = match meaning {
                Meaning::Passthrough(_)
                    if index == 0 && matches!(name.as_str(), "" | "Unnamed: 0") =>
                {
                    Role::Index
                }
                Meaning::Passthrough(column) if name.is_empty() => {
                    Role::Unnamed(numbered("column", column))
                }
                Meaning::Passthrough(column) if seen.insert(name.clone()) => {
                    Role::Passthrough(column)
                }
                Meaning::Passthrough(column) => Role::Passthrough(numbered(&name, column)),
                Meaning::Replaced(key) => Role::Replaced(key),
                Meaning::Field(target) => {
                    header.check_is_new(target.key, &name)?;
                    if target.value_type.kind.is_numeric() {
                        Role::Number(target)
                    } else {
                        Role::Word(target)
                    }
                }
            };
            header.columns.push(InputColumn { name, role });
        }
        header.check_spelling(resolver.preset)?;
        header.dimension = header.dimension_by_names();
        Ok(header)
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

    pub fn has_index(&self) -> bool {
        self.columns.first().is_some_and(|column| matches!(column.role, Role::Index))
    }

    fn keys(&self) -> impl Iterator<Item = (&str, Key)> {
        self.columns.iter().filter_map(|column| match &column.role {
            Role::Number(target) | Role::Word(target) => Some((column.name.as_str(), target.key)),
            _ => None,
        })
    }

    fn check_is_new(&self, key: Key, name: &str) -> Result<()> {
        let Some((earlier, _)) = self.keys().find(|(_, known)| *known == key) else {
            return Ok(());
        };
        let (earlier, name) = (quoted(earlier), quoted(name));
        Err(InputError::new(format!(
            "the columns {earlier} and {name} both give {key}; remove one, or add --ignore {name}"
        )))
    }

    /// Refuses a likely misspelling of a field that has no column. An empty cell in one row does not count.
    fn check_spelling(&mut self, preset: KeySet) -> Result<()> {
        let keys: Vec<Key> = self.keys().map(|(_, key)| key.stands_for().unwrap_or(key)).collect();
        let is_absent = |meant: &Key| {
            !preset.with_derived().has(*meant) && !keys.iter().any(|key| key.overlaps(*meant))
        };
        for column in &mut self.columns {
            if let Role::Passthrough(passthrough) = &mut column.role
                && let Some(meant) = passthrough.resembles.take().filter(is_absent)
            {
                return Err(misspelt(&passthrough.name, meant));
            }
        }
        Ok(())
    }

    fn dimension_by_names(&self) -> Option<usize> {
        let vectors =
            || self.keys().map(|(_, key)| key).filter(|key| key.field.spec().kind == Kind::Vector);
        let parts =
            vectors().filter_map(|key| key.part).collect::<enumset::EnumSet<Part>>() - Part::Speed;
        // A whole vector in one cell may have any size.
        let is_1d = !parts.is_empty() && vectors().all(|key| key.part.is_some());
        Some(dimensions_needed(parts)).filter(|&dimension| dimension > 1 || is_1d)
    }

    /// The decimal mark that these rows prove, unless they prove none or both.
    pub fn decimal_shown_by<'a>(&self, rows: impl Iterator<Item = Cow<'a, str>>) -> Decimal {
        let (mut point, mut comma) = (false, false);
        for row in rows.filter(|row| memchr::memchr2(b'.', b',', row.as_bytes()).is_some()) {
            for (cell, column) in cells(&row, self.delimiter).zip(&self.columns) {
                match &column.role {
                    Role::Number(target) => {
                        let shown = marks_shown_by(&cell, target);
                        (point, comma) = (point || shown.0, comma || shown.1);
                    }
                    Role::Passthrough(_) => {
                        comma |= cell.starts_with("0,") && is_number(&cell.replace(',', "."))
                    }
                    _ => {}
                }
            }
        }
        match (point, comma) {
            (true, false) => Decimal::Point,
            (false, true) => Decimal::Comma,
            _ => Decimal::Unknown,
        }
    }
}

fn check_mappings(names: &[String], resolver: &KeyResolver) -> Result<()> {
    let used: HashSet<usize> =
        names.iter().filter_map(|name| Some(resolver.mapping(name)?.0)).collect();
    match resolver.mappings.iter().enumerate().find(|(index, _)| !used.contains(index)) {
        None => Ok(()),
        Some((_, Mapping { name, target, .. })) => Err(InputError::new(format!(
            "--map takes {} from {}, but the header has no such column; check its spelling",
            target.key,
            quoted(name)
        ))),
    }
}

/// Whether a cell proves that the decimal mark is a point, and whether a comma.
fn marks_shown_by(cell: &str, target: &Target) -> (bool, bool) {
    // In a vector a comma may be a separator, and before a minus sign it must be one.
    let is_vector = target.value_type.kind == Kind::Vector;
    let shown = Decimal::shown_by(if is_vector {
        cell.split(',').next().unwrap_or_default()
    } else {
        cell
    });
    // A normal in 1D is only a sign, so `1,0` is a vector.
    let is_2d_normal = target.key == Field::Normal.into()
        && cell.contains(',')
        && cell.bytes().all(|byte| b"-,0123456789".contains(&byte));
    (
        shown == Some(Decimal::Point) || cell.contains(",-") || is_2d_normal,
        shown == Some(Decimal::Comma) && cell.matches(',').count() == 1,
    )
}
