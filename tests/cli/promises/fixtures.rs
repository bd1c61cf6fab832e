//! Every case with a known answer; `fixtures/README.md` says where they come from.

#[cfg(unix)]
use regex::Regex;
use serde_json::Value;

#[cfg(unix)]
use crate::helpers::{answers, shell};
use crate::helpers::{cases, distance, has_true_answer, lines, pipe, run, size};

/// Gives the largest relative error.
#[track_caller]
fn assert_passes(case: &Value, found: &Value) -> f64 {
    let mut worst = 0.0_f64;
    for (name, expected) in case["expect"].as_object().unwrap() {
        let partner = match name.strip_suffix("_after") {
            Some(before) => &case["input"][before],
            None if name == "friction_impulse" => &case["expect"]["impulse"],
            None => &Value::Null,
        };
        let (error, scale) = (distance(&found[name], expected), size(expected).max(size(partner)));
        assert!(
            error <= case["tol"].as_f64().unwrap() * scale,
            "{}: expected {name} = {expected} in {found}",
            case["id"]
        );
        worst = worst.max(error / scale);
    }
    worst
}

fn assert_all_pass(name: &str, count: usize) {
    let (all, mut errors) = (cases(name), std::collections::BTreeMap::new());
    assert_eq!(all.len(), count);
    for kind in ["resolve", "closing", "solve"] {
        let cases: Vec<_> = all.iter().filter(|case| case["kind"] == kind).collect();
        if cases.is_empty() {
            continue;
        }
        let inputs = lines(cases.iter().map(|case| &case["input"]));
        // The answers are those of Newton's law, even where it gains energy.
        let results =
            pipe(&format!("{kind} --default law=newton"), inputs).fine().records(cases.len());
        for (case, found) in cases.iter().zip(&results) {
            let source = case["engine"].as_str().or(case["family"].as_str()).unwrap_or(name);
            let (count, worst) = errors.entry(source).or_insert((0, 0.0_f64));
            (*count, *worst) = (*count + 1, worst.max(assert_passes(case, found)));
        }
    }
    assert_eq!(errors.values().map(|(count, _)| count).sum::<usize>(), count);
    errors.iter().for_each(|(source, (count, worst))| {
        println!("{source}: {count} cases, off by at most {worst:.1e}")
    });
}

#[test]
fn published_problems() {
    assert_all_pass("published", 28);
}

#[test]
fn high_precision_solutions() {
    assert_all_pass("exact", 317);
}

#[test]
fn real_engines() {
    assert_all_pass("engines", 212);
}

#[test]
fn rounded_and_lopsided_problems_keep_their_true_answer() {
    let all = cases("round-trips");
    let results = pipe("solve", lines(all.iter().map(|case| &case["input"]))).fine().records(75);
    for (case, found) in all.iter().zip(&results) {
        let tolerance = case["tol"].as_f64().unwrap();
        assert!(has_true_answer(found, &case["truth"], tolerance), "{case}\ngives {found}");
    }
}

#[test]
fn published_problems_as_they_are_written() {
    let mut typed = cases("published");
    typed.retain(|case| case["as_typed"].is_object());
    assert_eq!(typed.len(), 12);
    for case in &typed {
        let mut input = case["input"].as_object().unwrap().clone();
        input.extend(case["as_typed"].as_object().unwrap().clone());
        let flag = |(name, value): (&String, &Value)| {
            format!(
                " --{name}={}",
                value.as_str().map_or(value.to_string(), |text| text.replace(' ', "~"))
            )
        };
        let arguments = format!(
            "{} --json{}",
            case["kind"].as_str().unwrap(),
            input.iter().map(flag).collect::<String>()
        );
        assert_passes(case, &run(&arguments).fine().record());
    }
}

#[test]
fn newton_warns_exactly_where_it_gains_energy() {
    let paradoxes: Vec<_> =
        cases("exact").into_iter().filter(|case| case["family"] == "paradox").collect();
    let input = lines(paradoxes.iter().map(|case| &case["input"]));
    for (law, gains) in [("newton", true), ("stronge", false)] {
        for found in
            pipe(&format!("resolve --law {law}"), input.clone()).fine().records(paradoxes.len())
        {
            assert_eq!(found["warnings"].to_string().contains("energy-gained"), gains, "{found}");
        }
    }
}

#[cfg(unix)]
#[test]
fn input_as_people_type_and_save_it() {
    let all = cases("typed");
    assert_eq!(all.len(), 81);
    assert_lines_pass(&all);
}

#[cfg(unix)]
#[test]
fn each_kind_of_fault_stays_mended() {
    let mut all = cases("faults");
    for program in ["python3", "jq"] {
        if shell(&format!("command -v {program}")).code != 0 {
            all.retain(|case| !case["run"].as_str().unwrap().contains(program));
        }
    }
    assert!(all.len() >= 18);
    assert_lines_pass(&all);
}

/// Runs each case's line of bash.
#[cfg(unix)]
fn assert_lines_pass(all: &[Value]) {
    for case in all {
        let ran = shell(case["run"].as_str().unwrap());
        let shown = format!("{}: {}{}", case["id"], ran.stdout, ran.stderr);
        let matches = |pattern: &str, text: &str| {
            case[pattern].as_str().map(|pattern| Regex::new(pattern).unwrap().is_match(text))
        };
        if ran.code == 2
            && matches("or_says", &ran.stderr).or(matches("or_refused", &ran.stderr)) == Some(true)
        {
            continue;
        }
        let text = format!("{}{}", ran.stdout, ran.stderr);
        assert_eq!(i64::from(ran.code), case["status"].as_i64().unwrap_or(0), "{shown}");
        assert!(
            matches("says", &text) != Some(false) && matches("never", &text) != Some(true),
            "{shown}"
        );
        let Some(rows) = case["expect"].as_array() else { continue };
        for (found, row) in ran.records(rows.len()).iter().zip(rows) {
            let is_right = |found: &Value| {
                row.as_object().unwrap().iter().all(|(name, expected)| {
                    // Nothing is relative to 0, so there the tolerance is absolute.
                    let scale = if size(expected) == 0.0 { 1.0 } else { size(expected) };
                    let allowed = case["tol"].as_f64().unwrap() * scale;
                    found[name] == *expected || distance(&found[name], expected) <= allowed
                })
            };
            let count = if case["any_answer"] == true { usize::MAX } else { 1 };
            assert!(answers(found).take(count).any(is_right), "{shown}");
        }
    }
}
