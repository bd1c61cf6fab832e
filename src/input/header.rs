//! A table's header: which line it is, and what each column holds.

use std::{borrow::Cow, collections::HashSet};

use super::cells::Unquoter;
use crate::scenario::{
    fault::{Checked, Fault, quoted},
    fields::{Field, Fields, Kind, Part},
    guard::unguarded,
    names::Target,
    numbers::{Decimal, is_number},
    record::{MOST_CARRIED, too_wide},
    store::Reservation,
    vocabulary::{Key, Map, Other, Vocabulary, misspelt},
};

#[derive(Debug)]
pub struct Header {
    pub delimiter: u8,
    pub columns: Vec<Column>,
    pub reservation: Reservation,
    /// The number of dimensions, if the names of the columns tell it.
    pub dimension: Option<usize>,
}

#[derive(Debug)]
pub struct Column {
    pub name: String,
    pub role: Role,
    /// If a plain number goes into a reserved slot as it is: the field that it then makes bare, unless it is 0.
    pub direct: Option<(Target, Fields)>,
}

#[derive(Debug, PartialEq)]
pub enum Role {
    /// A field that a plain number can fill.
    Numeric(Target),
    Worded(Target),
    Replaced(Field),
    Carried(Other),
    /// It has no name, as the empty columns at a spreadsheet's edge have none.
    Unnamed,
    /// A dataframe's row numbers.
    Index,
}

impl Header {
    pub fn names(row: &str, delimiter: u8) -> Vec<String> {
        Unquoter::new(delimiter).cells(row).map(|cell| unguarded(cell.trim()).to_owned()).collect()
    }

    /// How many fields the names spell, if that is enough for a header. One is enough only beside
    /// flags, and then not next to a number, for `restitution,0.8` above a table is a remark.
    pub fn likeness(names: &[String], vocabulary: &Vocabulary) -> Option<usize> {
        let count = names.iter().filter(|name| vocabulary.is_field(name)).count();
        let supplements_flags =
            vocabulary.preset.has_any(&[Field::Ma, Field::Mb, Field::Va, Field::Vb]);
        (count > 1 || count == 1 && supplements_flags && !names.iter().any(|name| is_number(name)))
            .then_some(count)
    }

    pub fn new(names: Vec<String>, delimiter: u8, vocabulary: &Vocabulary) -> Checked<Self> {
        if names.len() > MOST_CARRIED {
            return Err(too_wide());
        }
        for (index, Map { own, target, .. }) in vocabulary.maps.iter().enumerate() {
            if !names
                .iter()
                .any(|name| vocabulary.mapped(name).is_some_and(|(map, _)| map == index))
            {
                return Err(Fault::new(format!(
                    "--map takes {target} from {}, but the header has no such column; check its spelling",
                    quoted(own)
                )));
            }
        }
        let mut header = Self {
            delimiter,
            columns: Vec::new(),
            reservation: Reservation::default(),
            dimension: None,
        };
        let mut carried = HashSet::new();
        for (index, mut name) in names.into_iter().enumerate() {
            let role = match vocabulary
                .key(&name)
                .map_err(|fault| fault.placed(format!("column {}", quoted(&name))))?
            {
                Key::Other(_) if index == 0 && matches!(name.as_str(), "" | "Unnamed: 0") => {
                    Role::Index
                }
                Key::Other(_) if name.is_empty() => Role::Unnamed,
                Key::Other(other) => Role::Carried(other),
                Key::Replaced(field) => Role::Replaced(field),
                Key::Field(target) => header.role_of(target, &name)?,
            };
            if role == Role::Unnamed
                || matches!(role, Role::Carried(_)) && !carried.insert(name.clone())
            {
                name = format!("{}_{}", if name.is_empty() { "column" } else { &name }, index + 1);
            }
            header.columns.push(Column { name, role, direct: None });
        }
        // Whether a field is absent is a matter of the header, not of one row's empty cell.
        let targets: Vec<Target> = header.targets().map(|(_, target)| *target).collect();
        let is_present = |&(field, part): &(Field, Option<Part>)| {
            let covers = |target: &Target| {
                target.field == field && (target.part == part || target.part.and(part).is_none())
            };
            vocabulary.preset.has(field) || targets.iter().any(covers)
        };
        for Column { name, role, .. } in &mut header.columns {
            if let Role::Carried(other) = role
                && let Some(meant) = other.resembles.take().filter(|meant| !is_present(meant))
            {
                return Err(misspelt(name, meant));
            }
        }
        header.reserve_slots();
        header.dimension = header.dimension_by_names();
        Ok(header)
    }

    /// A column has its slot to itself, unless its field has both a whole column and parts.
    fn reserve_slots(&mut self) {
        let fields = |are_parts: bool| -> Fields {
            self.targets()
                .filter(|(_, target)| target.part.is_some() == are_parts)
                .map(|(_, target)| target.field)
                .collect()
        };
        let contested = fields(true) & fields(false);
        for column in &mut self.columns {
            if let Role::Numeric(target) = column.role
                && target.unit.is_none()
                && !contested.has(target.field)
            {
                self.reservation.add(&target);
                column.direct = Some((
                    target,
                    (target.part != Some(Part::Angle))
                        .then_some(target.field)
                        .into_iter()
                        .collect(),
                ));
            }
        }
    }

    fn role_of(&self, target: Target, name: &str) -> Checked<Role> {
        if let Some((earlier, _)) = self
            .targets()
            .find(|(_, known)| (known.field, known.part) == (target.field, target.part))
        {
            let (earlier, name) = (quoted(earlier), quoted(name));
            return Err(Fault::new(format!(
                "the columns {earlier} and {name} both give {target}; remove one, or add --ignore {name}"
            )));
        }
        let is_worded =
            matches!(target.field.spec().kind, Kind::Text | Kind::Choice(_) | Kind::Switch);
        Ok(if is_worded { Role::Worded(target) } else { Role::Numeric(target) })
    }

    fn targets(&self) -> impl Iterator<Item = (&str, &Target)> {
        self.columns.iter().filter_map(|column| match &column.role {
            Role::Numeric(target) | Role::Worded(target) => Some((column.name.as_str(), target)),
            _ => None,
        })
    }

    pub fn fields(&self) -> Fields {
        self.targets().map(|(_, target)| target.field).collect()
    }

    pub fn carried(&self) -> impl Iterator<Item = (&str, Other)> {
        self.columns.iter().filter_map(|column| match column.role {
            Role::Carried(other) => Some((column.name.as_str(), other)),
            _ => None,
        })
    }

    pub fn has_index(&self) -> bool {
        self.columns.first().is_some_and(|column| column.role == Role::Index)
    }

    fn dimension_by_names(&self) -> Option<usize> {
        let vectors = || {
            self.targets()
                .map(|(_, target)| target)
                .filter(|target| target.field.spec().kind == Kind::Vector)
        };
        let size = |target: &Target| match target.part? {
            Part::X => Some(1),
            Part::Y | Part::Angle => Some(2),
            Part::Z => Some(3),
            Part::Speed => None,
        };
        vectors()
            .filter_map(size)
            .max()
            .filter(|&most| most > 1 || vectors().all(|target| target.part.is_some()))
    }

    /// The decimal mark that these rows prove, unless they prove none or both.
    pub fn decimal_shown_by<'a>(&self, rows: impl Iterator<Item = Cow<'a, str>>) -> Decimal {
        let (mut unquoter, mut point, mut comma) = (Unquoter::new(self.delimiter), false, false);
        for row in rows.filter(|row| memchr::memchr2(b'.', b',', row.as_bytes()).is_some()) {
            for (cell, column) in unquoter.cells(&row).zip(&self.columns) {
                let Role::Numeric(target) = column.role else {
                    let is_decimal = matches!(column.role, Role::Carried(_))
                        && cell.starts_with("0,")
                        && is_number(&cell.replace(',', "."));
                    comma |= is_decimal;
                    continue;
                };
                // In a vector a comma may be a separator, and before a minus sign it must be one.
                let is_vector = target.part.is_none() && target.field.spec().kind == Kind::Vector;
                let first_number =
                    if is_vector { cell.split(',').next().unwrap_or_default() } else { &cell };
                let shown = Decimal::shown_by(first_number);
                point |= shown == Some(Decimal::Point) || cell.contains(",-");
                // A normal in 1D is only a sign, and has no use for decimals.
                point |= is_vector
                    && target.field == Field::Normal
                    && cell.contains(',')
                    && cell.bytes().all(|byte| b"-,0123456789".contains(&byte));
                comma |= shown == Some(Decimal::Comma) && cell.matches(',').count() == 1;
            }
        }
        match (point, comma) {
            (true, false) => Decimal::Point,
            (false, true) => Decimal::Comma,
            _ => Decimal::Unsettled,
        }
    }
}
