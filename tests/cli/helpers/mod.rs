//! Running the program, and comparing what it prints.

pub mod synthetic;
pub mod wrong_engines;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use assert_cmd::Command;
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_collide");

/// Far longer than any run takes. It turns a hang into a failure, and measures nothing.
pub const TIME_LIMIT: Duration = Duration::from_secs(120);

/// The scenario of the README.
pub const EXAMPLE: &str = "--ma 2 --va 5,0 --mb 3 --vb -2,0 --normal 1,0 -e 0.8";

/// A record with nothing wrong.
pub const GOOD: &str = r#"{"id":1,"ma":1,"va":1,"mb":1,"vb":0,"e":1}"#;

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
    let words: Vec<_> = arguments.split_whitespace().map(|word| word.replace('~', " ")).collect();
    run_words(folder, &words, input)
}

/// A line for the shell, as [`run`] takes it.
pub fn unquoted(line: &str) -> String {
    let pieces = line.split('\'').zip([" ", "~"].into_iter().cycle());
    pieces.map(|(piece, space)| piece.replace(' ', space)).collect()
}

pub fn run_words(folder: &Path, arguments: &[String], input: impl Into<Vec<u8>>) -> Run {
    finish(Command::new(PROGRAM).current_dir(folder).args(arguments).write_stdin(input))
}

/// Runs a script of bash in an empty folder, with the program on its path.
#[cfg(unix)]
pub fn shell(script: &str) -> Run {
    shell_in(tempfile::tempdir().unwrap().path(), script)
}

#[cfg(unix)]
pub fn shell_in(folder: &Path, script: &str) -> Run {
    let programs = Path::new(PROGRAM).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    finish(Command::new("bash").current_dir(folder).env("PATH", path).args(["-c", script]))
}

fn finish(command: &mut Command) -> Run {
    let output = command.env_remove("CLICOLOR_FORCE").timeout(TIME_LIMIT).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().expect("the program crashed or ran out of time"),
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
    run(&format!("{arguments} --json")).fine().record()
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

    /// The JSON lines of the output, of which there must be `count`.
    #[track_caller]
    pub fn records(&self, count: usize) -> Vec<Value> {
        assert!(count > 0, "a test that expects no output should say so itself");
        assert_eq!(self.stdout.lines().count(), count, "{}{}", self.stdout, self.stderr);
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn record(&self) -> Value {
        self.records(1).remove(0)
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

/// Infinite unless both are numbers, or arrays of numbers of the same shape.
pub fn distance(found: &Value, expected: &Value) -> f64 {
    match (found, expected) {
        (Value::Number(x), Value::Number(y)) => (x.as_f64().unwrap() - y.as_f64().unwrap()).abs(),
        (Value::Array(xs), Value::Array(ys)) if xs.len() == ys.len() => {
            xs.iter().zip(ys).map(|(x, y)| distance(x, y)).fold(0.0, f64::hypot)
        }
        _ => f64::INFINITY,
    }
}

/// A result of `solve`, and then its alternatives.
pub fn answers(result: &Value) -> impl Iterator<Item = &Value> {
    [result].into_iter().chain(result["alternatives"].as_array().into_iter().flatten())
}

/// Whether some answer has each value of `truth`: a velocity relative to the top speed, and any other relative to itself.
pub fn has_true_answer(result: &Value, truth: &Value, tolerance: f64) -> bool {
    let truth = truth.as_object().unwrap();
    let speeds =
        truth.iter().filter(|(name, _)| name.starts_with('v')).map(|(_, value)| size(value));
    let fastest = speeds.fold(0.0, f64::max);
    answers(result).any(|answer| {
        truth.iter().all(|(name, value)| {
            let scale = if name.starts_with('v') { fastest } else { size(value) };
            distance(&answer[name], value) <= tolerance * scale
        })
    })
}

/// Each of `expected`'s fields is in `found`: numbers to 12 digits, and null for one that is absent.
#[track_caller]
pub fn assert_has(found: &Value, expected: Value) {
    assert!(found.is_object() && expected != serde_json::json!({}), "{found} against {expected}");
    for (name, value) in expected.as_object().unwrap() {
        let is_same = match numbers(value).len() {
            0 => found[name] == *value,
            _ => distance(&found[name], value) <= 1e-12 * size(value),
        };
        assert!(is_same, "expected {name} = {value} in {found}");
    }
}

#[test]
fn a_number_is_not_an_array_of_one() {
    use serde_json::json;
    assert_eq!(distance(&json!([3, 0]), &json!([0, 4])), 5.0);
    for (found, expected) in
        [(json!(5), json!([5])), (json!(null), json!(null)), (json!([5, "x"]), json!([5]))]
    {
        assert_eq!(distance(&found, &expected), f64::INFINITY, "{found} against {expected}");
    }
}
