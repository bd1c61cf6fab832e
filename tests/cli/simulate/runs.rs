//! `simulate`: known answers, what it writes, and its pictures.

use serde_json::{Value, json};

use crate::helpers::{assert_has, cases, lines, numbers, pipe, result, run, run_in, unquoted};

const GALPERIN: &str = "simulate --ball m=1~p=1 --ball m=100~p=2~v=-1 --wall p=0~n=1 -e 1";

#[track_caller]
fn assert_matches(case: &Value, found: &Value) {
    let (expected, tolerance) = (&case["expect"], case["tol"].as_f64().unwrap());
    let mut values = vec![(&found["time"], &expected["time"])];
    for body in expected["bodies"].as_array().into_iter().flatten() {
        let own =
            found["bodies"].as_array().unwrap().iter().find(|own| own["name"] == body["name"]);
        values.extend(["position", "velocity", "spin"].map(|key| (&own.unwrap()[key], &body[key])));
    }
    for (value, wanted) in values.into_iter().filter(|(_, wanted)| !wanted.is_null()) {
        let (value, wanted) = (numbers(value), numbers(wanted));
        let is_near = |(x, y): (&f64, &f64)| (x - y).abs() <= tolerance * y.abs().max(1.0);
        assert!(
            value.len() == wanted.len() && value.iter().zip(&wanted).all(is_near),
            "{case}\ngives {found}"
        );
    }
    for key in ["collisions", "end"].into_iter().filter(|key| !expected[key].is_null()) {
        assert_eq!(found[key], expected[key], "{}", case["id"]);
    }
}

#[test]
fn known_scenes_in_either_order_of_the_bodies() {
    let mut all = cases("scenes");
    assert_eq!(all.len(), 73);
    // Three million collisions take an optimised build.
    all.retain(|case| {
        !cfg!(debug_assertions) || case["expect"]["collisions"].as_u64() < Some(100_000)
    });
    for _ in 0..2 {
        all.iter_mut().for_each(|case| case["input"]["bodies"].as_array_mut().unwrap().reverse());
        let found = pipe("simulate", lines(all.iter().map(|case| &case["input"])))
            .fine()
            .records(all.len());
        all.iter().zip(&found).for_each(|(case, found)| assert_matches(case, found));

        let ordered: Vec<_> =
            all.iter().filter(|case| case["expect"]["order"].is_array()).collect();
        let pairs: Vec<_> =
            ordered.iter().flat_map(|case| case["expect"]["order"].as_array().unwrap()).collect();
        let events =
            pipe("simulate --events", lines(ordered.iter().map(|case| &case["input"]))).fine();
        for (event, pair) in events.records(pairs.len()).iter().zip(pairs) {
            let (a, b) = (&event["a"], &event["b"]);
            assert!(*pair == json!([a, b]) || *pair == json!([b, a]), "{event} against {pair}");
        }
    }
}

#[test]
fn an_event_has_its_bodies_in_the_order_of_the_scene() {
    let ran = run("simulate --ball right~m=1~p=4 --ball left~m=2~p=0~v=2 --wall p=6~n=-1 -e 0.5 --id 7 --events --format jsonl").fine();
    let events = ran.records(5);
    let first = json!({"id": "7", "time": 2, "a": "right", "b": "left", "normal": [-1], "closing_speed": -2, "impulse": 2, "va_after": [2], "vb_after": [1]});
    assert_has(&events[0], first);
    assert_has(
        &events[1],
        json!({"time": 3, "a": "right", "b": "wall", "normal": [1], "impulse": 3, "va_after": [-1], "vb_after": [0]}),
    );
    assert_eq!(ran.stderr, "5 collisions; end: parted (nothing will collide again)\n");
}

#[test]
fn every_end_is_named_and_each_convention_warns() {
    #[rustfmt::skip]
    let cases = [
        ("--ball 'm=1 v=1' --ball m=1", "parted", json!(["assumed-elastic"])),
        ("--ball 'm=1 v=1' --ball m=1 --pair 'A,B e=1'", "parted", json!(null)),
        ("--ball 'm=1 p=1 v=1' --box 2 -e 1 --max-collisions 3", "count", json!(null)),
        ("--ball 'm=1 p=1 v=1' --box 2 -e 1 --until 3", "time", json!(null)),
        ("--ball 'm=1 p=1' --box 2 -e 0.5 -g -1", "rest", json!(["settled"])),
        ("--ball 'm=1 v=1' --ball m=1 --ball 'm=1 v=-1' -e 1 --spacing 1", "parted", json!(["simultaneous"])),
        ("--ball 'm=1 r=0.5002' --ball 'm=1 r=0.5'", "rest", json!(["initial-overlap"])),
        ("--ball 'm=1 p=0,0 r=1' --mu 0.3", "rest", json!(null)),
        ("--ball 'm=1 p=1 r=1' --ball 'm=1 p=3 r=1' --box 9 -g -1", "contact", json!(["contact"])),
        ("--ball 'm=1 p=0,1 v=1,0 r=1 i=disc' --wall 'p=0 n=0,1 mu=1' -g 0,-1", "contact", json!(["contact"])),
        ("--ball 'm=1 p=0,1 v=1,0 r=1 i=disc w=-1' --wall 'p=0 n=0,1 mu=1' -g 0,-1", "parted", json!(null)),
        ("--ball 'm=inf p=1 v=-1' --box 2", "contact", json!(["contact"])),
        ("--ball 'm=inf p=0.9995 r=1 v=-1' --box 9", "contact", json!(["contact"])),
    ];
    for (flags, end, warnings) in cases {
        assert_has(
            &result(&format!("simulate {}", unquoted(flags))),
            json!({"end": end, "warnings": warnings}),
        );
    }
    let stack = "simulate --ball m=1~p=1~r=1 --ball top~m=1~p=3~r=1 --box 9 -g -1";
    assert_has(&result(stack), json!({"in_contact": ["A", "top"], "time": 0}));
    assert!(run(stack).fine().stdout.contains("contact (A and top press on each other)"));
}

#[test]
fn under_gravity_the_energy_has_its_potential_part() {
    let found = result("simulate --ball m=2~p=5 --wall p=0~n=1 -e 0.5 -g -10 --until 1.2");
    assert_has(&found, json!({"energy_before": 100, "energy_after": 25}));
}

#[test]
fn a_sweep_reaches_the_scene_and_its_balls_and_walls() {
    let counts =
        run(&format!("{GALPERIN} --sweep B.mass=1,100,1e4 --fields collisions --format csv"))
            .fine();
    assert_eq!(counts.stdout, "B.mass,collisions\n1.0,3\n100.0,31\n10000.0,314\n");
    let drop = "simulate --ball m=1~p=0,5 --wall floor~p=0~n=0,1 -g 0,-1 --format jsonl";
    let found =
        run(&format!("{drop} --sweep floor.e=0,0.5 --sweep gravity_y=-10,-40")).fine().records(4);
    // It rests after √(2h/g) · (1 + e)/(1 − e).
    for (row, (e, time)) in found.iter().zip([(0.0, 1.0), (0.0, 0.5), (0.5, 3.0), (0.5, 1.5)]) {
        assert_has(row, json!({"floor.restitution": e, "time": time}));
    }
    run(&format!("{GALPERIN} --sweep C.mass=1,2"))
        .assert_refused(&["no ball or wall is called \"C\""]);
    run(&format!("{GALPERIN} --sweep wall.p=0,-1 --sweep wall.point=-2,-3"))
        .assert_refused(&["swept twice"]);
    run(&format!("{GALPERIN} --sweep mass=1,2")).assert_refused(&["B.mass"]);
}

#[test]
fn a_bad_scene_in_a_batch_costs_only_itself() {
    let good =
        json!({"id": 1, "bodies": [{"mass": 1, "velocity": 1}, {"mass": 1}], "restitution": 1});
    let bad = json!({"id": 2, "bodies": [{"mass": 1, "radius": 1}, {"mass": 1, "radius": 1}]});
    for options in ["", "--events", "--jobs 1"] {
        let ran = pipe(&format!("simulate {options}"), lines([&good, &bad, &good]));
        ran.assert_refused(&[
            "<stdin>:2: the balls \"A\" and \"B\" overlap",
            "1 of 3 scenarios failed",
        ]);
        let rows = ran.records(3);
        assert!(rows[0] == rows[2] && rows[0]["time"] == 1.0 && rows[1]["id"] == 2, "{rows:?}");
    }
}

#[cfg(unix)]
#[test]
fn events_are_written_as_they_happen() {
    let endless =
        "collide simulate --ball 'm=1 p=1 v=1' --box 2 -e 1 --max-collisions 1e18 --events";
    for format in ["jsonl", "csv", "text"] {
        let ran = crate::helpers::shell(&format!("{endless} --format {format} | head -3")).fine();
        assert!(ran.stdout.lines().count() == 3 && ran.stdout.contains("xmin"), "{}", ran.stdout);
    }
}

#[test]
fn a_name_stays_text_everywhere() {
    let scene = json!({"bodies": [{"name": "=1+1", "mass": 1, "velocity": 1}, {"name": "<b>\u{1b}[2J\t", "mass": 1}], "restitution": 1});
    let folder = tempfile::tempdir().unwrap();
    for options in ["--plot p.svg --animate a.svg", "--events", "--final", "--fields bodies"] {
        let ran =
            run_in(folder.path(), &format!("simulate --format text {options}"), scene.to_string())
                .fine();
        assert!(
            ran.stdout.contains("<b>") && !ran.stdout.contains(['\u{1b}', '\t']),
            "{}",
            ran.stdout
        );
    }
    assert!(
        pipe("simulate --events --format csv", scene.to_string()).fine().stdout.contains(",'=1+1,")
    );
    for name in ["p.svg", "a.svg"] {
        let svg = std::fs::read_to_string(folder.path().join(name)).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(
            document.descendants().any(|node| node.text().is_some_and(|text| text.contains("<b>")))
        );
    }
}

fn picture(arguments: &str, option: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("{arguments} {option} picture.svg"), "").fine();
    let svg = std::fs::read_to_string(folder.path().join("picture.svg")).unwrap();
    assert!(!svg.contains("NaN") && !svg.contains("<script"));
    svg
}

#[test]
fn a_plot_marks_each_impact() {
    let boxed =
        |ball: &str, size: &str| format!("simulate --ball m=1~{ball} --box {size} -e 1 --until 4");
    for (arguments, impacts) in [
        (GALPERIN.into(), 31),
        (boxed("p=1,1~v=1,0.4", "2,2"), 3),
        (boxed("p=1,1,1~v=1,0.4,0.3", "2,2,2"), 4),
    ] {
        let svg = picture(&arguments, "--plot");
        let document = roxmltree::Document::parse(&svg).unwrap();
        let dots = document.descendants().filter(|node| {
            node.has_tag_name("circle") && node.attribute("fill") == Some("#222222")
        });
        assert_eq!(dots.count(), impacts, "{arguments}");
    }
    assert!(
        picture("simulate --ball m=1~p=1,1~v=1,0.4 --box 2,2 -e 1 --max-collisions 3000", "--plot")
            .contains("The first 2000 collisions")
    );
}

#[test]
fn an_animation_turns_its_ball_round_at_the_times_of_the_impacts() {
    let svg = picture("simulate --ball m=1~p=1~v=1 --box 4 -e 1 --until 9", "--animate");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let motion = document.descendants().find(|node| node.has_tag_name("animateTransform")).unwrap();
    let firsts = |name: &str| {
        let first = |item: &str| item.split(' ').next().unwrap().parse::<f64>().unwrap();
        Vec::from_iter(motion.attribute(name).unwrap().split(';').map(first))
    };
    // It plays for 9 s and holds for 1 s. The ball is at 1, 4, 0 and 2.
    assert_eq!(
        (motion.attribute("dur"), firsts("keyTimes")),
        (Some("10s"), vec![0.0, 0.3, 0.7, 0.9, 1.0])
    );
    let pixels = firsts("values");
    for (pixel, x) in pixels.iter().zip([1.0, 4.0, 0.0, 2.0, 2.0]) {
        assert!(
            (4.0 * (pixel - pixels[2]) / (pixels[1] - pixels[2]) - x).abs() < 1e-3,
            "{pixels:?}"
        );
    }
    run(&format!("{GALPERIN} --animate a.svg --plot a.svg")).assert_refused(&["same file"]);
    run("resolve --ma 1 --va 1 --mb 1 --vb 0 --animate a.svg")
        .assert_refused(&["belongs to simulate"]);
}
