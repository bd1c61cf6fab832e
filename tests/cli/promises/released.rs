//! Replays what the latest release answered; `fixtures/README.md` says what has to stay the same.

use std::{collections::BTreeMap, fs, io::Read, path::Path};

use regex::Regex;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::helpers::{cases, project_file, run_words};

const RELEASE: &str = "9fded66";

#[derive(Deserialize)]
struct Case {
    command: String,
    arguments: Vec<String>,
    stdin: Option<String>,
    /// A file that has the output.
    file: Option<String>,
    status: i32,
    warnings: Vec<String>,
    rows: Option<Value>,
    #[serde(default)]
    flags: Vec<String>,
}

/// The records of JSON or of a table.
fn rows(text: &str) -> Value {
    if text.starts_with('[') {
        return serde_json::from_str(text).unwrap();
    }
    if text.starts_with('{') {
        return text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    }
    let has_tabs = text.lines().next().is_some_and(|header| header.contains('\t'));
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(if has_tabs { b'\t' } else { b',' }).from_reader(text.as_bytes());
    json!(reader.into_deserialize().map(Result::unwrap).collect::<Vec<BTreeMap<String, String>>>())
}

/// Whether every name is still there with its value. Names may be added, and last digits may change.
fn is_kept(released: &Value, now: &Value) -> bool {
    match (released, now) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(name, old)| match new.get(name) {
                Some(new) if name == "error" => (old == "") == (new == ""),
                Some(new) => is_kept(old, new),
                None => false,
            })
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_kept(old, new))
        }
        (Value::Number(old), Value::Number(new)) => {
            let (old, new) = (old.as_f64().unwrap(), new.as_f64().unwrap());
            (old - new).abs() <= 1e-12 * old.abs().max(1.0)
        }
        // A table's cell may hold a number or JSON.
        (Value::String(old), Value::String(new)) if old != new => {
            match (serde_json::from_str(old), serde_json::from_str(new)) {
                (Ok(old), Ok(new)) => is_kept(&old, &new),
                _ => false,
            }
        }
        _ => released == now,
    }
}

/// Reads and removes a file, so that the next case cannot pass on what this one wrote.
fn take_file(path: &Path) -> String {
    let bytes = fs::read(path).unwrap_or_default();
    _ = fs::remove_file(path);
    if path.extension().is_none_or(|extension| extension != "gz") {
        return String::from_utf8(bytes).unwrap();
    }
    let mut text = String::new();
    flate2::read::GzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
    text
}

impl Case {
    /// Describes the first difference from the release.
    fn difference(&self, folder: &Path, warning: &Regex) -> Option<String> {
        let stdin =
            self.stdin.as_ref().map_or(Vec::new(), |name| fs::read(folder.join(name)).unwrap());
        let run = run_words(folder, &self.arguments, stdin);
        let output = self.file.as_ref().map_or(run.stdout, |name| take_file(&folder.join(name)));
        let said = format!("{output}{}", run.stderr);
        let warnings: Vec<String> =
            warning.captures_iter(&said).map(|found| found[1].into()).collect();
        if run.code != self.status {
            return Some(format!(
                "the status was {}, but is {}: {}",
                self.status, run.code, run.stderr
            ));
        }
        if warnings != self.warnings {
            return Some(format!("the warnings were {:?}, but are {warnings:?}", self.warnings));
        }
        if let Some(flag) = self.flags.iter().find(|flag| !output.contains(*flag)) {
            return Some(format!("{flag} is gone"));
        }
        let released = self.rows.as_ref()?;
        (!is_kept(released, &rows(&output)))
            .then(|| format!("the rows were {released}, but are\n{output}"))
    }
}

/// Each command whose answer has changed, and the words of the changelog that say so.
fn changes() -> BTreeMap<String, String> {
    let text = fs::read_to_string(project_file("fixtures/released/changed.txt")).unwrap();
    let (mut changes, mut entry) = (BTreeMap::new(), "");
    for line in text.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix("# ") {
            Some(heading) => entry = heading,
            None => _ = changes.insert(line.to_owned(), entry.to_owned()),
        }
    }
    changes
}

#[test]
fn an_answer_of_the_release_changes_only_with_a_line_in_the_changelog() {
    let folder = tempfile::tempdir().unwrap();
    for input in fs::read_dir(project_file("fixtures/released/inputs")).unwrap().map(Result::unwrap)
    {
        fs::copy(input.path(), folder.path().join(input.file_name())).unwrap();
    }
    let changelog = fs::read_to_string(project_file("CHANGELOG.md")).unwrap();
    let warning = Regex::new(r"(?m)^warning:.* \[([a-z-]+)\]$").unwrap();
    let (changes, mut faults) = (changes(), Vec::new());
    let recorded = cases(&format!("released/{RELEASE}"));
    assert!(recorded.len() > 500);
    for case in recorded {
        let case: Case = serde_json::from_value(case).unwrap();
        let fault = match (case.difference(folder.path(), &warning), changes.get(&case.command)) {
            (None, None) => continue,
            (Some(_), Some(entry)) if changelog.contains(&format!("**{entry}")) => continue,
            (Some(_), Some(entry)) => format!("the changelog has no entry {entry:?}"),
            (Some(difference), None) => difference,
            (None, Some(_)) => "it is listed as changed, but is not".into(),
        };
        faults.push(format!("{}\n    {}", case.command, fault.trim_end()));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_comparison_sees_a_changed_number_or_name() {
    #[rustfmt::skip]
    let changes = [
        ("{\"a\":1.0,\"b\":2.0}", "{\"a\":1.0}"), ("{\"a\":[1.0]}", "{\"a\":1.0}"), ("{\"a\":1.0}", "{\"a\":1.000001}"),
        ("{\"id\":1}", "{\"id\":\"1\"}"), ("a,b\n1.0,2.0\n", "a,b\n1.0,2.1\n"), ("a,b\n1,2\n", "a,c\n1,2\n"),
        ("a,error\n1.0,\n", "a,error\n1.0,bad\n"), ("a,b\n1,2\n", ""),
    ];
    for (released, now) in changes {
        assert!(is_kept(&rows(released), &rows(released)), "{released}");
        assert!(!is_kept(&rows(released), &rows(now)), "{released} against {now}");
    }
}
