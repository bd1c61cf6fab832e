//! `--sweep`: one scenario over a range, a list or a grid of values.

use enumset::EnumSet;

use crate::{
    record::{
        DefaultUnits,
        fields::{
            field::{Field, Fields},
            key::{Key, Scope},
        },
        names::{Target, split_unit},
        values::store::Record,
    },
    value::{
        Decimal, InputError, Notation, Parsed, Result, Unit, Value, has_uncertainty, quoted,
        rounded, split_number,
    },
};

pub const MAX_ROWS: u64 = 10_000_000;

const NO_INTERVAL: &str =
    "give a field and its range, with the lower end first, as in va_angle=0:90";

/// Doubles hold this many decimal digits for certain.
const SAFE_DIGITS: i32 = 15;

#[derive(Clone, Debug)]
pub struct Axis {
    pub target: Target,
    /// For a value of a scene's ball or wall: its name, and the key as it was typed.
    pub element: Option<(String, String)>,
    /// The unit of `target` as it was typed.
    pub unit_name: Option<String>,
    points: Points,
    notation: EnumSet<Notation>,
}

#[derive(Clone, Debug)]
enum Points {
    List(Vec<f64>),
    /// Those of `--find`, in base units. Its value is put in from outside.
    Between([f64; 2]),
    /// In the unit of `target`.
    Range {
        start: f64,
        step: f64,
        count: u64,
    },
}

/// The axes of a grid; the last varies fastest. With none, the grid is one point.
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    pub axes: Vec<Axis>,
}

impl Sweep {
    /// Adds `FIELD=START:STOP:STEP` or `FIELD=A,B,C`.
    pub fn add(&mut self, text: &str, fields: Fields, units: &DefaultUnits) -> Result<()> {
        self.push(Axis::parse(text, fields, units, false)?)
    }

    /// Adds `FIELD=LOW:HIGH` as the last axis, and returns its ends.
    pub fn add_sought(
        &mut self,
        text: &str,
        fields: Fields,
        units: &DefaultUnits,
    ) -> Result<[f64; 2]> {
        let axis = Axis::parse(text, fields, units, true)?;
        let Points::Between(ends) = axis.points else { return Err(NO_INTERVAL.into()) };
        self.push(axis)?;
        Ok(ends)
    }

    fn push(&mut self, axis: Axis) -> Result<()> {
        // Until the scene is read, `p` may be a ball's position or a wall's point.
        let key = |axis: &Axis| match axis.target.key {
            key @ Key { field: Field::Point, .. } => Key { field: Field::Position, ..key },
            key => key,
        };
        let owner = |axis: &Axis| (axis.element.clone().map(|(name, _)| name), axis.target.is_sd);
        if self.axes.iter().any(|own| key(own).overlaps(key(&axis)) && owner(own) == owner(&axis)) {
            return Err(InputError::new(format!("{} is swept twice; keep one range", axis.name())));
        }
        if self.len().saturating_mul(axis.len()) > MAX_ROWS {
            return Err(InputError::new(
                "that makes more than 10 million rows; take a larger step or a narrower range",
            ));
        }
        self.axes.push(axis);
        Ok(())
    }

    pub fn len(&self) -> u64 {
        self.axes.iter().map(Axis::len).product()
    }

    /// Each axis's value at one point of the grid, in base units.
    pub fn values(&self, point: u64) -> impl Iterator<Item = (&Axis, f64)> {
        let mut stride = self.len();
        self.axes.iter().map(move |axis| {
            stride /= axis.len();
            (axis, axis.value(point / stride % axis.len()))
        })
    }

    /// The record's own keys whose values it sets.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let own = self.axes.iter().filter(|axis| !axis.target.is_sd && axis.element.is_none());
        own.map(|axis| axis.target.key)
    }

    /// `sought` is the value of the axis of `--find`, which is otherwise left out.
    pub fn apply(&self, point: u64, sought: Option<f64>, record: &mut Record) -> Result<()> {
        let values = || {
            self.values(point).filter_map(|(axis, value)| match axis.points {
                Points::Between(_) => Some((axis, sought?)),
                _ => Some((axis, value)),
            })
        };
        if self.axes.iter().any(|axis| axis.element.is_some()) {
            record.swept.extend(values().map(|(_, value)| value));
        }
        for (axis, value) in values() {
            let key = axis.target.key;
            let parsed = Parsed { value: Value::Number(value), notation: axis.notation };
            if let Some((name, key)) = &axis.element {
                record.replace_in_element(name, key, parsed)?;
            } else if axis.target.is_sd {
                record.deviations.retain(|old| !old.key.overlaps(key));
                record.add_deviation(key, &parsed).map_err(|error| key.error(error))?;
            } else {
                record.replace(key, parsed);
            }
        }
        Ok(())
    }
}

impl Axis {
    fn parse(text: &str, fields: Fields, defaults: &DefaultUnits, is_sought: bool) -> Result<Self> {
        let form = || {
            if is_sought {
                return NO_INTERVAL.into();
            }
            InputError::new(format!(
                "{} is not a sweep; write restitution=0:1:0.1 or ma=1,2,5",
                quoted(text)
            ))
        };
        let (name, values) = text.split_once('=').ok_or_else(form)?;
        let of_element = if fields.contains(Field::Bodies) { in_element(name) } else { None };
        let (element, mut target) = match of_element {
            Some((owner, key)) if Key::named_among(split_unit(name).0, fields).is_none() => {
                (Some((owner, split_unit(&key).0.to_owned())), Target::of_ball_or_wall(&key)?)
            }
            None if fields.contains(Field::Bodies)
                && Target::of_element(Field::Bodies, name).is_ok() =>
            {
                return Err(format!(
                    "{} belongs to a ball; put its name first, as in B.{name}",
                    quoted(name)
                )
                .into());
            }
            _ => (None, Target::parse(name, fields)?),
        };
        if !target.value_type.kind.is_numeric() {
            return Err(
                format!("{} is not a number; run once for each of its values", target.key).into()
            );
        }
        if has_uncertainty(values) {
            return Err(format!(
                "a swept value has no ± of its own; give its uncertainty as {}-sd",
                target.key.flag()
            )
            .into());
        }
        let is_range = values.contains(':');
        let items: Vec<&str> =
            values.split(if is_range { ':' } else { ',' }).map(str::trim).collect();

        // Unless the name has a unit, one that is written once, or the same each time, belongs
        // to every number.
        let mut unit_name = target.value_type.unit.and(split_unit(name).1);
        if unit_name.is_none() {
            let mut units = items.iter().filter_map(|item| unit_of(item));
            unit_name = units.next().filter(|&first| units.all(|unit| unit == first));
            let default = defaults.of(target.key.quantity());
            unit_name = unit_name.or(default.map(|(_, name)| name));
            target = target.in_unit(unit_name)?;
        }
        let mut numbers = Vec::new();
        let mut notation = EnumSet::empty();
        for item in items {
            let parsed = target.value_type.text(item, Decimal::Point)?;
            notation |= parsed.notation;
            numbers.push(parsed.value.as_number().filter(|number| !number.is_nan()).ok_or_else(
                || {
                    format!(
                        "{} is not one number; sweep one part, such as {1}_x or {1}_angle",
                        quoted(item),
                        target.key
                    )
                },
            )?);
        }

        if defaults.is_si && notation.remove(Notation::Bare) {
            notation |= Notation::BaseUnit;
        }
        let as_typed = |number: f64| {
            target
                .value_type
                .unit
                .map_or(number, |unit| rounded(unit.in_this_unit(number), SAFE_DIGITS as usize))
        };
        let points = match numbers[..] {
            [low, high] if is_sought && is_range && low < high && (high - low).is_finite() => {
                Points::Between([low, high])
            }
            _ if is_sought => return Err(form()),
            _ if !is_range => Points::List(numbers),
            [start, stop, step] => range(as_typed(start), as_typed(stop), as_typed(step))?,
            _ => return Err(form()),
        };
        Ok(Self { target, element, unit_name: unit_name.map(str::to_owned), points, notation })
    }

    /// Such as `restitution`, or `B.mass`.
    pub fn name(&self) -> String {
        match &self.element {
            Some((owner, _)) => format!("{owner}.{}", self.target),
            None => self.target.to_string(),
        }
    }

    pub fn len(&self) -> u64 {
        match &self.points {
            Points::List(values) => values.len() as u64,
            Points::Between(_) => 1,
            Points::Range { count, .. } => *count,
        }
    }

    pub fn value(&self, index: u64) -> f64 {
        match self.points {
            Points::List(ref values) => values[index as usize],
            Points::Between([low, high]) => f64::midpoint(low, high),
            Points::Range { start, step, .. } => {
                let typed = decimal_sum(start, step * index as f64);
                self.target.value_type.unit.map_or(typed, |unit| unit.in_base_unit(typed))
            }
        }
    }
}

/// The owner and the key of `B.mass`, or of `mb` as the commands for two bodies call it.
fn in_element(text: &str) -> Option<(String, String)> {
    let (name, unit) = split_unit(text);
    let of_two = || {
        let key = Key::named(name).filter(|key| key.scope != Scope::Scenario)?;
        Some((key.scope.letter().into(), Key { scope: Scope::Scenario, ..key }.to_string()))
    };
    let (owner, key): (String, String) =
        name.rsplit_once('.').map(|(owner, key)| (owner.into(), key.into())).or_else(of_two)?;
    Some((owner, unit.map_or(key.clone(), |unit| format!("{key} ({unit})"))))
}

/// The unit that follows a number or a fraction, if any does.
fn unit_of(item: &str) -> Option<&str> {
    let (_, unit) = split_number(item.trim_start_matches('−'))?;
    Unit::parse(unit).map(|_| unit)
}

fn range(start: f64, stop: f64, step: f64) -> Result<Points> {
    let steps = (stop - start) / step;
    if step == 0.0 || steps.is_nan() || steps < 0.0 || step.is_infinite() {
        return Err(InputError::new(
            "the step never gets from the start to the stop; write START:STOP:STEP, with a negative step to count down",
        ));
    }
    // The stop is included even where rounding leaves it just beyond the last step.
    let allowance = 1e-9 + 4.0 * f64::EPSILON * (start.abs().max(stop.abs()) / step.abs());
    Ok(Points::Range {
        start,
        step,
        count: ((steps + allowance.min(0.5)) as u64).saturating_add(1),
    })
}

/// `start + offset` without the binary noise that makes 0.30000000000000004 of 3 × 0.1.
fn decimal_sum(start: f64, offset: f64) -> f64 {
    let sum = start + offset;
    let decade = |value: f64| value.abs().log10().floor() as i32;
    if sum == 0.0 || offset == 0.0 {
        return sum;
    }
    // Cancellation loses leading digits, so fewer are reliable.
    let digits = SAFE_DIGITS - (decade(start.abs().max(offset.abs())) - decade(sum)).max(0);
    if digits > 0 { rounded(sum, digits as usize) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<Vec<f64>> {
        let mut sweep = Sweep::default();
        sweep.add(text, !crate::record::SCENES, &DefaultUnits::default())?;
        Ok((0..sweep.len()).map(|point| sweep.axes[0].value(point)).collect())
    }

    #[test]
    fn points_are_the_decimals_that_were_meant() {
        let cases: [(&str, &[f64]); 10] = [
            ("e=0:0.4:0.1", &[0.0, 0.1, 0.2, 0.3, 0.4]),
            ("va_x=-0.3:0.1:0.1", &[-0.3, -0.2, -0.1, 0.0, 0.1]),
            ("e=1:0:-0.4", &[1.0, 0.6, 0.2]),
            ("e=0:50:25%", &[0.0, 0.25, 0.5]),
            ("va=36:72:36 km/h", &[10.0, 20.0]),
            ("ma=500 g:1 kg:250 g", &[0.5, 0.75, 1.0]),
            ("ma (g)=100,1kg", &[0.1, 1.0]),
            ("ma (g)=500:1kg:250", &[0.5, 0.75, 1.0]),
            ("ma=1,2,inf", &[1.0, 2.0, f64::INFINITY]),
            ("normal=0:90:45 deg", &[0.0, 45.0, 90.0]),
        ];
        for (text, expected) in cases {
            assert_eq!(values(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn sweeps_that_cannot_run_are_refused() {
        for text in [
            "e",
            "e=0:1",
            "e=0:1:0",
            "e=1:0:0.1",
            "e=0:1:1e-7",
            "ma=1:inf:1",
            "law=1,2",
            "mass=1,2",
            "e=",
        ] {
            assert!(values(text).is_err(), "{text}");
        }
    }
}
