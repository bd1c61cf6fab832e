//! `check` on what an engine reports beside its velocities: its contact, and other results.

use serde_json::{Value, json};

use crate::helpers::{assert_has, lines, numbers, pipe, run, wrong_engines::run_engine};

fn generated(count: usize, options: &str) -> Vec<Value> {
    run(&format!("generate --count {count} {options}")).fine().records(count)
}

fn difference(scenario: &Value, first: &str, second: &str) -> Vec<f64> {
    numbers(&scenario[first]).iter().zip(numbers(&scenario[second])).map(|(x, y)| x - y).collect()
}

fn dot(x: &[f64], y: &[f64]) -> f64 {
    x.iter().zip(y).map(|(x, y)| x * y).sum()
}

fn assert_expects(found: &Value, expected: Value) {
    let count = |results: &Value| results.as_object().map(|all| all.len());
    assert_eq!(count(&found["expected_results"]), count(&expected), "{found}");
    if !expected.is_null() {
        assert_has(&found["expected_results"], expected);
    }
}

fn reach(scenario: &Value) -> f64 {
    scenario["ra"].as_f64().unwrap() + scenario["rb"].as_f64().unwrap()
}

#[test]
fn right_code_behind_a_test_of_the_distance_is_never_accused() {
    for dimension in 1..=3 {
        let scenarios = generated(1000, &format!("--dim {dimension} --with walls,edge-cases"));
        for scenario in &scenarios {
            // Then `<` holds, and `<=` too, in either precision.
            let offset = difference(scenario, "pb", "pa");
            let single: f32 = offset.iter().map(|&x| (x as f32).powi(2)).sum();
            assert!(
                dot(&offset, &offset).sqrt() < reach(scenario)
                    && single.sqrt() < reach(scenario) as f32
            );
        }
        let results = Vec::from_iter(scenarios.iter().map(|scenario| run_engine("none", scenario)));
        assert!(pipe("check", lines(&results)).fine().stderr.contains("1000 of 1000 are right"));
    }
}

/// The roots of `|d + v·t| = ra + rb`. `sign` is −1 for the first.
fn sweep(scenario: &Value, sign: f64) -> Value {
    let (d, v) = (difference(scenario, "pb", "pa"), difference(scenario, "vb", "va"));
    let (a, b, c) = (dot(&v, &v), dot(&d, &v), dot(&d, &d) - reach(scenario).powi(2));
    let mut result = scenario.clone();
    result["impact_time"] =
        json!(Some((-b + sign * (b * b - a * c).sqrt()) / a).filter(|time| *time >= 0.0));
    result
}

#[test]
fn a_time_of_impact_is_checked_on_bodies_that_are_apart() {
    for dimension in 1..=3 {
        let scenarios =
            generated(400, &format!("--dim {dimension} --with apart,moving-walls,edge-cases"));
        let results = |sign| Vec::from_iter(scenarios.iter().map(|scenario| sweep(scenario, sign)));
        let misses = results(-1.0).iter().filter(|found| found["impact_time"].is_null()).count();
        assert!((50..200).contains(&misses), "{misses}");
        assert!(
            pipe("check", lines(&results(-1.0))).fine().stderr.contains("400 of 400 are right")
        );
        let summary = pipe("check", lines(&results(1.0))).stderr;
        assert!(summary.contains(&format!("wrong_impact_time ({})", 400 - misses)), "{summary}");
    }
}

#[test]
fn the_contact_of_balls_is_checked_without_velocities() {
    let detect = |scenario: &Value, depth_factor: f64| {
        let offset = difference(scenario, "pb", "pa");
        let distance = dot(&offset, &offset).sqrt();
        let mut result = scenario.clone();
        result["normal"] = json!(Vec::from_iter(offset.iter().map(|x| x / distance)));
        result["penetration"] = json!((reach(scenario) - distance) * depth_factor);
        result
    };
    let scenarios = generated(60, "--with overlap");
    let check = |factor| {
        pipe("check", lines(&Vec::from_iter(scenarios.iter().map(|one| detect(one, factor)))))
    };
    assert!(check(1.0).fine().stderr.contains("60 of 60 are right"));
    assert!(check(0.5).stderr.contains("wrong_penetration (60)"));
    pipe("check", lines(&scenarios)).assert_refused(&["va_after is missing in 60 of 60"]);
}

#[test]
fn each_part_of_a_contact_of_shapes_is_compared() {
    // A box of 2 by 1 lies 0.01 deep in the floor.
    const BOX: &str = "check --shape-a box2x1 --pa 0,0.49 --shape-b plane --json";
    #[rustfmt::skip]
    let cases = [
        ("-n 0,-1 --penetration 0.01 --contact -1,0 --contact 1,-0.01", json!(null)),
        ("--contact 0.3,0", json!(null)),
        ("-n 0.1,-1", json!({"normal": [0, -1]})),
        ("--penetration 0.02", json!({"penetration": 0.01})),
        ("--contact 1.2,0", json!({"contact": [1, -0.005]})),
        ("--contact -1,0 --contact 0,0", json!({"contacts": [1, -0.005]})),
    ];
    for (reported, expected) in cases {
        let checked = run(&format!("{BOX} {reported}"));
        assert_eq!(checked.code, i32::from(!expected.is_null()), "{reported}: {}", checked.stderr);
        assert_expects(&checked.record(), expected);
        assert!(checked.record()["expected_va_after"].is_null());
    }
    assert_eq!(run(&format!("{BOX} -n 0,1")).record()["diagnosis"], json!(["reversed-normal"]));
}

#[test]
fn any_other_result_is_compared() {
    // j = 1.8·7·1.2 = 15.12, and ½·1.2·49·(1 − 0.64) = 10.584 is lost.
    const PAIR: &str = "check --ma 2 --va 5,0 --mb 3 --vb -2,0 -n 1,0 -e 0.8 --json";
    #[rustfmt::skip]
    let cases = [
        ("--impulse 15.12 --closing-speed 7 --energy-lost 10.584 --delta-va-x -7.56", json!(null)),
        ("--impulse 14", json!({"impulse": 15.12})),
        ("--impulse NaN", json!({"impulse": 15.12})),
        ("--relative-velocity 7,0", json!({"relative_velocity_x": -7})),
    ];
    for (reported, expected) in cases {
        for motion in ["", "--va-after -2.56,0 --vb-after 3.04,0"] {
            assert_expects(&run(&format!("{PAIR} {reported} {motion}")).record(), expected.clone());
        }
    }
}

#[test]
fn all_that_resolve_writes_passes() {
    for features in
        ["shapes,friction,spin,walls,overlap", "apart,friction,spin", "apart,shapes,spin"]
    {
        for format in ["jsonl", "csv"] {
            let scenarios = lines(&generated(40, &format!("--with {features}")));
            let results =
                pipe(&format!("resolve --echo --fields all --format {format}"), scenarios).fine();
            let checked = pipe("check --only-wrong", results.stdout);
            assert_eq!(checked.code, 0, "{features}, {format}: {}", checked.stderr);
        }
    }
}

#[test]
fn a_factor_alone_fixes_the_size_of_the_correction() {
    const PAIR: &str = "check --ma 1 --va 0 --pa 0 --mb 3 --vb 0 --pb 1 -e 0 --penetration 0.2 --va-after 0 --vb-after 0";
    for (options, code) in [
        ("--correction-factor 0.5", 0),
        ("--correction-factor 0.8", 1),
        ("--split equal", 1),
        ("--split mass", 0),
    ] {
        assert_eq!(
            run(&format!("{PAIR} --pa-after -0.075 --pb-after 1.025 {options}")).code,
            code,
            "{options}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_does_not_pass_for_a_finished_check() {
    let line = "collide generate --count 20000 | collide resolve --echo | collide check | head -n 1; exit ${PIPESTATUS[2]}";
    let closed = crate::helpers::shell(line);
    assert!(closed.code == 2 && closed.stderr.contains("not checked"), "{}", closed.stderr);
}
