//! `--default`: values for the fields that a record leaves out.

use crate::{
    record::{
        DefaultUnits,
        fields::{
            field::{Field, Fields},
            key::{Key, Scope},
            key_set::KeySet,
        },
        names::Target,
        values::{stand_in::derive_for_ball, store::Record},
    },
    value::{Decimal, Result, Value, quoted},
};

#[derive(Default)]
pub struct Defaults {
    scenario: Record,
    /// For each ball of a scene.
    ball: Record,
}

impl Defaults {
    /// Adds `FIELD=VALUE`.
    pub fn add(&mut self, text: &str, fields: Fields) -> Result<()> {
        let Some((name, value)) = text.split_once('=') else {
            let text = quoted(text);
            return Err(
                format!("{text} needs a field and a value; write it as restitution=1").into()
            );
        };
        let (target, record) = match Target::of_element(Field::Bodies, name) {
            Ok(target) if fields.contains(Field::Bodies) => {
                self.ball.set(&target.key, target.value_type.text(value, Decimal::Point)?)?;
                return derive_for_ball(&mut self.ball);
            }
            _ => (Target::parse(name, fields)?, &mut self.scenario),
        };
        if target.is_sd {
            return record.read_deviation(&target, value, Decimal::Point);
        }
        record.set(&target.key, target.value_type.text(value, Decimal::Point)?)
    }

    pub fn apply_units(&mut self, units: &DefaultUnits) -> Result<()> {
        self.scenario.apply_default_units(units)?;
        self.ball.apply_default_units(units)
    }

    pub fn is_empty(&self) -> bool {
        self.keys().is_empty()
    }

    pub fn keys(&self) -> KeySet {
        self.scenario.given() | self.ball.given()
    }

    pub fn apply(&self, record: &mut Record) -> Result<()> {
        record.fill_from(&self.scenario);
        if self.ball.given().is_empty() {
            return Ok(());
        }
        record.edit_list(Field::Bodies, |ball| {
            ball.fill_from(&self.ball);
            Ok(())
        })
    }
}

impl Record {
    fn fill_from(&mut self, defaults: &Self) {
        let given = self.given().with_derived();
        let is_on = |field| self.get(field) == Some(&Value::Switch(true));
        // Bodies that are joined have no use for either coefficient.
        let is_joined = is_on(Field::Stick) || is_on(Field::Weld);
        let is_wanted = |key: Key| {
            let is_coefficient = key.scope == Scope::Scenario
                && matches!(key.field, Field::Restitution | Field::Friction);
            !(given.has(key) || is_joined && is_coefficient)
        };
        for (key, parsed) in defaults.entries() {
            if is_wanted(key) {
                self.replace(key, parsed.clone());
            }
        }
        let deviations = defaults.deviations.iter().filter(|deviation| is_wanted(deviation.key));
        self.deviations.extend(deviations.cloned());
    }
}
