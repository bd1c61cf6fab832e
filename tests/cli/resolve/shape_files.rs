//! Shapes as people write them, and files that use the same names for something else.

use serde_json::{Value, json};

use crate::{
    helpers::{assert_has, pipe, result, run},
    resolve::shapes::LANDING,
};

/// The same scenario with one more key.
fn with(scenario: &Value, name: &str, value: Value) -> String {
    let mut scenario = scenario.clone();
    scenario[name] = value;
    scenario.to_string()
}

#[test]
fn every_way_to_write_a_shape_gives_the_same_result() {
    let scenario =
        json!({"ma": 2, "pa": "0,2 m", "va": [4, -3], "angle_a": 10, "shape_b": "plane", "e": 0.5});
    #[rustfmt::skip]
    let groups = [
        vec![
            json!({"box": [2, 1]}), json!("box 2x1"), json!("Box 2 × 1"), json!("box 2,1"), json!("box(2, 1)"), json!("box 2 1"), json!("box\u{a0}2x1"),
            json!("box 200x100 cm"), json!("box 2m x 100cm"), json!({"box": ["200 cm", "1 m"]}), json!("{'box': [2, 1]}"),
            json!("polygon 0,0 2,0 2,1 0,1"), json!("polygon 0,0; 0,100; 200,100; 200,0 cm"), json!("polygon (0, 0), (2, 0), (2, 1), (0, 1)"),
            json!({"polygon": [[5, 5], [7, 5], [7, 6], [5, 6], [5, 5]]}), json!("polygon 0,0 2000,0 2000,1000 0,1000mm"),
            json!({"polygon": [{"x": 0, "y": 0}, {"x": 2, "y": 0}, {"x": 2, "y": 1}, {"x": 0, "y": 1}]}),
        ],
        vec![json!({"capsule": [1.2, 0.3]}), json!("capsule 1.2,0.3"), json!("capsule 120 cm, 30 cm"), json!("capsule 1.2x0.3")],
        vec![json!({"rod": 2}), json!("rod 2m"), json!("rod 2e3 mm"), json!({"rod": "200 cm"})],
    ];
    for group in groups {
        let expected =
            pipe("resolve", with(&scenario, "shape_a", group[0].clone())).fine().record();
        assert_eq!((&expected["status"], &expected["shape_a"]), (&json!("resolved"), &Value::Null));
        for shape in group {
            let ran = pipe("resolve", with(&scenario, "shape_a", shape.clone())).fine();
            assert!(!ran.stderr.contains("unknown"), "{shape}: {}", ran.stderr);
            assert_has(&ran.record(), expected.clone());
        }
    }
}

#[test]
fn every_way_to_write_an_orientation_gives_the_same_result() {
    let scenario = json!({"ma": 2, "pa": [0, 2, 0], "va": [0, -1, 0], "a": {"shape": "rod 2"}, "shape_b": "plane", "e": 1});
    let (sin, cos) = 15_f64.to_radians().sin_cos();
    let forms = [
        json!("30 deg about 0,0,1"),
        json!("30° about z"),
        json!("30\u{a0}deg\u{a0}about\u{a0}z"),
        json!("-0.5235987755982988 rad about (0, 0, -2)"),
        json!(format!("w={cos} x=0 y=0 z={sin}")),
        json!({"x": 0, "y": 0, "z": 3.0 * sin, "w": 3.0 * cos}),
    ];
    for form in forms {
        let found = pipe("resolve", with(&scenario, "orientation_a", form)).fine().record();
        assert_has(&found, json!({"impact_time": 1.5, "contacts": [[-0.75_f64.sqrt(), 0, 0]]}));
    }
}

#[test]
fn units_apply_to_shapes_and_angles_however_they_are_stated() {
    let tables = [
        "ma,shape_a (cm),angle_a (rad),pa_x,pa_y (m),va_x,va_y,shape_b,e\n2,rod 200,0.5,0,2,0,-1,plane,1\n",
        "ma,shape_a,angle_a,pa_x,pa_y,va_x,va_y,shape_b,e\nkg,cm,rad,m,m,m/s,m/s,,\n2,rod 200,0.5,0,2,0,-1,plane,1\n",
        "ma,shape_a,angle_a,pa_x,pa_y,va_x,va_y,shape_b,e,units\n2,rod 200,0.5,0,200,0,-1,plane,1,cm rad\n",
        "ma;shape_a;angle_a;pa_x;pa_y;va_x;va_y;shape_b;e\n2,5;rod 2,0;0,5 rad;0;2;0;-1;plane;1\n",
        r#"{"ma":2,"shape_a":{"rod":200},"angle_a":0.5,"pa":[0,2],"va":[0,-1],"shape_b":"plane","e":1,"units":{"shape_a":"cm","pa":"m","angle_a":"rad"}}"#,
    ];
    let expected = json!({"impact_time": 2.0 - 0.5_f64.sin()});
    for table in tables {
        assert_has(&pipe("resolve --format jsonl", table).fine().record(), expected.clone());
        for echo in ["--format csv", "--format jsonl", "--format csv --to ft,rad"] {
            let echoed = pipe(&format!("resolve --echo {echo}"), table).fine().stdout;
            assert_has(&pipe("resolve --format jsonl", echoed).fine().record(), expected.clone());
        }
    }
}

#[test]
fn an_echo_gives_the_same_result_again() {
    let scenarios = [
        format!("{LANDING} -e 0.5 --mu 0.2 --wa 0.3"),
        "--ma 1 --shape-a hull~0,0,0~1,0,0~0,1,0~0,0,1 --orientation-a 20~about~1,2,3 --pa 0,2,0 --va 1,-1,0 --shape-b plane -e 1".into(),
        "--ma 10 --va 0,-5 --pa 0,0.5 --ia 4 --mb inf -n 0,-1 -e 0.3 --contact -1,0 --contact 2,0".into(),
        "--ma 70 --va 2.5,0 --pa 0,0.8 --mb 70 --vb -2.5,0 --pb 0,-0.8 --weld".into(),
    ];
    for (scenario, format) in
        scenarios.iter().flat_map(|scenario| ["jsonl", "csv"].map(|format| (scenario, format)))
    {
        let expected =
            result(&format!("resolve {scenario} --fields va_after,wa_after,pa_after,impact_time"));
        let echoed = run(&format!("resolve {scenario} --echo --format {format}")).fine().stdout;
        assert_has(&pipe("resolve --format jsonl", echoed).fine().record(), expected);
    }
}

#[test]
fn a_wrong_shape_in_a_file_is_an_error_and_no_label() {
    let scenario =
        json!({"ma": 2, "pa": [0, 2], "va": [4, -3], "mb": "inf", "n": [0, -1], "e": 0.5});
    for shape in [
        json!({"box": [2]}),
        json!({"sphere": 1}),
        json!("capsle 1,2"),
        json!("box 2x"),
        json!({"box": null}),
        json!("cylinder 1x2"),
        json!({"bxo": [2, 1]}),
        json!("bxo 2x1"),
    ] {
        pipe("resolve", with(&scenario, "shape_a", shape)).assert_refused(&["shape_a"]);
    }
    pipe("resolve", with(&scenario, "contacts", json!([[0, 0], [1]])))
        .assert_refused(&["contacts", "list of points"]);
}

#[test]
fn sizes_are_told_from_decimal_commas() {
    let table = |shape: &str| {
        format!("ma;shape_a;pa_x;pa_y;va_x;va_y;shape_b;e\n2,5;{shape};0;2;0;-1;plane;0,5\n")
    };
    for shape in ["capsule 1,2x0,3", "capsule 1,2 0,3", "capsule 1.2,0.3"] {
        let found = pipe("resolve --format jsonl", table(shape)).fine().record();
        assert_has(&found, json!({"impact_time": 1.7}));
    }
    pipe("resolve", table("capsule 1,2,0,3")).assert_refused(&["put x between the sizes"]);
}

#[test]
fn an_angle_can_be_swept_and_warns_without_a_shape() {
    let swept = run(&format!("resolve {LANDING} -e 1 --sweep angle_a=0,90 --format jsonl"))
        .fine()
        .records(2);
    assert_has(&swept[1], json!({"angle_a": 90, "impact_time": 1.0 / 3.0}));
    let idle = run("resolve --ma 1 --va 1,0 --mb 1 --vb 0 -n 1,0 -e 1 --angle-a 30").fine();
    assert!(idle.stderr.contains("--angle-a has no effect"), "{}", idle.stderr);
}

#[test]
fn a_table_may_mix_shapes_and_radii() {
    let table = "ma,shape_a,ra,pa_x,pa_y,va_x,va_y,mb,shape_b,rb,pb_x,pb_y,e\n\
        1,circle,0.5,0,3,0,-1,inf,,1,0,0,1\n\
        1,box 2x1,,0,3,0,-1,inf,plane,,0,0,1\n";
    let ran = pipe("resolve", table).fine();
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(ran.stdout.as_bytes()).deserialize().map(Result::unwrap).collect();
    let column = |name: &str| Vec::from_iter(rows.iter().map(|row| row[name].as_str()));
    assert_eq!(column("impact_time"), ["1.5", "2.5"]);
    assert_eq!(column("contacts"), ["", "[[-1.0,0.0],[1.0,0.0]]"]);
}

#[test]
fn a_label_under_the_name_of_a_shape_needs_ignoring() {
    for (name, label) in
        [("shape_a", "car"), ("contacts", "2"), ("weld", "MIG"), ("angle_a", "steep")]
    {
        let table = format!("ma,va,mb,vb,e,{name}\n1,2,1,0,1,{label}\n");
        pipe("resolve", table.clone()).assert_refused(&[&format!("--ignore \"{name}\"")]);
        let ran =
            pipe(&format!("resolve --ignore {name} --fields impulse,all --format jsonl"), table);
        let written = if name == "contacts" { "input_contacts" } else { name };
        assert_has(&ran.fine().record(), json!({"impulse": 2, written: label}));
    }
}

#[test]
fn a_shape_is_read_as_engines_log_it() {
    // Each falls 3 m less its half height onto a floor, at 1 m/s.
    let fall = |shape: &Value| {
        let scenario = json!({"a": {"mass": 1, "pos": [0, 3], "vel": [0, -1], "shape": shape}, "b": {"shape": "plane"}, "e": 1});
        pipe("resolve", scenario.to_string())
    };
    for shape in [
        json!({"type": "circle", "radius": 0.5}),
        json!({"type": "CircleShape", "diameter": "1 m"}),
        json!({"radius": 0.5}),
        json!({"Ball": {"radius": 0.5}}),
        json!({"type": "box", "width": 2, "height": 1}),
        json!({"type": "cuboid", "halfExtents": {"y": 0.5, "x": 1}}),
        json!({"half_extents": [1, 0.5]}),
        json!({"type": "polygon", "vertices": [{"x": -1, "y": -0.5}, {"x": 1, "y": -0.5}, {"x": 0, "y": 1}]}),
    ] {
        assert_has(&fall(&shape).fine().record(), json!({"impact_time": 2.5}));
    }
    for shape in [
        json!({"type": "circle", "radius": 0.5, "offset": [0, 1]}),
        json!({"type": "cone", "radius": 1}),
        json!({"type": "box", "width": 2}),
        json!({}),
    ] {
        fall(&shape).assert_refused(&["a.shape"]);
    }
}

#[test]
fn four_bare_numbers_are_a_quaternion_only_with_their_order() {
    // A quarter turn about z stands the box on its 2 m side.
    let fall =
        "resolve --ma 1 --pa 0,3,0 --va 0,-1,0 --shape-a box~2x1x1 --shape-b plane -e 1 --json";
    for (numbers, order) in [("1,0,0,1", "wxyz"), ("0,0,1,1", "xyzw")] {
        let turned = format!("{fall} --quaternion-a {numbers}");
        run(&turned).assert_refused(&["--quaternion-order"]);
        let found = run(&format!("{turned} --quaternion-order {order}")).fine().record();
        assert_has(&found, json!({"impact_time": 2}));
    }
}
