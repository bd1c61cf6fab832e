//! Fields under the names that books and engines give them.

use serde_json::{Map, Value, json};

use crate::support::{Run, assert_has, pipe, result, run};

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
fn another_name_beside_the_fields_own_is_the_users_column() {
    let own = "m1,ua,COR,inverse_mass_b,restitution_a,restitution_b,restitution_combine";
    let (header, row) = (format!("{own},ma,va,mb,vb,e"), "7,7,0.1,7,0.1,0.1,best,2,5,3,0,0.5");
    let copied = json!({"vb_after": [3], "m1": "7", "ua": "7", "COR": "0.1", "inverse_mass_b": "7", "restitution_combine": "best"});
    assert_reads("resolve", &header, row, copied.clone());
    assert_reads(&format!("resolve --fields vb_after,{own}"), &header, row, copied.clone());
    assert_reads("resolve --echo", &header, row, copied);
    // In these the column could have no effect.
    let copied = json!({"COR": "0.1"});
    assert_reads("resolve -e 1", "ma,va,mb,vb,COR", "2,5,3,0,0.1", copied.clone());
    assert_reads("resolve --stick", "ma,va,mb,vb,COR", "2,5,3,0,0.1", copied.clone());
    assert_reads("closing", "va,vb,COR,restitution_a", "5,0,0.1,1", copied.clone());
    assert_reads("solve", "ma,mb,va,vb,va_after,vb_after,COR", "1,1,1,0,0,1,0.1", copied);
}

#[test]
fn a_usual_velocity_beside_one_under_its_own_name_gets_a_note() {
    let (header, row) = ("ma,mb,uA,vA,e", "1,inf,5,-4,0.5");
    for ran in assert_reads("resolve", header, row, json!({"va_after": [2]})) {
        assert!(ran.stderr.contains("add --map va=\"uA\" --ignore va"), "{}", ran.stderr);
    }
    assert_reads("resolve --map va=uA --ignore va", header, row, json!({"va_after": [-2.5]}));
    for ran in assert_reads("resolve", "ma,va,mb,v2,e", "1,5,inf,1,1", json!({"va_after": [-3]})) {
        assert!(ran.stderr.contains("\"v2\" is read as vb"), "{}", ran.stderr);
    }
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
fn a_column_that_looks_like_the_restitution_is_named() {
    for name in ["E", "Bounciness", "e1"] {
        let table = format!("MA,VA,MB,VB,{name}\n2,5,3,0,0.5\n");
        let hint = format!("add --map e=\"{name}\" [assumed-elastic]");
        assert!(pipe("resolve", table.clone()).fine().stderr.contains(&hint));
        assert!(pipe("resolve --format text", table.clone()).fine().stdout.contains(&hint));
        let mapped = pipe(&format!("resolve --format jsonl --map e={name}"), table);
        assert_has(&mapped.fine().record(), json!({"vb_after": [3]}));
    }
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
