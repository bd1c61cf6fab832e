//! Files that a release wrote stay readable, and keep their meaning. `fixtures/stored` is only ever added to.

use serde_json::{Value, json};

use crate::support::{assert_has, pipe, project_file, run, run_in};

#[test]
fn stored_results_still_open_and_are_still_right() {
    let folder = project_file("fixtures/stored");
    let names: Vec<String> = std::fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    let results: Vec<_> = names.iter().filter(|name| name.starts_with("results")).collect();
    assert!(results.len() >= 3);
    for name in results {
        assert_eq!(
            run_in(&folder, &format!("check {name} --tolerance 1e-12 --quiet --units SI"), "")
                .fine()
                .stderr,
            "8 of 8 are right.\n",
            "{name}"
        );
    }
}

#[test]
fn a_seed_gives_the_scenarios_that_it_always_gave() {
    let stored = std::fs::read_to_string(project_file("fixtures/stored/scenarios.jsonl")).unwrap();
    let generated = run("generate --count 8 --seed 3 --dim 3 --with friction,spin,walls,overlap")
        .fine()
        .records(8);
    assert_eq!(stored.lines().count(), generated.len());
    for (line, scenario) in stored.lines().zip(&generated) {
        assert_has(scenario, serde_json::from_str::<Value>(line).unwrap());
    }
}

#[test]
fn a_seed_gives_the_harder_scenarios_that_it_always_gave() {
    let stored = std::fs::read_to_string(project_file("fixtures/stored/harder.jsonl")).unwrap();
    let features = "friction,spin,shapes,tensors,moving-walls,edge-cases";
    let generated =
        run(&format!("generate --count 8 --seed 3 --with {features}")).fine().records(8);
    assert_eq!(stored.lines().count(), generated.len());
    for (line, scenario) in stored.lines().zip(&generated) {
        assert_has(scenario, serde_json::from_str::<Value>(line).unwrap());
    }
}

/// Each is an echo or a result of one problem, which is described in `fixtures/README.md`.
#[test]
fn stored_problems_of_every_kind_keep_their_answers() {
    let landing = json!({"va_after": [4, 1.5], "impulse": 9});
    let carts = json!({"collisions": 1, "time": 0.1, "energy_after": 13});
    #[rustfmt::skip]
    let cases = [
        ("resolve landing.jsonl --units SI", landing.clone()),
        ("resolve landing-excel.csv", landing),
        ("resolve uncertain.csv --uncertainty", json!({"vb_after": [3], "vb_after_sd": [0.3]})),
        ("solve crash.csv --to mph --units SI", json!({"va": [30, 0], "vb": [0, 40]})),
        ("simulate scene.json", carts.clone()),
        ("simulate scene-result.json", carts),
        ("simulate balls.csv -e 0.6 --until 1", json!({"collisions": 0, "energy_after": 13})),
        ("solve impacts.csv --fields restitution --precision 2", json!({"restitution": 0.8})),
        ("check wrong.jsonl --baseline baseline.jsonl", json!({"verdict": "wrong", "baseline": "known"})),
    ];
    for (command, expected) in cases {
        let command = format!("{command} --format jsonl");
        assert_has(
            &run_in(&project_file("fixtures/stored"), &command, "").fine().record(),
            expected,
        );
    }
}

/// The release answered these, and now each needs the flag that its error names.
#[test]
fn a_stored_file_that_is_now_refused_opens_with_the_flag_that_its_error_names() {
    #[rustfmt::skip]
    let cases = [
        ("resolve landing.jsonl", "--units SI", json!({"va_after": [4, 1.5]})),
        ("resolve rough-ball.jsonl", "--default ia=inf", json!({"va_after": [1, 2]})),
        ("resolve skaters.jsonl", "--default ia=inf,ib=inf", json!({"va_after": [0, 0]})),
        ("resolve blank-restitution.csv", "--default restitution=1", json!({"va_after": [-1]})),
        ("resolve reversed.jsonl", "--normal-direction a-to-b", json!({"va_after": [-1]})),
        ("simulate unplaced.json", "--spacing 1", json!({"time": 0.5})),
        ("simulate points.json", "--default radius=0", json!({"collisions": 0})),
        ("simulate rough-box.json", "--default inertia=inf", json!({"collisions": 1})),
    ];
    let folder = project_file("fixtures/stored");
    for (command, flag, expected) in cases {
        // A message about a file names the field, and not its flag.
        let word = flag.replace("--normal-direction a-to-b", "normal_direction");
        run_in(&folder, command, "").assert_refused(&[&word]);
        let ran = run_in(&folder, &format!("{command} {flag} --format jsonl"), "");
        assert_has(&ran.fine().record(), expected);
    }
}

/// Two bodies of 1 kg stick together, and lose half of their energy.
#[test]
fn a_result_that_was_added_leaves_its_name_to_the_users_own_column() {
    let (header, row) = ("ma,mb,va,vb,restitution", "1,1,2,0,0");
    let with_own = |name: &str| format!("{header},{name}\n{row},mine\n");
    #[rustfmt::skip]
    let added = [
        ("resolve", "fraction_lost", "0.5"), ("resolve", "energy_a_before", "2.0"),
        ("solve", "parting_speed", "0.0"), ("solve", "delta_vb_x", "1.0"),
    ];
    for (command, name, result) in added {
        let arguments = format!("{command} --fields {name}");
        let own = pipe(&arguments, with_own(name)).fine();
        assert_eq!(own.stdout, format!("{name}\nmine\n"));
        assert!(own.stderr.contains("is the input's own column"), "{}", own.stderr);
        let other = pipe(&arguments, with_own("site")).fine();
        assert_eq!(other.stdout, format!("{name}\n{result}\n"));
    }

    let both = pipe("resolve --fields all --format jsonl", with_own("fraction_lost")).fine();
    assert_has(&both.record(), json!({"fraction_lost": 0.5, "input_fraction_lost": "mine"}));
    // This result is as old as the command.
    let first = pipe("resolve --fields delta_vb_x", with_own("delta_vb_x")).fine();
    assert_eq!(first.stdout, "delta_vb_x\n1.0\n");
    // An option that asks for a result gets it: 1 N·s in half a second.
    let asked = pipe("solve --fields average_force --duration 0.5", with_own("average_force"));
    assert_eq!(asked.fine().stdout, "average_force\n2.0\n");
}
