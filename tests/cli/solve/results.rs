//! Results as givens, and the one estimator with and without friction.

use serde_json::{Value, json};

use crate::helpers::{answers, assert_has, distance, lines, pipe, result, run, size};

#[test]
fn any_result_can_stand_for_the_speed_before() {
    // 2 kg at 6 hits 1 kg at rest with e = 0.5. They leave at 3 and 6.
    #[rustfmt::skip]
    let givens = [
        "--delta-va -3", "--delta-vb-x 6", "--delta-va-speed 3", "--closing-speed -6", "--closing-speed 6", "--parting-speed 3",
        "--energy-before 36", "--energy-after 27", "--energy-b-after 18", "--impulse-a -6", "--impulse-vector 6",
        "--momentum-before 12", "--centre-velocity 4",
    ];
    for given in givens {
        let found = result(&format!("solve --ma 2 --mb 1 --vb 0 -e 0.5 {given}"));
        assert_has(
            &found,
            json!({"va": [6], "vb_after": [6], "alternatives": null, "warnings": null}),
        );
    }
    assert_has(
        &result("solve --va 6 --vb 0 --va-after 3 --vb-after 6 --energy-before 36"),
        json!({"ma": 2, "mb": 1}),
    );
}

#[test]
fn a_direction_of_force_gives_the_other_speed() {
    // Equal cars that stick: A's velocity changes by (−5, 5), so the force comes from 45° to its right.
    let found = result("solve --ma 1 --mb 1 --va 10,0 --vb-angle 90 --stick --pdof-a 45");
    assert_has(&found, json!({"vb": [0, 10]}));
}

#[test]
fn a_blow_on_one_body_needs_no_other() {
    let found = result("solve --ma 3 --va 2 --impulse 15");
    assert_has(&found, json!({"va_after": [-3], "mb": null, "vb": null, "restitution": null}));
    assert_has(&found["alternatives"][0], json!({"va_after": [7]}));
    let rod = "solve --ma 2 --va 0,0 --ia 0.5 --pa 0,0 --contact 1,0 --impulse-a 0,4";
    assert_has(&result(rod), json!({"va_after": [0, 2], "wa_after": 8, "energy_lost": -20}));
}

#[test]
fn a_braking_speed_and_its_skid_give_the_speed_at_the_impact() {
    let found = result(
        "solve --ma 1 --mb 1 --vb 0 --stick --braking-speed-a 15 --va-skid 12.5 --drag 0.5 --gravity 10",
    );
    assert_has(&found, json!({"va": [10], "vb_after": [5], "braking_speed_a": 15}));
}

#[test]
fn a_friction_that_does_nothing_changes_nothing() {
    let measured =
        "solve --ma 1 --mb 2 --va 3,1 --vb 0,0 --va-after -0.52,1.03 --vb-after 1.7,0.02 -n 1,0";
    let smooth = result(measured);
    for friction in ["1e-9", "1e-5"] {
        let rough = result(&format!("{measured} --friction {friction}"));
        for name in ["restitution", "momentum_residual", "energy_lost"] {
            assert!(
                distance(&rough[name], &smooth[name]) < 0.02 * size(&smooth[name]),
                "{rough} against {smooth}"
            );
        }
    }
}

#[test]
fn many_unknowns_come_back_under_each_law() {
    for law in ["newton", "poisson", "stronge"] {
        let scenarios = run("generate --count 10 --seed 5 --with friction,spin").fine().records(10);
        let results = pipe(&format!("resolve --law {law}"), lines(&scenarios)).fine().records(10);
        let mut trials = Vec::new();
        for (scenario, result) in
            scenarios.iter().zip(&results).filter(|(_, result)| result["status"] == "resolved")
        {
            let mut problem = scenario.clone();
            for name in ["va", "mb", "restitution"] {
                problem[name] = json!("?");
            }
            for name in ["va_after", "vb_after", "wa_after", "wb_after"] {
                problem[name] = result[name].clone();
            }
            trials.push((scenario, problem));
        }
        let found =
            pipe(&format!("solve --law {law}"), lines(trials.iter().map(|(_, problem)| problem)))
                .fine()
                .records(trials.len());
        assert!(trials.len() > 4);
        for ((scenario, problem), found) in trials.iter().zip(&found) {
            let is_true = |answer: &Value| {
                ["va", "mb", "restitution"].iter().all(|name| {
                    distance(&answer[name], &scenario[name]) < 1e-6 * size(&scenario[name]).max(1.0)
                })
            };
            assert!(answers(found).any(is_true), "{problem}\ngives {found}");
        }
    }
}

#[test]
fn a_reversed_slip_gives_the_tangential_restitution() {
    // A sphere's slip of 2 is stopped by 4/7 and reversed by half with 6/7.
    let ball = "--ma 1 --va 2,-6 --ra 0.03 --ia sphere --mb inf -n 0,-1 -e 0.8 --friction 1";
    let found = result(&format!("solve {ball} --va-after-x 8/7 --tangential-restitution ?"));
    assert!(distance(&found["tangential_restitution"], &json!(0.5)) < 1e-7, "{found}");
    run(&format!("resolve {ball} --tangential-restitution 0.5 --law stronge"))
        .assert_refused(&["Newton's law"]);
    // Too little friction to grip leaves μ·j = 0.54.
    assert_has(
        &result(&format!(
            "resolve {} --tangential-restitution 0.5",
            ball.replace("--friction 1", "--friction 0.05")
        )),
        json!({"va_after": [1.46, 4.8], "slip": "slides"}),
    );
}
