//! What `resolve` computes, on cases that can be worked out on paper.

use serde_json::json;

use crate::helpers::{EXAMPLE, assert_has, pipe, result, run};

const OVERLAP: &str =
    "--ma 1.5 --va 3,1 --pa 2,2 --mb 2.5 --vb -1,-1 --pb 3,2 -n 1,0 -e 0.6 --penetration 0.3";
const BALL: &str = "--ma 1 --va 7,-4 --ra 0.5 --mb inf --normal 0,-1 -e 0.5";
const APART: &str = "--ma 1 --va 2,0 --pa 0,0 --ra 2 --mb 1 --vb 0 --rb 3 -e 1";
const BAUMGARTE: &str = "--ma 1 --mb 1 --vb 0 --pa 0 --pb 1 -e 0.5 --penetration 0.6 --slop 0.1 --correction-method baumgarte --dt 0.1";

#[test]
fn known_answers() {
    #[rustfmt::skip]
    let cases = [
        (EXAMPLE, "", json!({"status": "resolved", "closing_speed": -7, "impulse": 15.12, "va_after": [-2.56, 0], "vb_after": [3.04, 0],
            "energy_before": 31, "energy_after": 20.416, "energy_lost": 10.584, "warnings": null, "pa_after": null, "slip": null})),
        (EXAMPLE, "--fields all", json!({"relative_velocity": [-7, 0], "normal_velocity": [-7, 0], "tangential_velocity": [0, 0],
            "impulse_vector": [15.12, 0], "delta_va": [-7.56, 0], "delta_vb": [5.04, 0], "momentum_before": [4, 0], "momentum_after": [4, 0]})),
        (EXAMPLE, "--duration 10ms", json!({"average_force": 1512})),
        (EXAMPLE, "--restitution-threshold 8", json!({"va_after": [0.8, 0], "warnings": ["below-threshold"]})),
        (EXAMPLE, "--restitution-threshold 7", json!({"impulse": 15.12, "warnings": null})),
        (EXAMPLE, "--normal-direction b-to-a", json!({"status": "separating", "normal": [-1, 0], "impulse": 0, "warnings": ["normal-may-be-reversed"]})),
        (EXAMPLE, "--dt 0.1 --at 1", json!({"impulse": 15.12, "warnings": ["dt-ignored", "at-ignored"]})),

        (OVERLAP, "", json!({"impulse": 6, "va_after": [-1, 1], "vb_after": [1.4, -1], "pa_after": [1.88, 2], "pb_after": [3.12, 2],
            "correction": [0.24, 0], "penetration_after": 0.06})),
        (OVERLAP, "--split mass", json!({"pa_after": [1.85, 2], "pb_after": [3.09, 2]})),
        (OVERLAP, "--slop 0.1 --correction-factor 50%", json!({"pa_after": [1.95, 2], "penetration_after": 0.2})),
        (OVERLAP, "--correction-method none", json!({"pa_after": [2, 2], "correction": [0, 0], "penetration_after": 0.3})),
        (BAUMGARTE, "--va 0", json!({"status": "resolved", "bias_speed": 1, "va_after": [-0.5], "pb_after": [1.05], "penetration_after": 0.5})),
        (BAUMGARTE, "--va 4", json!({"va_after": [1], "vb_after": [3], "penetration_after": 0.4})),
        (BAUMGARTE, "--va -3", json!({"status": "separating", "va_after": [-3], "pa_after": [-0.3]})),

        (BALL, "--ia sphere --friction 1", json!({"va_after": [5, 2], "wa_after": -10, "friction_impulse": [2, 0], "slip": "sticks", "energy_after": 19.5})),
        (BALL, "--ia sphere --friction 0.1", json!({"va_after": [6.4, 2], "wa_after": -3, "slip": "slides"})),
        (BALL, "--ia ring --friction 1", json!({"va_after": [3.5, 2], "wa_after": -7})),
        (BALL, "--ia disc --friction 1", json!({"wa_after": -28.0 / 3.0})),
        (BALL, "--ia shell --friction 1", json!({"va_after": [4.2, 2]})),
        (BALL, "--friction 1 --ia inf", json!({"va_after": [1, 2], "wa_after": 0, "warnings": null})),
        (BALL, "--pa 0,0.4 --penetration 0.1", json!({"pa_after": [0, 0.48], "pb_after": null})),

        (APART, "--pb 10,3", json!({"impact_time": 3, "normal": [0.8, 0.6], "pa_after": [6, 0], "vb_after": [1.28, 0.96]})),
        (APART, "--pb 10,3 --within 2", json!({"status": "miss", "impulse": 0, "va_after": [2, 0], "impact_time": null})),
        (APART, "--pb 10,6", json!({"status": "miss", "pa_after": [0, 0]})),
        (APART, "--pb 4,0", json!({"impact_time": 0, "correction": [0.8, 0]})),

        ("--ma 1 --va 3,0 --mb 2 --vb 0,6 --stick", "", json!({"va_after": [1, 4], "vb_after": [1, 4], "impulse": 20f64.sqrt(), "warnings": null})),
        ("--ma 1 --va -1 --mb 1 --vb 1 --pa 0 --pb 1 --stick", "", json!({"status": "resolved", "impulse": 1, "va_after": [0], "warnings": ["stick-pulls"]})),
        ("--ma 1 --va 1,2 --mb 1 --vb -2,-4", "", json!({"va_after": [-2, -4], "warnings": ["assumed-elastic", "assumed-head-on"]})),
        ("--ma 1 --va 0 --mb 0 --vb -1 -e 1 --zero-mass-fixed", "", json!({"va_after": [-2], "energy_lost": 0})),
        ("--ma 1 --va 1 --mb fixed -e 2 --superelastic", "", json!({"va_after": [-2], "warnings": ["energy-gained"]})),
        ("--ma 1e200 --va 1,0 --mb 1e200 --vb 0 -n 1e-200,0 -e 1", "", json!({"vb_after": [1, 0], "impulse": 1e200})),
        ("--Mass_A 2 --a.velocity 5 --m-b 3 --VB=-2 --e 0.8", "", json!({"impulse": 15.12})),
        ("--ma 1 --va-speed 2 --va-angle 90 --mb 1 --vb-x 0 --vb-y -1 --normal-angle 90 -e 1", "", json!({"va_after": [0, -1]})),
    ];
    for (scenario, more, expected) in cases {
        assert_has(&result(&format!("resolve {scenario} {more}")), expected);
    }
}

#[test]
fn balls_typed_as_touching_touch() {
    let found =
        result("resolve --ma 1 --va -1 --pa 0 --ra 0.1 --mb 1 --vb 0 --pb 0.8 --rb 0.7 -e 1");
    assert_has(&found, json!({"status": "separating", "impact_time": 0}));
}

#[test]
fn a_tensor_rounded_to_single_precision_is_accepted() {
    let tensor = "[[2,0.30000001,0],[0.3,2,0],[0,0,1]]";
    let found =
        result(&format!("resolve --ma 1 --va 0,0,-1 --ra 1 --ia {tensor} --mb inf -n 0,0,-1 -e 1"));
    assert_has(&found, json!({"va_after": [0, 0, 1], "wa_after": [0, 0, 0]}));
}

#[test]
fn fields_and_precision_choose_what_is_written() {
    let written = run(&format!(
        "resolve {EXAMPLE} --id x --json --fields vb_after_speed,id,ma,impulse --precision 3"
    ))
    .fine();
    assert_eq!(
        written.stdout,
        "{\"vb_after_speed\":3.04,\"id\":\"x\",\"ma\":2.0,\"impulse\":15.1}\n"
    );
}

#[test]
fn an_echo_reads_back_with_the_same_meaning() {
    let scenarios = [
        "--ma 1 --va 3,-4 --mb 0 --zero-mass-fixed -n 0,2 --normal-direction b-to-a -e 0.5",
        "--ma 2lb --va 10mph@30 --mb 1lb --vb 0 --stick --to mph,oz",
        "--ma 1 --va 1,2,-3 --pa 0 --ia [[2,0.5,0],[0.5,2,0],[0,0,1]] --wa 1,0,2 --mb inf -n 0,0,-1 --contact 1,1,-1 --mu 0.5 --law stronge -e 0.5",
        APART,
    ];
    for (scenario, format) in scenarios
        .into_iter()
        .flat_map(|scenario| ["json", "csv", "tsv"].map(|format| (scenario, format)))
    {
        let scenario =
            if scenario == APART { format!("{APART} --pb 10,3") } else { scenario.into() };
        let echo = run(&format!("resolve {scenario} --echo --format {format}")).fine().stdout;
        let again = pipe(
            "resolve --format jsonl --fields status,normal,impulse,va_after,vb_after,wa_after",
            echo,
        )
        .fine()
        .record();
        assert_has(&result(&format!("resolve {}", scenario.replace("--to mph,oz", ""))), again);
    }
}

#[test]
fn an_echo_keeps_ignored_and_swept_values_apart_from_the_fields() {
    let echo = pipe(
        "resolve --echo --ignore e --sweep va_angle=180,0",
        "ma,va,mb,vb,e\n1,\"2,0\",1,0,0.2\n",
    )
    .fine()
    .stdout;
    let again = pipe("resolve --format jsonl", echo).fine().records(2).remove(1);
    assert_has(&again, json!({"impulse": 2, "input_e": "0.2", "input_va_angle": "0.0"}));
}

#[test]
fn colour_is_for_terminals_and_no_color_turns_it_off() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = std::process::Command::new(crate::helpers::PROGRAM);
        command.env_clear().envs(variables.iter().copied()).arg("resolve").args(EXAMPLE.split(' '));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_sum_of_unit_vectors_has_as_many_components_as_the_scenario() {
    for (vectors, after) in [
        ("--va 2i -n 1", json!([-2])),
        ("--va 2i -n 1,0", json!([-2, 0])),
        ("--va 3j -n j", json!([0, -3])),
        ("--va 2i+3j -n 1,0,0", json!([-2, 3, 0])),
        ("--va 2i+k -n i", json!([-2, 0, 1])),
        ("--va 2i -n i --ra 1 --ia 1 --wa 3k --pa 0,0", json!([-2, 0])),
    ] {
        let found = result(&format!("resolve --ma 1 --mb inf -e 1 {vectors}"));
        assert_has(&found, json!({"va_after": after}));
    }
}

#[test]
fn a_vector_that_could_have_a_thousands_separator_is_one_in_a_2d_scenario() {
    for (vectors, va) in [
        ("--va 5,0", [5.0, 0.0]),
        ("--va 1.125,0", [1.125, 0.0]),
        ("--va 1,250.5 -n 1,0", [1.0, 250.5]),
        ("--va 100,200 --pa 100,100 --pb 200,300", [100.0, 200.0]),
    ] {
        let found = result(&format!("resolve --ma 1 --mb 1 --vb 0 -e 1 --fields va {vectors}"));
        assert_has(&found, json!({"va": va}));
    }
}

#[test]
fn text_names_a_value_that_overflows() {
    let huge = "--ma 1e300 --va 1,1 --pa 0,0 --ia 1 --mb 1 --vb 0 --pb 1e10,0 --contact 1e10,0";
    let text = run(&format!("resolve {huge} -n 1,0 -e 1 --explain")).fine().stdout;
    assert!(text.contains("Angular momentum  too large"), "{text}");
    assert!(!text.contains("-inf") && !text.contains("NaN"), "{text}");
}
