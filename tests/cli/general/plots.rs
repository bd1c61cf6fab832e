//! Pictures are well-formed, complete and inside their frame.

use crate::helpers::{EXAMPLE, project_file, run_in, unquoted};

const CARTS: &str = "docs/carts.csv";

fn picture(arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("docs")).unwrap();
    std::fs::copy(project_file(CARTS), folder.path().join(CARTS)).unwrap();
    run_in(folder.path(), &format!("{arguments} --plot out.svg"), "").fine();
    std::fs::read_to_string(folder.path().join("out.svg")).unwrap()
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let [width, height] = ["width", "height"]
        .map(|name| document.root_element().attribute(name).unwrap().parse::<f64>().unwrap());
    // An inner frame cuts off what reaches beyond it.
    let is_unclipped = |node: &roxmltree::Node| {
        node.ancestors().filter(|node| node.has_tag_name("svg")).count() == 1
    };
    for node in document.descendants().filter(is_unclipped) {
        let pair =
            |x: &str, y: &str| Some(format!("{} {}", node.attribute(x)?, node.attribute(y)?));
        let points = node
            .attribute("d")
            .map(String::from)
            .or(pair("x", "y"))
            .or(pair("cx", "cy"))
            .unwrap_or_default();
        let numbers = points
            .split(['M', 'L', 'Z', ' '])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse::<f64>().unwrap());
        assert!(
            numbers
                .zip([width, height].into_iter().cycle())
                .all(|(at, most)| at > 0.0 && at < most),
            "{node:?} is outside the picture"
        );
    }
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().trim().to_owned())
        .collect()
}

#[test]
fn every_kind_of_scenario_is_drawn() {
    #[rustfmt::skip]
    let cases: &[(&str, &[&str])] = &[
        ("resolve --ma 2 --va 5 --mb 3 --vb -2 -e 0.8", &["Before", "After", "A", "B", "n", "va", "vb′", "A: m = 2, v = -2.56"]),
        ("resolve --ma 1 --va 7,-4 --ra 0.5 --ia sphere --mb inf -n 0,-1 -e 0.5 --mu 1", &["spin -10", "B: immovable, v = 0"]),
        ("resolve --ma 1 --va 3,1,2 --mb 2 --vb -1,0,-1 -n 1,1,1 -e 1", &["A", "B", "va′"]),
        ("resolve --ma 1 --va 0 --mb 2 --vb 0 -e 1", &["A", "B"]),
        ("resolve --ma 1e-30 --va 1e9 --ra 1e-15 --mb 1e30 --vb 0 --rb 1e9 -e 0", &["A", "B", "va"]),
        ("resolve --ma 2 --va 5,0 --pa 0,-1.2 --mb inf --pb 0,0 --ib 3.84 -n 1,0 --contact 0,-1.2 -e 0.8", &["B: on a pivot, v = 0"]),
        ("resolve --ma 1 --va 1,0 --pa 0 --ra 0 --mb 1 --vb 0 --pb 1,0 --rb 0 -e 1", &["A", "B"]),
        ("solve --ma 2 --va 4 --vb 0 --va-after 1 -e 1", &["Before", "After", "B: m = 1.2, v = 5"]),
        ("solve --ma 1 --va 7,-4 --ra 0.5 --ia sphere --mb inf -n 0,-1 -e 0.5 --mu ? --wa-after -3", &["spin -3"]),
        ("closing --pa 0,0 --va 2,0 --ra 2 --pb 10,3 --vb 0 --rb 3", &["closest: 3", "touch, t = 3", "distance", "closing speed"]),
        ("resolve --ma 2 --shape-a box~2x1 --pa 0,2 --va 4,-3 --shape-b plane -e 0.5 --y-down", &["A", "B", "n", "va′", "y points down"]),
        ("resolve --ma 2 --shape-a box~2x1x1 --pa 0,2,0 --va 4,-3,0 --shape-b plane -e 0.5", &["A", "B", "n", "va′"]),
        ("resolve --ma 0.01 --shape-a ball~4mm --pa -9m,0.2m --va 900,0 --mb 2 --shape-b box~1x800mm --pb 0 --vb 0 -e 0", &["A", "B", "va"]),
        ("resolve --ma 10 --va 0,-5 --pa 0,0.5 --ia 4 --mb inf -n 0,-1 -e 0.3 --contact -1,0 --contact 1,0", &["A", "B", "n"]),
        ("closing --shape-a rod~2 --pa 0,3 --va 0,-1 --shape-b plane", &["A", "B", "touch, t = 3", "gap between the surfaces"]),
        ("closing --pa 0 --va 1 --pb 1 --vb 1", &["closest: 1"]),
        ("resolve --ma 2 --va 5 --mb 3 --vb 0 --sweep e=0:1:0.1", &["restitution", "va_after_speed", "vb_after_speed"]),
        ("resolve --ma 2 --va 5 --vb 0 --sweep e=0:1:0.1 --sweep mb=1,2kg --fields impulse", &["mb = 2 kg", "impulse (N·s)"]),
    ];
    for (arguments, labels) in cases {
        let texts = texts(&picture(arguments));
        assert!(
            labels.iter().all(|label| texts.iter().any(|text| text == label)),
            "{arguments}: {texts:?}"
        );
    }
}

#[test]
fn shapes_are_drawn_to_scale_with_every_contact() {
    for (option, is_above_the_floor) in [("", true), ("--y-down", false)] {
        let svg = picture(&format!(
            "resolve --ma 2 --shape-a box~3x1 --pa 0,2 --va 0,-3 --shape-b plane -e 0.5 {option}"
        ));
        let document = roxmltree::Document::parse(&svg).unwrap();
        let outline =
            document.descendants().find(|node| node.has_attribute("fill-opacity")).unwrap();
        let numbers: Vec<f64> = outline
            .attribute("d")
            .unwrap()
            .split(['M', 'L', 'Z', ' '])
            .flat_map(str::parse)
            .collect();
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            numbers
                .iter()
                .skip(axis)
                .step_by(2)
                .fold((f64::MAX, 0.0), |(low, high), at| (at.min(low), at.max(high)))
        });
        assert!(((right - left) / (bottom - top) - 3.0).abs() < 0.01, "{numbers:?}");
        for x in [left, right] {
            let y = if is_above_the_floor { bottom } else { top };
            assert!(
                svg.contains(&format!("<circle cx=\"{x}\" cy=\"{y}\"")),
                "no contact at {x}, {y}"
            );
        }
    }
}

#[test]
fn the_users_text_stays_text() {
    let texts = texts(&picture(&format!("resolve {EXAMPLE} --id </text><script>&\u{1}")));
    assert_eq!(texts[0], "</text><script>&\\u{1}");
}

#[test]
fn a_batch_is_not_drawn() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "resolve --plot out.svg", "ma,va,mb,vb\n1,1,1,0\n1,2,1,0\n")
        .assert_refused(&["one scenario"]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_manuals_pictures_are_what_their_commands_draw() {
    for (page, name) in [
        ("README.md", "bounce.svg"),
        ("docs/shapes.md", "cars.svg"),
        ("docs/track.md", "carts.svg"),
    ] {
        let page = std::fs::read_to_string(project_file(page)).unwrap();
        let command = page.lines().find_map(|line| {
            line.strip_prefix("collide ")?.strip_suffix(&format!(" --plot {name}"))
        });
        let stored = std::fs::read_to_string(project_file(&format!("docs/{name}"))).unwrap();
        assert_eq!(picture(&unquoted(command.unwrap())), stored);
    }
}

#[test]
fn a_sweep_has_a_band_where_it_is_uncertain() {
    let bands = |mass: &str| {
        let svg = picture(&format!("resolve --ma {mass} --va 5 --mb 3 --vb 0 --sweep e=0:1:0.1"));
        let is_explained = texts(&svg).iter().any(|text| text.contains("standard deviation"));
        (svg.matches("fill-opacity").count(), is_explained)
    };
    assert_eq!([bands("2"), bands("2±0.2")], [(0, false), (2, true)]);
}

#[test]
fn a_track_is_drawn_with_its_impact_or_without_one() {
    let labels = texts(&picture(&format!("track {CARTS} --to cm --precision 3")));
    for expected in ["x (cm)", "x minus its fit (cm)", "1.31 s"] {
        assert!(labels.iter().any(|label| label == expected), "{labels:?}");
    }
    let folder = tempfile::tempdir().unwrap();
    let still = String::from_iter((0..20).map(|time| format!("{time},1\n")));
    run_in(folder.path(), "track --columns t,pa --plot out.svg", still)
        .assert_refused(&["no impact"]);
    let svg = std::fs::read_to_string(folder.path().join("out.svg")).unwrap();
    assert!(texts(&svg).contains(&"No impact was measured.".into()));
    assert_eq!(svg.matches("<circle").count(), 20);
}
