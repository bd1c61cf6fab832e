//! Completions, the manual page and the help.

use crate::helpers::{run, unquoted};

const COMMANDS: [&str; 7] =
    ["resolve", "closing", "solve", "simulate", "track", "check", "generate"];

#[test]
fn completions_and_the_manual_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run(&format!("completions {shell}")).fine().stdout;
        for flag in
            ["restitution-threshold", "va-after-skid", "normal-angle", "ma-sd", "ball", "fps"]
        {
            assert!(script.contains(flag), "{shell} lacks {flag}");
        }
    }
    let manual = run("man").fine().stdout;
    assert!(manual.contains(".TH collide 1") && manual.contains("expect\\-count"));
    for command in COMMANDS {
        assert!(manual.contains(&format!("COLLIDE {}", command.to_uppercase())), "{command}");
    }
}

#[test]
fn the_short_help_fits_a_screen_and_points_to_the_rest() {
    for command in COMMANDS {
        let [brief, full] =
            ["-h", "--help"].map(|flag| run(&format!("{command} {flag}")).fine().stdout);
        assert!(brief.lines().count() <= 38, "{brief}");
        assert!(brief.contains(&format!("collide {command} --help")) && !brief.contains("--jobs"));
        assert!(full.contains("--jobs"), "{full}");
    }
    let brief = run("resolve -h").fine().stdout;
    for flag in ["--ma", "--va", "--pa", "--normal", "--restitution", "--penetration", "--json"] {
        assert!(
            brief.contains(&format!("  {flag} ")) || brief.contains(&format!(", {flag} ")),
            "{flag}"
        );
    }
}

#[test]
fn the_help_states_the_signs_and_its_examples_run() {
    assert_eq!(run("--version").fine().stdout, format!("collide {}\n", env!("CARGO_PKG_VERSION")));
    for command in ["", "resolve", "closing", "solve", "check"] {
        let help = run(&format!("{command} --help")).fine().stdout;
        assert!(
            help.contains("points from A to B")
                && help.contains("negative when the bodies approach")
        );
        let examples = help.lines().filter_map(|line| line.strip_prefix("  collide "));
        let examples: Vec<_> = examples
            .filter(|example| !["|", ".csv", ".jsonl"].iter().any(|sign| example.contains(sign)))
            .collect();
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            // The example of `check` shows a wrong result.
            let (ran, status) = (run(&unquoted(example)), i32::from(example.starts_with("check")));
            assert!(ran.code == status && ran.stdout.lines().count() > 1, "{example}");
        }
    }
}
