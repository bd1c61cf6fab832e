//! `check`: its verdicts, and the mistakes that it names.

use serde_json::{Value, json};

use crate::{
    helpers::wrong_engines::run_engine,
    helpers::{EXAMPLE, Run, assert_has, cases, lines, pipe, run},
};

/// Each mistake, and what a scenario needs for it to show.
#[rustfmt::skip]
const MISTAKES: [(&str, &str); 45] = [
    ("one-share-for-both", "overlap"), ("inertia-not-inverted", "spin"), ("contact-as-arm", "spin"),
    ("point-impulses-added", "shapes"), ("point-impulses-averaged", "shapes"),
    ("flipped-impulse", "walls"), ("no-response", "walls"), ("no-approach-test", "walls"), ("e-for-one-plus-e", "spin"),
    ("scaled-elastic-impulse", "walls"), ("restitution-dropped", "spin"), ("unnormalised-normal", "overlap"),
    ("mass-for-inverse-mass", "overlap"), ("swapped-masses", "overlap"), ("per-axis", "overlap"),
    ("restitution-on-whole-velocity", "walls"), ("other-body-fixed", "overlap"), ("stale-velocity", "overlap"),
    ("rotation-left-out", "spin"), ("friction-left-out", "friction"), ("friction-normal-mass", "friction,spin"),
    ("friction-unclamped", "friction,spin"), ("friction-overshoot", "friction,spin"), ("single-pass-friction", "friction,spin"),
    ("bounce-after-friction", "friction,spin"), ("pulled-together", "overlap,walls"), ("whole-overlap-each", "overlap"),
    ("wall-moved", "overlap,walls"), ("one-minus-e", "walls"), ("same-sign", "overlap"), ("one-body-updated", "spin"),
    ("flipped-torque", "spin"), ("spin-left-out", "spin"), ("flipped-friction", "friction,spin"),
    ("spin-sign", "spin"), ("inertia-left-out", "spin"), ("mass-left-out", "overlap"), ("component-reflection", "walls"),
    ("tangent-reversed", "walls"), ("speed-for-closing-speed", "spin"), ("wall-velocity-ignored", "moving-walls"),
    ("gravity-in-bounce", "walls"), ("body-frame-inertia", "tensors"), ("square-friction", "friction,spin"),
    ("one-contact-only", "shapes"),
];

/// What an engine with this fault makes of generated scenarios.
pub fn engine_results(fault: &str, count: usize, options: &str) -> Vec<Value> {
    let scenarios = run(&format!("generate --count {count} {options}")).fine().records(count);
    scenarios.iter().map(|scenario| run_engine(fault, scenario)).collect()
}

fn check_engine(mistake: &str, options: &str) -> Run {
    let mut results = engine_results(mistake, 40, options);
    // Elsewhere the fall is a fault too, but not one of the bounce.
    if mistake == "gravity-in-bounce" {
        results.retain(|found| found["mb"] == "inf" && found["id"].as_u64().unwrap() % 8 != 0);
    }
    pipe("check", lines(&results))
}

fn verdict(arguments: &str) -> Value {
    run(&format!("check {arguments} --json")).record()
}

#[test]
fn every_mistake_is_caught_and_named() {
    for (mistake, features) in MISTAKES {
        let needs_3d = ["body-frame-inertia", "square-friction"].contains(&mistake);
        for dimension in if needs_3d { 3..=3 } else { 2..=3 } {
            let checked = check_engine(mistake, &format!("--dim {dimension} --with {features}"));
            assert_eq!(checked.code, 1, "{mistake} in {dimension}D: {}", checked.stderr);
            let mut wrong: Vec<Value> =
                checked.stdout.lines().map(|line| line.parse().unwrap()).collect();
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
fn a_lever_arm_has_to_turn_with_its_body() {
    let mut results = engine_results("body-frame-arm", 60, "--with shapes");
    results.retain(|found| found["contacts"].as_array().unwrap().len() == 1);
    let summary = pipe("check", lines(&results)).stderr;
    assert!(summary.contains("\nAll ") && summary.contains("match body-frame-arm"), "{summary}");
}

#[test]
fn code_that_tests_no_approach_shows_its_other_mistake_on_parting_bodies() {
    for mistake in ["e-for-one-plus-e", "swapped-masses", "per-axis-times-e"] {
        let summary = check_engine(&format!("untested-{mistake}"), "--with overlap").stderr;
        assert!(summary.contains("\nAll 40 match") && !summary.contains("no known"), "{summary}");
    }
}

#[test]
fn every_wrong_engine_fails_whatever_it_is_taken_to_be_like() {
    let approximations = ["single-pass-friction", "bounce-after-friction"];
    for (mistake, features) in MISTAKES.into_iter().filter(|(id, _)| !approximations.contains(id)) {
        let needs_3d = ["body-frame-inertia", "square-friction"].contains(&mistake);
        let options = format!("--dim {} --with {features}", if needs_3d { 3 } else { 2 });
        let results = lines(&engine_results(mistake, 24, &options));
        for engine in ["rapier", "jolt"] {
            assert_eq!(
                pipe(&format!("check --like {engine}"), results.clone()).code,
                1,
                "{mistake} like {engine}"
            );
        }
    }
}

#[test]
fn engines_that_approximate_friction_pass_under_their_own_names() {
    let all = cases("approximate");
    for engine in ["box2d", "rapier", "jolt", "pybullet"] {
        let own = Vec::from_iter(all.iter().filter(|case| case["engine"] == engine).cloned());
        assert_eq!(pipe("check", lines(&own)).code, 1, "{engine}");
        pipe(&format!("check --like {engine}"), lines(&own)).fine();
    }
}

#[test]
fn a_shapes_inertia_has_to_turn_with_it() {
    let summary = check_engine("body-frame-inertia", "--dim 3 --with shapes").stderr;
    assert!(
        summary.contains("\nAll ") && summary.contains("match body-frame-inertia"),
        "{summary}"
    );
}

#[test]
fn two_mistakes_combine() {
    let cases = [
        ("per-axis-times-e", "overlap", "per-axis and restitution-on-whole-velocity"),
        ("two-approximations", "friction,spin", "single-pass-friction and bounce-after-friction"),
    ];
    for (fault, features, pair) in cases {
        let summary = check_engine(fault, &format!("--with {features}")).stderr;
        let names_both = |line: &str| line.starts_with("All ") && line.contains(pair);
        assert!(summary.lines().any(names_both), "{summary}");
    }
}

#[test]
fn only_the_simplest_explanation_is_named() {
    const ROUGH: &str = "--ma 2 --va 3,1 --mb 3 --vb 0,0 -n 1,0 --friction 0.3";
    const LANDING: &str = "--ma 10 --va 0,-5 --pa 0,0.5 --ia 4 --mb inf -n 0,-1 -e 0.3";
    #[rustfmt::skip]
    let cases = [
        (ROUGH, "-e 0.5 --va-after 3,1 --vb-after 0,0", "no-response"),
        (ROUGH, "-e 0 --va-after 3,1 --vb-after 0,0", "no-response"),
        (ROUGH, "-e 0 --va-after 1.2,1 --vb-after 1.2,0", "friction-left-out"),
        ("--ma 1 --va 3,-4 --mb inf -n 0,1 -e 0.5", "--va-after 3,2", "reversed-normal"),
        ("--ma 1 --va 3,-4 --mb inf -n 0,-1 -e 0.5 --mu 0.2", "--va-after 3,2", "friction-left-out"),
        (LANDING, "--contact -1,0 --va-after 0,1.5 --wa-after 0", "contact-missing"),
    ];
    for (scenario, observed, mistake) in cases {
        let found = verdict(&format!("{scenario} {observed}"));
        assert_eq!(found["diagnosis"], json!([mistake]), "{scenario} {observed}");
    }
    let text = run(&format!("check {LANDING} --contact -1,0 --va-after 0,1.5 --format text"));
    assert!(text.stdout.contains("add --contact 1,0\n"), "{}", text.stdout);
}

#[cfg(unix)]
#[test]
fn the_command_in_the_summary_shows_the_same_mistake() {
    for (mistake, features) in [("rotation-left-out", "tensors"), ("one-contact-only", "shapes")] {
        let summary = check_engine(mistake, &format!("--dim 3 --with {features}")).stderr;
        let again = crate::helpers::shell(summary.lines().last().unwrap());
        assert!(again.code == 1 && again.stdout.contains(mistake), "{summary}{}", again.stderr);
    }
}

#[test]
fn a_right_engine_in_single_precision_is_never_accused() {
    let sets = [
        (600, "--dim 1 --with moving-walls,edge-cases,overlap"),
        (800, "--with friction,spin,moving-walls,overlap,edge-cases,rolling"),
        (400, "--with friction,tensors,moving-walls,edge-cases,rolling"),
        (400, "--with shapes,friction,spin,moving-walls,edge-cases"),
        (150, "--dim 3 --with shapes,friction,spin,walls"),
    ];
    for (count, options) in sets {
        let checked = pipe("check --only-wrong", lines(&engine_results("none", count, options)));
        let is_clean = checked.stderr.ends_with(&format!("{count} of {count} are right.\n"));
        assert!(is_clean && checked.stdout.is_empty(), "{options}: {}", checked.stderr);
    }
}

#[test]
fn a_shared_speed_does_not_hide_the_impact() {
    const DOCKING: &str = "--ma 12000 --va 7660.3 --mb 420000 --vb 7660 -e 0.5";
    // The right speeds are 7659.8625 and 7660.0125, and single precision has steps of 0.0005.
    let cases = [
        ("7660.3", "7660", "wrong"),
        ("7659.82", "7660.014", "wrong"),
        ("7659.8633", "7660.0122", "ok"),
    ];
    for (va, vb, due) in cases {
        let found = verdict(&format!("{DOCKING} --va-after {va} --vb-after {vb}"));
        assert_eq!(found["verdict"], due, "{found}");
    }
    let hidden =
        verdict("--ma 1 --va 7660.001 --mb 1 --vb 7660 -e 0 --va-after 7660.001 --vb-after 7660");
    assert_eq!(hidden["warnings"], json!(["impact-unseen"]));
}

#[test]
fn a_value_that_is_not_finite_is_wrong_however_it_is_written() {
    let scenario = r#""ma": 1, "va": [3, 1], "mb": "inf", "normal": [1, 0], "e": 1"#;
    let values =
        ["[NaN, 1]", "[null, null]", "[null, 1]", "[-3, null]", "[-Infinity, 1]", r#"["nan", 1]"#];
    let json = values.map(|value| format!("{{{scenario}, \"va_after\": {value}}}\n")).concat();
    let table = "ma,va,mb,e,va_after\n1,3,inf,1,nan\n1,3,inf,1,-nan(ind)\n1,3,inf,1,inf\n";
    for (input, count) in [(json.as_str(), 6), (table, 3)] {
        let checked = pipe("check --format jsonl", input);
        assert_eq!(checked.code, 1, "{}", checked.stderr);
        for found in checked.records(count) {
            assert_has(&found, json!({"verdict": "wrong", "diagnosis": ["not-finite"]}));
        }
    }
    run("check --ma 1 --va NaN --mb inf -e 1 --va-after 3").assert_refused(&["--va"]);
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
fn a_missing_approach_test_is_named_where_the_code_then_gives_no_friction() {
    let scenario = "--ma 1 --va -1,1 --mb 1 --vb 0 -n 1,0 -e 0.5 --mu 0.3";
    let found =
        run(&format!("check {scenario} --va-after -0.25,1 --vb-after -0.75,0 --json")).record();
    assert_eq!(found["diagnosis"][0], "no-approach-test");
}
