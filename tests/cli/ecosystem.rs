//! The schema, completions, the manual page and the help.

use serde_json::{Value, json};

use crate::support::{cases, run};

#[test]
fn the_schema_accepts_the_fixtures_and_refuses_nonsense() {
    let schema: Value = serde_json::from_str(&run("schema").fine().stdout).unwrap();
    assert!(jsonschema::meta::is_valid(&schema));
    let validator = jsonschema::validator_for(&schema).unwrap();
    let fixtures = ["published", "exact", "engines"]
        .into_iter()
        .flat_map(cases)
        .flat_map(|case| [case["input"].clone(), case["as_typed"].clone()]);
    let written = run("generate --dim 3 --with friction,spin,walls,overlap").fine().records(100);
    let loose = json!({"a": {"mass": "2 kg", "velocity": {"x": 1, "y": 2}}, "mass_b": "fixed", "e": "1/3", "ia": "sphere", "note": [1]});
    for scenario in fixtures.filter(Value::is_object).chain(written).chain([loose]) {
        assert!(validator.is_valid(&scenario), "{scenario}");
    }
    #[rustfmt::skip]
    let nonsense = [
        json!({"ma": -1}), json!({"a": {"mass": "heavy"}}), json!({"va": [1, 2, 3, 4]}), json!({"e": 80}), json!({"law": "hooke"}),
        json!({"ia": [[1, 0], [0, 1]]}), json!({"stick": 2}), json!([]),
    ];
    for scenario in nonsense {
        assert!(!validator.is_valid(&scenario), "{scenario}");
    }
}

#[test]
fn completions_and_the_manual_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            run(&format!("completions {shell}")).fine().stdout.contains("restitution-threshold"),
            "{shell}"
        );
    }
    let manual = run("man").fine().stdout;
    assert!(
        manual.contains(".TH collide 1")
            && manual.contains("COLLIDE CHECK")
            && manual.contains("expect\\-count")
    );
}

#[test]
fn the_help_states_the_signs_and_its_examples_run() {
    assert_eq!(run("--version").fine().stdout, format!("collide {}\n", env!("CARGO_PKG_VERSION")));
    for command in ["", "resolve", "closing", "solve", "check"] {
        let help = run(&format!("{command} --help")).fine().stdout;
        assert!(
            help.contains("points from A to B")
                && help.contains("negative when the bodies approach")
        );
        let examples = help.lines().filter_map(|line| line.strip_prefix("  collide "));
        let examples: Vec<_> = examples
            .filter(|example| !example.contains('|') && !example.contains(".csv"))
            .collect();
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            // The example of `check` shows a wrong result.
            let (ran, status) = (run(example), i32::from(example.starts_with("check")));
            assert!(ran.code == status && ran.stdout.lines().count() > 3, "{example}");
        }
    }
}
