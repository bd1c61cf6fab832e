//! What `solve` takes beside masses and velocities: totals, distances, spin and friction.

use serde_json::{Value, json};

use crate::helpers::{answers, assert_has, distance, lines, pipe, result, run, size};

#[test]
fn totals_and_distances_settle_a_problem() {
    #[rustfmt::skip]
    let cases = [
        ("--ma 2 --mb 4 --va 5 --vb 0 --impulse 8", json!({"va_after": [1], "vb_after": [2], "restitution": 0.2})),
        ("--va 5 --vb 0 --va-after 1 --vb-after 2 --impulse 8", json!({"ma": 2, "mb": 4})),
        ("--ma 2 --mb 4 --va 5 --vb 0 --average-force 80 --duration 0.1", json!({"vb_after": [2], "impulse": 8})),
        ("--ma 50 --mb inf --stick --average-force 900 --stopping-distance 0.25", json!({"va": [3]})),
        ("--ma 3 --mb 1 --va 0 --vb 0 --energy-lost -6", json!({"va_after": [-1], "vb_after": [3], "warnings": null})),
        ("--ma 1 --va 4 --vb 0 --stick --fraction-lost 75%", json!({"mb": 3, "va_after": [1]})),
        ("--ma 1 --va 3 --vb -1 --stick --fraction-lost 0.8", json!({"mb": 1, "va_after": [1]})),
        ("--mb inf --va-height 4 --va-after-height 1", json!({"restitution": 0.5, "ma": null, "impulse": null})),
        ("--ma 1 --mb 1 --vb 0 --stick --va-after-skid 10 --drag 0.5 --gravity 10", json!({"va": [20]})),
        ("--ma 1 --mb 1 --va-bearing E --vb-bearing N --va-after 3,4 --stick --fields va,vb", json!({"va": [6, 0], "vb": [0, 8]})),
        ("--ma 2 --va 6 --mb inf -e 0 --average-force 100 --duration ?", json!({"duration": 0.12})),
        ("--ma 1 --mb 1 --va 20 --vb 0 --stick --va-after-skid 10 --gravity 10 --drag ?", json!({"drag": 0.5})),
        ("--ma 1 --mb 2 --va 3 --vb 0 -e 1 --va-after -1 --impulse 7", json!({"impulse": 7, "warnings": ["impulse-mismatch"]})),
    ];
    for (knowns, expected) in cases {
        assert_has(&result(&format!("solve {knowns}")), expected);
    }
}

#[test]
fn both_commands_give_the_shared_results() {
    let fields = "energy_a_before,energy_b_after,fraction_lost,parting_speed,centre_velocity,delta_va,pdof_a,pdof_b";
    for command in ["resolve", "solve"] {
        let found = result(&format!(
            "{command} --ma 1 --va 4,0 --mb 1 --vb 0,2 -n 1,0 -e 0.5 --fields {fields}"
        ));
        let expected = json!({"energy_a_before": 8, "energy_b_after": 6.5, "fraction_lost": 0.3, "parting_speed": 2,
            "centre_velocity": [2, 1], "delta_va": [-3, 0], "pdof_a": 0, "pdof_b": 270});
        assert_has(&found, expected);
    }
}

#[test]
fn noise_in_the_restitution_raises_no_warning() {
    for (after, restitution) in
        [("0.505 --vb-after 0.495", -0.01), ("-0.001 --vb-after 1.001", 1.002)]
    {
        let found = result(&format!("solve --ma 1 --mb 1 --va 1 --vb 0 --va-after {after}"));
        assert_has(&found, json!({"restitution": restitution, "warnings": null}));
    }
}

#[test]
fn a_negative_restitution_in_an_oblique_crash_is_put_down_to_spin() {
    let warning = |after: &str| {
        run(&format!("solve --ma 1 --mb 1 --va 10,0 --vb 0 --va-after {after}")).fine().stdout
    };
    assert!(warning("7,2").contains("likely cause is spin"));
    assert!(warning("7,0").contains("[passed-through]") && !warning("7,0").contains("spin"));
}

#[test]
fn a_flag_without_effect_is_named() {
    let stderr =
        |flags: &str| run(&format!("solve --ma 1 --mb 2 --va 3 --vb 0 -e 1 {flags}")).fine().stderr;
    for flag in [
        "--law poisson",
        "--correction-method projection",
        "--penetration 0.1",
        "--gravity 9.8",
        "--drag 0.7",
        "--ra 1",
    ] {
        let name = flag.split(' ').next().unwrap();
        assert!(stderr(flag).contains(&format!("{name} has no effect")), "{flag}");
    }
    assert_has(
        &result("solve --ma 1 --mb 2 --va 3 --vb 0 -e 1 --duration 0.01"),
        json!({"average_force": 400}),
    );
    assert_eq!(stderr("--duration 0.01"), "");
}

#[test]
fn a_files_own_total_counts_only_where_it_is_needed() {
    let table =
        pipe("solve --fields vb_after", "ma,mb,va,vb,e,impulse\n1,1,4,0,1,3\n1,1,4,0,,3\n").fine();
    assert_eq!(table.stdout, "vb_after_x\n4.0\n3.0\n");
}

#[test]
fn what_cannot_be_found_says_why() {
    const BOUNCE: &str = "--ma 1 --va 8,-4 --mb inf -n 0,-1";
    #[rustfmt::skip]
    let cases: [(&str, &[&str]); 8] = [
        ("--ma 1 --mb 2 --va 3 --vb 0 --fraction-lost 0.9", &["no physical answer", "more than sticking"]),
        ("--ma 1 --mb 2 --va 3 --vb 0 --fraction-lost 40", &["--fraction-lost", "write 40%"]),
        ("--ma 1 --mb 2 --va 3 --vb 0 --average-force 9", &["--duration", "--stopping-distance"]),
        ("--ma 1 --mb 2 --va 3,0 --vb 0 -e 1 --wb-after 2", &["--ib", "needs its inertia"]),
        (&format!("{BOUNCE} -e 0.5 --friction ?"), &["too little", "--friction", "--va-after"]),
        (&format!("{BOUNCE} -e 0.5 --friction ? --va-after-x 12"), &["no physical solution was found", "--va-after"]),
        ("--ma 0.01 --va-angle 0 --mb inf --pb 0,0 --ib 5 --contact 0,-0.5 --va-after 200,0 --wb-after 0.2 -n 1,0", &["no physical solution was found", "passes through"]),
        ("--ma 1 --mb inf -n 0,-1 --friction ? --va-after 6,2", &["too little", "give --va"]),
    ];
    for (knowns, words) in cases {
        run(&format!("solve {knowns}")).assert_refused(words);
    }
}

#[test]
fn a_ball_that_leaves_rolling_gives_only_the_least_friction() {
    // A sphere rolls at 5/7 of its speed, which takes an impulse of 2 beside the normal one of 6.
    let found = result(
        "solve --ma 1 --va 7,-4 --ra 0.5 --ia sphere --mb inf -n 0,-1 -e 0.5 --va-after-x 5 --friction ?",
    );
    assert!(distance(&found["friction"], &json!(1.0 / 3.0)) < 1e-8, "{found}");
    assert_eq!(found["warnings"], json!(["friction-at-least"]));
}

#[test]
fn one_or_two_values_come_back_from_an_impact_with_spin_and_friction() {
    const HIDDEN: [&[&str]; 8] = [
        &["ma"],
        &["restitution"],
        &["wa"],
        &["ia"],
        &["va"],
        &["friction"],
        &["mb", "restitution"],
        &["wb", "ma"],
    ];
    let scenarios = run("generate --count 20 --seed 3 --with friction,spin").fine().records(20);
    let results = pipe("resolve", lines(&scenarios)).fine().records(20);
    let impacts =
        scenarios.iter().zip(&results).filter(|(_, result)| result["status"] == "resolved");
    let mut trials: Vec<(&Value, &[&str], Value)> = Vec::new();
    for ((scenario, result), hidden) in impacts.zip(HIDDEN.into_iter().cycle()) {
        let mut problem = scenario.clone();
        hidden.iter().for_each(|name| problem[name] = json!("?"));
        ["va_after", "vb_after", "wa_after", "wb_after"]
            .iter()
            .for_each(|name| problem[name] = result[name].clone());
        if hidden != ["friction"] || result["slip"] == "slides" {
            trials.push((scenario, hidden, problem));
        }
    }
    assert!(trials.len() >= 12);
    let found = pipe("solve", lines(trials.iter().map(|(.., problem)| problem)))
        .fine()
        .records(trials.len());
    for ((scenario, hidden, problem), found) in trials.iter().zip(&found) {
        let is_true = |answer: &Value| {
            hidden.iter().all(|name| {
                distance(&answer[name], &scenario[name]) < 1e-7 * size(&scenario[name]).max(1.0)
            })
        };
        assert!(answers(found).any(is_true), "{problem}\ngives {found}");
    }
}

#[test]
fn a_stick_across_the_normal_is_headed_by_its_whole_impulse() {
    let text = run("resolve --ma 1 --va 3,0 --mb 2 --vb 0 -n 0,1 --stick").fine().stdout;
    assert!(text.contains("Impulse         2 along (1, 0)\n"), "{text}");
}

#[test]
fn a_height_inside_a_vector_brings_gravity_into_play() {
    let problem = r#"{"ma":1,"mb":1,"vb":0,"stick":true,"vb_after":{"height":2},"gravity":4}"#;
    for found in pipe("solve", [problem; 3].join("\n")).fine().records(3) {
        assert_has(&found, json!({"va": [8], "gravity": null}));
    }
}

#[test]
fn a_height_that_is_asked_for_is_shown() {
    let text = run("solve --mb inf --va-height ? --va-after-height 1 -e 0.5").fine().stdout;
    assert!(
        text.lines().any(|line| line.split_whitespace().eq(["A", "height", "4", "1"])),
        "{text}"
    );
}

#[test]
fn an_answer_that_is_not_written_gets_a_warning() {
    const TWO: &str = "solve --ma 3 --mb 1 --va 4,0 --vb 0 --va-after-angle 10";
    for (options, is_hidden) in [
        ("-e 1", false),
        ("-e 1 --fields va_after", true),
        ("-e 1 --fields alternatives", false),
        ("--sweep e=0.9,1", true),
    ] {
        assert_eq!(
            run(&format!("{TWO} {options}")).fine().stderr.contains("[several-answers]"),
            is_hidden,
            "{options}"
        );
    }
}

#[test]
fn a_bare_distance_among_us_units_is_refused() {
    let crash = "solve --ma 1lb --mb 1lb --vb 0 --stick --drag 0.7 --va-after-skid";
    run(&format!("{crash} 30")).assert_refused(&["--va-after-skid has no unit", "--units ft"]);
    run(&format!("{crash} 30ft --gravity 32.2")).assert_refused(&["--gravity has no unit"]);
    let speed = 2.0 * (2.0 * 0.7 * 9.80665 * 9.144_f64).sqrt();
    for skid in ["30ft", "9.144m", "30 --units ft"] {
        assert_has(&result(&format!("{crash} {skid}")), json!({"va": [speed]}));
    }
}

#[test]
fn a_swept_result_has_its_column_in_text() {
    let text = run("solve --ma 2 --va 3 --mb 1 --vb 0 --sweep impulse=2,3").fine().stdout;
    assert!(text.lines().next().unwrap().contains("impulse"), "{text}");
}

#[test]
fn noisy_spin_and_friction_give_the_nearest_collision() {
    // The spin afterwards should be −3, for a friction of 0.1.
    let found = result(
        "solve --ma 1 --va 7,-4 --ra 0.5 --ia sphere --mb inf -n 0,-1 -e 0.5 --va-after-x 6.40001 --wa-after -3.3 --friction ?",
    );
    assert!(
        (0.1..0.11).contains(&size(&found["friction"])) && size(&found["misfit"]) > 1e-3,
        "{found}"
    );
    assert_has(&found, json!({"wa_after": -3.3}));
    let found =
        result("solve --ma 1 --va 8,-4 --mb inf -n 0,-1 -e 0.5 --friction ? --va-after 12,2");
    assert_has(&found, json!({"va_after": [12, 2], "warnings": ["poor-fit"]}));
}

#[test]
fn of_two_places_to_be_hit_the_ordinary_one_comes_first() {
    // The angular momentum about the hinge is kept: 4·r = (5 + 0.01·r²)·0.4.
    let found = result(
        "solve --ma 0.01 --va 400,0 --mb inf --pb 0,0 --ib 5 --contact 0,? --stick --wb-after 0.4",
    );
    let arm = (4.0 - (16.0_f64 - 0.032).sqrt()) / 0.008;
    assert!(distance(&found["contact"], &json!([0.0, -arm])) < 1e-8, "{found}");
}

#[test]
fn a_decay_takes_its_energy_in_electronvolts() {
    for (unit, electronvolts) in [("MeV", 3e6), ("mev", 3e6), ("keV", 3e3), ("meV", 3e-3)] {
        let found = result(&format!(
            "solve --ma 1u --mb 3u --va 0 --vb 0 --energy-lost -4{unit} --to eV --fields energy_a_after"
        ));
        assert_has(&found, json!({"energy_a_after": electronvolts}));
    }
}

#[test]
fn the_angle_of_a_shape_is_found() {
    // I = 3·2²/12 = 1. At 60° the arm is 1/2, so j = 2·2 / (1/3 + 1/4) = 48/7 and ω′ = −j/2.
    let found = result(
        "solve --ma 3 --shape-a rod~2 --angle-a ? --pa 0,2 --va 0,-2 --shape-b plane -e 1 --va-after 0,2/7 --wa-after -24/7",
    );
    assert!(distance(&found["angle_a"], &json!(60)) < 1e-8, "{found}");
}

#[test]
fn a_body_starts_spinning_only_with_a_finite_inertia() {
    const HIT: &str = "solve --ma 1 --va 4,0 --mb 1 --vb 0,0 -n 1,0 -e 1";
    run(&format!("{HIT} --wa 0 --wa-after 3")).assert_refused(&["--ia", "needs its inertia"]);
    run(&format!("{HIT} --ia inf --wa-after 3")).assert_refused(&["--ia", "keeps the spin at 0"]);
    for (spins, after) in [("--wa 0 --wa-after 0", 0), ("--ia inf --ra 1 --wa 3 --wa-after 3", 3)] {
        assert_has(
            &result(&format!("{HIT} {spins} --fields vb_after,wa_after")),
            json!({"vb_after": [4, 0], "wa_after": after}),
        );
    }
}

#[test]
fn a_speed_in_1d_follows_the_normal_with_friction_too() {
    // With g = 2, heights of 4 and 1 are speeds of 4 and 2.
    const DROP: &str =
        "solve --ma 1 --va-height 4 --mb inf --va-after-height 1 --gravity 2 --mu 0.3";
    for (side, va) in [("-n -1", -4), ("--pa 1 --pb 0", -4), ("-n 1", 4), ("", 4)] {
        let found = result(&format!("{DROP} {side}"));
        assert_has(&found, json!({"va": [va], "va_after": [-va / 2], "restitution": 0.5}));
    }
}

#[test]
fn a_files_force_is_validated_where_it_gives_a_duration() {
    let solve = |force: &str, duration: &str| {
        let table = format!("ma,va,mb,vb,e,average_force,duration\n1,4,1,0,1,{force},{duration}\n");
        pipe("solve --fields duration", table)
    };
    // The impulse is 4.
    assert_eq!(solve("500", "?").fine().stdout, "duration\n0.008\n");
    for (force, cause) in [("-500", "0 or more"), ("0", "too little"), ("high", "not a number")] {
        solve(force, "?").assert_refused(&["average_force", cause]);
    }
}

#[test]
fn with_friction_the_values_before_count_towards_conditioning() {
    // A stops if ma = e·mb, so at e = 0.01 an error of 0.01 in e doubles it.
    const STOPS: &str = "--mb 1 --va 1 --vb 0 --va-after 0";
    // Without a bounce, A keeps ma / (ma + mb) of its speed.
    for (knowns, ma, warnings) in [
        (format!("{STOPS} -e 0.01"), 0.01, json!(["ill-conditioned"])),
        (format!("{STOPS} -e 0.5"), 0.5, json!(null)),
        ("--mb 1 --va 2 --vb 0 --va-after 1 -e 0".into(), 1.0, json!(null)),
    ] {
        assert_has(
            &result(&format!("solve {knowns} --mu 0.3")),
            json!({"ma": ma, "warnings": warnings}),
        );
    }
}

#[test]
fn a_normal_found_with_friction_is_marked() {
    // The impulse (−1.2, 6) is 6 along the normal and 0.2 of that across it.
    for (normal, line) in [("?", " (0, -1) *\n"), ("0,-1", " (0, -1)\n")] {
        let puck = "solve --ma 1 --va 8,-4 --mb inf -e 0.5 --va-after 6.8,2 --mu 0.2";
        let text = run(&format!("{puck} -n {normal}")).fine().stdout;
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn a_fit_says_that_it_is_weighted_by_stated_uncertainties() {
    let text =
        run("solve --ma 1 --va 4±0.1 --vb 0 --va-after 1±0.1 --vb-after 5.1±0.1 -e 1 --explain")
            .fine()
            .stdout;
    assert!(text.contains("in units of that value's uncertainty"), "{text}");
}
