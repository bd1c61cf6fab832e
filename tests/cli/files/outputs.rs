//! Where results are written, and that text stays text there.

use std::fs;

use serde_json::json;

#[cfg(unix)]
use crate::helpers::shell;
use crate::helpers::{GOOD, lines, pipe, run, run_in};

#[test]
fn an_output_that_ends_in_gz_is_packed() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "generate --count 3 -o a.gz", "").fine();
    assert_eq!(fs::read(folder.path().join("a.gz")).unwrap()[..2], [0x1f, 0x8b]);
    assert_eq!(run_in(folder.path(), "resolve a.gz", "").fine().records(3)[2]["id"], 3);
}

#[cfg(unix)]
#[test]
fn links_are_written_through_but_never_onto_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("in.json"), GOOD).unwrap();
    fs::hard_link(at("in.json"), at("hard")).unwrap();
    std::os::unix::fs::symlink("in.json", at("soft")).unwrap();
    std::os::unix::fs::symlink("new.json", at("link")).unwrap();
    for name in ["./in.json", "hard", "soft"] {
        run_in(folder.path(), &format!("resolve in.json -o {name}"), "")
            .assert_refused(&["same file"]);
    }
    run_in(folder.path(), "resolve in.json -o link", "").fine();
    assert!(
        at("link").is_symlink() && fs::read_to_string(at("new.json")).unwrap().contains("resolved")
    );
    assert!(
        run_in(folder.path(), "resolve in.json -o /dev/stdout", "")
            .fine()
            .stdout
            .contains("resolved")
    );
    assert_eq!(fs::read_to_string(at("in.json")).unwrap(), GOOD);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    pipe("resolve -o /dev/full", GOOD).assert_refused(&["/dev/full", "No space left"]);
}

#[test]
fn text_stays_text_in_a_spreadsheet_and_reads_back() {
    #[rustfmt::skip]
    let cases = [
        ("=1+1", "'=1+1"), ("@cmd", "'@cmd"), ("-x", "'-x"), ("+1+1", "'+1+1"), ("'=1", "''=1"), ("-5", "-5"), ("-2,0", "\"-2,0\""),
        ("two\nlines, \"quoted\"", "\"two\nlines, \"\"quoted\"\"\""), (" padded ", "\" padded \""), ("a;=1", "\"a;=1\""),
    ];
    for (text, cell) in cases {
        let record = json!({"id": text, "ma": 1, "va": 1, "mb": 1, "vb": 0});
        let table = pipe("resolve --echo --format csv", record.to_string()).fine().stdout;
        assert!(table.contains(&format!("\n{cell},1.0,")), "{table}");
        assert_eq!(pipe("resolve --format jsonl", table).fine().record()["id"], text);
    }
}

#[test]
fn wide_characters_keep_a_text_table_aligned() {
    let table = pipe(
        "resolve --format text --sweep e=1 --fields id,impulse",
        "id,ma,va,mb,vb\n衝突実験,1,2,1,0\nabcdefgh,1,2,1,0\n",
    );
    // Each of the four characters is two columns wide.
    let text = table.fine().stdout.replace("衝突実験", "abcdefgh");
    let [_, wide, narrow] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
    assert_eq!(wide, narrow);
}

#[test]
fn control_characters_reach_neither_text_nor_json_nor_messages() {
    let input = lines(&[
        json!({"id": "\u{1b}[2J\u{9b}", "\u{7}": "\u{202e}", "ma": 1, "va": 1, "mb": 1, "vb": 0}),
        json!({"ma": "\u{1b}]0;"}),
    ]);
    for format in ["text", "jsonl"] {
        let written = pipe(&format!("resolve --format {format}"), input.clone());
        written.assert_refused(&["\\u{1b}]0;"]);
        assert!(written.stdout.contains("[2J") && written.stdout.contains("202e"), "{format}");
        assert!(
            !(written.stdout + &written.stderr).contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}'])
        );
    }
}

#[test]
fn a_formula_after_a_comma_is_quoted_in_tsv() {
    for (id, cell) in
        [("a,=1+1", "\"a,=1+1\""), ("a,~@x", "\"a, @x\""), ("a,b", "a,b"), ("5,-2", "5,-2")]
    {
        let table =
            run(&format!("resolve --ma 1 --va 1 --mb inf -e 1 --fields id --format tsv --id {id}"));
        assert_eq!(table.fine().stdout, format!("id\n{cell}\n"));
    }
}

#[test]
fn a_table_for_a_spreadsheet_has_the_inputs_separator_and_decimal_mark() {
    let cases = [
        ("", "id;ma;va;mb;e\né 1.5;1;3;inf;0,5\n", "id;impulse\né 1.5;4,5\n"),
        ("", "id;ma;va;mb;e\nx;1;3;inf;0.5\n", "id;impulse\nx;4.5\n"),
        ("", "id;ma;va;mb;e\nx;1;3;inf;1\n", "id;impulse\nx;6,0\n"),
        (
            "",
            "id\tma\tva\tmb\te\nx\t1\t3\tinf\t1\ny\t1\t3\tinf\t0,5\n",
            "id\timpulse\nx\t6,0\ny\t4,5\n",
        ),
        ("", "id,ma,va,mb,e\nx,1,3,inf,\"0,5\"\n", "id,impulse\nx,\"4,5\"\n"),
        ("", r#"{"id":1.5,"ma":1,"va":3,"mb":"inf","e":0.5}"#, "id,impulse\n1.5,4.5\n"),
        (
            "--decimal comma",
            r#"{"id":1.5,"ma":1,"va":3,"mb":"inf","e":0.5}"#,
            "id;impulse\n1,5;4,5\n",
        ),
    ];
    for (options, input, table) in cases {
        let written = pipe(&format!("resolve --excel --fields id,impulse {options}"), input);
        assert_eq!(written.fine().stdout, format!("\u{feff}{table}"));
    }
    let echo =
        pipe("resolve --excel --echo", "ma;va;mb;vb;e\n1,125;-3;2;-4,25;0,5\n").fine().stdout;
    assert_eq!(pipe("check --format jsonl", echo).fine().record()["verdict"], "ok");
    pipe("resolve --excel --format json", GOOD).assert_refused(&["--excel", "CSV"]);
}

#[cfg(unix)]
#[test]
fn a_picture_and_the_results_never_share_a_file() {
    for (before, targets) in [
        ("true", "--plot ./z.svg -o z.svg"),
        ("mkdir d", "--plot d/../z.svg -o z.svg"),
        ("ln -s z.svg link.svg", "--plot link.svg -o z.svg"),
        ("touch z.svg; ln z.svg hard.svg", "--plot hard.svg -o z.svg"),
        ("true", "--plot z.svg > z.svg"),
    ] {
        shell(&format!("{before}; collide resolve --ma 1 --va 1 --mb inf {targets}"))
            .assert_refused(&["same file"]);
    }
}

#[cfg(unix)]
#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_input_is_read() {
    let long = "x".repeat(300);
    for (target, cause) in [
        ("new/", "folder"),
        ("new/.", "folder"),
        (".", "directory"),
        ("no/out", "No such"),
        (&long, "too long"),
    ] {
        let ran = shell(&format!("echo nonsense | collide resolve -o {target} || ls -A"));
        assert!(
            ran.stderr.contains("cannot write") && ran.stderr.contains(cause),
            "{}",
            ran.stderr
        );
        assert_eq!(ran.stdout, "");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_replaced_is_overwritten_at_the_end() {
    let write = |name: &str, record: &str| {
        format!("echo '{record}' | collide resolve --fail-fast --fields id -o {name}")
    };
    let long = "x".repeat(255);
    for (before, name, other) in
        [("seq 99 > a; ln a b", "a", "b"), (&format!("seq 99 > {long}"), &long, &long)]
    {
        let ran = shell(&format!(
            "{before}; {}; tail -n 1 {other}; {}; cat {other}",
            write(name, "{}"),
            write(name, GOOD)
        ));
        assert_eq!(ran.stdout, "99\n{\"id\":1}\n", "{}", ran.stderr);
    }
}

/// Only root can make another user's files, so for anyone else the folder is just read-only.
#[cfg(target_os = "linux")]
#[test]
fn an_output_is_written_wherever_the_shell_could_write_it() {
    let script = format!(
        r#"set -e; chmod 755 .; mkdir closed sticky open; cp "$(command -v collide)" .
        for folder in closed sticky open; do seq 9 > $folder/out; chmod 666 $folder/out; done
        chmod 555 closed; chmod 1777 sticky; chmod 777 open; stat -c '%u %g %a' */out > before
        [ "$(id -u)" = 0 ] && as_user='setpriv --reuid 65534 --regid 65534 --clear-groups'
        for file in */out; do echo '{GOOD}' | $as_user ./collide resolve --fields id -o $file; done
        chmod 755 closed; stat -c '%u %g %a' */out | diff before -; cat */out"#
    );
    assert_eq!(shell(&script).fine().stdout, "{\"id\":1}\n".repeat(3));
}

#[cfg(target_os = "linux")]
#[test]
fn control_characters_reach_no_terminal_under_any_name() {
    for target in ["/dev/stderr", "/dev/fd/2", "link"] {
        let script = format!(
            r#"ln -s /dev/stderr link; printf 'id,ma,va,mb,e\n\033[2J,1,1,inf,1\n' > in.csv
            script -qec 'collide resolve in.csv -o {target} > /dev/null' /dev/null"#
        );
        let shown = shell(&script).fine().stdout;
        assert!(shown.contains("\\u{1b}[2J") && !shown.contains("\u{1b}[2J"), "{shown}");
    }
}
