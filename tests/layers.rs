//! The modules of the program stand on each other in floors, and depend in one direction only.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use regex::Regex;

/// Each folder of the program, with those that it may use.
const FLOORS: [(&str, &[&str]); 10] = [
    ("analysis", &[]),
    ("value", &["analysis"]),
    ("record", &["analysis", "value"]),
    ("input", &["value", "record"]),
    ("output", &["analysis", "value", "record"]),
    ("present", &["analysis", "value", "output"]),
    ("command", &["value", "record", "output"]),
    ("commands", &["analysis", "value", "record", "output", "present", "command"]),
    ("batch", &["analysis", "value", "record", "input", "output", "command"]),
    ("cli", &["analysis", "value", "record", "input", "output", "command", "commands", "batch"]),
];

/// Beside the physics, `analysis` takes only two crates that derive traits for its enums.
const CRATES_OF_ANALYSIS: [&str; 5] = ["crate", "std", "collide", "enumset", "strum"];

type Module = Vec<String>;

fn files(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files(&entry.unwrap().path())).collect()
}

/// Each module with its source, less its unit tests.
fn sources() -> BTreeMap<Module, String> {
    let mut sources = BTreeMap::new();
    for file in files(Path::new("src")) {
        let names = file.with_extension("");
        let mut module: Module =
            names.iter().skip(1).map(|name| name.to_str().unwrap().into()).collect();
        if ["mod", "main", "lib"].contains(&module.last().unwrap().as_str()) {
            module.pop();
        }
        if module.last().is_some_and(|name| name != "tests") {
            let source = fs::read_to_string(&file).unwrap();
            sources.insert(module, source.split("mod tests {").next().unwrap().into());
        }
    }
    sources
}

/// `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn expand(tree: &str) -> Vec<Module> {
    let (prefix, list) = tree.split_once('{').unwrap_or((tree, ""));
    let prefix: Module = prefix
        .split("::")
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .map(String::from)
        .collect();
    if list.is_empty() {
        return vec![prefix];
    }
    let (mut paths, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, character) in list.char_indices() {
        if depth == 0 && matches!(character, ',' | '}') {
            let branch = list[start..at].trim();
            if !branch.is_empty() {
                paths
                    .extend(expand(branch).into_iter().map(|rest| [prefix.clone(), rest].concat()));
            }
            start = at + 1;
        }
        depth += i32::from(character == '{') - i32::from(character == '}');
    }
    paths
}

/// Each import of each module, as a path from `crate` or from another crate.
fn imports() -> Vec<(Module, Module)> {
    let declaration = Regex::new(r"(?m)^(?:pub )?use ([^;]*);").unwrap();
    let mut imports = Vec::new();
    for (module, source) in sources() {
        for mut path in declaration.captures_iter(&source).flat_map(|found| expand(&found[1])) {
            if ["self", "super"].contains(&path[0].as_str()) {
                let up = path.iter().take_while(|name| *name == "super").count();
                let base =
                    ["crate".to_owned()].into_iter().chain(module[..module.len() - up].to_vec());
                path.splice(..up.max(1), base);
            }
            imports.push((module.clone(), path));
        }
    }
    assert!(imports.len() > 1000);
    imports
}

#[test]
fn each_folder_uses_only_those_below_it() {
    for (module, path) in imports() {
        if module[0] == "analysis" {
            assert!(CRATES_OF_ANALYSIS.contains(&path[0].as_str()), "{module:?} uses {path:?}");
        }
        if path[0] == "crate" && path[1] != module[0] && module[0] != "physics" {
            let (_, allowed) = FLOORS.iter().find(|(folder, _)| *folder == module[0]).unwrap();
            assert!(allowed.contains(&path[1].as_str()), "{module:?} uses {path:?}");
        }
    }
}

#[test]
fn there_is_no_import_cycle_within_a_folder() {
    // Where two paths part, the one branch uses the other.
    let mut uses: BTreeMap<Module, BTreeSet<Module>> = BTreeMap::new();
    for (module, path) in imports().into_iter().filter(|(_, path)| path[0] == "crate") {
        let path = &path[1..];
        if let Some(fork) = module.iter().zip(path).position(|(own, other)| own != other) {
            uses.entry(module[..=fork].to_vec()).or_default().insert(path[..=fork].to_vec());
        }
    }
    while let Some(lowest) =
        uses.keys().find(|own| uses[*own].iter().all(|other| !uses.contains_key(other))).cloned()
    {
        uses.remove(&lowest);
    }
    assert!(uses.is_empty(), "there is a cycle among {:?}", uses.keys());
}

#[test]
fn no_type_of_the_program_has_the_name_of_another() {
    let declaration = Regex::new(r"(?m)^(?:pub\S* )?(?:struct|enum|trait) (\w+)").unwrap();
    let mut declared: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (module, source) in sources().into_iter().filter(|(module, _)| module[0] != "physics") {
        for found in declaration.captures_iter(&source) {
            declared.entry(found[1].into()).or_default().push(module.join("::"));
        }
    }
    declared.retain(|_, modules| modules.len() > 1);
    assert!(declared.is_empty(), "{declared:#?}");
}
