//! The schema gives the names, types and ranges of the fields.

use jsonschema::Validator;
use serde_json::{Value, json};

use crate::helpers::{cases, pipe, run};

fn validator() -> Validator {
    let text = run("schema").fine().stdout;
    assert!(text.len() < 25_000, "a person should be able to read its {} bytes", text.len());
    let schema: Value = serde_json::from_str(&text).unwrap();
    assert!(jsonschema::meta::is_valid(&schema));
    jsonschema::validator_for(&schema).unwrap()
}

#[test]
fn the_schema_accepts_the_fixtures() {
    let fixtures = ["published", "exact", "engines"]
        .into_iter()
        .flat_map(cases)
        .map(|case| case["input"].clone());
    let written =
        run("generate --dim 3 --with friction,spin,walls,overlap,shapes").fine().records(100);
    let scenarios: Vec<Value> = fixtures.chain(written).collect();
    let validator = validator();
    assert_eq!(scenarios.len(), 657);
    scenarios.iter().for_each(|scenario| assert!(validator.is_valid(scenario), "{scenario}"));
    assert!(validator.is_valid(&scenarios.into()) && validator.is_valid(&json!([])));
    assert!(!validator.is_valid(&json!([{}])) && !validator.is_valid(&json!([[]])));
    assert!(
        validator
            .is_valid(&json!([{"t": 0, "pa": [0, 1], "pb": "2,1 cm"}, {"frame": 3, "pa": null}]))
    );
}

#[test]
fn the_schema_and_the_program_agree_on_types_and_ranges() {
    let validator = validator();
    #[rustfmt::skip]
    let cases = [
        ("ma", json!("2 kg"), true), ("mb", json!("inf"), true), ("va", json!({"x": 1, "y": 2}), true), 
        ("law", json!("poisson"), true), ("stick", json!(false), true), ("friction", json!(null), true), ("colour", json!([1]), true), ("ma_sd", json!(0.1), true),
        ("ma", json!(0), false), ("ma", json!([1]), false), ("va", json!([1, 2, 3, 4]), false), ("va", json!(true), false), ("e", json!(1.5), false),
        ("mu", json!(-1), false), ("law", json!("hooke"), false), ("stick", json!(2), false), ("a", json!({"radius": -1}), false), ("shape_a", json!(2), false),
    ];
    for (name, value, is_good) in cases {
        let mut scenario = json!({"ma": 2, "va": [5, 0], "mb": 3, "vb": 0, "normal": [1, 0]});
        scenario[name] = value;
        let runs = pipe("resolve", scenario.to_string()).code == 0;
        assert_eq!((validator.is_valid(&scenario), runs), (is_good, is_good), "{scenario}");
    }
}
