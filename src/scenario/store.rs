//! A record's values, laid out so that setting one is a store and a bit, and so that questions about
//! all the fields at once are questions about a few words.

use collide::{Vector, nalgebra::Matrix3};

use super::{
    fields::{FIELDS, Field, Fields, Part},
    names::Target,
    values::{Parts, Value},
};

/// Each field has a slot for each [`Part`], and this one for a plain number.
const PLAIN: usize = Part::ALL.len();
const SLOTS: usize = PLAIN + 1;

#[derive(Clone, Debug)]
pub struct Values {
    pub given: Fields,
    /// The fields whose slot holds a number. The other slots hold stale ones.
    filled: [Fields; SLOTS],
    /// Vectors that were written as one value, and the fields that hold a word or a tensor.
    whole: Fields,
    words: Fields,
    tensors: Fields,
    numbers: [[f64; SLOTS]; FIELDS.len()],
    choices: [usize; FIELDS.len()],
    inertias: [Matrix3<f64>; 2],
}

impl Default for Values {
    fn default() -> Self {
        let none = Fields::default();
        Self {
            given: none,
            filled: [none; SLOTS],
            whole: none,
            words: none,
            tensors: none,
            numbers: [[0.0; SLOTS]; FIELDS.len()],
            choices: [0; FIELDS.len()],
            inertias: [Matrix3::zeros(); 2],
        }
    }
}

#[inline(always)]
fn slot(target: &Target) -> usize {
    target.part.map_or(PLAIN, |part| part as usize)
}

/// Slots that a table fills in nearly every row, so that they can be marked all at once.
#[derive(Clone, Debug, Default)]
pub struct Reservation {
    given: Fields,
    filled: [Fields; SLOTS],
}

impl Reservation {
    pub fn add(&mut self, target: &Target) {
        self.filled[slot(target)].add(target.field);
        self.given.add(target.field);
    }
}

impl Values {
    /// Marks slots of an empty record as filled. Each must then be given its number, or be released.
    #[inline]
    pub fn reserve(&mut self, reservation: &Reservation) {
        (self.given, self.filled) = (reservation.given, reservation.filled);
    }

    #[inline(always)]
    pub fn put_reserved(&mut self, target: &Target, number: f64) {
        self.numbers[target.field as usize][slot(target)] = number;
    }

    pub fn release(&mut self, target: &Target) {
        self.filled[slot(target)].remove(target.field);
        if !self.filled.iter().any(|fields| fields.has(target.field)) {
            self.given.remove(target.field);
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        (self.given, self.filled, self.whole, self.words, self.tensors) = Default::default();
    }

    /// The fields that hold a plain number.
    #[inline(always)]
    pub fn plain(&self) -> Fields {
        self.filled[PLAIN]
    }

    #[inline(always)]
    pub fn with_part(&self, part: Part) -> Fields {
        self.filled[part as usize]
    }

    #[inline(always)]
    pub fn whole_vectors(&self) -> Fields {
        self.whole
    }

    #[inline(always)]
    pub fn tensors(&self) -> Fields {
        self.tensors
    }

    /// Whether setting the target would overwrite or contradict what is there.
    #[inline(always)]
    pub fn is_taken(&self, target: &Target) -> bool {
        let taken = if target.part.is_none() {
            self.given
        } else {
            self.filled[slot(target)] | self.plain() | self.whole
        };
        taken.has(target.field)
    }

    #[inline(always)]
    pub fn number(&self, field: Field) -> Option<f64> {
        if self.plain().has(field) { Some(self.numbers[field as usize][PLAIN]) } else { None }
    }

    #[inline(always)]
    pub fn word(&self, field: Field) -> Option<usize> {
        if self.words.has(field) { Some(self.choices[field as usize]) } else { None }
    }

    /// The vector, if it has its first `dimension` components.
    #[inline(always)]
    pub fn components(&self, field: Field, dimension: usize) -> Option<Vector> {
        let [x, y, z, ..] = self.numbers[field as usize];
        let [with_x, with_y, with_z, ..] = self.filled;
        match dimension {
            2 if (with_x & with_y).has(field) => Some(Vector::new(x, y, 0.0)),
            3 if (with_x & with_y & with_z).has(field) => Some(Vector::new(x, y, z)),
            1 if with_x.has(field) => Some(Vector::new(x, 0.0, 0.0)),
            _ => None,
        }
    }

    /// An inertia's three moments, or the nine entries of its tensor by columns.
    pub fn moments(&self, field: Field) -> &[f64] {
        if self.tensors.has(field) {
            self.inertias[usize::from(field == Field::Ib)].as_slice()
        } else {
            &self.numbers[field as usize][..3]
        }
    }

    pub fn get(&self, field: Field) -> Option<Value> {
        if let Some(value) =
            self.number(field).map(Value::Number).or(self.word(field).map(Value::Word))
        {
            return Some(value);
        }
        if self.tensors.has(field) {
            return Some(Value::Tensor(Matrix3::from_column_slice(self.moments(field))));
        }
        let mut parts = Parts::default();
        parts.whole = self.whole.has(field);
        for part in Part::ALL.into_iter().filter(|&part| self.with_part(part).has(field)) {
            parts.set(part, self.numbers[field as usize][part as usize]);
        }
        (!parts.given.is_empty()).then_some(Value::Vector(parts))
    }

    #[inline(always)]
    pub fn put_number(&mut self, target: &Target, number: f64) {
        self.put_reserved(target, number);
        self.filled[slot(target)].add(target.field);
        self.given.add(target.field);
    }

    #[inline(always)]
    pub fn put_components(&mut self, field: Field, components: &[f64]) {
        for (part, &number) in Part::AXES.into_iter().zip(components) {
            self.put_number(&Target::part(field, part), number);
        }
        self.whole.add(field);
    }

    /// Replaces all that the field holds.
    pub fn put(&mut self, field: Field, value: Value) {
        let kinds = [&mut self.whole, &mut self.words, &mut self.tensors];
        self.filled.iter_mut().chain(kinds).for_each(|fields| fields.remove(field));
        self.given.add(field);
        match value {
            Value::Number(number) => self.put_number(&Target::whole(field), number),
            Value::Vector(parts) => {
                for (part, number) in parts.iter() {
                    self.put_number(&Target::part(field, part), number);
                }
                self.whole.add_if(parts.whole, field);
            }
            Value::Tensor(tensor) => {
                self.inertias[usize::from(field == Field::Ib)] = tensor;
                self.tensors.add(field);
            }
            Value::Word(index) => {
                self.choices[field as usize] = index;
                self.words.add(field);
            }
        }
    }
}
