//! What `closing` computes.

use serde_json::{Value, json};

#[cfg(unix)]
use crate::helpers::shell;
use crate::helpers::{assert_has, lines, pipe, result, run};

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

fn impact_times(scenarios: &[Value]) -> Vec<Option<f64>> {
    let results = pipe("closing", lines(scenarios)).fine().records(scenarios.len());
    results.iter().map(|result| result["impact_time"].as_f64()).collect()
}

#[test]
fn rounding_does_not_decide_hit_or_miss() {
    let tenths = |numbers: [i32; 2]| numbers.map(|number| f64::from(number) / 10.0);
    let (mut hits, mut misses, mut times) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..1000 {
        let (speed, time, x, y) = (1 + index % 7, 1 + index % 11, index % 101 - 50, index % 13);
        // A heads along (3, 4)/5, and B is placed in whole tenths, so each answer is exact.
        let scenario = |ahead: i32, aside: i32, radii: [i32; 2], more: f64| {
            let travel = speed * time + ahead;
            let [bx, by] = tenths([x + 3 * travel - 4 * aside, y + 4 * travel + 3 * aside]);
            let [ra, rb] = tenths(radii);
            json!({"pa": tenths([x, y]), "va": tenths([3 * speed + y, 4 * speed]), "ra": ra, "rb": rb,
                "pb": [bx - more * 0.8, by + more * 0.6], "vb": tenths([y, 0])})
        };
        let limited = |within: f64| {
            let mut head_on = scenario(2, 0, [3, 7], 0.0);
            head_on["within"] = within.into();
            head_on
        };
        let time = f64::from(time);
        hits.extend([scenario(0, 0, [0, 0], 0.0), scenario(0, 2, [3, 7], 0.0), limited(time)]);
        misses.extend([scenario(0, 0, [0, 0], 1e-11), scenario(0, 2, [3, 7], 1e-11)]);
        misses.push(limited(time - 1e-10));
        times.extend([time; 3]);
    }
    for ((found, expected), scenario) in impact_times(&hits).into_iter().zip(times).zip(&hits) {
        assert!(found.is_some_and(|time| (time - expected).abs() < 1e-12), "{found:?}: {scenario}");
    }
    assert_eq!(impact_times(&misses), [None; 3000]);
}

#[test]
fn parted_balls_do_not_touch_far_from_the_origin() {
    let balls = "closing --pa 1.5e11,0 --ra 0.001 --rb 0.001 --vb 0";
    for (rest, time) in [
        ("--va 0,-1 --pb 1.5e11,0.004", json!(null)),
        ("--va -1,0 --pb 150000000000.004,0", json!(null)),
        ("--va 0,1 --pb 1.5e11,0.004", json!(0.002)),
        ("--va -1,0 --pb 150000000000.002,0", json!(0)),
    ] {
        assert_has(&result(&format!("{balls} {rest}")), json!({"impact_time": time}));
    }
}

#[cfg(unix)]
#[test]
fn the_chart_marks_the_closing_speed_that_is_reported() {
    // (−3, −6) · (0.6, 0.8) along the centres, and (−3, −6) · (1, 0) along the given normal.
    for (normal, is_along_centres) in [("", true), ("-n 1,0", false)] {
        let svg = shell(&format!("collide closing {PASSING} {normal} --plot x.svg && cat x.svg"))
            .fine()
            .stdout;
        assert_eq!(svg.lines().any(|line| line == "-6.6"), is_along_centres, "{svg}");
        assert!(is_along_centres || svg.contains("\n-3\n</text>\n</svg>"), "{svg}");
    }
}

#[test]
fn a_normal_that_contradicts_the_shapes_is_pointed_out() {
    const FLOOR: &str = "--shape-a box~2x2 --pa 0,3 --shape-b plane";
    // The centres are (10, 3) apart now, and (4, 3) as the balls touch.
    const ROUND: &str = "--shape-a ball~2 --pa 0,0 --shape-b ball~3 --pb 10,3 --vb 0";
    for (shapes, more, is_off) in [
        (FLOOR, "--va 0,-1 -n 0,-1", false),
        (ROUND, "--va 2,0 -n 0,1", true),
        (ROUND, "--va 2,0 -n 4,3", false),
        (ROUND, "--va 2,0 -n 10,3", false),
        (ROUND, "--va -2,0 -n 0,1", false),
    ] {
        let found = result(&format!("closing {shapes} {more}"));
        assert_has(&found, json!({"warnings": is_off.then_some(["off-shapes"])}));
    }
    for velocity in ["0,-1", "0,1"] {
        run(&format!("closing {FLOOR} --va {velocity} -n 1,-1")).assert_refused(&["45°", "plane"]);
    }
}
