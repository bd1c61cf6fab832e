//! Names, values, units and sweeps. The input is a name, a line end, and a text.

use crate::record::{DefaultUnits, Field, Fields, Leniency, Record, Scenario, Sweep, Target};
use crate::value::{Decimal, Notation, Unit};

pub fn run(text: &str) {
    let (name, value) = text.split_once('\n').unwrap_or(("va", text));
    if let Ok(unit) = Unit::any(value) {
        assert!(unit.in_base_unit(1.0).is_normal());
    }
    for list in [Field::Bodies, Field::Walls, Field::Pairs] {
        _ = Record::default().add_typed_element(list, value);
    }
    let mut sweep = Sweep::default();
    if sweep.add(&format!("{name}={value}"), Fields::all(), &DefaultUnits::default()).is_ok() {
        assert!((1..=10_000_000).contains(&sweep.len()));
        for point in [0, sweep.len() / 2, sweep.len() - 1] {
            assert!(sweep.values(point).all(|(_, value)| !value.is_nan()));
        }
    }
    let Ok(target @ Target { key, value_type, is_sd }) = Target::parse(name, Fields::all()) else {
        return;
    };
    for decimal in [Decimal::Point, Decimal::Comma, Decimal::Unknown] {
        let mut record = Record::default();
        if is_sd {
            _ = record.read_deviation(&target, value, decimal);
            continue;
        }
        match value_type.text(value, decimal).and_then(|parsed| record.set(&key, parsed)) {
            Ok(()) => assert!(
                !record.get(key).unwrap().numbers().iter().any(|x| x.is_nan())
                    || !record.notation().is_disjoint(Notation::Unknown | Notation::NotFinite)
            ),
            Err(error) => assert!(!error.describe(true).contains(char::is_control)),
        }
        let Ok(scenario) = Scenario::new(&mut record, Leniency::default()) else { continue };
        for deviation in scenario.deviations().unwrap_or_default() {
            scenario.record.nudged(&deviation.steps, 1.0, scenario.dimension);
        }
    }
}
