//! `generate`.

use serde_json::Value;

use crate::helpers::{distance, lines, numbers, pipe, run, size};

fn generated(options: &str) -> Vec<Value> {
    run(&format!("generate --count 120 {options}")).fine().records(120)
}

#[test]
fn scenarios_depend_on_the_seed_alone() {
    let generate = |options: &str| run(&format!("generate {options}")).fine().stdout;
    let first = generate("--count 1500 --seed 5 --jobs 1");
    assert_eq!(first.lines().count(), 1500);
    assert!(generate("--count 3000 --seed 5 --jobs 3").starts_with(&first));
    assert_ne!(generate("--seed 5"), generate("--seed 6"));
    let text = generate("--count 500 --dim 3 --with friction,spin,walls,overlap");
    assert_eq!(text.lines().count(), 500);
    assert!(
        text.split(|c: char| !c.is_ascii_digit()).all(|digits| digits.len() <= 6),
        "the decimals are not short"
    );
}

#[test]
fn each_feature_works_alone_and_in_a_table() {
    for feature in ["moving-walls", "tensors", "edge-cases", "rolling", "shapes", "shapes --dim 3"]
    {
        for format in ["jsonl", "csv"] {
            let scenarios = run(&format!("generate --count 40 --format {format} --with {feature}"));
            let results = pipe("resolve --echo", scenarios.fine().stdout).fine().stdout;
            let checked = pipe("check --tolerance 1e-9", results).fine();
            assert!(checked.stderr.ends_with("40 of 40 are right.\n"), "{}", checked.stderr);
        }
    }
    run("generate --dim 2 --with tensors").assert_refused(&["tensors", "--dim 3"]);
    run("generate --dim 1 --with walls,shapes").assert_refused(&["shapes", "--dim 2"]);
}

#[test]
fn each_feature_gives_what_it_promises() {
    type Test = fn(&Value, &Value) -> bool;
    fn speed(value: &Value) -> f64 {
        value.as_f64().unwrap().abs()
    }
    #[rustfmt::skip]
    let cases: [(&str, &[Test]); 5] = [
        ("moving-walls", &[|s, _| s["mb"] == "inf" && size(&s["vb"]) > 0.0, |s, _| s["mb"] == "inf" && size(&s["vb"]) == 0.0]),
        ("tensors", &[|s, _| s["ia"][0][1].as_f64().is_some_and(|product| product != 0.0)]),
        ("edge-cases", &[
            |s, _| s["restitution"] == 0.0,
            |s, _| s["restitution"] == 1.0,
            |_, r| speed(&r["closing_speed"]) < 1e-12,
            |_, r| (0.005..1.0).contains(&speed(&r["closing_speed"])),
            |s, _| numbers(&s["normal"]).contains(&0.0),
            |s, _| speed(&s["ma"]) > 1e4 * speed(&s["mb"]),
            |s, _| size(&s["va"]) > 100.0 * distance(&s["va"], &s["vb"]),
        ]),
        ("rolling", &[
            |_, r| speed(&r["impulse"]) > 0.0 && size(&r["friction_impulse"]) < 1e-12,
            |_, r| size(&r["friction_impulse"]) > 0.1,
        ]),
        ("shapes,walls", &[
            |s, _| s["shape_b"] == "plane",
            |s, _| s["shape_a"]["polygon"].is_array() && s["shape_b"]["ball"].is_number(),
            |s, _| s["contacts"][1].is_array(),
        ]),
    ];
    for (feature, tests) in cases {
        let scenarios = generated(&format!("--with {feature}"));
        let results = pipe("resolve", lines(&scenarios)).fine().records(120);
        for (index, test) in tests.iter().enumerate() {
            let holds =
                scenarios.iter().zip(&results).any(|(scenario, found)| test(scenario, found));
            assert!(holds, "{feature} lacks case {index}");
        }
    }
}

/// An adapter that builds the colliders has to arrive at the stated contact and inertia.
#[test]
fn shapes_agree_with_the_values_beside_them() {
    for options in ["--dim 2", "--dim 2 --with overlap", "--dim 3", "--with tensors"] {
        let mut scenarios = generated(&format!("--with shapes,spin,walls {options}"));
        let stated = pipe("resolve", lines(&scenarios)).fine().records(120);
        for scenario in &mut scenarios {
            for key in ["normal", "contacts", "ia", "ib"] {
                scenario.as_object_mut().unwrap().remove(key);
            }
        }
        let found = pipe("resolve", lines(&scenarios)).fine().records(120);
        for (stated, found) in stated.iter().zip(found) {
            for key in ["va_after", "wa_after", "vb_after", "wb_after"] {
                assert!(distance(&stated[key], &found[key]) < 1e-3, "{options}: {stated}\n{found}");
            }
        }
    }
}
