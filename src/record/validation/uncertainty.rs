//! Uncertainties that are given apart from their values, and a scenario's list of them all.

use super::scenario::Scenario;
use crate::{
    record::{
        fields::key::Key,
        names::Target,
        values::{
            deviation::{Deviation, Size, Step},
            store::Record,
        },
    },
    value::{
        Decimal, InputError, Kind, Notation, Parsed, Part, Quantity, Result, Value, ValueType,
        axes, listed, quoted, shortest,
    },
};

impl Record {
    /// Reads the text of a name such as `ma_sd`.
    pub fn read_deviation(&mut self, target: &Target, text: &str, decimal: Decimal) -> Result<()> {
        let Target { key, value_type, .. } = *target;
        let Some(number) = text.trim().strip_suffix('%') else {
            return self.add_deviation(key, &value_type.text(text, decimal)?);
        };
        if key.quantity() == Quantity::Ratio {
            return Err(InputError::new(format!(
                "{} is ambiguous, as it may be a share of the value or of 1; write it as a decimal, such as 0.02",
                quoted(text)
            )));
        }
        let plain = ValueType { quantity: Quantity::Ratio, unit: None, ..value_type };
        let first = self.deviations.len();
        self.add_deviation(key, &plain.text(&format!("{number}%"), decimal)?)?;
        for deviation in self.deviations[first..].iter_mut() {
            deviation.size = Size::Relative;
        }
        Ok(())
    }

    /// Takes each number of `parsed` for the standard deviation of that number of the key's value.
    pub fn add_deviation(&mut self, key: Key, parsed: &Parsed) -> Result<()> {
        let has_unit = parsed.has_unit() || parsed.notation.contains(Notation::AngleUnit);
        let steps = Step::to_each(key, &parsed.value);
        if steps.is_empty() {
            return Err("this is not a standard deviation; give a number".into());
        }
        for step in steps {
            if !(0.0..=f64::MAX).contains(&step.length) {
                return Err(InputError::new(format!(
                    "an uncertainty cannot be negative, and must be finite, but is {}; a standard deviation is 0 or more",
                    shortest(step.length)
                )));
            }
            let size = if has_unit { Size::BaseUnits } else { Size::Bare };
            self.deviations.push(Deviation::of(step, size));
        }
        Ok(())
    }

    /// The standard deviation of one number, if one above 0 is given for it.
    pub fn stated_deviation(&self, key: Key) -> Option<f64> {
        let lengths = self.deviations.iter().flat_map(|deviation| {
            let is_own = move |step: &&Step| step.key.overlaps(key);
            deviation.steps.iter().filter(is_own).map(|step| self.length(step, deviation.size))
        });
        Some(lengths.fold(0.0, f64::hypot)).filter(|size| size.is_normal())
    }

    fn length(&self, step: &Step, size: Size) -> f64 {
        let start = || self.get(step.key).and_then(|value| step.start(value)).unwrap_or_default();
        if size == Size::Relative { step.length * start().abs() } else { step.length }
    }

    /// A copy whose numbers have moved by this many times their steps.
    pub fn nudged(&self, steps: &[Step], times: f64, dimension: usize) -> Self {
        let mut record = self.clone();
        record.nudge(steps, times, dimension);
        record
    }

    pub fn nudge(&mut self, steps: &[Step], times: f64, dimension: usize) {
        for step in steps {
            step.take(&mut self.slot(step.key).value, times, dimension);
        }
    }
}

impl Scenario<'_> {
    /// Its uncertainties in base units, each checked against its value.
    pub fn deviations(&self) -> Result<Vec<Deviation>> {
        let mut all: Vec<Deviation> = Vec::new();
        for deviation in self.record.deviations.iter().flat_map(|one| self.for_each_component(one))
        {
            let steps = deviation.steps.iter().map(|step| self.checked(step, deviation.size));
            let steps: Vec<Step> = steps.collect::<Result<_>>()?;
            let place = |steps: &[Step]| steps.first().map(|step| (step.key, step.index));
            let is_rival = |other: &Deviation| {
                place(&other.steps) == place(&steps)
                    && (other.size, deviation.size) != (Size::AsValue, Size::AsValue)
            };
            if all.iter().any(is_rival) {
                return Err(deviation.key.error("its uncertainty is given twice; keep one"));
            }
            if steps.iter().any(|step| step.length != 0.0) {
                all.push(Deviation { steps, ..deviation });
            }
        }
        Ok(all)
    }

    /// One number for the uncertainty of a vector is that of each of its components.
    fn for_each_component(&self, deviation: &Deviation) -> Vec<Deviation> {
        let key = deviation.key;
        let value = self.record.get(deviation.key);
        let is_vector = key.field.spec().kind == Kind::Vector && self.dimension > 1
            || matches!(value, Some(Value::Vector(_)));
        let has_speed = matches!(value, Some(Value::Vector(parts)) if !parts.is_whole && parts.get(Part::Speed).is_some());
        let of = |step: Step| Deviation {
            is_uniform: deviation.is_uniform,
            ..Deviation::of(step, deviation.size)
        };
        match deviation.steps[..] {
            // A plain number beside a direction is a speed, and so is its uncertainty.
            [step] if step.key.part.is_none() && has_speed => {
                vec![of(Step { key: key.with_part(Part::Speed), ..step })]
            }
            [step] if step.key.part.is_none() && is_vector => {
                let along = |axis| Step { key: key.with_part(axis), ..step };
                axes(self.dimension).iter().map(|axis| of(along(axis))).collect()
            }
            _ => vec![deviation.clone()],
        }
    }

    fn checked(&self, step: &Step, size: Size) -> Result<Step> {
        let key = step.key;
        let whole = step.key.whole();
        let parsed = self.record.parsed(key);
        let Some(parsed) = parsed.filter(|parsed| step.start(&parsed.value).is_some()) else {
            let parts = parsed.map(|parsed| parsed.value.parts()).unwrap_or_default();
            let names =
                listed(parts.iter().map(|part| format!("`{}`", key.with_part(part))), "and");
            return match (step.length, parts.is_empty()) {
                (0.0, _) => Ok(*step),
                (_, true) => Err(key.error("has an uncertainty but no number; give one, or leave the uncertainty out")),
                _ => Err(whole.error(format!("is given by {names}, but its uncertainty is not; give the uncertainties of those"))),
            };
        };
        let own_unit = if key.quantity() == Quantity::Angle {
            Notation::AngleUnit
        } else {
            Notation::OtherUnit
        };
        if size == Size::Bare && step.length > 0.0 && parsed.notation.contains(own_unit) {
            return Err(key.error("has a unit, but its uncertainty has none; give that one too"));
        }
        Ok(Step { length: self.record.length(step, size), ..*step })
    }
}
