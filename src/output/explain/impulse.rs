//! The working of an impulse: effective mass, bounce and friction.

use collide::{Law, Slip, Traction, length};

use super::{SIDES, Sheet};
use crate::{
    jobs::{
        resolve::Resolution,
        results::{Cell, Output},
    },
    scenario::{NormalSource, collision::whole_impulse, units::Quantity as Q},
};

pub fn effective_mass(resolution: &Resolution<'_>, sheet: &mut Sheet<'_>) {
    let (collision, impact) = (resolution.collision, resolution.impact);
    let [a, b] = &collision.bodies;
    let (mut formula, mut numbers) = (
        String::from("1/ma + 1/mb"),
        format!("1/{} + 1/{}", sheet.n(a.mass.get()), sheet.n(b.mass.get())),
    );
    for (turning, (side, _)) in
        impact.turning_terms.into_iter().zip(SIDES).filter(|(turning, _)| *turning > 0.0)
    {
        formula += &if sheet.show.dimension == 3 {
            format!(" + (r{side} × n) · I{side}⁻¹(r{side} × n)")
        } else {
            format!(" + (r{side} × n)²/I{side}")
        };
        numbers += &format!(" + {}", sheet.n(turning));
    }
    sheet.step("Effective mass");
    sheet.derive(
        "m",
        &[
            &format!("1 / ({formula})"),
            &format!("1 / ({numbers})"),
            &sheet.number(impact.effective_mass, Q::Mass),
        ],
    );
}

pub fn impulse(resolution: &Resolution<'_>, sheet: &mut Sheet<'_>) {
    let (collision, impact) = (resolution.collision, resolution.impact);
    let contact = &collision.contact;
    if let Some(traction) = impact.traction.filter(|traction| traction.coupled) {
        return coupled_impulse(resolution, &traction, sheet);
    }
    sheet.step("Impulse");
    if contact.stick {
        sheet.say("The bodies stick, so e = 0.");
    } else if impact.restitution < contact.restitution.get() && impact.closing_speed < 0.0 {
        sheet.say(&format!(
            "The approach is slower than the threshold of {}, so e = 0.",
            sheet.n(contact.restitution_threshold)
        ));
    }
    let [e, m, un, bias] =
        [impact.restitution, impact.effective_mass, impact.closing_speed, contact.bias_speed]
            .map(|value| sheet.n(value));
    let result = sheet.number(impact.impulse, Q::Impulse);
    if contact.bias_speed > 0.0 {
        sheet.derive(
            "j",
            &[
                "m·(max(−e·un, bias) − un)",
                &format!("{m}·(max(−{e}·{un}, {bias}) − {un})"),
                &result,
            ],
        );
    } else {
        sheet.derive("j", &["−(1 + e)·m·un", &format!("−(1 + {e})·{m}·{un}"), &result]);
    }
    if let Some(traction) = impact.traction.filter(|_| rubs(resolution, sheet)) {
        friction(resolution, &traction, sheet);
    }
    if let (Some(duration), Some(Cell::Number(force))) =
        (resolution.duration, resolution.get(Output::AverageForce))
    {
        sheet.step("Average force");
        let numbers =
            format!("{} / {}", sheet.n(length(&whole_impulse(impact, contact))), sheet.n(duration));
        sheet.derive("F", &["|impulse| / duration", &numbers, &sheet.number(force, Q::Force)]);
    }
}

/// Whether there is an impulse along the surface to speak of.
pub fn rubs(resolution: &Resolution<'_>, sheet: &Sheet<'_>) -> bool {
    resolution.impact.traction.is_some()
        && sheet.show.dimension > 1
        && resolution.collision.normal_source != NormalSource::Impulse
}

fn friction(resolution: &Resolution<'_>, traction: &Traction, sheet: &mut Sheet<'_>) {
    let (contact, impact) = (&resolution.collision.contact, &resolution.impact);
    let slip = contact.normal.tangential(&impact.relative_velocity);
    let (ut, mass, result) = (
        sheet.v(&slip),
        sheet.n(traction.effective_mass),
        sheet.vector(&impact.friction_impulse, Q::Impulse),
    );
    sheet.step(if contact.stick { "Impulse along the surface" } else { "Friction" });
    sheet.derive(
        "mt",
        &[&format!(
            "{}, the effective mass along ut",
            sheet.number(traction.effective_mass, Q::Mass)
        )],
    );
    let (mu, j) = (sheet.n(contact.friction.get()), sheet.n(impact.impulse));
    if !contact.stick {
        let (needed, limit) =
            (traction.effective_mass * length(&slip), contact.friction.get() * impact.impulse);
        sheet.say(&format!(
            "Stopping the slip takes mt·|ut| = {mass}·{} = {}.",
            sheet.n(length(&slip)),
            sheet.n(needed)
        ));
        let verdict = if impact.slip == Slip::Sticks { "sticks" } else { "slides" };
        sheet.say(&format!(
            "Friction gives at most μ·j = {mu}·{j} = {}, so the contact {verdict}.",
            sheet.n(limit)
        ));
    }
    match impact.slip {
        Slip::Sticks => sheet.derive("jt", &["−mt·ut", &format!("−{mass}·{ut}"), &result]),
        Slip::Slides => sheet.derive(
            "jt",
            &["−μ·j·ut / |ut|", &format!("−{mu}·{j}·{ut} / {}", sheet.n(length(&slip))), &result],
        ),
    }
}

fn coupled_impulse(resolution: &Resolution<'_>, traction: &Traction, sheet: &mut Sheet<'_>) {
    let (contact, impact) = (&resolution.collision.contact, &resolution.impact);
    sheet.step("Impulse and friction, together");
    sheet.say("Off-centre, each impulse turns the bodies and so changes what the other has to do.");
    let [e, un, mu] = [impact.restitution, impact.closing_speed, contact.friction.get()]
        .map(|value| sheet.n(value));
    match (contact.law, traction.compression) {
        _ if contact.stick => sheet
            .say("They are solved together so that the contact points leave with one velocity."),
        (Law::Poisson, Some(impulse)) => {
            sheet.say(&format!("Poisson's law: compression takes the impulse jc = {}, and the rebound e times that.", sheet.number(impulse, Q::Impulse)));
            sheet.say(&format!(
                "Friction with μ = {mu} opposes the slip of each moment, and j = (1 + {e})·{}.",
                sheet.n(impulse)
            ));
        }
        (Law::Stronge, Some(work)) => {
            sheet.say(&format!(
                "Stronge's law: compression takes the work W = {}.",
                sheet.number(work, Q::Energy)
            ));
            sheet.say(&format!(
                "The rebound lasts until it has returned e²·W = {e}²·{}.",
                sheet.n(work)
            ));
            sheet.say(&format!("Friction with μ = {mu} opposes the slip of each moment."));
        }
        _ => {
            let (formula, numbers) = match contact.bias_speed {
                0.0 => ("−e·un", format!("−{e}·{un}")),
                bias => ("max(−e·un, bias)", format!("max(−{e}·{un}, {})", sheet.n(bias))),
            };
            sheet.say(&format!("Newton's law sets the parting speed, and friction is limited to μ·j, with μ = {mu}."));
            sheet
                .derive("un′", &[formula, &numbers, &sheet.number(impact.parting_speed, Q::Speed)]);
        }
    }
    sheet.derive("j", &[&sheet.number(impact.impulse, Q::Impulse)]);
    let verdict =
        if impact.slip == Slip::Sticks { "no slip is left" } else { "the contact still slides" };
    sheet.derive(
        "jt",
        &[&format!("{}, and {verdict}", sheet.vector(&impact.friction_impulse, Q::Impulse))],
    );
}
