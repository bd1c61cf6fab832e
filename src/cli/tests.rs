//! The manual's tables are held to the program's.

use super::command;
use crate::{
    jobs::{
        check::{laws, mistakes::MISTAKES},
        results::OUTPUTS,
    },
    scenario::{
        fields::{FIELDS, Kind},
        warning::WARNINGS,
    },
};

const REFERENCE: &str = include_str!("../../docs/reference.md");
const CHECK: &str = include_str!("../../docs/check.md");

/// The rows of the tables under a heading, each with the code words of its first cell.
fn rows<'a>(page: &'a str, heading: &str) -> Vec<(Vec<&'a str>, &'a str)> {
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let names =
        |row: &'a str| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).collect();
    section.lines().filter(|line| line.starts_with("| `")).map(|row| (names(row), row)).collect()
}

fn assert_lists<'a>(page: &str, heading: &str, expected: impl Iterator<Item = &'a str>) {
    let sorted = |mut names: Vec<String>| {
        names.sort();
        names.dedup();
        names
    };
    let listed = rows(page, heading).into_iter().flat_map(|row| row.0).map(String::from).collect();
    assert_eq!(sorted(listed), sorted(expected.map(String::from).collect()), "under {heading}");
}

#[test]
fn the_reference_lists_every_field_with_its_aliases_and_choices() {
    assert_lists(
        REFERENCE,
        "Fields",
        FIELDS.iter().flat_map(|spec| [spec.name].into_iter().chain(spec.aliases.iter().copied())),
    );
    for spec in &FIELDS {
        let Kind::Choice(words) = spec.kind else { continue };
        let (_, row) =
            rows(REFERENCE, "Fields").into_iter().find(|row| row.0.contains(&spec.name)).unwrap();
        assert!(words.iter().all(|word| row.contains(&format!("`{word}`"))), "{row}");
    }
}

#[test]
fn the_reference_lists_every_result_and_warning() {
    assert_lists(REFERENCE, "Results", OUTPUTS.iter().map(|spec| spec.name));
    assert_lists(REFERENCE, "Warnings", WARNINGS.iter().map(|warning| warning.1));
}

#[test]
fn the_page_on_check_lists_every_mistake_and_violation() {
    assert_lists(CHECK, "Mistakes", MISTAKES.iter().map(|mistake| mistake.id));
    assert_lists(
        CHECK,
        "Violations",
        laws::OF_MOTION.iter().chain(&laws::OF_POSITION).map(|law| law.key),
    );
}

#[test]
fn the_command_line_is_consistent() {
    command::build(None, &[]).debug_assert();
}
