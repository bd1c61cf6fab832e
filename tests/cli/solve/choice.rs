//! Which answers `solve` gives where there are several or none, and in what order.

use serde_json::json;

use crate::helpers::{assert_has, pipe, result, run};

#[test]
fn a_bullet_may_have_gone_through_the_block() {
    // The block rises at √(2·10·0.05) = 1 m/s, so 5 g brought or took 1 N·s: 200 m/s.
    let block = "solve --ma 5g --mb 1kg --vb 0 --vb-after-height 5cm --gravity 10m/s^2";
    let through = result(&format!("{block} --va-after 100"));
    assert_has(&through, json!({"va": [300], "vb_after": [1], "warnings": ["passed-through"]}));
    assert_has(&through["alternatives"][0], json!({"va": [-100], "vb_after": [-1]}));
    assert_has(&result(&format!("{block} --va-after -50")), json!({"va": [150], "vb_after": [1]}));
}

#[test]
fn of_answers_with_the_same_bounce_the_larger_impulse_comes_first() {
    // A keeps 3 across the normal, and has ±2 along it: (2 − mb)/(2 + mb) = ±½.
    for speed in ["3.605551275463989", "3.6055512754639891", "3.60555127546399"] {
        let found =
            result(&format!("solve --ma 2 --va 4,3 --vb 0 -n 1,0 -e 1 --va-after-speed {speed}"));
        assert_has(&found, json!({"mb": 6}));
        assert_has(&found["alternatives"][0], json!({"mb": 2.0 / 3.0}));
    }
}

#[test]
fn sticking_with_a_restitution_of_0_is_well_conditioned() {
    let found = result("solve --ma 2 --va 5 --mb 3 --vb 0 --stick -e 0");
    assert_has(&found, json!({"va_after": [2], "warnings": null}));
}

#[test]
fn a_free_speed_along_the_surface_is_not_made_up() {
    run("solve --ma 8.93 --mb 2.17 --vb 3,0 -n -1,0 -e 0 --va-x -4.64 --va-after-x -2.56")
        .assert_refused(&["too little is given"]);
}

#[test]
fn the_echo_of_a_crash_with_a_negative_restitution_can_be_read_again() {
    // The closing speed goes from −4 to −1.
    let crash = "solve --ma 1 --va 4,1 --mb 1 --vb 0,1 --va-after 2.5,1";
    let echo = run(&format!("{crash} --echo --json")).fine().stdout;
    let expected =
        json!({"restitution": -0.25, "vb_after": [1.5, 1], "warnings": ["passed-through"]});
    assert_has(&pipe("solve", echo).fine().record(), expected);
    run("solve --ma 1 --va 4 --mb 1 --vb 0 -e -0.25").assert_refused(&["between 0 and 1"]);
}

#[test]
fn two_unknowns_of_a_flat_landing_in_3d_are_found_on_the_coarse_grid() {
    // The normal impulse is 4.5, and the friction takes 0.45 from the slide.
    let landing = "--ma 1 --shape-a box~2x1x2 --pa 0,2,0 --va 4,-3,0 --shape-b plane";
    let found = result(&format!("solve {landing} --mu ? --va-after 3.55,1.5,0 --precision 6"));
    assert_has(&found, json!({"restitution": 0.5, "friction": 0.1}));
}
