//! The ways to give a scene, and what is refused.

use serde_json::{Value, json};

#[cfg(unix)]
use crate::helpers::shell;
use crate::helpers::{assert_has, cases, pipe, run, unquoted};

/// 500 g at 10 m/s meets 1.5 kg at rest after 0.1 s, and they leave at −2 and 4 m/s.
fn assert_is_the_example(found: &Value) {
    assert_has(
        found,
        json!({"collisions": 1, "time": 0.1, "energy_before": 25, "energy_after": 13}),
    );
    assert_has(
        &found["bodies"][0],
        json!({"name": "red", "position": [1, 2], "velocity": [-2, 0]}),
    );
    assert_has(&found["bodies"][1], json!({"velocity": [4, 0]}));
}

#[test]
fn flags_json_and_tables_give_the_same_scene() {
    #[rustfmt::skip]
    let forms = [
        ("--ball 'red m=500 g p=0,2 v=36, 0 km/h r=50cm' --ball 'mass=1.5, position=(2, 2); radius = 1/2' -e 60% --units SI", ""),
        ("--ball 'm=1.5 x=2 y=2 r=.5' --pair 'red B e=0.6' -", "name,m,p,v,r\nred,0.5,\"0,2\",10@0,0.5\n"),
        ("--units kg,m", r#"{"bodies":[{"name":"red","mass":"500 g","position":{"x":0,"y":2},"velocity":"10i","radius":0.5},{"M":1.5,"Position":[2,2],"velocity":null,"radius (cm)":50}],"e":"3/5"}"#),
        ("", r#"{"units":"g cm km/h","bodies":[{"name":"red","m":500,"p":[0,200],"v":[36,0],"r":50},{"m":1500,"p":[200,200],"r":50}],"e":0.6}"#),
        ("", r#"{"units":{"mass":"g"},"bodies":[{"name":"red","m":500,"p":[0,2],"v":[36,0],"r":0.5,"units":{"velocity":"km/h"}},{"m":1500,"p":[2,2],"r":0.5}],"e":0.6}"#),
        ("--map mass=weight --ignore colour", r#"{"bodies":[{"name":"red","weight":0.5,"p":[0,2],"v":[10,0],"r":0.5,"colour":1},{"weight":1.5,"p":[2,2],"r":0.5}],"e":0.6}"#),
        ("-e 0.6", "name,mass (g),x,y,vx,vy,radius,colour\nred,500,0,2,10,0,0.5,red\n,1500,2,2,,,0.5,blue\n"),
        ("", "Balls\r\n\r\nid;m;x;y;speed;angle;r;e\r\n;kg;m;m;km/h;deg;m;\r\nred;0,5;0;2;36;0;0,5;0,6\r\nB;1,5;2;2;0;0;0,5;0,6\r\n"),
        ("-e 0.6", "name,mass,unit,x,y,vx,vy,unit,r\nred,500,g,0,2,36,0,km/h,0.5\nB,1.5,kg,2,2,0,0,km/h,0.5\n"),
        ("-e 0.6 --columns name,m,x,y,vx,vy,r", "red 0.5 0 2 10 0 0.5\nB 1.5 2 2 0 0 0.5\n"),
    ];
    for (flags, input) in forms {
        assert_is_the_example(
            &pipe(&format!("simulate --json {}", unquoted(flags)), input).fine().record(),
        );
    }
}

#[test]
fn an_echo_and_a_final_table_can_be_read_again() {
    let scene = "simulate --ball m=1~p=1,1~v=3,2~r=0.2~i=disc --ball m=inf~p=3,2~r=0.3 --wall p=0~n=1,1~e=0.5 --pair A,B~mu=0.1";
    let options = "--box 4,3 -e 0.9 --mu 0.2";
    let whole = run(&format!("{scene} {options} --until 4 --json")).fine().record();
    assert!(whole["collisions"].as_u64() > Some(3));

    let echo =
        run(&format!("{scene} {options} --until 4 --json --echo --fields end")).fine().stdout;
    assert_eq!(pipe("simulate --fields bodies", echo).fine().record()["bodies"], whole["bodies"]);
    let echo = run(&format!("{scene} {options} --until 4 --json --echo --to ft")).fine().stdout;
    let again = pipe("simulate --fields collisions,energy_before", echo).fine().record();
    assert_has(&whole, again);

    let half = run(&format!("{scene} {options} --until 2 --final --format csv")).fine().stdout;
    let rest = pipe(
        &format!("simulate --wall p=0~n=1,1~e=0.5 --pair A,B~mu=0.1 {options} --until 2 --json"),
        half,
    )
    .fine();
    assert_has(&rest.record()["bodies"][0], whole["bodies"][0].clone());
}

#[test]
fn points_that_end_at_one_place_keep_their_sides_in_the_next_run() {
    for start in ["2", "0.7", "1.1"] {
        let first = run(&format!(
            "simulate --ball m=1~p={start}~v=-2 --ball m=3~p=0.1 -e 1 --final --format csv"
        ))
        .fine();
        let next = pipe("simulate -e 1 --until 1 --json", first.stdout).fine().record();
        assert_has(&next, json!({"collisions": 0}));
        assert_has(&next["bodies"][1], json!({"name": "A", "position": [1.1], "velocity": [1]}));
    }
}

#[test]
fn a_scene_that_cannot_be_meant_is_refused_by_name() {
    #[rustfmt::skip]
    let typed: &[(&str, &[&str])] = &[
        ("--ball 'm=1 r=1' --ball 'big m=1 r=2'", &["\"A\" and \"big\" overlap by 2"]),
        ("--ball 'm=inf r=1' --ball 'm=inf r=1'", &["\"A\" and \"B\" overlap"]),
        ("--ball 'm=1 p=-1' --wall 'floor p=0 n=1'", &["\"A\" is behind the wall \"floor\""]),
        ("--ball 'm=1 p=1,2.5 r=1' --box 4,3", &["\"A\" reaches 0.5 into the wall \"ymax\""]),
        ("--ball 'B m=1' --ball m=1", &["ball \"B\"", "used twice"]),
        ("--ball 'xmin m=1' --box 3", &["\"xmin\"", "used twice"]),
        ("--ball m=1 --pair 'A,Z e=1'", &["pair 1", "called \"Z\""]),
        ("--ball m=1 --pair 'A,A e=1'", &["cannot collide"]),
        ("--ball m=1 --ball m=1 --pair 'A,B e=1' --pair 'B,A e=0'", &["pair 2", "a pair already"]),
        ("--ball 'm=1 p=1,1' --wall 'floor p=0 n=1'", &["position of ball \"A\" is 2D", "normal of wall \"floor\" is 1D"]),
        ("--ball 'm=1 p=1,1' -g 9.81", &["--gravity is 1D", "0,-9.81"]),
        ("--ball 'm=1 velocty=2'", &["did you mean velocity?"]),
        ("--ball 'm=1 v=1,0'", &["ball \"A\"", "position is missing"]),
        ("--ball 'm=1 p=0,0,0 r=1 i=disc'", &["ball \"A\"", "the same about every axis"]),
        ("--ball m=1 --wall 'p=3 n=-1 e=80'", &["wall \"wall\"", "between 0 and 1"]),
        ("--ball 'm=1 p=3px' --box 4m", &["position of ball \"A\" is in pixels"]),
        ("--ball m=1±0.1", &["exact values"]),
        ("--ball m=1 -e 0.5±0.1", &["--restitution", "exact values"]),
        ("--ball 'm=1 v=?'", &["not known"]),
        ("--ball 'm=1e300 p=0,0 r=1e9 i=disc'", &["ball \"A\"", "beyond the range"]),
        ("--ball 'm=1 v=1e100'", &["beyond the range"]),
        ("--ball m=1 --max-collisions 1.5", &["whole number"]),
        ("--ball m=1 --box 4x3", &["--box", "as in 4,3"]),
        ("--ball m=1 --duration 3", &["write --until"]),
    ];
    for (flags, words) in typed {
        run(&format!("simulate {}", unquoted(flags))).assert_refused(words);
    }
    #[rustfmt::skip]
    let saved: &[(&str, &[&str])] = &[
        (r#"{"bodies":[{"mass":1},{"name":"red","mass":1,"raduis":1}]}"#, &["ball 2 (\"red\")", "did you mean radius?"]),
        (r#"{"bodies":[{"mass":1}],"walls":[{"point":0,"normal":1,"restitutoin":1}]}"#, &["wall 1", "did you mean restitution?"]),
        (r#"{"bodies":[{"mass":1}],"gravty":-1}"#, &["did you mean gravity?"]),
        (r#"{"bodies":[{"mass":1,"mass":2}]}"#, &["given twice"]),
        (r#"{"bodies":[{"mass":1,"velocity":[1,null]}]}"#, &["not known"]),
        (r#"{"bodies":{"mass":1}}"#, &["list of objects"]),
        (r#"{"ma":1,"mb":1}"#, &["no bodies"]),
        (r#"{"bodies":[{"m":1,"v":1},{"m":1}],"e":null}"#, &["restitution is empty"]),
        ("mass,x,velocty\n1,0,2\n", &["did you mean velocity?"]),
        ("mass,x\n1,0\nheavy,1\n", &["<stdin>:3: column \"mass\""]),
        ("mass,x,e\n1,0,0.5\n1,1,\n", &["<stdin>:3", "the rows differ"]),
        (r#"{"bodies":[{"mass":1}],"time":3}"#, &["did you mean until?"]),
        ("mass,x,e\n1,0,0.5\n1,1,0.6\n", &["<stdin>:3", "one value for the whole scene"]),
    ];
    for (input, words) in saved {
        pipe("simulate", *input).assert_refused(words);
    }
}

#[test]
fn a_scene_may_be_larger_than_a_record_but_has_limits() {
    let padding = "x".repeat(2 << 20);
    let long = format!("{{\"note\":\"{padding}\",\n\"bodies\":[{{\"mass\":1}}]}}\n");
    assert_eq!(
        pipe("simulate --fields end", long.repeat(2)).fine().records(2)[1],
        json!({"end": "rest"})
    );
    let too_long = format!("{{\"note\":\"{}\"}}\n", padding.repeat(32));
    pipe("simulate", too_long).assert_refused(&["limit of 64 MiB"]);
    let many = format!("{{\"bodies\":[{}{{}}]}}", "{},".repeat(100_000));
    pipe("simulate", many).assert_refused(&["ball 100001", "at most 100000 bodies"]);
    pipe("simulate", format!("m,v\n{}", "1,\n".repeat(100_001)))
        .assert_refused(&["<stdin>:100002", "at most 100000 bodies"]);
    pipe("simulate", format!("name,m\n{},1\n", "x".repeat(501)))
        .assert_refused(&["limit of 500 bytes"]);
}

#[cfg(unix)]
#[test]
fn each_of_several_tables_is_a_scene_with_its_name_for_an_id() {
    let script = r"printf 'm,x,v\n1,0,1\n1,2,0\n' > good.csv; printf 'm,x\nheavy,0\n' > bad.csv
        collide simulate bad.csv good.csv -e 1 --format jsonl --fields id,collisions,time";
    let ran = shell(script);
    ran.assert_refused(&["bad.csv:2: column \"m\"", "1 of 2 scenarios failed"]);
    let rows = ran.records(2);
    assert_has(&rows[0], json!({"id": "bad.csv", "line": 2}));
    assert_eq!(rows[1], json!({"id": "good.csv", "collisions": 1, "time": 2.0}));
}

#[test]
fn the_names_of_a_scene_are_the_users_own_for_two_bodies() {
    let own = json!({"bodies": 2, "walls": "brick", "box": "A4", "until": "May", "g": 9.8, "name": "x", "point": 1, "gravity_y": 3});
    let mut record = json!({"ma": 1, "va": 1, "mb": 1, "vb": 0, "e": 1});
    record.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
    assert_has(&pipe("resolve", record.to_string()).fine().record(), own);
    let table =
        pipe("resolve --uncertainty --fields box_sd", "ma,va,mb,vb,e,box_sd\n1,2,3,0,0.5,7\n");
    assert_eq!(table.fine().stdout, "box_sd\n7\n");
}

#[test]
fn the_schema_accepts_the_known_scenes() {
    let schema: Value = serde_json::from_str(&run("schema").fine().stdout).unwrap();
    let (validator, scenes) = (jsonschema::validator_for(&schema).unwrap(), cases("scenes"));
    assert_eq!(scenes.iter().filter(|case| validator.is_valid(&case["input"])).count(), 73);
    assert!(validator.is_valid(&json!({"bodies": [{"mass": "2 lb", "velocity": {"x": 1}}]})));
    for bad in [
        json!({"until": -1}),
        json!({"bodies": [{"mass": -1}]}),
        json!({"bodies": [], "gravity": [1, 2, 3, 4]}),
    ] {
        assert!(!validator.is_valid(&bad), "{bad}");
    }
}
