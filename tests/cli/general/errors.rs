//! Bad input gets exit status 2 and a message with its place, its cause and a remedy.

use crate::helpers::{EXAMPLE, pipe, run};

#[test]
fn bad_flags() {
    const BODIES: &str = "--va 5,0 --mb 3 --vb -2,0";
    const SOLID: &str = "--ma 1 --va 1,0,0 --mb inf -n 1,0,0 --ra 1";
    #[rustfmt::skip]
    let cases: &[(&str, &str, &[&str])] = &[
        (BODIES, "--ma 0", &["--ma", "above 0", "inf", "--zero-mass-fixed"]),
        (BODIES, "--ma -2", &["--ma", "above 0"]),
        (BODIES, "--ma 1,5", &["--ma", "write 1.5"]),
        (BODIES, "--ma 1,500", &["--ma", "ambiguous", "1.5 or 1500"]),
        (BODIES, "--ma nan", &["--ma", "not a number"]),
        (BODIES, "--ma 1e999", &["--ma", "double precision"]),
        (BODIES, "--ma 1e308t", &["--ma", "double precision"]),
        (BODIES, "--ma 2m", &["--ma", "a length, not a mass", "kg"]),
        (BODIES, "--ma 2kgg", &["--ma", "did you mean kg?"]),
        (BODIES, "--ma 150 g", &["g:", "quotes"]),
        (BODIES, "", &["--ma is missing", "add -"]),
        (BODIES, "--ma 2 -n 0,0", &["--normal", "no length"]),
        (BODIES, "--ma 2 -n 1,0,0", &["--normal is 3D", "--va is 2D"]),
        (BODIES, "--ma 2 --pa 1 --pb 2", &["is 2D", "--pa is 1D"]),
        (BODIES, "--ma 2 --pa 1,1 --pb 1,1", &["coincide", "--normal"]),
        (BODIES, "--ma 2 --pa-x 1", &["--pa-x", "without --pa-y"]),
        (BODIES, "--ma 2 --va-x 1", &["--va-x", "twice"]),
        (BODIES, "--ma 2 -e 80", &["--restitution", "80%", "0.8"]),
        (BODIES, "--ma 2 -e 1.2", &["--restitution", "--superelastic"]),
        (BODIES, "--ma 2 --stick --mu 0.2", &["--stick", "--friction"]),
        (EXAMPLE, "--stick", &["--stick", "--restitution"]),
        (EXAMPLE, "--penetration -0.1", &["--penetration", "0 or more"]),
        (EXAMPLE, "--correction-factor 2", &["--correction-factor", "between 0 and 1"]),
        (EXAMPLE, "--correction-method baumgarte", &["--dt is missing"]),
        (EXAMPLE, "--correction-method baumgarte --dt 1 --law poisson", &["Baumgarte", "--law to newton"]),
        (EXAMPLE, "--friction -1", &["--friction", "0 or more"]),
        (EXAMPLE, "--ra 1 --ia 0", &["--ia", "above 0"]),
        (EXAMPLE, "--ia 1", &["--ra", "--contact"]),
        (EXAMPLE, "--ia 1 --contact 1,1", &["--pa is missing"]),
        (EXAMPLE, "--ra 1 --wa 1", &["--ia is missing"]),
        (EXAMPLE, "--ia sphere", &["--ra is missing"]),
        (EXAMPLE, "--fields va_aftr", &["--fields", "did you mean va_after?"]),
        (EXAMPLE, "--echo --fields normal_x", &["--echo", "twice"]),
        (EXAMPLE, "--to mhp", &["--to", "did you mean mph?"]),
        (EXAMPLE, "--to mph,kph", &["--to", "both units of a speed"]),
        (EXAMPLE, "--explain --json", &["--explain writes text"]),
        (EXAMPLE, "--sweep e=0:1:1e-7", &["--sweep", "10 million"]),
        (EXAMPLE, "--sweep ma=1:4000:1 --sweep mb=1:4000:1", &["--sweep", "10 million"]),
        (EXAMPLE, "--sweep va=1,2", &["--sweep", "va_x"]),
        (EXAMPLE, "--plot out.png", &["--plot", ".svg"]),
        (SOLID, "--ia [[1,2,0],[2,1,0],[0,0,1]]", &["--ia", "positive definite"]),
        (SOLID, "--ia [[1,0.1,0],[0,1,0],[0,0,1]]", &["--ia", "symmetric"]),
        (SOLID, "--ia disc", &["--ia", "three moments"]),
        (SOLID, "--ia 1 --wa 2", &["--wa", "0,0,2"]),
        ("--ma 10g --va 1,200ft/s --mb 2kg --vb 0 --stick", "", &["--va", "thousands separator", "(1, 200)"]),
        ("--ma 1 --va 1,250.5~ft/s --mb 2 --vb 0", "", &["--va", "thousands separator", "--va-x"]),
        ("--ma 1 --va 1.250,50 --mb 2 --vb 0", "", &["--va", "thousands separator"]),
        ("--ma 1 --va 1,250.5 --mb 2 --vb -20", "", &["--va", "thousands separator"]),
        ("--ma 1 --va 1,250.5 --mb 2 --vb 0 --pa 0 --pb 2,500.5", "", &["--va", "thousands separator"]),
        (EXAMPLE, "--contact -1,0;1,0", &["--contact", "several points", "decimal commas"]),
        (EXAMPLE, "--contact (-1,0);(1,0)", &["--contact", "several points"]),
        (BODIES, "--ma 2ton", &["--ma", "ambiguous", "short-ton"]),
        ("--ma 1 --va 5px/s --mb 1 --vb 1mph", "", &["--va is in pixels", "--vb"]),
        ("--ma 1 --va 5px/s --mb 1 --vb 0", "--to kJ", &["--to", "pixels"]),
        ("--ma 1 --va 5mph --mb 1 --vb 0", "--to px/s", &["--to", "pixels"]),
        ("--va 1(2)3", "", &["--va"]),
        ("--va 1.25~(0.03)~m/s", "", &["--va", "uncertainty"]),
        ("--va (1.25)~3", "", &["--va", "uncertainty"]),
        ("--va 3x10^5", "", &["--va", "3e5"]),
        ("--map weight=ma", "", &["--map", "ma=weight"]),
        (EXAMPLE, "--m1 7", &["--ma is given twice", "keep one"]),
        (EXAMPLE, "--inv-ma 2", &["--inverse-mass-a", "--ma", "keep one"]),
        (BODIES, "--inv-ma -2", &["--inverse-mass-a", "0 or more"]),
        (EXAMPLE, "--friction-a 1 --friction-b 2", &["--friction-combine is missing", "geometric-mean"]),
        (EXAMPLE, "--friction-b 1 --friction-combine min", &["--friction-b is given without --friction-a"]),
        ("--ma inf --mb inf -n 1", "", &["both bodies are immovable"]),
        ("--ma 1 --va 1,1 --mb 1 --vb 1,0", "", &["--normal is missing", "not on one line"]),
        ("--ma 1 --va 1,0 --mb inf", "", &["--normal is missing", "immovable"]),
        ("--ma 1 --va 1 --mb 1 --vb 0 --ra 1 --ia 1 --wa 1", "", &["--wa", "1D"]),
        ("--ma 1e300 --va 1e300 --mb 1e300 --vb 0", "", &["double precision"]),
        ("--ma 1 --va 1e200 --mb 1 --vb 0", "--format csv", &["double precision"]),
        ("missing.json", "", &["missing.json", "cannot read"]),
    ];
    for (scenario, more, words) in cases {
        let refused = run(&format!("resolve {scenario} {more}"));
        refused.assert_refused(words);
        assert_eq!(
            (refused.stdout.as_str(), refused.stderr.lines().count()),
            ("", 1),
            "{scenario} {more}"
        );
    }
}

#[test]
fn bad_json() {
    let deep = format!(r#"{{"x":{}{}}}"#, "[".repeat(128), "]".repeat(128));
    let bottomless = format!(r#"{{"x":{}"#, "[".repeat(100_000));
    #[rustfmt::skip]
    let cases: &[(&str, &[&str])] = &[
        (r#"{"ma":1,"va":1,"mb":1,"vb":0,"restitutoin":0}"#, &["<stdin>:1:", "did you mean restitution?"]),
        (r#"{"va_speed":1,"va_angel":30}"#, &["did you mean va_angle?"]),
        (r#"{"ma":1,"mass_a":2}"#, &["mass_a", "twice"]),
        (r#"{"ma":1,"va":[1,"#, &["cut off"]),
        (r#"[{"ma":1,"va":1,"mb":1,"vb":0}"#, &["cut off"]),
        (r#"[{"ma":1,"va":1,"mb":1,"vb":0},]"#, &["trailing comma"]),
        (r#"{"ma":1,}"#, &["trailing comma"]),
        (r#"{"ma":Infinity}"#, &["Infinity", "\"inf\""]),
        (r#"{"ma":NaN}"#, &["NaN"]),
        (r#"{"stick":True}"#, &["Python"]),
        ("{'ma':1}", &["double quotes"]),
        ("{\n\"ma\":1 // kg\n}", &["line 2", "comments"]),
        (r#"{"ma":1e999}"#, &["double precision"]),
        (r#"{"ma":1,"va":[1e999],"mb":1,"vb":0}"#, &["key \"va\"", "double precision"]),
        (r#"{"ma":1e308,"units":{"ma":"t"}}"#, &["double precision"]),
        (r#"{"ma":true}"#, &["\"ma\"", "not a number"]),
        (r#"{"va":[1,2,3,4]}"#, &["\"va\"", "4 numbers"]),
        (r#"{"va":{"x":1,"w":2}}"#, &["\"va\"", "\"w\""]),
        (r#"{"ma":1,"va":1,"mb":1,"vb":0,"units":{"pace":"mph"}}"#, &["units", "--ignore units"]),
        ("[1]", &["must be a JSON object"]),
        (&deep, &["128 levels"]),
        (&bottomless, &["128 levels"]),
    ];
    for (input, words) in cases {
        let refused = pipe("resolve", *input);
        refused.assert_refused(words);
        assert!(refused.stdout.contains("\"error\":"), "{}", refused.stdout);
    }
}

#[test]
fn bad_tables() {
    #[rustfmt::skip]
    let cases: &[(&str, &[&str])] = &[
        ("ma,va,mb,vb,frictoin\n1,1,1,0,1\n", &["did you mean friction?", "--ignore"]),
        ("ma,va_x,va_yy,mb,vb\n1,1,1,1,0\n", &["did you mean va_y?"]),
        ("ma,va,mb,vb,Mass A\n1,1,1,0,2\n", &["given twice", "read only \"ma\""]),
        ("ma (m),va,mb,vb\n1,1,1,0\n", &["ma (m)", "not a mass"]),
        ("ma,va,mb,vb,e\n1,1,1,0\n", &["<stdin>:2:", "4 cells", "cut off"]),
        ("ma,va,mb,vb,e\n1,5,1,1,0,\n", &["6 cells"]),
        ("ma,va,mb,vb\n\"1,500\",1,1,0\n", &["column \"ma\"", "ambiguous"]),
        ("ma;va;mb;vb\n1,500;1;1;0\n", &["ambiguous", "--decimal"]),
        ("ma;va;mb;vb\n1.500;1;0,5;0\n", &["ambiguous", "--decimal"]),
        ("ma;va;mb;vb\n1;2,5;1;0\n", &["a vector or a number", "--decimal"]),
        ("ma;va;mb;vb;n;e\n1;5,3;1;0;1,0;0,8\n", &["a vector or a number"]),
        ("ma,va,mb,vb\n1,(2),1,0\n", &["negative"]),
        ("1,5,1,0\n", &["header", "--columns", "--map"]),
        ("PK\u{3}\u{4}", &["workbook", "cut off"]),
        ("ma,va,mb,vb\ng,furlongs,g,\n1,1,1,0\n", &["line 2", "column \"va\"", "furlongs"]),
        ("ma (kg),va,mb,vb\ng,,g,\n1,1,1,0\n", &["line 2", "ma (kg)", "row of units"]),
        ("ma,va,mb,vb\n#N/A,1,1,0\n", &["<stdin>:2:", "#N/A"]),
        ("ma,va,mb,vb\n#N/A,#N/A,#N/A,#N/A\n####,####,####,####\n", &["<stdin>:2:", "<stdin>:3:"]),
        ("id,ma,va,mb,vb\n#3,,,,\n#4,heavy,fast,light,still\n", &["<stdin>:2:", "<stdin>:3:"]),
        ("ma va mb vb\n1 2 3 0 7\n", &["\"ma va mb vb\"", "4 names", "quotes"]),
        ("ma,va,mb,vb\n---,1,1,0\n", &["\"---\" is not a number"]),
        ("ma,va,mb,vb,e\n1,1,1,0,1\n1,1,1,0,\"\n1,1,1,0,\"\n", &["<stdin>:3:", "<stdin>:4:", "ditto"]),
        ("ma,va,mb,vb,note\n1,1,1,0,\"big\n1,1,1,0,x\n1,1,1,0,6\"\n", &["<stdin>:2:", "quoted cell", "whole row", "1 of 3"]),
        ("ma,va,mb,vb\n1,\"1,500.00\",1,0\n", &["va", "a vector or one number", "thousands"]),
        ("ma;va;mb;vb\n1;1.234,5;1;0\n", &["a vector or a number", "thousands"]),
        ("ma,va,mb,vb\n1,\"2,5\",1,0\n1,4,1,0\n", &["<stdin>:2:", "a vector or a number", "--decimal"]),
        ("ma,va,mb,vb\n0.5,4,1,0\n0.5,\"2,5\",1,0\n", &["<stdin>:3:", "a vector or a number"]),
    ];
    for (input, words) in cases {
        pipe("resolve", *input).assert_refused(words);
    }
    pipe("resolve --map mu=rough", "ma,va,mb,vb\n1,1,1,0\n")
        .assert_refused(&["\"rough\"", "no such column"]);
}

#[test]
fn an_unknown_flag_gets_a_tip_that_fits_or_none() {
    #[rustfmt::skip]
    let cases = [
        ("resolve --va-after 1", "it belongs to solve and check, and is a result here, which --fields va_after shows"),
        ("resolve --v1f=1", "it belongs to solve and check"),
        ("resolve --tolerance 1", "it belongs to check"), ("solve --seed 1", "it belongs to generate"),
        ("closing --e1 1", "it belongs to resolve, solve and check"), ("resolve --slip 1", "it is a result, which --fields slip shows"),
        ("resolve --restituton 1", "did you mean --restitution?"), ("resolve --penet 1", "did you mean --penetration or --penetration-depth?"),
        ("resolve --elastic", "write -e 1"), ("resolve --colour", "collide resolve --help lists them"),
        ("resolve --uc 1", "collide resolve --help lists them"),
    ];
    for (arguments, tip) in cases {
        run(arguments).assert_refused(&["is not an option of", &format!("; {tip}\n")]);
    }
}

#[test]
fn a_missing_field_is_not_guessed_among_the_other_columns() {
    let refused = pipe("resolve", "timestamp,va,mb,vb\n1700000000,1,1,0\n");
    refused.assert_refused(&["ma is missing", "--map"]);
    assert!(!refused.stderr.contains("timestamp"), "{}", refused.stderr);
}
