//! What `check` says of faults that are in no table.

use serde_json::json;

use crate::{
    check::verdicts::engine_results,
    helpers::{assert_has, lines, pipe, run},
};

fn summary(fault: &str, features: &str) -> String {
    let checked =
        pipe("check -q", lines(&engine_results(fault, 96, &format!("--with {features}"))));
    assert_eq!(checked.code, 1, "{fault}: {}", checked.stderr);
    checked.stderr
}

/// The lines that state a figure, a condition or a part.
fn findings(summary: &str) -> Vec<&str> {
    let is_finding = |line: &&str| {
        [" in all ", "It fails only", "Only "].iter().any(|mark| line.contains(mark))
            || line.starts_with("  ")
                && line.contains(" in ")
                && line.contains(" of ")
                && !line.starts_with("  collide")
    };
    summary.lines().filter(is_finding).map(str::trim).collect()
}

#[test]
fn each_fault_is_described_with_its_figure_and_nothing_else() {
    #[rustfmt::skip]
    let cases: [(&str, &str, &[&str]); 12] = [
        ("scaled-impulse", "walls", &["The impulse is 0.87 of the right one in all 84."]),
        ("fixed-e", "walls", &["It behaves as if e were 0.35 in all"]),
        ("e-times-0.6", "walls", &["It behaves as if e were 0.6 times the given one in all 84."]),
        ("threshold", "walls", &["It fails only below an approach of 3."]),
        ("bias", "walls", &["The bodies part faster than they should, by 0.25 in all 84."]),
        ("capped-impulse", "walls", &["The impulse is 5 in all", "It fails only above an impulse of 5."]),
        ("half-friction", "friction", &["It behaves as if μ were 0.5 times the given one in all", "Only the motion along the surface"]),
        ("weak-b", "overlap", &["B receives 0.7 of the right impulse in all 84.", "Only B is wrong."]),
        ("weak-off-centre", "spin", &["The impulse is 0.8 of the right one in all", "It fails only off-centre."]),
        ("weak-on-moving-walls", "moving-walls", &["The impulse is 0.8 of the right one in all", "It fails only against moving walls."]),
        ("weak-torque", "spin", &["The spins change by 0.4 of what the impulse gives them in all", "It fails only off-centre.", "Only the spins are wrong."]),
        ("damped", "walls", &["The velocities afterwards are 0.98 of the right ones in all 84."]),
    ];
    for (fault, features, expected) in cases {
        let summary = summary(fault, features);
        let found = findings(&summary);
        let agree = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
        assert!(agree && found.len() == expected.len(), "{fault}:\n{summary}");
    }
}

#[test]
fn a_step_that_is_not_declared_is_measured() {
    let summary = summary("step-with-gravity-last", "overlap");
    // 9.81 / 60 = 0.1635
    assert!(summary.contains("gains a velocity of 0.16"), "{summary}");
    assert!(summary.contains("move on for 0.0167 s in all 96; give that as --step"), "{summary}");
}

#[test]
fn faults_at_random_have_no_pattern() {
    let mut results = engine_results("none", 600, "--with moving-walls,edge-cases");
    for (index, result) in results.iter_mut().enumerate().filter(|(index, _)| index % 7 == 0) {
        let name = if result["ma"] == "inf" || index % 2 == 0 && result["mb"] != "inf" {
            "vb_after"
        } else {
            "va_after"
        };
        let error = 2.0 + (index as f64).sin();
        result[name][index % 2] = json!(result[name][index % 2].as_f64().unwrap() + error);
    }
    let summary = pipe("check", lines(&results)).stderr;
    assert!(summary.contains("86 of 600 are wrong") && findings(&summary).is_empty(), "{summary}");
}

#[test]
fn the_summary_is_the_same_on_any_number_of_threads() {
    let input = lines(&engine_results("threshold", 3000, "--with walls"));
    let [one, three] =
        ["1", "3"].map(|jobs| pipe(&format!("check --jobs {jobs}"), input.clone()).stderr);
    assert!(one == three && one.contains("below an approach of 3."), "{one}\n{three}");
}

#[test]
fn the_impulse_and_the_restitution_can_be_asked_for() {
    // The right impulse is 2·1.5·4 = 12, and the observed one 2·5 = 10.
    let scenario = "check --ma 2 --va 3,-4 --mb inf -n 0,-1 -e 0.5 --va-after 3,1";
    let found = run(&format!("{scenario} --json --fields impulse_ratio,restitution_achieved"));
    assert_has(
        &found.record(),
        json!({"impulse_ratio": 10.0 / 12.0, "restitution_achieved": 0.25}),
    );
}
