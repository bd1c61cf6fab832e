//! However an input is split into reads, and whatever came before a record, it reads the same.

use proptest::prelude::*;

use super::replay;
use crate::record::{SCENES, Vocabulary};

const NUMBER: &str = r"-?[0-9]{1,3}\.[0-9]{1,6}|-?[0-9]|0[0-9]\.5|1\.|1\.5e2|null|\x222 g\x22|\[1\.5,-2\.25\]|\[1\.5, 2\]|\{\}|\{\x22x\x22: ?1\.5, ?\x22y\x22: ?-2e[13](,\x22[zx]\x22:0)?\}|1\.e2|2e999";

fn records(input: &[u8], pieces: Vec<usize>, reuses_reader: bool) -> Vec<String> {
    let vocabulary = Vocabulary { fields: !SCENES, used: !SCENES, ..Vocabulary::default() };
    replay::records(input, &vocabulary, pieces, reuses_reader)
}

fn object() -> impl Strategy<Value = String> {
    [NUMBER; 4].prop_map(|[id, ma, va, own]| {
        format!(r#"{{"id":{id},"ma":{ma},"b":{{"velocity":{va}}},"a":{own}}}"#)
    })
}

fn damaged(line: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (line, 0..200_usize, "\n|\r\n|\r|\n\n")
        .prop_map(|(line, cut, end)| line.chars().take(cut).collect::<String>() + &end)
}

/// Few of its cells prove a decimal mark, and many need one.
fn marked_row() -> impl Strategy<Value = String> {
    let cell = r#"2|2|1\.500|"1,500"|"1,500"|"2,5"|"2,5"|"1,500\.25"|0\.5|"0,5"|NA"#;
    (cell, cell, "x|x|\"|\"a\nb\"|\n# remark")
        .prop_map(|(ma, va, note)| format!("{ma};{va};{note}\n"))
}

fn input() -> impl Strategy<Value = String> {
    let lines =
        |line| prop::collection::vec(line, 1..8).prop_map(|lines: Vec<String>| lines.concat());
    let row = r#"(1\.5|-2|é|""|"a,\n""b"| "5,0" |){1}(,(1\.5|-2|é|""|"a,\r\n""b"| "5,0" |)){2}"#
        .prop_map(String::from);
    prop_oneof![
        lines(damaged(object()).boxed()),
        lines(damaged(object().prop_map(|object| object.replace(',', ",\n  "))).boxed()),
        lines(damaged(object().prop_map(|object| object + ",")).boxed())
            .prop_map(|elements| format!("[{elements}{{}}]")),
        ("(\u{feff})?(A title\r\n)?(sep=,\n)?", lines(damaged(row).boxed()))
            .prop_map(|(top, rows)| format!("{top}ma,va,note\r\n{rows}")),
        ("(# ma;va\n)?(# )?", "[,;\t ]", "(g;km/h;\n)?", lines(marked_row().boxed()))
            .prop_map(|(top, delimiter, units, rows)| format!("{top}ma;va;note\n{units}{rows}")
                .replace(';', &delimiter)),
        lines(
            damaged(
                ("(\\[1\\] INFO |started\n|# )?", object())
                    .prop_map(|(prefix, object)| prefix + &object)
            )
            .boxed()
        ),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn any_split_into_reads_gives_the_same_records(input in input(), pieces in prop::collection::vec(1..40_usize, 1..5)) {
        prop_assert_eq!(records(input.as_bytes(), pieces, true), records(input.as_bytes(), vec![usize::MAX], true));
    }

    #[test]
    fn a_record_reads_the_same_whatever_came_before(input in input()) {
        prop_assert_eq!(records(input.as_bytes(), vec![usize::MAX], true), records(input.as_bytes(), vec![usize::MAX], false));
    }
}
