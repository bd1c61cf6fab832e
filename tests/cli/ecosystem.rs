//! Completions, the manual page and the help.

use crate::support::{run, unquoted};

#[test]
fn completions_and_the_manual_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            run(&format!("completions {shell}")).fine().stdout.contains("restitution-threshold"),
            "{shell}"
        );
    }
    let manual = run("man").fine().stdout;
    assert!(
        manual.contains(".TH collide 1")
            && manual.contains("COLLIDE CHECK")
            && manual.contains("expect\\-count")
    );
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
            assert!(ran.code == status && ran.stdout.lines().count() > 3, "{example}");
        }
    }
}
