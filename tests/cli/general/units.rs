//! Units in and out, and sweeps.

use serde_json::{Value, json};

use crate::helpers::{EXAMPLE, assert_has, pipe, result, run};

const CARS: &str = "resolve --ma 3000lb --va 60mph --mb 1500lb --vb -30mph -e 1/3";

#[test]
fn results_are_converted_and_name_their_units() {
    let found = result(&format!("{CARS} --to mph"));
    assert_eq!((&found["va_after"], &found["vb_after"]), (&json!([20.0]), &json!([50.0])));
    assert_eq!(
        found["units"],
        json!({"closing_speed": "mph", "va_after": "mph", "vb_after": "mph"})
    );
    assert_has(&result(CARS), json!({"va_after": [8.9408], "units": null}));

    let table = run(&format!("resolve {EXAMPLE} --duration 1 --to kJ,kN,lbf*s --fields energy_before,average_force,impulse --precision 4 --format csv")).fine();
    assert_eq!(
        table.stdout,
        "energy_before (kJ),average_force (kN),impulse (lbf*s)\n0.031,0.01512,3.399\n"
    );
}

#[test]
fn a_columns_unit_applies_to_its_bare_cells() {
    let table = "ma (g),va_speed [km/h],va_angle (rad),mb,vb_x,vb_y,e (%)\n2000,18,0,3 kg,-2 m/s,0,80\n2 kg,5 m/s,0 deg,3 kg,-2 m/s,0,80\n";
    for found in pipe("resolve --format jsonl", table).fine().records(2) {
        assert_has(&found, json!({"impulse": 15.12, "warnings": ["assumed-head-on"]}));
    }
}

#[test]
fn speed_and_angle_are_there_for_fields() {
    let found = result(
        "resolve --ma 1 --va 2@30 --mb inf -n 0deg -e 1 --fields va_after_speed,va_after_angle",
    );
    assert_has(&found, json!({"va_after_speed": 2, "va_after_angle": 150}));
}

#[test]
fn a_grid_varies_its_last_axis_fastest() {
    let table = run("resolve --ma 1 --va 3 --vb 0 --sweep mb=1,inf --sweep e=0.1:0.3:0.1 --fields va_after --precision 3 --format csv").fine();
    let rows = "mb,restitution,va_after_x\n1.0,0.1,1.35\n1.0,0.2,1.2\n1.0,0.3,1.05\ninf,0.1,-0.3\ninf,0.2,-0.6\ninf,0.3,-0.9\n";
    assert_eq!(table.stdout, rows);
}

#[test]
fn a_sweep_turns_a_vector_and_keeps_its_unit() {
    let swept = |sweep: &str| -> Vec<Value> {
        serde_json::from_str(
            &run(&format!(
                "resolve --ma 1 --va 3,4m/s --mb inf -n 1,0 -e 1 --json --sweep {sweep}"
            ))
            .fine()
            .stdout,
        )
        .unwrap()
    };
    assert_has(&swept("va_angle=0,90")[0], json!({"va_angle": 0, "va_after": [-5, 0]}));
    assert_has(
        &swept("va_x=18:36:18km/h")[1],
        json!({"va_x": 36, "va_after": [-10, 4], "units": {"va_x": "km/h"}}),
    );
}

#[test]
fn a_bad_point_of_a_sweep_fails_alone_and_says_which_it_is() {
    let written =
        pipe("resolve --sweep ma=0:1:1 --format jsonl", r#"{"id":7,"va":1,"mb":1,"vb":0,"e":1}"#);
    assert_eq!(written.code, 2);
    assert_has(&written.records(2)[0], json!({"id": 7, "ma": 0, "status": null}));
    assert_has(&written.records(2)[1], json!({"id": 7, "ma": 1, "impulse": 1}));
}

#[test]
fn a_long_sweep_stays_aligned() {
    let table = run(&format!("resolve {EXAMPLE} --sweep ma=0.001:3:0.001 --fields impulse,status"))
        .fine()
        .stdout;
    let column = table.find("status").unwrap();
    assert_eq!(
        table.lines().skip(1).filter(|line| line.find("resolved") == Some(column)).count(),
        3000
    );
}

#[test]
fn pixels_stay_pixels() {
    let scenario = "resolve --ma 500g --va 0.3px/ms --mb inf -e 1";
    assert_has(&result(scenario), json!({"va_after": [-300], "energy_before": 22500}));
    assert_has(&result(&format!("{scenario} --to px/ms")), json!({"va_after": [-0.3]}));
    let text = run(&format!("{scenario} --explain")).fine().stdout;
    assert!(text.contains("-300 px/s") && text.contains("22500 kg·px²/s²"), "{text}");
    assert!(!text.contains("m/s") && !text.contains(" J") && !text.contains("SI"), "{text}");
}

#[test]
fn kilonewtons_in_capitals_are_not_knots() {
    let found = result("resolve --ma 1000 --va 5 --mb inf -e 0 --duration 1 --to KN");
    assert_has(&found, json!({"average_force": 5, "closing_speed": -5}));
}
