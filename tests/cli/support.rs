//! Running the program, and comparing what it prints.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_collide");

/// The scenario of the README.
pub const EXAMPLE: &str = "--ma 2 --va 5,0 --mb 3 --vb -2,0 --normal 1,0 -e 0.8";

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Arguments are split at spaces; `~` is a space inside one.
pub fn run_in(folder: &Path, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let arguments = arguments.split_whitespace().map(|word| word.replace('~', " "));
    let output = Command::new(PROGRAM)
        .current_dir(folder)
        .env_remove("CLICOLOR_FORCE")
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn pipe(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    run_in(&project_file("."), arguments, input)
}

pub fn run(arguments: &str) -> Run {
    pipe(arguments, "")
}

/// The one result of a command that has to succeed.
#[track_caller]
pub fn result(arguments: &str) -> Value {
    run(&format!("{arguments} --json")).fine().records().remove(0)
}

pub fn lines<'a>(records: impl IntoIterator<Item = &'a Value>) -> String {
    records.into_iter().map(|record| format!("{record}\n")).collect()
}

pub fn cases(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(project_file(&format!("fixtures/{name}.jsonl"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Run {
    #[track_caller]
    pub fn fine(self) -> Self {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self
    }

    pub fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!(self.code, 2, "expected {words:?}, but got:\n{}{}", self.stdout, self.stderr);
        assert!(
            words.iter().all(|word| self.stderr.contains(word)),
            "expected {words:?} in: {}",
            self.stderr
        );
    }
}

pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        _ => value.as_f64().into_iter().collect(),
    }
}

pub fn size(value: &Value) -> f64 {
    numbers(value).into_iter().fold(0.0, f64::hypot)
}

/// Infinite unless both have the same shape.
pub fn distance(found: &Value, expected: &Value) -> f64 {
    let (found, expected) = (numbers(found), numbers(expected));
    if found.len() != expected.len() {
        return f64::INFINITY;
    }
    found.iter().zip(expected).map(|(x, y)| x - y).fold(0.0, f64::hypot)
}

/// Each of `expected`'s fields is in `found`: numbers to 12 digits, and null for one that is absent.
#[track_caller]
pub fn assert_has(found: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        let is_same = match numbers(value).len() {
            0 => found[name] == *value,
            _ => distance(&found[name], value) <= 1e-12 * size(value),
        };
        assert!(is_same, "expected {name} = {value} in {found}");
    }
}
