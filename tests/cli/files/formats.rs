//! Files as people save them, and results as programs read them.

use std::io::Write;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use crate::helpers::{assert_has, lines, pipe, run, run_in};

const TABLE: &str = "id,ma,va_x,va_y,mb,vb_x,vb_y,restitution,note\ncafé,2,5,0,3,-2,0,0.8,x\nb,1.25,1.125,0,1,0,0,1,y\n";
const OBJECT: &str =
    r#"{"id":"café","ma":2,"va":[5,0],"mb":3,"vb":[-2,0],"restitution":0.8,"note":"x"}"#;

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

fn as_jsonl(input: impl Into<Vec<u8>>) -> String {
    pipe("resolve --format jsonl", input).fine().stdout
}

#[test]
fn tables_give_the_same_result_however_they_were_saved() {
    let clean = as_jsonl(TABLE);
    assert_has(
        &serde_json::from_str(clean.lines().next().unwrap()).unwrap(),
        json!({"id": "café", "note": "x", "impulse": 15.12}),
    );
    let (header, rows) = TABLE.split_once('\n').unwrap();
    let european = TABLE.replace(',', ";").replace('.', ",");
    let variants: [(&str, Vec<u8>); 32] = [
        ("a byte order mark", format!("\u{feff}{TABLE}").into()),
        ("CRLF", TABLE.replace('\n', "\r\n").into()),
        ("CR", TABLE.replace('\n', "\r").into()),
        ("no last line end", TABLE.trim_end().into()),
        ("UTF-16 with tabs", utf16(&format!("\u{feff}{}", TABLE.replace(',', "\t")), u16::to_le_bytes)),
        ("gzip that is padded with zeros", [gzip(TABLE), vec![0; 600]].concat()),
        ("a repeated header and a total", format!("{header}\n{}Total,3.25,6.125,0,4,-2,0,1.8,\n", rows.replacen('\n', &format!("\n{header}\n"), 1)).into()),
        ("decimal commas", european.clone().into()),
        ("a sep line", format!("sep=;\r\n{european}").into()),
        ("titles and blank rows", format!("Lab 3, table 2\nduration,5\n,,,\n{header}\n\n,,,,,,,,\n{rows}\n\n").into()),
        ("letter case", format!("ID,M_A,Va X,VA-Y,Mass B,b.velocity.x,vb_y,Restitution,note\n{rows}").into()),
        ("stray spaces", TABLE.replace(',', " , ").into()),
        ("a Unicode minus", TABLE.replace('-', "−").into()),
        ("quotes everywhere", TABLE.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\", \""))).collect::<String>().into()),
        ("vectors in one cell", "id,ma,va,mb,vb,e,note\ncafé,2,\"5,0\",3,\"(-2, 0)\",80%,x\nb,1.25,\"[1.125, 0]\",1,0,1,y\n".into()),
        ("an index column", format!(",{header}\n0,{}", rows.replacen('\n', "\n1,", 1)).into()),
        ("empty columns at the edge", TABLE.replace('\n', ",,\n").into()),
        ("decimal commas between commas", european.replace(';', "\",\"").lines().map(|line| format!("\"{line}\"\n")).collect::<String>().into()),
        ("comments", format!("# of ma, mb and e\n# columns: {header}\n{header}\n# run 1, \"odd\n{rows}#\n#end\n").into()),
        ("spaces between columns", TABLE.replace(',', "   ").replace('\n', " \n  ").into()),
        ("a header in a comment", format!("# Trials of va and vb\n# {}\n{}", header.replace(',', " "), rows.replace(',', " ")).into()),
        ("a comment's header with another separator", format!("# {header}\n# ma and mb as weighed\n{}", rows.replace(',', " ")).into()),
        ("remarks after rows", format!("{}\n{}", header.replace(',', " "), rows.replace(',', " ").replace('\n', " # as weighed\n")).into()),
        ("two files joined", format!("# {}\n{}", header.replace(',', " "), rows.replacen('\n', &format!("\n# {header}\n"), 1).replace(',', " ")).into()),
        ("R's write.table", format!("\"{}\"\n\"1\" {}", header.replace(',', "\" \""), rows.replacen('\n', "\n\"2\" ", 1).replace(',', " ")).into()),
        ("a printed dataframe", format!("   {header}\n0,{}", rows.replacen('\n', "\n1,", 1)).replace(',', "  ").into()),
        ("as many titles as there may be", ("Lab notes\n".repeat(1000) + TABLE).into()),
        ("a title that mentions fields", format!("Results for ma and mb\n{TABLE}").into()),
        ("a row of units", format!("{header}\n,kg,(m/s),[m/s],kg,m/s,m/s,-,\n{rows}").into()),
        ("R's missing values", format!("{header},friction\n{}", rows.replace('\n', ",NA\n")).into()),
        ("gzip", gzip(TABLE)),
        ("gzip in two members", [gzip(&format!("{header}\n")), gzip(rows)].concat()),
    ];
    for (name, bytes) in variants {
        assert_eq!(as_jsonl(bytes), clean, "{name}");
    }
}

#[test]
fn json_gives_the_same_result_however_it_is_laid_out() {
    assert_has(&pipe("resolve", OBJECT).fine().record(), json!({"id": "café", "impulse": 15.12}));
    let clean = as_jsonl(OBJECT).repeat(2);
    let pretty = OBJECT.replace(",\"", ",\n  \"");
    let nested = r#"{"id":"café","a":{"mass":"2 kg","velocity":{"x":5,"y":0}},"B":{"Mass":"3","velocity":"-2,0"},"e":"4/5","mu":null,"note":"x"}"#;
    let variants: [Vec<u8>; 11] = [
        format!("{OBJECT}\r\n\r\n{OBJECT}").into(),
        format!("{OBJECT} {OBJECT}").into(),
        format!("[{OBJECT},{OBJECT}]").into(),
        format!("[\n{pretty},\n{pretty}\n]\n").into(),
        format!("{pretty}\n{pretty}").into(),
        format!("{nested}\n{nested}").into(),
        format!("{0}\n{0}", nested.replace("\"B\":", "\"B\":\n").replace(",\"e\"", "\n,\"e\""))
            .into(),
        format!("Engine 2.1 {{debug}} build\n{OBJECT}\nstep 2\n{OBJECT}\nDone.\n").into(),
        format!("[2026-01-02 10:00:00] INFO: {OBJECT}\n# {OBJECT}\n#2 {OBJECT}\n").into(),
        format!("[main] starting\n[\n{pretty},\n{pretty}\n]\nfinished\n").into(),
        utf16(&format!("\u{feff}{OBJECT}\r\n{OBJECT}\r\n"), u16::to_le_bytes),
    ];
    for bytes in variants {
        assert_eq!(as_jsonl(bytes.clone()), clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

/// The `field` of each row.
fn read(field: &str, arguments: &str, table: &str) -> Vec<Value> {
    let ran = pipe(&format!("resolve --format jsonl --fields {field} {arguments}"), table).fine();
    ran.stdout
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()[field].take())
        .collect()
}

#[test]
fn units_may_stand_in_a_row_or_a_comment_under_the_header() {
    for table in [
        "ma,va,mb,vb\ng,km/h,g,\n2,18,3,0\n",
        "# ma va mb vb\n# g km/h g km/h\n2 18 3 0\n",
        "ma (g) va [km/h] mb (g) vb\n2 18 3 0\n",
        "ma（g）,va［km/h］,mb（g）,vb\n2,18,3,0\n",
    ] {
        assert_eq!(read("energy_before", "", table), [0.025], "{table}");
    }
    // A value with its unit in brackets is still a value.
    assert_eq!(read("energy_before", "", "ma,va,mb,vb\n1,4 (m/s),1,0 [m/s]\n"), [8.0]);
}

#[test]
fn columns_names_a_table_that_has_no_header() {
    for rows in [
        "7,2.5,x,5,3,0\n",
        "7;2,5;x;5;3;0\n",
        "Run 3\nt m n v m v\n 7  2.5 x 5 3 0\n",
        "s\tkg\t\t\t\t\n7\t2.5\tx\t5\t3\t0",
    ] {
        let ran = pipe("resolve --format jsonl --echo --columns t,ma,,va,mb,vb", rows).fine();
        assert_has(
            &ran.record(),
            json!({"t": "7", "ma": 2.5, "va": [5], "mb": 3, "column_3": null}),
        );
    }
    pipe("resolve --columns ma,va,mb,vb", "2,5\n2,5,3,0\n")
        .assert_refused(&["<stdin>:1:", "2 cells"]);
    pipe("resolve --columns ma,va", "a,b\n").assert_refused(&["--columns", "2 names"]);
    pipe("resolve --columns ma,va", OBJECT).assert_refused(&["JSON", "--columns"]);
}

#[test]
fn a_stray_quote_or_hash_in_text_loses_no_row() {
    let cases: [(&str, &[&str]); 5] = [
        (
            "ma,va,mb,vb,id\n1,1,1,0,new\n1,1,1,0,\"\n1,1,1,0,\"\n1,1,1,0,\"\n",
            &["new", "\"", "\"", "\""],
        ),
        ("id,ma,va,mb,vb\n\",1,1,1,0\n\",1,1,1,0\n", &["\"", "\""]),
        (
            "ma\tva\tmb\tvb\tid\n1\t1\t1\t0\t\"big\" cart\n1\t1\t1\t0\t\"open\n1\t1\t1\t0\t6\"\n",
            &["\"big\" cart", "\"open", "6\""],
        ),
        ("ma,va,mb,vb,id\n1,1,1,0,\"at 1, 2, 3, 4\nand 5, 6\"\n", &["at 1, 2, 3, 4\nand 5, 6"]),
        ("id,ma,va,mb,vb\n#1,1,1,1,0\n# a remark\nNA,1,1,1,0\n", &["#1", "NA"]),
    ];
    for (table, ids) in cases {
        assert_eq!(read("id", "", table), ids, "{table}");
    }
    assert_eq!(read("ma", "", "# ma,va,mb,vb\n1,1,1,0\n#2,1,1,0\n3,1,1,0\n"), [1.0, 3.0]);
    assert_eq!(read("id", "", "id ma va mb vb\n#1 1 1 1 0\n"), ["#1"]);
    assert_eq!(read("#", "", "#,ma,va,mb,vb\n7,1,1,1,0\n"), ["7"]);
}

#[test]
fn a_comma_is_read_by_what_the_rest_of_the_table_proves() {
    let cases = [
        ("ma;va;mb;vb\n1;1.234,5;1;0\n0,5;1;1;0\n", json!([1234.5])),
        ("ma;va;mb;vb\n1;1.500,00;1;0\n", json!([1500.0])),
        ("ma,va,mb,vb\n1,\"2,5\",1,0\n\"0,5\",4,1,0\n", json!([2.5])),
        ("ma,va_x,mb,vb\n1,\"1,500.25\",1,0\n", json!([1500.25])),
        ("ma,va,mb,vb\n1,\"2,5\",1,0\n", json!([2.0, 5.0])),
        ("ma,va,mb,vb,n\n1,\"2,5\",1,0,\"1,0\"\n1,4,1,0,1\n", json!([2.0, 5.0])),
        ("ma;va;mb;vb\n1;1.500;1;0\n0.5;1;1;0\n0,5;1;1;0\n", json!([1.5])),
    ];
    for (table, va) in cases {
        assert_eq!(read("va", "", table)[0], va, "{table}");
    }
    let late = pipe("resolve", "ma,va,mb,vb\n0.5,\"2,5\",1,0\n0.5,4,1,0\n");
    late.assert_refused(&["read as a vector", "--decimal"]);
}

#[test]
fn a_gzip_file_that_is_cut_off_is_called_that() {
    let packed = gzip(&TABLE.repeat(9));
    for length in [5, packed.len() / 2, packed.len() - 2] {
        pipe("resolve", &packed[..length]).assert_refused(&["gzip file is cut off"]);
    }
}

#[test]
fn the_output_has_the_inputs_format() {
    let first_line = |input: String| {
        pipe("resolve --fields id,impulse --precision 4", input)
            .fine()
            .stdout
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(first_line(TABLE.into()), "id,impulse");
    assert_eq!(first_line(TABLE.replace(',', "\t")), "id\timpulse");
    assert_eq!(first_line(OBJECT.into()), r#"{"id":"café","impulse":15.12}"#);
    for (arguments, input, count) in [
        ("resolve", format!("[{OBJECT}]"), 1),
        ("resolve --json", TABLE.into(), 2),
        ("resolve", "[]".into(), 0),
    ] {
        let array: Vec<Value> =
            serde_json::from_str(&pipe(arguments, input).fine().stdout).unwrap();
        assert_eq!(array.len(), count);
    }
}

#[test]
fn columns_follow_from_the_header_and_not_from_the_outcome() {
    let table = pipe(
        "resolve",
        "ma,va,mb,vb,pa,pb,ra,rb,mu,e\n1,-1,1,0,0,5,1,1,0,1\n1,1,1,0,0,5,1,1,0.5,1\n",
    )
    .fine()
    .stdout;
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    let cell = |row: usize, name: &str| {
        rows[row][rows[0].iter().position(|column| *column == name).unwrap()]
    };
    assert_eq!(
        [cell(1, "status"), cell(1, "impact_time"), cell(1, "slip"), cell(1, "error")],
        ["miss", "", "", ""]
    );
    assert_eq!(
        [cell(2, "impact_time"), cell(2, "slip"), cell(2, "warnings")],
        ["3.0", "sticks", ""]
    );
}

#[test]
fn a_row_that_needs_other_columns_is_an_error() {
    let base = json!({"ma": 1, "va": [1, 0], "mb": 1, "vb": 0, "e": 1});
    for (name, value, words) in [
        ("va", json!([1, 0, 0]), "is 3D"),
        ("mu", json!(0.5), "friction_impulse"),
        ("note", json!("x"), "\"note\""),
    ] {
        let mut later = base.clone();
        later[name] = value;
        let written =
            pipe("resolve --format csv", format!("{{}}\n{}", lines([&base, &later, &base])));
        written.assert_refused(&["<stdin>:3:", words, "--format jsonl"]);
        assert_eq!(written.stdout.matches("resolved").count(), 2);
    }
}

#[test]
fn unknown_columns_are_copied_mapped_or_ignored() {
    let written = pipe(
        "resolve --format jsonl --map ma=weight,va=v --ignore n",
        "weight (g),v_x,mb (kg),vb,e,n,E,status\n2000,5,3,-2,0.8,7,9,old\n",
    )
    .fine();
    assert_has(
        &written.record(),
        json!({"impulse": 15.12, "n": "7", "E": "9", "input_status": "old", "status": "resolved"}),
    );
    assert!(
        written.stderr.contains("unknown column \"E\"") && !written.stderr.contains("status"),
        "{}",
        written.stderr
    );
}

#[test]
fn a_map_may_name_any_column_and_has_to_be_used() {
    let mapped = pipe(
        "resolve --format jsonl --map va=v~(before)",
        "ma / g,v (before),mb / kg,vb,e\n2000,5,3,-2,0.8\n",
    )
    .fine();
    assert_has(&mapped.record(), json!({"impulse": 15.12}));
    pipe("resolve --map mu=ruogh", OBJECT).assert_refused(&["no record has that key"]);
}

#[test]
fn a_flag_sets_its_field_in_every_scenario_of_every_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.csv"), TABLE.replace("0.8", "bad")).unwrap();
    std::fs::write(folder.path().join("b.json.gz"), gzip(OBJECT)).unwrap();
    let written = run_in(
        folder.path(),
        "resolve a.csv b.json.gz - -e 0 --fields id,impulse --precision 3",
        OBJECT,
    )
    .fine();
    assert_eq!(written.stdout, "id,impulse\ncafé,8.4\nb,0.625\ncafé,8.4\ncafé,8.4\n");
    assert_eq!(written.stderr.matches("--restitution replaces").count(), 1);
}

#[test]
fn ids_and_copied_values_come_back_exactly() {
    for value in
        ["123456789012345678901234567890", "1.50", "\"007\"", "\"\\u00e9\"", r#"{"a":[1,2.0]}"#]
    {
        let written = pipe(
            "resolve",
            format!(r#"{{"id":{value},"own":{value},"ma":1,"va":1,"mb":1,"vb":0}}"#),
        )
        .fine()
        .stdout;
        assert!(written.starts_with(&format!(r#"{{"id":{value},"own":{value},"#)), "{written}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn flags_json_and_csv_give_the_same_result(seed in 0..1000, dimension in 2..=3, features in "friction|spin|walls|overlap|friction,spin,walls,overlap") {
        let generate = |format: &str| run(&format!("generate --count 1 --seed {seed} --dim {dimension} --with {features} --format {format}")).fine();
        let flags: String = generate("jsonl").record().as_object().unwrap().iter().map(|(name, value)| format!(" --{name} {}", value.to_string().replace('"', ""))).collect();
        let expected = run(&format!("resolve --format csv {flags}")).fine().stdout;
        prop_assert!(expected.lines().count() == 2 && expected.contains(",resolved,"));
        for format in ["jsonl", "json", "csv", "tsv"] {
            prop_assert_eq!(&pipe("resolve --format csv", generate(format).stdout).fine().stdout, &expected);
        }
    }
}

#[test]
fn a_flag_for_skids_warns_where_a_file_has_none() {
    let warning = |table: &str| pipe("resolve --drag 0.5 --gravity 10", table).fine().stderr;
    assert_eq!(warning("ma,va,va_skid,mb,e\n1,3,2,inf,1\n"), "");
    let of_height = warning("ma,va_height,mb,e\n1,2,inf,1\n");
    assert!(of_height.contains("--drag has no effect") && !of_height.contains("--gravity"));
    assert!(warning("ma,va,mb,e\n1,2,inf,1\n").contains("--gravity has no effect"));
}

#[test]
fn a_row_that_sums_up_the_others_is_left_out_and_any_can_be_skipped() {
    let table = "id,ma,va,mb,vb,e\ntotally,1,2,1,0,1\nmax,1,4,1,0,1\n\"Total:\",2,6,2,0,1\nSD,0,1,0,0,0\n,Source: a book, 1999\n";
    let ran = pipe("resolve --fields id,impulse --skip source", table).fine();
    assert_eq!(ran.stdout, "id,impulse\ntotally,2.0\nmax,4.0\n");
    assert!(ran.stderr.contains("line 4, \"Total:\", sums up"), "{}", ran.stderr);
    let scene = pipe("simulate -e 1 --json", "name,m,x,v\nA,1,0,1\nB,1,1,0\nMean,1,0.5,0.5\n");
    assert_eq!(scene.fine().record()["collisions"], 1);
}

#[test]
fn rows_are_read_under_the_latest_header() {
    for second in [
        "mb,vb,ma (g),va,e\n3 kg,0,2000,5,0.5",
        "# mb vb ma va e\n3,0,2,5,0.5",
        "ma,va,mb,vb,e\n2,5,3,0,0.5",
    ] {
        let ran =
            pipe("resolve --fields impulse", format!("ma,va,mb,vb,e\n2,5,3,0,0.5\n{second}\n"));
        assert_eq!(ran.fine().stdout, "impulse\n9.0\n9.0\n", "{second}");
    }
}

#[test]
fn text_that_is_not_utf_8_needs_its_encoding() {
    let western: Vec<u8> = TABLE.chars().map(|c| c as u8).collect();
    for (bytes, advice, label) in [
        (western, "--encoding windows-1252", "windows-1252"),
        (utf16(TABLE, u16::to_be_bytes), "--encoding utf-16", "utf-16be"),
    ] {
        pipe("resolve", bytes.clone()).assert_refused(&[advice]);
        let ran = pipe(&format!("resolve --format jsonl --encoding {label}"), bytes);
        assert_eq!(ran.fine().stdout, as_jsonl(TABLE));
    }
    let marked = pipe("resolve --format jsonl --encoding windows-1251", format!("\u{feff}{TABLE}"));
    assert_eq!(marked.fine().stdout, as_jsonl(TABLE));
}
