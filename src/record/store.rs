//! One scenario's values as they were read, before validation.

use compact_str::CompactString;
use enumset::EnumSet;
use strum::EnumCount;

use super::{
    choice::Choices,
    field::{Field, Fields, GEOMETRY, OBSERVED},
    key::{BODIES, Key, SCOPES, Scope},
    key_set::KeySet,
    target::{Target, split_unit},
};
use crate::value::{
    DIRECTIONS, Decimal, InputError, Kind, Notation, Parsed, Part, Parts, QUATERNION, Quantity,
    Result, Text, UNKNOWN, Value, axes, quoted,
};

/// As many as a spreadsheet has columns. Each takes far more memory than its few bytes of input.
pub const MAX_PASSTHROUGH: usize = 16_384;

/// How R writes a missing value.
pub const MISSING: &str = "NA";

/// A key or column that is not a field, and so is copied to the output.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passthrough {
    pub name: CompactString,
    /// The key that it looks like a misspelling of.
    pub resembles: Option<Key>,
    /// Neither the name of a result nor given to `--ignore`, so the user gets a note.
    pub is_unknown: bool,
    /// The output already has a column of this name.
    pub clashes: bool,
    pub may_be_restitution: bool,
    /// What its value may be the unit of.
    pub unit_of: Option<UnitOf>,
    /// The field that its value is held in reserve for.
    pub reserve: Option<Box<Target>>,
    /// Whether the output has a column of this name where there is a shape or a weld.
    pub clashes_with_shapes: bool,
}

impl Passthrough {
    /// The field that its value may turn out to be, once the shapes are known.
    pub fn geometry(&self) -> Option<&Target> {
        self.reserve
            .as_deref()
            .filter(|target| (GEOMETRY | Field::SpinAfter).contains(target.key.field))
    }
}

/// What a key or column such as `units`, `mass_unit` or `va_unit` gives the unit of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnitOf {
    Key(Key),
    Quantity(Quantity),
    /// Those of these keys that it fits.
    Among(KeySet),
    Anything,
}

/// A batch clears and refills one record, so an ordinary row allocates nothing.
#[derive(Clone, Debug)]
pub struct Record {
    /// Only the slots of `given` are in use.
    values: [[Parsed; Field::COUNT]; Scope::COUNT],
    given: KeySet,
    pub(super) passthrough: Vec<(Passthrough, Text)>,
    pub(super) has_unread_geometry: bool,
    /// Keys that were read from a column which is copied as well.
    pub copied: KeySet,
    /// Keys whose value in the input was replaced by a flag.
    pub replaced: KeySet,
    /// The number of components that the input has columns or places for, even empty ones; or 0.
    pub declared_dimension: usize,
    /// Keys that were marked with `?`, in whole or in part.
    pub unknown: KeySet,
    /// The parts that were so marked, of any key.
    pub unknown_parts: EnumSet<Part>,
    /// Keys whose value had a NaN or an infinity, and was taken out.
    pub not_finite: KeySet,
    /// Keys of vectors that JSON gave with a null among their components.
    pub with_null: KeySet,
    pub reserves: Reserves,
}

/// The values of copied columns that a command may fall back on.
#[derive(Clone, Debug, Default)]
pub struct Reserves {
    pub fields: Fields,
    /// Why one could not be read. That matters only to a command that needs it.
    pub error: Option<InputError>,
}

const NO_PARTS: Parsed = Parsed { value: Value::Vector(Parts::NONE), notation: EnumSet::empty() };

impl Default for Record {
    fn default() -> Self {
        Self {
            values: [const { [NO_PARTS; Field::COUNT] }; Scope::COUNT],
            given: KeySet::default(),
            passthrough: Vec::new(),
            has_unread_geometry: false,
            copied: KeySet::default(),
            replaced: KeySet::default(),
            declared_dimension: 0,
            unknown: KeySet::default(),
            unknown_parts: EnumSet::empty(),
            not_finite: KeySet::default(),
            with_null: KeySet::default(),
            reserves: Reserves::default(),
        }
    }
}

impl Record {
    pub fn clear(&mut self) {
        self.passthrough.clear();
        (self.given, self.replaced, self.declared_dimension) = Default::default();
        (self.unknown, self.unknown_parts, self.reserves) = Default::default();
        (self.has_unread_geometry, self.copied) = Default::default();
        (self.not_finite, self.with_null) = Default::default();
    }

    /// Adds a value. Every flag, key and cell comes in here.
    #[inline(always)]
    pub fn set<T: Into<Value>>(&mut self, key: &Key, parsed: Parsed<T>) -> Result<()> {
        let Parsed { value, notation } = parsed;
        let is_new = self.given.insert(key);
        let slot = &mut self.values[key.scope as usize][key.field as usize];
        match key.part {
            None if is_new => (slot.notation, slot.value) = (notation, value.into()),
            None => return Err(given_twice(key)),
            Some(part) => {
                if is_new {
                    *slot = NO_PARTS;
                }
                let number = value.into().as_number();
                match (&mut slot.value, number) {
                    (Value::Vector(parts), Some(number)) if parts.has_room_for(part) => {
                        parts.set(part, number)
                    }
                    _ => return Err(given_twice(key)),
                }
                slot.notation |= notation;
            }
        }
        Ok(())
    }

    /// Sets a value whether or not the key has one, as a flag or a sweep does.
    pub fn replace(&mut self, key: Key, mut parsed: Parsed) {
        if let Some((part, number)) = key.part.zip(parsed.value.as_number()) {
            let mut parts = match self.get(key) {
                Some(&Value::Vector(parts)) => parts,
                Some(&Value::Number(x))
                    if x != 0.0 && key.field.spec().kind == Kind::Vector && !key.is_indirect() =>
                {
                    Parts::components(&[x])
                }
                _ => Parts::NONE,
            };
            parts.replace(part, number);
            parsed.value = Value::Vector(parts);
            parsed.notation |= self.parsed(key).map_or(EnumSet::empty(), |whole| whole.notation);
        }
        self.given.insert(&key);
        *self.slot(key) = parsed;
    }

    pub fn pass_through(
        &mut self,
        column: &Passthrough,
        text: Text,
        decimal: Decimal,
    ) -> Result<()> {
        if self.passthrough.len() == MAX_PASSTHROUGH {
            return Err(too_wide());
        }
        if column.geometry().is_some() {
            self.has_unread_geometry = true;
        } else if let Some(target) = &column.reserve {
            self.reserve(target, &column.name, text.plain().trim(), decimal);
        }
        self.passthrough.push((column.clone(), text));
        Ok(())
    }

    fn reserve(&mut self, target: &Target, name: &str, text: &str, decimal: Decimal) {
        if ["", MISSING, UNKNOWN].contains(&text) {
            return;
        }
        self.reserves.fields |= target.key.field;
        let parsed = target.value_type.text(text, decimal);
        if let Err(error) = parsed.and_then(|parsed| self.set(&target.key, parsed)) {
            self.reserves.error.get_or_insert(error.at(quoted(name)));
        }
    }

    /// Takes out every number that was written as `?`.
    #[cold]
    pub fn take_out_unknowns(&mut self) {
        for key in Vec::from_iter(self.written(Notation::Unknown)) {
            self.unknown.insert(&key);
            if let Value::Vector(parts) = &mut self.slot(key).value {
                let marked = parts.iter().filter(|(_, number)| number.is_nan());
                let marked = marked.map(|(part, _)| part).collect();
                parts.remove(marked);
                parts.is_whole = false;
                self.unknown_parts |= marked;
            }
            if self.slot(key).value.parts().is_empty() {
                self.given.remove(key);
            }
        }
    }

    #[cold]
    pub fn take_out_non_finite(&mut self) {
        self.not_finite = self.written(Notation::NotFinite).collect();
        self.given = self.given - self.not_finite;
    }

    /// Reads a mass of 0 as immovable.
    pub fn fix_zero_masses(&mut self) {
        for mass in BODIES.map(|body| Field::Mass.of(body)) {
            if self.get(mass) == Some(&Value::Number(0.0)) {
                self.replace(mass, Value::Number(f64::INFINITY).into());
            }
        }
    }

    /// Sets a value unless the key has one.
    pub fn set_default(&mut self, key: impl Into<Key>, parsed: impl Into<Parsed>) {
        let key = key.into();
        if !self.given.has(key) {
            self.replace(key, parsed.into());
        }
    }

    /// Takes the scenario from another record, and keeps its own values afterwards and its columns.
    pub fn join(&mut self, scenario: &Self) {
        let is_taken = |key: &Key| key.field != Field::Id && !OBSERVED.contains(key.field);
        for (key, parsed) in scenario.entries().filter(|(key, _)| is_taken(key)) {
            self.replace(key, parsed.clone());
        }
        for entry @ (column, _) in &scenario.passthrough {
            if self.passthrough.iter().all(|(own, _)| own.name != column.name) {
                self.passthrough.push(entry.clone());
            }
        }
        self.copied |= scenario.copied;
        self.replaced |= scenario.replaced;
    }

    /// Overwrites this record's values with those of the flags.
    pub fn overlay(&mut self, flags: &Self) {
        for (key, flag) in flags.entries() {
            match &flag.value {
                Value::Vector(parts) if !parts.is_whole => {
                    if parts.given().iter().any(|part| self.is_taken(key.with_part(part))) {
                        self.replaced.insert(&key);
                    }
                    for (part, number) in parts.iter() {
                        self.replace(
                            key.with_part(part),
                            Parsed { value: Value::Number(number), ..*flag },
                        );
                    }
                }
                _ => self.replace(key, flag.clone()),
            }
        }
    }

    /// Converts the target's bare numbers from its unit, which JSON may state after the value.
    pub fn apply_unit(&mut self, target: &Target) -> Result<()> {
        let key = target.key;
        if !self.given.has(key) {
            return Ok(());
        }
        let entry = self.slot(key);
        let is_angle_with_unit =
            key.quantity() == Quantity::Angle && entry.notation.contains(Notation::AngleUnit);
        if (entry.has_unit() || is_angle_with_unit) && key.part.is_none() {
            return Err(key.error("has a unit of its own and one in \"units\"; remove one of them"));
        }
        let converted = target.value_type.convert(&entry.value, key.part)?;
        if key.part.is_none_or(|part| !DIRECTIONS.contains(part)) {
            entry.notation -= Notation::Bare;
        }
        *entry = Parsed { notation: entry.notation | converted.notation, ..converted };
        self.restate(key);
        Ok(())
    }

    /// Rewrites the copy of a value that depends on something which is not copied: a unit from
    /// elsewhere, or a decimal comma.
    pub(super) fn restate(&mut self, key: Key) {
        let Some(value) =
            self.get(key).filter(|_| self.copied.has(key) && key.part.is_none()).cloned()
        else {
            return;
        };
        for (column, text) in &mut self.passthrough {
            if let Some(target) = column.geometry().filter(|target| target.key == key) {
                let unit = target.value_type.unit.filter(|_| split_unit(&column.name).1.is_some());
                let mut json =
                    value.to_json(&|number| unit.map_or(number, |unit| unit.in_this_unit(number)));
                if key.field == Field::Orientation {
                    json = QUATERNION.into_iter().zip(value.numbers()).collect();
                }
                *text = Text::Json(json.to_string().into());
            }
        }
    }

    pub fn given(&self) -> KeySet {
        self.given
    }

    /// The whole value of the key's field.
    pub fn get(&self, key: impl Into<Key>) -> Option<&Value> {
        self.parsed(key.into()).map(|parsed| &parsed.value)
    }

    /// The whole keys and their values.
    pub fn entries(&self) -> impl Iterator<Item = (Key, &Parsed)> + Clone {
        SCOPES.into_iter().flat_map(|scope| self.entries_of(scope))
    }

    pub fn entries_of(&self, scope: Scope) -> impl Iterator<Item = (Key, &Parsed)> + Clone {
        let values = &self.values[scope as usize];
        self.given.of(scope).iter().map(move |field| (field.of(scope), &values[field as usize]))
    }

    pub fn choice<T: Copy, const N: usize>(&self, field: Field, choices: &Choices<T, N>) -> T {
        choices.meaning(match self.get(field) {
            Some(Value::Word(word)) => Some(word),
            _ => None,
        })
    }

    pub fn id(&self) -> Option<&Text> {
        if let Value::Text(id) = self.get(Field::Id)? { Some(id) } else { None }
    }

    /// The id as a key to look it up by. Some tools turn the id 7 into 7.0.
    pub fn id_key(&self) -> Option<CompactString> {
        let id = self.id()?.plain();
        let whole = id.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok());
        Some(whole.unwrap_or(&id).trim().into())
    }

    pub fn passthrough(&self) -> &[(Passthrough, Text)] {
        &self.passthrough
    }

    /// The name of a copied column that may hold the restitution.
    pub fn restitution_lookalike(&self) -> Option<&str> {
        let mut columns = self.passthrough.iter().map(|(column, _)| column);
        columns.find(|column| column.may_be_restitution).map(|column| column.name.as_str())
    }

    /// Drops a copied value that turned out to be part of the scenario.
    pub(super) fn consume(&mut self, name: &str) {
        self.passthrough.retain(|(column, _)| column.name != name);
    }

    /// Every way in which its numbers were written.
    pub fn notation(&self) -> EnumSet<Notation> {
        let compass = self.parts_given().contains(Part::Bearing).then_some(Notation::Compass);
        self.entries().map(|(_, parsed)| parsed.notation).sum::<EnumSet<_>>()
            | EnumSet::from_iter(compass)
    }

    /// Every part that some vector is given by.
    pub fn parts_given(&self) -> EnumSet<Part> {
        self.entries().map(|(_, parsed)| parsed.value.parts()).sum()
    }

    /// The keys whose values were written in this way.
    pub fn written(&self, notation: Notation) -> impl Iterator<Item = Key> {
        self.entries()
            .filter(move |(_, parsed)| parsed.notation.contains(notation))
            .map(|(key, _)| key)
    }

    /// Gives each sum of unit vectors a 0 for the components that it does not mention.
    #[cold]
    pub fn complete_unit_vectors(&mut self, dimension: usize) {
        for key in Vec::from_iter(self.written(Notation::UnitVectors)) {
            let is_planar_spin = key.field.spec().kind == Kind::Spin && dimension < 3;
            if let (Value::Vector(parts), false) = (&mut self.slot(key).value, is_planar_spin) {
                (axes(dimension) - parts.given()).iter().for_each(|axis| parts.set(axis, 0.0));
            }
        }
    }

    /// Whether setting the key would overwrite or contradict a value.
    pub fn is_taken(&self, key: Key) -> bool {
        match (self.get(key), key.part) {
            (Some(Value::Vector(parts)), Some(part)) => !parts.has_room_for(part),
            (value, _) => value.is_some(),
        }
    }

    pub(super) fn parsed(&self, key: Key) -> Option<&Parsed> {
        self.given.has(key).then(|| &self.values[key.scope as usize][key.field as usize])
    }

    fn slot(&mut self, key: Key) -> &mut Parsed {
        &mut self.values[key.scope as usize][key.field as usize]
    }
}

#[cold]
fn given_twice(key: &Key) -> InputError {
    let cause = if key.is_indirect() {
        format!("gives what another value of `{}` does", key.whole())
    } else {
        "is given twice".into()
    };
    InputError::new(format!("`{key}` {cause}; remove one, or name it in --ignore"))
}

pub fn too_wide() -> InputError {
    InputError::new(format!(
        "there are more than {MAX_PASSTHROUGH} keys or columns; remove some, or nest them under one key"
    ))
}
