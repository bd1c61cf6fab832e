//! The working of an impulse: effective mass, bounce and friction.

use collide::{Law, Slip, Traction, length};

use crate::{
    analysis::setup::{normal::NormalSource, resolution::Resolution},
    output::Steps,
    present::phrases,
    value::Quantity as Q,
};

/// Each body's letter, and the sign of the impulse on it.
pub const SUBSCRIPTS: [(&str, &str); 2] = [("a", "−"), ("b", "+")];

pub fn effective_mass(resolution: &Resolution, steps: &mut Steps<'_>) {
    let collision = &resolution.collision;
    let impact = &resolution.impact;
    let [a, b] = &collision.bodies;
    let mut formula = String::from("1/ma + 1/mb");
    let mut numbers = format!(
        "1/{} + 1/{}",
        steps.term(a.mass.get(), Q::Mass),
        steps.term(b.mass.get(), Q::Mass)
    );
    for (turning, (side, _)) in
        impact.turning_terms.into_iter().zip(SUBSCRIPTS).filter(|(turning, _)| *turning > 0.0)
    {
        formula += &if steps.print.dimension == 3 {
            format!(" + (r{side} × n) · I{side}⁻¹(r{side} × n)")
        } else {
            format!(" + (r{side} × n)²/I{side}")
        };
        numbers += &format!(" + {}", steps.term(turning, Q::InverseMass));
    }
    steps.step("Effective mass");
    if !collision.has_mass {
        steps
            .say("No velocity depends on the mass that is left out, so the working takes it as 1.");
    }
    steps.derive(
        "m",
        &[
            &format!("1 / ({formula})"),
            &format!("1 / ({numbers})"),
            &steps.number(impact.effective_mass, Q::Mass),
        ],
    );
}

pub fn impulse(resolution: &Resolution, steps: &mut Steps<'_>) {
    let collision = &resolution.collision;
    let impact = &resolution.impact;
    let contact = &collision.contact;
    if let Some(traction) = impact.traction.filter(|traction| traction.coupled) {
        return coupled_impulse(resolution, &traction, steps);
    }
    steps.step(if has_tangential_impulse(resolution, steps) && contact.stick {
        "Impulse along the normal"
    } else {
        "Impulse"
    });
    if contact.stick {
        steps.say("The bodies stick, so e = 0.");
    } else if impact.restitution < contact.restitution.get() && impact.closing_speed < 0.0 {
        steps.say(&format!(
            "The approach is slower than the threshold of {}, so e = 0.",
            steps.term(contact.restitution_threshold, Q::Speed)
        ));
    }
    let [e, m, un, bias] = steps.terms([
        (impact.restitution, Q::Ratio),
        (impact.effective_mass, Q::Mass),
        (impact.closing_speed, Q::Speed),
        (contact.bias_speed, Q::Speed),
    ]);
    let result = steps.number(impact.impulse, Q::Impulse);
    if contact.bias_speed > 0.0 {
        steps.derive(
            "j",
            &[
                "m·(max(−e·un, bias) − un)",
                &format!("{m}·(max(−{e}·{un}, {bias}) − {un})"),
                &result,
            ],
        );
    } else {
        steps.derive("j", &["−(1 + e)·m·un", &format!("−(1 + {e})·{m}·{un}"), &result]);
    }
    if has_tangential_impulse(resolution, steps)
        && let Some(traction) = impact.traction
    {
        friction(resolution, &traction, steps);
    }
}

/// Whether the working has a step for an impulse along the surface.
pub fn has_tangential_impulse(resolution: &Resolution, steps: &Steps<'_>) -> bool {
    resolution.impact.traction.is_some()
        && steps.print.dimension > 1
        && resolution.collision.normal_source != NormalSource::Impulse
}

fn friction(resolution: &Resolution, traction: &Traction, steps: &mut Steps<'_>) {
    let contact = &resolution.collision.contact;
    let impact = &resolution.impact;
    let slip = contact.normal.tangential(&impact.relative_velocity);
    let ut = steps.vector_term(&slip, Q::Speed);
    let mass = steps.term(traction.effective_mass, Q::Mass);
    let result = steps.vector(&impact.friction_impulse, Q::Impulse);
    steps.step(if contact.stick { "Impulse along the surface" } else { "Friction" });
    steps.derive(
        "mt",
        &[&format!(
            "{}, the effective mass along ut",
            steps.number(traction.effective_mass, Q::Mass)
        )],
    );
    let mu = steps.term(contact.friction.get(), Q::Ratio);
    let j = steps.term(impact.impulse, Q::Impulse);
    let reversal = contact.tangential_restitution.get();
    let (action, symbol, mass) = match reversal {
        0.0 => ("Stopping", "mt", mass),
        _ => {
            ("Reversing", "(1 + et)·mt", format!("(1 + {})·{mass}", steps.term(reversal, Q::Ratio)))
        }
    };
    if !contact.stick {
        let needed = (1.0 + reversal) * traction.effective_mass * length(&slip);
        let limit = contact.friction.get() * impact.impulse;
        steps.say(&format!(
            "{action} the slip takes {symbol}·|ut| = {mass}·{} = {}.",
            steps.term(length(&slip), Q::Speed),
            steps.term(needed, Q::Impulse)
        ));
        let verdict = phrases::slip(impact.slip);
        steps.say(&format!(
            "Friction gives at most μ·j = {mu}·{j} = {}, so the contact {verdict}.",
            steps.term(limit, Q::Impulse)
        ));
    }
    match impact.slip {
        Slip::Sticks => {
            steps.derive("jt", &[&format!("−{symbol}·ut"), &format!("−{mass}·{ut}"), &result])
        }
        Slip::Slides => steps.derive(
            "jt",
            &[
                "−μ·j·ut / |ut|",
                &format!("−{mu}·{j}·{ut} / {}", steps.term(length(&slip), Q::Speed)),
                &result,
            ],
        ),
    }
}

fn coupled_impulse(resolution: &Resolution, traction: &Traction, steps: &mut Steps<'_>) {
    let contact = &resolution.collision.contact;
    let impact = &resolution.impact;
    steps.step("Impulse and friction, together");
    steps.say("Off-centre, each impulse turns the bodies, and so changes the size of the other.");
    let [e, un, mu] = steps.terms([
        (impact.restitution, Q::Ratio),
        (impact.closing_speed, Q::Speed),
        (contact.friction.get(), Q::Ratio),
    ]);
    match (contact.law, traction.compression) {
        _ if contact.stick => steps
            .say("They are solved together so that the contact points leave with one velocity."),
        (Law::Poisson, Some(impulse)) => {
            steps.say(&format!("Poisson's law: compression takes the impulse jc = {}, and the rebound e times that.", steps.number(impulse, Q::Impulse)));
            steps.say(&format!(
                "Friction with μ = {mu} opposes the slip of each moment, and j = (1 + {e})·{}.",
                steps.term(impulse, Q::Impulse)
            ));
        }
        (Law::Stronge, Some(work)) => {
            steps.say(&format!(
                "Stronge's law: compression takes the work W = {}.",
                steps.number(work, Q::Energy)
            ));
            steps.say(&format!(
                "The rebound lasts until it has returned e²·W = {e}²·{}.",
                steps.term(work, Q::Energy)
            ));
            steps.say(&format!("Friction with μ = {mu} opposes the slip of each moment."));
        }
        _ => {
            let (formula, numbers) = match contact.bias_speed {
                0.0 => ("−e·un", format!("−{e}·{un}")),
                bias => {
                    ("max(−e·un, bias)", format!("max(−{e}·{un}, {})", steps.term(bias, Q::Speed)))
                }
            };
            steps.say(&format!("Newton's law sets the parting speed, and friction is limited to μ·j, with μ = {mu}."));
            steps
                .derive("un′", &[formula, &numbers, &steps.number(impact.parting_speed, Q::Speed)]);
        }
    }
    steps.derive("j", &[&steps.number(impact.impulse, Q::Impulse)]);
    let verdict = match impact.slip {
        Slip::Sticks if contact.tangential_restitution.get() > 0.0 => "the slip is reversed",
        Slip::Sticks => "no slip is left",
        Slip::Slides => "the contact still slides",
    };
    steps.derive(
        "jt",
        &[&format!("{}, and {verdict}", steps.vector(&impact.friction_impulse, Q::Impulse))],
    );
}
