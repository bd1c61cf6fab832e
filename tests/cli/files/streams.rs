//! Order, recovery, pipes and output files.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::mpsc::{self, RecvTimeoutError::Timeout},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::helpers::{EXAMPLE, GOOD, PROGRAM, TIME_LIMIT, pipe, run, run_in};

/// A running program. It is killed at the time limit, so a test that waits on it cannot hang.
struct Process {
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: ChildStderr,
    kill: mpsc::Sender<()>,
    watchdog: JoinHandle<ExitStatus>,
}

impl Process {
    fn start(arguments: &[&str]) -> Self {
        let mut child = Command::new(PROGRAM)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (kill, killed) = mpsc::channel();
        let watchdog = thread::spawn(move || {
            let deadline = Instant::now() + TIME_LIMIT;
            while child.try_wait().unwrap().is_none() {
                let is_wanted = killed.recv_timeout(Duration::from_millis(5)) == Err(Timeout);
                if !is_wanted || Instant::now() > deadline {
                    child.kill().unwrap();
                }
            }
            child.wait().unwrap()
        });
        Self { stdin, stdout, stderr: stderr.unwrap(), kill, watchdog }
    }

    /// Closes its input, and returns its exit status and standard error.
    fn finish(mut self) -> (Option<i32>, String) {
        drop(self.stdin);
        let mut stderr = String::new();
        self.stderr.read_to_string(&mut stderr).unwrap();
        (self.watchdog.join().unwrap().code(), stderr)
    }
}

/// For each result, the line of its error, or 0.
fn failed_lines(input: String) -> Vec<u64> {
    let failed_line = |line: &str| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["line"].as_u64().unwrap_or(0)
    };
    pipe("resolve --format jsonl", input).stdout.lines().map(failed_line).collect()
}

#[test]
fn any_number_of_threads_writes_the_same_bytes() {
    for format in ["jsonl", "json", "csv"] {
        let input = run(&format!("generate --count 5000 --with friction --format {format}"))
            .fine()
            .stdout
            .replace("0.35", "-0.35");
        let [one, many] = [1, 5].map(|jobs| pipe(&format!("resolve --jobs {jobs}"), input.clone()));
        assert!(one.stdout == many.stdout && one.stderr == many.stderr, "{format}");
        assert!(one.stdout.lines().count() >= 5000);
        assert_eq!(one.stderr.matches("<stdin>:").count(), 10);
        one.assert_refused(&["of 5000 scenarios failed"]);
    }
}

#[test]
fn the_rows_of_one_scenario_are_whole_and_in_order_across_pieces() {
    // About 3 MB, which is handed on in several pieces.
    let array = run("generate --count 15000 --format json").fine().stdout;
    let rows: Vec<serde_json::Value> = serde_json::from_str(&array).unwrap();
    assert!(rows.iter().map(|row| row["id"].as_u64().unwrap()).eq(1..=15_000));
}

#[test]
fn a_bad_line_costs_that_line_only() {
    for cut in 1..GOOD.len() {
        let bad = &GOOD[..cut];
        assert_eq!(
            failed_lines(format!("{bad}\n{GOOD}\r\n\n{bad}\n{GOOD}\n{bad}")),
            [1, 0, 4, 0, 6],
            "{bad}"
        );
    }
    assert_eq!(failed_lines(format!("{GOOD}\nsegmentation fault\n{GOOD}\n")), [0, 2, 0]);
    // A log's text is passed over, but not what is left of a record.
    assert_eq!(
        failed_lines(format!("{}\nstarting\nINFO {}\n{GOOD}\n", &GOOD[9..], &GOOD[..20])),
        [1, 3, 0]
    );
    assert_eq!(failed_lines(format!("[\n{GOOD},\n{{\"ma\":\"x\n{GOOD},\n{GOOD}\n]")), [0, 3, 0, 0]);
    assert_eq!(
        failed_lines(format!("{{\n\"ma\": 1,\n{}\n{GOOD}", GOOD.replace(',', ",\n"))),
        [1, 0, 0]
    );
    assert_eq!(failed_lines("ma,va,mb,vb,note\n1,1,1,0,\"a\nb\"\n1,1,1,0,\"open\n1,1,1,0,\"c\"\n1,1\n1,1,1,0,\"open\n1,1,1,0,\n".into()), [0, 4, 0, 6, 7, 0]);
}

#[test]
fn a_record_over_a_mebibyte_is_refused_and_the_run_goes_on() {
    let long = "x".repeat(3 << 20);
    let object = format!(r#"{{"id":"{long}"}}"#);
    assert_eq!(failed_lines(format!("{object}\n{GOOD}\n{object}\n{GOOD}\n")), [1, 0, 3, 0]);
    assert_eq!(failed_lines(format!("[{GOOD},{object},{GOOD}]")), [0, 1, 0]);
    assert_eq!(
        failed_lines(format!("ma,va,mb,vb\n{long}\n1,1,1,0\n\"{long}\n1,1,1,0\n")),
        [2, 0, 4, 0]
    );
    pipe("resolve", object).assert_refused(&["1 MiB"]);
}

#[test]
fn a_record_wider_than_any_spreadsheet_is_refused() {
    pipe("resolve", format!("ma,va{}\n", ",x".repeat(20_000))).assert_refused(&["16384"]);
    pipe("resolve", format!(r#"{{"ma":1{}}}"#, r#","x":1"#.repeat(20_000)))
        .assert_refused(&["16384"]);
}

#[test]
fn an_array_on_one_line_may_be_any_length() {
    let count = (2 << 20) / GOOD.len();
    let written =
        pipe("resolve --format jsonl --fields id", format!("[{}]", vec![GOOD; count].join(",")))
            .fine();
    assert_eq!(written.stdout.lines().count(), count);
}

#[test]
fn fail_fast_stops_at_the_first_bad_record() {
    let written = pipe("resolve --fail-fast", format!("{GOOD}\n{{}}\n{GOOD}\n"));
    assert_eq!(written.code, 2);
    assert!(written.records(2)[1]["error"].is_string());
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    let table = ["ma,va_x,mb,vb_x\nbad,1,1,0", "1,1,1,0", "bad,1,1,0"];
    for (dialogue, answers) in [
        ([GOOD, "{}", GOOD], ["resolved", "error", "resolved"]),
        (table, ["not a number", "resolved", "not a number"]),
    ] {
        let mut child = Process::start(&["resolve"]);
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for (line, answer) in dialogue.into_iter().zip(answers) {
            writeln!(input, "{line}").unwrap();
            let mut rows =
                output.by_ref().map(Result::unwrap).filter(|row| !row.starts_with("status,"));
            assert!(rows.next().unwrap().contains(answer), "{line}");
        }
        drop(input);
        assert_eq!(child.finish().0, Some(2));
    }
}

#[test]
fn only_an_ambiguous_line_waits_for_the_decimal_mark() {
    let mut child = Process::start(&["resolve", "--fields", "ma", "--format", "jsonl"]);
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    write!(input, "ma;va;mb;vb\n2;1;1;0\n1,500;1;1;0\n").unwrap();
    // The second row has been seen by the time that the first is answered.
    assert_eq!(output.next().unwrap().unwrap(), r#"{"ma":2.0}"#);
    writeln!(input, "0,5;1;1;0").unwrap();
    assert_eq!(output.next().unwrap().unwrap(), r#"{"ma":1.5}"#);
    assert_eq!(output.next().unwrap().unwrap(), r#"{"ma":0.5}"#);
    drop(input);
    assert_eq!(child.finish().0, Some(0));
}

#[test]
fn the_wait_for_a_decimal_mark_ends_after_four_mebibytes() {
    let filler = format!("1;1;1;0;{}\n", "x".repeat(1015));
    for (kibibytes, first) in [(4090, 0), (4100, 2)] {
        let table =
            format!("ma;va;mb;vb;note\n1,500;1;1;0;\n{}0,5;1;1;0;\n", filler.repeat(kibibytes));
        assert_eq!(failed_lines(table)[..2], [first, 0]);
    }
}

#[test]
fn blank_lines_above_the_header_may_be_any_number() {
    for top in ["", "Title\n"] {
        let table = format!("{top}{}ma,va,mb,vb\nbad,1,1,0\n", " \n".repeat(700_000));
        assert_eq!(failed_lines(table), [700_002 + top.lines().count() as u64]);
    }
}

#[test]
fn flags_leave_standard_input_alone() {
    let written = pipe(&format!("resolve {EXAMPLE} --json"), "not a scenario").fine();
    assert_eq!(written.record()["status"], "resolved");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = Process::start(&["generate", "--count", "1000000000000"]);
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(child.finish(), (Some(0), String::new()));
}

#[test]
fn a_closed_pipe_does_not_hide_a_wrong_result() {
    let wrong = GOOD.replace('}', r#","va_after":5,"vb_after":5}"#) + "\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, wrong.repeat(5000)).unwrap();
    let mut child = Process::start(&["check", file.path().to_str().unwrap()]);
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(child.finish(), (Some(1), String::new()));
}

#[test]
fn an_output_file_is_replaced_only_by_a_run_that_reaches_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.jsonl");
    fs::write(&path, "old").unwrap();
    for (arguments, input) in
        [("--fail-fast", format!("{GOOD}\n{{}}\n")), ("- missing.json", GOOD.into())]
    {
        assert_eq!(
            run_in(folder.path(), &format!("resolve -o out.jsonl {arguments}"), input).code,
            2
        );
    }

    // The error of the second line shows that the first has been dealt with.
    let mut child = Process::start(&["resolve", "-o", path.to_str().unwrap()]);
    writeln!(child.stdin.as_ref().unwrap(), "{GOOD}\n{{}}").unwrap();
    BufReader::new(&mut child.stderr).lines().next().unwrap().unwrap();
    child.kill.send(()).unwrap();
    assert!(!child.watchdog.join().unwrap().success());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");

    run_in(folder.path(), "resolve -o out.jsonl", format!("{GOOD}\n{{}}\n"));
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_slow_pipe_gives_what_a_file_gives() {
    let shapes = "id,ma,va,pa,shape_a,mb,vb,pb,rb,e\\n1,1,1@0,0,,1,0,3@0,1,1\\na longer id than most,1,1@0,0,box 1x1,1,0,3@0,1,1";
    let uncertain = "ma,va_x,mb,vb_x,e\\n2±0.1,5,3,0,0.5\\n2,5,3,0,0.5";
    for (table, options) in [(shapes, ""), (shapes, "--sweep e=0,1 --format text"), (uncertain, "")]
    {
        let slowly = "while read -r line; do echo \"$line\"; sleep 0.1; done < in.csv";
        let script = format!(
            "printf '{table}\\n' > in.csv; collide resolve {options} < in.csv > quick && {slowly} | collide resolve {options} | cmp - quick"
        );
        crate::helpers::shell(&script).fine();
    }
}
