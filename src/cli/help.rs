//! The prose of `--help` and the manual page.

use clap::builder::StyledStr;

const HEADING: anstyle::Style = anstyle::Style::new().bold().underline();

/// Examples first, then the usage and the flags.
pub const TEMPLATE: &str =
    "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

pub const ABOUT: &str = "An exact calculator for the collision of two bodies";

const CONVENTIONS: &str =
    "  The normal points from A to B. B gains the impulse along it, and A loses it.
  The closing speed is (vb − va)·n, so it is negative when the bodies approach.";

const VALUES: &str = "  Numbers  2   2.5e-3   1/3   80%   \"150 g\"   60mph
  Vectors  5,0   -2,0,1   \"3,1 km/h\"   12@60 (speed and degrees)   0 (any size)
  Parts    --va-x 5 --va-y 0   --va-speed 12 --va-angle 60";

const EXIT_STATUS: &str =
    "  0 fine; 1 check found a wrong result; 2 bad usage, a bad record or an I/O failure";

pub const RESOLVE: &str = "  collide resolve --ma 2 --va 5,0 --mb 3 --vb -2,0 --normal 1,0 -e 0.8
  collide resolve --ma 3000lb --va 60mph --mb 1500lb --vb -30mph -e 1/3 --to mph
  collide resolve --ma 1 --va 7,-4 --ra 0.5 --ia sphere --mb inf -n 0,-1 -e 0.5 --mu 1
  collide resolve --ma 2 --va 5 --mb 3 --vb 0 --sweep restitution=0:1:0.1
  collide resolve shots.csv -o results.csv";

pub const CLOSING: &str = "  collide closing --pa 0,0 --va 0,0 --pb 3,4 --vb -3,-6
  collide closing --pa 0,0 --va 4,0 --ra 1 --pb 10,1 --vb 0 --rb 1 --explain";

pub const SOLVE: &str = "  collide solve --ma 2 --va 4 --vb 0 --va-after 1 -e 1
  collide solve --ma 1t --va-angle 0 --mb 2t --vb-angle 90 --va-after 8@60 --stick
  collide solve lab.csv";

pub const CHECK: &str =
    "  collide generate --count 1000 | ./my_engine | collide check --expect-count 1000
  collide check --ma 2 --va 5 --mb 3 --vb -2 -e 0.8 --va-after 12.56 --vb-after -7.04";

pub const GENERATE: &str =
    "  collide generate --count 1000 | ./my_engine | collide check --expect-count 1000
  collide generate --dim 3 --with friction,spin --format csv -o scenarios.csv";

const OVERVIEW: &str = "  collide resolve --ma 2 --va 5,0 --mb 3 --vb -2,0 --normal 1,0 -e 0.8
  collide closing --pa 0,0 --va 0,0 --pb 3,4 --vb -3,-6
  collide solve --ma 2 --va 4 --vb 0 --va-after 1 -e 1
  collide generate --count 1000 | ./my_engine | collide check --expect-count 1000";

fn sections(sections: &[(&str, &str)]) -> StyledStr {
    let texts: Vec<String> = sections
        .iter()
        .map(|(heading, text)| format!("{HEADING}{heading}:{HEADING:#}\n{text}"))
        .collect();
    texts.join("\n\n").into()
}

pub fn overview() -> StyledStr {
    sections(&[("Examples", OVERVIEW), ("Signs", CONVENTIONS), ("Exit status", EXIT_STATUS)])
}

pub fn for_calculation(examples: &str) -> StyledStr {
    sections(&[("Examples", examples), ("Signs", CONVENTIONS), ("Values", VALUES)])
}

pub fn examples(examples: &str) -> StyledStr {
    sections(&[("Examples", examples)])
}
