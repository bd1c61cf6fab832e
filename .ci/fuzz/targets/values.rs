//! Names, values, units and sweeps. The input is a name, a line end, and a text.
#![no_main]

#[path = "../../../src/scenario/mod.rs"]
mod scenario;

use scenario::{
    Leniency, Scenario, fields::Field, names::Target, numbers::Decimal, record::Record,
    sweep::Sweep, units::Unit,
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (name, value) = text.split_once('\n').unwrap_or(("va", text));
    let fields = Field::all(|_| true);
    if let Ok(unit) = Unit::any(value) {
        assert!(unit.in_base(1.0).is_normal());
    }
    let mut sweep = Sweep::default();
    if sweep.add(&format!("{name}={value}"), fields).is_ok() {
        assert!((1..=scenario::sweep::MOST_ROWS).contains(&sweep.len()));
        for point in [0, sweep.len() / 2, sweep.len() - 1] {
            assert!(sweep.values(point).all(|(_, value)| !value.is_nan()));
        }
    }
    let Ok(target) = Target::parse(name, fields) else { return };
    for decimal in [Decimal::Point, Decimal::Comma, Decimal::Unsettled] {
        let mut record = Record::default();
        match record.set_text(&target, value, decimal) {
            Ok(()) => assert!(!format!("{:?}", record.get(target.field)).contains("NaN")),
            Err(fault) => assert!(!fault.describe(true).contains(char::is_control)),
        }
        _ = Scenario::new(&mut record, Leniency::default());
    }
});
