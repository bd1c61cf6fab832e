//! Workbooks as a spreadsheet saves them, and ones that would unpack to too much.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::helpers::{assert_has, pipe, project_file, run};

const WORKBOOKS: [&str; 2] = ["fixtures/workbooks/carts.xlsx", "fixtures/workbooks/carts.ods"];

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn text(text: &str) -> String {
    format!(
        r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
    )
}

fn rows(count: u32, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{count}">{cells}</table:table-row>"#)
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>"#
    );
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

#[test]
fn a_sheet_is_read_with_its_title_its_units_and_its_types() {
    for file in WORKBOOKS {
        let ran = run(&format!(
            "resolve {file} --sheet carts --format jsonl --echo --fields vb_after,line"
        ));
        let expected = [
            json!({"id": 1, "line": 5, "ma": 1.5, "mb": 2.25, "va": [5], "vb_after": [3], "day": "2026-03-12", "note": "two\nlines, \"quoted\""}),
            json!({"id": "007", "line": 6, "ma": 1.234, "mb": 1.234, "vb_after": [1], "day": "", "note": ""}),
            json!({"id": 3, "line": 8, "ma": 0.001125, "vb_after": [0.5], "day": "2026-03-12T14:30:00", "note": 1.234}),
        ];
        ran.fine()
            .records(3)
            .iter()
            .zip(expected)
            .for_each(|(found, expected)| assert_has(found, expected));
        let piped =
            pipe("resolve --sheet 2 --fields id", std::fs::read(project_file(file)).unwrap());
        assert_eq!(piped.fine().stdout, "id\n1\n007\n3\n");
    }
}

#[test]
fn what_is_wrong_with_a_workbook_is_named() {
    for file in WORKBOOKS {
        run(&format!("resolve {file}"))
            .assert_refused(&["\"Notes\"", "--sheet \"Carts\" or \"Bad\""]);
        run(&format!("resolve {file} --sheet x")).assert_refused(&["no sheet \"x\"", "\"Carts\""]);
        run(&format!("resolve {file} --sheet Bad")).assert_refused(&[
            ":2:",
            "#DIV/0!",
            ":3:",
            "2026-01-02",
            "2 of 3",
        ]);
        let bytes = std::fs::read(project_file(file)).unwrap();
        pipe("resolve", &bytes[..bytes.len() / 2]).assert_refused(&["cut off"]);
    }
    run("resolve fixtures/workbooks/uncalculated.xlsx --sheet Carts")
        .assert_refused(&[":5:", "uncalculated formula"]);
    pipe("resolve --sheet Carts", "ma,va\n").assert_refused(&["not a workbook"]);
    pipe("resolve", zipped(&[("a.csv", b"ma,va")])).assert_refused(&["zip file", "unpack"]);
    pipe("resolve", b"\xd0\xcf\x11\xe0".to_vec()).assert_refused(&[".xls", ".xlsx"]);
}

#[test]
fn a_percentage_is_not_divided_twice() {
    let sheet = |name: &str, kind: &str, value: f64| {
        let last =
            format!(r#"<table:table-cell office:value-type="{kind}" office:value="{value}"/>"#);
        let header = rows(1, &["ma", "va", "mb", name].map(text).concat());
        let row = rows(1, &(["1", "10", "inf"].map(text).concat() + &last));
        pipe("resolve --format jsonl", ods(&(header + &row)))
    };
    for ran in [
        sheet("e", "percentage", 0.8),
        sheet("e (%)", "float", 80.0),
        sheet("e (%)", "percentage", 0.8),
    ] {
        assert_has(&ran.fine().record(), json!({"va_after": [-8]}));
    }
    // 5% of 10 m/s, where a plain 0.05 is in m/s.
    assert_has(&sheet("va_sd", "percentage", 0.05).fine().record(), json!({"va_after_sd": [0.5]}));
    assert_has(&sheet("va_sd", "float", 0.05).fine().record(), json!({"va_after_sd": [0.05]}));
    assert_has(&sheet("share", "percentage", 0.05).fine().record(), json!({"share": 0.05}));
}

#[test]
fn repeated_rows_and_cells_are_written_out_up_to_the_limit() {
    let ones = |count: u32| {
        format!(
            r#"<table:table-cell table:number-columns-repeated="{count}" office:value-type="float" office:value="1"/>"#
        )
    };
    let header = rows(1, &["ma", "va", "mb", "vb"].map(text).concat());
    // A spreadsheet fills the sheet to its edges with empty cells.
    let empty = rows(1_000_000, r#"<table:table-cell table:number-columns-repeated="16384"/>"#);
    pipe("resolve --format jsonl", ods(&[header.as_str(), &rows(3, &ones(4)), &empty].concat()))
        .fine()
        .records(3);
    for large in [
        rows(1_000_000, &ones(90)),
        [empty.as_str(), &rows(1, &ones(90))].concat(),
        rows(100_000, &text(&"x".repeat(30_000))),
        rows(100_000, &text(r#"<text:s text:c="30000"/>"#)),
    ] {
        pipe("resolve", ods(&(header.clone() + &large))).assert_refused(&["256 MiB"]);
    }
}

#[test]
fn an_archive_that_unpacks_past_the_limit_is_refused() {
    // Each part states its size in the archive's directory.
    let mut archive = zipped(&[("xl/workbook.xml", b"<workbook/>")]);
    let entry = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[entry + 24..][..4].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    pipe("resolve", archive).assert_refused(&["256 MiB"]);
}
