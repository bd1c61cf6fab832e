//! Under default settings an answer is right, or the input is refused with its remedy.

use serde_json::json;

use crate::helpers::{assert_has, distance, pipe, result, run, unquoted};

const ROD: &str = "resolve --ma 1 --shape-a rod~1 --angle-a 60 --pa 0,1 --va 2,-3 --shape-b plane -e 0.9 --mu 0.5";

/// One corner of the box is parting as the other lands.
const ROCKING: &str = "resolve --ma 1 --va 0,-1 --wa 3 --pa 0,1 --ia 0.1 --mb inf -n 0,-1 --contact -1,0 --contact 1,0 -e 1";

#[test]
fn a_bare_number_whose_unit_is_in_doubt_is_refused() {
    #[rustfmt::skip]
    let cases = [
        ("--ma 170g --mb 160 --va 2 --vb 0", "--mb has no unit"),
        ("--ma 2lb --mb 3lb --va 60 --vb 0", "--units mph"),
        ("--ma 2 --mb 3 --va 60km/h --vb -30", "--units km/h"),
        ("--ma 2 --mb 3 --va-x 36km/h --va-y 2 --vb 0", "on some of its numbers"),
        ("--ma 2 --mb 3 --va 60mph --vb 0 --penetration 0.1", "--penetration has no unit"),
        ("--ma 2 --mb inf --va-height 200cm --gravity 981", "--gravity has no unit"),
        ("--ma 2 --mb 3 --va 60mph --vb 0 --to lb --echo", "the masses have no unit"),
    ];
    for (values, cause) in cases {
        run(&format!("resolve -e 1 {values}")).assert_refused(&[cause]);
    }
    for values in [
        "--ma 2kg --mb 3 --va 5",
        "--ma 2000g --mb 3000g --va 5",
        "--ma 2000 --mb 3kg --va 18 --units g,km/h",
    ] {
        assert_has(&result(&format!("resolve -e 1 --vb 0 {values}")), json!({"impulse": 12}));
    }
    let drop = result("resolve --mb inf -e 1 --va-height 200cm --gravity 9 --duration 1");
    assert_has(&drop, json!({"va_after": [-6]}));
}

#[test]
fn a_bare_flag_does_not_replace_a_value_that_has_a_unit() {
    #[rustfmt::skip]
    let files = [
        "ma,va (km/h),mb,e\n1,60,inf,1\n", "ma,va,mb,e\n1,60 km/h,inf,1\n", "ma,va,mb,e\nkg,km/h,kg,\n1,60,inf,1\n",
        "ma,va_x (km/h),mb,e\n1,60,inf,1\n", "ma,va,mb,e,units\n1,60,inf,1,km/h\n", r#"{"ma":1,"va":60,"mb":"inf","e":1,"units":{"va":"km/h"}}"#,
    ];
    for file in files {
        for flag in ["--va 36", "--sweep va=36"] {
            pipe(&format!("resolve - {flag}"), file).assert_refused(&["has no unit", "replaces"]);
            let ran = pipe(&format!("resolve - {flag} --units km/h --format jsonl"), file);
            assert_has(&ran.fine().record(), json!({"va_after": [-10]}));
        }
    }
}

#[test]
fn a_direction_is_converted_once() {
    let run = "resolve --units rad --ma 1 --mb 1 --vb 9,0 --fields va_after_angle --format jsonl -q -n 1,0";
    #[rustfmt::skip]
    let cases = [
        ("--va 2@0.5", 0.5_f64.to_degrees()), ("--va 2@30deg", 30.0), ("--va 2@NE", 45.0),
        ("--va-speed 2 --va-angle 30deg", 30.0), ("--va-speed 2 --va-bearing NE", 45.0),
    ];
    for (velocity, degrees) in cases {
        assert_has(
            &pipe(&format!("{run} {velocity}"), "").fine().record(),
            json!({"va_after_angle": degrees}),
        );
    }
    for file in
        ["va_speed,va_angle\n2,0.5\n", "va_speed,va_angle (rad)\n2,0.5\n", r#"{"va":"2@0.5"}"#]
    {
        let found = pipe(&format!("{run} -"), file).fine().record();
        assert_has(&found, json!({"va_after_angle": 0.5_f64.to_degrees()}));
    }
}

#[test]
fn masses_without_a_unit_give_only_their_ratio() {
    let crash = "resolve --ma 3000 --va 60mph --mb 1500 --vb -30mph -e 1/3 --to mph";
    assert_has(
        &result(crash),
        json!({"va_after": [20], "vb_after": [50], "impulse": null, "energy_lost": null}),
    );
    let text = run(&format!("{crash} --explain")).fine().stdout;
    assert!(
        ["kg", "N·s", " J"].iter().all(|unit| !text.replace("--units kg", "").contains(unit)),
        "{text}"
    );
    let found = result("solve --ma 2 --va 4mph --vb 0 --va-after 1mph -e 1");
    assert_has(&found, json!({"mb": 1.2, "energy_before": null}));
    run("solve --ma 2 --mb 2 --vb 0 --va-after 1mph --energy-lost 3J --stick")
        .assert_refused(&["--ma has no unit"]);
    let scene = result("simulate --ball m=1~v=2mph --ball m=1 -e 1");
    assert_has(&scene, json!({"collisions": 1, "energy_after": null}));
}

#[test]
fn no_default_result_gains_energy_and_its_echo_is_right() {
    let scenarios =
        run("generate --count 600 --seed 5 --with shapes,friction,spin,walls").fine().stdout;
    let pure = pipe("resolve -e 0.95 --law newton", scenarios.clone()).fine().records(600);
    let limited = pipe("resolve -e 0.95", scenarios.clone()).fine().records(600);
    let mut by_stronge = 0;
    for (pure, limited) in pure.iter().zip(&limited) {
        assert!(limited["energy_lost"].as_f64().unwrap() >= 0.0, "{limited}");
        let gains = pure["energy_lost"].as_f64().unwrap() < 0.0;
        assert_eq!(gains, limited["law"] == "stronge" || limited["restitution_used"].is_number());
        assert!(gains || pure["va_after"] == limited["va_after"], "{limited}");
        by_stronge += usize::from(limited["law"] == "stronge");
    }
    assert!(by_stronge > 5);
    for format in ["jsonl", "csv"] {
        let echo = pipe(&format!("resolve -e 0.95 --echo --format {format}"), scenarios.clone())
            .fine()
            .stdout;
        assert_eq!(
            pipe("check -q --tolerance 1e-9", echo).fine().stderr,
            "600 of 600 are right.\n"
        );
    }
}

#[test]
fn a_law_that_is_named_stays_pure() {
    let stronge = result(&format!("{ROD} --law stronge"));
    assert_has(
        &result(ROD),
        json!({"law": "stronge", "va_after": stronge["va_after"], "warnings": null}),
    );
    for option in ["--law newton", "--like chipmunk"] {
        assert_has(
            &result(&format!("{ROD} {option}")),
            json!({"law": null, "warnings": ["energy-gained"]}),
        );
    }
}

/// Both corners push. The left one leaves at 4e and the right one at 0, so v = 2e and w = −2e, and
/// the energy of 0.95 is kept where (0.5 + 0.05)·4e² = 0.95.
#[test]
fn at_several_points_the_bounce_is_lowered_to_what_the_energy_allows() {
    let found = result(ROCKING);
    let restitution = (0.95_f64 / 2.2).sqrt();
    assert!(distance(&found["restitution_used"], &json!(restitution)) < 1e-9, "{found}");
    assert_has(&found, json!({"energy_lost": 0, "warnings": ["bounce-lowered"]}));
    let echo = result(&format!("{ROCKING} --echo"));
    assert_eq!(echo["restitution"], found["restitution_used"]);
    assert_has(&pipe("check", echo.to_string()).fine().record(), json!({"verdict": "ok"}));
}

#[test]
fn contradictions_are_refused_and_check_still_judges_them() {
    let pair = "--ma 1 --mb 1 --va 1,0 --vb 0 -e 1 --pa 0,0";
    let landing = "--ma 2 --shape-a box~2x1 --pa 0,2 --va 4,-3 --shape-b plane -e 0.5";
    #[rustfmt::skip]
    let cases = [
        (format!("{pair} --pb 1,0 -n -1,0"), "--normal-direction"),
        (format!("{pair} --pb 2,0 --ra 1 --rb 1 -n 1,1"), "45° from the line of centres"),
        (format!("{pair} --pb 2,0 --shape-a box~2x2 --shape-b box~2x2 -n -1,0"), "against the normal of the shapes"),
        ("--ma 1 --mb 1 --va 1 --vb 0 -e 1 -n 30".into(), "30deg"),
        (format!("{landing} -n 1,0"), "--angle-b"),
        (format!("{landing} --pb 0,9"), "behind the plane"),
        (format!("{landing} --contacts 1,0~4,0"), "--ignore contacts"),
        ("--ma 1 --va 7,-4 --ra 0.5 --mb inf -n 0,-1 -e 0.5 --mu 1".into(), "--default ia=inf"),
        ("--ma 1 --va 0,-4 --wa 0 --pa 0,1 --contact 1,0 --mb inf -n 0,-1 -e 0.5".into(), "--ia"),
        ("--ma 70 --va 2.5,0 --mb 70 --vb -2.5,0 --stick --pa 0,0 --pb 0,1.6".into(), "--weld"),
    ];
    for (scenario, remedy) in cases {
        run(&format!("resolve {scenario}")).assert_refused(&[remedy]);
        let checked = run(&format!("check {scenario} --va-after 0 --vb-after 0"));
        assert!(checked.stdout.contains("Verdict"), "{scenario}: {}", checked.stderr);
    }
    for command in ["closing", "solve"] {
        run(&format!("{command} {pair} --pb 1,0 -n -1,0")).assert_refused(&["--normal-direction"]);
    }
    for meant in ["--normal-direction a-to-b", "--contact 0.5,0"] {
        assert_has(
            &result(&format!("resolve {pair} --pb 1,0 -n -1,0 {meant}")),
            json!({"status": "separating"}),
        );
    }
}

#[test]
fn a_value_that_decides_nothing_is_not_asked_for() {
    let head_on = result("resolve --ma 1 --va 0,-4 --ra 0.5 --mb inf -n 0,-1 -e 0.5 --mu 1");
    assert_has(&head_on, json!({"va_after": [0, 2], "warnings": null}));
    let table = "ma,va,mb,vb,n,e,stick\n1,-1,1,0,1,,\n1,2,1,0,1,,true\n1,2,1,0,1,,\n";
    let ran = pipe("resolve --format jsonl", table);
    ran.assert_refused(&[":4: restitution is empty", "1 of 3"]);
    let filled = pipe("resolve --format jsonl --default e=0.5", table).fine().records(3);
    assert_has(&filled[1], json!({"vb_after": [1]}));
    assert_has(&filled[2], json!({"vb_after": [1.5]}));
    let equal = result("resolve --ma 1 --va 1 --mb inf --restitution-a 1 --restitution-b 1");
    assert_has(&equal, json!({"va_after": [-1]}));
}

#[test]
fn an_echo_that_is_changed_gives_what_the_changed_scenario_does() {
    #[rustfmt::skip]
    let cases = [
        ("--ma 1 --ra 1 --pa 0,0 --va 1,0 --mb 1 --rb 1 --vb 0 -e 1", "--pb 5,1", "--pb 5,1.05"),
        ("--ma 1 --pa 0,0 --va 1,0 --mb 1 --vb 0 -e 1", "--pb 5,1", "--pb 5,2"),
        ("--ma 1 --va 1 --mb 1 -e 1", "--vb 0", "--vb 3"),
        ("--ma 2 --shape-a box~2x1 --va 4,-3 --shape-b plane -e 0.5 --angle-a 10", "--pa 0,2", "--pa 0.02,2"),
        ("--ma 2 --shape-a box~2x1 --va 4,-3 --shape-b plane -e 0.5", "--pa 0,0.4", "--pa 0,2"),
    ];
    for (scenario, first, second) in cases {
        let expected = result(&format!("resolve {scenario} {second}"));
        for format in ["jsonl", "csv"] {
            let echo =
                run(&format!("resolve {scenario} {first} --echo --format {format}")).fine().stdout;
            let again = pipe(&format!("resolve - {second} --format jsonl"), echo).fine();
            assert_has(&again.record(), expected.clone());
        }
    }
}

#[test]
fn a_height_is_that_to_which_the_body_rises() {
    let height = |arguments: &str| {
        result(&format!("{arguments} --fields va_after_height"))["va_after_height"].clone()
    };
    #[rustfmt::skip]
    let cases = [
        ("resolve --gravity 10 --va 10,-12 --mb inf -n 0,-1 -e 0.5", 1.8),
        ("resolve --gravity 10 --va 10,3,-12 --mb inf -n 0,0,-1 -e 0.5", 1.8),
        ("resolve --gravity 10 --va 10,-12 --mb inf -n 0,-1 -e 0", 0.0),
        // A pendulum swings back from a wall.
        ("resolve --gravity 10 --va 12,0 --mb inf -n 1,0 -e 0.5", 1.8),
        ("solve --gravity 10 --va 10,-12 --mb inf -n 0,-1 -e 0.5", 1.8),
    ];
    for (arguments, expected) in cases {
        assert!(distance(&height(arguments), &json!(expected)) < 1e-12, "{arguments}");
    }
    let moon = "simulate --ball m=1~p=0,8~v=3,0 --wall p=0,0~n=0,1 -e 0.5 -g 0,-1.62 --max-collisions 1 --events";
    let event = run(&format!("{moon} --format jsonl --fields va_after_height")).fine().record();
    assert_has(&event, json!({"va_after_height": 2}));
    run("solve --va 1,-12 --mb inf -n 0,-1 --va-after-height 3").assert_refused(&["--va-after-y"]);
}

#[test]
fn a_scene_whose_result_would_be_made_up_is_refused() {
    #[rustfmt::skip]
    let cases = [
        ("--ball 'm=1 p=1 v=1' --box 2 -e 1", "--until"),
        ("--ball 'm=1 p=1 v=1' --box 2 -e 0.5", "only ever slow down"),
        ("--ball 'm=1 p=1,1 v=1,0' --box 2,2 -e 0.5 -g 0,-1", "only ever slow down"),
        ("--ball 'm=3 v=4' --ball 'm=5 v=2' --ball m=2 -e 0.5", "two pairs approach"),
        ("--ball 'm=1 v=1' --ball m=9 --ball m=9 --wall 'p=-5 n=1' -e 1", "two pairs approach"),
        ("--ball 'm=1 v=1' --ball m=1 -e 1 --until 0.5", "still approaches"),
        ("--ball 'm=1 p=5' --ball m=1", "only some balls"),
        ("--ball 'm=1 p=2 v=-9' --wall 'p=0 n=1' -g 9.81", "--gravity -9.81"),
        ("--ball 'm=1 p=0,0 v=1,0' --ball 'm=1 p=1,0'", "radius"),
        ("--ball 'm=1 p=1,1 v=3,2 r=0.1' --box 4,3 -e 0.9 --mu 0.2 --until 5", "inertia=sphere"),
        ("--ball 'm=1 p=1 r=1' --ball 'm=1 p=3 r=1' --box 9 -g -1 --until 2 --final", "ends before"),
    ];
    for (flags, cause) in cases {
        run(&format!("simulate {}", unquoted(flags))).assert_refused(&[cause]);
    }
    let galperin = result("simulate --ball m=1~p=1 --ball m=1e10~p=2~v=-1 --wall p=0~n=1 -e 1");
    assert_has(&galperin, json!({"collisions": 314_159, "end": "parted"}));
}
