//! The working of `resolve`.

use collide::{Body, Law, Slip, Traction, Vector, length};

use super::Sheet;
use crate::{
    jobs::{
        resolve::{Resolution, energy, momentum, whole_impulse},
        results::{Cell, Output},
    },
    output::text::show::denoised,
    scenario::{
        NormalSource,
        collision::{Collision, Correction, Meeting},
        units::Quantity as Q,
    },
};

/// Each body's letter, and the sign of the impulse on it.
const SIDES: [(&str, &str); 2] = [("a", "−"), ("b", "+")];

pub fn explain(resolution: &Resolution<'_>, sheet: &mut Sheet<'_>) {
    let (collision, impact) = (resolution.collision, resolution.impact);
    let contact = &collision.contact;
    match collision.meeting {
        Meeting::Never => {
            sheet.step("First touch");
            return sheet.say("The balls do not touch, so nothing changes. collide closing shows how near they come.");
        }
        Meeting::After(time) if time > 0.0 => {
            sheet.step("First touch");
            sheet.say(&format!(
                "|pb − pa| falls to ra + rb at t = {}. The positions below are those then.",
                sheet.number(time, Q::Time)
            ));
        }
        _ => {}
    }
    let offset = collision.positions[0].zip(collision.positions[1]).map(|(pa, pb)| pb - pa);
    sheet.normal(&contact.normal, collision.normal_source, offset);
    relative_velocity(resolution, sheet);
    sheet.normal_and_tangential(&impact.relative_velocity, &contact.normal, impact.closing_speed);
    if let (Correction::Baumgarte { dt }, Some(overlap)) = (collision.correction, collision.overlap)
    {
        sheet.step("Baumgarte bias");
        let numbers = format!(
            "{}·max({} − {}, 0) / {}",
            sheet.n(overlap.factor()),
            sheet.n(overlap.depth()),
            sheet.n(overlap.slop()),
            sheet.n(dt)
        );
        sheet.derive(
            "bias",
            &[
                "factor·max(penetration − slop, 0) / dt",
                &numbers,
                &sheet.number(contact.bias_speed, Q::Speed),
            ],
        );
    }
    if impact.acted {
        effective_mass(resolution, sheet);
        impulse(resolution, sheet);
        new_motion(resolution, sheet);
    } else {
        sheet.step("Impulse");
        sheet.say("A contact only pushes, and these bodies need no push to part: j = 0.");
    }
    correction(resolution, sheet);
    if impact.acted {
        conservation(resolution, sheet);
    }
}

fn arms(collision: &Collision) -> [Vector; 2] {
    [collision.contact.arm_a, collision.contact.arm_b]
}

fn relative_velocity(resolution: &Resolution<'_>, sheet: &mut Sheet<'_>) {
    let (collision, relative) = (&resolution.collision, &resolution.impact.relative_velocity);
    let (bodies, arms) = (&collision.bodies, arms(collision));
    if arms == [Vector::zeros(); 2] {
        return sheet.relative_velocity(bodies.map(|body| body.velocity), relative);
    }
    sheet.step("Relative velocity at the contact");
    let mut terms = Vec::new();
    for ((body, arm), (side, _)) in bodies.iter().zip(&arms).zip(SIDES) {
        terms.push(if *arm == Vector::zeros() {
            (format!("v{side}"), sheet.v(&body.velocity))
        } else {
            sheet.derive(
                &format!("r{side}"),
                &[&format!(
                    "{}, from the centre of {} to the contact",
                    sheet.vector(arm, Q::Length),
                    side.to_uppercase()
                )],
            );
            (
                format!("(v{side} + w{side} × r{side})"),
                format!(
                    "({} + {} × {})",
                    sheet.v(&body.velocity),
                    sheet.w(&body.spin),
                    sheet.v(arm)
                ),
            )
        });
    }
    sheet.derive(
        "u",
        &[
            &format!("{} − {}", terms[1].0, terms[0].0),
            &format!("{} − {}", terms[1].1, terms[0].1),
            &sheet.vector(relative, Q::Speed),
        ],
    );
}

fn effective_mass(resolution: &Resolution<'_>, sheet: &mut Sheet<'_>) {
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

fn impulse(resolution: &Resolution<'_>, sheet: &mut Sheet<'_>) {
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
fn rubs(resolution: &Resolution<'_>, sheet: &Sheet<'_>) -> bool {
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

fn new_motion(resolution: &Resolution<'_>, sheet: &mut Sheet<'_>) {
    let (collision, impact) = (resolution.collision, resolution.impact);
    let (after, whole) = (resolution.bodies_after(), whole_impulse(impact, &collision.contact));
    let along_normal =
        format!("{}·{}", sheet.n(impact.impulse), sheet.v(&collision.contact.normal.get()));
    sheet.step("New velocities");
    let (symbol, numbers) = if rubs(resolution, sheet) {
        sheet.derive(
            "J",
            &[
                "j·n + jt",
                &format!("{along_normal} + {}", sheet.v(&impact.friction_impulse)),
                &sheet.vector(&whole, Q::Impulse),
            ],
        );
        ("J", sheet.v(&whole))
    } else {
        ("j·n", along_normal)
    };
    for (index, (side, sign)) in SIDES.into_iter().enumerate() {
        let (body, arm) = (&collision.bodies[index], arms(collision)[index]);
        let result = sheet.vector(&after[index].velocity, Q::Speed);
        if body.mass.is_infinite() {
            sheet.derive(
                &format!("v{side}′"),
                &[&format!("v{side} = {result}, as nothing moves {}", side.to_uppercase())],
            );
        } else {
            let put_in = format!(
                "{} {sign} {numbers} / {}",
                sheet.v(&body.velocity),
                sheet.n(body.mass.get())
            );
            sheet.derive(
                &format!("v{side}′"),
                &[&format!("v{side} {sign} {symbol} / m{side}"), &put_in, &result],
            );
        }
        if !body.inertia.is_infinite() {
            let moment = body.inertia.angular_momentum(&Vector::z()).z;
            let (formula, turning) = match sheet.show.dimension {
                3 => (
                    format!("I{side}⁻¹(r{side} × {symbol})"),
                    format!("I{side}⁻¹({} × {numbers})", sheet.v(&arm)),
                ),
                _ => (
                    format!("(r{side} × {symbol}) / I{side}"),
                    format!("({} × {numbers}) / {}", sheet.v(&arm), sheet.n(moment)),
                ),
            };
            let lines = [
                format!("w{side} {sign} {formula}"),
                format!("{} {sign} {turning}", sheet.w(&body.spin)),
                sheet.spin(&after[index].spin, Q::Spin),
            ];
            sheet.derive(&format!("w{side}′"), &lines.each_ref().map(String::as_str));
        }
    }
}

fn correction(resolution: &Resolution<'_>, sheet: &mut Sheet<'_>) {
    let collision = resolution.collision;
    let [a, b] = &collision.bodies;
    let moves: [(String, String); 2] =
        match (collision.correction, collision.overlap.filter(|overlap| overlap.depth() > 0.0)) {
            (Correction::Projection(split), Some(overlap)) => {
                let correction = collision.contact.normal.get() * overlap.correction();
                let [factor, depth, slop] =
                    [overlap.factor(), overlap.depth(), overlap.slop()].map(|value| sheet.n(value));
                let numbers = format!(
                    "{factor}·max({depth} − {slop}, 0)·{}",
                    sheet.v(&collision.contact.normal.get())
                );
                sheet.step("Position correction");
                sheet.derive(
                    "c",
                    &[
                        "factor·max(penetration − slop, 0)·n",
                        &numbers,
                        &sheet.vector(&correction, Q::Length),
                    ],
                );
                let shares = split.shares(a.mass, b.mass);
                [0, 1].map(|index| {
                    (
                        format!("{} share·c", SIDES[index].1),
                        format!(
                            "{} {}·{}",
                            SIDES[index].1,
                            sheet.n(shares[index]),
                            sheet.v(&correction)
                        ),
                    )
                })
            }
            (Correction::Baumgarte { dt }, _) if collision.positions != [None; 2] => {
                sheet.step("Positions one step later");
                [0, 1].map(|index| {
                    (
                        format!("+ v{}′·dt", SIDES[index].0),
                        format!(
                            "+ {}·{}",
                            sheet.v(&resolution.bodies_after()[index].velocity),
                            sheet.n(dt)
                        ),
                    )
                })
            }
            _ => return,
        };
    for (index, (formula, numbers)) in moves.into_iter().enumerate() {
        if let (Some(before), Some(after)) =
            (collision.positions[index], resolution.position_after(index))
        {
            let side = SIDES[index].0;
            sheet.derive(
                &format!("p{side}′"),
                &[
                    &format!("p{side} {formula}"),
                    &format!("{} {numbers}", sheet.v(&before)),
                    &sheet.vector(&after, Q::Length),
                ],
            );
        }
    }
}

fn conservation(resolution: &Resolution<'_>, sheet: &mut Sheet<'_>) {
    let (before, after) = (resolution.collision.bodies, resolution.bodies_after());
    sheet.step("Check");
    if before.iter().all(|body| !body.mass.is_infinite()) {
        let scale =
            before.iter().chain(&after).map(|body| length(&body.momentum())).fold(0.0, f64::max);
        for (label, mark, bodies) in
            [("momentum before", "", &before), ("momentum after ", "′", &after)]
        {
            let term =
                |body: &Body| format!("{}·{}", sheet.n(body.mass.get()), sheet.v(&body.velocity));
            let total = sheet.vector(&denoised(momentum(bodies), scale), Q::Impulse);
            sheet.say(&format!(
                "{label} = ma·va{mark} + mb·vb{mark} = {} + {} = {total}",
                term(&bodies[0]),
                term(&bodies[1])
            ));
        }
    }
    let turning =
        if before.iter().any(|body| !body.inertia.is_infinite()) { " + ½·I·w²" } else { "" };
    for (label, bodies) in [("energy before", &before), ("energy after ", &after)] {
        let [a, b] = bodies.map(|body| sheet.n(body.kinetic_energy()));
        sheet.say(&format!(
            "{label} = ½·m·v²{turning} for A and B = {a} + {b} = {}",
            sheet.number(energy(bodies), Q::Energy)
        ));
    }
    sheet.say(&format!(
        "energy lost at the contact = {}",
        sheet.number(resolution.impact.energy_lost, Q::Energy)
    ));
}
