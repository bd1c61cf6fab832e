//! Shapes, several contact points and welds.

use serde_json::{Value, json};

use crate::helpers::{assert_has, cases, distance, lines, numbers, pipe, result, run, size};

/// A box of 2 kg that lands flat at time 0.5.
pub const LANDING: &str = "--ma 2 --shape-a box~2x1 --pa 0,2 --va 4,-3 --shape-b plane";

fn times(value: &Value, factor: f64) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64().unwrap() * factor),
        Value::Array(items) => items.iter().map(|item| times(item, factor)).collect(),
        Value::Object(members) => {
            members.iter().map(|(name, item)| (name.clone(), times(item, factor))).collect()
        }
        _ => value.clone(),
    }
}

/// How many lengths there are in the unit of a field or a result.
fn power_of_length(name: &str) -> i32 {
    match name.trim_end_matches("_after").trim_end_matches("_before") {
        "ia" | "ib" | "energy" => 2,
        "shape_a" | "shape_b" | "pa" | "pb" | "va" | "vb" | "contacts" | "penetration"
        | "impulse" | "friction_impulse" => 1,
        _ => 0,
    }
}

#[test]
fn known_answers_hold_at_any_scale() {
    let all = cases("shapes");
    for scale in [1.0, 1e-6, 1e6_f64] {
        let scaled = |object: &Value, scale: f64| -> Value {
            let members = object.as_object().unwrap().iter();
            members
                .map(|(name, value)| {
                    (name.clone(), times(value, scale.powi(power_of_length(name))))
                })
                .collect()
        };
        let inputs: Vec<Value> = all.iter().map(|case| scaled(&case["input"], scale)).collect();
        let mut worst = 0.0_f64;
        for (case, found) in
            all.iter().zip(pipe("resolve --default law=newton", lines(&inputs)).fine().records(123))
        {
            let found = scaled(&found, 1.0 / scale);
            assert_eq!(found["status"], case["expect"]["status"], "{}", case["id"]);
            for (name, expected) in
                case["expect"].as_object().unwrap().iter().filter(|(name, _)| *name != "status")
            {
                let error = distance(&found[name], expected) / size(expected).max(1.0);
                assert!(
                    error <= case["tol"].as_f64().unwrap(),
                    "{} at {scale}: expected {name} = {expected} in {found}",
                    case["id"]
                );
                worst = worst.max(error);
            }
        }
        println!("at a scale of {scale:e}: off by at most {worst:.1e}");
    }
}

#[test]
fn a_flat_landing_has_two_points_and_no_warning() {
    let found = result(&format!("resolve {LANDING} -e 0.5"));
    assert_has(
        &found,
        json!({"impact_time": 0.5, "contacts": [[1, 0], [3, 0]], "penetration": 0, "va_after": [4, 1.5], "wa_after": 0, "warnings": null}),
    );
}

#[test]
fn a_ball_shape_equals_a_radius() {
    let motions = [
        ("disc", "--pa 0,0 --va 4,1 --wa 3 --pb 5,1.5 --vb -1,0"),
        ("disc", "--pa 0,0 --va 4,1 --pb 0.9,0.5 --vb -1,0"),
        ("disc", "--pa 0,0 --va 4,1 --pb 0.9,0.1 --vb -1,0 -n 1,0"),
        ("disc", "--va 4,1 --vb -1,0 -n 3,4"),
        ("sphere", "--pa 0,0,0 --va 4,1,0.5 --wa 1,2,3 --pb 5,1.5,0 --vb -1,0,0"),
    ];
    for (inertia, motion) in motions {
        let rest = format!("--ma 2 --mb 3 -e 0.7 --mu 0.3 --law stronge {motion}");
        let mut expected =
            result(&format!("resolve --ra 0.5 --rb 0.7 --ia {inertia} --ib {inertia} {rest}"));
        assert_eq!(expected["status"], "resolved");
        expected.as_object_mut().unwrap().remove("warnings");
        assert_has(
            &result(&format!("resolve --shape-a ball~0.5 --shape-b ball~0.7 {rest}")),
            expected,
        );
    }
}

#[test]
fn what_is_given_outranks_what_is_derived() {
    let sunk = "resolve --ma 2 --shape-a box~2x1 --pa 0,0.4 --va 0,-3 --shape-b plane -e 0.5";
    assert_has(
        &result(sunk),
        json!({"penetration": 0.1, "contacts": [[-1, -0.05], [1, -0.05]], "pa_after": [0, 0.48]}),
    );
    assert_has(
        &result(&format!("{sunk} --penetration 0.5")),
        json!({"penetration": 0.5, "pa_after": [0, 0.8]}),
    );
    assert_has(
        &result(&format!("{sunk} -n 17,-144")),
        json!({"normal": [17.0 / 145.0, -144.0 / 145.0]}),
    );
    // On one corner, j = 1.5·3 / (1/2 + 1/I) with I = 5/6.
    assert_has(
        &result(&format!("{sunk} --contact 1,0")),
        json!({"impulse": 4.5 / 1.7, "wa_after": 5.4 / 1.7}),
    );
    assert_has(&result(&format!("{sunk} --contact 1,0 --ia 2")), json!({"impulse": 4.5}));
}

#[test]
fn three_moments_turn_with_the_shape_and_a_tensor_does_not() {
    let hit = "resolve --ma 1 --shape-a box~2x2x2 --orientation-a 90~about~x --pa 0,0,0 --va 0 --mb inf --rb 0 --pb 0.5,1,0 --vb 0,-1,0 -e 0";
    // j = 1 / (1 + 0.5² / I), for the moment I about the world's z.
    assert_has(&result(&format!("{hit} --ia 1,0.25,1")), json!({"impulse": 0.5}));
    assert_has(&result(&format!("{hit} --ia 1,0,0,0,0.25,0,0,0,1")), json!({"impulse": 0.8}));
}

#[test]
fn welded_bodies_keep_their_angular_momentum() {
    // Clay of 1 kg at 6 m/s on the end of a rod of 3 kg and 2 m: L = 4.5 and I = 1.75.
    let found = result(
        "resolve --ma 1 --ra 0 --pa 1,-3 --va 0,6 --mb 3 --shape-b rod~2 --pb 0,0 --vb 0 --weld",
    );
    let spin = 4.5 / 1.75;
    assert_has(
        &found,
        json!({"impact_time": 0.5, "wa_after": spin, "wb_after": spin, "vb_after": [0, 1.5 - 0.25 * spin], "warnings": null}),
    );
    assert_has(
        &result("resolve --ma 1 --va 6 --mb 3 --vb 0 --weld"),
        json!({"va_after": [1.5], "vb_after": [1.5], "wa_after": null}),
    );
    assert_has(&result("resolve --ma 1 --va 6,1 --mb inf --weld"), json!({"va_after": [0, 0]}));
}

#[test]
fn doubtful_results_warn() {
    let cube = "--ma 1 --shape-a box~1x1x1 --pa 0,1,0 --va 1,-1,0 --shape-b plane -e 0.5";
    let skaters = "--ma 70 --va 2.5,0 --mb 70 --vb -2.5,0 --stick --pa 0,0";
    #[rustfmt::skip]
    let cases = [
        (format!("{LANDING} -e 0.5 --angle-a 0.01"), json!(["nearly-flat"])),
        (format!("{LANDING} -e 0.5 --angle-a 5"), json!(null)),
        (format!("{cube} --mu 0.2"), json!(["load-assumed"])),
        (format!("{cube} --law stronge"), json!(null)),
        ("--ma 1 --shape-a box~1x1 --pa 0,0 --va 1,1 --mb 1 --shape-b box~1x1 --pb 3,3 --vb 0 -e 1".into(), json!(["not-unique"])),
        (format!("{skaters} --pb 1,0"), json!(null)),
        ("--ma 1 --va 5 --pa 10 --mb 3 --vb 0 --pb 0 --weld".into(), json!(["stick-pulls"])),
        (format!("{LANDING} -e 0.5 --pb 0,2.2"), json!(["behind-plane"])),
        (format!("{LANDING} -e 0.5 --pb 0,1.9"), json!(null)),
        (format!("{LANDING} -e 0.5 --pb 0,9 --angle-b 180"), json!(null)),
        (format!("{LANDING} -e 0.5 --contacts 3,0"), json!(null)),
        (format!("{LANDING} -e 0.5 --shape-b box~20x1 --mb inf --pb 0,0 -n 1,-2").replace("--shape-b plane", ""), json!(["off-shapes"])),
        (format!("{LANDING} -e 0.5 -n 0,-1"), json!(null)),
    ];
    for (arguments, warnings) in cases {
        assert_eq!(result(&format!("resolve {arguments}"))["warnings"], warnings, "{arguments}");
    }
}

#[test]
fn a_bias_is_named_as_the_cause_of_a_gain_at_several_points() {
    let sunk = "--ma 1 --shape-a box~1x1 --pa 0,0.4 --va 0,0 --shape-b plane -e 0";
    let ran = run(&format!("resolve {sunk} --correction-method baumgarte --dt 1/60")).fine();
    assert!(ran.stdout.contains("Baumgarte bias"), "{}", ran.stdout);
}

#[test]
fn closing_gives_the_gap_and_the_touch() {
    let found = result("closing --shape-a box~2x1 --pa 0,2 --va 4,-3 --shape-b plane --at 0.25");
    assert_has(
        &found,
        json!({"gap": 0.75, "impact_time": 0.5, "closing_speed": -3, "normal": [0, -1], "distance": null}),
    );
    // The rod's end is 0.5 − sin t above the floor.
    let spinning = "closing --shape-a rod~2 --pa 0,0.5 --va 0 --wa 1 --shape-b plane";
    assert_has(
        &result(spinning),
        json!({"gap": 0.5, "closing_speed": -1, "impact_time": 0.5_f64.asin()}),
    );
    assert_has(&result(&format!("{spinning} --within 0.5")), json!({"impact_time": null}));
    assert_has(
        &result("closing --pa 0,0 --va 1,0 --ra 1 --pb 5,0 --vb 0 --rb 2 --fields gap"),
        json!({"gap": 2}),
    );
}

#[test]
fn solve_runs_shapes_backwards() {
    let found = result(&format!("solve {LANDING} --va-after 3.1,1.5 --friction ?"));
    assert!(
        distance(&json!([found["restitution"], found["friction"]]), &json!([0.5, 0.2])) < 1e-6,
        "{found}"
    );
    let skaters = r#"{"ma":70,"pa":[0,0.8],"va_angle":0,"mb":70,"pb":[0,-0.8],"vb":[-2.5,0],"weld":true,"wa_after":-3.125}"#;
    assert!((numbers(&pipe("solve", skaters).fine().record()["va"])[0] - 2.5).abs() < 1e-6);
}

#[test]
fn bad_geometry_is_refused_with_a_remedy() {
    let on_floor =
        |shape: &str| format!("--ma 1 --pa 0,2 --va 0,-1 --shape-b plane --shape-a {shape}");
    let in_3d = "--ma 1 --pa 0,2,0 --va 0,-1,0 --shape-b plane --shape-a rod~1";
    let many: String = (0..65).map(|x| format!("~{x},{}", x * x)).collect();
    #[rustfmt::skip]
    let cases: [(String, &[&str]); 23] = [
        (on_floor("box~2x0"), &["--shape-a", "above 0", "without a sign"]),
        (on_floor("ball~-1"), &["above 0"]),
        (on_floor("box"), &["box 2x1", "quote"]),
        (on_floor("box~2x1 --ia sphere"), &["--ia", "only a ball"]),
        (on_floor("car"), &["not a shape", "capsule"]),
        (on_floor("sphere~1"), &["write ball"]),
        (on_floor("box~2x1~kg"), &["length"]),
        (on_floor("polygon~0,0~1,1~2,2"), &["flat", "rod"]),
        (on_floor(&format!("polygon{many}")), &["at most 64", "65"]),
        (on_floor("box~1x1x1"), &["--shape-a is 3D", "for 2D"]),
        (on_floor("plane"), &["plane", "immovable"]),
        ("--shape-a plane --shape-b plane --va 0,1".into(), &["two planes", "finite shape"]),
        (on_floor("rod~1 --mb 5"), &["--mb", "write inf"]),
        (on_floor("rod~1 --wb 5"), &["--wb", "cannot spin"]),
        (on_floor("rod~1 --ra 1"), &["--ra", "keep one"]),
        (on_floor("box~1x1 --va-x 1 --mu 0.2 --law poisson").replace("--va 0,-1", "--va-y -1"), &["one contact point", "--law"]),
        (format!("{in_3d} --angle-a 30"), &["orientation"]),
        (format!("{in_3d} --orientation-a 0,0,0,1"), &["first or last"]),
        (format!("{in_3d} --orientation-a w=0~x=0~y=0~z=0"), &["zeros", "w=1"]),
        ("--ma 1 --va 1,0 --pa 0,0 --shape-a box~1x1 --mb 1 --vb 0 --pb 3,0".into(), &["--shape-b is missing", "--rb 0"]),
        ("--ma 1 --va 1,0 --mb 1 --vb 0 --weld".into(), &["--pa is missing", "--stick"]),
        ("--ma 1 --va 0,-1 --pa 0,1 --ia 1 --mb inf --contact 0,0 --contact 1,0".into(), &["--normal is missing"]),
        ("--ma 1 --shape-a rod~2 --pa 0,0 --va 0 --wa 1 --mb 1 --shape-b rod~2 --angle-b 90 --pb 1.9,0 --vb 0 --wb -1".into(), &["--within"]),
    ];
    for (arguments, words) in cases {
        run(&format!("resolve {arguments}")).assert_refused(words);
    }
}
