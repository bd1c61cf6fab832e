//! Replays what each release answered; `fixtures/README.md` says what has to stay the same.

use std::{fs, io::Read, path::Path};

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use crate::support::{project_file, run_words};

#[derive(Deserialize)]
struct Case {
    arguments: Vec<String>,
    stdin: Option<String>,
    status: i32,
    stdout: String,
    stderr: String,
    /// A file that the run wrote, and its content.
    file: Option<String>,
    content: Option<String>,
}

/// JSON that keeps the order of its keys.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Data {
    Object(IndexMap<String, Data>),
    List(Vec<Data>),
    Leaf(Value),
}

fn is_near(released: f64, now: f64) -> bool {
    (released - now).abs() <= 1e-12 * released.abs().max(1.0)
}

/// Whether each of `released` matches one of `now`, in the same order.
fn is_subsequence<T>(released: &[T], now: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    let mut now = now.iter();
    released.iter().all(|old| now.any(|new| same(old, new)))
}

impl Data {
    fn from_json(text: &str) -> Option<Self> {
        let values = serde_json::Deserializer::from_str(text).into_iter();
        values.collect::<Result<_, _>>().ok().map(Self::List)
    }

    /// Each row as an object, the header included.
    fn from_table(text: &str, delimiter: u8) -> Self {
        let cell = |cell: &str| match serde_json::from_str(cell) {
            Ok(data) => data,
            Err(_) => Self::Leaf(cell.into()),
        };
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(delimiter).has_headers(false).from_reader(text.as_bytes());
        let rows: Vec<_> = reader.into_records().map(Result::unwrap).collect();
        let object = |row: &csv::StringRecord| {
            Self::Object(rows[0].iter().map(String::from).zip(row.iter().map(cell)).collect())
        };
        Self::List(rows.iter().map(object).collect())
    }

    /// With `may_grow`, an object may have gained keys.
    fn is_kept_in(&self, now: &Self, may_grow: bool) -> bool {
        match (self, now) {
            (Self::Object(old), Self::Object(new)) => {
                let is_same = |(key, old): &(&String, &Self), (name, new): &(&String, &Self)| {
                    key == name
                        && match (key.as_str(), old, new) {
                            ("error", Self::Leaf(old), Self::Leaf(new)) => {
                                (old == "") == (new == "")
                            }
                            _ => old.is_kept_in(new, may_grow),
                        }
                };
                (may_grow || old.len() == new.len())
                    && is_subsequence(&Vec::from_iter(old), &Vec::from_iter(new), is_same)
            }
            (Self::List(old), Self::List(new)) => {
                old.len() == new.len()
                    && old.iter().zip(new).all(|(old, new)| old.is_kept_in(new, may_grow))
            }
            (Self::Leaf(old), Self::Leaf(new)) if old.is_f64() && new.is_f64() => {
                is_near(old.as_f64().unwrap(), new.as_f64().unwrap())
            }
            (Self::Leaf(old), Self::Leaf(new)) => old == new,
            _ => false,
        }
    }
}

/// The numbers of a result for people, without those of its messages and its worked steps.
fn numbers_in_text(text: &str) -> Vec<f64> {
    let is_step = |paragraph: &str| {
        paragraph
            .lines()
            .any(|line| line.split_once(". ").is_some_and(|(n, _)| n.parse::<u8>().is_ok()))
    };
    let lines = text.split("\n\n").filter(|paragraph| !is_step(paragraph)).flat_map(str::lines);
    let values = lines.map(|line| line.split([':', ';']).next().unwrap());
    let words = values.flat_map(|line| line.split([' ', '(', ')', '[', ']', ',', '°', '%']));
    words.filter_map(|word| word.parse().ok()).filter(|number: &f64| number.is_finite()).collect()
}

/// Every `--flag` and every `[warning-code]`.
fn marked_words<'a>(text: &'a str, opening: &str) -> Vec<&'a str> {
    let end = |rest: &'a str| rest.split(|c: char| !c.is_ascii_lowercase() && c != '-').next();
    text.split(opening).skip(1).filter_map(end).filter(|word| !word.is_empty()).collect()
}

fn warning_codes(text: &str) -> Vec<&str> {
    let warnings = text.lines().filter(|line| line.starts_with("warning:"));
    warnings.flat_map(|line| marked_words(line, " [")).collect()
}

/// The release refused one row of these, which its `impulse` column settles. The others stay as they were.
const NOW_ANSWERED: [&str; 3] = [
    "solve lab.csv --format jsonl",
    "solve lab.csv --format csv",
    "solve lab.csv --format tsv --echo",
];

impl Case {
    fn has(&self, word: &str) -> bool {
        self.arguments.iter().any(|argument| argument == word)
    }

    fn output_is_kept(&self, released: &str, now: &str) -> bool {
        let first_line = released.lines().next().unwrap_or_default();
        let may_grow = self.has("all");
        if released.is_empty() || now.is_empty() {
            released == now
        } else if ["--help", "--version", "completions", "man"].iter().any(|word| self.has(word)) {
            let flags = |text: &str| text.replace("\\-", "-");
            marked_words(&flags(released), "--").iter().all(|flag| flags(now).contains(flag))
        } else if self.has("schema") {
            let [old, new] =
                [released, now].map(|text| serde_json::from_str::<Value>(text).unwrap());
            old["properties"]
                .as_object()
                .unwrap()
                .keys()
                .all(|key| !new["properties"][key].is_null())
        } else if first_line.starts_with("<svg") {
            roxmltree::Document::parse(now).is_ok()
        } else if let Some(data) = Data::from_json(released) {
            released.lines().count() == now.lines().count()
                && Data::from_json(now).is_some_and(|now| data.is_kept_in(&now, may_grow))
        } else if let Some(delimiter) = first_line
            .bytes()
            .find(|byte| b",\t".contains(byte))
            .filter(|_| !first_line.contains("  ") && !first_line.contains(", "))
        {
            Data::from_table(released, delimiter)
                .is_kept_in(&Data::from_table(now, delimiter), may_grow)
        } else {
            warning_codes(released) == warning_codes(now)
                && is_subsequence(&numbers_in_text(released), &numbers_in_text(now), f64::eq)
        }
    }

    /// Describes the first difference from the release.
    fn replay(&self, folder: &Path) -> Result<(), String> {
        let stdin =
            self.stdin.as_ref().map_or(Vec::new(), |name| fs::read(folder.join(name)).unwrap());
        let run = run_words(folder, &self.arguments, stdin);
        let differs = |what: &str, released: &str, now: &str| {
            Err(format!("{:?}: {what} was\n{released}\nbut is\n{now}", self.arguments.join(" ")))
        };
        if run.code == 0 && NOW_ANSWERED.contains(&self.arguments.join(" ").as_str()) {
            let pairs = self.stdout.lines().zip(run.stdout.lines());
            let answered = pairs.filter(|(released, _)| !released.contains("too little is given"));
            let (released, now): (String, String) =
                answered.map(|(old, new)| (format!("{old}\n"), format!("{new}\n"))).unzip();
            let is_kept = released.lines().count() + 1 == run.stdout.lines().count()
                && self.output_is_kept(&released, &now);
            return if is_kept { Ok(()) } else { differs("the output", &released, &now) };
        }
        if run.code != self.status {
            return differs("the status", &self.status.to_string(), &run.code.to_string());
        }
        if !self.output_is_kept(&self.stdout, &run.stdout) {
            return differs("the output", &self.stdout, &run.stdout);
        }
        let says_why = self.status != 2 || !run.stderr.is_empty();
        if !says_why || warning_codes(&self.stderr) != warning_codes(&run.stderr) {
            return differs("standard error", &self.stderr, &run.stderr);
        }
        if let Some((name, released)) = self.file.as_ref().zip(self.content.as_ref()) {
            let now = take_file(&folder.join(name));
            if !self.output_is_kept(released, &now) {
                return differs(name, released, &now);
            }
        }
        Ok(())
    }
}

/// Reads and removes a file, so that the next case cannot pass on what this one wrote.
fn take_file(path: &Path) -> String {
    let bytes = fs::read(path).unwrap_or_default();
    _ = fs::remove_file(path);
    if path.extension().is_some_and(|extension| extension == "gz") {
        let mut text = String::new();
        flate2::read::GzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
        text
    } else {
        String::from_utf8(bytes).unwrap()
    }
}

fn cases(release: &str) -> Vec<Case> {
    let path = project_file(&format!("fixtures/released/{release}.jsonl"));
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn commands_still_answer_as_51c00b2_did() {
    let folder = tempfile::tempdir().unwrap();
    for input in fs::read_dir(project_file("fixtures/released/inputs")).unwrap().map(Result::unwrap)
    {
        fs::copy(input.path(), folder.path().join(input.file_name())).unwrap();
    }
    let cases = cases("51c00b2");
    assert_eq!(cases.len(), 477);
    let differences: Vec<_> =
        cases.iter().filter_map(|case| case.replay(folder.path()).err()).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}

#[test]
fn the_comparison_sees_a_changed_number_name_or_order() {
    let case = &cases("51c00b2")[0];
    #[rustfmt::skip]
    let changes = [
        ("{\"a\":1.0,\"b\":2.0}", "{\"b\":2.0,\"a\":1.0}"), ("{\"a\":1.0}", "{\"a\":1.0,\"b\":2.0}"),
        ("{\"a\":[1.0]}", "{\"a\":1.0}"), ("{\"a\":1.0}", "{\"a\":1.000001}"), ("{\"id\":1}", "{\"id\":\"1\"}"),
        ("a,b\n1.0,2.0\n", "b,a\n2.0,1.0\n"), ("a,b\n1.0,2.0\n", "a,b\n1.0,2.1\n"), ("a,b\n", "a,c\n"),
        ("a,error\n1.0,\n", "a,error\n1.0,bad\n"), ("Impulse  15.12\n", "Impulse  15.13\n"), ("a,b\n", ""),
    ];
    for (released, now) in changes {
        assert!(case.output_is_kept(released, released), "{released}");
        assert!(!case.output_is_kept(released, now), "{released} against {now}");
    }
}
