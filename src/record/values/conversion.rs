//! Converting a value whose unit is known only after it was read.

use collide::Vector;

use super::{deviation::Size, store::Record};
use crate::{
    record::{fields::key::Key, names::Target},
    value::{DIRECTIONS, DISTANCES, Notation, Parsed, Quantity, Result, Unit, Value},
};

impl Record {
    /// Converts the target's bare numbers from its unit, which JSON may state after the value.
    pub fn apply_unit(&mut self, target: &Target) -> Result<()> {
        let key = target.key;
        self.convert_deviations(target)?;
        if !self.given().has(key) || target.is_sd {
            return Ok(());
        }
        let entry = self.slot(key);
        let is_angle_with_unit =
            key.quantity() == Quantity::Angle && entry.notation.contains(Notation::AngleUnit);
        if is_angle_with_unit || entry.has_unit() && key.part.is_none() {
            return Err(key.error("has a unit of its own and one in \"units\"; remove one of them"));
        }
        let converted = target.value_type.convert(&entry.value, key.part)?;
        if key.part.is_none_or(|part| !DIRECTIONS.contains(part)) {
            entry.notation -= Notation::Bare;
        }
        *entry = Parsed { notation: entry.notation | converted.notation, ..converted };
        Ok(())
    }

    /// Gives this unit to the uncertainties of its quantity that have none, wherever their values are.
    pub fn convert_bare_deviations(&mut self, unit: Unit) -> Result<()> {
        let bare = self.deviations.iter().filter(|deviation| deviation.size == Size::Bare);
        for key in Vec::from_iter(bare.map(|deviation| deviation.key)) {
            if key.quantity() == unit.quantity {
                self.convert_deviations(&Target { is_sd: true, ..Target::new(key, Some(unit)) })?;
            }
        }
        Ok(())
    }

    /// Reads each bare angle about an axis in this unit. Returns whether there is any.
    pub fn convert_turns(&mut self, unit: Unit) -> bool {
        let keys = Vec::from_iter(self.written(Notation::BareTurn));
        for &key in &keys {
            let [w, x, y, z] = self.slot(key).value.numbers()[..] else { continue };
            let axis = Vector::new(x, y, z);
            let half = unit.in_base_unit(axis.norm().atan2(w).to_degrees()).to_radians();
            let turned = axis.try_normalize(0.0).unwrap_or_default() * half.sin();
            let numbers = [half.cos(), turned.x, turned.y, turned.z];
            self.replace(key, Value::List(numbers.map(Value::Number).into()).into());
        }
        !keys.is_empty()
    }

    /// An uncertainty without a unit of its own has that of its value.
    fn convert_deviations(&mut self, target: &Target) -> Result<()> {
        let is_covered = |key: Key| match (target.key.part, key.part) {
            (None, Some(part)) if (DIRECTIONS | DISTANCES).contains(part) => false,
            _ => key.overlaps(target.key),
        };
        for deviation in self.deviations.iter_mut().filter(|deviation| is_covered(deviation.key)) {
            match deviation.size {
                Size::Bare => deviation.size = Size::BaseUnits,
                Size::AsValue if !target.is_sd => {}
                _ => continue,
            }
            for step in &mut deviation.steps {
                step.length = target.value_type.number(step.length)?.value;
            }
        }
        Ok(())
    }
}
