//! Standard deviations in, and standard deviations out. The expected ones are derivatives by hand.

use serde_json::{Value, json};

#[cfg(unix)]
use crate::helpers::shell;
use crate::helpers::{assert_has, distance, lines, pipe, result, run, size};

/// With these, `vb_after = 2·ma·va / (ma + mb)`, whose slope is 1.2 in `ma` and 0.8 in `va`.
const REST: &str = "--mb 3kg --vb 0 -e 1";

const CARTS: &str = "solve --ma 250g --mb 500g --va 0.60±0.01 --vb 0 --va-after -0.12±0.01";

#[track_caller]
fn assert_near(found: &Value, expected: Value) {
    assert!(distance(found, &expected) <= 1e-5 * size(&expected), "{found} against {expected}");
}

#[test]
fn every_way_to_write_one_gives_the_same() {
    #[rustfmt::skip]
    let masses = [
        "2±0.1", "2~±~0.1", "2+-0.1", "2+/-0.1", "2±5%", "2~±~5~%", "2000±100g", "2000~g~±~100", "2~kg~±~100~g", "(2000~±~100)~g",
        "(0.2±0.01)e1", "2e0±1e-1", "4/2±1/10", "2,000.0±100g", "2 --ma-sd 0.1", "2 --m1-sd 5%", "2000g --mass-a-sd 100g",
    ];
    for mass in masses {
        let found = result(&format!("resolve --va 5 {REST} --ma {mass}"));
        assert_near(&found["vb_after"], json!([4]));
        assert_near(&found["vb_after_sd"], json!([0.12]));
    }
    #[rustfmt::skip]
    let velocities = [
        "5±0.1,0", "(5±0.1,~0±0.2)", "18±0.36,0~km/h", "5±0.1@0", "5~m/s~±~0.1~m/s~@~0", "5±0.1i+0j", "X=5±0.1~Y=0", "5,0 --va-sd 0.1",
        "5,0 --va-sd 0.1,0", "5,0 --va-x-sd 0.1", "5@0 --va-speed-sd 2%",
    ];
    for velocity in velocities {
        let found = result(&format!("resolve --ma 2 -n 1,0 {REST} --va {velocity}"));
        assert_near(&found["vb_after_sd"], json!([0.08, 0]));
    }
}

#[test]
fn files_give_the_same_as_flags() {
    #[rustfmt::skip]
    let files = [
        ("", "ma,va\n2±0.1,5\n"), ("", "ma (g);va\n2000±100;5\n"), ("", "ma;va\n2,0±0,1;5\n"), ("--uncertainty", "ma,ma_sd,va\n2,0.1,5\n"),
        ("--uncertainty", "ma (g),ma SD,va\n2000,100,5\n"), ("--uncertainty", "m1,m1_sd (g),v1\n2,100,5\n"), ("--uncertainty", "ma,ma_sd,va\ng,g,m/s\n2000,100,5\n"),
        ("--uncertainty", "ma,ma_sd,va,mass_unit\n2000,100,5,g\n"), ("--map ma=w,ma_sd=dw", "w (g),dw,va\n2000,100,5\n"), ("--uncertainty --map ma=w", "w,w_sd,va\n2,0.1,5\n"),
        ("--uncertainty --ma 2kg", "ma (g),ma_sd,va\n7,100,5\n"),
        ("--ma-sd 0.1", "ma,va\n2±9,5\n"), ("", r#"{"ma":"2±0.1","va":5}"#), ("", r#"{"ma":"2000±100","va":5,"units":{"ma":"g"}}"#),
        ("--uncertainty", r#"{"a":{"mass":2,"mass_sd":0.1},"va":5}"#), ("--uncertainty", r#"{"ma":2000,"ma_sd":0.1,"va":5,"units":{"ma":"g","ma_sd":"kg"}}"#),
        ("", r#"{"ma":2,"va":["5±0.15"]}"#), ("--uncertainty", r#"{"ma":2,"va":[5],"va_sd":[0.15]}"#), ("", "inverse_mass_a,va\n0.5±0.025,5\n"),
    ];
    for (options, file) in files {
        let found =
            pipe(&format!("resolve - {REST} {options} --format jsonl"), file).fine().record();
        assert!(distance(&found["vb_after_sd"], &json!([0.12])) < 1e-6, "{file}: {found}");
    }
}

#[test]
fn errors_reach_parts_shapes_and_found_values() {
    // 12 @ 60°, across the normal: the speed's part is sin 60°, and the angle's 12·cos 60° a radian.
    let across = 60_f64.to_radians().sin().hypot(6.0 * 3_f64.to_radians());
    #[rustfmt::skip]
    let cases = [
        ("resolve --ma 1 --va 12±1@60±3 --mb inf -n 1,0 -e 1 --fields va_after_y_sd", "va_after_y_sd", across),
        ("resolve --ma 1 --va 1@90±2 --mb inf -n 0,-1 -e 1 --fields va_after_bearing_sd", "va_after_bearing_sd", 2.0),
        ("resolve --va-height 2 --mb inf -e 0.5±0.01 --fields va_after_height_sd", "va_after_height_sd", 2.0 * 2.0 * 0.5 * 0.01),
        ("resolve --ma 1 --va 1 --mb inf -e 1±0.05 --fields va_after_x_sd", "va_after_x_sd", 0.05),
        ("closing --shape-a box~2x1±0.2 --pa 0,2 --va 0,-4 --shape-b plane", "impact_time_sd", 0.1 / 4.0),
        ("closing --pa 0 --va 2±0.1 --ra 1 --pb 10±0.3 --vb 0 --rb 1", "impact_time_sd", 0.2_f64.hypot(0.15)),
        // A puck that slides loses μ·(1 + e)·4 along the floor.
        ("solve --va 8,-4 --mb inf -n 0,-1 -e 0.5 --va-after-x 6.8±0.06 --friction ?", "friction_sd", 0.01),
    ];
    for (arguments, name, expected) in cases {
        assert_near(&result(arguments)[name], json!(expected));
    }
}

#[test]
fn text_rounds_to_the_error_and_names_its_source() {
    let text = run(&format!("{CARTS} --vb-after 0.36±0.02")).fine().stdout;
    // (0.02 / 0.6)² is 71% of 0.0396².
    for expected in [
        "0.80 ± 0.04",
        "-0.120 ± 0.010 m/s",
        "vb_after (71% of the variance)",
        "kept within the error",
    ] {
        assert!(text.contains(expected) && !text.contains("not kept"), "{text}");
    }
    assert_eq!(
        run(&format!("{CARTS} --vb-after 0.36±0.02 --fields restitution")).fine().stdout,
        "restitution  0.80 ± 0.04\n"
    );
}

#[test]
fn momentum_is_judged_by_the_error() {
    // It is 0.02 too high, and the errors are 0.0154 and 0.0043.
    let loose = run(&format!("{CARTS} --vb-after 0.40±0.03")).fine().stdout;
    assert!(
        loose.contains("kept within the error (off by 1.3 ") && !loose.contains("not-conserved"),
        "{loose}"
    );
    let tight = run(&format!("{CARTS} --vb-after 0.40±0.005")).fine().stdout;
    assert!(
        tight.contains("not kept within the error (off by 4.6 ") && tight.contains("not-conserved"),
        "{tight}"
    );
    assert!(!run(CARTS).fine().stdout.contains("within the error"));
}

#[test]
fn a_step_that_is_far_from_linear_leads_to_sampling() {
    let balls = "closing --pa 0,0 --va 2,0 --ra 2 --vb 0 --rb 3 --pb";
    #[rustfmt::skip]
    let cases = [
        (format!("{balls} 10,3±0.1"), false), (format!("{balls} 10,4.9±0.3"), true), (format!("resolve --ma 2 --va 0.05±0.1 {REST} -n 1"), true),
        (format!("resolve --ma 2±1.9 --va 5 {REST}"), true), (format!("resolve --ma 2±0.2 --va 5±0.5 {REST}"), false),
        ("resolve --ma 2 --va 5 --mb 3 --vb 0 -e 0±0.02".into(), false),
        ("resolve --ma 2 --shape-a box~2x1 --pa 0,2 --va 4,-3 --shape-b plane -e 0.5 --angle-a 0±1".into(), true),
    ];
    for (arguments, is_sampled) in cases {
        assert_eq!(result(&arguments)["sampling"].is_object(), is_sampled, "{arguments}");
    }
}

#[test]
fn rows_without_one_are_as_they_were() {
    let (exact, measured) = (json!({"ma": 2, "va": 5}), json!({"ma": "2±0.1", "va": 5}));
    let rows = pipe(&format!("resolve - {REST}"), lines([&measured, &exact])).fine().records(2);
    assert_eq!(rows[1], result(&format!("resolve --ma 2 --va 5 {REST}")));

    let table = pipe(
        &format!("resolve - {REST} --uncertainty --echo --fields impulse"),
        "ma,va\n2,5\n2±0.1,5\n",
    )
    .fine()
    .stdout;
    let ends: Vec<_> = table.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(ends, ["impulse_sd", "", "0.36"]);
}

#[test]
fn a_late_uncertainty_is_not_dropped_from_a_table() {
    let file = format!("ma,va\n{}2±0.1,5\n", "2,5\n".repeat(2000));
    pipe(&format!("resolve - {REST}"), file.clone())
        .assert_refused(&[":2002:", "add --uncertainty"]);
    assert!(
        pipe(&format!("resolve - {REST} --uncertainty"), file).fine().stdout.contains(",0.12,")
    );
}

#[cfg(unix)]
#[test]
fn an_echo_reads_back_with_its_errors() {
    for format in ["csv", "jsonl"] {
        let first = format!(
            "collide resolve --ma 2±0.1 --va 5±0.2,1 -n 1,0 {REST} --echo --to mph,lb --format {format}"
        );
        let found = shell(&format!("{first} | collide resolve --uncertainty --format jsonl"))
            .fine()
            .record();
        assert_near(&found["vb_after_sd"], json!([0.2, 0]));
    }
}

#[test]
fn an_uncertainty_can_be_swept() {
    let arguments = format!(
        "resolve --ma 2 --va 5 {REST} --sweep ma_sd=0:0.2:0.1 --fields vb_after_sd --format csv"
    );
    assert_eq!(run(&arguments).fine().stdout, "ma_sd,vb_after_x_sd\n0.0,0.0\n0.1,0.12\n0.2,0.24\n");
}

#[test]
fn what_cannot_be_an_uncertainty_is_refused() {
    #[rustfmt::skip]
    let cases: [(&str, &[&str]); 13] = [
        ("--ma 2±-1 --va 5", &["--ma", "negative"]), ("--ma 2 --ma-sd -1 --va 5", &["--ma-sd", "negative"]), ("--ma 2± --va 5", &["250±1"]),
        ("--ma inf±1 --va 5", &["250±1"]), ("--ma 2±1±1 --va 5", &["250±1"]), ("--ma 2kg±1m --va 5", &["--ma"]),
        ("--ma 2g --ma-sd 1 --va 5", &["its uncertainty has none"]), ("--ma 2±1 --ma-sd 1 --va 5", &["given twice"]),
        ("--ma 2 --va 5 --friction-sd 0.1", &["--friction", "no number"]), ("--ma 2 --va 5@0 --va-sd 1", &["--va-speed and --va-angle"]),
        ("--ma 2 --va 0,60±0,01", &["decimal comma"]), ("--ma 2 --va 5 --e-sd 2%", &["ambiguous"]), ("--va 5 --sweep ma=1±0.1,2", &["--ma-sd"]),
    ];
    for (arguments, words) in cases {
        run(&format!("resolve {arguments} {REST}")).assert_refused(words);
    }
    run(&format!("check --ma 2±1 --va 5 {REST} --va-after -1 --vb-after 4"))
        .assert_refused(&["check takes no"]);
    for options in ["--step 0.1±0.01", "--step 0.1 --gravity 9.81±0.1"] {
        run(&format!("check --ma 2 --va 5 {REST} --va-after -1 --vb-after 4 {options}"))
            .assert_refused(&["invalid value", "\"±0."]);
    }
}

#[test]
fn surplus_values_count_by_their_errors() {
    // The rough measurement has a ten-thousandth of the weight, and `mb = va / v − 1`.
    let found =
        result("solve --ma 1 --va 2±0.02 --vb 0 --va-after 0.5±0.1 --vb-after 0.6±0.001 --stick");
    assert!(distance(&found["mb"], &json!(7.0 / 3.0)) < 1e-3, "{found}");
    assert!(
        distance(&found["mb_sd"], &json!((0.02_f64 / 0.6).hypot(0.002 / 0.36))) < 1e-3,
        "{found}"
    );
}

#[test]
fn a_disagreement_within_the_errors_is_none() {
    #[rustfmt::skip]
    let cases = [
        ("--ma 1 --mb 2 --va 0.6 --vb 0 --va-after -0.15 -e 0.8±", "restitution-mismatch"),
        ("--ma 1 --mb 1 --va 0.6 --vb 0 --va-after -0.03 --vb-after 0.63±", "superelastic"),
        ("--ma 1 --va 1.4,-0.8 --ra 0.5 --ia sphere --mb inf -n 0,-1 --va-after 1.28±0.001,0.4 --friction ? --wa-after -1.1±", "poor-fit"),
    ];
    for (arguments, warning) in cases {
        let is_warned = |error| {
            result(&format!("solve {arguments}{error}"))["warnings"].to_string().contains(warning)
        };
        assert_eq!([0.02, 0.3].map(is_warned), [true, false], "{arguments}");
    }
}

#[test]
fn a_column_of_deviations_is_read_and_a_stale_one_is_renamed() {
    let file = "ma,ma_sd,va,impulse_sd\n2,0.1,5,stale\n";
    let found = pipe(&format!("resolve - {REST} --format jsonl"), file).fine().record();
    assert_has(&found, json!({"input_impulse_sd": "stale", "impulse_sd": 0.36}));
}

#[test]
fn digits_in_brackets_are_an_uncertainty_in_the_last_place() {
    for (mass, sd) in
        [("1.234(5)", 0.005), ("1234(12)~g", 0.012), ("1.234(0.02)", 0.02), ("12.34(5)e-1", 0.005)]
    {
        let found = result(&format!("resolve --ma {mass} --va 1 --mb inf -e 0 --fields ma,ma_sd"));
        assert_has(&found, json!({"ma": 1.234, "ma_sd": sd}));
    }
}
