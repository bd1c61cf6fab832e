//! A row as one JSON object on one line.

use collide::Vector;
use serde::{
    Serialize, Serializer,
    ser::{Error, SerializeMap},
};
use serde_json::value::RawValue;

use crate::{
    output::{
        cell::{Cell, Member},
        layout::{
            renaming::Renaming,
            selected::{Selected, Source},
            selection::UNITS_KEY,
        },
        rows::row::{Failure, Row},
        settings::{Scale, Settings},
    },
    value::{InputError, Quantity, Result, Text, is_terminal_control},
};

/// What it takes to write a cell, beside its scale.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub settings: &'a Settings,
    pub dimension: usize,
}

/// A cell that can be serialised.
struct Scaled<'a>(Json<'a>, &'a Cell<'a>, &'a Scale);

/// The units of an object's converted values, by name.
#[derive(Default)]
struct UnitNames(Vec<(String, String)>);

/// A name as a JSON key, with its colon. Each column's is serialised once, not in every row.
pub fn key(name: &str) -> Vec<u8> {
    let mut key = format!("{}:", serde_json::Value::from(name)).into_bytes();
    escape_terminal_controls(&mut key, 0);
    key
}

/// One row's object, as it is appended to the output.
struct RowObject<'a> {
    json: Json<'a>,
    out: &'a mut Vec<u8>,
    start: usize,
    units: UnitNames,
}

impl<'a> Json<'a> {
    /// `keys` has the [`key`] of each column.
    pub fn row(
        self,
        row: &Row<'_>,
        columns: &[Selected],
        keys: &[Vec<u8>],
        renaming: &Renaming,
        out: &'a mut Vec<u8>,
    ) -> Result<()> {
        let mut object = RowObject::new(self, out);
        for (column, column_key) in columns.iter().zip(keys) {
            if let Some(cell) = &row.cell(column) {
                object.member(&column.name, column_key, cell, &column.scale)?;
            } else if column.source == Source::AllPassthrough {
                for (name, text) in renaming.values(row.scenario.record) {
                    object.entry(&name, &Scaled(self, &Cell::Text(text), &column.scale))?;
                }
            }
        }
        object.end()
    }

    /// The id, the swept values, the line and the error, whichever columns were chosen.
    pub fn failure(
        self,
        failure: &Failure<'_>,
        columns: &[Selected],
        out: &'a mut Vec<u8>,
    ) -> Result<()> {
        let plain = &self.settings.scale(Quantity::Ratio);
        let swept = columns.iter().filter(|column| column.is_swept);
        let members = [("id", failure.record.id().map(Cell::Text), plain)]
            .into_iter()
            .chain(swept.map(|column| (column.name.as_str(), failure.cell(column), &column.scale)))
            .chain([
                ("line", failure.line.map(Cell::Count), plain),
                ("error", Some(Cell::Word(failure.message)), plain),
            ]);
        let mut object = RowObject::new(self, out);
        for (name, cell, scale) in members {
            if let Some(cell) = cell.filter(|cell| self.settings.check(cell, scale).is_ok()) {
                object.member(name, &key(name), &cell, scale)?;
            }
        }
        object.end()
    }

    /// A cell as one piece of text. Words have spaces between them, an object is `name=value`
    /// pairs, and anything else is JSON.
    pub fn flatten(self, cell: &Cell<'_>, scale: &Scale) -> Result<String> {
        let pair = |Member { name, quantity, cell }: &Member<'_>| {
            let scale = self.settings.scale(*quantity);
            let unit =
                scale.unit.as_ref().map(|unit| format!("({})", unit.name)).unwrap_or_default();
            Ok(format!("{name}{unit}={}", self.flatten(cell, &scale)?))
        };
        let pieces: Result<Vec<String>> = match cell {
            Cell::Word(word) => return Ok((*word).into()),
            Cell::List(items) if items.iter().all(|item| matches!(item, Cell::Word(_))) => {
                items.iter().map(|item| self.flatten(item, scale)).collect()
            }
            Cell::Object(members) => members.iter().map(pair).collect(),
            _ => return serde_json::to_string(&Scaled(self, cell, scale)).map_err(from_serde),
        };
        Ok(pieces?.join(" "))
    }
}

impl<'a> RowObject<'a> {
    fn new(json: Json<'a>, out: &'a mut Vec<u8>) -> Self {
        out.push(b'{');
        Self { json, start: out.len(), out, units: UnitNames::default() }
    }

    #[inline(always)]
    fn member(&mut self, name: &str, key: &[u8], cell: &Cell<'_>, scale: &Scale) -> Result<()> {
        self.separate();
        self.out.extend_from_slice(key);
        self.units.add(name, cell, scale);
        match cell {
            Cell::Number(number) => self.number(*number, scale),
            Cell::Vector(vector) => self.vector(vector, scale),
            // The reader has checked it.
            Cell::Text(Text::Json(raw)) if raw.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.out.extend_from_slice(raw.as_bytes());
                Ok(())
            }
            _ => self.other_value(name, cell, scale),
        }
    }

    #[inline(never)]
    fn other_value(&mut self, name: &str, cell: &Cell<'_>, scale: &Scale) -> Result<()> {
        match cell {
            Cell::Object(members) => self.object(name, members),
            _ => self.write(&Scaled(self.json, cell, scale)),
        }
    }

    /// As serde would write it. Most of the output is numbers, and this saves a tenth of the time.
    #[inline(always)]
    fn number(&mut self, number: f64, scale: &Scale) -> Result<()> {
        if !scale.keeps(number) {
            return self.scaled_number(number, scale);
        }
        self.out.extend_from_slice(zmij::Buffer::new().format_finite(number + 0.0).as_bytes());
        Ok(())
    }

    #[inline(never)]
    fn scaled_number(&mut self, number: f64, scale: &Scale) -> Result<()> {
        serde_json::to_writer(&mut *self.out, &Number(number, scale)).map_err(from_serde)
    }

    #[inline(always)]
    fn vector(&mut self, vector: &Vector, scale: &Scale) -> Result<()> {
        self.out.push(b'[');
        self.number(vector.x, scale)?;
        for axis in 1..3 {
            if axis < self.json.dimension {
                self.out.push(b',');
                self.number(vector[axis], scale)?;
            }
        }
        self.out.push(b']');
        Ok(())
    }

    /// An object under a key leaves the units of its members to the row.
    fn object(&mut self, name: &str, members: &[Member<'_>]) -> Result<()> {
        self.write(&Members { json: self.json, members, names_units: false })?;
        for Member { name: member, quantity, cell } in members.iter() {
            self.units.add(&format!("{name}.{member}"), cell, &self.json.settings.scale(*quantity));
        }
        Ok(())
    }

    fn entry(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        self.separate();
        self.write(&name)?;
        self.out.push(b':');
        self.write(value)
    }

    #[inline(always)]
    fn separate(&mut self) {
        if self.out.len() > self.start {
            self.out.push(b',');
        }
    }

    fn write(&mut self, value: &impl Serialize) -> Result<()> {
        let start = self.out.len();
        serde_json::to_writer(&mut *self.out, value).map_err(from_serde)?;
        escape_terminal_controls(self.out, start);
        Ok(())
    }

    fn end(mut self) -> Result<()> {
        let UnitNames(units) = std::mem::take(&mut self.units);
        if !units.is_empty() {
            self.entry(UNITS_KEY, &InOrder(&units))?;
        }
        self.out.push(b'}');
        Ok(())
    }
}

impl UnitNames {
    #[inline(always)]
    fn add(&mut self, name: &str, cell: &Cell<'_>, scale: &Scale) {
        if let Some(unit) = &scale.unit
            && !matches!(cell, Cell::Word(_))
        {
            self.push(name, &unit.name);
        }
    }

    #[inline(never)]
    fn push(&mut self, name: &str, unit: &str) {
        self.0.push((name.into(), unit.into()));
    }
}

/// A nested object.
struct Members<'a> {
    json: Json<'a>,
    members: &'a [Member<'a>],
    names_units: bool,
}

impl Serialize for Members<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let mut units = UnitNames::default();
        for Member { name, quantity, cell } in self.members {
            let scale = self.json.settings.scale(*quantity);
            units.add(name, cell, &scale);
            map.serialize_entry(name, &Scaled(self.json, cell, &scale))?;
        }
        if self.names_units && !units.0.is_empty() {
            map.serialize_entry(UNITS_KEY, &InOrder(&units.0))?;
        }
        map.end()
    }
}

/// Pairs that are serialised as an object, in their own order.
pub struct InOrder<'a, K, V>(pub &'a [(K, V)]);

impl<K: Serialize, V: Serialize> Serialize for InOrder<'_, K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

struct Number<'a>(f64, &'a Scale);

impl Serialize for Number<'_> {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.1.apply(self.0).map_err(|error| S::Error::custom(error.text(false)))? {
            f64::INFINITY => serializer.serialize_str("inf"),
            number => serializer.serialize_f64(number),
        }
    }
}

impl Serialize for Scaled<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(json, cell, scale) = self;
        match cell {
            Cell::Number(number) => Number(*number, scale).serialize(serializer),
            Cell::Spin(spin) if json.dimension < 3 => Number(spin.z, scale).serialize(serializer),
            Cell::Vector(vector) | Cell::Spin(vector) => serializer
                .collect_seq(vector.as_slice()[..json.dimension].iter().map(|&x| Number(x, scale))),
            Cell::Word(word) => word.serialize(serializer),
            Cell::Switch(on) => on.serialize(serializer),
            Cell::Count(count) => count.serialize(serializer),
            Cell::Text(Text::Plain(text)) => text.as_str().serialize(serializer),
            Cell::Text(Text::Json(raw)) => serde_json::from_str::<&RawValue>(raw)
                .map_err(S::Error::custom)?
                .serialize(serializer),
            Cell::List(items) => {
                serializer.collect_seq(items.iter().map(|item| Self(json, item, scale)))
            }
            Cell::Keyed(entries) => serializer
                .collect_map(entries.iter().map(|(key, item)| (key, Self(json, item, scale)))),
            Cell::Object(members) => {
                Members { json, members, names_units: true }.serialize(serializer)
            }
        }
    }
}

fn from_serde(error: serde_json::Error) -> InputError {
    InputError::new(error.to_string())
}

/// Escapes each character from `start` on that JSON allows but a terminal would act on.
fn escape_terminal_controls(out: &mut Vec<u8>, start: usize) {
    if out[start..].iter().copied().fold(0, u8::max) >= 0x7f {
        for character in String::from_utf8_lossy(&out.split_off(start)).chars() {
            if is_terminal_control(character) {
                out.extend(format!("\\u{:04x}", u32::from(character)).bytes());
            } else {
                out.extend(character.encode_utf8(&mut [0; 4]).bytes());
            }
        }
    }
}
