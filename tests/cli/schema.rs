//! The schema accepts all that runs, and refuses what it can of the rest.

use jsonschema::Validator;
use proptest::{
    prelude::*,
    sample::select,
    strategy::ValueTree,
    string::string_regex,
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::{Value, json};

use crate::support::{cases, lines, pipe, run};

fn schema() -> (Value, Validator) {
    let schema: Value = serde_json::from_str(&run("schema").fine().stdout).unwrap();
    assert!(jsonschema::meta::is_valid(&schema));
    let validator = jsonschema::validator_for(&schema).unwrap();
    (schema, validator)
}

/// Whether each scenario is answered.
fn runs(command: &str, scenarios: &[Value]) -> Vec<bool> {
    let results = pipe(command, lines(scenarios)).records(scenarios.len());
    results.iter().map(|result| result["error"].is_null()).collect()
}

/// A scenario that runs, with these keys set. Each takes the place of its own spellings there.
fn changed(changes: impl IntoIterator<Item = (String, Value)>) -> Value {
    let mut scenario = json!({"ma": 2, "va": [5, 0], "mb": 3, "vb": 0, "ra": 1, "normal": [1, 0]});
    for (name, value) in changes {
        let is_part = |own: &String| {
            ["x", "y", "z", "speed", "angle"].iter().any(|part| name == format!("{own}_{part}"))
        };
        let stands_for =
            |own: &String| name.ends_with(&format!("mass_{}", own.trim_start_matches('m')));
        scenario.as_object_mut().unwrap().retain(|own, _| !is_part(own) && !stands_for(own));
        scenario[name] = value;
    }
    scenario
}

#[test]
fn the_schema_accepts_the_fixtures() {
    let fixtures = ["published", "exact", "engines"]
        .into_iter()
        .flat_map(cases)
        .map(|case| case["input"].clone());
    let written = run("generate --dim 3 --with friction,spin,walls,overlap").fine().records(100);
    let (scenarios, (_, validator)): (Vec<_>, _) = (fixtures.chain(written).collect(), schema());
    assert_eq!(scenarios.len(), 657);
    scenarios.iter().for_each(|scenario| assert!(validator.is_valid(scenario), "{scenario}"));
    assert!(validator.is_valid(&scenarios.into()) && validator.is_valid(&json!([])));
    assert!(!validator.is_valid(&json!([{}])) && !validator.is_valid(&json!([[]])));
}

#[test]
fn the_schema_covers_samples_and_standard_deviations() {
    let (schema, validator) = schema();
    for key in ["t", "frame", "bodies", "walls", "until"] {
        assert!(schema["properties"][key]["description"].is_string(), "{key}");
    }
    assert!(schema["patternProperties"]["_sd$"]["description"].is_string());
    let samples = json!([{"t": 0, "pa": [0, 1], "pb": "2,1 cm"}, {"Time (ms)": 5, "x": 1}, {"frame": 3, "pa": null}]);
    assert!(validator.is_valid(&samples));
    for bad in
        [json!({"t": "noon", "pa": 1}), json!({"t": 1, "pa": "left"}), json!({"pa": 1, "pb": 2})]
    {
        assert!(!validator.is_valid(&bad), "{bad}");
    }
}

#[test]
fn the_schema_and_the_program_agree_on_edge_cases() {
    #[rustfmt::skip]
    let accepted = [
        json!({"law": "Newton"}), json!({"e": 80, "units": {"e": "%"}}), json!({"ma": "Static"}), json!({"ma": "1/2 Tonnes", "mb": "3 kg"}),
        json!({"stick": "yes"}), json!({"stick": 0}), json!({"va": "2i+j"}), json!({"va": {"X": 1, "Y": "2 m/s"}}), json!({"ia": "Disk"}),
        json!({"ia": 1, "wa": [2]}), json!({"a": "text"}), json!({"units": "mph"}), json!({"e": ""}), json!({"inverse_mass_a": 0}),
        json!({"e": 1, "restitution_a": "high", "restitution_combine": 3}), json!({"correction_method": "NONE"}),
        json!({"shape_a": {"ball": 1}, "angle_a": "1 rad"}), json!({"shape_a": "car", "angle_a": "steep", "contacts": 2}), json!({"contacts": [[0, 0]]}),
        json!({"ma": "250 ± 1 g"}), json!({"ma": "2 kg +/- 5%"}), json!({"va": ["5+-0.1", 0]}), json!({"va": "5±1 @ 0±3"}), json!({"shape_a": {"ball": "1±0.1"}, "ra": null}),
    ];
    #[rustfmt::skip]
    let refused = [
        json!({"ma": "information"}), json!({"ma": -1}), json!({"ma": "-1 kg"}), json!({"ma": "2 m"}), json!({"ma": "2 stones"}), json!({"ma": [2]}),
        json!({"ma": true}), json!({"wa": [1, 2]}), json!({"va": [1, 2, 3, 4]}), json!({"va": []}), json!({"va": "fast"}), json!({"va": {"w": 1}}),
        json!({"vb": [1, 0, 0]}), json!({"vb": 1}), json!({"normal": [0, 0]}), json!({"e": 80}), json!({"law": "hooke"}), json!({"stick": 2}),
        json!({"ia": [[1, 0], [0, 1]]}), json!({"ia": "cube"}), json!({"ia": 0}), json!({"a": {"radius": -1}}), json!({"units": {"ma": 1}}),
        json!({"va": "2 kg"}), json!({"ia": "2 mph"}), json!({"ma": "2i+j"}), json!({"ma": "5@30"}), json!({"e": "80"}), json!({"ma": "2±-1"}),
        json!({"va_speed": -1, "va_angle": 0}), json!({"inverse_mass_a": -1}), json!({"friction_a": 1, "friction_b": 1, "friction_combine": "sum"}),
        json!({"shape_a": {"box": [1]}}), json!({"shape_a": {"ball": 0}}), json!({"shape_a": {"ball": 1}, "angle_a": "steep"}),
        json!({"shape_a": {"ball": 1}, "orientation_a": [1, 0, 0, 0]}), json!({"contacts": [[0, 0], [1]]}),
    ];
    let (_, validator) = schema();
    for (changes, is_valid) in [(&accepted[..], true), (&refused[..], false)] {
        let mut scenarios: Vec<_> =
            changes.iter().map(|change| changed(change.as_object().unwrap().clone())).collect();
        if !is_valid {
            scenarios.extend([json!({}), json!({"ma": 1}), json!({"ma": 1, "mb": 1, "e": 1})]);
        }
        for (scenario, has_run) in scenarios.iter().zip(runs("resolve", &scenarios)) {
            assert_eq!((validator.is_valid(scenario), has_run), (is_valid, is_valid), "{scenario}");
        }
    }
}

fn any_value() -> impl Strategy<Value = Value> {
    let number = r" ?[-+−]?(0|1|2|0\.5|\.25|80|1e-2|1/3|1,500\.5|２) ?(|||g|KG|lbs|short ton|%|percent|mph|km / h|m|px|ms|deg|°|rpm|kg\*m\^2|/kg|x) ?";
    let word = r"(?i-u) ?(inf|\+infinity|fixed|newton|sphere|disk|b[-_ ]?to[-_ ]?a|geometric[-_ ]mean|max|none|mass|yes|n|false|heavy|) ?";
    let vector = r"[(\[]?-?[0-3](, ?| |;)[0-3][)\]]?( mph)?|[0-3]?i ?[-+] ?j|-?j|Vec2\(1, 2\)|X=1 Y=0|[0-3]@30";
    let text = |pattern: &str| string_regex(pattern).unwrap().prop_map(Value::from);
    let plain = json!([0, 1, 0.5, 2, 80, -1, null, true]).as_array().unwrap().clone();
    let leaf =
        prop_oneof![4 => select(plain), 3 => text(number), 2 => text(word), 1 => text(vector)]
            .boxed();
    let nested = leaf.clone().prop_recursive(2, 9, 3, |inner| {
        let keys = select(&[
            "x",
            "y",
            "Y",
            "z",
            "speed",
            "angle",
            "mass",
            "radius",
            "restitution",
            "e",
            "units",
        ]);
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((keys, inner), 0..3).prop_map(Value::from_iter),
        ]
    });
    prop_oneof![leaf, nested]
}

#[test]
fn the_schema_accepts_whatever_runs() {
    const COUNT: u32 = 5000;
    let (schema, validator) = schema();
    let known = schema["properties"].as_object().unwrap().keys().cloned();
    let names: Vec<String> =
        known.chain(["COR", "m1", "MA", "e_unit", "e (%)"].map(String::from)).collect();
    let (after, before): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| name.contains("after"));
    let observed = [("e", json!(1)), ("va_after", json!([0, 0])), ("vb_after", json!(0))];
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() });
    for (command, names, fixed) in [("resolve", before, &[][..]), ("check", after, &observed)] {
        let changes = prop::collection::vec((select(names), any_value()), 1..=2);
        let fixed = || fixed.iter().map(|(name, value)| (name.to_string(), value.clone()));
        let scenarios: Vec<_> = (0..COUNT)
            .map(|_| changed(fixed().chain(changes.new_tree(&mut runner).unwrap().current())))
            .collect();
        // How many ran, and how many the schema refused.
        let mut counts = (0, 0);
        for (scenario, has_run) in scenarios.iter().zip(runs(command, &scenarios)) {
            let is_valid = validator.is_valid(scenario);
            assert!(is_valid || !has_run, "{command} runs {scenario}");
            counts = (counts.0 + u32::from(has_run), counts.1 + u32::from(!is_valid));
        }
        // It also sees most faults. Others lie between fields, as a spin without an inertia does.
        assert!(counts.0 > COUNT / 20 && 2 * counts.1 > COUNT - counts.0, "{command}: {counts:?}");
    }
}
