//! Files that a release wrote stay readable, and keep their meaning. `fixtures/stored` is only ever added to.

use serde_json::{Value, json};

use crate::helpers::{assert_has, project_file, run, run_in};

#[test]
fn stored_results_still_open_and_are_still_right() {
    let folder = project_file("fixtures/stored");
    let names: Vec<String> = std::fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    let results: Vec<_> = names.iter().filter(|name| name.starts_with("results")).collect();
    assert!(results.len() >= 3);
    for name in results {
        assert_eq!(
            run_in(&folder, &format!("check {name} --tolerance 1e-12 --quiet --units SI"), "")
                .fine()
                .stderr,
            "8 of 8 are right.\n",
            "{name}"
        );
    }
}

#[test]
fn a_seed_gives_the_scenarios_that_it_always_gave() {
    let stored = std::fs::read_to_string(project_file("fixtures/stored/scenarios.jsonl")).unwrap();
    let generated = run("generate --count 8 --seed 3 --dim 3 --with friction,spin,walls,overlap")
        .fine()
        .records(8);
    assert_eq!(stored.lines().count(), generated.len());
    for (line, scenario) in stored.lines().zip(&generated) {
        assert_has(scenario, serde_json::from_str::<Value>(line).unwrap());
    }
}

#[test]
fn a_seed_gives_the_harder_scenarios_that_it_always_gave() {
    let stored = std::fs::read_to_string(project_file("fixtures/stored/harder.jsonl")).unwrap();
    let features = "friction,spin,shapes,tensors,moving-walls,edge-cases";
    let generated =
        run(&format!("generate --count 8 --seed 3 --with {features}")).fine().records(8);
    assert_eq!(stored.lines().count(), generated.len());
    for (line, scenario) in stored.lines().zip(&generated) {
        assert_has(scenario, serde_json::from_str::<Value>(line).unwrap());
    }
}

/// Each is an echo or a result of one problem, which is described in `fixtures/README.md`.
#[test]
fn stored_problems_of_every_kind_keep_their_answers() {
    let landing = json!({"va_after": [4, 1.5], "impulse": 9});
    let carts = json!({"collisions": 1, "time": 0.1, "energy_after": 13});
    #[rustfmt::skip]
    let cases = [
        ("resolve landing.jsonl --units SI", landing.clone()),
        ("resolve landing-excel.csv", landing),
        ("resolve uncertain.csv", json!({"vb_after": [3], "vb_after_sd": [0.3]})),
        ("solve crash.csv --to mph --units SI", json!({"va": [30, 0], "vb": [0, 40]})),
        ("simulate scene.json", carts.clone()),
        ("simulate scene-result.json", carts),
        ("simulate balls.csv -e 0.6 --until 1", json!({"collisions": 0, "energy_after": 13})),
        ("solve impacts.csv --fields restitution --precision 2", json!({"restitution": 0.8})),
        ("check wrong.jsonl --baseline baseline.jsonl", json!({"verdict": "wrong", "baseline": "known"})),
    ];
    for (command, expected) in cases {
        let command = format!("{command} --format jsonl");
        assert_has(
            &run_in(&project_file("fixtures/stored"), &command, "").fine().record(),
            expected,
        );
    }
}

/// The release answered these, and now each needs the flag that its error names.
#[test]
fn a_stored_file_that_is_now_refused_opens_with_the_flag_that_its_error_names() {
    #[rustfmt::skip]
    let cases = [
        ("resolve landing.jsonl", "--units SI", json!({"va_after": [4, 1.5]})),
        ("resolve rough-ball.jsonl", "--default ia=inf", json!({"va_after": [1, 2]})),
        ("resolve skaters.jsonl", "--default ia=inf,ib=inf", json!({"va_after": [0, 0]})),
        ("resolve blank-restitution.csv", "--default restitution=1", json!({"va_after": [-1]})),
        ("resolve reversed.jsonl", "--normal-direction a-to-b", json!({"va_after": [-1]})),
        ("resolve labelled.csv", "--ignore \"shape_a\"", json!({"va_after": [-1], "shape_a": "car"})),
        ("simulate unplaced.json", "--spacing 1", json!({"time": 0.5})),
        ("simulate points.json", "--default radius=0", json!({"collisions": 0})),
        ("simulate rough-box.json", "--default inertia=inf", json!({"collisions": 1})),
    ];
    let folder = project_file("fixtures/stored");
    for (command, flag, expected) in cases {
        // A message about a file names the field, and not its flag.
        let word = flag.replace("--normal-direction a-to-b", "normal_direction");
        run_in(&folder, command, "").assert_refused(&[&word]);
        let ran =
            run_in(&folder, &format!("{command} {} --format jsonl", flag.replace('"', "")), "");
        assert_has(&ran.fine().record(), expected);
    }
}
