//! The modules of the program depend on each other in one direction only.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// The files and folders in `folder`, without the file that declares them.
fn modules(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| !["mod", "main", "lib"].contains(&name(path).as_str())).collect()
}

fn name(module: &Path) -> String {
    module.file_stem().unwrap().to_str().unwrap().into()
}

/// The first name of each path in a module that starts with `root`, as `a` and `c` of `{a::b, c}`.
fn imports(module: &Path, root: &str) -> BTreeSet<String> {
    if module.is_dir() {
        let inner = fs::read_dir(module).unwrap().map(|entry| entry.unwrap().path());
        return inner.flat_map(|path| imports(&path, root)).collect();
    }
    let source = fs::read_to_string(module).unwrap();
    let mut names = BTreeSet::new();
    for path in source.split(root).skip(1) {
        let (mut depth, mut starts) = (0, vec![path]);
        for (at, character) in path.char_indices().filter(|_| path.starts_with('{')) {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (character, depth) {
                (_, 0) => break,
                ('{' | ',', 1) => starts.push(path[at + 1..].trim_start()),
                _ => {}
            }
        }
        let is_in_name = |character: &char| character.is_alphanumeric() || *character == '_';
        names.extend(starts.iter().map(|start| start.chars().take_while(is_in_name).collect()));
    }
    names
}

/// Checks the modules of a folder and of each folder below it. Returns how many imports it saw.
fn assert_no_cycle(folder: &Path, root: &str) -> usize {
    let modules = modules(folder);
    let mut left: BTreeMap<_, _> =
        modules.iter().map(|module| (name(module), imports(module, root))).collect();
    let seen = left.values().flatten().filter(|name| left.contains_key(*name)).count();
    while !left.is_empty() {
        let uses_another =
            |own: &String| left[own].iter().any(|name| name != own && left.contains_key(name));
        let Some(lowest) = left.keys().find(|own| !uses_another(own)).cloned() else {
            panic!("{} has a cycle among {:?}", folder.display(), left.keys());
        };
        left.remove(&lowest);
    }
    let folders = modules.iter().filter(|module| module.is_dir());
    seen + folders.map(|folder| assert_no_cycle(folder, "super::")).sum::<usize>()
}

#[test]
fn there_is_no_import_cycle() {
    assert!(assert_no_cycle(Path::new("src"), "crate::") > 100);
}

#[test]
fn only_the_command_line_names_the_commands() {
    let users = modules(Path::new("src")).into_iter().filter(|module| {
        name(module) != "commands" && imports(module, "crate::").contains("commands")
    });
    assert_eq!(users.map(|module| name(&module)).collect::<Vec<_>>(), ["cli"]);
}
