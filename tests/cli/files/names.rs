//! Fields under the names that books and engines give them.

use proptest::{
    sample::select,
    strategy::{Strategy, ValueTree},
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::{Map, Value, json};

use crate::helpers::{Run, assert_has, pipe, result, run};

/// Runs one row as a table and as JSON, and checks that the results have `expected`.
#[track_caller]
fn assert_reads(command: &str, header: &str, row: &str, expected: Value) -> [Run; 2] {
    let pairs = header.split(',').zip(row.split(','));
    let object: Map<_, _> = pairs.map(|(name, cell)| (name.into(), cell.into())).collect();
    [format!("{header}\n{row}\n{row}\n"), format!("{0}\n{0}\n", Value::from(object))].map(|input| {
        let ran = pipe(&format!("{command} --format jsonl"), input).fine();
        ran.records(2).iter().for_each(|found| assert_has(found, expected.clone()));
        ran
    })
}

#[test]
fn lab_sheets_are_read_under_their_usual_names() {
    // The carts part at 0.48 after closing at 0.6.
    let (row, expected) = ("0.25,0.5,0.6,0,-0.12,0.36", json!({"restitution": 0.8, "va": [0.6]}));
    for header in [
        "m1,m2,v1i,v2i,v1f,v2f",
        "mA,mB,vA,vB,vA',vB'",
        "ma,mb,va_before,vb_before,va_after,vb_after",
        "Mass 1 (kg),Mass 2 (kg),va_initial,vb_initial,va_final,vb_final",
        "mA,mB,uA,uB,vA,vB",
        "m1,m2,u1,u2,v1,v2",
        "m1,m2,u1x,u2x,v1x,v2x",
        "m1,m2,u1,u2,v1f,v2f",
    ] {
        assert_reads("solve", header, row, expected.clone());
        if !header.contains(' ') {
            let flags = header
                .split(',')
                .zip(row.split(','))
                .map(|(name, value)| format!(" --{name} {value}"));
            assert_has(&result(&format!("solve{}", flags.collect::<String>())), expected.clone());
        }
    }
}

#[test]
fn v_beside_two_us_is_the_velocity_afterwards() {
    let (header, row) = ("mA,mB,uA,uB,vA,vB", "0.25,0.5,0.6,0,-0.12,0.36");
    for ran in
        assert_reads("resolve -e 0.8", header, row, json!({"vb_after": [0.36], "vA": "-0.12"}))
    {
        assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
        assert!(ran.stderr.contains("v as the velocity afterwards"));
    }
    for echo in assert_reads(
        "resolve -e 0.8 --echo",
        header,
        row,
        json!({"va": [0.6], "input_vA": "-0.12"}),
    ) {
        assert_has(&pipe("check", echo.stdout).fine().records(2)[0], json!({"verdict": "ok"}));
    }
    assert_reads("check -e 0.8", header, row, json!({"verdict": "ok"}));
    run("resolve --ua 1 --ub 0 --va 0 --vb 1").assert_refused(&["afterwards", "solve"]);
}

#[test]
fn usual_names_work_with_fields_units_and_sweeps() {
    let expected = json!({"COR": 0.5, "m1": 2, "v2f": [3]});
    assert_reads(
        "resolve --fields COR,m1,v2f",
        "m1 (g),v1,m2,v2,COR (%)",
        "2000,5,3 kg,0,50",
        expected,
    );
    let object =
        json!({"m1": 2000, "v1": 5, "m2": "3 kg", "v2": 0, "COR": 0.5, "units": {"m1": "g"}});
    assert_has(&pipe("resolve", object.to_string()).fine().record(), json!({"vb_after": [3]}));
    let swept = run("resolve --v1 5 --m2 3 --v2 0 --cor 0.5 --sweep m1=2 --format jsonl");
    assert_has(&swept.fine().record(), json!({"ma": 2, "vb_after": [3]}));
}

#[test]
fn a_part_that_is_spelt_as_one_word_gets_a_note() {
    for ran in
        assert_reads("resolve", "ma,va_x,mb,vb,e,pax", "2,5,3,0,1,4", json!({"pa_after": [4]}))
    {
        assert_eq!(ran.stderr.matches("\"pax\" is read as pa_x").count(), 1, "{}", ran.stderr);
    }
}

#[test]
fn an_inverse_mass_gives_the_mass() {
    for names in ["inverse_mass_a,inverse_mass_b", "inv_ma,inv_mb", "a.invMass,b.invMass"] {
        let header = format!("{names},va,vb,e");
        assert_reads("resolve", &header, "0.5,0.25,3,0,1", json!({"vb_after": [2]}));
        assert_reads(
            "resolve --echo",
            &header,
            "0.5,0,3,0,1",
            json!({"ma": 2, "mb": "inf", "va_after": [-3]}),
        );
    }
    assert_reads(
        "resolve --fields ma",
        "inv_ma (1/g),va,mb,vb",
        "0.004,3,1 kg,0",
        json!({"ma": 0.25}),
    );
    assert_reads("resolve - --inv-mb 0", "ma,va,mb,vb,e", "2,3,1,0,1", json!({"va_after": [-3]}));
    let table = pipe("resolve --echo --fields impulse", "inv_ma,va,inv_mb,e\n0.5,3,0,1\n").fine();
    assert_eq!(
        table.stdout,
        "ma,va_x,mb,restitution,derived_fields,impulse\n2.0,3.0,inf,1.0,normal,12.0\n"
    );
}

#[test]
fn each_bodys_own_coefficients_are_combined_by_the_given_rule() {
    for (rule, e) in
        [("min", 0.25), ("max", 0.64), ("mean", 0.445), ("product", 0.16), ("geometric-mean", 0.4)]
    {
        // A ball that slides throughout loses μ·(1 + e) of its speed along the floor.
        let expected = json!({"va_after": [10.0 - e * (1.0 + e), e], "slip": "slides"});
        let body = json!({"mass": 1, "velocity": [10, -1], "restitution": 0.25, "friction": 0.64});
        let floor = json!({"mass": "inf", "restitution": 0.64, "friction": 0.25});
        let nested = json!({"a": body, "b": floor, "n": [0, -1], "friction_combine": rule});
        let found = pipe(&format!("resolve --restitution-combine {rule}"), nested.to_string());
        assert_has(&found.fine().record(), expected.clone());
        let header = "ma,va,mb,n,restitution_a,restitution_b,friction_a,friction_b,restitution_combine,friction_combine";
        assert_reads(
            "resolve",
            header,
            &format!("1,10i-j,inf,-j,0.25,0.64,0.64,0.25,{rule},{rule}"),
            expected,
        );
    }
    pipe("resolve", "ma,va,mb,restitution_a,restitution_b\n1,1,inf,0.5,0.5\n")
        .assert_refused(&["restitution_combine is missing"]);
    let unused = result("resolve --ma 1 --va 1 --mb inf -e 1 --restitution-combine max");
    assert_has(&unused, json!({"warnings": ["combine-ignored"]}));
}

#[test]
fn a_map_follows_a_path_into_objects_and_arrays() {
    let line = r#"{"bodyA":{"name":"x","state":{"m":2,"v":{"x":5}}},"bodies":[{"m":3,"v":[0]},7],"contact":{"bounce":0.5}}"#;
    let map = "ma=bodyA.state.m,va=bodyA.state.v,mb=bodies.0.m,vb=bodies[0].v,e=contact.bounce";
    for found in
        pipe(&format!("resolve --map {map}"), format!("{line}\n{line}\n")).fine().records(2)
    {
        assert_has(&found, json!({"vb_after": [3], "bodyA.name": "x", "bodies.1": 7}));
    }
}

#[test]
fn a_unit_that_is_stated_beside_the_values_is_applied() {
    let expected = json!({"vb_after": [4], "units": null, "va_unit": null, "mass_unit": null});
    for (names, units) in [
        ("units", "km/h"),
        ("unit", "g km/h"),
        ("mass_unit,va_unit", "g,km/h"),
        ("units,va_unit", "g mph,km/h"),
        ("units", "g and km/h"),
        ("unit_va", "km/h"),
    ] {
        assert_reads(
            "resolve",
            &format!("ma,va,mb,vb,e,{names}"),
            &format!("2,18,3,0,1,{units}"),
            expected.clone(),
        );
    }
    for units in ["SI", "m/s", "cm"] {
        assert_reads(
            "resolve",
            "ma,va,mb,vb,e,units",
            &format!("2,5,3,0,1,{units}"),
            json!({"vb_after": [4], "units": units}),
        );
    }
    for units in [json!("km/h"), json!({"velocity": "km/h"})] {
        let object = json!({"a": {"mass": 2, "velocity": 18, "units": units}, "mb": 3, "vb": "5 m/s", "e": 1});
        assert_has(
            &pipe("resolve", object.to_string()).fine().record(),
            json!({"closing_speed": 0}),
        );
    }
    pipe("resolve", r#"{"ma":2,"va":5,"mb":3,"vb":0,"units":["lb","furlongs"]}"#)
        .assert_refused(&["units", "furlongs"]);
    pipe("resolve", "ma,va,mb,vb,va_unit\n2,5,3,0,kg\n")
        .assert_refused(&["va_unit", "not a speed"]);
}

#[test]
fn a_unit_column_goes_with_its_own_values() {
    for (options, table) in [
        ("", "ma,unit,va,unit,mb,unit,vb,e\n2000,g,18,km/h,3,kg,0,1\n"),
        ("", "ma,va,unit,mb,vb,unit.1,e\n2000,18,g km/h,3,0,kg,1\n"),
        ("", "e,Unit,ma,Unit,va,Unit,mb,vb\n1,g,2000,km/h,18,kg,3,0\n"),
        ("--map ma=weight", "weight,weight_unit,va,mb,vb,e\n2000,g,5,3 kg,0,1\n"),
        (
            "--map ma=bodies.0.mass",
            r#"{"bodies":[{"mass":2000,"mass_unit":"g"}],"va":5,"mb":"3 kg","vb":0,"e":1}"#,
        ),
    ] {
        let found = pipe(&format!("resolve --format jsonl {options}"), table).fine().record();
        assert_has(&found, json!({"impulse": 12, "vb_after": [4]}));
    }
}

#[test]
fn a_statement_that_names_no_unit_gets_a_note() {
    for (name, units, is_noted) in [
        ("units", "imperial", true),
        ("units", "mhp", true),
        ("units", "lb/mph", true),
        ("length_unit", "studs", true),
        ("units", "SI", false),
        ("va_unit", "SI", false),
    ] {
        let row = format!("2,5,3,0,1,{units}");
        for ran in
            assert_reads("resolve", &format!("ma,va,mb,vb,e,{name}"), &row, json!({name: units}))
        {
            assert_eq!(ran.stderr.contains("names no known unit"), is_noted, "{units}");
        }
    }
}

#[test]
fn two_names_for_one_field_must_agree() {
    let (header, row) = ("ma,va,mb,vb,e", "2,5,3,0,0.5");
    for (name, same, other) in [
        ("m1", "2 kg", "7"),
        ("inverse_mass_b", "0.333333", "0"),
        ("COR", "50%", "0.1"),
        ("va_speed", "5", "4"),
    ] {
        let header = format!("{header},{name}");
        assert_reads("resolve", &header, &format!("{row},{same}"), json!({"vb_after": [3]}));
        pipe("resolve", format!("{header}\n{row},{other}\n")).assert_refused(&[name, "--ignore"]);
        let ignoring = format!("resolve --ignore {name}");
        assert_reads(
            &ignoring,
            &header,
            &format!("{row},{other}"),
            json!({"vb_after": [3], name: other}),
        );
    }
    let expected = json!({"va_after": [-3, -4]});
    assert_reads("resolve", "ma,vx1,vy1,speed1,mb,n,e", "1,3,4,5,inf,3i+4j,1", expected);
}

#[test]
fn a_fields_word_among_others_needs_a_map_or_an_ignore() {
    for name in ["E", "e_measured", "floor_bounce"] {
        let (header, row) = (format!("MA,VA,MB,VB,{name}"), "2,5,3,0,0.5");
        let advice = [format!("--map restitution=\"{name}\""), format!("--ignore \"{name}\"")];
        pipe("resolve", format!("{header}\n{row}\n")).assert_refused(&[&advice[0], &advice[1]]);
        assert_reads(&format!("resolve --map e={name}"), &header, row, json!({"vb_after": [3]}));
        assert_reads(&format!("resolve --ignore {name}"), &header, row, json!({"vb_after": [4]}));
        assert_reads("resolve -e 0", &header, row, json!({"vb_after": [2], name: "0.5"}));
        assert_reads("resolve", &header, "2,5,3,0,high", json!({name: "high"}));
    }
    pipe("resolve", "mass_a_g,va,mb,vb\n1,1,1,0\n")
        .assert_refused(&["--map \"ma (g)\"=\"mass_a_g\""]);
}

#[test]
fn a_column_with_a_results_name_is_never_written_under_it() {
    let (header, row) = ("ma,mb,va,vb,e,fraction_lost,wa_after", "1,1,2,0,0,stale,stale");
    let renamed = json!({"fraction_lost": null, "wa_after": null, "input_fraction_lost": "stale", "input_wa_after": "stale"});
    assert_reads("resolve", header, row, renamed);
    let both = json!({"fraction_lost": 0.5, "input_fraction_lost": "stale"});
    assert_reads("resolve --fields fraction_lost,input_fraction_lost", header, row, both);
}

#[test]
fn bodies_and_contacts_are_read_as_engines_log_them() {
    // A 2 kg rod with an inertia of 2/3 lands on one end, 1 m from its centre.
    let rod = json!({"invMass": 0.5, "mass": 2, "invInertia": 1.5, "linearVelocity": {"x": 0, "y": -4}, "x": 0, "y": 0.5, "label": "rod"});
    let floor = json!({"isStatic": true, "mass": 10});
    let contact = json!({"point": [1, 0], "normal": [0, -1], "depth": 0, "age": 3});
    for (options, mut record) in [
        ("", json!({"bodyA": rod, "bodyB": floor, "contact": contact})),
        ("", json!({"bodies": [rod, floor], "contacts": [contact]})),
        (
            "",
            json!({"body1": rod, "body2": floor, "manifold": {"normal": [0, -1], "points": [{"position": [1, 0]}]}}),
        ),
        (
            "--map a=player,b=level.floor,contact=hit",
            json!({"player": rod, "level": {"floor": floor}, "hit": contact}),
        ),
    ] {
        record["elasticity"] = 0.5.into();
        for found in
            pipe(&format!("resolve {options}"), format!("{record}\n{record}\n")).fine().records(2)
        {
            assert_has(&found, json!({"va_after": [0, -2.5], "wa_after": 4.5}));
        }
    }
    let contacts =
        json!([{"point": [1, 0], "normal": [0, -1]}, {"point": [-1, 0], "normal": [1, 0]}]);
    pipe("resolve", json!({"a": rod, "b": floor, "contacts": contacts}).to_string())
        .assert_refused(&["different normals"]);
}

#[test]
fn a_scene_refuses_the_physics_that_it_does_not_model() {
    let scene = |ball: Value, key: &str, value: Value| {
        let first =
            json!({"invMass": 1, "x0": 0, "v0": 1, "diameter": 1, "colour": "red", "damping": 0});
        pipe("simulate -e 1", json!({"bodies": [first, ball], key: value}).to_string())
    };
    let peg = json!({"isStatic": true, "pos": 3, "shape": {"type": "circle", "radius": 0.5}});
    assert_has(&scene(peg.clone(), "stick", false.into()).fine().record(), json!({"time": 2}));
    scene(peg.clone(), "stick", true.into()).assert_refused(&["\"stick\" is not modelled"]);
    scene(peg, "law", "poisson".into()).assert_refused(&["\"law\" is not modelled"]);
    for (key, value) in
        [("linearDamping", json!(0.1)), ("restitution", json!(0.5)), ("shape", json!("box 1x1"))]
    {
        scene(json!({"m": 1, "x": 3, key: value}), "id", 1.into()).assert_refused(&["ball 2", key]);
    }
}

#[test]
fn the_echo_of_any_command_is_good_input_for_the_others() {
    // A ball grips a floor: the impulse is 6 along the normal, and 2 along the floor.
    let scenario = "--ma 1 --va 7,-4 --ra 0.5 --ia sphere --mb inf --vb 0 -n 0,-1 -e 0.5 --mu 1 --duration 0.01";
    for format in ["jsonl", "csv"] {
        let resolved = run(&format!("resolve {scenario} --echo --format {format}")).fine().stdout;
        let solved = pipe("solve --echo", resolved.clone()).fine().stdout;
        let checked = pipe("check --echo", solved.clone()).fine().stdout;
        let closed = pipe("closing --echo", checked.clone()).fine().stdout;
        for echo in [resolved, solved, checked, closed] {
            for command in ["resolve", "solve"] {
                let found =
                    pipe(&format!("{command} --format jsonl"), echo.clone()).fine().record();
                assert_has(&found, json!({"impulse": 6, "va_after": [5, 2], "warnings": null}));
            }
            assert_has(
                &pipe("check --format jsonl", echo).fine().record(),
                json!({"verdict": "ok"}),
            );
        }
    }
}

/// For each value of a scenario: its names, and values of which most are good.
#[rustfmt::skip]
const NAMED_VALUES: [(&[&str], &[&str]); 12] = [
    (&["ma", "m1", "mass_a", "bodyA.mass", "inv_ma"], &["2", "0.5", "2 kg", "1±0.1"]),
    (&["mb", "M2", "b.mass", "inverse_mass_b"], &["3", "2", "inf"]),
    (&["va", "v1i", "u1", "a.vel"], &["(5, 1)", "4@20", "5i", "5"]),
    (&["vb", "v2_before", "bodies.1.velocity"], &["0", "(-1, 0)"]),
    (&["n", "contact.normal", "normal"], &["(1, 0)", "20 deg"]),
    (&["e", "COR", "bounciness", "Restitution"], &["0.5", "0", "1", "2"]),
    (&["mu", "μ", "friction_coefficient"], &["0.2", "0", "rough"]),
    (&["stick", "weld", "b.isStatic"], &["true", "false"]),
    (&["ra", "diameter_1", "shape_a", "angle_a"], &["1", "ball 1", "car"]),
    (&["va_bearing", "va_speed", "va_height", "va_sd"], &["90", "5", "0.1"]),
    (&["depth", "gravity", "duration", "stopping_distance"], &["0.1", "-1"]),
    (&["mass_1", "elasticity", "omega_a", "invInertia_a"], &["2", "0.5"]),
];

#[test]
fn a_row_gives_what_the_same_flags_give() {
    let config = Config { rng_seed: RngSeed::Fixed(27), ..Config::default() };
    let mut runner = TestRunner::new(config);
    let mut answered = 0;
    for case in 0..200 {
        let mut pairs = Vec::new();
        for (index, (names, values)) in NAMED_VALUES.into_iter().enumerate() {
            let strategy = (select(names), select(values), 0..5);
            let (name, value, chance) = strategy.new_tree(&mut runner).unwrap().current();
            if index < 6 || chance == 0 {
                pairs.push((name, value));
            }
        }
        let command = ["resolve", "solve"][case % 2];
        let flags: String = pairs
            .iter()
            .map(|(name, value)| format!(" --{name}={}", value.replace(' ', "~")))
            .collect();
        let by_flags = run(&format!("{command} --format jsonl{flags}"));
        answered += usize::from(by_flags.code == 0);
        let (names, values): (Vec<&str>, Vec<&str>) = pairs.iter().copied().unzip();
        let members: Vec<String> =
            pairs.iter().map(|(name, value)| format!("{name:?}:{value:?}")).collect();
        let table = format!("{}\n\"{}\"\n", names.join(","), values.join("\",\""));
        for input in [table, format!("{{{}}}", members.join(","))] {
            let by_row = pipe(&format!("{command} --format jsonl"), input.clone());
            assert_eq!(
                by_row.code, by_flags.code,
                "{command} {input}\n{}{}",
                by_row.stderr, by_flags.stderr
            );
            if by_row.code == 0 {
                assert_eq!(by_row.stdout, by_flags.stdout, "{command} {input}");
            }
        }
    }
    assert!((30..170).contains(&answered), "{answered}");
}
