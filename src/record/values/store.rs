//! One scenario's values as they were read, before validation.

use compact_str::CompactString;
use enumset::EnumSet;
use strum::EnumCount;

use super::{deviation::Deviation, element::Element};
use crate::{
    record::{
        Passthrough,
        fields::{
            choice::Choices,
            field::Field,
            key::{Key, SCOPES, Scope},
            key_set::KeySet,
        },
        names::{MAX_PASSTHROUGH, too_wide},
    },
    value::{DIRECTIONS, Kind, Notation, Parsed, Part, Parts, Result, Text, Value, axes},
};

/// A batch clears and refills one record, so an ordinary row allocates nothing.
#[derive(Clone, Debug)]
pub struct Record {
    /// A slot for each key that it has ever had, so that a copy is cheap. Those of `given` are in use.
    slots: Vec<Parsed>,
    /// The index of each key's slot.
    places: [[u16; Field::COUNT]; Scope::COUNT],
    given: KeySet,
    pub passthrough: Vec<(Passthrough, Text)>,
    /// Keys whose value in the input was replaced by a flag.
    pub replaced: KeySet,
    /// Those of them whose value in the input had a unit that is not SI.
    pub replaced_with_unit: KeySet,
    /// Keys that the input has an empty cell or a null for.
    pub blank: KeySet,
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
    pub deviations: Vec<Deviation>,
    /// The sizes that were written with a 0 as their last decimal, and how many decimals they had.
    pub padded: Vec<(f64, i32)>,
    /// A scene's balls, walls and pairs.
    pub elements: Vec<Element>,
    /// The value of each axis of the sweep, if some are in elements.
    pub swept: Vec<f64>,
}

const NO_PLACE: u16 = u16::MAX;
const NO_PARTS: Parsed = Parsed { value: Value::Vector(Parts::NONE), notation: EnumSet::empty() };

impl Default for Record {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            places: [[NO_PLACE; Field::COUNT]; Scope::COUNT],
            given: KeySet::default(),
            passthrough: Vec::new(),
            replaced: KeySet::default(),
            replaced_with_unit: KeySet::default(),
            blank: KeySet::default(),
            declared_dimension: 0,
            unknown: KeySet::default(),
            unknown_parts: EnumSet::empty(),
            not_finite: KeySet::default(),
            with_null: KeySet::default(),
            deviations: Vec::new(),
            padded: Vec::new(),
            elements: Vec::new(),
            swept: Vec::new(),
        }
    }
}

impl Record {
    /// With no value that is written, but with the units of another.
    pub fn with_notation_of(other: &Self) -> Self {
        let mut record = Self::default();
        record.replace(
            Field::Time.into(),
            Parsed { value: Value::Number(0.0), notation: other.notation() },
        );
        record
    }

    pub fn clear(&mut self) {
        self.passthrough.clear();
        self.deviations.clear();
        self.padded.clear();
        self.elements.clear();
        self.swept.clear();
        self.given = KeySet::default();
        self.replaced = KeySet::default();
        self.replaced_with_unit = KeySet::default();
        self.blank = KeySet::default();
        self.declared_dimension = 0;
        self.unknown = KeySet::default();
        self.unknown_parts = EnumSet::empty();
        self.not_finite = KeySet::default();
        self.with_null = KeySet::default();
    }

    /// Adds a value. Every flag, key and cell comes in here.
    pub fn set(&mut self, key: &Key, Parsed { value, notation }: Parsed) -> Result<()> {
        let value = match value {
            Value::Measured(values) => {
                self.take_deviations(*key, &values, notation.contains(Notation::Range))
            }
            value => value,
        };
        let is_new = self.given.insert(key);
        let slot = self.slot(*key);
        match key.part {
            None if is_new => {
                slot.notation = notation;
                slot.value = value;
            }
            None => return self.set_again(*key, Parsed { value, notation }),
            Some(part) => {
                if is_new {
                    *slot = NO_PARTS;
                }
                let number = value.as_number();
                match (&mut slot.value, number) {
                    (Value::Vector(parts), Some(number)) if parts.has_room_for(part) => {
                        parts.set(part, number)
                    }
                    _ => return self.set_again(*key, Parsed { value, notation }),
                }
                slot.notation |= notation;
            }
        }
        Ok(())
    }

    /// Like [`Self::set`], and quicker where the record before had such a number there too.
    #[inline(always)]
    pub fn set_number(&mut self, key: &Key, Parsed { value, notation }: Parsed<f64>) -> Result<()> {
        let place = self.place(*key);
        if let Some(slot) = self.slots.get_mut(place) {
            match (key.part, &mut slot.value) {
                (None, Value::Number(number)) if self.given.insert(key) => {
                    *number = value;
                    slot.notation = notation;
                    return Ok(());
                }
                (Some(Part::X), Value::Vector(parts)) if self.given.insert(key) => {
                    *parts = Parts::NONE;
                    parts.set(Part::X, value);
                    slot.notation = notation;
                    return Ok(());
                }
                (Some(axis @ (Part::Y | Part::Z)), Value::Vector(parts))
                    if self.given.has(*key) && parts.has_room_for(axis) =>
                {
                    parts.set(axis, value);
                    slot.notation |= notation;
                    return Ok(());
                }
                _ => {}
            }
        }
        self.set(key, Parsed { value: value.into(), notation })
    }

    /// Likewise for a vector.
    #[inline(always)]
    pub fn set_vector(
        &mut self,
        key: &Key,
        Parsed { value, notation }: Parsed<Parts>,
    ) -> Result<()> {
        let place = self.place(*key);
        if let Some(Parsed { value: Value::Vector(parts), notation: earlier }) =
            self.slots.get_mut(place)
            && key.part.is_none()
            && self.given.insert(key)
        {
            *parts = value;
            *earlier = notation;
            return Ok(());
        }
        self.set(key, Parsed { value: value.into(), notation })
    }

    /// Sets `contacts` to points that were read one by one.
    pub fn set_contacts(&mut self, points: &[Parsed]) -> Result<()> {
        if points.iter().any(|point| matches!(point.value, Value::Measured(_))) {
            return Err(
                "for several points with an uncertainty, give them all in `contacts`".into()
            );
        }
        let all_have =
            |dimension| points.iter().all(|point| point.value.parts() == axes(dimension));
        let notation: EnumSet<Notation> = points.iter().map(|point| point.notation).sum();
        if !(all_have(2) || all_have(3)) || notation.contains(Notation::Unknown) {
            return Err("several points must each have the same two or three components, as in -1,0 and 1,0".into());
        }
        let value = Value::List(points.iter().map(|point| point.value.clone()).collect());
        self.set(&Field::Contacts.into(), Parsed { value, notation })
    }

    /// Keeps the uncertainties of a measured value, and returns the value.
    #[cold]
    fn take_deviations(&mut self, key: Key, values: &[Value], is_uniform: bool) -> Value {
        let central = values.first().cloned().unwrap_or(Value::Number(0.0));
        // A second name for the same measurement adds no error.
        if self.deviations.iter().any(|earlier| earlier.key.overlaps(key)) && self.is_taken(key) {
            return central;
        }
        let raised = values.iter().skip(1);
        let deviation =
            |raised| Deviation { is_uniform, ..Deviation::between(key, &central, raised) };
        self.deviations.extend(raised.map(deviation));
        central
    }

    /// Adds uncertainties in place of any that the same numbers have, as flags and sweeps do.
    pub fn replace_deviations(&mut self, new: &[Deviation]) {
        self.deviations.retain(|old| new.iter().all(|new| !new.key.overlaps(old.key)));
        self.deviations.extend_from_slice(new);
    }

    /// Sets a value whether or not the key has one, as a flag or a sweep does.
    pub fn replace(&mut self, key: Key, mut parsed: Parsed) {
        if let Some((part, number)) = key.part.zip(parsed.value.as_number()) {
            let mut parts = match self.get(key) {
                Some(&Value::Vector(parts)) => parts,
                // Beside a direction, a plain number is a size.
                Some(&Value::Number(speed)) if speed >= 0.0 && DIRECTIONS.contains(part) => {
                    let mut parts = Parts::NONE;
                    parts.set(Part::Speed, speed);
                    parts
                }
                Some(&Value::Number(x))
                    if x != 0.0 && key.field.spec().kind == Kind::Vector && !key.is_indirect() =>
                {
                    Parts::components(&[x])
                }
                _ => Parts::NONE,
            };
            parts.replace(part, number);
            parsed.value = Value::Vector(parts);
            let mut earlier = self.parsed(key).map_or(EnumSet::empty(), |whole| whole.notation);
            let needs_unit = |(other, number): (Part, f64)| {
                other != part && number != 0.0 && !DIRECTIONS.contains(other)
            };
            if !parts.iter().any(needs_unit) {
                earlier -= Notation::Bare;
            }
            parsed.notation |= earlier;
        }
        self.given.insert(&key);
        *self.slot(key) = parsed;
    }

    /// Removes a whole value.
    pub fn take(&mut self, key: Key) -> Option<Parsed> {
        let taken = self.parsed(key).cloned();
        self.given.remove(key);
        taken
    }

    pub fn pass_through(&mut self, column: &Passthrough, text: Text) -> Result<()> {
        if self.passthrough.len() == MAX_PASSTHROUGH {
            return Err(too_wide());
        }
        self.passthrough.push((column.clone(), text));
        Ok(())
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
        for mass in SCOPES.map(|body| Field::Mass.of(body)) {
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

    pub fn given(&self) -> KeySet {
        self.given
    }

    pub fn is_uncertain(&self) -> bool {
        !self.deviations.is_empty()
    }

    /// The whole value of the key's field.
    pub fn get(&self, key: impl Into<Key>) -> Option<&Value> {
        self.parsed(key.into()).map(|parsed| &parsed.value)
    }

    /// The whole keys and their values.
    pub fn entries(&self) -> impl Iterator<Item = (Key, &Parsed)> + Clone {
        SCOPES.into_iter().flat_map(|scope| self.entries_of(scope))
    }

    /// Its own, and those of its elements.
    pub fn all_entries(&self) -> impl Iterator<Item = (Key, &Parsed)> + Clone {
        let inner = self.elements.iter().flat_map(|element| element.entries.iter());
        self.entries().chain(inner.map(|(key, parsed)| (*key, parsed)))
    }

    pub fn entries_of(&self, scope: Scope) -> impl Iterator<Item = (Key, &Parsed)> + Clone {
        let keys = self.given.of(scope).iter().map(move |field| field.of(scope));
        keys.map(|key| (key, &self.slots[self.place(key)]))
    }

    /// Visits [`Self::entries`] until one fails. It takes half the time of iterating over them.
    #[inline(always)]
    pub fn try_each(&self, mut visit: impl FnMut(Key, &Parsed) -> Result<()>) -> Result<()> {
        for scope in SCOPES {
            let places = &self.places[scope as usize];
            for (first, mut bits) in [0, 64].into_iter().zip(self.given.of(scope).as_array::<2>()) {
                while bits != 0 {
                    let index = first + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    let Some(field) = Field::from_repr(index) else { break };
                    visit(field.of(scope), &self.slots[usize::from(places[index])])?;
                }
            }
        }
        Ok(())
    }

    pub fn edit_entries(&mut self, mut edit: impl FnMut(Key, &mut Parsed)) {
        for scope in SCOPES {
            for field in self.given.of(scope) {
                edit(field.of(scope), self.slot(field.of(scope)));
            }
        }
    }

    #[inline(always)]
    pub fn choice<T: Copy, const N: usize>(
        &self,
        field: Field,
        choices: &Choices<T, N>,
    ) -> Option<T> {
        match self.get(field)? {
            Value::Word(word) => Some(choices.meaning(Some(word))),
            _ => None,
        }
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

    /// Drops a copied value that turned out to be part of the scenario.
    pub fn consume(&mut self, name: &str) {
        self.passthrough.retain(|(column, _)| column.name != name);
    }

    /// Every way in which its numbers were written.
    pub fn notation(&self) -> EnumSet<Notation> {
        let compass = self.parts_given().contains(Part::Bearing).then_some(Notation::Compass);
        self.all_entries().map(|(_, parsed)| parsed.notation).sum::<EnumSet<_>>()
            | EnumSet::from_iter(compass)
    }

    /// Every part that some vector is given by.
    pub fn parts_given(&self) -> EnumSet<Part> {
        let braking = if self.given.fields().contains(Field::BrakingSkid) {
            Part::Skid.into()
        } else {
            EnumSet::empty()
        };
        self.all_entries().map(|(_, parsed)| parsed.value.parts()).sum::<EnumSet<Part>>() | braking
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
                for axis in (axes(dimension) - parts.given()).iter() {
                    parts.set(axis, 0.0);
                }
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

    pub fn parsed(&self, key: Key) -> Option<&Parsed> {
        if self.given.has(key) { self.slots.get(self.place(key)) } else { None }
    }

    #[inline(always)]
    pub fn slot(&mut self, key: Key) -> &mut Parsed {
        let place = self.place(key);
        if place < self.slots.len() { &mut self.slots[place] } else { self.new_slot(key) }
    }

    #[cold]
    fn new_slot(&mut self, key: Key) -> &mut Parsed {
        let place = self.slots.len();
        self.places[key.scope as usize][key.field as usize] = place as u16;
        self.slots.push(NO_PARTS);
        &mut self.slots[place]
    }

    fn place(&self, key: Key) -> usize {
        self.places[key.scope as usize][key.field as usize].into()
    }
}
