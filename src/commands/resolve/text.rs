//! The text of `resolve`.

use collide::{Body, Vector, length};

use crate::{
    analysis::{
        Both, SIDES,
        setup::{
            collision::{Collision, Correction},
            meeting::Meeting,
            resolution::Resolution,
        },
    },
    commands::pair::distances,
    output::{PLAIN, Page, Printer, STRONG, without_rounding},
    present::{
        phrases::{closing_speed, energy_limit, slip},
        table::BeforeAfter,
    },
    record::{Field, Scenario},
    value::{Part, Quantity as Q},
};

pub fn describe(
    resolution: &Resolution,
    scenario: &Scenario<'_>,
    print: &Printer<'_>,
    page: &mut Page,
) {
    contact(resolution, scenario, print, page);
    let outcome = resolution.outcome();
    let mut table = BeforeAfter::new(&outcome, print, page);
    bodies(resolution, print, &mut table);
    table.distances(&distances::rows(scenario));
    if outcome.has_mass && print.has_mass_unit {
        if resolution.collision.pivots.is_none() {
            table.momentum(resolution.impact.acted);
        }
        angular_momentum(resolution, print, &mut table);
    }
    table.kinetic_energy();
    // Crash reports have these.
    if !scenario.record.parts_given().is_disjoint(Part::Bearing | Part::Skid) {
        table.delta_v(true);
    }
}

fn contact(resolution: &Resolution, scenario: &Scenario<'_>, print: &Printer<'_>, page: &mut Page) {
    let collision = &resolution.collision;
    let impact = &resolution.impact;
    let contact = &collision.contact;
    if let Meeting::After(time) = collision.meeting
        && time > 0.0
    {
        page.line("First touch", &format!("at time {}", print.number(time, Q::Time)));
    }
    points(resolution, print, page);
    page.line("Closing speed", &closing_speed(impact.closing_speed, print));
    let none = |reason: &str| format!("none: {reason}");
    match collision.meeting {
        Meeting::Never => {
            let bodies = if collision.has_solids() { "shapes" } else { "balls" };
            let limit = scenario.number(Field::Within).filter(|within| within.is_finite());
            let until =
                limit.map(|within| format!(" up to time {}", print.number(within, Q::Time)));
            page.row([
                ("Impulse", PLAIN),
                (
                    &none(&format!("the {bodies} miss each other{}", until.unwrap_or_default())),
                    STRONG,
                ),
            ])
        }
        _ if !impact.acted => {
            page.row([("Impulse", PLAIN), (&none("the bodies are not approaching"), STRONG)])
        }
        _ if collision.has_mass && print.has_mass_unit => impulse(resolution, print, page),
        _ if contact.friction.get() > 0.0 => page.line("Friction", slip(impact.slip)),
        _ => {}
    }
    energy_limit(resolution, print, page);
    if let Some(force) = resolution.average_force()
        && print.has_mass_unit
    {
        page.line("Average force", &print.number(force, Q::Force));
    }
    match (collision.correction, collision.overlap.filter(|overlap| overlap.depth() > 0.0)) {
        (Correction::Baumgarte { .. }, _) => {
            page.line("Bias speed", &print.number(contact.bias_speed, Q::Speed))
        }
        (_, Some(overlap)) => page.line(
            "Correction",
            &print.vector(&(contact.normal.get() * overlap.correction()), Q::Length),
        ),
        _ => {}
    }
}

fn points(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    const PER_LINE: usize = 4;
    let points = resolution.collision.points();
    let mut label = if points.len() == 1 { "Contact point" } else { "Contact points" };
    for line in points.chunks(PER_LINE) {
        let texts: Vec<String> = line.iter().map(|point| print.vector(point, Q::Length)).collect();
        page.line(std::mem::take(&mut label), &texts.join(", "));
    }
}

fn impulse(resolution: &Resolution, print: &Printer<'_>, page: &mut Page) {
    let contact = &resolution.collision.contact;
    let impact = &resolution.impact;
    let along = |size: f64, direction: Vector| {
        let direction = match print.dimension {
            1 => if direction.x < 0.0 { "-x" } else { "+x" }.into(),
            _ if print.uses_compass => print.direction(&direction),
            _ => print.vector(&direction, Q::Ratio),
        };
        format!("{} along {direction}", print.number(size, Q::Impulse))
    };
    let along_normal = along(impact.impulse.abs(), contact.normal.get() * impact.impulse.signum());
    let whole = length(&impact.impulse_vector);
    let along_surface = without_rounding(impact.friction_impulse, whole);
    let on_surface =
        format!("{} on B ({})", print.vector(&along_surface, Q::Impulse), slip(impact.slip));
    // Sticking is one impulse, however it lies to the normal.
    if resolution.collision.geometry.as_ref().is_some_and(|geometry| geometry.is_weld) {
        let direction = impact.impulse_vector.try_normalize(0.0);
        let text =
            direction.map_or(print.number(0.0, Q::Impulse), |direction| along(whole, direction));
        page.row([("Impulse", PLAIN), (&text, STRONG)]);
    } else if contact.stick && along_surface != Vector::zeros() {
        page.row([("Impulse", PLAIN), (&along(whole, impact.impulse_vector / whole), STRONG)]);
        page.line("Along normal", &along_normal);
        page.line("Along surface", &on_surface);
    } else {
        page.row([("Impulse", PLAIN), (&along_normal, STRONG)]);
        if contact.friction.get() > 0.0 {
            page.line("Friction", &on_surface);
        }
    }
}

fn bodies(resolution: &Resolution, print: &Printer<'_>, table: &mut BeforeAfter<'_>) {
    let collision = &resolution.collision;
    let finite = collision.finite_sides();
    table.velocities(&SIDES);
    table.spins(&finite);
    for side in finite {
        if let Some((before, after)) =
            collision.positions[side].zip(resolution.position_after(side))
        {
            table.position(side, before, after);
        }
    }
    if let (Some(overlap), Some(after)) =
        (collision.overlap.filter(|overlap| overlap.depth() > 0.0), resolution.penetration_after())
    {
        table.pair(
            "Penetration",
            &print.number(overlap.depth(), Q::Length),
            &print.number(after, Q::Length),
        );
    }
}

fn angular_momentum(resolution: &Resolution, print: &Printer<'_>, table: &mut BeforeAfter<'_>) {
    let collision = &resolution.collision;
    let Collision { bodies: before, contact, .. } = collision;
    let after = &resolution.bodies_after();
    // Between two fixed points, none is kept.
    let is_held_twice = collision.pivots.is_some()
        && SIDES
            .iter()
            .all(|&side| before[side].mass.is_infinite() || collision.pivot(side).is_some());
    if is_held_twice || before.iter().all(|body| body.inertia.is_infinite()) {
        return;
    }
    let own =
        before.iter().chain(after).map(|body| length(&body.inertia.angular_momentum(&body.spin)));
    let scale = resolution.outcome().largest_momentum()
        * (length(&contact.arm_a) + length(&contact.arm_b))
        + own.fold(0.0, f64::max);
    let text = |[a, b]: &Both<Body>| {
        print.spin(&without_rounding(contact.angular_momentum(a, b), scale), Q::AngularMomentum)
    };
    let centre = match resolution.collision.points().len() {
        _ if before.iter().any(Body::is_pivoted) => "pivot",
        0 if collision.meeting == Meeting::Never && collision.has_solids() => "middle of the gap",
        0 | 1 => "contact",
        _ => "middle of the points",
    };
    table.pair("Angular momentum", &text(before), &format!("{} (about the {centre})", text(after)));
}
