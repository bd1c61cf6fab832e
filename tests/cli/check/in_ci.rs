//! The options with which `check` guards a real engine.

use std::fs;

use serde_json::{Value, json};

use crate::{
    check::verdicts::engine_results,
    helpers::{Run, assert_has, lines, pipe, run, run_in},
};

/// Runs `check` beside a file `side`.
fn check_beside(side: &str, arguments: &str, input: &[Value]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("side"), side).unwrap();
    run_in(folder.path(), &format!("check {arguments}"), lines(input))
}

#[test]
fn allowed_mistakes_pass_singly_and_together() {
    let results = lines(&engine_results("two-approximations", 24, "--with friction,spin,walls"));
    for option in ["--allow bounce-after-friction,single-pass-friction", "--like rapier"] {
        let rows = pipe(&format!("check {option}"), results.clone()).fine().records(24);
        let is_both = |row: &Value| row["verdict"] == "allowed" && row["diagnosis"][1].is_string();
        assert!(rows.iter().any(is_both), "{option}");
    }
    for option in ["--allow single-pass-friction", "--like jolt"] {
        assert_eq!(pipe(&format!("check {option}"), results.clone()).code, 1, "{option}");
    }
    let other = lines(&engine_results("flipped-torque", 8, "--with spin"));
    assert_eq!(pipe("check --like rapier", other).code, 1);
    run("check --allow single-pass").assert_refused(&["single-pass-friction"]);
}

#[test]
fn an_allowed_mistake_does_not_excuse_a_wrong_position() {
    let scenario = "check --ma 2 --va 0,-4 --pa 0,0 --mb inf -n 0,-1 -e 0.5 --penetration 0.2 --va-after 0,0 --allow restitution-dropped";
    assert_eq!(run(&format!("{scenario} --pa-after 0,0.1")).code, 0);
    assert_eq!(run(&format!("{scenario} --pa-after 0.3,0.1")).code, 1);
}

#[test]
fn an_unexplained_position_is_reported_beside_an_explained_motion() {
    // Nothing bounces, and A then slides on at its speed for 0.02 s.
    let results = [1.0, 2.0, 3.0].map(|v| {
        json!({"ma": 2, "va": [v, -4], "pa": [0, 0], "mb": "inf", "normal": [0, -1], "e": 0.5, "va_after": [v, 0], "pa_after": [0.02 * v, 0]})
    });
    #[rustfmt::skip]
    let cases = [
        ("--allow restitution-dropped", "3 match no known mistake.", false),
        ("", "In 3, a second fault matches no known mistake.", true),
    ];
    for (option, statement, is_blamed) in cases {
        let Run { code, stderr, .. } = pipe(&format!("check {option}"), lines(&results));
        assert!(code == 1 && stderr.contains(statement), "{stderr}");
        assert!(stderr.contains("move on for 0.02 s in all 3; give that as --step"), "{stderr}");
        assert_eq!(stderr.contains("restitution-dropped"), is_blamed, "{stderr}");
    }
}

#[test]
fn an_engines_conventions_are_defaults() {
    #[rustfmt::skip]
    let cases = [
        ("box2d --ma 1 --va 0.9 --mb 0 -e 0.5", 0.0),
        ("box2d --ma 1 --va 0.9 --mb 0 -e 0.5 --restitution-threshold 0", -0.45),
        ("matter-js --ma 1 --va 1.9 --mb inf -e 0.5", 0.0),
        ("planck --ma 1 --va 4 --mb inf --restitution-a 0.2 --restitution-b 0.5", -2.0),
        ("rapier --ma 1 --va 4 --mb inf --restitution-a 0.2 --restitution-b 0.5", -1.4),
        ("chipmunk --ma 1 --va 4 --mb inf --restitution-a 0.2 --restitution-b 0.5", -0.4),
        ("jolt --ma 1 --va 1 --mb inf -e 0.5", 0.0),
        ("bullet --ma 1 --va 4 --mb 0 -n -1 -e 0.5", -2.0),
    ];
    for (scenario, after) in cases {
        let found = run(&format!("resolve --json --like {scenario}")).fine().record();
        assert_has(&found, json!({"va_after": [after]}));
        run(&format!("check --like {scenario} --va-after {after}")).fine();
    }
}

#[test]
fn only_what_is_new_or_worse_than_the_baseline_fails() {
    // The right velocity is −2.
    let results = |speeds: [f64; 3]| -> Vec<Value> {
        let record =
            |(id, v)| json!({"id": id, "ma": 1, "va": 4, "mb": "inf", "e": 0.5, "va_after": v});
        speeds.iter().enumerate().map(record).collect()
    };
    #[rustfmt::skip]
    let cases = [
        ([-2.0, -1.8, -1.0], 0, json!([null, "known", "known"])),
        ([-2.0, -1.79, -2.0], 0, json!([null, "known", "fixed"])),
        ([-2.0, -1.5, -1.0], 1, json!([null, "worse", "known"])),
        ([-1.9, -1.8, -1.0], 1, json!(["new", "known", "known"])),
    ];
    for options in ["", "--only-wrong", "--format csv --echo", "--format json"] {
        let baseline =
            pipe(&format!("check {options}"), lines(&results([-2.0, -1.8, -1.0]))).stdout;
        for (speeds, status, standings) in &cases {
            let checked = check_beside(&baseline, "--baseline side", &results(*speeds));
            assert_eq!(checked.code, *status, "{options} {speeds:?}: {}", checked.stderr);
            let found: Value =
                checked.records(3).iter().map(|row| row["baseline"].clone()).collect();
            assert_eq!(found, *standings);
        }
    }
    let right = results([-2.0; 3]);
    check_beside("", "--baseline side", &right).fine();
    check_beside(&lines(&right), "--baseline side", &right)
        .assert_refused(&["side:1", "no verdict"]);
    check_beside("", "--baseline side -o side", &right).assert_refused(&["side"]);
}

#[test]
fn motion_and_positions_each_have_their_own_baseline() {
    // The right velocity is −2, of a top speed of 4. A moves into the wall by `depth`, of an overlap of 0.2.
    let result = |speed: f64, depth: f64| {
        [
            json!({"id": 1, "ma": 1, "va": 4, "pa": 0, "mb": "inf", "normal": 1, "e": 0.5, "penetration": 0.2, "va_after": speed, "pa_after": depth}),
        ]
    };
    let (wrong_position, wrong_motion) = (result(-2.0, 0.1), result(0.0, 0.0));
    let both = result(0.0, 0.1);
    for format in ["jsonl", "csv"] {
        for earlier in [&wrong_position, &wrong_motion] {
            let baseline =
                pipe(&format!("check --only-wrong --format {format}"), lines(earlier)).stdout;
            let now =
                |results: &[Value]| check_beside(&baseline, "--baseline side", results).record();
            assert_has(&now(earlier), json!({"baseline": "known", "deviation": 0.5}));
            assert_has(
                &now(&both),
                json!({"baseline": "worse", "motion_deviation": 0.5, "position_deviation": 0.5}),
            );
        }
    }
}

#[test]
fn a_condition_is_found_among_scenarios_that_differ_in_nothing_else() {
    // The right velocity is −2. It is given up to an overlap of 0.18, and not from 0.22.
    let result = |hundredths: i32| {
        let after = if hundredths < 20 { -2 } else { -1 };
        json!({"ma": 1, "va": 4, "mb": "inf", "e": 0.5, "penetration": f64::from(hundredths) / 100.0, "va_after": after})
    };
    let summary = pipe("check", lines(&Vec::from_iter((1..=18).chain(22..32).map(result)))).stderr;
    assert!(summary.contains("It fails only above an overlap of 0.2."), "{summary}");
}

#[test]
fn results_are_joined_to_their_scenarios() {
    let scenarios = run("generate --count 9 --with spin --format csv").stdout;
    let mut results = engine_results("none", 9, "--with spin");
    for result in &mut results {
        result.as_object_mut().unwrap().retain(|key, _| key == "id" || key.ends_with("_after"));
    }
    results.reverse();
    let join = |options: &str, results: &[Value]| {
        check_beside(&scenarios, &format!("--scenarios side {options}"), results)
    };
    assert_eq!(join("", &results).fine().stderr, "9 of 9 are right.\n");
    join("", &results[1..]).assert_refused(&["no result for 1 of the 9", "id \"9\""]);
    join("--expect-count 8", &results[1..]).fine();
    join("--expect-count 9", &vec![results[0].clone(); 9])
        .assert_refused(&["answer only 1", "repeats an id"]);
    results[0]["id"] = json!(10);
    join("", &results).assert_refused(&["no scenario with the id \"10\""]);
}

#[test]
fn a_real_step_passes_with_gravity_on_either_side_of_the_impact() {
    const STEP: &str = "check --step 1/60 --gravity 0,-9.81";
    for order in ["step-with-gravity-first", "step-with-gravity-last"] {
        let results =
            lines(&engine_results(order, 200, "--with friction,spin,moving-walls,overlap"));
        let checked = pipe(STEP, results.clone()).fine();
        assert_eq!(checked.stderr.contains("[gravity-in-bounce]"), order.ends_with("first"));
        assert_eq!(
            pipe("check --step 1/60 --gravity 0,9.81 --fail-fast", results.lines().next().unwrap())
                .code,
            1
        );
    }
    const DROP: &str = "--ma 1 --va 3,-5 --pa 0,1 --mb inf -n 0,-1 -e 0.5";
    #[rustfmt::skip]
    let cases = [
        ("--va-after 3,2.5 --pa-after 0.05,1.0416667", json!([])),
        ("--va-after 3,2.3365 --pa-after 0.05,1.0389417", json!([])),
        ("--va-after 3,2.58175 --pa-after 0.05,1.0430292", json!([])),
        ("--va-after 3,0", json!(["restitution-dropped"])),
    ];
    for (observed, diagnosis) in cases {
        let checked = run(&format!("{STEP} {DROP} {observed} --json"));
        assert_eq!(checked.code == 0, diagnosis == json!([]), "{}", checked.stdout);
        assert_eq!(checked.record()["diagnosis"], diagnosis);
    }
    assert_eq!(run(&format!("{STEP} {DROP} --va-after 3,2.5 --pa-after 0.1,1.04")).code, 1);
    run(&format!("check --step 1/60 --gravity 9.81 {DROP} --va-after 3,2"))
        .assert_refused(&["0,-9.81"]);
}

#[test]
fn printed_digits_are_allowed_for_and_no_more() {
    fn print(value: &mut Value, format: fn(f64) -> String) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| print(item, format)),
            _ if value.is_f64() => *value = format(value.as_f64().unwrap()).parse().unwrap(),
            _ => {}
        }
    }
    let formats: [fn(f64) -> String; 2] = [|x| format!("{x:.2}"), |x| format!("{x:.2e}")];
    for (format, rounds_inputs) in formats.into_iter().flat_map(|f| [(f, false), (f, true)]) {
        let printed = |fault: &str| {
            let mut results = engine_results(fault, 48, "--with spin,walls,overlap");
            let fields = results.iter_mut().flat_map(|result| result.as_object_mut().unwrap());
            let fields = fields.filter(|(key, _)| rounds_inputs || key.ends_with("_after"));
            fields.for_each(|(_, value)| print(value, format));
            lines(&results)
        };
        assert_eq!(pipe("check", printed("none").lines().next().unwrap()).code, 1);
        pipe("check --tolerance printed", printed("none")).fine();
        let summary = pipe("check --tolerance printed", printed("scaled-impulse")).stderr;
        assert!(summary.contains("The impulse is 0.87"), "{summary}");
    }
    // The right velocity is (3, 2.625), and these digits allow √2 · 0.005, plus 1.5 · 0.005 for the velocity before.
    let scenario = "check --ma 2 --va 3,-5.25 --mb inf -n 0,-1 -e 1/2 --tolerance printed";
    for (after, status) in
        [("3,2.63", 0), ("3,2.62", 0), ("3,2.65", 1), ("3,2.6", 0), ("3,2.627", 1)]
    {
        assert_eq!(run(&format!("{scenario} --va-after {after}")).code, status, "{after}");
    }
}
