//! The working of `resolve`.

use collide::{Body, Vector, length};

use super::{
    SIDES, Sheet,
    impulse::{effective_mass, impulse, rubs},
};
use crate::{
    jobs::resolve::{Resolution, energy, momentum},
    output::text::show::denoised,
    scenario::{
        collision::{Collision, Correction, Meeting, whole_impulse},
        units::Quantity as Q,
    },
};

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
