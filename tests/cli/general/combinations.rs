//! Notations and options that each work alone also work together.

use serde_json::json;

use crate::helpers::{assert_has, pipe, result, run};

const PASSING: &str = "resolve --ma 1 --mb 1 --vb 0 --stick";

#[test]
fn an_angle_in_an_expression_keeps_its_own_unit() {
    let slope = 4_f64.atan2(3.0).to_degrees();
    #[rustfmt::skip]
    let cases = [
        ("pi/6", 30.0), ("30*pi/180", 30.0), ("atan(4/3)", slope), ("atan(4/3)rad", slope),
        ("90-atan(3/4)", slope), ("pi-atan(4/3)", 180.0 - slope), ("pi/2+asin(0.5)", 120.0),
        ("atan(4/3)*180/pi", slope), ("180/pi*atan(4/3)", slope), ("atan(4/3)*pi/180", slope),
        ("0.5*180/pi", 0.5_f64.to_degrees()), ("pi/6..pi/3", 45.0),
    ];
    for (angle, degrees) in cases {
        for units in ["SI", "rad"] {
            let found = result(&format!(
                "{PASSING} --va 10@{angle} --units {units} --fields va_after_angle"
            ));
            assert_has(&found, json!({"va_after_angle": degrees}));
        }
    }
    assert_has(&result(&format!("{PASSING} --va 10*cos(pi-acos(0.6))")), json!({"va_after": [-3]}));
    for angle in ["pi/6±pi/36", "pi/6+-pi/36rad", "30±pi/36", "30deg±pi/36"] {
        let found =
            result(&format!("{PASSING} --va 10@{angle} --fields va_after_angle,va_after_angle_sd"));
        assert_has(&found, json!({"va_after_angle": 30, "va_after_angle_sd": 5}));
    }
}

#[test]
fn default_units_reach_every_option() {
    let tilted = "resolve --ma 2 --pa 0,2,0 --va 0,-3,0 --shape-a box~2x1x1 --shape-b plane -e 0.5";
    for angle in ["0.7853981633974483", "pi/4", "45deg"] {
        let found = result(&format!("{tilted} --orientation-a {angle}~about~0,0,1 --units rad"));
        assert_has(&found, json!({"impact_time": (2.0 - 1.5 * 0.5_f64.sqrt()) / 3.0}));
    }
    let carts = "resolve --ma 3 --mb 2 --vb 0 --stick --units km/h --to km/h --fields va_after";
    let found =
        run(&format!("{carts} --find va=0:100 --where vb_after=18 --format jsonl")).fine().record();
    assert_has(&found, json!({"va": [30]}));
    let swept = run(&format!("{carts} --va 10,20 --sweep va_x=50 --format jsonl")).fine().record();
    assert_has(&swept, json!({"va_after": [30, 12]}));
    let file = "ma,va,mb,vb\n3,50,2,0\n";
    let uncertain = pipe("resolve --stick --units km/h --to km/h --va-sd 5 --format jsonl", file);
    assert_has(&uncertain.fine().record(), json!({"va_after_sd": [3]}));
    let by_inverse = result("resolve --ma 250 --inverse-mass-b 0.002 --va 3 --vb 0 -e 1 --units g");
    assert_has(&by_inverse, json!({"vb_after": [2]}));
    // 150 cm/s, less 981 cm/s² for 20 ms.
    let bounce = "check --ma 1 --va 0,-300 --mb inf -n 0,-1 -e 0.5 --va-after 0,130.38";
    let checked = result(&format!("{bounce} --units cm/s,cm/s^2,ms --step 20 --gravity 0,-981"));
    assert_has(&checked, json!({"verdict": "ok"}));
}

#[test]
fn an_echo_reads_back_under_the_same_options() {
    for format in ["csv", "jsonl"] {
        let file = "ma,va,mb,vb,e\n250,36,500,0,0.8\n";
        let echo = pipe(&format!("resolve --units g,km/h --echo --format {format}"), file).fine();
        let again = pipe("resolve --units g,km/h --format jsonl", echo.stdout);
        assert_has(&again.fine().record(), json!({"impulse": 3}));
        let braking = "--va 10 --va-skid 10 --drag 0.5 --gravity 4.4";
        let echo = run(&format!("{PASSING} {braking} --echo --format {format}")).fine();
        let again = pipe("resolve --format jsonl", echo.stdout);
        assert_has(&again.fine().record(), json!({"braking_speed_a": 12}));
    }
    let placed = run("resolve --ma 1±0.1 --va 1 --pa 0 --mb 1 --vb 0 --pb 1 --echo --format csv");
    assert!(!placed.fine().stdout.contains("derived_fields_sd"));
}

#[test]
fn a_unit_in_a_replaced_name_still_holds() {
    let heights = "Drop height (cm),Bounce height (cm)\n100,64\n";
    let options = "solve - --mb inf --ma 1kg --gravity 8m/s^2 --format jsonl";
    let found = pipe(&format!("{options} --columns va_height,va_after_height"), heights);
    assert_has(&found.fine().record(), json!({"va": [4], "restitution": 0.8}));
    let suffixes = "ma_g,va_kmh,mb_g,vb_kmh,e\n250,36,500,0,0.8\n";
    let mapped = pipe("resolve --map ma=ma_g,va=va_kmh,mb=mb_g,vb=vb_kmh --format jsonl", suffixes);
    assert_has(&mapped.fine().record(), json!({"impulse": 3}));
    let by_quantity = r#"{"units":{"mass":"g"},"ma":250,"va":4,"mb":500,"vb":0,"e":0.8}"#;
    assert_has(&pipe("resolve", by_quantity).fine().record(), json!({"impulse": 1.2}));
    let joined = "ma,va,mb,e\ng,cm/s,g,\n250,40,inf,1\nma,va,mb,e\nkg,m/s,kg,\n2,4,inf,1\n";
    assert_has(
        &pipe("resolve --format jsonl", joined).fine().records(2)[1],
        json!({"impulse": 16}),
    );
}

#[test]
fn a_value_that_decides_the_answer_is_not_passed_over() {
    for directions in ["E,W", "right,left", "90,270"] {
        let file = format!("ma,mb,va,vb,va_heading,vb_heading\n1500,2000,15,10,{directions}\n");
        let ran = pipe("resolve --stick", file);
        assert!(ran.code == 2 && ran.stderr.contains("--map va_bearing"), "{}", ran.stderr);
    }
    let common = pipe("solve --stick", "m1,m2,v1,v2,vf\n0.25,0.5,0.6,0,0.12\n");
    assert!(common.code == 2 && common.stderr.contains("--map va_after"), "{}", common.stderr);
    let ball = "resolve --ma 170g --ra 2.8cm --va 1,-1 --mb inf -n 0,-1 -e 1 --mu 0.2";
    run(&format!("{ball} --ia 533")).assert_refused(&["--ia has no unit"]);
    run(&format!("{ball} --ia 5.33e-5")).fine();
    let world = r#"{"bodies":[{"mass":1,"pos":[0,2]}],"world":{"gravity":[0,-10]},"until":1}"#;
    assert_has(&pipe("simulate --final", world).fine().record(), json!({"position": [0, -3]}));
    let crash = "solve --ma 1 --mb 1 --vb -2 --stick --va-after-speed 0.5 --fields va,warnings";
    assert_has(&result(crash), json!({"warnings": ["several-answers"]}));
}

#[test]
fn a_body_that_leaves_downward_does_not_rise() {
    let wall = "resolve --ma 1 --mb inf -n 1,0 -e 0.5 --gravity 10 --fields va_after_height";
    assert_has(&result(&format!("{wall} --va 10,-5")), json!({"va_after_height": 0}));
    assert_has(&result(&format!("{wall} --va 10,5")), json!({"va_after_height": 1.25}));
}

#[test]
fn a_blow_needs_no_second_body() {
    let found = result("solve --ma 0.145 --va -40 --va-after 50 --duration 0.001");
    assert_has(&found, json!({"average_force": 13050}));
}

#[test]
fn a_column_that_a_flag_replaces_still_shows_the_decimal_mark() {
    let ran = pipe("resolve -e 0.5 --format jsonl", "ma;va;mb;vb;e\n1;13,5;1;0;0,2\n");
    assert_has(&ran.fine().record(), json!({"vb_after": [10.125]}));
}

#[test]
fn beside_a_stated_mark_the_other_separates_thousands() {
    for (mark, row) in [("comma", "1.500;13,5;1.200;0;0,2"), ("point", "1,500;13.5;1,200;0;0.2")] {
        let ran = pipe(
            &format!("resolve --decimal {mark} --format jsonl"),
            format!("ma;va;mb;vb;e\n{row}\n"),
        );
        assert_has(&ran.fine().record(), json!({"impulse": 10800}));
    }
}

#[test]
fn check_passes_nothing_that_it_has_not_checked() {
    let carts = "check --ma 2 --va 5 --mb 3 --vb -2 -e 0.8 --va-after -2.56 --vb-after 3.04";
    run(&format!("{carts} --impact-time 3")).assert_refused(&["cannot be checked", "radii"]);
    run(&format!("{carts} --average-force 3")).assert_refused(&["cannot be checked", "--duration"]);
    let moved = format!("{carts} --pa 0 --ra 1 --pb 1.9 --rb 1 --pa-after -0.05 --pb-after 1.95");
    assert_eq!(run(&moved).code, 0);
    for rule in ["--correction-method none", "--slop 0.05"] {
        assert_eq!(run(&format!("{moved} {rule}")).code, 1, "{rule}");
    }
    let log = "ma,va,mb,vb,e,va_after,vb_after\n1.000,4.000,1.000,0.000,0.800,0.000,4.000\n";
    assert_eq!(pipe("check --tolerance printed", log).code, 1);
    let stop = "check --ma 1 --va 1 --mb inf -e 0.4 --tolerance printed --va-after";
    assert_eq!(run(&format!("{stop} 0.000")).code, 1);
    assert_eq!(run(&format!("{stop} -0.400")).code, 0);
}

/// A, of 250 g, hits B, of 500 g, at 1.05 s. Each row has the time, A's place and B's.
fn carts() -> impl Iterator<Item = [f64; 3]> {
    (0..=20).map(|step| {
        let time = f64::from(step) / 10.0;
        let since = time - 1.05;
        let [va, vb] = if since < 0.0 { [0.5, 0.0] } else { [-0.1, 0.3] };
        [time, 0.7 + va * since, 0.85 + vb * since]
    })
}

#[test]
fn the_labels_of_a_track_say_which_body_and_which_run() {
    let track = |file: String| pipe("track --ma 0.25 --format jsonl --precision 4", file).fine();
    for [a, b] in [["A", "B"], ["1", "2"], ["cart 1", "cart 2"]] {
        let rows = carts().map(|[t, pa, pb]| format!("{t},{b},{pb}\n{t},{a},{pa}\n"));
        assert_has(
            &track(format!("t,body,x\n{}", String::from_iter(rows))).record(),
            json!({"mb": 0.5}),
        );
    }
    let rows = String::from_iter(carts().map(|[t, pa, pb]| format!("{t},{pb},{pa}\n")));
    assert_has(&track(format!(",mass B,mass A\nt,x,x\n{rows}")).record(), json!({"mb": 0.5}));
    let rows =
        String::from_iter(carts().map(|[t, pa, pb]| format!("{t},{pa},{pb},{t},{pa},{pb}\n")));
    let names = "Time (s),Position 1 (m),Position 2 (m)";
    let runs = track(format!("Run #1,Run #1,Run #1,Run #2,Run #2,Run #2\n{names},{names}\n{rows}"));
    assert_has(&runs.records(2)[1], json!({"id": "Run #2", "mb": 0.5}));
}

#[test]
fn the_times_of_a_track_and_of_its_options_share_a_unit() {
    let rows = String::from_iter(carts().map(|[t, pa, pb]| format!("{},{pa},{pb}\n", 1000.0 * t)));
    let bare = pipe(
        "track --units ms --at 1050 --window 700 --format jsonl --precision 4",
        format!("t,pa,pb\n{rows}"),
    );
    assert_has(&bare.fine().record(), json!({"restitution": 0.8}));
    pipe("track --window 700", format!("t (ms),pa,pb\n{rows}"))
        .assert_refused(&["--window has no unit"]);
}

#[test]
fn a_sample_in_full_width_digits_is_no_banner() {
    let rows = String::from_iter(carts().map(|[t, pa, pb]| format!("{t},{pa},{pb}\n")));
    let wide = |digit: char| digit.to_digit(10).and_then(|n| char::from_u32(0xff10 + n));
    let typed = String::from_iter(rows.chars().map(|c| wide(c).unwrap_or(c)));
    let found = pipe("track --format jsonl --precision 4", format!("t,pa,pb\n{typed}"));
    assert_has(&found.fine().record(), json!({"restitution": 0.8}));
}

#[test]
fn an_empty_radius_is_not_taken_for_a_point() {
    let table = "mass,x,vx,radius\n1,0,1,0.5\n1,3,0,\n";
    pipe("simulate -e 1", table).assert_refused(&["is empty", "--default radius=0"]);
    // The gap of 3 less the radii closes at a speed of 1.
    for (radius, time) in [(0.0, 2.5), (0.5, 2.0)] {
        let found = pipe(&format!("simulate -e 1 --format jsonl --default radius={radius}"), table);
        assert_has(&found.fine().record(), json!({"time": time}));
    }
}

#[test]
fn a_grouped_number_in_a_table_names_the_option_that_reads_it() {
    let table = "ma,va,mb,vb,e\n\"1,500\",2.5,500,0,0\n";
    assert!(pipe("resolve", table).stderr.contains("add --decimal point"));
    let found = pipe("resolve --decimal point --format jsonl", table);
    assert_has(&found.fine().record(), json!({"va_after": [1.875]}));
}

#[test]
fn an_ending_that_may_be_a_unit_is_never_dropped() {
    let rows = String::from_iter(carts().map(|[t, pa, pb]| format!("{t},{pa},{pb}\n")));
    let speed = |options: &str, header: &str| {
        let found = pipe(&format!("track --format jsonl {options}"), format!("{header}\n{rows}"));
        found.fine().record()["va"][0].as_f64().unwrap()
    };
    let in_metres = speed("", "t,pa,pb");
    for options in ["--map pa=left_in,pb=right_in", "--columns t,pa,pb"] {
        assert!((speed(options, "t,left_in,right_in") / in_metres - 0.0254).abs() < 1e-6);
    }
    let table = "truck_t,va,mb (kg),vb,e\n2,1,500,0,0\n";
    pipe("resolve --map ma=truck_t", table).assert_refused(&["may be the unit t", "'ma (t)'"]);
    pipe("resolve --columns ma,va,mb,vb,e", table).assert_refused(&["may be the unit t"]);
    let found = pipe("resolve --map ma(t)=truck_t --format jsonl", table);
    assert_has(&found.fine().record(), json!({"va_after": [0.8]}));
}
