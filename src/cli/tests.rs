//! The manual's tables must match the program's.

use strum::VariantArray;

use super::{COMMANDS, flags, parser, subcommand};
use crate::{
    analysis::{
        Warning, Warnings,
        audit::{
            invariants::Invariant,
            mistake::{Mistake, Mistakes},
        },
    },
    command::Spec,
    commands::check::mistakes::{Advice, advice},
    record::{Field, Key, SCENES, SIGHTINGS, Scope, element_fields},
    value::Kind,
};

const REFERENCE: &str = include_str!("../../docs/reference.md");
const SIMULATE: &str = include_str!("../../docs/simulate.md");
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
    let keys = Key::all(!(SCENES | SIGHTINGS));
    let names: Vec<String> = keys.clone().map(|key| key.to_string()).collect();
    let aliases = (!(SCENES | SIGHTINGS)).iter().flat_map(|field| field.spec().aliases).copied();
    assert_lists(REFERENCE, "Fields", names.iter().map(String::as_str).chain(aliases));
    for spec in keys.map(|key| key.field.spec()) {
        let Kind::Choice(words) = spec.kind else { continue };
        let (_, row) =
            rows(REFERENCE, "Fields").into_iter().find(|row| row.0.contains(&spec.name)).unwrap();
        assert!(words.iter().all(|word| row.contains(&format!("`{word}`"))), "{row}");
    }
}

#[test]
fn the_reference_lists_every_result_and_warning() {
    for (page, is_for_scenes) in [(REFERENCE, false), (SIMULATE, true)] {
        let is_own = |command: &&&Spec| command.fields.contains(Field::Bodies) == is_for_scenes;
        let variants = COMMANDS.iter().flat_map(|command| command.variants).map(|(_, own)| own);
        let commands = COMMANDS.iter().chain(variants).filter(is_own);
        let results = commands.flat_map(|command| (command.results)());
        assert_lists(page, "Results", results.map(|spec| spec.name));
    }
    assert_lists(REFERENCE, "Warnings", Warnings::all().iter().map(Warning::code));
}

#[test]
fn the_page_on_simulate_lists_every_key() {
    let fields = COMMANDS.iter().find(|command| command.name == "simulate").unwrap().fields;
    let all = fields.iter().chain(fields.iter().flat_map(element_fields));
    let names: Vec<String> = all.map(|field| field.of(Scope::Scenario).to_string()).collect();
    assert_lists(SIMULATE, "Scenes", names.iter().map(String::as_str));
}

#[test]
fn the_page_on_check_lists_every_mistake_and_violation() {
    let row = |mistake: Mistake| {
        let Advice { explanation, remedy } = advice(mistake);
        format!("| `{}` | {explanation} | {remedy} |\n", mistake.id())
    };
    let heading = "| Id | What the code does | Remedy |\n|---|---|---|\n";
    let table: String = Mistakes::all().iter().map(row).collect();
    let (before, rest) = CHECK.split_once(heading).unwrap();
    let (listed, after) = rest.split_at(rest.find("\n\n").unwrap() + 1);
    if std::env::var("COLLIDE_DOCS").is_ok_and(|mode| mode == "update") {
        std::fs::write("docs/check.md", [before, heading, &table, after].concat()).unwrap();
    } else {
        assert_eq!(listed, table, "COLLIDE_DOCS=update rewrites the table");
    }
    assert_lists(CHECK, "Violations", Invariant::VARIANTS.iter().map(|invariant| invariant.name()));
}

#[test]
fn every_main_option_exists() {
    for command in COMMANDS {
        let parser = subcommand::parser(command, &flags::Declared::all_fields(Vec::new()));
        for id in command.main_options {
            assert!(parser.get_arguments().any(|arg| arg.get_id() == id), "{} {id}", command.name);
        }
    }
}

#[test]
fn the_command_line_is_consistent() {
    parser(flags::all_parts).debug_assert();
}
