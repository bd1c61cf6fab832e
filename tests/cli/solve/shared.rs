//! `solve --shared`, on seeded trials.

use serde_json::json;

use crate::helpers::{assert_has, numbers, pipe, run, synthetic::Random};

/// A puck slides along a board with e = 0.7 and μ = 0.15. Each velocity has noise, and a few rows are wrong.
fn trials(random: &mut Random, count: usize, bad: usize) -> String {
    let mut table = String::from("va_x,va_y,va_after_x,va_after_y\n");
    for row in 0..count {
        let (along, across) = (random.between(3.0, 5.0), random.between(1.0, 3.0));
        let after = if row < bad {
            [0.2 * along, 0.1]
        } else {
            [along - 0.15 * 1.7 * across, 0.7 * across]
        };
        let cells = [along, -across, after[0], after[1]]
            .map(|speed| format!("{:.4}", speed + 0.03 * random.normal()));
        table += &(cells.join(",") + "\n");
    }
    table
}

const BOARD: &str =
    "solve --mb inf --default ma=1 -n 0,-1 --shared restitution,friction --format jsonl";

#[test]
fn shared_values_are_within_their_errors() {
    let mut random = Random(1);
    let mut misses = Vec::new();
    for _ in 0..60 {
        let found = pipe(BOARD, trials(&mut random, 30, 2)).fine().record();
        for (name, truth) in [("restitution", 0.7), ("friction", 0.15)] {
            let [value, error] =
                [name.into(), format!("{name}_sd")].map(|name| numbers(&found[name])[0]);
            misses.push((value - truth).abs() / error);
        }
        assert_eq!(found["rows"], 30);
    }
    let within = |limit: f64| {
        misses.iter().filter(|miss| **miss < limit).count() as f64 / misses.len() as f64
    };
    assert!(
        (0.9..=0.99).contains(&within(2.0)) && within(1.0) < 0.8,
        "{} and {}",
        within(2.0),
        within(1.0)
    );
}

#[test]
fn a_mass_and_a_restitution_are_shared_by_exact_rows() {
    // With mb = 2·ma and e = 0.8, they leave at −0.2 and 0.6 of A's speed.
    let table = "ma,va,vb,va_after,vb_after\n1,1,0,-0.2,0.6\n1,2,0,-0.4,1.2\n1,3,0,-0.6,1.8\n";
    let found = pipe("solve --shared e,mb --format jsonl", table).fine().record();
    assert!(
        (numbers(&found["mb"])[0] - 2.0).abs() < 1e-6
            && (numbers(&found["restitution"])[0] - 0.8).abs() < 1e-6,
        "{found}"
    );
    pipe("solve --shared friction", table)
        .assert_refused(&["too little is given to find friction"]);
    run("solve --shared normal").assert_refused(&["one of restitution"]);
}

#[test]
fn the_rows_of_track_can_be_shared() {
    let rows = run(&format!(
        "track {} --format csv",
        crate::helpers::project_file("docs/carts.csv").display()
    ))
    .fine()
    .stdout;
    let found = pipe("solve --shared restitution --format jsonl", rows).fine().record();
    assert!((numbers(&found["restitution"])[0] - 0.8).abs() < 0.02, "{found}");
    assert_has(
        &pipe("solve --ma 1 --mb 1 --vb 0 --shared e --json", "va,va_after\n1,0.25\n")
            .fine()
            .record(),
        json!({"rows": 1}),
    );
}
