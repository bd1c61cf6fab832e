//! `track`, on synthetic tracks whose truth is known.

use std::fs;

use serde_json::{Value, json};

use crate::{
    helpers::synthetic::{Carts, Random, Track, ball, ball_in_air},
    helpers::{assert_has, distance, numbers, pipe, run_in},
};

/// A at 2 meets B at rest at t = 5.5. They leave at −0.4 and 1.2, so e = 0.8 and B is twice as heavy.
fn exact_rows() -> Vec<[f64; 3]> {
    let row = |time: f64| {
        let (before, after) = ((time - 5.5).min(0.0), (time - 5.5).max(0.0));
        [time, 2.0 * before - 0.4 * after, 1.0 + 1.2 * after]
    };
    (0..12).map(f64::from).map(row).collect()
}

fn table(header: &str, line: impl Fn([f64; 3]) -> String) -> String {
    format!("{header}{}", String::from_iter(exact_rows().into_iter().map(|row| line(row) + "\n")))
}

fn exact() -> String {
    table("t,pa,pb\n", |[t, a, b]| format!("{t},{a:.2},{b:.2}"))
}

/// The rows for each of these tracks, which are run together.
fn measure(tracks: &[Track]) -> Vec<Vec<Value>> {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (0..tracks.len()).map(|index| format!("{index}.csv")).collect();
    names
        .iter()
        .zip(tracks)
        .for_each(|(name, track)| fs::write(folder.path().join(name), &track.csv).unwrap());
    let ran = run_in(folder.path(), &format!("track --format jsonl {}", names.join(" ")), "");
    let rows: Vec<Value> =
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    names
        .iter()
        .map(|name| rows.iter().filter(|row| row["id"] == **name).cloned().collect())
        .collect()
}

/// At most 2% of the tracks are refused. In the others every impact is found, and 90 to 99% of the
/// true values are within two standard deviations.
fn assert_honest(mut make: impl FnMut(&mut Random) -> Track, count: usize) {
    let mut random = Random(1);
    let tracks: Vec<Track> = (0..count).map(|_| make(&mut random)).collect();
    let mut misses = Vec::new();
    let mut refused = 0;
    for (track, rows) in tracks.iter().zip(measure(&tracks)) {
        if !rows[0]["error"].is_null() {
            refused += 1;
            continue;
        }
        assert_eq!(rows.len(), track.impacts.len(), "{rows:?}\n{}", track.csv);
        for (row, (name, truth)) in rows.iter().zip(&track.impacts).flat_map(|(row, impact)| {
            impact.as_object().unwrap().iter().map(move |entry| (row, entry))
        }) {
            let found = numbers(&row[name]).into_iter().zip(numbers(&row[format!("{name}_sd")]));
            misses.extend(
                found
                    .zip(numbers(truth))
                    .map(|((value, error), truth)| (value - truth).abs() / error),
            );
        }
    }
    assert!(refused * 50 <= count, "{refused} of {count} are refused");
    let within = |limit: f64| {
        misses.iter().filter(|miss| **miss < limit).count() as f64 / misses.len() as f64
    };
    // A normal distribution has 68% within one, so errors that are too wide show as well.
    assert!(
        misses.len() > 6 * count && (0.90..0.99).contains(&within(2.0)) && within(1.0) < 0.8,
        "{} and {}",
        within(2.0),
        within(1.0)
    );
}

#[test]
fn errors_are_honest_for_carts() {
    assert_honest(|random| Carts::default().track(random), 150);
}

#[test]
fn errors_are_honest_in_3d_with_gaps_and_an_outlier() {
    assert_honest(
        |random| Carts { dimension: 3, is_messy: true, ..Carts::default() }.track(random),
        60,
    );
}

#[test]
fn errors_are_honest_for_a_long_contact_between_a_push_and_a_catch() {
    let carts = Carts { contact: 0.15, is_pushed_and_caught: true, ..Carts::default() };
    assert_honest(
        |random| Carts { sticks: random.between(0.0, 1.0) < 0.3, ..carts }.track(random),
        150,
    );
}

#[test]
fn errors_are_honest_for_pucks_that_slow() {
    assert_honest(
        |random| Carts { dimension: 2, deceleration: 0.05, ..Carts::default() }.track(random),
        90,
    );
}

#[test]
fn errors_are_honest_for_a_bouncing_ball() {
    assert_honest(|random| ball(random, 4, 1e-3), 75);
}

#[test]
fn errors_are_honest_under_drag_and_spin() {
    assert_honest(|random| ball_in_air(random, 0.12, 0.0), 60);
    assert_honest(|random| ball_in_air(random, 0.12, 0.5), 60);
}

#[test]
fn errors_are_honest_for_ringing_and_for_several_knocks() {
    let fast = Carts { rate: Some(300.0), ..Carts::default() };
    assert_honest(|random| Carts { rings: true, ..fast }.track(random), 50);
    assert_honest(|random| Carts { is_staged: true, ..fast }.track(random), 50);
}

#[test]
fn errors_are_honest_with_a_glitch_and_with_own_zeros() {
    let carts =
        Carts { rate: Some(100.0), has_glitch: true, has_own_zeros: true, ..Carts::default() };
    assert_honest(|random| carts.track(random), 80);
}

#[test]
fn a_minus_in_a_map_reverses_a_column() {
    let file = table("t,pa,other\n", |[t, a, b]| format!("{t},{a:.2},{:.2}", 7.0 - b));
    let ran = pipe("track --format jsonl --map pb=-other", file.clone()).fine();
    assert_has(&ran.record(), json!({"vb_after": [1.2], "restitution": 0.8}));
    assert_eq!(ran.stderr, "");
    let ran = pipe("track --format jsonl --map pb=other", file).fine();
    assert_has(&ran.record(), json!({"vb_after": [1.2], "restitution": 0.8}));
    assert!(ran.stderr.contains("other direction"));
    let ran = pipe("resolve --format jsonl --map vb=-back", "ma,va,mb,back (km/h),e\n1,0,1,36,1\n")
        .fine();
    assert_has(&ran.record(), json!({"va_after": [-10]}));
}

#[test]
fn at_chooses_the_impacts() {
    let file = noisy("t,x,y", |time| [time.abs(), (time - 0.7).abs()]);
    assert_within_error(
        &pipe("track --format jsonl --at 1.6", file.clone()).fine().record(),
        "impact_time",
        1.71,
    );
    pipe("track --at 3", file).assert_refused(&["no velocity jumps near t = 3", "1.01"]);
}

#[test]
fn a_wall_under_gravity_needs_its_normal() {
    let file = noisy("t,x,y", |time| {
        [if time < 0.0 { 3.0 * time } else { -2.0 * time }, -3.0 * time - 4.9 * time * time]
    });
    pipe("track", file.clone()).assert_refused(&["vertical", "--normal"]);
    let found = pipe("track --format jsonl -n 1,0", file).fine().record();
    assert_within_error(&found, "restitution", 2.0 / 3.0);
    assert_eq!(found["normal_from"], "given");
}

#[test]
fn the_text_of_several_runs_ends_with_their_mean() {
    let run = |name: &str, e: f64| {
        let after = |[t, ..]: [f64; 3]| (t - 5.5_f64).max(0.0) * (1.0 + e);
        String::from_iter(exact_rows().into_iter().map(|row| {
            format!("{name},{},{},{}\n", row[0], 2.0 * row[0] - after(row), 12.0 + after(row))
        }))
    };
    let file = format!("run,t,pa,pb\n{}{}", run("first", 0.7), run("second", 0.9));
    let text = pipe("track --format text --ma 1 --mb 1", file).fine().stdout;
    let last = Vec::from_iter(text.lines().rev().take(2));
    assert!(
        text.contains("Scenario second") && last[0].starts_with("Mean change of momentum"),
        "{text}"
    );
    assert!(last[1].ends_with("0.80 ± 0.10 (of 2 impacts)"), "{text}");
}

#[test]
fn advice_names_every_position_and_nothing_else() {
    let file = table("Zeit (s),Accel (m/s²),Rot X,Rot Y,Blau X,Blau Y\n", |[t, a, b]| {
        format!("{t},0,{a},1,{b},1")
    });
    let maps = "--map 't=Zeit (s)' --map 'pa_x=Rot X' --map 'pa_y=Rot Y' --map 'pb_x=Blau X' --map 'pb_y=Blau Y'";
    pipe("track", file).assert_refused(&[maps]);
    pipe("track", table("t,pa,pb\n", |[t, a, _]| format!("{t},{a},")))
        .assert_refused(&["no row has a position"]);
}

#[test]
fn tracks_without_an_impact_give_none() {
    let (mut random, plain) = (Random(2), Carts { misses: true, ..Carts::default() });
    let kinds = [
        plain,
        Carts { is_messy: true, dimension: 2, ..plain },
        Carts { deceleration: 0.2, ..plain },
        Carts { is_pushed_and_caught: true, ..plain },
    ];
    let mut tracks: Vec<Track> =
        kinds.iter().cycle().take(60).map(|kind| kind.track(&mut random)).collect();
    tracks.extend((0..15).map(|_| ball(&mut random, 0, 1e-3)));
    for rows in measure(&tracks) {
        assert!(rows.len() == 1 && rows[0]["error"].to_string().contains("no impact"), "{rows:?}");
    }
}

#[test]
fn exact_data_give_exact_results() {
    let found =
        |options: &str| pipe(&format!("track --format jsonl {options}"), exact()).fine().record();
    let motion = json!({"impact_time": 5.5, "va": [2], "vb": [0], "va_after": [-0.4], "vb_after": [1.2], "normal": [1], "restitution": 0.8, "fraction_lost": 0.24});
    assert_has(&found(""), motion.clone());
    assert_has(&found(""), json!({"mass_ratio": 2, "ma": null, "energy_lost": null}));
    assert_has(
        &found("--mb 6"),
        json!({"mass_ratio": 2, "ma": 3, "impulse": 7.2, "energy_lost": 1.44, "momentum_residual": null}),
    );
    assert_has(
        &found("--ma 3 --mb 5"),
        json!({"mass_ratio": null, "momentum_residual": [-1.2], "warnings": ["momentum-not-conserved"]}),
    );
    assert_has(&found("--ma 3±0.3"), json!({"mb": 6, "mb_sd": 0.6, "energy_before_sd": 0.6}));

    let track = ball(&mut Random(3), 6, 0.0);
    for (row, truth) in
        pipe("track --format jsonl", track.csv).fine().records(6).iter().zip(track.impacts)
    {
        assert!(
            truth
                .as_object()
                .unwrap()
                .iter()
                .all(|(name, value)| distance(&row[name], value) < 1e-9),
            "{row} against {truth}"
        );
    }
}

#[test]
fn files_as_instruments_write_them_give_the_same() {
    let plain = |[t, a, b]: [f64; 3]| format!("{t},{a:.2},{b:.2}");
    #[rustfmt::skip]
    let files = [
        ("", table("Time (ms),Position 1 (cm),Position 2 (cm)\n", |[t, a, b]| format!("{},{:.0},{:.0}", 1e3 * t, 100.0 * a, 100.0 * b))),
        ("", table("Run 4, carts\n\nt;x1;x2\ns;m;m\n", |row| plain(row).replace(',', ";").replace('.', ","))),
        ("--columns t,pa,,pb", table("", |[t, a, b]| format!("{t}\t{a:e}\t7\t{b:e}"))),
        ("--map t=Run~1:Zeit(s),pa=Wagen~1,pb=Wagen~2", table("Run 1:Zeit(s),Wagen 1,Wagen 2\n", plain)),
        ("--map t=t/ms,pa=Position,~Red~(cm)~#1,pb=x_mm", table("t/ms;Position, Red (cm) #1;x_mm\n", |[t, a, b]| format!("{};{:.0};{:.0}", 1e3 * t, 100.0 * a, 1e3 * b))),
        ("", table(",mass A,mass B\nt,x,x\n", plain)),
        ("--fps 25", table("frame,x_a,x_b\n", |[t, a, b]| plain([25.0 * t, a, b]))),
        ("", table("", |[t, a, b]| json!({"t": t, "a": {"position": [a]}, "pb": b}).to_string())),
        ("", exact().replace("\n3,", "\n2.2,NaN,1\n2.4,-6.2,\n,,\n3,")),
        ("", exact().replace("\n3,", "\n2,-7.00,1.00\n3,")),
    ];
    for (options, file) in files {
        let found = pipe(&format!("track --format jsonl {options}"), file).fine().record();
        assert_has(
            &found,
            json!({"impact_time": 5.5, "va": [2], "vb_after": [1.2], "restitution": 0.8}),
        );
    }
}

#[test]
fn a_given_normal_tells_friction_from_the_bounce() {
    // The floor takes a fifth of the speed along it, and gives back half of that across it.
    let file = table("t,x,y\n", |[t, ..]| {
        let (before, after) = ((t - 5.5).min(0.0), (t - 5.5).max(0.0));
        format!("{t},{},{}", 5.0 * before + 4.0 * after, 2.0 * after - 4.0 * before)
    });
    assert_has(
        &pipe("track --json -n 0,-1", file).fine().stdout.parse::<Value>().unwrap()[0],
        json!({"restitution": 0.5, "va_after": [4, 2]}),
    );
}

#[test]
fn the_curve_and_the_window_can_be_chosen() {
    // A line through samples of a parabola has the slope at their middle: 3 before the impact, or 2.
    let file = table("t,pa\n", |[t, ..]| {
        format!("{t},{}", (t - 5.5).abs() * 10.0 - (t - 5.5).powi(2) / 2.0)
    });
    for (options, speed) in [("", 10), ("--fit line", 7), ("--fit line --window 4", 8)] {
        let found = pipe(&format!("track --format jsonl {options}"), file.clone()).fine().record();
        assert_has(&found, json!({"va": [-speed], "va_after": [speed]}));
    }
}

#[test]
fn what_cannot_be_measured_is_refused_with_its_cause() {
    let first = |count: usize| {
        String::from_iter(exact().lines().take(count + 1).map(|line| format!("{line}\n")))
    };
    #[rustfmt::skip]
    let cases: [(&str, String, &[&str]); 12] = [
        ("", first(5), &["too few samples"]), ("", first(8), &["t = ", "too few samples on a side"]), ("--window 2", exact(), &["too few samples", "--window"]),
        ("", table("t,pa\n", |[t, ..]| format!("{t},{t}")), &["no impact", "noise"]), ("", exact().replace("\n7,", "\n3,"), &["<stdin>:9:", "backwards"]),
        ("", exact().replace("\n7,", "\n6,"), &["two rows have the time 6"]), ("", exact().replace("t,", "frame,"), &["--fps"]),
        ("", exact().replace("t,pa,pb", "Tid,Vogn 1,Vogn 2"), &["\"Vogn 2\"", "--map 't=Tid' --map 'pa=Vogn 1' --map 'pb=Vogn 2'"]),
        ("", exact().replace("t,pa,pb\n", ""), &["3 columns", "--columns t,pa,pb"]), ("--mb 2", exact().replace("pb", "other"), &["no column gives pb"]),
        ("", exact().replace("pa,pb", "x1,y2"), &["no row gives pb_x"]), ("", String::new(), &["no samples"]),
    ];
    for (options, file, words) in cases {
        let ran = pipe(&format!("track {options}"), file);
        ran.assert_refused(words);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn what_is_assumed_is_said() {
    let stderr =
        |options: &str, file: String| pipe(&format!("track {options}"), file).fine().stderr;
    assert!(stderr("--ma 250g", exact()).contains("taken to be in metres"));
    assert!(
        stderr("", exact().replace("pb", "other"))
            .contains("fixed wall, as no column gives pb; not read: \"other\"")
    );
    let slowing = Carts { deceleration: 0.1, is_pushed_and_caught: true, ..Carts::default() };
    let notes = stderr("", slowing.track(&mut Random(4)).csv);
    assert!(notes.contains("a push, a catch"), "{notes}");
    assert_eq!(stderr("", exact()), "");
}

#[test]
fn a_smooth_turn_is_no_impact() {
    let mut random = Random(5);
    let swing = |(rate, noise): (f64, f64)| {
        let row = |step: u32| {
            let time = f64::from(step) / 30.0;
            format!("{time},{}\n", 0.2 * (rate * time).sin() + random.between(-noise, noise))
        };
        Track {
            csv: format!("t,pa\n{}", String::from_iter((0..150).map(row))),
            impacts: Vec::new(),
        }
    };
    let kinds = [(4.0, 0.0), (3.0, 0.002), (4.0, 0.002), (12.0, 0.002), (6.0, 0.01)];
    for rows in measure(&Vec::from_iter(kinds.into_iter().cycle().take(30).map(swing))) {
        assert!(rows.len() == 1 && rows[0]["error"].to_string().contains("no impact"), "{rows:?}");
    }
}

/// Rows at 30 a second, around an impact at t = 1.01, with noise of up to 1 mm.
fn noisy(header: &str, positions: impl Fn(f64) -> [f64; 2]) -> String {
    let mut random = Random(6);
    let row = |step: u32| {
        let [first, second] =
            positions(f64::from(step) / 30.0 - 1.01).map(|x| x + random.between(-1e-3, 1e-3));
        format!("{},{first},{second}\n", f64::from(step) / 30.0)
    };
    format!("{header}\n{}", String::from_iter((0..100).map(row)))
}

#[track_caller]
fn assert_within_error(found: &Value, name: &str, truth: f64) {
    let [value, error] = [name.into(), format!("{name}_sd")].map(|name| numbers(&found[name])[0]);
    assert!((value - truth).abs() < 3.0 * error && error < truth.abs() / 3.0, "{name}: {found}");
}

#[test]
fn a_cart_that_rolls_to_rest_is_fitted_until_then() {
    let roll = |speed: f64, time: f64| {
        let time = time.min(speed.abs() / 0.15);
        speed * time - speed.signum() * 0.075 * time * time
    };
    let file = noisy("t,pa,pb", |time| {
        if time < 0.0 {
            [roll(0.5, time), 0.1]
        } else {
            [roll(-0.07, time), 0.1 + roll(0.33, time)]
        }
    });
    let found = pipe("track --format jsonl", file).fine().record();
    assert_within_error(&found, "va_after", -0.07);
    assert_within_error(&found, "restitution", 0.8);
}

#[test]
fn a_slight_recoil_gives_the_mass_and_none_an_immovable_body() {
    let found = |recoil: f64| {
        let file =
            noisy("t,pa,pb", |time| [time - 1.5 * time.max(0.0), 0.1 + recoil * time.max(0.0)]);
        pipe("track --format jsonl", file).fine().record()
    };
    assert_within_error(&found(0.015), "mass_ratio", 100.0);
    assert_has(&found(0.0), json!({"mb": "inf", "mass_ratio": null, "fraction_lost": null}));
}

#[test]
fn two_walls_in_quick_succession_are_two_impacts() {
    let file = noisy("t,x,y", |time| [time.abs(), (time - 0.35).abs()]);
    for (row, time) in pipe("track --format jsonl", file).fine().records(2).iter().zip([1.01, 1.36])
    {
        assert_within_error(row, "impact_time", time);
        assert_within_error(row, "restitution", 1.0);
    }
}

#[test]
fn a_clock_time_keeps_its_error() {
    let file = noisy("t,x,y", |time| [time.abs(), 0.0]);
    let shifted = file.lines().skip(1).map(|line| format!("170000000{line}\n"));
    let [early, late] = [file.clone(), format!("t,x,y\n{}", String::from_iter(shifted))]
        .map(|file| pipe("track --format jsonl", file).fine().record());
    assert_within_error(&late, "impact_time", 1_700_000_001.01);
    assert!(
        distance(&early["impact_time_sd"], &late["impact_time_sd"]) < 1e-6,
        "{early} against {late}"
    );
}

#[test]
fn a_body_with_a_mass_is_not_said_to_be_immovable() {
    let file = table("t,pa,pb\n", |[t, ..]| format!("{t},0,{}", 1.0 + (t - 5.5).abs()));
    let notes = |option: &str| pipe(&format!("track {option}"), file.clone()).stderr;
    assert!(notes("--mb 5").contains("A is not seen to recoil, so it is taken to be immovable"));
    let notes = notes("--ma 5");
    assert!(
        notes.contains("too small to give B's mass") && !notes.contains("immovable"),
        "{notes}"
    );
}

#[test]
fn a_change_near_each_end_is_noted() {
    // It turns at 2.5, 14.5 and 26.5, which leaves three samples beyond each outer turn.
    let row = |t: f64| format!("{t},{}\n", 12.0 - ((t - 14.5).abs() - 12.0).abs());
    let file = format!("t,pa\n{}", String::from_iter((0..30).map(f64::from).map(row)));
    let notes = pipe("track", file).fine().stderr;
    assert!(notes.contains("before t = 3 and after t = 26, but there are too few"), "{notes}");
}

#[test]
fn y_down_reverses_the_only_axis_of_a_1d_track() {
    // The first sample, at 5.5, is the highest. The second, at 4.5, is drawn below it unless y is down.
    let file = table("t,pa\n", |[t, ..]| format!("{t},{}", (t - 5.5).abs()));
    for (option, is_below) in [("", true), ("--y-down", false)] {
        let folder = tempfile::tempdir().unwrap();
        run_in(folder.path(), &format!("track --plot out.svg {option}"), file.clone()).fine();
        let svg = fs::read_to_string(folder.path().join("out.svg")).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let heights: Vec<f64> =
            document.descendants().filter_map(|node| node.attribute("cy")?.parse().ok()).collect();
        assert_eq!(heights[1] > heights[0], is_below, "{option}");
    }
}
