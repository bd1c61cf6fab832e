//! Files that a release wrote stay readable, and keep their meaning. `fixtures/stored` is only ever added to.

use serde_json::Value;

use crate::support::{assert_has, project_file, run, run_in};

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
            run_in(&folder, &format!("check {name} --tolerance 1e-12"), "").fine().stderr,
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
