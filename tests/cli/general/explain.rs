//! Worked steps, held to snapshots whose arithmetic can be followed line by line.

use crate::helpers::run;

#[test]
fn explanations() {
    const ROD: &str = "resolve --ma 1 --va 2,-3 --pa 0,0 --ia 0.25 --mb inf -n 0,-1 --contact 0.3,-0.4 -e 0.5 --mu 0.5";
    let poisson = format!("{ROD} --law poisson");
    let stronge = format!("{ROD} --law stronge");
    #[rustfmt::skip]
    let cases = [
        ("projection", "resolve --ma 1.5 --va 3,1 --pa 2,2 --mb 2.5 --vb -1,-1 --pb 3,2 -e 0.6 --penetration 0.3"),
        ("units", "resolve --ma 3000lb --va 60mph --mb 1500lb --vb -30mph -e 1/3 --duration 0.1s --to mph"),
        ("sliding_ball", "resolve --ma 1 --va 7,-4 --ra 0.5 --ia sphere --mb inf -n 0,-1 -e 0.5 --mu 0.1"),
        ("baumgarte", "resolve --ma 1 --va 0 --pa 0 --mb 1 --vb 0 --pb 1 -e 0 --penetration 0.5 --correction-method baumgarte --dt 0.1"),
        ("stick", "resolve --ma 1 --va 3,0 --mb 2 --vb 0,4 --stick"),
        ("parting", "resolve --ma 1 --va -1 --pa 0 --mb 1 --vb 0 --pb 1 -e 1"),
        ("newton", ROD), ("poisson", &poisson), ("stronge", &stronge),
        ("closing", "closing --pa 0,0 --va 2,0 --ra 2 --pb 10,3 --vb 0 --rb 3 --at 1"),
        ("solve", "solve --ma 1 --va-angle 0 --mb 2 --vb-angle 90 --va-after 3,4 --stick"),
        ("school", "solve --ma 2 --va 4 --vb 0 --va-after 1 -e 1"),
        ("own_units", "solve --ma 3000lb --mb 1500lb --vb -30mph --va-after 20mph --stick --to mph,lb"),
        ("quadratic", "solve --ma 1 --mb 1 --va 5,0 --vb 0 -e 1 --va-after-angle 30"),
        ("skids", "solve --ma 1000 --mb 1000 --vb 0 --stick --va-after-skid 10 --drag 0.5 --gravity 10"),
        ("landing", "resolve --ma 2 --shape-a box~2x1 --pa 0,2 --va 4,-3 --shape-b plane -e 0.5 --mu 0.2"),
        ("corner", "resolve --ma 3 --shape-a rod~2 --angle-a 30 --pa 0,0.4 --va 0,-2 --shape-b plane -e 1"),
        ("weld", "resolve --ma 70 --va 2.5,0 --pa 0,0.8 --mb 70 --vb -2.5,0 --pb 0,-0.8 --weld"),
        ("gap", "closing --shape-a box~2x2 --pa 0,0 --va 1,0 --shape-b ball~1 --pb 5,0 --vb 0"),
        ("recoil", "solve --ma 3 --mb 1 --va 0 --vb 0 --energy-lost -6"),
        ("search", "solve --ma 1 --va 8,-4 --mb inf -n 0,-1 -e 0.5 --va-after-x 6.8 --friction ?"),
    ];
    for (name, arguments) in cases {
        let text = run(&format!("{arguments} --explain")).fine().stdout;
        insta::with_settings!({ description => arguments, omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, text);
        });
    }
}
