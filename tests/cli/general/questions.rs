//! What any command can be asked: `--find`, sampled errors, and expressions.

use serde_json::{Value, json};

use crate::helpers::{assert_has, pipe, result, run};

const BALLS: &str = "resolve --ma 1 --va 2,0 --mb 1 --vb 0 -e 1";

fn found(arguments: &str, name: &str) -> Vec<f64> {
    let written = run(&format!("{arguments} --format jsonl")).fine().stdout;
    written.lines().map(|line| line.parse::<Value>().unwrap()[name].as_f64().unwrap()).collect()
}

#[test]
fn every_root_is_found_whether_it_crosses_or_touches() {
    // B leaves at 2·cos θ, and A loses ¼·(1 − e²)·v² in a head-on impact.
    #[rustfmt::skip]
    let cases: [(String, &str, &[f64]); 6] = [
        (format!("{BALLS} --find normal_angle=-71:83 --where vb_after_speed=1"), "normal_angle", &[-60.0, 60.0]),
        (format!("{BALLS} --find normal_angle=-71:83 --where vb_after_speed=2"), "normal_angle", &[0.0]),
        (format!("{BALLS} --find normal_angle=-71:83 --where vb_after_speed=2*cos(0.01)"), "normal_angle", &[-0.01, 0.01]),
        (format!("{BALLS} --find normal_angle=1:170 --where impulse=0"), "normal_angle", &[90.0]),
        ("resolve --ma 1 --va 2 --mb 1 --vb 0 --find e=-1:3 --where energy_lost=0.5".into(), "restitution", &[std::f64::consts::FRAC_1_SQRT_2]),
        ("resolve --ma 1 --va 2 --vb 0 -e 1 --find mb=0.001:1e6 --where va_after=1".into(), "mb", &[1.0 / 3.0]),
    ];
    for (arguments, name, roots) in cases {
        let answers = found(&arguments, name);
        let agree = answers.iter().zip(roots).all(|(x, y)| (x - y).abs() < 1e-8);
        assert!(agree && answers.len() == roots.len(), "{arguments}: {answers:?}");
    }
}

#[test]
fn an_extreme_is_placed_to_nine_digits() {
    // A ball gives most energy to one of its own mass.
    let arguments = "resolve --ma 1.37 --va 2 --vb 0 -e 1 --find mb=0.1:10 --max energy_b_after";
    assert!((found(arguments, "mb")[0] - 1.37).abs() < 1e-8);
    assert_eq!(found(&arguments.replace("max", "min"), "mb"), [0.1]);
}

#[test]
fn a_jump_is_no_root() {
    // At the threshold the speed afterwards jumps from 0 to −0.5.
    let wall = "resolve --ma 1 --mb inf -n 1 -e 0.5 --restitution-threshold 1 --find va=0.1:2.3";
    run(&format!("{wall} --where va_after=-0.25")).assert_refused(&["from -1.15 to 0", "jumps"]);
}

#[test]
fn a_word_is_found_where_it_starts_to_hold() {
    // A solid disc grips once μ·(1 + e)·vn reaches a third of its slip.
    let disc = "resolve --ma 1 --va 3,-2 --ra 1 --ia disc --mb inf -n 0,-1 -e 0.5";
    let least = found(&format!("{disc} --find friction=0.01:1 --where slip=sticks"), "friction");
    assert!(least.len() == 1 && (least[0] - 1.0 / 3.0).abs() < 1e-9, "{least:?}");
}

#[test]
fn each_row_of_a_file_has_its_own_answers() {
    // A stops if mb = ma/e.
    let ran = pipe(
        "resolve --find mb=1:10 --where va_after=0 --format jsonl",
        "ma,va,vb,e\n2,1,0,0.5\n9,1,0,0.5\n3,1,0,1\n",
    );
    let rows = ran.records(3);
    assert_has(&rows[0], json!({"mb": 4}));
    assert!(rows[1]["error"].as_str().unwrap().contains("no answer") && rows[1]["mb"].is_null());
    assert_has(&rows[2], json!({"mb": 3}));
}

#[test]
fn a_question_that_is_unclear_is_refused() {
    #[rustfmt::skip]
    let cases: [(&str, &[&str]); 5] = [
        ("--find ma=2:1 --max impulse", &["lower end first"]),
        ("--find ma=1:2 --max impluse", &["did you mean impulse"]),
        ("--find ma=1:2 --max va_after", &["va_after_speed"]),
        ("--find ma=1:2 --where va_after_x=1 --to mph", &["no unit"]),
        ("--find ma=1:2 --max impulse --mb-sd 0.1", &["exact values"]),
    ];
    for (options, words) in cases {
        run(&format!("{BALLS} {options}")).assert_refused(words);
    }
}

#[test]
fn samples_say_how_many_have_another_outcome() {
    // A speed of 1 ± 1 is negative in 15.9% of the draws.
    let found = result("resolve --ma 1 --va 1±1 --mb inf -n 1 -e 1");
    let share = found["sampling"]["other_outcome"].as_f64().unwrap();
    assert!(
        (share - 0.159).abs() < 0.002 && found["warnings"] == json!(["samples-differ"]),
        "{found}"
    );
    assert!(result("resolve --ma 1 --va 1±0.1 --mb inf -n 1 -e 1")["sampling"].is_null());
}

#[test]
fn samples_of_a_linear_result_agree_with_first_order() {
    let arguments =
        "resolve --ma 1 --va 5±0.3 --mb 1 --vb -1±0.4 -e 1 --fields impulse_sd,impulse_low";
    for option in ["", "--samples 4000"] {
        let found = result(&format!("{arguments} {option}"));
        let is_near = |name: &str, right: f64| (found[name].as_f64().unwrap() - right).abs() < 0.03;
        assert!(is_near("impulse_sd", 0.5) && is_near("impulse_low", 6.0 - 0.98), "{found}");
    }
}

#[test]
fn samples_are_the_same_on_any_number_of_threads() {
    let table = format!("ma,va,mb,vb,e\n{}", "1..2,3..4 mph,2,0,50..80%\n".repeat(5));
    let [one, three] = ["1", "3"].map(|jobs| {
        pipe(&format!("resolve --units kg --samples 50 --jobs {jobs}"), table.clone()).fine().stdout
    });
    assert!(one == three && one.contains("no_answer"), "{one}");
}

#[test]
fn a_number_may_be_an_expression() {
    #[rustfmt::skip]
    let cases = [
        ("-2^2", json!([-4])), ("2^3^2", json!([512])), ("sqrt(3)/2*2pi", json!([5.441398092702653])), ("cos(pi/3)+cos(60)", json!([1])),
        ("10@atan(4/3)", json!([6, 8])), ("2@pi/2", json!([0, 2])), ("(sqrt(4),3*2)", json!([2, 6])), ("3*12km/h", json!([10])),
    ];
    for (text, value) in cases {
        assert_has(
            &result(
                &format!("resolve --ma 1 --mb inf -n 1 -e 1 --echo --va {text}")
                    .replace("-n 1", if value[1].is_null() { "-n 1" } else { "-n 1,0" }),
            ),
            json!({"va": value}),
        );
    }
    let deep = format!("{}2*2{}", "(".repeat(400), ")".repeat(400));
    for (text, word) in [
        ("2024-01-05", "not a number"),
        ("sqrt(-1)", "no finite value"),
        ("1/2pi", "--va"),
        (&deep, "too long"),
        ("8..2", "lower end"),
    ] {
        run(&format!("resolve --ma 1 --mb inf -n 1 -e 1 --va {text}")).assert_refused(&[word]);
    }
}

#[test]
fn a_body_on_a_pivot_keeps_angular_momentum_about_it() {
    // 0.01 kg at 400 m/s lodges in the end of a rod of 3 kg and 1 m, so w = 4/(1 + 0.01).
    let rod = "resolve --ma 0.01 --va 400,0 --pa 0,-1 --mb 3 --ib 0.25 --pb 0,-0.5 --pivot-b 0,0 --contact 0,-1 -n 1,0 --stick";
    let found =
        result(&format!("{rod} --fields wb_after,angular_momentum_before,angular_momentum_after"));
    assert_has(
        &found,
        json!({"wb_after": 4.0 / 1.01, "angular_momentum_before": 4, "angular_momentum_after": 4}),
    );
    assert!(run(&format!("{rod} --explain")).fine().stdout.contains("about the hinge"));
}

#[test]
fn text_is_in_the_given_units_and_keeps_its_zeros() {
    let text =
        run("resolve --ma 1t --va 43.02km/h --mb 9t --vb 0 --stick --precision 3").fine().stdout;
    assert!(text.contains("4.30 km/h") && !text.contains("m/s"), "{text}");
    run(&format!("{BALLS} --to lb")).assert_refused(&["converts nothing"]);
}
