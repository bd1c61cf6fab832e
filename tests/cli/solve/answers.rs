//! Working backwards.

use serde_json::{Value, json};

use crate::helpers::{assert_has, distance, lines, numbers, pipe, result, run, size};

/// A scenario with its result, less the `hidden` fields. `va_angle` in `parts` gives that part of a hidden `va`.
fn puzzle(whole: &Value, hidden: &[&str], parts: &[&str]) -> Value {
    let mut puzzle = json!({});
    for name in FIELDS.iter().filter(|name| !hidden.contains(name)) {
        puzzle[name] = whole[name].clone();
    }
    for name in parts {
        let (field, part) = name.rsplit_once('_').unwrap();
        let vector = numbers(&whole[field]);
        puzzle[name] = json!(match part {
            "angle" => vector[1].atan2(vector[0]).to_degrees(),
            "speed" => size(&whole[field]),
            _ => vector[0],
        });
    }
    puzzle
}

const FIELDS: [&str; 8] = ["ma", "mb", "va", "vb", "va_after", "vb_after", "restitution", "normal"];

/// Seeded collisions with their results, with masses and speeds scaled.
fn collisions(dimension: usize, count: usize, mass: f64, speed: f64) -> Vec<Value> {
    let mut scenarios =
        run(&format!("generate --count {count} --dim {dimension} --seed 7")).fine().records(count);
    for scenario in &mut scenarios {
        for (name, factor) in [("ma", mass), ("mb", mass), ("va", speed), ("vb", speed)] {
            let scaled: Vec<f64> =
                numbers(&scenario[name]).iter().map(|number| number * factor).collect();
            scenario[name] =
                if scenario[name].is_array() { json!(scaled) } else { json!(scaled[0]) };
        }
    }
    let mut results = pipe("resolve --echo", lines(&scenarios)).fine().records(count);
    // Where e is the ratio of the masses, one body's velocity afterwards says nothing of its own before.
    let is_singular = |result: &Value| {
        let [ma, mb, e] = ["ma", "mb", "restitution"].map(|name| size(&result[name]));
        (e - ma.min(mb) / ma.max(mb)).abs() < 1e-9
    };
    results.retain(|result| result["status"] == "resolved" && !is_singular(result));
    assert!(2 * results.len() > count, "only {} of {count} are usable", results.len());
    results
}

fn is_among(whole: &Value, found: &Value) -> bool {
    let fastest = ["va", "vb"].map(|name| size(&whole[name])).into_iter().fold(0.0, f64::max);
    let scale = |name: &str| if name.starts_with('v') { fastest } else { size(&whole[name]) };
    let alternatives = found["alternatives"].as_array().into_iter().flatten();
    [found].into_iter().chain(alternatives).any(|answer| {
        FIELDS.iter().all(|name| distance(&answer[name], &whole[name]) <= 1e-8 * scale(name))
    })
}

#[test]
fn whatever_is_hidden_comes_back_or_is_said_to_be_free() {
    for (dimension, mass, speed) in [(1, 1.0, 1.0), (1, 1e-27, 1e7), (2, 1e22, 1e-5), (3, 1.0, 1.0)]
    {
        let sets = (0..256).map(|set| {
            (0..8).filter(|bit| set >> bit & 1 == 1).map(|bit| FIELDS[bit]).collect::<Vec<_>>()
        });
        let sets: Vec<_> = sets.filter(|hidden| hidden.len() <= 4).collect();
        let wholes = collisions(dimension, 3, mass, speed);
        let trials: Vec<_> = sets
            .iter()
            .flat_map(|hidden| wholes.iter().map(move |whole| (hidden, whole)))
            .collect();
        let puzzles: Vec<_> =
            trials.iter().map(|(hidden, whole)| puzzle(whole, hidden, &[])).collect();
        for ((hidden, whole), found) in
            trials.into_iter().zip(pipe("solve", lines(&puzzles)).records(puzzles.len()))
        {
            // Momentum and the impulse's direction are `dimension` equations each, less one; restitution is one more.
            let count = |name: &&str| {
                if name.starts_with('v') {
                    dimension
                } else if *name == "normal" {
                    dimension - 1
                } else {
                    1
                }
            };
            let has = |name: &str| hidden.contains(&name);
            let unknowns: usize = hidden.iter().map(count).sum();
            // A velocity across the normal shows only in its own body's other velocity.
            let loses_a_body =
                dimension > 1 && (has("va") && has("va_after") || has("vb") && has("vb_after"));
            let along_normal = hidden.iter().filter(|name| **name != "normal").count();
            let is_solvable = unknowns <= 2 * dimension
                && along_normal <= 2
                && !loses_a_body
                && !(has("ma") && has("mb"));
            if is_solvable {
                assert!(
                    is_among(whole, &found),
                    "{dimension}D, without {hidden:?}: {found}\nfrom {whole}"
                );
            } else {
                assert!(
                    found["error"].as_str().is_some_and(|error| error.contains("too little")),
                    "{dimension}D, without {hidden:?}: {found}"
                );
            }
        }
    }
}

#[test]
fn partly_known_vectors_come_back() {
    #[rustfmt::skip]
    let sets: [(&[&str], &[&str]); 10] = [
        (&["va", "vb", "restitution", "normal"], &["va_angle", "vb_angle"]),
        (&["va_after", "vb_after", "restitution", "normal"], &["va_after_angle", "vb_after_angle"]),
        (&["va_after", "vb_after", "restitution", "normal"], &["va_after_speed", "vb_after_speed"]),
        (&["va_after", "vb_after", "normal"], &["va_after_angle"]),
        (&["va_after", "vb_after", "normal"], &["vb_after_speed"]),
        (&["va_after", "vb_after", "restitution"], &["vb_after_x"]),
        (&["va", "vb_after", "normal"], &["va_speed"]),
        (&["mb", "va_after", "vb_after", "normal"], &["va_after_angle", "vb_after_angle"]),
        (&["ma", "va_after", "vb_after", "normal"], &["va_after_speed", "vb_after_speed"]),
        (&["va", "vb", "va_after", "normal"], &["va_speed", "vb_angle", "va_after_speed"]),
    ];
    let wholes = collisions(2, 7, 1e-27, 1e3);
    for (hidden, parts) in sets {
        let puzzles: Vec<_> = wholes.iter().map(|whole| puzzle(whole, hidden, parts)).collect();
        for (whole, found) in
            wholes.iter().zip(pipe("solve", lines(&puzzles)).records(puzzles.len()))
        {
            assert!(
                is_among(whole, &found),
                "without {hidden:?}, with {parts:?}: {found}\nfrom {whole}"
            );
        }
    }
}

#[test]
fn known_answers() {
    #[rustfmt::skip]
    let cases = [
        ("--ma 1 --va 3 --vb 0 --va-after 1 --stick", json!({"mb": 2, "vb_after": [1], "restitution": 0, "energy_lost": 3, "warnings": null})),
        ("--ma 2 --mb inf --va 3,-4 --va-after 3,2", json!({"restitution": 0.5, "normal": [0, -1], "impulse": 12, "momentum_residual": null})),
        ("--ma 1 --mb 1 --va 2,0 --vb 0 -e 1 --va-after-angle 60", json!({"va_after": [0.5, 0.75f64.sqrt()], "alternatives": null})),
        ("--ma 1 --mb 3 --va 4 --vb 0 --va-after-speed 2", json!({"va_after": [-2], "restitution": 1, "alternatives": null})),
        ("--ma 1e22 --mb 1 --va 4 --vb 0 -e 0.5", json!({"vb_after": [6], "energy_lost": 6})),
        ("--ma 1 --mb 2 --va-speed 3 --vb 0 --vb-after 1 -e 0.5", json!({"va": [3], "va_after": [1], "momentum_residual": [0]})),
        ("--mb 1 -e 1 -n 1,0 --va 4,4 --vb-after 7,0 --va-after-speed 5", json!({"ma": 7, "va_after": [3, 4]})),
        ("--ma 2000 --mb 7.36e22 --va 2500 --vb 0 --stick", json!({"vb_after": [5e6 / 7.36e22]})),
        ("--ma 1 --mb 2 --va 0 --vb 0 --va-after -4", json!({"vb_after": [2], "restitution": null, "energy_lost": -12})),
        ("--ma 1 --mb 1 --va 1 --vb 0 --va-after -1", json!({"restitution": 3, "warnings": ["superelastic"]})),
        ("--ma 1 --mb 10 --va 30 --vb 0 --va-after 20", json!({"vb_after": [1], "warnings": ["passed-through"]})),
        ("--ma 1 --mb 1 --va -1 --vb 0 -n 1 -e 1", json!({"va_after": [-1], "impulse": 0, "warnings": ["no-collision"]})),
        ("--ma 1 --mb 1 --va 1 --vb 0 --va-after 0.1 --vb-after 0.7", json!({"va_after": [0.1], "vb_after": [0.7], "restitution": 0.6,
            "momentum_residual": [-0.2], "energy_lost": 0.25, "warnings": ["momentum-not-conserved"]})),
        ("--ma 1 --mb 1 --va 1 --vb 0 --va-after 0.25 -e 1", json!({"vb_after": [0.75], "restitution": 1, "warnings": ["restitution-mismatch"]})),
        ("--ma 1 --mb 1 --va 2,0 --vb 0 --va-after 1,1 -n 1,0", json!({"vb_after": [1, -1], "warnings": ["normal-mismatch"]})),
        ("--ma 1 --mb 1 --va 2,0 --vb 0 --va-after 0,0 --vb-after-speed 1.5", json!({"vb_after": [1.5, 0], "momentum_residual": [-0.5, 0]})),
        ("--ma 1 --mb 1 --va 1 --vb 0 --va-after 2 --vb-after -1", json!({"impulse": null, "warnings": ["contact-pulls"]})),
        ("--ma 1 --mb 1 --va-angle 0 --vb-angle 1 --va-after 10@0.5 --stick", json!({"warnings": ["ill-conditioned"]})),
        ("--ma 1 --mb 1 --va-angle 0 --vb-angle 90 --va-after 3,4 --stick", json!({"va": [6, 0], "vb": [0, 8], "warnings": null})),
    ];
    for (knowns, expected) in cases {
        assert_has(&result(&format!("solve {knowns}")), expected);
    }
}

#[test]
fn a_heavy_ball_leaving_at_a_given_angle_has_two_answers() {
    // v′ = v (ma cos θ ± √(mb² − ma² sin² θ)) / (ma + mb)
    let (sin, cos) = 10f64.to_radians().sin_cos();
    let speeds =
        [1.0, -1.0].map(|sign| 4.0 * (3.0 * cos + sign * (1.0 - 9.0 * sin * sin).sqrt()) / 4.0);
    let found = result("solve --ma 3 --mb 1 --va 4,0 --vb 0 -e 1 --va-after-angle 10");
    assert_eq!(found["alternatives"].as_array().unwrap().len(), 1);
    for (answer, speed) in [&found, &found["alternatives"][0]].into_iter().zip(speeds) {
        assert_has(answer, json!({"va_after": [speed * cos, speed * sin]}));
    }
}

#[test]
fn what_cannot_be_solved_says_why() {
    #[rustfmt::skip]
    let cases: [(&str, &[&str]); 11] = [
        ("--va 1e308km/s,-0.05 --vb-x -0.05 --vb-after 0,0 -e 0", &["--va", "double precision"]),
        ("--ma 1 --mb 2 --va 1,0 --vb 0 --pa 0 --pb 5,3 --ra 1 --rb 1 -e 1", &["apart", "--normal"]),
        ("--ma 1e-300 --mb 1e9 --va 1e-300 --vb 1 --vb-after 1e300", &["double precision"]),
        ("--ma 1 --mb 1 --va 1 --vb 0", &["too little", "give --restitution, --va-after or --vb-after"]),
        ("--ma 1 --mb 1 --va 1,0 --vb 0 -e 1", &["too little", "give --normal"]),
        ("--va 1 --vb 0 --va-after 0 --vb-after 1", &["too little", "give --ma or --mb"]),
        ("--ma 1 --mb 1 --va-after 1 --vb-after 1 -e 0", &["too little", "give --va or --vb"]),
        ("--ma 1 --va 1", &["too little", "3 more numbers"]),
        ("--ma 3 --mb 1 --va 4,0 --vb 0 -e 1 --va-after-angle 30", &["no physical answer", "a heavy one only so far"]),
        ("--ma 1 --va 1 --vb 0 --va-after 0.5 --vb-after -1", &["no physical answer", "--mb would be -0.5"]),
        ("--ma 1 --mb 1 --va-angle 0 --vb-angle 90 --va-after -3,4 --stick", &["no physical answer", "--va would have a negative speed"]),
    ];
    for (knowns, words) in cases {
        run(&format!("solve {knowns}")).assert_refused(words);
    }
}

#[test]
fn an_empty_cell_is_an_unknown() {
    let table = pipe(
        "solve --fields ma,va,restitution",
        "ma,mb,va,vb,va_after,vb_after,e\n,3,4,0,-2,2,\n1,3,,0,-2,2,\n",
    )
    .fine();
    assert_eq!(table.stdout, "ma,va_x,restitution\n1.0,4.0,1.0\n1.0,4.0,1.0\n");
    pipe("solve", "ma,mb,va_x,va_y,vb,va_after_x,va_after_y\n1,1,4,,0,1,\n")
        .assert_refused(&["too little"]);
    pipe("solve", r#"{"ma":1,"mb":1,"va":[4,null],"vb":0,"va_after":[1,null]}"#)
        .assert_refused(&["too little"]);
}
