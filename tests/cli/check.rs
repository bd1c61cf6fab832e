//! `check` and `generate`.

use serde_json::{Value, json};

use crate::{
    support::{EXAMPLE, Run, assert_has, cases, lines, pipe, run},
    wrong_engines::run_engine,
};

/// Each mistake, and what a scenario needs for it to show.
#[rustfmt::skip]
const MISTAKES: [(&str, &str); 29] = [
    ("flipped-impulse", "walls"), ("no-response", "walls"), ("no-approach-test", "walls"), ("e-for-one-plus-e", "spin"),
    ("scaled-elastic-impulse", "walls"), ("restitution-dropped", "spin"), ("unnormalised-normal", "overlap"),
    ("mass-for-inverse-mass", "overlap"), ("swapped-masses", "overlap"), ("per-axis", "overlap"),
    ("restitution-on-whole-velocity", "walls"), ("other-body-fixed", "overlap"), ("stale-velocity", "overlap"),
    ("rotation-left-out", "spin"), ("friction-left-out", "friction"), ("friction-normal-mass", "friction,spin"),
    ("friction-unclamped", "friction,spin"), ("friction-overshoot", "friction,spin"), ("single-pass-friction", "friction,spin"),
    ("bounce-after-friction", "friction,spin"), ("pulled-together", "overlap,walls"), ("whole-overlap-each", "overlap"),
    ("wall-moved", "overlap,walls"), ("one-minus-e", "walls"), ("same-sign", "overlap"), ("one-body-updated", "spin"),
    ("flipped-torque", "spin"), ("spin-left-out", "spin"), ("flipped-friction", "friction,spin"),
];

fn check_engine(mistake: &str, options: &str) -> Run {
    let scenarios = run(&format!("generate --count 40 {options}")).fine().records(40);
    pipe(
        "check --expect-count 40",
        lines(&scenarios.iter().map(|scenario| run_engine(mistake, scenario)).collect::<Vec<_>>()),
    )
}

fn verdict(arguments: &str) -> Value {
    run(&format!("check {arguments} --json")).record()
}

#[test]
fn every_mistake_is_caught_and_named() {
    for (mistake, features) in MISTAKES {
        for dimension in [2, 3] {
            let checked = check_engine(mistake, &format!("--dim {dimension} --with {features}"));
            assert_eq!(checked.code, 1, "{mistake} in {dimension}D: {}", checked.stderr);
            let mut wrong = checked.records(40);
            wrong.retain(|record| record["verdict"] == "wrong");
            assert!(!wrong.is_empty(), "{mistake} in {dimension}D");
            for record in wrong {
                assert!(
                    record["diagnosis"].as_array().unwrap().contains(&json!(mistake)),
                    "{mistake} in {dimension}D: {record}"
                );
            }
            let explains_all = |line: &str| line.starts_with("All ") && line.contains(mistake);
            assert!(
                checked.stderr.lines().any(explains_all),
                "{mistake} in {dimension}D: {}",
                checked.stderr
            );
        }
    }
}

#[test]
fn the_command_in_the_summary_shows_the_same_mistake() {
    let summary = check_engine("rotation-left-out", "--dim 3 --with spin").stderr;
    let again = run(summary.lines().last().unwrap().trim().strip_prefix("collide ").unwrap());
    assert!(again.code == 1 && again.stdout.contains("rotation-left-out"), "{}", again.stdout);
}

#[test]
fn a_right_engine_in_single_precision_passes() {
    for dimension in [2, 3] {
        let checked =
            check_engine("none", &format!("--dim {dimension} --with friction,spin,walls,overlap"))
                .fine();
        assert!(checked.stderr.contains("40 of 40 are right"));
    }
}

#[test]
fn real_engines_pass() {
    let observed = cases("engines").into_iter().map(|mut case| {
        let results = case["expect"].as_object().unwrap().clone();
        case["input"].as_object_mut().unwrap().extend(results);
        case["input"].take()
    });
    assert!(
        pipe("check", lines(&observed.collect::<Vec<_>>()))
            .fine()
            .stderr
            .contains("212 of 212 are right")
    );
}

#[test]
fn resolve_passes_with_every_switch_and_format() {
    let names = ["friction", "spin", "walls", "overlap"];
    for (dimension, switches) in (1..=3)
        .flat_map(|dimension| (0..16).map(move |switches| (dimension, switches)))
        .filter(|&(dimension, switches)| dimension > 1 || switches % 4 == 0)
    {
        let with: String = (0..4)
            .filter(|bit| switches >> bit & 1 == 1)
            .map(|bit| format!(" --with {}", names[bit]))
            .collect();
        let format = ["jsonl", "csv", "json"][switches % 3];
        let scenarios =
            run(&format!("generate --count 24 --dim {dimension} --format {format}{with}"))
                .fine()
                .stdout;
        let results = pipe("resolve --echo", scenarios).fine().stdout;
        assert!(results.contains("separating"));
        assert_eq!(pipe("check --tolerance 1e-12", results).fine().stderr, "24 of 24 are right.\n");
    }
}

#[test]
fn noise_is_wrong_and_has_no_diagnosis() {
    let mut results =
        pipe("resolve --echo", run("generate --count 100 --with friction,spin").stdout)
            .records(100);
    for (index, result) in results.iter_mut().enumerate() {
        result["va_after"][index % 2] =
            json!(result["va_after"][index % 2].as_f64().unwrap() + 0.3 + index as f64 / 70.0);
    }
    let checked = pipe("check", lines(&results));
    assert!(
        checked.stderr.contains("100 of 100 are wrong.\n100 match no known mistake"),
        "{}",
        checked.stderr
    );
    assert!(checked.records(100).iter().all(|record| record["diagnosis"] == json!([])));
}

#[test]
fn broken_laws_are_measured() {
    const WALL: &str = "--ma 2 --va 3,-4 --mb inf -n 0,-1 -e 0.5";
    const PLACED: &str =
        "--ma 2 --va 0,-4 --pa 0,0 --mb inf --pb 0,-1 -e 0.5 --penetration 0.2 --va-after 0,2";
    #[rustfmt::skip]
    let cases = [
        (EXAMPLE, "--va-after 12.56,0 --vb-after -7.04,0", json!({"energy_gained": 201.096, "restitution": -2.8, "still_approaching": 19.6})),
        (EXAMPLE, "--va-after -3.56,0 --vb-after 2.04,0", json!({"momentum": 5})),
        (WALL, "--va-after 2,2", json!({"tangential_velocity": 1})),
        (WALL, "--mu 0.1 --va-after 0,2", json!({"friction_cone": 4.8})),
        (WALL, "--va-after 3,2 --vb-after 0.5,0", json!({"tangential_velocity": 0.5, "immovable_moved": 0.5})),
        (WALL, "--ra 1 --ia 2 --va-after 3,2 --wa-after 0.5", json!({"angular_momentum": 1})),
        (PLACED, "--pa-after 0,-0.1", json!({"pulled_together": 0.1})),
        (PLACED, "--pa-after 0.1,0.5", json!({"over_corrected": 0.3, "moved_sideways": 0.1})),
        (PLACED, "--pa-after 0,0.1 --pb-after 0,-1.1", json!({"immovable_displaced": 0.1})),
    ];
    for (scenario, observed, violations) in cases {
        let found = verdict(&format!("{scenario} {observed}"));
        assert_eq!(
            found["violations"].as_object().unwrap().len(),
            violations.as_object().unwrap().len(),
            "{found}"
        );
        assert_has(&found["violations"], violations);
    }
    assert_eq!(
        verdict(&format!("{EXAMPLE} --va-after 12.56,0 --vb-after -7.04,0"))["diagnosis"],
        json!(["flipped-impulse"])
    );
    assert_eq!(
        verdict(&format!("{PLACED} --pa-after 0,0.1 --pb-after 0,-1.1"))["diagnosis"],
        json!(["wall-moved"])
    );
    assert_eq!(verdict(&format!("{PLACED} --pa-after 0,0.05"))["verdict"], "ok");
    assert_eq!(
        verdict(&format!("{PLACED} --pa-after 0,0.05 --split mass --correction-factor 0.5"))["verdict"],
        "wrong"
    );
}

#[test]
fn the_tolerance_is_relative_to_the_scenarios_speeds() {
    for scale in ["e-9", "e9"] {
        let scenario =
            format!("--ma 1 --va 1{scale} --mb 1 --vb 0 -e 1 --va-after 0 --vb-after 0.999{scale}");
        assert_eq!(verdict(&scenario)["verdict"], "wrong");
        assert_eq!(verdict(&format!("{scenario} --tolerance 0.2%"))["verdict"], "ok");
    }
}

#[test]
fn any_of_newtons_solutions_is_right() {
    let solutions = cases("several");
    let checked = pipe("check --tolerance 1e-9", lines(&solutions)).fine();
    assert!(
        checked
            .records(3)
            .iter()
            .all(|record| record["warnings"].to_string().contains("not-unique"))
    );
    let chosen = pipe("resolve", lines(&solutions[..1])).fine().record();
    assert_has(&chosen, json!({"va_after": solutions[0]["va_after"]}));
}

#[test]
fn an_engine_that_crashed_does_not_look_right() {
    pipe("check", "").assert_refused(&["0 of 0", "empty"]);
    pipe("check", run("generate --count 3").stdout)
        .assert_refused(&["va_after is missing", "3 more could not be checked"]);
    let results = pipe("resolve --echo", run("generate --count 3").stdout).stdout;
    pipe("check --expect-count 4", results)
        .assert_refused(&["3 of 3 are right", "--expect-count is 4"]);
    run("check --ma 1 --va 1 --mb 1 --vb 0 --va-after 0 --vb-after 1")
        .assert_refused(&["--restitution is missing"]);
}

#[test]
fn an_adapter_that_hides_the_engines_work_is_pointed_out() {
    let mut results =
        pipe("resolve --echo", run("generate --count 9 --with spin").stdout).records(9);
    for result in &mut results {
        for name in ["va", "vb", "wa", "wb"] {
            result[name] = result[format!("{name}_after")].clone();
        }
        result.as_object_mut().unwrap().remove("wa_after");
    }
    let stderr = pipe("check", lines(&results)).stderr;
    assert!(
        stderr.contains("spin-not-checked") && stderr.contains("overwrites va and vb"),
        "{stderr}"
    );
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
