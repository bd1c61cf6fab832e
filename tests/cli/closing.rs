//! What `closing` computes.

use serde_json::json;

use crate::support::{assert_has, result};

const PASSING: &str = "--pa 0,0 --va 0,0 --pb 3,4 --vb -3,-6";
const BALLS: &str = "--pa 0,0 --va 2,0 --ra 2 --pb 10,3 --vb 0";

#[test]
fn known_answers() {
    #[rustfmt::skip]
    let cases = [
        (PASSING, "", json!({"status": "approaching", "closing_speed": -6.6, "normal": [0.6, 0.8], "normal_velocity": [-3.96, -5.28],
            "tangential_velocity": [0.96, -0.72], "distance": 5, "closest_time": 11.0 / 15.0, "closest_distance": 0.8f64.sqrt()})),
        (PASSING, "--at 1", json!({"status": "separating", "closing_speed": 6, "distance": 2, "closest_time": 1, "closest_distance": 2})),
        (BALLS, "--rb 3", json!({"impact_time": 3, "closest_time": 5})),
        (BALLS, "--rb 3 --at 1", json!({"impact_time": 3})),
        (BALLS, "--rb 3 --at 5", json!({"status": "steady", "impact_time": 5})),
        (BALLS, "--rb 3 --within 2", json!({"impact_time": null})),
        (BALLS, "--rb 0.5", json!({"impact_time": null})),
        (BALLS, "--rb 1", json!({"impact_time": 5})),
        ("--va 1,1 --vb 1,1 --pa 0 --pb 3,4", "--wa 2", json!({"status": "steady", "closest_time": 0, "warnings": ["spin-ignored"]})),
        ("--va 1,2 --vb 0 -n 0,5", "", json!({"closing_speed": -2, "distance": null})),
        ("--va 1e200 --vb 0 --pa 0 --pb 3e200 --ra 1e200 --rb 0", "", json!({"impact_time": 2})),
    ];
    for (scenario, more, expected) in cases {
        assert_has(&result(&format!("closing {scenario} {more}")), expected);
    }
}
