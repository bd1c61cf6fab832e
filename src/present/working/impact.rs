//! The working of an impact. Every result in it is the solver's own value.

use collide::{Body, Vector, length};

use super::{
    common, geometry,
    impulse::{SUBSCRIPTS, effective_mass, has_tangential_impulse, impulse},
    taught,
};
use crate::{
    analysis::{
        SIDES, Side, energy, momentum,
        setup::{
            collision::Correction, energy_limit::EnergyLimit, geometry::Geometry, meeting::Meeting,
            resolution::Resolution,
        },
    },
    output::{Steps, without_rounding},
    value::Quantity as Q,
};

pub fn explain(resolution: &Resolution, steps: &mut Steps<'_>) {
    let collision = &resolution.collision;
    let impact = &resolution.impact;
    let contact = &collision.contact;
    let geometry = collision.geometry.as_deref();
    let has_shapes = geometry.is_some_and(|geometry| geometry.manifold.is_some());
    match collision.meeting {
        Meeting::Never => {
            steps.step("First touch");
            let bodies = if has_shapes { "shapes" } else { "balls" };
            return steps.say(&format!("The {bodies} do not touch, so nothing changes. collide closing shows how near they come."));
        }
        Meeting::After(time) if time > 0.0 && has_shapes => {
            steps.step("First touch");
            steps.say(&format!(
                "At constant velocity and spin, the gap between the shapes first closes at t = {}.",
                steps.number(time, Q::Time)
            ));
            for (position, (side, _)) in collision.positions.iter().flatten().zip(SUBSCRIPTS) {
                steps.derive(
                    &format!("p{side}"),
                    &[&format!("{} by then", steps.vector(position, Q::Length))],
                );
            }
        }
        Meeting::After(time) if time > 0.0 => {
            steps.step("First touch");
            steps.say(&format!(
                "|pb − pa| falls to ra + rb at t = {}. The positions below are at that time.",
                steps.number(time, Q::Time)
            ));
        }
        _ => {}
    }
    if let Some(geometry) = geometry {
        geometry::inertias(geometry, &collision.bodies, steps);
    }
    if geometry.is_some_and(|geometry| geometry.is_weld) {
        geometry::weld(resolution, steps);
    } else if taught::explain(resolution, steps) {
        impulse_from_change(resolution, steps);
    } else {
        common::normal(steps, &contact.normal, collision.normal_source, collision.offset());
        if let Some(geometry) = geometry {
            geometry::points(resolution, geometry, steps);
        }
        bounce(resolution, geometry.filter(|geometry| geometry.has_several_points()), steps);
    }
    correction(resolution, steps);
    if impact.acted && collision.has_mass {
        conservation(resolution, steps);
    }
}

/// Once the velocities afterwards are known.
fn impulse_from_change(resolution: &Resolution, steps: &mut Steps<'_>) {
    let collision = &resolution.collision;
    let impact = &resolution.impact;
    let free = Side::find(|side| !collision.bodies[side].mass.is_infinite());
    let Some(side) = free.filter(|_| collision.has_mass) else { return };
    let body = &collision.bodies[side];
    let name = SUBSCRIPTS[side].0;
    let [after, before] = [resolution.bodies_after()[side].velocity, body.velocity]
        .map(|velocity| steps.vector_term(&velocity, Q::Speed));
    let whole = length(&impact.impulse_vector);
    let numbers = format!("{}·|{after} − {before}|", steps.term(body.mass.get(), Q::Mass));
    steps.step("Impulse");
    steps.derive(
        "j",
        &[&format!("m{name}·|v{name}′ − v{name}|"), &numbers, &steps.number(whole, Q::Impulse)],
    );
    if let Some(span) = resolution.span {
        common::average_force(steps, span, whole, impact.effective_mass, impact.closing_speed);
    }
}

/// `patch` is the geometry, if it has several points.
fn bounce(resolution: &Resolution, patch: Option<&Geometry>, steps: &mut Steps<'_>) {
    let collision = &resolution.collision;
    let impact = &resolution.impact;
    let contact = &collision.contact;
    if let Some(patch) = patch {
        geometry::speeds_before(resolution, patch, steps);
    } else {
        relative_velocity(resolution, steps);
        common::normal_and_tangential(
            steps,
            &impact.relative_velocity,
            &contact.normal,
            impact.closing_speed,
        );
    }
    if let (Correction::Baumgarte { dt }, Some(overlap)) = (collision.correction, collision.overlap)
    {
        steps.step("Baumgarte bias");
        let numbers = format!(
            "{}·max({} − {}, 0) / {}",
            steps.term(overlap.factor(), Q::Ratio),
            steps.term(overlap.depth(), Q::Length),
            steps.term(overlap.slop(), Q::Length),
            steps.term(dt, Q::Time)
        );
        steps.derive(
            "bias",
            &[
                "factor·max(penetration − slop, 0) / dt",
                &numbers,
                &steps.number(contact.bias_speed, Q::Speed),
            ],
        );
    }
    if let Some(limit) = resolution.energy_limit {
        steps.step("Energy");
        steps.say(&match limit {
            EnergyLimit::Stronge => {
                "Newton's law would gain energy here, so Stronge's is used.".into()
            }
            EnergyLimit::LoweredFrom(given) => format!(
                "e = {} would gain energy here, so it is lowered to {}, which gains none.",
                steps.number(given, Q::Ratio),
                steps.number(contact.restitution.get(), Q::Ratio)
            ),
        });
    }
    if impact.acted {
        if let Some(patch) = patch {
            geometry::joint_impulse(resolution, patch, steps);
        } else {
            effective_mass(resolution, steps);
            impulse(resolution, steps);
        }
        if let Some(span) = resolution.span
            && collision.has_mass
        {
            let whole = length(&impact.impulse_vector);
            common::average_force(steps, span, whole, impact.effective_mass, impact.closing_speed);
        }
        new_motion(resolution, patch.is_some(), steps);
        if let Some(patch) = patch {
            geometry::speeds_after(resolution, patch, steps);
        }
    } else {
        steps.step("Impulse");
        steps.say("A contact can only push, and these bodies are not approaching, so j = 0.");
    }
}

fn relative_velocity(resolution: &Resolution, steps: &mut Steps<'_>) {
    let collision = &resolution.collision;
    let relative = &resolution.impact.relative_velocity;
    let bodies = &collision.bodies;
    let arms = collision.arms();
    if arms == [Vector::zeros(); 2] {
        return common::relative_velocity(steps, bodies.map(|body| body.velocity), relative);
    }
    steps.step("Relative velocity at the contact");
    let mut terms = Vec::new();
    for ((body, arm), (side, _)) in bodies.iter().zip(&arms).zip(SUBSCRIPTS) {
        terms.push(if *arm == Vector::zeros() {
            (format!("v{side}"), steps.vector_term(&body.velocity, Q::Speed))
        } else {
            steps.derive(
                &format!("r{side}"),
                &[&format!(
                    "{}, from the centre of {} to the contact",
                    steps.vector(arm, Q::Length),
                    side.to_uppercase()
                )],
            );
            (
                format!("(v{side} + w{side} × r{side})"),
                format!(
                    "({} + {} × {})",
                    steps.vector_term(&body.velocity, Q::Speed),
                    steps.spin_term(&body.spin),
                    steps.vector_term(arm, Q::Length)
                ),
            )
        });
    }
    steps.derive(
        "u",
        &[
            &format!("{} − {}", terms[1].0, terms[0].0),
            &format!("{} − {}", terms[1].1, terms[0].1),
            &steps.vector(relative, Q::Speed),
        ],
    );
}

fn new_motion(resolution: &Resolution, has_moment: bool, steps: &mut Steps<'_>) {
    let collision = &resolution.collision;
    let impact = &resolution.impact;
    let after = resolution.bodies_after();
    let whole = impact.impulse_vector;
    let along_normal = format!(
        "{}·{}",
        steps.term(impact.impulse, Q::Impulse),
        steps.vector_term(&collision.contact.normal.get(), Q::Ratio)
    );
    steps.step("New velocities");
    let (symbol, numbers) = if has_tangential_impulse(resolution, steps)
        || impact.friction_impulse != Vector::zeros() && has_moment
    {
        steps.derive(
            "J",
            &[
                "j·n + jt",
                &format!(
                    "{along_normal} + {}",
                    steps.vector_term(&impact.friction_impulse, Q::Impulse)
                ),
                &steps.vector(&whole, Q::Impulse),
            ],
        );
        ("J", steps.vector_term(&whole, Q::Impulse))
    } else {
        ("j·n", along_normal)
    };
    for (index, (side, sign)) in SIDES.into_iter().zip(SUBSCRIPTS) {
        let body = &collision.bodies[index];
        let arm = collision.arms()[index];
        let result = steps.vector(&after[index].velocity, Q::Speed);
        if body.mass.is_infinite() {
            steps.derive(
                &format!("v{side}′"),
                &[&format!("v{side} = {result}, as {} is immovable", side.to_uppercase())],
            );
        } else {
            let substituted = format!(
                "{} {sign} {numbers} / {}",
                steps.vector_term(&body.velocity, Q::Speed),
                steps.term(body.mass.get(), Q::Mass)
            );
            steps.derive(
                &format!("v{side}′"),
                &[&format!("v{side} {sign} {symbol} / m{side}"), &substituted, &result],
            );
        }
        if !body.inertia.is_infinite() {
            let moment = body.inertia.matrix().m33;
            let mut torque = (
                format!("r{side} × {symbol}"),
                format!("{} × {numbers}", steps.vector_term(&arm, Q::Length)),
            );
            if has_moment {
                torque.0 += " + M";
                torque.1 += &format!(
                    " + {}",
                    steps.spin_term(&(resolution.angular_impulse / steps.unit(Q::AngularMomentum)))
                );
            }
            let (formula, turning) = match steps.print.dimension {
                3 => (format!("I{side}⁻¹({})", torque.0), format!("I{side}⁻¹({})", torque.1)),
                _ => (
                    format!("({}) / I{side}", torque.0),
                    format!("({}) / {}", torque.1, steps.term(moment, Q::Inertia)),
                ),
            };
            let lines = [
                format!("w{side} {sign} {formula}"),
                format!("{} {sign} {turning}", steps.spin_term(&body.spin)),
                steps.spin(&after[index].spin, Q::Spin),
            ];
            steps.derive(&format!("w{side}′"), &lines.each_ref().map(String::as_str));
        }
    }
}

fn correction(resolution: &Resolution, steps: &mut Steps<'_>) {
    let collision = &resolution.collision;
    let [a, b] = &collision.bodies;
    let moves: [(String, String); 2] =
        match (collision.correction, collision.overlap.filter(|overlap| overlap.depth() > 0.0)) {
            (Correction::Projection(split), Some(overlap)) => {
                let correction = collision.contact.normal.get() * overlap.correction();
                let [factor, depth, slop] = steps.terms([
                    (overlap.factor(), Q::Ratio),
                    (overlap.depth(), Q::Length),
                    (overlap.slop(), Q::Length),
                ]);
                let numbers = format!(
                    "{factor}·max({depth} − {slop}, 0)·{}",
                    steps.vector_term(&collision.contact.normal.get(), Q::Ratio)
                );
                steps.step("Position correction");
                steps.derive(
                    "c",
                    &[
                        "factor·max(penetration − slop, 0)·n",
                        &numbers,
                        &steps.vector(&correction, Q::Length),
                    ],
                );
                let shares = split.shares(a.mass, b.mass);
                SIDES.map(|index| {
                    (
                        format!("{} share·c", SUBSCRIPTS[index].1),
                        format!(
                            "{} {}·{}",
                            SUBSCRIPTS[index].1,
                            steps.term(shares[index], Q::Ratio),
                            steps.vector_term(&correction, Q::Length)
                        ),
                    )
                })
            }
            (Correction::Baumgarte { dt }, _) if collision.positions != [None; 2] => {
                steps.step("Positions one step later");
                SIDES.map(|index| {
                    (
                        format!("+ v{}′·dt", SUBSCRIPTS[index].0),
                        format!(
                            "+ {}·{}",
                            steps.vector_term(&resolution.bodies_after()[index].velocity, Q::Speed),
                            steps.term(dt, Q::Time)
                        ),
                    )
                })
            }
            _ => return,
        };
    for (index, (formula, numbers)) in SIDES.into_iter().zip(moves) {
        if let (Some(before), Some(after)) =
            (collision.positions[index], resolution.position_after(index))
        {
            let side = SUBSCRIPTS[index].0;
            steps.derive(
                &format!("p{side}′"),
                &[
                    &format!("p{side} {formula}"),
                    &format!("{} {numbers}", steps.vector_term(&before, Q::Length)),
                    &steps.vector(&after, Q::Length),
                ],
            );
        }
    }
}

fn conservation(resolution: &Resolution, steps: &mut Steps<'_>) {
    let before = resolution.collision.bodies;
    let after = resolution.bodies_after();
    steps.step("Check");
    if before.iter().all(|body| !body.mass.is_infinite()) {
        let scale = resolution.outcome().largest_momentum();
        for (label, mark, bodies) in
            [("momentum before", "", &before), ("momentum after ", "′", &after)]
        {
            let term = |body: &Body| {
                format!(
                    "{}·{}",
                    steps.term(body.mass.get(), Q::Mass),
                    steps.vector_term(&body.velocity, Q::Speed)
                )
            };
            let total = steps.vector(&without_rounding(momentum(bodies), scale), Q::Impulse);
            steps.say(&format!(
                "{label} = ma·va{mark} + mb·vb{mark} = {} + {} = {total}",
                term(&bodies[0]),
                term(&bodies[1])
            ));
        }
    }
    let turning =
        if before.iter().any(|body| !body.inertia.is_infinite()) { " + ½·I·w²" } else { "" };
    for (label, bodies) in [("energy before", &before), ("energy after ", &after)] {
        let [a, b] = bodies.map(|body| steps.term(body.kinetic_energy(), Q::Energy));
        steps.say(&format!(
            "{label} = ½·m·v²{turning} for A and B = {a} + {b} = {}",
            steps.number(energy(bodies), Q::Energy)
        ));
    }
    steps.say(&format!(
        "energy lost at the contact = {}",
        steps.number(resolution.impact.energy_lost, Q::Energy)
    ));
}
