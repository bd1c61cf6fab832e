//! Shapes, orientations, contact points and welds in a file.
//!
//! Files have their own columns of these names: `shape_a` may hold `car`, and `contacts` a count.
//! Only a value tells which is meant, so each is first copied like any unknown column, and is read
//! once the whole record is known.

use super::{
    field::Field,
    key::{BODIES, Key},
    key_set::KeySet,
    passthrough::MISSING,
    store::Record,
    target::{Target, split_unit},
};
use crate::value::{
    Decimal, Notation, PLANE, Part, Result, Value, is_meant_as_points, is_meant_as_shape, quoted,
};

impl Record {
    /// `preset` are the keys that flags will set. A table's columns are fixed, so with `is_table`
    /// the values that are read are copied too.
    #[inline(always)]
    pub fn read_geometry(
        &mut self,
        preset: KeySet,
        decimal: Decimal,
        is_table: bool,
    ) -> Result<()> {
        match std::mem::take(&mut self.has_unread_geometry) {
            true => self.read_copies(preset, decimal, is_table),
            false => Ok(()),
        }
    }

    #[inline(never)]
    fn read_copies(&mut self, preset: KeySet, decimal: Decimal, is_table: bool) -> Result<()> {
        let copies = self.passthrough().iter().enumerate().filter_map(|(index, (column, text))| {
            Some((index, *column.geometry()?, text.plain().trim().to_owned()))
        });
        let mut copies: Vec<(usize, Target, String)> = copies.collect();
        // Whether a plane or an angle is meant depends on the other shapes.
        copies
            .sort_by_key(|(_, target, text)| (target.key.field, text.eq_ignore_ascii_case(PLANE)));
        let planes = copies.iter().filter(|(.., text)| text.eq_ignore_ascii_case(PLANE)).count();
        for (index, Target { key, value_type, .. }, text) in copies {
            let (is_blank, given) = (["", MISSING].contains(&text.as_str()), self.given() | preset);
            let parsed = match key.field {
                _ if is_blank || self.rules_out(key, &text, &given) => None,
                Field::Shape if text.eq_ignore_ascii_case(PLANE) => (planes > 1
                    && given.body_fields().contains(Field::Position)
                    || faces_a_shape(key, &given))
                .then(|| value_type.text(&text, decimal)),
                Field::Shape => {
                    is_meant_as_shape(&text, planes > 0).then(|| value_type.text(&text, decimal))
                }
                Field::Contacts => {
                    is_meant_as_points(&text).then(|| value_type.text(&text, decimal))
                }
                Field::Weld => Some(value_type.text(&text, decimal)).filter(Result::is_ok),
                Field::SpinAfter if given.has(Field::Weld) => Some(value_type.text(&text, decimal)),
                _ => given.has(Field::Shape.of(key.scope)).then(|| value_type.text(&text, decimal)),
            };
            self.passthrough[index].0.is_unknown &= !is_blank && parsed.is_none();
            if let Some(parsed) = parsed.filter(|parsed| {
                parsed.as_ref().map_or(true, |parsed| parsed.value != Value::Switch(false))
            }) {
                let place = format!(
                    "{} {}",
                    if is_table { "column" } else { "key" },
                    quoted(&self.passthrough[index].0.name)
                );
                parsed
                    .and_then(|parsed| self.set(&key, parsed))
                    .map_err(|error| error.at(place))?;
                self.copied.insert(&key);
                let has_unit_of_row = value_type.unit.is_some()
                    && split_unit(&self.passthrough[index].0.name).1.is_none();
                if has_unit_of_row || decimal == Decimal::Comma && text.contains(',') {
                    self.restate(key);
                }
            }
        }
        if !is_table {
            let read = std::mem::take(&mut self.copied);
            self.passthrough
                .retain(|(column, _)| column.geometry().is_none_or(|target| !read.has(target.key)));
        }
        Ok(())
    }

    /// Whether the other values leave no room for this one, so that it can only be a label. A
    /// shape that is written as an object is never one.
    fn rules_out(&self, key: Key, text: &str, given: &KeySet) -> bool {
        let is_positive = |field| self.get(field).and_then(Value::as_number) > Some(0.0);
        match key.field {
            Field::Weld => is_positive(Field::Restitution) || is_positive(Field::Friction),
            Field::Shape if !text.starts_with('{') => {
                let is_placed = !given.fields().is_disjoint(Field::Position | Field::Contact);
                let is_ball = given.has(Field::Radius.of(key.scope));
                !is_placed || self.is_1d() || is_ball && !text.to_lowercase().starts_with("ball")
            }
            _ => false,
        }
    }

    fn is_1d(&self) -> bool {
        let is_1d = |body| match self.get(Field::Velocity.of(body)) {
            Some(Value::Number(speed)) => speed.abs() > 0.0,
            Some(Value::Vector(parts)) => {
                parts.is_whole
                    && parts.given() == Part::X
                    && !self.written(Notation::UnitVectors).any(|key| key.scope == body)
            }
            _ => false,
        };
        self.declared_dimension == 1 || BODIES.into_iter().any(is_1d)
    }
}

/// Whether the other body has a shape, or is a ball with a place. Otherwise `plane` is only a word.
fn faces_a_shape(key: Key, given: &KeySet) -> bool {
    let others = BODIES.into_iter().filter(|body| *body != key.scope).map(|body| given.of(body));
    others.into_iter().any(|other| {
        other.contains(Field::Shape) || other.is_superset(Field::Radius | Field::Position)
    })
}
